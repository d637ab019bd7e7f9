//! The number of solutions.

use std::time::Instant;

use nqueens_board::{Observer, Unfinished};
use nqueens_colorsplit::Backend;

use crate::entry::Job;
use crate::error::Error;
use crate::options::Setting;
use crate::problem::{Problem, Task};
use crate::registry::Algorithm;
use crate::solver::Solver;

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
    /// Its time.
    pub seconds: f64,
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
        let problem = problem.into();
        let algorithm = self.algorithm_for(Task::Count, problem)?;
        let (entry, started) = (algorithm.entry(), Instant::now());
        Ok(Count {
            total: entry.count(Job { problem, options: &self.options, observer: self.watcher() }),
            algorithm,
            backend: algorithm.takes(Setting::Backend).then(|| self.options.backend.unwrap_or_default()),
            threads: if entry.facts.parallel { rayon::current_num_threads() } else { 1 },
            seconds: started.elapsed().as_secs_f64(),
        })
    }
}
