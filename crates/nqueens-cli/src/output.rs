//! Where a result goes: standard output, or a file that appears whole or not at all.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use tempfile::NamedTempFile;

use crate::{deadline, ledger, signals};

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
        self.output
            .as_deref()
            .and_then(Path::extension)
            .is_some_and(|extension| extension.eq_ignore_ascii_case("svg"))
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

#[derive(Debug)]
enum Sink {
    Stdout(io::Stdout),
    /// A device or a pipe, which a rename would replace.
    Special(File),
    Draft(NamedTempFile, PathBuf),
}

impl Output {
    fn new(name: String, sink: Sink) -> Self {
        Self(BufWriter::with_capacity(1 << 16, Named { name, sink }))
    }

    pub(crate) fn file(path: &Path) -> anyhow::Result<Self> {
        let sink = open(path).with_context(|| format!("cannot write {}", path.display()))?;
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
        if let Sink::Draft(draft, path) = self.0.into_parts().0.sink {
            let saved = draft.as_file().sync_all().and_then(|()| Ok(draft.persist(&path)?));
            saved.with_context(|| format!("cannot write {}", path.display()))?;
        }
        Ok(())
    }
}

/// Follows links. For a file that does not exist yet, it follows those of its folder.
fn resolve(path: &Path) -> io::Result<PathBuf> {
    fs::canonicalize(path).or_else(|_| {
        let path = std::path::absolute(path)?;
        let within = path.parent().and_then(|folder| fs::canonicalize(folder).ok()).zip(path.file_name());
        Ok(within.map(|(folder, name)| folder.join(name)).unwrap_or_else(|| path.clone()))
    })
}

fn open(path: &Path) -> anyhow::Result<Sink> {
    let existing = fs::metadata(path).ok();
    // These name a stream that is already open, even when it leads to a plain file.
    let is_stream =
        ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"].iter().any(|name| path.starts_with(name));
    if is_stream || existing.as_ref().is_some_and(|existing| !existing.is_file()) {
        return Ok(Sink::Special(File::options().append(true).open(path)?));
    }
    ensure!(
        !ledger::is_ledger(path),
        "it is a ledger, which --output would replace. To resume it, use --ledger"
    );
    // Write through a link, not over it.
    let path = resolve(path)?;
    let folder = path.parent().context("it is not a file name")?;
    ensure!(folder.is_dir(), "there is no folder {}. Create it first", folder.display());
    let draft =
        tempfile::Builder::new().prefix(".nqueens-").make_in(folder, |name| File::create_new(name))?;
    if let Some(existing) = existing {
        draft.as_file().set_permissions(existing.permissions())?;
    }
    if let Ok(mut drafts) = signals::DRAFTS.lock() {
        drafts.push(draft.path().to_owned());
    }
    Ok(Sink::Draft(draft, path))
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
        self.attempt(|sink| deadline::writing(|| sink.write(bytes)))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.attempt(|sink| deadline::writing(|| sink.flush()))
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
