//! `nqueens compare`.

mod chart;
mod report;

use std::io::Write;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::ensure;
use nqueens_toolkit::{Algorithm, Comparison, Measurement, Solver};

use crate::options::{Global, Seed, Threads, Timeout};
use crate::output::{Destination, Output, text_or_json};
use crate::status::Status;
use crate::{algorithm, number, watch};

const MAX_SIZES: u32 = 100;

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
    #[arg(value_parser = algorithm::parser(|_| true))]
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

pub(crate) fn run(args: &Args, global: &Global) -> anyhow::Result<Status> {
    let budget = args.budget.unwrap_or(Duration::from_secs(if args.sizes.is_some() { 5 } else { 1 }));
    let comparison = Comparison::new(args.sizes.clone().unwrap_or(4..=8));
    let comparison = comparison.algorithms(args.algorithm.iter().copied()).budget(budget);
    comparison.check()?;
    let (mut out, chart) = (args.destination.open()?, args.open_chart()?);
    args.destination.note_format(if args.csv { "csv" } else { text_or_json(args.json) }, global);
    let seed = comparison.is_random().then(|| args.seed.get(global)).transpose()?;

    let (pool, watch) = (Threads { threads: Some(1) }.pool()?, args.timeout.watch("comparing", global)?);
    let mut rows: Vec<Measurement> = Vec::new();
    let ended = pool.install(|| {
        let mut measured = Solver::new().seed(seed).observer(&watch).compare(comparison)?;
        measured.try_for_each(|row| row.map(|row| rows.push(row)))
    });
    drop(watch);

    let text = match args {
        Args { json: true, .. } => report::json(&rows, seed, ended.is_ok()),
        Args { csv: true, .. } => report::csv(&rows)?,
        _ => report::tables(&rows),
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

/// Reads `8`, `4..8`, `4..=8` or `4-8`.
fn sizes(text: &str) -> Result<RangeInclusive<u32>, String> {
    let ends = ["..=", "..", "-"].iter().find_map(|mark| text.split_once(mark));
    let (from, to) = ends.unwrap_or((text, text));
    let (Ok(from), Ok(to)) = (number::whole(from), number::whole(to)) else {
        return Err("type one size, like 8, or the first and the last, like 4..8".to_owned());
    };
    if from > to {
        Err(format!("the smaller size comes first: {to}..{from}"))
    } else if to > Comparison::MAX_SIZE.get().into() {
        Err(format!(
            "compare takes n up to {}. For more, time `nqueens solve`",
            number::grouped(Comparison::MAX_SIZE.get().into())
        ))
    } else if to - from >= MAX_SIZES.into() {
        Err(format!("that is {} sizes, and compare takes {MAX_SIZES} at a time", to - from + 1))
    } else {
        Ok(from as u32..=to as u32)
    }
}
