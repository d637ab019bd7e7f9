//! Algorithms side by side.

mod forecast;
mod measurement;
mod trial;

use std::time::Duration;

use nqueens_board::{Observer, Size};

use self::forecast::Forecast;
pub use self::measurement::{Field, Measurement, SpeedUp};
use self::trial::Trial;
use crate::error::Error;
use crate::problem::Task;
use crate::registry::Algorithm;
use crate::solver::Solver;

/// Which algorithms to compare, at which sizes.
#[derive(Clone, Debug)]
#[must_use]
pub struct Comparison {
    sizes: Vec<Size>,
    algorithms: Vec<Algorithm>,
    budget: Duration,
}

impl Comparison {
    /// The largest size, for the algorithms that find one solution. The others go as far as a count does.
    pub const MAX_SIZE: Size = Size::new(1_000_000);

    /// Every algorithm at these sizes, from the smallest up, with a budget of a second.
    pub fn new(sizes: impl IntoIterator<Item = impl Into<Size>>) -> Self {
        let mut sizes: Vec<Size> = sizes.into_iter().map(Into::into).collect();
        sizes.sort_unstable();
        sizes.dedup();
        let mut algorithms = Algorithm::ALL.to_vec();
        algorithms.sort_by_key(|algorithm| !algorithm.can(Task::Count));
        Self { sizes, algorithms, budget: Duration::from_secs(1) }
    }

    /// Only these, once each, in this order. None at all changes nothing.
    pub fn algorithms(self, algorithms: impl IntoIterator<Item = Algorithm>) -> Self {
        let mut chosen: Vec<Algorithm> = Vec::new();
        for algorithm in algorithms {
            chosen.extend((!chosen.contains(&algorithm)).then_some(algorithm));
        }
        if chosen.is_empty() { self } else { Self { algorithms: chosen, ..self } }
    }

    /// A search that would take longer than this is forecast, and not run.
    pub fn budget(self, budget: Duration) -> Self {
        Self { budget, ..self }
    }

    /// Whether any of its algorithms [is random](Algorithm::is_random).
    pub fn is_random(&self) -> bool {
        self.algorithms.iter().any(|algorithm| algorithm.is_random())
    }

    /// Whether [`Solver::compare`] would refuse it. Nothing runs.
    pub fn check(&self) -> Result<(), Error> {
        let size = self.sizes.last().copied().unwrap_or_default();
        if size > Self::MAX_SIZE {
            return Err(Error::TooLarge { of: "compare", size, limit: Self::MAX_SIZE });
        }
        match self.algorithms.iter().find(|it| it.can(Task::Count) && size > Task::Count.max_size()) {
            Some(&algorithm) => Err(Error::TooLargeToCompare { algorithm, size }),
            None => Ok(()),
        }
    }
}

impl<O: Observer + Clone + Send + Sync> Solver<O> {
    /// A measurement for each size and algorithm, lazily. If it is cut short, its last item is an error.
    ///
    /// Each algorithm gets those of the solver's options that it takes, and the observer is only asked whether to
    /// stop. For fair times, run the iterator in a rayon pool of one thread: the color split uses all that it has.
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
        comparison.check()?;
        let Comparison { sizes, algorithms, budget } = comparison;
        let (options, watcher) = (self.options.clone(), self.watcher());
        let mut forecasts = vec![Forecast::default(); algorithms.len()];
        let (mut cells, mut above) = (0..sizes.len() * algorithms.len(), None::<Measurement>);
        Ok(std::iter::from_fn(move || {
            let cell = cells.next()?;
            let (size, index) = (sizes[cell / algorithms.len()], cell % algorithms.len());
            let trial = Trial { algorithm: algorithms[index], options: &options, stopper: &watcher };
            let mut row = measure(&trial, &mut forecasts[index], size, budget);
            match &mut row {
                Ok(row) => {
                    row.speed_up = above.as_ref().and_then(|above| row.speed_up_over(above));
                    above = Some(row.clone());
                }
                Err(_) => cells = 0..0,
            }
            Some(row)
        }))
    }
}

fn measure<O: Observer + Sync>(
    trial: &Trial<'_, O>,
    forecast: &mut Forecast,
    size: Size,
    budget: Duration,
) -> Result<Measurement, Error> {
    let _span = tracing::info_span!("compare", algorithm = %trial.algorithm, n = size.get()).entered();
    if let Some(seconds) = forecast.seconds(trial, size)?.filter(|&seconds| seconds > budget.as_secs_f64()) {
        return Ok(Measurement { estimated: true, ..Measurement::new(trial.algorithm, size, seconds) });
    }
    let row = trial.measure(size)?;
    forecast.learn(size, row.seconds);
    if row.last.as_ref().is_some_and(|board| !board.is_solution()) {
        return Err(Error::FailedCheck(trial.algorithm));
    }
    Ok(row)
}
