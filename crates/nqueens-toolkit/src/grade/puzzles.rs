//! What the answers must solve, besides any puzzle in their own records.

use std::fmt;
use std::io::Read;
use std::sync::Arc;

use nqueens_board::Puzzle;
use nqueens_formats::{Assumption, Field, Items, ReadError, Reader};

use super::grader::{Grader, Text};
use crate::error::Error;
use crate::message::Remedy;

/// How many items of a file show whether it has many puzzles.
const LOOKED_AT: usize = 8;

/// No puzzle, one for all the answers, or a text with one for each.
#[derive(Default)]
pub struct Puzzles<'a> {
    pub(super) one: Option<ReadPuzzle>,
    pub(super) many: Option<(&'a dyn Text, Reader)>,
    /// The fields with a role that the puzzles have, so that the answers need not.
    fields: Vec<String>,
}

/// A puzzle, with what its text says of it.
#[derive(Clone, Debug)]
pub(super) struct ReadPuzzle {
    pub(super) puzzle: Arc<Puzzle>,
    pub(super) line: u64,
    pub(super) assumptions: Vec<Assumption>,
    pub(super) group: Option<Box<Field>>,
}

/// Reads the first puzzles of a text, and says whether it has many. An error beside one puzzle is more likely to be a
/// damaged part of it, and then no answer about that puzzle can be trusted.
pub fn are_many<R: Read, T>(
    items: &mut Items<R, Puzzle>,
    mut keep: impl FnMut(&Items<R, Puzzle>, Result<nqueens_formats::Found<Puzzle>, ReadError>) -> T,
) -> (bool, Vec<T>) {
    let (mut first, mut sure) = (Vec::new(), 0);
    while first.len() < LOOKED_AT
        && let Some(found) = items.next()
    {
        sure += usize::from(found.is_ok() || items.record().is_some());
        first.push(keep(items, found));
    }
    (sure > 1, first)
}

impl<'a> Puzzles<'a> {
    /// Any board will do.
    pub fn none() -> Self {
        Self::default()
    }

    /// One puzzle for all.
    pub fn one(puzzle: Puzzle) -> Self {
        Self {
            one: Some(ReadPuzzle { puzzle: Arc::new(puzzle), line: 1, assumptions: Vec::new(), group: None }),
            ..Self::default()
        }
    }

    /// One puzzle for each answer, however few the text has. They are in a format that shows its base.
    pub fn each_of(text: &'a dyn Text) -> Self {
        Self { many: Some((text, Reader::new())), ..Self::default() }
    }

    /// The puzzles of a text: one for all the answers, or one for each.
    pub fn read(text: &'a dyn Text, grader: &Grader) -> Result<Self, Error> {
        let reader = grader.field_names().fold(grader.puzzle_reader()?, |reader, name| reader.may_lack(name));
        let (mut items, mut fields) =
            (reader.puzzles(text.open().map_err(ReadError::from)?).keep_going(), Vec::new());
        let (is_many, first) = are_many(&mut items, |items, found| {
            let has = |name: &&str| items.record().is_some_and(|record| record.get(name).is_some());
            fields.extend(grader.field_names().filter(has).map(str::to_owned));
            ReadPuzzle::new(items, found?, grader)
        });
        if is_many {
            // A doubt about the fields or the base is one about every puzzle.
            let doubt = first.into_iter().filter_map(Result::err).find(is_question);
            return doubt.map_or(Ok(Self { one: None, many: Some((text, reader)), fields }), |doubt| {
                Err(doubt.into())
            });
        }
        let one = first.into_iter().collect::<Result<Vec<_>, _>>()?.pop();
        match one.as_ref().map(|one| one.puzzle.size()).zip(grader.size) {
            Some((n, size)) if n != size => {
                Err(Error::refused(format_args!("this puzzle is for n = {n}, not {size}"))
                    .advise(Remedy::Remove { option: "size" }))
            }
            _ => Ok(Self { one, many: None, fields }),
        }
    }

    /// The puzzle, if there is one for all.
    pub fn only(&self) -> Option<&Puzzle> {
        self.one.as_ref().map(|one| &*one.puzzle)
    }

    /// The grader's reader, with what these puzzles settle.
    pub fn reader_of_answers(&self, grader: &Grader) -> Result<Reader, Error> {
        let reader = self.fields.iter().fold(grader.reader()?, |reader, name| reader.may_lack(name));
        Ok(reader.default_size(self.only().map(Puzzle::size).or(grader.size)))
    }

    /// Whether there is one for each answer.
    pub fn are_many(&self) -> bool {
        self.many.is_some()
    }
}

/// Whether an error is about the whole text, and not one item of it.
pub(super) fn is_question(error: &ReadError) -> bool {
    use nqueens_formats::ReadErrorKind::{Ambiguous, Io, OutOfMemory};
    matches!(error.kind(), Io | OutOfMemory) || error.kind() == Ambiguous && error.advice().is_some()
}

impl ReadPuzzle {
    pub(super) fn new<R: Read>(
        items: &Items<R, Puzzle>,
        found: nqueens_formats::Found<Puzzle>,
        grader: &Grader,
    ) -> Result<Self, ReadError> {
        let excluded = found.item.excluded().len();
        let wanted = grader.diagonals.unwrap_or(excluded);
        if wanted > excluded {
            let cause = format!("{wanted} diagonals were asked for, and the puzzle excludes only {excluded}");
            return Err(ReadError::new(nqueens_formats::ReadErrorKind::Malformed, found.line, cause));
        }
        let group = grader.group_by.as_deref().and_then(|name| items.record()?.get(name)).map(Box::new);
        Ok(Self {
            puzzle: Arc::new(found.item.first_diagonals(wanted)),
            line: found.line,
            assumptions: found.assumptions,
            group,
        })
    }
}

impl fmt::Debug for Puzzles<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Puzzles").field("one", &self.one).field("are_many", &self.are_many()).finish()
    }
}
