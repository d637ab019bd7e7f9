//! A ledger that is open for a count.

#![cfg_attr(target_family = "wasm", allow(clippy::drop_non_drop, reason = "a browser has no file to close"))]

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use nqueens_board::Instant;
use nqueens_colorsplit::{Backend, Shard};
use nqueens_ledger::{Reading, Records, Writer};

use super::lock::open_locked;
use super::plan::WantedPlan;
use super::read::{self, LedgerReader};
use crate::error::{Error, ErrorKind};
use crate::message::Message;
use crate::number::grouped;
use crate::solver::Listener;

/// The most work that a power cut can take, beyond the units in flight.
const SYNC_EVERY: Duration = Duration::from_secs(2);
const IN_MEMORY: &str = "writing to memory cannot fail";

/// Holds the file's lock until it is dropped, or the process dies.
#[derive(Debug)]
pub(super) struct LedgerFile {
    file: File,
    path: PathBuf,
    reading: Reading,
    /// The file's length, unless another program has changed it.
    length: u64,
    /// The lines that the system does not have yet.
    pending: Writer<Vec<u8>>,
    /// What this run has counted, should the file lose it.
    counted: Vec<(u64, u128)>,
    synced: Instant,
    is_displaced: bool,
    listener: Listener,
}

impl LedgerFile {
    /// Opens or creates a ledger, and reads what it has. A file that is refused is left untouched.
    /// The reading fails once `stop` says so.
    pub(super) fn open(
        path: &Path,
        wanted: WantedPlan,
        listener: &Listener,
        stop: &dyn Fn() -> bool,
    ) -> Result<(Self, Records), Error> {
        let file = open_locked(path, listener)?;
        let mut reader = LedgerReader::new(Some(wanted.size), listener);
        let reading = reader.read(path, Stoppable { file: &file, stop })?;
        let records = wanted.among(reader.finish()?, &reading, path)?;
        // Only a change of encoding makes the text's length differ from the file's.
        let is_utf8 =
            (&file).stream_position().map_err(|cause| Error::io(path.display(), &cause))? == reading.length;
        let file = if is_utf8 {
            file
        } else {
            save_as_utf8(file, path).and_then(|()| open_locked(path, listener))?
        };
        let ledger = Self {
            file,
            path: path.to_owned(),
            length: reading.keep,
            reading,
            pending: Writer::new(Vec::new(), records.plan()),
            counted: Vec::new(),
            synced: Instant::now(),
            is_displaced: false,
            listener: listener.clone(),
        };
        Ok((ledger, records))
    }

    /// Drops a torn last line, and notes that a run starts, if that is news. Call it before anything is recorded.
    pub(super) fn begin(&mut self, records: &Records, shard: Shard, backend: Backend) -> Result<(), Error> {
        self.file.set_len(self.length).map_err(|error| self.unwritable(&error))?;
        self.pending.get_mut().extend(self.reading.needs_newline.then_some(b'\n'));
        if self.reading.plan != Some(records.plan().version()) {
            self.pending.header().expect(IN_MEMORY);
        }
        let done = records.units().filter(|&(unit, _)| shard.contains(records.plan(), unit)).count() as u64;
        if done < shard.len(records.plan()) || !records.shards().contains_key(&shard) {
            self.pending.shard(shard, env!("CARGO_PKG_VERSION"), backend).expect(IN_MEMORY);
        }
        // A new file's name is safe only once its folder is synced. Not every system can do that.
        let _ =
            std::path::absolute(&self.path).and_then(|path| File::open(path.with_file_name("."))?.sync_all());
        self.flush()
    }

    /// Takes a finished unit. [`Self::flush`] writes it.
    pub(super) fn record(&mut self, unit: u64, thirds: u128) {
        self.counted.push((unit, thirds));
        self.pending.unit(unit, thirds).expect(IN_MEMORY);
    }

    /// Hands the new lines to the system, so that they outlive the process, and syncs them now and then.
    pub(super) fn flush(&mut self) -> Result<(), Error> {
        // What is written after another program's edit could only garble the file.
        self.is_displaced |= !self.file.seek(SeekFrom::End(0)).is_ok_and(|end| end == self.length);
        if self.is_displaced {
            return Ok(());
        }
        if let Err(error) = self.file.write_all(self.pending.get_mut()) {
            let _ = self.file.set_len(self.length);
            return self.unless_displaced(Err(error));
        }
        self.length += std::mem::take(self.pending.get_mut()).len() as u64;
        if self.synced.elapsed() >= SYNC_EVERY { self.sync() } else { Ok(()) }
    }

    /// Puts all that was written on the disk, and looks whether the ledger's name still leads to it.
    pub(super) fn sync(&mut self) -> Result<(), Error> {
        let synced = self.file.sync_data();
        self.synced = Instant::now();
        self.unless_displaced(synced)
    }

    /// A network file system refuses writes to a file that was replaced, which is no fault of the disk.
    fn unless_displaced(&mut self, outcome: io::Result<()>) -> Result<(), Error> {
        // A copy that took the file's place falls behind with the next record. Unlike an inode, the length also
        // shows an edit in place, and means the same on every file system.
        self.is_displaced |= !fs::metadata(&self.path).is_ok_and(|found| found.len() == self.length);
        outcome.or_else(|error| if self.is_displaced { Ok(()) } else { Err(self.unwritable(&error)) })
    }

    /// Whether another program has edited, replaced, moved or deleted the file, so that records may be lost.
    pub(super) fn is_displaced(&self) -> bool {
        self.is_displaced
    }

    /// Takes up whatever now has a displaced ledger's name, and gives it the records that it lacks. Those are this
    /// run's, and the `earlier` ones only if it has none: the user may have deleted one to have it counted again.
    pub(super) fn reopen(
        self,
        earlier: &Records,
        shard: Shard,
        backend: Backend,
    ) -> Result<(Self, Records), Error> {
        let Self { file, path, counted, listener, .. } = self;
        drop(file);
        let (plan, name) = (earlier.plan(), path.display());
        let all = || {
            earlier.units().chain(counted.iter().copied().filter(|&(unit, _)| earlier.get(unit).is_none()))
        };
        let open = || Self::open(&path, WantedPlan::exactly(plan), &listener, &|| false);
        let restore = || -> Result<u128, Error> {
            let (mut ledger, found) = open()?;
            ledger.begin(&found, shard, backend)?;
            if found.units().len() == 0 {
                all().for_each(|(unit, thirds)| ledger.record(unit, thirds));
            } else {
                let lost = counted.iter().filter(|&&(unit, thirds)| found.get(unit) != Some(thirds));
                lost.for_each(|&(unit, thirds)| ledger.record(unit, thirds));
            }
            ledger.flush().and_then(|()| ledger.sync())?;
            if ledger.is_displaced {
                return Err(ErrorKind::Io.because("it changed again while its records were put back"));
            }
            Ok(ledger.counted.len() as u128)
        };
        let changed = format!("the ledger {name} was edited, replaced or deleted during the count");
        let restored = restore().map_err(|mut error| {
            let mut lines = Writer::new(Vec::new(), plan);
            let _ =
                lines.header().and_then(|()| all().try_for_each(|(unit, thirds)| lines.unit(unit, thirds)));
            show_unsaved(lines.get_mut(), &listener);
            error.message.text.insert_str(0, &format!("{changed}: "));
            error
        })?;
        let restored = grouped(restored);
        listener.warn(Message::new(format_args!(
            "{changed}. It was read again, and {restored} records were put back."
        )));
        let (ledger, records) = open()?;
        Ok((Self { counted, ..ledger }, records))
    }

    /// Shows the records that could not be written.
    pub(super) fn give_up(&mut self) {
        show_unsaved(self.pending.get_mut(), &self.listener);
    }

    fn unwritable(&self, cause: &io::Error) -> Error {
        ErrorKind::Io.because(format_args!(
            "cannot write the ledger {}: {cause}. Its records are kept: make room or move it, and count again.",
            self.path.display()
        ))
    }
}

struct Stoppable<'a> {
    file: &'a File,
    stop: &'a dyn Fn() -> bool,
}

impl Read for Stoppable<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if (self.stop)() { Err(io::ErrorKind::TimedOut.into()) } else { self.file.read(buffer) }
    }
}

fn show_unsaved(lines: &[u8], listener: &Listener) {
    if !lines.is_empty() {
        listener.warn(Message::new(format_args!(
            "these records were not written. Add them to the ledger, or they will be counted again:\n{}",
            String::from_utf8_lossy(lines).trim_end()
        )));
    }
}

/// Replaces the file, whole or not at all, so that lines can be appended to it.
fn save_as_utf8(mut file: File, path: &Path) -> Result<(), Error> {
    let replace = || -> io::Result<()> {
        let target = fs::canonicalize(path)?;
        let mut draft =
            tempfile::Builder::new().prefix(".nqueens-").tempfile_in(target.with_file_name("."))?;
        file.rewind()?;
        io::copy(&mut read::text(&file), &mut draft)?;
        draft.as_file().set_permissions(file.metadata()?.permissions())?;
        draft.as_file().sync_all()?;
        // Windows does not replace a file that is open.
        drop(file);
        draft.persist(target).map(drop).map_err(io::Error::from)
    };
    replace().map_err(|cause| {
        Error::io(format_args!("cannot save the ledger {} as UTF-8", path.display()), &cause)
    })
}
