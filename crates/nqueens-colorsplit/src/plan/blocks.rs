//! The numbering of the units in a block.
//!
//! **Frozen**, for plan versions 1 and 2.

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
}

impl Block {
    pub(super) fn units(&self) -> u64 {
        self.cuts().iter().product::<usize>() as u64
    }

    /// Units run through b's cuts, within that d's, and within that c's.
    pub(super) fn unit(&self, number: u64) -> Tile {
        let ([_, ds, cs], at) = (self.cuts(), number as usize);
        let piece =
            |whole: &Range<usize>, at: usize, length: usize| at * length..whole.end.min((at + 1) * length);
        Tile {
            a: self.tile.a.clone(),
            b: piece(&self.tile.b, at / cs / ds, self.b),
            c: piece(&self.tile.c, at % cs, self.c),
            d: piece(&self.tile.d, at / cs % ds, self.d),
        }
    }

    /// Into how many pieces b, d and c are cut.
    fn cuts(&self) -> [usize; 3] {
        [(&self.tile.b, self.b), (&self.tile.d, self.d), (&self.tile.c, self.c)]
            .map(|(whole, length)| whole.len().div_ceil(length))
    }
}
