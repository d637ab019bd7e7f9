//! Where a result goes: standard output, or a file that appears whole or not at all.

mod file;
mod guard;

use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use nqueens_toolkit::Observer;

use self::file::Sink;
pub(crate) use self::guard::refuse_overwrites;
use crate::deadline;
use crate::options::Global;
use crate::shape::Shape;
use crate::watch::Watch;

/// `--output`.
#[derive(Debug, clap::Args)]
pub(crate) struct Destination {
    /// Write the result to FILE, which appears whole or not at all. An ending such as .json or .svg chooses the format
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Destination {
    /// The shape that was `asked` for by an option, or else by the ending of the file's name.
    pub(crate) fn shape(
        &self,
        asked: Option<Shape>,
        offered: fn(Shape) -> bool,
        global: &Global,
    ) -> anyhow::Result<Option<Shape>> {
        match (asked, &self.output) {
            (None, Some(path)) => Shape::of_file(path, offered, global),
            _ => Ok(asked),
        }
    }

    /// Open it before a search, so that a bad path costs no work.
    pub(crate) fn open(&self) -> anyhow::Result<Output> {
        match self.output.as_deref().filter(|&path| path != Path::new("-")) {
            Some(path) => Output::file(path),
            None => Ok(Output::new("standard output".to_owned(), Sink::Stdout(io::stdout()))),
        }
    }
}

/// A buffered output. A file takes its name only at [`Output::finish`].
#[derive(Debug)]
pub(crate) struct Output(BufWriter<Named>);

#[derive(Debug)]
struct Named {
    name: String,
    sink: Sink,
    is_terminal: bool,
    progress: Option<Progress>,
}

#[derive(Debug)]
struct Progress {
    watch: Watch,
    written: u64,
    /// The bytes expected, where that is known.
    total: Option<u64>,
}

impl Output {
    fn new(name: String, sink: Sink) -> Self {
        let is_terminal = matches!(&sink, Sink::Stdout(stdout) if stdout.is_terminal());
        Self(BufWriter::with_capacity(1 << 16, Named { name, sink, is_terminal, progress: None }))
    }

    pub(crate) fn file(path: &Path) -> anyhow::Result<Self> {
        let sink = Sink::open(path).with_context(|| format!("cannot write {}", path.display()))?;
        Ok(Self::new(path.display().to_string(), sink))
    }

    /// Opens the file that an option names for a picture.
    pub(crate) fn picture(option: &str, path: Option<&Path>) -> anyhow::Result<Option<Self>> {
        let Some(path) = path else { return Ok(None) };
        ensure!(
            path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("svg")),
            "{option} draws an SVG picture, and {} is not named like one. End the name in .svg.",
            path.display()
        );
        Self::file(path).map(Some)
    }

    pub(crate) fn is_terminal(&self) -> bool {
        self.0.get_ref().is_terminal
    }

    /// From now on it shows how much is written, and fails once the watch says stop.
    pub(crate) fn show_progress(&mut self, watch: Watch, total: Option<u64>) {
        self.0.get_mut().progress = Some(Progress { watch, written: 0, total });
    }

    /// Writes the whole result, as one line.
    pub(crate) fn finish_with(mut self, line: impl Display) -> anyhow::Result<()> {
        writeln!(self, "{line}")?;
        self.finish()
    }

    pub(crate) fn finish(self) -> anyhow::Result<()> {
        Self::finish_all(vec![self])
    }

    /// Gives all of these files their names, or none.
    pub(crate) fn finish_all(outputs: Vec<Self>) -> anyhow::Result<()> {
        let mut sinks: Vec<Sink> = Vec::new();
        for mut output in outputs {
            output.flush()?;
            sinks.push(output.0.into_parts().0.sink);
        }
        file::close_all(sinks)
    }
}

impl Named {
    /// Runs an operation on the sink, and puts its name into any error.
    fn attempt<T>(&mut self, operation: impl FnOnce(&mut dyn Write) -> io::Result<T>) -> io::Result<T> {
        operation(match &mut self.sink {
            Sink::Stdout(stdout) => stdout,
            Sink::Special(file) => file,
            Sink::Draft(draft, _) => draft.as_file_mut(),
        })
        .map_err(|error| io::Error::new(error.kind(), format!("cannot write {}: {error}", self.name)))
    }
}

impl Write for Named {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let count = self.attempt(|sink| deadline::blocking(|| sink.write(bytes)))?;
        let Some(Progress { watch, written, total }) = &mut self.progress else { return Ok(count) };
        *written += count as u64;
        watch.progress(total.map_or(0.0, |total| *written as f64 / total as f64));
        if watch.should_stop() { Err(io::Error::other("interrupted")) } else { Ok(count) }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.attempt(|sink| deadline::blocking(|| sink.flush()))
    }
}

impl Write for Output {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.0.write_all(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn a_rename_that_fails_takes_back_those_before_it_and_keeps_the_drafts() {
        let folder = tempfile::tempdir().unwrap();
        let [old, new, taken] = ["old", "new", "taken"].map(|name| folder.path().join(name));
        fs::write(&old, "before").unwrap();
        let mut outputs = [&old, &new, &taken].map(|path| Output::file(path).unwrap());
        outputs.iter_mut().for_each(|output| output.write_all(b"result").unwrap());
        fs::create_dir(&taken).unwrap();
        let message = Output::finish_all(outputs.into()).unwrap_err().to_string();
        assert!(fs::read_to_string(&old).unwrap() == "before" && !new.exists());
        let drafts = message.split_once("The result is in ").unwrap().1.split(" and ");
        assert_eq!(drafts.map(|draft| fs::read_to_string(draft).unwrap()).collect::<Vec<_>>(), ["result"; 3]);
    }
}
