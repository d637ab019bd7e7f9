//! SIGINT and SIGTERM.
//!
//! A search sees the signal through its [`Watch`](crate::watch::Watch) and ends in its own way. Anything else,
//! such as a blocked read or a long write, is ended from here.

use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock, Mutex};
use std::thread;
use std::time::Duration;

use anyhow::Context;
use signal_hook::consts::{SIGINT, SIGTERM};

pub(crate) const TICK: Duration = Duration::from_millis(25);
/// How long a command that was searching may take to wind up.
const GRACE: Duration = Duration::from_secs(2);

static EXIT_CODE: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);
/// How many searches are watching for a signal.
pub(crate) static WATCHES: AtomicUsize = AtomicUsize::new(0);
/// Unfinished output files, which a forced exit must not leave behind.
pub(crate) static DRAFTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// 130 or 143, once a signal has come.
pub(crate) fn exit_code() -> Option<u8> {
    u8::try_from(EXIT_CODE.load(SeqCst)).ok().filter(|&code| code != 0)
}

pub(crate) fn install() -> anyhow::Result<()> {
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register_usize(signal, Arc::clone(&EXIT_CODE), 128 + signal as usize)?;
    }
    // A write past `ulimit -f` should fail like one to a full disk, and not kill the program.
    #[cfg(unix)]
    signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Arc::default())?;
    small_thread().spawn(enforce).context("cannot start a thread")?;
    Ok(())
}

/// A thread that takes little of a limited address space.
pub(crate) fn small_thread() -> thread::Builder {
    thread::Builder::new().stack_size(128 << 10)
}

fn enforce() {
    let mut searching = false;
    let code = loop {
        // A search may have seen the signal and ended within this tick, so look at the tick before too.
        let was_searching = std::mem::replace(&mut searching, WATCHES.load(SeqCst) > 0);
        if let Some(code) = exit_code() {
            searching |= was_searching;
            break code;
        }
        thread::sleep(TICK);
    };
    if searching {
        thread::sleep(GRACE);
    }
    for draft in DRAFTS.lock().iter().flat_map(|drafts| drafts.iter()) {
        let _ = std::fs::remove_file(draft);
    }
    std::process::exit(code.into());
}
