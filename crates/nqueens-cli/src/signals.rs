//! SIGINT, SIGTERM and SIGHUP, and ending a command that cannot end itself.
//!
//! A search sees a signal or the timeout through its [`Watch`](crate::watch::Watch) and ends in its own way.
//! Anything else, such as a blocked read or a long write, is ended from here.

use std::ffi::c_int;
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock, Mutex};
use std::time::Duration;
use std::{fs, thread};

use anyhow::Context;
use signal_hook::consts::{SIGINT, SIGTERM};

use crate::deadline::{self, Deadline, GRACE};
use crate::process;

pub(crate) const TICK: Duration = Duration::from_millis(25);

static EXIT_CODE: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);
/// How many searches are watching for a signal.
pub(crate) static WATCHES: AtomicUsize = AtomicUsize::new(0);
/// Unfinished output files, which a forced exit must not leave behind.
pub(crate) static DRAFTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// 128 plus the signal's number, once one has come.
pub(crate) fn exit_code() -> Option<u8> {
    u8::try_from(EXIT_CODE.load(SeqCst)).ok().filter(|&code| code != 0)
}

/// `timeout` is the command's `--timeout`, which runs from now.
pub(crate) fn install(timeout: Option<Duration>) -> anyhow::Result<()> {
    // The signals that the parent ignores, with signal 1 in the lowest bit.
    let ignored = process::word("status", "SigIgn:").and_then(|bits| u128::from_str_radix(&bits, 16).ok());
    let mut signals: Vec<c_int> = vec![SIGINT, SIGTERM];
    #[cfg(unix)]
    {
        // Where `nohup` cannot be seen, a hangup is left alone.
        signals.extend(ignored.map(|_| signal_hook::consts::SIGHUP));
        // A write past `ulimit -f` should fail like one to a full disk, and not kill the program.
        signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Arc::default())?;
    }
    signals.retain(|signal| ignored.unwrap_or(0) >> (signal - 1) & 1 == 0);
    for signal in signals {
        signal_hook::flag::register_usize(signal, Arc::clone(&EXIT_CODE), 128 + signal as usize)?;
    }
    let deadline = timeout.map(Deadline::start);
    small_thread().spawn(|| enforce(deadline)).context("cannot start a thread")?;
    Ok(())
}

/// A thread that takes little of a limited address space.
pub(crate) fn small_thread() -> thread::Builder {
    thread::Builder::new().stack_size(128 << 10)
}

fn enforce(mut deadline: Option<Deadline>) {
    let mut searching = false;
    let code = loop {
        // A search may have seen the signal and ended within this tick, so look at the tick before too.
        let was_searching = std::mem::replace(&mut searching, WATCHES.load(SeqCst) > 0);
        if let Some(code) = exit_code() {
            if searching || was_searching {
                thread::sleep(GRACE);
            }
            break code;
        }
        if deadline.as_mut().is_some_and(Deadline::is_overrun) {
            // Standard error may be the very pipe that is stalled.
            let tell = || writeln!(io::stderr(), "{}", deadline::MESSAGE);
            drop(small_thread().spawn(tell));
            thread::sleep(4 * TICK);
            break 3;
        }
        thread::sleep(TICK);
    };
    for draft in DRAFTS.lock().iter().flat_map(|drafts| drafts.iter()) {
        let _ = fs::remove_file(draft);
    }
    std::process::exit(code.into());
}
