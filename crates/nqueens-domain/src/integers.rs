//! A range of integers.

use std::ops::{AddAssign, Range};

use crate::Domain;

/// The domain made by [`integers`].
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Integers<F>(F);

/// The integers of a range, ascending. The range may depend on the problem.
pub fn integers<P, T, F: Fn(&P) -> Range<T>>(range: F) -> Integers<F> {
    Integers(range)
}

impl<P, T, F> Domain<P> for Integers<F>
where
    F: Fn(&P) -> Range<T>,
    // `From<bool>` is the 1 that every integer type has.
    T: Ord + AddAssign + From<bool>,
{
    type Candidate = T;

    fn first(&self, problem: &P) -> Option<T> {
        let range = (self.0)(problem);
        (range.start < range.end).then_some(range.start)
    }

    #[inline]
    fn advance(&self, problem: &P, candidate: &mut T) -> bool {
        let range = (self.0)(problem);
        *candidate += T::from(true);
        let inside = *candidate < range.end;
        if !inside {
            *candidate = range.start;
        }
        inside
    }
}
