//! The arguments of `nqueens count`.

use nqueens_board::Size;
use nqueens_colorsplit::Backend;
use nqueens_toolkit::{Algorithm, Task};

use super::long::LongCount;
use crate::options::{Force, Seed, Threads, Timeout};
use crate::output::Destination;
use crate::puzzle::Constraints;
use crate::{algorithm, number};

const EXAMPLES: &str = "\
Examples:
  nqueens count 18
  nqueens count 8 --unique
  nqueens count 100 --approximate
  nqueens count 24 --estimate
  nqueens count 22 --ledger q22.ledger
  nqueens count 24 --plan 2 --shard 0/4 --ledger part0.ledger
  nqueens count 8 --place b4 --block 0,3
  nqueens count --puzzle puzzle.txt";

/// Print the number of solutions
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("seed", |seed| seed.requires("approximate")))]
pub(crate) struct Args {
    /// The number of queens, up to 32 without a puzzle or --approximate
    #[arg(value_parser = number::size, allow_negative_numbers = true, required_unless_present = "puzzle")]
    pub(super) n: Option<Size>,
    /// How to count [default: color-split, or for a puzzle the faster of that and complete]
    #[arg(short, long, value_name = "NAME", ignore_case = true)]
    #[arg(value_parser = algorithm::parser(|one| one.can(Task::Count)))]
    pub(super) algorithm: Option<Algorithm>,
    /// Count boards that are the same when turned or flipped as one
    #[arg(long, conflicts_with = "shard")]
    pub(super) unique: bool,
    /// Say about how many there are, with an error bar, for n up to 2,000. It gives what it has at --precision
    /// or --timeout, and with neither at 1% or 30 seconds
    #[arg(long, conflicts_with_all = ["algorithm", "unique", "estimate", "ledger", "shard", "plan", "memory", "backend", "force"])]
    pub(super) approximate: bool,
    /// The error at which --approximate stops, such as 1% or 0.01
    #[arg(long, value_name = "ERROR", value_parser = number::fraction, requires = "approximate")]
    pub(super) precision: Option<f64>,
    #[command(flatten)]
    pub(super) seed: Seed,
    /// The vector kernel of color-split: auto, portable, avx2, avx512 or neon [default: auto]
    #[arg(long, value_name = "NAME", value_parser = algorithm::backend)]
    pub(super) backend: Option<Backend>,
    /// Print a JSON object
    #[arg(long)]
    pub(super) json: bool,
    /// Count the rows and columns of a puzzle's squares from 1
    #[arg(long)]
    pub(super) one_based: bool,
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
    pub(super) long: LongCount,
}
