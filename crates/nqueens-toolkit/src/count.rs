//! The number of solutions.

use std::time::Duration;

use nqueens_board::{Instant, Observer, Puzzle, TimeEstimate, Unfinished};
use nqueens_colorsplit::Backend;

use crate::entry::{Counted, Job};
use crate::error::Error;
use crate::faster;
use crate::options::Setting;
use crate::problem::{Problem, Task};
use crate::registry::Algorithm;
use crate::solver::Solver;
use crate::watcher::Watcher;

/// The number of solutions. See [`Solver::count`].
///
/// ```
/// assert_eq!(nqueens_toolkit::count(12), Ok(14_200));
/// ```
pub fn count<'a>(problem: impl Into<Problem<'a>>) -> Result<u128, Error> {
    Solver::new().count(problem)
}

/// A count, finished or not, and how it was made.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[must_use]
pub struct Count {
    /// The number of solutions, or why there is no number.
    pub total: Result<u128, Unfinished>,
    /// The algorithm.
    pub algorithm: Algorithm,
    /// Its vector kernel, if it has a choice of them.
    pub backend: Option<Backend>,
    /// How many threads it had.
    pub threads: usize,
    /// The positions that the complete search looked at. Their number depends on the threads.
    pub nodes: Option<u64>,
    /// Its time, with that of choosing the algorithm.
    pub seconds: f64,
}

/// How long the count of a puzzle would take, from [`Solver::time_to_count`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CountTime {
    /// The algorithm that would count.
    pub algorithm: Algorithm,
    /// Its vector kernel, if it has a choice of them.
    pub backend: Option<Backend>,
    /// The estimate, in seconds of one thread. Divide by the threads for the time to wait.
    pub core_seconds: f64,
    /// Twice its standard error. This covers only the luck of the sample.
    pub error: f64,
    /// How many pieces of the work were timed.
    pub samples: u32,
}

impl<O: Observer + Clone + Send + Sync> Solver<O> {
    /// The exact number of solutions, on the caller's rayon pool. A count that is stopped is an error.
    pub fn count<'a>(&self, problem: impl Into<Problem<'a>>) -> Result<u128, Error> {
        Ok(self.run_count(problem)?.total?)
    }

    /// As [`count`](Self::count), with how it went. Here an error is only a refusal.
    ///
    /// ```
    /// use nqueens_toolkit::{Algorithm, Solver};
    ///
    /// let count = Solver::new().run_count(8)?;
    /// assert_eq!((count.total, count.algorithm), (Ok(92), Algorithm::ColorSplit));
    /// # Ok::<(), nqueens_toolkit::Error>(())
    /// ```
    pub fn run_count<'a>(&self, problem: impl Into<Problem<'a>>) -> Result<Count, Error> {
        let (problem, observer, started) = (problem.into(), self.watcher(), Instant::now());
        let algorithm = self.counter(problem, &observer)?;
        let entry = algorithm.entry();
        let Counted { total, nodes } = entry.count(Job { problem, options: &self.options, observer });
        Ok(Count {
            total,
            algorithm,
            backend: self.backend_of(algorithm),
            threads: if entry.facts.parallel { rayon::current_num_threads() } else { 1 },
            nodes,
            seconds: started.elapsed().as_secs_f64(),
        })
    }

    /// How long [`count`](Self::count) would take for a puzzle, from timing samples of it for about `budget`.
    ///
    /// Past 256 open rows or 4,096 open squares there are no samples. The count itself is timed, and
    /// [`Unfinished::OutOfSteps`] says that it did not end within the budget.
    ///
    /// ```
    /// use std::time::Duration;
    ///
    /// use nqueens_toolkit::{Puzzle, Solver};
    ///
    /// let puzzle = Puzzle::new(20.into())?.place([(0, 0)])?;
    /// let time = Solver::new().time_to_count(&puzzle, Duration::from_millis(50))?;
    /// println!("{} would take {:.1} core-seconds", time.algorithm, time.core_seconds);
    /// # Ok::<(), nqueens_toolkit::Error>(())
    /// ```
    pub fn time_to_count(&self, puzzle: &Puzzle, budget: Duration) -> Result<CountTime, Error> {
        let watcher = self.watcher();
        let algorithm = self.counter(puzzle.into(), &watcher)?;
        let untimed =
            || Error::NoSuchOption { of: algorithm.name(), option: "an estimate of its time".to_owned() };
        let timer = algorithm.facts().puzzle_timer.ok_or_else(untimed)?;
        let TimeEstimate { core_seconds, error, samples } = timer(puzzle, &self.options, budget, &watcher)?;
        Ok(CountTime { algorithm, backend: self.backend_of(algorithm), core_seconds, error, samples })
    }

    fn counter(&self, problem: Problem<'_>, watcher: &Watcher<O>) -> Result<Algorithm, Error> {
        Ok(match (self.algorithm_for(Task::Count, problem)?, problem.puzzle()) {
            (Algorithm::Complete, Some(puzzle)) if self.algorithm.is_none() => {
                faster::counter(puzzle, watcher)
            }
            (algorithm, _) => algorithm,
        })
    }

    fn backend_of(&self, algorithm: Algorithm) -> Option<Backend> {
        algorithm.takes(Setting::Backend).then(|| self.options.backend.unwrap_or_default())
    }
}
