//! Brute force and backtracking behind one face, for `solve`, `list` and `count`.

use std::cell::Cell;
use std::rc::Rc;

use anyhow::{bail, ensure};
use nqueens_board::{Board, Observer, Operation, Outcome, Size, Unfinished};
use nqueens_bruteforce::Rung;

use crate::algorithm::Algorithm;
use crate::number::grouped;

const MAX_CANDIDATES: u128 = 100_000_000_000;

pub(crate) type Boards<'a> = Box<dyn Iterator<Item = Board> + 'a>;

/// `--force`.
#[derive(Debug, clap::Args)]
pub(crate) struct Force {
    /// Run a brute force of more than 10^11 candidates
    #[arg(long)]
    force: bool,
}

/// A search within its limits.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Exhaustive {
    /// `None` for backtracking.
    rung: Option<Rung>,
    size: Size,
    unique: bool,
}

impl Exhaustive {
    /// `algorithm` is a rung or `backtrack`.
    pub(crate) fn new(algorithm: Algorithm, size: Size, force: &Force) -> anyhow::Result<Self> {
        let (limit, rung) = (nqueens_backtrack::MAX_SIZE, algorithm.rung());
        ensure!(
            size <= limit,
            "{algorithm} takes n up to {limit}, and n is {size}. For one solution of a larger board, use `nqueens solve {size}`."
        );
        if let Some(candidates) = rung.map(|rung| rung.candidates(size))
            && !force.force
            && candidates.is_none_or(|candidates| candidates > MAX_CANDIDATES)
        {
            let boards = match (rung, candidates) {
                (Some(Rung::Subsets), _) => format!("2^{}", size.get().pow(2)),
                (_, Some(candidates)) => grouped(candidates),
                (_, None) => "more than 10^36".to_owned(),
            };
            bail!(
                "{algorithm} would test {boards} boards for n = {size}. Try --algorithm backtrack, or add --force."
            );
        }
        Ok(Self { rung, size, unique: false })
    }

    /// Keeps one board of each class under the eight symmetries.
    pub(crate) fn unique(self, unique: bool) -> Self {
        Self { unique, ..self }
    }

    pub(crate) fn solutions<'a>(self, observer: &'a impl Observer) -> Result<Boards<'a>, Unfinished> {
        Ok(match self.rung {
            Some(rung) => {
                let boards = self.brute_force(rung, observer).solutions(self.size)?;
                Box::new(boards.filter(move |board| !self.unique || *board == board.canonical()))
            }
            None => Box::new(self.backtrack(observer).solutions(self.size)?),
        })
    }

    pub(crate) fn solve(self, observer: &impl Observer) -> Outcome {
        match self.rung {
            Some(rung) => self.brute_force(rung, observer).solve(self.size),
            None => self.backtrack(observer).solve(self.size),
        }
    }

    pub(crate) fn count(self, observer: &impl Observer) -> Result<u128, Unfinished> {
        if self.rung.is_none() {
            return self.backtrack(observer).count(self.size);
        }
        let count = self.solutions(observer)?.map(|_| 1).sum();
        if observer.should_stop() { Err(Unfinished::Stopped) } else { Ok(count) }
    }

    fn backtrack<O: Observer>(self, observer: &O) -> nqueens_backtrack::Solver<&O> {
        nqueens_backtrack::Solver::new().unique(self.unique).observer(observer)
    }

    fn brute_force<O: Observer>(self, rung: Rung, inner: &O) -> nqueens_bruteforce::Solver<Odometer<'_, O>> {
        let total = rung.candidates(self.size).map_or(f64::INFINITY, |total| total as f64);
        nqueens_bruteforce::Solver::new().rung(rung).observer(Odometer {
            inner,
            visited: Rc::default(),
            total,
        })
    }
}

/// Turns a rung's candidates into progress.
struct Odometer<'a, O> {
    inner: &'a O,
    visited: Rc<Cell<u64>>,
    total: f64,
}

impl<O> Clone for Odometer<'_, O> {
    fn clone(&self) -> Self {
        Self { visited: Rc::clone(&self.visited), ..*self }
    }
}

impl<O: Observer> Observer for Odometer<'_, O> {
    #[inline]
    fn operation(&self, operation: Operation) {
        self.inner.operation(operation);
        if operation == Operation::Candidate {
            let visited = self.visited.replace(self.visited.get() + 1);
            if visited.is_multiple_of(1 << 16) {
                self.inner.progress(visited as f64 / self.total);
            }
        }
    }

    #[inline]
    fn wants_operations(&self) -> bool {
        self.inner.wants_operations()
    }

    #[inline]
    fn should_stop(&self) -> bool {
        self.inner.should_stop()
    }
}
