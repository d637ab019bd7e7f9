//! `nqueens count --estimate`.

use std::path::Path;
use std::time::Duration;

use nqueens_board::{Size, Unfinished};
use nqueens_colorsplit::{Shard, Solver};
use nqueens_ledger::Records;
use serde_json::json;

use super::args::Args;
use crate::ledger::{Reader, Wanted};
use crate::number::{duration_and_error, grouped};
use crate::options::{Global, Threads};
use crate::status::Status;
use crate::{memory, signals, watch};

/// It leaves the last samples time to end within a minute.
const BUDGET: Duration = Duration::from_secs(45);

pub(super) fn run(size: Size, args: &Args, global: &Global) -> anyhow::Result<Status> {
    let (out, long) = (args.destination.open()?, &args.long);
    let (backend, shard) = (args.backend.unwrap_or_default(), long.shard.unwrap_or(Shard::WHOLE));
    let records = finished(long.ledger.as_deref(), long.wanted(size), global)?;
    long.note_plan(&records, global);
    let plan = records.plan();
    let done = records.units().filter(|&(unit, _)| shard.contains(unit)).count() as u64;
    let left = shard.len(plan) - done;

    // More threads than cores would only time each other's waiting, and as many as fit in memory will do.
    let cores = std::thread::available_parallelism().map_or(1, usize::from) as u64;
    let fitting = long.memory.asked(plan)?.map_or(cores, |each| (memory::room() / each).clamp(1, cores));
    let threads = args
        .threads
        .threads
        .map_or_else(|| args.threads.pool().map(|pool| pool.current_num_threads() as u64), Ok)?;
    let pool = Threads { threads: Some(threads.min(fitting)) }.pool()?;
    let budget = long.budget.unwrap_or(BUDGET);
    let budget = args.timeout.timeout.map_or(budget, |timeout| budget.min(timeout - timeout / 5));

    let (core_seconds, core_error, samples) = if left == 0 {
        (0.0, 0.0, 0)
    } else {
        let watch = args.timeout.watch("sampling", global)?;
        let solver =
            Solver::new().backend(backend).memory(long.memory.per_thread(plan, &pool)?).observer(&watch);
        let is_left = |unit| shard.contains(unit) && records.get(unit).is_none();
        let estimate = pool.install(|| solver.estimate_units(plan, is_left, budget));
        drop(watch);
        match estimate {
            Ok(_) if signals::exit_code().is_some() => return watch::undecided(Unfinished::Stopped),
            Ok(estimate) => (estimate.core_seconds, estimate.error, estimate.samples),
            Err(reason) => return watch::undecided(reason),
        }
    };
    if threads > cores {
        global.note(format_args!(
            "note: this machine has {cores} cores. The estimate is for {threads} like them."
        ));
    }
    let [seconds, error] =
        [core_seconds, core_error].map(|seconds| seconds / threads.min(left).max(1) as f64);
    if args.json {
        out.finish_with(json!({
            "n": size.get(), "threads": threads, "estimated_seconds": seconds, "error_seconds": error,
            "core_hours": core_seconds / 3600.0, "backend": backend.name(), "samples": samples,
            "plan": plan.version(), "units": shard.len(plan), "missing_units": left,
        }))?;
        return Ok(Status::Done);
    }
    let what =
        long.shard.map_or_else(|| format!("n = {size}"), |shard| format!("shard {shard} of n = {size}"));
    let hours = (core_seconds / 3600.0).round() as u128;
    let hours = if hours >= 10 { format!(" ({} core-hours)", grouped(hours)) } else { String::new() };
    let time = duration_and_error(seconds, error);
    let on = if threads == 1 { "1 thread".to_owned() } else { format!("{threads} threads") };
    out.finish_with(match (done, left) {
        (_, 0) => format!("{what} has no units left"),
        (0, _) => format!("{what} would take about {time} on {on}{hours}"),
        _ => format!("{what} has about {time} left on {on}{hours}"),
    })?;
    Ok(Status::Done)
}

/// What a ledger has. It is only read, so a count may be running on it.
fn finished(ledger: Option<&Path>, wanted: Wanted, global: &Global) -> anyhow::Result<Records> {
    let Some(path) = ledger else { return wanted.afresh() };
    if path != Path::new("-") && matches!(path.try_exists(), Ok(false)) {
        global.note(format_args!("note: there is no ledger {} yet, so all is left to do", path.display()));
        return wanted.afresh();
    }
    let mut reader = Reader::new(Some(wanted.size));
    let reading = reader.read_file(path)?;
    wanted.among(reader.finish()?, &reading, path)
}
