//! A table of counts that cannot wrap.
//!
//! The kernel adds into bytes, at most 127 at a time. Whenever one reaches 128, its row's sixteens move into a second
//! row of bytes. Whenever one of those reaches 128, that row moves into 64-bit counters. A count is at most the product
//! of two groups' sizes, which is below 2⁶⁴. When a join ends, the counts are written out in digits to base 128, which
//! vectors can multiply.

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

/// What was moved out of the lowest bytes during a join.
#[derive(Debug, Default)]
pub(super) struct Spills {
    /// By row. It is all 0 between joins.
    sixteens: Vec<Block>,
    /// A bit for each row that has any.
    spilled: Vec<u64>,
    /// By row: 0, or 1 + its place in `wide`.
    places: Vec<u32>,
    wide: Vec<[u64; LANES]>,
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
        for (word, rows) in spills.spilled.iter_mut().enumerate() {
            while *rows != 0 {
                let row = 64 * word + rows.trailing_zeros() as usize;
                *rows &= *rows - 1;
                let (mut low, mut next) =
                    (self.low[row], std::mem::replace(&mut spills.sixteens[row], Block::ZERO));
                for (low, next) in low.0.iter_mut().zip(&mut next.0) {
                    let sum = *low + *next % 8 * 16;
                    (*low, *next) = (sum % 128, *next / 8 + sum / 128);
                }
                self.low[row] = low;
                match std::mem::take(&mut spills.places[row]) {
                    0 => self.set_digit(0, row, next),
                    place => self.set_digits(row, next, spills.wide[place as usize - 1]),
                }
            }
        }
        spills.wide.clear();
    }

    /// `next` and `wide` together are the row's counts without their lowest digits.
    #[inline(always)]
    fn set_digits(&mut self, row: usize, mut next: Block, mut wide: [u64; LANES]) {
        wide.iter_mut().zip(next.0).for_each(|(wide, next)| *wide += u64::from(next));
        for place in 0.. {
            for (wide, digit) in wide.iter_mut().zip(&mut next.0) {
                (*digit, *wide) = (*wide as u8 % 128, *wide >> DIGIT_BITS);
            }
            self.set_digit(place, row, next);
            if wide.iter().fold(0, |any, wide| any | wide) == 0 {
                break;
            }
        }
    }

    #[inline(always)]
    fn set_digit(&mut self, place: usize, row: usize, digits: Block) {
        if place == self.higher {
            self.add_digit();
        }
        self.high[place][row].0.iter_mut().zip(digits.0).for_each(|(old, new)| *old |= new);
    }

    #[cold]
    fn add_digit(&mut self) {
        self.high.resize_with(self.high.len().max(self.higher + 1), Vec::new);
        self.high[self.higher].clear();
        self.high[self.higher].resize(self.low.len(), Block::ZERO);
        self.higher += 1;
    }
}

impl Spills {
    pub(super) fn reset(&mut self, rows: usize) {
        // A join that was stopped leaves some.
        if self.spilled.iter().any(|&rows| rows != 0) {
            *self = Self::default();
        }
        if self.sixteens.len() < rows {
            self.sixteens.resize(rows, Block::ZERO);
            self.places.resize(rows, 0);
            self.spilled.resize(rows.div_ceil(64), 0);
        }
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
        let (mut sixteens, mut any) = (self.sixteens[row], 0);
        for (sixteens, byte) in sixteens.0.iter_mut().zip(&mut bytes.0) {
            (*sixteens, *byte) = (*sixteens + *byte / 16, *byte % 16);
            any |= *sixteens;
        }
        self.sixteens[row] = sixteens;
        self.spilled[row / 64] |= 1 << (row % 64);
        if any >= 128 {
            rarely();
            if self.places[row] == 0 {
                self.wide.push([0; LANES]);
                self.places[row] = self.wide.len() as u32;
            }
            // These count in units of the second digit, which is 8 sixteens.
            let wide = &mut self.wide[self.places[row] as usize - 1];
            for (wide, sixteens) in wide.iter_mut().zip(&mut self.sixteens[row].0) {
                (*wide, *sixteens) = (*wide + u64::from(*sixteens / 8), *sixteens % 8);
            }
        }
    }
}
