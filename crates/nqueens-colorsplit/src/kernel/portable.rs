//! Plain integer arithmetic, for any processor.

use std::array::from_fn;
use std::ops::{BitAnd, BitXor};

use super::vector::{BIT_EXCHANGES, Block, Vector};

/// Byte i of the vector is byte i % 8 of word i / 8, from the little end.
#[derive(Clone, Copy)]
pub(super) struct Portable([u64; 8]);

const fn every_byte(byte: u8) -> u64 {
    u64::from_ne_bytes([byte; 8])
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

impl Vector for Portable {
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
    fn load_quarters((): (), quarters: [&[u8; 16]; 4]) -> Self {
        Self(from_fn(|word| u64::from_le_bytes(quarters[word / 2].as_chunks().0[word % 2])))
    }

    #[inline(always)]
    fn free_diagonals((): (), masks: &[u64; 8]) -> Self {
        Self(from_fn(|byte| {
            let bytes = u64::from_le_bytes(masks.map(|mask| (mask >> (8 * byte)) as u8));
            BIT_EXCHANGES.into_iter().fold(!bytes, |bits, (gap, lower)| {
                let change = (bits ^ bits >> gap) & lower;
                bits ^ change ^ change << gap
            })
        }))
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
    fn nonzero_words(self) -> u32 {
        (0..8).fold(0, |bits, word| bits | u32::from(self.0[word] != 0) << word)
    }

    #[inline(always)]
    fn interleave(self, other: Self) -> [Self; 2] {
        // Moves the four low bytes of a word to its even bytes.
        let spread = |word: u64| {
            let pairs = (word & 0xffff) | (word & 0xffff_0000) << 16;
            (pairs | pairs << 8) & 0x00ff_00ff_00ff_00ff
        };
        from_fn(|high| {
            Self(from_fn(|word| {
                let (source, shift) = (word / 2 * 2 + high, word % 2 * 32);
                spread(self.0[source] >> shift) | spread(other.0[source] >> shift) << 8
            }))
        })
    }

    #[inline(always)]
    fn add_products(self, one: Self, other: Self) -> Self {
        self.add(one.zip(other, |one, other| {
            let product = |byte: usize| (one >> (8 * byte) & 0xff) * (other >> (8 * byte) & 0xff);
            (0..4).map(product).sum::<u64>() | (4..8).map(product).sum::<u64>() << 32
        }))
    }
}
