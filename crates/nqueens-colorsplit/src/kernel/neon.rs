//! NEON, with four registers to a vector.

use std::arch::aarch64::*;
use std::ops::{BitAnd, BitXor};

use super::vector::{BIT_EXCHANGES, Block, LANES, Square, Vector, shuffle};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct HasNeon(());

impl HasNeon {
    /// The casts between bytes and words below are written for the little end first.
    pub(super) fn detect() -> Option<Self> {
        (cfg!(target_endian = "little") && std::arch::is_aarch64_feature_detected!("neon"))
            .then_some(Self(()))
    }
}

#[derive(Clone, Copy)]
pub(super) struct Neon([uint8x16_t; 4]);

/// Applies intrinsics that touch no memory to each quarter of some vectors.
macro_rules! quarters {
    (|$($name:ident = $vector:ident),*| $code:expr) => {
        // SAFETY: used only where a `Neon` exists, which takes a `HasNeon` to make.
        Neon(std::array::from_fn(|quarter| unsafe { $(let $name = $vector.0[quarter];)* $code }))
    };
}

impl BitAnd for Neon {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        quarters!(|x = self, y = other| vandq_u8(x, y))
    }
}

impl BitXor for Neon {
    type Output = Self;

    #[inline(always)]
    fn bitxor(self, other: Self) -> Self {
        quarters!(|x = self, y = other| veorq_u8(x, y))
    }
}

// SAFETY: `keep_free` and `select` give one bit, and one place, to each of eight masks.
unsafe impl Vector for Neon {
    type Proof = HasNeon;

    #[inline(never)]
    fn enter<R>(_: HasNeon, code: impl FnOnce() -> R) -> R {
        code()
    }

    #[inline(always)]
    fn load(_: HasNeon, block: &Block) -> Self {
        // SAFETY: both types are 64 bytes that may hold anything.
        Self(unsafe { std::mem::transmute::<Block, [uint8x16_t; 4]>(*block) })
    }

    #[inline(always)]
    fn transpose<'a>(_: HasNeon, row: impl Fn(usize) -> &'a [u8; LANES], columns: &mut Square) {
        for (first, quarter) in (0..16).map(|piece| (piece / 4 * 16, piece % 4 * 16)) {
            // SAFETY: there is a proof. Each read is of 16 bytes within a row, and each write within a column.
            unsafe {
                let mut pieces: [uint8x16_t; 16] =
                    std::array::from_fn(|at| vld1q_u8(row(first + at)[quarter..].as_ptr()));
                shuffle(&mut pieces, |x, y| [vzip1q_u8(x, y), vzip2q_u8(x, y)]);
                for (column, piece) in columns[quarter..].iter_mut().zip(pieces) {
                    vst1q_u8(column.0[first..].as_mut_ptr(), piece);
                }
            }
        }
    }

    #[inline(always)]
    fn free_diagonals(_: HasNeon, masks: &[u64; 8]) -> Self {
        // SAFETY: there is a proof, and both types are 64 bytes that may hold anything.
        let mut words = Self(unsafe {
            // Word j is to hold byte j of each mask.
            let masks = std::mem::transmute::<[u64; 8], uint8x16x4_t>(*masks);
            let first = vcombine_u8(vcreate_u8(0x3830_2820_1810_0800), vcreate_u8(0x3931_2921_1911_0901));
            [0, 2, 4, 6].map(|byte| vqtbl4q_u8(masks, vaddq_u8(first, vdupq_n_u8(byte))))
        });
        for (gap, lower) in BIT_EXCHANGES {
            words = quarters!(|x = words| {
                let (x, gap) = (vreinterpretq_u64_u8(x), vdupq_n_s64(gap.into()));
                let change = vandq_u64(veorq_u64(x, vshlq_u64(x, vnegq_s64(gap))), vdupq_n_u64(lower));
                vreinterpretq_u8_u64(veorq_u64(veorq_u64(x, change), vshlq_u64(change, gap)))
            });
        }
        quarters!(|x = words| vmvnq_u8(x))
    }

    #[inline(always)]
    fn store(self) -> Block {
        // SAFETY: both types are 64 bytes that may hold anything.
        unsafe { std::mem::transmute::<[uint8x16_t; 4], Block>(self.0) }
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        quarters!(|x = self, y = other| vaddq_u8(x, y))
    }

    #[inline(always)]
    fn count_ones(self) -> Self {
        quarters!(|x = self| vcntq_u8(x))
    }

    #[inline(always)]
    fn any_high(self) -> bool {
        // SAFETY: a `Neon` exists, which takes a `HasNeon` to make.
        unsafe { vmaxvq_u8(vorrq_u8(vorrq_u8(self.0[0], self.0[1]), vorrq_u8(self.0[2], self.0[3]))) >= 128 }
    }

    #[inline(always)]
    fn add_products(self, one: Self, other: Self) -> Self {
        quarters!(|sums = self, x = one, y = other| {
            let pairs = vmlal_high_u8(vmull_u8(vget_low_u8(x), vget_low_u8(y)), x, y);
            vreinterpretq_u8_u32(vpadalq_u16(vreinterpretq_u32_u8(sums), pairs))
        })
    }
}
