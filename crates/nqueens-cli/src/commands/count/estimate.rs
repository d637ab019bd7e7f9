//! `nqueens count --estimate`.

use std::time::Duration;

use nqueens_board::Size;
use nqueens_colorsplit::{Plan, Solver};
use serde_json::json;

use super::args::Args;
use crate::number::{duration, grouped};
use crate::options::{Global, Threads};
use crate::status::Status;
use crate::watch;

const BUDGET: Duration = Duration::from_secs(15);

pub(super) fn run(size: Size, args: &Args, global: &Global) -> anyhow::Result<Status> {
    let (out, backend) = (args.destination.open()?, args.backend.unwrap_or_default());
    // More threads than cores would only time each other's waiting.
    let cores = std::thread::available_parallelism().map_or(1, usize::from) as u64;
    let pool = Threads { threads: args.threads.threads.map(|threads| threads.min(cores)) }.pool()?;
    let threads = args.threads.threads.unwrap_or(pool.current_num_threads() as u64);
    let budget = args.timeout.timeout.map_or(BUDGET, |timeout| BUDGET.min(timeout - timeout / 5));

    let watch = args.timeout.watch("sampling", global)?;
    let estimate = pool.install(|| Solver::new().backend(backend).observer(&watch).estimate(size, budget));
    drop(watch);
    let estimate = match estimate {
        Ok(_) if crate::signals::exit_code().is_some() => {
            return watch::undecided(nqueens_board::Unfinished::Stopped);
        }
        Ok(estimate) => estimate,
        Err(reason) => return watch::undecided(reason),
    };
    if threads > cores {
        global.note(format_args!(
            "note: this machine has {cores} cores. The estimate is for {threads} like them."
        ));
    }
    let busy = threads.min(Plan::new(size)?.units());
    let [seconds, error] = [estimate.core_seconds, estimate.error].map(|seconds| seconds / busy as f64);
    if args.json {
        out.finish_with(json!({
            "n": size.get(), "threads": threads, "estimated_seconds": seconds, "error_seconds": error,
            "core_hours": estimate.core_seconds / 3600.0, "backend": backend.name(), "samples": estimate.samples,
        }))?;
    } else {
        let hours = (estimate.core_seconds / 3600.0).round() as u128;
        let hours = if hours >= 10 { format!(" ({} core-hours)", grouped(hours)) } else { String::new() };
        let on = if threads == 1 { "1 thread".to_owned() } else { format!("{threads} threads") };
        out.finish_with(format_args!(
            "n = {size} would take about {} ± {} on {on}{hours}",
            duration(seconds),
            duration(error)
        ))?;
    }
    Ok(Status::Done)
}
