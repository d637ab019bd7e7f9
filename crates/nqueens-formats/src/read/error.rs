//! Why a text was refused, and what had to be assumed to read it.

use std::{fmt, io};

use nqueens_board::Size;

/// Why a text could not be read. It prints as `line 3: the cause`.
#[derive(Debug)]
pub struct ReadError(Box<Details>);

/// Boxed, so that a result is no larger than the token in it.
#[derive(Debug)]
struct Details {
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
}

pub(super) type Result<T> = std::result::Result<T, ReadError>;

impl ReadError {
    pub(super) fn new(kind: ReadErrorKind, line: Option<u64>, cause: impl fmt::Display) -> Self {
        Self(Box::new(Details { kind, line, cause: cause.to_string() }))
    }

    /// What kind of fault it is.
    pub fn kind(&self) -> ReadErrorKind {
        self.0.kind
    }

    /// The line at fault, counted from 1, if there is one.
    pub fn line(&self) -> Option<u64> {
        self.0.line
    }
}

pub(super) fn malformed<T>(line: u64, cause: impl fmt::Display) -> Result<T> {
    Err(ReadError::new(ReadErrorKind::Malformed, Some(line), cause))
}

pub(super) fn ambiguous<T>(line: u64, cause: impl fmt::Display) -> Result<T> {
    Err(ReadError::new(ReadErrorKind::Ambiguous, Some(line), cause))
}

pub(super) fn past_limit<T>(line: u64, cause: impl fmt::Display) -> Result<T> {
    Err(ReadError::new(ReadErrorKind::PastLimit, Some(line), cause))
}

/// Makes room for what one buffer of text can add to a large board, so that a lack of memory is an error.
pub(super) fn reserve<T>(items: &mut Vec<T>, line: u64) -> Result<()> {
    const STEP: usize = 1 << 16;
    if items.len() >= STEP && items.try_reserve(STEP).is_err() {
        return past_limit(line, format!("memory ran out after {} queens of this board", items.len()));
    }
    Ok(())
}

/// Refuses squares that are called blocked in a notation that has only queens.
pub(super) fn loose_blocks<T>(line: u64) -> Result<T> {
    malformed(
        line,
        r#"this line speaks of blocked squares, and a plain list of squares holds only queens. Draw a grid with # for each block, or write {"n": 8, "blocked": [[row, column], ...]}"#,
    )
}

/// The user's text, short and with control characters escaped, for a message.
pub(super) fn quoted(text: impl fmt::Display) -> String {
    let text = text.to_string();
    let cut = text.char_indices().nth(40).map_or(text.len(), |(at, _)| at);
    format!("{:?}{}", &text[..cut], if cut < text.len() { "..." } else { "" })
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.0.line {
            write!(f, "line {line}: ")?;
        }
        f.write_str(&self.0.cause)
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
        }
    }
}
