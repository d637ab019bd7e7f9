//! Cells and separators to a row: where the blank cells are, and where the separators change.

use std::mem::take;

use super::MAX_QUEENS;
use super::error::{Result, past_limit, reserve};
use super::marks::BLANK;
use super::row::{Cell, Row};
use super::words::{Kind, is_rank, whole_number};

/// The most marks, blanks and words of prose in one row, so that a file that is no board is not held whole.
const MAX_OTHERS: usize = 1 << 20;

/// The bits of a gap. Spaces have none.
const SEPARATORS: [u8; 5] = *b",;|\t/";
pub(super) const SLASH: u8 = 1 << 4;
const NEWLINE: u8 = 1 << 5;
const QUOTE: u8 = 1 << 6;

/// What has come since the last cell.
#[derive(Clone, Copy, Default)]
struct Gap {
    bits: u8,
    /// The separator that counts, and how often it came.
    separator: u8,
    count: usize,
}

impl Gap {
    /// The blank cells, for a gap at either end of a row. A bar there is the border.
    fn blanks_at_end(self) -> usize {
        self.count - usize::from(self.separator == b'|')
    }
}

#[derive(Default)]
pub(super) struct Gatherer {
    row: Row,
    gap: Gap,
    others: usize,
    /// The gap before the last cell.
    last_gap: Gap,
    cells_before_box: usize,
}

impl Gatherer {
    pub(super) fn so_far(&self) -> &Row {
        &self.row
    }

    pub(super) fn is_idle(&self) -> bool {
        self.row.len() == 0 && self.gap.count == 0
    }

    pub(super) fn ends_with_comma(&self) -> bool {
        self.gap.separator == b','
    }

    /// Sets the line, unless a cell already has.
    pub(super) fn start_at(&mut self, line: u64) {
        if self.row.len() == 0 {
            self.row.line = line;
        }
    }

    pub(super) fn separator(&mut self, symbol: u8) {
        self.gap.bits |= SEPARATORS.iter().position(|&known| known == symbol).map_or(0, |bit| 1 << bit);
        // Beside another separator, a tab only aligns.
        if self.gap.count == 0 || (self.gap.separator == b'\t' && symbol != b'\t') {
            (self.gap.separator, self.gap.count) = (symbol, 0);
        }
        let indents = symbol == b'\t' && self.gap.bits & NEWLINE != 0;
        self.gap.count += usize::from(symbol == self.gap.separator && !(indents && self.gap.count > 0));
    }

    pub(super) fn quote(&mut self) {
        self.gap.bits |= QUOTE;
    }

    /// A line ends inside brackets.
    pub(super) fn newline(&mut self) {
        self.gap.bits |= NEWLINE;
    }

    pub(super) fn cell(&mut self, cell: Cell<'_>, line: u64) -> Result<()> {
        self.start_at(line);
        // Far into a row, `03` and `3.0` can only be numbers, and their text need not be kept.
        let cell = match cell {
            Cell::Word(word) if self.row.len() > 16 && Kind::of(cell) == Kind::Number => {
                whole_number(word).map_or(cell, Cell::Number)
            }
            _ => cell,
        };
        let (gap, row) = (take(&mut self.gap), &mut self.row);
        let blanks = gap.count.saturating_sub(1);
        // A board may have any number of numbers, names and ranks of a FEN.
        let is_other = match cell {
            Cell::Number(_) => false,
            Cell::Char(_) => true,
            Cell::Word(word) => {
                word.len() > 32 || !(matches!(Kind::of(cell), Kind::Name | Kind::Number) || is_rank(cell))
            }
        };
        self.others += blanks
            + if let (true, Cell::Word(word)) = (is_other, cell) {
                word.len().div_ceil(128)
            } else {
                is_other.into()
            };
        if self.others > MAX_OTHERS {
            return past_limit(line, format!("this row is past the limit of {MAX_OTHERS} marks and words"));
        }
        if row.len() >= MAX_QUEENS as usize {
            return too_many(line);
        }
        reserve(&mut row.cells, line)?;
        if row.separator == 0 {
            row.separator = gap.separator;
        }
        let (length, groups) = (row.cells.len(), &mut row.groups);
        match length {
            0 => row.blanks_before = gap.blanks_at_end(),
            1 => groups.inner = gap.bits,
            _ if gap.bits == groups.inner => {}
            _ => {
                groups.length = if groups.breaks == 0 { length } else { groups.length };
                groups.breaks += 1;
                groups.irregular |= length != groups.length * groups.breaks;
            }
        }
        if length > 0 && blanks > 0 {
            (0..blanks).for_each(|_| row.push(Cell::Char(BLANK)));
            row.groups.irregular = true;
        }
        row.push(cell);
        self.last_gap = gap;
        Ok(())
    }

    /// The byte that separates the cells and the cells themselves, if more cells can simply be appended.
    pub(super) fn run(&mut self) -> Option<(u8, &mut Vec<u32>)> {
        let Gap { bits, separator, count } = self.last_gap;
        let plain = self.row.len() > 1
            && bits == self.row.groups.inner
            && bits.count_ones() as usize == count
            && count <= 1
            && separator != b'/';
        plain.then_some((if count == 0 { b' ' } else { separator }, &mut self.row.cells))
    }

    pub(super) fn repeat_last(&mut self, times: usize) {
        if let Some(&last) = self.row.cells.last() {
            self.row.cells.resize(self.row.len() + times, last);
            self.others += times;
        }
    }

    /// Takes back the last cell, which was a key or began a comment.
    pub(super) fn pop(&mut self) {
        self.row.cells.pop();
        self.gap = Gap::default();
    }

    /// What was gathered so far was the first of a line of boxed squares.
    pub(super) fn first_box(&mut self, line: u64) -> Result<()> {
        self.row.blanks_before = 0;
        self.close_box(line)
    }

    pub(super) fn open_box(&mut self) {
        self.cells_before_box = self.row.len();
    }

    pub(super) fn close_box(&mut self, line: u64) -> Result<()> {
        self.gap = Gap::default();
        if self.row.len() == self.cells_before_box { self.cell(Cell::Char(BLANK), line) } else { Ok(()) }
    }

    /// `line` serves a row that has no cell to give one.
    pub(super) fn finish(mut self, line: u64) -> Row {
        if self.row.line == 0 {
            self.row.line = line;
        }
        if self.row.separator == 0 {
            self.row.separator = self.gap.separator;
        }
        self.row.blanks_after = match (self.row.len(), self.gap.separator) {
            (0, b'|') | (1.., _) => self.gap.blanks_at_end(),
            (0, _) => self.gap.count + usize::from(self.gap.count > 0),
        };
        self.row
    }
}

pub(super) fn too_many<T>(line: u64) -> Result<T> {
    past_limit(line, format!("this board is past the limit of {MAX_QUEENS} queens"))
}
