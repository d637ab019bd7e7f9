//! One part of a count, for one machine.

use nqueens_board::{Instant, Observer, Size};
use nqueens_colorsplit::Shard;
use serde::Serialize;

use super::compare_with_published;
use crate::error::Error;
use crate::message::{Message, Remedy};
use crate::problem::{Problem, Task};
use crate::registry::Algorithm;
use crate::report::{Ending, Status, as_text};
use crate::solver::Solver;
use crate::value;

/// The sum of one shard. It has no `count`, so that it cannot pass for the total.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
#[must_use]
pub struct ShardReport {
    /// The size.
    #[serde(with = "value")]
    pub n: Size,
    /// The shard.
    #[serde(with = "value")]
    pub shard: Shard,
    /// How many units it has, once all are counted.
    pub units: Option<u64>,
    /// Their sum, in thirds of a solution. The shards of one plan add up to three times the count.
    #[serde(serialize_with = "as_text")]
    pub thirds: Option<u128>,
    /// The vector kernel.
    pub backend: &'static str,
    /// The plan's version, unless the time ran out while the ledger was read.
    pub plan: Option<u32>,
    /// How many threads it had.
    pub threads: usize,
    /// Its time.
    pub seconds: f64,
    /// Whether it was finished.
    #[serde(flatten)]
    pub ending: Ending,
    #[serde(flatten)]
    unfinished: Option<NoCount>,
}

/// A shard that was not finished also serializes with the fields of a count that was not.
#[derive(Clone, Debug, PartialEq, Serialize)]
struct NoCount {
    count: (),
    unique: bool,
    algorithm: Algorithm,
    nodes: (),
    matches_published: (),
}

const NO_COUNT: NoCount =
    NoCount { count: (), unique: false, algorithm: Algorithm::ColorSplit, nodes: (), matches_published: () };

impl<O: Observer + Clone + Send + Sync> Solver<O> {
    /// Counts one shard of an empty board. With a [`ledger`](Self::ledger) it can be resumed and
    /// [merged](Self::merge). Its plan is the ledger's, or else the one asked for, or else the fastest.
    ///
    /// ```
    /// use nqueens_toolkit::{Shard, Solver};
    ///
    /// let thirds = |index| Solver::new().count_shard(10, Shard::new(index, 2).unwrap()).unwrap().thirds.unwrap();
    /// assert_eq!((thirds(0) + thirds(1)) / 3, 724);
    /// ```
    pub fn count_shard<'a>(
        &self,
        problem: impl Into<Problem<'a>>,
        shard: Shard,
    ) -> Result<ShardReport, Error> {
        let (n, started) = (self.shardable(problem.into())?, Instant::now());
        if self.options.ledger.is_none() {
            let message = Message::new("this shard will not be kept");
            self.listener.note(message.advise_for("To merge it with the others", Remedy::give("ledger")));
        }
        let (plan, sum) = self.sum_shard(n, shard, &self.watcher());
        let (sum, ending) = Ending::of(sum, Status::Counted)?;
        if let Some(plan) = plan.as_ref().filter(|_| sum.is_some()) {
            let next = self
                .options
                .ledger
                .as_ref()
                .map_or("add their thirds up and divide by 3", |_| "merge their ledgers");
            self.listener.note(Message::new(format_args!(
                "this is a part of the total. Once all {} shards are counted under plan {}, {next}.",
                shard.count(),
                plan.version()
            )));
        }
        Ok(ShardReport {
            n,
            shard,
            units: sum.map(|sum| sum.units),
            thirds: sum.map(|sum| sum.thirds),
            backend: self.options.backend.unwrap_or_default().name(),
            plan: plan.map(|plan| plan.version()),
            threads: rayon::current_num_threads(),
            seconds: started.elapsed().as_secs_f64(),
            ending,
            unfinished: sum.is_none().then_some(NO_COUNT),
        })
    }

    /// The count, from the sums of the [`units`](ShardReport::units) and the [`thirds`](ShardReport::thirds) of all its
    /// shards, for a caller that keeps no ledgers. It passes the checks of a [merge](Self::merge), or is an error.
    ///
    /// ```
    /// use nqueens_toolkit::{Shard, Solver};
    ///
    /// let [a, b] = [0, 1].map(|index| Solver::new().count_shard(10, Shard::new(index, 2).unwrap()).unwrap());
    /// let (units, thirds) = (a.units.unwrap() + b.units.unwrap(), a.thirds.unwrap() + b.thirds.unwrap());
    /// assert_eq!(Solver::new().total_of_shards(10, units, thirds), Ok(724));
    /// assert!(Solver::new().total_of_shards(10, units - 1, thirds).is_err());
    /// assert!(Solver::new().total_of_shards(10, units, thirds + 12).is_err());
    /// ```
    pub fn total_of_shards(&self, size: impl Into<Size>, units: u64, thirds: u128) -> Result<u128, Error> {
        let size = size.into();
        let total = self.wanted_plan(size).afresh()?.plan().total(units, thirds)?;
        let count = self.conclude(size, total, 0, &self.watcher())?;
        compare_with_published(size, self.options.unique, Ok(count)).2.map(|()| count)
    }
}

impl<O> Solver<O> {
    /// The size of a problem whose count has shards.
    pub(crate) fn shardable(&self, problem: Problem<'_>) -> Result<Size, Error> {
        let fault = match self.algorithm_for(Task::Count, problem)? {
            _ if problem.puzzle().is_some() => "serves only the count of an empty board".to_owned(),
            _ if self.options.unique => {
                let error = Error::of_option("unique", "does not apply to a shard, but to the merge of all");
                return Err(error.advise(Remedy::Remove { option: "unique" }));
            }
            Algorithm::ColorSplit => return Ok(problem.size()),
            other => format!("does not apply to {other}, but only to {}", Algorithm::ColorSplit),
        };
        Err(Error::of_option("shard", fault).advise(Remedy::Remove { option: "shard" }))
    }
}
