//! Runs a search on other threads, while the caller's lets go of the interpreter and waits for Ctrl-C.

use std::cell::Cell;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{RecvTimeoutError, sync_channel};
use std::time::Duration;

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

const BETWEEN_LOOKS: Duration = Duration::from_millis(20);

thread_local! {
    /// Each Python thread keeps its last pool, so that a short call starts no threads and waits behind no long one.
    static KEPT: Cell<Option<Pool>> = const { Cell::new(None) };
}

struct Pool {
    /// `None` only while it is dropped.
    threads: Option<ThreadPool>,
    asked_for: usize,
    process: u32,
}

impl Pool {
    fn take(threads: usize) -> PyResult<Self> {
        let process = std::process::id();
        if let Some(kept) = KEPT.take().filter(|kept| (kept.asked_for, kept.process) == (threads, process)) {
            return Ok(kept);
        }
        let pool = ThreadPoolBuilder::new().num_threads(threads).build();
        let pool = pool.map_err(|error| PyRuntimeError::new_err(format!("cannot start threads: {error}")))?;
        Ok(Self { threads: Some(pool), asked_for: threads, process })
    }
}

impl Drop for Pool {
    /// A child of `fork`, as in `multiprocessing`, has the pool without its threads, whose locks may be held.
    fn drop(&mut self) {
        if self.process != std::process::id() {
            std::mem::forget(self.threads.take());
        }
    }
}

/// Does `work` on a pool of so many threads, or of all for 0. If a signal's handler raises, this sets `stop`, which
/// the work must heed, and waits for it to end.
pub(crate) fn run<T: Send>(
    py: Python<'_>,
    threads: usize,
    stop: &AtomicBool,
    work: impl FnOnce() -> T + Send,
) -> PyResult<T> {
    let pool = Pool::take(threads)?;
    let done = py.detach(|| {
        let (sender, receiver) = sync_channel(1);
        let threads = pool.threads.as_ref().expect("the pool has not been dropped");
        threads.in_place_scope(|scope| {
            scope.spawn(move |_| drop(sender.send(work())));
            loop {
                match receiver.recv_timeout(BETWEEN_LOOKS) {
                    Ok(result) => return Ok(result),
                    // The end of the scope raises the panic itself.
                    Err(RecvTimeoutError::Disconnected) => return Err(PyRuntimeError::new_err("a panic")),
                    Err(RecvTimeoutError::Timeout) => Python::try_attach(|py| py.check_signals())
                        .unwrap_or(Ok(()))
                        .inspect_err(|_| stop.store(true, Ordering::Relaxed))?,
                }
            }
        })
    });
    KEPT.set(Some(pool));
    done
}
