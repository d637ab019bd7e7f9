//! A domain seen through a change of type.

use crate::Domain;

/// The domain made by [`map`].
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Map<D, Up, Down> {
    inner: D,
    up: Up,
    down: Down,
}

/// Each candidate of `inner`, passed through `up`. `down` must undo `up`.
///
/// A step moves the candidate down and up again, leaving `T::default()` in its place meanwhile.
///
/// ```
/// use nqueens_domain::{brute_force, integers, map};
///
/// let evens = map(integers(|&count: &u32| 0..count), |half| 2 * half, |even| even / 2);
/// assert!(brute_force(evens, 4, |_, _| true).eq([0, 2, 4, 6]));
/// ```
pub fn map<P, D, T, Up, Down>(inner: D, up: Up, down: Down) -> Map<D, Up, Down>
where
    D: Domain<P>,
    Up: Fn(D::Candidate) -> T,
    Down: Fn(T) -> D::Candidate,
{
    Map { inner, up, down }
}

impl<P, D, T, Up, Down> Domain<P> for Map<D, Up, Down>
where
    D: Domain<P>,
    T: Default,
    Up: Fn(D::Candidate) -> T,
    Down: Fn(T) -> D::Candidate,
{
    type Candidate = T;

    fn first(&self, problem: &P) -> Option<T> {
        self.inner.first(problem).map(&self.up)
    }

    #[inline]
    fn advance(&self, problem: &P, candidate: &mut T) -> bool {
        let mut inner = (self.down)(std::mem::take(candidate));
        let stepped = self.inner.advance(problem, &mut inner);
        *candidate = (self.up)(inner);
        stepped
    }
}
