//! `nqueens list`.

use std::io::Write;
use std::time::{Duration, Instant};

use anyhow::bail;
use nqueens_board::{Puzzle, Size};
use nqueens_formats::{Format, Writer};
use nqueens_toolkit::{Algorithm, Error, Solutions, Solver, Task};

use crate::options::{self, Force, Global, Timeout};
use crate::output::{Destination, Output};
use crate::puzzle::{self, Constraints, Problems};
use crate::status::Status;
use crate::watch::{self, Watch};
use crate::{algorithm, number};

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
    /// How to search [default: backtrack, or complete for a puzzle]
    #[arg(short, long, value_name = "NAME", ignore_case = true)]
    #[arg(value_parser = algorithm::parser(|one| one.can(Task::List)))]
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
    let input = args.constraints.open(global)?;
    let Problems::One(posed) = args.constraints.problems(input.as_ref(), args.n, args.one_based)? else {
        bail!("the file of --puzzle has a second puzzle, and list takes one. Give each a file.");
    };
    let solver = Solver::new().algorithm(args.algorithm).unique(args.unique).force(args.force.force);
    solver.algorithm_for(Task::List, posed.problem())?;
    let format = if args.json { Format::Json } else { args.format };
    format.check_size(posed.size)?;
    let mut out = args.destination.open()?;
    args.destination.note_format(format, global);
    // On a terminal the boards themselves show the progress.
    let watch = Watch::start("listing", args.timeout.timeout, global.quiet || out.is_terminal())?;
    let boards = solver.observer(&watch).solutions(posed.problem())?;
    let printed = print(boards, posed.puzzle.as_ref(), format, args, &mut out)?;
    drop(watch);
    let printed = match printed {
        Ok(printed) => printed,
        Err(error) => return out.flush().map(|()| watch::cut_short(error))?,
    };
    out.finish()?;
    if printed == 0 && args.limit != Some(0) {
        let why = posed.puzzle.map(|puzzle| puzzle::no_solution(&puzzle, args.one_based));
        global.note(why.as_deref().unwrap_or("there is no solution"));
    }
    Ok(Status::Done)
}

/// Prints boards up to the limit. Returns how many, or what ended the search.
fn print(
    mut boards: Solutions<'_>,
    puzzle: Option<&Puzzle>,
    format: Format,
    args: &Args,
    out: &mut Output,
) -> anyhow::Result<Result<u64, Error>> {
    let writer = Writer::new(format).one_based(args.one_based);
    let patience = Duration::from_millis(if out.is_terminal() { 0 } else { 20 });
    let (mut printed, mut flushed): (u64, Instant) = (0, Instant::now());
    while args.limit != Some(printed)
        && let Some(board) = boards.next()
    {
        let board = match board {
            Ok(board) => board,
            Err(error) => return Ok(Err(error)),
        };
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
    Ok(Ok(printed))
}
