//! The exact counter.

use std::time::Duration;

use nqueens_board::{Observer, Size, Unfinished};
use nqueens_colorsplit::Solver;

use crate::entry::{Cost, Entry, Job, SharedObserver, Traits};
use crate::options::{Options, Setting};
use crate::problem::{Problem, Task};

const SAMPLING: Duration = Duration::from_millis(300);

pub(crate) fn entry<'o, O: SharedObserver + 'o>() -> Entry<'o, O> {
    let traits = Traits {
        puzzles: &[Task::Count],
        settings: &[Setting::Unique, Setting::Backend, Setting::Plan, Setting::Memory, Setting::Ledger],
        cost: Cost::Sampled(seconds),
        puzzle_timer: Some(|puzzle, options, budget, observer| {
            solver(options).observer(observer).estimate_puzzle(puzzle, budget)
        }),
        parallel: true,
        ..Traits::PLAIN
    };
    Entry::new(traits).counts(|Job { problem, options, observer }| {
        // It asks seldom, so one compiled copy serves every observer.
        let solver = solver(options).observer(&observer as &(dyn Observer + Sync));
        match problem {
            Problem::Empty(size) => solver.count(size),
            Problem::Puzzle(puzzle) => solver.count_puzzle(puzzle),
        }
    })
}

fn solver(options: &Options) -> Solver {
    let solver = Solver::new().backend(options.backend.unwrap_or_default()).unique(options.unique);
    let solver = options.plan.into_iter().fold(solver, Solver::plan);
    options.memory.into_iter().fold(solver, Solver::memory)
}

fn seconds(size: Size, observer: &(dyn Observer + Sync)) -> Result<Option<f64>, Unfinished> {
    let solver = Solver::new().observer(observer);
    let sample = |n| solver.estimate(Size::new(n), SAMPLING).map(|estimate| estimate.core_seconds);
    Ok(match size.get() {
        ..=15 => None,
        n @ ..=24 => Some(sample(n)?),
        // One sample of a very large board takes seconds, so the growth between two smaller ones is carried on.
        n => {
            let (near, far) = (sample(20)?, sample(24)?);
            Some(far * (far / near).powf(f64::from(n - 24) / 4.0))
        }
    })
}
