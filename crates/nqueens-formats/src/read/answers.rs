//! A whole input: a table, or text with boards and objects in it.

use std::collections::VecDeque;
use std::fmt;
use std::io::Read;

use super::answer::Answer;
use super::blocks::{Blocks, Unit};
use super::draft::Queens;
use super::error::{Assumption, ReadError, ReadErrorKind, Result};
use super::holds::{guess, holds, mark, mark_alone, mark_data};
use super::known::Known;
use super::record::{Field, Origin, Record};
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
    /// The name of the field that holds the answers.
    column: Option<String>,
    has_sampled: bool,
    ahead: VecDeque<Result<Unit>>,
    stage: Stage,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    Start,
    /// Nothing has been found yet.
    Searching,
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
            has_sampled: false,
            ahead: VecDeque::new(),
            stage: Stage::Start,
        }
    }

    /// Names the column or the JSON field that holds the answers. `None` takes the one that plainly holds boards.
    pub fn column(mut self, name: Option<&str>) -> Self {
        self.column = name.map(str::to_owned);
        self.blocks.known.column = name.map(Into::into);
        self
    }

    /// Reads for a caller who keeps only the last board, as of a model's reply. A heading such as `# Answer: ...` is
    /// then no comment, and an answer that is announced at the end and cannot be read is an error.
    pub fn for_last_board(mut self, last: bool) -> Self {
        (self.blocks.known.wants_last, self.blocks.lines.reads_headings) = (last, last);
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
    fn read(&mut self) -> Option<Result<Unit>> {
        if self.stage == Stage::Start {
            let (known, asked) = (&self.blocks.known, self.column.as_deref());
            self.table = Table::find(&mut self.blocks.lines.text, asked, |cell| holds(cell, known));
            self.table
                .iter()
                .flat_map(|table| &table.doubtful)
                .for_each(|&line| self.blocks.skipped.add(line));
            self.stage = Stage::Searching;
        }
        let Some(table) = &mut self.table else { return self.blocks.next() };
        let text = &mut self.blocks.lines.text;
        let record = table.next(text).map(Unit::Record);
        text.failure.take().map(Err).or(record.map(Ok))
    }

    /// The next board, or the next record with its answer marked.
    fn unit(&mut self) -> Option<Result<Unit>> {
        loop {
            let is_first = matches!(self.stage, Stage::Start | Stage::Searching);
            let Some(unit) = self.ahead.pop_front().or_else(|| self.read()) else {
                return is_first.then(|| Err(self.blocks.nothing_found()));
            };
            return Some(match unit {
                Ok(Unit::Record(mut record)) => match self.choose(&mut record) {
                    // An object that is nobody's, and holds no board or puzzle, is a line of a log.
                    Ok(()) if self.column.is_none() && record.is_remark() => {
                        self.blocks.skipped.add(record.line);
                        continue;
                    }
                    chosen => chosen.map(|()| Unit::Record(record)),
                },
                Ok(Unit::Board(_)) if is_first && self.column.is_some() => {
                    Err(no_column("there is no table with that column"))
                }
                Ok(Unit::Board(mut draft))
                    if matches!(draft.queens, Queens::None) && self.blocks.was_one_block() =>
                {
                    draft.queens = Queens::Columns(Vec::new());
                    draft.assumptions.push(Assumption::EmptyList);
                    Ok(Unit::Board(draft))
                }
                unit => unit,
            });
        }
    }

    /// Marks the record's answer. The first record that needs it settles the column, with those that follow it.
    fn choose(&mut self, record: &mut Record) -> Result<()> {
        let known = self.blocks.known.clone();
        if self.column.is_none()
            && let Some(lines) = mark_data(record, &known)
        {
            lines.into_iter().for_each(|line| self.blocks.skipped.add(line));
            return Ok(());
        }
        // In a puzzle, an answer is no part of it, and an unknown list is refused.
        let is_flat =
            record.separator().is_none() && !record.fields.iter().any(|field| field.raw.starts_with('{'));
        if record.origin == Origin::Parameters || known.wants_puzzles() && is_flat {
            return Ok(());
        }
        if !std::mem::replace(&mut self.has_sampled, true) {
            while self.ahead.len() < SAMPLE
                && let Some(unit) = self.read()
            {
                self.ahead.push_back(unit);
            }
            let later = self.ahead.iter().filter_map(|unit| unit.as_ref().ok()?.record());
            let sample = [&*record].into_iter().chain(later);
            match &self.column {
                None => self.column = guess(sample, &known)?,
                Some(name) if record.fields.iter().filter(|field| field.name == *name).count() > 1 => {
                    return Err(no_column(format!(
                        "several columns are called {name:?}. Rename all but one"
                    )));
                }
                Some(name) if sample.cloned().any(|mut record| mark(&mut record, name)) => {}
                Some(name) => {
                    let names: Vec<&str> = record.fields.iter().map(Field::name).collect();
                    return Err(no_column(format!("there is no column {name:?}. The columns are {names:?}")));
                }
            }
        }
        match &self.column {
            Some(name) => _ = mark(record, name),
            None => mark_alone(record, &known)?,
        }
        Ok(())
    }
}

fn no_column(cause: impl fmt::Display) -> ReadError {
    ReadError::new(ReadErrorKind::Column, None, cause)
}

impl<R: Read> Iterator for Answers<R> {
    type Item = Result<Answer>;

    fn next(&mut self) -> Option<Result<Answer>> {
        let unit = (self.stage != Stage::Ended).then(|| self.unit())??;
        let is_lost = unit.as_ref().is_err_and(|error| error.kind() == ReadErrorKind::Column);
        self.stage = if is_lost { Stage::Ended } else { Stage::Reading };
        let known = Known {
            stated: None,
            seen: None,
            keeps_places: false,
            column: None,
            ..self.blocks.known.clone()
        };
        Some(unit.map(|unit| Answer { unit, known }))
    }
}

impl<R> fmt::Debug for Answers<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Answers").field("stage", &self.stage).finish_non_exhaustive()
    }
}
