//! Verdicts, on one board or on each answer of a text.

use std::sync::atomic::AtomicBool;

use nqueens_formats::{Found, Position, Size};
use nqueens_toolkit::Error;
use nqueens_toolkit::grade::{Event, Grade, Puzzles, Status};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::errors::{exception, in_words};
use crate::puzzle::{Puzzle, pair};
use crate::text::{Notes, Stoppable, grader, note, push};
use crate::values::unpack;
use crate::worker;

type Conflicts = Vec<((u32, u32), (u32, u32))>;

/// The fields of Python's `Verdict`, in its order, from `valid` to `violations`.
#[derive(IntoPyObject)]
pub(crate) struct Verdict(
    bool,
    &'static str,
    String,
    Option<u32>,
    Option<u64>,
    Option<u64>,
    Conflicts,
    Vec<String>,
);

impl Verdict {
    fn of(grade: &Grade) -> Self {
        let Some((_, verdict)) = &grade.board else {
            return Self::without_board(grade.status.name(), in_words(&grade.reason()));
        };
        let report = &verdict.report;
        Self(
            verdict.is_valid(),
            grade.status.name(),
            in_words(&grade.reason()),
            Some(report.size().get()),
            Some(report.queens()),
            Some(report.attacking_pairs()),
            report.conflicts().iter().map(|&(one, other)| (pair(one), pair(other))).collect(),
            grade.broken_rules(),
        )
    }

    fn without_board(status: &'static str, reason: String) -> Self {
        Self(status == Status::Valid.name(), status, reason, None, None, None, Vec::new(), Vec::new())
    }
}

#[pyfunction]
pub(crate) fn check(board: &[u8], puzzle: Option<&Puzzle>, size: Option<u32>) -> PyResult<Verdict> {
    let found = Found::from(Position::from(unpack(board)?));
    Ok(Verdict::of(&Grade::of(found, puzzle.map(|puzzle| &puzzle.0), size.map(Size::new))))
}

#[derive(FromPyObject)]
pub(crate) enum PuzzleSet {
    One(Py<Puzzle>),
    /// JSON Lines.
    Many(PyBackedBytes),
}

/// A verdict, its line, and the other fields of its record as JSON.
type Graded = (Verdict, Option<u64>, Option<String>);

struct Raised(PyErr);

impl From<Error> for Raised {
    fn from(error: Error) -> Self {
        Self(exception(error))
    }
}

/// Also gives the notes on how the text was read.
#[pyfunction]
pub(crate) fn grade(
    py: Python<'_>,
    text: &[u8],
    puzzles: Option<PuzzleSet>,
    options: &str,
) -> PyResult<(Vec<Graded>, Notes)> {
    let (grader, stop) = (grader(options)?, AtomicBool::new(false));
    let (mut all, mut notes) = (Vec::new(), (Vec::new(), 0));
    let graded = worker::run(py, 0, &stop, || {
        let many;
        let puzzles = match &puzzles {
            None => Puzzles::none(),
            Some(PuzzleSet::One(puzzle)) => Puzzles::one(puzzle.get().0.clone()),
            Some(PuzzleSet::Many(text)) => {
                many = Stoppable(text, &stop);
                Puzzles::each_of(&many)
            }
        };
        let report = |event| match event {
            Event::Grade(grade) => {
                let record = grade.record.as_ref().and_then(|record| serde_json::to_string(&**record).ok());
                push(&mut all, (Verdict::of(&grade), Some(grade.line), record)).map_err(Raised)
            }
            Event::Unanswered(number, id) => {
                let reason = format!("puzzle {} has no answer", id.unwrap_or(number.to_string()));
                push(&mut all, (Verdict::without_board("unanswered", reason), None, None)).map_err(Raised)
            }
            Event::Assumed(line, assumed) => {
                note(&mut notes, line, assumed);
                Ok(())
            }
            _ => Ok(()),
        };
        grader.grade(&Stoppable(text, &stop), &puzzles, &stop, report).map(drop)
    });
    graded?.map(|()| (all, notes)).map_err(|Raised(error)| error)
}

/// Whether one reply solves the puzzle, or the size in the options.
#[pyfunction]
pub(crate) fn score(py: Python<'_>, reply: &str, puzzle: Option<&Puzzle>, options: &str) -> PyResult<bool> {
    let (grader, stop) = (grader(options)?, AtomicBool::new(false));
    let grade =
        worker::run(py, 0, &stop, || grader.grade_reply(reply, puzzle.map(|puzzle| &puzzle.0), &stop))?;
    Ok(grade.is_ok_and(|grade| grade.status == Status::Valid))
}
