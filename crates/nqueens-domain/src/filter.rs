//! Part of a domain.

use crate::Domain;

/// The domain made by [`filter`].
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Filter<D, F> {
    inner: D,
    keep: F,
}

/// The candidates of `inner` that `keep` accepts. The others are still visited.
pub fn filter<P, D: Domain<P>, F: Fn(&P, &D::Candidate) -> bool>(inner: D, keep: F) -> Filter<D, F> {
    Filter { inner, keep }
}

impl<D, F> Filter<D, F> {
    /// Steps to the next candidate that is kept. `false` if the inner domain wrapped first.
    #[inline]
    fn seek<P>(&self, problem: &P, candidate: &mut D::Candidate) -> bool
    where
        D: Domain<P>,
        F: Fn(&P, &D::Candidate) -> bool,
    {
        while self.inner.advance(problem, candidate) {
            if (self.keep)(problem, candidate) {
                return true;
            }
        }
        false
    }
}

impl<P, D: Domain<P>, F: Fn(&P, &D::Candidate) -> bool> Domain<P> for Filter<D, F> {
    type Candidate = D::Candidate;

    fn first(&self, problem: &P) -> Option<D::Candidate> {
        let mut candidate = self.inner.first(problem)?;
        ((self.keep)(problem, &candidate) || self.seek(problem, &mut candidate)).then_some(candidate)
    }

    #[inline]
    fn advance(&self, problem: &P, candidate: &mut D::Candidate) -> bool {
        let stepped = self.seek(problem, candidate);
        if !stepped && !(self.keep)(problem, candidate) {
            self.seek(problem, candidate);
        }
        stepped
    }

    /// Does not wrap, which would visit the leading candidates a second time.
    #[inline]
    fn next(&self, problem: &P, mut candidate: D::Candidate) -> Option<D::Candidate> {
        self.seek(problem, &mut candidate).then_some(candidate)
    }
}
