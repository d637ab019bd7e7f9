//! Which of an algorithm's steps are worth showing, and what they are called.

use nqueens_board::{Row, Square, Step};

use super::replay::Replay;
use crate::problem::Task;
use crate::registry::Algorithm;

/// What is shown beside the queens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum View {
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
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// All the queens of a local search were put down. It has the number of the step before.
    Start,
    /// A queen was put here.
    Place(Square),
    /// The queen here was taken off.
    Remove(Square),
    /// A queen went from the first square to the second.
    Move(Square, Square),
    /// Such a move was weighed, and not made.
    Reject(Square, Square),
    /// All the queens were taken off.
    Restart,
    /// A brute force went on to its next board.
    Candidate,
    /// The fittest board of the next generation was shown.
    Generation,
}

impl View {
    /// The view that suits an algorithm.
    pub fn of(algorithm: Algorithm) -> Self {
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
    pub fn action(self, step: Step, board: &Replay) -> Option<Action> {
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
    /// Its name in a trace.
    pub fn name(self) -> &'static str {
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
    pub fn squares(self) -> (Option<Square>, Option<Square>) {
        match self {
            Self::Place(to) => (None, Some(to)),
            Self::Remove(from) => (Some(from), None),
            Self::Move(from, to) | Self::Reject(from, to) => (Some(from), Some(to)),
            _ => (None, None),
        }
    }

    /// The row of the one queen that it is about.
    pub fn row_in_play(self) -> Option<Row> {
        let (from, to) = self.squares();
        from.or(to).map(|square| square.row)
    }

    /// It in a few words, with the squares as `name` calls them.
    pub fn describe(self, name: impl Fn(Square) -> String) -> String {
        match self.squares() {
            (Some(from), Some(to)) if from == to => format!("stay on {}", name(from)),
            (Some(from), Some(to)) => format!("{} {} to {}", self.name(), name(from), name(to)),
            (Some(square), None) | (None, Some(square)) => format!("{} {}", self.name(), name(square)),
            (None, None) => self.name().to_owned(),
        }
    }
}

impl Algorithm {
    /// Whether its steps go down and up a tree of placements.
    pub fn grows_a_tree(self) -> bool {
        self.shows_steps() && self.can(Task::List) && View::of(self) != View::Candidates
    }

    /// Whether its steps move the queens of a full board.
    pub fn repairs_a_board(self) -> bool {
        self.shows_steps() && self.is_random()
    }
}
