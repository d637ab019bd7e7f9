//! How long the units that are left would take.

use std::time::Duration;

use nqueens_board::{Observer, Size, TimeEstimate};
use nqueens_colorsplit::Shard;
use nqueens_ledger::Records;

use super::read::{LedgerReader, STANDARD_INPUT};
use crate::error::Error;
use crate::message::Message;
use crate::solver::Solver;
use crate::time::Units;

impl<O> Solver<O> {
    pub(crate) fn time_units_left(
        &self,
        size: Size,
        shard: Shard,
        budget: Duration,
        observer: &(dyn Observer + Sync),
    ) -> Result<(TimeEstimate, Units), Error> {
        let records = self.finished_units(size)?;
        observer.progress(0.0);
        let (plan, done) = (
            records.plan(),
            records.units().filter(|&(unit, _)| shard.contains(records.plan(), unit)).count(),
        );
        let units =
            Units { plan: plan.version(), all: shard.len(plan), missing: shard.len(plan) - done as u64 };
        let counter = nqueens_colorsplit::Solver::new().backend(self.options.backend.unwrap_or_default());
        let counter = counter.memory(self.memory_per_thread(plan)?).observer(observer);
        let is_left = |unit| records.get(unit).is_none();
        Ok((counter.estimate_units(plan, shard, is_left, budget)?, units))
    }

    /// What the ledger has. It is only read, so a count may be running on it.
    fn finished_units(&self, size: Size) -> Result<Records, Error> {
        let wanted = self.wanted_plan(size);
        let Some(path) = self.options.ledger.as_deref() else { return wanted.afresh() };
        if path != STANDARD_INPUT && matches!(path.try_exists(), Ok(false)) {
            let name = path.display();
            self.listener
                .note(Message::new(format_args!("there is no ledger {name} yet, so all is left to do")));
            return wanted.afresh();
        }
        let mut reader = LedgerReader::new(Some(size), &self.listener);
        let reading = reader.read_file(path)?;
        wanted.among(reader.finish()?, &reading, path)
    }
}
