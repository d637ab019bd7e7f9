//! `nqueens merge`.

use std::path::PathBuf;

use nqueens_toolkit::{Options, Question, Setting};

use crate::options::{self, Global, Threads};
use crate::output::Destination;
use crate::status::Status;
use crate::{number, session};

const EXAMPLES: &str = "\
Examples:
  nqueens merge part*.ledger
  nqueens merge q22.ledger --recheck 10";

/// Add ledgers up, and print the total
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES, args = [options::seed(), options::timeout()])]
#[command(args = options::plain_settings(&[Setting::Unique, Setting::Memory]))]
pub(crate) struct Args {
    /// Ledgers of one count, in any order. `-` is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Count K random units again, by another and slower way
    #[arg(long, value_name = "K", value_parser = number::whole, allow_negative_numbers = true)]
    recheck: Option<u64>,
    /// Print a JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    destination: Destination,
}

pub(crate) fn run(args: &Args, options: Options, global: &Global) -> anyhow::Result<Status> {
    let question = Question::Merge { ledgers: args.files.clone(), recheck: args.recheck.unwrap_or(0) };
    session::answer((question, options), None, (&args.destination, args.json), &args.threads.pool()?, global)
}
