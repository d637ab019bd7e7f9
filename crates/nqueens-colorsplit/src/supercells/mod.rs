//! Counting a tile of plan 2, in which a color's count is taken once for each shape of its lines.

mod counter;
mod dense;
mod join;
mod lanes;
mod plane;
mod shapes;
mod sparse;
mod table;
#[cfg(test)]
mod tests;

pub(crate) use counter::SupercellCounter;
