//! `nqueens merge`.

mod gap;

use std::path::PathBuf;
use std::sync::mpsc;

use anyhow::{Context, ensure};
use nqueens_board::Observer;
use nqueens_colorsplit::{Backend, Solver};
use nqueens_ledger::Records;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IteratorRandom;
use serde_json::json;

use crate::ledger::Reader;
use crate::number::{self, grouped};
use crate::options::{Global, Seed, Threads, Timeout};
use crate::output::Destination;
use crate::status::Status;
use crate::{published, watch};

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
    /// Count K random units again, with the portable kernel and the sides of each join exchanged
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
    timeout: Timeout,
    #[command(flatten)]
    destination: Destination,
}

pub(crate) fn run(args: &Args, global: &Global) -> anyhow::Result<Status> {
    ensure!(
        !args.files.iter().any(|path| args.destination.is(path)),
        "--output would replace a ledger. Name another file."
    );
    let (out, mut reader) = (args.destination.open()?, Reader::new(None));
    args.files.iter().try_for_each(|path| reader.read_file(path).map(drop))?;
    let plans = reader.finish()?;
    let records =
        plans.first().context("the ledgers are empty. Run `nqueens count N --ledger FILE` first")?;
    let plan = records.plan();
    let rechecked = args.recheck.map_or(0, |wanted| wanted.min(records.units().len() as u64));
    if rechecked > 0 {
        match recheck(records, rechecked as usize, args, global)? {
            Status::Done => {
                global.note(format_args!("{} units were counted again, and agree", grouped(rechecked.into())))
            }
            other => return Ok(other),
        }
    }

    let missing = records.missing();
    let report = |count: Option<u128>, matches: Option<bool>| {
        json!({
            "n": plan.size().get(), "count": count.map(|count| count.to_string()), "unique": args.unique,
            "units": plan.units(), "missing_units": missing, "rechecked_units": rechecked, "matches_published": matches,
        })
    };
    if missing > 0 {
        gap::describe(records, &args.files);
        if args.json {
            out.finish_with(report(None, None))?;
        }
        return Ok(Status::Undecided);
    }
    let mut total = records.total();
    if args.unique {
        let (pool, watch) =
            (args.threads.pool()?, args.timeout.watch("counting symmetric solutions", global)?);
        total = total
            .and_then(|all| pool.install(|| Solver::new().observer(&watch).unique_among(plan.size(), all)));
    }
    let count = match total {
        Ok(count) => count,
        Err(reason) => return watch::undecided(reason),
    };
    let compared = published::compare(plan.size(), args.unique, count);
    if args.json {
        out.finish_with(report(Some(count), *compared.as_ref().unwrap_or(&Some(false))))?;
    } else if compared.is_ok() {
        out.finish_with(count)?;
    }
    Ok(compared.map_or_else(|mismatch| Status::No.because(mismatch), |_| Status::Done))
}

fn recheck(records: &Records, count: usize, args: &Args, global: &Global) -> anyhow::Result<Status> {
    let units = records
        .units()
        .map(|(unit, _)| unit)
        .sample(&mut Xoshiro256PlusPlus::seed_from_u64(args.seed.get(global)?), count);
    let (pool, watch) = (args.threads.pool()?, args.timeout.watch("rechecking", global)?);
    let (solver, (sender, finished)) =
        (Solver::new().backend(Backend::PORTABLE).observer(&watch), mpsc::channel());
    let (mut recounted, mut status) = (Ok(()), Status::Done);
    pool.in_place_scope(|scope| {
        let (solver, recounted) = (&solver, &mut recounted);
        scope.spawn(move |_| *recounted = solver.recount_units(records.plan(), units, |unit, thirds| sender.send((unit, thirds)).unwrap_or(())));
        for (done, (unit, thirds)) in (1u32..).zip(finished) {
            watch.progress(f64::from(done) / count as f64);
            if let Some((recorded, place)) = records.get(unit).filter(|&recorded| recorded != thirds).zip(records.place(unit)) {
                status = Status::No;
                watch.say(format_args!(
                    "error: {place}: unit {unit} has {recorded} thirds, and its recount disagrees with {thirds}. Delete that line and resume the ledger, and distrust the machine that wrote it.",
                ));
            }
        }
    });
    drop(watch);
    match recounted {
        Err(reason) if status == Status::Done => watch::undecided(reason),
        _ => Ok(status),
    }
}
