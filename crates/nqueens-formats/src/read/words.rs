//! What one word can be.

use super::MAX_QUEENS;
use super::error::{Result, malformed, past_limit, quoted};
use super::marks::{Mark, NULL, is_border};
use super::row::Cell;
use crate::names::column_and_rank;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Number,
    Mark,
    Name,
    Other,
}

impl Kind {
    pub(super) fn of(cell: Cell<'_>) -> Self {
        match cell {
            Cell::Number(_) => Self::Number,
            Cell::Char(c) if Mark::of(c).is_some() => Self::Mark,
            // `Q000` would be a square of rank 0.
            Cell::Word(word) if word.ends_with("00") && !word.contains('1') && cell.is_marks() => Self::Mark,
            Cell::Word(word) if column_and_rank(word.as_bytes()).is_some() => Self::Name,
            Cell::Word(word) if whole_number(word).is_some() && !is_bit_string(word) => Self::Number,
            Cell::Word(word) if word.parse::<f64>().is_ok() && !is_bit_string(word) => Self::Other,
            Cell::Word(_) if cell.is_marks() => Self::Mark,
            _ => Self::Other,
        }
    }
}

/// `0010` is a row of a matrix sooner than it is ten.
fn is_bit_string(word: &str) -> bool {
    word.len() >= 3 && word.bytes().all(|byte| matches!(byte, b'0' | b'1'))
}

/// A whole number as programs and spreadsheets print it: `03`, `3.`, `3.0`, `3E+00`.
pub(super) fn whole_number(word: &str) -> Option<u32> {
    // `1.000` is a thousand in much of the world.
    let grouped = word.split_once('.').is_some_and(|(whole, rest)| whole != "0" && rest == "000");
    let numeric = word.starts_with(|c: char| c.is_ascii_digit()) && !grouped;
    let value: f64 = numeric.then(|| word.parse().ok())??;
    (value.fract() == 0.0 && value <= f64::from(MAX_QUEENS)).then_some(value as u32)
}

pub(super) fn number_of(cell: Cell<'_>) -> Option<u32> {
    match cell {
        Cell::Number(value) => Some(value),
        Cell::Word(word) => whole_number(word),
        Cell::Char(_) => None,
    }
}

pub(super) fn is_prose_word(word: &str) -> bool {
    word.starts_with(char::is_alphabetic)
        && Kind::of(Cell::Word(word)) == Kind::Other
        && word.chars().count() > 1
        && !is_damaged_marks(word)
}

/// Whether the word is a row of a grid but for a stray character or two: `..Q?....`.
pub(super) fn is_damaged_marks(word: &str) -> bool {
    let count = |test: fn(char) -> bool| word.chars().filter(|&c| test(c)).count();
    let (all, strays) = (word.chars().count(), count(|c| Mark::of(c).is_none()));
    let signs = count(|c| Mark::of(c).is_some() && !c.is_alphanumeric());
    strays > 0 && all >= 4 * strays && 2 * signs >= all && !word.chars().all(is_border)
}

/// Whether the word could be one rank of a FEN, with any pieces.
pub(super) fn is_rank(cell: Cell<'_>) -> bool {
    let is_piece = |c: char| c.is_ascii_digit() || "qkrbnp".contains(c.to_ascii_lowercase());
    match cell {
        Cell::Number(_) => true,
        Cell::Char(c) => is_piece(c),
        Cell::Word(word) => word.chars().all(is_piece),
    }
}

/// Refuses a cell that does not belong among the others.
pub(super) fn stray<T>(line: u64, cell: Cell<'_>) -> Result<T> {
    let (text, shown) = (cell.to_string(), quoted(cell));
    match text.parse::<f64>().ok().filter(|_| text.contains(|c: char| c.is_ascii_digit())) {
        Some(value) if value < 0.0 => {
            malformed(line, format!("{shown} is negative, and rows and columns count from 0 or 1"))
        }
        Some(value) if value > f64::from(MAX_QUEENS) => {
            past_limit(line, format!("{shown} is past the limit of {MAX_QUEENS}"))
        }
        Some(_) if whole_number(&text).is_none() => {
            malformed(line, format!("{shown} is not a plain whole number"))
        }
        _ if cell == Cell::Char(NULL) => {
            malformed(line, "a value in this row is missing: it is None or null")
        }
        _ if matches!(cell, Cell::Char('T' | 'F')) => {
            malformed(line, "true and false, or T and F, belong only in a matrix with no other values")
        }
        _ if text == " " => malformed(line, "a cell in this row is empty"),
        _ if text.contains('\u{FFFD}') => {
            malformed(line, "this row has bytes that are not UTF-8. Save the file as UTF-8")
        }
        _ => malformed(
            line,
            format!(
                "{shown} does not belong in this row: expected numbers, squares such as b4, or marks such as Q and ."
            ),
        ),
    }
}
