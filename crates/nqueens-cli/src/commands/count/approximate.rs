//! `nqueens count --approximate`.

use std::time::Instant;

use nqueens_board::Unfinished;
use nqueens_toolkit::{Error, Estimate, Solver};
use serde_json::json;

use super::args::Args;
use crate::number::to_microseconds;
use crate::options::Global;
use crate::puzzle::{self, Posed, Problems, Reply};
use crate::status::Status;
use crate::watch::{self, Watch};
use crate::{deadline, signals};

pub(super) fn run(problems: Problems<'_>, args: &Args, global: &Global) -> anyhow::Result<Status> {
    let (out, pool, seed) = (args.destination.open()?, args.threads.pool()?, args.seed.get(global)?);
    let posed = match problems {
        Problems::One(posed) => posed,
        Problems::Many(puzzles) => {
            let watch = Watch::of_many("estimating", global.quiet || out.is_terminal())?;
            let solver = Solver::new().timeout(args.timeout.timeout).observer(&watch);
            return puzzle::answer_each(
                puzzles,
                (&pool, &watch),
                (out, "", args.json.then_some("log10")),
                |posed| {
                    let (estimate, line) = approximate(&solver, posed, seed, args)?;
                    Ok(Reply::line(estimate.map_or(Status::Undecided, |_| Status::Done), line))
                },
            );
        }
    };
    let watch = args.timeout.watch("estimating", global)?;
    let solver = Solver::new().timeout(args.timeout.timeout.map(deadline::left_for_search)).observer(&watch);
    let (estimate, line) = pool.install(|| approximate(&solver, &posed, seed, args))?;
    drop(watch);
    if estimate.is_ok() || args.json {
        out.finish_with(line)?;
    }
    match estimate {
        _ if signals::exit_code().is_some() => watch::undecided(Unfinished::Stopped),
        Ok(estimate) => {
            if args.precision.is_some_and(|precision| estimate.relative_error() > precision) {
                global.note("note: the time ran out before the precision was reached. Allow more with --timeout.");
            }
            Ok(Status::Done)
        }
        Err(Error::NoSolution) => Ok(Status::Undecided.because(
            "undecided: no solution was found, so there is nothing to estimate. Leave out --approximate to count exactly.",
        )),
        Err(_) if posed.problem().puzzle().is_none() => Ok(Status::Undecided
            .because("undecided: too few solutions were found in the time. Allow more with --timeout.")),
        Err(_) => Ok(Status::Undecided.because(
            "undecided: too few solutions were found in the time. Allow more with --timeout, or ask `nqueens solve` \
             whether there are any.",
        )),
    }
}

/// The estimate or why there is none, and the line for it. The outer error is a refusal.
fn approximate(
    solver: &Solver<&Watch>,
    posed: &Posed,
    seed: u64,
    args: &Args,
) -> Result<(Result<Estimate, Error>, String), Error> {
    let started = Instant::now();
    let estimate = match solver.clone().seed(seed).approximate_count(posed.problem(), args.precision) {
        found @ (Ok(_) | Err(Error::NoSolution | Error::Unfinished(Unfinished::Stopped))) => found,
        Err(refusal) => return Err(refusal),
    };
    let found = estimate.as_ref().ok();
    let line = if args.json {
        let object = json!({
            "n": posed.size.get(), "log10": found.map(Estimate::log10),
            "relative_error": found.map(Estimate::relative_error), "seed": seed,
            "seconds": to_microseconds(started.elapsed().as_secs_f64()),
        });
        puzzle::with_id(object, posed.id.as_ref()).to_string()
    } else {
        found.map_or_else(|| "undecided".to_owned(), Estimate::to_string)
    };
    Ok((estimate, line))
}
