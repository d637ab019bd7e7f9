//! Fields that nobody has explained, and that may be a part of the task. An answer cannot pass while one is left.

use super::clues::Clues;
use super::column::holds_board;
use super::record::{Origin, Record};
use super::roles::{Role, Roles};
use super::value::{MAX_NESTING, Value};
use crate::read::draft::{Draft, Queens, range};
use crate::read::error::{ReadAdvice, Result, ambiguous, quoted};
use crate::read::found::Entry;
use crate::read::grammar::{OTHER_GAME, PieceKind, is_colored, is_named_values, pieces_of};
use crate::read::keywords::{
    COLUMN, ID, LABEL, LIKE_BLOCK, LIKE_GIVEN, LIKE_SIZE, PUZZLE_ID, QUEEN, SOLUTION, has_word, is_among,
};
use crate::read::known::{Known, Wanted};

/// Calls `visit` with each value that the user has not explained, and with those inside it if it gives `None`.
fn search<T>(
    record: &Record,
    roles: &Roles,
    visit: &dyn Fn(&str, Value<'_>) -> Option<Option<T>>,
) -> Option<T> {
    fn inside<T>(
        value: Value<'_>,
        path: &str,
        depth: usize,
        is_covered: &dyn Fn(&str) -> bool,
        visit: &dyn Fn(&str, Value<'_>) -> Option<Option<T>>,
    ) -> Option<T> {
        if is_covered(path) || depth == MAX_NESTING {
            return None;
        }
        visit(path, value).unwrap_or_else(|| match value.members() {
            Some(members) => members.into_iter().find_map(|(name, value)| {
                inside(value, &format!("{path}.{name}"), depth + 1, is_covered, visit)
            }),
            None => {
                value.items()?.into_iter().find_map(|item| inside(item, path, depth + 1, is_covered, visit))
            }
        })
    }
    let mut fields = record.fields.iter().filter(|field| !field.is_answer);
    fields.find_map(|field| inside(field.value(), &field.name, 0, &|path| record.covered(roles, path), visit))
}

fn last_name(path: &str) -> &str {
    path.rsplit('.').next().unwrap_or(path)
}

/// Whether a value holds objects to be looked into, and is not itself a square or a list of them.
fn has_objects(value: Value<'_>) -> bool {
    let first = value.raw.trim_start_matches(['[', ' ', '\n']);
    first.starts_with("{\"") && !is_named_values(first)
        || first.starts_with('{') && value.is_json && !is_named_values(first)
}

/// The first field that is named like a size, and its number.
pub(super) fn size_field(record: &Record, roles: &Roles) -> Option<(String, u32)> {
    sizes(record, roles, |_, _| true)
}

fn sizes(record: &Record, roles: &Roles, test: impl Fn(&str, u32) -> bool) -> Option<(String, u32)> {
    let is_filler = |word: &str| {
        is_among(
            word,
            &[
                "",
                "board",
                "grid",
                "chessboard",
                "num",
                "number",
                "of",
                "problem",
                "puzzle",
                "count",
                "boardsize",
                "nqueens",
                "gridsize",
                "numqueens",
            ],
        )
    };
    let is_size = |name: &str| {
        name.split(|c: char| !c.is_alphabetic()).all(|word| is_filler(word) || is_among(word, LIKE_SIZE))
            && (has_word(name, LIKE_SIZE)
                || name.len() > 6 && is_filler(name) && name.ends_with(['e', 's']) && name != "puzzle")
    };
    search(record, roles, &|path, value| match value.whole() {
        Some(n) => Some((is_size(last_name(path)) && test(last_name(path), n)).then(|| (path.to_owned(), n))),
        None if has_objects(value) => None,
        None => Some(None),
    })
}

/// Refuses a record with squares or a size in a field that has no role. `n` is the size of its board.
/// `has_puzzle` says that its puzzle is known from elsewhere, so that a prompt may tell it again.
pub(in crate::read) fn refuse_undeclared(
    record: &Record,
    roles: &Roles,
    clues: &Clues<'_>,
    n: u32,
    has_puzzle: bool,
) -> Result<()> {
    if record.origin == Origin::Parameters {
        return Ok(());
    }
    let (line, is_declared) = (record.line, has_puzzle || !clues.is_empty());
    let named = |path: String| record.outer_path(&path).unwrap_or(path);
    let found = search(record, roles, &|path, value| {
        let name = last_name(path);
        if clues.has(value)
            || value.is_scalar()
            || [LABEL, ID, SOLUTION, PUZZLE_ID, &["1", "best"]].iter().any(|names| is_among(name, names))
                && !has_objects(value)
        {
            return Some(None);
        }
        if has_objects(value) || value.raw.starts_with('[') && roles.reaches_into(path) {
            return None;
        }
        let text = value.text();
        let is_prose = text
            .split(|c: char| !c.is_alphabetic())
            .filter(|word| {
                word.len() > 2 && !is_among(word, &["row", "col", "column", "true", "false", "null"])
            })
            .nth(2)
            .is_some();
        let cause = match text.contains(|c: char| c.is_ascii_digit() || "Q#*♛♕".contains(c)) {
            _ if !is_prose && text.len() > 15 && is_colored(&text) => Some(OTHER_GAME),
            _ if (!is_prose || text.starts_with('[')) && is_grid(&text, n) && !holds_board(&text) => {
                Some("has a cell for each square, and may be a part of the task")
            }
            true if !is_declared && states_other_size(&text, n) => {
                Some("speaks of another size, and may be a part of the task")
            }
            true if !(is_prose && is_declared) && holds_squares(&text, name, n) => {
                Some("holds squares, and may be a part of the task")
            }
            _ => None,
        };
        Some(cause.map(|cause| (path.to_owned(), cause)))
    });
    let axis = |words: &[&str]| {
        record.fields.iter().find(|field| {
            has_word(&field.name, words)
                && field.value().whole().is_some_and(|at| at <= n)
                && !field.is_answer
                && !record.covered(roles, &field.name)
        })
    };
    let square = || {
        axis(&["row"]).filter(|_| axis(&[COLUMN[0], COLUMN[2]]).is_some()).map(|row| {
            (row.name.to_string(), "and its column make a square, which may be a part of the task")
        })
    };
    if let Some((path, cause)) = found.or_else(square) {
        let path = named(path);
        let cause = if cause == OTHER_GAME {
            format!("in the field {}, {cause}", quoted(&path))
        } else {
            format!("the field {} {cause}", quoted(&path))
        };
        return Err(ambiguous(line, cause).advising(ReadAdvice::ClueField(path)));
    }
    // Beside a size, only a field that is called one can speak against it.
    let is_stated = !record.with_role(Role::N, roles).is_empty();
    match sizes(record, roles, |name, other| {
        other != n && (!is_stated || has_word(name, &["size"]) && other <= 64)
    }) {
        Some((path, other)) => {
            let cause = format!("the field {} is {other}, and the board has {n} rows", quoted(&path));
            Err(ambiguous(line, cause).advising(ReadAdvice::SizeField(named(path))))
        }
        None => Ok(()),
    }
}

/// Whether a text is n rows of n cells, whatever those are.
fn is_grid(text: &str, n: u32) -> bool {
    let (n, cells) = (n as usize, text.split(|c: char| c.is_whitespace() || "[](),;|/\"'".contains(c)));
    let widths: Vec<usize> = cells
        .map(|cell| cell.chars().count())
        .filter(|&width| width > 0)
        .take(n.saturating_mul(n).saturating_add(1))
        .collect();
    n > 3
        && match widths[..] {
            [width] => {
                width == n.saturating_mul(n)
                    && !text.contains(|c: char| c.is_alphanumeric() && !"QqXxOo01".contains(c))
            }
            _ if widths.len() == n => {
                widths.iter().all(|&width| width == n) && !text.contains(|c: char| matches!(c, '2'..='9'))
            }
            _ => {
                widths.len() == n.saturating_mul(n)
                    && (text.trim().lines().count() == n || text.matches('[').count() == n + 1)
            }
        }
}

/// The side of a board that is written as `8x8`.
pub(super) fn square_side(word: &str) -> Option<u32> {
    word.split_once(['x', 'X', '×']).filter(|(rows, columns)| rows == columns)?.0.parse().ok()
}

/// Whether a text speaks of boards such as `8x8`, and of none of this size.
fn states_other_size(text: &str, n: u32) -> bool {
    let mut sides = text.split(|c: char| !c.is_alphanumeric() && c != '×').filter_map(square_side).peekable();
    sides.peek().is_some() && sides.all(|side| side != n)
}

/// Whether a text has squares of a board of n in it, other than a whole board.
fn holds_squares(text: &str, name: &str, n: u32) -> bool {
    let is_suspect = [LIKE_BLOCK, LIKE_GIVEN, &["puzzle", "constraints", "clues", "hints"]]
        .iter()
        .any(|words| has_word(name, words));
    let known = Known { wanted: Wanted::Either, size: Some(n), is_reply: true, ..Known::default() };
    let is_partial = |draft: Draft| match &draft.queens {
        Queens::Columns(columns) if columns.len() != n as usize => {
            is_suspect && !columns.is_empty()
                || (2..n as usize).contains(&columns.len()) && range(columns).1 <= n
        }
        Queens::Columns(columns) => {
            is_suspect || columns.iter().filter(|&&column| column == 0).count() > 1 && range(columns).1 > 0
        }
        // Many a name looks like a square, as `o1` does.
        Queens::Names(names)
            if names.len() == 2
                && !is_suspect
                && !has_word(name, QUEEN)
                && !has_word(name, &["square", "position", "cell"])
                && text.len() < 30 =>
        {
            false
        }
        Queens::Pairs(pairs) => {
            is_suspect
                || range(pairs).1 <= n
                    && (!matches!(draft.clone().settle(&known, None), Ok(found) if is_whole(&found.item)))
        }
        _ => draft.settle(&known, None).is_ok_and(|found| match &found.item {
            Entry::Position(queens) => queens.queens().len() > 0 && (is_suspect || !is_whole(&found.item)),
            Entry::Puzzle(_) => true,
        }),
    };
    let is_list_of_numbers = text.starts_with('[')
        && text.contains(|c: char| c.is_ascii_digit())
        && !text.contains(char::is_alphabetic);
    is_suspect && is_list_of_numbers
        || pieces_of(text, 1, known.clone()).into_iter().any(|piece| match piece.kind {
            PieceKind::Board(draft) | PieceKind::Mention(Some(draft)) => is_partial(draft),
            PieceKind::Parameters(_) => true,
            PieceKind::Object(object) => object.contains("[[") || object.contains("[("),
            // A list of n with gaps in it, or a grid with marks of its own.
            PieceKind::Fault(_) => {
                is_suspect
                    || [text.split(',').count(), text.trim().lines().count()].contains(&(n as usize))
                        && !text.contains("0.")
            }
            _ => false,
        })
}

fn is_whole(entry: &Entry) -> bool {
    matches!(entry, Entry::Position(queens) if queens.as_board().is_some())
}
