//! The clock, and an observer that stops a search in time.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicU64};
use std::time::Duration;

use crate::Observer;

/// The clock of every library: that of `std`, except in a browser, where reading that one would panic.
#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
pub type Instant = std::time::Instant;
/// The clock of every library: in a browser, that of `web-time`.
#[cfg(all(target_family = "wasm", target_os = "unknown"))]
pub type Instant = web_time::Instant;

/// Backtracking asks at every node, and a look at the clock costs several nodes. So while the looks come
/// within this many nanoseconds of each other, ever more questions are answered without one, up to `MAX_SKIPS`.
const RAPID: u64 = 20_000;
const MAX_SKIPS: u32 = 63;

/// Stops a search once its time is up. It takes no thread, and can be shared among them.
///
/// ```
/// use std::time::Duration;
///
/// use nqueens_board::{Deadline, Observer};
///
/// assert!(!Deadline::after(Duration::from_secs(60)).should_stop());
/// assert!(Deadline::after(Duration::ZERO).should_stop());
/// ```
#[derive(Debug)]
pub struct Deadline {
    start: Instant,
    allowed: Duration,
    /// These three only pace the looks, so threads may overwrite each other's.
    last_look: AtomicU64,
    skips: AtomicU32,
    skips_left: AtomicU32,
}

impl Deadline {
    /// This long from now.
    pub fn after(allowed: Duration) -> Self {
        Self::new(Instant::now(), allowed)
    }

    /// At this moment.
    pub fn at(end: Instant) -> Self {
        let now = Instant::now();
        Self::new(now, end.saturating_duration_since(now))
    }

    fn new(start: Instant, allowed: Duration) -> Self {
        Self { start, allowed, last_look: 0.into(), skips: 0.into(), skips_left: 0.into() }
    }

    #[cold]
    fn look(&self) -> bool {
        let elapsed = self.start.elapsed();
        let (now, over) = (elapsed.as_nanos() as u64, elapsed >= self.allowed);
        let rapid = now.abs_diff(self.last_look.load(Relaxed)) < RAPID;
        let skips = if rapid && !over { MAX_SKIPS.min(2 * self.skips.load(Relaxed) + 1) } else { 0 };
        self.last_look.store(now, Relaxed);
        self.skips.store(skips, Relaxed);
        self.skips_left.store(skips, Relaxed);
        over
    }
}

/// The same moment.
impl Clone for Deadline {
    fn clone(&self) -> Self {
        Self::new(self.start, self.allowed)
    }
}

impl Observer for Deadline {
    #[inline(always)]
    fn wants_operations(&self) -> bool {
        false
    }

    #[inline(always)]
    fn should_stop(&self) -> bool {
        let Some(left) = self.skips_left.load(Relaxed).checked_sub(1) else { return self.look() };
        self.skips_left.store(left, Relaxed);
        false
    }
}
