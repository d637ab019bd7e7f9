//! The iterator over solutions.

use std::iter::FusedIterator;
use std::sync::Arc;

use nqueens_board::{Board, Observer, Puzzle, Square, Unfinished, Unobserved};

use crate::engines::race::Race;
use crate::engines::search::{Search, Status, TURN, Work};
use crate::matching;
use crate::residual::Residual;

/// The solutions of a puzzle, from [`Solver::solutions`](crate::Solver::solutions). If the observer stops it, its last item says so.
#[derive(Debug)]
#[must_use = "iterators are lazy and do nothing unless consumed"]
pub struct Solutions<O = Unobserved> {
    search: Option<(Arc<Residual>, Race)>,
    queens: Vec<Square>,
    observer: O,
}

impl<O> Solutions<O> {
    pub(crate) fn new(puzzle: &Puzzle, seed: u64, observer: O) -> Self {
        let search =
            matching::residual(puzzle).map(Arc::new).map(|rest| (Arc::clone(&rest), Race::new(rest, seed)));
        Self { search, queens: Vec::new(), observer }
    }
}

impl<O: Observer> Iterator for Solutions<O> {
    type Item = Result<Board, Unfinished>;

    fn next(&mut self) -> Option<Self::Item> {
        let (residual, race) = self.search.as_mut()?;
        let last = loop {
            if self.observer.should_stop() {
                break Some(Err(Unfinished::Stopped));
            }
            let mut work = Work::new(TURN);
            let status = race.advance(&mut work);
            self.observer.visited(work.nodes);
            match status {
                Status::Found => {
                    self.queens.clear();
                    race.queens(&mut self.queens);
                    return Some(Ok(residual.board(&self.queens)));
                }
                Status::Exhausted => break None,
                Status::Paused => {}
            }
        };
        self.search = None;
        last
    }
}

impl<O: Observer> FusedIterator for Solutions<O> {}
