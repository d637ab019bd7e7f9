//! What the registry knows of one algorithm.

use std::time::Duration;

use nqueens_board::{Board, Observer, Operation, Outcome, Puzzle, Size, TimeEstimate, Unfinished};
use nqueens_bruteforce::Rung;

use crate::options::{Options, Setting};
use crate::problem::{Problem, Task};

/// An observer that any algorithm can take: some copy it, and some share it among threads.
pub(crate) trait SharedObserver: Observer + Clone + Send + Sync {}

impl<O: Observer + Clone + Send + Sync> SharedObserver for O {}

/// What an algorithm is run on. It has been checked against the entry's [`Traits`].
pub(crate) struct Job<'a, O> {
    pub(crate) problem: Problem<'a>,
    pub(crate) options: &'a Options,
    pub(crate) observer: O,
}

/// An outcome, with what a search knows of its own work.
pub(crate) struct SolveResult {
    pub(crate) outcome: Outcome,
    pub(crate) nodes: Option<u64>,
    pub(crate) steps: Option<u64>,
    pub(crate) restarts: Option<u64>,
    pub(crate) best: Option<Board>,
}

impl From<Outcome> for SolveResult {
    fn from(outcome: Outcome) -> Self {
        Self { outcome, nodes: None, steps: None, restarts: None, best: None }
    }
}

/// A count, with what a search knows of its own work.
pub(crate) struct CountResult {
    pub(crate) total: Result<u128, Unfinished>,
    pub(crate) nodes: Option<u64>,
}

impl From<Result<u128, Unfinished>> for CountResult {
    fn from(total: Result<u128, Unfinished>) -> Self {
        Self { total, nodes: None }
    }
}

/// Samples the count of a puzzle for about this long.
pub(crate) type Timer =
    fn(&Puzzle, &Options, Duration, &(dyn Observer + Sync)) -> Result<TimeEstimate, Unfinished>;

/// A listing. One that is cut short ends with an error.
pub(crate) type Boards<'o> = Box<dyn Iterator<Item = Result<Board, Unfinished>> + Send + 'o>;

/// The seconds of one thread at a size, or `None` if running it is quicker than asking.
pub(crate) type Sampler = fn(Size, &(dyn Observer + Sync)) -> Result<Option<f64>, Unfinished>;

/// How the time to find all solutions grows with n.
#[derive(Clone, Copy)]
pub(crate) enum Cost {
    /// It finds only one, and only running it tells how soon.
    Unknown,
    /// With the candidates of this space.
    Space(Rung),
    /// With the work whose logarithm this gives.
    Growth(fn(Size) -> f64),
    /// It times a sample of itself.
    Sampled(Sampler),
}

/// What the seed decides.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum SeedRole {
    Nothing,
    /// Which solution comes first. Any seed serves as well as another.
    Order,
    /// The whole course of the search.
    Course,
}

#[derive(Clone, Copy)]
pub(crate) struct Traits {
    /// The largest board, where that is below the task's own limit.
    pub(crate) max_size: Size,
    /// The tasks for which it takes a puzzle.
    pub(crate) puzzles: &'static [Task],
    pub(crate) settings: &'static [Setting],
    pub(crate) seed: SeedRole,
    pub(crate) cost: Cost,
    pub(crate) puzzle_timer: Option<Timer>,
    /// The most bytes that solving an empty board takes, where they matter.
    pub(crate) memory: fn(Size) -> u64,
    /// The search's share of the time for a huge board. The rest is the checker's.
    pub(crate) search_share: f64,
    /// What it reports to an observer.
    pub(crate) operations: &'static [Operation],
    pub(crate) shows_steps: bool,
    /// Whether it counts on the whole rayon pool.
    pub(crate) parallel: bool,
}

impl Traits {
    /// An entry states where it differs from these.
    pub(crate) const PLAIN: Self = Self {
        max_size: Task::Solve.max_size(),
        puzzles: &[],
        settings: &[],
        seed: SeedRole::Nothing,
        cost: Cost::Unknown,
        puzzle_timer: None,
        memory: |_| 0,
        search_share: 0.98,
        operations: &[],
        shows_steps: false,
        parallel: false,
    };
}

type Search<'o, O, T> = Option<Box<dyn Fn(Job<'_, O>) -> T + 'o>>;

/// An algorithm's traits, and its searches under an observer `O`. It can do what it has a search for, and one that
/// lists can also solve and count.
pub(crate) struct Entry<'o, O> {
    pub(crate) traits: Traits,
    solve: Search<'o, O, SolveResult>,
    list: Search<'o, O, Result<Boards<'o>, Unfinished>>,
    count: Search<'o, O, CountResult>,
}

impl<'o, O> Entry<'o, O> {
    pub(crate) fn new(traits: Traits) -> Self {
        Self { traits, solve: None, list: None, count: None }
    }

    pub(crate) fn solves(self, search: impl Fn(Job<'_, O>) -> SolveResult + 'o) -> Self {
        Self { solve: Some(Box::new(search)), ..self }
    }

    pub(crate) fn lists(self, search: impl Fn(Job<'_, O>) -> Result<Boards<'o>, Unfinished> + 'o) -> Self {
        Self { list: Some(Box::new(search)), ..self }
    }

    pub(crate) fn counts<C: Into<CountResult>>(self, search: impl Fn(Job<'_, O>) -> C + 'o) -> Self {
        Self { count: Some(Box::new(move |job| search(job).into())), ..self }
    }

    pub(crate) fn can(&self, task: Task) -> bool {
        self.list.is_some()
            || match task {
                Task::Solve => self.solve.is_some(),
                Task::List => false,
                Task::Count => self.count.is_some(),
            }
    }

    pub(crate) fn solve(&self, job: Job<'_, O>) -> SolveResult {
        if let Some(solve) = &self.solve {
            return solve(job);
        }
        let first = self.list(job).and_then(|mut boards| boards.next().transpose());
        first
            .map_or_else(Outcome::Undecided, |first| first.map_or(Outcome::Impossible, Outcome::Solved))
            .into()
    }

    pub(crate) fn list(&self, job: Job<'_, O>) -> Result<Boards<'o>, Unfinished> {
        self.list.as_ref().expect("a task is refused before it reaches an algorithm that cannot do it")(job)
    }

    pub(crate) fn count(&self, job: Job<'_, O>) -> CountResult {
        match &self.count {
            Some(count) => count(job),
            None => self.list(job).and_then(|boards| boards.map(|board| board.map(|_| 1)).sum()).into(),
        }
    }
}
