//! An option out of its range.

/// A value that an option cannot take.
///
/// ```
/// let refusal = nqueens_localsearch::Annealing::new().cooling(1.5).unwrap_err();
/// assert_eq!(refusal.to_string(), "cooling must be above 0 and below 1, such as 0.999");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{option} must be {range}")]
#[non_exhaustive]
pub struct BadOption {
    /// The option's name.
    pub option: &'static str,
    /// What it must be, in words.
    pub range: &'static str,
}

pub(crate) fn require(fits: bool, option: &'static str, range: &'static str) -> Result<(), BadOption> {
    if fits { Ok(()) } else { Err(BadOption { option, range }) }
}
