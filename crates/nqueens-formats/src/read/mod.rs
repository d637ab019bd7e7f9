//! Text to boards and puzzles.
//!
//! The text passes through four stages, none of which holds more than a few rows:
//!
//! 1. `lexer` cuts bytes into numbers, words, separators and brackets.
//! 2. `scanner` gathers them into rows: a line, or an innermost pair of brackets. `classify` gives each row a
//!    shape, or sets it aside as prose, once `prose` has found no board among its words.
//! 3. `parser` joins rows into a draft of a board, by way of `lists`, `grid` or `squares`.
//! 4. `draft` and `record` settle its size and whether it counts from 0 or 1.

mod classify;
mod draft;
mod error;
mod gather;
mod grid;
mod key;
mod lexer;
mod lists;
mod marks;
mod parser;
mod prose;
mod record;
mod row;
mod scanner;
mod squares;
mod table;
mod words;

use std::fmt;
use std::io::Read;
use std::iter::FusedIterator;

use nqueens_board::{Position, Puzzle, Size};

use crate::Format;
pub use error::{Assumption, ReadError, ReadErrorKind};
use parser::Parser;

const MAX_QUEENS: u32 = 2_000_000_000;
const MAX_BYTES: u64 = 32 << 30;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Wanted {
    Boards,
    Puzzles,
    Either,
}

/// Reads boards and puzzles from UTF-8 text, and works out the format of each.
///
/// It reads as it goes and does its own buffering. Memory follows the largest board, not the file.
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

/// A board or a puzzle, and where and how it was read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Found<T> {
    /// The board or the puzzle.
    pub item: T,
    /// The line on which it starts, counted from 1.
    pub line: u64,
    /// The format that it was in. A matrix counts as a grid.
    pub format: Format,
    /// Whether its numbers were read as counting from 1.
    pub one_based: bool,
    /// What the text left open. Usually nothing.
    pub assumptions: Vec<Assumption>,
}

/// What [`Reader::entries`] finds.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Entry {
    /// Queens alone.
    Position(Position),
    /// The fields of a puzzle, or a grid with `#` in it.
    Puzzle(Puzzle),
}

impl Reader {
    /// The most bytes that one input may have: 32 GiB.
    pub const MAX_BYTES: u64 = MAX_BYTES;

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

    /// The size for pairs, names and puzzles that do not state their own.
    #[must_use]
    pub fn default_size(mut self, size: impl Into<Option<Size>>) -> Self {
        self.size = size.into();
        self
    }

    /// Each board of the text, with whatever queens it has. In a grid, `*` is a queen and `#` is not.
    pub fn positions<R: Read>(&self, input: R) -> Items<R, Position> {
        self.items(input, Wanted::Boards, |entry| {
            if let Entry::Position(position) = entry { Some(position) } else { None }
        })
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
        self.items(input, Wanted::Puzzles, |entry| {
            if let Entry::Puzzle(puzzle) = entry { Some(puzzle) } else { None }
        })
    }

    /// Each board or puzzle of the text, as whichever it is. In a grid, `*` is a queen.
    pub fn entries<R: Read>(&self, input: R) -> Items<R, Entry> {
        self.items(input, Wanted::Either, Some)
    }

    fn items<R: Read, T>(&self, input: R, wanted: Wanted, unwrap: fn(Entry) -> Option<T>) -> Items<R, T> {
        Items { parser: Parser::new(input, *self, wanted), ended: false, unwrap }
    }
}

/// The boards or puzzles of a text, in order. It gives at least one item, since a text with none is an error,
/// and it ends after the first error. Only a list with a column off its board leaves the rest readable, outside JSON.
#[must_use = "iterators are lazy and read nothing until they are used"]
pub struct Items<R, T> {
    parser: Parser<R>,
    ended: bool,
    /// The parser gives only the kind of entry that it was asked for.
    unwrap: fn(Entry) -> Option<T>,
}

impl<R, T> Items<R, T> {
    /// The first few lines so far that were skipped as text, though they might hold a board or a part of a puzzle.
    /// Show them to the user once the items have ended.
    pub fn skipped_lines(&self) -> &[u64] {
        &self.parser.scanner.remarks.skipped
    }
}

impl<R: Read, T> Iterator for Items<R, T> {
    type Item = Result<Found<T>, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.ended {
            return None;
        }
        match self.parser.next() {
            Ok(Some(Found { item, line, format, one_based, assumptions })) => {
                Some(Ok(Found { item: (self.unwrap)(item)?, line, format, one_based, assumptions }))
            }
            end => {
                self.ended = !std::mem::take(&mut self.parser.can_go_on);
                end.err().map(Err)
            }
        }
    }
}

impl<R: Read, T> FusedIterator for Items<R, T> {}

impl<R, T> fmt::Debug for Items<R, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Items").field("ended", &self.ended).finish_non_exhaustive()
    }
}
