//! The builder.

use std::time::Duration;

use nqueens_board::{Board, Observer, Outcome, Puzzle, Size, TimeEstimate, Unfinished, Unobserved};

use crate::clues::{Clues, GenerateError, MAX_GRADED};
use crate::count::count;
use crate::difficulty::Difficulty;
use crate::draw::draw;
use crate::engines::search::TURN;
use crate::estimate::estimate;
use crate::explain::Deductions;
use crate::generate::generate;
use crate::matching;
use crate::solutions::Solutions;

/// The complete search, with options.
///
/// ```
/// use nqueens_complete::{Puzzle, Size, Solver, Square};
///
/// let puzzle = Puzzle::new(Size::new(1000))?.place([Square::at(500, 500)])?;
/// let board = Solver::new().seed(7).solve(&puzzle).solution().unwrap();
/// assert!(puzzle.is_solved_by(&board));
/// # Ok::<(), nqueens_complete::BoardError>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct Solver<O = Unobserved> {
    seed: u64,
    max_difficulty: Option<Difficulty>,
    observer: O,
}

impl Solver {
    /// A solver with seed 0 and no observer.
    pub fn new() -> Self {
        Self::default()
    }
}

impl<O: Observer> Solver<O> {
    /// Decides which solution comes first and which puzzle is made, the same on every platform. Verdicts and
    /// counts do not depend on it. The generator is Xoshiro256++.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Makes [`generate`](Self::generate) keep each clue without which the rules of this level would not solve the
    /// puzzle, or would need too much looking ahead. The puzzle may turn out easier, and a hard one never needs one
    /// supposition inside another. It lowers the largest size to [`MAX_GRADED`].
    ///
    /// ```
    /// use nqueens_complete::{Board, Clues, Difficulty, Solver, difficulty};
    ///
    /// let board = Board::from_columns(vec![0, 4, 7, 5, 2, 6, 1, 3])?;
    /// let puzzle = Solver::new().max_difficulty(Difficulty::Easy).generate(&board, Clues::Blocks)?;
    /// assert_eq!(difficulty(&puzzle), Some(Difficulty::Easy));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn max_difficulty(self, level: Difficulty) -> Self {
        Self { max_difficulty: Some(level), ..self }
    }

    /// Lets an observer stop the work. It is told the progress of `count` and `generate`, and no single steps or
    /// operations.
    ///
    /// It is also told how many positions its searches [visit](Observer::visited). The puzzle
    /// and the seed fix their number, and for a count so does the number of threads. A puzzle that is refuted
    /// without a search has none.
    ///
    /// ```
    /// use std::time::Duration;
    ///
    /// use nqueens_complete::{Deadline, Puzzle, Solver, Unfinished};
    ///
    /// let solver = Solver::new().observer(Deadline::after(Duration::from_millis(10)));
    /// assert_eq!(solver.count(&Puzzle::new(30.into())?), Err(Unfinished::Stopped));
    /// # Ok::<(), nqueens_complete::BoardError>(())
    /// ```
    pub fn observer<P: Observer>(self, observer: P) -> Solver<P> {
        Solver { seed: self.seed, max_difficulty: self.max_difficulty, observer }
    }

    /// One solution, or proof that there is none. Undecided only when the observer stops it.
    ///
    /// ```
    /// use nqueens_complete::{Outcome, Puzzle, Solver};
    ///
    /// let cornered = Puzzle::new(6.into())?.place([(0, 0)])?;
    /// assert_eq!(Solver::new().solve(&cornered), Outcome::Impossible);
    /// # Ok::<(), nqueens_complete::BoardError>(())
    /// ```
    pub fn solve(&self, puzzle: &Puzzle) -> Outcome {
        let _span = tracing::info_span!("complete", n = puzzle.size().get()).entered();
        let first = Solutions::new(puzzle, self.seed, &self.observer).next();
        first.map_or(Outcome::Impossible, |first| first.map_or_else(Outcome::Undecided, Outcome::Solved))
    }

    /// Every solution once, lazily, in an order that the puzzle and the seed fix. The first is what
    /// [`Self::solve`] gives. No puzzle is refused.
    pub fn solutions(&self, puzzle: &Puzzle) -> Result<Solutions<O>, Unfinished>
    where
        O: Clone,
    {
        Ok(Solutions::new(puzzle, self.seed, self.observer.clone()))
    }

    /// The steps by which a person would solve the puzzle, lazily, for n up to [`MAX_GRADED`]. The first is a hint.
    ///
    /// Each uses the easiest rule that applies, so the hardest step is the puzzle's [`Difficulty`]. Where no rule
    /// applies, as when there are several solutions, a search picks a queen. The steps end when the board is full, or
    /// with one that [refutes](crate::Deduction::refutes) the puzzle. Givens that
    /// [contradict](Puzzle::contradictions) each other get no step. The seed plays no part.
    ///
    /// ```
    /// use nqueens_complete::{Puzzle, Solver, Square};
    ///
    /// let puzzle = Puzzle::new(4.into())?.place([(0, 1)])?;
    /// let hint = Solver::new().explain(&puzzle)?.next().unwrap()?;
    /// assert_eq!(hint.queen(), Some(Square::at(1, 3)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn explain(&self, puzzle: &Puzzle) -> Result<Deductions<O>, Unfinished>
    where
        O: Clone,
    {
        if puzzle.size() > MAX_GRADED {
            return Err(Unfinished::TooLarge { limit: MAX_GRADED });
        }
        Ok(Deductions::new(puzzle, self.observer.clone()))
    }

    /// The number of solutions, on the caller's rayon pool. It visits each, so the time grows with the answer.
    pub fn count(&self, puzzle: &Puzzle) -> Result<u128, Unfinished>
    where
        O: Sync,
    {
        let _span = tracing::info_span!("count", n = puzzle.size().get()).entered();
        matching::residual(puzzle).map_or(Ok(0), |residual| count(residual.into(), TURN, &self.observer))
    }

    /// How long [`Self::count`] would take, from timing random branches on one thread for about `budget`.
    ///
    /// Past 256 open rows or 4,096 open squares no branches are sampled. The count itself is timed, and
    /// [`Unfinished::OutOfSteps`] says that it did not end within the budget.
    ///
    /// ```
    /// use std::time::Duration;
    ///
    /// use nqueens_complete::{Puzzle, Solver};
    ///
    /// let puzzle = Puzzle::new(30.into())?.place([(0, 0)])?;
    /// assert!(Solver::new().estimate(&puzzle, Duration::from_millis(50))?.core_seconds > 3600.0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn estimate(&self, puzzle: &Puzzle, budget: Duration) -> Result<TimeEstimate, Unfinished> {
        let _span = tracing::info_span!("estimate", n = puzzle.size().get()).entered();
        estimate(puzzle, budget, &self.observer)
    }

    /// A puzzle whose only solution is the given board, for n up to
    /// [`MAX_GENERATED`](crate::MAX_GENERATED).
    ///
    /// Clues are dropped in a random order. One stays when it is needed, or when a bounded search cannot prove
    /// that it is not, and blocks leave at most 16 squares of a row open. So a large puzzle may keep more
    /// clues than it needs.
    ///
    /// ```
    /// use nqueens_complete::{Board, Clues, Solver};
    ///
    /// let (solver, board) = (Solver::new().seed(3), Board::from_columns(vec![0, 4, 7, 5, 2, 6, 1, 3])?);
    /// let puzzle = solver.generate(&board, Clues::Blocks)?;
    /// assert_eq!(solver.solutions(&puzzle)?.collect::<Vec<_>>(), [Ok(board)]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn generate(&self, solution: &Board, clues: Clues) -> Result<Puzzle, GenerateError> {
        let _span = tracing::info_span!("generate", n = solution.size().get(), ?clues).entered();
        generate(solution, clues, self.max_difficulty, self.seed, &self.observer)
    }

    /// A puzzle of `count` random clues, with no promise of a solution, for n up to
    /// [`MAX_GENERATED`](crate::MAX_GENERATED). Givens do not attack each other. Blocks and diagonals leave four
    /// open squares in every row and column.
    ///
    /// ```
    /// use nqueens_complete::{Clues, Solver};
    ///
    /// assert_eq!(Solver::new().seed(1).random_puzzle(15.into(), Clues::Diagonals, 12)?.excluded().len(), 12);
    /// assert!(Solver::new().random_puzzle(8.into(), Clues::Blocks, 33).is_err());
    /// # Ok::<(), nqueens_complete::GenerateError>(())
    /// ```
    pub fn random_puzzle(&self, size: Size, clues: Clues, count: usize) -> Result<Puzzle, GenerateError> {
        draw(size, clues, count, self.seed)
    }
}
