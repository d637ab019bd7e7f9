//! The six rungs of generate and test.

use std::cell::Cell;

use nqueens_board::Operation::{
    self, Candidate, ExplicitTest, LoopTest, MethodCall, QueenPlacement, SquareRead,
};
use nqueens_board::{Observer, Step};
use nqueens_bruteforce::{Rung, Solver};

use crate::entry::{Cost, Entry, SharedObserver, Traits};
use crate::options::Setting;

pub(crate) fn entry<'o, O: SharedObserver + 'o>(rung: Rung) -> Entry<'o, O> {
    let traits = Traits {
        max_size: nqueens_bruteforce::MAX_SIZE,
        settings: &[Setting::Unique],
        cost: Cost::Space(rung),
        operations: &[Candidate, QueenPlacement, MethodCall, SquareRead, ExplicitTest, LoopTest],
        shows_steps: !matches!(rung, Rung::Subsets | Rung::Combinations),
        ..Traits::PLAIN
    };
    Entry::new(traits).lists(move |job| {
        let size = job.problem.size();
        let total = rung.candidates(size).map_or(f64::INFINITY, |total| total as f64);
        let odometer = Odometer { inner: job.observer, visited: Cell::new(0), total };
        let solver = Solver::new().rung(rung).unique(job.options.unique).observer(odometer);
        Ok(Box::new(solver.solutions(size)?))
    })
}

/// Turns a rung's candidates into progress. A rung reports them all through one of its copies.
#[derive(Clone)]
struct Odometer<O> {
    inner: O,
    visited: Cell<u64>,
    total: f64,
}

impl<O: Observer> Observer for Odometer<O> {
    #[inline(always)]
    fn operation(&self, operation: Operation) {
        self.inner.operation(operation);
        if operation == Candidate {
            let visited = self.visited.replace(self.visited.get() + 1);
            if visited.is_multiple_of(1 << 16) {
                self.inner.progress(visited as f64 / self.total);
            }
        }
    }

    #[inline(always)]
    fn wants_operations(&self) -> bool {
        self.inner.wants_operations()
    }

    #[inline(always)]
    fn step(&self, step: Step) {
        self.inner.step(step);
    }

    #[inline(always)]
    fn should_stop(&self) -> bool {
        self.inner.should_stop()
    }
}
