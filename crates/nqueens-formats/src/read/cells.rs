//! Lines of CSV to rows of cells.

use std::collections::VecDeque;
use std::io::Read;

use super::text::Text;

/// A quote that is still open after this many lines was never closed.
const LONGEST_CELL: usize = 20_000;

/// Cuts lines into rows of cells.
pub(super) struct Rows {
    pub(super) separator: u8,
    csv: csv::Reader<VecDeque<u8>>,
}

pub(super) struct Row {
    pub(super) line: u64,
    pub(super) cells: Vec<String>,
    /// How many lines it takes.
    pub(super) lines: usize,
    pub(super) is_broken: bool,
}

impl Rows {
    pub(super) fn new(separator: u8) -> Self {
        let csv = csv::ReaderBuilder::new()
            .delimiter(separator)
            .has_headers(false)
            .flexible(true)
            .from_reader(VecDeque::new());
        Self { separator, csv }
    }

    /// The row that starts so many lines ahead. Its end is found here, so that a quote which is never closed spoils
    /// one row and does not swallow the rest.
    pub(super) fn peek<R: Read>(&mut self, text: &mut Text<R>, start: usize) -> Option<Row> {
        let (line, first) = text.peek(start)?.clone();
        let first = first.trim_start_matches('\u{FEFF}');
        let (mut row, mut lines, mut is_open) =
            (first.to_owned(), 1, self.ends_in_quotes(first, false).unwrap_or(false));
        while is_open
            && lines < LONGEST_CELL
            && let Some((_, next)) = text.peek(start + lines)
            && let Some(open) = self.ends_in_quotes(next, true)
        {
            row.extend(["\n", next]);
            (lines, is_open) = (lines + 1, open);
        }
        if is_open || lines == 1 && self.ends_in_quotes(first, false).is_none() {
            (row, lines) = (first.replace('"', " "), 1);
        }
        let mut cells = csv::StringRecord::new();
        if !row.is_empty() {
            self.csv.get_mut().extend(row.bytes().chain(*b"\n"));
            self.csv.read_record(&mut cells).ok()?;
        }
        Some(Row { line, cells: cells.iter().map(str::to_owned).collect(), lines, is_broken: is_open })
    }

    /// Whether the line ends inside a quoted cell. `None` if text follows a cell's closing quote.
    fn ends_in_quotes(&self, line: &str, mut in_quotes: bool) -> Option<bool> {
        let (mut bytes, mut last) = (line.bytes().peekable(), self.separator);
        while let Some(byte) = bytes.next() {
            if byte == b'"' && !in_quotes {
                in_quotes = last == self.separator;
            } else if byte == b'"' && bytes.next_if_eq(&b'"').is_none() {
                in_quotes = bytes.peek().is_none_or(|&next| next == self.separator).then_some(false)?;
            }
            last = byte;
        }
        Some(in_quotes)
    }
}

impl Row {
    /// Whether it is empty, or the rule under a Markdown table's header.
    pub(super) fn is_blank(&self) -> bool {
        self.cells.iter().all(|cell| {
            cell.trim().is_empty() || cell.contains("--") && cell.trim_matches([' ', '-', ':']).is_empty()
        })
    }

    pub(super) fn width(&self) -> usize {
        self.cells.iter().rposition(|cell| !cell.trim().is_empty()).map_or(0, |last| last + 1)
    }
}
