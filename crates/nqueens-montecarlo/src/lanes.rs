//! Sixteen numbers that are worked on at once. It is plain Rust, which the compiler turns into vector code.

use std::ops::{Add, BitAnd, BitOr, Mul, Not, Shl, Shr, Sub};

pub(crate) const LANES: usize = 16;

/// Arithmetic wraps. A comparison gives a mask: all ones where it holds, and 0 elsewhere.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
pub(crate) struct Lanes(pub(crate) [u32; LANES]);

impl Lanes {
    pub(crate) const ZERO: Self = Self::all(0);

    #[inline(always)]
    pub(crate) const fn all(value: u32) -> Self {
        Self([value; LANES])
    }

    #[inline(always)]
    pub(crate) fn zip(mut self, other: Self, combine: impl Fn(u32, u32) -> u32) -> Self {
        for lane in 0..LANES {
            self.0[lane] = combine(self.0[lane], other.0[lane]);
        }
        self
    }

    #[inline(always)]
    pub(crate) fn map(self, change: impl Fn(u32) -> u32) -> Self {
        self.zip(self, |value, _| change(value))
    }

    /// As [`Self::zip`], on lanes that hold the bits of floats.
    #[inline(always)]
    pub(crate) fn zip_floats(self, other: Self, combine: impl Fn(f32, f32) -> f32) -> Self {
        self.zip(other, |one, other| combine(f32::from_bits(one), f32::from_bits(other)).to_bits())
    }

    /// The bits of the nearest floats, for numbers below 2³¹.
    #[inline(always)]
    pub(crate) fn to_floats(self) -> Self {
        self.map(|value| (value.cast_signed() as f32).to_bits())
    }

    #[inline(always)]
    pub(crate) fn count_ones(self) -> Self {
        self.map(u32::count_ones)
    }

    #[inline(always)]
    pub(crate) fn equals(self, other: Self) -> Self {
        self.zip(other, |one, other| u32::from(one == other).wrapping_neg())
    }

    /// Compares numbers below 2³¹.
    #[inline(always)]
    pub(crate) fn less_than(self, other: Self) -> Self {
        (self - other).map(|difference| (difference.cast_signed() >> 31).cast_unsigned())
    }

    /// Takes `yes` where this mask is set, and `no` elsewhere.
    #[inline(always)]
    pub(crate) fn select(self, yes: Self, no: Self) -> Self {
        self & yes | !self & no
    }
}

/// Goes in a loop over lanes. Without it the compiler vectorizes across the loop instead, by gathering and
/// scattering single numbers, which is three times as slow.
#[inline(always)]
pub(crate) fn keep_lanes_whole() {
    std::hint::black_box(());
}

macro_rules! operators {
    ($($operator:ident $method:ident $scalar:ident),*) => {$(
        impl $operator for Lanes {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                self.zip(other, u32::$scalar)
            }
        }

        impl $operator<u32> for Lanes {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: u32) -> Self {
                self.map(|value| value.$scalar(other))
            }
        }
    )*};
}

operators!(
    Add add wrapping_add, Sub sub wrapping_sub, Mul mul wrapping_mul, Shl shl wrapping_shl,
    Shr shr wrapping_shr, BitAnd bitand bitand, BitOr bitor bitor
);

impl Not for Lanes {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self.map(u32::not)
    }
}
