//! `nqueens solve`.

use std::io::{self, BufRead, Read, Write};

use anyhow::{Context, anyhow, ensure};
use nqueens_board::{Board, Outcome, Puzzle, Size, construct};
use nqueens_formats::{Format, Writer};
use nqueens_minconflicts::Method;
use serde_json::json;

use crate::algorithm::{Algorithm, Task};
use crate::exhaustive::{Exhaustive, Force};
use crate::options::{self, Global, Seed, Timeout};
use crate::output::{Destination, Output};
use crate::puzzle::{self, Constraints, Plan, Request};
use crate::status::Status;
use crate::{chessboard, number, watch};

/// The largest board that prints as a grid unless asked to.
pub(crate) const MAX_GRID: Size = Size::new(40);

const EXAMPLES: &str = "\
Examples:
  nqueens solve 8
  nqueens solve 1e6 --seed 7 --output board.txt
  nqueens solve 20 --algorithm backtrack --format algebraic
  nqueens solve 8 --place b4 --block 0,3
  nqueens solve --puzzle puzzle.txt";

/// Print one solution
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The number of queens [default: ask]
    #[arg(value_parser = number::size, allow_negative_numbers = true)]
    n: Option<Size>,
    /// How to search [default: swap, or complete with a puzzle]
    #[arg(short, long, value_name = "NAME", ignore_case = true)]
    algorithm: Option<Algorithm>,
    /// How to print the board [default: grid up to n = 40, then list]
    #[arg(short, long, ignore_case = true, value_parser = options::format(|format| !format.is_for_puzzles_only()))]
    format: Option<Format>,
    /// The same as --format json
    #[arg(long, conflicts_with = "format")]
    json: bool,
    /// Count rows and columns from 1
    #[arg(long)]
    one_based: bool,
    /// Let a local search give up after this many steps, with exit code 3
    #[arg(long, value_name = "STEPS", value_parser = number::whole, allow_negative_numbers = true)]
    max_steps: Option<u64>,
    #[command(flatten)]
    seed: Seed,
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
    let Args { algorithm, one_based, max_steps, .. } = *args;
    let (plan, task) = (Plan { algorithm, max_steps }, Task::Solve);
    let mut algorithm = algorithm.unwrap_or(Algorithm::Swap).able_to(task)?;
    let n = if args.n.is_none() && !args.constraints.are_given() { Some(ask()?) } else { args.n };
    let puzzle = args
        .constraints
        .puzzle(Request { task, n, algorithm: args.algorithm, unique: false, one_based }, global)?;
    let size = puzzle.as_ref().map(Puzzle::size).or(n).context("the number of queens is missing")?;
    if let Some(puzzle) = &puzzle {
        algorithm = plan.first_algorithm(puzzle)?;
    }
    let asked = args.json.then_some(Format::Json).or(args.format);
    let format = asked.unwrap_or(if size <= MAX_GRID { Format::Grid } else { Format::List });
    format.check_size(size)?;
    let method = match algorithm {
        Algorithm::MinConflicts => Some(Method::MinConflicts),
        Algorithm::Swap => Some(Method::Swap),
        _ => None,
    };
    ensure!(
        method.is_some() || args.max_steps.is_none(),
        "--max-steps limits min-conflicts and swap. Limit {algorithm} with --timeout."
    );
    let mut out = args.destination.open()?;
    let seed = method.map(|_| args.seed.get(global)).transpose()?;
    let seed = seed.or(args.seed.seed.filter(|_| puzzle.is_some()));

    let watch = args.timeout.watch("solving", global)?;
    let outcome = match method.zip(seed) {
        _ if let Some(puzzle) = &puzzle => plan.solve(puzzle, &mut algorithm, seed.unwrap_or(0), &watch),
        Some((method, seed)) => {
            let solver = nqueens_minconflicts::Solver::new().method(method).seed(seed);
            solver.max_steps(args.max_steps.unwrap_or(u64::MAX)).observer(&watch).solve(size)
        }
        None if algorithm == Algorithm::Construct => construct(size),
        None => Exhaustive::new(algorithm, size, &args.force)?.solve(&watch),
    };
    let seconds = watch.seconds();
    drop(watch);

    let (status, word) = match outcome {
        Outcome::Solved(board) => {
            ensure!(
                puzzle.as_ref().map_or_else(|| board.is_solution(), |puzzle| puzzle.is_solved_by(&board)),
                "{algorithm} gave a board that failed the checker. Please report this bug."
            );
            if asked.is_none() && format == Format::Grid && out.is_terminal() {
                match &puzzle {
                    Some(puzzle) => puzzle::draw(&mut out, puzzle, Some(&board), one_based)?,
                    None => draw(&mut out, &board, one_based)?,
                }
            } else {
                let writer =
                    Writer::new(format).one_based(args.one_based).json_field("status", json!("solved"));
                let writer = writer.json_field("algorithm", json!(algorithm.to_string()));
                let writer = writer.json_field("seed", json!(seed)).json_field("seconds", seconds);
                match &puzzle {
                    Some(puzzle) => writer.write_board_on(&mut out, &board, puzzle)?,
                    None => writer.write_board(&mut out, &board)?,
                }
            }
            out.finish()?;
            return Ok(Status::Done);
        }
        Outcome::Impossible if let Some(puzzle) = &puzzle => {
            (Status::No.because(puzzle::no_solution(puzzle, one_based)), "impossible")
        }
        Outcome::Impossible => (Status::No.because(format_args!("n = {size} has no solution")), "impossible"),
        Outcome::Undecided(reason) => (watch::undecided(reason)?, "undecided"),
    };
    if format == Format::Json {
        out.finish_with(json!({
            "n": size.get(), "columns": null, "status": word,
            "algorithm": algorithm.to_string(), "seed": seed, "seconds": seconds,
        }))?;
    }
    Ok(status)
}

fn draw(out: &mut Output, board: &Board, one_based: bool) -> io::Result<()> {
    chessboard::draw(out, board.size(), one_based, |square| {
        (board.column(square.row) == Some(square.column)).then_some('♛')
    })
}

fn ask() -> anyhow::Result<Size> {
    let _ = write!(io::stderr(), "How many queens to place? ");
    let mut answer = String::new();
    io::stdin().lock().take(1024).read_line(&mut answer).context("cannot read the answer")?;
    ensure!(!answer.trim().is_empty(), "no number was given. Type one, or pass it: nqueens solve 8");
    number::size(&answer).map_err(|refusal| anyhow!(refusal))
}
