#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod boards;
mod brute_force;
mod filter;
mod integers;
mod map;
mod product;
mod selections;

pub use boards::{permutation_boards, product_boards};
pub use brute_force::{BruteForce, brute_force};
pub use filter::{Filter, filter};
pub use integers::{Integers, integers};
pub use map::{Map, map};
pub use nqueens_board::types::*;
pub use product::{Power, Product, power, product};
pub use selections::{Combinations, Permutations, Subsets, combinations, permutations, subsets};

/// A finite search space for problems of type `P`, in a fixed order.
///
/// A domain holds no position: the candidate is the whole state, so a search can go on from any candidate
/// that the domain gave for the same problem.
///
/// ```
/// use nqueens_domain::{Domain, permutations};
///
/// let orders = permutations(|&n: &u32| n);
/// assert_eq!(orders.first(&3), Some(vec![0, 1, 2]));
/// assert_eq!(orders.next(&3, vec![0, 2, 1]), Some(vec![1, 0, 2]));
/// assert_eq!(orders.next(&3, vec![2, 1, 0]), None);
/// ```
pub trait Domain<P> {
    /// What the domain holds.
    type Candidate;

    /// The first candidate, or `None` if there is none.
    fn first(&self, problem: &P) -> Option<Self::Candidate>;

    /// Steps a candidate in place. From the last it wraps round to the first and returns `false`, as a wheel
    /// of an odometer does, which lets a product carry without allocating.
    fn advance(&self, problem: &P, candidate: &mut Self::Candidate) -> bool;

    /// The candidate after this one, or `None` after the last.
    // Out of line, moving the candidate in and out costs more than a step and its test together.
    #[inline(always)]
    fn next(&self, problem: &P, mut candidate: Self::Candidate) -> Option<Self::Candidate> {
        self.advance(problem, &mut candidate).then_some(candidate)
    }
}
