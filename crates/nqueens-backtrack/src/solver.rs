//! The builder, and the iterator that it gives.

use std::iter::FusedIterator;

use nqueens_board::{Board, Observer, Outcome, Puzzle, Size, Unfinished, Unobserved};

use crate::dancing_links::DancingLinks;
use crate::forward_checking::ForwardChecking;
use crate::propagation::{Propagation, Propagator};
use crate::search::Search;
use crate::start::Start;
use crate::symmetry::class_size;

/// How the search picks the next queen's squares.
///
/// ```
/// use nqueens_backtrack::{Method, Size, Solver};
///
/// assert!(Solver::new().method(Method::ForwardChecking).solve(Size::new(30)).is_solved());
/// assert_eq!(Solver::new().method(Method::DancingLinks).count(Size::new(8)), Ok(92));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// Row by row from the top, with three bitmasks. Only this one lists in lexicographic order.
    #[default]
    RowByRow,
    /// The row with the fewest squares left: see [`ForwardChecking`].
    ForwardChecking,
    /// The row or column with the fewest squares left: see [`DancingLinks`].
    DancingLinks,
}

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
    method: Method,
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
    /// Which search to run.
    pub fn method(self, method: Method) -> Self {
        Self { method, ..self }
    }

    /// Whether to list and count only [canonical](Board::canonical) boards: one for each class under the
    /// eight symmetries.
    pub fn unique(self, unique: bool) -> Self {
        Self { unique, ..self }
    }

    /// Sets the observer. Pass a reference, to read it afterwards.
    pub fn observer<P: Observer>(self, observer: P) -> Solver<P> {
        Solver { method: self.method, unique: self.unique, observer }
    }

    /// Every solution, lazily, in the [`Method`]'s order. Refuses a size past [`MAX_SIZE`](crate::MAX_SIZE).
    pub fn solutions(&self, size: Size) -> Result<Solutions<O>, Unfinished>
    where
        O: Clone,
    {
        let search = Walk::new(self.method, &Start::empty(size)?, self.unique, self.observer.clone());
        Ok(Solutions { search, unique: self.unique })
    }

    /// The first solution in the [`Method`]'s order.
    pub fn solve(&self, size: Size) -> Outcome {
        first(self.of_all().solutions(size))
    }

    /// The number of solutions. It adds up the classes of the canonical boards, and row by row it searches for
    /// no others.
    pub fn count(&self, size: Size) -> Result<u128, Unfinished> {
        let mut search = Walk::new(self.method, &Start::empty(size)?, true, &self.observer);
        let mut total: u128 = 0;
        while let Some(columns) = search.advance()? {
            total += class_size(columns).map_or(0, |boards| if self.unique { 1 } else { boards.into() });
        }
        Ok(total)
    }

    /// Every solution of a puzzle, lazily. The givens stand from the start, and the observer gets no step for them.
    /// [`unique`](Self::unique) does not apply, since a turned board need not obey the puzzle.
    ///
    /// ```
    /// use nqueens_backtrack::{Puzzle, Size, Solver};
    ///
    /// let puzzle = Puzzle::new(Size::new(8))?.place([(0, 0)])?;
    /// assert_eq!(Solver::new().puzzle_solutions(&puzzle)?.count(), 4);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn puzzle_solutions(&self, puzzle: &Puzzle) -> Result<Solutions<O>, Unfinished>
    where
        O: Clone,
    {
        let search = Walk::new(self.method, &Start::of(puzzle)?, false, self.observer.clone());
        Ok(Solutions { search, unique: false })
    }

    /// The first of a [puzzle's solutions](Self::puzzle_solutions).
    pub fn solve_puzzle(&self, puzzle: &Puzzle) -> Outcome {
        first(self.of_all().puzzle_solutions(puzzle))
    }

    /// The number of a [puzzle's solutions](Self::puzzle_solutions).
    pub fn count_puzzle(&self, puzzle: &Puzzle) -> Result<u128, Unfinished> {
        self.of_all().puzzle_solutions(puzzle)?.map(|board| board.map(|_| 1)).sum()
    }

    fn of_all(&self) -> Solver<&O> {
        Solver::new().method(self.method).observer(&self.observer)
    }
}

fn first(solutions: Result<Solutions<impl Observer>, Unfinished>) -> Outcome {
    let first = solutions.and_then(|mut solutions| solutions.next().transpose());
    first.map_or_else(Outcome::Undecided, |first| first.map_or(Outcome::Impossible, Outcome::Solved))
}

/// A search under way.
#[derive(Clone, Debug)]
#[expect(clippy::large_enum_variant, reason = "the usual one is the large one, and stays off the heap")]
enum Walk<O> {
    RowByRow(Search<O>),
    Propagation(Propagation<O>),
}

impl<O: Observer> Walk<O> {
    fn new(method: Method, start: &Start, canonical_only: bool, observer: O) -> Self {
        let propagator = match method {
            Method::RowByRow => return Self::RowByRow(Search::new(start, canonical_only, observer)),
            Method::ForwardChecking => Propagator::Rows(ForwardChecking::on(start)),
            Method::DancingLinks => Propagator::Links(DancingLinks::on(start)),
        };
        Self::Propagation(Propagation::new(start, propagator, observer))
    }

    fn advance(&mut self) -> Result<Option<&[u8]>, Unfinished> {
        match self {
            Self::RowByRow(search) => search.advance(),
            Self::Propagation(search) => search.advance(),
        }
    }
}

/// The solutions of one size or puzzle, found as they are asked for. If the observer stops it, its last item says so.
#[derive(Clone, Debug)]
#[must_use = "iterators are lazy"]
pub struct Solutions<O = Unobserved> {
    search: Walk<O>,
    unique: bool,
}

impl<O: Observer> Iterator for Solutions<O> {
    type Item = Result<Board, Unfinished>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let columns = match self.search.advance().transpose()? {
                Ok(columns) if self.unique && class_size(columns).is_none() => continue,
                Ok(columns) => columns.iter().map(|&column| column.into()).collect(),
                Err(reason) => return Some(Err(reason)),
            };
            return Some(Ok(Board::from_columns(columns).expect("a mask has no bit off the board")));
        }
    }
}

impl<O: Observer> FusedIterator for Solutions<O> {}
