//! The numbering of the units in a block.
//!
//! **Frozen**, for every plan.

use std::ops::Range;

use super::tile::Tile;

/// All that a band visits with some a, and how many b, c and d a unit of it takes.
#[derive(Clone, Debug)]
pub(super) struct Block {
    /// Its ranges of b, c and d start at 0.
    pub(super) tile: Tile,
    pub(super) b: usize,
    pub(super) c: usize,
    pub(super) d: usize,
    /// Whether the units with the same c are numbered together, and make a tile. Otherwise each unit is a tile.
    pub(super) has_tiles: bool,
}

impl Block {
    pub(super) fn units(&self) -> u64 {
        self.cuts().iter().product::<usize>() as u64
    }

    /// The units in each of its tiles.
    pub(super) fn tile_units(&self) -> u64 {
        let [bs, ds, _] = self.cuts();
        if self.has_tiles { (bs * ds) as u64 } else { 1 }
    }

    /// Units run through b's cuts, within that d's, and within that c's. With tiles, that order is reversed.
    pub(super) fn unit(&self, number: u64) -> Tile {
        let ([bs, ds, cs], at) = (self.cuts(), number as usize);
        let [b, d, c] = match self.has_tiles {
            true => [at % bs, at / bs % ds, at / bs / ds],
            false => [at / cs / ds, at / cs % ds, at % cs],
        };
        let piece =
            |whole: &Range<usize>, at: usize, length: usize| at * length..whole.end.min((at + 1) * length);
        Tile {
            a: self.tile.a.clone(),
            b: piece(&self.tile.b, b, self.b),
            c: piece(&self.tile.c, c, self.c),
            d: piece(&self.tile.d, d, self.d),
        }
    }

    /// Into how many pieces b, d and c are cut.
    fn cuts(&self) -> [usize; 3] {
        [(&self.tile.b, self.b), (&self.tile.d, self.d), (&self.tile.c, self.c)]
            .map(|(whole, length)| whole.len().div_ceil(length))
    }
}
