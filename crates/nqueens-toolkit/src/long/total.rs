//! From the sum of all a count's units to a number that has passed its checks.

use std::fmt::Display;

use nqueens_board::{Observer, Size};
use nqueens_colorsplit::Shard;
use nqueens_ledger::{Checked, check_published, check_total};

use crate::error::{Error, ErrorKind};
use crate::message::{Message, Remedy};
use crate::solver::Solver;

impl<O> Solver<O> {
    /// The plan's version, once it is known, and the count.
    pub(crate) fn count_in_units(
        &self,
        size: Size,
        observer: &(dyn Observer + Sync),
    ) -> (Option<u32>, Result<u128, Error>) {
        let (plan, sum) = self.sum_shard(size, Shard::WHOLE, observer);
        let count = sum.and_then(|sum| {
            let total = plan.as_ref().expect("a sum has a plan").total(sum.units, sum.thirds)?;
            self.conclude(size, total, 0, observer)
        });
        (plan.map(|plan| plan.version()), count)
    }

    /// The number that was asked for. If none is published to compare it with, the total is checked in other ways
    /// first, and the user is told how. `rechecked` units were counted twice.
    pub(super) fn conclude(
        &self,
        size: Size,
        total: u128,
        rechecked: u64,
        observer: &(dyn Observer + Sync),
    ) -> Result<u128, Error> {
        let unique = self.options.unique;
        if check_published(size, unique, total) == Ok(false) {
            let passed =
                format!("no count is published for n = {size}. This one is a multiple of 4, as it must be");
            match check_total(size, total, observer).map_err(wrong)? {
                Checked::Partly(estimate) => {
                    let rough = estimate.map(|rough| format!("only a rough estimate, {rough}"));
                    let against = rough.as_deref().unwrap_or("no statistical estimate");
                    self.listener.warn(Message::new(format_args!(
                        "{passed}. The check was cut short, against {against}."
                    )));
                }
                Checked::Plausible(estimate) => {
                    let message = Message::new(format_args!(
                        "{passed}, and agrees with the statistical estimate {estimate}. An error of under 1% could \
                         pass both checks, and {rechecked} units were counted again in this run"
                    ));
                    self.listener
                        .note(message.advise_for("To test single units in a merge", Remedy::give("recheck")));
                }
                _ => {}
            }
        }
        let counter = nqueens_colorsplit::Solver::new().observer(observer);
        Ok(if unique { counter.unique_among(size, total)? } else { total })
    }
}

/// Sets a count against the published one. It gives the count, whether it matches if one is published, and the verdict.
pub(crate) fn compare_with_published(
    size: Size,
    unique: bool,
    counted: Result<u128, Error>,
) -> (Option<u128>, Option<bool>, Result<(), Error>) {
    match counted.map(|count| (count, check_published(size, unique, count))) {
        Ok((count, Ok(is_published))) => (Some(count), is_published.then_some(true), Ok(())),
        Ok((count, Err(mismatch))) => (Some(count), Some(false), Err(wrong(mismatch))),
        Err(error) => (None, None, Err(error)),
    }
}

fn wrong(fault: impl Display) -> Error {
    ErrorKind::Wrong.because(fault).advise_for("To audit a ledger in a merge", Remedy::give("recheck"))
}
