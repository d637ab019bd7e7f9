//! Listing groups: all the placements of a quarter on one set of rows and one set of columns.
//!
//! A placement is the mask of its diagonals. The placements of the first j rows on some columns are those of
//! the first j − 1 rows on one column fewer, each with a queen added. Groups with the same rows share these
//! lists, so a placement costs a few branch-free tests and no search.

use std::ops::Range;

use crate::geometry::{Grid, Lines, Set, members};
use crate::kernel::{Backend, usage};

/// The shared lists are dropped when they hold more placements than this.
const MAX_KEPT: usize = 1 << 20;
/// With this many queens, the shorter lists of a single group could take 100 MiB.
const MANY_QUEENS: u32 = 11;

#[derive(Debug)]
pub(crate) struct Groups {
    grid: Grid,
    backend: Backend,
    /// The rows of the shared lists, and the parity of their columns.
    quarter: Option<(Lines, usize)>,
    /// The open columns of each row and their diagonals, from the center out: those rows prune the soonest.
    squares: Vec<(Set, [u64; 16])>,
    /// By set of columns, where its list lies in `placements`.
    lists: Vec<Option<Range<u32>>>,
    listed: Vec<Set>,
    /// The lists, in `..used`. The rest is room to write in.
    placements: Vec<u64>,
    used: usize,
    pieces: Vec<u64>,
}

/// The groups of each of some sets of rows with each of some sets of columns, numbered in that order.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Side<'a> {
    pub(crate) rows: &'a [Lines],
    pub(crate) columns: &'a [Lines],
}

impl Side<'_> {
    pub(crate) fn len(&self) -> usize {
        self.rows.len() * self.columns.len()
    }

    pub(crate) fn group<'g>(&self, groups: &'g mut Groups, number: usize) -> &'g [u64] {
        groups.get(self.rows[number / self.columns.len()], self.columns[number % self.columns.len()])
    }

    /// Some placements of a few groups. A long side is worth a closer look.
    pub(crate) fn sample(&self, groups: &mut Groups) -> Sample {
        let (mut placements, mut all, mut sampled): (Vec<u64>, usize, usize) = Default::default();
        let wanted = (self.len() / 128).clamp(8, 64).min(self.len());
        while sampled < wanted && (sampled < 3 || all < 1 << 20) {
            // Multiples of these two fill a square evenly.
            let at = |step: f64, len: usize| ((0.5 + sampled as f64 * step).fract() * len as f64) as usize;
            let (row, column) = (at(0.754_877_666, self.rows.len()), at(0.569_840_291, self.columns.len()));
            let group = groups.get(self.rows[row], self.columns[column]);
            placements.extend(group.iter().step_by(1 + group.len() * wanted / 1024));
            (all, sampled) = (all + group.len(), sampled + 1);
        }
        Sample { placements, group: all as f32 / sampled.max(1) as f32 }
    }
}

/// Some placements of a side.
#[derive(Debug)]
pub(crate) struct Sample {
    pub(crate) placements: Vec<u64>,
    /// The mean size of a group.
    pub(crate) group: f32,
}

impl Sample {
    /// For each diagonal, the share of the placements that use it.
    pub(crate) fn usage(&self) -> [f32; 64] {
        usage(&self.placements)
    }
}

impl Groups {
    pub(crate) fn new(grid: Grid, backend: Backend) -> Self {
        let (squares, listed, placements, pieces) = Default::default();
        let lists = vec![None; 1 << grid.n.div_ceil(2)];
        Self { grid, backend, quarter: None, squares, lists, listed, placements, used: 0, pieces }
    }

    /// `rows` and `columns` have as many lines.
    pub(crate) fn get(&mut self, rows: Lines, columns: Lines) -> &[u64] {
        if rows.set.count_ones() >= MANY_QUEENS {
            return self.piecewise(rows, columns);
        }
        if self.quarter != Some((rows, columns.parity)) || self.used > MAX_KEPT {
            self.start(rows, columns.parity);
        }
        let list = self.list(columns.set);
        &self.placements[list]
    }

    /// Lists a group for one square of the first row at a time, and shares nothing.
    fn piecewise(&mut self, rows: Lines, columns: Lines) -> &[u64] {
        self.pieces.clear();
        for first in members(columns.set) {
            self.start(rows, columns.parity);
            self.squares[0].0 &= 1 << first;
            let piece = self.list(columns.set);
            self.pieces.extend_from_slice(&self.placements[piece]);
        }
        &self.pieces
    }

    fn start(&mut self, rows: Lines, parity: usize) {
        self.quarter = Some((rows, parity));
        let (grid, mut order): (Grid, Vec<usize>) = (self.grid, rows.iter().collect());
        order.sort_by_key(|&row| (2 * row).abs_diff(grid.n - 1));
        self.squares.clear();
        self.squares.extend(order.into_iter().map(|row| {
            let (mut open, mut diagonals): (Set, [u64; 16]) = Default::default();
            for column in (parity..grid.n).step_by(2).filter(|column| grid.closed[row] >> column & 1 == 0) {
                open |= 1 << (column / 2);
                diagonals[column / 2] = grid.diagonals(row, column);
            }
            (open, diagonals)
        }));
        self.listed.drain(..).for_each(|columns| self.lists[usize::from(columns)] = None);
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
        let row = columns.count_ones() as usize - 1;
        let (mut steps, mut count, mut most): ([(Range<usize>, u64); 16], usize, usize) = Default::default();
        for column in members(columns & self.squares[row].0) {
            steps[count] = (self.list(columns ^ 1 << column), self.squares[row].1[column]);
            (count, most) = (count + 1, most + steps[count].0.len());
        }
        let start = self.used;
        self.reserve(start + most + 8);
        self.used = self.backend.add_queens(&mut self.placements, &steps[..count], start);
        self.lists[usize::from(columns)] = Some(start as u32..self.used as u32);
        self.listed.push(columns);
        start..self.used
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_quarter_has_the_solutions_of_the_half_board() {
        for backend in Backend::available() {
            let mut groups = Groups::new(Grid::empty(32), backend);
            for (queens, solutions) in [(10, 724), (11, 2680), (12, 14_200), (8, 92)] {
                let all = Lines { parity: 0, set: (1 << queens) - 1 };
                assert_eq!(groups.get(all, all).len(), solutions);
            }
        }
    }
}
