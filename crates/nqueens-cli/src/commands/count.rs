//! `nqueens count`.

mod estimate;
mod units;

use std::path::PathBuf;

use anyhow::{Context, bail, ensure};
use nqueens_board::{Size, Unfinished};
use nqueens_colorsplit::{Backend, MAX_SIZE, Shard};
use serde_json::json;

use crate::algorithm::{Algorithm, Task};
use crate::exhaustive::{Exhaustive, Force};
use crate::options::{Global, Threads, Timeout};
use crate::output::{Destination, Output};
use crate::puzzle::{self, Constraints, Request};
use crate::status::Status;
use crate::{ledger, number, published, watch};

const EXAMPLES: &str = "\
Examples:
  nqueens count 18
  nqueens count 8 --unique
  nqueens count 24 --estimate
  nqueens count 22 --ledger q22.ledger
  nqueens count 24 --shard 0/4 --ledger part0.ledger
  nqueens count 8 --place b4 --block 0,3
  nqueens count --puzzle puzzle.txt";

/// Print the number of solutions
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The number of queens, up to 32 without a puzzle
    #[arg(value_parser = number::size, allow_negative_numbers = true, required_unless_present = "puzzle")]
    n: Option<Size>,
    /// How to count [default: color-split, or complete for a puzzle]
    #[arg(short, long, value_name = "NAME", ignore_case = true)]
    algorithm: Option<Algorithm>,
    /// Count boards that are the same when turned or flipped as one
    #[arg(long, conflicts_with = "shard")]
    unique: bool,
    /// Say how long the count would take, from timing a sample of it
    #[arg(long, conflicts_with_all = ["ledger", "shard"])]
    estimate: bool,
    /// Keep finished work in FILE, and resume from it
    #[arg(long, value_name = "FILE")]
    ledger: Option<PathBuf>,
    /// Count only part I of K, from 0. `nqueens merge` adds the parts' ledgers up
    #[arg(long, value_name = "I/K", value_parser = ledger::shard, allow_hyphen_values = true)]
    shard: Option<Shard>,
    /// The vector kernel of color-split: auto, portable, avx2, avx512 or neon [default: auto]
    #[arg(long, value_name = "NAME", value_parser = backend)]
    backend: Option<Backend>,
    /// Print a JSON object
    #[arg(long)]
    json: bool,
    /// Count the rows and columns of a puzzle's squares from 1
    #[arg(long)]
    one_based: bool,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    timeout: Timeout,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    destination: Destination,
    #[command(flatten)]
    constraints: Constraints,
}

fn backend(name: &str) -> Result<Backend, String> {
    let is_named =
        |backend: &Backend| ["auto", backend.name()].iter().any(|known| known.eq_ignore_ascii_case(name));
    Backend::available().find(is_named).ok_or_else(|| {
        let names: Vec<&str> = Backend::available().map(Backend::name).collect();
        format!("this processor has no such back end. It can run: auto, {}", names.join(", "))
    })
}

pub(crate) fn run(args: &Args, global: &Global) -> anyhow::Result<Status> {
    let Args { n, algorithm, unique, one_based, .. } = *args;
    refuse_misplaced_options(args)?;
    if let Some(puzzle) =
        args.constraints.puzzle(Request { task: Task::Count, n, algorithm, unique, one_based }, global)?
    {
        return puzzle::count(&puzzle, args.json, &args.threads, &args.timeout, &args.destination, global);
    }
    let size = n.context("the number of queens is missing")?;
    let algorithm = algorithm.unwrap_or(Algorithm::ColorSplit).able_to(Task::Count)?;
    ensure!(
        size <= MAX_SIZE,
        "count takes n up to {MAX_SIZE}, and n is {size}. For one solution, use `nqueens solve {size}`."
    );
    if algorithm == Algorithm::ColorSplit {
        return if args.estimate {
            estimate::run(size, args, global)
        } else {
            units::run(size, args, global)
        };
    }

    let search = Exhaustive::new(algorithm, size, &args.force)?.unique(unique);
    let out = args.destination.open()?;
    let watch = args.timeout.watch("counting", global)?;
    let (counted, seconds) = (search.count(&watch), watch.seconds());
    drop(watch);
    match counted {
        Ok(count) => print(Total { size, count, algorithm, backend: None, threads: 1, seconds }, args, out),
        Err(reason) => unfinished(reason, size, args.json, out),
    }
}

fn refuse_misplaced_options(args: &Args) -> anyhow::Result<()> {
    let given = [
        ("--estimate", args.estimate),
        ("--ledger", args.ledger.is_some()),
        ("--shard", args.shard.is_some()),
        ("--backend", args.backend.is_some()),
    ];
    let Some((option, _)) = given.into_iter().find(|&(_, given)| given) else { return Ok(()) };
    ensure!(
        !args.constraints.are_given(),
        "{option} serves only the count of an empty board. Leave it out to count a puzzle."
    );
    if let Some(other) = args.algorithm.filter(|&algorithm| algorithm != Algorithm::ColorSplit) {
        bail!("{option} serves only color-split, and not {other}. Leave out {option} or --algorithm.");
    }
    let overwritten = args.ledger.as_deref().is_some_and(|ledger| args.destination.is(ledger));
    ensure!(!overwritten, "--output would replace the ledger. Name another file.");
    Ok(())
}

/// Says why there is no count. In JSON that is a null.
pub(crate) fn unfinished(
    reason: Unfinished,
    size: Size,
    as_json: bool,
    out: Output,
) -> anyhow::Result<Status> {
    let status = watch::undecided(reason)?;
    if as_json {
        out.finish_with(json!({"n": size.get(), "count": null}))?;
    }
    Ok(status)
}

/// A finished count.
#[derive(Clone, Copy, Debug)]
struct Total {
    size: Size,
    count: u128,
    algorithm: Algorithm,
    backend: Option<Backend>,
    threads: usize,
    seconds: f64,
}

/// A count that differs from the published one is never printed bare.
fn print(total: Total, args: &Args, out: Output) -> anyhow::Result<Status> {
    let compared = published::compare(total.size, args.unique, total.count);
    if args.json {
        out.finish_with(json!({
            "n": total.size.get(), "count": total.count.to_string(), "unique": args.unique,
            "algorithm": total.algorithm.to_string(), "backend": total.backend.map(Backend::name),
            "threads": total.threads, "seconds": total.seconds,
            "matches_published": *compared.as_ref().unwrap_or(&Some(false)),
        }))?;
    } else if compared.is_ok() {
        out.finish_with(total.count)?;
    }
    Ok(compared.map_or_else(|mismatch| Status::No.because(mismatch), |_| Status::Done))
}
