//! One board of a text, or one record, until it is known which puzzle it answers.

use nqueens_board::{Position, Puzzle, Size};

use super::blocks::{Blocks, Unit};
use super::constraints;
use super::draft::{Queens, at_line};
use super::error::{MAX_DEPTH, ReadError, Result, malformed, no_answer};
use super::found::{Entry, Found};
use super::holds::{is_data, mark_alone};
use super::known::{Known, Wanted};
use super::record::{Field, Origin, Record};
use super::vocabulary::{is_among, is_constraint, is_like_constraint, is_measure};
use super::words::{OPENERS, number, words};
use crate::Format;

/// A board that stands by itself in a text, or a record of a table. It comes from
/// [`Reader::answers`](crate::Reader::answers).
#[derive(Debug)]
pub struct Answer {
    pub(super) unit: Unit,
    pub(super) known: Known,
}

/// What an [`Answer`] holds.
#[derive(Debug)]
#[non_exhaustive]
pub struct Reading<T = Position> {
    /// Its record, if it is one.
    pub record: Option<Record>,
    /// Its boards in order, and what could not be read among them. There is at least one item.
    pub boards: Vec<Result<Found<T>>>,
    /// Whether several boards are a list of them, as under `solutions` in JSON, and not one answer that wavers.
    pub is_list: bool,
    /// The lines of text in it that might hold a board, and were not read.
    pub skipped_lines: Vec<u64>,
}

impl Answer {
    /// The line on which it starts, counted from 1.
    pub fn line(&self) -> u64 {
        match &self.unit {
            Unit::Board(draft) => draft.line,
            Unit::Record(record) => record.line,
        }
    }

    /// Its record, if it is one.
    pub fn record(&self) -> Option<&Record> {
        self.unit.record()
    }

    /// The size that its record states under `n` or `size`.
    pub fn size(&self) -> Option<Size> {
        constraints::size(self.record()?).ok()?.map(|(n, _)| Size::new(n))
    }

    /// The puzzle that its record holds, as lists such as `placed` and `blocked`, or in a field `puzzle`.
    pub fn puzzle(&self) -> Option<Result<Found<Puzzle>>> {
        let record = self.record().filter(|record| record.fault.is_none())?;
        let drawn =
            record.find(|name| is_among(name, "puzzle")).filter(|field| !field.is_answer && is_puzzle(field));
        let known = Known { wanted: Wanted::Puzzles, format: None, ..self.known.clone() };
        (drawn.is_some() || record.fields.iter().any(constraints::is_list))
            .then(|| puzzle(record, drawn.into_iter(), &known, 0))
    }

    /// Reads its boards. Pairs and names take their size from the puzzle, and a SAT model its squares.
    pub fn read(self, puzzle: Option<&Puzzle>) -> Reading {
        let Reading { record, boards, is_list, skipped_lines } = self.entries(puzzle, 0);
        let boards = boards
            .into_iter()
            .filter_map(|found| found.map(|found| found.filter_map(Entry::position)).transpose())
            .collect();
        Reading { record, boards, is_list, skipped_lines }
    }

    pub(super) fn entries(self, under: Option<&Puzzle>, depth: usize) -> Reading<Entry> {
        let mut reading =
            Reading { record: None, boards: Vec::new(), is_list: false, skipped_lines: Vec::new() };
        match self.unit {
            Unit::Board(draft) => reading.boards.push(draft.settle(&self.known, under)),
            Unit::Record(record) => {
                if let Err(error) = reading.add_record(&record, &self.known, under, depth) {
                    reading.boards.push(Err(error));
                }
                reading.record = Some(record);
            }
        }
        reading
    }
}

impl Reading<Entry> {
    fn add_record(
        &mut self,
        record: &Record,
        known: &Known,
        under: Option<&Puzzle>,
        depth: usize,
    ) -> Result<()> {
        if let Some(fault) = &record.fault {
            return Err(malformed(record.line, fault));
        }
        let answers = || record.fields.iter().filter(|field| field.is_answer);
        let has_lists = record.fields.iter().any(constraints::is_list) || record.origin == Origin::Parameters;
        let drawn = record.find(|name| is_among(name, "puzzle")).filter(|field| is_puzzle(field));
        let is_unknown = |field: &&Field| {
            field.is_list()
                && !field.is_answer
                && !is_data(field)
                && !constraints::is_list(field)
                && !is_measure(&field.name)
        };
        if known.wants_puzzles() && (has_lists || drawn.is_some() || answers().count() == 0)
            || known.wanted == Wanted::Either && has_lists
        {
            for field in record.fields.iter().filter(is_unknown).filter(|_| known.wants_puzzles()) {
                if words(&field.raw).any(|word| number(word).is_some()) {
                    return Err(malformed(
                        field.line,
                        "this is no list of a puzzle: expected placed, blocked or diags",
                    ));
                }
                self.skipped_lines.extend(words(&field.raw).next().map(|_| field.line));
            }
            // A puzzle's solution is no part of it.
            let givens = record
                .fields
                .iter()
                .filter(|field| is_data(field) && !is_among(&field.name, "solution solutions"));
            let found = puzzle(
                record,
                givens.chain(drawn),
                &Known { wanted: Wanted::Puzzles, ..known.clone() },
                depth,
            )?;
            self.boards.extend(found.filter_map(|puzzle| Some(Entry::Puzzle(puzzle))).map(Ok));
            return Ok(());
        }
        // Beside a puzzle's lists, other pairs may be one more of them, misspelt.
        let has_pairs = |field: &&Field| {
            has_lists && field.raw[1..].contains('[') && words(&field.raw).next().and_then(number).is_some()
        };
        self.skipped_lines
            .extend(record.fields.iter().filter(is_unknown).filter(has_pairs).map(|field| field.line));
        self.skipped_lines
            .extend(record.fields.iter().filter(|it| may_be_puzzle(it)).map(|field| field.line));
        let stated = constraints::size(record)?;
        let expected = stated.map(|(n, _)| n).or(under.map(|puzzle| puzzle.size().get())).or(known.expected);
        let known = Known { base: constraints::base(record).or(known.base), expected, ..known.clone() };
        let has_givens =
            known.wants_puzzles() && answers().any(|field| !is_among(&field.name, "solution solutions"));
        for field in answers().filter(|field| !has_givens || !is_among(&field.name, "solution solutions")) {
            self.add_field(field, stated, &known, under, depth);
        }
        self.is_list = answers().all(|field| is_data(field) && field.is_list()) || answers().count() > 1;
        match answers().find(|field| !field.text().trim().is_empty()) {
            _ if !self.boards.is_empty() => Ok(()),
            Some(_) => Err(malformed(record.line, "this answer is text, and holds no board")),
            None if has_lists && answers().count() == 0 => {
                Err(malformed(record.line, "this is a puzzle, and a board was expected"))
            }
            None if record.origin == Origin::Json => {
                Err(no_answer(record.line, "this object has no board: its answer is empty or missing"))
            }
            None => Err(no_answer(record.line, "the answer is empty")),
        }
    }

    fn add_field(
        &mut self,
        field: &Field,
        stated: Option<(u32, u64)>,
        known: &Known,
        under: Option<&Puzzle>,
        depth: usize,
    ) {
        let (text, from) = (field.text(), self.boards.len());
        let known = Known { format: known.format.filter(|&format| format != Format::Json), ..known.clone() };
        let mut blocks = Blocks::of_text(&text, field.line, known.clone());
        for unit in &mut blocks {
            match unit {
                Err(error) => self.boards.push(Err(error)),
                Ok(Unit::Board(mut draft)) => {
                    // Data that contradicts its own n is broken. Somebody's answer of another size is only wrong.
                    draft.stated = draft
                        .stated
                        .or(stated.filter(|_| is_data(field) || matches!(draft.queens, Queens::None)));
                    self.boards.push(draft.settle(&known, under));
                }
                Ok(Unit::Record(mut record)) if depth < MAX_DEPTH => match mark_alone(&mut record, &known) {
                    Ok(()) => self.boards.extend(
                        Answer { unit: Unit::Record(record), known: known.clone() }
                            .entries(under, depth + 1)
                            .boards,
                    ),
                    Err(error) => self.boards.push(Err(malformed(field.line, error.cause()))),
                },
                Ok(Unit::Record(_)) => {}
            }
        }
        // The lines of a JSON string are all on one line of the file.
        let is_string = field.is_json && field.raw.starts_with('"');
        self.skipped_lines
            .extend(blocks.skipped.first.iter().map(|&line| if is_string { field.line } else { line }));
        for found in self.boards[from..].iter_mut().filter(|_| field.is_json) {
            match found {
                Ok(found) => {
                    (found.format, found.line) =
                        (Format::Json, if is_string { field.line } else { found.line })
                }
                Err(error) if is_string => {
                    *error = ReadError::new(error.kind(), Some(field.line), error.cause())
                }
                Err(_) => {}
            }
        }
    }
}

/// Whether a field that is not read looks like the record's puzzle.
fn may_be_puzzle(field: &Field) -> bool {
    let is_nested = || field.raw.starts_with('{') && words(&field.raw).any(is_constraint);
    let is_renamed = || is_like_constraint(&field.name) && field.text().trim_start().starts_with(OPENERS);
    !field.is_answer
        && !is_constraint(&field.name)
        && !is_among(&field.name, "puzzle")
        && (is_nested() || is_renamed())
}

/// Whether a field `puzzle` holds one, and not its name or number.
fn is_puzzle(field: &Field) -> bool {
    let text = field.text();
    !field.is_scalar()
        && (text.contains(['[', '(', '{', '\n'])
            || text.matches('/').count() > 2
            || words(&text).count() > 1 && words(&text).all(|word| !super::words::is_prose(word)))
}

/// The puzzle of a record's lists, with all that its other fields draw or give.
fn puzzle<'a>(
    record: &Record,
    parts: impl Iterator<Item = &'a Field>,
    known: &Known,
    depth: usize,
) -> Result<Found<Puzzle>> {
    let (stated, has_lists) = (constraints::size(record)?, record.fields.iter().any(constraints::is_list));
    // All the lists of one object count alike.
    let base = constraints::base(record).or(has_lists.then_some(0));
    let known = Known { base, expected: stated.map(|(n, _)| n).or(known.expected), ..known.clone() };
    let mut reading = Reading { record: None, boards: Vec::new(), is_list: false, skipped_lines: Vec::new() };
    for field in parts {
        reading.add_field(field, stated, &known, None, depth);
        if reading.boards.is_empty() && !is_data(field) {
            return Err(malformed(field.line, "this record's puzzle is text, and holds no squares"));
        }
    }
    let parts: Vec<Found<Entry>> = reading.boards.into_iter().collect::<Result<_>>()?;
    let parts: Vec<Found<Puzzle>> =
        parts.into_iter().filter_map(|part| part.filter_map(Entry::puzzle)).collect();
    let expected = parts.first().map(|part| part.item.size().get()).or(known.expected);
    let mut found = constraints::puzzle(record, &Known { expected, ..known })?;
    for Found { item: part, line, assumptions, .. } in parts {
        let placed = found.item.place(part.placed().iter().copied());
        let whole = placed.and_then(|puzzle| {
            puzzle.block(part.blocked().iter().copied())?.exclude(part.excluded().iter().copied())
        });
        found.item = whole.map_err(at_line(line))?;
        found.assumptions.extend(assumptions);
    }
    Ok(found)
}
