//! Branching on a cover whose lines are too long for lanes, until they are short enough.

use nqueens_board::Square;

use crate::cover::{Cell, Cover};
use crate::lanes;
use crate::search::{Fuel, Search, Status, delegate};

#[derive(Debug)]
pub(crate) struct Split {
    /// A position that has not been looked at yet.
    fresh: Option<Cover>,
    /// Each position on the way down, with the cells still to try. A queen stands on the last of them.
    path: Vec<(Cover, Vec<Cell>)>,
    lanes: Option<Box<dyn Search>>,
}

impl Split {
    pub(crate) fn new(cover: Cover) -> Self {
        Self { fresh: Some(cover), path: Vec::new(), lanes: None }
    }
}

impl Search for Split {
    fn advance(&mut self, fuel: &mut Fuel) -> Status {
        loop {
            if let Some(status) = delegate(&mut self.lanes, fuel) {
                return status;
            }
            if *fuel <= 0 {
                return Status::Paused;
            }
            if let Some(cover) = self.fresh.take() {
                *fuel -= 1 + cover.cells.len() as Fuel / 8;
                let Some(lengths) = cover.lengths() else { continue };
                self.lanes = lanes::start(&cover, &lengths, fuel);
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
