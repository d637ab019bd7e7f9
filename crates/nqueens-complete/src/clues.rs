//! The terms that the two ways to make a puzzle share.

use std::fmt;

use nqueens_board::{Size, Unfinished};

/// The largest board that a puzzle is made from.
pub const MAX_GENERATED: Size = Size::new(200);
/// The largest board that a puzzle of a given difficulty is made from.
pub const MAX_GRADED: Size = Size::new(50);

/// What a generated puzzle is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Clues {
    /// Some queens are placed.
    Givens,
    /// Some squares are blocked.
    Blocks,
    /// Some diagonals are excluded. Only a [random puzzle](crate::Solver::random_puzzle) has these.
    Diagonals,
}

impl fmt::Display for Clues {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Givens => "givens",
            Self::Blocks => "blocks",
            Self::Diagonals => "diagonals",
        })
    }
}

/// Why no puzzle was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GenerateError {
    /// Two queens of the board attack each other.
    #[error("the board is not a solution: two of its queens attack each other")]
    NotASolution,
    /// The board is too large, or the observer asked to stop.
    #[error(transparent)]
    Unfinished(#[from] Unfinished),
    /// Excluded diagonals were to single a solution out.
    #[error("diagonals cannot single a solution out, since two can use the same ones")]
    DiagonalsCannotFix,
    /// A random draw had no place for another clue. Another seed may get further.
    #[error("there was room for only {drawn} clues")]
    #[non_exhaustive]
    NoRoom {
        /// The clues that it had by then.
        drawn: usize,
    },
}

pub(crate) fn check_size(size: Size, limit: Size) -> Result<(), Unfinished> {
    if size > limit { Err(Unfinished::TooLarge { limit }) } else { Ok(()) }
}
