//! What is to be compared.

use std::collections::BTreeSet;
use std::time::Duration;

use nqueens_board::Size;
use serde::{Deserialize, Serialize};

use crate::choice::too_large;
use crate::error::Error;
use crate::message::Remedy;
use crate::number::grouped;
use crate::problem::Task;
use crate::registry::Algorithm;
use crate::value;

/// Which algorithms to compare, at which sizes, and at what. In JSON it has `sizes`, `trials` and `budget`, and may
/// have `algorithms` and `task`.
///
/// ```
/// use nqueens_toolkit::{Algorithm, Comparison, Solver, Task};
///
/// let comparison = Comparison::new([8]).algorithms([Algorithm::HillClimbing]).task(Task::Solve).trials(1000);
/// let row = Solver::new().restarts(0).compare(comparison)?.next().unwrap()?;
/// assert!((110..170).contains(&row.trials.unwrap().solved));
/// # Ok::<(), nqueens_toolkit::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[must_use]
pub struct Comparison {
    sizes: BTreeSet<u32>,
    /// Empty for all.
    #[serde(default, rename = "algorithms")]
    named: Vec<Algorithm>,
    #[serde(default, with = "value")]
    task: Option<Task>,
    pub(super) trials: u64,
    #[serde(with = "value")]
    pub(super) budget: Duration,
}

impl Comparison {
    /// The largest size, for one solution. Searches for all go as far as a count does.
    pub const MAX_SIZE: Size = Size::new(1_000_000);
    /// How many different sizes it may have.
    pub const MAX_SIZES: usize = 100;

    /// Every algorithm at these sizes, from the smallest up, with a budget of a second.
    pub fn new(wanted: impl IntoIterator<Item = impl Into<Size>>) -> Self {
        let mut sizes: BTreeSet<u32> = BTreeSet::new();
        // One too many is enough for a refusal, and the rest may have no end.
        wanted.into_iter().all(|size| !sizes.insert(size.into().get()) || sizes.len() <= Self::MAX_SIZES);
        Self { sizes, named: Vec::new(), task: None, trials: 1, budget: Duration::from_secs(1) }
    }

    /// Only these, once each, in this order. None at all means every one.
    pub fn algorithms(self, algorithms: impl IntoIterator<Item = Algorithm>) -> Self {
        Self { named: algorithms.into_iter().collect(), ..self }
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
    /// solution is stopped after it.
    pub fn budget(self, budget: Duration) -> Self {
        Self { budget, ..self }
    }

    /// Whether any of its algorithms [is random](Algorithm::is_random).
    pub fn is_random(&self) -> bool {
        self.entrants().into_iter().any(Algorithm::is_random)
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        let size = Size::new(self.sizes.last().copied().unwrap_or_default());
        if self.sizes.len() > Self::MAX_SIZES {
            return Err(Error::refused(format_args!(
                "these are too many sizes: compare takes {} at a time",
                Self::MAX_SIZES
            )));
        }
        if size > Self::MAX_SIZE {
            let error = Error::refused(format_args!(
                "compare takes n up to {}",
                grouped(Self::MAX_SIZE.get().into())
            ));
            return Err(error.advise_for(
                "To time a larger board",
                Remedy::run("solve", size.min(Task::Solve.max_size())),
            ));
        }
        if self.trials == 0 {
            return Err(Error::of_option("trials", "must be at least 1"));
        }
        self.entrants().into_iter().try_for_each(|algorithm| match self.task {
            Some(task) if !algorithm.can(task) => {
                Err(Error::refused(format_args!("{algorithm} cannot {task}"))
                    .advise(Algorithm::choice(|one| one.can(task))))
            }
            _ if self.takes(algorithm, size) => Ok(()),
            _ if self.finds_all(algorithm) => {
                let limit = Task::Count.max_size();
                Err(Error::refused(format_args!(
                    "{algorithm} counts every solution, and is compared up to n = {limit}"
                ))
                .advise_for(format!("For n = {size}"), Remedy::set("task", Task::Solve))
                .advise(Algorithm::choice(|one| !one.can(Task::Count))))
            }
            _ if self.named.is_empty() => Ok(()),
            _ => Err(too_large(algorithm, Task::Solve, size)),
        })
    }

    pub(super) fn entrants(&self) -> Vec<Algorithm> {
        if !self.named.is_empty() {
            let is_first = |&(at, one): &(usize, &Algorithm)| !self.named[..at].contains(one);
            return self.named.iter().enumerate().filter(is_first).map(|(_, &one)| one).collect();
        }
        let mut able = Algorithm::ALL.to_vec();
        able.retain(|algorithm| self.task.is_none_or(|task| algorithm.can(task)));
        able.sort_by_key(|algorithm| !algorithm.can(Task::Count));
        able
    }

    /// The size and the algorithm of each row.
    pub(super) fn rows(&self) -> Vec<(Size, Algorithm)> {
        let rows = self
            .sizes
            .iter()
            .flat_map(|&size| self.entrants().into_iter().map(move |one| (Size::new(size), one)));
        rows.filter(|&(size, algorithm)| self.takes(algorithm, size)).collect()
    }

    pub(super) fn finds_all(&self, algorithm: Algorithm) -> bool {
        self.task != Some(Task::Solve) && algorithm.can(Task::Count)
    }

    fn takes(&self, algorithm: Algorithm, size: Size) -> bool {
        size <= algorithm.max_size(if self.finds_all(algorithm) { Task::Count } else { Task::Solve })
    }
}
