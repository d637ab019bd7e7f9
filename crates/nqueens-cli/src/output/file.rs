//! Opening a file so that it appears whole or not at all, and learning before the work whether it can.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use tempfile::{Builder, NamedTempFile, TempPath};

use crate::signals;

/// Linux follows no more links than this.
const MAX_LINKS: usize = 40;
/// These name a stream that is already open, even when it leads to a plain file.
const STREAMS: [&str; 4] = ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"];
const PREFIX: &str = ".nqueens-";

#[derive(Debug)]
pub(super) enum Sink {
    Stdout(io::Stdout),
    /// A device or a pipe, which a rename would replace.
    Special(File),
    Draft(NamedTempFile, PathBuf),
}

impl Sink {
    pub(super) fn open(path: &Path) -> anyhow::Result<Self> {
        let existing = match fs::metadata(path) {
            // A draft has a name of its own, so only the rename would meet this again.
            Err(error) if error.kind() == ErrorKind::InvalidFilename => return Err(error.into()),
            existing => existing.ok(),
        };
        if let Some(stream) = links(path).find(|link| STREAMS.iter().any(|name| link.starts_with(name))) {
            return Ok(Self::Special(open_stream(&stream)?));
        }
        if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
            return Ok(Self::Special(File::options().append(true).open(path)?));
        }
        ensure!(
            !nqueens_toolkit::is_ledger(path),
            "it is a ledger, which --output would replace. To resume it, use --ledger"
        );
        // Write through a link, not over it.
        let path = resolve(path)?;
        ensure!(!path.is_symlink(), "its links go round in a circle. Name another file");
        let folder = path.parent().context("it is not a file name")?;
        ensure!(folder.is_dir(), "there is no folder {}. Create it first", folder.display());
        if let Some(existing) = &existing {
            let writable =
                !existing.permissions().readonly() && File::options().write(true).open(&path).is_ok();
            ensure!(writable, "it is read-only. Make it writable, or name another file");
        }
        let draft = match Builder::new().prefix(PREFIX).make_in(folder, |name| File::create_new(name)) {
            Err(error) if error.kind() == ErrorKind::PermissionDenied => bail!(
                "no file may be made in {}. {}",
                folder.display(),
                if existing.is_some() {
                    "Use `> FILE`, or name another folder"
                } else {
                    "Name another folder"
                }
            ),
            draft => draft?,
        };
        if let Some(existing) = existing {
            ensure!(
                may_replace(&path, folder),
                "it may be written to, and not replaced. Use `> FILE`, or name another file"
            );
            draft.as_file().set_permissions(existing.permissions())?;
        }
        if let Ok(mut drafts) = signals::DRAFTS.lock() {
            drafts.push(draft.path().to_owned());
        }
        Ok(Self::Draft(draft, path))
    }
}

/// Gives each draft its name. If one cannot have it after all, what had the others' names is put back, and the
/// drafts stay, so that no work is lost.
pub(super) fn close_all(sinks: Vec<Sink>) -> anyhow::Result<()> {
    let mut drafts: Vec<(NamedTempFile, PathBuf)> = Vec::new();
    for sink in sinks {
        let Sink::Draft(draft, path) = sink else { continue };
        draft.as_file().sync_all().with_context(|| format!("cannot write {}", path.display()))?;
        drafts.push((draft, path));
    }
    // A forced exit waits for this lock, so it cannot come between two renames.
    let _held = signals::DRAFTS.lock();
    let mut renamed: Vec<Option<TempPath>> = Vec::new();
    let rename_all = drafts.iter().enumerate().try_for_each(|(at, (draft, path))| {
        let backup = (at + 1 < drafts.len() && path.is_file()).then(|| back_up(path)).transpose();
        let backup = backup.and_then(|backup| fs::rename(draft, path).map(|()| backup));
        backup
            .map(|backup| renamed.push(backup))
            .map_err(|cause| format!("cannot write {}: {cause}", path.display()))
    });
    let Err(failure) = rename_all else { return Ok(()) };
    for ((draft, path), backup) in drafts.iter().zip(renamed) {
        fs::rename(path, draft)?;
        backup.map(|backup| backup.persist(path)).transpose()?;
    }
    let kept = drafts.into_iter().map(|(draft, _)| Ok(draft.keep()?.1.display().to_string()));
    bail!("{failure}. The result is in {}", kept.collect::<anyhow::Result<Vec<String>>>()?.join(" and "))
}

/// A copy of a file beside it, which goes when it is dropped.
fn back_up(path: &Path) -> io::Result<TempPath> {
    let backup = Builder::new().prefix(PREFIX).tempfile_in(path.with_file_name("."))?.into_temp_path();
    fs::copy(path, &backup).map(|_| backup)
}

/// The path, and each link after it.
fn links(path: &Path) -> impl Iterator<Item = PathBuf> {
    let next = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), next).take(MAX_LINKS + 1)
}

/// Where a path leads, whether or not a file is there yet.
pub(super) fn resolve(path: &Path) -> io::Result<PathBuf> {
    fs::canonicalize(path).or_else(|_| {
        let path = std::path::absolute(links(path).last().unwrap_or_default())?;
        // A name that ends in a slash is a folder's, and is left so.
        let name = path
            .file_name()
            .filter(|name| path.as_os_str().as_encoded_bytes().ends_with(name.as_encoded_bytes()));
        let Some((folder, name)) = path.parent().zip(name) else {
            return Err(ErrorKind::IsADirectory.into());
        };
        Ok(fs::canonicalize(folder).unwrap_or_else(|_| folder.to_owned()).join(name))
    })
}

/// Opening our own stream anew would give it a second place in its file, and the next writer would go over our text.
fn open_stream(path: &Path) -> io::Result<File> {
    #[cfg(unix)]
    {
        use std::os::fd::AsFd;

        if path.ends_with("dev/stdout") || path.ends_with("dev/fd/1") || path.ends_with("self/fd/1") {
            return Ok(io::stdout().as_fd().try_clone_to_owned()?.into());
        }
        if path.ends_with("dev/stderr") || path.ends_with("dev/fd/2") || path.ends_with("self/fd/2") {
            return Ok(io::stderr().as_fd().try_clone_to_owned()?.into());
        }
    }
    File::options().append(true).open(path)
}

/// Whether a rename could take the place of this plain file. Linux answers both questions without changing it.
fn may_replace(file: &Path, folder: &Path) -> bool {
    let fails = |tried: io::Result<()>, kind| tried.is_err_and(|error| error.kind() == kind);
    // The right to remove a name, which a folder such as /tmp keeps for the owner, is tested before its kind.
    let protected = || fails(fs::remove_dir(file), ErrorKind::PermissionDenied);
    // A file that is mounted by itself, as into a container, takes no second name.
    let second_name = || Builder::new().prefix(PREFIX).make_in(folder, |name| fs::hard_link(file, name));
    !(cfg!(target_os = "linux") && (protected() || fails(second_name().map(drop), ErrorKind::CrossesDevices)))
}
