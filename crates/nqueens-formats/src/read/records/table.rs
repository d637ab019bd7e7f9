//! The records of a table in CSV, TSV or Markdown.

use std::io::Read;
use std::sync::Arc;

use super::header::{self, Start, is_rule};
use super::record::{Field, Origin, Record, heading};
use super::roles::Roles;
use super::rows::{NO_SEPARATOR, Row, Rows, are_one_list};
use crate::read::error::Result;
use crate::read::input::Lines;
use crate::read::keywords::{BOARD, REPLY, SOLUTION, is_among};
use crate::read::known::Known;

/// How far down a header is looked for, and how far if there is nothing but titles.
const WINDOWS: [usize; 2] = [1 << 16, 1 << 22];

/// What a table has besides its records, so that it can be written again.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Layout {
    /// What stands between two cells. It is a comma for Markdown, and for a table of one column.
    pub separator: u8,
    /// Whether the text starts with a byte-order mark.
    pub has_byte_order_mark: bool,
    /// Whether its lines end as on Windows.
    pub has_crlf: bool,
    /// The cells of each line above the header.
    pub titles: Vec<Vec<String>>,
    /// The header, if there is one.
    pub header: Option<Vec<String>>,
    /// The rows below the last record, once it has been read.
    pub rows_below: Vec<Vec<String>>,
}

#[derive(Debug)]
pub(in crate::read) struct Table {
    pub(in crate::read) layout: Layout,
    rows: Rows,
    names: Vec<Arc<str>>,
    /// The column that takes the cells of a list without quotes.
    stretches: Option<usize>,
}

fn lines_of(window: &[u8], is_whole: bool) -> String {
    let end = if is_whole { window.len() } else { memchr::memrchr2(b'\n', b'\r', window).unwrap_or(0) };
    String::from_utf8_lossy(&window[..end]).replace("\r\n", "\n")
}

impl Table {
    /// Reads to the end of the header, if the text is a table.
    pub(in crate::read) fn open(
        lines: &mut Lines<impl Read>,
        known: &Known,
        roles: &Roles,
    ) -> Result<Option<Self>> {
        let mut found = None;
        for size in WINDOWS {
            let window = lines.peek(size + 1)?;
            let is_whole = window.len() <= size;
            let window = &window[..window.len().min(size)];
            let has_crlf = memchr::memchr(b'\n', window).is_some_and(|at| window[..at].ends_with(b"\r"));
            let text = lines_of(window, is_whole);
            let all: Vec<&str> = text.split(['\n', '\r']).collect();
            let start = if size == WINDOWS[0] {
                header::find(&all, known, roles)
            } else {
                header::by_keyword(&all, known, roles)
            };
            found = start.map(|start| (start, has_crlf));
            let are_titles = || {
                text.len() > size / 2
                    && !text.contains(['{', '['])
                    && all.iter().all(|line| line.is_empty() || line.contains(char::is_alphabetic))
            };
            if found.is_some() || is_whole || !are_titles() {
                break;
            }
        }
        let Some((Start { separator, titles, width }, has_crlf)) = found else { return Ok(None) };
        lines.runs = None;
        let mut rows = Rows::new(separator);
        let mut title = || Ok(rows.cells(&lines.next()?.unwrap_or_default().1));
        let titles = (0..titles).map(|_| title()).collect::<Result<Vec<_>>>()?;
        let header = if width.is_some() { None } else { rows.next(|| lines.next())?.map(|row| row.cells) };
        let names: Vec<Arc<str>> = match &header {
            Some(header) => header.iter().map(|name| name.trim_matches([' ', '*']).into()).collect(),
            None => (1..=width.unwrap_or(0)).map(|number| number.to_string().into()).collect(),
        };
        let is_answer = |name: &Arc<str>| match &roles.column {
            Some(asked) => asked.eq_ignore_ascii_case(name),
            None => {
                [REPLY, BOARD, SOLUTION].iter().any(|names| is_among(heading(name), names))
                    || width == Some(2) && &**name == "2"
            }
        };
        let (stretches, has_byte_order_mark) = (names.iter().position(is_answer), lines.has_byte_order_mark);
        let separator = if matches!(separator, b'|' | NO_SEPARATOR) { b',' } else { separator };
        let layout =
            Layout { separator, has_byte_order_mark, has_crlf, titles, header, rows_below: Vec::new() };
        Ok(Some(Self { layout, rows, names, stretches }))
    }

    pub(in crate::read) fn names(&self) -> impl Iterator<Item = &str> + Clone {
        self.names.iter().map(|name| &**name)
    }

    pub(in crate::read) fn next(&mut self, lines: &mut Lines<impl Read>) -> Result<Option<Record>> {
        while let Some(row) = self.rows.next(|| lines.next())? {
            let is_header = self.layout.header.as_ref().is_some_and(|header| *header == row.cells);
            if self.rows.separator == b'|' && is_rule(&row) {
                continue;
            }
            // In a table of one column, `""` is the only way to write an empty answer.
            let is_fence = row.cells.first().is_some_and(|cell| cell.trim() == "```") && row.cells.len() == 1;
            if is_header || is_fence || row.is_blank() && (self.names.len() > 1 || row.cells.is_empty()) {
                self.layout.rows_below.push(row.cells);
                continue;
            }
            return Ok(Some(self.record(row)));
        }
        Ok(None)
    }

    fn record(&mut self, Row { line, mut cells, is_broken }: Row) -> Record {
        let width = self.names.len();
        let mut fault = is_broken.then(|| "a quote in this row is never closed".to_owned());
        while cells.len() > width && cells.pop_if(|cell| cell.trim().is_empty()).is_some() {}
        if cells.len() > width {
            let surplus = cells.len() - width;
            let list =
                self.stretches.filter(|&at| are_one_list(&cells[at..=at + surplus]) || width == 2 && at == 1);
            if list.is_none() {
                fault.get_or_insert(format!("this row has {} cells, and the table has {width} columns. Put quotes around a cell that holds the separator", cells.len()));
            }
            let at = list.unwrap_or(width - 1);
            let joined = cells
                .drain(at..=at + surplus)
                .collect::<Vec<_>>()
                .join(&char::from(self.layout.separator).to_string());
            cells.insert(at, joined);
        }
        cells.resize(width, String::new());
        let field = |(name, raw): (&Arc<str>, String)| Field {
            name: name.clone(),
            raw,
            is_json: false,
            is_answer: false,
        };
        let mut record = Record::new(line, Origin::Table, self.names.iter().zip(cells).map(field).collect());
        (record.fault, record.rows_above) = (fault, std::mem::take(&mut self.layout.rows_below));
        record
    }
}
