//! Counting cells where they stand, with no translation: plan 1, the audit of either plan, and puzzles.

mod audit;
mod count_table;
mod layout;
mod sheets;
mod tile_lines;

pub(crate) use audit::recount;
pub(crate) use layout::Layout;
pub(crate) use sheets::SheetCounter;
pub(crate) use tile_lines::TileLines;
