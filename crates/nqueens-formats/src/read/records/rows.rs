//! Lines to rows of cells. A quote that is never closed spoils its own row, and no other.

use std::collections::VecDeque;

use csv_core::{ReadRecordResult, ReaderBuilder, Terminator};

use crate::read::error::Result;
use crate::read::input::Line;

/// The separator of a table that has one column.
pub(super) const NO_SEPARATOR: u8 = 0x1F;

#[derive(Debug)]
pub(super) struct Row {
    pub(super) line: u64,
    pub(super) cells: Vec<String>,
    pub(super) is_broken: bool,
}

impl Row {
    pub(super) fn is_blank(&self) -> bool {
        self.cells.iter().all(|cell| cell.trim().is_empty())
    }
}

#[derive(Debug)]
pub(super) struct Rows {
    pub(super) separator: u8,
    csv: Box<csv_core::Reader>,
    /// Lines that a broken row gave back.
    returned: VecDeque<Line>,
}

impl Rows {
    pub(super) fn new(separator: u8) -> Self {
        let csv = ReaderBuilder::new().delimiter(separator).terminator(Terminator::Any(b'\r')).build();
        Self { separator, csv: Box::new(csv), returned: VecDeque::new() }
    }

    pub(super) fn next(&mut self, mut more: impl FnMut() -> Result<Option<Line>>) -> Result<Option<Row>> {
        let mut next_line = |returned: &mut VecDeque<Line>| {
            returned.pop_front().map_or_else(&mut more, |line| Ok(Some(line)))
        };
        let Some((line, mut text)) = next_line(&mut self.returned)? else { return Ok(None) };
        let (mut is_open, mut below) = (self.ends_in_quotes(&text, false), Vec::new());
        while is_open == Some(true) {
            let next = next_line(&mut self.returned)?;
            is_open = next.as_ref().and_then(|(_, text)| self.ends_in_quotes(text, true));
            below.extend(next);
        }
        if is_open.is_none() {
            below.into_iter().rev().for_each(|line| self.returned.push_front(line));
            return Ok(Some(Row { line, cells: self.cells(&text), is_broken: true }));
        }
        below.iter().for_each(|(_, more)| text.extend(["\n", more]));
        Ok(Some(Row { line, cells: self.cells(&text), is_broken: false }))
    }

    /// Whether a cell is still open at the end of the line. `None` if one from a line above ends as no cell can.
    fn ends_in_quotes(&self, text: &str, mut is_open: bool) -> Option<bool> {
        let (bytes, mut is_from_above) = (text.as_bytes(), is_open);
        let mut quotes = memchr::memchr_iter(b'"', bytes).filter(|_| self.separator != b'|');
        while let Some(at) = quotes.next() {
            match bytes.get(at + 1) {
                _ if !is_open => is_open = at == 0 || bytes[at - 1] == self.separator,
                Some(b'"') => _ = quotes.next(),
                Some(&next) if is_from_above && next != self.separator => return None,
                _ => (is_open, is_from_above) = (false, false),
            }
        }
        Some(is_open)
    }

    pub(super) fn cells(&mut self, text: &str) -> Vec<String> {
        if self.separator == b'|' {
            let text = text.trim();
            let inner = text.strip_prefix('|').map_or(text, |rest| rest.strip_suffix('|').unwrap_or(rest));
            return inner.split('|').map(|cell| cell.trim().to_owned()).collect();
        }
        let most = 2 + memchr::memchr_iter(self.separator, text.as_bytes()).count();
        let (mut bytes, mut ends, mut written, mut count) = (vec![0; text.len() + 1], vec![0; most], 0, 0);
        self.csv.reset();
        for input in [text.as_bytes(), b""] {
            let (result, _, more_bytes, more_ends) =
                self.csv.read_record(input, &mut bytes[written..], &mut ends[count..]);
            (written, count) = (written + more_bytes, count + more_ends);
            if result != ReadRecordResult::InputEmpty {
                break;
            }
        }
        let cell = |start: &mut usize, &end: &usize| {
            Some(String::from_utf8_lossy(&bytes[std::mem::replace(start, end)..end]).into_owned())
        };
        ends[..count].iter().scan(0, cell).collect()
    }
}

/// Whether these cells are one list of numbers that the separator has cut up.
pub(super) fn are_one_list(cells: &[String]) -> bool {
    cells.iter().all(|cell| {
        cell.trim_matches([' ', '[', ']', '(', ')', '"']).bytes().all(|byte| byte.is_ascii_digit())
    })
}
