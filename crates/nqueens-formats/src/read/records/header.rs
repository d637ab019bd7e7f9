//! Whether a text is a table, and where its header is.

use super::column::{holds_board, is_digits};
use super::record::heading;
use super::roles::Roles;
use super::rows::{NO_SEPARATOR, Row, Rows, are_one_list};
use super::undeclared::square_side;
use super::value::after_name;
use crate::read::keywords::{
    BOARD, CLUES, COLUMN, LABEL, LIKE_PREDICTION, REPLY, ROW, SOLUTION, has_word, is_among,
};
use crate::read::known::{Known, Wanted};
use crate::read::span::has_mark;

const SEPARATORS: [u8; 4] = *b",;\t|";
/// How many rows show the shape of a table.
const SAMPLE: usize = 60;

/// How a table begins.
#[derive(Debug)]
pub(super) struct Start {
    pub(super) separator: u8,
    /// How many lines are titles.
    pub(super) titles: usize,
    /// How many columns it has, if it has no header.
    pub(super) width: Option<usize>,
}

/// The start of the table in these first lines, if there is one.
pub(super) fn find(lines: &[&str], known: &Known, roles: &Roles) -> Option<Start> {
    let lines = &lines[..lines
        .iter()
        .position(|line| line.trim_start().starts_with(['{', '<']) && !has_mark(line))
        .filter(|&at| at < 1 || !lines[..at].iter().any(|line| line.contains('"')))
        .unwrap_or(lines.len())];
    let by_shape = || {
        SEPARATORS
            .into_iter()
            .filter(|_| known.wanted != Wanted::Puzzles)
            .find_map(|separator| by_shape(lines, separator))
    };
    by_keyword(lines, known, roles).or_else(by_shape)
}

fn sample(lines: &[&str], separator: u8) -> Vec<Row> {
    let (mut rows, mut lines) =
        (Rows::new(separator), (0..).zip(lines).map(|(at, &line)| (at, line.to_owned())));
    let all = std::iter::from_fn(|| rows.next(|| Ok(lines.next())).ok()?);
    all.filter(|row| !row.is_blank() && !is_rule(row)).take(SAMPLE).collect()
}

/// The line of dashes under a Markdown header.
pub(super) fn is_rule(row: &Row) -> bool {
    row.cells.len() > 1
        && row.cells.iter().all(|cell| cell.contains("--") && cell.trim_matches([' ', ':', '-']).is_empty())
}

/// A reply may have a table in it, and then its marks stand outside the rows.
fn is_in_reply(rows: &[Row], width: usize) -> bool {
    rows.iter().any(|row| has_mark(&row.cells[0]) && row.cells.len() != width)
}

/// A header that has the asked column, or a keyword.
pub(super) fn by_keyword(lines: &[&str], known: &Known, roles: &Roles) -> Option<Start> {
    let is_asked =
        |cell: &str| {
            roles.column.iter().chain(roles.named.iter().map(|named| &named.1)).any(|path| {
                !cell.is_empty() && path.parse::<u32>().is_err() && after_name(path, cell).is_some()
            })
        };
    let is_keyword = |cell: &str| match known.wanted {
        _ if is_asked(cell) || is_among(cell, CLUES) => true,
        Wanted::Puzzles => is_among(cell, &["puzzle", "board"]),
        _ => [REPLY, BOARD, SOLUTION].iter().any(|names| is_among(heading(cell), names)),
    };
    for (titles, line) in lines.iter().enumerate() {
        // A heading may look like a mark, as `Final answer:` does.
        let may_be_header = SEPARATORS.iter().any(|&separator| line.contains(char::from(separator)))
            && !line.contains(|c: char| c.is_ascii_digit());
        if has_mark(line) && !may_be_header {
            return None;
        }
        for separator in SEPARATORS.into_iter().chain([NO_SEPARATOR]) {
            let cells = || line.split(char::from(separator)).map(|cell| cell.trim_matches([' ', '"', '*']));
            let has_keyword = match separator {
                NO_SEPARATOR => cells().any(|cell| is_asked(cell) || is_among(cell, REPLY)),
                _ => {
                    line.as_bytes().contains(&separator)
                        && cells().filter(|cell| !cell.is_empty()).count() > 1
                        && (cells().any(is_keyword) || is_spread_header(cells()))
                }
            };
            let is_data = |cell: &str| {
                let is_numbered = is_digits(cell) && cells().any(|cell| is_among(cell, LABEL));
                is_among(cell, ROW) || !(cell.contains(char::is_alphabetic) || cell.is_empty() || is_numbered)
            };
            if !has_keyword || cells().any(is_data) && !line.contains(['"', '(']) {
                continue;
            }
            // A title such as `Board,8x8` may stand above a header that has a label too.
            let is_fuller = |line: &&str| {
                let cells =
                    || line.split(char::from(separator)).map(|cell| cell.trim_matches([' ', '"', '*']));
                cells().any(is_keyword) && cells().any(|cell| has_word(cell, LABEL))
            };
            let is_title = || {
                cells().any(|cell| square_side(cell).is_some())
                    || !is_fuller(line) && lines[titles + 1..].iter().take(20).any(is_fuller)
            };
            if is_title() {
                continue;
            }
            let rows = sample(&lines[titles..], separator);
            let is_table = match separator {
                NO_SEPARATOR => roles.column.is_some() || rows.iter().any(|row| holds_board(&row.cells[0])),
                _ => rows.first().is_some_and(|header| !is_in_reply(&rows, header.cells.len())),
            };
            return is_table.then_some(Start { separator, titles, width: None });
        }
    }
    None
}

fn is_spread_header<'a>(cells: impl Iterator<Item = &'a str> + Clone) -> bool {
    cells.clone().any(|cell| is_among(cell, LABEL)) && spread(cells).is_some()
}

/// The columns of a board that is spread over headings such as `q1,q2,q3,q4`.
pub(super) fn spread<'a>(names: impl Iterator<Item = &'a str>) -> Option<std::ops::Range<usize>> {
    let parts = |name: &'a str| {
        let stem = name.trim().trim_end_matches(|c: char| c.is_ascii_digit());
        Some((stem, name.trim()[stem.len()..].parse::<u32>().ok()?))
    };
    let names: Vec<Option<(&str, u32)>> = names.map(parts).collect();
    let runs =
        names.chunk_by(|a, b| a.zip(*b).is_some_and(|(a, b)| a.0 == b.0 && a.1.checked_add(1) == Some(b.1)));
    let mut ranges =
        runs.scan(0, |start, run| Some((std::mem::replace(start, *start + run.len())..*start, run[0])));
    let mut long =
        ranges.by_ref().filter(|(range, first)| range.len() > 3 && first.is_some_and(|first| first.1 <= 1));
    long.next().filter(|_| long.next().is_none()).map(|(range, _)| range)
}

/// Rows of one width, with boards in some column other than the first.
fn by_shape(lines: &[&str], separator: u8) -> Option<Start> {
    let titles = lines.iter().position(|line| line.as_bytes().contains(&separator))?;
    let mut rows = sample(&lines[titles..], separator);
    let is_name = |cell: &str| {
        cell.contains(char::is_alphabetic)
            && !cell.contains(|c: char| c.is_ascii_digit() || "[({".contains(c))
    };
    // One board, as a line of rows over a line of columns.
    let starts = |axis| {
        rows.iter()
            .take(2)
            .any(|row| row.cells.len() > 4 && is_among(row.cells[0].trim_matches([' ', '*']), axis))
    };
    if starts(ROW) && starts(COLUMN) {
        return None;
    }
    let is_cut_list =
        |row: &Row| row.cells.len() > 4 && is_name(&row.cells[0]) && are_one_list(&row.cells[1..]);
    if rows.len() > 1 && is_cut_list(&rows[0]) {
        for row in rows.iter_mut().filter(|row| is_cut_list(row)) {
            let list = row.cells.split_off(1).join(" ");
            row.cells.push(list);
        }
    }
    let has_board = |row: &Row| {
        row.cells.iter().skip(1).any(|cell| holds_board(cell) && (!is_digits(cell) || is_name(&row.cells[0])))
    };
    let is_header = |row: &Row| {
        let has_keyword =
            |cell: &String| [LABEL, SOLUTION, LIKE_PREDICTION].iter().any(|words| has_word(cell, words));
        // In `Ada,no answer` the keyword is a part of the answer.
        let named = if row.cells.len() > 2 {
            row.cells.iter().any(has_keyword)
        } else {
            has_word(&row.cells[0], LABEL) && !row.cells[0].contains(|c: char| c.is_ascii_digit())
        };
        named && !has_board(row) && row.cells.iter().all(|cell| cell.len() < 200 && !is_digits(cell))
    };
    let has_label_column =
        |row: &Row| row.cells.len() > 1 && row.cells.iter().any(|cell| is_among(cell.trim(), LABEL));
    let first_answer = rows
        .iter()
        .position(has_board)
        .or_else(|| rows.iter().position(has_label_column).map(|at| at + 1))?;
    let width = rows.get(first_answer)?.cells.len();
    let fits = |row: &Row| row.cells.len() == width;
    let header = rows[..first_answer].iter().position(|row| fits(row) && is_header(row));
    // A row with a list that has no quotes is longer.
    let is_record = |row: &Row| fits(row) || row.cells.len() > width && is_digits(&row.cells[1]);
    let (has_header, (above, rows)) =
        (header.is_some(), rows.split_at(header.or(rows.iter().position(is_record))?));
    let odd = rows.iter().filter(|row| !fits(row) && (has_header || !is_record(row))).count();
    if !has_header && !rows.iter().any(has_board) {
        return None;
    }
    let is_label = |row: &Row| {
        !holds_board(&row.cells[0]) || is_digits(&row.cells[0]) || has_header && !has_mark(&row.cells[0])
    };
    let has_labels = rows.iter().all(|row| {
        is_label(row)
            && !has_mark(&row.cells[0])
            && (has_header
                || row.cells[0].len() < 60
                    && !row.cells[0].trim().is_empty()
                    && !row.cells[0].contains(['[', '(']))
    });
    let mut text_above =
        lines[..titles].iter().copied().chain(above.iter().flat_map(|row| &row.cells).map(String::as_str));
    let is_table = has_labels
        && odd * if has_header { 2 } else { 5 } <= rows.len()
        && (rows.len() > 1 || width == 2 && is_name(&rows[0].cells[0]) && !rows[0].cells[1].starts_with(' '))
        && !text_above.any(|text| has_mark(text) || holds_board(text) && !is_digits(text))
        && (rows.iter().any(has_board) || !holds_board(&lines[..titles].join("\n")));
    is_table.then_some(Start {
        separator,
        titles: titles + rows[0].line as usize,
        width: (!has_header).then_some(width),
    })
}
