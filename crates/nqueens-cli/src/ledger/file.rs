//! A ledger that is open for a count.

use std::fs::{File, TryLockError};
use std::io::{self, BufReader, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, bail, ensure};
use nqueens_colorsplit::{Backend, Plan, Shard};

use super::line::Header;
use super::read::Book;
use crate::status::say;

/// The most work that a power cut can take, beyond the units in flight.
const SYNC_EVERY: Duration = Duration::from_secs(2);

/// Holds the file's lock until it is dropped, or the process dies.
#[derive(Debug)]
pub(crate) struct Ledger {
    file: File,
    path: PathBuf,
    header: Header,
    /// When the oldest record that may not be on the disk yet was written.
    unsynced: Option<Instant>,
}

impl Ledger {
    /// Opens or creates a ledger, and reads what it has. A file that is refused is left untouched.
    pub(crate) fn open(
        path: &Path,
        plan: &Plan,
        shard: Shard,
        backend: Backend,
    ) -> anyhow::Result<(Self, Book)> {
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
            Err(TryLockError::Error(error)) => say(format_args!(
                "warning: cannot lock {name} ({error}). Run only one count on it at a time."
            )),
        }
        let mut book = Book { plan: Some(plan.clone()), ..Book::default() };
        let tail = book.add(path, BufReader::new(&file))?;

        let header = Header::of(plan);
        let mut opening = String::from(if tail.needs_newline { "\n" } else { "" });
        opening.extend(tail.needs_header.then(|| header.line()));
        let done = book.units.keys().filter(|&&unit| shard.contains(unit)).count() as u64;
        let is_news = done < shard.len(plan) || !book.shards.contains_key(&shard);
        opening.extend(is_news.then(|| header.shard_line(shard, backend)));
        let mut ledger = Self { file, path: path.to_owned(), header, unsynced: None };
        ledger.attempt(|mut file| {
            file.set_len(tail.keep)?;
            file.seek(SeekFrom::End(0))?;
            file.write_all(opening.as_bytes())
        })?;
        ledger.unsynced = Some(Instant::now());
        // A new file's name is safe only once its folder is synced. Not every system can do that.
        let _ = std::path::absolute(path).and_then(|path| File::open(path.with_file_name("."))?.sync_all());
        Ok((ledger, book))
    }

    /// A unit's line.
    pub(crate) fn line(&self, unit: u64, thirds: u128) -> String {
        self.header.unit_line(unit, thirds)
    }

    /// Hands lines to the system at once, so that they outlive the process.
    pub(crate) fn append(&mut self, lines: &str) -> anyhow::Result<()> {
        if !lines.is_empty() {
            self.unsynced.get_or_insert_with(Instant::now);
            self.attempt(|mut file| {
                let end = file.stream_position()?;
                file.write_all(lines.as_bytes()).inspect_err(|_| drop(file.set_len(end)))
            })?;
        }
        if self.unsynced.is_some_and(|since| since.elapsed() >= SYNC_EVERY) { self.sync() } else { Ok(()) }
    }

    pub(crate) fn sync(&mut self) -> anyhow::Result<()> {
        self.unsynced = None;
        self.attempt(File::sync_data)
    }

    fn attempt(&self, operation: impl FnOnce(&File) -> io::Result<()>) -> anyhow::Result<()> {
        operation(&self.file).map_err(|error| {
            anyhow::anyhow!(
                "cannot write the ledger {}: {error}. Its records are kept: make room or move it, and run the command again.",
                self.path.display()
            )
        })
    }
}
