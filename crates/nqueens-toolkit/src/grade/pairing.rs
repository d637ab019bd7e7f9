//! Finding each answer's puzzle in a text of many: by id, by its number on a sheet, or by order.
//!
//! While the answers come in the puzzles' order, those are read beside them, and memory does not grow. At the first
//! that does not, they are read again and held.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::io::Read;
use std::rc::Rc;

use nqueens_board::Puzzle;
use nqueens_formats::{Items, ReadError, Reader, Reference};

use super::grader::{Grader, Text};
use super::puzzles::{ReadPuzzle, is_question};
use super::verdict::counted;
use crate::error::Error;
use crate::message::{Message, Remedy};

/// A puzzle, or why an answer has none.
pub(super) type Paired = Result<ReadPuzzle, Box<Message>>;

#[derive(Clone)]
struct Entry {
    line: u64,
    id: Option<Rc<str>>,
    number: Option<u32>,
    puzzle: Paired,
    is_answered: bool,
}

#[derive(Default)]
struct Index {
    all: Vec<Entry>,
    /// The place of each id, or `None` if several puzzles have it.
    by_id: HashMap<Rc<str>, Option<usize>>,
    by_number: OnceCell<HashMap<u32, Option<usize>>>,
    has_numeric_ids: bool,
}

/// What a pass over all the answers shows.
#[derive(Clone, Copy, Default)]
struct Survey {
    answers: u64,
    /// How many name their puzzle.
    named: u64,
    has_zero: bool,
    /// Whether the ids are the numbers from 1, in another order.
    are_ids_shuffled: bool,
}

pub(super) struct Pairing<'a> {
    grader: &'a Grader,
    puzzles: &'a (&'a dyn Text, Reader),
    answers: (&'a dyn Text, &'a Reader),
    stream: Items<Box<dyn Read + 'a>, Puzzle>,
    /// The puzzle after those that have been paired in order, how many those are, and the last of them.
    next: Option<Entry>,
    taken: usize,
    last: Option<Entry>,
    has_ids: bool,
    index: Option<Index>,
    survey: Option<Survey>,
}

fn unpaired(cause: impl std::fmt::Display) -> Paired {
    Err(Box::new(Message::new(cause)))
}

fn of_puzzles(error: impl Into<ReadError>) -> Error {
    let mut error = Error::from(error.into());
    error.message.text.insert_str(0, "in the puzzles, ");
    error
}

/// The number of `3` or of `Puzzle 3`.
fn sheet_number(name: &str) -> Option<u32> {
    name.to_lowercase().trim_start_matches("puzzle").trim_matches([' ', '#', '.']).parse().ok()
}

impl<'a> Pairing<'a> {
    pub(super) fn new(
        grader: &'a Grader,
        puzzles: &'a (&'a dyn Text, Reader),
        answers: (&'a dyn Text, &'a Reader),
    ) -> Result<Self, Error> {
        let stream = Self::open(puzzles)?;
        let mut pairing = Self {
            grader,
            puzzles,
            answers,
            stream,
            next: None,
            taken: 0,
            last: None,
            has_ids: false,
            index: None,
            survey: None,
        };
        pairing.next = pairing.read()?;
        pairing.has_ids = pairing.next.as_ref().is_some_and(|first| first.id.is_some());
        Ok(pairing)
    }

    fn open((text, reader): &'a (&'a dyn Text, Reader)) -> Result<Items<Box<dyn Read + 'a>, Puzzle>, Error> {
        Ok(reader.puzzles(text.open().map_err(of_puzzles)?).keep_going())
    }

    fn read(&mut self) -> Result<Option<Entry>, Error> {
        let Some(found) = self.stream.next() else { return Ok(None) };
        let (line, puzzle) = match found.and_then(|found| ReadPuzzle::new(&self.stream, found, self.grader)) {
            Ok(puzzle) => (puzzle.line, Ok(puzzle)),
            Err(error) if is_question(&error) => return Err(of_puzzles(error)),
            Err(error) => {
                (error.line().unwrap_or(1), unpaired(format_args!("its puzzle cannot be read: {error}")))
            }
        };
        let id = self.stream.id().map(|id| id.text().trim().into());
        Ok(Some(Entry { line, id, number: self.stream.number(), puzzle, is_answered: false }))
    }

    fn take_next(&mut self) -> Result<Paired, Error> {
        let after = self.read()?;
        (self.last, self.taken) = (std::mem::replace(&mut self.next, after), self.taken + 1);
        Ok(self
            .last
            .as_ref()
            .map_or_else(|| unpaired("the puzzles have run out"), |last| last.puzzle.clone()))
    }

    pub(super) fn pair(&mut self, reference: Option<Reference>) -> Result<Paired, Error> {
        let (id, may_be_number) = match reference {
            Some(Reference::Number(number)) => return self.by_number(number),
            Some(Reference::IdAndNumber(id, number)) => match self.index()?.by_id.contains_key(&*id) {
                true => (id, false),
                false => return self.by_number(number),
            },
            Some(Reference::Puzzle(name)) => (name, true),
            Some(Reference::Id(id)) if self.has_ids => (id, false),
            _ => return self.by_order(),
        };
        let has_id =
            |entry: &Option<Entry>| entry.as_ref().is_some_and(|entry| entry.id.as_deref() == Some(&id));
        if self.index.is_none() {
            // Several answers in a row may be to one puzzle.
            match (has_id(&self.last), has_id(&self.next), &self.last) {
                (true, false, Some(last)) => return Ok(last.puzzle.clone()),
                (false, true, _) => return self.take_next(),
                _ => {}
            }
        }
        let index = self.index()?;
        Ok(match (index.by_id.get(&*id).copied(), sheet_number(&id).filter(|_| !index.has_numeric_ids)) {
            (Some(place), _) => index.take(place, || format!("the id {id:?}")),
            (None, Some(number)) if may_be_number => return self.by_number(number),
            (None, Some(number)) if index.by_number().contains_key(&number) => unpaired(format_args!(
                "no puzzle has the id {id:?}. If that is the puzzle's number on the sheet, call its column puzzle"
            )),
            _ if may_be_number => unpaired(format_args!("no puzzle has the id {id:?}")),
            _ => unpaired(format_args!(
                "no puzzle has the id {id:?}. If that is the answer's own id, add its puzzle's as puzzle_id"
            )),
        })
    }

    fn by_number(&mut self, number: u32) -> Result<Paired, Error> {
        if self.survey()?.has_zero && !self.index()?.by_number().contains_key(&0) {
            return Err(Error::refused(
                "an answer is for puzzle 0, and a sheet counts its puzzles from 1. Count from 1, or give each puzzle an id",
            ));
        }
        let index = self.index()?;
        Ok(match index.by_number().get(&number).copied() {
            Some(place) => index.take(place, || format!("the number {number}")),
            None => unpaired(format_args!("there is no puzzle {number}")),
        })
    }

    fn by_order(&mut self) -> Result<Paired, Error> {
        let survey = self.survey()?;
        if survey.named > 0 {
            return Ok(unpaired("it does not say which puzzle it is for, and other answers do"));
        }
        if self.taken == 0 {
            let puzzles = Self::open(self.puzzles)?.count() as u64;
            if puzzles != survey.answers {
                let cause = format!(
                    "{} cannot be paired with {} by their order",
                    counted(survey.answers, "answer"),
                    counted(puzzles, "puzzle")
                );
                return Err(Error::refused(cause).advise_for(
                    "Start each answer with its puzzle's number, as in 3., or give it a field called puzzle. To name another",
                    Remedy::set("field", "id=NAME"),
                ));
            }
            if survey.are_ids_shuffled {
                let error = Error::refused(
                    "the answers' ids may be their puzzles' numbers on a sheet. If they are, call that column puzzle",
                );
                return Err(error.advise_for("To pair by order", Remedy::set("ignore", "id")));
            }
        }
        self.take_next()
    }

    fn survey(&mut self) -> Result<Survey, Error> {
        if let Some(survey) = self.survey {
            return Ok(survey);
        }
        let (mut survey, mut is_in_order, mut is_numbered, mut most) = (Survey::default(), true, true, 0);
        for answer in self.answers.1.answers(self.answers.0.open().map_err(ReadError::from)?) {
            survey.answers += 1;
            let reference = answer?.reference();
            let id = if let Some(Reference::Id(id)) = &reference { id.parse::<u64>().ok() } else { None };
            (is_numbered, is_in_order, most) = (
                is_numbered && id > Some(0),
                is_in_order && id == Some(survey.answers),
                most.max(id.unwrap_or(0)),
            );
            survey.named += u64::from(
                reference.as_ref().is_some_and(|it| self.has_ids || !matches!(it, Reference::Id(_))),
            );
            survey.has_zero |=
                matches!(&reference, Some(Reference::Number(0) | Reference::IdAndNumber(_, 0)))
                    || matches!(&reference, Some(Reference::Puzzle(name)) if sheet_number(name) == Some(0));
        }
        survey.are_ids_shuffled = is_numbered && !is_in_order && most <= survey.answers;
        Ok(*self.survey.insert(survey))
    }

    fn index(&mut self) -> Result<&mut Index, Error> {
        if self.index.is_none() {
            let mut index = Index::default();
            (self.stream, self.next) = (Self::open(self.puzzles)?, None);
            while let Some(entry) = self.read()? {
                let place = index.all.len();
                if let Some(id) = &entry.id {
                    index.has_numeric_ids |= id.parse::<u64>().is_ok();
                    index.by_id.entry(id.clone()).and_modify(|first| *first = None).or_insert(Some(place));
                }
                index.all.push(Entry { is_answered: place < self.taken, ..entry });
            }
            self.index = Some(index);
        }
        Ok(self.index.get_or_insert_default())
    }

    /// Hands over the line and the id of each puzzle that got no answer.
    pub(super) fn left_over<E: From<Error>>(
        mut self,
        mut report: impl FnMut(u64, Option<String>) -> Result<(), E>,
    ) -> Result<(), E> {
        let held = self.index.take().into_iter().flat_map(|index| index.all).chain(self.next.take());
        held.filter(|entry| !entry.is_answered)
            .try_for_each(|entry| report(entry.line, entry.id.as_deref().map(Into::into)))?;
        while let Some(entry) = self.read()? {
            report(entry.line, entry.id.as_deref().map(Into::into))?;
        }
        Ok(())
    }
}

impl Index {
    fn by_number(&self) -> &HashMap<u32, Option<usize>> {
        self.by_number.get_or_init(|| {
            let mut places = HashMap::new();
            for (place, entry) in self.all.iter().enumerate() {
                let number = entry.number.unwrap_or(place as u32 + 1);
                places.entry(number).and_modify(|first| *first = None).or_insert(Some(place));
            }
            places
        })
    }

    fn take(&mut self, place: Option<usize>, name: impl Fn() -> String) -> Paired {
        let Some(place) = place else { return unpaired(format_args!("several puzzles have {}", name())) };
        self.all[place].is_answered = true;
        self.all[place].puzzle.clone()
    }
}
