//! Printing a count.

use nqueens_board::{Size, Unfinished};
use nqueens_colorsplit::Backend;
use serde_json::json;

use super::args::Args;
use crate::algorithm::Algorithm;
use crate::output::Output;
use crate::status::Status;
use crate::{published, watch};

/// Says why there is no count. In JSON that is a null.
pub(crate) fn unfinished(
    reason: Unfinished,
    size: Size,
    as_json: bool,
    out: Output,
) -> anyhow::Result<Status> {
    let status = watch::undecided(reason)?;
    if as_json {
        out.finish_with(json!({"n": size.get(), "count": null}))?;
    }
    Ok(status)
}

/// A finished count.
#[derive(Clone, Copy, Debug)]
pub(super) struct Total {
    pub(super) size: Size,
    pub(super) count: u128,
    pub(super) algorithm: Algorithm,
    pub(super) backend: Option<Backend>,
    pub(super) threads: usize,
    pub(super) seconds: f64,
}

/// A count that differs from the published one is never printed bare.
pub(super) fn print(total: Total, args: &Args, out: Output) -> anyhow::Result<Status> {
    let compared = published::compare(total.size, args.unique, total.count);
    if args.json {
        out.finish_with(json!({
            "n": total.size.get(), "count": total.count.to_string(), "unique": args.unique,
            "algorithm": total.algorithm.to_string(), "backend": total.backend.map(Backend::name),
            "threads": total.threads, "seconds": total.seconds,
            "matches_published": *compared.as_ref().unwrap_or(&Some(false)),
        }))?;
    } else if compared.is_ok() {
        out.finish_with(total.count)?;
    }
    Ok(compared.map_or_else(|mismatch| Status::No.because(mismatch), |_| Status::Done))
}
