//! The headings that give meaning to the lines below them: a puzzle's parameters, and a table of rows and columns.

use super::named::axis;
use super::token::{Kind, Tokens};
use crate::read::keywords::{CLUES, is_among};

/// The name and the value of `letting blocks = [...]`, or of `blocked: b4` in a puzzle. The value may be empty.
pub(super) fn parameter(text: &str, is_puzzle: bool) -> Option<(&str, &str)> {
    let mut tokens = Tokens::new(text);
    let mut name = tokens.next();
    if name.text == "letting" {
        name = tokens.next();
    }
    let link = (is_among(name.text, CLUES) || name.text == "numdiags").then(|| tokens.next())?;
    let value = text[tokens.at..].trim().trim_end_matches(';');
    let is_linked = matches!(link.text, "=" | "be") || link.text == ":" && is_puzzle && !value.is_empty();
    let is_list = || {
        value.is_empty()
            || value.starts_with("[[")
            || value.starts_with("[]")
            || value.starts_with("[\n")
            || name.text == "numdiags"
    };
    (is_linked && (is_puzzle || is_list())).then_some((name.text, value))
}

/// Where a table of squares has its rows and its columns.
#[derive(Clone, Copy, Debug)]
pub(super) struct Header {
    row: usize,
    column: usize,
    width: usize,
}

fn cells(text: &str) -> Vec<&str> {
    let text = text.trim_matches([' ', '|']);
    match text.chars().find(|c| matches!(c, ',' | ';' | '|' | '\t' | '&')) {
        Some(separator) => text.split(separator).map(|cell| cell.trim_matches([' ', '"', '*'])).collect(),
        None => text.split_whitespace().collect(),
    }
}

impl Header {
    /// A line of a few words, two of which are `row` and `col`, or `x` and `y`.
    pub(super) fn of(text: &str) -> Option<Self> {
        let names = cells(text.get(..text.len().min(200))?);
        let find = |is_row| {
            names.iter().position(|name| axis(name.split([' ', '_']).next().unwrap_or("")) == Some(is_row))
        };
        let header = Self { row: find(true)?, column: find(false)?, width: names.len() };
        (names.len() <= 6 && !names.iter().any(|name| name.parse::<u32>().is_ok())).then_some(header)
    }

    pub(super) fn is_only_axes(self) -> bool {
        self.width == 2
    }

    pub(super) fn is_column_first(self) -> bool {
        self.column < self.row
    }

    /// The square of a line below it, which may have an index first. `None` if the line is no part of the table.
    pub(super) fn square(self, text: &str) -> Option<Result<[u32; 2], &'static str>> {
        let cells = cells(text);
        let cells = &cells[usize::from(cells.len() == self.width + 1)..];
        let number = |at: usize| {
            let mut tokens = Tokens::new(cells.get(at)?);
            tokens.number().filter(|_| tokens.eat(Kind::End))
        };
        match (number(self.row), number(self.column)) {
            (Some(row), Some(column)) if cells.len() <= self.width => Some(Ok([row, column])),
            (None, None) => None,
            _ if cells.len() != self.width => None,
            _ => Some(Err("this row of the table does not have a number for its row and one for its column")),
        }
    }
}
