//! The vector code: written once over [`Vector`], with a thin file for each instruction set.

#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod backend;
mod dense;
mod dot;
mod join;
#[cfg(target_arch = "aarch64")]
mod neon;
mod planes;
mod portable;
mod slab;
mod sparse;
#[cfg(target_arch = "x86_64")]
mod ymm;

use std::ops::{BitAnd, BitXor};

pub use backend::Backend;
pub(crate) use join::{ABREAST, Joiner};
pub(crate) use planes::Planes;
pub(crate) use sparse::STRIP;

/// The groups in a slab: one for each byte of a vector.
pub(crate) const LANES: usize = 32;
/// The placements of each group in a layer: one for each bit of a byte.
pub(crate) const LAYER: usize = 8;

/// A vector in memory.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(32))]
pub(crate) struct Block(pub(crate) [u8; LANES]);

impl Block {
    pub(crate) const ZERO: Self = Self([0; LANES]);
}

/// 32 bytes in registers, as two halves of 16.
///
/// A value can only be made from a `Proof`, and a proof only where the processor has the instructions. That
/// is what makes the other methods safe.
trait Vector: Copy + BitAnd<Output = Self> + BitXor<Output = Self> {
    type Proof: Copy;

    /// Runs code that is inlined into it with this back end's instructions enabled.
    fn enter<R>(proof: Self::Proof, code: impl FnOnce() -> R) -> R;

    fn load(proof: Self::Proof, block: &Block) -> Self;

    /// Two words in each half, little end first.
    fn load_halves(proof: Self::Proof, low: &[u64; 2], high: &[u64; 2]) -> Self;

    /// Puts the masks that lack a diagonal first in `out`, in order, and returns a bit for each that does.
    #[inline(always)]
    fn keep_free(_: Self::Proof, masks: &[u64; 8], diagonal: u64, out: &mut [u64; 8]) -> u32 {
        let (mut kept, mut free): (usize, u32) = (0, 0);
        for (at, &mask) in masks.iter().enumerate() {
            out[kept % 8] = mask;
            kept += usize::from(mask & diagonal == 0);
            free |= u32::from(mask & diagonal == 0) << at;
        }
        free
    }

    fn store(self) -> Block;

    /// Byte by byte. No sum may pass 255.
    fn add(self, other: Self) -> Self;

    /// The number of ones in each byte.
    fn count_ones(self) -> Self;

    /// Whether any byte is 128 or more.
    fn any_high(self) -> bool;

    /// A bit for each byte that is not 0.
    fn nonzero_bytes(self) -> u32;

    /// Shifts each 64-bit word.
    fn shift_left<const BITS: i32>(self) -> Self;

    /// Shifts each 64-bit word.
    fn shift_right<const BITS: i32>(self) -> Self;

    /// In each half, the bytes of the two in turn: first from their low 8 bytes, then from their high 8.
    fn interleave(self, other: Self) -> [Self; 2];

    /// The two low halves, and the two high halves.
    fn exchange_halves(self, other: Self) -> [Self; 2];

    /// Adds the 32 products of two vectors' bytes, each below 128, to the eight 32-bit words of `self`, four
    /// to a word.
    fn add_products(self, one: Self, other: Self) -> Self;
}

/// Marks a branch as seldom taken. `std::hint::cold_path` is newer than the Rust of the Arm checks.
#[cold]
fn rarely() {}

/// Transposes the 16 × 16 bytes of each half, by four perfect shuffles.
#[inline(always)]
fn shuffle<V: Vector>(mut vectors: [V; 16]) -> [V; 16] {
    for _ in 0..4 {
        let old = vectors;
        for i in 0..8 {
            [vectors[2 * i], vectors[2 * i + 1]] = old[i].interleave(old[i + 8]);
        }
    }
    vectors
}
