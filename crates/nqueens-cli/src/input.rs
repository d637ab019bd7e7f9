//! Where boards and puzzles come from: a file, or standard input.

use std::cell::RefCell;
use std::fmt::Display;
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::mem::discriminant;
use std::path::Path;
use std::rc::Rc;

use anyhow::{Context, anyhow, ensure};
use encoding_rs_io::DecodeReaderBytes;
use nqueens_board::Observer;
use nqueens_formats::{Assumption, Format, Found, Items, ReadError, ReadErrorKind, Reader, Record};

use serde_json::Value;

use crate::options::{self, Global};
use crate::signals;
use crate::status::Status;
use crate::watch::Watch;

/// A file this large takes about a second to read, so it gets a progress line.
const LARGE: u64 = 50 << 20;
pub(crate) const STANDARD_INPUT: &str = "-";

/// `--input-format`.
#[derive(Debug, clap::Args)]
pub(crate) struct Source {
    /// What the input is [default: whatever it looks like]
    #[arg(long, value_name = "FORMAT", ignore_case = true, value_parser = options::format(Format::is_readable))]
    input_format: Option<Format>,
}

impl Source {
    pub(crate) fn reader(&self, one_based: bool) -> Reader {
        Reader::new().format(self.input_format).one_based(one_based)
    }
}

/// An open input. It puts its name on errors, and tells the user what had to be assumed.
pub(crate) struct Input<'a> {
    name: String,
    bytes: RefCell<Bytes>,
    global: &'a Global,
    /// It was named by `--puzzle`, which `--input-format` does not reach, and where `*` is known to be a block.
    is_puzzle: bool,
    noted: RefCell<Vec<Assumption>>,
}

struct Bytes {
    from: Box<dyn Read>,
    read: u64,
    length: u64,
    watch: Option<Watch>,
}

impl<'a> Input<'a> {
    pub(crate) fn open(path: &Path, global: &'a Global) -> anyhow::Result<Self> {
        let (name, from, length): (String, Box<dyn Read>, u64) = if path == STANDARD_INPUT {
            if io::stdin().is_terminal() {
                global.note("Type or paste a board, then press Ctrl-D (on Windows, Ctrl-Z and Enter).");
            }
            ("standard input".to_owned(), Box::new(io::stdin()), 0)
        } else {
            let name = path.display().to_string();
            let file = File::open(path).with_context(|| format!("cannot read {name}"))?;
            let length = file.metadata().map_or(0, |metadata| metadata.len());
            ensure!(length <= Reader::MAX_BYTES, "{name} is past the limit of 32 GiB for an input file");
            (name, Box::new(file), length)
        };
        let watch = (length >= LARGE).then(|| Watch::start("reading", None, global.quiet)).transpose()?;
        let bytes = RefCell::new(Bytes { from, read: 0, length, watch });
        Ok(Self { name, bytes, global, is_puzzle: false, noted: RefCell::default() })
    }

    pub(crate) fn of_puzzle(self) -> Self {
        Self { is_puzzle: true, ..self }
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    /// Reads it to its end, and gives the bytes. They are still there to be read.
    pub(crate) fn hold(&self) -> anyhow::Result<Rc<[u8]>> {
        let mut all = Vec::new();
        self.take(Reader::MAX_BYTES)
            .read_to_end(&mut all)
            .with_context(|| format!("cannot read {}", self.name))?;
        let all: Rc<[u8]> = all.into();
        self.bytes.borrow_mut().from = Box::new(io::Cursor::new(all.clone()));
        Ok(all)
    }

    /// The input as UTF-8.
    pub(crate) fn text(&self) -> impl Read {
        DecodeReaderBytes::new(self)
    }

    /// Clears the progress line, before something is printed where it stands.
    pub(crate) fn end_progress(&self) {
        self.bytes.borrow_mut().watch = None;
    }

    pub(crate) fn place(&self, line: u64) -> String {
        format!("{}, line {line}", self.name)
    }

    /// The items, with notes on what was assumed and, at the end, on what was skipped.
    pub(crate) fn read<R: Read, T>(
        &self,
        items: Items<R, T>,
    ) -> impl Iterator<Item = anyhow::Result<Found<T>>> {
        self.read_with_ids(items).map(|(_, found)| found)
    }

    /// The same, each with the `id` of its record.
    pub(crate) fn read_with_ids<R: Read, T>(
        &self,
        mut items: Items<R, T>,
    ) -> impl Iterator<Item = (Option<Value>, anyhow::Result<Found<T>>)> {
        std::iter::from_fn(move || {
            let Some(found) = items.next() else {
                items.skipped_lines().iter().for_each(|&line| self.note_skipped(line));
                return None;
            };
            found.iter().for_each(|found| {
                found.assumptions.iter().for_each(|&assumed| self.assume(found.line, assumed))
            });
            let id = items.record().and_then(Record::id).and_then(|id| id.json().parse().ok());
            Some((id, found.map_err(|error| self.explain(&error))))
        })
        .fuse()
    }

    pub(crate) fn note_skipped(&self, line: u64) {
        self.note(line, "skipped text that might hold a board or a part of a puzzle. Give any such data a line of its own.");
    }

    pub(crate) fn note(&self, line: u64, text: impl Display) {
        self.end_progress();
        self.global.note(format_args!("note: {}: {text}", self.place(line)));
    }

    /// Each kind of assumption is noted once.
    pub(crate) fn assume(&self, line: u64, assumption: Assumption) {
        let mut noted = self.noted.borrow_mut();
        if noted.iter().any(|known| discriminant(known) == discriminant(&assumption)) {
            return;
        }
        let otherwise = match assumption {
            Assumption::Block('*') if self.is_puzzle => return,
            Assumption::Block('*') => " Write Q for a queen.",
            Assumption::CountsFrom(0) => " Add --one-based if they count from 1.",
            Assumption::Size(_) => " To set it, put a line such as n = 8 first.",
            Assumption::Queen(_) => " If it is a blocked square, pass the file with --puzzle.",
            Assumption::FlatMatrix if !self.is_puzzle => " If it is a list, add --input-format list.",
            Assumption::NotAsTitled { .. } => " Is a queen missing, or one too many?",
            Assumption::Givens => " To block squares, draw a grid with # for each.",
            Assumption::Edge(_) => " If they are a frame, take it off.",
            Assumption::BlocksFromOne => r#" If they count from 0, add "one_based": false."#,
            _ => "",
        };
        noted.push(assumption);
        self.note(line, format_args!("{assumption}.{otherwise}"));
    }

    pub(crate) fn explain(&self, error: &ReadError) -> anyhow::Error {
        let name = &self.name;
        match (error.kind(), error.line()) {
            (ReadErrorKind::Io, _) => anyhow!("cannot read {name}: {error}"),
            (ReadErrorKind::Ambiguous, _) if self.is_puzzle => {
                anyhow!("{name}, {error}. Write it as a grid.")
            }
            (ReadErrorKind::Ambiguous, _) => anyhow!("{name}, {error}. Choose with --input-format."),
            (ReadErrorKind::Column, _) => anyhow!("{name}: {}. Name one with check --column.", error.cause()),
            (_, Some(_)) => anyhow!("{name}, {error}"),
            (_, None) => anyhow!("{name}: {error}"),
        }
    }
}

impl Read for &Input<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let bytes = &mut *self.bytes.borrow_mut();
        let count = crate::deadline::blocking(|| bytes.from.read(buffer))?;
        bytes.read += count as u64;
        if let Some(watch) = &bytes.watch {
            watch.progress(bytes.read as f64 / bytes.length as f64);
            if watch.should_stop() {
                return Err(io::Error::other("interrupted"));
            }
        }
        Ok(count)
    }
}

/// A read that a signal cut short is an interruption, not bad input.
pub(crate) fn unless_interrupted(result: anyhow::Result<Status>) -> anyhow::Result<Status> {
    result
        .or_else(|error| signals::exit_code().map(|_| Status::Undecided.because("interrupted")).ok_or(error))
}
