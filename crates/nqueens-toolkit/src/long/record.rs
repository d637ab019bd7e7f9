//! Counting the units that a shard lacks, and keeping each as it finishes.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use nqueens_board::{Instant, Observer, Size, Unfinished};
use nqueens_colorsplit::{BATCH_TIME, Plan, Shard};
use nqueens_ledger::Records;

use super::count_call;
use super::ledger_file::LedgerFile;
use crate::error::Error;
use crate::message::{Message, Remedy};
use crate::number::grouped;
use crate::solver::{Listener, Solver};

/// A count without a ledger that will take longer than this suggests one.
const LONG_SECONDS: f64 = 600.0;
/// A ledger is read for this long whatever the timeout, so that the count can say where it stands.
const READING: Duration = Duration::from_millis(500);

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
    fn of_all(self, shard: Shard, plan: &Plan) -> String {
        format!("{} of {} units", grouped(self.units.into()), grouped(shard.len(plan).into()))
    }
}

impl<O> Solver<O> {
    /// The plan, once it is known, and the sum of all the shard's units, old and new.
    pub(super) fn sum_shard(
        &self,
        size: Size,
        shard: Shard,
        observer: &(dyn Observer + Sync),
    ) -> (Option<Plan>, Result<Sum, Error>) {
        let (started, wanted) = (Instant::now(), self.wanted_plan(size));
        let is_late = || observer.should_stop() && started.elapsed() > READING;
        let opened = match &self.options.ledger {
            None => wanted.afresh().map(|records| (None, records)),
            Some(path) => LedgerFile::open(path, wanted, &self.listener, &is_late)
                .map(|(ledger, records)| (Some(ledger), records)),
        };
        match opened {
            Ok((ledger, records)) => {
                (Some(records.plan().clone()), self.resume(ledger, records, shard, observer))
            }
            Err(_) if is_late() => (None, Err(Unfinished::Stopped.into())),
            Err(error) => (None, Err(error)),
        }
    }

    fn resume(
        &self,
        mut ledger: Option<LedgerFile>,
        mut records: Records,
        shard: Shard,
        observer: &(dyn Observer + Sync),
    ) -> Result<Sum, Error> {
        let backend = self.options.backend.unwrap_or_default();
        let counter = nqueens_colorsplit::Solver::new().backend(backend);
        // A run that ends at its timeout must have finished some batches by then, or it would never get further.
        let batch_time = self
            .options
            .timeout
            .filter(|_| ledger.is_some())
            .map_or(BATCH_TIME, |all| BATCH_TIME.min(all / 4));
        let counter = counter.memory(self.memory_per_thread(records.plan())?).batch_time(batch_time);
        let (sum, counted) = loop {
            ledger.as_mut().map_or(Ok(()), |ledger| ledger.begin(&records, shard, backend))?;
            let ended = count_missing(&counter, shard, &records, ledger.as_mut(), observer, &self.listener)?;
            let Some(displaced) = ledger.take_if(|ledger| ledger.is_displaced()) else { break ended };
            let (reopened, found) = displaced.reopen(&records, shard, backend)?;
            (ledger, records) = (Some(reopened), found);
        };
        counted.map(|()| sum).map_err(|reason| {
            let (error, plan) = (Error::from(reason), records.plan());
            if ledger.is_none() {
                return error.advise_for("Nothing was saved. To resume a count", Remedy::give("ledger"));
            }
            let calls = vec![count_call(plan.size(), shard, &self.options)];
            error.advise_for(
                format!("{} are saved. To resume", sum.of_all(shard, plan)),
                Remedy::Run { calls },
            )
        })
    }
}

/// The sum of the shard's finished units, and whether those are all.
fn count_missing(
    counter: &nqueens_colorsplit::Solver,
    shard: Shard,
    records: &Records,
    ledger: Option<&mut LedgerFile>,
    observer: &(dyn Observer + Sync),
    listener: &Listener,
) -> Result<(Sum, Result<(), Unfinished>), Error> {
    let (plan, mut sum, mut share_left) = (records.plan(), Sum::default(), shard.share(records.plan()));
    for (unit, thirds) in records.units().filter(|&(unit, _)| shard.contains(records.plan(), unit)) {
        sum.add(thirds);
        share_left -= plan.share(unit);
    }
    if sum.units > 0 {
        listener.note(Message::new(format_args!("resuming: {} are done", sum.of_all(shard, plan))));
    }
    let (suggest, halt) = (AtomicBool::new(ledger.is_none()), AtomicBool::new(false));
    let progress = Progress { observer, listener, started: Instant::now(), share_left, suggest, halt };
    let (counter, sum) = (counter.clone().observer(&progress), Mutex::new(sum));
    let count = |keep: &(dyn Fn(u64, u128) + Sync)| {
        let missing = shard.units(plan).filter(|&unit| records.get(unit).is_none());
        counter.count_units(plan, missing, |unit, thirds| {
            sum.lock().unwrap_or_else(PoisonError::into_inner).add(thirds);
            keep(unit, thirds);
        })
    };
    let counted = match ledger {
        None => count(&|_, _| {}),
        // The ledger has a thread of its own, so that no thread of the pool waits for the disk.
        Some(ledger) => thread::scope(|scope| {
            let ((sender, finished), halt) = (mpsc::channel(), &progress.halt);
            let writer = thread::Builder::new().stack_size(128 << 10);
            let writer = writer.spawn_scoped(scope, move || write_all(&finished, ledger, halt));
            let writer = writer.map_err(|cause| Error::io("cannot start a thread for the ledger", &cause))?;
            let counted = count(&move |unit, thirds| sender.send((unit, thirds)).unwrap_or(()));
            writer.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)).map(|()| counted)
        })?,
    };
    Ok((sum.into_inner().unwrap_or_else(PoisonError::into_inner), counted))
}

/// Records units as they finish, until the count ends. It halts the count if the ledger fails or is displaced.
fn write_all(
    finished: &Receiver<(u64, u128)>,
    ledger: &mut LedgerFile,
    halt: &AtomicBool,
) -> Result<(), Error> {
    let mut written: Result<(), Error> = Ok(());
    loop {
        // The wait is limited so that the ledger is synced while long units run.
        match finished.recv_timeout(Duration::from_millis(500)) {
            Ok((unit, thirds)) => ledger.record(unit, thirds),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => break,
        }
        written = written.and_then(|()| ledger.flush());
        halt.store(written.is_err() || ledger.is_displaced(), Relaxed);
    }
    written.and_then(|()| ledger.sync()).inspect_err(|_| ledger.give_up())
}

/// The observer of this run, which may be only a part of the whole count.
struct Progress<'a> {
    observer: &'a (dyn Observer + Sync),
    listener: &'a Listener,
    started: Instant,
    /// This run's share of the whole plan.
    share_left: f64,
    suggest: AtomicBool,
    halt: AtomicBool,
}

impl Observer for Progress<'_> {
    fn progress(&self, share: f64) {
        let fraction = (share / self.share_left.max(share)).max(0.0);
        self.observer.progress(fraction);
        let seconds = self.started.elapsed().as_secs_f64();
        if seconds > 0.5 && seconds > LONG_SECONDS * fraction && self.suggest.swap(false, Relaxed) {
            let message = Message::new("this may take over ten minutes");
            self.listener
                .note(message.advise_for("To be able to stop and resume it", Remedy::give("ledger")));
        }
    }

    fn should_stop(&self) -> bool {
        self.observer.should_stop() || self.halt.load(Relaxed)
    }
}
