//! From the sum of a count's units to the number that is printed.

use nqueens_board::{Size, Unfinished};
use nqueens_colorsplit::Solver;
use nqueens_ledger::{Checked, WrongTotal, check_published, check_total};

use crate::options::Global;
use crate::signals;
use crate::watch::Watch;

/// A count whose units are all done.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Whole {
    pub(crate) size: Size,
    /// The number of all solutions.
    pub(crate) total: u128,
    pub(crate) unique: bool,
    /// How many units were counted twice.
    pub(crate) rechecked: u64,
}

impl Whole {
    /// Whether [`Whole::conclude`] has anything to compute.
    pub(crate) fn needs_threads(self) -> bool {
        self.unique || self.is_unpublished()
    }

    fn is_unpublished(self) -> bool {
        check_published(self.size, self.unique, self.total) == Ok(false)
    }

    /// The number that was asked for, on the current pool. If none is published to compare it with, the total is
    /// checked in other ways first, and the user is told how.
    pub(crate) fn conclude(self, watch: &Watch, global: &Global) -> Result<u128, Unfinished> {
        let Self { size, total, unique, .. } = self;
        if self.is_unpublished() {
            self.report(check_total(size, total, watch), watch, global)?;
        }
        if unique { Solver::new().observer(watch).unique_among(size, total) } else { Ok(total) }
    }

    fn report(
        self,
        checked: Result<Checked, WrongTotal>,
        watch: &Watch,
        global: &Global,
    ) -> Result<(), Unfinished> {
        let unpublished = format!(
            "no count is published for n = {}. This one is a multiple of 4, as it must be",
            self.size
        );
        match checked {
            Err(wrong) => {
                watch.say(format_args!("error: {wrong} A ledger can be audited with `nqueens merge --recheck`."));
                return Err(Unfinished::Inconsistent);
            }
            Ok(Checked::Partly(_)) if signals::exit_code().is_some() => return Err(Unfinished::Stopped),
            Ok(Checked::Partly(estimate)) => {
                let against = estimate.map_or("no statistical estimate".to_owned(), |rough| format!("only a rough estimate, {rough}"));
                watch.say(format_args!("warning: {unpublished}. The time ran out, so it was checked against {against}."));
            }
            Ok(Checked::Plausible(estimate)) if !global.quiet => watch.say(format_args!(
                "note: {unpublished}, and agrees with the statistical estimate {estimate}. An error of under 1% could \
                 pass both checks: only `nqueens merge --recheck` tests single units, and {} were rechecked in this run.",
                self.rechecked
            )),
            Ok(_) => {}
        }
        Ok(())
    }
}
