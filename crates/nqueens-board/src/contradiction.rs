//! Givens that rule out every solution by themselves.

use crate::{Diagonal, Position, Puzzle, Square, Violation};

/// A fault in the givens of a [`Puzzle`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Contradiction {
    /// Two given queens attack each other.
    Attack(Square, Square),
    /// A given queen stands on a blocked square.
    Blocked(Square),
    /// A given queen stands on an excluded diagonal.
    Excluded(Square, Diagonal),
}

impl Puzzle {
    /// How the givens contradict each other or the rest of the puzzle, with at most 64 of their attacks.
    /// A puzzle with no contradiction may still have no solution.
    ///
    /// ```
    /// use nqueens_board::{Contradiction, Puzzle, Size, Square};
    ///
    /// let puzzle = Puzzle::new(Size::new(8))?.place([(0, 0), (7, 7)])?;
    /// assert_eq!(puzzle.contradictions(), [Contradiction::Attack(Square::at(0, 0), Square::at(7, 7))]);
    /// # Ok::<(), nqueens_board::BoardError>(())
    /// ```
    pub fn contradictions(&self) -> Vec<Contradiction> {
        let givens = Position::new(self.size(), self.placed().iter().copied());
        let givens = givens.expect("givens are on the board, each once");
        let forbidden = self.violations(&givens).into_iter().filter_map(|violation| match violation {
            Violation::Blocked(queen) => Some(Contradiction::Blocked(queen)),
            Violation::Excluded(queen, diagonal) => Some(Contradiction::Excluded(queen, diagonal)),
            Violation::WrongSize(_) | Violation::Missing(_) => None,
        });
        let report = givens.check();
        report
            .conflicts()
            .iter()
            .map(|&(one, other)| Contradiction::Attack(one, other))
            .chain(forbidden)
            .collect()
    }
}
