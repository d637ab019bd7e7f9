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

/// 64 bytes in registers.
///
/// A value can only be made from a `Proof`, and a proof only where the processor has the instructions. That
/// is what makes the other methods safe.
///
/// # Safety
///
/// Callers write through raw pointers by what these methods return. So `keep_free` must set only the low eight
/// bits of its result, and `select` must return at most 8 and write no more than eight of each.
pub(super) unsafe trait Vector: Copy + BitAnd<Output = Self> + BitXor<Output = Self> {
    type Proof: Copy;

    /// Whether [`free_diagonals`](Self::free_diagonals) takes only an instruction or two.
    const TRANSPOSES_BITS: bool = false;

    /// Runs code that is inlined into it with this back end's instructions enabled.
    fn enter<R>(proof: Self::Proof, code: impl FnOnce() -> R) -> R;

    fn load(proof: Self::Proof, block: &Block) -> Self;

    /// Byte i of column j becomes byte j of row i.
    fn transpose<'a>(proof: Self::Proof, row: impl Fn(usize) -> &'a [u8; LANES], columns: &mut Square);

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

    /// Writes, in order, the masks that use any of some diagonals or else those that do not, each with its
    /// group, and returns their number.
    ///
    /// # Safety
    ///
    /// Eight of each may be written at `to`.
    #[inline(always)]
    unsafe fn select(
        _: Self::Proof,
        all: Eight,
        diagonals: u64,
        using: bool,
        to: (*mut u64, *mut u16),
    ) -> usize {
        let mut count = 0;
        for (mask, group) in all.0.into_iter().zip(all.1) {
            // SAFETY: `count` is below 8.
            unsafe {
                to.0.add(count).write(mask);
                to.1.add(count).write(group);
            }
            count += usize::from((mask & diagonals != 0) == using);
        }
        count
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

    /// For each of `L` layers, adds to each byte the number of bits that all four of its blocks have there. Returns
    /// the new bytes too. No sum may pass 255.
    #[inline(always)]
    fn add_common_ones<'a, const L: usize>(
        proof: Self::Proof,
        bytes: &mut Block,
        layers: impl Fn(usize) -> [&'a Block; 4],
    ) -> Self {
        let mut sum = Self::load(proof, bytes);
        for layer in 0..L {
            let [a, b, c, d] = layers(layer);
            let rising = Self::load(proof, a) & Self::load(proof, b);
            let falling = Self::load(proof, c) & Self::load(proof, d);
            sum = sum.add((rising & falling).count_ones());
        }
        *bytes = sum.store();
        sum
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

    /// Adds the 64 products of two vectors' bytes, each below 128, to the sixteen 32-bit words of `self`, four
    /// to a word.
    fn add_products(self, one: Self, other: Self) -> Self;
}

/// 64 × 64 bytes.
pub(super) type Square = [Block; LANES];

/// Transposes the 16 × 16 bytes that some registers have in each 128 bits, by four perfect shuffles. `interleave`
/// takes the bytes of two in turn: first from the low 8 of each 16, then from the high 8.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128"))]
#[inline(always)]
pub(super) fn shuffle<R: Copy>(registers: &mut [R; 16], interleave: impl Fn(R, R) -> [R; 2]) {
    for _ in 0..4 {
        let old = *registers;
        for at in 0..8 {
            [registers[2 * at], registers[2 * at + 1]] = interleave(old[at], old[at + 8]);
        }
    }
}

/// Eight masks, and the group of each.
pub(super) type Eight = ([u64; 8], [u16; 8]);

/// Marks a branch as seldom taken. `std::hint::cold_path` is newer than the Rust of the Arm checks.
#[cold]
pub(super) fn rarely() {}

/// The steps that transpose the 8 × 8 bits of a word: how far bits move, and the lower of each pair that does.
pub(super) const BIT_EXCHANGES: [(i32, u64); 3] =
    [(7, 0x00aa_00aa_00aa_00aa), (14, 0x0000_cccc_0000_cccc), (28, 0x0000_0000_f0f0_f0f0)];

/// Asks for a line of memory that will soon be needed. The address may be any.
#[inline(always)]
pub(crate) fn prefetch<T>(address: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 has the instruction, and it reads nothing.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address.cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = address;
}

/// The same for a line that is read once, so that it pushes no other out of the larger caches.
#[inline(always)]
pub(super) fn prefetch_once<T>(address: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: as above.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_NTA }>(address.cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = address;
}
