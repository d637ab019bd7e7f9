//! What is to be compared.

use std::time::Duration;

use nqueens_board::Size;

use crate::error::Error;
use crate::problem::Task;
use crate::registry::Algorithm;

/// Which algorithms to compare, at which sizes, and at what.
///
/// ```
/// use nqueens_toolkit::{Algorithm, Comparison, Solver, Task};
///
/// let comparison = Comparison::new([8]).algorithms([Algorithm::HillClimbing]).task(Task::Solve).trials(1000);
/// let row = Solver::new().restarts(0).compare(comparison)?.next().unwrap()?;
/// assert!((110..170).contains(&row.trials.unwrap().solved));
/// # Ok::<(), nqueens_toolkit::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Comparison {
    sizes: Vec<Size>,
    /// Empty for all.
    named: Vec<Algorithm>,
    task: Option<Task>,
    pub(super) trials: u64,
    pub(super) budget: Duration,
}

impl Comparison {
    /// The largest size, for one solution. Searches for all go as far as a count does.
    pub const MAX_SIZE: Size = Size::new(1_000_000);

    /// Every algorithm at these sizes, from the smallest up, with a budget of a second.
    pub fn new(sizes: impl IntoIterator<Item = impl Into<Size>>) -> Self {
        let mut sizes: Vec<Size> = sizes.into_iter().map(Into::into).collect();
        sizes.sort_unstable();
        sizes.dedup();
        Self { sizes, named: Vec::new(), task: None, trials: 1, budget: Duration::from_secs(1) }
    }

    /// Only these, once each, in this order. None at all means every one.
    pub fn algorithms(self, algorithms: impl IntoIterator<Item = Algorithm>) -> Self {
        let mut named: Vec<Algorithm> = Vec::new();
        for algorithm in algorithms {
            named.extend((!named.contains(&algorithm)).then_some(algorithm));
        }
        Self { named, ..self }
    }

    /// Gives all the same job: [`Task::Solve`] stops each at its first solution, and the other tasks find all.
    /// Unless they are named, algorithms that cannot do the task, or not at some size, are left out.
    ///
    /// With `None`, an algorithm finds all solutions if it can, and otherwise one.
    pub fn task(self, task: impl Into<Option<Task>>) -> Self {
        Self { task: task.into(), ..self }
    }

    /// Runs each [random](Algorithm::is_random) algorithm with this many seeds, from the solver's up.
    pub fn trials(self, trials: u64) -> Self {
        Self { trials, ..self }
    }

    /// A search for all solutions that would take longer than this is forecast, and not run. A trial for one
    /// solution is stopped after it, except by min-conflicts, the swap search and the closed form.
    pub fn budget(self, budget: Duration) -> Self {
        Self { budget, ..self }
    }

    /// Whether any of its algorithms [is random](Algorithm::is_random).
    pub fn is_random(&self) -> bool {
        self.entrants().into_iter().any(Algorithm::is_random)
    }

    /// Whether [`Solver::compare`](crate::Solver::compare) would refuse it, whatever its options. Nothing runs.
    pub fn check(&self) -> Result<(), Error> {
        let size = self.sizes.last().copied().unwrap_or_default();
        if size > Self::MAX_SIZE {
            return Err(Error::TooLarge { of: "compare", size, limit: Self::MAX_SIZE });
        }
        if self.trials == 0 {
            return Err(Error::NoTrials);
        }
        self.entrants().into_iter().try_for_each(|algorithm| match self.task {
            Some(task) if !algorithm.can(task) => Err(Error::Cannot { algorithm, task }),
            _ if self.takes(algorithm, size) => Ok(()),
            _ if self.finds_all(algorithm) => Err(Error::TooLargeToCompare { algorithm, size }),
            _ if self.named.is_empty() => Ok(()),
            _ => Err(Error::TooLarge { of: algorithm.name(), size, limit: algorithm.max_size(Task::Solve) }),
        })
    }

    pub(super) fn entrants(&self) -> Vec<Algorithm> {
        if !self.named.is_empty() {
            return self.named.clone();
        }
        let mut able = Algorithm::ALL.to_vec();
        able.retain(|algorithm| self.task.is_none_or(|task| algorithm.can(task)));
        able.sort_by_key(|algorithm| !algorithm.can(Task::Count));
        able
    }

    /// The size and the algorithm of each row.
    pub(super) fn rows(&self) -> Vec<(Size, Algorithm)> {
        let rows =
            self.sizes.iter().flat_map(|&size| self.entrants().into_iter().map(move |one| (size, one)));
        rows.filter(|&(size, algorithm)| self.takes(algorithm, size)).collect()
    }

    pub(super) fn finds_all(&self, algorithm: Algorithm) -> bool {
        self.task != Some(Task::Solve) && algorithm.can(Task::Count)
    }

    fn takes(&self, algorithm: Algorithm, size: Size) -> bool {
        size <= algorithm.max_size(if self.finds_all(algorithm) { Task::Count } else { Task::Solve })
    }
}
