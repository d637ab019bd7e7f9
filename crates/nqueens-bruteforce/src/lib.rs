#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod attacks;
mod rows;
mod rung;
mod solver;
mod squares;
mod watch;

pub use nqueens_board::{
    Board, BoardError, Column, Observer, Operation, Outcome, Row, Size, Square, Step, Tally, Unfinished,
    Unobserved,
};
pub use rung::Rung;
pub use solver::{Solutions, Solver};

/// The largest board. No rung could finish one a quarter as wide.
pub const MAX_SIZE: Size = Size::new(64);

/// Every solution, lazily, in lexicographic order, by [`Rung::Permutations`].
pub fn solutions(size: Size) -> Result<Solutions<'static>, Unfinished> {
    Solver::new().solutions(size)
}

/// The first solution, by [`Rung::Permutations`].
pub fn solve(size: Size) -> Outcome {
    Solver::new().solve(size)
}

/// The number of solutions, by [`Rung::Permutations`].
pub fn count(size: Size) -> Result<u128, Unfinished> {
    Solver::new().count(size)
}
