//! The options of a count that runs in units: estimating it, keeping it and sharing it out.

use std::path::PathBuf;
use std::time::Duration;

use nqueens_board::Size;
use nqueens_colorsplit::{PlanVersion, Shard};
use nqueens_ledger::Records;

use crate::ledger::{self, Wanted};
use crate::number;
use crate::options::Global;
use crate::plan_options::{self, Memory};

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Long counts")]
pub(super) struct LongCount {
    /// Say how long the count would take, from timing a sample of it. With --ledger, how long is left
    #[arg(long)]
    pub(super) estimate: bool,
    /// How long --estimate may sample. It ends sooner once it is close [default: 45]
    #[arg(long, value_name = "SECONDS", requires = "estimate", value_parser = number::seconds, allow_negative_numbers = true)]
    pub(super) budget: Option<Duration>,
    /// Keep finished work in FILE, and resume from it
    #[arg(long, value_name = "FILE")]
    pub(super) ledger: Option<PathBuf>,
    /// Count only part I of K, from 0. `nqueens merge` adds the parts' ledgers up
    #[arg(long, value_name = "I/K", value_parser = ledger::shard, allow_hyphen_values = true)]
    pub(super) shard: Option<Shard>,
    /// How the count is cut into units [default: the ledger's; or else 1 with --shard, and the faster without]
    #[arg(long, value_name = "1|2", value_parser = plan_options::version, allow_negative_numbers = true)]
    plan: Option<PlanVersion>,
    #[command(flatten)]
    pub(super) memory: Memory,
}

impl LongCount {
    /// The first option that was given of those that need units.
    pub(super) fn given(&self) -> Option<&'static str> {
        let options = [
            ("--ledger", self.ledger.is_some()),
            ("--shard", self.shard.is_some()),
            ("--plan", self.plan.is_some()),
            ("--memory", self.memory.memory.is_some()),
        ];
        options.into_iter().find_map(|(option, is_given)| is_given.then_some(option))
    }

    pub(super) fn wanted(&self, size: Size) -> Wanted {
        // Scripts add shards up by themselves, some of them counted long ago, so a bare shard never changes its plan.
        let usual = if self.shard.is_some() { PlanVersion::One } else { PlanVersion::fastest(size) };
        Wanted { size, plan: self.plan, usual }
    }

    /// Tells the user if a shard got plan 1 only because nothing named a plan.
    pub(super) fn note_plan(&self, records: &Records, global: &Global) {
        let is_new =
            records.shards().is_empty() && records.units().len() == 0 && records.plan().version() == 1;
        if self.shard.is_some() && self.plan.is_none() && is_new {
            let advice = match PlanVersion::fastest(records.plan().size()).number() {
                1 => "All shards of a count need the same plan.".to_owned(),
                faster => format!("For a new count, --plan {faster} on every shard is faster."),
            };
            global.note(format_args!("note: a shard without --plan means --plan 1. {advice}"));
        }
    }
}
