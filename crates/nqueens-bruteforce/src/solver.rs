//! The builder, and the iterator that it gives.

use std::fmt;
use std::iter::FusedIterator;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use nqueens_board::{Board, Observer, Outcome, Size, Unfinished, Unobserved};

use crate::squares::SquareBySquare;
use crate::watch::Watch;
use crate::{MAX_SIZE, Rung, rows};

/// The listing of a solver's rung. A macro, since the box may or may not have to be `Send`.
macro_rules! listing {
    ($solver:expr, $size:expr) => {{
        if $size > MAX_SIZE {
            return Err(Unfinished::TooLarge { limit: MAX_SIZE });
        }
        let stopped: Arc<AtomicBool> = Arc::default();
        let watch = Watch::new($solver.observer.clone(), Arc::clone(&stopped));
        Listing {
            boards: Some(match $solver.rung {
                Rung::Subsets => Box::new(SquareBySquare::subsets($size, watch)),
                Rung::Combinations => Box::new(SquareBySquare::combinations($size, watch)),
                Rung::Product => Box::new(rows::product($size, watch)),
                Rung::DistinctColumns => Box::new(rows::distinct_columns($size, watch)),
                Rung::Permutations => Box::new(rows::permutations($size, watch)),
                Rung::Itertools => Box::new(rows::itertools($size, watch)),
            }),
            unique: $solver.unique,
            stopped,
        }
    }};
}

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

    /// Every solution, lazily, in lexicographic order. Refuses a size past [`MAX_SIZE`].
    pub fn solutions<'a>(&self, size: Size) -> Result<Solutions<'a>, Unfinished>
    where
        O: Clone + 'a,
    {
        Ok(Solutions(listing!(self, size)))
    }

    /// As [`solutions`](Self::solutions), in an iterator that can move to another thread. If the observer stops
    /// it, its last item says so.
    pub fn sendable_solutions<'a>(
        &self,
        size: Size,
    ) -> Result<impl Iterator<Item = Result<Board, Unfinished>> + Send + use<'a, O>, Unfinished>
    where
        O: Clone + Send + 'a,
    {
        let mut listing: Listing<dyn Iterator<Item = Board> + Send + 'a> = listing!(self, size);
        Ok(std::iter::from_fn(move || {
            listing.boards.as_ref()?;
            listing.next().map(Ok).or_else(|| listing.unfinished().map(Err))
        }))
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
        let mut solutions =
            Solver { rung: self.rung, unique: self.unique, observer: &self.observer }.solutions(size)?;
        let result = read(&mut solutions);
        solutions.unfinished().map_or(Ok(result), Err)
    }
}

/// The solutions of one size, found as they are asked for. It ends early if the observer asks to stop.
///
/// It stays on the thread that made it.
#[must_use = "iterators are lazy"]
pub struct Solutions<'a>(Listing<dyn Iterator<Item = Board> + 'a>);

struct Listing<I: ?Sized> {
    /// `None` once it has ended.
    boards: Option<Box<I>>,
    unique: bool,
    stopped: Arc<AtomicBool>,
}

impl<I: Iterator<Item = Board> + ?Sized> Listing<I> {
    fn unfinished(&self) -> Option<Unfinished> {
        self.stopped.load(Relaxed).then_some(Unfinished::Stopped)
    }

    fn next(&mut self) -> Option<Board> {
        let mut boards = self.boards.take().filter(|_| self.unfinished().is_none())?;
        let board = boards.find(|board| !self.unique || *board == board.canonical())?;
        self.boards = Some(boards);
        Some(board)
    }
}

impl Solutions<'_> {
    /// Why the iterator ended before the last solution, if it did.
    pub fn unfinished(&self) -> Option<Unfinished> {
        self.0.unfinished()
    }
}

impl Iterator for Solutions<'_> {
    type Item = Board;

    fn next(&mut self) -> Option<Board> {
        self.0.next()
    }
}

impl FusedIterator for Solutions<'_> {}

impl fmt::Debug for Solutions<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solutions").finish_non_exhaustive()
    }
}
