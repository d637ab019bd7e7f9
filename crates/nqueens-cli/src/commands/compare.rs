//! `nqueens compare`.

mod chart;
mod forecast;
mod report;
mod trial;

use std::io::Write;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::ensure;
use clap::ValueEnum;
use nqueens_board::{Board, Operation, Size, Unfinished};

use self::forecast::Forecast;
use self::trial::Trial;
use crate::algorithm::{Algorithm, Task};
use crate::options::{Global, Seed, Threads, Timeout};
use crate::output::{Destination, Output};
use crate::status::Status;
use crate::{number, watch};

const MAX_COUNTED: u32 = 32;
const MAX_SOLVED: u32 = 1_000_000;
const MAX_SIZES: u32 = 100;

/// The operations of a row, by their names in JSON and CSV.
const COUNTERS: [(&str, Operation); 6] = [
    ("candidates", Operation::Candidate),
    ("queen_placements", Operation::QueenPlacement),
    ("method_calls", Operation::MethodCall),
    ("square_reads", Operation::SquareRead),
    ("explicit_tests", Operation::ExplicitTest),
    ("loop_tests", Operation::LoopTest),
];

const EXAMPLES: &str = "\
Examples:
  nqueens compare
  nqueens compare --sizes 4..10 --chart ladder.svg
  nqueens compare --sizes 8..14 --algorithm permutations --algorithm backtrack --csv
  nqueens compare --sizes 1e5 --algorithm min-conflicts,swap --seed 1";

/// Run algorithms side by side, on one thread, and count what each does
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// One size, or a range with both ends included [default: 4..8]
    #[arg(long, value_name = "FROM..TO", value_parser = sizes, allow_hyphen_values = true)]
    sizes: Option<RangeInclusive<u32>>,
    /// An algorithm to run; repeat it, in the order of the rows [default: all]
    #[arg(short, long, value_name = "NAME", ignore_case = true, value_delimiter = ',')]
    algorithm: Vec<Algorithm>,
    /// Show an estimate for a search that would take longer than this [default: 1, or 5 with --sizes]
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
    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    timeout: Timeout,
    #[command(flatten)]
    destination: Destination,
}

/// One algorithm at one size. What was not measured is `None`.
#[derive(Debug)]
struct Row {
    algorithm: Algorithm,
    size: Size,
    solutions: Option<u128>,
    last: Option<Board>,
    seconds: f64,
    /// The search did not run, and `seconds` is a forecast.
    estimated: bool,
    /// In the order of [`COUNTERS`].
    counters: [Option<u64>; COUNTERS.len()],
    speed_up: Option<SpeedUp>,
}

#[derive(Clone, Copy, Debug)]
struct SpeedUp {
    ratio: f64,
    /// One of the two times is a forecast.
    estimated: bool,
}

pub(crate) fn run(args: &Args, global: &Global) -> anyhow::Result<Status> {
    let sizes = args.sizes.clone().unwrap_or(4..=8);
    let algorithms = algorithms(&args.algorithm, *sizes.end())?;
    let budget = args.budget.unwrap_or(Duration::from_secs(if args.sizes.is_some() { 5 } else { 1 }));
    let (mut out, chart) = (args.destination.open()?, args.open_chart()?);
    let random = algorithms.iter().any(|&one| matches!(one, Algorithm::MinConflicts | Algorithm::Swap));
    let seed = random.then(|| args.seed.get(global)).transpose()?;

    let (pool, mut rows) = (Threads { threads: Some(1) }.pool()?, Vec::new());
    let watch = args.timeout.watch("comparing", global)?;
    let trials =
        algorithms.iter().map(|&algorithm| Trial { algorithm, seed: seed.unwrap_or(0), watch: &watch });
    let ended = pool.install(|| measure(trials, sizes, budget, &mut rows));
    drop(watch);
    for Row { algorithm, last, .. } in &rows {
        ensure!(
            last.as_ref().is_none_or(Board::is_solution),
            "{algorithm} gave a wrong board: this is a bug"
        );
    }

    let text = match args {
        Args { json: true, .. } => report::json(&rows, seed, ended.is_ok()),
        Args { csv: true, .. } => report::csv(&rows),
        _ => report::tables(&rows),
    };
    if let Err(reason) = ended {
        // Standard output gets the rows that were finished. No file appears.
        writeln!(out, "{text}")?;
        out.flush()?;
        return watch::undecided(reason);
    }
    if let Some(chart) = chart {
        chart.finish_with(chart::draw(&rows))?;
    }
    out.finish_with(text)?;
    Ok(Status::Done)
}

fn measure<'a>(
    trials: impl Iterator<Item = Trial<'a>>,
    sizes: RangeInclusive<u32>,
    budget: Duration,
    rows: &mut Vec<Row>,
) -> Result<(), Unfinished> {
    let mut entrants: Vec<_> = trials.map(|trial| (trial, Forecast::new(trial))).collect();
    for size in sizes.map(Size::new) {
        for (trial, forecast) in &mut entrants {
            let _span =
                tracing::info_span!("compare", algorithm = %trial.algorithm, n = size.get()).entered();
            let mut row = match forecast.seconds(size)?.filter(|&seconds| seconds > budget.as_secs_f64()) {
                Some(seconds) => Row { estimated: true, ..Row::new(trial.algorithm, size, seconds) },
                None => trial.measure(size).inspect(|row| forecast.learn(size, row.seconds))?,
            };
            row.speed_up = rows.last().and_then(|above| row.speed_up_over(above));
            rows.push(row);
        }
    }
    Ok(())
}

impl Row {
    fn new(algorithm: Algorithm, size: Size, seconds: f64) -> Self {
        let counters = [None; COUNTERS.len()];
        Self {
            algorithm,
            size,
            solutions: None,
            last: None,
            seconds,
            estimated: false,
            counters,
            speed_up: None,
        }
    }

    /// Finding one solution is a different job from finding all, so no ratio stands between the two.
    fn speed_up_over(&self, above: &Self) -> Option<SpeedUp> {
        let same_job = above.size == self.size && finds_all(above.algorithm) == finds_all(self.algorithm);
        let speed_up =
            SpeedUp { ratio: above.seconds / self.seconds, estimated: above.estimated || self.estimated };
        (same_job && speed_up.ratio.is_finite()).then_some(speed_up)
    }
}

impl Args {
    fn open_chart(&self) -> anyhow::Result<Option<Output>> {
        let Some(path) = &self.chart else { return Ok(None) };
        ensure!(
            path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("svg")),
            "the chart is an SVG picture, and {} is not named like one. End the name in .svg.",
            path.display()
        );
        ensure!(!self.destination.is(path), "--chart and --output name the same file. Give each its own.");
        Output::file(path).map(Some)
    }
}

fn finds_all(algorithm: Algorithm) -> bool {
    algorithm.can(Task::Count)
}

/// Those asked for, once each, or else the ladder and then the searches for one solution.
fn algorithms(asked: &[Algorithm], largest: u32) -> anyhow::Result<Vec<Algorithm>> {
    let mut chosen: Vec<Algorithm> = Vec::new();
    for &algorithm in if asked.is_empty() { Algorithm::value_variants() } else { asked } {
        ensure!(
            !finds_all(algorithm) || largest <= MAX_COUNTED,
            "{algorithm} counts every solution, and is compared up to n = {MAX_COUNTED}. For n = {largest}, \
             pass --algorithm min-conflicts,swap,construct."
        );
        if !chosen.contains(&algorithm) {
            chosen.push(algorithm);
        }
    }
    if asked.is_empty() {
        chosen.sort_by_key(|&algorithm| !finds_all(algorithm));
    }
    Ok(chosen)
}

/// Reads `8`, `4..8`, `4..=8` or `4-8`.
fn sizes(text: &str) -> Result<RangeInclusive<u32>, String> {
    let ends = ["..=", "..", "-"].iter().find_map(|mark| text.split_once(mark));
    let (from, to) = ends.unwrap_or((text, text));
    let (Ok(from), Ok(to)) = (number::whole(from), number::whole(to)) else {
        return Err("type one size, like 8, or the first and the last, like 4..8".to_owned());
    };
    if from > to {
        Err(format!("the smaller size comes first: {to}..{from}"))
    } else if to > MAX_SOLVED.into() {
        Err(format!(
            "compare takes n up to {}. For more, time `nqueens solve`",
            number::grouped(MAX_SOLVED.into())
        ))
    } else if to - from >= MAX_SIZES.into() {
        Err(format!("that is {} sizes, and compare takes {MAX_SIZES} at a time", to - from + 1))
    } else {
        Ok(from as u32..=to as u32)
    }
}
