//! Printing a count.

use nqueens_board::Unfinished;
use nqueens_toolkit::{Algorithm, Backend, Count};
use serde_json::{Value, json};

use super::args::Args;
use crate::number::to_microseconds;
use crate::output::Output;
use crate::puzzle::{self, Posed};
use crate::status::Status;
use crate::{published, watch};

/// A count, finished or not.
#[derive(Clone, Copy, Debug)]
pub(super) struct Total {
    pub(super) count: Result<u128, Unfinished>,
    pub(super) algorithm: Algorithm,
    pub(super) backend: Option<Backend>,
    /// The plan's version, for a count in units.
    pub(super) plan: Option<u32>,
    pub(super) threads: usize,
    pub(super) nodes: Option<u64>,
    pub(super) seconds: f64,
}

impl From<Count> for Total {
    fn from(Count { total, algorithm, backend, threads, nodes, seconds, .. }: Count) -> Self {
        Self { count: total, algorithm, backend, plan: None, threads, nodes, seconds }
    }
}

impl Total {
    /// Every count has the same fields. What is not known is null.
    pub(super) fn json(&self, posed: &Posed, args: &Args, matches_published: Option<bool>) -> Value {
        let mut object = json!({
            "n": posed.size.get(), "count": self.count.ok().map(|count| count.to_string()), "unique": args.unique,
            "algorithm": self.algorithm.name(), "backend": self.backend.map(Backend::name), "plan": self.plan,
            "threads": self.threads, "seconds": to_microseconds(self.seconds),
            "matches_published": matches_published, "nodes": self.nodes,
        });
        if let Some(shard) = args.long.shard {
            (object["shard"], object["units"], object["thirds"]) =
                (json!(shard.to_string()), Value::Null, Value::Null);
        }
        puzzle::with_id(object, posed.id.as_ref())
    }

    /// Prints the count, or says why there is none. One that differs from the published count is never printed bare.
    pub(super) fn print(&self, posed: &Posed, args: &Args, out: Output) -> anyhow::Result<Status> {
        let (status, matches_published) = match self.count {
            Err(reason) => (watch::undecided(reason)?, None),
            Ok(_) if posed.puzzle.is_some() => (Status::Done, None),
            Ok(count) => match published::compare(posed.size, args.unique, count) {
                Ok(matches) => (Status::Done, matches),
                Err(mismatch) => (Status::No.because(mismatch), Some(false)),
            },
        };
        match self.count {
            _ if args.json => out.finish_with(self.json(posed, args, matches_published))?,
            Ok(count) if status == Status::Done => out.finish_with(count)?,
            _ => {}
        }
        Ok(status)
    }
}
