//! Plan version 3: the supercells of version 2, in small units that make large tiles.
//!
//! **Frozen.** Stored results name units by number, so nothing here may change what a unit covers.

use super::blocks::Block;
use super::bracelets::BraceletBand;

/// The most ranks of a in a unit, and the most bracelets c.
const ROWS: usize = 2;

/// The most bracelets b in a unit, and the most d.
fn columns(n: usize) -> (usize, usize) {
    match n {
        ..=26 => (32, 4),
        27..=30 => (32, 2),
        _ => (16, 2),
    }
}

/// One for each two ranks of a. The first block takes what is left over, since its bracelets cost the least.
pub(super) fn blocks(band: &BraceletBand) -> Vec<Block> {
    let ((b, d), firsts) = (columns(band.band.n), Vec::from_iter(band.firsts(&(0..band.lead.len()))));
    let block =
        |a: &[usize]| Block { tile: band.box_of(a[0]..a[a.len() - 1] + 1), b, c: ROWS, d, has_tiles: true };
    firsts.rchunks(ROWS).rev().map(block).collect()
}
