//! One unit of a count, for whoever checks a ledger.

use std::sync::OnceLock;

use nqueens_board::{Instant, Observer, Size, Unfinished};
use serde::Serialize;

use crate::error::Error;
use crate::number::grouped;
use crate::options::Setting;
use crate::problem::{Problem, Task};
use crate::report::{Ending, Status, as_text};
use crate::solver::Solver;
use crate::value;

/// The count of one unit, as a ledger would record it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
#[must_use]
pub struct UnitReport {
    /// The size.
    #[serde(with = "value")]
    pub n: Size,
    /// The version of the plan that numbers the units.
    pub plan: u32,
    /// The unit's number.
    pub unit: u64,
    /// Its count, in thirds of a solution.
    #[serde(serialize_with = "as_text")]
    pub thirds: Option<u128>,
    /// The vector kernel.
    pub backend: &'static str,
    /// Its time.
    pub seconds: f64,
    /// Whether it was finished.
    #[serde(flatten)]
    pub ending: Ending,
}

impl<O: Observer + Clone + Send + Sync> Solver<O> {
    /// Counts one unit of an empty board, under the plan that was asked for, or else the fastest.
    ///
    /// ```
    /// let report = nqueens_toolkit::Solver::new().count_unit(1, 0)?;
    /// assert_eq!(report.thirds, Some(3));
    /// # Ok::<(), nqueens_toolkit::Error>(())
    /// ```
    pub fn count_unit<'a>(&self, problem: impl Into<Problem<'a>>, unit: u64) -> Result<UnitReport, Error> {
        let (problem, started) = (problem.into(), Instant::now());
        if problem.puzzle().is_some() {
            return Err(Error::of_option("unit", "serves only the count of an empty board"));
        }
        self.options.allow_only(&[Setting::Backend, Setting::Plan, Setting::Memory], "one unit")?;
        self.algorithm_for(Task::Count, problem)?;
        let (n, records) = (problem.size(), self.wanted_plan(problem.size()).afresh()?);
        let (plan, backend) = (records.plan(), self.options.backend.unwrap_or_default());
        if unit >= plan.units() {
            let (version, last) = (plan.version(), grouped((plan.units() - 1).into()));
            let cause =
                format_args!("is {unit}, and under plan {version} the units of n = {n} run from 0 to {last}");
            return Err(Error::of_option("unit", cause));
        }
        let (observer, found) =
            (Scaled { observer: &self.watcher(), share: plan.share(unit) }, OnceLock::new());
        let counter =
            nqueens_colorsplit::Solver::new().backend(backend).memory(self.memory_per_thread(plan)?);
        let counted = counter.observer(observer).count_units(plan, [unit], |_, thirds| _ = found.set(thirds));
        let thirds = counted.and(found.into_inner().ok_or(Unfinished::Stopped));
        let (thirds, ending) = Ending::of(thirds.map_err(Error::from), Status::Counted)?;
        let seconds = started.elapsed().as_secs_f64();
        Ok(UnitReport { n, plan: plan.version(), unit, thirds, backend: backend.name(), seconds, ending })
    }
}

/// Makes a whole of a unit's share of the plan.
struct Scaled<'a> {
    observer: &'a (dyn Observer + Sync),
    share: f64,
}

impl Observer for Scaled<'_> {
    fn progress(&self, share: f64) {
        self.observer.progress((share / self.share).min(1.0));
    }

    fn should_stop(&self) -> bool {
        self.observer.should_stop()
    }
}
