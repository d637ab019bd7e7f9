//! AVX2, with the bit instructions that came with it.

use std::arch::x86_64::*;
use std::ops::{BitAnd, BitXor};

use super::{Block, Vector};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct HasAvx2(());

impl HasAvx2 {
    pub(super) fn detect() -> Option<Self> {
        (is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("popcnt"))
        .then_some(Self(()))
    }
}

#[derive(Clone, Copy)]
pub(super) struct Avx2(__m256i);

/// For each choice among four words, the order of half words that brings the chosen ones to the front.
static FRONT: [[u32; 8]; 16] = {
    let (mut orders, mut choice) = ([[0; 8]; 16], 0);
    while choice < 16 {
        let (mut left, mut place) = (choice as u32, 0);
        while left != 0 {
            orders[choice][place] = 2 * left.trailing_zeros();
            orders[choice][place + 1] = 2 * left.trailing_zeros() + 1;
            (left, place) = (left & (left - 1), place + 2);
        }
        choice += 1;
    }
    orders
};

/// Wraps intrinsics that touch no memory.
macro_rules! avx2 {
    ($($code:tt)*) => {
        // SAFETY: used only where an `Avx2` exists, which takes a `HasAvx2` to make.
        unsafe { $($code)* }
    };
}

impl BitAnd for Avx2 {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(avx2!(_mm256_and_si256(self.0, other.0)))
    }
}

impl BitXor for Avx2 {
    type Output = Self;

    #[inline(always)]
    fn bitxor(self, other: Self) -> Self {
        Self(avx2!(_mm256_xor_si256(self.0, other.0)))
    }
}

impl Vector for Avx2 {
    type Proof = HasAvx2;

    #[inline(always)]
    fn enter<R>(_: HasAvx2, code: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2,bmi1,popcnt")]
        #[inline(never)]
        fn enabled<R>(code: impl FnOnce() -> R) -> R {
            code()
        }
        // SAFETY: the proof shows that the processor has all three.
        unsafe { enabled(code) }
    }

    #[inline(always)]
    fn load(_: HasAvx2, block: &Block) -> Self {
        // SAFETY: both types are 32 bytes that may hold anything.
        Self(unsafe { std::mem::transmute::<Block, __m256i>(*block) })
    }

    #[inline(always)]
    fn load_halves(_: HasAvx2, low: &[u64; 2], high: &[u64; 2]) -> Self {
        // SAFETY: there is a proof, and each reference covers the 16 bytes read from it.
        Self(unsafe { _mm256_loadu2_m128i(high.as_ptr().cast(), low.as_ptr().cast()) })
    }

    #[inline(always)]
    fn keep_free(_: HasAvx2, masks: &[u64; 4], diagonal: u64, out: &mut [u64; 4]) -> u32 {
        // SAFETY: there is a proof, and each reference covers the 32 bytes read from it or written to it.
        unsafe {
            let masks = _mm256_loadu_si256(masks.as_ptr().cast());
            let used = _mm256_and_si256(masks, _mm256_set1_epi64x(diagonal as i64));
            let free =
                _mm256_movemask_pd(_mm256_castsi256_pd(_mm256_cmpeq_epi64(used, _mm256_setzero_si256())));
            let order = _mm256_loadu_si256(FRONT[free as usize % 16].as_ptr().cast());
            _mm256_storeu_si256(out.as_mut_ptr().cast(), _mm256_permutevar8x32_epi32(masks, order));
            free as u32
        }
    }

    #[inline(always)]
    fn store(self) -> Block {
        // SAFETY: both types are 32 bytes that may hold anything.
        unsafe { std::mem::transmute::<__m256i, Block>(self.0) }
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(avx2!(_mm256_add_epi8(self.0, other.0)))
    }

    #[inline(always)]
    fn count_ones(self) -> Self {
        Self(avx2! {
            let ones = _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
            let nibble = _mm256_set1_epi8(15);
            let (low, high) = (_mm256_and_si256(self.0, nibble), _mm256_and_si256(_mm256_srli_epi16(self.0, 4), nibble));
            _mm256_add_epi8(_mm256_shuffle_epi8(ones, low), _mm256_shuffle_epi8(ones, high))
        })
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
        Self(avx2!(_mm256_slli_epi64::<BITS>(self.0)))
    }

    #[inline(always)]
    fn shift_right<const BITS: i32>(self) -> Self {
        Self(avx2!(_mm256_srli_epi64::<BITS>(self.0)))
    }

    #[inline(always)]
    fn interleave(self, other: Self) -> [Self; 2] {
        avx2!([Self(_mm256_unpacklo_epi8(self.0, other.0)), Self(_mm256_unpackhi_epi8(self.0, other.0))])
    }

    #[inline(always)]
    fn exchange_halves(self, other: Self) -> [Self; 2] {
        let low = avx2!(_mm256_permute2x128_si256::<0x20>(self.0, other.0));
        [Self(low), Self(avx2!(_mm256_permute2x128_si256::<0x31>(self.0, other.0)))]
    }

    #[inline(always)]
    fn add_products(self, one: Self, other: Self) -> Self {
        // Two products of bytes below 128 fit a signed 16-bit word.
        let pairs = avx2!(_mm256_maddubs_epi16(one.0, other.0));
        Self(avx2!(_mm256_add_epi32(self.0, _mm256_madd_epi16(pairs, _mm256_set1_epi16(1)))))
    }
}
