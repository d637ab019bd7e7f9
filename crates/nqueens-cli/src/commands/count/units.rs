//! A color-split count, unit by unit: whole or one shard, with or without a ledger.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use nqueens_board::{Observer, Size, Unfinished};
use nqueens_colorsplit::{Plan, Shard, Solver};
use nqueens_ledger::Records;
use nqueens_toolkit::Algorithm;
use serde_json::json;

use super::args::Args;
use super::total::Total;
use crate::ledger::{self, Ledger, Whole};
use crate::number::grouped;
use crate::options::Global;
use crate::puzzle::Posed;
use crate::status::{Status, say};
use crate::watch::Watch;

/// A count without a ledger that will take longer than this suggests one.
const LONG_SECONDS: f64 = 600.0;

/// Finished units.
#[derive(Clone, Copy, Debug, Default)]
struct Sum {
    units: u64,
    thirds: u128,
}

pub(super) fn run(size: Size, args: &Args, global: &Global) -> anyhow::Result<Status> {
    let (out, pool) = (args.destination.open()?, args.threads.pool()?);
    // The plan of a large board takes a while, and a timeout meanwhile should still be reported in full.
    let planning = args.ledger.is_none().then(|| args.timeout.watch("counting", global)).transpose()?;
    let (plan, shard, backend) =
        (Plan::new(size)?, args.shard.unwrap_or(Shard::WHOLE), args.backend.unwrap_or_default());
    let (mut ledger, mut records) = match &args.ledger {
        Some(path) => Ledger::open(path, &plan).map(|(ledger, records)| (Some(ledger), records))?,
        None => (None, Records::new(plan.clone())),
    };
    let of_all =
        |sum: Sum| format!("{} of {} units", grouped(sum.units.into()), grouped(shard.len(&plan).into()));
    if ledger.is_none() && args.shard.is_some() {
        global.note(
            "note: `nqueens merge` can add this shard to the others only if it is counted with --ledger FILE",
        );
    }

    let watch = planning.map_or_else(|| args.timeout.watch("counting", global), Ok)?;
    let (sum, counted) = loop {
        ledger.as_mut().map_or(Ok(()), |ledger| ledger.begin(&records, shard, backend))?;
        let (mut sum, mut share_left) = (Sum::default(), 1.0 / f64::from(shard.count()));
        for (unit, thirds) in records.units().filter(|&(unit, _)| shard.contains(unit)) {
            sum = Sum { units: sum.units + 1, thirds: sum.thirds + thirds };
            share_left -= plan.share(unit);
        }
        if sum.units > 0 {
            global.note(format_args!("resuming: {} are done", of_all(sum)));
        }
        let suggest = AtomicBool::new(ledger.is_none() && !global.quiet);
        let run = Run { watch: &watch, share_left, suggest, halt: AtomicBool::new(false) };
        let solver = Solver::new().backend(backend).observer(&run);
        let (sender, finished) = mpsc::channel();
        let mut counted: Result<(), Unfinished> = Ok(());
        pool.in_place_scope(|scope| {
            let (plan, records, solver, counted) = (&plan, &records, &solver, &mut counted);
            scope.spawn(move |_| {
                let left = shard.units(plan).filter(|&unit| records.get(unit).is_none());
                *counted =
                    solver.count_units(plan, left, |unit, thirds| sender.send((unit, thirds)).unwrap_or(()));
            });
            collect(&finished, &mut sum, ledger.as_mut(), &run.halt)
        })?;
        let Some(displaced) = ledger.take_if(|ledger| ledger.is_displaced()) else { break (sum, counted) };
        (ledger, records) =
            displaced.reopen(&records, shard, backend).map(|(ledger, records)| (Some(ledger), records))?;
    };
    let total = counted.and_then(|()| match args.shard {
        Some(_) => Ok(None),
        None => {
            let whole =
                Whole { size, total: plan.total(sum.units, sum.thirds)?, unique: args.unique, rechecked: 0 };
            pool.install(|| whole.conclude(&watch, global)).map(Some)
        }
    });
    let (seconds, threads) = (watch.seconds(), pool.current_num_threads());
    drop(watch);

    let print = |count, out| {
        let total =
            Total { count, algorithm: Algorithm::ColorSplit, backend: Some(backend), threads, seconds };
        total.print(&Posed::empty(size), args, out)
    };
    match total {
        Ok(Some(count)) => return print(Ok(count), out),
        Ok(None) if args.json => out.finish_with(json!({
            "n": size.get(), "shard": shard.to_string(), "units": sum.units, "thirds": sum.thirds.to_string(),
            "backend": backend.name(), "threads": threads, "seconds": seconds,
        }))?,
        Ok(None) => out.finish_with(format_args!(
            "shard {shard} of n = {size}: {} units, {} thirds of a solution",
            sum.units, sum.thirds
        ))?,
        Err(reason) => {
            let status = print(Err(reason), out)?;
            match &args.ledger {
                _ if status != Status::Undecided => {}
                Some(path) => {
                    let unique = if args.unique { " --unique" } else { "" };
                    say(format_args!(
                        "{} are saved. To resume:\n  {}{unique}",
                        of_all(sum),
                        ledger::command(size, shard, path)
                    ));
                }
                None => global.note("Nothing was saved. A count with --ledger FILE can be resumed."),
            }
            return Ok(status);
        }
    }
    Ok(Status::Done)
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
            *sum = Sum { units: sum.units + 1, thirds: sum.thirds + thirds };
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
struct Run<'a> {
    watch: &'a Watch,
    /// This run's share of the whole plan.
    share_left: f64,
    suggest: AtomicBool,
    halt: AtomicBool,
}

impl Observer for Run<'_> {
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
