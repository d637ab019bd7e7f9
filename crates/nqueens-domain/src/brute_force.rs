//! Generate and test.

use std::iter::FusedIterator;

use crate::Domain;

/// The iterator made by [`brute_force`].
#[derive(Clone, Debug)]
#[must_use = "iterators are lazy"]
pub struct BruteForce<P, D: Domain<P>, F> {
    domain: D,
    problem: P,
    accept: F,
    state: State<D::Candidate>,
}

#[derive(Clone, Debug)]
enum State<C> {
    Fresh,
    Yielded(C),
    Done,
}

/// The candidates that `accept` takes, in the domain's order. It searches only as far as it is asked to, and
/// clones only what it yields.
///
/// ```
/// use nqueens_domain::{brute_force, integers};
///
/// let divisors = brute_force(integers(|&n: &u32| 1..n), 28, |n, divisor| n % divisor == 0);
/// assert_eq!(divisors.sum::<u32>(), 28);
/// ```
pub fn brute_force<P, D, F>(domain: D, problem: P, accept: F) -> BruteForce<P, D, F>
where
    D: Domain<P>,
    F: FnMut(&P, &D::Candidate) -> bool,
{
    BruteForce { domain, problem, accept, state: State::Fresh }
}

impl<P, D, F> Iterator for BruteForce<P, D, F>
where
    D: Domain<P, Candidate: Clone>,
    F: FnMut(&P, &D::Candidate) -> bool,
{
    type Item = D::Candidate;

    fn next(&mut self) -> Option<D::Candidate> {
        let mut candidate = match std::mem::replace(&mut self.state, State::Done) {
            State::Fresh => self.domain.first(&self.problem)?,
            State::Yielded(last) => self.domain.next(&self.problem, last)?,
            State::Done => return None,
        };
        while !(self.accept)(&self.problem, &candidate) {
            candidate = self.domain.next(&self.problem, candidate)?;
        }
        self.state = State::Yielded(candidate.clone());
        Some(candidate)
    }
}

impl<P, D: Domain<P>, F> FusedIterator for BruteForce<P, D, F> where Self: Iterator {}
