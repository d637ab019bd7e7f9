//! The columns of a huge board in random order, with no table.
//!
//! Shuffling an array would miss the cache once for each queen. A Feistel network is a permutation that can
//! be computed, many entries at a time.

use crate::random::Random;

/// Columns computed at a time.
pub(super) const BLOCK: usize = 64;

/// Smaller boards are shuffled in a table. From this size on, the low half holds a whole block.
pub(super) const FROM: usize = BLOCK * BLOCK;

/// Permutes the numbers `high << low_bits | low`, with `high < highs`. Fewer than 2√n of them are past n.
pub(super) struct Shuffle {
    n: usize,
    low_bits: u32,
    highs: u16,
    keys: [[u16; 4]; 3],
    next: usize,
}

impl Shuffle {
    /// `n` is at least [`FROM`], and at most 2³² − 2¹⁶.
    pub(super) fn new(n: usize, random: &mut Random) -> Self {
        let low_bits = n.ilog2() / 2 + 1;
        let highs = u16::try_from(n.div_ceil(1 << low_bits)).expect("a size within the limit");
        let keys = std::array::from_fn(|_| std::array::from_fn(|_| random.bits() as u16));
        Self { n, low_bits, highs, keys, next: 0 }
    }

    /// Writes the next columns, and says how many, or `None` after the last.
    pub(super) fn next_block(&mut self, block: &mut [u32; BLOCK]) -> Option<usize> {
        let (high, low) = (self.next >> self.low_bits, self.next % (1 << self.low_bits));
        if high == usize::from(self.highs) {
            return None;
        }
        self.next += BLOCK;
        let (low_bits, n) = (self.low_bits, self.n as u32);
        let mut halves = ([high as u16; BLOCK], std::array::from_fn(|lane| (low + lane) as u16));
        for key in self.keys {
            rounds(&mut halves.0, &mut halves.1, self.highs, ((1_u32 << low_bits) - 1) as u16, key);
        }
        let mut past = false;
        for (column, (high, low)) in block.iter_mut().zip(halves.0.iter().zip(&halves.1)) {
            *column = u32::from(*high) << low_bits | u32::from(*low);
            past |= *column >= n;
        }
        if !past {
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
    fn the_largest_board_fits_the_halves() {
        for n in [(1 << 31) - 1, 1 << 31, crate::swap::MAX_SIZE.as_usize()] {
            let (mut shuffle, mut block) = (Shuffle::new(n, &mut Random::new(1)), [0; BLOCK]);
            let count = shuffle.next_block(&mut block).unwrap();
            assert!(block[..count].iter().any(|&column| column as usize > n / 2));
        }
    }
}
