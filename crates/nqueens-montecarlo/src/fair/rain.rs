//! Lets random drops fall on a line, where each solution has a stretch of length 1.
//!
//! A partial board has a stretch as long as its [bound](super::bound). Its children lie end to end in that, and
//! the rest is bare ground. The gaps between drops are exponential, so every solution is hit an independent
//! Poisson number of times, all with the same mean. A board that no drop falls on is skipped whole, and so is
//! bare ground, since an exponential gap has no memory.

use nqueens_board::Observer;

use super::bound::{Children, Grid, MOST_QUEENS, Partial, members};
use crate::error::Error;
use crate::random::Random;

/// A board on the way down, with the children and the length of its stretch that are still ahead.
struct Frame {
    partial: Partial,
    children: Children,
    ahead: f64,
}

/// The queens of each solution below a board, once for each drop that hits it. `spacing` is the mean gap. With a
/// spacing of 0, every solution comes once.
#[inline(always)]
pub(super) fn rain(
    grid: &Grid,
    &(top, bound): &(Partial, f64),
    spacing: f64,
    random: &mut Random,
    observer: &dyn Observer,
) -> Result<Vec<u128>, Error> {
    let mut draw = || -spacing * libm::log(1.0 - random.fraction());
    // Each gap is drawn one ahead, so that the search never waits for a logarithm.
    let mut spare = draw();
    let mut next_gap = || std::mem::replace(&mut spare, draw());
    let (mut gap, mut hits, mut visits) = (next_gap(), Vec::<u128>::new(), 0_u32);
    if gap >= bound {
        return Ok(hits);
    }
    let mut stack: Vec<Frame> = Vec::with_capacity(MOST_QUEENS);
    let (mut partial, mut length) = (top, bound);
    // At the start of each turn, the next drop falls on `partial`, `gap` after its start.
    loop {
        visits = visits.wrapping_add(1);
        if visits % 4096 == 0 && observer.should_stop() {
            return Err(Error::Stopped);
        }
        if !partial.is_full() {
            stack.push(Frame { partial, children: grid.children(&partial), ahead: length });
        } else if spacing == 0.0 {
            hits.push(partial.queens);
        } else {
            while gap < 1.0 {
                hits.push(partial.queens);
                gap += next_gap();
            }
            gap -= 1.0;
        }
        (partial, length) = 'search: loop {
            let Some(Frame { partial, children, ahead }) = stack.last_mut() else { return Ok(hits) };
            for column in members(children.columns) {
                let length = children.bound(column);
                *ahead -= length;
                if gap < length {
                    children.columns &= !1 << column;
                    break 'search (grid.child(partial, children.row, column), length);
                }
                gap -= length;
            }
            debug_assert!(*ahead >= 0.0, "the children fit");
            gap = if gap < *ahead { next_gap() } else { gap - *ahead };
            stack.pop();
        };
    }
}
