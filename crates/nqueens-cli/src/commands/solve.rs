//! `nqueens solve`.

mod answer;
mod huge;
mod replay;
mod show;

use std::io::{self, BufRead, Read, Write};

use anyhow::{Context, anyhow, ensure};
use nqueens_board::{Observer, Outcome, Puzzle, Size};
use nqueens_formats::Format;
use nqueens_minconflicts::Method;

use self::answer::{Answer, Shape};
use self::huge::Phases;
use crate::algorithm::{Algorithm, Task};
use crate::exhaustive::{Exhaustive, Force};
use crate::number;
use crate::options::{Global, Seed, Threads, Timeout};
use crate::output::Destination;
use crate::puzzle::{self, Constraints, Plan, Request};
use crate::status::Status;
use crate::watch::{self, Watch};

/// The largest board that prints as a grid unless asked to.
pub(crate) const MAX_GRID: Size = Size::new(40);

const EXAMPLES: &str = "\
Examples:
  nqueens solve 8
  nqueens solve 1e6 --seed 7 --output board.txt
  nqueens solve 1e8 --format summary
  nqueens solve 8 --algorithm min-conflicts --trace
  nqueens solve 6 --algorithm backtrack --animate
  nqueens solve 20 --algorithm backtrack --format algebraic
  nqueens solve 8 --place b4 --block 0,3
  nqueens solve --puzzle puzzle.txt";

/// Print one solution
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The number of queens [default: ask]
    #[arg(value_parser = number::size, allow_negative_numbers = true)]
    n: Option<Size>,
    /// How to search [default: swap; complete with a puzzle; min-conflicts with --trace or --animate]
    #[arg(short, long, value_name = "NAME", ignore_case = true)]
    algorithm: Option<Algorithm>,
    /// How to print the board [default: grid up to n = 40, then list]
    #[arg(short, long, ignore_case = true, value_parser = Shape::parser())]
    format: Option<Shape>,
    /// The same as --format json
    #[arg(long, conflicts_with = "format")]
    json: bool,
    /// Count rows and columns from 1
    #[arg(long)]
    one_based: bool,
    /// Let a local search give up after this many steps, with exit code 3
    #[arg(long, value_name = "STEPS", value_parser = number::whole, allow_negative_numbers = true)]
    max_steps: Option<u64>,
    /// Run min-conflicts as textbooks give it: a random start, and any queen picked, attacked or not
    #[arg(long)]
    textbook: bool,
    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    timeout: Timeout,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    destination: Destination,
    #[command(flatten)]
    constraints: Constraints,
    #[command(flatten)]
    show: show::Options,
}

pub(crate) fn run(args: &Args, global: &Global) -> anyhow::Result<Status> {
    let Args { algorithm, one_based, max_steps, .. } = *args;
    let (plan, task) = (Plan { algorithm, max_steps }, Task::Solve);
    let mut algorithm = args.algorithm()?;
    let n = if args.n.is_none() && !args.constraints.are_given() { Some(ask()?) } else { args.n };
    let puzzle = args
        .constraints
        .puzzle(Request { task, n, algorithm: args.algorithm, unique: false, one_based }, global)?;
    let size = puzzle.as_ref().map(Puzzle::size).or(n).context("the number of queens is missing")?;
    if let Some(puzzle) = &puzzle {
        algorithm = plan.first_algorithm(puzzle)?;
    }
    let asked = args.json.then_some(Shape::Board(Format::Json)).or(args.format);
    let asked = asked.or(args.destination.is_svg().then_some(Shape::Board(Format::Svg)));
    if let Some(Shape::Board(format)) = asked {
        format.check_size(size)?;
    }
    let method = args.method(algorithm);
    ensure!(
        method.is_some() || max_steps.is_none(),
        "--max-steps limits min-conflicts and swap. Limit {algorithm} with --timeout."
    );
    args.show.check(size)?;
    let (out, pool) = (args.destination.open()?, huge::pool(size, &args.threads)?);
    // A trace is its own progress.
    let watch = Watch::start("solving", args.timeout.timeout, global.quiet || args.show.are_given())?;
    if puzzle.is_none() && (method.is_some() || algorithm == Algorithm::Construct) {
        huge::ensure_room(algorithm, method, size)?;
    }
    let seed = method.map(|_| args.seed.get(global)).transpose()?;
    let seed = seed.or(args.seed.seed.filter(|_| puzzle.is_some()));

    let (phases, started) = (Phases::new(&watch, algorithm), watch.seconds());
    let (mut outcome, work) = match &puzzle {
        Some(puzzle) => (plan.solve(puzzle, &mut algorithm, seed.unwrap_or(0), &watch), None),
        None if algorithm == Algorithm::Construct => (huge::construct(size, &watch)?, None),
        None if args.show.are_given() => {
            let show = args.show.start(size, one_based, &watch);
            let found = args.search(algorithm, size, seed, &show)?;
            show.finish()?;
            found
        }
        None if size < huge::FROM => args.search(algorithm, size, seed, &watch)?,
        None => args.search(algorithm, size, seed, &phases.search())?,
    };
    let seconds = ((watch.seconds() - started) * 1e6).round() / 1e6;
    if let Outcome::Solved(board) = &outcome {
        let obeyed = |puzzle: &Puzzle| Ok(puzzle.is_solved_by(board));
        match puzzle.as_ref().map_or_else(|| phases.check(board, pool.as_ref()), obeyed) {
            Ok(passed) => ensure!(
                passed && board.size() == size,
                "{algorithm} gave a board that failed the checker. Please report this bug."
            ),
            Err(reason) => outcome = Outcome::Undecided(reason),
        }
    }
    drop(watch);

    let (puzzle, shape) = (puzzle.as_ref(), asked.unwrap_or(Shape::default_for(size, &out)));
    let answer = Answer { size, puzzle, algorithm, seed, work, seconds, shape, one_based };
    let (status, word) = match outcome {
        Outcome::Solved(board) => return answer.solved(&board, out, global),
        Outcome::Impossible if let Some(puzzle) = puzzle => {
            (Status::No.because(puzzle::no_solution(puzzle, one_based)), "impossible")
        }
        Outcome::Impossible => (Status::No.because(format_args!("n = {size} has no solution")), "impossible"),
        Outcome::Undecided(reason) => (watch::undecided(reason)?, "undecided"),
    };
    answer.unsolved(word, out)?;
    Ok(status)
}

impl Args {
    /// The algorithm for an empty board. Refuses options that it cannot serve.
    fn algorithm(&self) -> anyhow::Result<Algorithm> {
        let classic = self.textbook || self.show.are_given();
        ensure!(
            !(classic && self.constraints.are_given()),
            "--trace, --animate and --textbook take no puzzle: they are for an empty board"
        );
        let default = if classic { Algorithm::MinConflicts } else { Algorithm::Swap };
        let algorithm = self.algorithm.unwrap_or(default).able_to(Task::Solve)?;
        ensure!(
            !self.textbook || algorithm == Algorithm::MinConflicts,
            "--textbook is a variant of min-conflicts, not of {algorithm}. Leave out one of the two."
        );
        ensure!(
            !classic || matches!(algorithm, Algorithm::MinConflicts | Algorithm::Backtrack),
            "{algorithm} has no steps to show. These have: backtrack, min-conflicts."
        );
        Ok(algorithm)
    }

    fn method(&self, algorithm: Algorithm) -> Option<Method> {
        match algorithm {
            Algorithm::MinConflicts if self.textbook => Some(Method::Textbook),
            Algorithm::MinConflicts => Some(Method::MinConflicts),
            Algorithm::Swap => Some(Method::Swap),
            _ => None,
        }
    }

    /// Searches an empty board. A local search also gives its steps and restarts.
    fn search(
        &self,
        algorithm: Algorithm,
        size: Size,
        seed: Option<u64>,
        observer: &impl Observer,
    ) -> anyhow::Result<(Outcome, Option<(u64, u64)>)> {
        let Some((method, seed)) = self.method(algorithm).zip(seed) else {
            return Ok((Exhaustive::new(algorithm, size, &self.force)?.solve(observer), None));
        };
        let solver = nqueens_minconflicts::Solver::new().method(method).seed(seed).observer(observer);
        let run = solver.max_steps(self.max_steps.unwrap_or(u64::MAX)).run(size);
        Ok((run.outcome, Some((run.steps, run.restarts))))
    }
}

fn ask() -> anyhow::Result<Size> {
    let _ = write!(io::stderr(), "How many queens to place? ");
    let mut answer = String::new();
    io::stdin().lock().take(1024).read_line(&mut answer).context("cannot read the answer")?;
    ensure!(!answer.trim().is_empty(), "no number was given. Type one, or pass it: nqueens solve 8");
    number::size(&answer).map_err(|refusal| anyhow!(refusal))
}
