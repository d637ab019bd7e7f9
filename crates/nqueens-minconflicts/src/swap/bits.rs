//! A bitset that can be read a word at a time, from any byte.

use crate::memory::{Refused, reserve};

/// The whole bytes that are left of a word after a shift within a byte, in bits.
pub(super) const WINDOW: usize = 56;

/// Bytes at the end, so that a window may start at any bit.
const PADDING: usize = 16;

pub(super) struct Bits {
    pub(super) bytes: Vec<u8>,
    length: usize,
}

impl Bits {
    pub(super) fn memory(length: u64) -> u64 {
        length / 8 + PADDING as u64
    }

    /// Reserves the memory, and touches none. Fill it before use.
    pub(super) fn reserve(length: usize) -> Result<Self, Refused> {
        Ok(Self { bytes: reserve(length / 8 + PADDING)?, length })
    }

    /// Sets every bit.
    pub(super) fn fill(&mut self) {
        self.bytes.clear();
        self.bytes.resize(self.length / 8 + PADDING, u8::MAX);
    }

    #[inline]
    pub(super) fn get(&self, bit: usize) -> bool {
        self.bytes[bit / 8] >> (bit % 8) & 1 == 1
    }

    #[inline]
    pub(super) fn flip(&mut self, bit: usize) {
        self.bytes[bit / 8] ^= 1 << (bit % 8);
    }
}

#[inline(always)]
pub(super) fn load(bytes: &[u8], at: usize) -> u64 {
    u64::from_le_bytes(bytes[at..at + 8].try_into().expect("eight bytes"))
}

#[inline(always)]
pub(super) fn store(bytes: &mut [u8], at: usize, word: u64) {
    bytes[at..at + 8].copy_from_slice(&word.to_le_bytes());
}
