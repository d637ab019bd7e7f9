//! The first phase: each column in the queue takes the first safe square in a window of open rows.
//!
//! The window slides down as its rows fill. The columns that it turns down come round again at the bottom.

use nqueens_board::{Observer, Unfinished};

use super::bits::{WINDOW, load, store};
use super::partial::Partial;
use super::queue::{AHEAD, Queue, ROUND};
use crate::effort::Effort;
use crate::memory::prefetch;

/// After this many probes with no slide, the window's top rows are left to the repair.
const PATIENCE: usize = 1024;

/// Rows between two reports of progress.
const STRETCH: usize = 4096;

/// Goes down the board once, and returns the rows that are still open.
///
/// Bit i of `open_from(first)` says whether row `first + i` was open at the start.
pub(super) fn sweep<O: Observer>(
    board: &mut Partial,
    queue: &mut Queue,
    open_from: impl Fn(usize) -> u64,
    allowed: impl Fn(usize, usize) -> bool,
    effort: &mut Effort<'_, O>,
) -> Result<Vec<usize>, Unfinished> {
    let _span = tracing::debug_span!("sweep").entered();
    let mut still_open: Vec<usize> = Vec::new();
    // Bit i of `open` is row `first + i`. The window has just moved by `slide` rows, a multiple of 8.
    let (mut first, mut open, mut slide, mut waited, mut next_stretch) = (0, 0, WINDOW, 0, 0);
    while first < board.n {
        if first >= next_stretch {
            next_stretch += STRETCH;
            effort.observer.progress(first as f64 / board.n as f64);
            board.open_rows_before(next_stretch);
        }
        open = open >> slide | open_from(first) & ((1 << slide) - 1) << (WINDOW - slide);

        let (columns, ready) = queue.peek();
        let was_open = open;
        let (probes, missed);
        (open, probes, missed) = probe(board, first, open, columns, ready, &allowed);
        queue.advance(probes, missed);
        effort.spend(probes)?;

        slide = (open.trailing_zeros() as usize & !7).min(WINDOW);
        waited = if slide == 0 { waited + probes } else { 0 };
        // Fewer columns than a round are all that is left.
        if waited >= PATIENCE || (ready < ROUND && open == was_open) {
            (slide, waited) = (slide.max(8), 0);
            still_open.extend((0..slide).filter(|bit| open >> bit & 1 == 1).map(|bit| first + bit));
        }
        first += slide;
    }
    Ok(still_open)
}

/// Tries the columns that are ready. Returns the rows still open, the probes, and a bit for each miss.
#[inline(never)]
fn probe(
    board: &mut Partial,
    first: usize,
    mut open: u64,
    columns: &[u32; ROUND + AHEAD],
    ready: usize,
    allowed: impl Fn(usize, usize) -> bool,
) -> (u64, usize, u32) {
    let last = (board.n - 1) / 8;
    let rising = &mut board.rising.bytes[first / 8..][..last + 8];
    let falling = &mut board.falling.bytes[first / 8..][..last + 8];
    let queens = &mut board.queens[first..][..64];
    let mut missed = 0;
    for index in 0..ready.min(ROUND) {
        // One word in nine lies across two cache lines.
        let later = columns[index + AHEAD] as usize / 8;
        for end in [0, 7] {
            prefetch(rising, later + end);
            prefetch(falling, (last + end).wrapping_sub(later));
        }
        let column = columns[index];
        let (byte, shift) = (column as usize / 8, column % 8);
        let (up, down) = (load(rising, byte), load(falling, last - byte));
        let mut safe = open & up >> shift & down >> (7 - shift);
        while safe != 0 && !allowed(first + safe.trailing_zeros() as usize, column as usize) {
            safe &= safe - 1;
        }
        if safe == 0 {
            rarely();
            if open == 0 {
                return (open, index, missed);
            }
            missed |= 1 << index;
            continue;
        }
        let bit = safe & safe.wrapping_neg();
        store(rising, byte, up ^ bit << shift);
        store(falling, last - byte, down ^ bit << (7 - shift));
        queens[safe.trailing_zeros() as usize] = column;
        open ^= bit;
    }
    (open, ready, missed)
}

/// Marks a branch as seldom taken. `std::hint::cold_path` is newer than the Rust of the Arm checks.
#[cold]
fn rarely() {}
