//! WebAssembly's SIMD, with four registers to a vector.
//!
//! A module cannot ask for it at run time: an engine that lacks it refuses the whole module. So this file is compiled
//! only with `-Ctarget-feature=+simd128`, and needs no proof.

use std::arch::wasm32::*;
use std::mem::transmute;
use std::ops::{BitAnd, BitXor};

use super::vector::{BIT_EXCHANGES, Block, LANES, Square, Vector, shuffle};

#[derive(Clone, Copy)]
pub(super) struct Simd128([v128; 4]);

/// Applies some code to each quarter of some vectors.
macro_rules! quarters {
    (|$($name:ident = $vector:ident),*| $code:expr) => {
        Simd128(std::array::from_fn(#[inline(always)] |quarter| { $(let $name = $vector.0[quarter];)* $code }))
    };
}

#[inline(always)]
fn quarter(block: &Block, at: usize) -> v128 {
    // SAFETY: the read is of 16 bytes within the block.
    unsafe { v128_load(block.0.as_chunks::<16>().0[at].as_ptr().cast()) }
}

/// The bits that four blocks all have in one quarter.
#[inline(always)]
fn common([a, b, c, d]: [&Block; 4], at: usize) -> v128 {
    v128_and(v128_and(quarter(a, at), quarter(b, at)), v128_and(quarter(c, at), quarter(d, at)))
}

/// The bytes of two registers in turn: first their low halves, then their high halves.
#[inline(always)]
fn interleave(x: v128, y: v128) -> [v128; 2] {
    [
        i8x16_shuffle::<0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23>(x, y),
        i8x16_shuffle::<8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31>(x, y),
    ]
}

impl BitAnd for Simd128 {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        quarters!(|x = self, y = other| v128_and(x, y))
    }
}

impl BitXor for Simd128 {
    type Output = Self;

    #[inline(always)]
    fn bitxor(self, other: Self) -> Self {
        quarters!(|x = self, y = other| v128_xor(x, y))
    }
}

// SAFETY: `keep_free` and `select` give one bit, and one place, to each of eight masks.
unsafe impl Vector for Simd128 {
    type Proof = ();

    #[inline(never)]
    fn enter<R>((): (), code: impl FnOnce() -> R) -> R {
        code()
    }

    #[inline(always)]
    fn keep_free((): (), masks: &[u64; 8], diagonals: u64, added: u64, out: &mut [u64; 8]) -> u32 {
        let mut free: u32 = 0;
        for at in [0, 2, 4, 6] {
            // SAFETY: two words are read, and two are written after at most six.
            unsafe {
                let pair = v128_load(masks[at..].as_ptr().cast());
                let is_free = u64x2_eq(v128_and(pair, u64x2_splat(diagonals)), u64x2_splat(0));
                // The second takes the place of the first, unless that one is kept.
                let kept = v128_bitselect(pair, u64x2_shuffle::<1, 1>(pair, pair), is_free);
                let to = out.as_mut_ptr().add(free.count_ones() as usize);
                v128_store(to.cast(), v128_or(kept, u64x2_splat(added)));
                free |= u32::from(u64x2_bitmask(is_free)) << at;
            }
        }
        free
    }

    /// One quarter after another, or the engine would run out of registers. Counting ones is dear on x86-64, so a
    /// carry-save adder first makes two registers of three.
    #[inline(always)]
    fn add_common_ones<'a, const L: usize>(
        (): (),
        bytes: &mut Block,
        layers: impl Fn(usize) -> [&'a Block; 4],
    ) -> Self {
        let mut sums = Self::load((), &Block::ZERO);
        for at in 0..4 {
            let (mut ones, mut twos) = (common(layers(0), at), u8x16_splat(0));
            for pair in 0..(L - 1) / 2 {
                let (one, other) = (common(layers(2 * pair + 1), at), common(layers(2 * pair + 2), at));
                let differ = v128_xor(one, other);
                twos = u8x16_add(twos, u8x16_popcnt(v128_bitselect(ones, one, differ)));
                ones = v128_xor(ones, differ);
            }
            let mut sum = u8x16_add(u16x8_shl(twos, 1), u8x16_popcnt(ones));
            if L.is_multiple_of(2) {
                sum = u8x16_add(sum, u8x16_popcnt(common(layers(L - 1), at)));
            }
            sums.0[at] = u8x16_add(sum, quarter(bytes, at));
            // SAFETY: the write is of 16 bytes within the block.
            unsafe { v128_store(bytes.0[16 * at..].as_mut_ptr().cast(), sums.0[at]) };
        }
        sums
    }

    #[inline(always)]
    fn load((): (), block: &Block) -> Self {
        // SAFETY: both types are 64 bytes that may hold anything.
        Self(unsafe { transmute::<Block, [v128; 4]>(*block) })
    }

    #[inline(always)]
    fn transpose<'a>((): (), row: impl Fn(usize) -> &'a [u8; LANES], columns: &mut Square) {
        for (first, quarter) in (0..16).map(|piece| (piece / 4 * 16, piece % 4 * 16)) {
            // SAFETY: each read is of 16 bytes within a row, and each write within a column.
            unsafe {
                let mut pieces: [v128; 16] =
                    std::array::from_fn(|at| v128_load(row(first + at)[quarter..].as_ptr().cast()));
                shuffle(&mut pieces, interleave);
                for (column, piece) in columns[quarter..].iter_mut().zip(pieces) {
                    v128_store(column.0[first..].as_mut_ptr().cast(), piece);
                }
            }
        }
    }

    #[inline(always)]
    fn free_diagonals((): (), masks: &[u64; 8]) -> Self {
        // SAFETY: both types are 64 bytes that may hold anything.
        let mut words = Self(unsafe { transmute::<[u64; 8], [v128; 4]>(*masks) });
        // After three perfect shuffles, word j holds byte j of each mask.
        for _ in 0..3 {
            let ([a, b], [c, d]) = (interleave(words.0[0], words.0[2]), interleave(words.0[1], words.0[3]));
            words = Self([a, b, c, d]);
        }
        for (gap, lower) in BIT_EXCHANGES {
            words = quarters!(|x = words| {
                let change = v128_and(v128_xor(x, u64x2_shr(x, gap as u32)), u64x2_splat(lower));
                v128_xor(v128_xor(x, change), u64x2_shl(change, gap as u32))
            });
        }
        quarters!(|x = words| v128_not(x))
    }

    #[inline(always)]
    fn store(self) -> Block {
        // SAFETY: both types are 64 bytes that may hold anything.
        unsafe { transmute::<[v128; 4], Block>(self.0) }
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        quarters!(|x = self, y = other| u8x16_add(x, y))
    }

    #[inline(always)]
    fn count_ones(self) -> Self {
        quarters!(|x = self| u8x16_popcnt(x))
    }

    #[inline(always)]
    fn any_high(self) -> bool {
        u8x16_bitmask(v128_or(v128_or(self.0[0], self.0[1]), v128_or(self.0[2], self.0[3]))) != 0
    }

    #[inline(always)]
    fn add_products(self, one: Self, other: Self) -> Self {
        let (even, odd) = (|x| v128_and(x, u16x8_splat(0xff)), |x| u16x8_shr(x, 8));
        quarters!(|sums = self, x = one, y = other| {
            u32x4_add(sums, u32x4_add(i32x4_dot_i16x8(even(x), even(y)), i32x4_dot_i16x8(odd(x), odd(y))))
        })
    }
}
