//! `nqueens generate`.

use std::io::{self, Write};

use anyhow::ensure;
use clap::ValueEnum;
use nqueens_board::{Board, Diagonal, Puzzle, Size};
use nqueens_formats::{Format, Writer};
use nqueens_toolkit::{Clues, Difficulty, Error, Generated, Series, Solver};

use crate::chessboard::{Chessboard, MAX_GRID};
use crate::number;
use crate::options::{self, Global, Seed, Timeout};
use crate::output::{Destination, Output};
use crate::status::{Status, say};
use crate::watch::{self, Watch};

const EXAMPLES: &str = "\
Examples:
  nqueens generate 8
  nqueens generate 12 --by blocks --seed 1 --format svg --output puzzle.svg
  nqueens generate 10 --count 20 --json
  nqueens generate 8 --by blocks --difficulty medium --distinct --count 5
  nqueens generate 15 --by diagonals --random 12 --count 1000 --json";

/// Make puzzles that have exactly one solution, or random ones
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The number of queens, up to 200
    #[arg(value_parser = number::size, allow_negative_numbers = true)]
    n: Size,
    /// What the clues are
    #[arg(long, value_name = "KIND", default_value = "givens", ignore_case = true)]
    by: By,
    /// How many different puzzles to make
    #[arg(long, value_name = "K", default_value = "1", value_parser = number::positive, allow_negative_numbers = true)]
    count: u64,
    /// The reasoning that a person needs, for n up to 50
    #[arg(long, value_name = "LEVEL", ignore_case = true)]
    difficulty: Option<Level>,
    /// Repeat no puzzle, not even turned or flipped
    #[arg(long)]
    distinct: bool,
    /// Draw this many clues at random, with no promise of a solution
    #[arg(long, value_name = "CLUES", value_parser = number::whole, allow_negative_numbers = true)]
    #[arg(conflicts_with = "difficulty")]
    random: Option<u64>,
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
    /// Excluded diagonals, with --random
    Diagonals,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum Level {
    /// Forced squares alone: a row or a column has one square left
    Easy,
    /// Crossing out squares that attack all that is left of a row or a column
    Medium,
    /// Looking ahead: trying a queen, and meeting a dead end
    Hard,
}

impl Args {
    fn series(&self) -> Series {
        let clues = match self.by {
            By::Givens => Clues::Givens,
            By::Blocks => Clues::Blocks,
            By::Diagonals => Clues::Diagonals,
        };
        let difficulty = self.difficulty.map(|level| match level {
            Level::Easy => Difficulty::Easy,
            Level::Medium => Difficulty::Medium,
            Level::Hard => Difficulty::Hard,
        });
        let random = self.random.map(|clues| usize::try_from(clues).unwrap_or(usize::MAX));
        Series::new(self.n)
            .clues(clues)
            .count(self.count)
            .random(random)
            .difficulty(difficulty)
            .distinct(self.distinct)
    }

    /// Whether JSON has `id`, `clues` and `difficulty`. A plain series prints just what it always has.
    fn describes(&self) -> bool {
        self.format() == Format::Json && (self.random.is_some() || self.difficulty.is_some() || self.distinct)
    }

    fn format(&self) -> Format {
        let usual = if self.destination.is_svg() { Format::Svg } else { Format::Grid };
        if self.json { Format::Json } else { self.format.unwrap_or(usual) }
    }
}

pub(crate) fn run(args: &Args, global: &Global) -> anyhow::Result<Status> {
    let (format, series) = (args.format(), args.series());
    ensure!(
        args.count == 1 || format.separator().is_some(),
        "a {format} file holds one puzzle. Run generate once for each, with different seeds."
    );
    // A format that cannot hold the clues is refused before the work.
    let one_clue = match (args.by, Puzzle::new(Size::new(1))?) {
        (By::Givens, empty) => empty.place_pairs([(0, 0)])?,
        (By::Blocks, empty) => empty.block_pairs([(0, 0)])?,
        (By::Diagonals, empty) => empty.exclude([Diagonal::Falling(0)])?,
    };
    Writer::new(format).write_puzzle(io::sink(), &one_clue)?;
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
    watch.clear();
    match puzzles.ran_out_after() {
        Some(found) if args.distinct => say(format_args!(
            "only {found} of the {} puzzles were made: no more were found that differ up to symmetry",
            args.count
        )),
        Some(found) => {
            global.note(format_args!("only {found} different puzzles were found, so the rest repeat them"))
        }
        None => {}
    }
    Ok(Status::Done)
}

fn print(out: &mut Output, args: &Args, seed: u64, made: &Generated) -> anyhow::Result<()> {
    if args.format.is_none() && !args.json && out.is_terminal() && args.n <= MAX_GRID {
        Chessboard::on(io::stdout(), args.one_based).draw_puzzle(out, &made.puzzle, None)?;
    } else {
        let shifted =
            |board: &Board| board.columns().iter().map(|column| column + u32::from(args.one_based)).collect();
        let columns: Option<Vec<u32>> = made.solution.as_ref().map(shifted);
        let mut writer = Writer::new(args.format())
            .one_based(args.one_based)
            .json_field("solution", columns)
            .json_field("seed", seed);
        if args.describes() {
            let difficulty = made.difficulty().map(|level| level.to_string());
            writer = writer
                .json_field("id", &made.id)
                .json_field("clues", made.clues())
                .json_field("difficulty", difficulty);
        }
        writer.write_puzzle(&mut *out, &made.puzzle)?;
    }
    Ok(out.flush()?)
}
