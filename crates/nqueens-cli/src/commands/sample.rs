//! `nqueens sample`.

use std::io::Write;

use anyhow::bail;
use nqueens_board::{Observer, Size};
use nqueens_toolkit::{Error, Solver};

use crate::listing::Listing;
use crate::number;
use crate::options::{Global, Seed, Threads, Timeout};
use crate::output::Destination;
use crate::puzzle::{self, Constraints, Problems};
use crate::status::Status;
use crate::watch::{self, Watch};

const EXAMPLES: &str = "\
Up to 20 queens to place, every solution has exactly the same chance. Past that it has nearly the same, and a note \
says how nearly. Boards are independent, so one may come twice.

Examples:
  nqueens sample 8
  nqueens sample 18 --count 1000 --seed 1
  nqueens sample 100 --count 5 --json
  nqueens sample 12 --place a1 --format grid";

/// Above every distance from uniform that `cargo xtask bench sample` measured.
const USUAL_DISTANCE: f64 = 1e-4;

/// Print solutions that are drawn fairly from all
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The number of queens, up to 2,000
    #[arg(value_parser = number::size, allow_negative_numbers = true, required_unless_present = "puzzle")]
    n: Option<Size>,
    /// How many boards to print
    #[arg(long, value_name = "K", default_value = "1", value_parser = number::whole, allow_negative_numbers = true)]
    count: u64,
    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    listing: Listing,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    timeout: Timeout,
    #[command(flatten)]
    destination: Destination,
    #[command(flatten)]
    constraints: Constraints,
}

pub(crate) fn run(args: &Args, global: &Global) -> anyhow::Result<Status> {
    let (input, one_based) = (args.constraints.open(global)?, args.listing.one_based);
    let Problems::One(posed) = args.constraints.problems(input.as_ref(), args.n, one_based)? else {
        bail!("the file of --puzzle has a second puzzle, and sample takes one. Give each a file.");
    };
    let format = args.listing.format(&args.destination, posed.size)?;
    let (mut out, pool, seed) = (args.destination.open()?, args.threads.pool()?, args.seed.get(global)?);
    args.destination.note_format(format, global);
    // On a terminal the boards themselves show the progress.
    let watch = Watch::start("sampling", args.timeout.timeout, global.quiet || out.is_terminal())?;
    let ended = pool.install(|| {
        let mut samples = match Solver::new().seed(seed).observer(&watch).samples(posed.problem()) {
            Ok(samples) => samples,
            Err(error) => return anyhow::Ok(Err(error)),
        };
        let boards = samples.by_ref().zip(1_u64..).map(|(board, drawn)| {
            watch.progress(drawn as f64 / args.count as f64);
            board
        });
        let printed =
            args.listing.print(format, boards, posed.puzzle.as_ref(), Some(args.count), &mut out)?;
        out.flush()?;
        watch.clear();
        if !samples.is_exact() {
            global.note(how_uniform(samples.distance_from_uniform()));
        }
        Ok(printed)
    })?;
    drop(watch);
    match (ended, &posed.puzzle) {
        (Ok(_), _) => out.finish().map(|()| Status::Done),
        (Err(Error::NoSolution), Some(puzzle)) => {
            Ok(Status::No.because(puzzle::no_solution(puzzle, one_based)))
        }
        (Err(error @ Error::NoSolution), None) => Ok(Status::No.because(error)),
        (Err(error), _) => watch::cut_short(error),
    }
}

fn how_uniform(distance: f64) -> String {
    let (measured, distance) = if distance > USUAL_DISTANCE {
        ("this run", distance)
    } else {
        ("long runs on plain boards", USUAL_DISTANCE)
    };
    format!(
        "note: past 20 queens, boards are nearly uniform. As measured in {measured}, the chance of any property of a \
         board is off by at most {:.2}%.",
        100.0 * distance
    )
}
