//! The number of solutions.

use nqueens_board::{Instant, Observer, Size};
use serde::Serialize;

use crate::entry::{CountResult, Job};
use crate::error::Error;
use crate::long::compare_with_published;
use crate::options::Setting;
use crate::problem::{Problem, Task};
use crate::registry::Algorithm;
use crate::report::{Ending, Status, as_text};
use crate::solver::Solver;
use crate::watcher::Watcher;
use crate::{faster, value};

/// The number of solutions. See [`Solver::count`].
///
/// ```
/// assert_eq!(nqueens_toolkit::count(12), Ok(14_200));
/// ```
pub fn count<'a>(problem: impl Into<Problem<'a>>) -> Result<u128, Error> {
    Solver::new().count(problem)
}

/// A count, finished or not, and how it was made.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
#[must_use]
pub struct CountReport {
    /// The size.
    #[serde(with = "value")]
    pub n: Size,
    /// The number of solutions. One that differs from the published count is here too, with the status
    /// [`Status::Wrong`].
    #[serde(serialize_with = "as_text")]
    pub count: Option<u128>,
    /// Whether it is up to symmetry.
    pub unique: bool,
    /// The algorithm.
    pub algorithm: Algorithm,
    /// Its vector kernel, if it has a choice of them.
    pub backend: Option<&'static str>,
    /// The plan's version, for a count in units.
    pub plan: Option<u32>,
    /// How many threads it had.
    pub threads: usize,
    /// Its time, with that of choosing the algorithm.
    pub seconds: f64,
    /// Whether it is the published count, if there is one.
    pub matches_published: Option<bool>,
    /// The positions that the complete search looked at. Their number depends on the threads.
    pub nodes: Option<u64>,
    /// Whether it was finished, and is right.
    #[serde(flatten)]
    pub ending: Ending,
}

impl<O: Observer + Clone + Send + Sync> Solver<O> {
    /// The exact number of solutions, on the caller's rayon pool. With a [`ledger`](Self::ledger) it can be stopped
    /// and resumed. A count that is stopped is an error, and so is one of an empty board that fails its checks.
    pub fn count<'a>(&self, problem: impl Into<Problem<'a>>) -> Result<u128, Error> {
        let CountReport { count, ending, .. } = self.run_count(problem)?;
        ending.reason.map_or_else(|| Ok(count.expect("a count that is missing has a reason")), Err)
    }

    /// As [`count`](Self::count), with how it went. Here a count that was stopped is no error.
    ///
    /// ```
    /// use nqueens_toolkit::{Algorithm, Solver};
    ///
    /// let report = Solver::new().run_count(8)?;
    /// assert_eq!((report.count, report.algorithm), (Some(92), Algorithm::ColorSplit));
    /// # Ok::<(), nqueens_toolkit::Error>(())
    /// ```
    pub fn run_count<'a>(&self, problem: impl Into<Problem<'a>>) -> Result<CountReport, Error> {
        let (problem, observer, started) = (problem.into(), self.watcher(), Instant::now());
        let (n, unique, algorithm) = (problem.size(), self.options.unique, self.counter(problem, &observer)?);
        let ((plan, counted), nodes) = if problem.puzzle().is_none() && algorithm.takes(Setting::Ledger) {
            (self.count_in_units(n, &observer), None)
        } else {
            let CountResult { total, nodes } =
                algorithm.entry().count(Job { problem, options: &self.options, observer });
            ((None, total.map_err(Error::from)), nodes)
        };
        let (count, matches_published, verdict) = match problem {
            Problem::Empty(_) => compare_with_published(n, unique, counted),
            Problem::Puzzle(_) => (counted.as_ref().ok().copied(), None, counted.map(drop)),
        };
        Ok(CountReport {
            n,
            count,
            unique,
            algorithm,
            backend: self.backend_of(algorithm),
            plan,
            threads: if algorithm.traits().parallel { rayon::current_num_threads() } else { 1 },
            seconds: started.elapsed().as_secs_f64(),
            matches_published,
            nodes,
            ending: Ending::of(verdict, Status::Counted)?.1,
        })
    }

    pub(crate) fn counter(&self, problem: Problem<'_>, watcher: &Watcher<O>) -> Result<Algorithm, Error> {
        Ok(match (self.algorithm_for(Task::Count, problem)?, problem.puzzle()) {
            (Algorithm::Complete, Some(puzzle)) if self.options.algorithm.is_none() => {
                faster::counter(puzzle, watcher)
            }
            (algorithm, _) => algorithm,
        })
    }

    pub(crate) fn backend_of(&self, algorithm: Algorithm) -> Option<&'static str> {
        algorithm.takes(Setting::Backend).then(|| self.options.backend.unwrap_or_default().name())
    }
}
