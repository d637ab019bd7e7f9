//! A table of counts that cannot wrap.
//!
//! The kernel adds into bytes. Whenever a byte reaches 128 it moves that row's bytes into 64-bit counters, and
//! no single addition exceeds 128. A count is at most the product of two groups' sizes, which is below 2⁶⁴.
//! When a join ends, the counts are written out in digits to base 128, which vectors can multiply.

use super::vector::{Block, LANES, rarely};

/// The bits of a digit.
pub(crate) const DIGIT_BITS: usize = 7;

/// For each row, a count for each lane of one slab.
#[derive(Debug, Default)]
pub(crate) struct Counts {
    /// The rows before this one are not wanted, and may get only some of their hits.
    pub(super) first_row: usize,
    /// The lowest digits.
    pub(super) low: Vec<Block>,
    /// The other digits, from the lowest. Those from `higher` on are only memory to reuse.
    high: Vec<Vec<Block>>,
    higher: usize,
}

/// What was moved out of the bytes during a join, for the rows where anything was.
#[derive(Debug, Default)]
pub(super) struct Spills {
    /// By row: 0, or 1 + its place in `rows`.
    places: Vec<u32>,
    rows: Vec<(usize, [u64; LANES])>,
}

impl Counts {
    pub(crate) fn reset(&mut self, first_row: usize, rows: usize) {
        (self.first_row, self.higher) = (first_row, 0);
        self.low.clear();
        self.low.resize(rows, Block::ZERO);
    }

    /// For each digit from the lowest, that digit of every count.
    pub(crate) fn digits(&self) -> impl Iterator<Item = &[Block]> + Clone {
        std::iter::once(&self.low).chain(&self.high[..self.higher]).map(Vec::as_slice)
    }

    #[inline]
    pub(crate) fn get(&self, row: usize, lane: usize) -> u64 {
        let high = self.high[..self.higher].iter().rev();
        high.fold(0, |count, digits| (count | u64::from(digits[row].0[lane])) << DIGIT_BITS)
            | u64::from(self.low[row].0[lane])
    }

    /// Adds what was spilled, and leaves nothing of it. A lane's counts come from one join alone.
    #[inline(always)]
    pub(super) fn carry(&mut self, spills: &mut Spills) {
        for (row, mut counts) in spills.rows.drain(..) {
            spills.places[row] = 0;
            for (count, digit) in counts.iter_mut().zip(&mut self.low[row].0) {
                *count += u64::from(*digit);
                (*digit, *count) = (*count as u8 % 128, *count >> DIGIT_BITS);
            }
            let mut place = 0;
            while counts.iter().fold(0, |any, count| any | count) != 0 {
                if place == self.higher {
                    self.add_digit();
                }
                for (count, digit) in counts.iter_mut().zip(&mut self.high[place][row].0) {
                    (*digit, *count) = (*digit | (*count as u8 % 128), *count >> DIGIT_BITS);
                }
                place += 1;
            }
        }
    }

    fn add_digit(&mut self) {
        self.high.resize_with(self.high.len().max(self.higher + 1), Vec::new);
        self.high[self.higher].clear();
        self.high[self.higher].resize(self.low.len(), Block::ZERO);
        self.higher += 1;
    }
}

impl Spills {
    pub(super) fn reset(&mut self, rows: usize) {
        self.rows.drain(..).for_each(|(row, _)| self.places[row] = 0);
        self.places.resize(rows, 0);
    }

    /// Counts one hit.
    #[inline(always)]
    pub(super) fn add(&mut self, low: &mut [Block], row: usize, lane: usize) {
        let count = &mut low[row].0[lane % LANES];
        *count += 1;
        if *count >= 128 {
            rarely();
            self.take(row, &mut low[row]);
        }
    }

    #[inline(always)]
    pub(super) fn take(&mut self, row: usize, bytes: &mut Block) {
        if self.places[row] == 0 {
            self.rows.push((row, [0; LANES]));
            self.places[row] = self.rows.len() as u32;
        }
        for (wide, byte) in self.rows[self.places[row] as usize - 1].1.iter_mut().zip(&mut bytes.0) {
            *wide += u64::from(std::mem::take(byte));
        }
    }
}
