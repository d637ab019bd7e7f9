//! Running one algorithm at one size: against the clock, and then again with the counters on.

use std::hint::black_box;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use nqueens_board::{Board, Observer, Operation, Outcome, Size, Unfinished, Unobserved};

use super::measurement::Measurement;
use crate::entry::{Entry, Job, Shared};
use crate::options::Options;
use crate::problem::Task;
use crate::registry::Algorithm;

/// A quick search is repeated until it lasts this long, which is far above the clock's own cost.
const BATCH: Duration = Duration::from_millis(1);
/// Batches go on for this long, and the fastest counts.
const PATIENCE: Duration = Duration::from_millis(10);

pub(super) struct Trial<'a, O> {
    pub(super) algorithm: Algorithm,
    pub(super) options: &'a Options,
    pub(super) stopper: &'a O,
}

/// The number of solutions, and the last in lexicographic order.
type Found = (Option<u128>, Option<Board>);

impl<'a, O: Observer + Sync> Trial<'a, O> {
    pub(super) fn measure(&self, size: Size) -> Result<Measurement, Unfinished> {
        let (mut row, reported) = (self.time(size)?, self.algorithm.facts().operations);
        if !reported.is_empty() {
            let counters = Counters::default();
            self.search(&self.algorithm.entry(), size, self.observer(&counters))?;
            row.operations =
                reported.iter().map(|&kind| (kind, counters.0[kind as usize].load(Relaxed))).collect();
        }
        Ok(row)
    }

    /// A row without its counters.
    pub(super) fn time(&self, size: Size) -> Result<Measurement, Unfinished> {
        let entry = self.algorithm.entry();
        let search = || self.search(&entry, black_box(size), self.observer(Unobserved));
        let (began, mut repeats, mut best) = (Instant::now(), 1, f64::INFINITY);
        loop {
            let started = Instant::now();
            for _ in 1..repeats {
                black_box(search()?);
            }
            let (solutions, last) = search()?;
            let batch = started.elapsed();
            if batch < BATCH {
                repeats *= 2;
                continue;
            }
            best = best.min(batch.as_secs_f64() / f64::from(repeats));
            if began.elapsed() >= PATIENCE {
                return Ok(Measurement { solutions, last, ..Measurement::new(self.algorithm, size, best) });
            }
        }
    }

    pub(super) fn observer<C>(&self, counter: C) -> Stoppable<C, &'a O> {
        Stoppable(counter, self.stopper)
    }

    fn search<P: Shared>(&self, entry: &Entry<'_, P>, size: Size, observer: P) -> Result<Found, Unfinished> {
        // The smallest searches end without asking.
        if self.stopper.should_stop() {
            return Err(Unfinished::Stopped);
        }
        let job = Job { problem: size.into(), options: self.options, observer };
        // A listing comes first, since a count may visit only part of the tree and make up the rest by symmetry.
        if entry.can(Task::List) {
            let add = |(count, last): (u128, Option<Board>), board: Result<Board, Unfinished>| {
                board.map(|board| (count + 1, last.max(Some(board))))
            };
            entry.list(job)?.try_fold((0, None), add).map(|(count, last)| (Some(count), last))
        } else if entry.can(Task::Count) {
            Ok((Some(entry.count(job).total?), None))
        } else {
            match entry.solve(job).outcome {
                Outcome::Undecided(reason) => Err(reason),
                decided => Ok((None, decided.solution())),
            }
        }
    }
}

/// Counts as its first part does, and stops when its second says so. One search's progress is not the
/// comparison's, so it goes nowhere.
#[derive(Clone, Copy)]
pub(super) struct Stoppable<C, O>(C, O);

impl<C: Observer, O: Observer> Observer for Stoppable<C, O> {
    #[inline(always)]
    fn operation(&self, operation: Operation) {
        self.0.operation(operation);
    }

    #[inline(always)]
    fn wants_operations(&self) -> bool {
        self.0.wants_operations()
    }

    #[inline(always)]
    fn should_stop(&self) -> bool {
        self.1.should_stop()
    }
}

/// A `Tally` that is `Sync`, as an entry demands. Only searches on one thread report operations, so it does
/// without the locked addition, which costs several times what it counts.
#[derive(Default)]
struct Counters([AtomicU64; Measurement::COUNTERS.len()]);

impl Observer for Counters {
    #[inline(always)]
    fn operation(&self, operation: Operation) {
        let counter = &self.0[operation as usize];
        counter.store(counter.load(Relaxed) + 1, Relaxed);
    }
}
