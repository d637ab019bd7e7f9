//! The complete search.

use std::borrow::Cow;

use nqueens_board::{Observer, Puzzle};
use nqueens_complete::{Estimate, Solutions, Solver};

use super::backtrack;
use crate::entry::{Counted, Entry, Facts, Found, Job, Seed, Shared, Timing, boards};
use crate::problem::{Problem, Task};

pub(crate) fn entry<'o, O: Shared + 'o>() -> Entry<'o, O> {
    let facts = Facts {
        max_size: Puzzle::MAX_SIZE,
        puzzles: &[Task::Solve, Task::List, Task::Count],
        seed: Seed::Order,
        cost: backtrack::COST,
        puzzle_timer: Some(|puzzle, _, budget, observer| {
            let Estimate { core_seconds, error, samples, .. } =
                Solver::new().observer(observer).estimate(puzzle, budget)?;
            Ok(Timing { core_seconds, error, samples })
        }),
        parallel: true,
        ..Facts::PLAIN
    };
    Entry::new(facts)
        .solves(|Job { problem, options, observer }| {
            let solver = Solver::new().seed(options.seed()).observer(observer);
            let (outcome, nodes) = solver.solve_with_nodes(&puzzle(problem));
            Found { nodes: Some(nodes), ..outcome.into() }
        })
        .lists(|Job { problem, options, observer }| {
            let solver = Solver::new().seed(options.seed()).observer(observer);
            Ok(boards(solver.solutions(&puzzle(problem))?, Solutions::unfinished))
        })
        .counts(|Job { problem, observer, .. }| {
            // It asks seldom, so one compiled copy serves every observer.
            let solver = Solver::new().observer(&observer as &(dyn Observer + Sync));
            let (total, nodes) = solver.count_with_nodes(&puzzle(problem));
            Counted { total, nodes: Some(nodes) }
        })
}

fn puzzle(problem: Problem<'_>) -> Cow<'_, Puzzle> {
    match problem {
        Problem::Empty(size) => Cow::Owned(Puzzle::new(size).expect("the size is within `max_size`")),
        Problem::Puzzle(puzzle) => Cow::Borrowed(puzzle),
    }
}
