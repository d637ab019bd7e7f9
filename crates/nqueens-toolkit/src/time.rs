//! How long a count would take.

use std::fmt;
use std::time::Duration;

use nqueens_board::{Observer, Size, TimeEstimate, Unfinished};
use nqueens_colorsplit::Shard;
use serde::Serialize;

use crate::error::Error;
use crate::message::Remedy;
use crate::number::{counted, duration_and_error, grouped};
use crate::problem::Problem;
use crate::registry::Algorithm;
use crate::solver::Solver;
use crate::value;

/// How long a count would take. It prints as a sentence.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
#[must_use]
pub struct TimeReport {
    /// The size.
    #[serde(with = "value")]
    pub n: Size,
    /// The shard, if it is of one.
    #[serde(with = "value")]
    pub shard: Option<Shard>,
    /// The threads that the estimate is for.
    pub threads: u64,
    /// The time to wait.
    pub estimated_seconds: f64,
    /// Twice its standard error. This covers only the luck of the sample.
    pub error_seconds: f64,
    /// The time of all threads together.
    pub core_hours: f64,
    /// The algorithm that would count.
    pub algorithm: Algorithm,
    /// Its vector kernel, if it has a choice of them.
    pub backend: Option<&'static str>,
    /// How many pieces of the work were timed.
    pub samples: u32,
    /// The plan's version. A puzzle has none.
    pub plan: Option<u32>,
    /// How many units the count or the shard has.
    pub units: Option<u64>,
    /// How many of them the ledger lacks.
    pub missing_units: Option<u64>,
}

/// The units of a count or a shard.
#[derive(Clone, Copy)]
pub(crate) struct Units {
    pub(crate) plan: u32,
    pub(crate) all: u64,
    pub(crate) missing: u64,
}

impl<O: Observer + Clone + Send + Sync> Solver<O> {
    /// How long [`count`](Self::count) would take on the current pool, from timing samples of it for about `budget`.
    /// With a [`ledger`](Self::ledger), it is the time that is left.
    ///
    /// A puzzle with over 256 open rows or 4,096 open squares has no samples. Its count is timed instead, and
    /// refused if it does not end within the budget.
    ///
    /// ```
    /// use std::time::Duration;
    ///
    /// let time = nqueens_toolkit::Solver::new().time_to_count(20, Duration::from_millis(50))?;
    /// println!("{} would take {:.1} s", time.algorithm, time.estimated_seconds);
    /// # Ok::<(), nqueens_toolkit::Error>(())
    /// ```
    pub fn time_to_count<'a>(
        &self,
        problem: impl Into<Problem<'a>>,
        budget: Duration,
    ) -> Result<TimeReport, Error> {
        self.time_part(problem.into(), None, budget, None)
    }

    /// The same for a shard or for all, and for any number of threads like the pool's.
    pub(crate) fn time_part(
        &self,
        problem: Problem<'_>,
        shard: Option<Shard>,
        budget: Duration,
        threads: Option<u64>,
    ) -> Result<TimeReport, Error> {
        shard.map(|_| self.shardable(problem)).transpose()?;
        // The last samples need time to end.
        let budget = self.options.timeout.map_or(budget, |left| budget.min(left - left / 5));
        let (n, watcher) = (problem.size(), self.watcher());
        let algorithm = self.counter(problem, &watcher)?;
        let (time, units) = match problem.puzzle().zip(algorithm.traits().puzzle_timer) {
            Some((puzzle, timer)) => {
                watcher.progress(0.0);
                (timer(puzzle, &self.options, budget, &watcher).map_err(without_samples)?, None)
            }
            None if algorithm == Algorithm::ColorSplit => {
                let (time, units) =
                    self.time_units_left(n, shard.unwrap_or(Shard::WHOLE), budget, &watcher)?;
                (time, Some(units))
            }
            None => {
                let error =
                    Error::refused(format_args!("the time of {algorithm} cannot be estimated from samples"));
                return Err(error.advise(Remedy::set("algorithm", Algorithm::ColorSplit)));
            }
        };
        let TimeEstimate { core_seconds, error, samples, .. } = time;
        let threads = threads.unwrap_or(rayon::current_num_threads() as u64);
        // A puzzle's only sample is its whole count, which was not cut up.
        let parts = match units {
            None if samples == 1 => 1,
            // Threads share even one unit of the later plans.
            Some(Units { plan: 1, missing, .. }) => missing,
            _ => threads,
        };
        let busy = threads.min(parts).max(1) as f64;
        Ok(TimeReport {
            n,
            shard,
            threads,
            estimated_seconds: core_seconds / busy,
            error_seconds: error / busy,
            core_hours: core_seconds / 3600.0,
            algorithm,
            backend: self.backend_of(algorithm),
            samples,
            plan: units.map(|units| units.plan),
            units: units.map(|units| units.all),
            missing_units: units.map(|units| units.missing),
        })
    }
}

fn without_samples(reason: Unfinished) -> Error {
    if reason != Unfinished::OutOfSteps {
        return reason.into();
    }
    Error::refused("this puzzle has too many open squares to sample, and its count did not end in time. An approximate count \
         can say about how many solutions it has")
        .advise(Remedy::Raise { option: "budget" })
}

impl fmt::Display for TimeReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let time = duration_and_error(self.estimated_seconds, self.error_seconds);
        let on = counted(self.threads, "thread") + &core_hours(self.core_hours);
        let shard = self.shard.map(|shard| format!("shard {shard} of ")).unwrap_or_default();
        let n = self.n;
        match self.missing_units {
            None => write!(f, "this puzzle would take {} about {time} on {on}", self.algorithm),
            Some(0) => write!(f, "{shard}n = {n} has no units left"),
            missing if missing == self.units => write!(f, "{shard}n = {n} would take about {time} on {on}"),
            Some(_) => write!(f, "{shard}n = {n} has about {time} left on {on}"),
        }
    }
}

fn core_hours(hours: f64) -> String {
    match hours.round() {
        ..10.0 => String::new(),
        hours @ ..1e12 => format!(" ({} core-hours)", grouped(hours as u128)),
        hours => format!(" ({hours:.1e} core-hours)"),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn core_hours_past_any_integer_are_still_right() {
        assert_eq!([1e3, 1e50].map(super::core_hours), [" (1,000 core-hours)", " (1.0e50 core-hours)"]);
    }
}
