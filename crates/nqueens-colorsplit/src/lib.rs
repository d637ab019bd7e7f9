#![doc = include_str!("../README.md")]

mod cells;
mod estimate;
mod geometry;
mod groups;
mod kernel;
mod memory;
mod plan;
mod scratch;
mod shard;
mod solver;
mod supercells;
mod symmetric;
#[cfg(test)]
mod tests;
mod worker;

pub use kernel::Backend;
pub use memory::DEFAULT_MEMORY;
pub use nqueens_board::types::*;
pub use plan::{Plan, PlanVersion};
pub use shard::Shard;
pub use solver::Solver;

/// The largest board: the diagonals of one color fill a 64-bit mask.
pub const MAX_SIZE: Size = Size::new(32);

/// About how long a batch of units takes, unless [`Solver::batch_time`] says otherwise: 15 minutes.
pub const BATCH_TIME: std::time::Duration = std::time::Duration::from_secs(900);

/// The number of solutions, on the current rayon pool. Refuses a size past [`MAX_SIZE`].
pub fn count(size: Size) -> Result<u128, Unfinished> {
    Solver::new().count(size)
}

/// Says whether to stop. The kernel asks only this of the observer, so it is compiled once for all of them.
type Stop<'a> = &'a (dyn Fn() -> bool + Sync);

/// The fractional parts of its multiples, 1/φ apart, cover the numbers from 0 to 1 evenly wherever they end.
const GOLDEN_STEP: f64 = 0.618_033_988_749_895;
