//! Series of puzzles, each with exactly one solution.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::iter::FusedIterator;

use nqueens_board::{Board, Observer, Outcome, Puzzle, Size, Unobserved};
use nqueens_complete::{Clues, GenerateError, MAX_GENERATED};

use crate::error::Error;
use crate::registry::Algorithm;
use crate::solver::Solver;
use crate::watcher::Watcher;

/// After this many repeats in a row, a size is taken to have no more different puzzles.
const MAX_REPEATS: u32 = 1000;
/// From one puzzle's seed to the next. It is long, so that the series of neighboring seeds do not overlap.
const STRIDE: u64 = 0x9e37_79b9_7f4a_7c15;

/// A puzzle that has exactly one solution. For many, see [`Solver::generate`].
///
/// ```
/// use nqueens_toolkit::{Clues, count, generate};
///
/// let made = generate(8, Clues::Blocks, 1)?;
/// assert!(made.puzzle.is_solved_by(&made.solution) && count(&made.puzzle)? == 1);
/// # Ok::<(), nqueens_toolkit::Error>(())
/// ```
pub fn generate(size: impl Into<Size>, clues: Clues, seed: u64) -> Result<Generated, Error> {
    Solver::new().seed(seed).generate(Series::new(size).clues(clues))?.make()
}

/// A puzzle and its solution, which a search of the finished puzzle has confirmed as the only one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Generated {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// Its solution.
    pub solution: Board,
}

/// Which puzzles to make.
#[derive(Clone, Debug)]
#[must_use]
pub struct Series {
    size: Size,
    clues: Clues,
    count: u64,
}

impl Series {
    /// One puzzle of this size, up to 200, made of givens.
    pub fn new(size: impl Into<Size>) -> Self {
        Self { size: size.into(), clues: Clues::Givens, count: 1 }
    }

    /// What the clues are.
    pub fn clues(self, clues: Clues) -> Self {
        Self { clues, ..self }
    }

    /// How many to make. A longer series starts with the puzzles of a shorter one.
    pub fn count(self, count: u64) -> Self {
        Self { count, ..self }
    }

    /// Whether [`Solver::generate`] would refuse it. Nothing runs.
    pub fn check(&self) -> Result<(), Error> {
        match self.size {
            size if size > MAX_GENERATED => {
                Err(Error::TooLarge { of: "generate", size, limit: MAX_GENERATED })
            }
            size if matches!(size.get(), 2 | 3) => Err(Error::NoPuzzle(size)),
            _ => Ok(()),
        }
    }
}

impl<O: Observer + Clone + Send + Sync> Solver<O> {
    /// Different puzzles, lazily. Of the solver's options it takes the seed, the time and the observer.
    ///
    /// ```
    /// use nqueens_toolkit::{Series, Solver};
    ///
    /// for made in Solver::new().seed(1).generate(Series::new(8).count(3))? {
    ///     println!("{}\n", made?.puzzle);
    /// }
    /// # Ok::<(), nqueens_toolkit::Error>(())
    /// ```
    pub fn generate(&self, series: Series) -> Result<Puzzles<O>, Error> {
        series.check()?;
        let (watcher, seed) = (self.watcher(), self.options.seed());
        Ok(Puzzles { series, watcher, seed, made: 0, seen: HashSet::new(), repeats: 0 })
    }
}

/// The puzzles of a [`Series`]. If it is cut short, its last item is an error.
#[derive(Debug)]
#[must_use = "iterators are lazy"]
pub struct Puzzles<O = Unobserved> {
    series: Series,
    watcher: Watcher<O>,
    /// The next puzzle's.
    seed: u64,
    made: u64,
    seen: HashSet<u64>,
    repeats: u32,
}

impl<O: Observer + Clone> Puzzles<O> {
    /// How many different puzzles there were, if they have run out. Those after them are repeats.
    pub fn ran_out_after(&self) -> Option<usize> {
        (self.repeats == MAX_REPEATS).then_some(self.seen.len())
    }

    fn make(&mut self) -> Result<Generated, Error> {
        let (seed, count) = (self.seed, self.series.count as f64);
        self.seed = seed.wrapping_add(STRIDE);
        make(&self.series, seed, &self.watcher.part(self.made as f64 / count, 1.0 / count))
    }

    /// Whether to pass a puzzle on: it is new, or there are no new ones.
    fn accept(&mut self, puzzle: &Puzzle) -> bool {
        if self.repeats == MAX_REPEATS {
            return true;
        }
        let is_new = self.seen.insert(BuildHasherDefault::<DefaultHasher>::new().hash_one(puzzle));
        self.repeats = if is_new { 0 } else { self.repeats + 1 };
        is_new
    }
}

impl<O: Observer + Clone> Iterator for Puzzles<O> {
    type Item = Result<Generated, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.made < self.series.count {
            let made = self.make();
            match &made {
                Ok(made) if !self.accept(&made.puzzle) => continue,
                Ok(_) => self.made += 1,
                Err(_) => self.made = self.series.count,
            }
            return Some(made);
        }
        None
    }
}

impl<O: Observer + Clone> FusedIterator for Puzzles<O> {}

fn make(series: &Series, seed: u64, observer: &dyn Observer) -> Result<Generated, Error> {
    let Outcome::Solved(solution) = nqueens_minconflicts::solve(series.size, seed) else {
        return Err(Error::FailedCheck(Algorithm::Swap));
    };
    let solver = nqueens_complete::Solver::new().seed(seed).observer(observer);
    let puzzle = solver.generate(&solution, series.clues).map_err(|error| match error {
        GenerateError::Unfinished(reason) => reason.into(),
        _ => Error::FailedCheck(Algorithm::Swap),
    })?;
    let mut solutions = solver.solutions(&puzzle)?;
    let found: Vec<Board> = solutions.by_ref().take(2).collect();
    if let Some(reason) = solutions.unfinished() {
        return Err(reason.into());
    }
    if !puzzle.is_solved_by(&solution) || found != std::slice::from_ref(&solution) {
        return Err(Error::FailedCheck(Algorithm::Complete));
    }
    Ok(Generated { puzzle, solution })
}
