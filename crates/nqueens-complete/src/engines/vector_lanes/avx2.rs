//! The lane search's operations in AVX2: 16 lanes to a register.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::kernel::{Block, Kernel};

#[derive(Clone, Copy, Debug)]
pub(super) struct Avx2(());

impl Avx2 {
    pub(super) fn detect() -> Option<Self> {
        let bits = is_x86_feature_detected!("bmi1") && is_x86_feature_detected!("popcnt");
        (bits && is_x86_feature_detected!("avx2")).then_some(Self(()))
    }
}

#[inline(always)]
fn registers(block: &Block) -> &[__m256i; 4] {
    // SAFETY: both types are 128 bytes in which any bits are valid, and a block is aligned to 64.
    unsafe { &*std::ptr::from_ref(block).cast() }
}

impl Kernel for Avx2 {
    #[inline(always)]
    fn at_most(self, block: &Block, squares: usize) -> u64 {
        let mut lanes = *registers(block);
        // SAFETY: `self` comes only from `detect`, which saw AVX2.
        unsafe {
            for lane in &mut lanes {
                for _ in 0..squares {
                    *lane = _mm256_and_si256(*lane, _mm256_add_epi16(*lane, _mm256_set1_epi16(-1)));
                }
                *lane = _mm256_cmpeq_epi16(*lane, _mm256_setzero_si256());
            }
            // Packing interleaves the halves of its two registers, and the permutation undoes that.
            let low = _mm256_permute4x64_epi64::<0b11_01_10_00>(_mm256_packs_epi16(lanes[0], lanes[1]));
            let high = _mm256_permute4x64_epi64::<0b11_01_10_00>(_mm256_packs_epi16(lanes[2], lanes[3]));
            u64::from(_mm256_movemask_epi8(low) as u32) | u64::from(_mm256_movemask_epi8(high) as u32) << 32
        }
    }

    #[inline(always)]
    fn damage<const B: usize>(self, open: &[Block; B], survivors: &[Block; B], weights: &[Block; B]) -> u16 {
        // SAFETY: `self` comes only from `detect`, which saw AVX2.
        unsafe {
            let zero = _mm256_setzero_si256();
            let mut sum = zero;
            for block in 0..B {
                let (open, survivors) = (registers(&open[block]), registers(&survivors[block]));
                for (part, &weight) in registers(&weights[block]).iter().enumerate() {
                    let spared = _mm256_cmpeq_epi16(_mm256_andnot_si256(survivors[part], open[part]), zero);
                    sum = _mm256_add_epi16(sum, _mm256_andnot_si256(spared, weight));
                }
            }
            let mut sum = _mm_add_epi16(_mm256_castsi256_si128(sum), _mm256_extracti128_si256::<1>(sum));
            sum = _mm_add_epi16(sum, _mm_srli_si128::<8>(sum));
            // The product adds the four remaining lanes up in its top 16 bits.
            ((_mm_cvtsi128_si64(sum) as u64).wrapping_mul(0x0001_0001_0001_0001) >> 48) as u16
        }
    }

    fn enable<T>(self, body: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx2,bmi1,popcnt")]
        fn enabled<T>(body: impl FnOnce() -> T) -> T {
            body()
        }
        // SAFETY: `self` comes only from `detect`, which saw these three features.
        unsafe { enabled(body) }
    }
}
