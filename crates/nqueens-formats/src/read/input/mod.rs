//! Bytes to lines.

mod lines;
mod runs;

pub(super) use lines::{Line, Lines, ensure_room};
pub(super) use runs::Runs;
