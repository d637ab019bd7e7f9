//! Where boards and puzzles come from: a file, or standard input.

use std::cell::RefCell;
use std::fmt::Display;
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::mem::discriminant;
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, bail, ensure};
use encoding_rs_io::DecodeReaderBytes;
use nqueens_board::{Observer, Puzzle, Size};
use nqueens_formats::{Assumption, Format, Found, Items, ReadError, ReadErrorKind, Reader};

use crate::options::{self, Global};
use crate::status::Status;
use crate::watch::Watch;
use crate::{number, signals};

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

    /// The puzzle that the boards of these files stand on, if one was named.
    pub(crate) fn puzzle(
        &self,
        paths: &[&Path],
        file: &PuzzleFile,
        one_based: bool,
        global: &Global,
    ) -> anyhow::Result<Option<Puzzle>> {
        ensure!(
            !file.puzzle.as_deref().is_some_and(|puzzle| puzzle == STANDARD_INPUT && paths.contains(&puzzle)),
            "the boards and the puzzle cannot both come from standard input. Put one in a file."
        );
        file.load(None, one_based, global)
    }
}

/// `--puzzle` and `--diagonals`.
#[derive(Debug, clap::Args)]
pub(crate) struct PuzzleFile {
    /// A puzzle: a grid with Q for a given queen and # or * for a block, CSPLib parameters, or JSON
    #[arg(long, value_name = "FILE")]
    pub(crate) puzzle: Option<PathBuf>,
    /// Use only the first D excluded diagonals of the puzzle
    #[arg(long, value_name = "D", value_parser = number::whole, allow_negative_numbers = true)]
    pub(crate) diagonals: Option<u64>,
}

impl PuzzleFile {
    /// The one puzzle in the file, if a file was named. `n` serves a file that does not give its size.
    pub(crate) fn load(
        &self,
        n: Option<Size>,
        one_based: bool,
        global: &Global,
    ) -> anyhow::Result<Option<Puzzle>> {
        let Some(path) = &self.puzzle else {
            ensure!(self.diagonals.is_none(), "--diagonals needs --puzzle FILE");
            return Ok(None);
        };
        let input = Input::open(path, global)?.of_puzzle();
        let mut puzzles =
            input.read(Reader::new().one_based(one_based).default_size(n).puzzles(input.text()));
        let puzzle = puzzles.next().context("there is no puzzle")??.item;
        if let Some(Found { line, .. }) = puzzles.next().transpose()? {
            bail!(
                "{}: a second puzzle starts here, and --puzzle takes one. Give each a file.",
                input.place(line)
            );
        }
        let size = puzzle.size();
        if let Some(n) = n.filter(|&n| n != size) {
            bail!("{} is a puzzle for n = {size}, not {n}. Leave the number out.", input.name);
        }
        self.trim(puzzle).map(Some)
    }

    /// Applies `--diagonals`.
    pub(crate) fn trim(&self, puzzle: Puzzle) -> anyhow::Result<Puzzle> {
        let Some(wanted) = self.diagonals else { return Ok(puzzle) };
        let excluded = puzzle.excluded().len();
        ensure!(
            wanted <= excluded as u64,
            "--diagonals is {wanted}, and the puzzle excludes only {excluded}"
        );
        Ok(puzzle.first_diagonals(wanted as usize))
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
        mut items: Items<R, T>,
    ) -> impl Iterator<Item = anyhow::Result<Found<T>>> {
        std::iter::from_fn(move || {
            let found = items.next();
            if found.is_none() {
                for &line in items.skipped_lines() {
                    self.note(line, "skipped text that might hold a board or a part of a puzzle. Give any such data a line of its own.");
                }
            }
            found.map(|found| self.take(found))
        })
        .fuse()
    }

    pub(crate) fn note(&self, line: u64, text: impl Display) {
        self.end_progress();
        self.global.note(format_args!("note: {}: {text}", self.place(line)));
    }

    /// Each kind of assumption is noted once.
    fn take<T>(&self, found: Result<Found<T>, ReadError>) -> anyhow::Result<Found<T>> {
        let found = found.map_err(|error| self.explain(&error))?;
        for &assumption in &found.assumptions {
            let mut noted = self.noted.borrow_mut();
            if noted.iter().any(|known| discriminant(known) == discriminant(&assumption)) {
                continue;
            }
            let otherwise = match assumption {
                Assumption::Block('*') if self.is_puzzle => continue,
                Assumption::Block('*') => " Write Q for a queen.",
                Assumption::CountsFrom(0) => " Add --one-based if they count from 1.",
                Assumption::Size(_) => " To set it, put a line such as n = 8 first.",
                Assumption::Queen(_) => " If it is a blocked square, pass the file with --puzzle.",
                Assumption::FlatMatrix if !self.is_puzzle => " If it is a list, add --input-format list.",
                Assumption::NotAsTitled { .. } => " Is a queen missing, or one too many?",
                Assumption::Givens => " To block squares, draw a grid with # for each.",
                Assumption::Edge(_) => " If they are a frame, take it off.",
                _ => "",
            };
            noted.push(assumption);
            self.note(found.line, format_args!("{assumption}.{otherwise}"));
        }
        Ok(found)
    }

    fn explain(&self, error: &ReadError) -> anyhow::Error {
        let name = &self.name;
        match (error.kind(), error.line()) {
            (ReadErrorKind::Io, _) => anyhow!("cannot read {name}: {error}"),
            (ReadErrorKind::Ambiguous, _) if self.is_puzzle => {
                anyhow!("{name}, {error}. Write it as a grid.")
            }
            (ReadErrorKind::Ambiguous, _) => anyhow!("{name}, {error}. Choose with --input-format."),
            (_, Some(_)) => anyhow!("{name}, {error}"),
            (_, None) => anyhow!("{name}: {error}"),
        }
    }
}

impl Read for &Input<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let bytes = &mut *self.bytes.borrow_mut();
        let count = bytes.from.read(buffer)?;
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
