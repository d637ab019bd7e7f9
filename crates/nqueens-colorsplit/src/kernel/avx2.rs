//! AVX2, with two registers to a vector, and the bit instructions that came with it.

use std::arch::x86_64::*;
use std::mem::transmute;
use std::ops::{BitAnd, BitXor};

use super::vector::{BIT_EXCHANGES, Block, Eight, LANES, Square, Vector, shuffle};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct HasAvx2(());

impl HasAvx2 {
    pub(super) fn detect() -> Option<Self> {
        (is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt"))
        .then_some(Self(()))
    }
}

#[derive(Clone, Copy)]
pub(super) struct Avx2([__m256i; 2]);

/// Applies intrinsics that touch no memory to each half of some vectors.
macro_rules! halves {
    (|$($name:ident = $vector:ident),*| $code:expr) => {
        // SAFETY: used only where an `Avx2` exists, which takes a `HasAvx2` to make.
        unsafe { [{ $(let $name = $vector.0[0];)* $code }, { $(let $name = $vector.0[1];)* $code }] }
    };
}

/// For each choice among four words, the order of half words that brings the chosen ones to the front: once for
/// words of 64 bits, and once for words of 16.
static FRONT: [([u32; 8], [u8; 8]); 16] = {
    let (mut orders, mut choice) = ([([0; 8], [0; 8]); 16], 0);
    while choice < 16 {
        let (mut left, mut place) = (choice as u32, 0);
        while left != 0 {
            let half = 2 * left.trailing_zeros() + place as u32 % 2;
            (orders[choice].0[place], orders[choice].1[place]) = (half, half as u8);
            (left, place) = (if place % 2 == 1 { left & (left - 1) } else { left }, place + 1);
        }
        choice += 1;
    }
    orders
};

/// A bit for each of four masks that lacks all of some diagonals.
///
/// # Safety
///
/// The processor has AVX2.
#[inline(always)]
unsafe fn free_words(masks: __m256i, diagonals: u64) -> usize {
    // SAFETY: the caller's promise.
    unsafe {
        let used = _mm256_and_si256(masks, _mm256_set1_epi64x(diagonals as i64));
        _mm256_movemask_pd(_mm256_castsi256_pd(_mm256_cmpeq_epi64(used, _mm256_setzero_si256()))) as usize
            % 16
    }
}

impl BitAnd for Avx2 {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(halves!(|x = self, y = other| _mm256_and_si256(x, y)))
    }
}

impl BitXor for Avx2 {
    type Output = Self;

    #[inline(always)]
    fn bitxor(self, other: Self) -> Self {
        Self(halves!(|x = self, y = other| _mm256_xor_si256(x, y)))
    }
}

// SAFETY: `keep_free` and `select` give one bit, and one place, to each of eight masks.
unsafe impl Vector for Avx2 {
    type Proof = HasAvx2;

    #[inline(always)]
    fn enter<R>(_: HasAvx2, code: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        #[inline(never)]
        fn enabled<R>(code: impl FnOnce() -> R) -> R {
            code()
        }
        // SAFETY: the proof shows that the processor has all four.
        unsafe { enabled(code) }
    }

    #[inline(always)]
    fn keep_free(_: HasAvx2, masks: &[u64; 8], diagonals: u64, added: u64, out: &mut [u64; 8]) -> u32 {
        let mut free: u32 = 0;
        for half in [0, 4] {
            // SAFETY: there is a proof. Four words are read, and four are written after at most four.
            unsafe {
                let masks = _mm256_loadu_si256(masks[half..].as_ptr().cast());
                let choice = free_words(masks, diagonals);
                let masks = _mm256_or_si256(masks, _mm256_set1_epi64x(added as i64));
                let order = _mm256_loadu_si256(FRONT[choice].0.as_ptr().cast());
                let to = out.as_mut_ptr().add(free.count_ones() as usize);
                _mm256_storeu_si256(to.cast(), _mm256_permutevar8x32_epi32(masks, order));
                free |= (choice as u32) << half;
            }
        }
        free
    }

    #[inline(always)]
    unsafe fn select(_: HasAvx2, all: Eight, diagonals: u64, using: bool, to: (*mut u64, *mut u16)) -> usize {
        // SAFETY: there is a proof, the arrays and the vectors are 64 and 16 bytes that may hold anything, and
        // four of each are written after at most four.
        unsafe {
            let (masks, groups) =
                (transmute::<[u64; 8], [__m256i; 2]>(all.0), transmute::<[u16; 8], __m128i>(all.1));
            let mut count = 0;
            for (masks, groups) in [(masks[0], groups), (masks[1], _mm_unpackhi_epi64(groups, groups))] {
                let choice = free_words(masks, diagonals) ^ if using { 15 } else { 0 };
                let (words, bytes) = (FRONT[choice].0.as_ptr().cast(), FRONT[choice].1.as_ptr().cast());
                _mm256_storeu_si256(
                    to.0.add(count).cast(),
                    _mm256_permutevar8x32_epi32(masks, _mm256_loadu_si256(words)),
                );
                _mm_storel_epi64(to.1.add(count).cast(), _mm_shuffle_epi8(groups, _mm_loadl_epi64(bytes)));
                count += choice.count_ones() as usize;
            }
            count
        }
    }

    #[inline(always)]
    fn extract(_: HasAvx2, mask: u64, chosen: u64) -> u64 {
        // SAFETY: there is a proof.
        unsafe { _pext_u64(mask, chosen) }
    }

    #[inline(always)]
    fn load(_: HasAvx2, block: &Block) -> Self {
        // SAFETY: both types are 64 bytes that may hold anything.
        Self(unsafe { transmute::<Block, [__m256i; 2]>(*block) })
    }

    #[inline(always)]
    fn transpose<'a>(_: HasAvx2, row: impl Fn(usize) -> &'a [u8; LANES], columns: &mut Square) {
        for (half, quarter) in (0..8).map(|piece| (piece / 4 * 32, piece % 4 * 16)) {
            // SAFETY: there is a proof. Each read is of 16 bytes within a row, and each write of half a column.
            unsafe {
                let mut pieces = [_mm256_setzero_si256(); 16];
                for (at, piece) in pieces.iter_mut().enumerate() {
                    let from = |first: usize| row(half + first + at)[quarter..].as_ptr().cast();
                    *piece = _mm256_loadu2_m128i(from(16), from(0));
                }
                shuffle(
                    &mut pieces,
                    #[inline(always)]
                    |x, y| [_mm256_unpacklo_epi8(x, y), _mm256_unpackhi_epi8(x, y)],
                );
                for (column, piece) in columns[quarter..][..16].iter_mut().zip(pieces) {
                    _mm256_storeu_si256(column.0[half..].as_mut_ptr().cast(), piece);
                }
            }
        }
    }

    #[inline(always)]
    fn free_diagonals(_: HasAvx2, masks: &[u64; 8]) -> Self {
        // SAFETY: there is a proof, and both reads lie within the eight masks.
        let mut words = Self(unsafe {
            let first = _mm256_loadu_si256(masks.as_ptr().cast());
            let last = _mm256_loadu_si256(masks[4..].as_ptr().cast());
            // Word j is to hold byte j of each mask. Twos are gathered, then fours, and then eights.
            let in_turn = _mm_setr_epi8(0, 8, 1, 9, 2, 10, 3, 11, 4, 12, 5, 13, 6, 14, 7, 15);
            let first = _mm256_shuffle_epi8(first, _mm256_broadcastsi128_si256(in_turn));
            let last = _mm256_shuffle_epi8(last, _mm256_broadcastsi128_si256(in_turn));
            let even = _mm256_permute2x128_si256::<0x20>(first, last);
            let odd = _mm256_permute2x128_si256::<0x31>(first, last);
            let order = _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7);
            [
                _mm256_permutevar8x32_epi32(_mm256_unpacklo_epi16(even, odd), order),
                _mm256_permutevar8x32_epi32(_mm256_unpackhi_epi16(even, odd), order),
            ]
        });
        for (gap, lower) in BIT_EXCHANGES {
            words = Self(halves!(|x = words| {
                let (gap, lower) = (_mm_cvtsi32_si128(gap), _mm256_set1_epi64x(lower as i64));
                let change = _mm256_and_si256(_mm256_xor_si256(x, _mm256_srl_epi64(x, gap)), lower);
                _mm256_xor_si256(_mm256_xor_si256(x, change), _mm256_sll_epi64(change, gap))
            }));
        }
        Self(halves!(|x = words| _mm256_xor_si256(x, _mm256_set1_epi8(-1))))
    }

    #[inline(always)]
    fn store(self) -> Block {
        // SAFETY: both types are 64 bytes that may hold anything.
        unsafe { transmute::<[__m256i; 2], Block>(self.0) }
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(halves!(|x = self, y = other| _mm256_add_epi8(x, y)))
    }

    #[inline(always)]
    fn count_ones(self) -> Self {
        Self(halves!(|x = self| {
            let ones = _mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4);
            let (ones, nibble) = (_mm256_broadcastsi128_si256(ones), _mm256_set1_epi8(15));
            let (low, high) = (_mm256_and_si256(x, nibble), _mm256_and_si256(_mm256_srli_epi16(x, 4), nibble));
            _mm256_add_epi8(_mm256_shuffle_epi8(ones, low), _mm256_shuffle_epi8(ones, high))
        }))
    }

    #[inline(always)]
    fn any_high(self) -> bool {
        // SAFETY: an `Avx2` exists, which takes a `HasAvx2` to make.
        unsafe { _mm256_movemask_epi8(_mm256_or_si256(self.0[0], self.0[1])) != 0 }
    }

    #[inline(always)]
    fn add_products(self, one: Self, other: Self) -> Self {
        // Two products of bytes below 128 fit a signed 16-bit word.
        Self(halves!(|sums = self, x = one, y = other| {
            _mm256_add_epi32(sums, _mm256_madd_epi16(_mm256_maddubs_epi16(x, y), _mm256_set1_epi16(1)))
        }))
    }
}
