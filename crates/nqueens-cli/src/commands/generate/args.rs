//! The arguments of `nqueens generate`.

use std::path::PathBuf;

use clap::ValueEnum;
use nqueens_board::Size;
use nqueens_formats::Format;
use nqueens_toolkit::{Clues, Difficulty, Series};

use crate::number;
use crate::options::{self, Seed, Timeout};
use crate::output::Destination;

const EXAMPLES: &str = "\
Examples:
  nqueens generate 8
  nqueens generate 12 --by blocks --seed 1 --format svg --output puzzle.svg
  nqueens generate 10 --count 20 --json
  nqueens generate 8 --difficulty medium --distinct --count 12 -o sheet.svg --answers key.svg
  nqueens generate 15 --by diagonals --random 12 --count 1000 --json";

/// Make puzzles that have exactly one solution, or random ones
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The number of queens, up to 200
    #[arg(value_parser = number::size, allow_negative_numbers = true)]
    pub(super) n: Size,
    /// What the clues are
    #[arg(long, value_name = "KIND", default_value = "givens", ignore_case = true)]
    pub(super) by: By,
    /// How many different puzzles to make
    #[arg(long, value_name = "K", default_value = "1", value_parser = number::positive, allow_negative_numbers = true)]
    pub(super) count: u64,
    /// The reasoning that a person needs, for n up to 50
    #[arg(long, value_name = "LEVEL", ignore_case = true)]
    difficulty: Option<Level>,
    /// Repeat no puzzle, not even turned or flipped
    #[arg(long)]
    pub(super) distinct: bool,
    /// Draw this many clues at random, with no promise of a solution
    #[arg(long, value_name = "CLUES", value_parser = number::whole, allow_negative_numbers = true)]
    #[arg(conflicts_with = "difficulty")]
    random: Option<u64>,
    /// How to print each puzzle [default: grid]. Several in svg make one sheet
    #[arg(short, long, ignore_case = true, value_parser = options::format(|format| format != Format::List))]
    pub(super) format: Option<Format>,
    /// The same as --format json: one object a line, with the solution
    #[arg(long, conflicts_with = "format")]
    pub(super) json: bool,
    /// Write the solutions to FILE: as a picture if its name ends in .svg, and otherwise as grids
    #[arg(long, value_name = "FILE", conflicts_with = "random")]
    pub(super) answers: Option<PathBuf>,
    /// Count rows and columns from 1
    #[arg(long)]
    pub(super) one_based: bool,
    #[command(flatten)]
    pub(super) seed: Seed,
    #[command(flatten)]
    pub(super) timeout: Timeout,
    #[command(flatten)]
    pub(super) destination: Destination,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(super) enum By {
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
    pub(super) fn series(&self) -> Series {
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
    pub(super) fn describes(&self) -> bool {
        self.format() == Format::Json && (self.random.is_some() || self.difficulty.is_some() || self.distinct)
    }

    pub(super) fn format(&self) -> Format {
        let usual = if self.destination.is_svg() { Format::Svg } else { Format::Grid };
        if self.json { Format::Json } else { self.format.unwrap_or(usual) }
    }
}
