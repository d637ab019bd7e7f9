#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod dancing_links;
mod forward_checking;
mod masks;
mod propagation;
mod search;
mod solver;
mod start;
mod symmetry;

pub use dancing_links::DancingLinks;
pub use forward_checking::ForwardChecking;
pub use masks::MAX_SIZE;
pub use nqueens_board::types::*;
pub use solver::{Method, Solutions, Solver};

/// Every solution, lazily, in lexicographic order. Refuses a size past [`MAX_SIZE`].
///
/// ```
/// let mut boards = nqueens_backtrack::solutions(4.into())?;
/// assert_eq!(boards.next().unwrap().columns(), [1, 3, 0, 2]);
/// # Ok::<(), nqueens_backtrack::Unfinished>(())
/// ```
pub fn solutions(size: Size) -> Result<impl Iterator<Item = Board> + Clone, Unfinished> {
    Ok(Solver::new().solutions(size)?.map(|board| board.expect("only an observer stops a search")))
}

/// The first solution in lexicographic order.
///
/// ```
/// assert!(nqueens_backtrack::solve(8.into()).is_solved());
/// ```
pub fn solve(size: Size) -> Outcome {
    Solver::new().solve(size)
}

/// The number of solutions.
///
/// ```
/// assert_eq!(nqueens_backtrack::count(8.into()), Ok(92));
/// ```
pub fn count(size: Size) -> Result<u128, Unfinished> {
    Solver::new().count(size)
}
