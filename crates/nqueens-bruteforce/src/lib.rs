#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod attacks;
mod rows;
mod rung;
mod solver;
mod squares;
mod watch;

pub use nqueens_board::types::*;
pub use rung::Rung;
pub use solver::Solver;

/// The largest board. No rung could finish one a quarter as wide.
pub const MAX_SIZE: Size = Size::new(64);

/// Every solution, lazily, in lexicographic order, by [`Rung::Permutations`].
///
/// ```
/// let mut boards = nqueens_bruteforce::solutions(4.into())?;
/// assert_eq!(boards.next().unwrap().columns(), [1, 3, 0, 2]);
/// # Ok::<(), nqueens_bruteforce::Unfinished>(())
/// ```
pub fn solutions(size: Size) -> Result<impl Iterator<Item = Board>, Unfinished> {
    Ok(Solver::new().solutions(size)?.map(|board| board.expect("only an observer stops a search")))
}

/// The first solution, by [`Rung::Permutations`].
///
/// ```
/// assert!(nqueens_bruteforce::solve(8.into()).is_solved());
/// ```
pub fn solve(size: Size) -> Outcome {
    Solver::new().solve(size)
}

/// The number of solutions, by [`Rung::Permutations`].
///
/// ```
/// assert_eq!(nqueens_bruteforce::count(8.into()), Ok(92));
/// ```
pub fn count(size: Size) -> Result<u128, Unfinished> {
    Solver::new().count(size)
}
