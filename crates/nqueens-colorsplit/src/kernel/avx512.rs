//! AVX-512, as Intel has had it since Ice Lake and AMD since Zen 4.

use std::arch::x86_64::*;

use super::avx2::HasAvx2;
use super::ymm::Tier;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct HasAvx512(());

impl HasAvx512 {
    pub(super) fn detect() -> Option<Self> {
        (HasAvx2::detect().is_some()
            && is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("avx512vbmi")
            && is_x86_feature_detected!("avx512vbmi2")
            && is_x86_feature_detected!("avx512bitalg")
            && is_x86_feature_detected!("gfni"))
        .then_some(Self(()))
    }
}

// SAFETY: `detect` saw AVX2.
unsafe impl Tier for HasAvx512 {
    #[inline(always)]
    fn enter<R>(self, code: impl FnOnce() -> R) -> R {
        #[target_feature(
            enable = "avx2,bmi1,popcnt,avx512f,avx512bw,avx512vl,avx512vbmi,avx512vbmi2,avx512bitalg,gfni"
        )]
        #[inline(never)]
        fn enabled<R>(code: impl FnOnce() -> R) -> R {
            code()
        }
        // SAFETY: the proof shows that the processor has all of them.
        unsafe { enabled(code) }
    }

    #[inline(always)]
    fn keep_free(self, masks: &[u64; 8], diagonal: u64, out: &mut [u64; 8]) -> u32 {
        // SAFETY: there is a proof, and each reference covers the 64 bytes read from it or written to it.
        unsafe {
            let masks = _mm512_loadu_si512(masks.as_ptr().cast());
            let free = _mm512_testn_epi64_mask(masks, _mm512_set1_epi64(diagonal as i64));
            _mm512_storeu_si512(out.as_mut_ptr().cast(), _mm512_mask_compress_epi64(masks, free, masks));
            free.into()
        }
    }

    #[inline(always)]
    fn count_ones(self, bytes: __m256i) -> __m256i {
        // SAFETY: there is a proof.
        unsafe { _mm256_popcnt_epi8(bytes) }
    }
}
