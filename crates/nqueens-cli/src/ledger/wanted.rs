//! Which plan a count runs under, given its options and its ledger.

use std::path::Path;

use anyhow::Context;
use nqueens_board::Size;
use nqueens_colorsplit::{Plan, PlanVersion};
use nqueens_ledger::{Reading, Records};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Wanted {
    pub(crate) size: Size,
    /// `--plan`.
    pub(crate) plan: Option<PlanVersion>,
    /// The plan if neither that nor a ledger names one.
    pub(crate) usual: PlanVersion,
}

impl Wanted {
    pub(super) fn exactly(plan: &Plan) -> Self {
        Self { size: plan.size(), plan: PlanVersion::from_number(plan.version()), usual: PlanVersion::One }
    }

    /// The records of a count that has not begun.
    pub(crate) fn afresh(self) -> anyhow::Result<Records> {
        Ok(Records::new(Plan::with_version(self.size, self.plan.unwrap_or(self.usual))?))
    }

    /// The records to go on from, among those of one ledger. It has several plans if it was joined from several.
    pub(crate) fn among(
        self,
        plans: Vec<Records>,
        reading: &Reading,
        path: &Path,
    ) -> anyhow::Result<Records> {
        let Some(last) = reading.plan else { return self.afresh() };
        let wanted = self.plan.map_or(last, PlanVersion::number);
        plans.into_iter().find(|records| records.plan().version() == wanted).with_context(|| {
            format!(
                "the ledger {} has plan {last}, and the count is under plan {wanted}. \
                 Leave out --plan to resume it, or name a new ledger.",
                path.display()
            )
        })
    }
}
