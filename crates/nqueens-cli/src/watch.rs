//! The command's observer: it stops a search on a signal or a timeout, and shows its progress.

use std::fmt::Display;
use std::sync::Arc;
use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use anyhow::Context;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use nqueens_toolkit::{Notice, Observer};

use crate::number::duration;
use crate::status::say;
use crate::wording::in_words;
use crate::{deadline, signals};

/// The length of the progress bar, in its own steps.
const STEPS: u64 = 1000;

#[derive(Debug)]
struct Shared {
    stop: AtomicBool,
    over: AtomicBool,
    /// The bits of an `f64`.
    fraction: AtomicU64,
    /// Only the ticker moves it, so that a search pays a single store for its progress.
    bar: ProgressBar,
}

/// Watches one search. Drop it before printing, which clears the progress line.
#[derive(Debug)]
pub(crate) struct Watch {
    shared: Arc<Shared>,
    ticker: Option<JoinHandle<()>>,
    follows_progress: bool,
}

impl Watch {
    /// `doing` labels the progress line, which shows after a second, on a terminal, unless `quiet`.
    pub(crate) fn start(doing: &'static str, timeout: Option<Duration>, quiet: bool) -> anyhow::Result<Self> {
        let bar = ProgressBar::with_draw_target(Some(STEPS), ProgressDrawTarget::hidden());
        let shared = Arc::new(Shared { stop: false.into(), over: false.into(), fraction: 0.into(), bar });
        let (theirs, started, label) = (Arc::clone(&shared), Instant::now(), (!quiet).then_some(doing));
        let timeout = timeout.map(deadline::left_for_search);
        let ticker = signals::small_thread().spawn(move || tick(&theirs, started, timeout, label));
        let ticker = Some(ticker.context("cannot start a thread")?);
        signals::WATCHES.fetch_add(1, SeqCst);
        Ok(Self { shared, ticker, follows_progress: true })
    }

    /// For many searches at once, which each keep their own timeout. The progress of one is not that of all, so
    /// only the time shows.
    pub(crate) fn of_many(doing: &'static str, quiet: bool) -> anyhow::Result<Self> {
        let mut watch = Self::start(doing, Some(Duration::MAX), quiet)?;
        watch.follows_progress = false;
        Ok(watch)
    }

    /// Writes a line to standard error, above the progress line.
    pub(crate) fn say(&self, message: impl Display) {
        self.shared.bar.suspend(|| say(message));
    }

    pub(crate) fn stop(&self) {
        self.shared.stop.store(true, Relaxed);
    }

    /// Takes the progress line away for good.
    pub(crate) fn clear(&self) {
        self.shared.bar.finish_and_clear();
    }

    /// The same, where what is printed shows the progress or would run into it.
    pub(crate) fn clear_if(&self, is_in_the_way: bool) {
        if is_in_the_way {
            self.clear();
        }
    }

    /// What says the toolkit's notices. If `quiet`, it says only the warnings.
    pub(crate) fn teller(&self, quiet: bool) -> impl Fn(&Notice) + Clone + Send + Sync + use<> {
        let bar = self.shared.bar.clone();
        move |notice| match notice {
            Notice::Note(_) if quiet => {}
            Notice::Note(message) => bar.suspend(|| say(format_args!("note: {}", in_words(message)))),
            Notice::Warning(message) => bar.suspend(|| say(format_args!("warning: {}", in_words(message)))),
        }
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        self.shared.over.store(true, SeqCst);
        if let Some(ticker) = self.ticker.take() {
            ticker.thread().unpark();
            let _ = ticker.join();
        }
        self.clear();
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
        deadline::searching();
        if self.follows_progress {
            self.shared.fraction.store(fraction.to_bits(), Relaxed);
        }
    }

    #[inline]
    fn should_stop(&self) -> bool {
        self.shared.stop.load(Relaxed)
    }
}

fn tick(shared: &Shared, started: Instant, timeout: Option<Duration>, mut label: Option<&'static str>) {
    while !shared.over.load(SeqCst) {
        let elapsed = started.elapsed();
        if signals::exit_code().is_some() || timeout.is_some_and(|timeout| elapsed >= timeout) {
            shared.stop.store(true, Relaxed);
        }
        if let Some(label) = label.take_if(|_| elapsed.as_secs() >= 1 && !shared.bar.is_finished()) {
            shared.bar.set_prefix(label);
            shared.bar.set_draw_target(ProgressDrawTarget::stderr_with_hz(10));
        }
        if !shared.bar.is_hidden() && !shared.bar.is_finished() {
            show(&shared.bar, f64::from_bits(shared.fraction.load(Relaxed)).min(1.0), elapsed.as_secs_f64());
        }
        thread::park_timeout(signals::TICK);
    }
}

fn show(bar: &ProgressBar, fraction: f64, seconds: f64) {
    let so_far = duration(seconds);
    let (template, message) = if fraction > 0.0 {
        let (percent, left) = (100.0 * fraction, duration(seconds * (1.0 - fraction) / fraction));
        ("{prefix}: [{bar:20}] {wide_msg}", format!("{percent:.1}%, {so_far} so far, about {left} left"))
    } else {
        ("{prefix}: {wide_msg}", format!("{so_far} so far"))
    };
    bar.set_style(ProgressStyle::with_template(template).expect("both are templates").progress_chars("#."));
    bar.set_message(message);
    bar.set_position((fraction * STEPS as f64) as u64);
}
