//! The source of chance.

use nqueens_board::Size;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

/// Seeded random choices. It turns bits into choices itself, so that no release of `rand` can change a run.
#[derive(Clone, Debug)]
pub struct Random(Xoshiro256PlusPlus);

impl Random {
    /// The same seed gives the same choices.
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// One of the first `count` numbers from 0.
    pub(crate) fn below(&mut self, count: u32) -> u32 {
        (self.fraction() * f64::from(count)) as u32
    }

    /// A column for each row.
    pub(crate) fn columns(&mut self, size: Size) -> impl Iterator<Item = u32> {
        size.rows().map(move |_| self.below(size.get()))
    }

    /// `true` with this probability.
    pub(crate) fn happens(&mut self, probability: f64) -> bool {
        self.fraction() < probability
    }

    /// From 0 up to but not including 1.
    fn fraction(&mut self) -> f64 {
        (self.0.next_u64() >> 11) as f64 / (1_u64 << 53) as f64
    }
}
