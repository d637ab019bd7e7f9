//! A table of records with a column of answers, in CSV with any usual separator.

use std::io::Read;

use super::cells::{Row, Rows};
use super::holds::Holds;
use super::record::{Field, Origin, Record};
use super::text::Text;
use super::vocabulary::{is_answer_field, is_board_field, is_constraint, is_label_field};
use super::words::{Numbers, heading, is_prose, number, unclosed, words};

/// How many rows are looked at to find a table, and how many of them may be titles.
const SAMPLE: usize = 50;
const TITLES: usize = 10;

pub(super) struct Table {
    rows: Rows,
    names: Vec<String>,
    /// The column into which a board is gathered that is spread over several cells, and how many more those are.
    spread: (usize, usize),
    /// The header's line, if nothing but its place shows that it is one.
    pub(super) doubtful_header: Option<u64>,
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
        let first = first.trim_start_matches(['\u{FEFF}', ' ']);
        (!first.starts_with(['{', '['])
            && first.len() < 1 << 12
            && Numbers::of(first).is_none_or(|row| first.contains('"') || !row.is_even || column.is_some()))
        .then_some(())?;
        let tables = [b',', b';', b'\t', b'|'].into_iter().filter_map(|separator| {
            let mut has = |at| text.peek(at).is_some_and(|(_, line)| line.contains(char::from(separator)));
            (separator == b',' || (0..TITLES).any(&mut has))
                .then(|| Self::with(Rows::new(separator), text, column, &holds))?
        });
        // Of two separators, the right one cuts the header into more names.
        let (table, skip) = tables.min_by_key(|(table, skip)| {
            (*skip == 0, table.doubtful_header.is_some(), table.names.len() == 1)
        })?;
        (0..skip).for_each(|_| drop(text.take()));
        Some(table)
    }

    /// The table with this separator, and how many lines stand before its records.
    fn with<R: Read>(
        mut rows: Rows,
        text: &mut Text<R>,
        column: Option<&str>,
        holds: impl Fn(&str) -> Holds,
    ) -> Option<(Self, usize)> {
        let (mut sample, mut ends, mut at, mut bytes) = (Vec::new(), Vec::new(), 0, 0);
        while sample.len() < SAMPLE
            && bytes < 1 << 20
            && let Some(row) = rows.peek(text, at)
        {
            at += row.lines;
            bytes += row.cells.iter().map(String::len).sum::<usize>();
            if !row.is_blank() && !(sample.is_empty() && row.cells[0].starts_with("# ")) {
                sample.push(row);
                ends.push(at);
            }
        }
        let has_board =
            |row: &Row| row.cells.len() > 1 && row.cells.iter().any(|cell| holds(cell) >= Holds::Digits);
        let is_header =
            |row: &Row| row.cells.iter().all(|cell| holds(cell) == Holds::Nothing && cell.len() < 200);
        let names = |row: &Row, test: &dyn Fn(&str) -> bool| row.cells.iter().any(|cell| test(cell.trim()));
        let fills = |row: &Row, width: usize| row.cells.len() >= width && row.width() <= width;

        let is_named = |(at, row): &(usize, &Row)| {
            let (below, width) = (&sample[at + 1..], row.cells.len());
            let has_label = width > 1 && names(row, &|name| is_label_field(name) && words(name).count() <= 3);
            let is_sure = names(row, &|name| column.is_some_and(|column| column.eq_ignore_ascii_case(name)))
                || has_label && names(row, &|name| is_answer_field(name) || is_constraint(name))
                || width == 1
                    && row.cells[0].trim() == "answer"
                    && below.iter().any(|row| row.lines > 1 || holds(&row.cells[0]) == Holds::Board)
                    && below.iter().all(|row| row.cells.len() == 1);
            let is_likely = || {
                has_label || width > 1 && names(row, &|name| is_answer_field(name) || is_board_field(name))
            };
            let is_spread = || has_label && spread(&row.cells).is_some();
            !below.is_empty()
                && (is_sure
                    || is_spread()
                    || is_likely()
                        && is_header(row)
                        && (below.iter().any(has_board)
                            || has_label && names(row, &is_board_field) && width == 2))
        };
        let named = sample
            .iter()
            .enumerate()
            .take(TITLES)
            .take_while(|(_, row)| !has_board(row))
            .find(is_named)
            .map(|(at, _)| at);
        // Without a name that is known, only rows of one width are a table.
        let start = named.or_else(|| {
            let first = sample.iter().position(has_board)?;
            let width = sample[first].cells.len();
            let start = sample
                .iter()
                .position(|row| row.cells.len() == width && row.width() > 1)
                .filter(|&start| start < TITLES)?;
            let is_label = |cell: &String| {
                holds(cell) < Holds::Attempt
                    && (number(cell.trim()).is_some()
                        || words(cell).any(|word| word.contains(char::is_alphabetic)))
            };
            let is_record = |row: &Row| {
                row.cells.iter().any(is_label)
                    && (fills(row, width)
                        || row.cells.len() > width
                        || row.cells.len() + 1 == width && width > 2)
            };
            let is_even = sample[start..].iter().all(is_record)
                && 2 * sample.iter().filter(|row| fills(row, width)).count() >= sample.len() - start;
            let is_cut = |cell: &String| {
                unclosed(cell) != 0
                    || cell.contains([':', '='])
                        && holds(cell) > Holds::Nothing
                        && cell.lines().count() == 1
                        && sample.len() < 3
            };
            (is_even && !sample[first].cells.iter().any(is_cut) && (rows.separator != b'|' || start < first))
                .then_some(start)
        })?;
        let head = &sample[start];
        let is_headed = named.is_some()
            || is_header(head)
                && head.cells.iter().all(|cell| {
                    cell.trim().is_empty() || words(cell).any(is_prose) || cell.trim().len() == 1
                });
        let name = |(place, cell): (usize, &String)| {
            if is_headed && !cell.trim().is_empty() { cell.trim().to_owned() } else { place.to_string() }
        };
        let mut names: Vec<String> = (1..).zip(&head.cells).map(name).collect();
        let holders = (0..names.len()).filter(|&at| {
            sample.iter().any(|row| row.cells.get(at).is_some_and(|cell| holds(cell) == Holds::Board))
        });
        let is_asked =
            |name: &String| column.map_or(is_answer_field(name), |column| column.eq_ignore_ascii_case(name));
        let answer = names
            .iter()
            .position(is_asked)
            .or(holders.last())
            .or(names.iter().position(|name| is_board_field(name)));
        let spread = spread(&names)
            .filter(|_| is_headed && answer.is_none())
            .inspect(|&(at, more)| drop(names.splice(at..=at + more, ["answer".to_owned()])));
        let spread = spread.unwrap_or((answer.unwrap_or(names.len() - 1), 0));
        let doubtful_header = (is_headed && named.is_none()).then_some(head.line);
        let skip = if is_headed { ends[start] } else { ends[start] - head.lines };
        Some((Self { rows, names, spread, doubtful_header }, skip))
    }

    pub(super) fn next<R: Read>(&mut self, text: &mut Text<R>) -> Option<Record> {
        let mut row = loop {
            let row = self.rows.peek(text, 0)?;
            (0..row.lines).for_each(|_| drop(text.take()));
            if !row.is_blank() {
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
