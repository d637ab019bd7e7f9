//! The builder.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use itertools::Either::{Left, Right};
use nqueens_board::{Board, Observer, Outcome, Size, Unfinished, Unobserved};

use crate::squares::SquareBySquare;
use crate::watch::Watch;
use crate::{MAX_SIZE, Rung, rows};

/// A brute-force search with options.
///
/// Its observer is told of every operation, and is asked whether to stop at every candidate. If it wants
/// operations, the rungs that go by rows also show it each candidate in steps. It gets no progress:
/// compare the candidates so far with [`Rung::candidates`].
///
/// ```
/// use nqueens_bruteforce::{Rung, Size, Solver};
///
/// let solver = Solver::new().rung(Rung::Product);
/// assert_eq!(solver.count(Size::new(5)), Ok(10));
/// assert_eq!(solver.unique(true).count(Size::new(5)), Ok(2));
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Solver<O = Unobserved> {
    rung: Rung,
    unique: bool,
    observer: O,
}

impl Solver {
    /// Searches permutations, unobserved.
    pub fn new() -> Self {
        Self::default()
    }
}

impl<O: Observer> Solver<O> {
    /// Chooses the space to search.
    pub fn rung(self, rung: Rung) -> Self {
        Self { rung, ..self }
    }

    /// Whether to list and count only [canonical](Board::canonical) boards: one for each class under the
    /// eight symmetries. The whole space is still searched.
    pub fn unique(self, unique: bool) -> Self {
        Self { unique, ..self }
    }

    /// Sets the observer. Pass a reference, to read it afterwards.
    pub fn observer<P: Observer>(self, observer: P) -> Solver<P> {
        Solver { rung: self.rung, unique: self.unique, observer }
    }

    /// Every solution, lazily, in lexicographic order. If the observer stops it, its last item says so. Refuses a
    /// size past [`MAX_SIZE`].
    pub fn solutions(
        &self,
        size: Size,
    ) -> Result<impl Iterator<Item = Result<Board, Unfinished>> + use<O>, Unfinished>
    where
        O: Clone,
    {
        if size > MAX_SIZE {
            return Err(Unfinished::TooLarge { limit: MAX_SIZE });
        }
        let (stopped, unique): (Arc<AtomicBool>, bool) = (Arc::default(), self.unique);
        let watch = Watch::new(self.observer.clone(), Arc::clone(&stopped));
        // Not a box, so that the iterator can move to another thread whenever its observer can.
        let boards = match self.rung {
            Rung::Subsets => Left(Left(SquareBySquare::subsets(size, watch))),
            Rung::Combinations => Left(Left(SquareBySquare::combinations(size, watch))),
            Rung::Product => Left(Right(rows::product(size, watch))),
            Rung::DistinctColumns => Right(Left(rows::distinct_columns(size, watch))),
            Rung::Permutations => Right(Right(Left(rows::permutations(size, watch)))),
            Rung::Itertools => Right(Right(Right(rows::itertools(size, watch)))),
        };
        let wanted = boards.filter(move |board| !unique || *board == board.canonical());
        let stop = std::iter::once_with(move || stopped.load(Relaxed).then_some(Err(Unfinished::Stopped)));
        Ok(wanted.map(Ok).chain(stop.flatten()))
    }

    /// The first solution in lexicographic order.
    pub fn solve(&self, size: Size) -> Outcome {
        let first = self.borrowed().solutions(size).and_then(|mut solutions| solutions.next().transpose());
        first.map_or_else(Outcome::Undecided, |first| first.map_or(Outcome::Impossible, Outcome::Solved))
    }

    /// The number of solutions.
    pub fn count(&self, size: Size) -> Result<u128, Unfinished> {
        self.borrowed().solutions(size)?.map(|board| board.map(|_| 1)).sum()
    }

    fn borrowed(&self) -> Solver<&O> {
        Solver { rung: self.rung, unique: self.unique, observer: &self.observer }
    }
}
