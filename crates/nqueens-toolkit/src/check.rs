//! Checking queens against a size or a puzzle.

use nqueens_board::{Position, Report, Violation};

use crate::problem::Problem;

/// What [`check`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verdict {
    /// The number of queens, and their attacks.
    pub report: Report,
    /// What they break of the puzzle. Another size than the one asked for is a violation too.
    pub violations: Vec<Violation>,
}

impl Verdict {
    /// Whether the queens are a solution, and obey the puzzle.
    pub fn is_valid(&self) -> bool {
        self.report.is_solution() && self.violations.is_empty()
    }
}

/// Checks any queens against a size or a puzzle, in linear time. A `Board` becomes a `Position` with `into`.
///
/// ```
/// use nqueens_toolkit::{Board, Position, Puzzle, Size, check};
///
/// let answer: Position = Board::from_columns(vec![1, 3, 0, 2])?.into();
/// assert!(check(&answer, 4).is_valid());
/// assert!(!check(&answer, 8).is_valid());
/// assert!(!check(&answer, &Puzzle::new(Size::new(4))?.block([(0, 1)])?).is_valid());
/// # Ok::<(), nqueens_toolkit::Error>(())
/// ```
pub fn check<'a>(queens: &Position, problem: impl Into<Problem<'a>>) -> Verdict {
    let violations = match problem.into() {
        Problem::Puzzle(puzzle) => puzzle.violations(queens),
        Problem::Empty(size) if size == queens.size() => Vec::new(),
        Problem::Empty(_) => vec![Violation::WrongSize(queens.size())],
    };
    Verdict { report: queens.check(), violations }
}
