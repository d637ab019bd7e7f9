//! Text to boards and puzzles. Data goes one way, and no step rewrites text to try again.
//!
//! ```text
//! input → records → span → grammar → draft → board or puzzle
//! ```
//!
//! Layout decides where a board starts and ends, and never whether its queens are a solution.

mod answer;
mod answers;
mod draft;
mod error;
mod found;
mod grammar;
mod input;
mod items;
mod keywords;
mod known;
mod records;
mod reply;
mod span;
mod text;

use std::io::Read;

use nqueens_board::{Position, Puzzle, Size};

use self::answer::Settings;
pub use self::answer::{Answer, Reference};
pub use self::answers::Answers;
pub use self::error::{Assumption, ReadAdvice, ReadError, ReadErrorKind};
pub use self::found::{Claim, Entry, Found};
pub use self::items::Items;
use self::known::{Known, Wanted};
use self::records::Roles;
pub use self::records::{Field, Layout, Record, Role};
use self::reply::Reply;
use crate::Format;

/// Reads boards and puzzles in any format, from UTF-8 or from UTF-16 with a byte-order mark.
///
/// ```
/// use nqueens_formats::{Format, Reader};
///
/// let found = Reader::new().positions("My answer: 2 4 1 3".as_bytes()).next().unwrap()?;
/// assert_eq!((found.item.as_board().unwrap().columns(), found.format), (&[1, 3, 0, 2][..], Format::List));
/// # Ok::<(), nqueens_formats::ReadError>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Reader {
    settings: Settings,
    /// Fields with a role that may be absent.
    optional: Vec<String>,
}

impl Reader {
    /// The most bytes that an input may have.
    pub const MAX_BYTES: u64 = error::MAX_BYTES;

    /// A reader that works out the format.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes only this format, which settles a text that could be in two.
    pub fn format(mut self, format: impl Into<Option<Format>>) -> Self {
        self.settings.known.format = format.into();
        self
    }

    /// Counts from 1 where the text does not show how it counts.
    pub fn one_based(mut self, one_based: bool) -> Self {
        self.settings.known.one_based = one_based;
        self
    }

    /// The size to take where the text does not show it.
    pub fn default_size(mut self, size: impl Into<Option<Size>>) -> Self {
        self.settings.known.size = size.into().map(Size::get);
        self
    }

    /// The column or the field that holds the answers. A name may be nested, as in `choices.0.text`.
    pub fn column(mut self, name: Option<&str>) -> Self {
        self.settings.roles.column = name.map(Roles::path);
        self
    }

    /// Takes the last board of a text or of a reply that marks no answer.
    pub fn last(mut self, last: bool) -> Self {
        self.settings.last = last;
        self
    }

    /// Says what a field of the records holds. It is an error if the first records lack it.
    pub fn field(mut self, role: Role, name: &str) -> Self {
        self.settings.roles.named.push((role, Roles::path(name)));
        self
    }

    /// Lets the records lack a [field](Self::field), as when another file has it.
    pub fn may_lack(mut self, name: &str) -> Self {
        self.optional.push(Roles::path(name));
        self
    }

    /// Says that a field of the records is no part of the task.
    pub fn ignore(mut self, name: &str) -> Self {
        self.settings.roles.ignored.push(Roles::path(name));
        self
    }

    /// The boards of a text. They may have any queens.
    pub fn positions<R: Read>(&self, input: R) -> Items<R, Position> {
        Items::new(self.open(input, Wanted::Boards), |entry| {
            if let Entry::Position(queens) = entry { Some(queens) } else { None }
        })
    }

    /// The puzzles of a text. Plain queens are givens.
    pub fn puzzles<R: Read>(&self, input: R) -> Items<R, Puzzle> {
        Items::new(self.open(input, Wanted::Puzzles), |entry| {
            if let Entry::Puzzle(puzzle) = entry { Some(puzzle) } else { None }
        })
    }

    /// The boards and the puzzles of a text that may hold either.
    pub fn entries<R: Read>(&self, input: R) -> Items<R, Entry> {
        Items::new(self.open(input, Wanted::Either), Some)
    }

    /// The answers of a text or a table, each with its record, to be read once its puzzle is known.
    ///
    /// ```
    /// use nqueens_formats::{Claim, Reader};
    ///
    /// let mut answer = Reader::new().answers("name,answer\nAda,no solution".as_bytes()).next().unwrap()?;
    /// assert_eq!(answer.record().unwrap().label().unwrap().text(), "Ada");
    /// assert_eq!(answer.claims(None, None), [Ok(Claim::NoSolution)]);
    /// # Ok::<(), nqueens_formats::ReadError>(())
    /// ```
    pub fn answers<R: Read>(&self, input: R) -> Answers<R> {
        self.open(input, Wanted::Boards)
    }

    /// What one reply claims, as an answer to this puzzle if there is one. It is never taken for a table.
    pub fn reply(&self, text: &str, puzzle: Option<&Puzzle>) -> Result<Claim, ReadError> {
        let known = &self.settings.known;
        let known = Known { size: puzzle.map(|puzzle| puzzle.size().get()).or(known.size), ..known.clone() };
        input::ensure_room(text.len(), 1)?;
        Reply::of(text, 1, &known).claim(self.settings.last, &known, puzzle)
    }

    fn open<R: Read>(&self, input: R, wanted: Wanted) -> Answers<R> {
        let mut settings = self.settings.clone();
        (settings.known.wanted, settings.known.runs) = (wanted, input::Runs::default());
        let named = settings.roles.named.iter().map(|named| &named.1);
        let required = named.filter(|name| !self.optional.contains(name)).cloned().collect();
        Answers::new(input, settings, required)
    }
}
