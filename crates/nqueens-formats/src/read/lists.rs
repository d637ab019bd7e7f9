//! Rows of numbers: which of a list, a pair or a row of a matrix each one is.

use std::io::Read;

use super::MAX_QUEENS;
use super::draft::{Draft, Queens};
use super::error::{Assumption, Result, ambiguous, malformed, reserve};
use super::gather::too_many;
use super::grid::is_grid_row;
use super::parser::Parser;
use super::row::{Cell, Row, Shape, is_binary, is_permutation, is_ruler};
use super::words::whole_number;
use crate::Format;

/// The row's one number.
fn single(row: &Row) -> Option<u32> {
    match (row.shape, row.len(), row.cell(0)?) {
        (Shape::Numbers, 1, Cell::Number(value)) => Some(value),
        (Shape::Digits, _, Cell::Word(word)) => whole_number(word),
        _ => None,
    }
}

/// A list with no separators, such as `15863724`.
pub(super) fn digit_list(row: &Row) -> Option<Vec<u32>> {
    single(row).filter(|&value| value > 100)?;
    let digits: Vec<u32> = row.cell(0)?.to_string().chars().filter_map(|digit| digit.to_digit(10)).collect();
    (digits.len() >= 4 && digits.iter().all(|&digit| digit as usize <= digits.len())).then_some(digits)
}

impl<R: Read> Parser<R> {
    /// Reads the board that starts with this row. Labels and sizes give `None`.
    pub(super) fn numbers(&mut self, mut row: Row) -> Result<Option<Draft>> {
        let format = self.options.format;
        if let Some(digits) = digit_list(&row).filter(|digits| !is_binary(digits)) {
            // In a long list with one number a line, a few numbers look like this by chance, but not three running.
            let goes_on = self.digit_list_length == digits.len();
            let later = self.solid_rows()?.into_iter().take_while(|row| single(row).is_some());
            let later: Option<Vec<Vec<u32>>> = later.map(digit_list).collect();
            let are_lists = |later: Vec<Vec<u32>>| {
                later.is_empty()
                    || later.iter().chain([&digits]).any(|list| is_permutation(list))
                        && later.iter().all(|list| list.len() == digits.len() || is_permutation(list))
            };
            if goes_on || later.is_some_and(are_lists) {
                self.digit_list_length = digits.len();
                (row.cells, row.shape) = (digits, Shape::Numbers);
            }
        }
        if format != Some(Format::List) && self.is_column_labels(&row)? {
            return Ok(None);
        }
        if self.starts_matrix(&row)? && matches!(format, None | Some(Format::Json)) {
            return self.grid(row).map(Some);
        }
        if matches!(format, Some(Format::Grid | Format::Matrix)) {
            return if self.is_flat_grid(&row)? { self.flat_grid(&row) } else { self.grid(row) }.map(Some);
        }
        self.last_grid = None;
        if let Some(first) = single(&row).filter(|_| row.bracket.is_none() || row.nested) {
            return self.one_a_line(first, &row);
        }
        if format == Some(Format::Pairs) || format != Some(Format::List) && self.starts_pairs(&row)? {
            return self.squares(row).map(Some);
        }
        let has_n_ones = is_binary(&row.cells) && row.cells.iter().sum::<u32>() == row.len().isqrt() as u32;
        if format.is_none() && has_n_ones && self.is_flat_grid(&row)? {
            let mut draft = self.flat_grid(&row)?;
            draft.assumptions.push(Assumption::FlatMatrix);
            return Ok(Some(draft));
        }
        if self.header.is_some_and(|width| width + 1 == row.len()) {
            row.drop_label(1);
        }
        Ok(Some(Draft::new(row.line, Format::List, Queens::Columns(row.cells))))
    }

    /// Whether `0 1 2 3` stands over or under a grid, or over a table with an index.
    fn is_column_labels(&mut self, row: &Row) -> Result<bool> {
        if row.bracket.is_some() || !row.numbers().is_some_and(is_ruler) {
            return Ok(false);
        }
        if self.last_grid.take().is_some_and(|(width, _)| width == row.len()) {
            return Ok(true);
        }
        let has_corner = row.blanks_before == 1;
        let heads = |next: &&Row| is_grid_row(next) || has_corner && next.len() == row.len() + 1;
        let is_header = self.solid_rows()?.first().is_some_and(heads)
            || self.scanner.peek_row()?.is_some_and(|next| matches!(next.shape, Shape::Plain('.' | '_')));
        if is_header {
            self.header = Some(row.len());
        }
        Ok(is_header)
    }

    fn starts_pairs(&mut self, row: &Row) -> Result<bool> {
        let is_sized = self.record.size.is_some_and(|(size, _)| size as usize != row.len());
        if row.len() != 2 {
            return Ok(row.len() == 0 && (is_sized || self.record.in_object()));
        }
        let is_round = row.bracket == Some(b'(');
        let is_open = self.record.size.is_none() || !self.record.in_object();
        let later = self.solid_rows()?;
        let pairs: Vec<&[u32]> =
            later.iter().map_while(|row| row.numbers().filter(|all| all.len() == 2)).collect();
        let is_tiny = is_binary(&row.cells) && pairs.iter().all(|pair| is_binary(pair));
        if !is_round && is_tiny && !pairs.is_empty() && is_open && !is_sized {
            return ambiguous(
                row.line,
                "these rows could be a 2 x 2 matrix, (row, column) pairs, or lists with n = 2",
            );
        }
        let is_alone = pairs.is_empty();
        Ok(!is_alone || is_sized || self.in_list && (is_round || self.record.in_object()))
    }

    /// A list with one number a line, or the size of the board that follows.
    fn one_a_line(&mut self, first: u32, row: &Row) -> Result<Option<Draft>> {
        let is_wider = |next: &Row| single(next).is_none() && !matches!(next.shape, Shape::Plain('-' | ' '));
        if first > 1 && !row.nested && self.scanner.peek_row()?.is_some_and(is_wider) {
            self.record.size = Some((first, row.line));
            return Ok(None);
        }
        let (mut columns, mut largest, mut crossed) = (vec![first], first, None);
        loop {
            let after_rule = self.skip_rules()?;
            // An empty line ends a list that is whole, and is a slip in one that is not.
            let is_whole = columns.len() >= 4 && largest as usize <= columns.len();
            let is_next = |next: &Row| {
                single(next).is_some()
                    && next.bracket == row.bracket
                    && !(is_whole && (after_rule || next.after_gap))
            };
            let Some(next) = self.scanner.next_row_if(is_next)? else { break };

            crossed = crossed.or((after_rule || next.after_gap).then_some(next.line));
            let before = columns.len();
            reserve(&mut columns, next.line)?;
            columns.extend(single(&next));
            if row.bracket.is_none() {
                self.scanner.more_lines(&mut columns);
            }
            if columns.len() > MAX_QUEENS as usize {
                return too_many(next.line);
            }
            largest = columns[before..].iter().copied().fold(largest, u32::max);
        }
        if let Some(line) = crossed.filter(|_| !is_permutation(&columns) && self.options.format.is_none()) {
            return ambiguous(line, "the gap before this number may or may not end a board");
        }
        if let ([0], None, None) = (&columns[..], row.bracket, self.options.format) {
            return ambiguous(row.line, "a lone 0 could be the list [0], or a matrix with no queen");
        }
        if columns.len() == 1 && first > 1 && row.bracket.is_none() {
            return malformed(row.line, format!("the number {first} stands alone, and is not a board"));
        }
        Ok(Some(Draft::new(row.line, Format::List, Queens::Columns(columns))))
    }

    /// Skips rules and rows of blank cells, and says whether there were any.
    pub(super) fn skip_rules(&mut self) -> Result<bool> {
        let mut any = false;
        while self.scanner.next_row_if(|row| matches!(row.shape, Shape::Plain('-' | ' ')))?.is_some() {
            any = true;
        }
        Ok(any)
    }
}
