//! The answers of a text, one by one.

use std::collections::VecDeque;
use std::fmt;
use std::io::Read;
use std::iter::FusedIterator;
use std::sync::Arc;

use super::answer::{Answer, Body, Settings};
use super::error::{ReadAdvice, ReadError, ReadErrorKind, Result, ambiguous, malformed, no_answer, quoted};
use super::grammar::{Piece, PieceKind, states_column_first};
use super::input::Lines;
use super::keywords::{LABEL, REPLY, is_among};
use super::known::Wanted;
use super::records::{Chooser, Clues, Column, Layout, Origin, Record, Table};
use super::reply::{self, Reply};
use super::text::{Batch, Text};

/// How many of a text's first records settle its column and its base.
const SAMPLE: usize = 100;

enum Source<R> {
    Unopened(R),
    Table(Box<Lines<R>>, Box<Table>),
    Text(Box<Lines<R>>, Box<Text>),
    Ended,
}

/// A piece of a text, or a record.
enum Unit {
    Piece(Piece),
    Record(Record, Option<u32>),
}

/// The answers of a text, from [`Reader::answers`](crate::Reader::answers). An error is about the whole text, and is
/// the last item. What is wrong with one answer shows when it is read.
#[must_use = "iterators are lazy and read nothing until they are used"]
pub struct Answers<R> {
    source: Source<R>,
    settings: Arc<Settings>,
    /// The fields that the first records must have.
    required: Vec<String>,
    chooser: Chooser,
    has_learnt: bool,
    column: Option<String>,
    layout: Option<Layout>,
    ready: VecDeque<Result<Answer>>,
    /// What the last board of the text may be among.
    steps: Vec<Unit>,
    given: u64,
}

impl<R: Read> Answers<R> {
    pub(super) fn new(input: R, settings: Settings, required: Vec<String>) -> Self {
        let (source, settings, chooser) = (Source::Unopened(input), Arc::new(settings), Chooser::default());
        Self {
            source,
            settings,
            required,
            chooser,
            has_learnt: false,
            column: None,
            layout: None,
            ready: VecDeque::new(),
            steps: Vec::new(),
            given: 0,
        }
    }

    /// The column that the answers so far were in.
    pub fn column(&self) -> Option<&str> {
        self.column.as_deref()
    }

    /// The layout, if the text is a table and its first answer has been given.
    pub fn layout(&self) -> Option<&Layout> {
        self.layout.as_ref()
    }

    fn read_batch(&mut self) -> Result<()> {
        let settings = self.settings.clone();
        match std::mem::replace(&mut self.source, Source::Ended) {
            Source::Ended => {}
            Source::Unopened(input) => {
                let mut lines = Box::new(Lines::open(input, settings.known.runs.clone())?);
                self.source = match Table::open(&mut lines, &settings.known, &settings.roles)? {
                    Some(table) => self.start_table(lines, table)?,
                    None => Source::Text(lines, Box::new(Text::new(&settings.known, settings.last))),
                };
            }
            Source::Table(mut lines, mut table) => {
                let records = std::iter::from_fn(|| table.next(&mut lines).transpose()).take(SAMPLE);
                let units: Vec<Unit> = records
                    .map(|record| record.map(|record| Unit::Record(record, None)))
                    .collect::<Result<_>>()?;
                let has_ended = units.len() < SAMPLE;
                self.add(units, false)?;
                match has_ended {
                    true if self.given == 0 => {
                        return Err(ReadError::new(
                            ReadErrorKind::Empty,
                            None,
                            "this table has a header and no records",
                        ));
                    }
                    true => self.layout = Some(table.layout),
                    false => self.source = Source::Table(lines, table),
                }
            }
            Source::Text(mut lines, mut text) => {
                match text.next(&mut lines, &settings.known)? {
                    Batch::Marked(reply) => {
                        self.steps.clear();
                        self.give(reply.line, None, Body::Reply(reply), None);
                    }
                    Batch::Pieces(pieces) => {
                        let units = pieces.into_iter().flat_map(|piece| units_of(piece, &settings)).collect();
                        self.add(units, text.has_words())?;
                    }
                }
                text.has_answered = self.given > 0;
                match text.has_ended {
                    true => self.finish(&text)?,
                    false => self.source = Source::Text(lines, text),
                }
            }
        }
        Ok(())
    }

    fn start_table(&mut self, lines: Box<Lines<R>>, table: Table) -> Result<Source<R>> {
        let known = &mut Arc::make_mut(&mut self.settings).known;
        let titles: Vec<String> = table.layout.titles.iter().map(|cells| cells.join(",")).collect();
        if let Some(at) = titles.iter().position(|title| title.len() > 6 && reply::fills_line(title, known)) {
            return Err(ambiguous(
                at as u64 + 1,
                "this board stands above the header of a table. Move it into the table, or take it out",
            ));
        }
        known.column_first = titles.iter().any(|title| states_column_first(title));
        let above = titles.iter().map(String::as_str).chain(table.names());
        known.size = known.size.or(super::grammar::size_in_titles(above));
        self.layout = Some(table.layout.clone());
        Ok(Source::Table(lines, Box::new(table)))
    }

    /// The size that the titles of a table state, or else the reader's default.
    pub fn size(&self) -> Option<nqueens_board::Size> {
        self.settings.known.size.map(nqueens_board::Size::new)
    }

    /// Settles the column and the base from the first records.
    fn learn(&mut self, units: &[Unit], is_among_boards: bool) -> Result<()> {
        let records: Vec<&Record> = units
            .iter()
            .filter_map(|unit| if let Unit::Record(record, _) = unit { Some(record) } else { None })
            .take(SAMPLE)
            .collect();
        if self.has_learnt || records.is_empty() {
            return Ok(());
        }
        let Settings { known, roles, .. } = Arc::make_mut(&mut self.settings);
        let is_absent = |path: &&String| records.iter().all(|record| record.find(path).is_empty());
        if let Some(path) = self.required.iter().find(is_absent) {
            let names: Vec<&str> = records[0].fields().iter().map(|field| field.name()).take(20).collect();
            return Err(malformed(
                records[0].line,
                format!(
                    "there is no field {}. This record has {}",
                    quoted(path),
                    names.join(", ").escape_debug()
                ),
            ));
        }
        let may_matter = |record: &Record| known.one_based || record.own(&["blocks"], roles).is_some();
        known.shows_zero = records
            .iter()
            .any(|record| may_matter(record) && Clues::of(record, roles, known.wanted).show_zero());
        let is_puzzle = |record: &&Record| {
            record.origin == Origin::Parameters
                || known.wanted == Wanted::Puzzles
                || known.wanted == Wanted::Either && roles.column.is_none() && is_puzzle(record, roles)
        };
        let answers: Vec<&Record> = records.into_iter().filter(|record| !is_puzzle(record)).collect();
        match self.chooser.learn(&answers, roles) {
            // A log may have objects that are about other things.
            Err(error)
                if is_among_boards
                    && self.chooser.chosen.is_none()
                    && !matches!(error.advice(), Some(ReadAdvice::Column(among)) if among.len() == 1 && answers[0].fields().len() > 1) =>
            {
                Ok(())
            }
            learnt => learnt.map(|()| self.has_learnt = true),
        }
    }

    fn add(&mut self, units: Vec<Unit>, has_words: bool) -> Result<()> {
        let Settings { known, last, roles } = &*self.settings;
        let (wanted, last, has_column) = (known.wanted, *last, roles.column.is_some());
        let objects = units.iter().filter(|unit| matches!(unit, Unit::Record(..))).count();
        let has_boards = self.given > 0
            || units.iter().any(|unit| matches!(unit, Unit::Piece(piece) if reply::is_answer(piece)));
        self.learn(&units, !has_column && (has_boards || has_words && last))?;
        for unit in units {
            let settings = self.settings.clone();
            let (mut record, number) = match unit {
                Unit::Piece(_) if last && wanted != Wanted::Puzzles => {
                    self.add_step(unit);
                    continue;
                }
                Unit::Piece(piece) => {
                    if reply::is_answer(&piece) {
                        let (line, number) = (piece.line, piece.number);
                        self.give(line, None, Body::Piece(piece), number);
                    }
                    continue;
                }
                Unit::Record(record, number) => (record, number),
            };
            let roles = &settings.roles;
            if wanted == Wanted::Puzzles
                || record.origin == Origin::Parameters
                || wanted == Wanted::Either && !has_column && is_puzzle(&record, roles)
            {
                match wanted {
                    Wanted::Boards => self.give(
                        record.line,
                        None,
                        Body::Piece(Piece::fault(record.line, "this is a puzzle, and a board was expected")),
                        None,
                    ),
                    _ => self.give(record.line, Some(record), Body::Puzzle, number),
                }
                continue;
            }
            let column = if record.fault().is_some() && record.origin == Origin::Object {
                None
            } else {
                self.chooser.choose(&record, roles)?
            };
            let is_reply = matches!(&column, Some(Column::Path(name)) if is_among(name, REPLY));
            let is_owned = has_column
                || record.origin == Origin::Table
                || record.own(LABEL, roles).is_some()
                || record.id(roles).is_some()
                || !Clues::of(&record, roles, wanted).is_empty();
            if last
                && !is_owned
                && (!is_reply || objects == 1 && has_words)
                && (column.is_some() || !self.has_learnt)
            {
                self.add_step(Unit::Record(record, number));
            } else if self.has_learnt || record.fault().is_some() || column.is_some() {
                if let Some(column) = &column {
                    column.mark(&mut record);
                    self.column.get_or_insert_with(|| column.name(&record).into_owned());
                }
                self.give(record.line, Some(record), Body::Cell(column), number);
            }
        }
        Ok(())
    }

    fn add_step(&mut self, unit: Unit) {
        // An object without a column may hold no board, and then the one before it counts.
        let is_answer = match &unit {
            Unit::Piece(piece) => reply::is_answer(piece),
            Unit::Record(record, _) => record.named_like_answers().next().is_some(),
        };
        if is_answer {
            self.steps.clear();
        }
        self.steps.push(unit);
    }

    fn finish(&mut self, text: &Text) -> Result<()> {
        let settings = self.settings.clone();
        let mut steps = std::mem::take(&mut self.steps);
        if let [Unit::Record(record, _)] = &steps[..]
            && let Ok(Some(column)) = self.chooser.choose(record, &settings.roles)
            && let Some(Unit::Record(mut record, number)) = steps.pop()
        {
            column.mark(&mut record);
            self.give(record.line, Some(record), Body::Cell(Some(column)), number);
        }
        let pieces: Vec<Piece> = steps
            .into_iter()
            .flat_map(|unit| match unit {
                Unit::Piece(piece) => vec![piece],
                Unit::Record(record, _) => reply::pieces_of_object(&record, &settings.known, 0),
            })
            .collect();
        if let Some(line) = pieces.iter().rfind(|piece| reply::is_answer(piece)).map(|piece| piece.line) {
            self.give(line, None, Body::Reply(Reply::unmarked(line, pieces)), None);
        }
        if let Some(asked) = settings
            .roles
            .column
            .as_ref()
            .or(self.required.first())
            .filter(|_| !self.has_learnt && self.given > 0)
        {
            return Err(ReadError::new(
                ReadErrorKind::Malformed,
                None,
                format!("this text is no table and has no objects, so it has no {}", quoted(asked)),
            ));
        }
        let what = if settings.known.wanted == Wanted::Puzzles { "puzzle" } else { "board" };
        match text.first_line {
            _ if self.given > 0 => Ok(()),
            None => Err(ReadError::new(
                ReadErrorKind::Empty,
                None,
                format!("the input is empty: it has no {what}"),
            )),
            Some(line) if text.has_thought => {
                Err(no_answer(line, "this text has no board outside its thoughts"))
            }
            Some(line) => Err(malformed(line, format!("this is text, and holds no {what}"))),
        }
    }

    fn give(&mut self, line: u64, record: Option<Record>, body: Body, number: Option<u32>) {
        self.given += 1;
        self.ready.push_back(Ok(Answer {
            line,
            record: record.map(Arc::new),
            body: Some(body),
            number,
            settings: self.settings.clone(),
        }));
    }
}

/// Whether a record, in a text that may hold either, is a puzzle and not somebody's answer to one.
fn is_puzzle(record: &Record, roles: &super::records::Roles) -> bool {
    !Clues::of(record, roles, Wanted::Either).is_empty()
        && record.own(REPLY, roles).is_none()
        && record.own(&["columns"], roles).is_none()
}

fn units_of(Piece { line, number, kind }: Piece, settings: &Settings) -> Vec<Unit> {
    let record = match kind {
        PieceKind::Object(text) => Record::of_object(&text, line),
        PieceKind::Parameters(all) => Record::of_parameters(all, line),
        kind => return vec![Unit::Piece(Piece { line, number, kind })],
    };
    if let Some(pieces) = reply::minizinc_message(&record, &settings.known) {
        return pieces.into_iter().map(Unit::Piece).collect();
    }
    let records = Chooser::split(record, &settings.roles, settings.known.wanted == Wanted::Puzzles, 0);
    records.into_iter().map(|record| Unit::Record(record, number)).collect()
}

impl<R: Read> Iterator for Answers<R> {
    type Item = Result<Answer>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.is_empty() && !matches!(self.source, Source::Ended) {
            let is_first = self.given == 0;
            if let Err(error) = self.read_batch() {
                // A question about the whole text comes before any verdict that it could change.
                self.ready.truncate(if is_first { 0 } else { usize::MAX });
                self.ready.push_back(Err(error));
                self.source = Source::Ended;
            }
        }
        self.ready.pop_front()
    }
}

impl<R: Read> FusedIterator for Answers<R> {}

impl<R> fmt::Debug for Answers<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Answers").field("given", &self.given).finish_non_exhaustive()
    }
}
