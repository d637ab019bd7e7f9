//! A table of counts that cannot wrap.
//!
//! The kernel adds into bytes. Whenever a byte reaches 128 it moves that row's bytes into 64-bit counters, and
//! no single addition exceeds 128. A count is at most the product of two groups' sizes, which is below 2⁶⁴.

use crate::kernel::{Block, LANES};

/// For each row, a count for each lane of one slab.
#[derive(Debug, Default)]
pub(crate) struct Counts {
    /// The rows before this one are not wanted, and may get only some of their hits.
    pub(crate) first_row: usize,
    /// Each byte is below 128.
    pub(crate) low: Vec<Block>,
    pub(crate) high: Spills,
}

/// What was moved out of the bytes, for the rows where anything was.
#[derive(Debug, Default)]
pub(crate) struct Spills {
    /// By row: 0, or 1 + its place in `rows`.
    places: Vec<u32>,
    rows: Vec<(usize, [u64; LANES])>,
}

impl Counts {
    pub(crate) fn reset(&mut self, first_row: usize, rows: usize) {
        self.first_row = first_row;
        self.low.clear();
        self.low.resize(rows, Block::ZERO);
        self.high.rows.drain(..).for_each(|(row, _)| self.high.places[row] = 0);
        self.high.places.resize(rows, 0);
    }

    #[inline]
    pub(crate) fn get(&self, row: usize, lane: usize) -> u64 {
        let high =
            self.high.places[row].checked_sub(1).map_or(0, |place| self.high.rows[place as usize].1[lane]);
        high + u64::from(self.low[row].0[lane])
    }
}

impl Spills {
    pub(crate) fn rows(&self) -> &[(usize, [u64; LANES])] {
        &self.rows
    }

    #[inline(always)]
    pub(crate) fn take(&mut self, row: usize, bytes: &mut Block) {
        if self.places[row] == 0 {
            self.rows.push((row, [0; LANES]));
            self.places[row] = self.rows.len() as u32;
        }
        for (wide, byte) in self.rows[self.places[row] as usize - 1].1.iter_mut().zip(&mut bytes.0) {
            *wide += u64::from(std::mem::take(byte));
        }
    }
}
