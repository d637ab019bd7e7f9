//! Which fields of a record hold its answer.

use super::blocks::{Blocks, Unit};
use super::draft::Queens;
use super::error::{MAX_DEPTH, ReadError, ReadErrorKind, Result};
use super::known::{Known, Wanted};
use super::record::{Field, Origin, Record};
use super::vocabulary::{
    is_among, is_answer_field, is_board_field, is_constraint, is_key_field, is_label_field, is_measure,
    is_size_field, name_words,
};
use super::words::{could_be_columns, digits_fit, is_digits};

/// How plainly a text holds a board.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Holds {
    Nothing,
    /// Something that was meant for a board, and cannot be read.
    Attempt,
    /// A number whose digits could be a list.
    Digits,
    Board,
}

pub(super) fn holds(text: &str, known: &Known) -> Holds {
    holds_at(
        text,
        &Known { wanted: Wanted::Boards, format: None, stated: None, seen: None, ..known.clone() },
        0,
    )
}

fn holds_at(text: &str, known: &Known, depth: usize) -> Holds {
    let judge = |unit| match unit {
        Ok(Unit::Board(draft)) => match &draft.queens {
            _ if digits_fit(text.trim()) => Holds::Digits,
            _ if is_digits(text.trim()) => Holds::Nothing,
            Queens::Columns(all) | Queens::Pairs(all) if !could_be_columns(all) => Holds::Nothing,
            Queens::Model(_) => Holds::Board,
            _ if draft.rows() > 3 => Holds::Board,
            _ => Holds::Nothing,
        },
        Ok(Unit::Record(record)) if depth < MAX_DEPTH => {
            let fields = record.fields.iter().filter(|field| may_be_answer(field) && !field.is_scalar());
            fields.map(|field| holds_at(&field.text(), known, depth + 1)).max().unwrap_or(Holds::Nothing)
        }
        Err(_) if text.trim().contains([' ', ',']) => Holds::Attempt,
        _ => Holds::Nothing,
    };
    if text.len() < 4 {
        Holds::Nothing
    } else {
        Blocks::of_text(text, 1, known.clone()).take(8).map(judge).max().unwrap_or(Holds::Nothing)
    }
}

fn may_be_answer(field: &Field) -> bool {
    let name = field.name.as_str();
    let is_label = is_label_field(name)
        && !name_words(name).any(|word| is_answer_field(word) || is_among(word, "output solution board"));
    !(is_constraint(name)
        || is_size_field(name)
        || is_label
        || is_among(name, "puzzle")
        || is_measure(name) && !is_board_field(name) && !field.raw.contains('{'))
}

/// Whether it is a JSON field that is known to hold boards as data.
pub(super) fn is_data(field: &Field) -> bool {
    let is_digit_list = field.raw.len() >= 4 && is_among(&field.name, "columns solution board q");
    field.is_json && is_board_field(&field.name) && (!field.is_scalar() || is_digit_list)
}

/// How plainly a field holds an answer, by its text and its name.
fn field_holds(field: &Field, known: &Known) -> Holds {
    let name = field.name.as_str();
    // A column of answers is one, though nobody gave any.
    if is_answer_field(name) && (!field.is_scalar() || field.raw.len() > 5) {
        return Holds::Board;
    }
    match holds(&field.text(), known) {
        Holds::Digits if name_words(name).any(is_answer_field) => Holds::Board,
        Holds::Nothing
            if is_answer_field(name) || is_data(field) || !field.is_json && is_board_field(name) =>
        {
            Holds::Attempt
        }
        held => held,
    }
}

/// The name of the one field that plainly holds the answers of these records, if any does.
pub(super) fn guess<'a>(
    records: impl Iterator<Item = &'a Record> + Clone,
    known: &Known,
) -> Result<Option<String>> {
    let mut found: Vec<(&str, Holds)> = Vec::new();
    for field in records.clone().flat_map(|record| &record.fields).filter(|field| may_be_answer(field)) {
        if !found.contains(&(&field.name, Holds::Board)) {
            let entry = (field.name.as_str(), field_holds(field, known));
            found.extend((entry.1 > Holds::Nothing && !found.contains(&entry)).then_some(entry));
        }
    }
    let best = found.iter().map(|&(_, held)| held).max();
    found.retain(|&(_, held)| Some(held) == best);
    if found.iter().any(|&(name, _)| is_answer_field(name)) {
        found.retain(|&(name, _)| !is_among(name, "reasoning thoughts explanation rationale"));
    }
    let Some(first) = records.clone().next() else { return Ok(None) };
    let pair = match found[..] {
        [(one, _), (other, _), ..] if best > Some(Holds::Attempt) => Some((one, other)),
        [(one, held), ..] if known.wanted == Wanted::Boards => {
            rival(first, one, held).map(|other| (one, other))
        }
        _ => None,
    };
    match pair {
        Some((one, other)) => {
            let cause = format!("both {one:?} and {other:?} could hold the answers");
            Err(ReadError::new(ReadErrorKind::Column, Some(first.line), cause))
        }
        None => Ok(found.first().map(|(name, _)| (*name).to_owned())),
    }
}

/// Another column that could hold the answers, if the one with boards looks like a key or an id. Those who had no
/// answer must not be graded by it.
fn rival<'a>(record: &'a Record, name: &str, held: Holds) -> Option<&'a str> {
    let is_id = held == Holds::Digits && record.fields.first()?.name == name && !is_board_field(name);
    (is_id || is_key(record, name)).then_some(())?;
    let naming = [record.label(), record.id()];
    let is_rival = |field: &&Field| {
        let is_second_label = is_label_field(&field.name) && !naming.contains(&Some(field));
        field.name != name && !field.is_scalar() && (may_be_answer(field) || is_second_label && !is_id)
    };
    record.fields.iter().rfind(is_rival).map(Field::name)
}

/// Beside a puzzle and a model's text, `solution` is the key.
fn is_key(record: &Record, name: &str) -> bool {
    is_key_field(name)
        || is_among(name, "solution")
            && record.find(is_constraint).is_some()
            && record.find(is_model_text).is_some()
}

fn is_model_text(name: &str) -> bool {
    is_among(name, "output generation text content")
}

/// Marks the fields that are known to hold boards as data, unless another could hold the answer as well.
/// Gives the lines of other fields that look like boards.
pub(super) fn mark_data(record: &mut Record, known: &Known) -> Option<Vec<u64>> {
    (record.origin == Origin::Json && record.fields.iter().any(is_data)).then_some(())?;
    let has_only_key = record.fields.iter().all(|field| !is_data(field) || is_key(record, &field.name));
    (!has_only_key || known.wanted != Wanted::Boards).then_some(())?;
    let others =
        record.fields.iter().filter(|field| !is_data(field) && !field.is_scalar() && may_be_answer(field));
    let rivals: Vec<&Field> = others
        .filter(|field| is_answer_field(&field.name) || holds(&field.text(), known) == Holds::Board)
        .collect();
    // Beside somebody's answer, a `solution` is likely to be the key.
    let has_puzzle = known.wanted == Wanted::Boards && record.find(is_constraint).is_some();
    let is_graded = (has_puzzle || record.find(is_label_field).is_some())
        && record.find(|name| is_among(name, "columns")).is_none();
    (!rivals.iter().any(|rival| is_graded || is_answer_field(&rival.name))).then_some(())?;
    let lines = rivals.iter().map(|rival| rival.line).collect();
    record.fields.iter_mut().for_each(|field| field.is_answer = is_data(field));
    Some(lines)
}

/// Marks the field of this name, and says whether there is one. `reply.text` names a field inside another.
pub(super) fn mark(record: &mut Record, name: &str) -> bool {
    let place = |test: &dyn Fn(&str) -> bool| record.fields.iter().position(|field| test(&field.name));
    if let Some(at) = place(&|field| field == name).or(place(&|field| field.eq_ignore_ascii_case(name))) {
        record.fields[at].is_answer = true;
        return true;
    }
    let inner = name.split_once('.').and_then(|(outer, path)| {
        let field = record.find(|name| name == outer)?;
        let raw = field
            .raw
            .parse::<serde_json::Value>()
            .ok()?
            .pointer(&format!("/{}", path.replace('.', "/")))?
            .to_string();
        Some(Field { name: name.to_owned(), raw, is_json: true, line: field.line, is_answer: true })
    });
    inner.map(|field| record.fields.push(field)).is_some()
}

/// Marks the answer of a record that has no others to go by.
pub(super) fn mark_alone(record: &mut Record, known: &Known) -> Result<()> {
    if mark_data(record, known).is_none()
        && let Some(name) = guess([&*record].into_iter(), known)?
    {
        mark(record, &name);
    }
    Ok(())
}
