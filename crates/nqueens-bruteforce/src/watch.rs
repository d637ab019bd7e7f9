//! How the rungs report to an observer.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use nqueens_board::{Observer, Operation, Size, Square, Step};
use nqueens_domain::Domain;

/// An observer, and whether it has ever asked to stop. A search that was cut short must not pass for whole.
#[derive(Clone)]
pub(crate) struct Watch<O> {
    observer: O,
    stopped: Arc<AtomicBool>,
}

impl<O: Observer> Watch<O> {
    pub(crate) fn new(observer: O, stopped: Arc<AtomicBool>) -> Self {
        Self { observer, stopped }
    }

    #[inline(always)]
    pub(crate) fn note(&self, operation: Operation) {
        self.observer.operation(operation);
    }

    /// The condition of an `if`.
    #[inline(always)]
    pub(crate) fn test(&self, condition: bool) -> bool {
        self.note(Operation::ExplicitTest);
        condition
    }

    /// The condition of a loop.
    #[inline(always)]
    pub(crate) fn again(&self, condition: bool) -> bool {
        self.note(Operation::LoopTest);
        condition
    }

    #[inline(always)]
    pub(crate) fn stops(&self) -> bool {
        let stops = self.observer.should_stop();
        if stops {
            self.stopped.store(true, Relaxed);
        }
        stops
    }

    /// A generator was called, and gave `columns`. Each queen that is not where she was has been placed.
    #[inline(always)]
    pub(crate) fn generated(&self, columns: &[u32], before: &[u32]) {
        self.note(Operation::Candidate);
        self.note(Operation::MethodCall);
        self.note(Operation::LoopTest);
        if self.observer.wants_operations() {
            if before.is_empty() {
                self.observer.step(Step::Restart);
            }
            for (row, &column) in
                columns.iter().enumerate().filter(|&(row, column)| before.get(row) != Some(column))
            {
                let at = |column| Square::at(row as u32, column);
                self.note(Operation::QueenPlacement);
                self.observer.step(
                    before.get(row).map_or(Step::Place(at(column)), |&was| Step::Move(at(was), at(column))),
                );
            }
            self.observer.step(Step::Whole);
        }
    }

    /// The columns, for a later [`Self::generated`].
    #[inline(always)]
    pub(crate) fn remember(&self, columns: &[u32]) -> Vec<u32> {
        if self.observer.wants_operations() { columns.to_vec() } else { Vec::new() }
    }
}

/// A domain of lists of columns that reports each of them, and ends when the observer asks.
pub(crate) struct Watched<D, O>(pub(crate) D, pub(crate) Watch<O>);

impl<D: Domain<Size, Candidate = Vec<u32>>, O: Observer> Domain<Size> for Watched<D, O> {
    type Candidate = Vec<u32>;

    fn first(&self, size: &Size) -> Option<Vec<u32>> {
        self.0.first(size).inspect(|columns| self.1.generated(columns, &[]))
    }

    #[inline(always)]
    fn advance(&self, size: &Size, columns: &mut Vec<u32>) -> bool {
        let before = self.1.remember(columns);
        let stepped = !self.1.stops() && self.0.advance(size, columns);
        if stepped {
            self.1.generated(columns, &before);
        }
        stepped
    }
}
