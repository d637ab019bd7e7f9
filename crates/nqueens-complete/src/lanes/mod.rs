//! The innermost engine. Each line that needs a queen is a 16-bit lane, and placing a queen is one vector AND.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod kernel;
mod table;
mod walk;

use nqueens_board::Square;

use self::kernel::{Kernel, Portable};
use self::walk::Walk;
use crate::cover::{Cell, Cover};
use crate::search::{Fuel, Search, Status};

/// The squares that a lane holds. A longer line gets no lane, and is filled through the lines that cross it.
pub(crate) const WIDTH: u16 = 16;

/// Starts the search, unless some cell is on no line that is short enough for a lane.
pub(crate) fn start(cover: &Cover, lengths: &[u16], fuel: &mut Fuel) -> Option<Box<dyn Search>> {
    #[cfg(target_arch = "x86_64")]
    if let Some(kernel) = avx2::Avx2::detect() {
        return start_with(kernel, cover, lengths, fuel);
    }
    start_portable(cover, lengths, fuel)
}

pub(crate) fn start_portable(cover: &Cover, lengths: &[u16], fuel: &mut Fuel) -> Option<Box<dyn Search>> {
    start_with(Portable, cover, lengths, fuel)
}

fn start_with<K: Kernel>(
    kernel: K,
    cover: &Cover,
    lengths: &[u16],
    fuel: &mut Fuel,
) -> Option<Box<dyn Search>> {
    let short = |&line: &u16| lengths[usize::from(line)] <= WIDTH;
    if !cover.cells.iter().all(|cell: &Cell| cell.lines[..cover.exact].iter().any(short)) {
        return None;
    }
    let blocks = lengths.iter().filter(|length| (1..=WIDTH).contains(length)).count().div_ceil(64);
    *fuel -= (cover.cells.len() * blocks / 4) as Fuel;
    Some(match blocks {
        0..=1 => Box::new(Lanes::<K, 1>(kernel, Walk::new(cover, lengths))),
        2 => Box::new(Lanes::<K, 2>(kernel, Walk::new(cover, lengths))),
        3..=4 => Box::new(Lanes::<K, 4>(kernel, Walk::new(cover, lengths))),
        5..=8 => Box::new(Lanes::<K, 8>(kernel, Walk::new(cover, lengths))),
        _ => return None,
    })
}

/// A search over `B` blocks of 64 lanes.
#[derive(Debug)]
struct Lanes<K, const B: usize>(K, Walk<B>);

impl<K: Kernel, const B: usize> Search for Lanes<K, B> {
    fn advance(&mut self, fuel: &mut Fuel) -> Status {
        self.0.run(&mut self.1, fuel)
    }

    fn queens(&self, queens: &mut Vec<Square>) {
        self.1.queens(queens);
    }
}
