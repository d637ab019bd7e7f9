//! Min-conflicts, and the swap search.

use nqueens_board::Operation::{Candidate, QueenPlacement, SquareRead};
use nqueens_minconflicts::{Method, Solver};

use crate::entry::{Entry, Facts, Found, Job, Seed, Shared};
use crate::options::Setting;
use crate::problem::{Problem, Task};

pub(crate) fn min_conflicts<'o, O: Shared + 'o>() -> Entry<'o, O> {
    let facts = Facts {
        settings: &[Setting::MaxSteps, Setting::Textbook],
        seed: Seed::Course,
        memory: |size| Method::MinConflicts.memory(size),
        operations: &[Candidate, QueenPlacement, SquareRead],
        shows_steps: true,
        ..Facts::PLAIN
    };
    Entry::new(facts)
        .solves(|job| solve(if job.options.textbook { Method::Textbook } else { Method::MinConflicts }, job))
}

pub(crate) fn swap<'o, O: Shared + 'o>() -> Entry<'o, O> {
    let facts = Facts {
        puzzles: &[Task::Solve],
        settings: &[Setting::MaxSteps],
        seed: Seed::Course,
        memory: |size| Method::Swap.memory(size),
        search_share: 0.6,
        ..Facts::PLAIN
    };
    Entry::new(facts).solves(|job| solve(Method::Swap, job))
}

fn solve<O: Shared>(method: Method, Job { problem, options, observer }: Job<'_, O>) -> Found {
    let mut solver = Solver::new().method(method).seed(options.seed()).observer(observer);
    if let Some(steps) = options.max_steps {
        solver = solver.max_steps(steps);
    }
    match problem {
        Problem::Puzzle(puzzle) => solver.complete(puzzle).into(),
        Problem::Empty(size) => {
            let run = solver.run(size);
            Found { steps: Some(run.steps), restarts: Some(run.restarts), ..run.outcome.into() }
        }
    }
}
