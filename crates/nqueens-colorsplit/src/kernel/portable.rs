//! Plain integer arithmetic, for any processor.

use std::array::from_fn;
use std::ops::{BitAnd, BitXor};

use super::vector::{BIT_EXCHANGES, Block, LANES, Square, Vector};

/// Byte i of the vector is byte i % 8 of word i / 8, from the little end.
#[derive(Clone, Copy)]
pub(super) struct Portable([u64; 8]);

const fn every_byte(byte: u8) -> u64 {
    u64::from_ne_bytes([byte; 8])
}

/// Transposes 8 × 8 bytes: word j gets byte j of each.
#[inline(always)]
fn bytes_by_place(mut words: [u64; 8]) -> [u64; 8] {
    for (gap, lower) in [(4, 0x0000_0000_ffff_ffff), (2, 0x0000_ffff_0000_ffff), (1, 0x00ff_00ff_00ff_00ff)] {
        for low in (0..4).map(|pair| pair / gap * 2 * gap + pair % gap) {
            let change = (words[low] >> (8 * gap) ^ words[low + gap]) & lower;
            (words[low], words[low + gap]) = (words[low] ^ change << (8 * gap), words[low + gap] ^ change);
        }
    }
    words
}

impl Portable {
    #[inline(always)]
    fn zip(self, other: Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        Self(from_fn(|word| combine(self.0[word], other.0[word])))
    }
}

impl BitAnd for Portable {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        self.zip(other, u64::bitand)
    }
}

impl BitXor for Portable {
    type Output = Self;

    #[inline(always)]
    fn bitxor(self, other: Self) -> Self {
        self.zip(other, u64::bitxor)
    }
}

// SAFETY: `keep_free` and `select` give one bit, and one place, to each of eight masks.
unsafe impl Vector for Portable {
    type Proof = ();

    #[inline(never)]
    fn enter<R>((): (), code: impl FnOnce() -> R) -> R {
        code()
    }

    #[inline(always)]
    fn load((): (), block: &Block) -> Self {
        Self(from_fn(|word| u64::from_le_bytes(block.0.as_chunks().0[word])))
    }

    #[inline(always)]
    fn transpose<'a>((): (), row: impl Fn(usize) -> &'a [u8; LANES], columns: &mut Square) {
        for (down, across) in (0..64).map(|piece| (piece / 8, piece % 8)) {
            let words = from_fn(|at| u64::from_le_bytes(row(8 * down + at).as_chunks().0[across]));
            for (column, word) in columns[8 * across..].iter_mut().zip(bytes_by_place(words)) {
                column.0.as_chunks_mut().0[down] = word.to_le_bytes();
            }
        }
    }

    #[inline(always)]
    fn free_diagonals((): (), masks: &[u64; 8]) -> Self {
        let mut words = bytes_by_place(*masks).map(|word| !word);
        for (gap, lower) in BIT_EXCHANGES {
            for bits in &mut words {
                let change = (*bits ^ *bits >> gap) & lower;
                *bits ^= change ^ change << gap;
            }
        }
        Self(words)
    }

    #[inline(always)]
    fn store(self) -> Block {
        let mut block = Block::ZERO;
        block.0.as_chunks_mut().0.copy_from_slice(&self.0.map(u64::to_le_bytes));
        block
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self.zip(other, u64::wrapping_add)
    }

    #[inline(always)]
    fn count_ones(self) -> Self {
        Self(self.0.map(|word| {
            let twos = word - (word >> 1 & every_byte(0x55));
            let fours = (twos & every_byte(0x33)) + (twos >> 2 & every_byte(0x33));
            (fours + (fours >> 4)) & every_byte(0x0f)
        }))
    }

    #[inline(always)]
    fn any_high(self) -> bool {
        self.0.into_iter().fold(0, |all, word| all | word) & every_byte(128) != 0
    }

    #[inline(always)]
    fn add_products(self, one: Self, other: Self) -> Self {
        self.add(one.zip(other, |one, other| {
            let product = |byte: usize| (one >> (8 * byte) & 0xff) * (other >> (8 * byte) & 0xff);
            (0..4).map(product).sum::<u64>() | (4..8).map(product).sum::<u64>() << 32
        }))
    }
}
