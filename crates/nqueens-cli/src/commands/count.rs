//! `nqueens count`.

mod args;
mod estimate;
mod total;
mod units;

use anyhow::{Context, bail, ensure};
use nqueens_colorsplit::MAX_SIZE;

pub(crate) use self::args::Args;
pub(crate) use self::total::unfinished;
use self::total::{Total, print};
use crate::algorithm::{Algorithm, Task};
use crate::exhaustive::Exhaustive;
use crate::options::Global;
use crate::puzzle::{self, Request};
use crate::status::Status;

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
