//! A table of records with a column of answers, in CSV with any usual separator.

use std::io::Read;

use super::cells::{Row, Rows};
use super::holds::Holds;
use super::record::{Field, Origin, Record};
use super::text::Text;
use super::vocabulary::{is_among, is_answer_field, is_board_field, is_constraint, is_label_field};
use super::words::{Numbers, heading, is_prose, number, unclosed, words};

/// How many rows are looked at to find a table, and how many of them may be titles.
const SAMPLE: usize = 50;
const TITLES: usize = 10;

pub(super) struct Table {
    rows: Rows,
    names: Vec<String>,
    /// The column into which a board is gathered that is spread over several cells, and how many more those are.
    spread: (usize, usize),
    /// The lines of a header and of titles that only their place tells from records.
    pub(super) doubtful: Vec<u64>,
}

impl Table {
    /// The table that the text is, if it is one. This takes the titles and the header.
    pub(super) fn find<R: Read>(
        text: &mut Text<R>,
        column: Option<&str>,
        holds: impl Fn(&str) -> Holds,
    ) -> Option<Self> {
        let (_, first) =
            (0..TITLES).find_map(|at| text.peek(at).filter(|(_, line)| !line.trim().is_empty()).cloned())?;
        // One line of bare numbers is a list, whatever separates them.
        let is_alone =
            (0..TITLES).filter(|&at| text.peek(at).is_some_and(|(_, line)| !line.trim().is_empty())).count()
                == 1;
        let first = first.trim_start_matches(['\u{FEFF}', ' ']);
        (!first.starts_with(['{', '['])
            && first.len() < 1 << 12
            && Numbers::of(first)
                .is_none_or(|row| first.contains('"') || !row.is_even && !is_alone || column.is_some()))
        .then_some(())?;
        let tables = [b',', b';', b'\t', b'|'].into_iter().filter_map(|separator| {
            let has = |at| text.peek(at).is_some_and(|(_, line)| line.contains(char::from(separator)));
            (separator == b',' || (0..TITLES).any(has)).then_some(())?;
            let mut rows = Rows::new(separator);
            let sample = sample(&mut rows, text);
            let named = named_header(&sample, column, &holds);
            let start = named.or_else(|| even_rows(&sample, separator, &holds))?;
            Some((named.is_some(), rows, sample, start))
        });
        let (is_named, rows, sample, start) = tables.min_by_key(|(is_named, _, sample, start)| {
            (!is_named, sample[*start].line, sample[*start].cells.len() == 1)
        })?;

        let head = &sample[start];
        let is_name = |cell: &String| {
            holds(cell) == Holds::Nothing && (cell.trim().len() <= 1 || words(cell).any(is_prose))
        };
        let is_headed = is_named || head.cells.iter().all(is_name);
        let name = |(place, cell): (usize, &String)| {
            if is_headed && !cell.trim().is_empty() { cell.trim().to_owned() } else { place.to_string() }
        };
        let mut names: Vec<String> = (1..).zip(&head.cells).map(name).collect();
        let is_asked =
            |name: &String| column.map_or(is_answer_field(name), |column| column.eq_ignore_ascii_case(name));
        let has_boards = |&at: &usize| {
            sample.iter().any(|row| row.cells.get(at).is_some_and(|cell| holds(cell) == Holds::Board))
        };
        let answer = names.iter().position(is_asked).or_else(|| (0..names.len()).rfind(has_boards));
        let spread = spread(&names).filter(|_| is_headed && answer.is_none());
        spread.into_iter().for_each(|(at, more)| drop(names.splice(at..=at + more, ["answer".to_owned()])));
        let spread = spread.unwrap_or((answer.unwrap_or(names.len() - 1), 0));
        let first_record = head.line + if is_headed { head.lines as u64 } else { 0 };
        while text.peek(0).is_some_and(|(line, _)| *line < first_record) {
            text.take();
        }
        let above = &sample[..start + usize::from(is_headed)];
        let doubtful = above.iter().filter(|row| !is_named && row.cells.len() == head.cells.len());
        Some(Self { rows, names, spread, doubtful: doubtful.map(|row| row.line).collect() })
    }

    pub(super) fn next<R: Read>(&mut self, text: &mut Text<R>) -> Option<Record> {
        let mut row = loop {
            let row = self.rows.peek(text, 0)?;
            (0..row.lines).for_each(|_| drop(text.take()));
            // A table of one column writes an empty cell as `""`.
            if !row.is_blank() || self.names.len() == 1 && row.cells == [""] {
                break row;
            }
        };
        // An answer that has separators and no quotes spills over into more cells.
        let (at, more) = self.spread;
        let more = more.max(row.cells.len().saturating_sub(self.names.len()));
        row.cells.resize(self.names.len() + more, String::new());
        let separator = self.rows.separator;
        if more > 0 {
            let answer = row.cells[at..=at + more].join(&char::from(separator).to_string());
            row.cells.splice(at..=at + more, [answer.trim_end_matches(char::from(separator)).to_owned()]);
        }
        let fields =
            self.names.iter().zip(&row.cells).map(|(name, cell)| Field::new(name, cell, row.line)).collect();
        let fault = row.is_broken.then(|| "a quote in this row is never closed".to_owned());
        Some(Record { line: row.line, origin: Origin::Table { separator }, fields, fault })
    }
}

/// The first rows, without blank ones or the comments above them.
fn sample<R: Read>(rows: &mut Rows, text: &mut Text<R>) -> Vec<Row> {
    let (mut sample, mut at, mut bytes) = (Vec::new(), 0, 0);
    while sample.len() < SAMPLE
        && bytes < 1 << 20
        && let Some(row) = rows.peek(text, at)
    {
        at += row.lines;
        bytes += 1 + row.cells.iter().map(String::len).sum::<usize>();
        if !(row.is_blank() || sample.is_empty() && row.cells[0].starts_with("# ")) {
            sample.push(row);
        }
    }
    sample
}

fn has_board(row: &Row, holds: impl Fn(&str) -> Holds) -> bool {
    row.cells.len() > 1 && row.cells.iter().any(|cell| holds(cell) >= Holds::Digits)
}

/// The first row whose names show that it is a header.
fn named_header(sample: &[Row], column: Option<&str>, holds: impl Fn(&str) -> Holds) -> Option<usize> {
    let is_header = |&at: &usize| {
        let (cells, below) = (&sample[at].cells, &sample[at + 1..]);
        let has = |test: &dyn Fn(&str) -> bool| cells.iter().any(|cell| test(cell.trim()));
        let has_label = has(&|name| is_label_field(name) && words(name).count() <= 3);
        let has_answer = has(&|name| is_answer_field(name) || is_board_field(name));
        let is_one_column = || {
            below.iter().all(|row| row.cells.len() == 1)
                && below.iter().any(|row| holds(&row.cells[0]) == Holds::Board)
        };
        match cells.len() {
            _ if has(&|name| column.is_some_and(|column| column.eq_ignore_ascii_case(name))) => true,
            1 => cells[0].trim() == "answer" && is_one_column(),
            _ if has_label && (has(&is_answer_field) || has(&is_constraint) || spread(cells).is_some()) => {
                true
            }
            width => {
                has_label && has_answer && width == 2
                    || (has_label || has_answer) && below.iter().any(|row| has_board(row, &holds))
            }
        }
    };
    // A form's question may show a board, and becomes a column's name.
    let is_question = |cell: &str| {
        column == Some(cell.trim()) || words(cell).any(|word| is_among(word, "e.g. e.g eg example format"))
    };
    let holds_answer = |cell: &str| if is_question(cell) { Holds::Nothing } else { holds(cell) };
    (0..TITLES.min(sample.len().saturating_sub(1)))
        .take_while(|&at| !has_board(&sample[at], holds_answer))
        .find(is_header)
}

/// Where the rows start, if nearly all have one width, a label and perhaps a board. Nothing else shows a table
/// whose header is unknown or missing.
fn even_rows(sample: &[Row], separator: u8, holds: impl Fn(&str) -> Holds) -> Option<usize> {
    let first = sample.iter().position(|row| has_board(row, &holds))?;
    let width = sample[first].cells.len();
    let start = sample.iter().take(TITLES).position(|row| row.cells.len() == width && row.width() > 1)?;
    let is_label = |cell: &String| {
        holds(cell) < Holds::Attempt && (number(cell.trim()).is_some() || cell.contains(char::is_alphabetic))
    };
    let is_record = |row: &Row| row.cells.len() >= 2.max(width - 1) && row.cells.iter().any(is_label);
    let full = sample.iter().filter(|row| row.cells.len() >= width && row.width() <= width).count();
    // A sentence has commas too, and a grid has bars.
    let is_sentence = |cell: &String| {
        unclosed(cell) != 0 || sample.len() < 3 && cell.contains([':', '=']) && holds(cell) > Holds::Nothing
    };
    let is_other = sample[first].cells.iter().any(is_sentence) || separator == b'|' && start >= first;
    (sample[start..].iter().all(is_record) && 2 * full >= sample.len() - start && !is_other).then_some(start)
}

/// Where columns such as `q1,q2,q3,q4` start, and how many follow the first.
fn spread(names: &[String]) -> Option<(usize, usize)> {
    let is_numbered = |name: &String| name.trim().ends_with(|c: char| c.is_ascii_digit());
    let start = names.iter().position(is_numbered)?;
    let run: Vec<String> = names[start..]
        .iter()
        .take_while(|name| is_numbered(name))
        .map(|name| name.replace(' ', ""))
        .collect();
    heading(&run.join(" ")).filter(|&count| count >= 4 && count == run.len()).map(|count| (start, count - 1))
}
