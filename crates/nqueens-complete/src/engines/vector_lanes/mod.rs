//! The innermost engine. Each line that needs a queen is a 16-bit lane, and placing a queen is one vector AND.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod kernel;
mod table;
mod walk;

use nqueens_board::Square;

pub(crate) use self::kernel::WIDTH;
use self::kernel::{Kernel, Portable};
use self::walk::Walk;
use crate::cover::{Cell, Cover};
use crate::engines::search::{Fuel, Search, Status, Work};

/// Starts the search, unless some cell is on no line that is short enough for a lane.
pub(crate) fn start(cover: &Cover, lengths: &[u16], work: &mut Work) -> Option<Box<dyn Search>> {
    #[cfg(target_arch = "x86_64")]
    if let Some(kernel) = avx2::Avx2::detect() {
        return start_with(kernel, cover, lengths, work);
    }
    start_portable(cover, lengths, work)
}

pub(crate) fn start_portable(cover: &Cover, lengths: &[u16], work: &mut Work) -> Option<Box<dyn Search>> {
    start_with(Portable, cover, lengths, work)
}

fn start_with<K: Kernel>(
    kernel: K,
    cover: &Cover,
    lengths: &[u16],
    work: &mut Work,
) -> Option<Box<dyn Search>> {
    let short = |&line: &u16| lengths[usize::from(line)] <= WIDTH;
    if !cover.cells.iter().all(|cell: &Cell| cell.lines[..cover.exact].iter().any(short)) {
        return None;
    }
    let blocks = lengths.iter().filter(|length| (1..=WIDTH).contains(length)).count().div_ceil(64);
    work.fuel -= (cover.cells.len() * blocks / 4) as Fuel;
    Some(match blocks {
        0..=1 => Box::new(LaneSearch::<K, 1>(kernel, Walk::new(cover, lengths))),
        2 => Box::new(LaneSearch::<K, 2>(kernel, Walk::new(cover, lengths))),
        3..=4 => Box::new(LaneSearch::<K, 4>(kernel, Walk::new(cover, lengths))),
        5..=8 => Box::new(LaneSearch::<K, 8>(kernel, Walk::new(cover, lengths))),
        _ => return None,
    })
}

/// A search over `B` blocks of 64 lanes.
#[derive(Debug)]
struct LaneSearch<K, const B: usize>(K, Walk<B>);

impl<K: Kernel, const B: usize> Search for LaneSearch<K, B> {
    fn advance(&mut self, work: &mut Work) -> Status {
        let Self(kernel, walk) = self;
        kernel.enable(
            #[inline(always)]
            || walk.run(*kernel, work),
        )
    }

    fn queens(&self, queens: &mut Vec<Square>) {
        self.1.queens(queens);
    }
}
