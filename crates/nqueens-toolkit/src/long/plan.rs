//! Which plan a count runs under, and with how much memory.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::fs;
use std::path::Path;

use bytesize::ByteSize;
use nqueens_board::Size;
use nqueens_colorsplit::{DEFAULT_MEMORY, Plan, PlanVersion};
use nqueens_ledger::{Reading, Records};

use super::read::plan_in_header;
use crate::error::{Error, ErrorKind};
use crate::memory::{self, memory_at_hand};
use crate::message::{Message, Remedy};
use crate::problem::Task;
use crate::solver::Solver;

/// Up to here a thread uses about a megabyte, whatever it is allowed.
const SMALL: Size = Size::new(14);
/// From here a thread may gain from more than [`DEFAULT_MEMORY`].
const LARGE: Size = Size::new(20);

/// A size, and the plan that was asked for.
#[derive(Clone, Copy, Debug)]
pub(super) struct WantedPlan {
    pub(super) size: Size,
    pub(super) version: Option<PlanVersion>,
}

impl WantedPlan {
    pub(super) fn exactly(plan: &Plan) -> Self {
        Self { size: plan.size(), version: PlanVersion::from_number(plan.version()) }
    }

    /// The records of a count that has not begun.
    pub(super) fn afresh(self) -> Result<Records, Error> {
        let version = self.version.unwrap_or_else(|| PlanVersion::fastest(self.size));
        Ok(Records::new(Plan::with_version(self.size, version)?))
    }

    /// The records to go on from, among those of one ledger. It has several plans if it was joined from several.
    pub(super) fn among(self, plans: Vec<Records>, reading: &Reading, path: &Path) -> Result<Records, Error> {
        let Some(last) = reading.plan else { return self.afresh() };
        let wanted = self.version.map_or(last, PlanVersion::number);
        plans.into_iter().find(|records| records.plan().version() == wanted).ok_or_else(|| {
            let name = path.display();
            Error::refused(format_args!(
                "the ledger {name} has plan {last}, and the count is under plan {wanted}"
            ))
            .advise_for("To resume it", Remedy::Remove { option: "plan" })
        })
    }
}

/// The usual name of a shard's ledger, such as `n26-shard-7-of-200.ledger`. Either number may be a pattern.
pub fn shard_file_name(size: Size, index: impl Display, count: impl Display) -> String {
    format!("n{size}-shard-{index}-of-{count}.ledger")
}

impl<O> Solver<O> {
    /// The plan for shards whose ledgers have their [usual names](shard_file_name) in a folder, which need not exist.
    ///
    /// It is that of the ledgers that these shards would resume, or else the one asked for, or else that of any
    /// other ledgers of the size, or else the fastest. Too little memory for it is refused.
    pub fn plan_for_folder(&self, size: Size, shards: u64, folder: &Path) -> Result<Plan, Error> {
        self.algorithm_for(Task::Count, size)?;
        let pattern = shard_file_name(size, "*", shards);
        let (start, end) = pattern.split_once('*').expect("the pattern has a star");
        let (mut resumed, mut merged): (BTreeSet<u32>, BTreeSet<u32>) = Default::default();
        for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
            let name = entry.file_name().to_string_lossy().into_owned();
            let is_merged = name.starts_with(start) && name.ends_with(".ledger") && entry.path().is_file();
            if let Some(version) = is_merged.then(|| plan_in_header(&entry.path())).flatten() {
                merged.insert(version);
                resumed.extend(name.ends_with(end).then_some(version));
            }
        }
        let asked = self.options.plan;
        let found = Vec::from_iter(if resumed.is_empty() && asked.is_none() { merged } else { resumed });
        let refuse =
            |fault: &str| Error::refused(format_args!("the ledgers in {} {fault}", folder.display()));
        let version = match (&found[..], asked) {
            ([], asked) => asked.unwrap_or_else(|| PlanVersion::fastest(size)),
            (&[found], Some(asked)) if found != asked.number() => {
                return Err(refuse(&format!(
                    "have plan {found}, and the count is under plan {}",
                    asked.number()
                ))
                .advise_for("To resume them", Remedy::Remove { option: "plan" }));
            }
            (&[found], _) => PlanVersion::from_number(found)
                .ok_or_else(|| refuse(&format!("have plan {found}, and need a newer nqueens")))?,
            _ => {
                return Err(refuse("mix plans, whose units cannot be added up. Move those of one plan away"));
            }
        };
        let plan = Plan::with_version(size, version)?;
        self.check_memory_for(&plan).map(|()| plan)
    }

    pub(super) fn wanted_plan(&self, size: Size) -> WantedPlan {
        WantedPlan { size, version: self.options.plan }
    }

    pub(super) fn check_memory_for(&self, plan: &Plan) -> Result<(), Error> {
        let (least, size) = (plan.least_memory(), plan.size());
        let Some(asked) = self.options.memory.filter(|&asked| asked < least) else { return Ok(()) };
        let cause = format!("is {}, and n = {size} needs more for each thread", ByteSize(asked as u64));
        let enough = Remedy::set("memory", format_args!("{}MiB", least.div_ceil(1 << 20)));
        Err(ErrorKind::OutOfMemory.with(Message::about("memory", cause).advise_for("At the least", enough)))
    }

    /// The bytes for each thread of the current pool, if they can be had. Only the default shrinks to fit.
    pub(super) fn memory_per_thread(&self, plan: &Plan) -> Result<usize, Error> {
        self.check_memory_for(plan)?;
        // Only under plan 1 does each thread need a unit of its own.
        let busy = if plan.version() == 1 { plan.units() } else { u64::MAX };
        let threads = busy.min(rayon::current_num_threads() as u64).max(1);
        let (asked, least) = (self.options.memory.map(|bytes| bytes as u64), plan.least_memory() as u64);
        if asked.is_none() && plan.size() <= SMALL {
            return memory::ensure_room(threads << 20, || "the count".to_owned()).map(|()| DEFAULT_MEMORY);
        }
        let fair = || {
            (plan.size() >= LARGE).then(|| memory::share_of_a_core(threads)).flatten().map(|share| share / 2)
        };
        let (needed, mut bytes) =
            (asked.unwrap_or(least), asked.or_else(fair).unwrap_or(DEFAULT_MEMORY as u64));
        // A list that grows holds up to twice the address space that it fills.
        let address_space = memory::address_space().map(|room| (room, 2));
        for (room, factor) in address_space.into_iter().chain([(memory_at_hand(), 1)]) {
            let share = room / threads / factor;
            if needed > share {
                let work = format!("n = {} with {threads} × {} MiB", plan.size(), needed.div_ceil(1 << 20));
                let shortage = memory::shortage(&work, needed.saturating_mul(threads * factor), room);
                let can_be_lower = [(threads > 1).then_some("threads"), (needed > least).then_some("memory")];
                let remedies = can_be_lower.into_iter().flatten().map(|option| Remedy::Lower { option });
                return Err(remedies.fold(shortage, Error::advise));
            }
            bytes = bytes.min(share - share / 8).max(needed);
        }
        tracing::info!(bytes, "memory of each thread");
        Ok(usize::try_from(bytes).unwrap_or(usize::MAX))
    }
}
