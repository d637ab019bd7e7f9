//! The complete search.

use std::borrow::Cow;

use nqueens_board::{Observer, Puzzle};
use nqueens_complete::{Solutions, Solver};

use super::backtrack;
use crate::entry::{Entry, Facts, Job, Seed, Shared, boards};
use crate::problem::{Problem, Task};

pub(crate) fn entry<'o, O: Shared + 'o>() -> Entry<'o, O> {
    let facts = Facts {
        max_size: Puzzle::MAX_SIZE,
        puzzles: &[Task::Solve, Task::List, Task::Count],
        seed: Seed::Order,
        cost: backtrack::COST,
        parallel: true,
        ..Facts::PLAIN
    };
    Entry::new(facts)
        .solves(|Job { problem, options, observer }| {
            Solver::new().seed(options.seed()).observer(observer).solve(&puzzle(problem)).into()
        })
        .lists(|Job { problem, options, observer }| {
            let solver = Solver::new().seed(options.seed()).observer(observer);
            Ok(boards(solver.solutions(&puzzle(problem))?, Solutions::unfinished))
        })
        .counts(|Job { problem, observer, .. }| {
            // It asks seldom, so one compiled copy serves every observer.
            Solver::new().observer(&observer as &(dyn Observer + Sync)).count(&puzzle(problem))
        })
}

fn puzzle(problem: Problem<'_>) -> Cow<'_, Puzzle> {
    match problem {
        Problem::Empty(size) => Cow::Owned(Puzzle::new(size).expect("the size is within `max_size`")),
        Problem::Puzzle(puzzle) => Cow::Borrowed(puzzle),
    }
}
