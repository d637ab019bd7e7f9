//! Adding ledgers up.

use std::path::Path;
use std::sync::{Mutex, PoisonError};

use nqueens_board::{Observer, Size};
use nqueens_colorsplit::Backend;
use nqueens_ledger::Records;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IteratorRandom;
use serde::Serialize;

use super::read::LedgerReader;
use super::{compare_with_published, gap};
use crate::error::{Error, ErrorKind};
use crate::memory;
use crate::message::{Message, Remedy};
use crate::number::{counted, grouped};
use crate::options::Setting;
use crate::report::{Ending, Status, as_text};
use crate::solver::Solver;
use crate::value;

/// What some ledgers add up to.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
#[must_use]
pub struct MergeReport {
    /// The size.
    #[serde(with = "value")]
    pub n: Size,
    /// The total. One that differs from the published count is here too, with the status [`Status::Wrong`].
    #[serde(serialize_with = "as_text")]
    pub count: Option<u128>,
    /// Whether it is up to symmetry.
    pub unique: bool,
    /// The version of the plan that was merged.
    pub plan: u32,
    /// How many units that has.
    pub units: u64,
    /// How many of them no ledger has.
    pub missing_units: u64,
    /// How many were counted again, and agree.
    pub rechecked_units: u64,
    /// Their numbers, ascending.
    pub rechecked: Vec<u64>,
    /// Whether it is the published count, if there is one.
    pub matches_published: Option<bool>,
    /// Whether the total is whole and right. With a gap, the reason has the calls that would fill it.
    #[serde(flatten)]
    pub ending: Ending,
}

impl<O: Observer + Clone + Send + Sync> Solver<O> {
    /// Adds up ledgers of one size, in any order and from any cut into shards, and checks the total. The path `-` is
    /// standard input. First it counts `recheck` random units again, by another and slower way.
    ///
    /// Of the solver's options it takes `unique`, `memory`, the seed and the time.
    pub fn merge(&self, ledgers: &[impl AsRef<Path>], recheck: u64) -> Result<MergeReport, Error> {
        self.merge_paths(&ledgers.iter().map(AsRef::as_ref).collect::<Vec<&Path>>(), recheck, &self.watcher())
    }
}

impl<O> Solver<O> {
    fn merge_paths(
        &self,
        paths: &[&Path],
        recheck: u64,
        observer: &(dyn Observer + Sync),
    ) -> Result<MergeReport, Error> {
        self.options.allow_only(&[Setting::Unique, Setting::Memory], "a merge")?;
        let mut reader = LedgerReader::new(None, &self.listener);
        paths.iter().try_for_each(|path| reader.read_file(path).map(drop))?;
        let plans = reader.finish()?;
        observer.progress(0.0);
        let Some((records, others)) = plans.split_first() else {
            return Err(Error::refused("the ledgers are empty")
                .advise_for("To fill one in a count", Remedy::give("ledger")));
        };
        let (plan, unique, mut rechecked) = (records.plan(), self.options.unique, Vec::new());
        self.check_memory_for(plan)?;
        let mut count = || {
            others.iter().try_for_each(|other| self.set_aside(other, records))?;
            rechecked = self.recheck(records, recheck.min(records.units().len() as u64), observer)?;
            if records.missing() > 0 {
                return Err(gap::describe(records, paths));
            }
            self.conclude(plan.size(), records.total()?, rechecked.len() as u64, observer)
        };
        let (count, matches_published, verdict) = compare_with_published(plan.size(), unique, count());
        Ok(MergeReport {
            n: plan.size(),
            count,
            unique,
            plan: plan.version(),
            units: plan.units(),
            missing_units: records.missing(),
            rechecked_units: rechecked.len() as u64,
            rechecked,
            matches_published,
            ending: Ending::of(verdict, Status::Counted)?.1,
        })
    }

    /// Says that the records of another plan are not used, or compares the totals if it is complete too.
    fn set_aside(&self, other: &Records, chosen: &Records) -> Result<(), Error> {
        let (theirs, ours) = (other.plan().version(), chosen.plan().version());
        if other.missing() > 0 {
            self.listener.warn(Message::new(format_args!(
                "the ledgers mix plans, whose units cannot be added up. This merge is of plan {ours}, and leaves out \
                 plan {theirs}, which has {} of its {} units. Merge those ledgers alone to see what they lack.",
                grouped(other.units().len() as u128),
                grouped(other.plan().units().into()),
            )));
            return Ok(());
        }
        let [our_thirds, their_thirds] =
            [chosen, other].map(|records| records.units().map(|(_, thirds)| thirds).sum::<u128>());
        if our_thirds != their_thirds {
            let error = ErrorKind::Wrong.because(format_args!(
                "the plans disagree: plan {ours} adds up to {our_thirds} thirds of a solution, and plan {theirs} to \
                 {their_thirds}"
            ));
            return Err(error.advise_for("In a merge of each alone", Remedy::give("recheck")));
        }
        self.listener
            .note(Message::new(format_args!("plans {ours} and {theirs} are both complete, and agree")));
        Ok(())
    }

    /// Counts so many random units again, and gives their numbers. The error names each that comes out differently.
    fn recheck(
        &self,
        records: &Records,
        count: u64,
        observer: &(dyn Observer + Sync),
    ) -> Result<Vec<u64>, Error> {
        if count == 0 {
            return Ok(Vec::new());
        }
        memory::ensure_room(32 * count, || "the list of units to recheck".to_owned())
            .map_err(|error| error.advise(Remedy::Lower { option: "recheck" }))?;
        let mut random = Xoshiro256PlusPlus::seed_from_u64(self.options.seed());
        let mut units = records.units().map(|(unit, _)| unit).sample(&mut random, count as usize);
        units.sort_unstable();
        let counter = nqueens_colorsplit::Solver::new().backend(Backend::PORTABLE).observer(observer);
        let (found, listener) = (Mutex::<(u64, Vec<String>)>::default(), &self.listener);
        let compare = |unit, thirds| {
            let (done, faults) = &mut *found.lock().unwrap_or_else(PoisonError::into_inner);
            *done += 1;
            observer.progress(*done as f64 / count as f64);
            if let Some(recorded) = records.get(unit).filter(|&recorded| recorded != thirds) {
                let place = records.place(unit).expect("a unit with a record has a place");
                let fault =
                    format!("{place}: unit {unit} has {recorded} thirds, and its recount has {thirds}");
                // A recheck can take days, and whoever watches it should not have to wait for its end.
                listener.note(Message::new(&fault));
                faults.push(fault);
            }
        };
        let ended = counter.memory(self.memory_per_thread(records.plan())?).recount_units(
            records.plan(),
            units.iter().copied(),
            compare,
        );
        let (_, faults) = found.into_inner().unwrap_or_else(PoisonError::into_inner);
        if !faults.is_empty() {
            return Err(ErrorKind::Wrong.because(format_args!(
                "the recount disagrees. Delete these lines, resume their ledgers, and distrust the machine that wrote \
                 them:\n  {}",
                faults.join("\n  ")
            )));
        }
        ended?;
        let names = units.iter().map(u64::to_string).collect::<Vec<_>>().join(", ");
        let agree =
            if count == 1 { "was counted again, and agrees" } else { "were counted again, and agree" };
        self.listener.note(Message::new(format_args!("{} {agree}: {names}", counted(count, "unit"))));
        Ok(units)
    }
}
