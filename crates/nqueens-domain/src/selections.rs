//! The ways to order or choose the numbers 0..n, each in lexicographic order.

use crate::Domain;

/// The domain made by [`permutations`].
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Permutations<N>(N);

/// The n! orders of 0..n.
pub fn permutations<P, N: Fn(&P) -> u32>(n: N) -> Permutations<N> {
    Permutations(n)
}

impl<P, N: Fn(&P) -> u32> Domain<P> for Permutations<N> {
    type Candidate = Vec<u32>;

    fn first(&self, problem: &P) -> Option<Vec<u32>> {
        Some((0..(self.0)(problem)).collect())
    }

    #[inline]
    fn advance(&self, _: &P, order: &mut Vec<u32>) -> bool {
        // A descending tail is in its last order. Turn it round, and raise the entry before it by the least.
        let tail = order.windows(2).rposition(|pair| pair[0] < pair[1]).map_or(0, |at| at + 1);
        let (head, tail) = order.split_at_mut(tail);
        tail.reverse();
        let Some(pivot) = head.last_mut() else { return false };
        if let Some(greater) = tail.iter_mut().find(|entry| **entry > *pivot) {
            std::mem::swap(pivot, greater);
        }
        true
    }
}

/// The domain made by [`combinations`].
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Combinations<N, K>(N, K);

/// The C(n, k) ways to choose k of 0..n, each as an ascending list.
pub fn combinations<P, N: Fn(&P) -> u32, K: Fn(&P) -> u32>(n: N, k: K) -> Combinations<N, K> {
    Combinations(n, k)
}

impl<P, N: Fn(&P) -> u32, K: Fn(&P) -> u32> Domain<P> for Combinations<N, K> {
    type Candidate = Vec<u32>;

    fn first(&self, problem: &P) -> Option<Vec<u32>> {
        let k = (self.1)(problem);
        (k <= (self.0)(problem)).then(|| (0..k).collect())
    }

    #[inline]
    fn advance(&self, problem: &P, chosen: &mut Vec<u32>) -> bool {
        let slack = (self.0)(problem).saturating_sub(chosen.len() as u32);
        let movable = (0..chosen.len()).rfind(|&at| chosen[at] < slack + at as u32);
        let (from, value) = movable.map_or((0, 0), |at| (at, chosen[at] + 1));
        chosen[from..].iter_mut().zip(value..).for_each(|(entry, value)| *entry = value);
        movable.is_some()
    }
}

/// The domain made by [`subsets`].
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Subsets<N>(N);

/// The 2ⁿ subsets of 0..n, each as n flags that say which numbers are in it. The empty set comes first.
pub fn subsets<P, N: Fn(&P) -> u32>(n: N) -> Subsets<N> {
    Subsets(n)
}

impl<P, N: Fn(&P) -> u32> Domain<P> for Subsets<N> {
    type Candidate = Vec<bool>;

    fn first(&self, problem: &P) -> Option<Vec<bool>> {
        Some(vec![false; (self.0)(problem) as usize])
    }

    #[inline]
    fn advance(&self, _: &P, members: &mut Vec<bool>) -> bool {
        members.iter_mut().rev().any(|member| {
            *member = !*member;
            *member
        })
    }
}
