//! NEON, with two registers to a vector.

use std::arch::aarch64::*;
use std::ops::{BitAnd, BitXor};

use super::{Block, Vector};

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
pub(super) struct Neon([uint8x16_t; 2]);

/// Applies intrinsics that touch no memory to each half of some vectors.
macro_rules! halves {
    (|$($name:ident = $vector:ident),*| $code:expr) => {
        // SAFETY: used only where a `Neon` exists, which takes a `HasNeon` to make.
        Neon(unsafe { [{ $(let $name = $vector.0[0];)* $code }, { $(let $name = $vector.0[1];)* $code }] })
    };
}

impl BitAnd for Neon {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        halves!(|x = self, y = other| vandq_u8(x, y))
    }
}

impl BitXor for Neon {
    type Output = Self;

    #[inline(always)]
    fn bitxor(self, other: Self) -> Self {
        halves!(|x = self, y = other| veorq_u8(x, y))
    }
}

impl Vector for Neon {
    type Proof = HasNeon;

    #[inline(never)]
    fn enter<R>(_: HasNeon, code: impl FnOnce() -> R) -> R {
        code()
    }

    #[inline(always)]
    fn load(_: HasNeon, block: &Block) -> Self {
        // SAFETY: both types are 32 bytes that may hold anything.
        Self(unsafe { std::mem::transmute::<Block, [uint8x16_t; 2]>(*block) })
    }

    #[inline(always)]
    fn load_halves(_: HasNeon, low: &[u64; 2], high: &[u64; 2]) -> Self {
        // SAFETY: both types are 32 bytes that may hold anything.
        Self(unsafe { std::mem::transmute::<[[u64; 2]; 2], [uint8x16_t; 2]>([*low, *high]) })
    }

    #[inline(always)]
    fn store(self) -> Block {
        // SAFETY: both types are 32 bytes that may hold anything.
        unsafe { std::mem::transmute::<[uint8x16_t; 2], Block>(self.0) }
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        halves!(|x = self, y = other| vaddq_u8(x, y))
    }

    #[inline(always)]
    fn count_ones(self) -> Self {
        halves!(|x = self| vcntq_u8(x))
    }

    #[inline(always)]
    fn any_high(self) -> bool {
        // SAFETY: a `Neon` exists, which takes a `HasNeon` to make.
        unsafe { vmaxvq_u8(vorrq_u8(self.0[0], self.0[1])) >= 128 }
    }

    #[inline(always)]
    fn nonzero_bytes(self) -> u32 {
        // Give each byte its bit, then add neighbors until eight bytes are one.
        let bits = halves!(|x = self| vandq_u8(vtstq_u8(x, x), vreinterpretq_u8_u64(vdupq_n_u64(0x8040_2010_0804_0201))));
        // SAFETY: a `Neon` exists, which takes a `HasNeon` to make.
        unsafe {
            let twos = vpaddq_u8(bits.0[0], bits.0[1]);
            let fours = vpaddq_u8(twos, twos);
            vgetq_lane_u32::<0>(vreinterpretq_u32_u8(vpaddq_u8(fours, fours)))
        }
    }

    #[inline(always)]
    fn shift_left<const BITS: i32>(self) -> Self {
        halves!(|x = self| vreinterpretq_u8_u64(vshlq_n_u64::<BITS>(vreinterpretq_u64_u8(x))))
    }

    #[inline(always)]
    fn shift_right<const BITS: i32>(self) -> Self {
        halves!(|x = self| vreinterpretq_u8_u64(vshrq_n_u64::<BITS>(vreinterpretq_u64_u8(x))))
    }

    #[inline(always)]
    fn interleave(self, other: Self) -> [Self; 2] {
        [halves!(|x = self, y = other| vzip1q_u8(x, y)), halves!(|x = self, y = other| vzip2q_u8(x, y))]
    }

    #[inline(always)]
    fn exchange_halves(self, other: Self) -> [Self; 2] {
        [Self([self.0[0], other.0[0]]), Self([self.0[1], other.0[1]])]
    }

    #[inline(always)]
    fn add_products(self, one: Self, other: Self) -> Self {
        halves!(|sums = self, x = one, y = other| {
            let pairs = vmlal_high_u8(vmull_u8(vget_low_u8(x), vget_low_u8(y)), x, y);
            vreinterpretq_u8_u32(vpadalq_u16(vreinterpretq_u32_u8(sums), pairs))
        })
    }
}
