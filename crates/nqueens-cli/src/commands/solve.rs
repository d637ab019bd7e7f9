//! `nqueens solve`.

mod answer;
mod args;
mod huge;

use std::io::{self, BufRead, Read, Write};

use anyhow::{Context, anyhow, ensure};
use nqueens_board::{Outcome, Puzzle, Size, Unfinished};
use nqueens_formats::Format;
use nqueens_toolkit::{Algorithm, Solver, Task};

use self::answer::{Answer, Shape};
pub(crate) use self::args::Args;
pub(crate) use crate::chessboard::MAX_GRID;
use crate::number;
use crate::options::Global;
use crate::puzzle::{self, Posed, Problems, Reply, Stream};
use crate::show::{Show, Style};
use crate::status::Status;
use crate::watch::{self, Watch};

pub(crate) fn run(args: &Args, global: &Global) -> anyhow::Result<Status> {
    let (solver, global) = (args.solver()?, &Global { quiet: global.quiet || args.traces_json(), ..*global });
    let n = if args.n.is_none() && !args.constraints.are_given() { Some(ask()?) } else { args.n };
    let input = args.constraints.open(global)?;
    match args.constraints.problems(input.as_ref(), n, args.one_based)? {
        Problems::One(mut posed) => {
            // The complete search's board is drawn as the answer to a puzzle, even to one without clues.
            if posed.puzzle.is_none() && args.algorithm == Some(Algorithm::Complete) {
                posed.puzzle = Some(Puzzle::new(posed.size)?);
            }
            one(&posed, solver, args, global)
        }
        Problems::Many(puzzles) => many(puzzles, solver, args, global),
    }
}

fn one(posed: &Posed, solver: Solver, args: &Args, global: &Global) -> anyhow::Result<Status> {
    let (size, one_based) = (posed.size, args.one_based);
    let algorithm = solver.algorithm_for(Task::Solve, posed.problem())?;
    args.show.check(algorithm, size)?;
    let out = args.destination.open()?;
    let shape = args.shape().unwrap_or(Shape::default_for(size, &out));
    shape.check_size(size)?;
    args.destination.note_format(shape, global);
    let _pool = huge::pool(size, &args.threads)?;
    // A trace is its own progress.
    let watch = Watch::start("solving", args.timeout.timeout, global.quiet || args.show.are_given())?;
    if posed.puzzle.is_none() {
        huge::ensure_room(algorithm, size)?;
    }
    let solver = seeded(solver, algorithm, args, global)?;
    let run = if args.show.are_given() {
        let style = Style { json: args.traces_json(), one_based };
        let show = Show::start(&args.show, (algorithm, size), style, &args.destination, &watch)?;
        let run = solver.observer(&show).run(posed.problem())?;
        show.finish().map(|()| run)?
    } else {
        solver.observer(&watch).run(posed.problem())?
    };
    drop(watch);

    let status = match (&run.outcome, &posed.puzzle) {
        (Outcome::Solved(_), _) => Status::Done,
        (Outcome::Impossible, _) if args.traces_json() => Status::No,
        (Outcome::Undecided(Unfinished::Stopped | Unfinished::OutOfSteps), _) if args.traces_json() => {
            Status::Undecided
        }
        (Outcome::Impossible, Some(puzzle)) => Status::No.because(puzzle::no_solution(puzzle, one_based)),
        (Outcome::Impossible, None) => Status::No.because(format_args!("n = {size} has no solution")),
        (Outcome::Undecided(Unfinished::OutOfSteps), _)
            if run.best.is_some() && run.steps != args.tuning.max_steps =>
        {
            Status::Undecided.because("undecided: no attempt found a solution. Allow more with --restarts.")
        }
        (&Outcome::Undecided(reason), _) => watch::undecided(reason)?,
    };
    let answer = Answer { posed, run: &run, shape, one_based };
    // Only JSON has a way to say that there is no board.
    if status != Status::Done && shape != Shape::Board(Format::Json) {
        answer.best_board().inspect(|best| global.note(best));
        return Ok(status);
    }
    Ok(huge::write(&answer, out, global)?.or_worse(status))
}

fn many(puzzles: Stream<'_>, solver: Solver, args: &Args, global: &Global) -> anyhow::Result<Status> {
    let shape = args.shape().unwrap_or(Shape::Board(Format::List));
    let separator = shape.separator().with_context(|| {
        format!("a {shape} file holds one board, and there are several puzzles. Choose another --format.")
    })?;
    let (out, pool) = (args.destination.open()?, args.threads.pool()?);
    args.destination.note_format(shape, global);
    // On a terminal the results themselves show the progress.
    let watch = Watch::of_many("solving", global.quiet || out.is_terminal())?;
    let solver = solver.timeout(args.timeout.timeout);
    let json_field = (shape == Shape::Board(Format::Json)).then_some("columns");
    puzzle::answer_each(puzzles, (&pool, &watch), (out, separator, json_field), |posed| {
        shape.check_size(posed.size)?;
        let algorithm = solver.algorithm_for(Task::Solve, posed.problem())?;
        let run = seeded(solver.clone(), algorithm, args, global)?.observer(&watch).run(posed.problem())?;
        let status = match run.outcome {
            Outcome::Solved(_) => Status::Done,
            Outcome::Impossible => Status::No,
            Outcome::Undecided(Unfinished::Stopped | Unfinished::OutOfSteps) => Status::Undecided,
            Outcome::Undecided(other) => return Err(other.into()),
        };
        let mut text: Vec<u8> = Vec::new();
        Answer { posed, run: &run, shape, one_based: args.one_based }.write(&mut text)?;
        Ok(Reply { status, text })
    })
}

/// Draws a seed only for an algorithm that needs one.
fn seeded(solver: Solver, algorithm: Algorithm, args: &Args, global: &Global) -> anyhow::Result<Solver> {
    Ok(solver.seed(if algorithm.is_random() { Some(args.seed.get(global)?) } else { args.seed.seed }))
}

fn ask() -> anyhow::Result<Size> {
    let _ = write!(io::stderr(), "How many queens to place? ");
    let mut answer = String::new();
    io::stdin().lock().take(1024).read_line(&mut answer).context("cannot read the answer")?;
    ensure!(!answer.trim().is_empty(), "no number was given. Type one, or pass it: nqueens solve 8");
    number::size(&answer).map_err(|refusal| anyhow!(refusal))
}
