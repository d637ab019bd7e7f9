//! The cells with one number of queens in each quarter, and the weights that the symmetries give them.
//!
//! A *cell* says which lines hold white queens: rows a and columns b of the lead family, and rows c and
//! columns d of the other. Here the four are ranks in a fixed order of the sets. The order and the weights are
//! part of plan version 1: changing either changes what a unit's count means.

use crate::geometry::{Family, Set};

/// Weights are kept in thirds, since three of a cell's sets can tie.
pub(crate) const THIRDS: u32 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    /// An even board with more white queens than black. Its mirror image is the band with fewer.
    Even,
    /// An even board with as many white queens as black. Ranks 2i and 2i + 1 are complements, and tie.
    Balanced,
    /// An odd board. a and b are no greater than their reversals, and c and d are free.
    /// The empty board is of this kind too: its one cell is its own image.
    Odd,
}

#[derive(Clone, Debug)]
pub(crate) struct Band {
    pub(crate) n: usize,
    /// The white queens in the lead quarter.
    pub(crate) k: usize,
    kind: Kind,
    /// The sets a and b, by rank.
    pub(crate) lead: Vec<Set>,
    /// The sets c and d, by rank.
    pub(crate) other: Vec<Set>,
}

impl Band {
    /// The bands whose weighted cells add up to the count, the most evenly split first.
    pub(crate) fn all(n: usize) -> Vec<Self> {
        let m = Family::Lead.lines(n);
        let mut bands: Vec<Self> =
            (if n % 2 == 1 { 0 } else { m.div_ceil(2) }..=m).map(|k| Self::new(n, k)).collect();
        bands.sort_by_key(Self::imbalance);
        bands
    }

    fn new(n: usize, k: usize) -> Self {
        let kind = match (n % 2 == 1 || n == 0, 4 * k == n) {
            (true, _) => Kind::Odd,
            (_, true) => Kind::Balanced,
            (_, false) => Kind::Even,
        };
        let mut band = Self { n, k, kind, lead: Vec::new(), other: Vec::new() };
        (band.lead, band.other) = (band.ordered(Family::Lead, k), band.ordered(Family::Other, k + n % 2));
        if kind == Kind::Odd {
            band.lead.retain(|&set| set <= reversed(set, n));
        }
        band
    }

    /// Sets with groups of like size stand together, since neighbors share a vector.
    fn ordered(&self, family: Family, size: usize) -> Vec<Set> {
        let all = family.all(self.n);
        // Two rows and two columns equally far apart put two squares on a diagonal, so a set that repeats
        // distances has small groups. The color with more queens decides, since it takes most of the time.
        let repeats = |set: Set| (1..16).map(|gap| (set & set >> gap).count_ones().pow(2)).sum::<u32>();
        let mut sets: Vec<Set> = (0..=all).filter(|set| set.count_ones() as usize == size).collect();
        sets.sort_by_cached_key(|&set| match self.kind {
            Kind::Balanced => (repeats(set) + repeats(all ^ set), set.min(all ^ set), set),
            _ if 2 * self.white_queens() > self.n => (repeats(set), set, set),
            _ => (repeats(all ^ set), set, set),
        });
        sets
    }

    pub(crate) fn white_queens(&self) -> usize {
        2 * self.k + self.n % 2
    }

    /// How many more queens one color has than the other.
    pub(crate) fn imbalance(&self) -> usize {
        self.n.abs_diff(2 * self.white_queens())
    }

    /// The ranks that a takes are the multiples of this.
    pub(crate) fn step(&self) -> usize {
        if self.kind == Kind::Balanced { 2 } else { 1 }
    }

    /// With this a, the cells visited have b below this rank.
    pub(crate) fn lead_end(&self, a: usize) -> usize {
        a + self.step()
    }

    /// With this a, the cells visited have c and d below this rank.
    pub(crate) fn other_end(&self, a: usize) -> usize {
        if self.kind == Kind::Odd { self.other.len() } else { self.lead_end(a) }
    }

    /// With this a, the weight is the same for all c, and for all d, below this rank.
    pub(crate) fn plain_end(&self, a: usize) -> usize {
        if self.kind == Kind::Odd { self.other.len() } else { a }
    }

    /// How many cells this one stands for, in thirds: 0 if it is not visited.
    pub(crate) fn weight(&self, a: usize, b: usize, c: usize, d: usize) -> u32 {
        if a & (self.step() - 1) != 0 || b >= self.lead_end(a) || c.max(d) >= self.other_end(a) {
            return 0;
        }
        if self.kind == Kind::Odd {
            let orbit = |rank: usize| 1 + u32::from(self.lead[rank] != reversed(self.lead[rank], self.n));
            return THIRDS * orbit(a) * orbit(b) * (1 + u32::from(b != a));
        }
        [1, 2, 3, 4].map(|ties| 8 * THIRDS / ties)
            [usize::from(b >= a) + usize::from(c >= a) + usize::from(d >= a)]
    }
}

/// A set of the lead family of an odd board, flipped.
fn reversed(set: Set, n: usize) -> Set {
    (u32::from(set.reverse_bits()) >> (16 - Family::Lead.lines(n))) as Set
}
