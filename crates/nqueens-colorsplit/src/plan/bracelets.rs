//! Plan versions 2 and 3: the order of the bracelets, and the weights of the supercells.
//!
//! **Frozen.** Stored results name units by number, so nothing here may change what a unit covers.
//!
//! A *bracelet* is a set with all its rotations and reversals. A *supercell* is all the cells whose sets a, b, c
//! and d come from four bracelets. Here those are named by their places in a fixed order.

use std::collections::BTreeSet;
use std::ops::Range;

use super::band::{Band, Kind, THIRDS};
use super::tile::Tile;
use crate::geometry::{Family, Set, reversed};

/// Its sets, ascending.
pub(crate) type Bracelet = Vec<Set>;

/// A band, with its bracelets in order. In the balanced band, complements are neighbors, and share a rank.
#[derive(Clone, Debug)]
pub(crate) struct BraceletBand {
    pub(crate) band: Band,
    /// The bracelets of a and b.
    pub(crate) lead: Vec<Bracelet>,
    /// The bracelets of c and d.
    pub(crate) other: Vec<Bracelet>,
    /// For each lead bracelet, the places of those in its rank.
    ranks: Vec<Range<usize>>,
}

impl BraceletBand {
    pub(crate) fn new(band: Band) -> Self {
        let (lead, other) = (ranked(band, Family::Lead), ranked(band, Family::Other));
        let mut ranks: Vec<Range<usize>> = Vec::new();
        for rank in &lead {
            ranks.extend(std::iter::repeat_n(ranks.len()..ranks.len() + rank.len(), rank.len()));
        }
        Self { band, lead: lead.concat(), other: other.concat(), ranks }
    }

    /// The places among some that are the first of their rank. Only those are visited as a.
    pub(crate) fn firsts(
        &self,
        places: &Range<usize>,
    ) -> impl DoubleEndedIterator<Item = usize> + Clone + use<'_> {
        places.clone().filter(|&a| self.ranks[a].start == a)
    }

    /// The least box with all the supercells that are visited for some a.
    pub(super) fn box_of(&self, a: Range<usize>) -> Tile {
        let (lead, other) = (self.ranks[a.end - 1].end, self.other_end(a.end - 1));
        Tile { a, b: 0..lead, c: 0..other, d: 0..other }
    }

    /// The least box with all the visited supercells of a tile, if it has any.
    pub(crate) fn visited(&self, tile: &Tile) -> Option<Tile> {
        let boxes = self.firsts(&tile.a).filter_map(|a| self.box_of(a..a + 1).common(tile));
        boxes.reduce(|one, other| one.hull(&other))
    }

    fn other_end(&self, a: usize) -> usize {
        if self.band.kind() == Kind::Odd { self.other.len() } else { self.ranks[a].end }
    }

    /// The number of cells in a tile.
    pub(crate) fn cells(&self, tile: &Tile) -> u64 {
        let sets =
            |all: &[Bracelet], places: &Range<usize>| all[places.clone()].iter().map(Vec::len).sum::<usize>();
        let a = self.firsts(&tile.a).map(|a| self.lead[a].len()).sum();
        [a, sets(&self.lead, &tile.b), sets(&self.other, &tile.c), sets(&self.other, &tile.d)]
            .map(|sets| sets as u64)
            .iter()
            .product()
    }

    /// How many cells each cell of a supercell stands for, in thirds. It is 0 if the supercell is not visited.
    pub(crate) fn weight(&self, a: usize, b: usize, c: usize, d: usize) -> u32 {
        let rank = &self.ranks[a];
        let ties = 1 + [b, c, d].iter().filter(|place| rank.contains(place)).count() as u32;
        match self.band.kind() {
            _ if a != rank.start || b >= rank.end || c.max(d) >= self.other_end(a) => 0,
            Kind::Odd => THIRDS * (1 + u32::from(b != a)),
            // A bracelet that is its own complement holds the mirror images of its cells.
            Kind::Balanced => 4 * rank.len() as u32 * THIRDS / ties,
            Kind::Even => 8 * THIRDS / ties,
        }
    }
}

/// A family's bracelets, rank by rank. The small ones come first, so that a is seldom one.
fn ranked(band: Band, family: Family) -> Vec<Vec<Bracelet>> {
    let (length, all) = (family.len(band.n), family.all(band.n));
    let bracelet = |set: Set| -> Bracelet {
        let turns = |set: Set| {
            let twice = u32::from(set) << length | u32::from(set);
            (0..length.max(1)).map(move |by| (twice >> by) as Set & all)
        };
        turns(set).chain(turns(reversed(set, length))).collect::<BTreeSet<Set>>().into_iter().collect()
    };
    let (mut ranks, mut seen): (Vec<Vec<Bracelet>>, _) = (Vec::new(), vec![false; usize::from(all) + 1]);
    for set in band.sets(family) {
        if !seen[usize::from(set)] {
            let mut rank = vec![bracelet(set)];
            if band.kind() == Kind::Balanced && !rank[0].contains(&(all ^ set)) {
                rank.push(bracelet(all ^ set));
            }
            rank.iter().flatten().for_each(|&set| seen[usize::from(set)] = true);
            ranks.push(rank);
        }
    }
    ranks.sort_by_key(|rank| (rank[0].len(), rank.len(), rank[0][0]));
    ranks
}
