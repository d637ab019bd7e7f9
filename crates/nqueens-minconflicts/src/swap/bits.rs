//! A bitset that can be read a word at a time from any byte.

use crate::memory::{Refused, prefetch, reserve};

/// The bits that [`Bits::window`] is sure to give: a word, less a shift within a byte.
pub(super) const WINDOW: usize = 56;

/// Zero bytes at the end, so that a window may start at any bit.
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
        self.bytes.resize(self.length / 8, u8::MAX);
        self.bytes.push((1 << (self.length % 8)) - 1);
        self.bytes.resize(self.length / 8 + PADDING, 0);
    }

    #[inline]
    pub(super) fn get(&self, bit: usize) -> bool {
        self.bytes[bit / 8] >> (bit % 8) & 1 == 1
    }

    #[inline]
    pub(super) fn flip(&mut self, bit: usize) {
        self.bytes[bit / 8] ^= 1 << (bit % 8);
    }

    /// The bits from `first` on.
    #[inline]
    pub(super) fn window(&self, first: usize) -> u64 {
        load(&self.bytes, first / 8) >> (first % 8) & ((1 << WINDOW) - 1)
    }

    #[inline]
    pub(super) fn prefetch(&self, bit: usize) {
        prefetch(&self.bytes, bit / 8);
    }

    /// The bits that are set, in order.
    pub(super) fn ones(&self) -> impl Iterator<Item = usize> {
        self.bytes.as_chunks().0.iter().enumerate().flat_map(|(index, &bytes)| {
            let mut word = u64::from_le_bytes(bytes);
            (0..word.count_ones()).map(move |_| {
                let bit = word.trailing_zeros() as usize;
                word &= word - 1;
                64 * index + bit
            })
        })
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
