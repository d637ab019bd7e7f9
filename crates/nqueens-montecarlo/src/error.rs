//! Why there is no estimate, or no sample.

use nqueens_board::Size;

/// Why there is no estimate, or no sample.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The board is too large, and no work was done.
    #[error("estimates and samples take n up to {limit}")]
    #[non_exhaustive]
    TooLarge {
        /// The largest size allowed.
        limit: Size,
    },
    /// The [`Observer`](nqueens_board::Observer) asked to stop before there was anything to give. The puzzle
    /// may still have solutions.
    #[error("the search was stopped before it had met enough solutions")]
    Stopped,
    /// Every possibility was tried, and none is a solution.
    #[error("there is no solution")]
    NoSolution,
}
