#![doc = include_str!("../README.md")]

mod clues;
mod count;
mod cover;
mod difficulty;
mod draw;
mod engines;
mod estimate;
mod explain;
mod generate;
mod matching;
mod random;
mod residual;
mod rules;
mod solutions;
mod solver;
#[cfg(test)]
mod tests;

pub use clues::{Clues, GenerateError, MAX_GENERATED, MAX_GRADED};
pub use difficulty::{Difficulty, difficulty};
pub use explain::Deductions;
pub use nqueens_board::types::*;
pub use rules::{Deduction, Line};
pub use solutions::Solutions;
pub use solver::Solver;

/// One solution of the puzzle, or proof that it has none. See [`Solver::solve`].
///
/// ```
/// use nqueens_complete::Puzzle;
///
/// let puzzle = Puzzle::new(8.into())?.place([(0, 0)])?;
/// assert_eq!(nqueens_complete::solve(&puzzle).solution().unwrap().columns()[0], 0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn solve(puzzle: &Puzzle) -> Outcome {
    Solver::new().solve(puzzle)
}

/// Every solution of the puzzle, lazily. See [`Solver::solutions`].
///
/// ```
/// use nqueens_complete::Puzzle;
///
/// let puzzle = Puzzle::new(8.into())?.place([(0, 0)])?;
/// assert!(nqueens_complete::solutions(&puzzle)?.all(|board| puzzle.is_solved_by(&board)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn solutions(puzzle: &Puzzle) -> Result<impl Iterator<Item = Board> + use<>, Unfinished> {
    Ok(Solver::new().solutions(puzzle)?.map(|board| board.expect("only an observer stops a search")))
}

/// The number of solutions of the puzzle. See [`Solver::count`].
///
/// ```
/// use nqueens_complete::Puzzle;
///
/// let puzzle = Puzzle::new(8.into())?.place([(0, 0)])?;
/// assert_eq!(nqueens_complete::count(&puzzle)?, 4);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn count(puzzle: &Puzzle) -> Result<u128, Unfinished> {
    Solver::new().count(puzzle)
}

/// A puzzle whose only solution is the given board. See [`Solver::generate`].
///
/// ```
/// use nqueens_complete::{Board, Clues};
///
/// let puzzle = nqueens_complete::generate(&Board::from_columns(vec![1, 3, 0, 2])?, Clues::Givens, 1)?;
/// assert_eq!(puzzle.placed().len(), 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn generate(solution: &Board, clues: Clues, seed: u64) -> Result<Puzzle, GenerateError> {
    Solver::new().seed(seed).generate(solution, clues)
}
