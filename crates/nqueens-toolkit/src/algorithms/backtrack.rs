//! Bitmask backtracking, forward checking and dancing links.

use std::cell::Cell;

use nqueens_backtrack::{Method, Solver};
use nqueens_board::Operation::{
    self, Candidate, ExplicitTest, LoopTest, MethodCall, QueenPlacement, SquareRead,
};
use nqueens_board::{Observer, Size, Step};

use crate::entry::{Cost, Entry, Job, SharedObserver, SolveResult, Traits};
use crate::options::Setting;
use crate::problem::{Problem, Task};

pub(crate) fn entry<'o, O: SharedObserver + 'o>(method: Method) -> Entry<'o, O> {
    let traits = Traits {
        max_size: nqueens_backtrack::MAX_SIZE,
        puzzles: &Task::ALL,
        settings: &[Setting::Unique],
        cost: COST,
        operations: match method {
            // Its masks give all the free squares of a row at once, so it reads none.
            Method::RowByRow => &[Candidate, QueenPlacement, MethodCall, ExplicitTest, LoopTest],
            _ => &[Candidate, QueenPlacement, MethodCall, SquareRead],
        },
        shows_steps: true,
        ..Traits::PLAIN
    };
    let solver = move |job: &Job<'_, O>| {
        Solver::new().method(method).unique(job.options.unique).observer(job.observer.clone())
    };
    Entry::new(traits)
        .solves(move |Job { problem, observer, .. }| {
            let placements = Placements { inner: observer, count: Cell::new(0) };
            let solver = Solver::new().method(method).observer(&placements);
            let outcome = match problem {
                Problem::Empty(size) => solver.solve(size),
                Problem::Puzzle(puzzle) => solver.solve_puzzle(puzzle),
            };
            SolveResult { steps: Some(placements.count.get()), ..outcome.into() }
        })
        .lists(move |job| {
            Ok(Box::new(match job.problem {
                Problem::Empty(size) => solver(&job).solutions(size)?,
                Problem::Puzzle(puzzle) => solver(&job).puzzle_solutions(puzzle)?,
            }))
        })
        .counts(move |job| match job.problem {
            Problem::Empty(size) => solver(&job).count(size),
            Problem::Puzzle(puzzle) => solver(&job).count_puzzle(puzzle),
        })
}

/// Counts the queens that are placed, which are these searches' steps.
struct Placements<O> {
    inner: O,
    count: Cell<u64>,
}

impl<O: Observer> Observer for Placements<O> {
    #[inline(always)]
    fn operation(&self, operation: Operation) {
        self.count.update(|count| count + u64::from(operation == QueenPlacement));
        self.inner.operation(operation);
    }

    #[inline(always)]
    fn step(&self, step: Step) {
        self.inner.step(step);
    }

    #[inline(always)]
    fn progress(&self, fraction: f64) {
        self.inner.progress(fraction);
    }

    #[inline(always)]
    fn should_stop(&self) -> bool {
        self.inner.should_stop()
    }
}

/// The cost of any search that walks a tree of safe placements.
pub(super) const COST: Cost = Cost::Growth(|size| nodes(size).ln());

/// About how many nodes backtracking visits. It walks the tree row by row, and thins each level to a sample
/// in which one board stands for many.
fn nodes(size: Size) -> f64 {
    const SAMPLE: usize = 4096;
    let (mut level, mut weight, mut nodes) = (vec![[0_u64; 3]], 1.0, 1.0);
    for _ in size.rows() {
        let children = level.iter().flat_map(|&[columns, falling, rising]| {
            let queens = (0..size.get()).map(|column| 1 << column);
            let free = queens.filter(move |queen| queen & (columns | falling | rising) == 0);
            free.map(move |queen| [columns | queen, (falling | queen) << 1, (rising | queen) >> 1])
        });
        let children: Vec<[u64; 3]> = children.collect();
        nodes += weight * children.len() as f64;
        let kept = children.len().min(SAMPLE);
        weight *= children.len() as f64 / kept.max(1) as f64;
        level = (0..kept).map(|index| children[index * children.len() / kept]).collect();
    }
    nodes
}

#[cfg(test)]
mod tests {
    use nqueens_board::Tally;

    use super::*;

    #[test]
    fn the_sample_gives_the_nodes_of_backtracking_within_a_twentieth() {
        for size in (0..=13).map(Size::new) {
            let tally = Tally::default();
            Solver::new().observer(&tally).solutions(size).unwrap().for_each(drop);
            let ratio = nodes(size) / tally.get(Candidate) as f64;
            assert!((0.95..1.05).contains(&ratio), "n = {size}: {ratio}");
        }
    }
}
