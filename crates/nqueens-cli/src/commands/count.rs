//! `nqueens count`.

use anyhow::{Context, ensure};
use nqueens_board::Size;
use serde_json::json;

use crate::algorithm::{Algorithm, Task};
use crate::exhaustive::{Exhaustive, Force};
use crate::options::{Global, Threads, Timeout};
use crate::output::Destination;
use crate::puzzle::{self, Constraints, Request};
use crate::status::Status;
use crate::{number, watch};

const EXAMPLES: &str = "\
Examples:
  nqueens count 12
  nqueens count 8 --unique
  nqueens count 8 --place b4 --block 0,3
  nqueens count --puzzle puzzle.txt";

/// Print the number of solutions
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The number of queens, up to 32 without a puzzle
    #[arg(value_parser = number::size, allow_negative_numbers = true, required_unless_present = "puzzle")]
    n: Option<Size>,
    /// How to count [default: backtrack]
    #[arg(short, long, value_name = "NAME", ignore_case = true)]
    algorithm: Option<Algorithm>,
    /// Count boards that are the same when turned or flipped as one
    #[arg(long)]
    unique: bool,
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

pub(crate) fn run(args: &Args, global: &Global) -> anyhow::Result<Status> {
    let Args { n, algorithm, unique, one_based, .. } = *args;
    if let Some(puzzle) =
        args.constraints.puzzle(Request { task: Task::Count, n, algorithm, unique, one_based }, global)?
    {
        return puzzle::count(&puzzle, args.json, &args.threads, &args.timeout, &args.destination, global);
    }
    let size = n.context("the number of queens is missing")?;
    let algorithm = algorithm.unwrap_or(Algorithm::Backtrack).able_to(Task::Count)?;
    ensure!(size.get() <= 32, "count takes n up to 32, and n is {size}");
    let search = Exhaustive::new(algorithm, size, &args.force)?.unique(args.unique);
    let (out, pool) = (args.destination.open()?, args.threads.pool()?);
    let watch = args.timeout.watch("counting", global)?;
    let (counted, seconds) = (pool.install(|| search.count(&watch)), watch.seconds());
    drop(watch);
    let count = match counted {
        Ok(count) => count.to_string(),
        Err(reason) => return watch::undecided(reason),
    };
    if args.json {
        out.finish_with(
            json!({"n": size.get(), "count": count, "algorithm": algorithm.to_string(), "seconds": seconds}),
        )?;
    } else {
        out.finish_with(count)?;
    }
    Ok(Status::Done)
}
