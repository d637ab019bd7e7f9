//! The grading of one text.

use std::sync::Arc;

use nqueens_board::{Observer, Position, Puzzle, Size, Unfinished};
use nqueens_formats::{
    Answer, Assumption, Claim, Found, Layout, ReadAdvice, ReadError, ReadErrorKind, Reader,
};

use super::census::Tally;
use super::grader::{Grader, Text};
use super::no_solution::Judge;
use super::pairing::Pairing;
use super::puzzles::{Puzzles, ReadPuzzle};
use super::summary::Summary;
use super::verdict::{Grade, Status};
use crate::error::Error;
use crate::message::Message;

/// So many verdicts, or queens, wait for a question about the whole text, which would make them void.
const HELD: (u64, u64) = (100, 1 << 20);

/// A verdict, or something else that the user should hear of. Each number is a line, counted from 1.
#[derive(Debug)]
#[non_exhaustive]
pub enum Event {
    /// The text is a table. It comes first.
    Table(Layout),
    /// The verdict on an answer.
    Grade(Grade),
    /// The next answer left this open.
    Assumed(u64, Assumption),
    /// Its puzzle, in a text of its own, left this open.
    AssumedInPuzzle(u64, Assumption),
    /// A puzzle in a text of many, with its id, got no answer.
    Unanswered(u64, Option<String>),
}

impl Grader {
    /// Reads the answers, and tells `report` of each verdict and note as it goes. An error from `report` ends it.
    /// The observer can stop it, and hears of progress when a search begins.
    pub fn grade<E: From<Error>>(
        &self,
        answers: &dyn Text,
        puzzles: &Puzzles<'_>,
        observer: &dyn Observer,
        report: impl FnMut(Event) -> Result<(), E>,
    ) -> Result<Summary, E> {
        self.grade_after(&Summary::default(), answers, puzzles, observer, report)
    }

    /// The same for one of several texts. Its boards must have the size that those `before` it shared.
    pub fn grade_after<E: From<Error>>(
        &self,
        before: &Summary,
        text: &dyn Text,
        puzzles: &Puzzles<'_>,
        observer: &dyn Observer,
        mut report: impl FnMut(Event) -> Result<(), E>,
    ) -> Result<Summary, E> {
        let reader = puzzles.reader_of_answers(self)?;
        let mut grading = Grading::new(self, puzzles, (text, &reader), observer)?;
        grading.summary.common_size = before.common_size;
        let mut answers = reader.answers(text.open().map_err(|error| Error::from(ReadError::from(error)))?);
        while let Some(answer) = answers.next() {
            if observer.should_stop() {
                return Err(Error::from(Unfinished::Stopped).into());
            }
            if grading.summary.counts.total() == 0 {
                grading.events.extend(answers.layout().cloned().map(Event::Table));
            }
            match answer {
                // A list of no solutions is empty.
                Err(error)
                    if error.kind() == ReadErrorKind::Empty
                        && grading.tally.as_ref().is_some_and(Tally::expects_none) => {}
                answer => grading.answer(answer.map_err(Error::from)?, answers.size())?,
            }
            if grading.summary.counts.total() >= HELD.0 || grading.queens >= HELD.1 {
                grading.check_groups()?;
                grading.events.drain(..).try_for_each(&mut report)?;
            }
        }
        grading.check_groups()?;
        let Grading { mut summary, events, pairing, tally, .. } = grading;
        events.into_iter().try_for_each(&mut report)?;
        pairing
            .map(|pairing| {
                pairing.left_over(|line, id| {
                    summary.unanswered += 1;
                    report(Event::Unanswered(line, id))
                })
            })
            .transpose()?;
        summary.census = tally.map(Tally::finish).transpose()?.flatten();
        summary.column = answers.column().map(str::to_owned);
        summary.rows_below = answers.layout().map(|layout| layout.rows_below.clone()).unwrap_or_default();
        Ok(summary)
    }

    /// The verdict on one reply, which is never taken for a table. It needs a puzzle or a size.
    ///
    /// ```
    /// use nqueens_toolkit::grade::{Grader, Status};
    /// use nqueens_toolkit::{Puzzle, Size, Unobserved};
    ///
    /// let puzzle = Puzzle::new(Size::new(4))?.place([(0, 0)])?;
    /// let grade = Grader::default().grade_reply("<answer>no solution</answer>", Some(&puzzle), &Unobserved)?;
    /// assert_eq!(grade.status, Status::Valid);
    /// # Ok::<(), nqueens_toolkit::Error>(())
    /// ```
    pub fn grade_reply(
        &self,
        reply: &str,
        puzzle: Option<&Puzzle>,
        observer: &dyn Observer,
    ) -> Result<Grade, Error> {
        let (reader, none) = (self.reader()?, Puzzles::none());
        let task =
            Task { size: puzzle.map(Puzzle::size).or(self.size), puzzle: puzzle.cloned().map(Arc::new) };
        Grading::new(self, &none, (&"", &reader), observer)?.verdict(
            reader.reply(reply, puzzle),
            &task,
            1,
            false,
        )
    }
}

/// What an answer must solve.
struct Task {
    size: Option<Size>,
    puzzle: Option<Arc<Puzzle>>,
}

struct Grading<'a> {
    grader: &'a Grader,
    one: Option<&'a ReadPuzzle>,
    pairing: Option<Pairing<'a>>,
    tally: Option<Tally<'a>>,
    judge: Judge<'a>,
    summary: Summary,
    /// Those that are still to be reported.
    events: Vec<Event>,
    queens: u64,
    has_groups: bool,
}

impl<'a> Grading<'a> {
    fn new(
        grader: &'a Grader,
        puzzles: &'a Puzzles<'a>,
        answers: (&'a dyn Text, &'a Reader),
        observer: &'a dyn Observer,
    ) -> Result<Self, Error> {
        if grader.all_solutions && puzzles.are_many() {
            return Err(Error::refused("a list of all solutions has one puzzle, and this file has several"));
        }
        let assumed = puzzles
            .one
            .iter()
            .flat_map(|one| one.assumptions.iter().map(|&assumed| Event::AssumedInPuzzle(one.line, assumed)));
        Ok(Self {
            grader,
            one: puzzles.one.as_ref(),
            pairing: puzzles.many.as_ref().map(|many| Pairing::new(grader, many, answers)).transpose()?,
            tally: grader.all_solutions.then(|| Tally::new(grader.size, puzzles.only())).transpose()?,
            judge: Judge::new(observer, grader.timeout),
            summary: Summary::default(),
            events: assumed.collect(),
            queens: 0,
            has_groups: false,
        })
    }

    fn check_groups(&self) -> Result<(), Error> {
        match &self.grader.group_by {
            Some(name) if !self.has_groups => Err(Error::of_option(
                "group_by",
                format_args!("is {name:?}, and neither the records nor their puzzles have that field"),
            )),
            _ => Ok(()),
        }
    }

    /// `titled` is the size that the whole text has been given.
    fn answer(&mut self, mut answer: Answer, titled: Option<Size>) -> Result<(), Error> {
        let paired = self.pairing.as_mut().map(|pairing| pairing.pair(answer.reference())).transpose()?;
        let given = paired.as_ref().map_or(self.one, |paired| paired.as_ref().ok());
        let (line, record) = (answer.line(), answer.record().cloned());
        let group = self.grader.group_by.as_deref().and_then(|name| {
            let own = record
                .as_ref()
                .and_then(|record| record.get(name).or_else(|| record.get(&format!("puzzle.{name}"))));
            own.map(Box::new).or_else(|| given?.group.clone())
        });
        self.has_groups |= group.is_some();
        let grades = match (&paired, self.task(&answer, given, titled)) {
            (Some(Err(cause)), _) => vec![Grade::without_board(Status::Unpaired, line, (**cause).clone())],
            (_, Err(error))
                if super::puzzles::is_question(&error) || error.kind() == ReadErrorKind::Ambiguous =>
            {
                return Err(error.into());
            }
            (_, Err(error)) => vec![Grade::unread(&error, line, "its puzzle: ")],
            (_, Ok(task)) => {
                let assumed = paired.iter().flatten().flat_map(|it| {
                    it.assumptions.iter().map(|&assumed| Event::AssumedInPuzzle(it.line, assumed))
                });
                self.events.extend(assumed);
                let claims = answer.claims(task.size, task.puzzle.as_deref());
                let shown = claims.iter().find_map(|claim| {
                    if let Ok(Claim::Board(found)) = claim { Some(found.item.size()) } else { None }
                });
                if let Some(size) = task.size.or(shown) {
                    answer.refuse_undeclared(size, given.is_some())?;
                }
                claims
                    .into_iter()
                    .map(|claim| self.verdict(claim, &task, line, record.is_some()))
                    .collect::<Result<_, _>>()?
            }
        };
        for mut grade in grades {
            (grade.record, grade.group, grade.one_based) =
                (record.clone(), group.clone(), self.grader.one_based);
            self.tally.as_mut().map(|tally| tally.add(&grade)).transpose()?;
            self.summary.add(&grade);
            self.events.push(Event::Grade(grade));
        }
        Ok(())
    }

    /// All that is asked of an answer, in one puzzle.
    fn task(
        &mut self,
        answer: &Answer,
        given: Option<&ReadPuzzle>,
        titled: Option<Size>,
    ) -> Result<Task, ReadError> {
        if answer.is_broken() {
            return Ok(Task { size: None, puzzle: None });
        }
        let (given, stated) = (given.map(|given| &given.puzzle), answer.size()?);
        let own = answer.puzzle(given.map(|given| given.size()))?.map(|found| found.item);
        let mut sizes = [given.map(|it| it.size()), own.as_ref().map(Puzzle::size), self.grader.size, stated]
            .into_iter()
            .flatten();
        let size = sizes.next();
        let is_bare_board = own.is_none()
            && answer
                .record()
                .is_some_and(|record| record.get("columns").is_some() || record.get("queens").is_some());
        if let Some((size, other)) =
            size.zip(sizes.find(|&other| Some(other) != size)).filter(|_| !is_bare_board)
        {
            return Err(ReadError::new(
                ReadErrorKind::Malformed,
                answer.line(),
                format_args!("the size is given both as {size} and as {other}"),
            ));
        }
        let both = |own: Puzzle, given: &Puzzle| {
            own.place(given.placed().to_vec())?
                .block(given.blocked().to_vec())?
                .exclude(given.excluded().to_vec())
        };
        let puzzle = match (own, given) {
            (Some(own), Some(given)) => Some(Arc::new(
                both(own, given)
                    .map_err(|error| ReadError::new(ReadErrorKind::Malformed, answer.line(), error))?,
            )),
            (own, given) => own.map(Arc::new).or(given.cloned()),
        };
        Ok(Task { size: size.or(titled), puzzle })
    }

    fn verdict(
        &mut self,
        claim: Result<Claim, ReadError>,
        task: &Task,
        line: u64,
        is_in_record: bool,
    ) -> Result<Grade, Error> {
        let needs_size = |cause: &str| {
            Grade::unread(
                &ReadError::new(ReadErrorKind::Ambiguous, line, cause).advising(ReadAdvice::Size),
                line,
                "",
            )
        };
        let mut grade = match (claim, task.size) {
            (Err(error), _) if error.kind() == ReadErrorKind::OutOfMemory => return Err(error.into()),
            (Err(error), _) => Grade::unread(&error, line, ""),
            (Ok(Claim::NoSolution), None) => {
                needs_size("this says that there is no solution, and the size is not known")
            }
            (Ok(Claim::NoSolution), Some(size)) => {
                let (status, reason): (Status, Message) = self.judge.judge(size, task.puzzle.as_deref())?;
                Grade::without_board(status, line, reason)
            }
            (Ok(Claim::Board(found)), size) => {
                // In a record, the size that an answer gives itself is not that of the task.
                let is_stated = size.is_some() || found.states_size && !is_in_record || self.grader.any_size;
                if !is_stated && found.item.size().get() < 2 {
                    return Ok(needs_size(
                        "a board this small solves nothing but its own size, which must be stated",
                    ));
                }
                if !is_stated {
                    self.keep_to_common_size(&found)?;
                }
                self.queens += found.item.queens().len() as u64;
                self.events
                    .extend(found.assumptions.iter().map(|&assumed| Event::Assumed(found.line, assumed)));
                Grade::of(found, task.puzzle.as_deref(), size)
            }
        };
        grade.puzzle.clone_from(&task.puzzle);
        Ok(grade)
    }

    fn keep_to_common_size(&mut self, found: &Found<Position>) -> Result<(), ReadError> {
        let (size, common) = (found.item.size(), *self.summary.common_size.get_or_insert(found.item.size()));
        if size == common || self.tally.is_some() {
            return Ok(());
        }
        let cause = format!(
            "this board has {size} rows and an earlier one has {common}, so the size of the task is not known"
        );
        Err(ReadError::new(ReadErrorKind::Ambiguous, found.line, cause).advising(ReadAdvice::SizeOrAny))
    }
}
