//! Reading ledgers from files, in any encoding that a byte-order mark names.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytes;
use nqueens_board::Size;
use nqueens_ledger::{LedgerError, Merger, Reading, Records};

use crate::error::{Error, ErrorKind};
use crate::memory::{self, memory_at_hand};
use crate::message::Message;
use crate::solver::Listener;

pub(super) const STANDARD_INPUT: &str = "-";

/// Merges ledgers in the memory at hand, and warns of their damaged lines.
pub(super) struct LedgerReader<'a> {
    merger: Merger,
    room: u64,
    listener: &'a Listener,
}

impl<'a> LedgerReader<'a> {
    /// Without a size, it takes the first ledger's.
    pub(super) fn new(size: Option<Size>, listener: &'a Listener) -> Self {
        let room = memory_at_hand();
        Self { merger: size.into_iter().fold(Merger::new().memory(room), Merger::size), room, listener }
    }

    pub(super) fn read_file(&mut self, path: &Path) -> Result<Reading, Error> {
        if path == STANDARD_INPUT {
            return self.read(path, io::stdin().lock());
        }
        let unreadable = |cause| Error::io(format_args!("cannot read {}", path.display()), &cause);
        self.read(path, File::open(path).map_err(unreadable)?)
    }

    pub(super) fn read(&mut self, path: &Path, bytes: impl Read) -> Result<Reading, Error> {
        let name = path.display().to_string();
        let reading = self.merger.read(&name, text(bytes)).map_err(|error| explain(error, self.room))?;
        for line in &reading.damaged_lines {
            self.listener.warn(Message::new(format_args!(
                "{name}, line {line} is damaged, and is ignored. A unit that it held counts as not done."
            )));
        }
        if let more @ 1.. = reading.damaged - reading.damaged_lines.len() as u64 {
            self.listener.warn(Message::new(format_args!("{name} has {more} more damaged lines")));
        }
        Ok(reading)
    }

    /// The records of each plan, the nearest to its end first.
    pub(super) fn finish(self) -> Result<Vec<Records>, Error> {
        self.merger.finish().map_err(|error| explain(error, self.room))
    }
}

fn explain(error: LedgerError, room: u64) -> Error {
    match &error {
        LedgerError::OutOfMemory { bytes, .. } => memory::shortage("reading the ledgers", *bytes, room),
        LedgerError::Io { source, .. } => Error::io(&error, source),
        LedgerError::Disagreement { .. } => ErrorKind::Wrong.because(error),
        _ => Error::refused(error),
    }
}

pub(super) fn text(bytes: impl Read) -> impl BufRead {
    BufReader::new(DecodeReaderBytes::new(bytes))
}

/// Whether a file starts as a ledger does, be its header sound or not.
pub fn is_ledger(path: &Path) -> bool {
    let mut start = String::new();
    let _ = File::open(path).and_then(|file| text(file).take(64).read_to_string(&mut start));
    start.trim_start().starts_with("nqueens-ledger")
}

/// The plan's version in a file, if it has a sound header.
pub(super) fn plan_in_header(path: &Path) -> Option<u32> {
    let (_, version) = nqueens_ledger::plan_in_header(text(File::open(path).ok()?)).ok()??;
    Some(version)
}
