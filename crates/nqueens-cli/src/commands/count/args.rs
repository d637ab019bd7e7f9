//! The arguments of `nqueens count`.

use std::path::PathBuf;

use nqueens_board::Size;
use nqueens_colorsplit::{Backend, Shard};
use nqueens_toolkit::{Algorithm, Task};

use crate::options::{Force, Seed, Threads, Timeout};
use crate::output::Destination;
use crate::puzzle::Constraints;
use crate::{algorithm, ledger, number};

const EXAMPLES: &str = "\
Examples:
  nqueens count 18
  nqueens count 8 --unique
  nqueens count 100 --approximate
  nqueens count 24 --estimate
  nqueens count 22 --ledger q22.ledger
  nqueens count 24 --shard 0/4 --ledger part0.ledger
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
    /// How to count [default: color-split, or complete for a puzzle]
    #[arg(short, long, value_name = "NAME", ignore_case = true)]
    #[arg(value_parser = algorithm::parser(|one| one.can(Task::Count)))]
    pub(super) algorithm: Option<Algorithm>,
    /// Count boards that are the same when turned or flipped as one
    #[arg(long, conflicts_with = "shard")]
    pub(super) unique: bool,
    /// Say about how many there are, with an error bar, for n up to 2,000. It gives what it has at --precision
    /// or --timeout, and with neither at 1% or 30 seconds
    #[arg(long, conflicts_with_all = ["algorithm", "unique", "estimate", "ledger", "shard", "backend", "force"])]
    pub(super) approximate: bool,
    /// The error at which --approximate stops, such as 1% or 0.01
    #[arg(long, value_name = "ERROR", value_parser = number::fraction, requires = "approximate")]
    pub(super) precision: Option<f64>,
    #[command(flatten)]
    pub(super) seed: Seed,
    /// Say how long the count would take, from timing a sample of it
    #[arg(long, conflicts_with_all = ["ledger", "shard"])]
    pub(super) estimate: bool,
    /// Keep finished work in FILE, and resume from it
    #[arg(long, value_name = "FILE")]
    pub(super) ledger: Option<PathBuf>,
    /// Count only part I of K, from 0. `nqueens merge` adds the parts' ledgers up
    #[arg(long, value_name = "I/K", value_parser = ledger::shard, allow_hyphen_values = true)]
    pub(super) shard: Option<Shard>,
    /// The vector kernel of color-split: auto, portable, avx2, avx512 or neon [default: auto]
    #[arg(long, value_name = "NAME", value_parser = backend)]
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
}

fn backend(name: &str) -> Result<Backend, String> {
    let is_named =
        |backend: &Backend| ["auto", backend.name()].iter().any(|known| known.eq_ignore_ascii_case(name));
    Backend::available().find(is_named).ok_or_else(|| {
        let names: Vec<&str> = Backend::available().map(Backend::name).collect();
        format!("this processor has no such back end. It can run: auto, {}", names.join(", "))
    })
}
