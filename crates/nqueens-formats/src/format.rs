//! The formats, and what each can hold.

use std::fmt;
use std::str::FromStr;

use nqueens_board::Size;

use crate::WriteError;

/// A way to write a board or a puzzle. The examples show the solution `[1, 3, 0, 2]`.
///
/// ```
/// use nqueens_formats::Format;
///
/// assert_eq!("fen".parse(), Ok(Format::Fen));
/// assert_eq!(Format::Fen.to_string(), "fen");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// `_ Q _ _` and three more lines, with `#` for a blocked square.
    Grid,
    /// `[1, 3, 0, 2]`: the column of each row.
    List,
    /// `0 1 0 0` and three more lines.
    Matrix,
    /// `[(0, 1), (1, 3), (2, 0), (3, 2)]`, as (row, column).
    Pairs,
    /// `b4 d3 a2 c1`, as on a chess diagram.
    Algebraic,
    /// `1Q2/3Q/Q3/2Q1`: the piece placement of Forsyth-Edwards Notation.
    Fen,
    /// `{"n": 4, "columns": [1, 3, 0, 2]}`, on one line.
    Json,
    /// A picture. Written, never read.
    Svg,
    /// Puzzles only: Essence′ parameters, as in CSPLib problems 79 and 80.
    Param,
    /// Puzzles only: MiniZinc data. Written, never read.
    Dzn,
    /// Puzzles only: a formula for a SAT solver. Written, never read.
    Dimacs,
}

/// The largest board that is written square by square.
pub(crate) const MAX_DRAWN: Size = Size::new(10_000);

impl Format {
    /// Every format.
    pub const ALL: &[Self] = &[
        Self::Grid,
        Self::List,
        Self::Matrix,
        Self::Pairs,
        Self::Algebraic,
        Self::Fen,
        Self::Json,
        Self::Svg,
        Self::Param,
        Self::Dzn,
        Self::Dimacs,
    ];

    /// `queens.mzn`: the MiniZinc model that [`Format::Dzn`] is data for.
    pub const MINIZINC_MODEL: &str = include_str!("../queens.mzn");

    /// The name that [`FromStr`] reads.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Grid => "grid",
            Self::List => "list",
            Self::Matrix => "matrix",
            Self::Pairs => "pairs",
            Self::Algebraic => "algebraic",
            Self::Fen => "fen",
            Self::Json => "json",
            Self::Svg => "svg",
            Self::Param => "param",
            Self::Dzn => "dzn",
            Self::Dimacs => "dimacs",
        }
    }

    /// Whether it holds puzzles and no boards.
    pub const fn is_for_puzzles_only(self) -> bool {
        matches!(self, Self::Param | Self::Dzn | Self::Dimacs)
    }

    /// Whether this crate can read it.
    pub const fn is_readable(self) -> bool {
        !matches!(self, Self::Svg | Self::Dzn | Self::Dimacs)
    }

    /// What to write between two boards or puzzles, or `None` if a file holds only one.
    pub const fn separator(self) -> Option<&'static str> {
        match self {
            Self::Grid | Self::Matrix | Self::Param => Some("\n"),
            Self::List | Self::Pairs | Self::Algebraic | Self::Fen | Self::Json => Some(""),
            Self::Svg | Self::Dzn | Self::Dimacs => None,
        }
    }

    /// Refuses a size that the format does not take, so that a caller can ask before it searches.
    ///
    /// ```
    /// use nqueens_formats::{Format, Size};
    ///
    /// assert!(Format::Grid.check_size(Size::new(10_001)).is_err());
    /// assert!(Format::List.check_size(Size::new(2_000_000_000)).is_ok());
    /// ```
    pub fn check_size(self, size: Size) -> Result<(), WriteError> {
        let limit = match self {
            Self::Grid | Self::Matrix | Self::Svg => MAX_DRAWN,
            // About 5n³/3 clauses: 13 million at the limit.
            Self::Dimacs => Size::new(200),
            _ => return Ok(()),
        };
        if size > limit { Err(WriteError::TooLarge { format: self, size, limit }) } else { Ok(()) }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A name that is no [`Format`]'s.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no format {0:?}. The formats are {names}", names = names())]
pub struct UnknownFormat(String);

fn names() -> String {
    Format::ALL.iter().map(|format| format.name()).collect::<Vec<_>>().join(", ")
}

impl FromStr for Format {
    type Err = UnknownFormat;

    fn from_str(name: &str) -> Result<Self, UnknownFormat> {
        let known = Self::ALL.iter().find(|format| format.name().eq_ignore_ascii_case(name));
        known.copied().ok_or_else(|| UnknownFormat(name.to_owned()))
    }
}
