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
    let solver = solver.backend(args.backend);
    let input = args.constraints.open(global)?;
    match args.constraints.problems(input.as_ref(), args.n, args.one_based)? {
        problems if args.approximate => approximate::run(problems, args, global),
        Problems::One(posed) => one(&posed, solver, args, global),
        Problems::Many(_) if args.long.estimate => {
            bail!("--estimate takes one puzzle, and this file has many.")
        }
        Problems::Many(puzzles) => many(puzzles, solver, args, global),
    }
}

fn one(posed: &Posed, solver: Solver, args: &Args, global: &Global) -> anyhow::Result<Status> {
    if let Some(puzzle) = posed.puzzle.as_ref().filter(|_| args.long.estimate) {
        return estimate::of_puzzle((posed, puzzle), solver, args, global);
    }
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
    let of_units = args.long.given();
    if args.constraints.are_given() {
        let Some(option) = of_units else { return Ok(()) };
        bail!("{option} serves only the count of an empty board. Leave it out to count a puzzle.");
    }
    let option =
        of_units.or(args.long.estimate.then_some("--estimate")).or(args.backend.map(|_| "--backend"));
    if let Some((option, other)) = option.zip(args.algorithm.filter(|&one| one != Algorithm::ColorSplit)) {
        bail!("{option} serves only color-split, and not {other}. Leave out {option} or --algorithm.");
    }
    let overwritten = args.long.ledger.as_deref().is_some_and(|ledger| args.destination.is(ledger));
    ensure!(!overwritten, "--output would replace the ledger. Name another file.");
    Ok(())
}
