//! The observer that an algorithm gets: the caller's, with a deadline.

use nqueens_board::{Deadline, Observer, Operation, Step};

#[derive(Clone, Debug)]
pub(crate) struct Watcher<O> {
    observer: O,
    deadline: Option<Deadline>,
    /// The part of the caller's progress that this one's 0 to 1 stands for.
    from: f64,
    share: f64,
}

impl<O: Clone> Watcher<O> {
    pub(crate) fn new(observer: O, deadline: Option<Deadline>) -> Self {
        Self { observer, deadline, from: 0.0, share: 1.0 }
    }

    /// The watcher of one part of the work.
    pub(crate) fn part(&self, from: f64, share: f64) -> Self {
        Self { from: self.from + from * self.share, share: share * self.share, ..self.clone() }
    }
}

impl<O: Observer> Observer for Watcher<O> {
    #[inline(always)]
    fn operation(&self, operation: Operation) {
        self.observer.operation(operation);
    }

    #[inline(always)]
    fn wants_operations(&self) -> bool {
        self.observer.wants_operations()
    }

    #[inline(always)]
    fn visited(&self, nodes: u64) {
        self.observer.visited(nodes);
    }

    #[inline(always)]
    fn step(&self, step: Step) {
        self.observer.step(step);
    }

    #[inline(always)]
    fn progress(&self, fraction: f64) {
        self.observer.progress(self.from + fraction * self.share);
    }

    #[inline(always)]
    fn estimated(&self, log10: f64, relative_error: f64) {
        self.observer.estimated(log10, relative_error);
    }

    #[inline(always)]
    fn should_stop(&self) -> bool {
        self.observer.should_stop() || self.deadline.as_ref().is_some_and(Deadline::should_stop)
    }
}
