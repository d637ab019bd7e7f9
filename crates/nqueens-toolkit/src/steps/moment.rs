//! One step, with what there is to see after it.

use nqueens_board::{Size, Square};
use serde::Serialize;

use super::replay::Replay;
use super::view::{Action, View};

/// Past this size, a step's report leaves out what would fill a row or the board.
pub const MAX_DETAILED: Size = Size::new(40);

/// An action, with the board that it leaves.
#[derive(Clone, Copy, Debug)]
pub struct Moment<'a> {
    /// What is shown beside the queens.
    pub view: View,
    /// How many steps there have been.
    pub number: u64,
    /// The step.
    pub action: Action,
    /// The board.
    pub board: &'a Replay,
}

/// A line of a trace. Of the last four fields, JSON has those that are there.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct StepReport {
    /// Its number.
    pub step: u64,
    /// The [name](Action::name) of its action.
    pub action: &'static str,
    /// The row and the column that a queen leaves.
    pub from: Option<[u32; 2]>,
    /// Those that she goes to.
    pub to: Option<[u32; 2]>,
    /// On the board that it leaves.
    pub attacking_pairs: u64,
    /// The column of each row's queen.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub columns: Option<Vec<Option<u32>>>,
    /// See [`Moment::conflicts`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub conflicts: Option<Vec<u64>>,
    /// See [`Moment::struck`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub struck: Option<Vec<[u32; 2]>>,
    /// See [`Moment::attacks_after`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub attacks_after: Option<Vec<Vec<Option<u64>>>>,
}

impl Moment<'_> {
    /// The step, with the details of its view.
    pub fn report(self, one_based: bool) -> StepReport {
        let (Self { view, number, action, board }, first) = (self, u32::from(one_based));
        let pair = |square: Square| [square.row.get() + first, square.column.get() + first];
        let ((from, to), is_small) = (action.squares(), board.size() <= MAX_DETAILED);
        let columns = || board.columns().iter().map(|column| column.map(|column| column + first)).collect();
        StepReport {
            step: number,
            action: action.name(),
            from: from.map(pair),
            to: to.map(pair),
            attacking_pairs: board.attacking_pairs(),
            columns: (is_small || action.row_in_play().is_none()).then(columns),
            conflicts: (is_small && view == View::Conflicts).then(|| self.conflicts()),
            struck: (view == View::Strikes).then(|| self.struck().into_iter().map(pair).collect()),
            attacks_after: (is_small && view == View::Moves).then(|| self.attacks_after()),
        }
    }

    /// The conflicts on each square of the row in play.
    pub fn conflicts(self) -> Vec<u64> {
        let squares = self.action.row_in_play().into_iter().flat_map(|row| self.board.row(row));
        squares.map(|square| self.board.conflicts(square)).collect()
    }

    /// The squares of empty rows that a new queen strikes out.
    pub fn struck(self) -> Vec<Square> {
        let Action::Place(queen) = self.action else { return Vec::new() };
        self.board.squares().filter(|&square| self.board.is_struck_by(square, queen)).collect()
    }

    /// For each square, the attacking pairs that would be left if its row's queen moved there.
    pub fn attacks_after(self) -> Vec<Vec<Option<u64>>> {
        let board = self.board;
        board
            .size()
            .rows()
            .map(|row| board.row(row).map(|square| board.attacks_after(square)).collect())
            .collect()
    }
}
