//! `nqueens check`.

mod printer;
mod sheet;
mod verdict;

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{anyhow, ensure};
use nqueens_board::Size;
use nqueens_formats::Format;
use nqueens_toolkit::grade::{GradeError, Grader, Summary};

use self::printer::{Printer, Style};
use self::verdict::Pen;
use crate::input::{Input, STANDARD_INPUT, Source};
use crate::number;
use crate::options::{Global, Timeout};
use crate::output::Destination;
use crate::puzzle_file::{PuzzleFile, PuzzleSet};
use crate::shape::Shape;
use crate::signals;
use crate::status::{Status, is_closed_pipe, say};

const EXAMPLES: &str = "\
Examples:
  nqueens check answer.txt
  nqueens check answers/*.txt
  echo 2 4 1 3 | nqueens check
  nqueens list 10 | nqueens check --json
  nqueens check answer.txt --puzzle puzzle.txt
  nqueens check class.csv --size 8 --csv --output graded.csv
  nqueens check replies.jsonl --puzzle puzzles.jsonl --last --json
  nqueens list 8 | nqueens check --all-solutions
  nqueens check answer.txt --format svg --output attacks.svg";

/// Say whether each board is a solution, and name the queens that attack each other
///
/// A board may be a list, a grid, a matrix, pairs, algebraic names, FEN or JSON, and a file may hold many.
/// A table (CSV, TSV or JSON Lines) gets one verdict a record. --puzzle may hold a puzzle for each answer.
/// The exit code is 0 if all are solutions, 1 if any is not, and 2 if any is missing or cannot be read.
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
    /// A board of another size is invalid
    #[arg(long, value_name = "N", value_parser = number::size, allow_negative_numbers = true)]
    size: Option<Size>,
    /// The column or JSON field that holds the answers [default: the one that plainly holds boards]
    #[arg(long, value_name = "NAME")]
    column: Option<String>,
    /// Judge only the last board of each file or record
    #[arg(long)]
    last: bool,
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
    /// Count rows and columns from 1, also in input that does not show how it counts
    #[arg(long)]
    one_based: bool,
    #[command(flatten)]
    destination: Destination,
    // There is no search to hand it to, so `deadline` keeps it.
    #[command(flatten)]
    _timeout: Timeout,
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
    args.puzzle.refuse_shared_input(&paths)?;
    let puzzles = PuzzleSet::open(&args.puzzle, args.size, args.one_based, global)?;
    let grader = Grader::new()
        .reader(args.source.reader(args.one_based))
        .size(args.size)
        .column(args.column.as_deref());
    let grader = grader.last(args.last).all_solutions(args.all_solutions);
    let mut printer = Printer::new(style, args.destination.open()?, &puzzles, global);

    let (mut summaries, mut status) = (Vec::new(), Status::Done);
    for path in &paths {
        let name = path.display().to_string();
        let pen = Pen { file: (paths.len() > 1).then_some(&name), one_based: args.one_based };
        let summary =
            Input::open(path, global).and_then(|input| file(&input, &grader, &puzzles, &mut printer, pen));
        status = status.or_worse(printer.status());
        match summary {
            Ok(summary) => summaries.push((name, Some(summary))),
            // Whoever closed the pipe still learns of a fault that was already seen.
            Err(error) if is_closed_pipe(&error) => return Ok(status),
            Err(error) if signals::exit_code().is_some() || printer.has_failed() => return Err(error),
            // One bad file must not hide the others.
            Err(error) => {
                say(format_args!("error: {error:#}"));
                summaries.push((name, None));
                status = Status::Bad;
            }
        }
    }
    // A file of verdicts is whole if every answer has one in it.
    let is_whole = printer.is_whole() && summaries.iter().all(|(_, summary)| summary.is_some());
    let mut out = printer.into_output();
    match if is_whole { out.finish() } else { out.flush().map_err(Into::into) } {
        Err(error) if !is_closed_pipe(&error) => return Err(error),
        _ => summarize(&summaries, global),
    }
    Ok(status)
}

fn file(
    input: &Input<'_>,
    grader: &Grader,
    puzzles: &PuzzleSet<'_>,
    printer: &mut Printer<'_>,
    pen: Pen<'_>,
) -> anyhow::Result<Summary> {
    let graded = grader.grade(input.text(), puzzles.against(), |event| printer.event(&event, input, pen));
    input.end_progress();
    let summary = graded.map_err(|error| match error.downcast_ref() {
        Some(GradeError::Read(error)) => input.explain(error),
        Some(other) => anyhow!("{}: {other}", input.name()),
        None => error,
    })?;
    printer.end_file(&summary, pen)?;
    Ok(summary)
}

/// A line for each of several files, and one for all.
fn summarize(summaries: &[(String, Option<Summary>)], global: &Global) {
    let mut total = Summary::default();
    for (name, summary) in summaries {
        summary.iter().for_each(|summary| total.absorb(summary));
        if summaries.len() > 1 {
            global.note(format_args!(
                "{name}: {}",
                summary.as_ref().map_or("not read".to_owned(), Summary::to_string)
            ));
        }
    }
    if total.answers() + total.unanswered + total.skipped > 1 {
        global.note(format_args!("{}{total}", if summaries.len() > 1 { "in all, " } else { "" }));
    }
}
