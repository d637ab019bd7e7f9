//! Why a text was refused, what would settle it, and what had to be assumed.

use std::{fmt, io};

use nqueens_board::{BoardError, Size};

pub(super) const MAX_QUEENS: u32 = 2_000_000_000;
pub(super) const MAX_BYTES: u64 = 32 << 30;
pub(super) const MAX_DEPTH: usize = 8;

pub(super) type Result<T> = std::result::Result<T, ReadError>;

/// Why a text could not be read. It prints as `line 3: the cause`, without its [`ReadAdvice`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError {
    kind: ReadErrorKind,
    line: Option<u64>,
    cause: String,
    advice: Option<ReadAdvice>,
}

/// The kinds of [`ReadError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ReadErrorKind {
    /// The input failed, or is not text.
    Io,
    /// There is no board or puzzle at all.
    Empty,
    /// The text is not a board or a puzzle, or not the one asked for.
    Malformed,
    /// The text can be read in two ways.
    Ambiguous,
    /// The text is past a limit.
    PastLimit,
    /// Memory ran out.
    OutOfMemory,
}

/// The setting that would settle a doubt. Each front end has its own words for it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ReadAdvice {
    /// Give the size.
    Size,
    /// Give the size, or let the boards differ in size.
    SizeOrAny,
    /// Name the format.
    Format,
    /// Give the puzzle.
    Puzzle,
    /// Judge the last board.
    Last,
    /// Say that the numbers count from 1.
    OneBased,
    /// Name the column of answers, which is likely to be one of these.
    Column(Vec<String>),
    /// Give the puzzles that this field names, or ignore it.
    PuzzlesOrIgnore(String),
    /// Give this field the role `placed`, `blocked` or `puzzle`, or ignore it.
    ClueField(String),
    /// Give this field the role `n`, or ignore it.
    SizeField(String),
}

impl ReadError {
    /// An error of this kind, at a line that counts from 1.
    pub fn new(kind: ReadErrorKind, line: impl Into<Option<u64>>, cause: impl fmt::Display) -> Self {
        Self { kind, line: line.into(), cause: cause.to_string(), advice: None }
    }

    /// The same, with the setting that would settle it.
    #[must_use]
    pub fn advising(self, advice: ReadAdvice) -> Self {
        Self { advice: Some(advice), ..self }
    }

    pub(super) fn without_advice(self) -> Self {
        Self { advice: None, ..self }
    }

    pub(super) fn at(self, line: u64) -> Self {
        Self { line: Some(line), ..self }
    }

    /// What kind of fault it is.
    pub fn kind(&self) -> ReadErrorKind {
        self.kind
    }

    /// The line at fault, counted from 1, if there is one.
    pub fn line(&self) -> Option<u64> {
        self.line
    }

    /// What is wrong, without the line.
    pub fn cause(&self) -> &str {
        &self.cause
    }

    /// The setting that would settle it, if one would.
    pub fn advice(&self) -> Option<&ReadAdvice> {
        self.advice.as_ref()
    }
}

pub(super) fn malformed(line: u64, cause: impl fmt::Display) -> ReadError {
    ReadError::new(ReadErrorKind::Malformed, line, cause)
}

pub(super) fn ambiguous(line: u64, cause: impl fmt::Display) -> ReadError {
    ReadError::new(ReadErrorKind::Ambiguous, line, cause)
}

pub(super) fn past_limit(line: u64, cause: impl fmt::Display) -> ReadError {
    ReadError::new(ReadErrorKind::PastLimit, line, cause)
}

pub(super) fn no_answer(line: u64, cause: impl fmt::Display) -> ReadError {
    ReadError::new(ReadErrorKind::Empty, line, cause)
}

pub(super) fn out_of_memory(line: u64) -> ReadError {
    ReadError::new(ReadErrorKind::OutOfMemory, line, "memory ran out")
}

/// Puts a line on an error of the board crate.
pub(super) fn at_line(line: u64) -> impl Fn(BoardError) -> ReadError {
    move |error| match error {
        BoardError::TooLarge { .. } => past_limit(line, format!("this puzzle is too large: {error}")),
        _ => malformed(line, error),
    }
}

/// The user's text, short and with control characters escaped, for a message.
pub(super) fn quoted(text: &str) -> String {
    let cut = text.char_indices().nth(40).map_or(text.len(), |(at, _)| at);
    format!("{:?}{}", &text[..cut], if cut < text.len() { "..." } else { "" })
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(f, "line {line}: ")?;
        }
        f.write_str(&self.cause)
    }
}

impl std::error::Error for ReadError {}

impl From<io::Error> for ReadError {
    fn from(error: io::Error) -> Self {
        let is_memory = error.kind() == io::ErrorKind::OutOfMemory;
        Self::new(if is_memory { ReadErrorKind::OutOfMemory } else { ReadErrorKind::Io }, None, error)
    }
}

/// Something that the text left open, and how it was settled. Show it to the user.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Assumption {
    /// The numbers hold neither 0 nor n, so they were counted from this, as
    /// [`Reader::one_based`](crate::Reader::one_based) says.
    CountsFrom(u32),
    /// The squares do not show the board's size, so it is the smallest that holds them.
    Size(Size),
    /// This mark was read as a queen.
    Queen(char),
    /// This mark was read as a blocked square.
    Block(char),
    /// A puzzle's list has several zeros. They were read as open rows, and the other entries from 1.
    OpenRows,
}

impl Assumption {
    /// The setting that would read it in the other way, if one would.
    pub fn advice(self) -> Option<ReadAdvice> {
        match self {
            Self::CountsFrom(0) => Some(ReadAdvice::OneBased),
            Self::Queen(_) => Some(ReadAdvice::Puzzle),
            _ => None,
        }
    }
}

impl fmt::Display for Assumption {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::CountsFrom(base) => {
                write!(f, "the numbers do not show whether they count from 0 or 1, so they count from {base}")
            }
            Self::Size(n) => {
                write!(f, "no line such as n = 8 gives the size, so it is {n}, the least that fits")
            }
            Self::Queen(mark) => write!(f, "{mark} is read as a queen, and not as a blocked square"),
            Self::Block(mark) => write!(f, "{mark} is read as a blocked square, and only Q as a queen"),
            Self::OpenRows => {
                write!(f, "the zeros are read as open rows, and the other columns count from 1")
            }
        }
    }
}
