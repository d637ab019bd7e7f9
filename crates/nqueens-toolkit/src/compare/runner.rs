//! Running one algorithm at one size: against the clock, and then again with the counters on.

use std::hint::black_box;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use nqueens_board::{Board, Deadline, Instant, Observer, Operation, Outcome, Size, Unfinished, Unobserved};

use super::measurement::Measurement;
use super::trials::{Attempt, Attempts};
use crate::entry::{Entry, Job, SharedObserver};
use crate::error::Error;
use crate::options::Options;
use crate::problem::Task;
use crate::registry::Algorithm;

/// A quick search is repeated until it lasts this long, which is far above the clock's own cost.
const BATCH: Duration = Duration::from_millis(1);
/// Batches go on for this long, and the fastest counts.
const PATIENCE: Duration = Duration::from_millis(10);
/// On a busy machine one batch can lose all that time, so a quick search gets this many at least.
const MIN_BATCHES: u32 = 3;

pub(super) struct Runner<'a, O> {
    pub(super) algorithm: Algorithm,
    pub(super) options: &'a Options,
    pub(super) stopper: &'a O,
}

impl<'a, O: Observer + Sync> Runner<'a, O> {
    /// The row of a search for all solutions.
    pub(super) fn all_solutions(&self, size: Size) -> Result<Measurement, Error> {
        let mut row = self.time_all(size)?;
        row.operations =
            self.count(1, |entry, observer, _| self.find_all(entry, size, observer).map(drop))?;
        self.check(row.last.as_ref())?;
        Ok(row)
    }

    /// The same without its counters.
    pub(super) fn time_all(&self, size: Size) -> Result<Measurement, Unfinished> {
        let entry = self.algorithm.entry();
        let ((solutions, last), seconds) =
            best_time(|| self.find_all(&entry, black_box(size), self.observer(Unobserved, None)))?;
        let row = Measurement::new(self.algorithm, size, Task::Count, seconds);
        Ok(Measurement { solutions: Some(solutions), last, ..row })
    }

    /// The row of some searches for one solution, each with the next seed and the whole budget.
    pub(super) fn one_solution(
        &self,
        size: Size,
        trials: u64,
        budget: Duration,
    ) -> Result<Measurement, Error> {
        let (entry, mut attempts) = (self.algorithm.entry(), Attempts::default());
        while attempts.count() < trials && !attempts.are_hopeless() {
            let deadline = Some(Deadline::after(budget));
            let attempt =
                self.find_one(&entry, size, attempts.count(), self.observer(Unobserved, deadline))?;
            if let Outcome::Solved(board) = &attempt.outcome {
                self.check(Some(board))?;
            }
            attempts.add(attempt);
        }
        let (runs, timed_out) = (attempts.count(), attempts.timed_out());
        let mut row = attempts.into_row(self.algorithm, size);
        if timed_out == 0 {
            if runs == 1 && row.seconds < PATIENCE.as_secs_f64() {
                let solve = || {
                    Ok(entry.solve(self.job(
                        black_box(size),
                        self.options,
                        self.observer(Unobserved, None),
                    )?))
                };
                row.seconds = best_time(solve)?.1;
            }
            row.operations = self.count(runs, |entry, observer, trial| {
                self.find_one(entry, size, trial, observer).map(drop)
            })?;
        }
        Ok(row)
    }

    pub(super) fn observer<C>(&self, counter: C, deadline: Option<Deadline>) -> Stoppable<C, &'a O> {
        Stoppable { counter, stopper: self.stopper, deadline }
    }

    /// The mean of each counter over some runs, to the nearest whole number.
    fn count(
        &self,
        runs: u64,
        run: impl for<'c> Fn(&Entry<'c, Counting<'c, O>>, Counting<'c, O>, u64) -> Result<(), Unfinished>,
    ) -> Result<Vec<(Operation, u64)>, Unfinished> {
        let (counters, reported) = (Counters::default(), self.algorithm.traits().operations);
        if !reported.is_empty() {
            let entry = self.algorithm.entry();
            (0..runs).try_for_each(|trial| run(&entry, self.observer(&counters, None), trial))?;
        }
        let mean = |kind: Operation| (counters.0[kind as usize].load(Relaxed) + runs / 2) / runs;
        Ok(reported.iter().map(|&kind| (kind, mean(kind))).collect())
    }

    fn check(&self, board: Option<&Board>) -> Result<(), Error> {
        if board.is_none_or(Board::is_solution) { Ok(()) } else { Err(Error::failed_check(self.algorithm)) }
    }

    fn job<'j, P>(&self, size: Size, options: &'j Options, observer: P) -> Result<Job<'j, P>, Unfinished> {
        // The smallest searches end without asking.
        if self.stopper.should_stop() {
            return Err(Unfinished::Stopped);
        }
        Ok(Job { problem: size.into(), options, observer })
    }

    /// The number of solutions, and the last in lexicographic order.
    fn find_all<P: SharedObserver>(
        &self,
        entry: &Entry<'_, P>,
        size: Size,
        observer: P,
    ) -> Result<(u128, Option<Board>), Unfinished> {
        let job = self.job(size, self.options, observer)?;
        // A listing comes first, since a count may visit only part of the tree and make up the rest by symmetry.
        if !entry.can(Task::List) {
            return Ok((entry.count(job).total?, None));
        }
        entry.list(job)?.try_fold((0, None), |(count, last), board| Ok((count + 1, last.max(Some(board?)))))
    }

    /// Running out of steps or of budget is a result. Any other way of not finishing ends the comparison.
    fn find_one<P: SharedObserver>(
        &self,
        entry: &Entry<'_, P>,
        size: Size,
        trial: u64,
        observer: P,
    ) -> Result<Attempt, Unfinished> {
        let options = Options { seed: Some(self.options.seed().wrapping_add(trial)), ..self.options.clone() };
        let (job, started) = (self.job(size, &options, observer)?, Instant::now());
        let (found, seconds) = (entry.solve(job), started.elapsed().as_secs_f64());
        match found.outcome {
            Outcome::Undecided(Unfinished::Stopped) if !self.stopper.should_stop() => {}
            Outcome::Undecided(reason) if reason != Unfinished::OutOfSteps => return Err(reason),
            _ => {}
        }
        Ok(Attempt { outcome: found.outcome, steps: found.steps, seconds })
    }
}

/// What a search finds, and its seconds.
fn best_time<T>(search: impl Fn() -> Result<T, Unfinished>) -> Result<(T, f64), Unfinished> {
    let (began, mut repeats, mut batches, mut best) = (Instant::now(), 1, 0, f64::INFINITY);
    loop {
        let started = Instant::now();
        for _ in 1..repeats {
            black_box(search()?);
        }
        let (found, batch) = (search()?, started.elapsed());
        if batch < BATCH {
            repeats *= 2;
            continue;
        }
        best = best.min(batch.as_secs_f64() / f64::from(repeats));
        batches += 1;
        if began.elapsed() >= PATIENCE && (batches >= MIN_BATCHES || repeats == 1) {
            return Ok((found, best));
        }
    }
}

type Counting<'a, O> = Stoppable<&'a Counters, &'a O>;

/// The observer of one search. Its progress is not the comparison's, so it goes nowhere.
#[derive(Clone)]
pub(super) struct Stoppable<C, O> {
    counter: C,
    stopper: O,
    deadline: Option<Deadline>,
}

impl<C: Observer, O: Observer> Observer for Stoppable<C, O> {
    #[inline(always)]
    fn operation(&self, operation: Operation) {
        self.counter.operation(operation);
    }

    #[inline(always)]
    fn wants_operations(&self) -> bool {
        self.counter.wants_operations()
    }

    #[inline(always)]
    fn should_stop(&self) -> bool {
        self.stopper.should_stop() || self.deadline.as_ref().is_some_and(Deadline::should_stop)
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
