//! Numbers as people type and read them.

use std::time::Duration;

/// Reads `1000000`, `1_000_000`, `1,000,000`, `1e6` or `2.5e6`, exactly.
pub fn whole(text: &str) -> Result<u64, String> {
    let text = text.trim();
    let refusal =
        || format!("{text:?} is not a whole number from 0 up. Type one like 8, 1000000, 1,000,000 or 1e6");
    let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let exponent = exponent.strip_prefix('+').unwrap_or(exponent);
    let (integer, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    // A comma stands only before three digits, and a point only before an exponent: `1,5` and `1.000` mean
    // different things in different countries.
    let well_formed = integer.split([',', '_']).all(is_digits)
        && integer.split(',').skip(1).all(|group| group.len() == 3)
        && is_digits(exponent)
        && (integer == mantissa || is_digits(fraction) && mantissa != text);
    if !well_formed {
        return Err(refusal());
    }
    let too_large = || format!("{text} is too large: the most that can be read is {}", u64::MAX);
    let fraction = fraction.trim_end_matches('0');
    let zeros = exponent
        .parse::<u32>()
        .map_err(|_| too_large())?
        .checked_sub(fraction.len() as u32)
        .ok_or_else(refusal)?;
    let digits = (integer.replace([',', '_'], "") + fraction).parse::<u64>().ok();
    digits.and_then(|digits| digits.checked_mul(10u64.checked_pow(zeros)?)).ok_or_else(too_large)
}

/// Reads a number of seconds, such as `30` or `0.5`.
pub fn seconds(text: &str) -> Result<Duration, String> {
    let seconds = whole(text).map(|seconds| seconds as f64).ok().or_else(|| text.trim().parse().ok());
    let duration = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.ok_or_else(|| format!("{text:?} is not a number of seconds. Type one like 30 or 0.5"))
}

/// Reads `1%` or `0.01`.
pub fn real(text: &str) -> Option<f64> {
    let (number, whole) = text.trim().strip_suffix('%').map_or((text, 1.0), |percent| (percent, 100.0));
    number.trim().parse::<f64>().ok().map(|number| number / whole)
}

/// `1,000,000`.
pub fn grouped(number: u128) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", grouped(thousands), number % 1000),
    }
}

/// `1 step`, or `2,000 steps`.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count.into()), if count == 1 { "" } else { "s" })
}

/// A time to about three digits, in the unit that suits it.
pub fn duration(seconds: f64) -> String {
    let (length, unit) = time_unit(seconds);
    format!("{} {unit}", three_digits(seconds / length))
}

/// `3.2 ± 0.4 h`. The error is rounded up, so that it never reads as none.
pub fn duration_and_error(seconds: f64, error: f64) -> String {
    let (length, unit) = time_unit(seconds);
    let (value, error) = (seconds / length, error / length);
    let error = match value {
        ..100.0 => three_digits((error * 10.0).ceil() / 10.0),
        ..1e6 => grouped(error.ceil() as u128),
        _ => format!("{error:.1e}"),
    };
    format!("{} ± {error} {unit}", three_digits(value))
}

/// The unit that suits a time: its seconds, and its name.
fn time_unit(seconds: f64) -> (f64, &'static str) {
    const DAY: f64 = 86_400.0;
    match seconds {
        ..1e-3 => (1e-6, "µs"),
        ..1.0 => (1e-3, "ms"),
        ..120.0 => (1.0, "s"),
        ..7200.0 => (60.0, "min"),
        ..172_800.0 => (3600.0, "h"),
        ..63_072_000.0 => (DAY, "days"),
        _ => (365.25 * DAY, "years"),
    }
}

fn three_digits(value: f64) -> String {
    match value {
        ..100.0 => format!("{value:.1}"),
        ..1e6 => grouped(value.round() as u128),
        _ => format!("{value:.1e}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_million_reads_in_every_spelling() {
        for text in ["1000000", "1_000_000", "1,000,000", "1e6", "1E+6", "0.10e7", " 1,000e3\r\n"] {
            assert_eq!(whole(text), Ok(1_000_000), "{text}");
        }
        assert_eq!(whole("18446744073709551615"), Ok(u64::MAX));
    }

    #[test]
    fn what_is_not_plainly_a_whole_number_is_refused() {
        for text in
            ["", "-1", "eight", "1,5", "1.000", "8.5", "1.25e1", "1e-1", "e6", "_", "1e20", "1e99999999999"]
        {
            assert!(whole(text).is_err(), "{text}");
        }
        assert!(["-1", "nan", "inf", "1,5"].iter().all(|text| seconds(text).is_err()));
    }

    #[test]
    fn times_and_counts_read_easily() {
        assert_eq!(
            [0.0123, 90.0, 5400.0, 1e10].map(duration),
            ["12.3 ms", "90.0 s", "90.0 min", "317 years"]
        );
        assert_eq!(duration_and_error(10_800.0, 20.0), "3.0 ± 0.1 h");
        assert_eq!(duration_and_error(1e10, 1e8), "317 ± 4 years");
        assert_eq!(duration_and_error(1e60, 1e59), "3.2e52 ± 3.2e51 years");
        assert_eq!(grouped(1_002_003), "1,002,003");
    }
}
