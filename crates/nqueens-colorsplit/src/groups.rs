//! Listing groups: all the placements of a quarter on one set of rows and one set of columns.
//!
//! A placement is the mask of its diagonals. The placements of the first j rows on some columns are those of
//! the first j − 1 rows on one column fewer, each with a queen added. Groups with the same rows share these
//! lists, so a placement costs a few branch-free tests and no search.

use std::ops::Range;

use crate::geometry::{Quarter, Set, members};

/// The shared lists are dropped when they hold more placements than this.
const MAX_KEPT: usize = 3 << 19;
/// With this many queens, the shorter lists of a single group could take 100 MiB.
const MANY_QUEENS: u32 = 11;

#[derive(Debug, Default)]
pub(crate) struct Groups {
    rows: Option<(Quarter, Set)>,
    /// The diagonals of each square, with the rows from the center out: those prune the soonest.
    squares: Vec<[u64; 16]>,
    /// By set of columns, where its list lies in `placements`.
    lists: Vec<Option<Range<u32>>>,
    listed: Vec<Set>,
    /// The lists, in `..used`. The rest is room to write in.
    placements: Vec<u64>,
    used: usize,
    pieces: Vec<u64>,
}

impl Groups {
    /// `rows` and `columns` have as many lines.
    pub(crate) fn get(&mut self, quarter: Quarter, rows: Set, columns: Set) -> &[u64] {
        if rows.count_ones() >= MANY_QUEENS {
            return self.piecewise(quarter, rows, columns);
        }
        if self.rows != Some((quarter, rows)) || self.used > MAX_KEPT {
            self.start(quarter, rows);
        }
        let list = self.list(columns);
        &self.placements[list]
    }

    /// Lists a group for one square of the first row at a time, and shares nothing.
    fn piecewise(&mut self, quarter: Quarter, rows: Set, columns: Set) -> &[u64] {
        self.pieces.clear();
        for first in members(columns) {
            self.start(quarter, rows);
            for other in members(columns ^ 1 << first) {
                self.lists[1 << other] = Some(0..0);
                self.listed.push(1 << other);
            }
            let piece = self.list(columns);
            self.pieces.extend_from_slice(&self.placements[piece]);
        }
        &self.pieces
    }

    fn start(&mut self, quarter: Quarter, rows: Set) {
        self.rows = Some((quarter, rows));
        let mut order: Vec<usize> = members(rows).collect();
        order.sort_by_key(|&row| quarter.rows.offset(quarter.n, row));
        self.squares.clear();
        self.squares.extend(order.into_iter().map(|row| {
            let width = quarter.columns.lines(quarter.n);
            std::array::from_fn(|column| if column < width { quarter.diagonals(row, column) } else { 0 })
        }));
        self.listed.drain(..).for_each(|columns| self.lists[usize::from(columns)] = None);
        self.lists.resize(usize::from(quarter.columns.all(quarter.n)) + 1, None);
        self.reserve(1);
        (self.placements[0], self.lists[0], self.used) = (0, Some(0..1), 1);
    }

    fn reserve(&mut self, end: usize) {
        if self.placements.len() < end {
            self.placements.resize(end, 0);
        }
    }

    #[inline]
    fn list(&mut self, columns: Set) -> Range<usize> {
        match &self.lists[usize::from(columns)] {
            Some(list) => list.start as usize..list.end as usize,
            None => self.extend(columns),
        }
    }

    fn extend(&mut self, columns: Set) -> Range<usize> {
        let most: usize = members(columns).map(|column| self.list(columns ^ 1 << column).len()).sum();
        let start = self.used;
        self.reserve(start + most);
        let (squares, mut kept) = (self.squares[columns.count_ones() as usize - 1], 0);
        for column in members(columns) {
            let shorter = self.list(columns ^ 1 << column);
            let (old, new) = self.placements.split_at_mut(start);
            for &placement in &old[shorter] {
                new[kept] = placement | squares[column];
                kept += usize::from(placement & squares[column] == 0);
            }
        }
        self.used += kept;
        self.lists[usize::from(columns)] = Some(start as u32..self.used as u32);
        self.listed.push(columns);
        start..self.used
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::Family::Lead;

    #[test]
    fn a_full_quarter_has_the_solutions_of_the_half_board() {
        let mut groups = Groups::default();
        for (queens, solutions) in [(10, 724), (11, 2680), (12, 14_200), (8, 92)] {
            let all = (1 << queens) - 1;
            assert_eq!(groups.get(Quarter { n: 32, rows: Lead, columns: Lead }, all, all).len(), solutions);
        }
    }
}
