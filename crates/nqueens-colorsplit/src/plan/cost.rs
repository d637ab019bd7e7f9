//! What a cell should cost, relative to the others of its plan.
//!
//! Progress and the choice of samples follow this. It may change freely: no count depends on it. An uneven split
//! has larger groups, and a narrow block has fewer probes to share each filter.

use super::band::Band;
use super::tile::Tile;
use crate::geometry::{Lines, least_spread};

/// For a block of plan 1, fitted to timings at n = 19 to 24.
pub(super) fn of_set_cell(band: Band, block: &Tile) -> f64 {
    unless_barren(band) * (1.0 + band.imbalance().pow(2) as f64 / 45.0) * (1.0 + 40.0 / block.b.len() as f64)
}

/// For a block of plan 2, fitted to timings at n = 22 to 30.
pub(super) fn of_bracelet_cell(band: Band, block: &Tile) -> f64 {
    unless_barren(band) * 1.2f64.powi(band.imbalance() as i32) * (1.0 + 8.0 / block.b.len() as f64)
}

/// Next to nothing where the split is so uneven that even the outermost lines are too central, and otherwise 1.
fn unless_barren(band: Band) -> f64 {
    let (n, queens) = (band.n, band.white_queens().max(band.n - band.white_queens()));
    let mut spreads: Vec<usize> =
        (0..n).map(|line| Lines { parity: line % 2, set: 1 << (line / 2) }.spread(n)).collect();
    spreads.sort_unstable();
    if 2 * spreads[n - queens..].iter().sum::<usize>() < least_spread(queens) { 1e-9 } else { 1.0 }
}
