//! The engine for open squares that can be listed. It branches on the shortest line until lanes can hold the rest.

use nqueens_board::Square;

use crate::cover::{Cell, Cover};
use crate::engines::search::{Fuel, Search, Status, Work, delegate};
use crate::engines::vector_lanes;

#[derive(Debug)]
pub(crate) struct SquareListSearch {
    /// A position that has not been looked at yet.
    fresh: Option<Cover>,
    /// Each position on the way down, with the cells still to try. A queen stands on the last of them.
    path: Vec<(Cover, Vec<Cell>)>,
    lanes: Option<Box<dyn Search>>,
}

impl SquareListSearch {
    pub(crate) fn new(cover: Cover) -> Self {
        Self { fresh: Some(cover), path: Vec::new(), lanes: None }
    }
}

impl Search for SquareListSearch {
    fn advance(&mut self, work: &mut Work) -> Status {
        loop {
            if let Some(status) = delegate(&mut self.lanes, work) {
                return status;
            }
            if work.fuel <= 0 {
                return Status::Paused;
            }
            if let Some(cover) = self.fresh.take() {
                work.nodes += 1;
                work.fuel -= 1 + cover.cells.len() as Fuel / 8;
                let Some(lengths) = cover.lengths() else { continue };
                self.lanes = vector_lanes::start(&cover, &lengths, work);
                if self.lanes.is_none() {
                    let choices = cover.shortest_line(&lengths);
                    self.fresh = choices.last().map(|queen| cover.after(queen));
                    self.path.push((cover, choices));
                }
                continue;
            }
            let Some((cover, choices)) = self.path.last_mut() else { return Status::Exhausted };
            choices.pop();
            self.fresh = choices.last().map(|queen| cover.after(queen));
            if self.fresh.is_none() {
                self.path.pop();
            }
        }
    }

    fn queens(&self, queens: &mut Vec<Square>) {
        queens.extend(self.path.iter().filter_map(|(_, choices)| choices.last()).map(|cell| cell.square));
        self.lanes.iter().for_each(|lanes| lanes.queens(queens));
    }
}
