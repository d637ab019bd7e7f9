//! AVX-512, as Intel has had it since Ice Lake and AMD since Zen 4.

use std::arch::x86_64::*;
use std::mem::transmute;
use std::ops::{BitAnd, BitXor};

use super::vector::{Block, Eight, LANES, Square, Vector, shuffle};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct HasAvx512(());

impl HasAvx512 {
    pub(super) fn detect() -> Option<Self> {
        (is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt")
            && is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512dq")
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("avx512vbmi")
            && is_x86_feature_detected!("avx512vbmi2")
            && is_x86_feature_detected!("avx512bitalg")
            && is_x86_feature_detected!("avx512vpopcntdq")
            && is_x86_feature_detected!("gfni"))
        .then_some(Self(()))
    }
}

#[derive(Clone, Copy)]
pub(super) struct Avx512(__m512i);

/// Wraps intrinsics that touch no memory.
macro_rules! avx512 {
    ($($code:tt)*) => {
        // SAFETY: used only where a `HasAvx512` exists, or an `Avx512`, which takes one to make.
        unsafe { $($code)* }
    };
}

/// Word j takes byte j of each of eight masks, the last mask first, as the affine instruction reads a matrix.
const BYTES_BY_PLACE: Block = {
    let (mut order, mut at) = (Block::ZERO, 0);
    while at < 64 {
        order.0[at] = (8 * (7 - at % 8) + at / 8) as u8;
        at += 1;
    }
    order
};

impl BitAnd for Avx512 {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(avx512!(_mm512_and_si512(self.0, other.0)))
    }
}

impl BitXor for Avx512 {
    type Output = Self;

    #[inline(always)]
    fn bitxor(self, other: Self) -> Self {
        Self(avx512!(_mm512_xor_si512(self.0, other.0)))
    }
}

// SAFETY: `keep_free` and `select` give one bit, and one place, to each of eight masks.
unsafe impl Vector for Avx512 {
    type Proof = HasAvx512;

    const TRANSPOSES_BITS: bool = true;

    #[inline(always)]
    fn enter<R>(_: HasAvx512, code: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt,avx512f,avx512bw,avx512dq,avx512vl")]
        #[target_feature(enable = "avx512vbmi,avx512vbmi2,avx512bitalg,avx512vpopcntdq,gfni")]
        #[inline(never)]
        fn enabled<R>(code: impl FnOnce() -> R) -> R {
            code()
        }
        // SAFETY: the proof shows that the processor has all of them.
        unsafe { enabled(code) }
    }

    #[inline(always)]
    fn load(_: HasAvx512, block: &Block) -> Self {
        // SAFETY: both types are 64 bytes that may hold anything.
        Self(unsafe { transmute::<Block, __m512i>(*block) })
    }

    #[inline(always)]
    fn transpose<'a>(_: HasAvx512, row: impl Fn(usize) -> &'a [u8; LANES], columns: &mut Square) {
        for quarter in 0..4 {
            let mut pieces = [avx512!(_mm512_setzero_si512()); 16];
            for (at, piece) in pieces.iter_mut().enumerate() {
                let from = |first: usize| row(first + at)[16 * quarter..].as_ptr().cast();
                // SAFETY: there is a proof, and each read is of 16 bytes within a row.
                *piece = unsafe {
                    let (low, high) =
                        (_mm256_loadu2_m128i(from(16), from(0)), _mm256_loadu2_m128i(from(48), from(32)));
                    _mm512_inserti64x4::<1>(_mm512_castsi256_si512(low), high)
                };
            }
            shuffle(
                &mut pieces,
                #[inline(always)]
                |x, y| avx512!([_mm512_unpacklo_epi8(x, y), _mm512_unpackhi_epi8(x, y)]),
            );
            for (column, piece) in columns[16 * quarter..].iter_mut().zip(pieces) {
                *column = Self(piece).store();
            }
        }
    }

    #[inline(always)]
    fn keep_free(_: HasAvx512, masks: &[u64; 8], diagonals: u64, added: u64, out: &mut [u64; 8]) -> u32 {
        // SAFETY: there is a proof, and each reference covers the 64 bytes read from it or written to it.
        unsafe {
            let masks = _mm512_loadu_si512(masks.as_ptr().cast());
            let free = _mm512_testn_epi64_mask(masks, _mm512_set1_epi64(diagonals as i64));
            let masks = _mm512_or_si512(masks, _mm512_set1_epi64(added as i64));
            _mm512_storeu_si512(out.as_mut_ptr().cast(), _mm512_mask_compress_epi64(masks, free, masks));
            free.into()
        }
    }

    #[inline(always)]
    unsafe fn select(
        _: HasAvx512,
        all: Eight,
        diagonals: u64,
        using: bool,
        to: (*mut u64, *mut u16),
    ) -> usize {
        // SAFETY: there is a proof, the arrays and the vectors are 64 and 16 bytes that may hold anything, and
        // the caller allows those to be written.
        unsafe {
            let (masks, groups) =
                (transmute::<[u64; 8], __m512i>(all.0), transmute::<[u16; 8], __m128i>(all.1));
            let users = _mm512_test_epi64_mask(masks, _mm512_set1_epi64(diagonals as i64));
            let chosen = if using { users } else { !users };
            _mm512_storeu_si512(to.0.cast(), _mm512_mask_compress_epi64(masks, chosen, masks));
            _mm_storeu_si128(to.1.cast(), _mm_mask_compress_epi16(groups, chosen, groups));
            chosen.count_ones() as usize
        }
    }

    #[inline(always)]
    fn extract(_: HasAvx512, mask: u64, chosen: u64) -> u64 {
        // SAFETY: there is a proof.
        unsafe { _pext_u64(mask, chosen) }
    }

    #[inline(always)]
    fn free_diagonals(proof: HasAvx512, masks: &[u64; 8]) -> Self {
        // SAFETY: there is a proof, and the reference covers the 64 bytes read from it.
        unsafe {
            let order = Self::load(proof, &BYTES_BY_PLACE).0;
            let matrices = _mm512_permutexvar_epi8(order, _mm512_loadu_si512(masks.as_ptr().cast()));
            let each_bit = _mm512_set1_epi64(0x8040_2010_0804_0201_u64 as i64);
            Self(_mm512_gf2p8affine_epi64_epi8::<0xff>(each_bit, matrices))
        }
    }

    #[inline(always)]
    fn store(self) -> Block {
        // SAFETY: both types are 64 bytes that may hold anything.
        unsafe { transmute::<__m512i, Block>(self.0) }
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(avx512!(_mm512_add_epi8(self.0, other.0)))
    }

    #[inline(always)]
    fn count_ones(self) -> Self {
        Self(avx512!(_mm512_popcnt_epi8(self.0)))
    }

    #[inline(always)]
    fn any_high(self) -> bool {
        avx512!(_mm512_movepi8_mask(self.0) != 0)
    }

    #[inline(always)]
    fn add_products(self, one: Self, other: Self) -> Self {
        // Two products of bytes below 128 fit a signed 16-bit word.
        let pairs = avx512!(_mm512_maddubs_epi16(one.0, other.0));
        Self(avx512!(_mm512_add_epi32(self.0, _mm512_madd_epi16(pairs, _mm512_set1_epi16(1)))))
    }
}
