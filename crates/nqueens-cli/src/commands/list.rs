//! `nqueens list` and `nqueens sample`, which print boards one after another.

use std::path::PathBuf;

use anyhow::bail;
use nqueens_formats::Format;
use nqueens_toolkit::{Options, Question, Size, Task};

use crate::number;
use crate::options::{self, Global, Threads};
use crate::output::{Destination, Output};
use crate::printer::Printer;
use crate::puzzle::{Constraints, NamedProblem, Problems};
use crate::session::Session;
use crate::shape::Shape;
use crate::show::{Show, ShowArgs};
use crate::status::Status;

const LIST_EXAMPLES: &str = "\
Examples:
  nqueens list 6
  nqueens list 8 --unique --format grid
  nqueens list 8 --unique -o twelve.svg
  nqueens list 4 --tree tree.svg
  nqueens list 20 --limit 3 --one-based
  nqueens list 8 --place a8 --format grid";

const SAMPLE_EXAMPLES: &str = "\
With up to 20 queens to place, or a puzzle with few solutions, every solution has exactly the same chance. Otherwise \
it has nearly the same, and a note says how nearly. Boards are independent, so one may come twice.

Examples:
  nqueens sample 8
  nqueens sample 18 --count 1000 --seed 1
  nqueens sample 100 --count 5 --json
  nqueens sample 12 --place a1 --format grid";

/// Print every solution, by default in lexicographic order unless there is a puzzle
#[derive(Debug, clap::Args)]
#[command(after_help = LIST_EXAMPLES, args = options::for_task(Task::List, "backtrack, or complete for a puzzle without --tree"))]
#[command(args = [options::one_based(), options::timeout()])]
pub(crate) struct ListArgs {
    /// The number of queens, up to 64 without a puzzle
    #[arg(value_parser = number::size, allow_negative_numbers = true, required_unless_present = "puzzle")]
    n: Option<Size>,
    /// Stop after K solutions
    #[arg(long, value_name = "K", value_parser = number::whole, allow_negative_numbers = true)]
    limit: Option<u64>,
    /// Also draw the tree of the search
    #[arg(long, value_name = "FILE.svg", conflicts_with = "unique")]
    tree: Option<PathBuf>,
    #[command(flatten)]
    listing: Listing,
}

/// Print solutions that are drawn fairly from all
#[derive(Debug, clap::Args)]
#[command(after_help = SAMPLE_EXAMPLES, args = [options::one_based(), options::seed(), options::timeout()])]
pub(crate) struct SampleArgs {
    /// The number of queens, up to 2,000
    #[arg(value_parser = number::size, allow_negative_numbers = true, required_unless_present = "puzzle")]
    n: Option<Size>,
    /// How many boards to print
    #[arg(long, value_name = "K", default_value = "1", value_parser = number::whole, allow_negative_numbers = true)]
    count: u64,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    listing: Listing,
}

#[derive(Debug, clap::Args)]
struct Listing {
    /// How to print each board; svg puts them all on one sheet [default: list]
    #[arg(short, long, ignore_case = true, value_parser = Shape::parser(Shape::is_for_boards))]
    format: Option<Shape>,
    /// The same as --format json: one object a line
    #[arg(long, conflicts_with = "format")]
    json: bool,
    #[command(flatten)]
    destination: Destination,
    #[command(flatten)]
    constraints: Constraints,
}

pub(crate) fn list(args: &ListArgs, mut options: Options, global: &Global) -> anyhow::Result<Status> {
    let shown = ShowArgs::only_tree(args.tree.clone());
    options.algorithm = options.algorithm.or(shown.default_algorithm(args.listing.constraints.are_given()));
    let (problem, mut printer) = args.listing.open("list", args.n, options.one_based, global)?;
    let question = Question::List { problem: problem.to_owned_problem(), limit: args.limit };
    let session = Session::start(question, options, global)?;
    session.watch.clear_if(printer.out.is_terminal());
    let show = Show::start(&shown, (Task::List, problem.as_problem()), &session, false)?;
    let listed = session.each(None, show.as_ref(), |report| printer.print(&report, Some(&problem)));
    let mut files = show.map_or(Ok(Vec::new()), |show| show.finish(listed.is_err()))?;
    drop(session);
    files.push(listed.and_then(|()| printer.into_output())?);
    Output::finish_all(files).map(|()| Status::Done)
}

pub(crate) fn sample(args: &SampleArgs, options: Options, global: &Global) -> anyhow::Result<Status> {
    let (problem, mut printer) = args.listing.open("sample", args.n, options.one_based, global)?;
    let (pool, count) = (args.threads.pool()?, args.count);
    let session =
        Session::start(Question::Sample { problem: problem.to_owned_problem(), count }, options, global)?;
    session.watch.clear_if(printer.out.is_terminal());
    session.each(Some(&pool), None, |report| printer.print(&report, Some(&problem)))?;
    drop(session);
    printer.into_output()?.finish().map(|()| Status::Done)
}

impl Listing {
    fn open(
        &self,
        command: &str,
        n: Option<Size>,
        one_based: bool,
        global: &Global,
    ) -> anyhow::Result<(NamedProblem, Printer)> {
        let input = self.constraints.open(global)?;
        let Problems::One(problem) = self.constraints.problems(input.as_ref(), n, one_based)? else {
            bail!("the file of --puzzle has a second puzzle, and {command} takes one. Give each a file.");
        };
        let asked = self.json.then_some(Shape::Json).or(self.format);
        let shape = self.destination.shape(asked, Shape::is_for_boards, global)?;
        let printer =
            Printer::of_boards(self.destination.open()?, (shape, Format::List), problem.size, one_based)?;
        let printer = printer.for_several(problem.size, 0, "")?;
        // An id names one answer, and these are many.
        Ok((NamedProblem { id: None, ..problem }, printer))
    }
}
