//! `nqueens count --estimate`.

use std::path::Path;
use std::time::Duration;

use anyhow::bail;
use nqueens_board::{Puzzle, Size, Unfinished};
use nqueens_colorsplit::{Shard, Solver};
use nqueens_ledger::Records;
use nqueens_toolkit::{Algorithm, Backend, CountTime, Error};
use rayon::ThreadPool;
use serde_json::{Value, json};

use super::args::Args;
use crate::ledger::{Reader, Wanted};
use crate::number::{duration_and_error, grouped};
use crate::options::{Global, Threads};
use crate::puzzle::{self, Posed};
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

    let fitting = long.memory.asked(plan)?.map_or(u64::MAX, |each| (memory::room() / each).max(1));
    let (threads, pool) = sampling_pool(fitting, args, global)?;
    let (core_seconds, core_error, samples) = if left == 0 {
        (0.0, 0.0, 0)
    } else {
        let watch = args.timeout.watch("sampling", global)?;
        let solver =
            Solver::new().backend(backend).memory(long.memory.per_thread(plan, &pool)?).observer(&watch);
        let is_left = |unit| shard.contains(unit) && records.get(unit).is_none();
        let estimate = pool.install(|| solver.estimate_units(plan, is_left, budget(args)));
        drop(watch);
        match estimate {
            Ok(_) if signals::exit_code().is_some() => return watch::undecided(Unfinished::Stopped),
            Ok(estimate) => (estimate.core_seconds, estimate.error, estimate.samples),
            Err(reason) => return watch::undecided(reason),
        }
    };
    let forecast = Forecast { core_seconds, core_error, samples, threads, parts: left };
    if args.json {
        let mut object = forecast.json(size, Algorithm::ColorSplit, Some(backend));
        (object["plan"], object["units"], object["missing_units"]) =
            (plan.version().into(), shard.len(plan).into(), left.into());
        out.finish_with(object)?;
        return Ok(Status::Done);
    }
    let what =
        long.shard.map_or_else(|| format!("n = {size}"), |shard| format!("shard {shard} of n = {size}"));
    let (time, on) = forecast.words();
    out.finish_with(match (done, left) {
        (_, 0) => format!("{what} has no units left"),
        (0, _) => format!("{what} would take about {time} on {on}"),
        _ => format!("{what} has about {time} left on {on}"),
    })?;
    Ok(Status::Done)
}

pub(super) fn of_puzzle(
    (posed, puzzle): (&Posed, &Puzzle),
    solver: nqueens_toolkit::Solver,
    args: &Args,
    global: &Global,
) -> anyhow::Result<Status> {
    let (out, (threads, pool)) = (args.destination.open()?, sampling_pool(u64::MAX, args, global)?);
    let watch = args.timeout.watch("sampling", global)?;
    let time = pool.install(|| solver.observer(&watch).time_to_count(puzzle, budget(args)));
    drop(watch);
    let CountTime { algorithm, backend, core_seconds, error, samples, .. } = match time {
        Ok(_) if signals::exit_code().is_some() => return watch::undecided(Unfinished::Stopped),
        Ok(time) => time,
        Err(Error::Unfinished(Unfinished::OutOfSteps)) => bail!(
            "this puzzle has too many open squares to sample, and its count did not end within the --budget. \
             For about how many solutions it has, use --approximate."
        ),
        Err(error) => return watch::cut_short(error),
    };
    // One sample is the whole count, which was not cut up.
    let parts = if samples == 1 { 1 } else { threads };
    let forecast = Forecast { core_seconds, core_error: error, samples, threads, parts };
    if args.json {
        out.finish_with(puzzle::with_id(forecast.json(posed.size, algorithm, backend), posed.id.as_ref()))?;
    } else {
        let (time, on) = forecast.words();
        out.finish_with(format_args!("this puzzle would take {algorithm} about {time} on {on}"))?;
    }
    Ok(Status::Done)
}

/// The threads that the estimate is for, and the pool that samples. More threads than cores would only time each
/// other's waiting, and as many as are `fitting` in memory will do.
fn sampling_pool(fitting: u64, args: &Args, global: &Global) -> anyhow::Result<(u64, ThreadPool)> {
    let cores = std::thread::available_parallelism().map_or(1, usize::from) as u64;
    let threads = args
        .threads
        .threads
        .map_or_else(|| args.threads.pool().map(|pool| pool.current_num_threads() as u64), Ok)?;
    if threads > cores {
        global.note(format_args!(
            "note: this machine has {cores} cores. The estimate is for {threads} like them."
        ));
    }
    Ok((threads, Threads { threads: Some(threads.min(cores).min(fitting)) }.pool()?))
}

fn budget(args: &Args) -> Duration {
    let budget = args.long.budget.unwrap_or(BUDGET);
    args.timeout.timeout.map_or(budget, |timeout| budget.min(timeout - timeout / 5))
}

struct Forecast {
    core_seconds: f64,
    core_error: f64,
    samples: u32,
    threads: u64,
    /// No more threads than this have work.
    parts: u64,
}

impl Forecast {
    /// The seconds to wait, and their error.
    fn wait(&self) -> [f64; 2] {
        [self.core_seconds, self.core_error]
            .map(|seconds| seconds / self.threads.min(self.parts).max(1) as f64)
    }

    fn json(&self, size: Size, algorithm: Algorithm, backend: Option<Backend>) -> Value {
        let [seconds, error] = self.wait();
        json!({
            "n": size.get(), "threads": self.threads, "estimated_seconds": seconds, "error_seconds": error,
            "core_hours": self.core_seconds / 3600.0, "algorithm": algorithm.name(),
            "backend": backend.map(Backend::name), "samples": self.samples,
            "plan": null, "units": null, "missing_units": null,
        })
    }

    /// How long, and on what.
    fn words(&self) -> (String, String) {
        let ([seconds, error], threads) = (self.wait(), self.threads);
        let hours = match (self.core_seconds / 3600.0).round() {
            ..10.0 => String::new(),
            hours @ ..1e12 => format!(" ({} core-hours)", grouped(hours as u128)),
            hours => format!(" ({hours:.1e} core-hours)"),
        };
        let on = if threads == 1 { "1 thread".to_owned() } else { format!("{threads} threads") };
        (duration_and_error(seconds, error), on + &hours)
    }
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn core_hours_past_any_integer_are_still_right() {
        let on = |core_seconds| {
            Forecast { core_seconds, core_error: 0.0, samples: 9, threads: 1, parts: 1 }.words().1
        };
        assert_eq!(on(3.6e6), "1 thread (1,000 core-hours)");
        assert_eq!(on(3.6e53), "1 thread (1.0e50 core-hours)");
    }
}
