//! The complete search.

use std::borrow::Cow;
use std::sync::atomic::{AtomicU64, Ordering};

use nqueens_board::{Observer, Puzzle};
use nqueens_complete::Solver;

use super::backtrack;
use crate::entry::{CountResult, Entry, Job, SeedRole, SharedObserver, SolveResult, Traits};
use crate::problem::{Problem, Task};

pub(crate) fn entry<'o, O: SharedObserver + 'o>() -> Entry<'o, O> {
    let traits = Traits {
        max_size: Puzzle::MAX_SIZE,
        puzzles: &[Task::Solve, Task::List, Task::Count],
        seed: SeedRole::Order,
        cost: backtrack::COST,
        puzzle_timer: Some(|puzzle, _, budget, observer| {
            Solver::new().observer(observer).estimate(puzzle, budget)
        }),
        parallel: true,
        ..Traits::PLAIN
    };
    Entry::new(traits)
        .solves(|Job { problem, options, observer }| {
            let nodes = NodeCounter { inner: &observer, count: 0.into() };
            let outcome = Solver::new().seed(options.seed()).observer(&nodes).solve(&puzzle(problem));
            SolveResult { nodes: Some(nodes.count.into_inner()), ..outcome.into() }
        })
        .lists(|Job { problem, options, observer }| {
            let solver = Solver::new().seed(options.seed()).observer(observer);
            Ok(Box::new(solver.solutions(&puzzle(problem))?))
        })
        .counts(|Job { problem, observer, .. }| {
            let nodes = NodeCounter { inner: &observer, count: 0.into() };
            let total = Solver::new().observer(&nodes).count(&puzzle(problem));
            CountResult { total, nodes: Some(nodes.count.into_inner()) }
        })
}

/// Adds up the positions that the search visits. It asks seldom, so one compiled copy serves every observer.
struct NodeCounter<'a> {
    inner: &'a (dyn Observer + Sync),
    count: AtomicU64,
}

impl Observer for NodeCounter<'_> {
    fn visited(&self, nodes: u64) {
        self.count.fetch_add(nodes, Ordering::Relaxed);
        self.inner.visited(nodes);
    }

    fn progress(&self, fraction: f64) {
        self.inner.progress(fraction);
    }

    fn should_stop(&self) -> bool {
        self.inner.should_stop()
    }
}

fn puzzle(problem: Problem<'_>) -> Cow<'_, Puzzle> {
    match problem {
        Problem::Empty(size) => Cow::Owned(Puzzle::new(size).expect("the size is within `max_size`")),
        Problem::Puzzle(puzzle) => Cow::Borrowed(puzzle),
    }
}
