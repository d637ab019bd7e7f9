//! The first phase: each row takes the first safe square in one random window of columns, or stays open.

use nqueens_board::{Observer, Unfinished};

use super::bits::{load, store};
use super::partial::Partial;
use crate::effort::Effort;
use crate::memory::prefetch;
use crate::random::Random;

/// Rows between two questions to the observer. A multiple of 8.
const BATCH: usize = 512;

/// A window is fetched this many rows before it is used. A multiple of 8.
const AHEAD: usize = 16;

/// Goes down the rows until `target` queens stand, and leaves `board.queens` at its full length.
pub(super) fn scatter<O: Observer>(
    board: &mut Partial,
    target: usize,
    random: &mut Random,
    effort: &mut Effort<'_, O>,
) -> Result<(), Unfinished> {
    let _span = tracing::debug_span!("scatter").entered();
    let n = board.n;
    let (mut placed, mut next_weighing) = (0, 0);
    let mut weights = Weights([(0, 0); PIECES]);
    let mut windows = [0; BATCH + AHEAD];
    while placed < target && board.queens.len() + BATCH <= n {
        let first = board.queens.len();
        effort.spend(BATCH)?;
        if first >= next_weighing {
            next_weighing = first + n / 256;
            weights = Weights::new(n, first);
            effort.observer.progress(placed as f64 / n as f64);
        }
        windows.copy_within(BATCH.., 0);
        weights.draw(&mut windows[if first == 0 { 0 } else { AHEAD }..], random);
        placed += place_batch(board, &windows);
    }
    board.queens.resize(n, 0);
    Ok(())
}

/// Tries the next rows, each in the window that starts at its column, and says how many got a queen.
///
/// Eight rows go together, since their windows start at fixed bits of the same bytes. Every shift is then a
/// constant, and one index serves all three bitsets.
#[inline(never)]
fn place_batch(board: &mut Partial, windows: &[u32; BATCH + AHEAD]) -> usize {
    let (first, span) = (board.queens.len(), board.n / 8 + 8);
    board.queens.resize(first + BATCH, 0);
    let mut failures = 0;
    for offset in (0..BATCH).step_by(8) {
        let row = first + offset;
        let falling_start = board.falling_index(row, 0) / 8;
        let columns = &mut board.columns.bytes[..span];
        let rising = &mut board.rising.bytes[row / 8..][..span];
        let falling = &mut board.falling.bytes[falling_start..][..span];
        let queens = &mut board.queens[row..][..8];
        let windows = &windows[offset..][..AHEAD + 8];
        let mut open = 0;
        let mut probe = |shift: usize| {
            let later = windows[shift + AHEAD] as usize / 8;
            prefetch(columns, later + 3);
            prefetch(rising, later + 3);
            prefetch(falling, later + 3);

            let (at, start) = (windows[shift] as usize / 8, windows[shift] % 8);
            let words = [load(columns, at), load(rising, at), load(falling, at)];
            // Starting at a random bit keeps the first column of each byte from being favored.
            let safe = words[0] & words[1] >> shift & words[2] >> (7 - shift) & u64::MAX << start;
            if safe == 0 {
                std::hint::cold_path();
                open |= 1 << shift;
                failures += 1;
                return;
            }
            let bit = safe & safe.wrapping_neg();
            store(columns, at, words[0] ^ bit);
            store(rising, at, words[1] ^ bit << shift);
            store(falling, at, words[2] ^ bit << (7 - shift));
            queens[shift] = 8 * at as u32 + safe.trailing_zeros();
        };
        for shift in 0..8 {
            probe(shift);
        }
        board.open_rows.bytes[row / 8] = open;
    }
    BATCH - failures
}

const PIECES: usize = 256;

/// The columns in pieces that are equally likely, each as its start and its width.
///
/// Evenly spread queens would fill the two long diagonals to the brim. So a square has the weight
/// 1 − 0.6·t(row)·t(column), where t runs from 1 at the edges to −1 in the middle. Every row and column keeps
/// its total, and no diagonal is more than about 80% full.
struct Weights([(u32, u32); PIECES]);

impl Weights {
    /// Uses only arithmetic that IEEE 754 rounds the same way everywhere.
    fn new(n: usize, row: usize) -> Self {
        let tilt = 0.6 * ((4.0 * row as f64 / n as f64 - 2.0).abs() - 1.0);
        let boundary = |piece: usize| {
            // The weight within a distance y of the middle is (1 + tilt)·y − tilt·y². Solve for y.
            let share = 2.0 * piece as f64 / PIECES as f64 - 1.0;
            let root = ((1.0 + tilt) * (1.0 + tilt) - 4.0 * tilt * share.abs()).sqrt();
            ((0.5 + share / (1.0 + tilt + root)) * n as f64) as u32
        };
        Self(std::array::from_fn(|piece| (boundary(piece), boundary(piece + 1) - boundary(piece))))
    }

    /// Fills an even number of windows.
    #[inline(never)]
    fn draw(&self, windows: &mut [u32], random: &mut Random) {
        for pair in windows.as_chunks_mut().0 {
            let bits = random.bits();
            *pair = [bits as u32, (bits >> 32) as u32].map(|bits| {
                let (start, width) = self.0[bits as usize % PIECES];
                start + ((u64::from(bits) * u64::from(width)) >> 32) as u32
            });
        }
    }
}
