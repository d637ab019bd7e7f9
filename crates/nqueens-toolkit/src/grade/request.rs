//! The reports of [`Question::Grade`](crate::Question::Grade), whose texts are in the request.

use nqueens_board::Observer;
use serde::{Serialize, Serializer};

use super::gradebook::Gradebook;
use super::grader::Grader;
use super::grading::Event;
use super::groups::{Group, Groups};
use super::json::pair;
use super::puzzles::Puzzles;
use super::verdict::Grade;
use crate::error::Error;
use crate::message::{Message, OwnNames};
use crate::puzzle_json::PuzzleJson;
use crate::request::AnyReport;
use crate::solver::Solver;

/// A verdict with all that it takes to draw it. It serializes as the [`Grade`], with the record's `label`, the
/// `board` as a list of squares, and the `puzzle`.
#[derive(Clone, Debug, PartialEq)]
pub struct GradeReport(pub Box<Grade>);

impl Serialize for GradeReport {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Drawn<'a> {
            #[serde(flatten)]
            grade: &'a Grade,
            label: Option<String>,
            board: Option<Vec<[u32; 2]>>,
            puzzle: Option<PuzzleJson>,
        }
        let grade = &*self.0;
        let board = grade
            .board
            .as_ref()
            .map(|board| board.0.item.queens().map(|queen| pair(queen, grade.one_based)).collect());
        let puzzle = grade.puzzle.as_ref().map(|puzzle| PuzzleJson::new(puzzle, grade.one_based));
        Drawn { grade, label: grade.label(), board, puzzle }.serialize(serializer)
    }
}

/// What comes after the last verdict.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct GradingReport {
    /// The [`Summary`](super::Summary), in words.
    pub summary: String,
    /// The column that was graded.
    pub column: Option<String>,
    /// The names of the first record's fields.
    pub columns: Vec<String>,
    /// The [`Gradebook`], if it was asked for.
    pub table: Option<String>,
    /// The groups, if they were asked for.
    pub groups: Vec<Group>,
    /// The `line` and the `id` of each puzzle without an answer.
    pub unanswered: Vec<serde_json::Value>,
}

impl<O: Observer + Clone> Solver<O> {
    pub(crate) fn grade_reports(
        &self,
        answers: &str,
        puzzles: Option<&str>,
        grader: &Grader,
        has_table: bool,
    ) -> Result<Vec<AnyReport>, Error> {
        self.options.allow_only(&[], "grading")?;
        let (one_based, timeout) =
            (grader.one_based || self.options.one_based, grader.timeout.or(self.options.timeout));
        let grader = Grader { one_based, timeout, ..grader.clone() };
        let puzzles = puzzles.as_ref().map_or(Ok(Puzzles::none()), |text| Puzzles::read(text, &grader))?;
        let (mut grades, mut unanswered, mut book) = (Vec::new(), Vec::new(), Gradebook::new(false));
        let summary = grader.grade(&answers, &puzzles, &self.observer, |event| {
            match event {
                Event::Table(layout) => book.start_table(layout),
                Event::Grade(grade) => grades.push(grade),
                Event::Assumed(line, assumed) => {
                    self.listener.note(Message::of_assumption(assumed).at_line(line))
                }
                Event::AssumedInPuzzle(line, assumed) => {
                    self.listener.note(Message::new(format_args!("in the puzzles, line {line}: {assumed}")))
                }
                Event::Unanswered(line, id) => unanswered.push(serde_json::json!({"line": line, "id": id})),
            }
            Ok::<(), Error>(())
        })?;
        let (mut table, mut groups) = (Vec::new(), Groups::default());
        let written = grades
            .iter()
            .filter(|_| has_table)
            .try_for_each(|grade| book.write(&mut table, grade, None, &OwnNames));
        written
            .and_then(|()| book.end_text(&mut table, &summary))
            .map_err(|error| Error::io("cannot write the table", &error))?;
        grades.iter().filter(|_| grader.group_by.is_some()).for_each(|grade| groups.add(grade));
        let first = grades.iter().find_map(|grade| grade.record.as_ref());
        let last = GradingReport {
            summary: summary.to_string(),
            column: summary.column,
            columns: first
                .iter()
                .flat_map(|record| record.fields())
                .map(|field| field.name().to_owned())
                .collect(),
            table: String::from_utf8(table).ok().filter(|_| has_table),
            groups: groups.all().to_vec(),
            unanswered,
        };
        Ok(grades
            .into_iter()
            .map(|grade| AnyReport::Grade(GradeReport(Box::new(grade))))
            .chain([AnyReport::Grading(last)])
            .collect())
    }
}
