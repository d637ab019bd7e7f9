//! `nqueens compare`.

use std::io::Write;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use nqueens_toolkit::{Algorithm, AnyReport, Comparison, Options, Question, Setting, Task};

use crate::number;
use crate::options::{self, Global, Threads};
use crate::output::{Destination, Output};
use crate::printer::Printer;
use crate::session::Session;
use crate::shape::Shape;
use crate::status::Status;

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
#[command(after_help = EXAMPLES, args = [options::seed(), options::timeout()])]
#[command(args = options::settings(Setting::serves_comparisons, |_| true))]
pub(crate) struct Args {
    /// A size, a range with both ends included, or a list such as 8,20,50; repeat it for more [default: 4..8]
    #[arg(long, value_parser = sizes, value_delimiter = ',', allow_hyphen_values = true)]
    sizes: Vec<RangeInclusive<u32>>,
    /// solve stops every algorithm at its first solution, and count finds all [default: all, where it can]
    #[arg(long, ignore_case = true, value_parser = task())]
    task: Option<Task>,
    /// Run each random algorithm with K seeds, from --seed up, and give its success rate
    #[arg(long, value_name = "K", default_value = "1", value_parser = number::positive, allow_negative_numbers = true)]
    trials: u64,
    /// An algorithm to run; repeat it, in the order of the rows [default: all]
    #[arg(short, long = "algorithm", value_name = "NAME", ignore_case = true, value_delimiter = ',')]
    #[arg(value_parser = options::algorithms(|_| true))]
    algorithms: Vec<Algorithm>,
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
    #[command(flatten)]
    destination: Destination,
}

pub(crate) fn run(args: &Args, options: Options, global: &Global) -> anyhow::Result<Status> {
    let (sizes, budget) = if args.sizes.is_empty() { (vec![4..=8], 1) } else { (args.sizes.clone(), 5) };
    let comparison = Comparison::new(sizes.into_iter().flatten())
        .algorithms(args.algorithms.iter().copied())
        .task(args.task)
        .trials(args.trials)
        .budget(args.budget.unwrap_or(Duration::from_secs(budget)));
    let asked = args.json.then_some(Shape::Json).or(args.csv.then_some(Shape::Csv));
    let shape = args.destination.shape(asked, Shape::is_for_numbers, global)?.unwrap_or(Shape::Text);
    let mut printer = Printer::new(args.destination.open()?, shape, false);
    let mut chart = Output::picture("--chart", args.chart.as_deref())?;

    let pool = Threads { threads: Some(1) }.pool()?;
    let report = Session::start(Question::Compare(comparison), options, global)?.only(Some(&pool), None)?;
    if let Some(reason) = report.reason() {
        // Standard output gets the rows that were finished. No file appears.
        printer.print(&report, None)?;
        return Err(reason.clone().into());
    }
    if let (Some(chart), AnyReport::Comparison(comparison)) = (&mut chart, &report) {
        writeln!(chart, "{}", comparison.chart())?;
    }
    printer.finish_with(&report, None, chart.into_iter().collect())
}

fn task() -> impl TypedValueParser<Value = Task> {
    let task = |name: String| if name.eq_ignore_ascii_case("solve") { Task::Solve } else { Task::Count };
    PossibleValuesParser::new(["solve", "count"]).map(task)
}

/// Reads what stands between two commas: `8`, `4..8`, `4..=8` or `4-8`.
fn sizes(text: &str) -> Result<RangeInclusive<u32>, String> {
    let (from, to) = ["..=", "..", "-"].iter().find_map(|mark| text.split_once(mark)).unwrap_or((text, text));
    if from.len() == 3 && from.starts_with('0') {
        return Err("here, commas part the sizes. Type a thousand as 1000 or 1e3".to_owned());
    }
    let size = |text| number::whole(text).ok().map(|size| u32::try_from(size).unwrap_or(u32::MAX));
    match size(from).zip(size(to)) {
        Some((from, to)) if from > to => Err(format!("the smaller size comes first: {to}..{from}")),
        Some((from, to)) => Ok(from..=to),
        None => Err("type one size, like 8, a range, like 4..8, or a list, like 8,20,50".to_owned()),
    }
}
