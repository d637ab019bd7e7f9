//! Numbers in arguments.

use std::path::Path;

use nqueens_toolkit::number::real;
pub(crate) use nqueens_toolkit::number::{duration, grouped, seconds, whole};
use nqueens_toolkit::{Size, Task};

/// The largest board of any command.
const MAX_SIZE: u32 = Task::Solve.max_size().get();

/// A whole number from 1 up.
pub(crate) fn positive(text: &str) -> Result<u64, String> {
    Some(whole(text)?).filter(|&number| number > 0).ok_or_else(|| "it must be at least 1".to_owned())
}

pub(crate) fn size(text: &str) -> Result<Size, String> {
    let hint = |refusal: String| {
        if Path::new(text).is_file() { refusal + ". A file goes after --puzzle" } else { refusal }
    };
    let n = u32::try_from(whole(text).map_err(hint)?).ok().filter(|&n| n <= MAX_SIZE);
    n.map(Size::new).ok_or_else(|| format!("the largest board is n = {}", grouped(MAX_SIZE.into())))
}

/// A part of a whole. A bare number of 1 or more was probably meant as a percentage.
pub(crate) fn fraction(text: &str) -> Result<f64, String> {
    let fraction = real(text).filter(|&fraction| 0.0 < fraction && fraction < 1.0);
    fraction.ok_or_else(|| format!("{text:?} is not above 0 and below 100%. Type one such as 1% or 0.01"))
}
