//! The builder, and the iterator that it gives.

use std::cell::Cell;
use std::fmt;
use std::iter::{Fuse, FusedIterator};
use std::rc::Rc;

use nqueens_board::{Board, Observer, Outcome, Size, Unfinished, Unobserved};

use crate::squares::SquareBySquare;
use crate::watch::Watch;
use crate::{MAX_SIZE, Rung, rows};

/// A brute-force search with options.
///
/// Its observer is told of every operation, and is asked whether to stop at every candidate. It gets no
/// steps and no progress: compare the candidates so far with [`Rung::candidates`].
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Solver<O = Unobserved> {
    rung: Rung,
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

    /// Sets the observer. Pass a reference, to read it afterwards.
    pub fn observer<P: Observer>(self, observer: P) -> Solver<P> {
        Solver { rung: self.rung, observer }
    }

    /// Every solution, lazily, in lexicographic order. Refuses a size past [`MAX_SIZE`].
    pub fn solutions<'a>(&self, size: Size) -> Result<Solutions<'a>, Unfinished>
    where
        O: Clone + 'a,
    {
        if size > MAX_SIZE {
            return Err(Unfinished::TooLarge { limit: MAX_SIZE });
        }
        let stopped: Rc<Cell<bool>> = Rc::default();
        let watch = Watch::new(self.observer.clone(), Rc::clone(&stopped));
        let boards: Box<dyn Iterator<Item = Board> + 'a> = match self.rung {
            Rung::Subsets => Box::new(SquareBySquare::subsets(size, watch)),
            Rung::Combinations => Box::new(SquareBySquare::combinations(size, watch)),
            Rung::Product => Box::new(rows::product(size, watch)),
            Rung::DistinctColumns => Box::new(rows::distinct_columns(size, watch)),
            Rung::Permutations => Box::new(rows::permutations(size, watch)),
            Rung::Itertools => Box::new(rows::itertools(size, watch)),
        };
        Ok(Solutions { boards: boards.fuse(), stopped })
    }

    /// The first solution in lexicographic order.
    pub fn solve(&self, size: Size) -> Outcome {
        let first = self.consume(size, |solutions| solutions.next());
        first.map_or_else(Outcome::Undecided, |first| first.map_or(Outcome::Impossible, Outcome::Solved))
    }

    /// The number of solutions.
    pub fn count(&self, size: Size) -> Result<u128, Unfinished> {
        self.consume(size, |solutions| solutions.map(|_| 1).sum())
    }

    /// What `read` makes of the solutions, unless a stop cut them short.
    fn consume<T>(&self, size: Size, read: impl FnOnce(&mut Solutions<'_>) -> T) -> Result<T, Unfinished> {
        let mut solutions = Solver { rung: self.rung, observer: &self.observer }.solutions(size)?;
        let result = read(&mut solutions);
        solutions.unfinished().map_or(Ok(result), Err)
    }
}

/// The solutions of one size, found as they are asked for. It ends early if the observer asks to stop.
///
/// It stays on the thread that made it.
#[must_use = "iterators are lazy"]
pub struct Solutions<'a> {
    boards: Fuse<Box<dyn Iterator<Item = Board> + 'a>>,
    stopped: Rc<Cell<bool>>,
}

impl Solutions<'_> {
    /// Why the iterator ended before the last solution, if it did.
    pub fn unfinished(&self) -> Option<Unfinished> {
        self.stopped.get().then_some(Unfinished::Stopped)
    }
}

impl Iterator for Solutions<'_> {
    type Item = Board;

    fn next(&mut self) -> Option<Board> {
        if self.stopped.get() { None } else { self.boards.next() }
    }
}

impl FusedIterator for Solutions<'_> {}

impl fmt::Debug for Solutions<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solutions").finish_non_exhaustive()
    }
}
