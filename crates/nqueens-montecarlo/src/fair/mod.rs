//! Exactly uniform solutions, by drawing [tickets] until one wins.
//!
//! Between rounds the table of openings gets deeper, and a census of all solutions goes on. If that ends, boards
//! come from its list instead. Either way every draw is uniform whatever came before, so draws are independent.

mod census;
mod openings;
mod tickets;

use nqueens_board::Observer;
use rayon::prelude::*;

use self::census::Census;
use self::openings::Openings;
pub(crate) use self::tickets::MOST_QUEENS;
use self::tickets::{Queen, Tickets};
use crate::error::Error;
use crate::open::OpenSquares;
use crate::random::Random;
use crate::vectors::Vectors;

/// The tickets, or the boards from the list, that come from one random stream.
const BATCH: u64 = 256;
const MOST_BATCHES_A_ROUND: u64 = 512;

#[derive(Debug)]
pub(crate) struct Fair {
    givens: Vec<u32>,
    tickets: Tickets,
    openings: Openings,
    census: Census,
    seed: u64,
    batches: u64,
}

impl Fair {
    pub(crate) fn new(open: &OpenSquares, seed: u64) -> Self {
        let tickets = Tickets::new(open);
        let (openings, census) = (Openings::new(&tickets), Census::new(&tickets));
        Self { givens: open.givens.clone(), tickets, openings, census, seed, batches: 0 }
    }

    /// The columns of some more solutions, perhaps of none.
    pub(crate) fn round(&mut self, observer: &dyn Observer) -> Result<Vec<Vec<u32>>, Error> {
        let (tickets, tried) = (&self.tickets, self.batches * BATCH);
        if self.census.is_complete() {
            let (found, mut random) = (&self.census.found, Random::new(self.seed, self.batches));
            self.batches += 1;
            if found.is_empty() {
                return Err(Error::NoSolution);
            }
            return Ok((0..BATCH)
                .map(|_| self.columns(&found[random.below(found.len() as u64) as usize]))
                .collect());
        }

        let vectors = Vectors::fastest();
        while self.openings.should_deepen(tickets, tried) {
            self.openings = vectors.run(
                #[inline(always)]
                || self.openings.deepened(tickets, observer),
            )?;
        }
        if self.openings.tickets == 0 {
            return Err(Error::NoSolution);
        }
        let batch = |stream: u64| {
            let (mut random, mut won) = (Random::new(self.seed, stream), Vec::new());
            let drawn: Vec<u64> = (0..BATCH).map(|_| random.below(self.openings.tickets)).collect();
            vectors.run(
                #[inline(always)]
                || self.openings.redeem(tickets, &drawn, &mut won),
            );
            won
        };
        let batches = (self.batches / 2).clamp(1, MOST_BATCHES_A_ROUND);
        let won: Vec<Vec<Queen>> =
            (self.batches..self.batches + batches).into_par_iter().flat_map_iter(batch).collect();
        self.batches += batches;
        // A ticket costs as much as a few boards of the census, which gets half the time while none wins.
        self.census.advance(tickets, if won.is_empty() { 4 * BATCH } else { BATCH / 4 } * batches);
        Ok(won.iter().map(|queens| self.columns(queens)).collect())
    }

    fn columns(&self, queens: &[Queen]) -> Vec<u32> {
        let mut columns = self.givens.clone();
        for &queen in queens {
            let (row, column) = self.tickets.squares[usize::from(queen)];
            columns[row] = column as u32;
        }
        columns
    }
}

#[cfg(test)]
mod tests {
    use nqueens_board::{Board, Puzzle, Size, Square, Unobserved};

    use super::*;

    #[test]
    fn each_solution_has_exactly_one_ticket_at_every_depth() {
        let plain = |n| Puzzle::new(Size::new(n)).unwrap();
        let puzzle = plain(10).place([Square::at(0, 0)]).unwrap();
        for (puzzle, solutions) in [(plain(5), 10), (plain(8), 92), (puzzle, 64)] {
            let mut fair = Fair::new(&OpenSquares::new(&puzzle).unwrap(), 0);
            while fair.openings.should_deepen(&fair.tickets, u64::MAX) {
                let (all, mut won) = (Vec::from_iter(0..fair.openings.tickets), Vec::new());
                fair.openings.redeem(&fair.tickets, &all, &mut won);
                let mut boards: Vec<Vec<u32>> = won.iter().map(|queens| fair.columns(queens)).collect();
                boards.sort();
                assert_eq!(boards.len(), solutions);
                assert!(boards.windows(2).all(|pair| pair[0] != pair[1]));
                assert!(
                    boards.into_iter().all(|board| puzzle.is_solved_by(&Board::from_columns(board).unwrap()))
                );
                fair.openings = fair.openings.deepened(&fair.tickets, &Unobserved).unwrap();
            }
        }
    }
}
