#![doc = include_str!("../README.md")]

mod count;
mod cover;
mod generate;
mod lanes;
mod lines;
mod masks;
mod moments;
mod pairs;
mod race;
mod random;
mod residual;
mod search;
mod solver;
mod split;
#[cfg(test)]
mod tests;

pub use generate::{Clues, GenerateError, MAX_GENERATED};
pub use nqueens_board::{
    Board, BoardError, Column, Diagonal, Observer, Operation, Outcome, Puzzle, Row, Size, Square, Step,
    Tally, Unfinished, Unobserved,
};
pub use solver::{Solutions, Solver};

/// One solution of the puzzle, or proof that it has none. See [`Solver::solve`].
pub fn solve(puzzle: &Puzzle) -> Outcome {
    Solver::new().solve(puzzle)
}

/// Every solution of the puzzle, lazily. See [`Solver::solutions`].
pub fn solutions(puzzle: &Puzzle) -> Result<Solutions, Unfinished> {
    Solver::new().solutions(puzzle)
}

/// The number of solutions of the puzzle. See [`Solver::count`].
pub fn count(puzzle: &Puzzle) -> Result<u128, Unfinished> {
    Solver::new().count(puzzle)
}

/// A puzzle whose only solution is the given board. See [`Solver::generate`].
pub fn generate(solution: &Board, clues: Clues, seed: u64) -> Result<Puzzle, GenerateError> {
    Solver::new().seed(seed).generate(solution, clues)
}
