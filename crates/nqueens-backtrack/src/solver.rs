//! The builder, and the iterator that it gives.

use std::iter::FusedIterator;

use nqueens_board::{Board, Observer, Outcome, Size, Unfinished, Unobserved};

use crate::search::Search;
use crate::symmetry::class_size;

/// A backtracking search with options.
///
/// Its observer gets operations, steps and progress. Each node of the search tree is a candidate, the empty
/// board included.
///
/// ```
/// use nqueens_backtrack::{Operation, Size, Solver, Tally};
///
/// let tally = Tally::default();
/// assert_eq!(Solver::new().observer(&tally).solutions(Size::new(8))?.count(), 92);
/// assert_eq!(tally.get(Operation::Candidate), 2057);
/// # Ok::<(), nqueens_backtrack::Unfinished>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Solver<O = Unobserved> {
    unique: bool,
    observer: O,
}

impl Solver {
    /// Finds all solutions, unobserved.
    pub fn new() -> Self {
        Self::default()
    }
}

impl<O: Observer> Solver<O> {
    /// Whether to list and count only [canonical](Board::canonical) boards: one for each class under the
    /// eight symmetries.
    pub fn unique(self, unique: bool) -> Self {
        Self { unique, ..self }
    }

    /// Sets the observer. Pass a reference, to read it afterwards.
    pub fn observer<P: Observer>(self, observer: P) -> Solver<P> {
        Solver { unique: self.unique, observer }
    }

    /// Every solution, lazily, in lexicographic order. Refuses a size past [`MAX_SIZE`](crate::MAX_SIZE).
    pub fn solutions(&self, size: Size) -> Result<Solutions<O>, Unfinished>
    where
        O: Clone,
    {
        Ok(Solutions { search: Search::new(size, self.unique, self.observer.clone())?, unique: self.unique })
    }

    /// The first solution in lexicographic order.
    pub fn solve(&self, size: Size) -> Outcome {
        let first = Solver::new().observer(&self.observer).solutions(size).and_then(|mut solutions| {
            let first = solutions.next();
            solutions.search.unless_stopped(first)
        });
        first.map_or_else(Outcome::Undecided, |first| first.map_or(Outcome::Impossible, Outcome::Solved))
    }

    /// The number of solutions. It searches for canonical boards only, and adds up their classes.
    pub fn count(&self, size: Size) -> Result<u128, Unfinished> {
        let mut search = Search::new(size, true, &self.observer)?;
        let mut total: u128 = 0;
        while let Some(columns) = search.advance() {
            total += class_size(columns).map_or(0, |boards| if self.unique { 1 } else { boards.into() });
        }
        search.unless_stopped(total)
    }
}

/// The solutions of one size, found as they are asked for. It ends early if the observer asks to stop.
#[derive(Clone, Debug)]
#[must_use = "iterators are lazy"]
pub struct Solutions<O = Unobserved> {
    search: Search<O>,
    unique: bool,
}

impl<O: Observer> Solutions<O> {
    /// Why the iterator ended before the last solution, if it did.
    pub fn unfinished(&self) -> Option<Unfinished> {
        self.search.unless_stopped(()).err()
    }
}

impl<O: Observer> Iterator for Solutions<O> {
    type Item = Board;

    fn next(&mut self) -> Option<Board> {
        loop {
            let columns = self.search.advance()?;
            if !self.unique || class_size(columns).is_some() {
                return Board::from_columns(columns.iter().map(|&column| column.into()).collect()).ok();
            }
        }
    }
}

impl<O: Observer> FusedIterator for Solutions<O> {}
