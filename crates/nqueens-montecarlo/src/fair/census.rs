//! A search for all solutions, in installments. Where solutions are rare, it ends before a ticket wins.

use super::tickets::{Partial, Queen, Tickets};

#[derive(Debug)]
pub(super) struct Census {
    /// The boards still to visit: each one's parent, the parent's number of queens, and its own last queen.
    waiting: Vec<(Partial, usize, Queen)>,
    queens: Vec<Queen>,
    pub(super) found: Vec<Vec<Queen>>,
}

impl Census {
    /// With more solutions than this, tickets win often enough, and the search gives up.
    const MOST_FOUND: usize = 1 << 18;

    pub(super) fn new(tickets: &Tickets) -> Self {
        let mut census = Self { waiting: Vec::new(), queens: Vec::new(), found: Vec::new() };
        census.visit(tickets, tickets.start);
        census
    }

    pub(super) fn is_complete(&self) -> bool {
        self.waiting.is_empty()
    }

    /// Visits up to that many more boards.
    pub(super) fn advance(&mut self, tickets: &Tickets, boards: u64) {
        for _ in 0..boards {
            let room = self.found.len() < Self::MOST_FOUND;
            let Some((parent, depth, queen)) = self.waiting.pop_if(|_| room) else { return };
            self.queens.truncate(depth);
            self.queens.push(queen);
            self.visit(tickets, tickets.after(&parent, queen));
        }
    }

    fn visit(&mut self, tickets: &Tickets, partial: Partial) {
        let depth = self.queens.len();
        if depth == tickets.queens {
            self.found.push(self.queens.clone());
        } else if !partial.contains(&0) {
            self.waiting.extend(
                Tickets::choices(&partial, tickets.queens - depth).map(|queen| (partial, depth, queen)),
            );
        }
    }
}
