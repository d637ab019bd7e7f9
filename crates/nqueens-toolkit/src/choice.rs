//! Which algorithm gets a request, and whether it can take it.

use nqueens_board::Size;

use crate::algorithms::classroom;
use crate::error::Error;
use crate::message::Remedy;
use crate::number::grouped;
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
        let algorithm = self.options.algorithm.unwrap_or(match (problem, task) {
            (Problem::Puzzle(_), Task::Count) if self.options.settings().next().is_some() => {
                Algorithm::ColorSplit
            }
            (Problem::Puzzle(_), _) => Algorithm::Complete,
            (_, Task::Solve) if self.options.textbook || self.options.start.is_some() => {
                Algorithm::MinConflicts
            }
            (_, Task::Solve) => Algorithm::Swap,
            (_, Task::List) => Algorithm::Backtrack,
            (_, Task::Count) => Algorithm::ColorSplit,
        });
        self.admit(algorithm, task, problem)?;
        let open_rows =
            problem.puzzle().map_or(0, |it| it.size().as_usize().saturating_sub(it.placed().len()));
        let swaps_first = self.options.algorithm.is_none()
            && task == Task::Solve
            && open_rows > MAX_OPEN_ROWS_WITHOUT_SWAPS;
        Ok(if swaps_first { Algorithm::Swap } else { algorithm })
    }

    fn admit(&self, algorithm: Algorithm, task: Task, problem: Problem<'_>) -> Result<(), Error> {
        let can = |one: Algorithm| problem.puzzle().map_or(one.can(task), |_| one.takes_puzzle(task));
        if !can(algorithm) {
            let object = problem.puzzle().map_or("", |_| " a puzzle");
            return Err(Error::refused(format_args!("{algorithm} cannot {task}{object}"))
                .advise(Algorithm::choice(can)));
        }
        // One solution is as unique as can be.
        for setting in
            self.options.settings().filter(|&setting| (setting, task) != (Setting::Unique, Task::Solve))
        {
            let (option, suits) = (setting.name(), |one: Algorithm| can(one) && one.takes(setting));
            let has_takers = Algorithm::ALL.iter().copied().any(suits);
            let is_for_empty = matches!(setting, Setting::Unique | Setting::Plan | Setting::Ledger);
            let fault = match problem {
                Problem::Puzzle(_) if is_for_empty || !has_takers && setting.serves(task) => {
                    "takes no puzzle, but only an empty board".to_owned()
                }
                _ if algorithm.takes(setting) => continue,
                _ if has_takers => return Err(setting.refusal(algorithm, suits)),
                _ => format!("does not apply to the task {task}"),
            };
            return Err(Error::of_option(option, fault).advise(Remedy::Remove { option }));
        }
        classroom::check(&self.options)?;
        let (size, limit) = (problem.size(), algorithm.traits().max_size);
        self.options.check_start(size)?;
        if problem.puzzle().is_some() {
            let refusal = || Error::too_large(algorithm.name(), size, limit);
            let remedy = || Remedy::set("algorithm", Algorithm::Complete);
            return if size > limit { Err(refusal().advise(remedy())) } else { Ok(()) };
        }
        if size > algorithm.max_size(task) {
            return Err(too_large(algorithm, task, size));
        }
        match algorithm.candidates(size).filter(|&boards| boards > MAX_CANDIDATES && !self.options.force) {
            Some(boards) => Err(too_many_candidates(algorithm, size, boards)),
            None => Ok(()),
        }
    }
}

impl Setting {
    /// Says that an algorithm does not take it, and offers those that are `suitable`.
    pub(crate) fn refusal(self, algorithm: Algorithm, suitable: impl Fn(Algorithm) -> bool) -> Error {
        let error = Error::of_option(self.name(), format_args!("does not apply to {algorithm}"));
        error.advise(Remedy::Remove { option: self.name() }).advise(Algorithm::choice(suitable))
    }
}

pub(crate) fn too_large(algorithm: Algorithm, task: Task, size: Size) -> Error {
    let limit = algorithm.max_size(task);
    let mut error =
        Error::too_large(if limit == task.max_size() { task.name() } else { algorithm.name() }, size, limit);
    if task == Task::Count && size <= nqueens_montecarlo::MAX_SIZE {
        error = error.advise_for("For about how many", Remedy::run("approximate_count", size));
    }
    if size > Task::Solve.max_size() {
        error
    } else {
        error.advise_for("For one solution", Remedy::run("solve", size))
    }
}

fn too_many_candidates(algorithm: Algorithm, size: Size, boards: u128) -> Error {
    let boards = match boards {
        u128::MAX => "more than 10^36".to_owned(),
        _ if boards.is_power_of_two() => format!("2^{}", boards.ilog2()),
        _ => grouped(boards),
    };
    Error::refused(format_args!("{algorithm} would test {boards} boards for n = {size}"))
        .advise(Remedy::set("algorithm", Algorithm::Backtrack))
        .advise(Remedy::set("force", true))
}
