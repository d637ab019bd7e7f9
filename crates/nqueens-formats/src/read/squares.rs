//! Boards given square by square: pairs, algebraic names and FEN.

use std::io::Read;

use nqueens_board::{Size, Square};

use super::MAX_QUEENS;
use super::draft::{Draft, Queens};
use super::error::{Result, malformed, quoted, reserve};
use super::gather::too_many;
use super::parser::Parser;
use super::row::{Cell, Row, Shape};
use crate::Format;
use crate::names::column_and_rank;

fn name_of(cell: Cell<'_>) -> Option<(u32, u32)> {
    if let Cell::Word(word) = cell { column_and_rank(word.as_bytes()) } else { None }
}

/// Whether names such as `q1, q2, q3` head the columns of a table.
pub(super) fn is_numbered_header(row: &Row) -> bool {
    let Some((letters, start @ 0..=1)) = row.cell(0).and_then(name_of) else { return false };
    row.len() >= 3 && row.iter().zip(start..).all(|(cell, rank)| name_of(cell) == Some((letters, rank)))
}

impl<R: Read> Parser<R> {
    /// Reads pairs or names, from this row to the end of their board.
    ///
    /// Brackets around them all end it. Without those, an empty line ends it, and so does the end of a line with
    /// several squares, but only once there are as many queens as rows: people wrap long lines.
    pub(super) fn squares(&mut self, first: Row) -> Result<Draft> {
        let (line, shape) = (first.line, first.shape);
        let is_enclosed = shape == Shape::Names && first.bracket.is_some() && first.len() > 1
            || shape == Shape::Numbers && first.len() != 2;
        // `n = 8: b4 d5` is whole as it stands, with however few queens.
        let is_enclosed =
            is_enclosed || shape == Shape::Names && self.record.size.is_some_and(|(_, at)| at == line);
        let (mut squares, mut row) = (Vec::new(), first);
        let (mut least, mut most, mut on_line, mut crossed) = (u32::MAX, 0, 0, None);
        let rows = |least: u32, most: u32| most as usize + usize::from(least == 0);
        loop {
            let before = squares.len();
            reserve(&mut squares, row.line)?;
            match row.numbers().map(<[u32]>::as_chunks) {
                Some((pairs, [])) => squares.extend(pairs.iter().map(|&[row, column]| (row, column))),
                Some(_) => {
                    return malformed(row.line, format!("these {} numbers do not make pairs", row.len()));
                }
                None => squares.extend(
                    row.iter().filter_map(name_of).map(|(column, rank)| (rank, column.saturating_add(1))),
                ),
            }
            for &(down, across) in &squares[before..] {
                (least, most) = (least.min(down).min(across), most.max(down).max(across));
            }
            if squares.len().max(most as usize) > MAX_QUEENS as usize {
                return too_many(row.line);
            }
            on_line += squares.len() - before;
            if is_enclosed {
                break;
            }
            let after_rule = self.skip_rules()?;
            let Some(next) = self.scanner.peek_row()?.filter(|next| next.shape == shape) else { break };
            let is_gap = after_rule || next.after_gap;
            let may_end = !next.nested
                && (is_gap
                    || next.line > row.line
                        && !next.continues
                        && (on_line > 1 || most <= 1 && shape == Shape::Names));
            let is_whole = squares.len()
                >= rows(least, most).max(self.record.size.map_or(0, |(n, _)| n as usize))
                && (on_line > 1 || squares.len() >= 4 || shape == Shape::Names);
            if may_end && is_whole {
                break;
            }
            if shape == Shape::Numbers && next.len() != 2 {
                if next.nested || !is_gap && next.bracket == row.bracket {
                    return malformed(
                        next.line,
                        format!("this row has {} numbers, and the rows above it are pairs", next.len()),
                    );
                }
                break;
            }
            crossed = crossed.or(may_end.then_some(next.line));
            on_line = if next.line > row.line { 0 } else { on_line };
            let Some(next) = self.scanner.next_row_if(|_| true)? else { break };
            row = next;
        }
        if let Some(line) = crossed.filter(|_| squares.len() > rows(least, most)) {
            return malformed(
                line,
                "this line may go on with the board above it, or start another. Put each board in brackets",
            );
        }
        Ok(match shape {
            Shape::Names => Draft::new(line, Format::Algebraic, Queens::Names(squares)),
            _ => Draft::new(line, Format::Pairs, Queens::Pairs(squares)),
        })
    }
}

/// The first `ranks` cells of the row are the ranks, from the top.
pub(super) fn fen(row: &Row, ranks: usize) -> Result<Draft> {
    let mut queens = Vec::new();
    for (index, cell) in row.iter().take(ranks).enumerate() {
        let (mut column, mut gap) = (0u64, 0u64);
        for c in cell.to_string().chars() {
            match c.to_digit(10) {
                Some(digit) => gap = (gap * 10 + u64::from(digit)).min(u32::MAX.into()),
                None if c.eq_ignore_ascii_case(&'q') => {
                    queens.push(Square::at(index as u32, (column + gap) as u32));
                    (column, gap) = (column + gap + 1, 0);
                }
                None => {
                    return malformed(
                        row.line,
                        format!("the rank {} of this FEN has {c:?}, which is not a queen", quoted(cell)),
                    );
                }
            }
        }
        if column + gap != ranks as u64 {
            let (rank, squares) = (quoted(cell), column + gap);
            return malformed(
                row.line,
                format!("the rank {rank} has {squares} squares, and this FEN has {ranks} ranks"),
            );
        }
    }
    Ok(Draft::new(
        row.line,
        Format::Fen,
        Queens::Drawn { size: Size::new(ranks as u32), queens, blocks: Vec::new() },
    ))
}
