//! `nqueens list`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{bail, ensure};
use nqueens_board::Size;
use nqueens_toolkit::{Algorithm, Solver, Task};

use crate::listing::Listing;
use crate::options::{Force, Global, Timeout};
use crate::output::Destination;
use crate::puzzle::{self, Constraints, Problems};
use crate::show::{self, Show, Style};
use crate::status::Status;
use crate::watch::{self, Watch};
use crate::{algorithm, number};

const EXAMPLES: &str = "\
Examples:
  nqueens list 6
  nqueens list 8 --unique --format grid
  nqueens list 8 --unique -o twelve.svg
  nqueens list 4 --tree tree.svg
  nqueens list 20 --limit 3 --one-based
  nqueens list 8 --place a8 --format grid";

/// Print every solution, by default in lexicographic order unless there is a puzzle
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The number of queens, up to 64 without a puzzle
    #[arg(value_parser = number::size, allow_negative_numbers = true, required_unless_present = "puzzle")]
    n: Option<Size>,
    /// How to search [default: backtrack, or complete for a puzzle]
    #[arg(short, long, value_name = "NAME", ignore_case = true)]
    #[arg(value_parser = algorithm::parser(|one| one.can(Task::List)))]
    algorithm: Option<Algorithm>,
    /// Stop after K solutions
    #[arg(long, value_name = "K", value_parser = number::whole, allow_negative_numbers = true)]
    limit: Option<u64>,
    /// Print only the first of the boards that are the same when turned or flipped
    #[arg(long)]
    unique: bool,
    /// Also draw the tree of the search
    #[arg(long, value_name = "FILE.svg", conflicts_with = "unique")]
    tree: Option<PathBuf>,
    #[command(flatten)]
    listing: Listing,
    #[command(flatten)]
    timeout: Timeout,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    destination: Destination,
    #[command(flatten)]
    constraints: Constraints,
}

pub(crate) fn run(args: &Args, global: &Global) -> anyhow::Result<Status> {
    let input = args.constraints.open(global)?;
    let Problems::One(posed) = args.constraints.problems(input.as_ref(), args.n, args.listing.one_based)?
    else {
        bail!("the file of --puzzle has a second puzzle, and list takes one. Give each a file.");
    };
    let solver = Solver::new().algorithm(args.algorithm).unique(args.unique).force(args.force.force);
    let algorithm = solver.algorithm_for(Task::List, posed.problem())?;
    let shown = show::Options::only_tree(args.tree.clone());
    ensure!(
        args.tree.is_none() || posed.puzzle.is_none(),
        "--tree takes no puzzle: it is for an empty board"
    );
    shown.check(algorithm, posed.size)?;
    let format = args.listing.format(&args.destination, posed.size)?;
    let mut out = args.destination.open()?;
    args.destination.note_format(format, global);
    // On a terminal the boards themselves show the progress.
    let watch = Watch::start("listing", args.timeout.timeout, global.quiet || out.is_terminal())?;
    let start = || Show::start(&shown, (algorithm, posed.size), Style::default(), &args.destination, &watch);
    let show = shown.are_given().then(start).transpose()?;
    let boards = match &show {
        Some(show) => solver.observer(show).solutions(posed.problem())?,
        None => solver.observer(&watch).solutions(posed.problem())?,
    };
    let printed = args.listing.print(format, boards, posed.puzzle.as_ref(), args.limit, &mut out)?;
    show.map(Show::finish).transpose()?;
    drop(watch);
    let printed = match printed {
        Ok(printed) => printed,
        Err(error) => return out.flush().map(|()| watch::cut_short(error))?,
    };
    out.finish()?;
    if printed == 0 && args.limit != Some(0) {
        let why = posed.puzzle.map(|puzzle| puzzle::no_solution(&puzzle, args.listing.one_based));
        global.note(why.as_deref().unwrap_or("there is no solution"));
    }
    Ok(Status::Done)
}
