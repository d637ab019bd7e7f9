//! What a board of millions of queens needs: memory, threads, and progress through each phase.

use std::cell::Cell;
use std::io::{self, Write};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};

use anyhow::Context;
use nqueens_board::{Board, Direction, Observer, Outcome, Size, Unfinished};
use nqueens_minconflicts::Method;
use rayon::ThreadPool;
use rayon::prelude::*;

use crate::algorithm::Algorithm;
use crate::options::Threads;
use crate::watch::Watch;
use crate::{memory, signals};

/// From this size on, a thread is worth starting.
pub(super) const FROM: Size = Size::new(1_000_000);

/// A pool for the checker, if more than one thread would help. The search takes one, so that a seed always
/// gives the same board.
pub(super) fn pool(size: Size, threads: &Threads) -> anyhow::Result<Option<ThreadPool>> {
    let cores = || std::thread::available_parallelism().map_or(1, |cores| cores.get() as u64);
    let useful = if size < FROM { 1 } else { threads.threads.unwrap_or_else(cores) };
    if useful == 1 {
        return Ok(None);
    }
    let pool = Threads { threads: Some(useful.min(Direction::ALL.len() as u64)) }.pool()?;
    // Wait for the threads to start, so that what they take is gone before memory is measured.
    pool.broadcast(|_| ());
    Ok(Some(pool))
}

pub(super) fn ensure_room(algorithm: Algorithm, method: Option<Method>, size: Size) -> anyhow::Result<()> {
    // The board, and the checker's 5 bits a queen. A search has freed the rest by then.
    let checking = u64::from(size.get()) * 37 / 8;
    let advice = match algorithm {
        Algorithm::MinConflicts => "Try a smaller n, or --algorithm swap, which needs less than a fifth.",
        _ => "Try a smaller n.",
    };
    let bytes = method.map_or(0, |method| method.memory(size)).max(checking);
    memory::ensure_room(&format!("{algorithm} for n = {size}"), bytes, advice)
}

/// The closed form takes no observer, and gigabytes take seconds to fill. So it runs on a thread that is left
/// behind when the watch says stop.
pub(super) fn construct(size: Size, watch: &Watch) -> anyhow::Result<Outcome> {
    if size < FROM {
        return Ok(nqueens_board::construct(size));
    }
    let (sender, outcome) = mpsc::channel();
    let work = move || sender.send(nqueens_board::construct(size));
    signals::small_thread().spawn(work).context("cannot start a thread")?;
    while !watch.should_stop() {
        match outcome.recv_timeout(signals::TICK) {
            Err(RecvTimeoutError::Timeout) => {}
            ended => return Ok(ended?),
        }
    }
    Ok(Outcome::Undecided(Unfinished::Stopped))
}

/// One progress line for the search and the check, which may be on several threads.
pub(super) struct Phases<'a> {
    watch: &'a Watch,
    /// The search's share of the time.
    search: f64,
    /// The bits of an `f64`.
    done: AtomicU64,
}

impl<'a> Phases<'a> {
    pub(super) fn new(watch: &'a Watch, algorithm: Algorithm) -> Self {
        let search = match algorithm {
            Algorithm::Swap | Algorithm::Construct => 0.6,
            _ => 0.98,
        };
        Self { watch, search, done: AtomicU64::new(0) }
    }

    pub(super) fn search(&self) -> impl Observer {
        Phase { phases: self, share: self.search, reported: Cell::new(0.0) }
    }

    /// Whether the board is a solution.
    pub(super) fn check(&self, board: &Board, pool: Option<&ThreadPool>) -> Result<bool, Unfinished> {
        let _span = tracing::info_span!("check").entered();
        if board.size() < FROM {
            return Ok(board.is_solution());
        }
        self.done.store(self.search.to_bits(), Relaxed);
        let share = (1.0 - self.search) / Direction::ALL.len() as f64;
        let along = |direction| {
            board.is_safe_along(direction, Phase { phases: self, share, reported: Cell::new(0.0) })
        };
        let verdicts: Result<Vec<bool>, Unfinished> = match pool {
            Some(pool) => pool.install(|| Direction::ALL.into_par_iter().map(along).collect()),
            None => Direction::ALL.into_iter().map(along).collect(),
        };
        Ok(verdicts? == [true; 3])
    }
}

struct Phase<'a> {
    phases: &'a Phases<'a>,
    share: f64,
    reported: Cell<f64>,
}

impl Observer for Phase<'_> {
    fn wants_operations(&self) -> bool {
        false
    }

    fn progress(&self, fraction: f64) {
        let gain = self.share * (fraction - self.reported.replace(fraction));
        let before =
            self.phases.done.update(Relaxed, Relaxed, |done| (f64::from_bits(done) + gain).to_bits());
        self.phases.watch.progress(f64::from_bits(before) + gain);
    }

    #[inline]
    fn should_stop(&self) -> bool {
        self.phases.watch.should_stop()
    }
}

/// An output that shows how much is written, and fails once the watch says stop.
pub(super) struct Metered<'a, W> {
    pub(super) out: W,
    pub(super) watch: &'a Watch,
    pub(super) written: u64,
    /// The bytes expected, where that is known.
    pub(super) total: Option<u64>,
}

impl<W: Write> Write for Metered<'_, W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.watch.should_stop() {
            return Err(io::Error::other(Unfinished::Stopped));
        }
        self.watch.progress(self.total.map_or(0.0, |total| self.written as f64 / total as f64));
        self.out.write(bytes).inspect(|&count| self.written += count as u64)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

/// The length of a solution as a list: each number below n comes once, with a comma and a space.
pub(super) fn list_length(size: Size) -> u64 {
    let n = u64::from(size.get());
    3 * n + (1..10).map(|power| n.saturating_sub(10_u64.pow(power))).sum::<u64>()
}
