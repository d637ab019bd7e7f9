//! The bands of a board, in the order in which they are counted.
//!
//! **Frozen**, for every plan.

use crate::geometry::{Family, Set};

/// Weights are kept in thirds, since three of a cell's sets can tie.
pub(crate) const THIRDS: u32 = 3;

/// The cells with one number of queens in each quarter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Band {
    pub(crate) n: usize,
    /// The white queens in the lead quarter.
    pub(crate) k: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// An even board with more white queens than black. Its mirror image is the band with fewer.
    Even,
    /// An even board with as many white queens as black.
    Balanced,
    /// An odd board. The empty board is of this kind too: its one cell is its own image.
    Odd,
}

impl Band {
    /// The bands whose weighted cells add up to the count, the most evenly split first.
    pub(crate) fn all(n: usize) -> Vec<Self> {
        let first = if n % 2 == 1 { 0 } else { (n / 2).div_ceil(2) };
        let mut bands: Vec<Self> = (first..=n / 2).map(|k| Self { n, k }).collect();
        bands.sort_by_key(|band| band.imbalance());
        bands
    }

    pub(crate) fn kind(self) -> Kind {
        match (self.n % 2 == 1 || self.n == 0, 4 * self.k == self.n) {
            (true, _) => Kind::Odd,
            (_, true) => Kind::Balanced,
            (_, false) => Kind::Even,
        }
    }

    pub(crate) fn white_queens(self) -> usize {
        2 * self.k + self.n % 2
    }

    /// How many more queens one color has than the other.
    pub(crate) fn imbalance(self) -> usize {
        self.n.abs_diff(2 * self.white_queens())
    }

    /// The sets of a family that its cells have, ascending.
    pub(crate) fn sets(self, family: Family) -> impl Iterator<Item = Set> {
        family.sets(self.n, self.k + usize::from(family == Family::Other) * (self.n % 2))
    }
}

/// How much a set repeats its distances. Two rows and two columns equally far apart put two squares on a
/// diagonal, so the more it does, the smaller its groups are.
pub(crate) fn repeats(set: Set) -> u32 {
    (1..16).map(|gap| (set & set >> gap).count_ones().pow(2)).sum()
}
