//! AVX2, with the bit instructions that came with it.

use std::arch::x86_64::*;

use super::ymm::Tier;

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

// SAFETY: `detect` saw AVX2.
unsafe impl Tier for HasAvx2 {
    #[inline(always)]
    fn enter<R>(self, code: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2,bmi1,popcnt")]
        #[inline(never)]
        fn enabled<R>(code: impl FnOnce() -> R) -> R {
            code()
        }
        // SAFETY: the proof shows that the processor has all three.
        unsafe { enabled(code) }
    }

    #[inline(always)]
    fn keep_free(self, masks: &[u64; 8], diagonal: u64, out: &mut [u64; 8]) -> u32 {
        let mut free: u32 = 0;
        for half in [0, 4] {
            // SAFETY: there is a proof. Four words are read, and four are written after at most four.
            unsafe {
                let masks = _mm256_loadu_si256(masks[half..].as_ptr().cast());
                let used = _mm256_and_si256(masks, _mm256_set1_epi64x(diagonal as i64));
                let unused = _mm256_castsi256_pd(_mm256_cmpeq_epi64(used, _mm256_setzero_si256()));
                let choice = _mm256_movemask_pd(unused) as u32;
                let order = _mm256_loadu_si256(FRONT[choice as usize % 16].as_ptr().cast());
                let to = out.as_mut_ptr().add(free.count_ones() as usize);
                _mm256_storeu_si256(to.cast(), _mm256_permutevar8x32_epi32(masks, order));
                free |= choice << half;
            }
        }
        free
    }

    #[inline(always)]
    fn count_ones(self, bytes: __m256i) -> __m256i {
        // SAFETY: there is a proof.
        unsafe {
            let ones =
                _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
            let nibble = _mm256_set1_epi8(15);
            let (low, high) =
                (_mm256_and_si256(bytes, nibble), _mm256_and_si256(_mm256_srli_epi16(bytes, 4), nibble));
            _mm256_add_epi8(_mm256_shuffle_epi8(ones, low), _mm256_shuffle_epi8(ones, high))
        }
    }
}
