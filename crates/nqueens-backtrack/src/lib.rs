#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod masks;
mod search;
mod solver;
mod symmetry;

pub use masks::MAX_SIZE;
pub use nqueens_board::{
    Board, BoardError, Column, Observer, Operation, Outcome, Row, Size, Square, Step, Tally, Unfinished,
    Unobserved,
};
pub use solver::{Solutions, Solver};

/// Every solution, lazily, in lexicographic order. Refuses a size past [`MAX_SIZE`].
pub fn solutions(size: Size) -> Result<Solutions, Unfinished> {
    Solver::new().solutions(size)
}

/// The first solution in lexicographic order.
pub fn solve(size: Size) -> Outcome {
    Solver::new().solve(size)
}

/// The number of solutions.
pub fn count(size: Size) -> Result<u128, Unfinished> {
    Solver::new().count(size)
}
