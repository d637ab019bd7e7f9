//! `nqueens count`.

use std::time::Duration;

use anyhow::ensure;
use nqueens_toolkit::{Options, OwnedProblem, Question, Shard, Size, Task, memory_at_hand, parse_shard};
use rayon::ThreadPool;

use crate::options::{self, Global, Threads};
use crate::output::Destination;
use crate::printer::Printer;
use crate::puzzle::{self, Constraints, Problems};
use crate::shape::Shape;
use crate::status::Status;
use crate::{number, session};

const DEFAULT_ALGORITHM: &str = "color-split, or for a puzzle the faster of that and complete";

const EXAMPLES: &str = "\
Examples:
  nqueens count 18
  nqueens count 8 --unique
  nqueens count 8 --by-square
  nqueens count 100 --approximate
  nqueens count 24 --estimate
  nqueens count 22 --ledger q22.ledger
  nqueens count 24 --shard 0/4 --ledger part0.ledger
  nqueens count 28 --unit 5000
  nqueens count 8 --place b4 --block 0,3
  nqueens count --puzzle puzzle.txt";

/// Print the number of solutions
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES, args = options::for_task(Task::Count, DEFAULT_ALGORITHM))]
#[command(args = [options::one_based(), options::seed().requires("approximate"), options::timeout()])]
pub(crate) struct Args {
    /// The number of queens, up to 32 without a puzzle or --approximate
    #[arg(value_parser = number::size, allow_negative_numbers = true, required_unless_present = "puzzle")]
    n: Option<Size>,
    /// Print a table of how many solutions have a queen on each square, for a puzzle up to n = 200
    #[arg(long, conflicts_with_all = ["approximate", "estimate", "shard", "force"])]
    by_square: bool,
    /// Say about how many there are, with an error bar, for n up to 2,000. It gives what it has at --precision
    /// or --timeout, and with neither at 1% or 30 seconds
    #[arg(long, conflicts_with_all = ["estimate", "shard", "force"])]
    approximate: bool,
    /// The error at which --approximate stops, such as 1% or 0.01
    #[arg(long, value_name = "ERROR", value_parser = number::fraction, requires = "approximate")]
    precision: Option<f64>,
    /// Say how long the count would take, from timing a sample of it. With --ledger, how long is left
    #[arg(long)]
    estimate: bool,
    /// How long --estimate may sample. It ends sooner once it is close
    #[arg(long, value_name = "SECONDS", requires = "estimate", default_value = "45")]
    #[arg(value_parser = number::seconds, allow_negative_numbers = true)]
    budget: Duration,
    /// Count only part I of K, from 0. `nqueens merge` adds the parts' ledgers up
    #[arg(long, value_name = "I/K", value_parser = parse_shard, allow_hyphen_values = true)]
    shard: Option<Shard>,
    /// Count only unit K of the plan, from 0, to check its line in a ledger
    #[arg(long, value_name = "K", value_parser = number::whole, allow_negative_numbers = true)]
    #[arg(conflicts_with_all = ["by_square", "approximate", "estimate", "shard", "force"])]
    unit: Option<u64>,
    /// Print a JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    destination: Destination,
    #[command(flatten)]
    constraints: Constraints,
}

pub(crate) fn run(args: &Args, options: Options, global: &Global) -> anyhow::Result<Status> {
    let input = args.constraints.open(global)?;
    let problems = args.constraints.problems(input.as_ref(), args.n, options.one_based)?;
    let (threads, pool) =
        if args.estimate { args.sampling_pool(&options, global)? } else { (0, args.threads.pool()?) };
    let ask = |problem| args.question(problem, threads);
    match problems {
        Problems::One(problem) => {
            let request = (ask(problem.to_owned_problem()), options);
            session::answer(request, Some(&problem), (&args.destination, args.json), &pool, global)
        }
        Problems::Many(puzzles) => {
            ensure!(!args.estimate, "--estimate takes one puzzle, and this file has many.");
            let shape =
                args.destination.shape(args.json.then_some(Shape::Json), Shape::is_for_numbers, global)?;
            let printer =
                Printer::new(args.destination.open()?, shape.unwrap_or(Shape::Text), options.one_based);
            puzzle::answer_each(puzzles, (ask, options), printer, &pool, global)
        }
    }
}

impl Args {
    fn question(&self, problem: OwnedProblem, threads: u64) -> Question {
        let Self { shard, budget, precision, .. } = *self;
        match shard {
            _ if self.by_square => Question::CountBySquare { problem },
            _ if self.approximate => Question::ApproximateCount { problem, precision },
            _ if self.estimate => Question::TimeToCount { problem, shard, budget, threads: Some(threads) },
            Some(shard) => Question::CountShard { problem, shard },
            None => match self.unit {
                Some(unit) => Question::CountUnit { problem, unit },
                None => Question::Count { problem },
            },
        }
    }

    /// The threads that an estimate is for, and the pool that samples. More threads than cores would only time each
    /// other's waiting, and as many as fit in memory will do.
    fn sampling_pool(&self, options: &Options, global: &Global) -> anyhow::Result<(u64, ThreadPool)> {
        let all = || self.threads.pool().map(|pool| pool.current_num_threads() as u64);
        let (cores, threads) = (options::cores(), self.threads.threads.map_or_else(all, Ok)?);
        if threads > cores {
            global.note(format_args!(
                "note: this machine has {cores} cores. The estimate is for {threads} like them."
            ));
        }
        let fitting = options.memory.map_or(cores, |each| memory_at_hand() / each.max(1) as u64);
        Ok((threads, self.threads.pool_of_at_most(fitting.clamp(1, cores))?))
    }
}
