//! The command's observer: it stops a search on a signal or a timeout, and shows its progress.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::sync::Arc;
use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use anyhow::{Context, bail};
use nqueens_board::{Observer, Unfinished};

use crate::number::duration;
use crate::status::{Status, say};
use crate::{deadline, signals};

/// Goes to the start of the line, and erases it.
const ERASE: &str = "\r\x1b[K";

#[derive(Debug, Default)]
struct Shared {
    stop: AtomicBool,
    over: AtomicBool,
    /// The bits of an `f64`.
    fraction: AtomicU64,
}

/// Watches one search. Drop it before printing, which clears the progress line.
#[derive(Debug)]
pub(crate) struct Watch {
    shared: Arc<Shared>,
    started: Instant,
    ticker: Option<JoinHandle<()>>,
}

impl Watch {
    /// `doing` labels the progress line, which shows after a second, on a terminal, unless `quiet`.
    pub(crate) fn start(doing: &'static str, timeout: Option<Duration>, quiet: bool) -> anyhow::Result<Self> {
        let (shared, started) = (Arc::<Shared>::default(), Instant::now());
        let timeout = timeout.map(deadline::left_for_search);
        let label = (!quiet && io::stderr().is_terminal()).then_some(doing);
        let theirs = Arc::clone(&shared);
        let ticker = signals::small_thread().spawn(move || tick(&theirs, started, timeout, label));
        let ticker = Some(ticker.context("cannot start a thread")?);
        signals::WATCHES.fetch_add(1, SeqCst);
        Ok(Self { shared, started, ticker })
    }

    /// Writes a line to standard error, in place of the progress line.
    pub(crate) fn say(&self, message: impl Display) {
        say(format_args!("{}{message}", if io::stderr().is_terminal() { ERASE } else { "" }));
    }

    /// The time since the start, to the microsecond.
    pub(crate) fn seconds(&self) -> f64 {
        self.started.elapsed().as_micros() as f64 / 1e6
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        self.shared.over.store(true, SeqCst);
        if let Some(ticker) = self.ticker.take() {
            ticker.thread().unpark();
            let _ = ticker.join();
        }
        signals::WATCHES.fetch_sub(1, SeqCst);
    }
}

impl Observer for Watch {
    #[inline]
    fn wants_operations(&self) -> bool {
        false
    }

    #[inline]
    fn progress(&self, fraction: f64) {
        self.shared.fraction.store(fraction.to_bits(), Relaxed);
    }

    #[inline]
    fn should_stop(&self) -> bool {
        self.shared.stop.load(Relaxed)
    }
}

fn tick(shared: &Shared, started: Instant, timeout: Option<Duration>, label: Option<&str>) {
    let mut shown = String::new();
    while !shared.over.load(SeqCst) {
        let elapsed = started.elapsed();
        if signals::exit_code().is_some() || timeout.is_some_and(|timeout| elapsed >= timeout) {
            shared.stop.store(true, Relaxed);
        }
        if let Some(label) = label.filter(|_| elapsed.as_secs() >= 1) {
            let fraction = f64::from_bits(shared.fraction.load(Relaxed));
            // The line must not wrap, even when the terminal adds `^C` to it.
            let width = terminal_size::terminal_size_of(io::stderr()).map_or(80, |(width, _)| width.0.into());
            let line = format!("{label}: {}", describe(fraction, elapsed.as_secs_f64()));
            let line: String = line.chars().take(usize::saturating_sub(width, 3)).collect();
            if line != shown {
                shown = line;
                let _ = io::stderr().write_all(format!("{ERASE}{shown}").as_bytes());
            }
        }
        thread::park_timeout(signals::TICK);
    }
    if !shown.is_empty() {
        let _ = io::stderr().write_all(ERASE.as_bytes());
    }
}

fn describe(fraction: f64, seconds: f64) -> String {
    const WIDTH: usize = 16;
    let so_far = duration(seconds);
    if fraction <= 0.0 {
        return format!("{so_far} so far");
    }
    let fraction = fraction.min(1.0);
    let bar = "#".repeat((fraction * WIDTH as f64) as usize);
    let left = duration(seconds * (1.0 - fraction) / fraction);
    format!("[{bar:.<WIDTH$}] {:.1}%, {so_far} so far, about {left} left", 100.0 * fraction)
}

/// Says why a search has no answer. A limit on size or memory is an error; the rest is undecided.
pub(crate) fn undecided(reason: Unfinished) -> anyhow::Result<Status> {
    Ok(Status::Undecided.because(match reason {
        Unfinished::Stopped if signals::exit_code().is_some() => "interrupted",
        Unfinished::Stopped => deadline::MESSAGE,
        Unfinished::OutOfSteps => "undecided: the steps ran out. Allow more with --max-steps.",
        Unfinished::Inconsistent => return Ok(Status::No.because(format_args!("error: {reason}"))),
        other => bail!(other),
    }))
}
