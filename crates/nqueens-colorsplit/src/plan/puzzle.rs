//! The cells of a puzzle. It has no symmetry to use, so every cell that suits its givens is visited.
//!
//! Nothing stores these units, so they may change.

use nqueens_board::Square;

use super::band::{Band, repeats};
use super::blocks::Block;
use super::tile::{Tile, pieces};
use crate::geometry::{Family, Set};

#[derive(Clone, Debug)]
pub(crate) struct PuzzleBand {
    pub(crate) band: Band,
    /// The sets a, b, c and d.
    pub(crate) sets: [Vec<Set>; 4],
}

impl PuzzleBand {
    /// A given queen's square has a color, and so her row and her column have it.
    pub(super) fn new(band: Band, givens: &[Square]) -> Self {
        let suiting = |family: Family, line_of: fn(&Square) -> usize| {
            let suits = |set: Set, given: &Square| {
                let (lines, line) = (family.lines(band.n, set), line_of(given));
                let is_white = (given.row.get() + given.column.get()).is_multiple_of(2);
                line % 2 != lines.parity || (lines.set >> (line / 2) & 1 == 1) == is_white
            };
            let mut sets: Vec<Set> =
                band.sets(family).filter(|&set| givens.iter().all(|given| suits(set, given))).collect();
            let heavier = if 2 * band.white_queens() >= band.n { 0 } else { family.all(band.n) };
            sets.sort_by_cached_key(|&set| repeats(set ^ heavier));
            sets
        };
        let (row, column) = (|given: &Square| given.row.as_usize(), |given: &Square| given.column.as_usize());
        let (lead, other) = (Family::Lead, Family::Other);
        Self {
            band,
            sets: [suiting(lead, row), suiting(lead, column), suiting(other, row), suiting(other, column)],
        }
    }

    pub(super) fn blocks(&self) -> impl Iterator<Item = Block> {
        let [a, b, c, d] = self.sets.each_ref().map(|sets| 0..sets.len());
        // Small boards need short units to keep the threads busy. Large ones would have too many.
        let sheets = if self.band.n < 24 { 8 } else { c.len() };
        let tiles = pieces(&a, a.len().div_ceil(32)).map(move |a| Tile {
            a,
            b: b.clone(),
            c: c.clone(),
            d: d.clone(),
        });
        tiles.filter(|tile| Self::cells(tile) > 0).map(move |tile| Block {
            tile,
            b: 256,
            c: sheets,
            d: 256,
            has_tiles: false,
        })
    }

    pub(crate) fn cells(tile: &Tile) -> u64 {
        [&tile.a, &tile.b, &tile.c, &tile.d].iter().map(|range| range.len() as u64).product()
    }
}
