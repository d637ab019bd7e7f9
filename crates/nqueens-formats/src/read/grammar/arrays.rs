//! Rows of numbers to boards: lists, wrapped lists and matrices.

use super::grid::{self, GridRow};
use super::marks::{Cell, Cells};
use super::piece::{Piece, PieceKind, Unsure};
use super::regions::{OTHER_GAME, are_regions};
use crate::Format;
use crate::read::draft::{Draft, range};
use crate::read::error::{Result, malformed};
use crate::read::known::{Known, Wanted};

#[derive(Clone, Debug, Default)]
pub(super) struct Row {
    pub(super) line: u64,
    pub(super) values: Vec<u32>,
    /// Whether it is digits without separators: `2413`.
    pub(super) is_packed: bool,
    /// Whether no brackets or label say where it starts, so that it may be a part of a wrapped list.
    pub(super) is_bare: bool,
    pub(super) number: Option<u32>,
}

impl Row {
    pub(super) fn new(line: u64, values: Vec<u32>) -> Self {
        Self { line, values, ..Self::default() }
    }

    pub(super) fn is_binary(&self) -> bool {
        self.values.iter().all(|&value| value <= 1)
    }

    /// Whether it may number the columns of what is below or above it.
    pub(super) fn is_ruler(&self) -> bool {
        self.values.len() > 2
            && self.values[0] <= 1
            && self.values.is_sorted_by(|a, b| a.wrapping_add(1) == *b)
    }

    pub(super) fn cells(&self) -> GridRow {
        (self.line, self.values.iter().map(|&value| Cell::of_number(value)).collect())
    }
}

/// The boards of a block of rows. `size` is the size that they should have, if it is known.
pub(super) fn boards(mut rows: Vec<Row>, size: Option<usize>, known: &Known) -> Vec<Piece> {
    if known.allows(Format::Grid) {
        if let Some(boards) = labelled_matrix(&rows, known) {
            return boards;
        }
        // Many people may give the same answer, and that makes stripes.
        let colors: Vec<&[u32]> = rows.iter().take(65).map(|row| &row.values[..]).collect();
        if are_regions(&colors)
            && (known.wanted == Wanted::Puzzles
                || rows.len() > 4 && !colors.windows(2).all(|pair| pair[0] == pair[1]))
        {
            return vec![Piece::fault(rows[0].line, OTHER_GAME)];
        }
    }
    if let Some(n) = size
        && let Err(fault) = unwrap_lists(&mut rows, n)
    {
        return vec![Piece::new(fault.line().unwrap_or(1), PieceKind::Fault(fault))];
    }
    let mut pieces = Vec::new();
    for stretch in rows.chunk_by_mut(|a, b| a.is_binary() && b.is_binary()) {
        let (height, width) = (stretch.len(), stretch[0].values.len());
        let is_drawn = |row: &Row| row.is_bare && row.values.iter().sum::<u32>() == 1;
        let is_matrix = stretch[0].is_binary()
            && known.allows(Format::Grid)
            && width > 1
            && (height.is_multiple_of(width) && stretch.iter().all(|row| row.values.len() == width)
                || height > 2 && stretch.iter().all(is_drawn));
        if is_matrix {
            pieces.extend(grid::boards(stretch.iter().map(Row::cells).collect(), true, known.wanted));
        } else {
            pieces.extend(stretch.iter_mut().map(|row| list(std::mem::take(row), size, known)));
        }
    }
    pieces
}

/// A matrix with numbers along its sides.
fn labelled_matrix(mut rows: &[Row], known: &Known) -> Option<Vec<Piece>> {
    let all = rows.len();
    rows = &rows[usize::from(rows.first()?.is_ruler())..];
    rows = &rows[..rows.len() - usize::from(rows.last()?.is_ruler())];
    let has_binary_middle =
        |row: &Row| row.values.len() > 2 && row.values[1..row.values.len() - 1].iter().all(|&it| it <= 1);
    if rows.len() < 3 || !rows.iter().all(has_binary_middle) {
        return None;
    }
    let mut cells: Vec<GridRow> = rows.iter().map(Row::cells).collect();
    let is_labelled = cells[0].1.width > rows.len();
    if is_labelled {
        grid::drop_labels(&mut cells, true);
        grid::drop_labels(&mut cells, false);
    }
    let is_square =
        |row: &Cells| row.width == rows.len() && row.count(|cell| matches!(cell, Cell::Number(_))) == 0;
    ((is_labelled || rows.len() < all) && cells.iter().all(|(_, row)| is_square(row)))
        .then(|| grid::boards(cells, false, known.wanted))
}

/// Joins rows that are too short into lists of n. If they come out uneven, no cut can be trusted.
fn unwrap_lists(rows: &mut Vec<Row>, n: usize) -> Result<()> {
    let is_short = |row: &Row| row.values.len() < n && !row.is_packed;
    if !rows.windows(2).any(|pair| is_short(&pair[0]) && is_short(&pair[1]) && pair[1].is_bare)
        || rows.iter().all(Row::is_binary)
    {
        return Ok(());
    }
    let mut lists: Vec<Row> = Vec::new();
    let mut rest = std::mem::take(rows).into_iter().peekable();
    while let Some(mut row) = rest.next() {
        while row.values.len() < n
            && let Some(next) = rest.next_if(|next| next.is_bare && is_short(next))
        {
            row.values.extend(next.values);
        }
        // A stray number after a full list may be one too many.
        let is_overrun = rest.peek().is_some_and(|next| next.is_bare && next.values.len() == 1);
        if row.values.len() > n || is_overrun {
            return Err(malformed(
                row.line,
                format!("the lines that start here do not make lists of {n} numbers"),
            ));
        }
        lists.push(row);
    }
    *rows = lists;
    Ok(())
}

/// One row by itself: a list, or a matrix in one run.
pub(super) fn list(row: Row, size: Option<usize>, known: &Known) -> Piece {
    let (line, number) = (row.line, row.number);
    let piece = if row.is_packed && known.format.is_none() {
        Piece::new(line, PieceKind::Unsure(Unsure::Digits, Draft::list(line, row.values)))
    } else {
        Piece::of(line, draft(row, size, known))
    };
    Piece { number, ..piece }
}

fn draft(row: Row, size: Option<usize>, known: &Known) -> Result<Draft> {
    let (length, side) = (row.values.len(), row.values.len().isqrt());
    let is_flat = side * side == length
        && side > 1
        && size != Some(length)
        && known.allows(Format::Grid)
        && row.is_binary()
        && (size == Some(side)
            || known.format.is_some()
            || side > 3 && row.values.iter().sum::<u32>() as usize + 1 >= side && range(&row.values).0 == 0);
    if is_flat {
        grid::flat(row.line, &row.cells().1, known.wanted)
    } else if known.format == Some(Format::Pairs) && length.is_multiple_of(2) {
        Ok(Draft::new(row.line, Format::Pairs, crate::read::draft::Queens::Pairs(row.values)))
    } else {
        Ok(Draft::list(row.line, row.values))
    }
}
