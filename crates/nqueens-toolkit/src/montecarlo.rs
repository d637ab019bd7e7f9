//! Answers by chance: about how many solutions there are, and a fair sample of them.

use std::cell::Cell;
use std::iter::FusedIterator;
use std::num::NonZeroU64;
use std::time::Duration;

use nqueens_board::{Board, Instant, Observer, Puzzle, Unfinished, Unobserved};
use nqueens_montecarlo::{self as montecarlo, Estimate, Estimator, MAX_EXACT_QUEENS, Sampler};

use crate::error::{Error, ErrorKind};
use crate::problem::Problem;
use crate::solver::Solver;
use crate::watcher::Watcher;

/// Where an approximate count ends if it is given neither a precision nor a time.
const PRECISION: f64 = 0.01;
const PATIENCE: Duration = Duration::from_secs(30);
/// What the complete search may do to list a puzzle's solutions: so many turns of about a millisecond, and so many solutions. Both
/// count work and not time, so that a seed gives the same answer on every machine.
const MOST_TURNS: usize = 1024;
const MOST_LISTED: usize = 10_000;

/// About how many solutions there are, to 1% or as well as 30 seconds allow. See [`Solver::approximate_count`].
///
/// ```
/// let estimate = nqueens_toolkit::approximate_count(12)?;
/// assert!(estimate.standard_errors_from(14_200).abs() < 4.0);
/// # Ok::<(), nqueens_toolkit::Error>(())
/// ```
pub fn approximate_count<'a>(problem: impl Into<Problem<'a>>) -> Result<Estimate, Error> {
    Solver::new().approximate_count(problem, None)
}

/// Independent random solutions from that seed, without end. See [`Solver::samples`].
///
/// ```
/// let boards = nqueens_toolkit::samples(10, 1)?.take(3).collect::<Result<Vec<_>, _>>()?;
/// assert!(boards.iter().all(|board| board.is_solution()));
/// # Ok::<(), nqueens_toolkit::Error>(())
/// ```
pub fn samples<'a>(problem: impl Into<Problem<'a>>, seed: u64) -> Result<Samples, Error> {
    Solver::new().seed(seed).samples(problem)
}

impl<O: Observer + Clone + Send + Sync> Solver<O> {
    /// About how many solutions there are, for n up to 2,000, on the caller's rayon pool.
    ///
    /// It runs until the relative error is down to `precision` (0.01 is 1%) or the solver's time is up, and then
    /// gives what it has. With neither, it runs until 1% or 30 seconds. Finding no solution is an error, and so
    /// is running out of time with only a few. A puzzle that a short search can finish gets its
    /// [exact](Estimate::exact) count.
    pub fn approximate_count<'a>(
        &self,
        problem: impl Into<Problem<'a>>,
        precision: impl Into<Option<f64>>,
    ) -> Result<Estimate, Error> {
        let (precision, time) = match (precision.into(), self.options.timeout) {
            (Some(precision), _) if precision.is_nan() || precision <= 0.0 => {
                return Err(Error::of_option("precision", "must be above 0, such as 0.01 for 1%"));
            }
            (None, None) => (PRECISION, Some(PATIENCE)),
            (precision, time) => (precision.unwrap_or(0.0), time),
        };
        let puzzle = self.puzzle_for("an approximate count", problem.into())?;
        let observer = Timed { observer: self.watcher(), started: Instant::now(), time };
        if let Some(all) = list_briefly(&puzzle, &observer)? {
            return NonZeroU64::new(all.len() as u64).map(Estimate::from).ok_or_else(no_solution);
        }
        let estimator = Estimator::new().seed(self.options.seed.unwrap_or(0)).precision(precision);
        estimator.observer(observer).estimate(&puzzle).map_err(reason)
    }

    /// Independent random solutions, without end, for n up to 2,000. They are exactly uniform when at most 20
    /// queens are to be placed, or when a short search can list a puzzle's solutions. Otherwise they are nearly so.
    /// Work runs on the rayon pool of whoever iterates.
    pub fn samples<'a>(&self, problem: impl Into<Problem<'a>>) -> Result<Samples<O>, Error> {
        let puzzle = self.puzzle_for("sample", problem.into())?;
        let sampler = Sampler::new().seed(self.options.seed.unwrap_or(0)).observer(self.watcher());
        let boards = match list_briefly(&puzzle, &self.watcher())? {
            Some(all) if all.is_empty() => return Err(no_solution()),
            Some(all) if puzzle.size().as_usize() - puzzle.placed().len() > MAX_EXACT_QUEENS => {
                sampler.samples_among(all)
            }
            _ => sampler.samples(&puzzle).map_err(reason)?,
        };
        Ok(Samples { boards, puzzle, ended: false })
    }

    /// Refuses what would otherwise be ignored, since a count up to symmetry is not the count of all.
    fn puzzle_for(&self, of: &'static str, problem: Problem<'_>) -> Result<Puzzle, Error> {
        let (size, limit) = (problem.size(), montecarlo::MAX_SIZE);
        if size > limit {
            return Err(Error::too_large(of, size, limit));
        }
        self.options.allow_only(&[], of)?;
        Ok(problem.puzzle().cloned().map_or_else(|| Puzzle::new(size), Ok)?)
    }
}

/// All the solutions, if a short search finds them. Chance is slow to find a few, and cannot show that there are
/// none. A board with no clues has many, or is tiny.
fn list_briefly(puzzle: &Puzzle, observer: &dyn Observer) -> Result<Option<Vec<Board>>, Unfinished> {
    if puzzle.placed().is_empty() && puzzle.blocked().is_empty() && puzzle.excluded().is_empty() {
        return Ok(None);
    }
    let budget = Budget { observer, turns_left: Cell::new(MOST_TURNS) };
    let mut all: Vec<Board> = Vec::new();
    for board in nqueens_complete::Solver::new().observer(&budget).solutions(puzzle)? {
        match board {
            Ok(board) if all.len() < MOST_LISTED => all.push(board),
            Err(reason) if budget.turns_left.get() > 0 => return Err(reason),
            _ => return Ok(None),
        }
        // A turn that ends in a solution is mostly a short one, and `MOST_LISTED` bounds those.
        budget.turns_left.update(|turns| turns + 1);
    }
    Ok(Some(all))
}

/// Stops the complete search, which asks before each of its turns.
struct Budget<'a> {
    observer: &'a dyn Observer,
    turns_left: Cell<usize>,
}

impl Observer for Budget<'_> {
    fn should_stop(&self) -> bool {
        self.observer.should_stop() || self.turns_left.replace(self.turns_left.get().saturating_sub(1)) == 0
    }
}

fn no_solution() -> Error {
    ErrorKind::NoSolution.because("there is no solution")
}

fn reason(error: montecarlo::Error) -> Error {
    match error {
        montecarlo::Error::NoSolution => no_solution(),
        montecarlo::Error::TooLarge { limit, .. } => Unfinished::TooLarge { limit }.into(),
        _ => Unfinished::Stopped.into(),
    }
}

/// Ends a run that is content with whatever its time allows, and counts that time as progress.
struct Timed<O> {
    observer: O,
    started: Instant,
    time: Option<Duration>,
}

impl<O: Observer> Observer for Timed<O> {
    fn progress(&self, fraction: f64) {
        let used = self.time.map_or(0.0, |time| self.started.elapsed().div_duration_f64(time).min(1.0));
        self.observer.progress(fraction.max(used));
    }

    fn estimated(&self, log10: f64, relative_error: f64) {
        self.observer.estimated(log10, relative_error);
    }

    fn should_stop(&self) -> bool {
        self.observer.should_stop() || self.time.is_some_and(|time| self.started.elapsed() >= time)
    }
}

/// Random solutions that have passed the checker. It ends only after an error: it was stopped, or there is
/// [no solution](ErrorKind::NoSolution).
#[derive(Debug)]
#[must_use = "iterators are lazy"]
pub struct Samples<O = Unobserved> {
    boards: montecarlo::Samples<Watcher<O>>,
    puzzle: Puzzle,
    ended: bool,
}

impl<O> Samples<O> {
    /// Whether every solution has exactly the same chance.
    pub fn is_exact(&self) -> bool {
        self.boards.is_exact()
    }

    /// The total variation distance from uniform, as measured on the draws so far. See
    /// [`nqueens_montecarlo::Samples::distance_from_uniform`].
    pub fn distance_from_uniform(&self) -> f64 {
        self.boards.distance_from_uniform()
    }
}

impl<O: Observer + Sync> Iterator for Samples<O> {
    type Item = Result<Board, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.ended {
            return None;
        }
        let item = match self.boards.next()? {
            Ok(board) if self.puzzle.is_solved_by(&board) => Ok(board),
            Ok(_) => Err(Unfinished::Inconsistent.into()),
            Err(error) => Err(reason(error)),
        };
        self.ended = item.is_err();
        Some(item)
    }
}

impl<O: Observer + Sync> FusedIterator for Samples<O> {}
