//! Why a text was refused, and what had to be assumed to read it.

use std::{fmt, io};

use nqueens_board::Size;

pub(super) const MAX_QUEENS: u32 = 2_000_000_000;
pub(super) const MAX_BYTES: u64 = 32 << 30;
pub(super) const MAX_DEPTH: usize = 8;

/// Why a text could not be read. It prints as `line 3: the cause`.
#[derive(Debug)]
pub struct ReadError {
    kind: ReadErrorKind,
    line: Option<u64>,
    cause: String,
}

/// The kinds of [`ReadError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ReadErrorKind {
    /// The input failed.
    Io,
    /// The text holds no board or puzzle at all.
    Empty,
    /// The text is not a board or a puzzle, or not the one asked for.
    Malformed,
    /// The text can be read in two ways. [`Reader::format`](crate::Reader::format) chooses one.
    Ambiguous,
    /// The text is past a limit.
    PastLimit,
    /// A table does not show which column holds the answers, or lacks the one that was named.
    Column,
}

pub(super) type Result<T> = std::result::Result<T, ReadError>;

impl ReadError {
    pub(super) fn new(kind: ReadErrorKind, line: Option<u64>, cause: impl fmt::Display) -> Self {
        Self { kind, line, cause: cause.to_string() }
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
}

pub(super) fn malformed(line: u64, cause: impl fmt::Display) -> ReadError {
    ReadError::new(ReadErrorKind::Malformed, Some(line), cause)
}

pub(super) fn ambiguous(line: u64, cause: impl fmt::Display) -> ReadError {
    ReadError::new(ReadErrorKind::Ambiguous, Some(line), cause)
}

pub(super) fn past_limit(line: u64, cause: impl fmt::Display) -> ReadError {
    ReadError::new(ReadErrorKind::PastLimit, Some(line), cause)
}

pub(super) fn no_answer(line: u64, cause: impl fmt::Display) -> ReadError {
    ReadError::new(ReadErrorKind::Empty, Some(line), cause)
}

pub(super) fn not_text(line: u64) -> ReadError {
    malformed(line, "this is not text: it has a zero byte")
}

pub(super) fn unlike_the_others(line: u64) -> ReadError {
    malformed(line, "this line may give one more row of the board, and is not written as the others are")
}

/// The user's text, short and with control characters escaped, for a message.
pub(super) fn quoted(text: impl fmt::Display) -> String {
    let text = text.to_string();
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
        Self::new(ReadErrorKind::Io, None, error)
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
    /// This mark was read as a square with no queen.
    NoQueen(char),
    /// This mark was read as a blocked square.
    Block(char),
    /// A run of n² 0s and 1s was read as a matrix, not as a list.
    FlatMatrix,
    /// A title names another size than the board has.
    #[non_exhaustive]
    NotAsTitled {
        /// The title's line.
        line: u64,
        /// The size that it names.
        size: Size,
    },
    /// Squares under words that do not say what they are were read as given queens.
    Givens,
    /// This mark fills the edge of a grid, and was read as squares, not as a frame.
    Edge(char),
    /// The whole input is `[]`, which was read as the board of n = 0.
    EmptyList,
    /// A puzzle's list has several zeros. They were read as open rows, and the other entries from 1.
    OpenRows,
    /// The `blocks` of a JSON object hold neither 0 nor n, and were counted from 1, as CSPLib counts them.
    BlocksFromOne,
    /// Numbered variables were read with their values counted from this, which their numbers do not confirm.
    ValuesFrom(u32),
}

impl fmt::Display for Assumption {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::CountsFrom(base) => {
                write!(f, "the numbers do not show whether they count from 0 or 1, so they count from {base}")
            }
            Self::Size(n) => {
                write!(f, "the size is not given, so it is {n}, the least that holds the queens")
            }
            Self::Queen(mark) => write!(f, "{mark} is read as a queen"),
            Self::NoQueen(mark) => write!(f, "{mark} is read as a square with no queen"),
            Self::Block(mark) => write!(f, "{mark} is read as a blocked square"),
            Self::FlatMatrix => write!(f, "this run of 0s and 1s is read as a matrix, row by row"),
            Self::NotAsTitled { line, size } => {
                write!(f, "line {line} speaks of {size} queens, and this board is read with another size")
            }
            Self::Givens => write!(f, "these squares are read as given queens"),
            Self::Edge(mark) => {
                write!(f, "the {mark} all around this grid are read as squares, not as a frame")
            }
            Self::EmptyList => write!(f, "[] is read as the board of n = 0"),
            Self::OpenRows => {
                write!(f, "the zeros are read as open rows, and the other columns count from 1")
            }
            Self::BlocksFromOne => write!(f, "the blocks hold neither 0 nor n, so they count from 1"),
            Self::ValuesFrom(base) => {
                write!(f, "the values of these variables are read as counting from {base}")
            }
        }
    }
}
