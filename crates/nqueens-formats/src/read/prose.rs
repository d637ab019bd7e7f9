//! Boards and squares among words.
//!
//! The shape of a line decides whether it holds a board, and never whether the queens are a solution. What could be
//! a board is read if its ends are clear and refused if they are not. What only might be one is reported as skipped.

use std::ops::Range;

use super::classify::Context;
use super::error::{Result, malformed, quoted};
use super::key::Key;
use super::marks::{BLANK, Mark};
use super::row::{Cell, Row};
use super::words::{Kind, is_rank, number_of, stray};

/// A number after one of these, or just before it, is a measurement, though its digits could be a list.
pub(super) const MEASURES: &[&str] = &[
    "cpu",
    "score",
    "time",
    "runtime",
    "elapsed",
    "took",
    "seconds",
    "ms",
    "us",
    "ns",
    "date",
    "year",
    "id",
    "seed",
    "count",
    "total",
    "solutions",
    "nodes",
    "steps",
    "moves",
    "swaps",
    "calls",
    "checks",
    "states",
    "tries",
    "attempts",
    "placements",
    "iterations",
    "generations",
    "backtracks",
    "restarts",
    "failures",
    "conflicts",
    "memory",
    "bytes",
];

/// What programs print in place of a number.
pub(super) const NOT_NUMBERS: &[&str] = &["nan", "inf", "na"];

/// What a row of words and data holds.
pub(super) enum Holds {
    Nothing,
    /// Too little to read or refuse, and too much to skip in silence.
    Doubt,
    /// These cells are a board.
    Cells(Range<usize>),
    /// A list with no separators.
    Digits(Vec<u32>),
}

/// The runs of neighbouring cells that pass the test.
fn runs<'a>(row: &'a Row, test: impl Fn(Cell<'_>) -> bool + 'a) -> impl Iterator<Item = Range<usize>> + 'a {
    let mut at = 0;
    std::iter::from_fn(move || {
        let start = (at..row.len()).find(|&at| row.cell(at).is_some_and(&test))?;
        at = (start..row.len()).find(|&at| !row.cell(at).is_some_and(&test)).unwrap_or(row.len());
        Some(start..at)
    })
}

fn cells(row: &Row, range: Range<usize>) -> impl Iterator<Item = Cell<'_>> + Clone {
    range.filter_map(|at| row.cell(at)).filter(|&cell| cell != Cell::Char(BLANK))
}

fn numbers(row: &Row) -> impl Iterator<Item = Range<usize>> {
    runs(row, |cell| Kind::of(cell) == Kind::Number)
}

fn names(row: &Row) -> impl Iterator<Item = Range<usize>> {
    runs(row, |cell| Kind::of(cell) == Kind::Name)
}

/// The runs that could be a board, right or wrong. Dates and groups of thousands have numbers far past their length.
fn boards(row: &Row) -> impl Iterator<Item = Range<usize>> {
    let is_small = |run: &Range<usize>| {
        let limit = if run.len() == 3 { 4 } else { 2 * run.len() + 2 };
        let large = cells(row, run.clone()).filter_map(number_of).filter(|&at| at as usize > limit);
        4 * large.count() <= run.len()
    };
    numbers(row).filter(is_small).chain(names(row)).filter(|run| run.len() >= 3)
}

/// Whether a cell stands for a value that is missing: `NaN`, `None`, `#DIV/0!`, or the two halves of `n/a`.
fn missing(row: &Row, at: usize) -> Option<String> {
    let cell = row.cell(at)?;
    let text = cell.to_string();
    match row.cell(at + 1) {
        Some(next) if cell.is_any_of(&["n", "#n"]) && next.is_any_of(&["a"]) || text == "#DIV" => {
            Some(format!("{text}/{next}"))
        }
        _ => cell.is_any_of(NOT_NUMBERS).then_some(text),
    }
}

/// Refuses a row of data, if a missing value is among its cells.
pub(super) fn refuse_missing(row: &Row) -> Result<()> {
    (0..row.len()).find_map(|at| missing(row, at)).map_or(Ok(()), |text| stray(row.line, Cell::Word(&text)))
}

/// The one board in the row, if words set it off so clearly that none of them can be a damaged entry of it.
pub(super) fn clear_board(row: &Row, context: Context) -> Option<Holds> {
    let mut boards = boards(row);
    let Some(run) = boards.next() else {
        return digits(row, context).filter(|holds| matches!(holds, Holds::Digits(_)));
    };
    let is_word =
        |cell: &Cell<'_>| Kind::of(*cell) == Kind::Other && cell.to_string().starts_with(char::is_alphabetic);
    let is_data = |cell: &Cell<'_>| matches!(Kind::of(*cell), Kind::Number | Kind::Name);
    let (before, after) = (cells(row, 0..run.start), cells(row, run.end..row.len()));
    let starts = before.clone().last().is_none_or(|last| is_word(&last))
        && 2 * before.clone().filter(is_data).count() <= before.filter(is_word).count();
    let ends = after.clone().next().is_none()
        || after.clone().filter(is_word).count() >= 2 && !after.clone().any(|cell| is_data(&cell));
    let is_whole = (0..run.start).chain(run.end..row.len()).all(|at| missing(row, at).is_none());
    (starts && ends && is_whole && boards.next().is_none()).then_some(Holds::Cells(run))
}

/// What a number such as `15863724` is, among words or after a label.
pub(super) fn digits(row: &Row, context: Context) -> Option<Holds> {
    if row.nested {
        return None;
    }
    let is_field = matches!(row.separator, b',' | b';' | b'\t' | b'|')
        && (row.groups.inner != 0 || row.groups.length + 1 == row.len());
    let is_alone = numbers(row).map(|run| run.len()).sum::<usize>() == 1;
    let is_labelled = is_alone && (is_field || context.key.is_some());
    let measure = row.iter().position(|cell| cell.is_any_of(MEASURES));
    numbers(row).flatten().find_map(|at| {
        let text = row.cell(at)?.to_string();
        let digits: Vec<u32> =
            text.trim_end_matches('.').chars().map(|digit| digit.to_digit(10)).collect::<Option<_>>()?;
        let n = digits.len();
        let is_beside = |at: usize, names| row.cell(at).is_some_and(|cell| cell.is_any_of(names));
        let fits = digits.iter().all(|&digit| digit as usize <= n);
        let is_measure = measure.map_or(context.is_measure, |word| word <= at + 1);
        // `Solution 1234`, `1024 queens` and `Spring 2024` are titles.
        let is_title = is_beside(at.wrapping_sub(1), &["solution", "board", "no.", "number", "#"])
            || is_beside(at + 1, &["queens"]);
        if !(4..=10).contains(&n) || is_title && n < 8 || text.ends_with("000") {
            return None;
        }
        if is_measure {
            return (fits && n >= 8).then_some(Holds::Doubt);
        }
        if context.key.is_none() && n == 4 && matches!(digits[..2], [1, 9] | [2, 0]) {
            return (fits && is_labelled).then_some(Holds::Doubt);
        }
        let is_like_others = n == context.list_length;
        if is_labelled && (fits || is_like_others) || is_alone && fits && (n >= 8 || is_like_others) {
            return Some(Holds::Digits(digits));
        }
        (is_labelled || fits || is_like_others).then_some(Holds::Doubt)
    })
}

/// Refuses a row that was about to be skipped, if it could hold a board or a puzzle's square.
pub(super) fn leftovers(row: &Row, context: Context) -> Result<Holds> {
    let has_queen = |run: &Range<usize>| {
        cells(row, run.clone()).any(|cell| cell.to_string().chars().any(|c| matches!(c, 'Q' | '♕' | '♛')))
    };
    let marks = |run: &Range<usize>| {
        cells(row, run.clone())
            .map(|cell| cell.to_string().chars().filter_map(Mark::of).count())
            .sum::<usize>()
    };
    let drawn =
        runs(row, |cell| Kind::of(cell) == Kind::Mark).filter(|run| marks(run) >= 4 && run.len() >= 3);
    let ranks = runs(row, is_rank).filter(|run| run.len() >= 4);
    let is_short = |run: &Range<usize>| {
        cells(row, run.clone())
            .any(|cell| cell.to_string().trim_start_matches('Q').matches(char::is_alphabetic).count() == 1)
    };
    let square = names(row).filter(|_| context.in_puzzle).find(is_short);
    if let Some(run) = boards(row).chain(drawn.chain(ranks).filter(has_queen)).chain(square).next() {
        refuse_missing(row)?;
        let shown: Vec<String> = cells(row, run).take(20).map(|cell| cell.to_string()).collect();
        let what = if context.in_puzzle { "part of the puzzle" } else { "a board" };
        return malformed(
            row.line,
            format!(
                "{} may be {what}, and other text is mixed with it. Give it a line of its own, or start a remark with //",
                quoted(shown.join(" "))
            ),
        );
    }
    let is_pair = |run: &Range<usize>| cells(row, run.clone()).filter_map(number_of).all(|at| at < 1000);
    // The entries of a list may also stand apart, be negative, or be joined in one word.
    let is_entry = |text: &str| text.parse::<i8>().is_ok();
    let is_joined = |cell: Cell<'_>| {
        let text = cell.to_string();
        text.split('-').count() >= 4 && text.split('-').all(is_entry)
    };
    let is_scattered = row.iter().filter(|cell| is_entry(&cell.to_string())).count() >= 4;
    // `2413: Ann`.
    let is_key = matches!(context.key, Some(Key::Index(key @ 1000..)) if key.ilog10() as usize + 1 == context.list_length);
    let is_doubtful = !context.is_measure
        && (is_scattered
            || is_key
            || numbers(row)
                .any(|run| run.len() >= 4 || context.in_puzzle && run.len() >= 2 && is_pair(&run)))
        || row.iter().any(is_joined)
        || names(row).any(|run| run.len() >= 2)
        || digits(row, context).is_some();
    Ok(if is_doubtful { Holds::Doubt } else { Holds::Nothing })
}
