//! The builder. Each task adds its methods in a file of its own.

use std::time::Duration;

use nqueens_board::{Deadline, Instant, Observer, Unobserved};
use nqueens_colorsplit::{Backend, PlanVersion};

use crate::options::Options;
use crate::registry::Algorithm;
use crate::watcher::Watcher;

/// Solves, lists, counts, generates and compares, with options. One solver serves any number of calls.
///
/// ```
/// use nqueens_toolkit::{Algorithm, Solver};
///
/// let solver = Solver::new().algorithm(Algorithm::Permutations).unique(true);
/// assert_eq!(solver.count(8)?, 12);
/// # Ok::<(), nqueens_toolkit::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Solver<O = Unobserved> {
    pub(crate) algorithm: Option<Algorithm>,
    pub(crate) options: Options,
    timeout: Option<Duration>,
    deadline: Option<Instant>,
    observer: O,
}

impl Solver {
    /// The default algorithm for each task, seed 0, and no limit on time.
    pub fn new() -> Self {
        Self::default()
    }
}

impl<O> Solver<O> {
    /// Names the algorithm. `None` leaves the choice to [`algorithm_for`](Self::algorithm_for).
    pub fn algorithm(self, algorithm: impl Into<Option<Algorithm>>) -> Self {
        Self { algorithm: algorithm.into(), ..self }
    }

    /// The same seed gives the same answer on every platform and at every thread count.
    pub fn seed(mut self, seed: impl Into<Option<u64>>) -> Self {
        self.options.seed = seed.into();
        self
    }

    /// Stops each call after this long, with [`Unfinished::Stopped`](crate::Unfinished::Stopped). An iterator's
    /// time runs from the call that made it.
    ///
    /// ```
    /// use std::time::Duration;
    ///
    /// use nqueens_toolkit::{Error, Solver, Unfinished};
    ///
    /// let solver = Solver::new().timeout(Duration::from_millis(10));
    /// assert_eq!(solver.count(28), Err(Error::Unfinished(Unfinished::Stopped)));
    /// ```
    pub fn timeout(self, timeout: impl Into<Option<Duration>>) -> Self {
        Self { timeout: timeout.into(), ..self }
    }

    /// Stops all calls at this moment.
    pub fn deadline(self, deadline: impl Into<Option<Instant>>) -> Self {
        Self { deadline: deadline.into(), ..self }
    }

    /// Whether to list and count one board of each class under the eight symmetries. It takes no puzzle.
    pub fn unique(mut self, unique: bool) -> Self {
        self.options.unique = unique;
        self
    }

    /// Whether to run a brute force of more than 10¹¹ candidates.
    pub fn force(mut self, force: bool) -> Self {
        self.options.force = force;
        self
    }

    /// Lets a local search give up with [`Unfinished::OutOfSteps`](crate::Unfinished::OutOfSteps).
    pub fn max_steps(mut self, steps: impl Into<Option<u64>>) -> Self {
        self.options.max_steps = steps.into();
        self
    }

    /// Whether to run min-conflicts as textbooks give it: a random start, and any queen picked.
    pub fn textbook(mut self, textbook: bool) -> Self {
        self.options.textbook = textbook;
        self
    }

    /// How often hill climbing, annealing or the genetic algorithm may start again: 10,000 times by default.
    pub fn restarts(mut self, restarts: impl Into<Option<u64>>) -> Self {
        self.options.restarts = restarts.into();
        self
    }

    /// How many moves in a row hill climbing may make that are no better: none by default.
    pub fn sideways(mut self, sideways: impl Into<Option<u64>>) -> Self {
        self.options.sideways = sideways.into();
        self
    }

    /// The temperature that annealing starts at: 1 by default. An attempt ends at 0.05.
    pub fn temperature(mut self, temperature: impl Into<Option<f64>>) -> Self {
        self.options.temperature = temperature.into();
        self
    }

    /// What annealing multiplies the temperature by at each step: 1 − 1/(20n²) by default.
    pub fn cooling(mut self, cooling: impl Into<Option<f64>>) -> Self {
        self.options.cooling = cooling.into();
        self
    }

    /// How many boards a generation of the genetic algorithm has: 100 by default.
    pub fn population(mut self, population: impl Into<Option<u64>>) -> Self {
        self.options.population = population.into();
        self
    }

    /// The probability that a child has two parents, and is not a copy of one: 0.9 by default.
    pub fn crossover(mut self, crossover: impl Into<Option<f64>>) -> Self {
        self.options.crossover = crossover.into();
        self
    }

    /// The probability that one of a child's queens makes a random move: 0.3 by default.
    pub fn mutation(mut self, mutation: impl Into<Option<f64>>) -> Self {
        self.options.mutation = mutation.into();
        self
    }

    /// Chooses the vector kernel of the color split. `None` is the fastest.
    pub fn backend(mut self, backend: impl Into<Option<Backend>>) -> Self {
        self.options.backend = backend.into();
        self
    }

    /// Chooses how the color split divides an empty board. `None` is the fastest for the size.
    pub fn plan(mut self, plan: impl Into<Option<PlanVersion>>) -> Self {
        self.options.plan = plan.into();
        self
    }

    /// The most bytes that each thread of the color split takes. More is faster on large boards.
    ///
    /// ```
    /// use nqueens_toolkit::{Error, Solver, Unfinished};
    ///
    /// assert_eq!(Solver::new().memory(1 << 28).count(12), Ok(14_200));
    /// assert!(matches!(Solver::new().memory(1).count(18), Err(Error::Unfinished(Unfinished::OutOfMemory { .. }))));
    /// ```
    pub fn memory(mut self, bytes: impl Into<Option<usize>>) -> Self {
        self.options.memory = bytes.into();
        self
    }

    /// Who follows the progress, sees the steps, or stops the work. Threads share it, so pass a reference or
    /// an `Arc`. It may be asked whether to stop every few nanoseconds.
    ///
    /// ```
    /// use std::sync::Arc;
    /// use std::sync::atomic::{AtomicBool, Ordering};
    ///
    /// let stop = Arc::new(AtomicBool::new(false));
    /// let solutions = nqueens_toolkit::Solver::new().observer(Arc::clone(&stop)).solutions(40)?;
    /// let search = std::thread::spawn(move || solutions.last());
    /// stop.store(true, Ordering::Relaxed);
    /// assert!(search.join().unwrap().unwrap().is_err());
    /// # Ok::<(), nqueens_toolkit::Error>(())
    /// ```
    pub fn observer<P: Observer + Clone + Send + Sync>(self, observer: P) -> Solver<P> {
        let Self { algorithm, options, timeout, deadline, .. } = self;
        Solver { algorithm, options, timeout, deadline, observer }
    }

    /// How long a call that starts now may take.
    pub(crate) fn time_left(&self) -> Option<Duration> {
        let to_deadline = self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
        self.timeout.into_iter().chain(to_deadline).min()
    }

    /// Starts the clock of one call.
    pub(crate) fn watcher(&self) -> Watcher<O>
    where
        O: Clone,
    {
        let timeout = self.timeout.and_then(|timeout| Instant::now().checked_add(timeout));
        Watcher::new(self.observer.clone(), timeout.into_iter().chain(self.deadline).min().map(Deadline::at))
    }
}
