//! Which sets of diagonals of one direction a solution could use.
//!
//! A diagonal's offset is its signed distance from the longest one. The offsets of the missing queens have a
//! sum that the open rows and columns fix, and the squares of both directions' offsets add up to
//! [`Residual::spread`](crate::residual::Residual::spread).

use std::ops::{ControlFlow, RangeInclusive};

use crate::random::Random;

/// A set of diagonals with the right size and sum.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Subset {
    /// A bit for each diagonal, by its index among the open ones.
    pub(crate) members: u128,
    /// The sum of the squares of their offsets.
    pub(crate) spread: i32,
}

#[derive(Debug)]
pub(crate) struct Moments {
    offsets: Vec<i32>,
    queens: usize,
    sum: i32,
    /// No set's sum is further from 0.
    reach: i32,
    /// By first diagonal allowed, size and sum: the least spread of such a set, or `i16::MAX` with none, and
    /// a bound on the greatest. Both saturate far above any spread that is wanted.
    least: Vec<i16>,
    most: Vec<i16>,
}

impl Moments {
    /// The largest board. Its spread, n(n² − 1)/3, fits an `i16`, and its tables take 16 MB a direction.
    pub(crate) const MAX_SIZE: usize = 40;

    pub(crate) fn new(offsets: Vec<i32>, queens: usize, sum: i32) -> Self {
        let side = |sign: i32| offsets.iter().map(|offset| (sign * offset).max(0)).sum::<i32>();
        let reach = side(1).max(side(-1));
        let width = 2 * reach as usize + 1;
        let layer = (queens + 1) * width;
        let fill = |none: i16, better: fn(i16, i16) -> i16| {
            let mut table = vec![none; (offsets.len() + 1) * layer];
            table[offsets.len() * layer + reach as usize] = 0;
            for (index, &offset) in offsets.iter().enumerate().rev() {
                let (with, without) = table[index * layer..][..2 * layer].split_at_mut(layer);
                with.copy_from_slice(without);
                for (with, fewer) in with.chunks_mut(width).skip(1).zip(without.chunks(width)) {
                    let sums =
                        with[offset.max(0) as usize..].iter_mut().zip(&fewer[(-offset).max(0) as usize..]);
                    sums.for_each(|(with, fewer)| {
                        *with = better(*with, fewer.saturating_add((offset * offset) as i16))
                    });
                }
            }
            table
        };
        let (least, most) = (fill(i16::MAX, i16::min), fill(i16::MIN, i16::max));
        Self { offsets, queens, sum, reach, least, most }
    }

    /// Bounds on the spread of any subset, or `None` when there is none.
    pub(crate) fn spreads(&self) -> Option<RangeInclusive<i32>> {
        self.bounds(0, self.queens, self.sum)
    }

    #[inline]
    fn bounds(&self, first: usize, size: usize, sum: i32) -> Option<RangeInclusive<i32>> {
        if sum.abs() > self.reach {
            return None;
        }
        let at =
            (first * (self.queens + 1) + size) * (2 * self.reach as usize + 1) + (sum + self.reach) as usize;
        (self.least[at] < i16::MAX).then(|| self.least[at].into()..=self.most[at].into())
    }

    /// How many of a subset's offsets have this parity.
    pub(crate) fn with_parity(&self, subset: Subset, parity: i32) -> u32 {
        let matching = |(index, offset): (usize, &i32)| {
            u32::from((offset ^ parity) & 1 == 0) & (subset.members >> index) as u32
        };
        self.offsets.iter().enumerate().map(matching).sum()
    }

    /// Visits the subsets with a spread in `wanted`, in a random order if given a generator. Breaks when the
    /// visitor does, or when the steps run out.
    pub(crate) fn walk(
        &self,
        wanted: RangeInclusive<i32>,
        mut steps: usize,
        mut random: Option<&mut Random>,
        mut visit: impl FnMut(Subset) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let mut stack = vec![(0, self.queens, self.sum, Subset { members: 0, spread: 0 })];
        while let Some((next, size, sum, subset)) = stack.pop() {
            let Some(rest) = self.bounds(next, size, sum) else { continue };
            if subset.spread + rest.start() > *wanted.end() || subset.spread + rest.end() < *wanted.start() {
                continue;
            }
            if size == 0 {
                visit(subset)?;
                continue;
            }
            steps = steps.checked_sub(1).map_or(ControlFlow::Break(()), ControlFlow::Continue)?;
            let offset = self.offsets[next];
            let more =
                Subset { members: subset.members | 1 << next, spread: subset.spread + offset * offset };
            let mut ways = [(next + 1, size, sum, subset), (next + 1, size - 1, sum - offset, more)];
            // Offsets run outward, and solutions use most of the long diagonals.
            if random.as_mut().is_some_and(|random| random.below(8) == 0) {
                ways.reverse();
            }
            stack.extend(ways);
        }
        ControlFlow::Continue(())
    }
}
