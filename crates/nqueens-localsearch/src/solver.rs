//! The builder, and the restarts around any of the searches.

use nqueens_board::{Board, LocalSearchRun, Observer, Outcome, Size, Step, Unfinished, Unobserved};

use crate::annealing::Annealing;
use crate::genetic::Genetic;
use crate::hill_climbing::HillClimbing;
use crate::random::Random;
use crate::work::Work;

/// The largest board.
pub const MAX_SIZE: Size = Size::new(1000);

/// One solution by hill climbing with restarts.
///
/// ```
/// assert!(nqueens_localsearch::solve(8.into(), 1).is_solved());
/// ```
pub fn solve(size: Size, seed: u64) -> Outcome {
    Solver::new().seed(seed).solve(size)
}

/// A search with its options. Each converts into it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Method {
    /// Hill climbing.
    HillClimbing(HillClimbing),
    /// Simulated annealing.
    Annealing(Annealing),
    /// The genetic algorithm.
    Genetic(Genetic),
}

macro_rules! into_method {
    ($($name:ident),*) => {$(
        impl From<$name> for Method {
            fn from(search: $name) -> Self {
                Self::$name(search)
            }
        }
    )*};
}

into_method!(HillClimbing, Annealing, Genetic);

/// A local search with options.
///
/// The observer sees every [`Step`], and three operations: a candidate for each whole board, a queen placement
/// for each queen put down or moved, and a square read for each move that is weighed.
///
/// ```
/// use nqueens_localsearch::{Operation, Size, Solver, Tally};
///
/// let tally = Tally::default();
/// let run = Solver::new().observer(&tally).run(Size::new(8));
/// assert_eq!(tally.get(Operation::Candidate), 1 + run.restarts + run.steps);
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Solver<O = Unobserved> {
    method: Method,
    seed: u64,
    restarts: u64,
    max_steps: u64,
    observer: O,
}

impl Solver {
    /// Hill climbing, seed 0, up to 10,000 restarts, and no limit on steps.
    pub fn new() -> Self {
        let method = HillClimbing::new().into();
        Self { method, seed: 0, restarts: 10_000, max_steps: u64::MAX, observer: Unobserved }
    }
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl<O: Observer> Solver<O> {
    /// Which search to run.
    pub fn method(self, method: impl Into<Method>) -> Self {
        Self { method: method.into(), ..self }
    }

    /// The same seed, options and size give the same run.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// How often to start again from random queens when an attempt fails. With 0 there is one attempt.
    pub fn restarts(self, restarts: u64) -> Self {
        Self { restarts, ..self }
    }

    /// Gives up rather than take more steps than this, over all attempts.
    pub fn max_steps(self, max_steps: u64) -> Self {
        Self { max_steps, ..self }
    }

    /// Who counts, traces or stops the search.
    pub fn observer<P: Observer>(self, observer: P) -> Solver<P> {
        let Self { method, seed, restarts, max_steps, .. } = self;
        Solver { method, seed, restarts, max_steps, observer }
    }

    /// One solution. Only n = 2 and 3 are impossible: giving up is undecided.
    pub fn solve(&self, size: Size) -> Outcome {
        self.run(size).outcome
    }

    /// As [`solve`](Self::solve), with the work done.
    pub fn run(&self, size: Size) -> LocalSearchRun {
        self.attempts(size, None)
    }

    /// As [`run`](Self::run), but the first attempt starts from this board. Restarts are random. The genetic
    /// algorithm's first generation is all copies of it.
    ///
    /// ```
    /// use nqueens_localsearch::{Board, Solver};
    ///
    /// let run = Solver::new().run_from(&Board::from_columns(vec![1, 3, 0, 0])?);
    /// assert_eq!((run.outcome.solution().unwrap().columns(), run.steps), (&[1, 3, 0, 2][..], 1));
    /// # Ok::<(), nqueens_localsearch::BoardError>(())
    /// ```
    pub fn run_from(&self, start: &Board) -> LocalSearchRun {
        self.attempts(start.size(), Some(start))
    }

    fn attempts(&self, size: Size, start: Option<&Board>) -> LocalSearchRun {
        let unstarted = |outcome| LocalSearchRun { outcome, steps: 0, restarts: 0, best: None };
        if size > MAX_SIZE {
            return unstarted(Outcome::Undecided(Unfinished::TooLarge { limit: MAX_SIZE }));
        }
        // No search could show this. It is known, as it is that all other sizes have a solution.
        if matches!(size.get(), 2 | 3) {
            return unstarted(Outcome::Impossible);
        }
        let (mut random, mut work) = (Random::new(self.seed), Work::new(&self.observer, self.max_steps));
        let mut restarts = 0;
        let (outcome, best) = loop {
            let start = start.filter(|_| restarts == 0);
            let ended = work.poll().and_then(|()| match self.method {
                Method::HillClimbing(search) => search.attempt(size, start, &mut random, &mut work),
                Method::Annealing(search) => search.attempt(size, start, &mut random, &mut work),
                Method::Genetic(search) => search.attempt(size, start, &mut random, &mut work),
            });
            if let Some((_, solution)) = work.best.take_if(|(attacks, _)| *attacks == 0) {
                break (Outcome::Solved(solution), None);
            }
            if let Some(reason) =
                ended.err().or((restarts == self.restarts).then_some(Unfinished::OutOfSteps))
            {
                break (Outcome::Undecided(reason), work.best.map(|(_, board)| board));
            }
            restarts += 1;
            work.show(Step::Restart);
        };
        LocalSearchRun { outcome, steps: work.steps, restarts, best }
    }
}
