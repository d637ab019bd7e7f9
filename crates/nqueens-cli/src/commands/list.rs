//! `nqueens list`.

use std::io::Write;
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use nqueens_board::{Observer, Puzzle, Size, Unfinished};
use nqueens_formats::{Format, Writer};

use crate::algorithm::{Algorithm, Task};
use crate::exhaustive::{Boards, Exhaustive, Force};
use crate::number;
use crate::options::{self, Global, Timeout};
use crate::output::{Destination, Output};
use crate::puzzle::{self, Constraints, Request};
use crate::status::Status;
use crate::watch::{self, Watch};

const EXAMPLES: &str = "\
Examples:
  nqueens list 6
  nqueens list 8 --unique --format grid
  nqueens list 20 --limit 3 --one-based
  nqueens list 8 --place a8 --format grid";

/// Print every solution, in lexicographic order unless there is a puzzle
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The number of queens, up to 64 without a puzzle
    #[arg(value_parser = number::size, allow_negative_numbers = true, required_unless_present = "puzzle")]
    n: Option<Size>,
    /// How to search [default: backtrack]
    #[arg(short, long, value_name = "NAME", ignore_case = true)]
    algorithm: Option<Algorithm>,
    /// Stop after K solutions
    #[arg(long, value_name = "K", value_parser = number::whole, allow_negative_numbers = true)]
    limit: Option<u64>,
    /// Print only the first of the boards that are the same when turned or flipped
    #[arg(long)]
    unique: bool,
    /// How to print each board
    #[arg(short, long, default_value = "list", ignore_case = true)]
    #[arg(value_parser = options::format(|format| format.separator().is_some() && !format.is_for_puzzles_only()))]
    format: Format,
    /// The same as --format json: one object a line
    #[arg(long, conflicts_with = "format")]
    json: bool,
    /// Count rows and columns from 1
    #[arg(long)]
    one_based: bool,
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
    let puzzle =
        args.constraints.puzzle(Request { task: Task::List, n, algorithm, unique, one_based }, global)?;
    let size = puzzle.as_ref().map(Puzzle::size).or(n).context("the number of queens is missing")?;
    let algorithm = algorithm.unwrap_or(Algorithm::Backtrack).able_to(Task::List)?;
    if !args.json {
        args.format.check_size(size)?;
    }
    let mut out = args.destination.open()?;
    // On a terminal the boards themselves show the progress.
    let watch = Watch::start("listing", args.timeout.timeout, global.quiet || out.is_terminal())?;
    let boards: Boards<'_> = match &puzzle {
        Some(puzzle) => Box::new(nqueens_complete::Solver::new().observer(&watch).solutions(puzzle)?),
        None => Exhaustive::new(algorithm, size, &args.force)?.unique(unique).solutions(&watch)?,
    };
    let printed = print(boards, puzzle.as_ref(), args, &mut out)?;
    let cut_short = watch.should_stop() && args.limit != Some(printed);
    drop(watch);
    if cut_short {
        out.flush()?;
        return watch::undecided(Unfinished::Stopped);
    }
    out.finish()?;
    if printed == 0 && args.limit != Some(0) {
        global.note(
            puzzle
                .map_or("there is no solution".to_owned(), |puzzle| puzzle::no_solution(&puzzle, one_based)),
        );
    }
    Ok(Status::Done)
}

/// Checks and prints boards up to the limit, and returns how many.
fn print(
    mut boards: Boards<'_>,
    puzzle: Option<&Puzzle>,
    args: &Args,
    out: &mut Output,
) -> anyhow::Result<u64> {
    let format = if args.json { Format::Json } else { args.format };
    let writer = Writer::new(format).one_based(args.one_based);
    let patience = Duration::from_millis(if out.is_terminal() { 0 } else { 20 });
    let (mut printed, mut flushed): (u64, Instant) = (0, Instant::now());
    while args.limit != Some(printed)
        && let Some(board) = boards.next()
    {
        ensure!(
            puzzle.map_or_else(|| board.is_solution(), |puzzle| puzzle.is_solved_by(&board)),
            "the search gave a board that failed the checker. Please report this bug."
        );
        if printed > 0 {
            out.write_all(format.separator().unwrap_or_default().as_bytes())?;
        }
        match puzzle {
            Some(puzzle) => writer.write_board_on(&mut *out, &board, puzzle)?,
            None => writer.write_board(&mut *out, &board)?,
        }
        printed += 1;
        // Slow boards must not wait for a buffer to fill.
        if flushed.elapsed() >= patience {
            out.flush()?;
            flushed = Instant::now();
        }
    }
    Ok(printed)
}
