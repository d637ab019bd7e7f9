//! What a solver answers.

use crate::{Board, Size};

/// A solver's answer. Giving up is never reported as [`Outcome::Impossible`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub enum Outcome {
    /// A solution.
    Solved(Board),
    /// It is proved that there is no solution.
    Impossible,
    /// The solver ended without knowing.
    Undecided(Unfinished),
}

impl Outcome {
    /// Whether a solution was found. `false` does not mean that there is none: see [`Self::Undecided`].
    ///
    /// ```
    /// use nqueens_board::{Size, construct};
    ///
    /// assert!(construct(Size::new(8)).is_solved());
    /// assert!(!construct(Size::new(3)).is_solved());
    /// ```
    pub fn is_solved(&self) -> bool {
        matches!(self, Self::Solved(_))
    }

    /// The solution, if one was found.
    pub fn solution(self) -> Option<Board> {
        match self {
            Self::Solved(board) => Some(board),
            Self::Impossible | Self::Undecided(_) => None,
        }
    }
}

/// Why a search or a count has no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Unfinished {
    /// The [`Observer`](crate::Observer) asked to stop.
    #[error("the search was stopped before it ended")]
    Stopped,
    /// The steps that the search was allowed ran out.
    #[error("the search used all the steps that it was allowed")]
    OutOfSteps,
    /// The algorithm does not take a board this large, and did not start.
    #[error("this algorithm takes n up to {limit}")]
    TooLarge {
        /// The largest size that it takes.
        limit: Size,
    },
    /// The memory could not be had, and the search did not start.
    #[error("this size needs {bytes} bytes of memory, and they could not be had")]
    OutOfMemory {
        /// All the memory that the search needs.
        bytes: u64,
    },
    /// A result failed a check that every right one passes, and was withheld.
    #[error("the result failed its own check: suspect the hardware, or report a bug")]
    Inconsistent,
}
