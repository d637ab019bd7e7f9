//! Text to boards and puzzles.
//!
//! ```text
//! bytes → text → lines → blocks, by the first of the forms that takes one → draft → board or puzzle
//!           └──→ table ─────────────────────────────────────→ record ─→ its answer's text, read as above
//! ```
//!
//! Layout decides where a board starts and ends, and never whether its queens are a solution. Whatever could be an
//! answer gets a board, an error or a place among the skipped lines.

mod answer;
mod answers;
mod blocks;
mod cells;
mod constraints;
mod draft;
mod error;
mod forms;
mod found;
mod holds;
mod known;
mod lines;
mod marks;
mod markup;
mod phrases;

mod form;
mod layout;
mod record;
mod row;
mod runs;
mod squares;
mod table;
mod text;
mod tidy;
mod vocabulary;
mod words;

use std::io::Read;
use std::iter::FusedIterator;
use std::{fmt, vec};

use nqueens_board::{Position, Puzzle, Size};

pub use self::answer::{Answer, Reading};
pub use self::answers::Answers;
use self::blocks::Unit;
pub use self::error::{Assumption, ReadError, ReadErrorKind};
pub use self::found::{Entry, Found};
use self::known::{Known, Wanted};
pub use self::record::{Field, Record};
use crate::Format;

/// Reads boards and puzzles from UTF-8 text, and works out the format of each.
///
/// It reads as it goes and does its own buffering. Memory follows the longest line or pair of brackets, not the file.
///
/// ```
/// use nqueens_formats::Reader;
///
/// let text = "Two answers\n2 4 1 3\nc4 a3 d2 b1\n";
/// for found in Reader::new().positions(text.as_bytes()) {
///     assert!(found?.item.check().is_solution());
/// }
/// # Ok::<(), nqueens_formats::ReadError>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Reader {
    format: Option<Format>,
    one_based: bool,
    size: Option<Size>,
}

impl Reader {
    /// The most bytes that one input may have: 32 GiB.
    pub const MAX_BYTES: u64 = error::MAX_BYTES;

    /// A reader that takes any format.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes only this format, which settles text that could be read in two ways. `None` takes any.
    #[must_use]
    pub fn format(mut self, format: impl Into<Option<Format>>) -> Self {
        self.format = format.into();
        self
    }

    /// Counts from 1 where the numbers do not show how they count. A 0 shows it, and so does n.
    #[must_use]
    pub fn one_based(mut self, one_based: bool) -> Self {
        self.one_based = one_based;
        self
    }

    /// The size for pairs, names and puzzles that do not state their own, and for a list over several lines.
    #[must_use]
    pub fn default_size(mut self, size: impl Into<Option<Size>>) -> Self {
        self.size = size.into();
        self
    }

    /// Each board of the text, with whatever queens it has. In a grid, `*` is a queen and `#` is not.
    pub fn positions<R: Read>(&self, input: R) -> Items<R, Position> {
        self.items(input, Wanted::Boards, Entry::position)
    }

    /// Each puzzle of the text. Queens are givens, and in a grid `#` and `*` are blocked squares.
    ///
    /// ```
    /// let text = "letting n = 4\nletting blocks = [[1, 2]]";
    /// let found = nqueens_formats::Reader::new().puzzles(text.as_bytes()).next().unwrap()?;
    /// assert_eq!(found.item.blocked(), [nqueens_formats::Square::at(0, 1)]);
    /// # Ok::<(), nqueens_formats::ReadError>(())
    /// ```
    pub fn puzzles<R: Read>(&self, input: R) -> Items<R, Puzzle> {
        self.items(input, Wanted::Puzzles, Entry::puzzle)
    }

    /// Each board or puzzle of the text, as whichever it is. In a grid, `*` is a queen.
    pub fn entries<R: Read>(&self, input: R) -> Items<R, Entry> {
        self.items(input, Wanted::Either, Some)
    }

    /// Each answer of the text, for a grader: the records of a table, or the boards of any other text.
    ///
    /// ```
    /// let text = "name,answer\nAda,2 4 1 3\nBo,\n";
    /// let mut answers = nqueens_formats::Reader::new().answers(text.as_bytes());
    /// let ada = answers.next().unwrap()?.read(None);
    /// assert_eq!(ada.record.unwrap().label().unwrap().text(), "Ada");
    /// assert!(ada.boards[0].as_ref().unwrap().item.check().is_solution());
    /// assert!(answers.next().unwrap()?.read(None).boards[0].is_err());
    /// # Ok::<(), nqueens_formats::ReadError>(())
    /// ```
    pub fn answers<R: Read>(&self, input: R) -> Answers<R> {
        Answers::new(input, self.known(Wanted::Boards))
    }

    fn items<R: Read, T>(&self, input: R, wanted: Wanted, unwrap: fn(Entry) -> Option<T>) -> Items<R, T> {
        let answers = Answers::new(input, self.known(wanted));
        Items {
            answers,
            entries: Vec::new().into_iter(),
            record: None,
            keeps_going: false,
            ended: false,
            unwrap,
        }
    }

    fn known(&self, wanted: Wanted) -> Known {
        let (format, one_based, expected) = (self.format, self.one_based, self.size.map(Size::get));
        Known {
            wanted,
            format,
            one_based,
            expected,
            base: None,
            stated: None,
            seen: None,
            keeps_places: false,
            wants_last: false,
            column: None,
            runs: Default::default(),
        }
    }
}

/// The boards or puzzles of a text, in order. It gives at least one item, since a text with none is an error,
/// and it ends after the first error. Only a list with a column off its board leaves the rest readable, outside JSON.
#[must_use = "iterators are lazy and read nothing until they are used"]
pub struct Items<R, T> {
    answers: Answers<R>,
    /// What is left of the answer in hand, and its record.
    entries: vec::IntoIter<Result<Found<Entry>, ReadError>>,
    record: Option<Record>,
    keeps_going: bool,
    ended: bool,
    /// Only the kind of entry that was asked for is read.
    unwrap: fn(Entry) -> Option<T>,
}

impl<R, T> Items<R, T> {
    /// Goes on after a board or a puzzle that cannot be read.
    pub fn keep_going(mut self) -> Self {
        self.keeps_going = true;
        self
    }

    /// The record from which the last item came, be it an error or not.
    pub fn record(&self) -> Option<&Record> {
        self.record.as_ref()
    }

    /// The first few lines so far that were skipped as text, though they might hold a board or a part of a puzzle.
    /// Show them to the user once the items have ended.
    pub fn skipped_lines(&self) -> &[u64] {
        self.answers.skipped_lines()
    }
}

impl<R: Read, T> Iterator for Items<R, T> {
    type Item = Result<Found<T>, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut goes_on = self.keeps_going;
        if self.entries.len() == 0 && !self.ended {
            (self.record, self.entries) = match self.answers.next()? {
                Ok(answer) => {
                    goes_on |= matches!(&answer.unit, Unit::Board(draft) if draft.format == Format::List && draft.stated.is_none());
                    let Reading { record, boards, skipped_lines, .. } = answer.entries(None, 0);
                    skipped_lines.into_iter().for_each(|line| self.answers.blocks.skipped.add(line));
                    (record, boards.into_iter())
                }
                Err(error) => (None, vec![Err(error)].into_iter()),
            };
        }
        let found = self.entries.next().filter(|_| !self.ended)?;
        self.ended = found.is_err() && !goes_on;
        found.map(|found| found.filter_map(self.unwrap)).transpose()
    }
}

impl<R: Read, T> FusedIterator for Items<R, T> {}

impl<R, T> fmt::Debug for Items<R, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Items").field("ended", &self.ended).finish_non_exhaustive()
    }
}
