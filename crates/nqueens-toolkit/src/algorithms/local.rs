//! Min-conflicts, and the swap search.

use nqueens_board::Operation::{Candidate, QueenPlacement, SquareRead};
use nqueens_minconflicts::{Method, Solver};

use crate::entry::{Entry, Job, SeedRole, SharedObserver, SolveResult, Traits};
use crate::options::Setting;
use crate::problem::{Problem, Task};

pub(crate) fn min_conflicts<'o, O: SharedObserver + 'o>() -> Entry<'o, O> {
    let traits = Traits {
        settings: &[Setting::MaxSteps, Setting::Start, Setting::Textbook],
        seed: SeedRole::Course,
        memory: |size| Method::MinConflicts.memory(size),
        operations: &[Candidate, QueenPlacement, SquareRead],
        shows_steps: true,
        ..Traits::PLAIN
    };
    Entry::new(traits)
        .solves(|job| solve(if job.options.textbook { Method::Textbook } else { Method::MinConflicts }, job))
}

pub(crate) fn swap<'o, O: SharedObserver + 'o>() -> Entry<'o, O> {
    let traits = Traits {
        puzzles: &[Task::Solve],
        settings: &[Setting::MaxSteps],
        seed: SeedRole::Course,
        memory: |size| Method::Swap.memory(size),
        search_share: 0.6,
        ..Traits::PLAIN
    };
    Entry::new(traits).solves(|job| solve(Method::Swap, job))
}

fn solve<O: SharedObserver>(method: Method, Job { problem, options, observer }: Job<'_, O>) -> SolveResult {
    let mut solver = Solver::new().method(method).seed(options.seed()).observer(observer);
    if let Some(steps) = options.max_steps {
        solver = solver.max_steps(steps);
    }
    match problem {
        Problem::Puzzle(puzzle) => solver.complete(puzzle).into(),
        Problem::Empty(size) => {
            // A comparison gives every algorithm all its options.
            let start =
                options.start_board().expect("the start has been checked").filter(|_| method != Method::Swap);
            let run = start.map_or_else(|| solver.run(size), |start| solver.run_from(&start));
            SolveResult { steps: Some(run.steps), restarts: Some(run.restarts), ..run.outcome.into() }
        }
    }
}
