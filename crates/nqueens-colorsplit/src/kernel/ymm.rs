//! The 32-byte registers of x86, which AVX2 and AVX-512 share.

use std::arch::x86_64::*;
use std::ops::{BitAnd, BitXor};

use super::{Block, Vector};

/// A proof that the processor has AVX2 or more, with the operations that gain from more.
///
/// # Safety
///
/// A value exists only where the processor has AVX2.
pub(super) unsafe trait Tier: Copy {
    /// See [`Vector::enter`].
    fn enter<R>(self, code: impl FnOnce() -> R) -> R;

    /// See [`Vector::keep_free`].
    fn keep_free(self, masks: &[u64; 8], diagonal: u64, out: &mut [u64; 8]) -> u32;

    /// See [`Vector::count_ones`].
    fn count_ones(self, bytes: __m256i) -> __m256i;
}

#[derive(Clone, Copy)]
pub(super) struct Ymm<T>(__m256i, T);

/// Wraps intrinsics that touch no memory.
macro_rules! avx2 {
    ($($code:tt)*) => {
        // SAFETY: used only where a `Ymm` exists, which takes a `Tier` to make.
        unsafe { $($code)* }
    };
}

impl<T> BitAnd for Ymm<T> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(avx2!(_mm256_and_si256(self.0, other.0)), self.1)
    }
}

impl<T> BitXor for Ymm<T> {
    type Output = Self;

    #[inline(always)]
    fn bitxor(self, other: Self) -> Self {
        Self(avx2!(_mm256_xor_si256(self.0, other.0)), self.1)
    }
}

impl<T: Tier> Vector for Ymm<T> {
    type Proof = T;

    #[inline(always)]
    fn enter<R>(proof: T, code: impl FnOnce() -> R) -> R {
        proof.enter(code)
    }

    #[inline(always)]
    fn keep_free(proof: T, masks: &[u64; 8], diagonal: u64, out: &mut [u64; 8]) -> u32 {
        proof.keep_free(masks, diagonal, out)
    }

    #[inline(always)]
    fn count_ones(self) -> Self {
        Self(self.1.count_ones(self.0), self.1)
    }

    #[inline(always)]
    fn load(proof: T, block: &Block) -> Self {
        // SAFETY: both types are 32 bytes that may hold anything.
        Self(unsafe { std::mem::transmute::<Block, __m256i>(*block) }, proof)
    }

    #[inline(always)]
    fn load_halves(proof: T, low: &[u64; 2], high: &[u64; 2]) -> Self {
        // SAFETY: there is a proof, and each reference covers the 16 bytes read from it.
        Self(unsafe { _mm256_loadu2_m128i(high.as_ptr().cast(), low.as_ptr().cast()) }, proof)
    }

    #[inline(always)]
    fn store(self) -> Block {
        // SAFETY: both types are 32 bytes that may hold anything.
        unsafe { std::mem::transmute::<__m256i, Block>(self.0) }
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(avx2!(_mm256_add_epi8(self.0, other.0)), self.1)
    }

    #[inline(always)]
    fn any_high(self) -> bool {
        avx2!(_mm256_movemask_epi8(self.0) != 0)
    }

    #[inline(always)]
    fn nonzero_bytes(self) -> u32 {
        !avx2!(_mm256_movemask_epi8(_mm256_cmpeq_epi8(self.0, _mm256_setzero_si256())) as u32)
    }

    #[inline(always)]
    fn shift_left<const BITS: i32>(self) -> Self {
        Self(avx2!(_mm256_slli_epi64::<BITS>(self.0)), self.1)
    }

    #[inline(always)]
    fn shift_right<const BITS: i32>(self) -> Self {
        Self(avx2!(_mm256_srli_epi64::<BITS>(self.0)), self.1)
    }

    #[inline(always)]
    fn interleave(self, other: Self) -> [Self; 2] {
        let low = avx2!(_mm256_unpacklo_epi8(self.0, other.0));
        [Self(low, self.1), Self(avx2!(_mm256_unpackhi_epi8(self.0, other.0)), self.1)]
    }

    #[inline(always)]
    fn exchange_halves(self, other: Self) -> [Self; 2] {
        let low = avx2!(_mm256_permute2x128_si256::<0x20>(self.0, other.0));
        [Self(low, self.1), Self(avx2!(_mm256_permute2x128_si256::<0x31>(self.0, other.0)), self.1)]
    }

    #[inline(always)]
    fn add_products(self, one: Self, other: Self) -> Self {
        // Two products of bytes below 128 fit a signed 16-bit word.
        let pairs = avx2!(_mm256_maddubs_epi16(one.0, other.0));
        Self(avx2!(_mm256_add_epi32(self.0, _mm256_madd_epi16(pairs, _mm256_set1_epi16(1)))), self.1)
    }
}
