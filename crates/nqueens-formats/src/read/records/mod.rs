//! Records: the rows of a table, and JSON objects. Which field is the answer, and which are the task.

mod clues;
mod column;
mod header;
mod record;
mod roles;
mod rows;
mod table;
mod undeclared;
mod value;

pub(super) use clues::{Clues, stated_size};
pub(super) use column::{Chooser, Column};
pub(super) use record::Origin;
pub use record::{Field, Record};
pub use roles::Role;
pub(super) use roles::Roles;
pub use table::Layout;
pub(super) use table::Table;
pub(super) use undeclared::refuse_undeclared;
pub(super) use value::Value;
