//! A row as a mask, in which bit c stands for column c.

use nqueens_board::{Size, Unfinished};

/// The largest board: a row is one 64-bit mask.
pub const MAX_SIZE: Size = Size::new(64);
pub(crate) const ROWS: usize = MAX_SIZE.as_usize();

/// The number of rows, unless there are too many.
pub(crate) fn check_size(size: Size) -> Result<usize, Unfinished> {
    if size > MAX_SIZE { Err(Unfinished::TooLarge { limit: MAX_SIZE }) } else { Ok(size.as_usize()) }
}

/// The mask of that many columns from the left.
pub(crate) fn leftmost(columns: usize) -> u64 {
    u64::MAX.checked_shr((ROWS - columns) as u32).unwrap_or(0)
}
