//! Which field of a record holds the answer. In any doubt it asks, since a key must never be graded in its place.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use super::header::spread;
use super::record::{Field, Origin, Record};
use super::roles::Roles;
use super::value::{MAX_NESTING, Value, after_name};
use crate::read::draft::{Draft, Queens};
use crate::read::error::{ReadAdvice, ReadError, Result, ambiguous, quoted};
use crate::read::found::Entry;
use crate::read::grammar::{PieceKind, pieces_of};
use crate::read::keywords::{
    BOARD, CLUES, DATA, ID, LABEL, LIKE_PREDICTION, OURS, REPLY, SOLUTION, has_word, is_among,
};
use crate::read::known::Known;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::read) enum Column {
    Path(Arc<str>),
    /// A board with a cell for each row.
    Spread(Range<usize>),
}

/// Chooses for each record of a text, and keeps to what it chose.
#[derive(Debug, Default)]
pub(in crate::read) struct Chooser {
    pub(in crate::read) chosen: Option<Column>,
    /// Whether a record has shown that `solution` may be a key.
    distrusts_solution: bool,
}

pub(super) fn is_digits(text: &str) -> bool {
    !text.trim().is_empty() && text.trim().bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether a text has a whole board of four rows or more in it, right or wrong.
pub(super) fn holds_board(text: &str) -> bool {
    let known = Known { is_reply: true, ..Known::default() };
    let is_whole = |draft: Draft| {
        let is_row_of_matrix =
            matches!(&draft.queens, Queens::Columns(columns) if columns.iter().all(|&column| column <= 1));
        let found = draft.settle(&known, None).map(|found| found.item);
        !is_row_of_matrix
            && matches!(found, Ok(Entry::Position(queens)) if queens.size().get() > 3 && queens.queens().len() == queens.size().as_usize())
    };
    text.len() > 3
        && pieces_of(text, 1, known.clone())
            .into_iter()
            .any(|piece| matches!(piece.kind, PieceKind::Board(draft) if is_whole(draft.clone())))
}

/// The path of the first text inside a value that passes a test.
fn first_inside(
    value: Value<'_>,
    path: &str,
    depth: usize,
    test: &dyn Fn(&str, Value<'_>) -> bool,
) -> Option<String> {
    let has_objects = value.raw.starts_with(['[', '{']) && value.raw.contains('{') && depth < MAX_NESTING;
    match has_objects.then(|| (value.members(), value.items())) {
        Some((Some(members), _)) if members.iter().any(|member| !member.1.is_scalar()) => members
            .into_iter()
            .find_map(|(name, value)| first_inside(value, &format!("{path}.{name}"), depth + 1, test)),
        Some((_, Some(items)))
            if items
                .iter()
                .any(|item| item.members().is_some_and(|all| all.iter().any(|it| !it.1.is_scalar()))) =>
        {
            items.into_iter().find_map(|item| first_inside(item, path, depth + 1, test))
        }
        _ => test(path, value).then(|| path.to_owned()),
    }
}

fn is_label(name: &str) -> bool {
    is_among(name, LABEL) || is_among(name, ID) || name == "1"
}

fn is_like_prediction(path: &str, value: Value<'_>) -> bool {
    let is_date = value.raw.trim_start_matches('"').splitn(4, ['-', '/', '.']).count() > 2
        && value
            .raw
            .trim_start_matches('"')
            .split(['-', '/', '.', ' ', ',', '"'])
            .take(3)
            .any(|part| part.len() == 4 && is_digits(part));
    has_word(path, LIKE_PREDICTION)
        && !is_date
        && (value.raw.is_empty()
            || value.raw == "null"
            || value.raw == "\"\""
            || !value.is_scalar()
            || value.raw.trim_matches('"').len() > 3 && is_digits(value.raw.trim_matches('"')))
}

fn ask(record: &Record, cause: String, suggestions: Option<Vec<String>>) -> ReadError {
    let mut among =
        suggestions.unwrap_or_else(|| record.fields.iter().map(|field| field.name.to_string()).collect());
    among.truncate(20);
    ambiguous(record.line, cause).advising(ReadAdvice::Column(among))
}

impl Chooser {
    /// The records that a record stands for: itself, or those in its list.
    pub(in crate::read) fn split(
        record: Record,
        roles: &Roles,
        wants_puzzles: bool,
        depth: usize,
    ) -> Vec<Record> {
        let is_list = |field: &Field| {
            field.is_json
                && field.raw.strip_prefix('[').is_some_and(|rest| rest.trim_start().starts_with('{'))
        };
        let has_keyword = |field: &Field| {
            let first = field.value().items().and_then(|items| items.first()?.members());
            first.is_some_and(|members| {
                members.iter().any(|(name, _)| {
                    [REPLY, BOARD, SOLUTION, CLUES].iter().any(|names| is_among(name, names))
                })
            })
        };
        let path =
            roles.column.as_ref().or(roles.named.first().filter(|_| wants_puzzles).map(|named| &named.1));
        let at = record.fields.iter().position(|field| {
            match path.and_then(|path| after_name(record.own_path(path), &field.name)) {
                Some(rest) => {
                    let is_by_name = !rest.is_empty()
                        && rest.split('.').next().is_some_and(|next| next.parse::<isize>().is_err());
                    let inner = || {
                        rest.split_once('.').and_then(|(next, _)| {
                            field.value().members()?.into_iter().find(|member| member.0 == next)
                        })
                    };
                    is_by_name
                        && (is_list(field)
                            || inner().is_some_and(|inner| {
                                inner.1.raw.starts_with('[')
                                    && record.find(path.map_or("", String::as_str)).len() > 1
                            }))
                }
                None => {
                    path.is_none()
                        && is_list(field)
                        && record.named_like_answers().all(|value| value.raw == field.raw)
                        && record.called(CLUES).is_none()
                        && has_keyword(field)
                }
            }
        });
        match at.filter(|_| record.origin == Origin::Object && record.fault.is_none() && depth < 4) {
            Some(at) => record
                .split(at, roles)
                .into_iter()
                .flat_map(|record| Self::split(record, roles, wants_puzzles, depth + 1))
                .collect(),
            None => vec![record],
        }
    }

    /// The record's fields whose names say that they hold an answer.
    fn candidates<'r>(record: &'r Record, roles: &Roles) -> Vec<&'r Field> {
        let free = || record.fields.iter().filter(|field| !record.covered(roles, &field.name));
        let named: Vec<&Field> = free()
            .filter(|field| {
                field.is_called(REPLY)
                    || field.is_called(BOARD)
                        && !(field.is_called(&["board"])
                            && is_word(field)
                            && record.called(&["columns"]).is_some())
            })
            .collect();
        match named.is_empty() {
            true => free().filter(|field| field.is_called(DATA) && !field.value().is_scalar()).collect(),
            false => named,
        }
    }

    /// Settles the column from the first records of a text, and looks through their other fields for boards.
    pub(in crate::read) fn learn(&mut self, records: &[&Record], roles: &Roles) -> Result<()> {
        let whole = || {
            records.iter().copied().filter(|record| record.fault.is_none() || record.origin == Origin::Table)
        };
        let Some(first) = whole().next() else { return Ok(()) };
        if let Some(asked) = &roles.column {
            self.chosen = Some(Column::Path(asked.as_str().into()));
            let is_twice =
                first.origin == Origin::Table && first.find(asked).len() > 1 && !asked.contains('.');
            return match whole().any(|record| !record.find(asked).is_empty()) {
                true if is_twice => Err(ask(
                    first,
                    format!("two columns are called {}. Give one of them by its number", quoted(asked)),
                    None,
                )),
                true => Ok(()),
                false => Err(ask(first, format!("there is no column {}", quoted(asked)), None)),
            };
        }
        let is_ours = |record: &Record| {
            record.fields.iter().all(|field| {
                [OURS, CLUES, SOLUTION].iter().any(|names| field.is_called(names))
                    || record.covered(roles, &field.name)
            })
        };
        let is_plain_data =
            |record: &Record| record.called(SOLUTION).is_none() && record.called(REPLY).is_none();
        self.distrusts_solution |= !whole().all(|record| {
            is_ours(record) || is_plain_data(record) && !Self::candidates(record, roles).is_empty()
        });
        for record in whole() {
            let Some(column) = self.choose(record, roles)? else { continue };
            let is_in_digits = is_digits(&text_of(record, &column));
            let has_board = |path: &str, value: Value<'_>| {
                !record.covered(roles, path)
                    && (is_in_digits && !is_label(path) || !is_digits(&value.text()))
                    && (holds_board(&value.text()) || is_among(value.text().trim(), &["no_solution"]))
            };
            let is_other = |(at, field): &(usize, &Field)| {
                !has_word(&field.name, &["id"])
                    && !field.is_called(CLUES)
                    && !field.is_called(&["puzzle"])
                    && !column.takes(*at, field)
                    && !record.covered(roles, &field.name)
            };
            if let Some(path) = record
                .fields
                .iter()
                .enumerate()
                .filter(is_other)
                .find_map(|(_, field)| first_inside(field.value(), &field.name, 0, &has_board))
            {
                return Err(rivals(record, &column, path));
            }
        }
        match self.chosen {
            Some(_) => Ok(()),
            None => Err(no_column(first, records)),
        }
    }

    /// The column of one record, if it has one.
    pub(in crate::read) fn choose(&mut self, record: &Record, roles: &Roles) -> Result<Option<Column>> {
        if roles.column.is_some() || record.origin == Origin::Table && self.chosen.is_some() {
            return Ok(self.chosen.clone());
        }
        let path = |field: &Field| Column::Path(field.name.clone());
        let column = match Self::candidates(record, roles)[..] {
            [one, other, ..] => return Err(rivals(record, &path(one), other.name.to_string())),
            [only] => Some(path(only)),
            [] if record.origin == Origin::Table && record.fields.iter().map(Field::name).eq(["1", "2"]) => {
                Some(path(&record.fields[1]))
            }
            [] => {
                let spread = (record.origin == Origin::Table)
                    .then(|| spread(record.fields.iter().map(Field::name)))
                    .flatten();
                let is_trusted =
                    |field: &&Field| !self.distrusts_solution && !record.covered(roles, &field.name);
                spread.map(Column::Spread).or_else(|| record.called(SOLUTION).filter(is_trusted).map(path))
            }
        };
        let Some(column) = column else { return Ok(None) };
        let is_suspect =
            |path: &str, value: Value<'_>| is_like_prediction(path, value) && !record.covered(roles, path);
        let mut others = record
            .fields
            .iter()
            .enumerate()
            .filter(|&(at, field)| !column.takes(at, field) && !record.covered(roles, &field.name));
        if let Some(other) =
            others.find_map(|(_, field)| first_inside(field.value(), &field.name, 0, &is_suspect))
        {
            return Err(rivals(record, &column, other));
        }
        let is_reply = |column: &Column| matches!(column, Column::Path(name) if is_among(name, REPLY));
        match &self.chosen {
            Some(chosen) if *chosen != column && (is_reply(chosen) || is_reply(&column)) => {
                Err(rivals(record, chosen, column.name(record).into_owned()))
            }
            _ => Ok(Some(self.chosen.insert(column).clone())),
        }
    }
}

fn is_word(field: &Field) -> bool {
    field.text().chars().all(char::is_alphabetic)
}

fn rivals(record: &Record, column: &Column, other: String) -> ReadError {
    let name = column.name(record).into_owned();
    let cause = format!("the answers could be in {} or in {}", quoted(&name), quoted(&other));
    ambiguous(record.line, cause).advising(ReadAdvice::Column(vec![name, other]))
}

fn no_column(first: &Record, records: &[&Record]) -> ReadError {
    let suggest = |test: &dyn Fn(&str, Value<'_>) -> bool| {
        let fields = records
            .iter()
            .flat_map(|record| &record.fields)
            .filter(|field| !is_label(&field.name) && !field.is_called(CLUES));
        let mut found: Vec<String> =
            fields.filter_map(|field| first_inside(field.value(), &field.name, 0, test)).collect();
        found.sort();
        found.dedup();
        Some(found).filter(|found| !found.is_empty())
    };
    let has_board = |_: &str, value: Value<'_>| !is_digits(&value.text()) && holds_board(&value.text());
    let suggestion = suggest(&is_like_prediction).or_else(|| {
        suggest(&|path, value| {
            !has_word(path, &["solution", "key", "expected", "target", "correct", "prompt", "gold"])
                && has_board(path, value)
        })
    });
    ask(first, "it is not clear which column holds the answers".to_owned(), suggestion)
}

impl Column {
    pub(in crate::read) fn name<'a>(&'a self, record: &'a Record) -> Cow<'a, str> {
        match self {
            Self::Path(path) => Cow::Borrowed(path),
            Self::Spread(range) => {
                format!("{} to {}", record.fields[range.start].name, record.fields[range.end - 1].name).into()
            }
        }
    }

    fn takes(&self, at: usize, field: &Field) -> bool {
        match self {
            Self::Path(path) => after_name(path, &field.name) == Some(""),
            Self::Spread(range) => range.contains(&at),
        }
    }

    /// Marks the fields that hold the answer.
    pub(in crate::read) fn mark(&self, record: &mut Record) {
        let at: Vec<usize> = match self {
            Self::Spread(range) => range.clone().collect(),
            Self::Path(path) => {
                let found = record.find(path);
                let is_found = |field: &Field| {
                    found.first().is_some_and(|value| {
                        std::ptr::eq(value.raw, field.raw.as_str())
                            && (!field.raw.is_empty()
                                || after_name(record.own_path(path), &field.name).is_some())
                    })
                };
                Vec::from_iter(record.fields.iter().position(is_found))
            }
        };
        at.into_iter().for_each(|at| record.fields[at].is_answer = true);
    }

    /// The cells of a spread board, as one list.
    pub(in crate::read) fn joined(range: &Range<usize>, record: &Record) -> String {
        let cells: Vec<&str> = record.fields[range.clone()].iter().map(|field| field.raw.trim()).collect();
        match cells.iter().filter(|cell| cell.is_empty()).count() {
            blanks if blanks == cells.len() => String::new(),
            _ => format!(
                "[{}]",
                cells
                    .iter()
                    .map(|&cell| if cell.is_empty() { "?" } else { cell })
                    .collect::<Vec<_>>()
                    .join(", ")
            ),
        }
    }
}

fn text_of(record: &Record, column: &Column) -> String {
    match column {
        Column::Path(path) => record
            .find(path)
            .first()
            .map_or_else(String::new, |value| value.text().chars().take(20).collect()),
        Column::Spread(_) => String::new(),
    }
}
