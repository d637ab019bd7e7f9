//! A table of squares whose header names the axes: `queen,column,row`.

use super::error::{Result, malformed};
use super::key::{COLUMN, ROW};
use super::marks::BLANK;
use super::row::{Cell, Row};
use super::words::{Kind, number_of, stray};

/// Which fields hold the row and the column.
#[derive(Clone, Copy)]
pub(super) struct Table {
    axes: [usize; 2],
    width: usize,
}

/// Whether each field is one cell, so that they can be counted. `Ann Lee,3` is three cells.
fn is_even(row: &Row) -> bool {
    row.groups.breaks == 0 || row.blanks_before == 0 && row.iter().any(|cell| cell == Cell::Char(BLANK))
}

impl Table {
    /// The table that this row heads, if it does. x is the column.
    pub(super) fn headed_by(row: &Row) -> Option<Self> {
        let is_header =
            row.bracket.is_none() && !row.nested && (row.len() == 2 || row.separator != 0 && is_even(row));
        if !is_header || row.iter().any(|cell| matches!(cell, Cell::Number(_))) {
            return None;
        }
        let find = |names| row.iter().position(|cell| cell.is_any_of(names)).map(|at| at + row.blanks_before);
        // In a longer header, single letters are more likely to label a wide grid.
        let letters = if row.len() <= 3 { 0 } else { 1 };
        let named = find(&ROW[..ROW.len() - letters]).zip(find(&COLUMN[..COLUMN.len() - letters]));
        let (down, across) = named.or(find(&["y"]).zip(find(&["x"])).filter(|_| letters == 0))?;
        Some(Self { axes: [down, across], width: row.blanks_before + row.len() })
    }

    /// The (row, column) in a row of the table, or `None` for a row that ends it.
    pub(super) fn pair(self, row: &Row) -> Result<Option<Row>> {
        if row.iter().all(|cell| Kind::of(cell) != Kind::Number)
            || row.bracket.is_some() && row.len() != self.width
        {
            return Ok(None);
        }
        let axes_come_first = self.axes.iter().all(|&at| at < row.blanks_before + row.groups.length);
        let fields = row.blanks_before + row.len();
        let fits = if is_even(row) { fields <= self.width } else { axes_come_first };
        if !fits {
            return malformed(
                row.line,
                format!("this row does not have the {} fields that its header names", self.width),
            );
        }
        let number = |at: usize| {
            let cell =
                at.checked_sub(row.blanks_before).and_then(|at| row.cell(at)).unwrap_or(Cell::Char(BLANK));
            number_of(cell).map_or_else(|| stray(row.line, cell), |value| Ok(Cell::Number(value)))
        };
        let mut pair = row.with_cells([number(self.axes[0])?, number(self.axes[1])?]);
        pair.bracket = Some(b'(');
        Ok(Some(pair))
    }
}
