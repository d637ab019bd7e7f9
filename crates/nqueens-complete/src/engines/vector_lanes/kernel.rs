//! The vector operations of the lane search, and their portable form.

use std::fmt::Debug;

/// The squares that a lane holds. A longer line gets no lane, and is filled through the lines that cross it.
pub(crate) const WIDTH: u16 = 16;

/// 64 lanes. A lane is a line, with a bit for each of its open squares.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(64))]
pub(super) struct Block(pub(super) [u16; 64]);

/// A value of such a type proves that the processor can run its methods.
pub(super) trait Kernel: Copy + Debug + Send + Sync + 'static {
    /// A bit for each lane that has no more than `squares` bits.
    fn at_most(self, block: &Block, squares: usize) -> u64;

    /// The sum of the weights of the lanes of `open` that have a bit which `survivors` lacks. It fits 16 bits.
    fn damage<const B: usize>(self, open: &[Block; B], survivors: &[Block; B], weights: &[Block; B]) -> u16;

    /// Calls `body` with this kernel's instructions allowed in it. They reach only what is inlined.
    fn enable<T>(self, body: impl FnOnce() -> T) -> T;
}

/// The lane without its `count` lowest bits.
#[inline(always)]
pub(super) fn without(lane: u16, count: usize) -> u16 {
    (0..count).fold(lane, |lane, _| lane & lane.wrapping_sub(1))
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Portable;

impl Kernel for Portable {
    #[inline(always)]
    fn at_most(self, block: &Block, squares: usize) -> u64 {
        let mut flags = [0; 64];
        for (flag, &lane) in flags.iter_mut().zip(&block.0) {
            *flag = u8::from(without(lane, squares) == 0);
        }
        // The product gathers the low bits of eight bytes in its top byte.
        let gather = |&eight: &[u8; 8]| u64::from_le_bytes(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
        flags.as_chunks().0.iter().rev().fold(0, |mask, eight| mask << 8 | gather(eight))
    }

    #[inline(always)]
    fn damage<const B: usize>(self, open: &[Block; B], survivors: &[Block; B], weights: &[Block; B]) -> u16 {
        let mut sum: u16 = 0;
        for ((open, survivors), weights) in open.iter().zip(survivors).zip(weights) {
            for lane in 0..64 {
                let hit = u16::from(open.0[lane] & !survivors.0[lane] != 0);
                sum = sum.wrapping_add(weights.0[lane] & hit.wrapping_neg());
            }
        }
        sum
    }

    fn enable<T>(self, body: impl FnOnce() -> T) -> T {
        body()
    }
}
