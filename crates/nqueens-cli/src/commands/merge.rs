//! `nqueens merge`.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::{self, BufReader};
use std::path::{Path, PathBuf};
use std::sync::mpsc;

use anyhow::{Context, ensure};
use nqueens_board::Observer;
use nqueens_colorsplit::{Backend, Plan, Shard, Solver};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IteratorRandom;
use serde_json::json;

use crate::ledger::{self, Book};
use crate::number::{self, grouped};
use crate::options::{Global, Seed, Threads, Timeout};
use crate::output::Destination;
use crate::status::{Status, say};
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
    let (out, mut book) = (args.destination.open()?, Book::default());
    for path in &args.files {
        if path == Path::new("-") {
            book.add(path, io::stdin().lock())?;
        } else {
            book.add(
                path,
                BufReader::new(File::open(path).with_context(|| format!("cannot read {}", path.display()))?),
            )?;
        }
    }
    let plan =
        book.plan.as_ref().context("the ledgers are empty. Run `nqueens count N --ledger FILE` first")?;
    let rechecked = args.recheck.map_or(0, |wanted| wanted.min(book.units.len() as u64));
    if rechecked > 0 {
        match recheck(&book, plan, rechecked as usize, args, global)? {
            Status::Done => {
                global.note(format_args!("{} units were counted again, and agree", grouped(rechecked.into())))
            }
            other => return Ok(other),
        }
    }

    let missing = plan.units() - book.units.len() as u64;
    let report = |count: Option<u128>, matches: Option<bool>| {
        json!({
            "n": plan.size().get(), "count": count.map(|count| count.to_string()), "unique": args.unique,
            "units": plan.units(), "missing_units": missing, "rechecked_units": rechecked, "matches_published": matches,
        })
    };
    if missing > 0 {
        describe_gap(&book, plan, missing);
        if args.json {
            out.finish_with(report(None, None))?;
        }
        return Ok(Status::Undecided);
    }
    let mut total =
        plan.total(book.units.len() as u64, book.units.values().map(|record| record.thirds).sum());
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

fn recheck(book: &Book, plan: &Plan, count: usize, args: &Args, global: &Global) -> anyhow::Result<Status> {
    let units = book
        .units
        .keys()
        .copied()
        .sample(&mut Xoshiro256PlusPlus::seed_from_u64(args.seed.get(global)?), count);
    let (pool, watch) = (args.threads.pool()?, args.timeout.watch("rechecking", global)?);
    let (solver, (sender, finished)) =
        (Solver::new().backend(Backend::PORTABLE).observer(&watch), mpsc::channel());
    let (mut recounted, mut status) = (Ok(()), Status::Done);
    pool.in_place_scope(|scope| {
        let (solver, recounted) = (&solver, &mut recounted);
        scope.spawn(move |_| *recounted = solver.recount_units(plan, units, |unit, thirds| sender.send((unit, thirds)).unwrap_or(())));
        for (done, (unit, thirds)) in (1u32..).zip(finished) {
            watch.progress(f64::from(done) / count as f64);
            let record = book.units[&unit];
            if record.thirds != thirds {
                status = Status::No;
                watch.say(format_args!(
                    "error: {}: unit {unit} has {} thirds, and its recount disagrees with {thirds}. Delete that line and resume the ledger, and distrust the machine that wrote it.",
                    book.place(record), record.thirds,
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

/// Says which units are missing, and which commands would count them.
fn describe_gap(book: &Book, plan: &Plan, missing: u64) {
    const RANGES: usize = 8;
    // A unit goes to the smallest shard that was started and has it, or else to a new one of the finest cut.
    let cuts: BTreeSet<u32> = book.shards.keys().map(|shard| shard.count()).collect();
    let mut ranges: Vec<(u64, u64)> = Vec::new();
    let mut shards: BTreeMap<Shard, Option<&PathBuf>> = BTreeMap::new();
    for unit in (0..plan.units()).filter(|unit| !book.units.contains_key(unit)) {
        let listed = ranges.len();
        match ranges.last_mut() {
            Some((_, last)) if *last + 1 == unit => *last = unit,
            _ => ranges.extend((listed <= RANGES).then_some((unit, unit))),
        }
        let mut owners = cuts.iter().rev().filter_map(|&count| Shard::of_unit(unit, count));
        let shard = owners
            .clone()
            .find(|shard| book.shards.contains_key(shard))
            .or(owners.next())
            .unwrap_or(Shard::WHOLE);
        shards.entry(shard).or_insert_with(|| book.shards.get(&shard).filter(|&path| path != Path::new("-")));
    }
    let name = |(at, &(first, last)): (usize, &(u64, u64))| match at {
        RANGES => "...".to_owned(),
        _ if first == last => first.to_string(),
        _ => format!("{first}-{last}"),
    };
    say(format_args!(
        "undecided: {} of the {} units of n = {} are missing: {}\nTo finish, run these, and merge again with their ledgers:",
        grouped(missing.into()),
        grouped(plan.units().into()),
        plan.size(),
        ranges.iter().enumerate().map(name).collect::<Vec<String>>().join(", "),
    ));
    for (shard, path) in shards {
        let new = || new_ledger(book, plan, shard);
        say(format_args!("  {}", ledger::command(plan.size(), shard, &path.cloned().unwrap_or_else(new))));
    }
}

/// Names a shard's ledger as its siblings are named, so that the same pattern finds it.
fn new_ledger(book: &Book, plan: &Plan, shard: Shard) -> PathBuf {
    let like = |(sibling, path): (&Shard, &PathBuf)| {
        let name = path.file_name()?.to_str()?;
        let runs = name.as_bytes().chunk_by(|one, other| one.is_ascii_digit() == other.is_ascii_digit());
        let mut runs: Vec<String> = runs.map(|run| String::from_utf8_lossy(run).into_owned()).collect();
        let mut indices = runs.iter_mut().filter(|run| run.parse() == Ok(sibling.index()));
        let (index, None) = (indices.next()?, indices.next()) else { return None };
        *index = format!("{:01$}", shard.index(), if index.starts_with('0') { index.len() } else { 1 });
        Some(path.with_file_name(runs.concat())).filter(|path| !path.exists() || !book.files.contains(path))
    };
    let mut siblings = book.shards.iter().filter(|(sibling, _)| sibling.count() == shard.count());
    let usual = || book.files[0].with_file_name(ledger::file_name(plan.size(), shard.index(), shard.count()));
    siblings.find_map(like).unwrap_or_else(usual)
}
