//! What some ledgers say about the units of one plan.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::sync::Arc;

use nqueens_colorsplit::{Plan, Shard, Unfinished};

use crate::error::{LedgerError, Place};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Record {
    pub(crate) thirds: u128,
    pub(crate) unit: u64,
    pub(crate) ledger: u32,
    pub(crate) line: u32,
}

/// The finished units of one plan, each once, from a [`Merger`](crate::Merger).
///
/// Ledgers are numbered from 0, in the order in which they were read.
#[derive(Clone, Debug)]
pub struct Records {
    plan: Plan,
    /// Ascending and distinct, once settled.
    pub(crate) units: Vec<Record>,
    pub(crate) shards: BTreeMap<Shard, usize>,
    names: Arc<[String]>,
}

impl Records {
    /// Those of a count that has not begun.
    pub fn new(plan: Plan) -> Self {
        Self { plan, units: Vec::new(), shards: BTreeMap::new(), names: Arc::default() }
    }

    /// Sorts what was read, in place, and drops the repeats.
    pub(crate) fn settle(&mut self, names: Arc<[String]>) -> Result<(), LedgerError> {
        self.names = names;
        self.units.sort_unstable_by_key(|record| (record.unit, record.ledger, record.line));
        for pair in self.units.windows(2) {
            if pair[0].unit == pair[1].unit && pair[0].thirds != pair[1].thirds {
                return Err(LedgerError::Disagreement {
                    unit: pair[0].unit,
                    places: [0, 1].map(|at| self.place_of(&pair[at])),
                    thirds: [0, 1].map(|at| pair[at].thirds),
                });
            }
        }
        self.units.dedup_by_key(|record| record.unit);
        Ok(())
    }

    /// The plan that numbers the units.
    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// The finished units, ascending, each with its count in thirds of a solution.
    pub fn units(&self) -> impl ExactSizeIterator<Item = (u64, u128)> + Clone {
        self.units.iter().map(|record| (record.unit, record.thirds))
    }

    /// A unit's count, if it is finished.
    pub fn get(&self, unit: u64) -> Option<u128> {
        self.find(unit).map(|record| record.thirds)
    }

    /// Where a unit's first record stands.
    pub fn place(&self, unit: u64) -> Option<Place> {
        self.find(unit).map(|record| self.place_of(record))
    }

    /// How many of the plan's units are not finished.
    pub fn missing(&self) -> u64 {
        self.plan.units() - self.units.len() as u64
    }

    /// The runs of units that are not finished, ascending.
    pub fn gaps(&self) -> impl Iterator<Item = Range<u64>> {
        let finished = self.units.iter().map(|record| record.unit);
        let starts = [0].into_iter().chain(finished.clone().map(|unit| unit + 1));
        starts
            .zip(finished.chain([self.plan.units()]))
            .map(|(start, end)| start..end)
            .filter(|gap| !gap.is_empty())
    }

    /// The shards that were started, each with the number of a ledger that it was counted into.
    pub fn shards(&self) -> &BTreeMap<Shard, usize> {
        &self.shards
    }

    /// Shards that together have every missing unit. A unit goes to the smallest shard that was started and has it,
    /// or else to a new one of the finest cut.
    pub fn unfinished_shards(&self) -> BTreeSet<Shard> {
        let cuts: BTreeSet<u32> = self.shards.keys().map(|shard| shard.count()).collect();
        let mut shards: BTreeSet<Shard> = BTreeSet::new();
        // Not `collect`, which would hold a shard for each unit before it drops the repeats.
        shards.extend(self.gaps().flatten().map(|unit| {
            let mut owners = cuts.iter().rev().filter_map(|&count| Shard::of_unit(&self.plan, unit, count));
            let started = owners.clone().find(|shard| self.shards.contains_key(shard));
            started.or_else(|| owners.next()).unwrap_or(Shard::WHOLE)
        }));
        shards
    }

    /// The number of solutions. It is [`Unfinished::Inconsistent`] while units are missing, or if the thirds do not
    /// add up to whole solutions.
    pub fn total(&self) -> Result<u128, Unfinished> {
        self.plan.total(self.units.len() as u64, self.units.iter().map(|record| record.thirds).sum())
    }

    fn find(&self, unit: u64) -> Option<&Record> {
        self.units.binary_search_by_key(&unit, |record| record.unit).ok().map(|at| &self.units[at])
    }

    fn place_of(&self, record: &Record) -> Place {
        Place { ledger: self.names[record.ledger as usize].clone(), line: record.line.into() }
    }
}
