//! Checking a total, whether or not a value is published for it.

use nqueens_colorsplit::{Observer, Size};
use nqueens_montecarlo::{Estimate, Estimator, Puzzle};

use crate::published::{Mismatch, check_published};

/// The relative errors of the estimates, in turn: a total that is far off is caught at once. At the last, a total
/// that is 1% off lies ten standard errors away.
const PRECISIONS: [f64; 3] = [0.04, 0.01, 0.002];
/// Chance puts a right total further away than this about twice in 10⁹ times.
const MAX_STANDARD_ERRORS: f64 = 6.0;

/// What a total has passed.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Checked {
    /// It is the published value.
    Published,
    /// None is published. It has the parity that symmetry demands, and agrees with this estimate.
    Plausible(Estimate),
    /// As `Plausible`, but the observer stopped the check. This is the last and rougher estimate, if there was one.
    Partly(Option<Estimate>),
}

/// Why a total cannot be right.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum WrongTotal {
    /// It is not the published value.
    #[error(transparent)]
    Published(#[from] Mismatch),
    /// It is not a multiple of 4.
    #[error(
        "the count came to {total}, and the symmetries of the board make every such count a multiple of 4."
    )]
    #[non_exhaustive]
    Parity {
        /// The total.
        total: u128,
    },
    /// It is too far from a statistical estimate.
    #[error("the count came to {total} ({:.3e}), and a statistical estimate is {estimate}.", *total as f64)]
    #[non_exhaustive]
    Estimate {
        /// The total.
        total: u128,
        /// The estimate.
        estimate: Estimate,
    },
}

/// Checks a count of all solutions against the published one, or else for parity and against a statistical estimate.
///
/// The estimate catches an error of 1%, and takes some tens of core-seconds on the current rayon pool. Its seed is
/// fixed, so a total gets the same verdict everywhere.
///
/// ```
/// use nqueens_ledger::{Checked, Size, Unobserved, check_total};
///
/// assert_eq!(check_total(Size::new(8), 92, Unobserved), Ok(Checked::Published));
/// assert!(check_total(Size::new(30), 4, Unobserved).is_err());
/// ```
pub fn check_total(size: Size, total: u128, observer: impl Observer + Sync) -> Result<Checked, WrongTotal> {
    if check_published(size, false, total)? {
        return Ok(Checked::Published);
    }
    // A solution has 8 or 4 images, or 2 if a quarter turn fixes it. Then its queens stand in rings of four, and
    // each ring can be mirrored by itself, so from two rings on such solutions too come in fours.
    if !total.is_multiple_of(4) {
        return Err(WrongTotal::Parity { total });
    }
    compare_with_estimates(size, total, &PRECISIONS, &observer)
}

fn compare_with_estimates(
    size: Size,
    total: u128,
    precisions: &[f64],
    observer: &(impl Observer + Sync),
) -> Result<Checked, WrongTotal> {
    let mut passed: Option<Estimate> = None;
    for &precision in precisions {
        let estimator = Estimator::new().precision(precision).observer(observer);
        let estimate = Puzzle::new(size).ok().and_then(|board| estimator.estimate(&board).ok());
        // One that was cut short may rest on a few lucky samples.
        let Some(estimate) = estimate.filter(|_| !observer.should_stop()) else {
            return Ok(Checked::Partly(passed));
        };
        if estimate.standard_errors_from(total).abs() > MAX_STANDARD_ERRORS {
            return Err(WrongTotal::Estimate { total, estimate });
        }
        passed = Some(estimate);
    }
    Ok(passed.map_or(Checked::Partly(None), Checked::Plausible))
}

#[cfg(test)]
mod tests {
    use nqueens_colorsplit::Unobserved;

    use super::*;

    #[test]
    fn the_right_total_passes_and_one_that_is_five_error_bars_off_does_not() {
        let check = |total| compare_with_estimates(Size::new(20), total, &PRECISIONS[..2], &Unobserved);
        assert!(matches!(check(39_029_188_884), Ok(Checked::Plausible(_))));
        for percent in [0, 95, 105, 1000] {
            assert!(matches!(check(390_291_888 * percent), Err(WrongTotal::Estimate { .. })), "{percent}");
        }
    }

    #[test]
    fn a_stopped_check_still_looks_at_parity_and_claims_no_more() {
        struct Stopped;
        impl Observer for Stopped {
            fn should_stop(&self) -> bool {
                true
            }
        }
        assert_eq!(check_total(Size::new(30), 4, Stopped), Ok(Checked::Partly(None)));
        assert_eq!(check_total(Size::new(30), 6, Stopped), Err(WrongTotal::Parity { total: 6 }));
    }
}
