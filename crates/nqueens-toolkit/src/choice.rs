//! Which algorithm gets a request, and whether it can take it.

use crate::algorithms::classroom;
use crate::error::Error;
use crate::options::Setting;
use crate::problem::{Problem, Task};
use crate::registry::Algorithm;
use crate::solver::Solver;

const MAX_CANDIDATES: u128 = 100_000_000_000;
/// With no more open rows than this, the complete search is about as quick as the swaps, and needs no seed.
const MAX_OPEN_ROWS_WITHOUT_SWAPS: usize = 256;

impl<O> Solver<O> {
    /// The algorithm that a task would start with, or why it would be refused. Nothing runs.
    ///
    /// Unless one is named, an empty board is solved by swaps, listed by backtracking and counted by the color
    /// split. A puzzle goes to the complete search, but one with over 256 open rows is first tried by swaps,
    /// and a count goes on to the color split if samples of both show it to be faster.
    ///
    /// ```
    /// use nqueens_toolkit::{Algorithm, Solver, Task};
    ///
    /// assert_eq!(Solver::new().algorithm_for(Task::Count, 20), Ok(Algorithm::ColorSplit));
    /// assert!(Solver::new().algorithm_for(Task::Count, 33).is_err());
    /// ```
    pub fn algorithm_for<'a>(&self, task: Task, problem: impl Into<Problem<'a>>) -> Result<Algorithm, Error> {
        let problem = problem.into();
        let algorithm = self.algorithm.unwrap_or(match (problem, task) {
            (Problem::Puzzle(_), Task::Count) if self.options.backend.is_some() => Algorithm::ColorSplit,
            (Problem::Puzzle(_), _) => Algorithm::Complete,
            (_, Task::Solve) if self.options.textbook => Algorithm::MinConflicts,
            (_, Task::Solve) => Algorithm::Swap,
            (_, Task::List) => Algorithm::Backtrack,
            (_, Task::Count) => Algorithm::ColorSplit,
        });
        self.admit(algorithm, task, problem)?;
        let open_rows =
            problem.puzzle().map_or(0, |it| it.size().as_usize().saturating_sub(it.placed().len()));
        let swaps_first =
            self.algorithm.is_none() && task == Task::Solve && open_rows > MAX_OPEN_ROWS_WITHOUT_SWAPS;
        Ok(if swaps_first { Algorithm::Swap } else { algorithm })
    }

    fn admit(&self, algorithm: Algorithm, task: Task, problem: Problem<'_>) -> Result<(), Error> {
        match problem {
            Problem::Empty(_) if !algorithm.can(task) => return Err(Error::Cannot { algorithm, task }),
            Problem::Empty(_) => {}
            _ if !algorithm.takes_puzzle(task) => return Err(Error::TakesNoPuzzle { algorithm, task }),
            _ if self.options.unique && task != Task::Solve => return Err(Error::UniqueWithPuzzle),
            _ => {}
        }
        // One solution is as unique as can be.
        let applies = |&setting: &Setting| (setting, task) != (Setting::Unique, Task::Solve);
        if let Some(setting) = self.options.settings().filter(applies).find(|&it| !algorithm.takes(it)) {
            return Err(Error::NoSuchSetting { algorithm, setting });
        }
        classroom::check(&self.options)?;
        let Problem::Empty(size) = problem else { return Ok(()) };
        let limit = algorithm.max_size(task);
        if size > limit {
            let of = if limit == task.max_size() { task.name() } else { algorithm.name() };
            return Err(Error::TooLarge { of, size, limit });
        }
        if !self.options.force && algorithm.candidates(size) > Some(MAX_CANDIDATES) {
            return Err(Error::TooManyCandidates { algorithm, size });
        }
        Ok(())
    }
}
