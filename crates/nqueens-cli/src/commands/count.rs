//! `nqueens count`.

mod approximate;
mod args;
mod estimate;
mod long;
mod recording;
mod total;
mod units;

use anyhow::{bail, ensure};
use nqueens_board::Unfinished;
use nqueens_toolkit::{Algorithm, Solver, Task};

pub(crate) use self::args::Args;
use self::total::Total;
use crate::options::Global;
use crate::output::text_or_json;
use crate::puzzle::{self, Posed, Problems, Reply, Stream};
use crate::status::Status;
use crate::watch::Watch;

pub(crate) fn run(args: &Args, global: &Global) -> anyhow::Result<Status> {
    refuse_misplaced_options(args)?;
    args.destination.note_format(text_or_json(args.json), global);
    let solver = Solver::new().algorithm(args.algorithm).unique(args.unique).force(args.force.force);
    let input = args.constraints.open(global)?;
    match args.constraints.problems(input.as_ref(), args.n, args.one_based)? {
        problems if args.approximate => approximate::run(problems, args, global),
        Problems::One(posed) => one(&posed, solver, args, global),
        Problems::Many(puzzles) => many(puzzles, solver, args, global),
    }
}

fn one(posed: &Posed, solver: Solver, args: &Args, global: &Global) -> anyhow::Result<Status> {
    // This one runs unit by unit, so that it can be estimated, shared out and resumed.
    if solver.algorithm_for(Task::Count, posed.problem())? == Algorithm::ColorSplit && posed.puzzle.is_none()
    {
        return if args.long.estimate {
            estimate::run(posed.size, args, global)
        } else {
            units::run(posed.size, args, global)
        };
    }
    let (out, pool) = (args.destination.open()?, args.threads.pool()?);
    let watch = args.timeout.watch("counting", global)?;
    let count = pool.install(|| solver.observer(&watch).run_count(posed.problem()))?;
    drop(watch);
    Total::from(count).print(posed, args, out)
}

fn many(puzzles: Stream<'_>, solver: Solver, args: &Args, global: &Global) -> anyhow::Result<Status> {
    let (out, pool) = (args.destination.open()?, args.threads.pool()?);
    // On a terminal the results themselves show the progress.
    let watch = Watch::of_many("counting", global.quiet || out.is_terminal())?;
    let solver = solver.timeout(args.timeout.timeout).observer(&watch);
    puzzle::answer_each(puzzles, (&pool, &watch), (out, "", args.json.then_some("count")), |posed| {
        let total = Total::from(solver.run_count(posed.problem())?);
        let (status, text) = match total.count {
            Ok(count) => (Status::Done, count.to_string()),
            Err(Unfinished::Stopped) => (Status::Undecided, "undecided".to_owned()),
            Err(other) => return Err(other.into()),
        };
        Ok(Reply::line(status, if args.json { total.json(posed, args, None).to_string() } else { text }))
    })
}

fn refuse_misplaced_options(args: &Args) -> anyhow::Result<()> {
    let Some(option) = args.long.given().or(args.backend.map(|_| "--backend")) else { return Ok(()) };
    ensure!(
        !args.constraints.are_given(),
        "{option} serves only the count of an empty board. Leave it out to count a puzzle."
    );
    if let Some(other) = args.algorithm.filter(|&algorithm| algorithm != Algorithm::ColorSplit) {
        bail!("{option} serves only color-split, and not {other}. Leave out {option} or --algorithm.");
    }
    let overwritten = args.long.ledger.as_deref().is_some_and(|ledger| args.destination.is(ledger));
    ensure!(!overwritten, "--output would replace the ledger. Name another file.");
    Ok(())
}
