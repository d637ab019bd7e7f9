//! Keeping a second count away from a ledger, while anyone may still read it.

use std::fs::{File, OpenOptions, TryLockError};
use std::io;
use std::path::Path;

use super::read::STANDARD_INPUT;
use crate::error::{Error, ErrorKind};
use crate::message::Message;
use crate::solver::Listener;

/// Opens or creates a ledger for writing. The lock lasts until the file is closed, or the process dies.
pub(super) fn open_locked(path: &Path, listener: &Listener) -> Result<File, Error> {
    let name = path.display();
    if path == STANDARD_INPUT || path.metadata().is_ok_and(|found| !found.is_file()) {
        return Err(Error::refused(format_args!(
            "{name} cannot be a ledger. Name a plain file, which can be read back"
        )));
    }
    let in_use = || {
        ErrorKind::Io.because(format_args!(
            "another process is using the ledger {name}. Wait for it, or give each shard a ledger of its own."
        ))
    };
    let file = options().read(true).write(true).create(true).truncate(false).open(path).map_err(|cause| {
        if is_held(&cause) {
            in_use()
        } else {
            Error::io(format_args!("cannot open the ledger {name}"), &cause)
        }
    })?;
    // On Windows this would be `LockFileEx` over the whole file, which "denies all other processes both read and
    // write access". There the way that the file was opened is the lock.
    match if cfg!(windows) { Ok(()) } else { file.try_lock() } {
        Ok(()) => {}
        Err(TryLockError::WouldBlock) => return Err(in_use()),
        Err(TryLockError::Error(cause)) => listener.warn(Message::new(format_args!(
            "cannot lock {name} ({cause}). Run only one count on it at a time."
        ))),
    }
    Ok(file)
}

/// Others may read, move or delete the file, and cannot open it for writing.
#[cfg(windows)]
fn options() -> OpenOptions {
    const FILE_SHARE_READ: u32 = 1;
    const FILE_SHARE_DELETE: u32 = 4;
    let mut options = File::options();
    std::os::windows::fs::OpenOptionsExt::share_mode(&mut options, FILE_SHARE_READ | FILE_SHARE_DELETE);
    options
}

#[cfg(not(windows))]
fn options() -> OpenOptions {
    File::options()
}

fn is_held(cause: &io::Error) -> bool {
    const ERROR_SHARING_VIOLATION: i32 = 32;
    cfg!(windows) && cause.raw_os_error() == Some(ERROR_SHARING_VIOLATION)
}
