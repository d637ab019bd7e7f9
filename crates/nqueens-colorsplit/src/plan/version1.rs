//! Plan version 1: the order of the sets, the weights of the cells, and the cuts into units.
//!
//! **Frozen.** Stored results name units by number, so nothing here may change what a unit covers.
//!
//! A *cell* says which lines hold white queens: rows a and columns b of the lead family, and rows c and
//! columns d of the other. Here the four are ranks in a fixed order of the sets.

use super::band::{Band, Kind, THIRDS, repeats};
use super::blocks::Block;
use super::tile::{Tile, below};
use crate::geometry::{Family, Set, reversed};

/// The sets a in a unit.
const UNIT_A: usize = 32;
/// The sets b, and the sets d, in a unit.
const UNIT_COLUMNS: usize = 256;

/// A band, with its sets in order.
///
/// In the balanced band, ranks 2i and 2i + 1 are complements, and tie. On an odd board a and b are no greater
/// than their reversals, and c and d are free.
#[derive(Clone, Debug)]
pub(crate) struct SetBand {
    pub(crate) band: Band,
    /// The sets a and b, by rank.
    pub(crate) lead: Vec<Set>,
    /// The sets c and d, by rank.
    pub(crate) other: Vec<Set>,
}

impl SetBand {
    pub(crate) fn new(band: Band) -> Self {
        let (mut lead, other) = (ordered(band, Family::Lead), ordered(band, Family::Other));
        if band.kind() == Kind::Odd {
            lead.retain(|&set| set <= reversed(set, band.n / 2));
        }
        Self { band, lead, other }
    }

    pub(super) fn blocks(&self) -> impl Iterator<Item = Block> {
        (0..self.lead.len()).step_by(UNIT_A * self.step()).map(|start| {
            let a = start..self.lead.len().min(start + UNIT_A * self.step());
            let (lead, other) = (self.lead_end(a.end - self.step()), self.other_end(a.end - self.step()));
            let tile = Tile { a, b: 0..lead, c: 0..other, d: 0..other };
            Block { tile, b: UNIT_COLUMNS, c: self.unit_c(lead), d: UNIT_COLUMNS, has_tiles: false }
        })
    }

    /// The sets c in a unit of a block with this many b. Few make units short, and many share the cost of
    /// preparing the probes.
    fn unit_c(&self, bs: usize) -> usize {
        let (n, imbalance) = (self.band.n, self.band.imbalance());
        match n {
            ..=21 => 1,
            22..=23 => 4,
            // A band's first blocks are a small share, and short units there soon show that a count is under way.
            26.. if bs <= if n % 2 == 1 { UNIT_A } else { UNIT_COLUMNS } => 1,
            27..=28 if imbalance > 8 => 1,
            27..=28 if imbalance > 6 => 4,
            29.. if imbalance > 8 => 8,
            _ if imbalance > 8 => 2,
            24..=28 => 16,
            29..=30 => 32,
            _ => 96,
        }
    }

    /// The sets a that a tile visits. Both ends of their range are multiples of the step.
    pub(crate) fn row_sets(&self, tile: &Tile) -> impl Iterator<Item = usize> + Clone + use<> {
        tile.a.clone().step_by(self.step())
    }

    /// The number of cells that a tile visits.
    pub(crate) fn cells(&self, tile: &Tile) -> u64 {
        let with = |a: usize| {
            let others = below(&tile.c, self.other_end(a)).len() * below(&tile.d, self.other_end(a)).len();
            below(&tile.b, self.lead_end(a)).len() as u64 * others as u64
        };
        self.row_sets(tile).map(with).sum()
    }

    /// The ranks that a takes are the multiples of this.
    pub(crate) fn step(&self) -> usize {
        if self.band.kind() == Kind::Balanced { 2 } else { 1 }
    }

    /// With this a, the cells visited have b below this rank.
    pub(crate) fn lead_end(&self, a: usize) -> usize {
        a + self.step()
    }

    /// With this a, the cells visited have c and d below this rank.
    pub(crate) fn other_end(&self, a: usize) -> usize {
        if self.band.kind() == Kind::Odd { self.other.len() } else { self.lead_end(a) }
    }

    /// With this a, the weight is the same for all c, and for all d, below this rank.
    pub(crate) fn plain_end(&self, a: usize) -> usize {
        if self.band.kind() == Kind::Odd { self.other.len() } else { a }
    }

    /// How many cells this one stands for, in thirds: 0 if it is not visited.
    pub(crate) fn weight(&self, a: usize, b: usize, c: usize, d: usize) -> u32 {
        if a & (self.step() - 1) != 0 || b >= self.lead_end(a) || c.max(d) >= self.other_end(a) {
            return 0;
        }
        if self.band.kind() == Kind::Odd {
            let orbit =
                |rank: usize| 1 + u32::from(self.lead[rank] != reversed(self.lead[rank], self.band.n / 2));
            return THIRDS * orbit(a) * orbit(b) * (1 + u32::from(b != a));
        }
        [1, 2, 3, 4].map(|ties| 8 * THIRDS / ties)
            [usize::from(b >= a) + usize::from(c >= a) + usize::from(d >= a)]
    }
}

/// Sets with groups of like size stand together, since neighbors share a vector. The color with more queens
/// decides, since it takes most of the time.
fn ordered(band: Band, family: Family) -> Vec<Set> {
    let all = family.all(band.n);
    let mut sets: Vec<Set> = band.sets(family).collect();
    sets.sort_by_cached_key(|&set| match band.kind() {
        Kind::Balanced => (repeats(set) + repeats(all ^ set), set.min(all ^ set), set),
        _ if 2 * band.white_queens() > band.n => (repeats(set), set, set),
        _ => (repeats(all ^ set), set, set),
    });
    sets
}
