//! The boards or the puzzles of a text, one by one.

use std::io::Read;
use std::iter::FusedIterator;
use std::sync::Arc;
use std::{fmt, vec};

use super::answer::{Answer, Body};
use super::answers::Answers;
use super::error::{ReadAdvice, ReadError, Result, malformed};
use super::found::{Claim, Entry, Found};
use super::grammar::{Piece, PieceKind};
use super::known::Wanted;
use super::records::{Field, Record};

/// The boards or the puzzles of a text. It ends after an error, unless it is told to [keep going](Self::keep_going).
#[must_use = "iterators are lazy and read nothing until they are used"]
pub struct Items<R: Read, T> {
    answers: std::iter::Peekable<Answers<R>>,
    entries: vec::IntoIter<Result<Found<Entry>>>,
    record: Option<Arc<Record>>,
    id: Option<Field>,
    number: Option<u32>,
    keeps_going: bool,
    is_first: bool,
    has_ended: bool,
    unwrap: fn(Entry) -> Option<T>,
}

impl<R: Read, T> Items<R, T> {
    pub(super) fn new(answers: Answers<R>, unwrap: fn(Entry) -> Option<T>) -> Self {
        let entries = Vec::new().into_iter();
        Self {
            answers: answers.peekable(),
            entries,
            record: None,
            id: None,
            number: None,
            keeps_going: false,
            is_first: true,
            has_ended: false,
            unwrap,
        }
    }

    /// Goes on after an item that cannot be read.
    pub fn keep_going(self) -> Self {
        Self { keeps_going: true, ..self }
    }

    /// The record of the last item, if it was one.
    pub fn record(&self) -> Option<&Arc<Record>> {
        self.record.as_ref()
    }

    /// The id of that record.
    pub fn id(&self) -> Option<&Field> {
        self.id.as_ref()
    }

    /// The number that stood before the last item, as in `Puzzle 3`.
    pub fn number(&self) -> Option<u32> {
        self.number
    }

    fn entries_of(&mut self, mut answer: Answer) -> Vec<Result<Found<Entry>>> {
        let (line, settings) = (answer.line, answer.settings.clone());
        let is_alone = std::mem::take(&mut self.is_first) && self.answers.peek().is_none();
        match answer.body.take() {
            // As an answer `[]` is none, but it is how the board of n = 0 is written.
            Some(Body::Piece(Piece { kind: PieceKind::Board(draft), .. }))
                if settings.known.wanted != Wanted::Boards
                    && (draft.rows() > 0
                        || draft.stated.is_some()
                        || draft.format != crate::Format::List)
                    || is_alone =>
            {
                return vec![draft.settle(&settings.known, None)];
            }
            body if settings.known.wanted == Wanted::Puzzles || matches!(body, Some(Body::Puzzle)) => {
                return vec![Answer { body, ..answer }.into_puzzle()];
            }
            body => answer.body = body,
        }
        let size = match answer.size() {
            Ok(size) => size,
            Err(error) => return vec![Err(error)],
        };
        let entry = |claim| match claim? {
            Claim::Board(found) if size.is_some_and(|size| size != found.item.size()) => Err(malformed(
                line,
                format!(
                    "this board has {} rows, and its record says that n is {}",
                    found.item.size(),
                    size.unwrap_or(found.item.size())
                ),
            )),
            Claim::Board(found) => Ok(found.map(Entry::Position)),
            Claim::NoSolution => {
                Err(malformed(line, "this says that there is no solution, and has no board"))
            }
        };
        answer.claims(size, None).into_iter().map(entry).collect()
    }
}

impl<R: Read, T> Iterator for Items<R, T> {
    type Item = Result<Found<T>>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.entries.len() == 0 && !self.has_ended {
            let answer = self.answers.next()?;
            let (record, id, number) = answer
                .as_ref()
                .map_or((None, None, None), |answer| (answer.record.clone(), answer.id(), answer.number));
            (self.record, self.id, self.number) = (record, id, number);
            let wants_puzzles =
                answer.as_ref().is_ok_and(|answer| answer.settings.known.wanted == Wanted::Puzzles);
            let entries = answer.map_or_else(|error| vec![Err(error)], |answer| self.entries_of(answer));
            // The other settings are about answers.
            let for_puzzles = |error: ReadError| match error.advice() {
                Some(ReadAdvice::Size | ReadAdvice::Format | ReadAdvice::Last | ReadAdvice::Puzzle)
                    if wants_puzzles =>
                {
                    error.without_advice()
                }
                _ => error,
            };
            self.entries =
                entries.into_iter().map(|entry| entry.map_err(for_puzzles)).collect::<Vec<_>>().into_iter();
        }
        let found = self.entries.next().filter(|_| !self.has_ended)?;
        self.has_ended = found.is_err() && !self.keeps_going;
        Some(found.and_then(|Found { item, line, format, one_based, states_size, assumptions }| {
            let item = (self.unwrap)(item)
                .ok_or_else(|| malformed(line, "this is a puzzle, and a board was expected"))?;
            Ok(Found { item, line, format, one_based, states_size, assumptions })
        }))
    }
}

impl<R: Read, T> FusedIterator for Items<R, T> {}

impl<R: Read, T> fmt::Debug for Items<R, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Items").field("has_ended", &self.has_ended).finish_non_exhaustive()
    }
}
