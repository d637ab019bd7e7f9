//! Rows of marks to boards: the borders and labels come off, and the marks get their meanings.

use nqueens_board::Square;

use super::marks::{BLANK, Cell, Cells, Meaning, meaning};
use super::piece::Piece;
use crate::Format;
use crate::read::draft::{Draft, Queens};
use crate::read::error::{Assumption, Result, malformed};
use crate::read::known::Wanted;

/// A row, and its line.
pub(super) type GridRow = (u64, Cells);

/// The mark that fills a row, if one does. Such a row may be a rule.
fn only_mark(cells: &Cells) -> Option<char> {
    if let [(Cell::Mark(mark), _)] = cells.runs[..] { Some(mark) } else { None }
}

fn is_queen(cell: Cell) -> bool {
    matches!(cell, Cell::Mark(mark) if meaning(mark) == Some(Meaning::Queen))
}

/// Whether so many rows, as wide as these, leave no room for another.
pub(super) fn is_full(rows: &[GridRow]) -> bool {
    let mut drawn = rows.iter().rev().take(64).map(|row| &row.1).filter(|row| !is_rule(row));
    let Some(last) = drawn.next().or(rows.last().map(|row| &row.1)) else { return true };
    let ends = [last, drawn.next_back().unwrap_or(last)];
    let is_label = |cell: Option<Cell>| !matches!(cell, Some(Cell::Mark(_)));
    let labels = usize::from(ends.iter().any(|row| is_label(row.iter().next())))
        + usize::from(ends.iter().any(|row| is_label(row.iter().next_back())));
    let rules = rows.iter().rev().take(64).filter(|row| row.1.width != last.width && is_rule(&row.1)).count();
    rows.len() - rules + labels >= last.width
}

/// Whether the rows are a whole board, with a separator after each.
pub(super) fn is_full_but_padded(rows: &[GridRow]) -> bool {
    rows.len() > 2
        && rows.len() + 1 == rows[0].1.width
        && rows.iter().all(|row| row.1.iter().next_back() == Some(Cell::Mark(BLANK)))
}

/// Takes off the first or the last cell of each row, if they number the rows.
pub(super) fn drop_labels(rows: &mut [GridRow], is_first: bool) {
    let end = |cells: &Cells| {
        if is_first { cells.runs.first() } else { cells.runs.last() }.and_then(|run| run.0.ordinal())
    };
    let mut labelled: Vec<&mut Cells> = rows
        .iter_mut()
        .map(|row| &mut row.1)
        .filter(|row| only_mark(row).is_none_or(|mark| mark == '0' || mark == '1'))
        .collect();
    let Some(labels) = labelled.iter().map(|row| end(row)).collect::<Option<Vec<u32>>>() else { return };
    let height = labelled.first().map_or(0, |row| row.width).min(labels.len());
    let steps = |step: u32| {
        labels[..height.saturating_sub(1).max(3).min(labels.len())]
            .is_sorted_by(|a, b| a.wrapping_add(step) == *b)
    };
    let restarts = labels.windows(2).all(|pair| pair[0].abs_diff(pair[1]) == 1 || pair[1] == labels[0]);
    if labels.len() > 2 && restarts && (steps(1) || steps(u32::MAX)) {
        labelled.iter_mut().for_each(|row| row.trim(is_first));
    }
}

/// The boards that a block of rows draws. `may_stack` lets one board follow another at once.
pub(super) fn boards(mut rows: Vec<GridRow>, may_stack: bool, wanted: Wanted) -> Vec<Piece> {
    let numbers: Option<Vec<u32>> =
        rows.iter().filter(|row| only_mark(&row.1) != Some(BLANK)).map(|row| row.1.padded_number()).collect();
    if let Some(columns) =
        numbers.filter(|numbers| numbers.len() > 2 && numbers.iter().any(|&number| number > 1))
    {
        return vec![Piece::of(rows[0].0, Ok(Draft::list(rows[0].0, columns)))];
    }
    if let [(line, first), _, ..] = &rows[..]
        && first.width == 1
        && rows.iter().all(|row| row.1.count(is_queen) > 0)
    {
        return vec![Piece::fault(*line, "this row has one square. Draw the empty squares too, as with .")];
    }
    drop_labels(&mut rows, true);
    drop_labels(&mut rows, false);
    let drawn = rows.iter().find(|(_, row)| only_mark(row).is_none() && row.count(is_queen) > 0);
    let drawn = drawn.or(rows.iter().find(|(_, row)| only_mark(row).is_none()));
    let is_plain = drawn.is_none();
    let widest = rows.iter().filter(|row| !is_rule(&row.1)).max_by_key(|row| row.1.width);
    let Some(&(_, Cells { mut width, .. })) = drawn.or(widest).or(rows.first()) else { return Vec::new() };

    rows.retain(|(_, row)| row.width == width || !is_rule(row));
    let fits =
        |rows: &[GridRow], width: usize| rows.len() == width || may_stack && rows.len().is_multiple_of(width);
    if !fits(&rows, width) && !is_plain {
        // A spreadsheet pads its rows, and a rule may be as wide as the board.
        let inner = rows.iter().filter(|row| !is_rule(&row.1)).count();
        let ends = |row: &&GridRow| is_rule(&row.1);
        let (top, bottom) =
            (rows.iter().take_while(ends).count(), rows.iter().rev().take_while(ends).count());
        if inner == rows.len() - top - bottom || inner.is_multiple_of(width) || inner + 1 == width {
            rows.retain(|row| !is_rule(&row.1));
        } else {
            rows = rows.drain(top..rows.len() - bottom).collect();
        }
        for is_first in [false, true] {
            let end = |row: &Cells| if is_first { row.iter().next() } else { row.iter().next_back() };
            for _ in 0..width.saturating_sub(rows.len()).min(32) {
                if rows.len() > 2 && rows.iter().all(|(_, row)| end(row) == Some(Cell::Mark(BLANK))) {
                    rows.iter_mut().for_each(|(_, row)| row.trim(is_first));
                    width -= 1;
                }
            }
        }
    }
    let Some(&(line, _)) = rows.first().filter(|_| width > 0) else { return Vec::new() };
    let has_queens = rows.iter().any(|(_, row)| row.count(is_queen) > 0);
    let is_even = rows.iter().all(|(_, row)| row.width == width);
    let parts = |row: &Cells, n: usize| row.parts.iter().all(|&part| part == n);
    let side = width.isqrt();
    if is_even
        && fits(&rows, width)
        && !(is_plain && !has_queens && rows.iter().all(|row| only_mark(&row.1) == Some(BLANK)))
    {
        rows.chunks(width).map(|rows| Piece::of(rows[0].0, draft(rows, wanted))).collect()
    } else if is_even
        && rows.len() > 2
        && rows.iter().all(|(_, row)| row.parts.len() > 1 && parts(row, rows.len()))
    {
        let n = rows.len();
        let mut cut: Vec<_> = rows.iter().map(|(line, row)| (*line, row.iter())).collect();
        let mut next =
            || cut.iter_mut().map(|(line, row)| (*line, row.take(n).collect())).collect::<Vec<_>>();
        (0..width / n).map(|_| Piece::of(line, draft(&next(), wanted))).collect()
    } else if is_even
        && side > 2
        && side * side == width
        && rows.iter().all(|(_, row)| {
            parts(row, side) && !row.parts.is_empty()
                || row.parts.len() <= 1 && row.count(is_queen) >= side - 1
        })
    {
        rows.iter().map(|(line, row)| Piece::of(*line, flat(*line, row, wanted))).collect()
    } else if is_plain && !has_queens && (rows.len() < 3 || rows.iter().all(|row| is_rule(&row.1)))
        || rows.len() == 1 && (width < 4 || !has_queens)
    {
        Vec::new()
    } else if let Some((at, (line, row))) =
        rows.iter().enumerate().find(|(_, (_, row))| row.width != rows[0].1.width)
    {
        let above = if at == 1 { "row above it has" } else { "rows above it have" };
        vec![Piece::fault(
            *line,
            format!("this row has {} squares, and the {above} {}", row.width, rows[0].1.width),
        )]
    } else {
        vec![Piece::fault(
            line,
            format!("the grid that starts here has {} rows of {width} squares", rows.len()),
        )]
    }
}

/// Whether a row may be a rule or padding, and no part of the board.
pub(super) fn is_rule(row: &Cells) -> bool {
    only_mark(row).is_some_and(|mark| {
        matches!(mark, '-' | '*' | '#' | '_' | '+' | '■' | BLANK) || mark == '.' && row.width == 3
    })
}

/// The board of n² marks in one run.
pub(super) fn flat(line: u64, row: &Cells, wanted: Wanted) -> Result<Draft> {
    let (n, mut cells) = (row.width.isqrt(), row.iter());
    draft(&(0..n).map(|_| (line, cells.by_ref().take(n).collect())).collect::<Vec<_>>(), wanted)
}

/// The board of a square of marks.
fn draft(rows: &[GridRow], wanted: Wanted) -> Result<Draft> {
    let (line, n) = (rows[0].0, rows.len());
    let mut census: Vec<(char, usize)> = Vec::new();
    for (line, cell, count) in
        rows.iter().flat_map(|(line, row)| row.runs.iter().map(|run| (*line, run.0, run.1)))
    {
        let mark = match cell {
            Cell::Mark(mark) => mark.to_ascii_lowercase(),
            Cell::Number(value) => return Err(malformed(line, format!("{value} does not belong in a grid"))),
            Cell::Other(c) => return Err(malformed(line, format!("{c:?} does not belong in a grid"))),
        };
        match census.iter_mut().find(|known| known.0 == mark) {
            Some(known) => known.1 += count,
            None => census.push((mark, count)),
        }
    }
    let of = |kind| {
        census.iter().copied().filter(move |(mark, _)| meaning(mark.to_ascii_uppercase()) == Some(kind))
    };
    let (has_queens, has_empties) = (of(Meaning::Queen).count() > 0, of(Meaning::Empty).count() > 0);
    let unclear = |mark: char| {
        let cause = "Use Q for a queen, . for an empty square, and # for a block";
        Err(malformed(
            line,
            format!("this grid does not show what {} means. {cause}", mark.to_ascii_uppercase()),
        ))
    };
    let (mut queen, mut blocks, mut assumptions) = (None, vec!['#'], Vec::new());
    let others: Vec<(char, usize)> = of(Meaning::Either).filter(|&(mark, _)| mark != '#').collect();
    if wanted == Wanted::Puzzles {
        for (mark, _) in others.into_iter().chain(of(Meaning::Shade)) {
            match mark {
                '*' | 'x' | '×' => {
                    blocks.push(mark);
                    assumptions.extend((!has_queens).then_some(Assumption::Block(mark)));
                }
                'o' | '○' | '+' | '•' if !has_empties => {}
                _ => return unclear(mark),
            }
        }
    } else if has_queens {
        // With no other mark for an empty square, the doubtful ones must be that.
        queen = others.iter().map(|other| other.0).find(|&mark| mark == '*' && has_empties);
        assumptions.extend(queen.map(Assumption::Queen));
    } else {
        let n_times: Vec<char> = others.iter().filter(|other| other.1 == n).map(|other| other.0).collect();
        queen = match (&others[..], &n_times[..]) {
            ([], _) => {
                rows.iter().all(|(_, row)| row.count(|cell| cell == Cell::Mark('#')) == 1).then_some('#')
            }
            (&[(mark, _)], _) | (_, &[mark]) => Some(mark),
            ([(mark, _), ..], _) => return unclear(*mark),
        };
        assumptions.extend(queen.filter(|&mark| mark == '#').map(Assumption::Queen));
    }
    if wanted == Wanted::Boards || queen == Some('#') {
        blocks.clear();
    }
    let squares = |test: &dyn Fn(char) -> bool| {
        let mut squares = Vec::new();
        for (row, (_, cells)) in (0..).zip(rows) {
            let mut start = 0;
            for &(cell, count) in &cells.runs {
                if matches!(cell, Cell::Mark(mark) if test(mark)) {
                    squares.extend((start..start + count).map(|column| Square::at(row, column as u32)));
                }
                start += count;
            }
        }
        squares
    };
    let queens = squares(&|mark| is_queen(Cell::Mark(mark)) || queen == Some(mark.to_ascii_lowercase()));
    let queens = Queens::Drawn {
        size: n as u32,
        queens,
        blocks: squares(&|mark| blocks.contains(&mark.to_ascii_lowercase())),
    };
    Ok(Draft { assumptions, ..Draft::new(line, Format::Grid, queens) })
}
