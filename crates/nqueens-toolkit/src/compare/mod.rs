//! Algorithms side by side.

mod chart;
mod comparison;
mod forecast;
mod measurement;
mod plot;
mod runner;
mod trials;

use std::collections::HashMap;

use nqueens_board::{Observer, Size};
use serde::Serialize;

pub use self::comparison::Comparison;
use self::forecast::Forecast;
pub use self::measurement::{Measurement, SpeedUp, Trials};
use self::runner::Runner;
use crate::algorithms::classroom;
use crate::error::Error;
use crate::message::Message;
use crate::problem::Task;
use crate::registry::Algorithm;
use crate::report::{Ending, Status};
use crate::solver::Solver;

/// The rows of a comparison.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ComparisonReport {
    /// Those that were finished.
    pub rows: Vec<Measurement>,
    /// The first trial's seed, if any algorithm is random.
    pub seed: Option<u64>,
    /// Whether the rows are all.
    pub finished: bool,
    /// If not, why.
    #[serde(flatten)]
    pub ending: Ending,
}

impl ComparisonReport {
    /// The time and each counter against n, as SVG.
    pub fn chart(&self) -> String {
        chart::draw(&self.rows)
    }
}

impl<O: Observer + Clone + Send + Sync> Solver<O> {
    /// A measurement for each size and algorithm, lazily. If it is cut short, its last item is an error.
    ///
    /// Each algorithm gets those of the solver's options that it takes, and one that none takes is refused. The
    /// observer is only asked whether to stop. For fair times, run the iterator in a rayon pool of one thread: the
    /// color split uses all that it has.
    ///
    /// ```
    /// use nqueens_toolkit::{Algorithm, Comparison, Operation, Solver};
    ///
    /// let comparison = Comparison::new([6]).algorithms([Algorithm::Permutations, Algorithm::Backtrack]);
    /// let rows = Solver::new().compare(comparison)?.collect::<Result<Vec<_>, _>>()?;
    /// assert_eq!(rows[0].operations(Operation::Candidate), Some(720));
    /// assert_eq!(rows[1].operations(Operation::Candidate), Some(153));
    /// # Ok::<(), nqueens_toolkit::Error>(())
    /// ```
    pub fn compare(
        &self,
        comparison: Comparison,
    ) -> Result<impl Iterator<Item = Result<Measurement, Error>> + Send + use<O>, Error> {
        self.check_comparison(&comparison)?;
        let (options, watcher) = (self.options.clone(), self.watcher());
        let mut forecasts: HashMap<Algorithm, Forecast> = HashMap::new();
        let (mut rows, mut above) = (comparison.rows().into_iter(), None::<Measurement>);
        Ok(std::iter::from_fn(move || {
            let (size, algorithm) = rows.next()?;
            let runner = Runner { algorithm, options: &options, stopper: &watcher };
            let mut row = measure(&runner, forecasts.entry(algorithm).or_default(), size, &comparison);
            match &mut row {
                Ok(row) => {
                    row.speed_up = above.as_ref().and_then(|above| row.speed_up_over(above));
                    above = Some(row.clone());
                }
                Err(_) => rows = Default::default(),
            }
            Some(row)
        }))
    }

    pub(crate) fn comparison_report(&self, comparison: &Comparison) -> Result<ComparisonReport, Error> {
        if comparison.trials > 1 && !comparison.is_random() {
            self.listener
                .note(Message::about("trials", "repeats only random algorithms, and none of these is one"));
        }
        let mut rows: Vec<Measurement> = Vec::new();
        let ended = self.compare(comparison.clone())?.try_for_each(|row| row.map(|row| rows.push(row)));
        let (finished, seed) = (ended.is_ok(), comparison.is_random().then(|| self.options.seed()));
        Ok(ComparisonReport { rows, seed, finished, ending: Ending::of(ended, Status::Finished)?.1 })
    }

    pub(crate) fn check_comparison(&self, comparison: &Comparison) -> Result<(), Error> {
        comparison.check()?;
        let entrants = comparison.entrants();
        for setting in self.options.settings() {
            if !setting.serves_comparisons() {
                return Err(Error::of_option(setting.name(), "does not apply to a comparison. Leave it out"));
            } else if !entrants.iter().any(|one| one.takes(setting)) {
                return Err(setting.refusal(entrants[0], |one| one.takes(setting)));
            }
        }
        comparison.rows().into_iter().try_for_each(|(size, _)| self.options.check_start(size))?;
        Ok(classroom::check(&self.options)?)
    }
}

fn measure<O: Observer + Sync>(
    runner: &Runner<'_, O>,
    forecast: &mut Forecast,
    size: Size,
    comparison: &Comparison,
) -> Result<Measurement, Error> {
    let (algorithm, budget) = (runner.algorithm, comparison.budget.as_secs_f64());
    let _span = tracing::info_span!("compare", %algorithm, n = size.get()).entered();
    let not_run =
        |task, seconds| Measurement { estimated: true, ..Measurement::new(algorithm, size, task, seconds) };
    if comparison.finds_all(algorithm) {
        if let Some(seconds) = forecast.seconds(runner, size)?.filter(|&seconds| seconds > budget) {
            return Ok(not_run(Task::Count, seconds));
        }
        return runner.all_solutions(size).inspect(|row| forecast.learn(size, row.seconds));
    }
    // A search that prunes may be luckier on a larger board. A brute force only has further to go.
    if algorithm.candidates(size).is_some() && forecast.has_taken(budget) {
        return Ok(Measurement { over_budget: true, ..not_run(Task::Solve, budget) });
    }
    let trials = if algorithm.is_random() { comparison.trials } else { 1 };
    runner.one_solution(size, trials, comparison.budget).inspect(|row| forecast.learn(size, row.seconds))
}
