//! Where a result goes: standard output, or a file that appears whole or not at all.

mod file;

use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};

use self::file::{Sink, resolve};
use crate::deadline;
use crate::options::Global;

/// Endings of a file's name, and the format that each suggests.
const ENDINGS: [(&[&str], &str); 9] = [
    (&["json", "jsonl", "ndjson"], "json"),
    (&["csv"], "csv"),
    (&["svg"], "svg"),
    (&["fen"], "fen"),
    (&["param"], "param"),
    (&["dzn"], "dzn"),
    (&["cnf", "dimacs"], "dimacs"),
    (&["png", "pdf", "jpg", "jpeg", "gif", "webp", "bmp", "eps"], "picture"),
    (&["tsv", "xls", "xlsx", "ods", "html", "xml", "yaml", "yml", "tex", "docx"], "document"),
];

/// The format of a command that has only `--json`.
pub(crate) fn text_or_json(json: bool) -> &'static str {
    if json { "json" } else { "text" }
}

pub(crate) fn is_svg(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("svg"))
}

/// `--output`.
#[derive(Debug, clap::Args)]
pub(crate) struct Destination {
    /// Write the result to FILE, which appears whole or not at all
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Destination {
    /// Whether the result would go to this file.
    pub(crate) fn is(&self, path: &Path) -> bool {
        self.output.as_deref().is_some_and(|output| resolve(output).ok() == resolve(path).ok())
    }

    /// Whether the file's name asks for a picture.
    pub(crate) fn is_svg(&self) -> bool {
        self.output.as_deref().is_some_and(is_svg)
    }

    /// Opens the file that an option names for a picture, beside the result.
    pub(crate) fn picture_beside(&self, option: &str, path: Option<&Path>) -> anyhow::Result<Option<Output>> {
        let Some(path) = path else { return Ok(None) };
        ensure!(
            is_svg(path),
            "{option} draws an SVG picture, and {} is not named like one. End the name in .svg.",
            path.display()
        );
        ensure!(!self.is(path), "{option} and --output name the same file. Give each its own.");
        Output::file(path).map(Some)
    }

    /// Says so if the file's name suggests another format than the one that it gets.
    pub(crate) fn note_format(&self, written: impl Display, global: &Global) {
        let Some(path) = &self.output else { return };
        let ending = path.extension().unwrap_or_default();
        let is_named = |endings: &[&str]| endings.iter().any(|known| ending.eq_ignore_ascii_case(known));
        let advice = match ENDINGS.iter().find(|(endings, _)| is_named(endings)) {
            Some(&(_, suggested)) if suggested == written.to_string() => return,
            Some((_, "json")) => "For JSON, ask for --json.",
            Some((_, "picture")) => {
                "The only pictures that nqueens draws are SVG, which a browser can convert."
            }
            Some(_) => "The options that choose a format are in --help.",
            None => return,
        };
        let (path, ending) = (path.display(), ending.display());
        global.note(format_args!("note: {path} is written as {written}, and not as {ending}. {advice}"));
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
}

impl Output {
    fn new(name: String, sink: Sink) -> Self {
        Self(BufWriter::with_capacity(1 << 16, Named { name, sink }))
    }

    pub(crate) fn file(path: &Path) -> anyhow::Result<Self> {
        let sink = Sink::open(path).with_context(|| format!("cannot write {}", path.display()))?;
        Ok(Self::new(path.display().to_string(), sink))
    }

    pub(crate) fn is_terminal(&self) -> bool {
        matches!(&self.0.get_ref().sink, Sink::Stdout(stdout) if stdout.is_terminal())
    }

    /// Writes the whole result, as one line.
    pub(crate) fn finish_with(mut self, line: impl Display) -> anyhow::Result<()> {
        writeln!(self, "{line}")?;
        self.finish()
    }

    pub(crate) fn finish(mut self) -> anyhow::Result<()> {
        self.flush()?;
        let Named { name, sink } = self.0.into_parts().0;
        sink.close().with_context(|| format!("cannot write {name}"))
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
        self.attempt(|sink| deadline::blocking(|| sink.write(bytes)))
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

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
