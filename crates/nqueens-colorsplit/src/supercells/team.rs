//! The threads that work on one piece together.
//!
//! A piece has one leader, who cuts each of its steps into short jobs. Any idle thread of the pool takes some.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, MutexGuard, PoisonError};

use nqueens_board::Instant;
use rayon::prelude::*;

use super::model::Allowance;
use super::product::Strips;
use super::sparse::SparseTools;
use crate::Stop;
use crate::geometry::Grid;
use crate::kernel::{Backend, Counts};
use crate::scratch::Scratch;

/// The memory that a thread reuses from job to job.
#[derive(Debug)]
pub(super) struct Toolbox {
    pub(super) scratch: Scratch,
    pub(super) counts: Counts,
    pub(super) sparse: SparseTools,
    pub(super) strips: Strips,
}

/// The toolboxes that are not in use. A job starts no other, so there are never more of them than threads.
#[derive(Debug)]
pub(crate) struct Toolboxes {
    grid: Grid,
    backend: Backend,
    idle: Mutex<Vec<(Option<usize>, Box<Toolbox>)>>,
}

impl Toolboxes {
    pub(crate) fn new(grid: Grid, backend: Backend) -> Self {
        Self { grid, backend, idle: Mutex::default() }
    }

    /// This thread's last one, if it can, since that is in its cache.
    fn take(&self) -> Box<Toolbox> {
        let mut idle = lock(&self.idle);
        let own = idle.iter().position(|(thread, _)| *thread == rayon::current_thread_index());
        match own.or(idle.len().checked_sub(1)) {
            Some(at) => idle.swap_remove(at).1,
            None => {
                drop(idle);
                let (counts, sparse, strips) = Default::default();
                Box::new(Toolbox { scratch: Scratch::new(self.grid, self.backend), counts, sparse, strips })
            }
        }
    }
}

pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A leader's share of the pool. Each method gives `None` if it was stopped.
pub(crate) struct Team<'a> {
    toolboxes: &'a Toolboxes,
    pub(super) allowance: Allowance,
    pub(super) stop: Stop<'a>,
    busy_nanoseconds: AtomicU64,
}

impl<'a> Team<'a> {
    pub(crate) fn new(toolboxes: &'a Toolboxes, allowance: Allowance, stop: Stop<'a>) -> Self {
        Self { toolboxes, allowance, stop, busy_nanoseconds: AtomicU64::new(0) }
    }

    /// Does one job on this thread.
    pub(super) fn alone<R>(&self, job: impl FnOnce(&mut Toolbox) -> Option<R>) -> Option<R> {
        if (self.stop)() {
            return None;
        }
        let (mut toolbox, started) = (self.toolboxes.take(), Instant::now());
        let result = job(&mut toolbox);
        self.busy_nanoseconds.fetch_add(started.elapsed().as_nanos() as u64, Relaxed);
        lock(&self.toolboxes.idle).push((rayon::current_thread_index(), toolbox));
        result
    }

    /// Does a job for each item, on any threads, and gives their results in order. They start in that order too, so the longest
    /// should come first.
    pub(super) fn each<T: Send, R: Send>(
        &self,
        items: impl IntoIterator<Item = T>,
        job: impl Fn(&mut Toolbox, T) -> Option<R> + Sync,
    ) -> Option<Vec<R>> {
        let items: Vec<T> = items.into_iter().collect();
        let (count, items) = (items.len(), Mutex::new(items.into_iter().enumerate()));
        let next = |_| {
            let (at, item) = lock(&items).next()?;
            Some((at, self.alone(|toolbox| job(toolbox, item))?))
        };
        let mut results: Vec<(usize, R)> =
            (0..count).into_par_iter().with_max_len(1).map(next).collect::<Option<_>>()?;
        results.sort_unstable_by_key(|result| result.0);
        Some(results.into_iter().map(|result| result.1).collect())
    }

    /// The result of some work, and the seconds that all threads together spent on its jobs.
    pub(super) fn timed<R>(&self, work: impl FnOnce() -> Option<R>) -> Option<(R, f64)> {
        let before = self.busy_nanoseconds.load(Relaxed);
        Some((work()?, (self.busy_nanoseconds.load(Relaxed) - before) as f64 * 1e-9))
    }
}
