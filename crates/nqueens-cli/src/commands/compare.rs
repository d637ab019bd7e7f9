//! `nqueens compare`.

mod chart;
mod plot;
mod report;
mod sizes;
mod tables;

use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use nqueens_toolkit::{Algorithm, Backend, Comparison, Measurement, Task};

use self::sizes::Sizes;
use crate::options::{Global, Seed, Threads, Timeout};
use crate::output::{Destination, text_or_json};
use crate::status::Status;
use crate::tuning::Tuning;
use crate::{algorithm, number, watch};

const EXAMPLES: &str = "\
Examples:
  nqueens compare
  nqueens compare --sizes 4..10 --chart ladder.svg
  nqueens compare --sizes 8..14 --algorithm permutations --algorithm backtrack --csv
  nqueens compare --task solve --sizes 8,20,50 -a backtrack,forward-checking,annealing --trials 20
  nqueens compare --sizes 8 --algorithm hill-climbing --restarts 0 --trials 10000
  nqueens compare --sizes 1e5 --algorithm min-conflicts,swap --seed 1";

/// Run algorithms side by side, on one thread, and count what each does
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// A size, a range with both ends included, or a list such as 8,20,50; repeat it for more [default: 4..8]
    #[arg(long, value_parser = Sizes::parse, allow_hyphen_values = true)]
    sizes: Vec<Sizes>,
    /// solve stops every algorithm at its first solution, and count finds all [default: all, where it can]
    #[arg(long, ignore_case = true, value_parser = task())]
    task: Option<Task>,
    /// Run each random algorithm with K seeds, from --seed up, and give its success rate
    #[arg(long, value_name = "K", value_parser = number::positive, allow_negative_numbers = true)]
    trials: Option<u64>,
    /// An algorithm to run; repeat it, in the order of the rows [default: all]
    #[arg(short, long, value_name = "NAME", ignore_case = true, value_delimiter = ',')]
    #[arg(value_parser = algorithm::parser(|_| true))]
    algorithm: Vec<Algorithm>,
    /// Estimate a search for all solutions that would take longer than this, and stop a trial for one
    /// [default: 1, or 5 with --sizes]
    #[arg(long, value_name = "SECONDS", value_parser = number::seconds, allow_negative_numbers = true)]
    budget: Option<Duration>,
    /// Print the rows as CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Print the rows in a JSON object
    #[arg(long)]
    json: bool,
    /// Also plot the time and each counter against n
    #[arg(long, value_name = "FILE.svg")]
    chart: Option<PathBuf>,
    /// The vector kernel of color-split: auto, portable, avx2, avx512 or neon [default: auto]
    #[arg(long, value_name = "NAME", value_parser = algorithm::backend)]
    backend: Option<Backend>,
    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    timeout: Timeout,
    #[command(flatten)]
    destination: Destination,
    #[command(flatten)]
    tuning: Tuning,
}

pub(crate) fn run(args: &Args, global: &Global) -> anyhow::Result<Status> {
    let (sizes, budget) =
        if args.sizes.is_empty() { ((4..=8).collect(), 1) } else { (Sizes::join(&args.sizes, global)?, 5) };
    let comparison = Comparison::new(sizes)
        .algorithms(args.algorithm.iter().copied())
        .task(args.task)
        .trials(args.trials.unwrap_or(1))
        .budget(args.budget.unwrap_or(Duration::from_secs(budget)));
    let solver = args.tuning.solver().backend(args.backend);
    solver.check_comparison(&comparison)?;
    let mut out = args.destination.open()?;
    let chart = args.destination.picture_beside("--chart", args.chart.as_deref())?;
    args.destination.note_format(if args.csv { "csv" } else { text_or_json(args.json) }, global);
    let seed = comparison.is_random().then(|| args.seed.get(global)).transpose()?;
    if seed.is_none() && args.trials.is_some_and(|trials| trials > 1) {
        global.note("note: --trials repeats only random algorithms, and none of these is one.");
    }

    let (pool, watch) = (Threads { threads: Some(1) }.pool()?, args.timeout.watch("comparing", global)?);
    let mut rows: Vec<Measurement> = Vec::new();
    let ended = pool.install(|| {
        let mut measured = solver.seed(seed).observer(&watch).compare(comparison)?;
        measured.try_for_each(|row| row.map(|row| rows.push(row)))
    });
    drop(watch);

    let text = match args {
        Args { json: true, .. } => report::json(&rows, seed, ended.is_ok()),
        Args { csv: true, .. } => report::csv(&rows, args.task.is_some() || args.trials.is_some())?,
        _ => tables::tables(&rows),
    };
    if let Err(error) = ended {
        // Standard output gets the rows that were finished. No file appears.
        writeln!(out, "{text}")?;
        out.flush()?;
        return watch::cut_short(error);
    }
    if let Some(chart) = chart {
        chart.finish_with(chart::draw(&rows))?;
    }
    out.finish_with(text)?;
    Ok(Status::Done)
}

fn task() -> impl TypedValueParser<Value = Task> {
    let task = |name: String| if name.eq_ignore_ascii_case("solve") { Task::Solve } else { Task::Count };
    PossibleValuesParser::new(["solve", "count"]).map(task)
}
