//! What a back end must be able to do.

use std::ops::{BitAnd, BitXor};

/// The groups in a slab: one for each byte of a vector.
pub(crate) const LANES: usize = 64;
/// The placements of each group in a layer: one for each bit of a byte.
pub(super) const LAYER: usize = 8;

/// A vector in memory, which is one cache line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C, align(64))]
pub(crate) struct Block(pub(crate) [u8; LANES]);

impl Block {
    pub(crate) const ZERO: Self = Self([0; LANES]);
}

/// 64 bytes in registers, as four quarters of 16.
///
/// A value can only be made from a `Proof`, and a proof only where the processor has the instructions. That
/// is what makes the other methods safe.
pub(super) trait Vector: Copy + BitAnd<Output = Self> + BitXor<Output = Self> {
    type Proof: Copy;

    /// Runs code that is inlined into it with this back end's instructions enabled.
    fn enter<R>(proof: Self::Proof, code: impl FnOnce() -> R) -> R;

    fn load(proof: Self::Proof, block: &Block) -> Self;

    fn load_quarters(proof: Self::Proof, quarters: [&[u8; 16]; 4]) -> Self;

    /// Puts the masks that lack all of some diagonals first in `out`, in order and with `added` set. Returns a
    /// bit for each of them.
    #[inline(always)]
    fn keep_free(_: Self::Proof, masks: &[u64; 8], diagonals: u64, added: u64, out: &mut [u64; 8]) -> u32 {
        let (mut kept, mut free): (usize, u32) = (0, 0);
        for (at, &mask) in masks.iter().enumerate() {
            out[kept % 8] = mask | added;
            kept += usize::from(mask & diagonals == 0);
            free |= u32::from(mask & diagonals == 0) << at;
        }
        free
    }

    /// Puts first, in order, the masks that use a diagonal or else those that do not, each with its group.
    /// Returns their number too.
    #[inline(always)]
    fn select(_: Self::Proof, all: Eight, diagonal: u64, using: bool) -> (Eight, usize) {
        let (mut chosen, mut count) = (all, 0);
        for (mask, group) in all.0.into_iter().zip(all.1) {
            (chosen.0[count % 8], chosen.1[count % 8]) = (mask, group);
            count += usize::from((mask & diagonal != 0) == using);
        }
        (chosen, count)
    }

    /// The chosen bits of a mask, moved together to its low end.
    #[inline(always)]
    fn extract(_: Self::Proof, mask: u64, chosen: u64) -> u64 {
        let (mut left, mut bits): (u64, u64) = (mask & chosen, 0);
        while left != 0 {
            bits |= 1 << (chosen & (left - 1) & !left).count_ones();
            left &= left - 1;
        }
        bits
    }

    /// Bit s of byte d is set where mask s leaves diagonal d free.
    fn free_diagonals(proof: Self::Proof, masks: &[u64; 8]) -> Self;

    fn store(self) -> Block;

    /// Byte by byte. No sum may pass 255.
    fn add(self, other: Self) -> Self;

    /// The number of ones in each byte.
    fn count_ones(self) -> Self;

    /// Whether any byte is 128 or more.
    fn any_high(self) -> bool;

    /// A bit for each 64-bit word that is not 0.
    fn nonzero_words(self) -> u32;

    /// In each quarter, the bytes of the two in turn: first from their low 8 bytes, then from their high 8.
    fn interleave(self, other: Self) -> [Self; 2];

    /// Adds the 64 products of two vectors' bytes, each below 128, to the sixteen 32-bit words of `self`, four
    /// to a word.
    fn add_products(self, one: Self, other: Self) -> Self;
}

/// Eight masks, and the group of each.
pub(super) type Eight = ([u64; 8], [u16; 8]);

/// Marks a branch as seldom taken. `std::hint::cold_path` is newer than the Rust of the Arm checks.
#[cold]
pub(super) fn rarely() {}

/// The steps that transpose the 8 × 8 bits of a word: how far bits move, and the lower of each pair that does.
pub(super) const BIT_EXCHANGES: [(i32, u64); 3] =
    [(7, 0x00aa_00aa_00aa_00aa), (14, 0x0000_cccc_0000_cccc), (28, 0x0000_0000_f0f0_f0f0)];
