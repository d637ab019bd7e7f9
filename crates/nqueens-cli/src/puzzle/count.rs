//! `count` with a puzzle.

use nqueens_board::Puzzle;
use serde_json::json;

use crate::algorithm::Algorithm;
use crate::commands::count::unfinished;
use crate::options::{Global, Threads, Timeout};
use crate::output::Destination;
use crate::status::Status;

pub(crate) fn count(
    puzzle: &Puzzle,
    as_json: bool,
    threads: &Threads,
    timeout: &Timeout,
    destination: &Destination,
    global: &Global,
) -> anyhow::Result<Status> {
    let (out, pool) = (destination.open()?, threads.pool()?);
    let watch = timeout.watch("counting", global)?;
    let counted = pool.install(|| nqueens_complete::Solver::new().observer(&watch).count(puzzle));
    let seconds = watch.seconds();
    drop(watch);
    match counted {
        Err(reason) => return unfinished(reason, puzzle.size(), as_json, out),
        // The search picks its own kernel, and no count of a puzzle is published.
        Ok(count) if as_json => out.finish_with(json!({
            "n": puzzle.size().get(), "count": count.to_string(), "algorithm": Algorithm::Complete.to_string(),
            "backend": null, "threads": pool.current_num_threads(), "seconds": seconds, "matches_published": null,
        }))?,
        Ok(count) => out.finish_with(count)?,
    }
    Ok(Status::Done)
}
