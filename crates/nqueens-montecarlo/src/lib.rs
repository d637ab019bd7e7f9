#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod chances;
mod error;
mod estimate;
mod estimator;
mod guide;
mod open;
mod population;
mod random;
mod sums;

pub use error::Error;
pub use estimate::Estimate;
pub use estimator::Estimator;
pub use nqueens_board::{
    Board, BoardError, Column, Diagonal, Observer, Puzzle, Row, Size, Square, Unobserved,
};

/// The largest board or puzzle that this crate takes.
pub const MAX_SIZE: Size = open::MAX_SIZE;

/// About how many solutions the puzzle has, to 1%. See [`Estimator::estimate`].
pub fn estimate(puzzle: &Puzzle) -> Result<Estimate, Error> {
    Estimator::new().estimate(puzzle)
}
