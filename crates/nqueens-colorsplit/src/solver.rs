//! The builder, and the sharing of units among threads.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use nqueens_board::{Observer, Size, Unfinished, Unobserved};
use rayon::prelude::*;

use crate::worker::Worker;
use crate::{Backend, Estimate, Plan, Stop, estimate, symmetric};

/// A count with options. It runs on the current rayon pool, in under 256 MiB a thread.
///
/// Its observer gets progress, and can stop it within a fraction of a second.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Solver<O = Unobserved> {
    backend: Backend,
    unique: bool,
    observer: O,
}

impl Solver {
    /// Counts all solutions with the fastest back end, unobserved.
    pub fn new() -> Self {
        Self::default()
    }
}

impl<O: Observer + Sync> Solver<O> {
    /// Chooses the vector kernel.
    pub fn backend(self, backend: Backend) -> Self {
        Self { backend, ..self }
    }

    /// Whether [`count`](Self::count) takes boards that are the same when turned or flipped as one.
    pub fn unique(self, unique: bool) -> Self {
        Self { unique, ..self }
    }

    /// Sets the observer. Pass a reference, to read it afterwards.
    pub fn observer<P: Observer + Sync>(self, observer: P) -> Solver<P> {
        Solver { backend: self.backend, unique: self.unique, observer }
    }

    /// The number of solutions. Refuses a size past [`MAX_SIZE`](crate::MAX_SIZE).
    pub fn count(&self, size: Size) -> Result<u128, Unfinished> {
        let (plan, sums) = (Plan::new(size)?, Mutex::new((0, 0)));
        self.count_units(&plan, 0..plan.units(), |_, thirds| {
            let mut sums = sums.lock().unwrap_or_else(PoisonError::into_inner);
            *sums = (sums.0 + 1, sums.1 + thirds);
        })?;
        let (units, thirds) = sums.into_inner().unwrap_or_else(PoisonError::into_inner);
        let total = plan.total(units, thirds)?;
        if self.unique { self.unique_among(size, total) } else { Ok(total) }
    }

    /// The number of solutions up to symmetry, given the number of all. It counts the symmetric solutions,
    /// which takes a small part of the whole count's time, and applies Burnside's lemma. Seven wrong totals in
    /// eight are [`Unfinished::Inconsistent`] with them.
    pub fn unique_among(&self, size: Size, total: u128) -> Result<u128, Unfinished> {
        if size > crate::MAX_SIZE {
            return Err(Unfinished::TooLarge { limit: crate::MAX_SIZE });
        }
        let _span = tracing::info_span!("symmetric_solutions", n = size.get()).entered();
        symmetric::classes(size.as_usize(), total, &|| self.observer.should_stop())
    }

    /// Counts some units of a plan, and passes each one's number and count to `done`, from any thread and in any
    /// order. Numbers that the plan does not have are skipped. See [`Plan::total`] for what the counts mean.
    ///
    /// Progress is the [share](Plan::share) of the whole plan that this call has counted.
    pub fn count_units(
        &self,
        plan: &Plan,
        units: impl IntoIterator<Item = u64, IntoIter: Send>,
        done: impl Fn(u64, u128) + Sync,
    ) -> Result<(), Unfinished> {
        let _span = tracing::info_span!("count", n = plan.size().get(), backend = %self.backend).entered();
        let progress = Mutex::new(0f64);
        self.share_out(plan, units.into_iter(), |worker, unit, stop| {
            let Some((block, tile)) = plan.unit(unit) else { return Some(()) };
            let counted = |cells: u64| {
                let mut progress = progress.lock().unwrap_or_else(PoisonError::into_inner);
                *progress += block.cell_share * cells as f64;
                self.observer.progress(progress.min(1.0));
            };
            let thirds = worker.count(plan.band(block), &tile, stop, &counted)?;
            tracing::debug!(unit, thirds, "counted");
            done(unit, thirds);
            Some(())
        })
    }

    /// As [`count_units`](Self::count_units), by a slower way that suits an audit: the two sides of each join
    /// are exchanged, no cell is ruled out beforehand, and each is weighed by itself. It reports no progress.
    pub fn recount_units(
        &self,
        plan: &Plan,
        units: impl IntoIterator<Item = u64, IntoIter: Send>,
        done: impl Fn(u64, u128) + Sync,
    ) -> Result<(), Unfinished> {
        let _span = tracing::info_span!("recount", n = plan.size().get(), backend = %self.backend).entered();
        self.share_out(plan, units.into_iter(), |worker, unit, stop| {
            let Some((block, tile)) = plan.unit(unit) else { return Some(()) };
            worker.recount(plan.band(block), &tile, stop).map(|thirds| done(unit, thirds))
        })
    }

    /// Times a random sample of the real work, for at most about `budget`.
    ///
    /// If the observer stops it, the answer rests on the samples so far, provided that there are two.
    pub fn estimate(&self, size: Size, budget: Duration) -> Result<Estimate, Unfinished> {
        let _span = tracing::info_span!("estimate", n = size.get(), backend = %self.backend).entered();
        estimate::estimate(&Plan::new(size)?, self.backend, budget, &self.observer)
    }

    /// Runs `work` on each unit, with a worker for each thread. `work` gives `None` when it was stopped.
    fn share_out(
        &self,
        plan: &Plan,
        units: impl Iterator<Item = u64> + Send,
        work: impl Fn(&mut Worker, u64, Stop<'_>) -> Option<()> + Sync,
    ) -> Result<(), Unfinished> {
        let (units, stopped) = (Mutex::new(units.fuse()), AtomicBool::new(false));
        let next = || units.lock().unwrap_or_else(PoisonError::into_inner).next();
        // What one thread is told holds for all.
        let stop = || {
            if self.observer.should_stop() {
                stopped.store(true, Relaxed);
            }
            stopped.load(Relaxed)
        };
        (0..rayon::current_num_threads().min(plan.units() as usize))
            .into_par_iter()
            .with_max_len(1)
            .for_each(|_| {
                let mut worker: Option<Worker> = None;
                while let Some(unit) = next().filter(|_| !stop()) {
                    work(worker.get_or_insert_with(|| Worker::new(self.backend)), unit, &stop);
                }
            });
        if stopped.into_inner() { Err(Unfinished::Stopped) } else { Ok(()) }
    }
}
