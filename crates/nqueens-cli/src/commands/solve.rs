//! `nqueens solve`.

use std::io::{self, BufRead, Read, Write};

use anyhow::{Context, anyhow, ensure};
use nqueens_formats::{Format, Writer};
use nqueens_toolkit::number::counted;
use nqueens_toolkit::{AnyReport, Direction, Options, OwnedProblem, Question, Size, SolveReport, Task};

use crate::chessboard::MAX_GRID;
use crate::number;
use crate::options::{self, Global, Threads};
use crate::output::Destination;
use crate::printer::Printer;
use crate::puzzle::{self, Constraints, NamedProblem, Problems};
use crate::session::Session;
use crate::shape::Shape;
use crate::show::{self, Show};
use crate::status::{self, Status};
use crate::watch::Watch;

/// From this size on the checker has use for threads, and the writing for a progress line.
const HUGE: Size = Size::new(1_000_000);

const DEFAULT_ALGORITHM: &str = "swap, or complete for a puzzle. To watch or to --start: min-conflicts, or backtrack for a tree or a puzzle";

const EXAMPLES: &str = "\
Examples:
  nqueens solve 8
  nqueens solve 1e6 --seed 7 --output board.txt
  nqueens solve 1e8 --format summary
  nqueens solve 8 --algorithm min-conflicts --trace
  nqueens solve 8 --algorithm hill-climbing --sideways 100 --restarts 0
  nqueens solve --start 0,2,1,3 --algorithm hill-climbing --trace
  nqueens solve 6 --algorithm backtrack --animate
  nqueens solve 8 --algorithm annealing --plot attacks.svg
  nqueens solve 20 --algorithm backtrack --format algebraic
  nqueens solve 8 --place b4 --block 0,3
  nqueens solve --puzzle puzzle.txt
  nqueens solve --puzzle puzzle.txt --explain
  nqueens solve --puzzle many.jsonl --json --timeout 10";

/// Print one solution
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES, args = options::for_task(Task::Solve, DEFAULT_ALGORITHM))]
#[command(args = [options::one_based(), options::seed(), options::timeout()])]
pub(crate) struct Args {
    /// The number of queens [default: ask]
    #[arg(value_parser = number::size, allow_negative_numbers = true)]
    n: Option<Size>,
    /// How to print the board [default: grid up to n = 40; list past that, and for many puzzles]
    #[arg(short, long, ignore_case = true, value_parser = Shape::parser(is_offered))]
    format: Option<Shape>,
    /// The same as --format json
    #[arg(long, conflicts_with = "format")]
    json: bool,
    /// Print the steps by which a person would solve the puzzle, and then the board, for n up to 50. With --format
    /// algebraic, squares have their names from chess
    #[arg(long, conflicts_with_all = ["trace", "animate", "tree", "plot"])]
    explain: bool,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    destination: Destination,
    #[command(flatten)]
    constraints: Constraints,
    #[command(flatten)]
    show: show::ShowArgs,
}

impl Args {
    fn question(&self, problem: OwnedProblem, shape: Option<Shape>) -> Question {
        let algebraic = shape == Some(Shape::Board(Format::Algebraic));
        if self.explain {
            Question::Explain { problem, limit: None, algebraic }
        } else {
            Question::Solve { problem }
        }
    }
}

fn is_offered(shape: Shape) -> bool {
    shape == Shape::Text || shape.is_for_boards()
}

pub(crate) fn run(args: &Args, mut options: Options, global: &Global) -> anyhow::Result<Status> {
    options.algorithm = options.algorithm.or(args.show.default_algorithm(args.constraints.are_given()));
    let shape =
        args.destination.shape(args.json.then_some(Shape::Json).or(args.format), is_offered, global)?;
    ensure!(
        !args.explain || !matches!(shape, Some(Shape::Csv | Shape::Board(Format::Svg))),
        "--explain prints sentences, which a table or a picture cannot hold. Write text, or use --json."
    );
    let n = args.n.or(options.start_board()?.map(|start| start.size()));
    let n = if n.is_none() && !args.constraints.are_given() { Some(ask()?) } else { n };
    let input = args.constraints.open(global)?;
    match args.constraints.problems(input.as_ref(), n, options.one_based)? {
        Problems::One(problem) => one(&problem, shape, args, options, global),
        Problems::Many(puzzles) => {
            ensure!(
                !args.show.are_given(),
                "--trace, --animate, --tree and --plot show one puzzle, and this file has many. Give each a file."
            );
            let shape = shape.unwrap_or(Shape::Board(Format::List));
            let printer = Printer::new(args.destination.open()?, shape, options.one_based);
            let ask = |problem| args.question(problem, Some(shape));
            puzzle::answer_each(puzzles, (ask, options), printer, &args.threads.pool()?, global)
        }
    }
}

fn one(
    problem: &NamedProblem,
    shape: Option<Shape>,
    args: &Args,
    options: Options,
    global: &Global,
) -> anyhow::Result<Status> {
    let (size, one_based) = (problem.size, options.one_based);
    let mut printer =
        Printer::of_boards(args.destination.open()?, (shape, usual_format(size)), size, one_based)?;
    // A remark on standard error would break a trace in JSON.
    let traces_json = args.show.trace && shape == Some(Shape::Json);
    let global = &Global { quiet: global.quiet || traces_json, ..*global };
    let pool =
        (size >= HUGE).then(|| args.threads.pool_of_at_most(Direction::ALL.len() as u64)).transpose()?;

    let session = Session::start(args.question(problem.to_owned_problem(), shape), options, global)?;
    let show = Show::start(&args.show, (Task::Solve, problem.as_problem()), &session, traces_json)?;
    let report = session.only(pool.as_ref(), show.as_ref());
    let is_stopped = report.as_ref().map_or(true, |report| report.reason().is_some_and(status::is_stop));
    let pictures = show.map_or(Ok(Vec::new()), |show| show.finish(is_stopped))?;
    drop(session);
    let report = report?;

    if traces_json {
        printer.finish_silently(&report, Some(problem), pictures)?;
        return Ok(Status::of_report(&report));
    }
    if size >= HUGE && report.reason().is_none() && !printer.out.is_terminal() {
        let is_list = matches!(printer.shape(), Shape::Board(Format::List) | Shape::Json);
        printer
            .out
            .show_progress(Watch::start("writing", None, global.quiet)?, is_list.then(|| list_length(size)));
    }
    let status = printer.finish_with(&report, Some(problem), pictures)?;
    if let (AnyReport::Solve(report), false) = (&report, shape == Some(Shape::Json)) {
        best_board(report).inspect(|best| global.note(best));
    }
    Ok(status)
}

fn usual_format(size: Size) -> Format {
    if size <= MAX_GRID { Format::Grid } else { Format::List }
}

/// How close a local search came, for standard error: only a solution is a result.
fn best_board(report: &SolveReport) -> Option<String> {
    let (best, mut picture) = (report.best.as_ref()?, Vec::new());
    Writer::new(usual_format(report.n)).one_based(report.one_based).write_board(&mut picture, best).ok()?;
    let (steps, restarts) = (counted(report.steps?, "step"), counted(report.restarts?, "restart"));
    let (pairs, picture) =
        (counted(report.attacking_pairs?, "attacking pair"), String::from_utf8_lossy(&picture));
    Some(format!("The best board in {steps} and {restarts} has {pairs}:\n{}", picture.trim_end()))
}

/// About how long a solution is as a list: each number below n comes once, with a comma and a space.
fn list_length(size: Size) -> u64 {
    let n = u64::from(size.get());
    3 * n + (1..10).map(|power| n.saturating_sub(10_u64.pow(power))).sum::<u64>()
}

fn ask() -> anyhow::Result<Size> {
    let _ = write!(io::stderr(), "How many queens to place? ");
    let mut answer = String::new();
    io::stdin().lock().take(1024).read_line(&mut answer).context("cannot read the answer")?;
    ensure!(!answer.trim().is_empty(), "no number was given. Type one, or pass it: nqueens solve 8");
    number::size(&answer).map_err(|refusal| anyhow!(refusal))
}
