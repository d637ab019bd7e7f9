//! The six rungs and the sizes of their spaces.

use nqueens_board::Size;

/// A space to search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rung {
    /// All 2^(n²) sets of squares.
    Subsets,
    /// All C(n², n) sets of n squares.
    Combinations,
    /// All nⁿ boards with one queen in each row.
    Product,
    /// The same nⁿ, filtered to distinct columns before the diagonal test.
    DistinctColumns,
    /// All n! boards with one queen in each row and each column.
    #[default]
    Permutations,
    /// The same n!, from the itertools crate.
    Itertools,
}

impl Rung {
    /// Every rung, from the largest space down.
    pub const ALL: &[Self] = &[
        Self::Subsets,
        Self::Combinations,
        Self::Product,
        Self::DistinctColumns,
        Self::Permutations,
        Self::Itertools,
    ];

    /// How many candidates a whole search would visit, or `None` if that is more than about 10³⁶.
    ///
    /// ```
    /// use nqueens_bruteforce::{Rung, Size};
    ///
    /// assert_eq!(Rung::Combinations.candidates(Size::new(8)), Some(4_426_165_368));
    /// ```
    pub fn candidates(self, size: Size) -> Option<u128> {
        let n = u128::from(size.get());
        match self {
            Self::Subsets => 2u128.checked_pow(size.get().checked_pow(2)?),
            Self::Combinations => {
                (0..n).try_fold(1u128, |ways, k| Some(ways.checked_mul(n * n - k)? / (k + 1)))
            }
            Self::Product | Self::DistinctColumns => n.checked_pow(size.get()),
            Self::Permutations | Self::Itertools => (1..=n).try_fold(1, u128::checked_mul),
        }
    }

    /// The natural logarithm of that number, at any size. 2^(n²) itself is past an `f64` at n = 32.
    pub fn ln_candidates(self, size: Size) -> f64 {
        let n = f64::from(size.get());
        let ln_product = |factor: &dyn Fn(f64) -> f64| (0..size.get()).map(|k| factor(k.into()).ln()).sum();
        match self {
            Self::Subsets => n * n * std::f64::consts::LN_2,
            Self::Combinations => ln_product(&|k| (n * n - k) / (k + 1.0)),
            Self::Product | Self::DistinctColumns => ln_product(&|_| n),
            Self::Permutations | Self::Itertools => ln_product(&|k| k + 1.0),
        }
    }
}
