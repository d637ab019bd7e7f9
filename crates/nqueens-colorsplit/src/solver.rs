//! The builder, and the sharing of units among threads.

use std::iter::from_fn;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use nqueens_board::{Observer, Puzzle, Size, TimeEstimate, Unfinished, Unobserved};

use crate::kernel::Backend;
use crate::memory::{self, DEFAULT_MEMORY};
use crate::plan::{Plan, PlanVersion};
use crate::worker::{Worker, Workshop};
use crate::{BATCH_TIME, Shard, Stop, estimate, symmetric};

/// A board up to this size takes about a megabyte for each thread, however much it is allowed.
const SMALL: usize = 14;

/// A count with options. It runs on the current rayon pool.
///
/// Its observer gets progress, and can stop it within a fraction of a second.
#[derive(Clone, Debug)]
#[must_use]
pub struct Solver<O = Unobserved> {
    backend: Backend,
    unique: bool,
    version: Option<PlanVersion>,
    memory: usize,
    batch_time: Duration,
    observer: O,
}

impl<O: Default> Default for Solver<O> {
    fn default() -> Self {
        let (backend, observer) = Default::default();
        Self {
            backend,
            unique: false,
            version: None,
            memory: DEFAULT_MEMORY,
            batch_time: BATCH_TIME,
            observer,
        }
    }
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

    /// The plan of [`count`](Self::count) and [`estimate`](Self::estimate). The default is the
    /// [fastest](PlanVersion::fastest) for the size.
    pub fn plan(self, version: PlanVersion) -> Self {
        Self { version: Some(version), ..self }
    }

    /// The most bytes for each thread. Threads pool them. More is faster on large boards, and no count depends on it. Less
    /// than [`Plan::least_memory`] is [`Unfinished::OutOfMemory`].
    ///
    /// A count or an estimate of a whole board or puzzle takes less if the system grants less. The methods that
    /// take a [`Plan`] use this amount as it is, so their caller must know that it can be had.
    pub fn memory(self, bytes: usize) -> Self {
        Self { memory: bytes, ..self }
    }

    /// About how long the units that are counted together may take. They are reported only when all are done, so a stop
    /// loses up to this much. Longer is faster on large boards. One unit is never cut, however long it takes.
    pub fn batch_time(self, batch_time: Duration) -> Self {
        Self { batch_time, ..self }
    }

    /// Sets the observer. Pass a reference, to read it afterwards.
    pub fn observer<P: Observer + Sync>(self, observer: P) -> Solver<P> {
        let Self { backend, unique, version, memory, batch_time, .. } = self;
        Solver { backend, unique, version, memory, batch_time, observer }
    }

    /// The number of solutions. Refuses a size past [`MAX_SIZE`](crate::MAX_SIZE).
    pub fn count(&self, size: Size) -> Result<u128, Unfinished> {
        let plan = self.plan_of(size)?;
        let total = self.within_reach(&plan)?.count_whole(&plan)?;
        if self.unique { self.unique_among(size, total) } else { Ok(total) }
    }

    /// The number of all solutions of a puzzle, whatever [`unique`](Self::unique) says. It has no symmetry to
    /// use, so a few blocks take about eight times as long as the empty board under plan 1. Each given leaves a
    /// quarter of that. With many clues, a search is faster.
    ///
    /// ```
    /// use nqueens_colorsplit::{Puzzle, Size, Solver, Square};
    ///
    /// let puzzle = Puzzle::new(Size::new(8))?.place([Square::at(0, 0)])?;
    /// assert_eq!(Solver::new().count_puzzle(&puzzle)?, 4);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn count_puzzle(&self, puzzle: &Puzzle) -> Result<u128, Unfinished> {
        let plan = Plan::of_puzzle(puzzle)?;
        self.within_reach(&plan)?.count_whole(&plan)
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
    /// order. Numbers that the plan does not have are skipped. Units of one [tile](Plan::tiles) are counted far faster if they come together. See [`Plan::total`] for what the counts mean.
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
        let shop = Workshop::pooled(plan, self.backend, (self.checked_memory(plan)?, self.batch_time));
        let mut units = units.into_iter().peekable();
        let tiles = from_fn(|| {
            let (first, mut numbers): (u64, Vec<u64>) = (units.next()?, Vec::new());
            let tile = plan.tile_of(first).map_or(0..0, |tile| plan.units_of(tile));
            numbers.extend([first].into_iter().chain(from_fn(|| units.next_if(|unit| tile.contains(unit)))));
            numbers.sort_unstable();
            Some(shop.batches(plan, numbers.into_iter()))
        });
        let counted = |share: f64| {
            let mut progress = progress.lock().unwrap_or_else(PoisonError::into_inner);
            *progress += share;
            self.observer.progress(progress.min(1.0));
        };
        self.share_out(&shop, tiles.flatten(), |worker, batch, stop| {
            let sums = worker.count((&plan.unit(batch.units[0].0)?, &batch), stop, &counted)?;
            for (&(unit, _), thirds) in batch.units.iter().zip(sums) {
                tracing::debug!(unit, thirds, "counted");
                done(unit, thirds);
            }
            Some(())
        })
    }

    /// As [`count_units`](Self::count_units), by a slower way that suits an audit: no count is looked up
    /// from a translation, the two sides of each join are exchanged, no cell is ruled out beforehand, and each is
    /// weighed by itself. It reports no progress.
    pub fn recount_units(
        &self,
        plan: &Plan,
        units: impl IntoIterator<Item = u64, IntoIter: Send>,
        done: impl Fn(u64, u128) + Sync,
    ) -> Result<(), Unfinished> {
        let _span = tracing::info_span!("recount", n = plan.size().get(), backend = %self.backend).entered();
        let shop = Workshop::apart(
            plan.grid,
            self.backend,
            self.checked_memory(plan)?,
            rayon::current_num_threads(),
        );
        self.share_out(&shop, units.into_iter(), |worker, unit, stop| {
            worker.recount(&plan.unit(unit)?, stop).map(|thirds| done(unit, thirds))
        })
    }

    /// Times a random sample of the real work, for at most about `budget`.
    ///
    /// If the observer stops it, the answer rests on the samples so far, provided that there are two.
    pub fn estimate(&self, size: Size, budget: Duration) -> Result<TimeEstimate, Unfinished> {
        let plan = self.plan_of(size)?;
        self.within_reach(&plan)?.estimate_units(&plan, Shard::WHOLE, |_| true, budget)
    }

    /// As [`estimate`](Self::estimate), for those units of a shard that are left to count.
    pub fn estimate_units(
        &self,
        plan: &Plan,
        shard: Shard,
        is_left: impl Fn(u64) -> bool + Sync,
        budget: Duration,
    ) -> Result<TimeEstimate, Unfinished> {
        let _span = tracing::info_span!("estimate", n = plan.size().get(), backend = %self.backend).entered();
        let shop = Workshop::pooled(plan, self.backend, (self.checked_memory(plan)?, self.batch_time));
        estimate::estimate(plan, shard, &is_left, &shop, budget, &self.observer)
    }

    /// As [`estimate`](Self::estimate), for [`count_puzzle`](Self::count_puzzle).
    pub fn estimate_puzzle(&self, puzzle: &Puzzle, budget: Duration) -> Result<TimeEstimate, Unfinished> {
        let plan = Plan::of_puzzle(puzzle)?;
        self.within_reach(&plan)?.estimate_units(&plan, Shard::WHOLE, |_| true, budget)
    }

    /// The same, with no more memory than the system grants.
    fn within_reach(&self, plan: &Plan) -> Result<Solver<&O>, Unfinished> {
        let memory = match plan.grid.n {
            ..=SMALL => self.memory,
            n => memory::granted(n, self.memory, rayon::current_num_threads())?,
        };
        let Self { backend, unique, version, batch_time, ref observer, .. } = *self;
        Ok(Solver { backend, unique, version, memory, batch_time, observer })
    }

    fn count_whole(&self, plan: &Plan) -> Result<u128, Unfinished> {
        let sums = Mutex::new((0, 0));
        self.count_units(plan, 0..plan.units(), |_, thirds| {
            let mut sums = sums.lock().unwrap_or_else(PoisonError::into_inner);
            *sums = (sums.0 + 1, sums.1 + thirds);
        })?;
        let (units, thirds) = sums.into_inner().unwrap_or_else(PoisonError::into_inner);
        plan.total(units, thirds)
    }

    fn plan_of(&self, size: Size) -> Result<Plan, Unfinished> {
        Plan::with_version(size, self.version.unwrap_or_else(|| PlanVersion::fastest(size)))
    }

    fn checked_memory(&self, plan: &Plan) -> Result<usize, Unfinished> {
        memory::check(plan.grid.n, self.memory)
    }

    /// Runs `work` on each item, with a worker for each team.
    fn share_out<T>(
        &self,
        shop: &Workshop,
        items: impl Iterator<Item = T> + Send,
        work: impl for<'a> Fn(&mut Worker<'a>, T, Stop<'a>) -> Option<()> + Sync,
    ) -> Result<(), Unfinished> {
        let (items, stopped) = (Mutex::new(items.fuse()), AtomicBool::new(false));
        let next = || items.lock().unwrap_or_else(PoisonError::into_inner).next();
        // What one thread is told holds for all.
        let stop = || {
            if self.observer.should_stop() {
                stopped.store(true, Relaxed);
            }
            stopped.load(Relaxed)
        };
        shop.lead(|| {
            let mut worker: Option<Worker<'_>> = None;
            while let Some(item) = next().filter(|_| !stop()) {
                work(worker.get_or_insert_with(|| shop.worker()), item, &stop);
            }
        });
        if stopped.load(Relaxed) { Err(Unfinished::Stopped) } else { Ok(()) }
    }
}
