//! `nqueens merge`.

mod gap;
mod recheck;

use std::path::PathBuf;

use anyhow::{Context, ensure};
use nqueens_ledger::Records;
use serde_json::json;

use crate::ledger::{Reader, Whole};
use crate::number::{self, grouped};
use crate::options::{Global, Seed, Threads, Timeout};
use crate::output::{Destination, text_or_json};
use crate::plan_options::Memory;
use crate::status::{Status, say};
use crate::{memory, published, watch};

const EXAMPLES: &str = "\
Examples:
  nqueens merge part*.ledger
  nqueens merge q22.ledger --recheck 10";

/// Add ledgers up, and print the total
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// Ledgers of one count, in any order. `-` is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Count K random units again, by another and slower way
    #[arg(long, value_name = "K", value_parser = number::whole, allow_negative_numbers = true)]
    recheck: Option<u64>,
    /// Count boards that are the same when turned or flipped as one
    #[arg(long)]
    unique: bool,
    /// Print a JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    memory: Memory,
    #[command(flatten)]
    timeout: Timeout,
    #[command(flatten)]
    destination: Destination,
}

pub(crate) fn run(args: &Args, global: &Global) -> anyhow::Result<Status> {
    ensure!(
        !args.files.iter().any(|path| args.destination.is(path)),
        "--output would replace a ledger. Name another file."
    );
    args.destination.note_format(text_or_json(args.json), global);
    let (out, mut reader) = (args.destination.open()?, Reader::new(None));
    args.files.iter().try_for_each(|path| reader.read_file(path).map(drop))?;
    let plans = reader.finish()?;
    let records =
        plans.first().context("the ledgers are empty. Run `nqueens count N --ledger FILE` first")?;
    for other in &plans[1..] {
        if let Err(disagreement) = set_aside(other, records, global) {
            return Ok(Status::No.because(disagreement));
        }
    }
    let (plan, missing) = (records.plan(), records.missing());
    args.memory.asked(plan)?;
    let rechecked = args.recheck.map_or(0, |wanted| wanted.min(records.units().len() as u64));
    if rechecked > 0 {
        let (seed, pool) = (args.seed.get(global)?, args.threads.pool()?);
        memory::ensure_room("the list of units to recheck", 8 * rechecked, "Recheck fewer.")?;
        let memory = args.memory.per_thread(plan, &pool)?;
        let all_agree = recheck::run(
            records,
            rechecked as usize,
            seed,
            memory,
            &pool,
            &args.timeout.watch("rechecking", global)?,
        );
        match all_agree {
            Ok(true) => {
                global.note(format_args!("{} units were counted again, and agree", grouped(rechecked.into())))
            }
            Ok(false) => return Ok(Status::No),
            Err(reason) => return watch::undecided(reason),
        }
    }

    let counted = if missing > 0 {
        Err(gap::describe(records, &args.files))
    } else {
        let counted = match records.total().map(|total| Whole {
            size: plan.size(),
            total,
            unique: args.unique,
            rechecked,
        }) {
            Ok(whole) if whole.needs_threads() => {
                let (pool, watch) = (args.threads.pool()?, args.timeout.watch("finishing", global)?);
                pool.install(|| whole.conclude(&watch, global))
            }
            whole => whole.map(|whole| whole.total),
        };
        match counted {
            Ok(count) => Ok((count, published::compare(plan.size(), args.unique, count))),
            Err(reason) => Err(watch::undecided(reason)?),
        }
    };
    if args.json {
        let counted = counted.as_ref().ok();
        out.finish_with(json!({
            "n": plan.size().get(), "count": counted.map(|(count, _)| count.to_string()), "unique": args.unique,
            "plan": plan.version(), "units": plan.units(), "missing_units": missing, "rechecked_units": rechecked,
            "matches_published": counted.and_then(|(_, compared)| *compared.as_ref().unwrap_or(&Some(false))),
        }))?;
    } else if let Ok((count, Ok(_))) = counted {
        out.finish_with(count)?;
    }
    Ok(match counted {
        Ok((_, Ok(_))) => Status::Done,
        Ok((_, Err(mismatch))) => Status::No.because(mismatch),
        Err(status) => status,
    })
}

/// Says that the records of another plan are not used, or compares the totals if it is complete too.
fn set_aside(other: &Records, chosen: &Records, global: &Global) -> Result<(), String> {
    let (theirs, ours) = (other.plan().version(), chosen.plan().version());
    if other.missing() > 0 {
        say(format_args!(
            "warning: the ledgers mix plans, whose units cannot be added up. This merge is of plan {ours}, and leaves \
             out plan {theirs}, which has {} of its {} units. Merge those ledgers alone to see what they lack.",
            grouped(other.units().len() as u128),
            grouped(other.plan().units().into()),
        ));
        return Ok(());
    }
    let [our_thirds, their_thirds] =
        [chosen, other].map(|records| records.units().map(|(_, thirds)| thirds).sum::<u128>());
    if our_thirds != their_thirds {
        return Err(format!(
            "error: the plans disagree: plan {ours} adds up to {our_thirds} thirds of a solution, and plan {theirs} to \
             {their_thirds}. Merge each alone, with --recheck."
        ));
    }
    global.note(format_args!("plans {ours} and {theirs} are both complete, and agree"));
    Ok(())
}
