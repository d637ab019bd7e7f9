//! Memory that may be refused.

use nqueens_board::Unfinished;

/// The memory could not be had.
pub(crate) struct Refused;

impl Refused {
    /// `bytes` is all that the search needs, not only the part that was refused.
    pub(crate) fn of(bytes: u64) -> impl FnOnce(Self) -> Unfinished {
        move |Self| Unfinished::OutOfMemory { bytes }
    }
}

/// An empty vector with room for that many items.
pub(crate) fn reserve<T>(capacity: usize) -> Result<Vec<T>, Refused> {
    let mut items: Vec<T> = Vec::new();
    items.try_reserve_exact(capacity).or(Err(Refused))?;
    Ok(items)
}
