//! Rows of marks to a grid: its labels, its rules, and where it ends.

use std::io::Read;
use std::iter::{once, repeat_n};
use std::mem::take;

use nqueens_board::Size;

use super::draft::Draft;
use super::error::{Result, malformed};
use super::marks::{BLANK, Mark, Marks};
use super::parser::Parser;
use super::row::{Cell, Row, Shape, is_binary, is_permutation};
use super::scanner::Piece;
use super::words::stray;
use crate::Format;

/// How a row is drawn. A rule that looks like an empty row counts as one only if it is drawn as the others are.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Style {
    separator: u8,
    /// One word holds all the squares.
    compact: bool,
}

impl Style {
    fn of(row: &Row) -> Self {
        let compact = row.len() <= 3
            && row.iter().filter(|cell| cell.is_marks()).count() == 1
            && row.iter().all(|cell| cell.is_marks() || cell.ordinal().is_some());
        Self { separator: row.separator, compact }
    }
}

/// A row of one mark over and over.
#[derive(Clone, Copy)]
pub(super) struct Plain {
    line: u64,
    mark: char,
    width: usize,
    style: Style,
}

impl Plain {
    pub(super) fn of(row: &Row) -> Option<Self> {
        let Shape::Plain(mark) = row.shape else { return None };
        let width = match row.cell(0) {
            None => row.blanks_after,
            Some(Cell::Word(word)) => word.chars().count(),
            Some(_) => row.len(),
        };
        Some(Self { line: row.line, mark, width, style: Style::of(row) })
    }

    /// Whether people also draw rules this way.
    fn may_be_rule(self) -> bool {
        self.mark == BLANK || self.style.compact && matches!(self.mark, '-' | '_' | '*' | '#' | '+')
    }
}

/// How the rows of one grid are laid out, judged from the first few.
struct Layout {
    style: Style,
    /// Blank cells are its empty squares.
    blanks: bool,
    left_labels: bool,
    right_labels: bool,
}

impl Layout {
    fn of(rows: &[&Row]) -> Self {
        let is_empty_mark = |cell: Cell<'_>| {
            cell.is_marks() || cell.mark().is_some_and(|c| c != BLANK && Mark::of(c) == Some(Mark::Empty))
        };
        let are_labels = |cells: Vec<Option<Cell<'_>>>| {
            let ordinals: Option<Vec<i64>> = cells.iter().map(|cell| cell.and_then(Cell::ordinal)).collect();
            let steps_by = |step| {
                ordinals
                    .as_ref()
                    .is_some_and(|all| all.len() > 1 && all.windows(2).all(|pair| pair[1] - pair[0] == step))
            };
            (steps_by(1) || steps_by(-1)) && cells.iter().flatten().any(|cell| cell.mark().is_none())
        };
        let left_labels = are_labels(rows.iter().map(|row| row.cell(0)).collect());
        let right_labels = are_labels(rows.iter().map(|row| row.last().filter(|_| row.len() > 1)).collect());
        let has_empty_marks = rows.iter().any(|row| {
            row.iter().skip(left_labels.into()).rev().skip(right_labels.into()).any(is_empty_mark)
        });
        let blanks = !has_empty_marks
            && rows.iter().any(|row| {
                row.blanks_before + row.blanks_after > 1
                    || row.len() == 1
                    || row.iter().any(|cell| cell == Cell::Char(BLANK))
            });
        Self { style: Style::of(rows[0]), blanks, left_labels, right_labels }
    }

    /// Replaces `squares` with the row's.
    fn squares(&self, row: &Row, squares: &mut Vec<char>) -> Result<()> {
        squares.clear();
        let edge =
            |blanks, labelled: bool| repeat_n(BLANK, if self.blanks && !labelled { blanks } else { 0 });
        squares.extend(edge(row.blanks_before, self.left_labels));
        let cells = row.iter().skip(self.left_labels.into()).rev().skip(self.right_labels.into()).rev();
        let alone = cells.len() == 1;
        for cell in cells {
            match cell.mark() {
                _ if alone && cell.is_marks() => squares.extend(cell.to_string().chars()),
                Some(mark) => squares.push(mark),
                None => return stray(row.line, cell),
            }
        }
        squares.extend(edge(row.blanks_after, self.right_labels));
        Ok(())
    }
}

/// Whether a row of numbers could be a row of a matrix, between labels.
fn is_matrix_row(row: &Row) -> bool {
    match row.numbers() {
        Some([one]) => {
            *one == 1 && row.blanks_before + row.blanks_after >= 2 || Cell::Number(*one).is_marks()
        }
        Some([_, one]) => *one == 1 && row.blanks_after >= 2,
        Some(all @ [_, inner @ .., _]) => is_binary(inner) && !is_permutation(all),
        _ => false,
    }
}

pub(super) fn is_grid_row(row: &Row) -> bool {
    row.shape == Shape::Marks || is_matrix_row(row)
}

impl<R: Read> Parser<R> {
    /// The next two rows that are not plain, as far as a short look finds them.
    pub(super) fn solid_rows(&mut self) -> Result<Vec<&Row>> {
        fn solid<'a>(pieces: impl Iterator<Item = &'a Piece>) -> impl Iterator<Item = &'a Row> {
            let rows = pieces.map_while(|piece| if let Piece::Row(row) = piece { Some(row) } else { None });
            rows.filter(|row| !matches!(row.shape, Shape::Plain(_))).take(2)
        }
        for count in 1..=6 {
            self.scanner.look(count)?;
            let is_over = self.scanner.ahead().take(count).any(|piece| !matches!(piece, Piece::Row(_)));
            if is_over || solid(self.scanner.ahead()).count() == 2 {
                break;
            }
        }
        Ok(solid(self.scanner.ahead()).collect())
    }

    /// Whether a row of numbers is the first of a matrix, and not a list.
    pub(super) fn starts_matrix(&mut self, row: &Row) -> Result<bool> {
        if !is_matrix_row(row) {
            return Ok(false);
        }
        let rows: Vec<&Row> =
            once(row).chain(self.solid_rows()?.into_iter().take_while(|row| is_grid_row(row))).collect();
        let layout = Layout::of(&rows);
        let fits = |row: &&Row| layout.squares(row, &mut Vec::new()).is_ok();
        // One number a line may start 10, 100. A matrix written without spaces has a row with a leading 0.
        let is_list =
            row.len() == 1 && row.cells[0] > 1 && rows.iter().all(|row| row.shape == Shape::Numbers);
        Ok(rows.len() > 1 && rows[..2].iter().all(fits) && !is_list)
    }

    /// Keeps a plain row, which may open a grid. Enough of them are an empty grid.
    pub(super) fn plain_row(&mut self, plain: Plain) -> Result<Option<Draft>> {
        if self.plain_rows.last().is_some_and(|last| last.style != plain.style || last.width != plain.width) {
            self.drop_plain_rows()?;
        }
        if self.plain_rows.len() == plain.width {
            self.plain_rows.clear();
        }
        self.plain_rows.push(plain);
        let is_rule = plain.mark == BLANK || plain.width == 1 && plain.mark != '_';
        if self.plain_rows.len() < plain.width || is_rule {
            return Ok(None);
        }
        let rows = take(&mut self.plain_rows);
        self.drawn(&marks_of(&rows), plain.width, rows[0].line).map(Some)
    }

    /// Forgets plain rows that opened no grid. They were rules, unless they look like more of the last grid.
    pub(super) fn drop_plain_rows(&mut self) -> Result<()> {
        let is_extra =
            |plain: &&Plain| Some((plain.width, plain.mark)) == self.last_grid && !plain.may_be_rule();
        match take(&mut self.plain_rows).iter().find(is_extra) {
            Some(extra) => malformed(
                extra.line,
                format!("this row is one too many for a grid {} squares wide", extra.width),
            ),
            None => Ok(()),
        }
    }

    pub(super) fn grid(&mut self, first: Row) -> Result<Draft> {
        let layout = Layout::of(
            &once(&first).chain(self.solid_rows()?).take(first.len().max(2) + 1).collect::<Vec<_>>(),
        );
        let (mut squares, mut marks) = (Vec::new(), Marks::default());
        layout.squares(&first, &mut squares)?;
        squares.iter().for_each(|&mark| marks.push(mark, 1));
        let width = squares.len();
        let empty = squares.iter().copied().find(|&mark| Mark::of(mark) == Some(Mark::Empty));
        let is_alike = |plain: &Plain| {
            let is_drawn_so = empty == Some(plain.mark)
                || Mark::of(plain.mark) != Some(Mark::Empty)
                || empty.is_none() && (plain.mark == BLANK) == layout.blanks;
            plain.style == layout.style
                && is_drawn_so
                && !layout.left_labels
                && (plain.width == width || !plain.may_be_rule())
        };

        let mut above = take(&mut self.plain_rows);
        above.retain(is_alike);
        if let Some(plain) = above.iter().find(|plain| plain.width != width) {
            return ragged(first.line, width, plain.width);
        }
        let doubtful = above.iter().take_while(|plain| plain.may_be_rule()).count();
        let (mut height, mut plain_at_end, mut first_gap) = (1 + above.len() - doubtful, false, None);
        // A separator at the end of every row looks like one more column, all blank.
        let mut has_spare =
            layout.blanks && squares.last() == Some(&BLANK) && matches!(first.separator, b',' | b';' | b'\t');
        while height < width {
            let may_end =
                height + doubtful == width || has_spare && height + 1 == width && first_gap.is_none();
            let is_next = |row: &Row| {
                let is_row =
                    matches!(row.shape, Shape::Marks | Shape::Plain(_) | Shape::Numbers | Shape::Digits);
                is_row && !(row.after_gap && may_end)
            };
            let Some(row) = self.scanner.next_row_if(is_next)? else { break };
            let plain = Plain::of(&row);
            if plain.is_some_and(|plain| !is_alike(&plain)) {
                continue;
            }
            layout.squares(&row, &mut squares)?;
            if squares.len() != width {
                return if row.after_gap {
                    not_square(first.line, height, width)
                } else {
                    ragged(row.line, squares.len(), width)
                };
            }
            squares.iter().for_each(|&mark| marks.push(mark, 1));
            has_spare &= squares.last() == Some(&BLANK);
            first_gap = first_gap.or(row.after_gap.then_some(height));
            (height, plain_at_end) = (height + 1, plain.is_some_and(Plain::may_be_rule));
        }

        if has_spare && above.is_empty() && height + 1 == width && height > 1 {
            return self.drawn(&marks.without_last_column(width), height, first.line);
        }
        let rules = if height + doubtful == width { 0 } else { doubtful };
        let line = above.get(rules).map_or(first.line, |plain| plain.line);
        if height + doubtful - rules != width || rules > 0 && plain_at_end {
            return not_square(line, height + doubtful, width);
        }
        // A grid that is a row short would otherwise borrow the first row of the next.
        if let Some(height) = first_gap
            && self.scanner.peek_row()?.is_some_and(|row| is_grid_row(row) && !row.after_gap)
        {
            return not_square(line, height, width);
        }
        if width > 2
            && matches!(self.solid_rows()?[..], [extra] if is_grid_row(extra) && !extra.after_gap  && Style::of(extra) == layout.style)
            && self.scanner.ahead().all(|piece| !matches!(piece, Piece::Row(row) if Plain::of(row).is_some()))
        {
            return not_square(line, width + 1, width);
        }
        self.last_grid = Some((width, empty.unwrap_or(BLANK)));
        self.drawn(&marks_of(&above[rules..]).then(marks), width, line)
    }

    /// Whether the row is a whole grid, with nothing between its rows, as in MiniZinc's `array2d`.
    pub(super) fn is_flat_grid(&mut self, row: &Row) -> Result<bool> {
        let is_square = row.len() >= 16 && row.len().isqrt().pow(2) == row.len();
        let is_whole = row.bracket.is_some() || row.shape == Shape::Numbers;
        Ok(is_square
            && is_whole
            && row.iter().all(|cell| cell.mark().is_some())
            && !self.scanner.peek_row()?.is_some_and(is_grid_row))
    }

    pub(super) fn flat_grid(&self, row: &Row) -> Result<Draft> {
        let mut marks = Marks::default();
        row.iter().filter_map(Cell::mark).for_each(|mark| marks.push(mark, 1));
        self.drawn(&marks, row.len().isqrt(), row.line)
    }

    fn drawn(&self, marks: &Marks, width: usize, line: u64) -> Result<Draft> {
        let mut assumptions = Vec::new();
        let queens = marks.resolve(Size::new(width as u32), self.wanted, line, &mut assumptions)?;
        Ok(Draft { line, format: Format::Grid, queens, assumptions })
    }
}

fn marks_of(rows: &[Plain]) -> Marks {
    let mut marks = Marks::default();
    rows.iter().for_each(|plain| marks.push(plain.mark, plain.width as u32));
    marks
}

fn ragged<T>(line: u64, squares: usize, above: usize) -> Result<T> {
    malformed(line, format!("this row has {squares} squares, and the rows above it have {above}"))
}

fn not_square<T>(line: u64, height: usize, width: usize) -> Result<T> {
    let rows = if height == 1 { "row" } else { "rows" };
    malformed(
        line,
        format!("the grid that starts here has {height} {rows} of {width} squares, and a board is square"),
    )
}
