//! `--timeout`, which runs from the start of the command.
//!
//! A search keeps it by itself. This covers the rest: all that comes before the first search, such as reading, and
//! a pipe that has stalled. An answer that was found in time may take as long as it needs to be written.

use std::sync::LazyLock;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::{Duration, Instant};

pub(crate) const MESSAGE: &str = "undecided: the time ran out. Allow more with --timeout.";
/// How long a command that was searching may take to wind up, and a pipe may stall.
pub(crate) const GRACE: Duration = Duration::from_secs(2);
/// How long a command may take to reach its search, which can then report in full, even with `--timeout 0`.
const START_UP: Duration = Duration::from_millis(500);

static STARTED: LazyLock<Instant> = LazyLock::new(Instant::now);
static HAS_SEARCHED: AtomicBool = AtomicBool::new(false);
static TRANSFERS_BEGUN: AtomicU64 = AtomicU64::new(0);
static TRANSFERS_ENDED: AtomicU64 = AtomicU64::new(0);

/// Hands the timeout over to a search, which must end within the time returned.
pub(crate) fn left_for_search(timeout: Duration) -> Duration {
    searching();
    timeout.saturating_sub(STARTED.elapsed())
}

/// Takes the timeout back while the toolkit reads ledgers, since it cannot end a wait on a pipe.
pub(crate) fn reading_first() {
    HAS_SEARCHED.store(false, SeqCst);
}

/// The reading is over, as any progress shows.
#[inline]
pub(crate) fn searching() {
    if !HAS_SEARCHED.load(SeqCst) {
        HAS_SEARCHED.store(true, SeqCst);
    }
}

/// Runs a read or a write that may block, such as one on a pipe.
pub(crate) fn blocking<T>(transfer: impl FnOnce() -> T) -> T {
    TRANSFERS_BEGUN.fetch_add(1, SeqCst);
    let result = transfer();
    TRANSFERS_ENDED.fetch_add(1, SeqCst);
    result
}

#[derive(Debug)]
pub(crate) struct Deadline {
    timeout: Duration,
    transfers_ended: u64,
    /// When input and output were last seen to be idle, or to make headway.
    flowing: Instant,
}

impl Deadline {
    pub(crate) fn start(timeout: Duration) -> Self {
        Self { timeout, transfers_ended: 0, flowing: *STARTED }
    }

    /// Whether the time is up, and the command will not see that by itself. Ask often.
    pub(crate) fn is_overrun(&mut self) -> bool {
        let ended = TRANSFERS_ENDED.load(SeqCst);
        if std::mem::replace(&mut self.transfers_ended, ended) != ended
            || TRANSFERS_BEGUN.load(SeqCst) == ended
        {
            self.flowing = Instant::now();
        }
        let is_stuck = self.flowing.elapsed() > GRACE || !HAS_SEARCHED.load(SeqCst);
        is_stuck && STARTED.elapsed() > self.timeout.max(START_UP)
    }
}
