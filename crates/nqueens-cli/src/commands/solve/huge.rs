//! What a board of millions of queens needs: memory, threads for the checker, and progress while it is written.

use std::io::{self, Write};

use anyhow::Context;
use nqueens_board::{Direction, Observer, Size, Unfinished};
use nqueens_formats::{Format, WriteError};
use nqueens_toolkit::Algorithm;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::answer::{Answer, Shape};
use crate::memory;
use crate::options::{Global, Threads};
use crate::output::Output;
use crate::status::Status;
use crate::watch::{self, Watch};

/// From this size on, the toolkit checks on several threads, and a thread is worth starting.
const FROM: Size = Size::new(1_000_000);

/// Makes this thread part of a pool for the checker, which has use for one thread a direction.
pub(super) fn pool(size: Size, threads: &Threads) -> anyhow::Result<Option<ThreadPool>> {
    if size < FROM {
        return Ok(None);
    }
    let cores = || std::thread::available_parallelism().map_or(1, |cores| cores.get() as u64);
    let useful = threads.threads.unwrap_or_else(cores).min(Direction::ALL.len() as u64);
    let pool = ThreadPoolBuilder::new().num_threads(useful as usize).use_current_thread().build();
    let pool = pool.context("cannot start the threads. Try --threads 1")?;
    // Wait for the threads to start, so that what they take is gone before memory is measured.
    pool.broadcast(|_| ());
    Ok(Some(pool))
}

pub(super) fn ensure_room(algorithm: Algorithm, size: Size) -> anyhow::Result<()> {
    let bytes = algorithm.memory(size);
    let advice = match bytes > 5 * Algorithm::Swap.memory(size) {
        true => "Try a smaller n, or --algorithm swap, which needs less than a fifth.",
        false => "Try a smaller n.",
    };
    memory::ensure_room(&format!("{algorithm} for n = {size}"), bytes, advice)
}

/// Writes the whole result. A huge board shows its progress, and a signal leaves it undecided.
pub(super) fn write(answer: &Answer<'_>, mut out: Output, global: &Global) -> anyhow::Result<Status> {
    let size = answer.posed.size;
    if size < FROM || out.is_terminal() || !answer.run.outcome.is_solved() {
        answer.write(&mut out)?;
    } else {
        let watch = Watch::start("writing", None, global.quiet)?;
        let total =
            matches!(answer.shape, Shape::Board(Format::List | Format::Json)).then(|| list_length(size));
        let written = answer.write(&mut Metered { out: &mut out, watch: &watch, written: 0, total });
        drop(watch);
        if let Err(WriteError::Io(error)) = &written
            && let Some(&stopped) = error.get_ref().and_then(|cause| cause.downcast_ref())
        {
            return watch::undecided(stopped);
        }
        written?;
    }
    out.finish().map(|()| Status::Done)
}

/// An output that shows how much is written, and fails once the watch says stop.
struct Metered<'a, W> {
    out: W,
    watch: &'a Watch,
    written: u64,
    /// The bytes expected, where that is known.
    total: Option<u64>,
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
fn list_length(size: Size) -> u64 {
    let n = u64::from(size.get());
    3 * n + (1..10).map(|power| n.saturating_sub(10_u64.pow(power))).sum::<u64>()
}
