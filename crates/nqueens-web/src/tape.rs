//! The steps of a search, as they come.

use nqueens_toolkit::Step;
use nqueens_toolkit::steps::{Action, Replay, View};

/// A longer search is cut here. Plain backtracking takes 399,250 steps to solve n = 20.
const MAX_SHOWN: usize = 500_000;

#[derive(Debug)]
pub(crate) struct Tape {
    view: View,
    board: Replay,
    pub(crate) steps: Vec<Step>,
    pub(crate) shown: Vec<Shown>,
    pub(crate) squares_read: u64,
    pub(crate) is_cut: bool,
}

/// A step that gets a picture.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shown {
    pub(crate) action: Action,
    /// How many of the tape's steps lead up to it, itself included.
    pub(crate) end: usize,
    pub(crate) squares_read: u64,
    /// The attacking pairs that it leaves.
    pub(crate) attacking_pairs: u64,
}

impl Tape {
    pub(crate) fn new(view: View, board: Replay) -> Self {
        Self { view, board, steps: Vec::new(), shown: Vec::new(), squares_read: 0, is_cut: false }
    }

    pub(crate) fn add(&mut self, step: Step) {
        self.is_cut = self.shown.len() == MAX_SHOWN;
        if self.is_cut {
            return;
        }
        self.board.apply(step);
        self.steps.push(step);
        if let Some(action) = self.view.action(step, &self.board) {
            let (end, attacking_pairs) = (self.steps.len(), self.board.attacking_pairs());
            self.shown.push(Shown { action, end, squares_read: self.squares_read, attacking_pairs });
        }
    }
}
