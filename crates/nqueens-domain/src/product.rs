//! Cartesian products. The last factor changes fastest, so the order is lexicographic.

use crate::Domain;

/// The domain made by [`product`].
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Product<Factors>(Factors);

/// One candidate from each factor.
///
/// A tuple of up to 12 domains of any types gives tuples. A `Vec` of any number of domains gives `Vec`s.
pub fn product<Factors>(factors: Factors) -> Product<Factors> {
    Product(factors)
}

impl<P, D: Domain<P>> Domain<P> for Product<Vec<D>> {
    type Candidate = Vec<D::Candidate>;

    fn first(&self, problem: &P) -> Option<Self::Candidate> {
        self.0.iter().map(|factor| factor.first(problem)).collect()
    }

    #[inline]
    fn advance(&self, problem: &P, candidate: &mut Self::Candidate) -> bool {
        self.0.iter().zip(candidate).rev().any(|(factor, part)| factor.advance(problem, part))
    }
}

/// Implements the product for each longer tuple in turn, keeping the indices in reverse for the carry.
macro_rules! tuples {
    ([$($done:tt)*] [$($reversed:tt)*]) => {};
    ([$($factor:ident $index:tt)*] [$($reversed:tt)*] $last:ident $at:tt $($rest:tt)*) => {
        impl<P, $($factor: Domain<P>,)* $last: Domain<P>> Domain<P> for Product<($($factor,)* $last,)> {
            type Candidate = ($($factor::Candidate,)* $last::Candidate,);

            fn first(&self, problem: &P) -> Option<Self::Candidate> {
                Some(($(self.0.$index.first(problem)?,)* self.0.$at.first(problem)?,))
            }

            #[inline]
            fn advance(&self, problem: &P, candidate: &mut Self::Candidate) -> bool {
                self.0.$at.advance(problem, &mut candidate.$at)
                    $(|| self.0.$reversed.advance(problem, &mut candidate.$reversed))*
            }
        }
        tuples!([$($factor $index)* $last $at] [$at $($reversed)*] $($rest)*);
    };
}

tuples!([] [] A 0 B 1 C 2 D 3 E 4 F 5 G 6 H 7 I 8 J 9 K 10 L 11);

/// The domain made by [`power`].
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Power<D, F> {
    factor: D,
    length: F,
}

/// The product of a domain with itself, as many times as the problem asks.
pub fn power<P, D: Domain<P>, F: Fn(&P) -> u32>(factor: D, length: F) -> Power<D, F> {
    Power { factor, length }
}

impl<P, D: Domain<P>, F: Fn(&P) -> u32> Domain<P> for Power<D, F> {
    type Candidate = Vec<D::Candidate>;

    fn first(&self, problem: &P) -> Option<Self::Candidate> {
        (0..(self.length)(problem)).map(|_| self.factor.first(problem)).collect()
    }

    #[inline]
    fn advance(&self, problem: &P, candidate: &mut Self::Candidate) -> bool {
        candidate.iter_mut().rev().any(|part| self.factor.advance(problem, part))
    }
}
