//! An approximate count, and the running mean that it comes from.

use std::f64::consts::LN_10;
use std::fmt;
use std::num::NonZeroU64;

/// Below this relative variance, populations are large enough for their puzzle. Above it their estimates have a
/// heavy tail, which the spread of a few would miss.
pub(crate) const MOST_VARIANCE: f64 = 0.25;
/// Populations with a heavy tail give an error bar only once they are worth this many equal finds.
const LEAST_FINDS: f64 = 16.0;

/// About how many solutions there are. It prints as `2.39e117 ± 1.0%`, or as `14 ± 0%` if it is
/// [exact](Self::exact).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    log10: f64,
    relative_error: f64,
    /// Of one population, relative to the square of the mean.
    variance: f64,
    exact: Option<NonZeroU64>,
}

/// An exact count, for a caller who has tried a search first.
impl From<NonZeroU64> for Estimate {
    fn from(count: NonZeroU64) -> Self {
        Self {
            log10: libm::log10(count.get() as f64),
            relative_error: 0.0,
            variance: 0.0,
            exact: Some(count),
        }
    }
}

impl Estimate {
    /// The number of solutions, if a search found them all.
    pub fn exact(&self) -> Option<u128> {
        self.exact.map(|count| count.get().into())
    }

    /// The base-10 logarithm of the estimate, which itself passes the range of `f64` at about n = 210.
    pub fn log10(&self) -> f64 {
        self.log10
    }

    /// Two standard errors, as a fraction of the estimate: the truth is this close about 19 times in 20.
    /// With few populations the spread is itself uncertain, and the bar is widened as Student's t requires.
    pub fn relative_error(&self) -> f64 {
        self.relative_error
    }

    pub(crate) fn variance(&self) -> f64 {
        self.variance
    }

    /// How many standard errors the estimate lies above a claimed count, or below it if negative. A right
    /// count is hardly ever more than 5 away.
    pub fn standard_errors_from(&self, count: u128) -> f64 {
        if self.exact() == Some(count) {
            return 0.0;
        }
        let ratio = libm::exp10(libm::log10(count as f64) - self.log10);
        (1.0 - ratio) / (self.relative_error / 2.0)
    }
}

impl fmt::Display for Estimate {
    /// The error is rounded up, to 0.1% or its first digit, and the estimate has the digits that go with that.
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(count) = self.exact {
            return write!(formatter, "{count} ± 0%");
        }
        let percent = 100.0 * self.relative_error;
        let decimals = (-(percent / 0.9).log10().floor()).max(1.0) as usize;
        let unit = 10_f64.powi(decimals as i32);
        let percent = (percent * unit - 1e-9).ceil() / unit;
        let digits = decimals + 1 + usize::from(percent < 0.5);
        // Rounding may carry into the exponent, as from 9.999 to 1.00e1.
        let rounded = format!("{:.digits$e}", 10_f64.powf(self.log10 - self.log10.floor()));
        let (mantissa, carry) = rounded.split_once('e').ok_or(fmt::Error)?;
        let exponent = self.log10.floor() as i64 + i64::from(carry == "1");
        write!(formatter, "{mantissa}e{exponent} ± {percent:.decimals$}%")
    }
}

/// The mean and spread of numbers that come as natural logarithms, by Welford's method.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Mean {
    pub(crate) count: u64,
    /// How many of them were not 0.
    pub(crate) positive: u64,
    /// The logarithm of the largest, which is the unit of the two sums.
    unit: f64,
    mean: f64,
    squared_deviations: f64,
}

impl Mean {
    pub(crate) fn add(&mut self, logarithm: f64) {
        if logarithm.is_finite() {
            if self.positive == 0 || logarithm > self.unit {
                let shrink = libm::exp(self.unit - logarithm).min(1.0);
                self.mean *= shrink;
                self.squared_deviations *= shrink * shrink;
                self.unit = logarithm;
            }
            self.positive += 1;
        }
        let value = libm::exp(logarithm - self.unit);
        let deviation = value - self.mean;
        self.count += 1;
        self.mean += deviation / self.count as f64;
        self.squared_deviations += deviation * (value - self.mean);
    }

    /// Whether the spread can be believed: no population died out and they agree well, or else enough of them
    /// have a real share of the sum. A few lucky finds say nothing of the luckier ones that have not come up yet.
    pub(crate) fn is_trustworthy(&self) -> bool {
        self.estimate().is_some_and(|estimate @ Estimate { variance, .. }| {
            // Kish's effective sample size.
            let finds = self.count as f64 / (1.0 + variance);
            let is_narrow = estimate.relative_error() < 0.5;
            self.positive == self.count && variance <= MOST_VARIANCE && is_narrow || finds >= LEAST_FINDS
        })
    }

    /// `None` until there is a solution to show and a spread to measure.
    pub(crate) fn estimate(&self) -> Option<Estimate> {
        (self.positive > 0 && self.count > 1).then(|| {
            let freedom = (self.count - 1) as f64;
            let variance = self.squared_deviations / freedom / (self.mean * self.mean);
            // An outcome too rare to have come up yet is allowed for, as if one population had died out.
            let error = ((variance + 1.0 / self.count as f64) / self.count as f64).sqrt();
            // Student's t at the level of two standard errors, to within 1%.
            let widened = 2.0 + (2.5 + (3.0 + (2.5 + 4.0 / freedom) / freedom) / freedom) / freedom;
            let log10 = (self.unit + libm::log(self.mean)) / LN_10;
            Estimate { log10, relative_error: widened * error, variance, exact: None }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_estimate_prints_the_digits_that_its_error_allows() {
        let line = |log10, relative_error| {
            Estimate { log10, relative_error, variance: 0.0, exact: None }.to_string()
        };
        assert_eq!(line(117.378_76, 0.009_93), "2.39e117 ± 1.0%");
        assert_eq!(line(117.378_76, 0.000_999), "2.392e117 ± 0.1%");
        assert_eq!(line(2_000.999_99, 0.25), "1.00e2001 ± 25.0%");
        assert_eq!(line(92_f64.log10(), 0.000_21), "9.2000e1 ± 0.03%");
    }

    #[test]
    fn an_exact_count_has_no_error() {
        let exact = Estimate::from(NonZeroU64::new(14).unwrap());
        assert_eq!(exact.to_string(), "14 ± 0%");
        assert_eq!(
            [13, 14, 15].map(|count| exact.standard_errors_from(count)),
            [f64::INFINITY, 0.0, f64::NEG_INFINITY]
        );
    }

    #[test]
    fn a_spread_is_trusted_if_populations_agree_or_the_finds_are_many() {
        let is_trusted = |values: &[f64]| {
            let mut mean = Mean::default();
            values.iter().for_each(|value| mean.add(value.ln()));
            mean.is_trustworthy()
        };
        assert!(
            is_trusted(&[9.0, 10.0, 11.0].repeat(3))
                && !is_trusted(&[9.0, 10.0, 11.0])
                && is_trusted(&[0.0, 1.0].repeat(20))
        );
        assert!(!is_trusted(&[0.0, 1.0].repeat(10)) && !is_trusted(&[1.0, 1.0, 100.0]));
        // Forty finds, of which one outweighs the rest.
        assert!(!is_trusted(&[[1.0; 39].as_slice(), &[1000.0]].concat()));
    }

    #[test]
    fn populations_that_died_out_count_as_zero() {
        let mut mean = Mean::default();
        [0.0_f64, 2.0, 0.0, 10.0].into_iter().for_each(|value| mean.add(value.ln() + 3000.0 * LN_10));
        let estimate = mean.estimate().unwrap();
        assert!((estimate.log10 - 3000.0 - 3_f64.log10()).abs() < 1e-9);
        // The standard error is 2.380, and Student's t with three degrees of freedom is 3.307.
        assert!((estimate.relative_error / (3.307 * f64::hypot(2.380 / 3.0, 1.0 / 4.0)) - 1.0).abs() < 0.01);
    }
}
