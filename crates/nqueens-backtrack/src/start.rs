//! The position that a search starts from.

use nqueens_board::{Puzzle, Size, Square, Unfinished};

use crate::masks::{ROWS, check_size, leftmost};

/// The squares that each row may use, as a mask. A row with a given queen has only hers.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Start {
    pub(crate) n: usize,
    pub(crate) allowed: [u64; ROWS],
    /// A bit for each row that has a given queen.
    pub(crate) given_rows: u64,
}

impl Start {
    pub(crate) fn empty(size: Size) -> Result<Self, Unfinished> {
        let n = check_size(size)?;
        Ok(Self { n, allowed: [leftmost(n); ROWS], given_rows: 0 })
    }

    /// Givens that contradict each other leave no square at all.
    pub(crate) fn of(puzzle: &Puzzle) -> Result<Self, Unfinished> {
        let mut start = Self { n: check_size(puzzle.size())?, allowed: [0; ROWS], given_rows: 0 };
        if puzzle.contradictions().is_empty() {
            for square in puzzle.open_squares().chain(puzzle.placed().iter().copied()) {
                start.allowed[square.row.as_usize()] |= 1 << square.column.get();
            }
            start.given_rows = puzzle.placed().iter().map(|queen| 1 << queen.row.get()).sum();
        }
        Ok(start)
    }

    pub(crate) fn is_given(&self, row: usize) -> bool {
        self.given_rows >> row & 1 == 1
    }

    pub(crate) fn allows(&self, row: usize, column: usize) -> bool {
        self.allowed[row] >> column & 1 == 1
    }

    pub(crate) fn givens(&self) -> impl Iterator<Item = Square> {
        let rows = (0..self.n).filter(|&row| self.is_given(row));
        rows.map(|row| Square::at(row as u32, self.allowed[row].trailing_zeros()))
    }
}
