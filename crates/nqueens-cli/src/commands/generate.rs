//! `nqueens generate`.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::{self, Write};

use anyhow::{bail, ensure};
use clap::ValueEnum;
use nqueens_board::{Board, Observer, Outcome, Puzzle, Size, Square, Unfinished};
use nqueens_complete::{Clues, GenerateError, MAX_GENERATED};
use nqueens_formats::{Format, Writer};

use crate::commands::solve::MAX_GRID;
use crate::options::{self, Global, Seed, Timeout};
use crate::output::{Destination, Output};
use crate::status::Status;
use crate::watch::{self, Watch};
use crate::{number, puzzle};

/// After this many repeats in a row, a size is taken to have no more different puzzles.
const MAX_REPEATS: u32 = 1000;

const EXAMPLES: &str = "\
Examples:
  nqueens generate 8
  nqueens generate 12 --by blocks --seed 1 --format svg --output puzzle.svg
  nqueens generate 10 --count 20 --json";

/// Make puzzles that have exactly one solution
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The number of queens, up to 200
    #[arg(value_parser = number::size, allow_negative_numbers = true)]
    n: Size,
    /// What the clues are
    #[arg(long, value_name = "CLUES", default_value = "givens", ignore_case = true)]
    by: By,
    /// How many different puzzles to make
    #[arg(long, value_name = "K", default_value = "1", value_parser = number::positive, allow_negative_numbers = true)]
    count: u64,
    /// How to print each puzzle [default: grid]
    #[arg(short, long, ignore_case = true, value_parser = options::format(|format| format != Format::List))]
    format: Option<Format>,
    /// The same as --format json: one object a line, with the solution
    #[arg(long, conflicts_with = "format")]
    json: bool,
    /// Count rows and columns from 1
    #[arg(long)]
    one_based: bool,
    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    timeout: Timeout,
    #[command(flatten)]
    destination: Destination,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum By {
    /// Placed queens
    Givens,
    /// Blocked squares
    Blocks,
}

impl Args {
    fn format(&self) -> Format {
        let usual = if self.destination.is_svg() { Format::Svg } else { Format::Grid };
        if self.json { Format::Json } else { self.format.unwrap_or(usual) }
    }
}

pub(crate) fn run(args: &Args, global: &Global) -> anyhow::Result<Status> {
    let (size, format) = (args.n, args.format());
    ensure!(size <= MAX_GENERATED, "generate takes n up to {MAX_GENERATED}, and n is {size}");
    ensure!(
        args.count == 1 || format.separator().is_some(),
        "a {format} file holds one puzzle. Run generate once for each, with different seeds."
    );
    if args.by == By::Blocks {
        // A format that cannot hold blocks is refused before the work.
        Writer::new(format)
            .write_puzzle(io::sink(), &Puzzle::new(Size::new(1))?.block([Square::at(0, 0)])?)?;
    }
    if matches!(size.get(), 2 | 3) {
        return Ok(Status::No.because(format_args!("n = {size} has no solution, so it has no puzzle")));
    }
    let mut out = args.destination.open()?;
    let seed = args.seed.get(global)?;
    // On a terminal, a series of puzzles shows its own progress.
    let quiet = global.quiet || (args.count > 1 && out.is_terminal());
    let mut watch = Some(Watch::start("generating", args.timeout.timeout, quiet)?);

    let mut next_seed = seed;
    let (mut seen, mut repeats, mut made): (HashSet<u64>, u32, u64) = Default::default();
    while let Some(watching) = &watch {
        let share = Share { watch: watching, done: made, of: args.count };
        let (puzzle, solution) = match make(args, next_seed, &share)? {
            Ok(made) => made,
            Err(reason) => {
                drop(watch);
                return watch::undecided(reason);
            }
        };
        // A long stride, so that the series of neighboring seeds do not overlap.
        next_seed = next_seed.wrapping_add(0x9e37_79b9_7f4a_7c15);
        if repeats < MAX_REPEATS {
            let is_new = seen.insert(BuildHasherDefault::<DefaultHasher>::new().hash_one(&puzzle));
            repeats = if is_new { 0 } else { repeats + 1 };
            if !is_new {
                continue;
            }
        }
        made += 1;
        watch.take_if(|_| made == args.count);
        if made > 1 {
            out.write_all(format.separator().unwrap_or_default().as_bytes())?;
        }
        print(&mut out, args, seed, &puzzle, &solution)?;
    }
    out.finish()?;
    if repeats == MAX_REPEATS {
        global
            .note(format_args!("only {} different puzzles were found, so the rest repeat them", seen.len()));
    }
    Ok(Status::Done)
}

/// A puzzle and its solution, which a search of the finished puzzle has confirmed as the only one.
fn make(args: &Args, seed: u64, share: &Share<'_>) -> anyhow::Result<Result<(Puzzle, Board), Unfinished>> {
    let solution = match nqueens_minconflicts::solve(args.n, seed) {
        Outcome::Solved(board) => board,
        other => bail!("no board to start from: {other:?}. Please report this bug."),
    };
    let solver = nqueens_complete::Solver::new().seed(seed).observer(share);
    let puzzle =
        match solver.generate(&solution, if args.by == By::Givens { Clues::Givens } else { Clues::Blocks }) {
            Err(GenerateError::Unfinished(reason)) => return Ok(Err(reason)),
            other => other?,
        };
    let mut solutions = solver.solutions(&puzzle)?;
    let found: Vec<Board> = solutions.by_ref().take(2).collect();
    if let Some(reason) = solutions.unfinished() {
        return Ok(Err(reason));
    }
    ensure!(
        puzzle.is_solved_by(&solution) && found == std::slice::from_ref(&solution),
        "the puzzle does not have exactly one solution. Please report this bug."
    );
    Ok(Ok((puzzle, solution)))
}

fn print(out: &mut Output, args: &Args, seed: u64, puzzle: &Puzzle, solution: &Board) -> anyhow::Result<()> {
    if args.format.is_none() && !args.json && out.is_terminal() && args.n <= MAX_GRID {
        puzzle::draw(out, puzzle, None, args.one_based)?;
    } else {
        let columns: Vec<u32> =
            solution.columns().iter().map(|column| column + u32::from(args.one_based)).collect();
        let writer = Writer::new(args.format()).one_based(args.one_based);
        writer.json_field("solution", columns).json_field("seed", seed).write_puzzle(&mut *out, puzzle)?;
    }
    Ok(out.flush()?)
}

/// Turns one puzzle's progress into that of the series.
struct Share<'a> {
    watch: &'a Watch,
    done: u64,
    of: u64,
}

impl Observer for Share<'_> {
    fn progress(&self, fraction: f64) {
        self.watch.progress((self.done as f64 + fraction) / self.of as f64);
    }

    fn should_stop(&self) -> bool {
        self.watch.should_stop()
    }
}
