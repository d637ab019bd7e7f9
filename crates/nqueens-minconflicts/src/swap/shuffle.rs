//! The columns of a huge board in random order, with no table.
//!
//! Shuffling an array would miss the cache once for each queen. A Feistel network is a permutation that can
//! be computed, many entries at a time.
//!
//! Evenly spread queens would fill the two long diagonals to the brim, and crowd the last rows. So a square
//! gets the weight 1 − 0.6·t(row)·t(column), where t runs from 1 at the edges to −1 in the middle. Half a board
//! further on, t has the other sign. The network therefore permutes half of the board, and a weighted coin
//! decides which of the columns x and x + n/2 goes to the top half of the rows.

use crate::random::Random;

/// Columns computed at a time.
pub(super) const BLOCK: usize = 128;

/// Smaller boards are shuffled in a table. From this size on, the low half holds a whole block.
pub(super) const FROM: usize = BLOCK * BLOCK / 4;

/// 0.6, in units of 2⁻¹⁵.
const TILT: i32 = 19_661;

/// Permutes the numbers `high << low_bits | low`, with `high < 2 * half`. Fewer than 4√n of them are past n.
pub(super) struct Shuffle {
    n: usize,
    low_bits: u32,
    half: u16,
    keys: [[u16; 4]; 4],
    next: usize,
}

impl Shuffle {
    /// `n` is at least [`FROM`], and at most 2³² − 2¹⁷.
    pub(super) fn new(n: usize, random: &mut Random) -> Self {
        let low_bits = n.ilog2() / 2 + 1;
        let half = u16::try_from(n.div_ceil(2 << low_bits)).expect("a size within the limit");
        let keys = std::array::from_fn(|_| std::array::from_fn(|_| random.bits() as u16));
        Self { n, low_bits, half, keys, next: 0 }
    }

    /// Writes the next columns, and says how many, or `None` after the last.
    pub(super) fn next_block(&mut self, block: &mut [u32; BLOCK]) -> Option<usize> {
        let (high, low) = (self.next >> self.low_bits, self.next % (1 << self.low_bits));
        if high == 2 * usize::from(self.half) {
            return None;
        }
        self.next += BLOCK;
        let Self { low_bits, half, keys: [[a, b, c, d], middle @ .., last], .. } = *self;
        let (high, mask, n) = (high as u16, ((1_u32 << low_bits) - 1) as u16, self.n as u32);
        // The two halves of the rows go through one network, so each must meet its inputs in its own order.
        let (factor, offset) = (mix(high, a, b) >> 4 | 1, mix(high, c, d) >> 4);
        let lows = std::array::from_fn(|lane| {
            ((low + lane) as u16).wrapping_mul(factor).wrapping_add(offset) & mask
        });
        let mut halves = ([high % half; BLOCK], lows);
        for key in middle {
            rounds(&mut halves.0, &mut halves.1, half, mask, key);
        }
        let tilt = TILT - 2 * TILT * i32::from(high % half) / i32::from(half);
        toss(&mut halves.0, &mut halves.1, half, mask, last, tilt as i16, high >= half);
        for (column, (high, low)) in block.iter_mut().zip(halves.0.iter().zip(&halves.1)) {
            *column = u32::from(*high) << low_bits | u32::from(*low);
        }
        let full_highs = (n >> low_bits) as u16;
        if halves.0.iter().fold(true, |inside, &high| inside & (high < full_highs)) {
            return Some(BLOCK);
        }
        let mut kept = 0;
        for lane in 0..BLOCK {
            block[kept] = block[lane];
            kept += usize::from(block[lane] < n);
        }
        Some(kept)
    }
}

/// Two rounds of the network. Apart from its caller, this compiles to vector code on any processor.
#[inline(never)]
fn rounds(high: &mut [u16; BLOCK], low: &mut [u16; BLOCK], highs: u16, lows: u16, [a, b, c, d]: [u16; 4]) {
    for (high, low) in high.iter_mut().zip(low) {
        let offset = high_product(mix(*low, a, b), highs);
        *high = high.wrapping_sub(offset).wrapping_add(if *high < offset { highs } else { 0 });
        *low ^= high_product(mix(*high, c, d), lows);
    }
}

/// Sends each column to the left or the right half. `tilt` is 0.6·t(row) in the top half of the rows. The
/// `bottom` half sees the same coin and takes the other column, which keeps the whole a permutation.
#[inline(never)]
fn toss(
    high: &mut [u16; BLOCK],
    low: &mut [u16; BLOCK],
    half: u16,
    lows: u16,
    [a, b, c, d]: [u16; 4],
    tilt: i16,
    bottom: bool,
) {
    // The odds are (1 + tilt·t(column)) / 2, a straight line across the left half, in units of 2⁻¹⁶.
    let (scale, slope, mirror) = (u16::MAX / half, tilt.unsigned_abs(), if tilt > 0 { u16::MAX } else { 0 });
    for (high, low) in high.iter_mut().zip(low) {
        let odds = 0x8000 - slope + high_product(high.wrapping_mul(scale) ^ mirror, 2 * slope);
        let coin = mix(*low, a ^ *high, b) < odds;
        *high += if coin == bottom { 0 } else { half };
        *low ^= high_product(mix(*high, c, d), lows);
    }
}

/// A keyed hash whose high bits depend on every bit of `x`.
#[inline(always)]
fn mix(x: u16, first: u16, second: u16) -> u16 {
    let x = (x ^ first).wrapping_mul(0x9e37);
    (x ^ x >> 7).wrapping_add(second).wrapping_mul(0xdb2d)
}

/// Scales a hash to a number less than `bound`.
#[inline(always)]
fn high_product(hash: u16, bound: u16) -> u16 {
    ((u32::from(hash) * u32::from(bound)) >> 16) as u16
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_column_comes_once() {
        for n in [FROM, FROM + 1, 8191, 8192, 16_385, 100_003] {
            let (mut shuffle, mut block) = (Shuffle::new(n, &mut Random::new(1)), [0; BLOCK]);
            let mut columns: Vec<u32> = Vec::new();
            while let Some(count) = shuffle.next_block(&mut block) {
                columns.extend(&block[..count]);
            }
            columns.sort_unstable();
            assert!(columns.into_iter().eq(0..n as u32), "{n}");
        }
    }

    #[test]
    fn the_top_rows_favor_the_middle_columns() {
        let n = 1_000_000;
        let (mut shuffle, mut block) = (Shuffle::new(n, &mut Random::new(1)), [0; BLOCK]);
        let mut middle = 0;
        for _ in 0..100 {
            let count = shuffle.next_block(&mut block).unwrap();
            middle += block[..count].iter().filter(|column| (250_000..750_000).contains(*column)).count();
        }
        // The weight there is 1.3 on average, and 0.7 outside.
        assert!((62 * BLOCK..68 * BLOCK).contains(&middle), "{middle}");
    }

    #[test]
    fn the_largest_board_fits_the_halves() {
        for n in [(1 << 31) - 1, 1 << 31, crate::swap::MAX_SIZE.as_usize()] {
            let (mut shuffle, mut block) = (Shuffle::new(n, &mut Random::new(1)), [0; BLOCK]);
            let count = shuffle.next_block(&mut block).unwrap();
            assert!(block[..count].iter().any(|&column| column as usize > n / 2));
        }
    }
}
