//! Verdicts, on one board or on each answer of a text.

use nqueens_formats::{Found, Position, Reader, Size};
use nqueens_toolkit::grade::{Against, Event, Grade, GradeError, Grader, Puzzles};
use pyo3::prelude::*;

use crate::errors::bad_input;
use crate::puzzle::{Puzzle, pair};
use crate::text::{decoded, note, skipped};
use crate::values::unpack;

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
    fn of(grade: &Grade<'_>) -> Self {
        let Some((_, verdict)) = &grade.board else {
            return Self::without_board(grade.status.name(), grade.reason());
        };
        let report = &verdict.report;
        Self(
            verdict.is_valid(),
            grade.status.name(),
            grade.reason(),
            Some(report.size().get()),
            Some(report.queens()),
            Some(report.attacking_pairs()),
            report.conflicts().iter().map(|&(one, other)| (pair(one), pair(other))).collect(),
            grade.broken_rules(false),
        )
    }

    fn without_board(status: &'static str, reason: String) -> Self {
        Self(false, status, reason, None, None, None, Vec::new(), Vec::new())
    }
}

#[pyfunction]
pub(crate) fn check(board: &[u8], puzzle: Option<&Puzzle>, size: Option<u32>) -> PyResult<Verdict> {
    let found = Found::from(Position::from(unpack(board)?));
    Ok(Verdict::of(&Grade::new(&found, puzzle.map(|puzzle| &puzzle.0), size.map(Size::new))))
}

#[derive(FromPyObject)]
pub(crate) enum PuzzleSet {
    One(Py<Puzzle>),
    /// JSON Lines.
    Many(String),
}

/// A verdict, its line, and the other fields of its record with their values as JSON.
type Graded = (Verdict, Option<u64>, Option<Vec<(String, String)>>);

/// Also gives the notes on how the text was read.
#[pyfunction]
pub(crate) fn grade(
    py: Python<'_>,
    text: &[u8],
    puzzles: Option<PuzzleSet>,
    size: Option<u32>,
    column: Option<&str>,
    last: bool,
    one_based: bool,
) -> PyResult<(Vec<Graded>, Vec<String>)> {
    let grader = Grader::new().reader(Reader::new().one_based(one_based));
    let grader = grader.size(size.map(Size::new)).column(column).last(last);
    let (mut all, mut notes) = (Vec::new(), Vec::new());
    let graded = py.detach(|| {
        let against = match &puzzles {
            None => Against::Nothing,
            Some(PuzzleSet::One(puzzle)) => Against::One(&puzzle.get().0),
            Some(PuzzleSet::Many(text)) => {
                Against::Many(Box::new(Puzzles::new(Reader::new(), || Ok(text.as_bytes()))))
            }
        };
        grader.grade(decoded(text), against, |event| {
            match event {
                Event::Grade(grade) => all.push((Verdict::of(grade), Some(grade.line), record(grade))),
                Event::Unreadable(error) => {
                    all.push((
                        Verdict::without_board("unreadable", error.cause().to_owned()),
                        error.line(),
                        None,
                    ));
                }
                Event::Unanswered(number, id) => {
                    let reason =
                        format!("puzzle {} has no answer", id.map_or(number.to_string(), str::to_owned));
                    all.push((Verdict::without_board("unanswered", reason), None, None));
                }
                Event::Assumed(line, assumed) => notes.push(note(line, assumed)),
                Event::Skipped(line) => notes.push(skipped(line)),
                _ => {}
            }
            Ok::<(), GradeError>(())
        })
    });
    graded.map_err(bad_input)?;
    Ok((all, notes))
}

fn record(grade: &Grade<'_>) -> Option<Vec<(String, String)>> {
    let others = grade.record?.fields().iter().filter(|field| !field.is_answer());
    Some(others.map(|field| (field.name().to_owned(), field.json())).collect())
}
