//! The builder, and the iterator over solutions.

use std::iter::FusedIterator;
use std::sync::Arc;

use nqueens_board::{Board, Observer, Outcome, Puzzle, Square, Unfinished, Unobserved};

use crate::generate::{Clues, GenerateError, generate};
use crate::race::Race;
use crate::residual::Residual;
use crate::search::{Search, Status, TURN};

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

    /// Lets an observer stop the work. It is also told the progress of `count` and `generate`, but not of
    /// single steps or operations.
    pub fn observer<P: Observer>(self, observer: P) -> Solver<P> {
        Solver { seed: self.seed, observer }
    }

    /// One solution, or proof that there is none. Undecided only when the observer stops it.
    pub fn solve(&self, puzzle: &Puzzle) -> Outcome {
        let _span = tracing::info_span!("complete", n = puzzle.size().get()).entered();
        let mut solutions = Solutions::new(puzzle, self.seed, &self.observer);
        match solutions.next() {
            Some(board) => Outcome::Solved(board),
            None => solutions.unfinished().map_or(Outcome::Impossible, Outcome::Undecided),
        }
    }

    /// Every solution once, lazily, in an order that the puzzle and the seed fix. The first is what
    /// [`Self::solve`] gives. No puzzle is refused.
    pub fn solutions(&self, puzzle: &Puzzle) -> Result<Solutions<O>, Unfinished>
    where
        O: Clone,
    {
        Ok(Solutions::new(puzzle, self.seed, self.observer.clone()))
    }

    /// The number of solutions, on the caller's rayon pool. It visits each, so the time grows with the answer.
    pub fn count(&self, puzzle: &Puzzle) -> Result<u128, Unfinished>
    where
        O: Sync,
    {
        let _span = tracing::info_span!("count", n = puzzle.size().get()).entered();
        Residual::new(puzzle)
            .map_or(Ok(0), |residual| crate::count::count(residual.into(), TURN, &self.observer))
    }

    /// A puzzle whose only solution is the given board, for n up to
    /// [`MAX_GENERATED`](crate::MAX_GENERATED).
    ///
    /// Clues are dropped in a random order. One stays when it is needed, or when a bounded search cannot prove
    /// that it is not, and blocks leave at most 16 squares of a row open. So a large puzzle may keep more
    /// clues than it needs.
    pub fn generate(&self, solution: &Board, clues: Clues) -> Result<Puzzle, GenerateError> {
        let _span = tracing::info_span!("generate", n = solution.size().get(), ?clues).entered();
        generate(solution, clues, self.seed, &self.observer)
    }
}

/// The solutions of a puzzle, from [`solutions`](crate::solutions) or [`Solver::solutions`].
#[derive(Debug)]
#[must_use = "iterators are lazy and do nothing unless consumed"]
pub struct Solutions<O = Unobserved> {
    search: Option<(Arc<Residual>, Race)>,
    queens: Vec<Square>,
    observer: O,
    stopped: bool,
}

impl<O> Solutions<O> {
    fn new(puzzle: &Puzzle, seed: u64, observer: O) -> Self {
        let search =
            Residual::new(puzzle).map(Arc::new).map(|rest| (Arc::clone(&rest), Race::new(rest, seed)));
        Self { search, queens: Vec::new(), observer, stopped: false }
    }

    /// Why the iterator ended before the last solution, if it did.
    pub fn unfinished(&self) -> Option<Unfinished> {
        self.stopped.then_some(Unfinished::Stopped)
    }
}

impl<O: Observer> Iterator for Solutions<O> {
    type Item = Board;

    fn next(&mut self) -> Option<Board> {
        let (residual, race) = self.search.as_mut()?;
        self.stopped = loop {
            if self.observer.should_stop() {
                break true;
            }
            match race.advance(&mut { TURN }) {
                Status::Found => {
                    self.queens.clear();
                    race.queens(&mut self.queens);
                    return Some(residual.board(&self.queens));
                }
                Status::Exhausted => break false,
                Status::Paused => {}
            }
        };
        self.search = None;
        None
    }
}

impl<O: Observer> FusedIterator for Solutions<O> {}
