//! Which of an algorithm's steps are worth showing, and what they are called.

use nqueens_board::{Row, Square, Step};
use nqueens_toolkit::{Algorithm, Task};

use super::replay::Replay;

/// What is shown beside the queens.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum View {
    /// Only whole boards: each candidate of a brute force.
    Candidates,
    /// The conflicts on each square of the row in play.
    Conflicts,
    /// The squares that are struck out.
    Strikes,
    /// The attacking pairs that each move would leave.
    Moves,
    /// Moves that are tried, and made or rejected.
    Tries,
    /// Only whole boards: the fittest of each generation.
    Generations,
}

/// A step as it is shown.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Action {
    /// All the queens of a local search were put down. It has the number of the step before.
    Start,
    Place(Square),
    Remove(Square),
    Move(Square, Square),
    Reject(Square, Square),
    Restart,
    Candidate,
    Generation,
}

impl View {
    pub(super) fn of(algorithm: Algorithm) -> Self {
        match algorithm {
            Algorithm::ForwardChecking | Algorithm::DancingLinks => Self::Strikes,
            Algorithm::HillClimbing => Self::Moves,
            Algorithm::Annealing => Self::Tries,
            Algorithm::Genetic => Self::Generations,
            _ if algorithm.candidates(0.into()).is_some() => Self::Candidates,
            _ => Self::Conflicts,
        }
    }

    /// `None` for a step that is only part of a larger one. It has been applied to the board.
    pub(super) fn action(self, step: Step, board: &Replay) -> Option<Action> {
        Some(match (self, step) {
            (Self::Candidates, Step::Whole) => Action::Candidate,
            (Self::Candidates, _) | (Self::Generations, Step::Move(..)) => return None,
            (_, Step::Whole) => Action::Generation,
            (_, Step::Move(from, to)) => Action::Move(from, to),
            (_, Step::Reject(from, to)) => Action::Reject(from, to),
            (Self::Conflicts | Self::Strikes, Step::Place(square)) => Action::Place(square),
            (_, Step::Place(_)) if board.is_full() => Action::Start,
            (_, Step::Remove(square)) => Action::Remove(square),
            (Self::Conflicts, Step::Restart) => Action::Restart,
            _ => return None,
        })
    }
}

impl Action {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Start => "start",
            Self::Place(_) => "place",
            Self::Remove(_) => "remove",
            Self::Move(..) => "move",
            Self::Reject(..) => "reject",
            Self::Restart => "restart",
            Self::Candidate => "candidate",
            Self::Generation => "generation",
        }
    }

    /// The square that a queen leaves, and the one that she goes to.
    pub(super) fn squares(self) -> (Option<Square>, Option<Square>) {
        match self {
            Self::Place(to) => (None, Some(to)),
            Self::Remove(from) => (Some(from), None),
            Self::Move(from, to) | Self::Reject(from, to) => (Some(from), Some(to)),
            _ => (None, None),
        }
    }

    pub(super) fn row_in_play(self) -> Option<Row> {
        let (from, to) = self.squares();
        from.or(to).map(|square| square.row)
    }

    pub(super) fn describe(self, name: impl Fn(Square) -> String) -> String {
        match self.squares() {
            (Some(from), Some(to)) if from == to => format!("stay on {}", name(from)),
            (Some(from), Some(to)) => format!("{} {} to {}", self.name(), name(from), name(to)),
            (Some(square), None) | (None, Some(square)) => format!("{} {}", self.name(), name(square)),
            (None, None) => self.name().to_owned(),
        }
    }
}

pub(super) fn grows_a_tree(algorithm: Algorithm) -> bool {
    algorithm.shows_steps() && algorithm.can(Task::List) && View::of(algorithm) != View::Candidates
}

pub(super) fn repairs_a_board(algorithm: Algorithm) -> bool {
    algorithm.shows_steps() && algorithm.is_random()
}

/// An action, with the board that it leaves.
#[derive(Clone, Copy)]
pub(super) struct Event<'a> {
    pub(super) view: View,
    pub(super) number: u64,
    pub(super) action: Action,
    pub(super) board: &'a Replay,
}
