//! A grid or a matrix, a row to a line, with any borders and labels.

use crate::read::form::*;
use crate::read::layout::Layout;
use crate::read::marks::{BLANK, Marks};
use crate::read::row::{Row, STRAY};

pub(super) fn read(lines: &mut Input<'_>, known: &Known) -> Taken {
    let head = lines.peek(0)?;
    let is_heading =
        |count: &usize| head.numbers.as_ref().is_none_or(|all| *count > 2 && all.bracket.is_none());
    let labels = heading(&head.text).filter(is_heading);
    let start = usize::from(labels.is_some());
    let (rows, has_plain) = first_rows(lines, start, known);
    let are_numbers = !rows.is_empty() && Numbers::of(item(&lines.peek(start)?.text)).is_some();
    let Some(layout) =
        Layout::of(&rows).filter(|layout| is_grid(layout, &rows, are_numbers, has_plain, known))
    else {
        let is_rule =
            |line: &Line| line.is_rule() || row_of(line, known).is_some_and(|row| row.plain().is_some());
        return lines.take_if(|line| line.numbers.is_none() && is_rule(line)).and_then(|_| nothing());
    };
    // A lone `q` over numbers heads their column.
    (layout.width > 1 || lines.peek(1).is_none_or(|next| next.numbers.is_none() || are_numbers))
        .then_some(())?;
    // Numbers that count up are a list, unless they label the columns, or the rows have labels too.
    let is_doubtful = head.numbers.is_some() && labels.is_some_and(|count| count != layout.width);
    (!is_doubtful || layout.labels[0]).then_some(())?;
    lines.skip(start);
    let grid = match layout.width == 1 && rows.len() > 1 && head.text.starts_with(' ') {
        true => Err(malformed(
            lines.take()?.number,
            "this row has one square. Spaces are not squares: write . for an empty one",
        )),
        false => take_rows(&layout, lines, known),
    };
    if grid.is_err() {
        lines.skip_while(|line| line.gap == Gap::None && (line.is_rule() || Row::of(&line.text).is_some()));
    }
    let mut pieces = Vec::from_iter(is_doubtful.then_some(Piece::Skipped(head.number)));
    pieces.push(grid.into());
    // The border and the labels under it, and any empty row too many.
    while let Some(line) = lines.peek(0).filter(|line| {
        layout.width > 2 && (line.gap == Gap::None || line.numbers.is_some() && line.text.starts_with(' '))
    }) {
        let row = Row::of(&line.text).filter(|row| row.plain().is_some() && !row.may_be_rule());
        if row.as_ref().is_some_and(|row| !layout.is_rule(row)) {
            let cause = format!("this row is one too many for a grid {} squares wide", layout.width);
            pieces.push(Piece::Error(malformed(line.number, cause)));
        } else if !(line.is_rule() && row_of(&line, known).is_none_or(|row| row.may_be_rule())
            || heading(&line.text) == Some(layout.width) && !line.text.contains('['))
        {
            break;
        }
        lines.take();
    }
    Some(pieces)
}

/// The line as a row, unless it is more likely a list or a ruled line.
fn row_of(line: &Line, known: &Known) -> Option<Row> {
    if let Some(numbers) = &line.numbers {
        let is_binary = numbers.values.iter().skip(1).rev().skip(1).all(|&value| value <= 1);
        (is_binary && known.allows(Format::Grid)).then_some(())?;
        // `0, 0, 0 1` lacks one comma.
        if !numbers.is_even
            && line.text.matches(',').count() + 2 == numbers.values.len()
            && !line.text.contains([';', '|', '/', '\n'])
        {
            return Row::of(&words(&line.text).collect::<Vec<_>>().join(","));
        }
        (numbers.is_even || line.text.contains('|')).then_some(())?;
    }
    let (row, text) = (Row::of(&line.text)?, &line.text);
    let has_corners =
        text.contains('-') && text.contains(['+', '|', ':']) && (text.contains("--") || !text.contains(' '));
    let is_border = (has_corners || !row.strays.is_empty()) && line.is_rule();
    (!is_border).then_some(row)
}

/// The first three rows that are more than one mark over and over, and whether such plain rows stand by them.
/// A whole grid of plain rows gives one of those.
fn first_rows(lines: &mut Input<'_>, start: usize, known: &Known) -> (Vec<Row>, bool) {
    let (mut solid, mut plain): (Vec<Row>, Vec<Row>) = (Vec::new(), Vec::new());
    let mut rules = 0;
    for line in (start..).map_while(|at| lines.peek(at)) {
        let row = row_of(&line, known).inspect(|_| rules = 0);
        match row {
            Some(row) if row.plain().is_none() => solid.push(row),
            Some(row) => {
                plain.retain(|above| {
                    !solid.is_empty()
                        || above.separator == row.separator && above.marks.len() == row.marks.len()
                });
                if solid.is_empty() && plain.len() + 1 == row.marks.len() {
                    let is_rule = row.plain() == Some(BLANK) || matches!(row.marks[..], ['-' | '.']);
                    return (Vec::from_iter((!is_rule).then_some(row)), true);
                }
                plain.push(row);
            }
            None if line.is_rule() && rules < 8 => rules += 1,
            None => break,
        }
        if solid.len() == 3 {
            break;
        }
    }
    let has_plain = solid.first().is_some_and(|row| {
        plain.iter().any(|plain| plain.marks.len() == row.marks.len() || !plain.may_be_rule())
    });
    (solid, has_plain)
}

/// Whether rows of marks are a grid, and not lists, pairs, or words that happen to be made of marks.
fn is_grid(layout: &Layout, rows: &[Row], are_numbers: bool, has_plain: bool, known: &Known) -> bool {
    let clean = rows.iter().take_while(|row| !layout.squares(row).contains(&STRAY)).count();
    let has_queen = rows[0].marks.iter().any(|&mark| "Q♕♛".contains(mark));
    let has_one_1 = |row: &Row| layout.squares(row).iter().filter(|&&mark| mark == '1').count() == 1;
    match layout.width {
        _ if matches!(known.format, Some(Format::Grid | Format::Matrix)) => true,
        // One number a line may start 10, 100. A matrix without spaces has a row with a leading 0.
        _ if are_numbers && layout.separator.is_none() && rows.iter().all(|row| row.marks[0] == '1') => false,
        width if are_numbers => width > 2 && (clean == 3 || clean == 2 && rows[..2].iter().all(has_one_1)),
        1 => has_queen || rows[0].marks == ['_'] || known.wants_puzzles(),
        width if rows.len() > 1 => {
            clean > 1 || width > 3 && (clean == 1 || !layout.squares(&rows[1]).contains(&STRAY))
        }
        width => clean == 1 && (has_plain || width > 3 && has_queen),
    }
}

fn take_rows(layout: &Layout, lines: &mut Input<'_>, known: &Known) -> Result<Draft> {
    // Each row with its line. The first `doubtful` of them may be ruled lines.
    let (mut rows, mut doubtful, mut width): (Vec<(u64, Marks)>, usize, usize) =
        (Vec::new(), 0, layout.width);
    let (mut ends_doubtfully, mut first_gap) = (false, None);
    // A separator at the end of every row looks like one more column, all blank.
    let mut has_spare = layout.empty.is_none() && layout.separator != Some('|');
    while rows.len() - doubtful < width
        && let Some(line) = lines.peek(0)
    {
        let row = row_of(&line, known)
            .or_else(|| Row::of(&line.text).filter(|_| !line.is_rule() && !rows.is_empty()));
        let is_apart = line.gap == Gap::Blank && rows.len() > doubtful;
        let is_whole = rows.len() >= width || has_spare && rows.len() + 1 == width && first_gap.is_none();
        if is_apart && is_whole || row.is_none() && !line.is_rule() {
            break;
        }
        let row = row.filter(|row| !layout.is_rule(row));
        if is_apart && row.as_ref().is_some_and(|row| layout.squares(row).len() != width) {
            break;
        }
        lines.take();
        let Some(row) = row else { continue };
        let squares = layout.squares(&row);
        if let Some((_, cell)) = row
            .strays
            .iter()
            .find(|(at, _)| *at > 0 || !layout.labels[0])
            .filter(|_| squares.contains(&STRAY))
        {
            return Err(stray(line.number, cell));
        }
        if squares.len() != width {
            let (count, side) = (squares.len(), if rows.is_empty() { "below" } else { "above" });
            return Err(malformed(
                line.number,
                format!("this row has {count} squares, and the rows {side} it have {width}"),
            ));
        }
        has_spare &= squares.last() == Some(&BLANK);
        first_gap = first_gap.or(is_apart.then_some(rows.len()));
        ends_doubtfully = row.may_be_rule();
        doubtful += usize::from(ends_doubtfully && doubtful == rows.len() && doubtful + 1 < width);
        rows.push((line.number, Marks::of(squares)));
    }
    if rows.len() - doubtful == width && !ends_doubtfully {
        rows.drain(..doubtful);
    }
    width -= usize::from(has_spare && rows.len() + 1 == width && doubtful == 0 && width > 2);

    let mut below = |at| {
        let line = lines.peek(at).filter(|line| line.gap == Gap::None && heading(&line.text).is_none())?;
        row_of(&line, known).filter(|row| row.separator == layout.separator && !row.may_be_rule())
    };
    let height = match first_gap {
        _ if width <= 2 || below(0).is_none_or(|row| row.plain().is_some() || row.marks.len() < 3) => {
            rows.len()
        }
        // A grid that is a row short would otherwise borrow the first row of the next.
        Some(height) => height,
        None => rows.len() + usize::from(below(1).is_none()),
    };
    let line = rows.first().map_or(0, |(line, _)| *line);
    if height != width {
        let rows = if height == 1 { "row" } else { "rows" };
        let hint = if width > 9 && width.isqrt().pow(2) == width {
            ". If each row is a whole matrix, give n with --size"
        } else {
            ""
        };
        return Err(malformed(
            line,
            format!(
                "the grid that starts here has {height} {rows} of {width} squares, and a board is square{hint}"
            ),
        ));
    }
    Marks::joined(rows.into_iter().map(|(_, marks)| marks), width).resolve(width, known.wanted, line)
}
