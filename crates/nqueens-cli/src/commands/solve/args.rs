//! The arguments of `nqueens solve`.

use anyhow::ensure;
use nqueens_board::Size;
use nqueens_formats::Format;
use nqueens_toolkit::{Algorithm, Solver, Task};

use super::answer::Shape;
use crate::options::{Force, Seed, Threads, Timeout};
use crate::output::Destination;
use crate::puzzle::Constraints;
use crate::tuning::Tuning;
use crate::{algorithm, number, show};

const EXAMPLES: &str = "\
Examples:
  nqueens solve 8
  nqueens solve 1e6 --seed 7 --output board.txt
  nqueens solve 1e8 --format summary
  nqueens solve 8 --algorithm min-conflicts --trace
  nqueens solve 8 --algorithm hill-climbing --sideways 100 --restarts 0
  nqueens solve 6 --algorithm backtrack --animate
  nqueens solve 8 --algorithm annealing --plot attacks.svg
  nqueens solve 20 --algorithm backtrack --format algebraic
  nqueens solve 8 --place b4 --block 0,3
  nqueens solve --puzzle puzzle.txt
  nqueens solve --puzzle many.jsonl --json --timeout 10";

/// Print one solution
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The number of queens [default: ask]
    #[arg(value_parser = number::size, allow_negative_numbers = true)]
    pub(super) n: Option<Size>,
    /// How to search [default: swap; complete with a puzzle; backtrack with --tree; otherwise
    /// min-conflicts when the search is watched]
    #[arg(short, long, value_name = "NAME", ignore_case = true)]
    #[arg(value_parser = algorithm::parser(|one| one.can(Task::Solve)))]
    pub(super) algorithm: Option<Algorithm>,
    /// How to print the board [default: grid up to n = 40; list past that, and for many puzzles]
    #[arg(short, long, ignore_case = true, value_parser = Shape::parser())]
    pub(super) format: Option<Shape>,
    /// The same as --format json
    #[arg(long, conflicts_with = "format")]
    pub(super) json: bool,
    /// Count rows and columns from 1
    #[arg(long)]
    pub(super) one_based: bool,
    #[command(flatten)]
    pub(super) seed: Seed,
    #[command(flatten)]
    pub(super) threads: Threads,
    #[command(flatten)]
    pub(super) timeout: Timeout,
    #[command(flatten)]
    pub(super) force: Force,
    #[command(flatten)]
    pub(super) destination: Destination,
    #[command(flatten)]
    pub(super) constraints: Constraints,
    #[command(flatten)]
    pub(super) tuning: Tuning,
    #[command(flatten)]
    pub(super) show: show::Options,
}

impl Args {
    /// The solver, without its seed.
    pub(super) fn solver(&self) -> anyhow::Result<Solver> {
        let shown = self.show.are_given();
        ensure!(
            !((shown || self.tuning.textbook) && self.constraints.are_given()),
            "--trace, --animate, --tree, --plot and --textbook take no puzzle: they are for an empty board"
        );
        let algorithm = self.algorithm.or(self.show.default_algorithm());
        Ok(self.tuning.solver().algorithm(algorithm).force(self.force.force))
    }

    /// Whether standard error carries a trace in JSON, which a remark would break.
    pub(super) fn traces_json(&self) -> bool {
        self.show.trace && self.shape() == Some(Shape::Board(Format::Json))
    }

    /// The shape that was asked for, by an option or by the name of the output.
    pub(super) fn shape(&self) -> Option<Shape> {
        let asked = self.json.then_some(Shape::Board(Format::Json)).or(self.format);
        asked.or(self.destination.is_svg().then_some(Shape::Board(Format::Svg)))
    }
}
