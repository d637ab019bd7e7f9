//! Where boards and puzzles come from: a file, or standard input.

use std::cell::RefCell;
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::mem::discriminant;
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, ensure};
use nqueens_board::{Observer, Size};
use nqueens_formats::{Assumption, Format, Found, ReadError, Reader};
use nqueens_toolkit::grade::{Grader, Text};
use nqueens_toolkit::{Error, Message};

use crate::options::{self, Global};
use crate::puzzle_file::PuzzleFile;
use crate::status::Status;
use crate::watch::Watch;
use crate::wording::in_words;
use crate::{number, signals};

/// A file this large takes about a second to read, so it gets a progress line.
const LARGE: u64 = 50 << 20;
pub(crate) const STANDARD_INPUT: &str = "-";

/// How `check` and `convert` read their boards.
#[derive(Debug, clap::Args)]
pub(crate) struct Source {
    /// What the input is [default: whatever it looks like]
    #[arg(long, value_name = "FORMAT", ignore_case = true, value_parser = options::format(Format::is_readable))]
    input_format: Option<Format>,
    /// The size that the boards must have
    #[arg(long, value_name = "N", value_parser = number::size, allow_negative_numbers = true)]
    pub(crate) size: Option<Size>,
    /// The column or JSON field that holds the answers, such as reply or choices.0.text
    #[arg(long, value_name = "NAME")]
    column: Option<String>,
    /// Take the last board of each file or record, unless it marks its answer
    #[arg(long)]
    last: bool,
    /// Count rows and columns from 1, also in input that does not show how it counts
    #[arg(long)]
    pub(crate) one_based: bool,
}

impl Source {
    pub(crate) fn grader(&self, puzzle: &PuzzleFile) -> Grader {
        let mut grader = Grader::default();
        (grader.input_format, grader.size, grader.last) = (self.input_format, self.size, self.last);
        (grader.column, grader.one_based) = (self.column.clone(), self.one_based);
        (grader.field, grader.ignore) = (puzzle.field.clone(), puzzle.ignore.clone());
        grader.diagonals = puzzle.diagonals.map(|count| count as usize);
        grader
    }
}

/// An open input. It puts its name on errors, and tells the user what had to be assumed.
pub(crate) struct Input<'a> {
    name: String,
    /// The bytes, until they are first read.
    unread: RefCell<Option<Box<dyn Read>>>,
    /// Where they can be had again: in a plain file, or else in memory.
    path: Option<PathBuf>,
    held: Option<Vec<u8>>,
    length: u64,
    watch: RefCell<Option<Watch>>,
    global: &'a Global,
    noted: RefCell<Vec<Assumption>>,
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
            ensure!(!path.is_dir(), "cannot read {name}: it is a folder");
            let length = file.metadata().map_or(0, |metadata| metadata.len());
            ensure!(length <= Reader::MAX_BYTES, "{name} is past the limit of 32 GiB for an input file");
            (name, Box::new(file), length)
        };
        let watch =
            (length >= LARGE).then(|| Watch::start("reading", None, global.quiet)).transpose()?.into();
        let path = (path != STANDARD_INPUT && path.is_file()).then(|| path.to_owned());
        Ok(Self {
            name,
            unread: Some(from).into(),
            path,
            held: None,
            length,
            watch,
            global,
            noted: RefCell::default(),
        })
    }

    /// Makes sure that it can be read more than once. A pipe is read to its end for that.
    pub(crate) fn rereadable(mut self) -> anyhow::Result<Self> {
        if self.path.is_none() {
            let mut all = Vec::new();
            Text::open(&self)?
                .take(Reader::MAX_BYTES + 1)
                .read_to_end(&mut all)
                .with_context(|| format!("cannot read {}", self.name))?;
            self.held = Some(all);
        }
        Ok(self)
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    /// Clears the progress line, before something is printed where it stands.
    pub(crate) fn end_progress(&self) {
        self.watch.take();
    }

    pub(crate) fn place(&self, line: u64) -> String {
        format!("{}, line {line}", self.name)
    }

    /// An item, after the notes on what was assumed of it.
    pub(crate) fn noted<T>(&self, found: Result<Found<T>, ReadError>) -> anyhow::Result<Found<T>> {
        let found = found.map_err(|error| self.explain(&error.into()))?;
        found.assumptions.iter().for_each(|&assumed| self.assume(found.line, assumed));
        Ok(found)
    }

    pub(crate) fn note(&self, line: u64, text: &str) {
        self.end_progress();
        self.global.note(format_args!("note: {}: {text}", self.place(line)));
    }

    /// Each kind of assumption is noted once.
    pub(crate) fn assume(&self, line: u64, assumption: Assumption) {
        let mut noted = self.noted.borrow_mut();
        if assumption != Assumption::Block('*')
            && !noted.iter().any(|known| discriminant(known) == discriminant(&assumption))
        {
            noted.push(assumption);
            self.note(line, &in_words(&Message::of_assumption(assumption)));
        }
    }

    pub(crate) fn explain(&self, error: &Error) -> anyhow::Error {
        let words = in_words(&error.message);
        anyhow!("{}{} {words}", self.name, if words.starts_with("line ") { "," } else { ":" })
    }
}

impl Text for Input<'_> {
    fn open(&self) -> io::Result<Box<dyn Read + '_>> {
        let from: Box<dyn Read + '_> = match (self.unread.take(), &self.path) {
            (Some(first), _) => first,
            (None, Some(path)) => Box::new(File::open(path)?),
            (None, None) => Box::new(
                self.held.as_deref().ok_or_else(|| io::Error::other("a pipe can be read only once"))?,
            ),
        };
        Ok(Box::new(Watched { from, read: 0, input: self }))
    }
}

struct Watched<'a> {
    from: Box<dyn Read + 'a>,
    read: u64,
    input: &'a Input<'a>,
}

impl Read for Watched<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = crate::deadline::blocking(|| self.from.read(buffer))?;
        self.read += count as u64;
        if let Some(watch) = &*self.input.watch.borrow() {
            watch.progress(self.read as f64 / self.input.length as f64);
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
