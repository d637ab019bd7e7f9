//! Every solution, lazily, each checked.

use std::fmt;
use std::iter::FusedIterator;

use nqueens_board::{Board, Observer, Puzzle, Size};
use serde::Serialize;

use crate::entry::{Boards, Job};
use crate::error::Error;
use crate::problem::{Problem, Task};
use crate::registry::Algorithm;
use crate::report::Columns;
use crate::solver::Solver;
use crate::value;

/// Every solution, lazily. See [`Solver::solutions`].
///
/// ```
/// let boards = nqueens_toolkit::solutions(4)?.collect::<Result<Vec<_>, _>>()?;
/// assert_eq!([boards[0].columns(), boards[1].columns()], [[1, 3, 0, 2], [2, 0, 3, 1]]);
/// # Ok::<(), nqueens_toolkit::Error>(())
/// ```
pub fn solutions<'a>(problem: impl Into<Problem<'a>>) -> Result<Solutions<'static>, Error> {
    Solver::new().solutions(problem)
}

impl<O: Observer + Clone + Send + Sync> Solver<O> {
    /// Every solution once, lazily: in lexicographic order by backtracking and brute force, and otherwise in one
    /// that the algorithm and the seed fix.
    pub fn solutions<'a, 'o>(&self, problem: impl Into<Problem<'a>>) -> Result<Solutions<'o>, Error>
    where
        O: 'o,
    {
        let problem = problem.into();
        let algorithm = self.algorithm_for(Task::List, problem)?;
        let boards =
            algorithm.entry().list(Job { problem, options: &self.options, observer: self.watcher() })?;
        Ok(Solutions {
            boards: Some(boards),
            algorithm,
            size: problem.size(),
            puzzle: problem.puzzle().cloned(),
        })
    }

    /// A note says so if there is no solution.
    pub(crate) fn list_reports<'o>(
        &self,
        problem: Problem<'_>,
        limit: Option<u64>,
    ) -> Result<impl Iterator<Item = Result<BoardReport, Error>> + Send + use<'o, O>, Error>
    where
        O: 'o,
    {
        let mut solutions: Solutions<'o> = self.solutions(problem)?;
        let (listener, one_based) = (self.listener.clone(), self.options.one_based);
        Ok((0..limit.unwrap_or(u64::MAX)).map_while(move |listed| {
            let next = solutions.next();
            if next.is_none() && listed == 0 {
                listener.note(solutions.problem().no_solution(one_based).message);
            }
            next.map(|board| board.map(|board| BoardReport::new(board, one_based)))
        }))
    }
}

/// One board of a listing or a sample. It serializes as a board of the format `json`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct BoardReport {
    /// The size.
    #[serde(with = "value")]
    pub n: Size,
    /// The board.
    pub columns: Columns,
    /// Whether it counts from 1 in JSON, which has this only if so.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub one_based: bool,
}

impl BoardReport {
    /// The report of any board.
    pub fn new(board: Board, one_based: bool) -> Self {
        Self { n: board.size(), columns: Columns { board, one_based }, one_based }
    }
}

/// Solutions that have passed the checker. If the listing is cut short, its last item is an error.
///
/// It can move to another thread, and borrows only what its observer does.
#[must_use = "iterators are lazy"]
pub struct Solutions<'o> {
    /// `None` once it has ended.
    boards: Option<Boards<'o>>,
    algorithm: Algorithm,
    size: Size,
    puzzle: Option<Puzzle>,
}

impl Solutions<'_> {
    fn problem(&self) -> Problem<'_> {
        self.puzzle.as_ref().map_or(Problem::Empty(self.size), Problem::Puzzle)
    }
}

impl Iterator for Solutions<'_> {
    type Item = Result<Board, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut boards = self.boards.take()?;
        Some(match boards.next()? {
            Ok(board) if self.problem().is_solved_by(&board) => {
                self.boards = Some(boards);
                Ok(board)
            }
            Ok(_) => Err(Error::failed_check(self.algorithm)),
            Err(reason) => Err(reason.into()),
        })
    }
}

impl FusedIterator for Solutions<'_> {}

impl fmt::Debug for Solutions<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solutions").field("algorithm", &self.algorithm).finish_non_exhaustive()
    }
}
