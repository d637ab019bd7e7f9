//! Several searches take turns until one finds a solution or proves that there is none.
//!
//! One search is never restarted, so a proof costs a fixed multiple of its own time. The others are there
//! because an early mistake can bury a depth-first search. The winner goes on to list the other solutions.

use std::sync::Arc;

use nqueens_board::Square;

use crate::cover::Cover;
use crate::engines::diagonal_sets::{DiagonalSetSearch, DiagonalSets, MAX_SUBSETS};
use crate::engines::line_lengths::LineLengthSearch;
use crate::engines::search::{Fuel, Search, Status, TURN, Work};
use crate::engines::square_list::SquareListSearch;
use crate::engines::vector_lanes;
use crate::random::Random;
use crate::residual::Residual;

/// The turns that a puzzle with few open squares gets before restarts begin. Most such puzzles end in a proof,
/// which restarts only delay.
const HEAD_START: u64 = 256;

#[derive(Debug)]
pub(crate) struct Race {
    residual: Arc<Residual>,
    cover: Option<Cover>,
    random: Random,
    turn_fuel: Fuel,
    max_subsets: usize,
    turns: u64,
    steady: Box<dyn Search>,
    restart: Option<Box<dyn Search>>,
    /// What the next restart is allowed, and what the present one has left.
    restart_fuel: (Fuel, Fuel),
    pairs: Option<DiagonalSetSearch>,
    /// Whether a solution has been found. Only `steady` runs after that.
    won: bool,
    /// The sorted queens of a solution from a sampled pair, which `steady` will meet again.
    sampled: Option<Vec<Square>>,
    on_sampled: bool,
}

impl Race {
    pub(crate) fn new(residual: Arc<Residual>, seed: u64) -> Self {
        Self::tuned(residual, seed, TURN, MAX_SUBSETS)
    }

    pub(crate) fn tuned(residual: Arc<Residual>, seed: u64, turn_fuel: Fuel, max_subsets: usize) -> Self {
        let (cover, mut random) = (residual.cover(), Random::new(seed));
        Self {
            steady: start(&residual, cover.as_ref(), usize::MAX, &mut random),
            restart: None,
            restart_fuel: (4 * turn_fuel + LineLengthSearch::descent(residual.queens(), 1024), 0),
            residual,
            cover,
            random,
            turn_fuel,
            max_subsets,
            turns: 0,
            pairs: None,
            won: false,
            sampled: None,
            on_sampled: false,
        }
    }

    fn pairs_turn(&mut self, work: &mut Work) -> Status {
        if self.turns == 1 && self.residual.excludes_diagonals {
            let pairs = self
                .cover
                .clone()
                .and_then(|cover| DiagonalSets::new(&self.residual, cover, self.max_subsets));
            self.pairs = pairs.map(|pairs| DiagonalSetSearch::new(pairs, self.random.fork()));
        }
        let Some(mut pairs) = self.pairs.take() else { return Status::Paused };
        let status = work.turn(&mut pairs, 4 * self.turn_fuel);
        if status == Status::Paused {
            self.pairs = Some(pairs);
        } else if pairs.is_complete() {
            self.steady = Box::new(pairs);
        } else {
            (self.sampled, self.on_sampled) = (Some(sorted_queens(&pairs)), true);
        }
        status
    }

    fn restart_turn(&mut self, work: &mut Work) -> Status {
        let sparse = |cover: &Cover| cover.cells.len() <= usize::from(vector_lanes::WIDTH) / 2 * cover.queens;
        if self.cover.as_ref().is_some_and(sparse)
            && (self.turns < HEAD_START || !self.turns.is_multiple_of(4))
        {
            return Status::Paused;
        }
        let (allowed, left) = &mut self.restart_fuel;
        if *left <= 0 {
            self.restart = None;
            (*left, *allowed) = (*allowed, allowed.saturating_add(*allowed / 4));
        }
        let mut search = self.restart.take().unwrap_or_else(|| {
            // As many rows are measured as the fuel pays for.
            let spare = *left - LineLengthSearch::descent(self.residual.queens(), 0);
            work.fuel -= self.residual.n as Fuel;
            start(&self.residual, self.cover.as_ref(), (2 * spare).isqrt() as usize, &mut self.random)
        });
        *left -= self.turn_fuel;
        let status = work.turn(search.as_mut(), self.turn_fuel);
        match status {
            Status::Paused => self.restart = Some(search),
            Status::Found | Status::Exhausted => self.steady = search,
        }
        status
    }
}

/// A complete search, in an order of its own.
fn start(
    residual: &Arc<Residual>,
    cover: Option<&Cover>,
    measure_from: usize,
    random: &mut Random,
) -> Box<dyn Search> {
    match cover {
        Some(cover) => Box::new(SquareListSearch::new(cover.clone().shuffled(random))),
        None => Box::new(LineLengthSearch::new(Arc::clone(residual), measure_from, random.fork())),
    }
}

fn sorted_queens(search: &dyn Search) -> Vec<Square> {
    let mut queens: Vec<Square> = Vec::new();
    search.queens(&mut queens);
    queens.sort_unstable();
    queens.dedup();
    queens
}

impl Search for Race {
    fn advance(&mut self, work: &mut Work) -> Status {
        self.on_sampled = false;
        while self.won {
            let status = self.steady.advance(work);
            let again = |sampled: &mut Vec<Square>| *sampled == sorted_queens(self.steady.as_ref());
            if status != Status::Found || self.sampled.take_if(again).is_none() {
                return status;
            }
        }
        while work.fuel > 0 {
            self.turns += 1;
            let mut status = work.turn(self.steady.as_mut(), self.turn_fuel);
            for runner in [Self::pairs_turn, Self::restart_turn] {
                if status == Status::Paused {
                    status = runner(self, work);
                }
            }
            if status != Status::Paused {
                (self.won, self.pairs, self.restart) = (true, None, None);
                return status;
            }
        }
        Status::Paused
    }

    fn queens(&self, queens: &mut Vec<Square>) {
        match &self.sampled {
            Some(sampled) if self.on_sampled => queens.extend(sampled),
            _ => self.steady.queens(queens),
        }
    }
}
