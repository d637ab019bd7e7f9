//! A board on which some rows are open and no queen is attacked.

use nqueens_board::{Board, Diagonal, Size};

use super::bits::Bits;
use crate::memory::{Refused, reserve};
use crate::search::board_of;

const OPEN: u32 = u32::MAX;

/// How far a window may reach past its first row.
const OVERHANG: usize = 64;

/// A set bit means that the line is free. Columns need no bits: the unused ones are in a list.
pub(super) struct Partial {
    pub(super) n: usize,
    /// The column of each row that has been reached, or [`OPEN`]. It runs on past the last row.
    pub(super) queens: Vec<u32>,
    /// Indexed by row + column.
    pub(super) rising: Bits,
    /// Indexed by [`Self::falling_index`].
    pub(super) falling: Bits,
}

impl Partial {
    pub(super) fn memory(size: Size) -> u64 {
        let n = u64::from(size.get());
        4 * (n + OVERHANG as u64) + 2 * Bits::memory(2 * n + 8)
    }

    /// Reserves the memory, and touches none. Clear it before use.
    pub(super) fn reserve(size: Size) -> Result<Self, Refused> {
        let n = size.as_usize();
        Ok(Self {
            n,
            queens: reserve(n + OVERHANG)?,
            rising: Bits::reserve(2 * n + 8)?,
            falling: Bits::reserve(2 * n + 8)?,
        })
    }

    /// Frees every line. No row has been reached.
    pub(super) fn clear(&mut self) {
        self.queens.clear();
        self.rising.fill();
        self.falling.fill();
    }

    /// Reaches these rows. Doing so just before they are filled saves a pass through memory.
    pub(super) fn open_rows_before(&mut self, end: usize) {
        self.queens.resize(self.queens.len().max(end.min(self.n) + OVERHANG), OPEN);
    }

    pub(super) fn is_open(&self, row: usize) -> bool {
        self.queens[row] == OPEN
    }

    pub(super) fn into_board(mut self) -> Board {
        self.queens.truncate(self.n);
        board_of(self.queens)
    }

    /// The offset is 7 modulo 8, so that the columns that share a byte of `rising` share one here too.
    fn falling_index(&self, row: usize, column: usize) -> usize {
        ((self.n - 1) | 7) + row - column
    }

    /// Whether both diagonals through a square are free.
    pub(super) fn diagonals_are_free(&self, row: usize, column: usize) -> bool {
        self.rising.get(row + column) & self.falling.get(self.falling_index(row, column))
    }

    /// Puts a queen on a safe square.
    pub(super) fn place(&mut self, row: usize, column: usize) {
        debug_assert!(self.is_open(row) && self.diagonals_are_free(row, column));
        self.queens[row] = column as u32;
        self.flip_lines(row, column);
    }

    /// Takes a row's queen off, and returns her column.
    pub(super) fn lift(&mut self, row: usize) -> usize {
        debug_assert!(!self.is_open(row));
        let column = std::mem::replace(&mut self.queens[row], OPEN) as usize;
        self.flip_lines(row, column);
        column
    }

    fn flip_lines(&mut self, row: usize, column: usize) {
        self.rising.flip(row + column);
        self.falling.flip(self.falling_index(row, column));
    }

    /// Keeps queens off a diagonal that crosses the board.
    pub(super) fn exclude(&mut self, diagonal: Diagonal) {
        let main = self.falling_index(0, 0) as i64;
        let (bits, bit) = match diagonal {
            Diagonal::Rising(sum) => (&mut self.rising, sum as usize),
            Diagonal::Falling(difference) => (&mut self.falling, (main + difference) as usize),
        };
        if bits.get(bit) {
            bits.flip(bit);
        }
    }
}
