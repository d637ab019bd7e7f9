//! Grading a text of answers: a gradebook, a benchmark's results, or a solver's log.
//!
//! ```
//! use nqueens_toolkit::grade::{Against, Event, Grader, Status};
//!
//! let class = "name,answer\nAda,2 4 1 3\nBo,1 2 3 4\nCai,\n";
//! let mut statuses = Vec::new();
//! let summary = Grader::new().grade(class.as_bytes(), Against::Nothing, |event| {
//!     if let Event::Grade(grade) = event {
//!         statuses.push(grade.status);
//!     }
//!     Ok::<(), nqueens_toolkit::grade::GradeError>(())
//! })?;
//! assert_eq!(statuses, [Status::Valid, Status::Invalid, Status::Empty]);
//! assert_eq!(summary.to_string(), "3 records: 1 valid, 1 not, 1 empty");
//! # Ok::<(), nqueens_toolkit::grade::GradeError>(())
//! ```

mod census;
mod error;
mod event;
mod pairing;
mod verdict;

use std::io::Read;

use nqueens_board::{Position, Puzzle, Size};
use nqueens_formats::{Answer, Reading};
pub use nqueens_formats::{Assumption, Field, Format, Found, ReadError, ReadErrorKind, Reader, Record};

pub use self::census::Census;
use self::census::Roll;
pub use self::error::GradeError;
pub use self::event::{Event, Summary};
pub use self::pairing::Puzzles;
pub use self::verdict::{Grade, Status};

/// What the answers must solve, besides any puzzle in their own records.
#[derive(Debug)]
#[non_exhaustive]
pub enum Against<'a> {
    /// Any board will do.
    Nothing,
    /// One puzzle for all.
    One(&'a Puzzle),
    /// A puzzle for each answer, by `id` or else by order.
    Many(Box<Puzzles<'a>>),
}

/// Gives each answer of a text a verdict.
#[derive(Clone, Debug, Default)]
pub struct Grader {
    reader: Reader,
    size: Option<Size>,
    column: Option<String>,
    last: bool,
    all_solutions: bool,
}

impl Grader {
    /// A grader that takes boards of any size, in any format.
    pub fn new() -> Self {
        Self::default()
    }

    /// How to read the answers.
    #[must_use]
    pub fn reader(self, reader: Reader) -> Self {
        Self { reader, ..self }
    }

    /// A board of another size is invalid.
    #[must_use]
    pub fn size(self, size: impl Into<Option<Size>>) -> Self {
        Self { size: size.into(), ..self }
    }

    /// The column or JSON field that holds the answers. `None` takes the one that plainly holds boards.
    #[must_use]
    pub fn column(self, name: Option<&str>) -> Self {
        Self { column: name.map(str::to_owned), ..self }
    }

    /// Judges only the last board of the text, or of each record.
    #[must_use]
    pub fn last(self, last: bool) -> Self {
        Self { last, ..self }
    }

    /// Requires the text to hold every solution once, within the limits of [`Census`].
    #[must_use]
    pub fn all_solutions(self, all_solutions: bool) -> Self {
        Self { all_solutions, ..self }
    }

    /// Reads the text, and tells `report` of each verdict and note as it goes. An error from `report` ends it.
    pub fn grade<E: From<GradeError>>(
        &self,
        text: impl Read,
        against: Against<'_>,
        mut report: impl FnMut(Event<'_>) -> Result<(), E>,
    ) -> Result<Summary, E> {
        let (one, many) = match against {
            Against::Nothing => (None, None),
            Against::One(puzzle) => (Some(puzzle), None),
            Against::Many(_) if self.all_solutions => return Err(GradeError::ManyPuzzles.into()),
            Against::Many(puzzles) => (None, Some(puzzles)),
        };
        let roll = self.all_solutions.then(|| Roll::new(self.size, one)).transpose()?;
        let reader = self.reader.default_size(one.map(Puzzle::size).or(self.size));
        let mut answers = reader
            .answers(text)
            .column(self.column.as_deref())
            .keep_places(many.is_some())
            .for_last_board(self.last);
        let mut run = Run { grader: self, one, many, roll, summary: Summary::default(), report: &mut report };
        let mut last = None;
        for answer in &mut answers {
            match answer {
                Err(error) if matches!(error.kind(), ReadErrorKind::Io | ReadErrorKind::Column) => {
                    return Err(GradeError::Read(error).into());
                }
                // A list of no solutions is empty.
                Err(error)
                    if error.kind() == ReadErrorKind::Empty
                        && run.roll.as_ref().is_some_and(Roll::expects_none) => {}
                answer if self.last && answer.as_ref().map_or(true, |answer| run.is_step(answer)) => {
                    last = Some(answer)
                }
                answer => run.judge(answer)?,
            }
        }
        last.into_iter().try_for_each(|answer| run.judge(answer))?;
        run.summary.skipped += answers.skipped();
        answers.skipped_lines().iter().try_for_each(|&line| (run.report)(Event::Skipped(line)))?;
        run.finish()
    }
}

/// The grading of one text.
struct Run<'a, 'p, E> {
    grader: &'a Grader,
    one: Option<&'a Puzzle>,
    many: Option<Box<Puzzles<'p>>>,
    roll: Option<Roll<'a>>,
    summary: Summary,
    report: &'a mut dyn FnMut(Event<'_>) -> Result<(), E>,
}

impl<E: From<GradeError>> Run<'_, '_, E> {
    /// Whether it is one step of a search, and not somebody's record: `{"step": 7, "board": [...]}` is.
    fn is_step(&self, answer: &Answer) -> bool {
        answer.record().is_none_or(|record| record.is_bare_board() && self.many.is_none())
    }

    fn judge(&mut self, answer: Result<Answer, ReadError>) -> Result<(), E> {
        let record = answer.as_ref().ok().and_then(Answer::record);
        let paired = self.many.as_mut().map(|many| many.pair(record)).transpose()?;
        let answer = match answer {
            Ok(answer) => answer,
            Err(error) => return self.unreadable(&error),
        };
        let (line, own) = (answer.line(), answer.puzzle());
        let sizes = [self.grader.size, answer.size()];
        let mut puzzles: Vec<&Puzzle> = self.one.into_iter().collect();
        let mut fault = None;
        match &paired {
            Some(Ok(found)) => {
                found
                    .assumptions
                    .iter()
                    .try_for_each(|&assumed| (self.report)(Event::AssumedInPuzzle(found.line, assumed)))?;
                puzzles.push(&found.item);
            }
            Some(Err(cause)) => fault = Some((Status::Unpaired, cause.clone())),
            None => {}
        }
        match &own {
            Some(Ok(found)) => {
                self.assume(found)?;
                puzzles.push(&found.item);
            }
            Some(Err(error)) => fault = Some((Status::Unreadable, format!("its puzzle: {}", error.cause()))),
            None => {}
        }

        let Reading { record, mut boards, is_list, skipped_lines, .. } =
            answer.read(puzzles.first().copied());
        self.summary.skipped += u64::from(!skipped_lines.is_empty() && !self.grader.last);
        skipped_lines.into_iter().take(1).try_for_each(|line| (self.report)(Event::Skipped(line)))?;
        if self.grader.last {
            boards.drain(..boards.len().saturating_sub(1));
        } else if !is_list && self.roll.is_none() {
            fault = fault.or(settle_on_one(&mut boards).map(|cause| (Status::Unreadable, cause)));
        }
        let record = record.as_ref();
        if let Some((status, cause)) = fault {
            return self.give(&Grade::without_board(line, record, status, cause));
        }
        for board in &boards {
            match board {
                Ok(found) => {
                    self.assume(found)?;
                    let grade = Grade::of(found, record, &puzzles, sizes.into_iter().flatten());
                    if let Some(roll) = &mut self.roll {
                        roll.add(&grade)?;
                    }
                    self.give(&grade)?;
                }
                Err(error) if record.is_none() => self.unreadable(error)?,
                Err(error) => {
                    let status =
                        if error.kind() == ReadErrorKind::Empty { Status::Empty } else { Status::Unreadable };
                    self.give(&Grade::without_board(line, record, status, error.cause().to_owned()))?;
                }
            }
        }
        Ok(())
    }

    fn assume<T>(&mut self, found: &Found<T>) -> Result<(), E> {
        found.assumptions.iter().try_for_each(|&assumed| (self.report)(Event::Assumed(found.line, assumed)))
    }

    fn give(&mut self, grade: &Grade<'_>) -> Result<(), E> {
        self.summary.add(grade);
        (self.report)(Event::Grade(grade))
    }

    fn unreadable(&mut self, error: &ReadError) -> Result<(), E> {
        self.summary.unreadable += 1;
        (self.report)(Event::Unreadable(error))
    }

    fn finish(mut self) -> Result<Summary, E> {
        for left in self.many.into_iter().flat_map(|many| many.left_over()) {
            let (line, id) = left?;
            self.summary.unanswered += 1;
            (self.report)(Event::Unanswered(line, id.as_deref()))?;
        }
        self.summary.census = self.roll.map(Roll::finish).transpose()?.flatten();
        Ok(self.summary)
    }
}

/// Leaves one item of an answer that says the same thing several times, or says why it has no one board.
fn settle_on_one(boards: &mut Vec<Result<Found<Position>, ReadError>>) -> Option<String> {
    boards.dedup_by(|a, b| {
        a.as_ref().is_ok_and(|a| b.as_ref().is_ok_and(|b| a.item == b.item)) || a.is_err() && b.is_err()
    });
    (boards.len() > 1).then(|| {
        format!("this answer holds {} boards or parts of boards. To judge the last, add --last", boards.len())
    })
}
