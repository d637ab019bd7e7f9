//! The builder, and the choice of method.

use nqueens_board::{Board, LocalSearchRun, Observer, Outcome, Puzzle, Size, Unobserved};

use crate::classic::{self, Variant};
use crate::effort::Effort;
use crate::swap;

/// One solution by the default [`Method`]. It is undecided only when memory is short.
///
/// ```
/// let board = nqueens_minconflicts::solve(10_000.into(), 1).solution().unwrap();
/// assert!(board.is_solution());
/// ```
pub fn solve(size: Size, seed: u64) -> Outcome {
    Solver::new().seed(seed).solve(size)
}

/// Tries briefly to complete a puzzle: see [`Solver::complete`].
pub fn complete(puzzle: &Puzzle, seed: u64) -> Outcome {
    Solver::new().seed(seed).complete(puzzle)
}

/// A local search. Each starts again by itself when it stalls.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// The search for huge boards, in O(n) time and 4.6 bytes a queen. It places nearly every queen where
    /// nothing attacks her, and swaps the last few in. A step is one probe for a safe square, and a large
    /// board takes about 1.01 steps a queen.
    #[default]
    Swap,
    /// Classic min-conflicts: start greedily, then move a random attacked queen to the least attacked square
    /// of her row. A step is one such move, and takes O(n) time.
    MinConflicts,
    /// Min-conflicts as textbooks give it: a fully random start, and any queen picked, attacked or not.
    /// It takes many times n steps, so it suits boards of up to a few thousand rows.
    Textbook,
}

impl Method {
    /// The most bytes that a search of this size allocates, its board included.
    pub fn memory(self, size: Size) -> u64 {
        match self {
            Self::Swap => swap::memory(size),
            Self::MinConflicts | Self::Textbook => classic::memory(size),
        }
    }
}

/// A local search with options.
///
/// The observer sees every [`Step`](crate::Step) of min-conflicts, and three of its operations: a candidate
/// for each whole board, a queen placement for each queen put down or moved, and a square read for each square
/// weighed for her. [`Method::Swap`] shows it only progress and restarts.
///
/// ```
/// use nqueens_minconflicts::{Method, Operation, Size, Solver, Tally};
///
/// let tally = Tally::default();
/// let run = Solver::new().method(Method::MinConflicts).seed(1).observer(&tally).run(Size::new(8));
/// assert_eq!(tally.get(Operation::QueenPlacement), 8 * (run.restarts + 1) + run.steps);
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Solver<O = Unobserved> {
    method: Method,
    seed: u64,
    max_steps: Option<u64>,
    observer: O,
}

impl Solver {
    /// The default method, seed 0, and no limit on steps.
    pub fn new() -> Self {
        Self { method: Method::default(), seed: 0, max_steps: None, observer: Unobserved }
    }
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl<O: Observer> Solver<O> {
    /// Which search to run.
    pub fn method(self, method: Method) -> Self {
        Self { method, ..self }
    }

    /// The same seed, method and size give the same board on every platform.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Gives up with [`Unfinished::OutOfSteps`](crate::Unfinished::OutOfSteps) rather than take more steps.
    pub fn max_steps(self, steps: u64) -> Self {
        Self { max_steps: Some(steps), ..self }
    }

    /// Who counts, traces or stops the search.
    pub fn observer<P: Observer>(self, observer: P) -> Solver<P> {
        Solver { method: self.method, seed: self.seed, max_steps: self.max_steps, observer }
    }

    /// One solution. Only n = 2 and 3 are impossible.
    pub fn solve(&self, size: Size) -> Outcome {
        self.run(size).outcome
    }

    /// As [`solve`](Self::solve), with the work done.
    pub fn run(&self, size: Size) -> LocalSearchRun {
        self.attempts(size, None)
    }

    /// As [`run`](Self::run), but the first attempt repairs this board. [`Method::Swap`] lays its own, so
    /// [`Method::MinConflicts`] runs in its place.
    ///
    /// ```
    /// use nqueens_minconflicts::{Board, Solver};
    ///
    /// let solved = Board::from_columns(vec![1, 3, 0, 2])?;
    /// assert_eq!(Solver::new().run_from(&solved).steps, 0);
    /// # Ok::<(), nqueens_minconflicts::BoardError>(())
    /// ```
    pub fn run_from(&self, start: &Board) -> LocalSearchRun {
        self.attempts(start.size(), Some(start))
    }

    fn attempts(&self, size: Size, start: Option<&Board>) -> LocalSearchRun {
        let _span = tracing::info_span!("local_search", n = size.get(), method = ?self.method).entered();
        // A local search proves nothing, but every other size is known to have a solution.
        if matches!(size.get(), 2 | 3) {
            return LocalSearchRun { outcome: Outcome::Impossible, steps: 0, restarts: 0, best: None };
        }
        let mut effort = Effort::new(&self.observer, self.max_steps.unwrap_or(u64::MAX));
        let found = match self.method {
            Method::Swap if start.is_none() => swap::solve(size, self.seed, &mut effort),
            Method::Swap | Method::MinConflicts => {
                classic::solve(size, start, Variant::Greedy, self.seed, &mut effort)
            }
            Method::Textbook => classic::solve(size, start, Variant::Textbook, self.seed, &mut effort),
        };
        let outcome = found.map_or_else(Outcome::Undecided, Outcome::Solved);
        LocalSearchRun { outcome, steps: effort.steps, restarts: effort.restarts, best: None }
    }

    /// Tries to complete a puzzle by [`Method::Swap`], whatever method is set.
    ///
    /// This suits large boards with room to move. It proves nothing: when it fails, even on a puzzle that
    /// contradicts itself, the outcome is [`OutOfSteps`](crate::Unfinished::OutOfSteps), and a complete search must decide.
    /// Unless [`max_steps`](Self::max_steps) says otherwise, it gives up after 10 steps for each open row,
    /// plus 2,000 for each of the first 2,000.
    ///
    /// ```
    /// use nqueens_minconflicts::{Puzzle, Size, Solver, Square};
    ///
    /// let puzzle = Puzzle::new(Size::new(10_000))?.place([Square::at(0, 0)])?.block([Square::at(1, 2)])?;
    /// let board = Solver::new().seed(1).complete(&puzzle).solution().unwrap();
    /// assert!(puzzle.is_solved_by(&board));
    /// # Ok::<(), nqueens_minconflicts::BoardError>(())
    /// ```
    pub fn complete(&self, puzzle: &Puzzle) -> Outcome {
        let _span = tracing::info_span!("local_completion", n = puzzle.size().get()).entered();
        let mut effort = Effort::new(&self.observer, self.max_steps.unwrap_or_else(|| swap::budget(puzzle)));
        swap::complete(puzzle, self.seed, &mut effort).map_or_else(Outcome::Undecided, Outcome::Solved)
    }
}
