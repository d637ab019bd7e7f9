//! Plain integer arithmetic, for any processor.

use std::array::from_fn;
use std::ops::{BitAnd, BitXor};

use super::{Block, Vector};

/// Byte i of the vector is byte i % 8 of word i / 8, from the little end.
#[derive(Clone, Copy)]
pub(super) struct Portable([u64; 4]);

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
    fn load_halves((): (), low: &[u64; 2], high: &[u64; 2]) -> Self {
        Self([low[0], low[1], high[0], high[1]])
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
        (self.0[0] | self.0[1] | self.0[2] | self.0[3]) & every_byte(128) != 0
    }

    #[inline(always)]
    fn nonzero_bytes(self) -> u32 {
        let bits = self.0.map(|word| {
            let flags = (((word & every_byte(127)) + every_byte(127)) | word) & every_byte(128);
            // The product gathers the eight flags in its top byte.
            (flags.wrapping_mul(0x0002_0408_1020_4081) >> 56) as u8
        });
        u32::from_le_bytes(bits)
    }

    #[inline(always)]
    fn shift_left<const BITS: i32>(self) -> Self {
        Self(self.0.map(|word| word << BITS))
    }

    #[inline(always)]
    fn shift_right<const BITS: i32>(self) -> Self {
        Self(self.0.map(|word| word >> BITS))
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
    fn exchange_halves(self, other: Self) -> [Self; 2] {
        let ([a, b, c, d], [e, f, g, h]) = (self.0, other.0);
        [Self([a, b, e, f]), Self([c, d, g, h])]
    }

    #[inline(always)]
    fn add_products(self, one: Self, other: Self) -> Self {
        self.add(one.zip(other, |one, other| {
            let product = |byte: usize| (one >> (8 * byte) & 0xff) * (other >> (8 * byte) & 0xff);
            (0..4).map(product).sum::<u64>() | (4..8).map(product).sum::<u64>() << 32
        }))
    }
}
