//! `nqueens check`.

mod printer;
mod text;

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::ensure;
use nqueens_board::Observer;
use nqueens_formats::Format;
use nqueens_toolkit::grade::{Grader, Puzzles, Summary};

use self::printer::{Printer, Style};
use crate::input::{Input, STANDARD_INPUT, Source};
use crate::options::Global;
use crate::output::Destination;
use crate::puzzle_file::{self, PuzzleFile};
use crate::shape::Shape;
use crate::status::{Status, is_closed_pipe, say};
use crate::{deadline, number, signals};

const EXAMPLES: &str = "\
Examples:
  nqueens check answer.txt
  nqueens check answers/*.txt
  echo 2 4 1 3 | nqueens check
  nqueens list 10 | nqueens check --json
  nqueens check answer.txt --puzzle puzzle.txt
  nqueens check class.csv --size 8 --csv --output graded.csv
  nqueens check replies.jsonl --puzzle puzzles.jsonl --json
  nqueens check replies.jsonl --puzzle puzzles.jsonl --group-by model
  nqueens check results.jsonl --column output --field placed=input.givens
  nqueens list 8 | nqueens check --all-solutions
  nqueens check answer.txt --format svg --output attacks.svg";

/// Say whether each board is a solution, and name the queens that attack each other
///
/// A board may be a list, a grid, a matrix, pairs, algebraic names, FEN or JSON, and a file may hold many.
/// A table (CSV, TSV or JSON Lines) gets one verdict a record. --puzzle may hold a puzzle for each answer.
/// A marked answer wins: <answer>...</answer>, \boxed{...} or Final answer:. "No solution" is judged by a search.
/// The exit code is 0 if all are valid, 1 if any is not, 2 if any is missing or cannot be read, and 3 if a search ran out of time.
#[allow(rustdoc::invalid_html_tags, reason = "this is the command's help")]
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The files to read, or - for standard input [default: -]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    puzzle: PuzzleFile,
    /// Let boards differ in size, and judge each by its own
    #[arg(long, conflicts_with = "size")]
    any_size: bool,
    /// Give the accuracy for each value of this field, of the records or of their puzzles
    #[arg(long, value_name = "NAME", conflicts_with = "all_solutions")]
    group_by: Option<String>,
    /// Require each file to hold every solution once: up to n = 15, or with a puzzle n = 32 and 3,000,000 solutions
    #[arg(long, conflicts_with = "last")]
    all_solutions: bool,
    /// How to give the verdict [default: text]
    #[arg(short, long, ignore_case = true)]
    format: Option<Style>,
    /// The same as --format json
    #[arg(long, conflicts_with = "format")]
    json: bool,
    /// The same as --format csv
    #[arg(long, conflicts_with_all = ["format", "json"])]
    csv: bool,
    #[command(flatten)]
    destination: Destination,
    /// Give up after this long, with exit code 3. Each search for "no solution" gets as long [default for those: 10]
    #[arg(long, value_name = "SECONDS", value_parser = number::seconds, allow_negative_numbers = true)]
    timeout: Option<Duration>,
}

/// Hands the timeout over to a search, once one begins.
struct Searches;

impl Observer for Searches {
    fn progress(&self, _: f64) {
        deadline::searching();
    }
}

pub(crate) fn run(args: &Args, global: &Global) -> anyhow::Result<Status> {
    let asked = args.json.then_some(Style::Json).or(args.csv.then_some(Style::Csv)).or(args.format);
    let is_offered = |shape| matches!(shape, Shape::Json | Shape::Csv | Shape::Board(Format::Svg));
    let named = || {
        args.destination.shape(None, is_offered, global).map(|shape| match shape {
            None => Style::Text,
            Some(Shape::Json) => Style::Json,
            Some(Shape::Csv) => Style::Csv,
            Some(_) => Style::Svg,
        })
    };
    let style = asked.map_or_else(named, Ok)?;
    let mut paths: Vec<&Path> = args.files.iter().map(PathBuf::as_path).collect();
    if paths.is_empty() {
        paths.push(Path::new(STANDARD_INPUT));
    }
    let is_numbers = |path: &&Path| {
        let name = path.to_string_lossy();
        name.chars().all(|c| c.is_ascii_digit() || "[](),; ".contains(c)) && !path.exists()
    };
    ensure!(
        !paths.iter().all(is_numbers),
        "there is no file {}. To check a board that you type, pipe it in: echo 2 4 1 3 | nqueens check",
        paths[0].display()
    );
    ensure!(style != Style::Svg || paths.len() == 1, "a picture holds one board. Give one file.");
    ensure!(
        style != Style::Svg || args.group_by.is_none(),
        "a picture holds one board, and no groups. Leave out --group-by."
    );
    let mut grader = args.source.grader(&args.puzzle);
    (grader.any_size, grader.all_solutions) = (args.any_size, args.all_solutions);
    (grader.group_by, grader.timeout) = (args.group_by.clone(), args.timeout);
    // A fault in the options is not one of any file.
    drop(grader.reader()?);
    let puzzle_input = args.puzzle.open_beside(&paths, global)?;
    let puzzles = puzzle_file::read(puzzle_input.as_ref(), &grader)?;
    let mut printer = Printer::new(
        (style, args.destination.open()?),
        &grader,
        paths.len() > 1,
        puzzle_input.as_ref(),
        global,
    );

    let (mut summaries, mut total) = (Vec::new(), Summary::default());
    for path in &paths {
        let summary = match file(path, (&grader, &puzzles), &total, &mut printer, global) {
            Ok(summary) => Some(summary),
            // Whoever closed the pipe still learns of a fault that was already seen.
            Err(error) if is_closed_pipe(&error) => return Ok(printer.status),
            Err(error) if signals::exit_code().is_some() || printer.has_failed => return Err(error),
            // One bad file must not hide the others.
            Err(error) => {
                printer.status = Status::Bad;
                say(format_args!("error: {error:#}"));
                None
            }
        };
        summary.iter().for_each(|summary| total.absorb(summary));
        summaries.push((path.display().to_string(), summary));
    }
    let status = printer.status;
    match printer.finish(summaries.iter().all(|(_, summary)| summary.is_some())) {
        Err(error) if !is_closed_pipe(&error) => return Err(error),
        _ => summarize(&summaries, &total, global),
    }
    Ok(status)
}

fn file(
    path: &Path,
    (grader, puzzles): (&Grader, &Puzzles<'_>),
    before: &Summary,
    printer: &mut Printer<'_>,
    global: &Global,
) -> anyhow::Result<Summary> {
    let input = Input::open(path, global)?;
    let input = if puzzles.are_many() { input.rereadable()? } else { input };
    let graded = grader.grade_after(before, &input, puzzles, &Searches, |event| printer.event(event, &input));
    input.end_progress();
    let summary =
        graded.map_err(|error| error.downcast_ref().map(|error| input.explain(error)).unwrap_or(error))?;
    printer.end_file(&summary, &input)?;
    Ok(summary)
}

/// A line for each of several files, and one for all.
fn summarize(summaries: &[(String, Option<Summary>)], total: &Summary, global: &Global) {
    for (name, summary) in summaries.iter().filter(|_| summaries.len() > 1) {
        global.note(format_args!(
            "{name}: {}",
            summary.as_ref().map_or("not read".to_owned(), Summary::to_string)
        ));
    }
    if total.counts.total() + total.unanswered > 1
        || total.column.as_ref().is_some_and(|column| column != "columns")
    {
        global.note(format_args!("{}{total}", if summaries.len() > 1 { "in all, " } else { "" }));
    }
}
