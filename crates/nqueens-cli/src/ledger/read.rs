//! Reading ledgers from files, in any encoding that a byte-order mark names.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use anyhow::{Context, anyhow};
use encoding_rs_io::DecodeReaderBytes;
use nqueens_board::Size;
use nqueens_ledger::{LedgerError, Merger, Reading, Records};

use crate::memory;
use crate::status::say;

/// Merges ledgers in the memory at hand, and warns of their damaged lines.
#[derive(Debug)]
pub(crate) struct Reader {
    merger: Merger,
    room: u64,
}

impl Reader {
    /// Without a size, it takes the first ledger's.
    pub(crate) fn new(size: Option<Size>) -> Self {
        let room = memory::room();
        Self { merger: size.into_iter().fold(Merger::new().memory(room), Merger::size), room }
    }

    /// `-` is standard input.
    pub(crate) fn read_file(&mut self, path: &Path) -> anyhow::Result<Reading> {
        if path == Path::new("-") {
            return self.read(path, io::stdin().lock());
        }
        self.read(path, File::open(path).with_context(|| format!("cannot read {}", path.display()))?)
    }

    pub(super) fn read(&mut self, path: &Path, bytes: impl Read) -> anyhow::Result<Reading> {
        let name = path.display().to_string();
        let reading = self.merger.read(&name, text(bytes))?;
        for line in &reading.damaged_lines {
            say(format_args!(
                "warning: {name}, line {line} is damaged, and is ignored. A unit that it held counts as not done."
            ));
        }
        if let more @ 1.. = reading.damaged - reading.damaged_lines.len() as u64 {
            say(format_args!("warning: {name} has {more} more damaged lines"));
        }
        Ok(reading)
    }

    /// The records of each plan, the nearest to its end first.
    pub(crate) fn finish(self) -> anyhow::Result<Vec<Records>> {
        self.merger.finish().map_err(|error| match error {
            LedgerError::OutOfMemory { bytes, .. } => {
                anyhow!("{} Allow more.", memory::shortage("reading the ledgers", bytes, self.room))
            }
            other => other.into(),
        })
    }
}

pub(super) fn text(bytes: impl Read) -> impl BufRead {
    BufReader::new(DecodeReaderBytes::new(bytes))
}

/// Whether a file starts as a ledger does, be its header sound or not.
pub(crate) fn is_ledger(path: &Path) -> bool {
    let mut start = String::new();
    let _ = File::open(path).and_then(|file| text(file).take(64).read_to_string(&mut start));
    start.trim_start().starts_with("nqueens-ledger")
}

/// The size and the plan's version of a file, if it has a sound header.
pub(crate) fn plan_in_header(path: &Path) -> Option<(Size, u32)> {
    nqueens_ledger::plan_in_header(text(File::open(path).ok()?)).ok()?
}
