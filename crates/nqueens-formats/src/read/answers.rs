//! A whole input: a table, or text with boards and objects in it.

use std::collections::VecDeque;
use std::fmt;
use std::io::Read;

use super::answer::Answer;
use super::blocks::{Blocks, Unit};
use super::draft::Queens;
use super::error::{Assumption, ReadError, ReadErrorKind, Result};
use super::holds::{guess, holds, mark, mark_data};
use super::known::Known;
use super::record::{Origin, Record};
use super::table::Table;
use super::text::{BUFFER, Text};

/// How many records are looked at to find the column of answers.
const SAMPLE: usize = 100;

/// The answers of a text, in order. It gives at least one item, since a text with none is an error. It goes on after
/// an error, unless the input failed or a table's column of answers is unknown.
#[must_use = "iterators are lazy and read nothing until they are used"]
pub struct Answers<R> {
    pub(super) blocks: Blocks<R>,
    table: Option<Table>,
    /// The name of the field that holds the answers, and whether the caller gave it.
    column: Option<(String, bool)>,
    /// Whether any record has had that field.
    has_column: bool,
    ahead: VecDeque<Result<Unit>>,
    stage: Stage,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    Start,
    Reading,
    Ended,
}

impl<R> Answers<R> {
    pub(super) fn new(input: R, known: Known) -> Self {
        let blocks = Blocks::new(Text::new(input, BUFFER, 1, known.runs.clone()), known);
        Self {
            blocks,
            table: None,
            column: None,
            has_column: false,
            ahead: VecDeque::new(),
            stage: Stage::Start,
        }
    }

    /// Names the column or the JSON field that holds the answers. `None` takes the one that plainly holds boards.
    pub fn column(mut self, name: Option<&str>) -> Self {
        self.column = name.map(|name| (name.to_owned(), true));
        self
    }

    /// Gives an error for a line such as `no solution`, so that answers stay in step with their puzzles.
    pub fn keep_places(mut self, keep: bool) -> Self {
        self.blocks.known.keeps_places = keep;
        self
    }

    /// The first few lines so far that were skipped as text, though they might hold a board.
    pub fn skipped_lines(&self) -> &[u64] {
        &self.blocks.skipped.first
    }

    /// How many such lines there were.
    pub fn skipped(&self) -> u64 {
        self.blocks.skipped.count
    }
}

impl<R: Read> Answers<R> {
    fn first(&mut self) -> Result<Unit> {
        let (known, asked) = (&self.blocks.known, self.column.as_ref().map(|(name, _)| name.as_str()));
        self.table = Table::find(&mut self.blocks.lines.text, asked, |cell| holds(cell, known));
        self.table
            .iter()
            .filter_map(|table| table.doubtful_header)
            .for_each(|line| self.blocks.skipped.add(line));
        match self.read().unwrap_or_else(|| Err(self.blocks.nothing_found()))? {
            Unit::Board(_) if self.column.is_some() => Err(ReadError::new(
                ReadErrorKind::Column,
                None,
                "there is no table with that column in its header",
            )),
            Unit::Board(mut draft) if matches!(draft.queens, Queens::None) && self.blocks.was_one_block() => {
                draft.queens = Queens::Columns(Vec::new());
                draft.assumptions.push(Assumption::EmptyList);
                Ok(Unit::Board(draft))
            }
            unit => Ok(unit),
        }
    }

    fn read(&mut self) -> Option<Result<Unit>> {
        let Some(table) = &mut self.table else { return self.blocks.next() };
        let text = &mut self.blocks.lines.text;
        let record = table.next(text).map(Unit::Record);
        text.failure.take().map(Err).or(record.map(Ok))
    }

    /// Marks the record's answer. The first record that needs it settles the column, with those that follow it.
    fn choose(&mut self, record: &mut Record) -> Result<()> {
        if record.origin == Origin::Parameters {
            return Ok(());
        }
        if self.column.is_none()
            && let Some(lines) = mark_data(record, &self.blocks.known)
        {
            lines.into_iter().for_each(|line| self.blocks.skipped.add(line));
            return Ok(());
        }
        // In a file of puzzles, an answer is no part of one, and an unknown list is refused.
        if self.blocks.known.wants_puzzles()
            && record.origin == Origin::Json
            && !record.fields.iter().any(|field| field.raw.starts_with('{'))
        {
            return Ok(());
        }
        if !self.has_column {
            while self.ahead.len() < SAMPLE
                && let Some(unit) = self.read()
            {
                self.ahead.push_back(unit);
            }
            let later = self
                .ahead
                .iter()
                .filter_map(|unit| if let Ok(Unit::Record(record)) = unit { Some(record) } else { None });
            let sample = [&*record].into_iter().chain(later);
            match &self.column {
                Some((name, true))
                    if !sample
                        .clone()
                        .any(|record| record.find(|field| field.eq_ignore_ascii_case(name)).is_some()) =>
                {
                    let names: Vec<&str> = record.fields.iter().map(|field| field.name()).collect();
                    let cause = format!("there is no column {name:?}. The columns are {names:?}");
                    return Err(ReadError::new(ReadErrorKind::Column, None, cause));
                }
                Some(_) => {}
                None => self.column = guess(sample, &self.blocks.known)?.map(|name| (name, false)),
            }
            self.has_column = true;
        }
        let name = match &self.column {
            Some((name, _)) => Some(name.clone()),
            None => guess([&*record].into_iter(), &self.blocks.known)?,
        };
        let is_guessed = self.column.as_ref().is_none_or(|(_, is_given)| !is_given);
        if !name.is_some_and(|name| mark(record, &name))
            && is_guessed
            && record.find(super::vocabulary::is_label_field).is_none()
        {
            mark_data(record, &self.blocks.known);
        }
        Ok(())
    }
}

impl<R: Read> Iterator for Answers<R> {
    type Item = Result<Answer>;

    fn next(&mut self) -> Option<Result<Answer>> {
        let unit = match std::mem::replace(&mut self.stage, Stage::Ended) {
            Stage::Start => self.first(),
            Stage::Reading => self.ahead.pop_front().or_else(|| self.read())?,
            Stage::Ended => return None,
        };
        let answer = unit.and_then(|mut unit| {
            if let Unit::Record(record) = &mut unit {
                self.choose(record)?;
            }
            Ok(Answer {
                unit,
                known: Known { stated: None, seen: None, keeps_places: false, ..self.blocks.known.clone() },
            })
        });
        if !answer.as_ref().is_err_and(|error| error.kind() == ReadErrorKind::Column) {
            self.stage = Stage::Reading;
        }
        Some(answer)
    }
}

impl<R> fmt::Debug for Answers<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Answers").field("stage", &self.stage).finish_non_exhaustive()
    }
}
