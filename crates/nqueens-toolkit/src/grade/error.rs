//! Why a text could not be graded.

use nqueens_board::Size;
use nqueens_formats::ReadError;

/// Why a text could not be graded at all, or not to its end.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum GradeError {
    /// The answers' input failed, or their column is unknown.
    #[error(transparent)]
    Read(ReadError),
    /// The puzzles' input failed.
    #[error("cannot read the puzzles: {0}")]
    Puzzles(ReadError),
    /// All solutions were asked for, of more than one puzzle.
    #[error("a list of all solutions has one puzzle, and this file has several")]
    ManyPuzzles,
    /// All solutions were asked for, past the limits of [`Census`](super::Census).
    #[error(
        "a list of all solutions is checked up to n = 15, or with a puzzle up to n = 32 and 3,000,000 solutions. This one, for n = {0}, is past that"
    )]
    TooManySolutions(Size),
    /// The solutions could not be listed.
    #[error(transparent)]
    Listing(#[from] crate::Error),
}
