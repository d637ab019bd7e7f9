//! A table of all ways to place the first few queens, each with its tickets.
//!
//! It leaves out the blank tickets of the boards above it, which are nearly all: at n = 18, six queens raise the
//! share of winning tickets from 1 in 10⁷ to 1 in a few hundred.

use nqueens_board::Observer;

use super::tickets::{Queen, Tickets};
use crate::error::Error;

const QUEEN_BITS: usize = 9;
/// A table of more than this is not deepened, which holds the last one to about 100 MB.
const MOST_TO_DEEPEN: usize = 1 << 20;

#[derive(Debug)]
pub(super) struct Openings {
    /// The number of queens in each.
    depth: usize,
    /// Each one's queens, packed, and its first ticket.
    table: Vec<(u64, u64)>,
    pub(super) tickets: u64,
}

impl Openings {
    pub(super) fn new(tickets: &Tickets) -> Self {
        Self { depth: 0, table: vec![(0, 0)], tickets: tickets.bound(&tickets.start) }
    }

    /// Whether it can go deeper, for less than that many tickets have cost to try.
    pub(super) fn should_deepen(&self, tickets: &Tickets, tried: u64) -> bool {
        self.depth < tickets.queens.min(64 / QUEEN_BITS)
            && self.table.len() <= MOST_TO_DEEPEN.min(tried as usize)
    }

    /// The table with one more queen.
    #[inline(always)]
    pub(super) fn deepened(&self, tickets: &Tickets, observer: &dyn Observer) -> Result<Self, Error> {
        let mut deeper = Self { depth: self.depth + 1, table: Vec::new(), tickets: 0 };
        for part in self.table.chunks(1024) {
            if observer.should_stop() {
                return Err(Error::Stopped);
            }
            for &(packed, _) in part {
                let partial =
                    self.queens(packed).fold(tickets.start, |partial, queen| tickets.after(&partial, queen));
                for queen in Tickets::choices(&partial, tickets.queens - self.depth) {
                    let bound = tickets.bound(&tickets.after(&partial, queen));
                    if bound > 0 {
                        deeper
                            .table
                            .push((packed | u64::from(queen) << (QUEEN_BITS * self.depth), deeper.tickets));
                        deeper.tickets += bound;
                    }
                }
            }
        }
        Ok(deeper)
    }

    /// Adds the solutions with these tickets to `won`, in order.
    #[inline(always)]
    pub(super) fn redeem(&self, tickets: &Tickets, drawn: &[u64], won: &mut Vec<Vec<Queen>>) {
        // The binary searches go in step, so that they wait for memory together.
        let (mut found, mut span) = (vec![0; drawn.len()], self.table.len());
        while span > 1 {
            for (at, &ticket) in found.iter_mut().zip(drawn) {
                *at = std::hint::select_unpredictable(
                    self.table[*at + span / 2].1 <= ticket,
                    *at + span / 2,
                    *at,
                );
            }
            span -= span / 2;
        }
        let mut queens: Vec<Queen> = Vec::new();
        for (at, ticket) in found.into_iter().zip(drawn) {
            let (packed, first) = self.table[at];
            queens.clear();
            queens.extend(self.queens(packed));
            if tickets.redeem(&mut queens, ticket - first) {
                won.push(queens.clone());
            }
        }
    }

    #[inline(always)]
    fn queens(&self, packed: u64) -> impl Iterator<Item = Queen> {
        (0..self.depth).map(move |at| (packed >> (QUEEN_BITS * at)) as Queen % (1 << QUEEN_BITS))
    }
}
