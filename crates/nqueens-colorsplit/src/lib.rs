#![doc = include_str!("../README.md")]

mod band;
mod color;
mod counts;
mod estimate;
mod geometry;
mod groups;
mod kernel;
mod outlook;
mod plan;
mod probes;
mod shard;
mod solver;
mod symmetric;
#[cfg(test)]
mod tests;
mod tile;
mod worker;

pub use estimate::Estimate;
pub use kernel::Backend;
pub use nqueens_board::types::*;
pub use plan::Plan;
pub use shard::Shard;
pub use solver::Solver;

/// The largest board: the diagonals of one color fill a 64-bit mask.
pub const MAX_SIZE: Size = Size::new(32);

/// The number of solutions, on the current rayon pool. Refuses a size past [`MAX_SIZE`].
pub fn count(size: Size) -> Result<u128, Unfinished> {
    Solver::new().count(size)
}

/// Says whether to stop. The kernel asks only this of the observer, so it is compiled once for all of them.
type Stop<'a> = &'a dyn Fn() -> bool;
