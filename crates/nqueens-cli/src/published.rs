//! Comparing a count with the published one.

use nqueens_board::Size;

/// `Some(true)` if a count is the published one, and `None` if none is published. A mismatch is an `Err` that
/// shows both.
pub(crate) fn compare(size: Size, unique: bool, count: u128) -> Result<Option<bool>, String> {
    match nqueens_ledger::check_published(size, unique, count) {
        Ok(is_published) => Ok(is_published.then_some(true)),
        Err(mismatch) => {
            Err(format!("error: {mismatch} A ledger can be audited with `nqueens merge --recheck`."))
        }
    }
}
