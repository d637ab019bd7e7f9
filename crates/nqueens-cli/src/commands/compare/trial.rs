//! Running one algorithm at one size: against the clock, and then again with the counters on.

use std::hint::black_box;
use std::time::{Duration, Instant};

use nqueens_board::{Board, Observer, Operation, Outcome, Puzzle, Size, Tally, Unfinished, Unobserved};
use nqueens_minconflicts::Method;

use super::{COUNTERS, Row};
use crate::algorithm::Algorithm;
use crate::watch::Watch;

/// A quick search is repeated until it lasts this long, which is far above the clock's own cost.
const BATCH: Duration = Duration::from_millis(1);
/// Batches go on for this long, and the fastest counts.
const PATIENCE: Duration = Duration::from_millis(10);
const SAMPLING: Duration = Duration::from_millis(300);

#[derive(Clone, Copy, Debug)]
pub(super) struct Trial<'a> {
    pub(super) algorithm: Algorithm,
    pub(super) seed: u64,
    pub(super) watch: &'a Watch,
}

/// The number of solutions, and the last in lexicographic order.
type Found = (Option<u128>, Option<Board>);

impl Trial<'_> {
    pub(super) fn measure(self, size: Size) -> Result<Row, Unfinished> {
        let mut row = self.time(size)?;
        if self.reports(Operation::Candidate) {
            let tally = Tally::default();
            self.search(size, &tally)?;
            row.counters =
                COUNTERS.map(|(_, operation)| self.reports(operation).then(|| tally.get(operation)));
        }
        Ok(row)
    }

    /// A row without its counters.
    pub(super) fn time(self, size: Size) -> Result<Row, Unfinished> {
        let (began, mut repeats, mut best) = (Instant::now(), 1, f64::INFINITY);
        loop {
            let started = Instant::now();
            for _ in 1..repeats {
                black_box(self.search(black_box(size), Unobserved)?);
            }
            let (solutions, last) = self.search(black_box(size), Unobserved)?;
            let batch = started.elapsed();
            if batch < BATCH {
                repeats *= 2;
                continue;
            }
            best = best.min(batch.as_secs_f64() / f64::from(repeats));
            if began.elapsed() >= PATIENCE {
                return Ok(Row { solutions, last, ..Row::new(self.algorithm, size, best) });
            }
        }
    }

    /// The seconds that `color-split` would take, by its own sample.
    pub(super) fn sample_color_split(self, size: Size) -> Result<f64, Unfinished> {
        let solver = nqueens_colorsplit::Solver::new().observer(Stoppable(Unobserved, self.watch));
        Ok(solver.estimate(size, SAMPLING)?.core_seconds)
    }

    fn reports(self, operation: Operation) -> bool {
        use Operation::{Candidate, QueenPlacement, SquareRead};
        match self.algorithm {
            // Its masks give all the free squares of a row at once.
            Algorithm::Backtrack => operation != SquareRead,
            Algorithm::MinConflicts => matches!(operation, Candidate | QueenPlacement | SquareRead),
            other => other.rung().is_some(),
        }
    }

    fn search(self, size: Size, counter: impl Observer + Copy) -> Result<Found, Unfinished> {
        let (observer, stopper) = (Stoppable(counter, self.watch), Stoppable(Unobserved, self.watch));
        let local = nqueens_minconflicts::Solver::new().seed(self.seed).observer(observer);
        let found = match self.algorithm {
            // Not `count`, which visits only part of the tree and makes up the rest by symmetry.
            Algorithm::Backtrack => {
                all(nqueens_backtrack::Solver::new().observer(observer).solutions(size)?)
            }
            Algorithm::Complete => {
                let puzzle =
                    Puzzle::new(size).expect("sizes that are compared are small enough for a puzzle");
                all(nqueens_complete::Solver::new().observer(stopper).solutions(&puzzle)?)
            }
            Algorithm::ColorSplit => {
                (Some(nqueens_colorsplit::Solver::new().observer(stopper).count(size)?), None)
            }
            Algorithm::MinConflicts => one(local.method(Method::MinConflicts).solve(size))?,
            Algorithm::Swap => one(local.method(Method::Swap).solve(size))?,
            Algorithm::Construct => one(nqueens_board::construct(size))?,
            Algorithm::Subsets
            | Algorithm::Combinations
            | Algorithm::Product
            | Algorithm::DistinctColumns
            | Algorithm::Permutations
            | Algorithm::Itertools => {
                let rung = self.algorithm.rung().unwrap_or_default();
                all(nqueens_bruteforce::Solver::new().rung(rung).observer(observer).solutions(size)?)
            }
        };
        // An iterator that is stopped just ends.
        if self.watch.should_stop() { Err(Unfinished::Stopped) } else { Ok(found) }
    }
}

fn all(boards: impl Iterator<Item = Board>) -> Found {
    let (count, last) = boards.fold((0, None), |(count, last), board| (count + 1, last.max(Some(board))));
    (Some(count), last)
}

fn one(outcome: Outcome) -> Result<Found, Unfinished> {
    match outcome {
        Outcome::Undecided(reason) => Err(reason),
        decided => Ok((None, decided.solution())),
    }
}

/// Counts as its first part does, and stops when the watch says so. One search's progress is not the
/// command's, so it goes nowhere.
#[derive(Clone, Copy)]
struct Stoppable<'a, O>(O, &'a Watch);

impl<O: Observer> Observer for Stoppable<'_, O> {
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
