//! The solutions that a turn of the board leaves unchanged, and from them the count up to symmetry.
//!
//! No flip fixes a solution with more than one queen. So by Burnside's lemma 8·U = Q + H + 2·T, where H
//! solutions are fixed by the half turn and T by a quarter turn.

use nqueens_board::Unfinished;
use rayon::prelude::*;

type Stop<'a> = &'a (dyn Fn() -> bool + Sync);

pub(crate) fn classes(n: usize, total: u128, stop: Stop<'_>) -> Result<u128, Unfinished> {
    let [half, quarter] = [2, 4].map(|order| Turn { n, order, stop }.fixed().ok_or(Unfinished::Stopped));
    let flips = if n <= 1 { 4 } else { 0 };
    let fixed = total.checked_add(half? + 2 * quarter? + flips).filter(|fixed| fixed.is_multiple_of(8));
    fixed.map(|fixed| fixed / 8).ok_or(Unfinished::Inconsistent)
}

/// The lines in use.
#[derive(Clone, Copy, Default)]
struct Lines {
    rows: u64,
    columns: u64,
    rising: u64,
    falling: u64,
}

/// The turn that gives the identity when it is done `order` times.
pub(crate) struct Turn<'a> {
    pub(crate) n: usize,
    pub(crate) order: usize,
    pub(crate) stop: Stop<'a>,
}

impl Turn<'_> {
    /// The number of solutions that it fixes. `None` if it was stopped.
    pub(crate) fn fixed(&self) -> Option<u128> {
        let (middle, empty) = (self.n / 2, Lines::default());
        // Queens come in sets of `order`, and the only square that is its own image is the center.
        match self.n % self.order {
            0 => self.complete(empty, 0),
            1 => self.complete(self.place(empty, middle, middle)?, 0),
            _ => Some(0),
        }
    }

    fn free(&self, lines: Lines, row: usize) -> u64 {
        !(lines.columns | lines.rising >> row | lines.falling >> (self.n - 1 - row)) & ((1 << self.n) - 1)
    }

    fn place(&self, lines: Lines, row: usize, column: usize) -> Option<Lines> {
        (lines.rows >> row & 1 == 0 && self.free(lines, row) >> column & 1 == 1).then(|| Lines {
            rows: lines.rows | 1 << row,
            columns: lines.columns | 1 << column,
            rising: lines.rising | 1 << (row + column),
            falling: lines.falling | 1 << (self.n - 1 - row + column),
        })
    }

    fn complete(&self, lines: Lines, depth: usize) -> Option<u128> {
        // Rows are taken from the center out, which prunes the soonest. The turn fills the upper half.
        let (last, row) =
            (self.n.saturating_sub(1), self.n / 2 + (lines.rows >> (self.n / 2)).trailing_ones() as usize);
        if row >= self.n {
            return Some(1);
        }
        if row + 4 < self.n && (self.stop)() {
            return None;
        }
        let with_queen = |column: usize| {
            let turn = |(row, column)| {
                if self.order == 2 { (last - row, last - column) } else { (column, last - row) }
            };
            let squares = std::iter::successors(Some((row, column)), |&square| Some(turn(square)));
            let placed = squares
                .take(self.order)
                .try_fold(lines, |lines, (row, column)| self.place(lines, row, column));
            placed.map_or(Some(0), |lines| self.complete(lines, depth + 1))
        };
        if depth < 2 {
            return (0..self.n).into_par_iter().map(with_queen).sum();
        }
        let (mut free, mut count): (u64, u128) = (self.free(lines, row), 0);
        while free != 0 {
            count += with_queen(free.trailing_zeros() as usize)?;
            free &= free - 1;
        }
        Some(count)
    }
}
