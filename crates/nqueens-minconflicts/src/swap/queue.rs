//! The unused columns, in the order in which the sweep tries them. One that misses goes to the back.

use std::collections::VecDeque;

use super::shuffle::Shuffle;
use crate::memory::{Refused, reserve};
use crate::random::Random;

/// The sweep may look this far past the columns that are ready.
pub(super) const AHEAD: usize = 16;

/// Columns tried at a time. A fixed number, since the end of a loop that varies is a mispredicted branch.
pub(super) const ROUND: usize = 32;

const FRONT: usize = 1024;

pub(super) struct Queue {
    /// `front[next..end]` is ready. Then comes what is left of `shuffle`, and then `back`.
    front: [u32; FRONT + ROUND + AHEAD],
    next: usize,
    end: usize,
    shuffle: Option<Shuffle>,
    back: VecDeque<u32>,
    /// The length that `back` keeps within, short of the columns in `front`.
    limit: usize,
}

impl Queue {
    pub(super) fn memory(limit: usize) -> u64 {
        4 * (limit + FRONT) as u64
    }

    /// An empty queue that can hold that many columns, beside those of a [`Shuffle`].
    pub(super) fn reserve(limit: usize) -> Result<Self, Refused> {
        let back = reserve(limit + FRONT)?.into();
        Ok(Self { front: [0; _], next: 0, end: 0, shuffle: None, back, limit })
    }

    /// Starts again with these columns, shuffled by Fisher and Yates's method.
    pub(super) fn list(&mut self, columns: impl Iterator<Item = u32>, random: &mut Random) {
        self.compute(None);
        for (index, column) in columns.enumerate() {
            self.back.push_back(column);
            self.back.swap(index, random.below(index + 1));
        }
    }

    /// Starts again with the columns of a shuffle.
    pub(super) fn compute(&mut self, shuffle: Option<Shuffle>) {
        self.back.clear();
        (self.next, self.end, self.shuffle) = (0, 0, shuffle);
    }

    /// The next columns, and how many of them are ready: a whole round, or all that are left.
    /// The rest are guesses, good only for prefetching.
    #[inline]
    pub(super) fn peek(&mut self) -> (&[u32; ROUND + AHEAD], usize) {
        if self.end - self.next < ROUND + AHEAD {
            self.refill();
        }
        (self.front[self.next..].first_chunk().expect("room past the end"), ROUND.min(self.end - self.next))
    }

    /// Takes out the first `tried` columns, and sends those with a bit in `missed` to the back.
    #[inline]
    pub(super) fn advance(&mut self, tried: usize, mut missed: u32) {
        while missed != 0 {
            self.back.push_back(self.front[self.next + missed.trailing_zeros() as usize]);
            missed &= missed - 1;
        }
        self.next += tried;
    }

    fn refill(&mut self) {
        self.front.copy_within(self.next..self.end, 0);
        (self.next, self.end) = (0, self.end - self.next);
        while self.back.len() <= self.limit
            && let Some(shuffle) = &mut self.shuffle
        {
            let Some(block) = self.front[self.end..FRONT].first_chunk_mut() else { return };
            match shuffle.next_block(block) {
                Some(count) => self.end += count,
                None => self.shuffle = None,
            }
        }
        let count = self.back.len().min(FRONT - self.end);
        self.front[self.end..].iter_mut().zip(self.back.drain(..count)).for_each(|(to, column)| *to = column);
        self.end += count;
    }

    /// Takes every column out.
    pub(super) fn drain(&mut self) -> Vec<u32> {
        let mut columns: Vec<u32> = Vec::new();
        loop {
            self.refill();
            if self.end == 0 {
                return columns;
            }
            columns.extend(&self.front[..self.end]);
            self.end = 0;
        }
    }
}
