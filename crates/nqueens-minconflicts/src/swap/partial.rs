//! A board on which some rows are open and no queen is attacked.

use nqueens_board::{Diagonal, Size};

use super::bits::{Bits, WINDOW};
use crate::memory::{Refused, reserve};

/// A set bit means that the line is free.
pub(super) struct Partial {
    pub(super) n: usize,
    /// The column of each row. An open row's entry means nothing.
    pub(super) queens: Vec<u32>,
    pub(super) open_rows: Bits,
    pub(super) columns: Bits,
    /// Indexed by row + column.
    pub(super) rising: Bits,
    /// Indexed by [`Self::falling_index`].
    pub(super) falling: Bits,
}

impl Partial {
    pub(super) fn memory(size: Size) -> u64 {
        let n = u64::from(size.get());
        4 * n + 2 * Bits::memory(n) + 2 * Bits::memory(2 * n + 128)
    }

    /// Reserves the memory, and touches none. Clear it before use.
    pub(super) fn reserve(size: Size) -> Result<Self, Refused> {
        let n = size.as_usize();
        Ok(Self {
            n,
            queens: reserve(n)?,
            open_rows: Bits::reserve(n)?,
            columns: Bits::reserve(n)?,
            rising: Bits::reserve(2 * n + 128)?,
            falling: Bits::reserve(2 * n + 128)?,
        })
    }

    /// Frees every line, and leaves `queens` empty for the caller to lengthen.
    pub(super) fn clear(&mut self) {
        self.queens.clear();
        for bits in [&mut self.open_rows, &mut self.columns, &mut self.rising, &mut self.falling] {
            bits.fill();
        }
    }

    /// The offset leaves room for a window that hangs over the last row. It is 7 modulo 8, so that the eight
    /// rows of a byte start in one byte here too.
    #[inline]
    pub(super) fn falling_index(&self, row: usize, column: usize) -> usize {
        ((self.n + WINDOW) | 7) + column - row
    }

    /// Whether no queen stands on either diagonal through a square.
    #[inline]
    pub(super) fn diagonals_are_free(&self, row: usize, column: usize) -> bool {
        self.rising.get(row + column) & self.falling.get(self.falling_index(row, column))
    }

    /// The same for a window of rows: bit i is for row `first + i`.
    #[inline]
    pub(super) fn rows_with_free_diagonals(&self, first: usize, column: usize) -> u64 {
        let falling = self.falling.window(self.falling_index(first + WINDOW - 1, column));
        self.rising.window(first + column) & falling.reverse_bits() >> (64 - WINDOW)
    }

    #[inline]
    pub(super) fn prefetch_diagonals(&self, row: usize, column: usize) {
        self.rising.prefetch(row + column);
        self.falling.prefetch(self.falling_index(row, column));
    }

    pub(super) fn is_safe(&self, row: usize, column: usize) -> bool {
        self.open_rows.get(row) && self.columns.get(column) && self.diagonals_are_free(row, column)
    }

    /// Puts a queen on a safe square.
    #[inline]
    pub(super) fn place(&mut self, row: usize, column: usize) {
        debug_assert!(self.is_safe(row, column));
        self.queens[row] = column as u32;
        self.flip_lines(row, column);
    }

    /// Takes a row's queen off, and returns her column.
    pub(super) fn lift(&mut self, row: usize) -> usize {
        debug_assert!(!self.open_rows.get(row));
        let column = self.queens[row] as usize;
        self.flip_lines(row, column);
        column
    }

    #[inline]
    fn flip_lines(&mut self, row: usize, column: usize) {
        self.open_rows.flip(row);
        self.columns.flip(column);
        self.rising.flip(row + column);
        self.falling.flip(self.falling_index(row, column));
    }

    /// Keeps queens off a diagonal that crosses the board.
    pub(super) fn exclude(&mut self, diagonal: Diagonal) {
        let main = self.falling_index(0, 0) as i64;
        let (bits, bit) = match diagonal {
            Diagonal::Rising(sum) => (&mut self.rising, sum as usize),
            Diagonal::Falling(difference) => (&mut self.falling, (main - difference) as usize),
        };
        if bits.get(bit) {
            bits.flip(bit);
        }
    }
}
