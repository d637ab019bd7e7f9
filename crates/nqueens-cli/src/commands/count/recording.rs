//! Counting the units that a shard lacks, and keeping each as it finishes.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use nqueens_board::{Observer, Unfinished};
use nqueens_colorsplit::{Plan, Shard, Solver};
use nqueens_ledger::Records;
use rayon::ThreadPool;

use crate::ledger::Ledger;
use crate::number::grouped;
use crate::watch::Watch;

/// A count without a ledger that will take longer than this suggests one.
const LONG_SECONDS: f64 = 600.0;

/// Finished units.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Sum {
    pub(super) units: u64,
    pub(super) thirds: u128,
}

impl Sum {
    fn add(&mut self, thirds: u128) {
        *self = Self { units: self.units + 1, thirds: self.thirds + thirds };
    }

    /// `3 of 1,000 units`.
    pub(super) fn of_all(self, shard: Shard, plan: &Plan) -> String {
        format!("{} of {} units", grouped(self.units.into()), grouped(shard.len(plan).into()))
    }
}

pub(super) struct Recording<'a> {
    pub(super) solver: Solver,
    pub(super) shard: Shard,
    pub(super) pool: &'a ThreadPool,
    pub(super) watch: &'a Watch,
    pub(super) quiet: bool,
}

impl Recording<'_> {
    /// The sum of the shard's finished units, old and new, and whether those are all.
    pub(super) fn run(
        &self,
        records: &Records,
        ledger: Option<&mut Ledger>,
    ) -> anyhow::Result<(Sum, Result<(), Unfinished>)> {
        let (&Self { shard, watch, quiet, .. }, plan) = (self, records.plan());
        let (mut sum, mut share_left) = (Sum::default(), 1.0 / f64::from(shard.count()));
        for (unit, thirds) in records.units().filter(|&(unit, _)| shard.contains(unit)) {
            sum.add(thirds);
            share_left -= plan.share(unit);
        }
        if sum.units > 0 && !quiet {
            watch.say(format_args!("resuming: {} are done", sum.of_all(shard, plan)));
        }
        let suggest = AtomicBool::new(ledger.is_none() && !quiet);
        let progress = Progress { watch, share_left, suggest, halt: AtomicBool::new(false) };
        let solver = self.solver.clone().observer(&progress);
        let (sender, finished) = mpsc::channel();
        let mut counted: Result<(), Unfinished> = Ok(());
        self.pool.in_place_scope(|scope| {
            let (solver, counted) = (&solver, &mut counted);
            let left = shard.units(plan).filter(|&unit| records.get(unit).is_none());
            let send = move |unit, thirds| sender.send((unit, thirds)).unwrap_or(());
            scope.spawn(move |_| *counted = solver.count_units(plan, left, send));
            collect(&finished, &mut sum, ledger, &progress.halt)
        })?;
        Ok((sum, counted))
    }
}

/// Adds up and records units as they finish, until the count ends. It halts the count if the ledger fails or is
/// displaced.
fn collect(
    finished: &Receiver<(u64, u128)>,
    sum: &mut Sum,
    mut ledger: Option<&mut Ledger>,
    halt: &AtomicBool,
) -> anyhow::Result<()> {
    let mut written: anyhow::Result<()> = Ok(());
    loop {
        // The wait is limited so that the ledger is synced while long units run.
        let unit = match finished.recv_timeout(Duration::from_millis(500)) {
            Err(RecvTimeoutError::Disconnected) => break,
            received => received.ok(),
        };
        if let Some((unit, thirds)) = unit {
            sum.add(thirds);
            ledger.iter_mut().for_each(|ledger| ledger.record(unit, thirds));
        }
        if let Some(ledger) = &mut ledger {
            written = written.and_then(|()| ledger.flush());
            halt.store(written.is_err() || ledger.is_displaced(), Relaxed);
        }
    }
    ledger.map_or(Ok(()), |ledger| written.and_then(|()| ledger.sync()).inspect_err(|_| ledger.give_up()))
}

/// The observer of this run, which may be only a part of the whole count.
struct Progress<'a> {
    watch: &'a Watch,
    /// This run's share of the whole plan.
    share_left: f64,
    suggest: AtomicBool,
    halt: AtomicBool,
}

impl Observer for Progress<'_> {
    fn progress(&self, share: f64) {
        let (fraction, seconds) = ((share / self.share_left.max(share)).max(0.0), self.watch.seconds());
        self.watch.progress(fraction);
        if seconds > 0.5 && seconds > LONG_SECONDS * fraction && self.suggest.swap(false, Relaxed) {
            self.watch.say(
                "note: this may take over ten minutes. With --ledger FILE it could be stopped and resumed.",
            );
        }
    }

    fn should_stop(&self) -> bool {
        self.watch.should_stop() || self.halt.load(Relaxed)
    }
}
