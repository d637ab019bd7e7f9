//! A box of cells, as lines of the board.

use crate::geometry::{Family, Lines, Set, least_spread};

/// The cells of each a with each b, c and d. White has the quarters (a, b) and (c, d).
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct TileLines {
    pub(crate) a: Vec<Lines>,
    pub(crate) b: Vec<Lines>,
    pub(crate) c: Vec<Lines>,
    pub(crate) d: Vec<Lines>,
}

impl TileLines {
    pub(crate) fn new(n: usize, [a, b, c, d]: [&[Set]; 4]) -> Self {
        let lines = |family: Family, sets: &[Set]| sets.iter().map(|&set| family.lines(n, set)).collect();
        let (lead, other) = (Family::Lead, Family::Other);
        Self { a: lines(lead, a), b: lines(lead, b), c: lines(other, c), d: lines(other, d) }
    }

    /// Black's lines, in the same order. It takes what white leaves, so its quarters are (~a, ~d) and (~c, ~b):
    /// here b and d change places.
    pub(crate) fn black(&self, n: usize) -> Self {
        let rest = |all: &[Lines]| all.iter().map(|lines| lines.rest(n)).collect();
        Self { a: rest(&self.a), b: rest(&self.d), c: rest(&self.c), d: rest(&self.b) }
    }

    /// Whether the lines are so central that one of the colors has too few diagonals, in every cell.
    pub(crate) fn is_barren(&self, n: usize) -> bool {
        [self, &self.black(n)].into_iter().any(|Self { a, b, c, d }| {
            let most = |all: &Vec<Lines>| all.iter().map(|lines| lines.spread(n)).max().unwrap_or(0);
            let queens = a.first().into_iter().chain(c.first()).map(|lines| lines.set.count_ones() as usize);
            [a, b, c, d].into_iter().map(most).sum::<usize>() < least_spread(queens.sum())
        })
    }
}
