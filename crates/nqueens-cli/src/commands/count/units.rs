//! A color-split count, unit by unit: whole or one shard, with or without a ledger.

use std::path::Path;

use nqueens_board::{Observer, Size, Unfinished};
use nqueens_colorsplit::{Plan, Shard, Solver};
use nqueens_toolkit::Algorithm;
use serde_json::json;

use super::args::Args;
use super::recording::{Recording, Sum};
use super::total::Total;
use crate::deadline::START_UP;
use crate::ledger::{self, Ledger, Whole};
use crate::options::Global;
use crate::puzzle::Posed;
use crate::shell;
use crate::status::{Status, say};

pub(super) fn run(size: Size, args: &Args, global: &Global) -> anyhow::Result<Status> {
    let (out, pool, long) = (args.destination.open()?, args.threads.pool()?, &args.long);
    let (shard, backend) = (long.shard.unwrap_or(Shard::WHOLE), args.backend.unwrap_or_default());
    let (watch, threads) = (args.timeout.watch("counting", global)?, pool.current_num_threads());
    let total = |count, plan, seconds| Total {
        count,
        algorithm: Algorithm::ColorSplit,
        nodes: None,
        backend: Some(backend),
        plan,
        threads,
        seconds,
    };

    // A ledger of ordinary length is read whatever the timeout, so that the count can say where it stands.
    let is_late = || watch.should_stop() && watch.seconds() > START_UP.as_secs_f64();
    let (mut ledger, mut records) =
        match long.ledger.as_deref().map(|path| Ledger::open(path, long.wanted(size), &is_late)) {
            None => (None, long.wanted(size).afresh()?),
            Some(Ok((ledger, records))) => (Some(ledger), records),
            Some(Err(_)) if is_late() => {
                watch.clear();
                return total(Err(Unfinished::Stopped), None, watch.seconds()).print(
                    &Posed::empty(size),
                    args,
                    out,
                );
            }
            Some(Err(error)) => return Err(error),
        };
    let solver = Solver::new().backend(backend).memory(long.memory.per_thread(records.plan(), &pool)?);
    long.note_plan(&records, global);
    if ledger.is_none() && long.shard.is_some() {
        global.note(
            "note: `nqueens merge` can add this shard to the others only if it is counted with --ledger FILE",
        );
    }

    let recording = Recording { solver, shard, pool: &pool, watch: &watch, quiet: global.quiet };
    let (sum, counted) = loop {
        ledger.as_mut().map_or(Ok(()), |ledger| ledger.begin(&records, shard, backend))?;
        let ended = recording.run(&records, ledger.as_mut())?;
        let Some(displaced) = ledger.take_if(|ledger| ledger.is_displaced()) else { break ended };
        let (reopened, found) = displaced.reopen(&records, shard, backend)?;
        (ledger, records) = (Some(reopened), found);
    };
    let plan = records.plan();
    if counted.is_ok() && long.shard.is_some() {
        let seconds = watch.seconds();
        drop(watch);
        // Scripts read the line of plan 1 as it is. Under another plan it must not pass for that.
        let under = if plan.version() == 1 { String::new() } else { format!(" (plan {})", plan.version()) };
        out.finish_with(if args.json {
            json!({
                "n": size.get(), "shard": shard.to_string(), "units": sum.units, "thirds": sum.thirds.to_string(),
                "backend": backend.name(), "plan": plan.version(), "threads": threads, "seconds": seconds,
            }).to_string()
        } else {
            format!("shard {shard} of n = {size}: {} units, {} thirds of a solution{under}", sum.units, sum.thirds)
        })?;
        global.note(next_step(shard, plan, long.ledger.as_deref()));
        return Ok(Status::Done);
    }

    let count = counted.and_then(|()| plan.total(sum.units, sum.thirds)).and_then(|total| {
        pool.install(|| Whole { size, total, unique: args.unique, rechecked: 0 }.conclude(&watch, global))
    });
    let total = total(count, Some(plan.version()), watch.seconds());
    drop(watch);
    let status = total.print(&Posed::empty(size), args, out)?;
    if status == Status::Undecided {
        say_what_is_saved(sum, shard, plan, args, global);
    }
    Ok(status)
}

fn next_step(shard: Shard, plan: &Plan, ledger: Option<&Path>) -> String {
    let all = format!("Once all {} shards are counted under --plan {}", shard.count(), plan.version());
    match ledger {
        Some(path) => format!(
            "This is a part of the total. {all}, give all their ledgers to:\n  nqueens merge {} ...",
            shell::word(path)
        ),
        None => format!("This is a part of the total. {all}, add their thirds up and divide by 3."),
    }
}

fn say_what_is_saved(sum: Sum, shard: Shard, plan: &Plan, args: &Args, global: &Global) {
    let Some(path) = &args.long.ledger else {
        return global.note("Nothing was saved. A count with --ledger FILE can be resumed.");
    };
    let unique = if args.unique { " --unique" } else { "" };
    let memory = args.long.memory.option();
    let command = ledger::command(plan.size(), shard, path);
    say(format_args!("{} are saved. To resume:\n  {command}{unique}{memory}", sum.of_all(shard, plan)));
}
