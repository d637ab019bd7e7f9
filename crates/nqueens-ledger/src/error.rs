//! Why ledgers could not be merged.

use std::{fmt, io};

use nqueens_colorsplit::Size;

/// A line of a ledger.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place {
    /// The name under which the ledger was read.
    pub ledger: String,
    /// The line, from 1.
    pub line: u64,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, line {}", self.ledger, self.line)
    }
}

/// Why ledgers could not be merged. A damaged record is no error: see [`Reading`](crate::Reading).
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LedgerError {
    /// The text could not be read.
    #[error("cannot read {ledger}")]
    #[non_exhaustive]
    Io {
        /// The ledger's name.
        ledger: String,
        /// The cause.
        source: io::Error,
    },
    /// The text starts with something else.
    #[error("{0}: this is not a ledger, which starts with `nqueens-ledger`. Name another file")]
    NotALedger(Place),
    /// The text looks like a ledger, but has no sound header.
    #[error("{place}: the header is damaged. {}", repair(.header.as_deref()))]
    #[non_exhaustive]
    DamagedHeader {
        /// Where the header should be.
        place: Place,
        /// The header under which the records that follow are sound, if there is one.
        header: Option<String>,
    },
    /// A later release wrote it.
    #[error(
        "{place}: this ledger has format {format} and plan {plan} for n = {size}, and needs a newer nqueens"
    )]
    #[non_exhaustive]
    TooNew {
        /// The header.
        place: Place,
        /// The version of its format.
        format: u32,
        /// The version of its plan.
        plan: u32,
        /// Its board's size.
        size: Size,
    },
    /// It is for another board.
    #[error(
        "{place}: this ledger is for n = {found}, and the count is of n = {wanted}. Each count needs its own ledgers"
    )]
    #[non_exhaustive]
    OtherSize {
        /// The header.
        place: Place,
        /// The size that it gives.
        found: Size,
        /// The size that was asked for, or that an earlier header gave.
        wanted: Size,
    },
    /// Two sound records give one unit different counts. This is a fault of a machine, and not of the text.
    #[error(
        "two records of unit {unit} disagree: {} has {} thirds, and {} has {}. \
         One machine miscounted. Delete both lines, and count again.",
        places[0], thirds[0], places[1], thirds[1]
    )]
    #[non_exhaustive]
    Disagreement {
        /// The unit.
        unit: u64,
        /// The two records.
        places: [Place; 2],
        /// Their counts.
        thirds: [u128; 2],
    },
    /// The records do not fit in memory.
    #[error("the ledgers' records need {bytes} bytes of memory, and they could not be had")]
    #[non_exhaustive]
    OutOfMemory {
        /// What all of them need.
        bytes: u64,
    },
}

fn repair(header: Option<&str>) -> String {
    match header {
        Some(header) => format!("Its records fit this one, so make it the first line: `{header}`"),
        None => "Copy the first line of another ledger of this count over it".to_owned(),
    }
}
