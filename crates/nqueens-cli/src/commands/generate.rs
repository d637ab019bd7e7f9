//! `nqueens generate`.

use std::io::{self, Write};

use anyhow::ensure;
use clap::ValueEnum;
use nqueens_board::{Puzzle, Size};
use nqueens_formats::{Format, Writer};
use nqueens_toolkit::{Clues, Error, Generated, Series, Solver};

use crate::chessboard::{Chessboard, MAX_GRID};
use crate::number;
use crate::options::{self, Global, Seed, Timeout};
use crate::output::{Destination, Output};
use crate::status::Status;
use crate::watch::{self, Watch};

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
    let (format, clues) = (args.format(), if args.by == By::Givens { Clues::Givens } else { Clues::Blocks });
    ensure!(
        args.count == 1 || format.separator().is_some(),
        "a {format} file holds one puzzle. Run generate once for each, with different seeds."
    );
    if clues == Clues::Blocks {
        // A format that cannot hold blocks is refused before the work.
        Writer::new(format).write_puzzle(io::sink(), &Puzzle::new(Size::new(1))?.block_pairs([(0, 0)])?)?;
    }
    let series = Series::new(args.n).clues(clues).count(args.count);
    match series.check() {
        Err(no @ Error::NoPuzzle(_)) => return Ok(Status::No.because(no)),
        checked => checked?,
    }
    let mut out = args.destination.open()?;
    args.destination.note_format(format, global);
    let seed = args.seed.get(global)?;
    // On a terminal, a series of puzzles shows its own progress.
    let quiet = global.quiet || (args.count > 1 && out.is_terminal());
    let watch = Watch::start("generating", args.timeout.timeout, quiet)?;
    let mut puzzles = Solver::new().seed(seed).observer(&watch).generate(series)?;
    for (number, made) in (1..).zip(&mut puzzles) {
        if number == args.count || made.is_err() {
            watch.clear();
        }
        let made = match made {
            Ok(made) => made,
            Err(error) => return watch::cut_short(error),
        };
        if number > 1 {
            out.write_all(format.separator().unwrap_or_default().as_bytes())?;
        }
        print(&mut out, args, seed, &made)?;
    }
    out.finish()?;
    if let Some(different) = puzzles.ran_out_after() {
        global.note(format_args!("only {different} different puzzles were found, so the rest repeat them"));
    }
    Ok(Status::Done)
}

fn print(out: &mut Output, args: &Args, seed: u64, made: &Generated) -> anyhow::Result<()> {
    if args.format.is_none() && !args.json && out.is_terminal() && args.n <= MAX_GRID {
        Chessboard::on(io::stdout(), args.one_based).draw_puzzle(out, &made.puzzle, None)?;
    } else {
        let columns: Vec<u32> =
            made.solution.columns().iter().map(|column| column + u32::from(args.one_based)).collect();
        let writer = Writer::new(args.format()).one_based(args.one_based);
        writer
            .json_field("solution", columns)
            .json_field("seed", seed)
            .write_puzzle(&mut *out, &made.puzzle)?;
    }
    Ok(out.flush()?)
}
