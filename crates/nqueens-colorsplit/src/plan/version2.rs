//! Plan version 2: its cuts into units.
//!
//! **Frozen.** Stored results name units by number, so nothing here may change what a unit covers.

use super::blocks::Block;
use super::bracelets::BraceletBand;

/// One for each rank of a.
pub(super) fn blocks(band: &BraceletBand) -> impl Iterator<Item = Block> {
    let even = |length: usize| length.div_ceil(length.div_ceil(widest(band)));
    band.firsts(&(0..band.lead.len())).map(move |a| {
        let tile = band.box_of(a..a + 1);
        Block { b: even(tile.b.len()), c: 1, d: even(tile.d.len()), tile, has_tiles: false }
    })
}

/// The most bracelets b, and the most d, in a unit. Wide units are efficient, and narrow ones short.
fn widest(band: &BraceletBand) -> usize {
    let by_imbalance: [usize; 5] = match band.band.n {
        ..=26 => [48, 48, 40, 24, 24],
        27 => [48, 40, 32, 16, 4],
        28 => [40, 32, 24, 14, 4],
        29 => [40, 28, 16, 6, 4],
        30 => [24, 12, 10, 4, 4],
        _ => [14, 8, 5, 3, 2],
    };
    by_imbalance[(band.band.imbalance() / 4).min(4)]
}
