//! Seeded choices. Ranges are drawn here, so that a seed's results do not change with `rand`'s sampling.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

#[derive(Debug)]
pub(crate) struct Random(Xoshiro256PlusPlus);

impl Random {
    /// One of a seed's independent streams. Each piece of work has its own, whichever thread runs it.
    pub(crate) fn new(seed: u64, stream: u64) -> Self {
        let mixed = Xoshiro256PlusPlus::seed_from_u64(seed).next_u64();
        Self(Xoshiro256PlusPlus::seed_from_u64(mixed ^ stream))
    }

    /// A number in `0..bound`, each with exactly the same chance. `bound` is not 0.
    pub(crate) fn below(&mut self, bound: u64) -> u64 {
        let mask = u64::MAX >> bound.leading_zeros();
        loop {
            let number = self.0.next_u64() & mask;
            if number < bound {
                return number;
            }
        }
    }

    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last as u64 + 1) as usize);
        }
    }

    /// A number below each bound, with its fair chance to within 2⁻³².
    #[inline(always)]
    pub(crate) fn each_below<const N: usize>(&mut self, bounds: [u32; N]) -> [u32; N] {
        let mut bits = [0; N];
        for pair in bits.as_chunks_mut().0 {
            let word = self.0.next_u64();
            *pair = [word as u32, (word >> 32) as u32];
        }
        for (bits, bound) in bits.iter_mut().zip(bounds) {
            *bits = ((u64::from(*bits) * u64::from(bound)) >> 32) as u32;
        }
        bits
    }

    /// A number from 0 up to, and not including, 1.
    #[inline]
    pub(crate) fn fraction(&mut self) -> f64 {
        (self.0.next_u64() >> 11) as f64 / (1_u64 << 53) as f64
    }
}
