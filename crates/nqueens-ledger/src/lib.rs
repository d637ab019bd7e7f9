#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod error;
mod line;
mod merger;
mod published;
mod records;
mod total;
mod writer;

pub use error::{LedgerError, Place};
pub use line::plan_in_header;
pub use merger::{Merger, Reading};
pub use nqueens_board::types::*;
pub use nqueens_colorsplit::{Backend, Plan, PlanVersion, Shard};
pub use nqueens_montecarlo::Estimate;
pub use published::{Mismatch, check_published};
pub use records::Records;
pub use total::{Checked, WrongTotal, check_total};
pub use writer::Writer;
