//! Counting the units of plans 2 and 3, in which a color's count is taken once for each shape of its lines.
//!
//! ```text
//! a tile's units → batches → pieces → shapes → a table for each color, by 4 joins → each unit's product
//! ```

mod batches;
mod buckets;
mod counter;
mod dense;
mod join;
mod lanes;
mod model;
mod plane;
mod product;
mod shapes;
mod sparse;
mod table;
mod team;
#[cfg(test)]
mod tests;

pub(crate) use batches::Batch;
pub(crate) use counter::SupercellCounter;
pub(crate) use model::{Allowance, best_allowance, useful_memory};
pub(crate) use team::{Team, Toolboxes};
