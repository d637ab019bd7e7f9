//! What a cell should cost, relative to the others of its plan.
//!
//! Progress and the choice of samples follow this. It may change freely: no count depends on it.

use super::band::Band;
use super::tile::Tile;
use crate::geometry::{Family, least_spread};

/// For a block of plan 1, fitted to timings at n = 19 to 24. A narrow block has fewer probes to share each filter.
pub(super) fn of_set_cell(band: Band, block: &Tile) -> f64 {
    of_band(band) * (1.0 + 40.0 / block.b.len() as f64)
}

/// For a block of plan 2.
pub(super) fn of_bracelet_cell(band: Band, block: &Tile) -> f64 {
    of_band(band) * (1.0 + 4.0 / block.b.len() as f64)
}

/// An uneven split has larger groups, unless it is so uneven that even the outermost lines are too central.
fn of_band(band: Band) -> f64 {
    let (n, queens) = (band.n, band.white_queens().max(band.n - band.white_queens()));
    let mut spreads: Vec<usize> = [Family::Lead, Family::Other]
        .into_iter()
        .flat_map(|family| (0..family.len(n)).map(move |line| family.lines(n, 1 << line).spread(n)))
        .collect();
    spreads.sort_unstable();
    if 2 * spreads[n - queens..].iter().sum::<usize>() < least_spread(queens) {
        return 1e-6;
    }
    1.0 + band.imbalance().pow(2) as f64 / 45.0
}
