//! A ledger that is open for a count.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, bail, ensure};
use nqueens_colorsplit::{Backend, Shard};
use nqueens_ledger::{Reading, Records, Writer};

use super::read::{self, Reader};
use super::wanted::Wanted;
use crate::number::grouped;
use crate::status::say;

/// The most work that a power cut can take, beyond the units in flight.
const SYNC_EVERY: Duration = Duration::from_secs(2);

/// Holds the file's lock until it is dropped, or the process dies.
#[derive(Debug)]
pub(crate) struct Ledger {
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
}

impl Ledger {
    /// Opens or creates a ledger, and reads what it has. A file that is refused is left untouched.
    /// The reading fails once `stop` says so.
    pub(crate) fn open(
        path: &Path,
        wanted: Wanted,
        stop: &dyn Fn() -> bool,
    ) -> anyhow::Result<(Self, Records)> {
        let file = lock(path)?;
        let mut reader = Reader::new(Some(wanted.size));
        let reading = reader.read(path, Stoppable { file: &file, stop })?;
        let records = wanted.among(reader.finish()?, &reading, path)?;
        // Only a change of encoding makes the text's length differ from the file's.
        let is_utf8 = (&file).stream_position()? == reading.length;
        let file = if is_utf8 { file } else { save_as_utf8(file, path).and_then(|()| lock(path))? };
        let ledger = Self {
            file,
            path: path.to_owned(),
            length: reading.keep,
            reading,
            pending: Writer::new(Vec::new(), records.plan()),
            counted: Vec::new(),
            synced: Instant::now(),
            is_displaced: false,
        };
        Ok((ledger, records))
    }

    /// Drops a torn last line, and notes that a run starts, if that is news. Call it before anything is recorded.
    pub(crate) fn begin(&mut self, records: &Records, shard: Shard, backend: Backend) -> anyhow::Result<()> {
        self.file.set_len(self.length).map_err(|error| self.unwritable(&error))?;
        self.pending.get_mut().extend(self.reading.needs_newline.then_some(b'\n'));
        if self.reading.plan != Some(records.plan().version()) {
            self.pending.header()?;
        }
        let done = records.units().filter(|&(unit, _)| shard.contains(unit)).count() as u64;
        if done < shard.len(records.plan()) || !records.shards().contains_key(&shard) {
            self.pending.shard(shard, env!("CARGO_PKG_VERSION"), backend)?;
        }
        // A new file's name is safe only once its folder is synced. Not every system can do that.
        let _ =
            std::path::absolute(&self.path).and_then(|path| File::open(path.with_file_name("."))?.sync_all());
        self.flush()
    }

    /// Takes a finished unit. [`Ledger::flush`] writes it.
    pub(crate) fn record(&mut self, unit: u64, thirds: u128) {
        self.counted.push((unit, thirds));
        self.pending.unit(unit, thirds).expect("writing to memory cannot fail");
    }

    /// Hands the new lines to the system, so that they outlive the process, and syncs them now and then.
    pub(crate) fn flush(&mut self) -> anyhow::Result<()> {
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
    pub(crate) fn sync(&mut self) -> anyhow::Result<()> {
        let synced = self.file.sync_data();
        self.synced = Instant::now();
        self.unless_displaced(synced)
    }

    /// A network file system refuses writes to a file that was replaced, which is no fault of the disk.
    fn unless_displaced(&mut self, outcome: io::Result<()>) -> anyhow::Result<()> {
        // A copy that took the file's place falls behind with the next record. Unlike an inode, the length also
        // shows an edit in place, and means the same on every file system.
        self.is_displaced |= !fs::metadata(&self.path).is_ok_and(|found| found.len() == self.length);
        outcome.or_else(|error| if self.is_displaced { Ok(()) } else { Err(self.unwritable(&error)) })
    }

    /// Whether another program has edited, replaced, moved or deleted the file, so that records may be lost.
    pub(crate) fn is_displaced(&self) -> bool {
        self.is_displaced
    }

    /// Takes up whatever now has a displaced ledger's name, and gives it the records that it lacks. Those are this
    /// run's, and the `earlier` ones only if it has none: the user may have deleted one to have it counted again.
    pub(crate) fn reopen(
        self,
        earlier: &Records,
        shard: Shard,
        backend: Backend,
    ) -> anyhow::Result<(Self, Records)> {
        let Self { file, path, counted, .. } = self;
        drop(file);
        let (plan, name) = (earlier.plan(), path.display());
        let all = || {
            earlier.units().chain(counted.iter().copied().filter(|&(unit, _)| earlier.get(unit).is_none()))
        };
        let open = || Self::open(&path, Wanted::exactly(plan), &|| false);
        let restore = || -> anyhow::Result<u128> {
            let (mut ledger, found) = open()?;
            ledger.begin(&found, shard, backend)?;
            if found.units().len() == 0 {
                all().for_each(|(unit, thirds)| ledger.record(unit, thirds));
            } else {
                let lost = counted.iter().filter(|&&(unit, thirds)| found.get(unit) != Some(thirds));
                lost.for_each(|&(unit, thirds)| ledger.record(unit, thirds));
            }
            ledger.flush().and_then(|()| ledger.sync())?;
            ensure!(!ledger.is_displaced, "it changed again while its records were put back");
            Ok(ledger.counted.len() as u128)
        };
        let changed = format!("the ledger {name} was edited, replaced or deleted during the count");
        let restored = restore().with_context(|| changed.clone()).inspect_err(|_| {
            let mut lines = Writer::new(Vec::new(), plan);
            let _ =
                lines.header().and_then(|()| all().try_for_each(|(unit, thirds)| lines.unit(unit, thirds)));
            show_unsaved(lines.get_mut());
        })?;
        say(format_args!(
            "warning: {changed}. It was read again, and {} records were put back.",
            grouped(restored)
        ));
        let (ledger, records) = open()?;
        Ok((Self { counted, ..ledger }, records))
    }

    /// Shows the records that could not be written.
    pub(crate) fn give_up(&mut self) {
        show_unsaved(self.pending.get_mut());
    }

    fn unwritable(&self, error: &io::Error) -> anyhow::Error {
        anyhow::anyhow!(
            "cannot write the ledger {}: {error}. Its records are kept: make room or move it, and run the command again.",
            self.path.display()
        )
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

fn show_unsaved(lines: &[u8]) {
    if !lines.is_empty() {
        say(format_args!(
            "These records were not written. Add them to the ledger, or they will be counted again:\n{}",
            String::from_utf8_lossy(lines).trim_end()
        ));
    }
}

fn lock(path: &Path) -> anyhow::Result<File> {
    let name = path.display();
    let special = path == Path::new("-") || path.metadata().is_ok_and(|found| !found.is_file());
    ensure!(!special, "{name} cannot be a ledger. Name a plain file, which can be read back");
    let opened = File::options().read(true).write(true).create(true).truncate(false).open(path);
    let file = opened.with_context(|| format!("cannot open the ledger {name}"))?;
    match file.try_lock() {
        Ok(()) => {}
        Err(TryLockError::WouldBlock) => {
            bail!(
                "another process is using the ledger {name}. Wait for it, or give each --shard a ledger of its own."
            )
        }
        Err(TryLockError::Error(error)) => {
            say(format_args!("warning: cannot lock {name} ({error}). Run only one count on it at a time."))
        }
    }
    Ok(file)
}

/// Replaces the file, whole or not at all, so that lines can be appended to it.
fn save_as_utf8(mut file: File, path: &Path) -> anyhow::Result<()> {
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
    replace().with_context(|| format!("cannot save the ledger {} as UTF-8, to add to it", path.display()))
}
