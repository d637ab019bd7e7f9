//! A grid or a matrix, a row to a line, with any borders and labels.

use crate::Format;
use crate::read::draft::Draft;
use crate::read::error::{ReadError, Result, ambiguous, malformed};
use crate::read::known::Known;
use crate::read::lines::{Gap, Input, Line};
use crate::read::marks::{BLANK, Mark, Marks};
use crate::read::piece::{Piece, Taken, nothing, refuse};
use crate::read::row::{Row, STRAY};
use crate::read::words::{Numbers, heading, item, stray};

pub(super) fn read(lines: &mut Input<'_>, known: &Known) -> Taken {
    let head = lines.peek(0)?;
    let labels = heading(&head.text).filter(|&count| count > 2 || head.numbers.is_none());
    let start = usize::from(labels.is_some());
    (start == 1 || head.is_rule() || row_of(&head, known).is_some()).then_some(())?;

    // The layout is judged from the first few rows that are more than one mark over and over.
    let (mut solid, mut plain, mut ahead): (Vec<Row>, Vec<Row>, usize) = (Vec::new(), Vec::new(), start);
    let mut has_plain = false;
    while solid.len() < 3
        && let Some(line) = lines.peek(ahead)
    {
        match row_of(&line, known) {
            Some(row) if row.plain().is_none() => solid.push(row),
            Some(row) if solid.is_empty() => {
                plain
                    .retain(|above| above.separator == row.separator && above.marks.len() == row.marks.len());
                let is_whole = plain.len() + 1 == row.marks.len()
                    && row.plain() != Some(BLANK)
                    && row.marks != ['-']
                    && row.marks != ['.'];
                if is_whole {
                    solid.push(row);
                    break;
                } else {
                    plain.push(row)
                }
            }
            Some(row) => has_plain |= !row.may_be_rule() || row.marks.len() == solid[0].marks.len(),
            None if !line.is_rule() => break,
            None => {}
        }
        ahead += 1;
        if solid.is_empty() && plain.len() > plain.last().map_or(0, |row| row.marks.len()) {
            break;
        }
    }
    let are_numbers = lines.peek(start).is_some_and(|line| Numbers::of(item(&line.text)).is_some());
    has_plain |=
        plain.last().zip(solid.first()).is_some_and(|(above, row)| above.marks.len() == row.marks.len());
    let Some(layout) = Layout::of(&solid, are_numbers, has_plain, known) else {
        let is_ruled =
            start == 0 && (head.is_rule() || row_of(&head, known).is_some_and(|row| row.plain().is_some()));
        return is_ruled.then(|| lines.take()).and_then(|_| nothing());
    };
    if labels.is_some_and(|count| count != layout.width && head.numbers.is_some()) {
        return None;
    }
    if layout.width == 1
        && solid.len() > 1
        && solid[0].marks != ['#']
        && solid.iter().any(|row| row.marks.len() == 1)
        && head.text.starts_with(' ')
    {
        while lines.take_with(|line| row_of(line, known)).is_some() {}
        return refuse(malformed(
            head.number,
            "this row has one square. Spaces are not squares: write . for an empty one",
        ));
    }
    lines.skip(start);
    let grid = layout.grid(lines, known);
    let mut pieces = vec![];
    if grid.is_err() {
        while lines
            .take_with(|line| {
                (line.gap == Gap::None && (line.is_rule() || Row::of(&line.text).is_some())).then_some(())
            })
            .is_some()
        {}
    } else {
        while let Some(extra) = lines.take_with(|line| layout.trailer(line)) {
            pieces.extend(extra);
        }
    }
    pieces.insert(0, grid.into());
    Some(pieces)
}

/// The line as a row, unless it is more likely a list or a ruled line.
fn row_of(line: &Line, known: &Known) -> Option<Row> {
    if let Some(numbers) = &line.numbers {
        let is_binary = match &numbers.values[..] {
            [_, inner @ .., _] => {
                numbers.is_even && inner.iter().all(|&value| value <= 1)
                    || inner.len() > 1 && inner.iter().all(|&value| value <= 1) && line.text.contains('|')
            }
            _ => true,
        };
        (is_binary && known.allows(Format::Grid)).then_some(())?;
    }
    let is_ruled = line.is_rule()
        && line.text.contains('-')
        && line.text.contains(['+', '|', ':'])
        && (line.text.contains("--") || !line.text.contains(' '));
    Row::of(&line.text).filter(|row| !is_ruled && (row.strays.is_empty() || !line.is_rule()))
}

/// How the rows of one grid are drawn.
struct Layout {
    separator: Option<char>,
    /// Whether there are labels on the left, and on the right.
    labels: [bool; 2],
    /// The mark of its empty squares, unless they are blank.
    empty: Option<char>,
    width: usize,
}

impl Layout {
    /// `None` if these rows start no grid.
    fn of(rows: &[Row], are_numbers: bool, has_plain: bool, known: &Known) -> Option<Self> {
        let first = rows.first()?;
        let labels = [0, 1].map(|end| {
            let steps_by = |step: i64| {
                rows.windows(2).all(|pair| {
                    pair[0].ends[end]
                        .zip(pair[1].ends[end])
                        .is_some_and(|(a, b)| i64::from(b) - i64::from(a) == step)
                })
            };
            let is_no_mark = |row: &Row| [row.marks.first(), row.marks.last()][end] == Some(&STRAY);
            rows.len() > 1 && (steps_by(1) || steps_by(-1)) && rows.iter().any(is_no_mark)
        });
        let mut layout = Self { separator: first.separator, labels, empty: None, width: 0 };
        let is_empty = |&mark: &char| mark != BLANK && Mark::of(mark) == Some(Mark::Empty);
        layout.empty = rows.iter().flat_map(|row| layout.squares(row)).copied().find(is_empty);
        layout.width = layout.squares(first).len();
        let is_clean = |row: &Row| !layout.squares(row).contains(&STRAY);
        let is_asked = matches!(known.format, Some(Format::Grid | Format::Matrix));
        let is_grid = match (are_numbers, layout.width) {
            (_, 0) => false,
            _ if is_asked => true,
            // Rows of two numbers are pairs, and one row of numbers is a list.
            (true, width) => {
                width > 2
                    && rows.len() > 1
                    && rows[..2].iter().all(is_clean)
                    && (first.separator.is_some() || rows.iter().any(|row| row.marks[0] == '0'))
            }
            (false, 1) => {
                matches!(first.marks[..], ['Q' | '♕' | '♛' | '_']) && rows.len() == 1
                    || rows.len() > 1
                    || known.wants_puzzles()
            }
            (false, width) if rows.len() > 1 => {
                rows[..2].iter().filter(|row| is_clean(row)).count() > usize::from(width < 4)
            }
            (false, width) => {
                is_clean(first)
                    && (has_plain || width > 3 && first.marks.iter().any(|mark| "Q♕♛".contains(*mark)))
            }
        };
        is_grid.then_some(layout)
    }

    /// The row's marks, without its labels, or the blank cells around a grid that has marks for its empty squares.
    fn squares<'a>(&self, row: &'a Row) -> &'a [char] {
        let is_margin = |mark: &&char| **mark == BLANK && self.empty.is_some();
        let all = &row.marks[row.marks.iter().take_while(is_margin).count()..];
        let all = &all[..all.len() - all.iter().rev().take_while(is_margin).count()];
        all.get(self.labels[0].into()..all.len().saturating_sub(self.labels[1].into())).unwrap_or_default()
    }

    /// Whether a row of one mark is drawn as the others are, and so is no ruled line.
    fn takes_plain(&self, row: &Row, mark: char) -> bool {
        let is_its_mark = Mark::of(mark) != Some(Mark::Empty)
            || self.empty.map_or(mark == BLANK || self.separator != Some('|'), |empty| empty == mark);
        row.separator == self.separator
            && is_its_mark
            && !self.labels[0]
            && (row.marks.len() == self.width || !row.may_be_rule())
    }

    fn grid(&self, lines: &mut Input<'_>, known: &Known) -> Result<Draft> {
        // Each row with its line. The first `doubtful` of them may be ruled lines.
        let (mut rows, mut doubtful, mut width): (Vec<(u64, Marks)>, usize, usize) =
            (Vec::new(), 0, self.width);
        let (mut ends_doubtfully, mut has_spare, mut first_gap) =
            (false, self.empty.is_none() && self.separator != Some('|'), None);
        while rows.len() - doubtful < width
            && let Some(line) = lines.peek(0)
        {
            let is_whole = rows.len() >= width || has_spare && rows.len() + 1 == width && first_gap.is_none();
            let row = row_of(&line, known)
                .or_else(|| Row::of(&line.text).filter(|_| !line.is_rule() && !rows.is_empty()));
            if line.gap == Gap::Blank && is_whole && rows.len() > doubtful || row.is_none() && !line.is_rule()
            {
                break;
            }
            let Some(row) = row.filter(|row| row.plain().is_none_or(|mark| self.takes_plain(row, mark)))
            else {
                lines.take();
                continue;
            };
            let squares = self.squares(&row);
            if squares.len() != width && line.gap == Gap::Blank && !rows.is_empty() {
                break;
            }
            lines.take();
            if squares.contains(&STRAY) {
                let cell = row.strays.iter().find(|(at, _)| *at > 0 || !self.labels[0]);
                return Err(stray(line.number, cell.map_or("", |(_, cell)| cell)));
            }
            if squares.len() != width {
                let cause = format!(
                    "this row has {} squares, and the rows {} it have {width}",
                    squares.len(),
                    if rows.is_empty() { "below" } else { "above" }
                );
                return Err(malformed(line.number, cause));
            }
            // A separator at the end of every row looks like one more column, all blank.
            has_spare &= squares.last() == Some(&BLANK);
            first_gap = first_gap.or((line.gap == Gap::Blank && rows.len() > doubtful).then_some(rows.len()));
            ends_doubtfully = row.may_be_rule();
            doubtful += usize::from(ends_doubtfully && doubtful == rows.len() && doubtful + 1 < width);
            rows.push((line.number, Marks::of(squares)));
        }
        if rows.len() > width && rows.len() - doubtful == width && !ends_doubtfully {
            rows.drain(..doubtful);
        }
        width -= usize::from(has_spare && rows.len() + 1 == width && doubtful == 0 && width > 2);
        let line = rows.first().map_or(0, |(line, _)| *line);
        let mut is_solid = |at| {
            lines.peek(at).is_some_and(|next| {
                next.gap == Gap::None
                    && row_of(&next, known)
                        .is_some_and(|row| row.separator == self.separator && row.plain().is_none())
                    && heading(&next.text).is_none()
            })
        };
        // A grid that is a row short would otherwise borrow the first row of the next.
        let height = match first_gap {
            _ if width <= 2 || !is_solid(0) => rows.len(),
            Some(height) => height,
            None => {
                rows.len()
                    + usize::from(
                        !is_solid(1)
                            && lines
                                .peek(1)
                                .is_none_or(|next| Row::of(&next.text).is_none_or(|row| row.may_be_rule())),
                    )
            }
        };
        if height != width {
            return Err(not_square(line, height, width));
        }
        Marks::joined(rows.into_iter().map(|(_, marks)| marks), width).resolve(width, known.wanted, line)
    }

    /// Takes the border and the labels under a grid, and refuses an empty row too many.
    fn trailer(&self, line: &Line) -> Option<Option<Piece>> {
        (line.gap == Gap::None && self.width > 2).then_some(())?;
        let row = Row::of(&line.text);
        if row.as_ref().is_some_and(|row| {
            row.plain().is_some_and(|mark| self.takes_plain(row, mark)) && !row.may_be_rule()
        }) {
            let cause = format!("this row is one too many for a grid {} squares wide", self.width);
            return Some(Some(Piece::Error(malformed(line.number, cause))));
        }
        let is_border = line.is_rule()
            && row.is_none_or(|row| row.may_be_rule() || !row.strays.is_empty() || line.text.contains("--"));
        (is_border || heading(&line.text) == Some(self.width) && !line.text.contains('[')).then_some(None)
    }
}

fn not_square(line: u64, height: usize, width: usize) -> ReadError {
    let rows = if height == 1 { "row" } else { "rows" };
    let cause =
        format!("the grid that starts here has {height} {rows} of {width} squares, and a board is square");
    if width > 9 && width.isqrt().pow(2) == width {
        ambiguous(line, cause + ". If each row is a whole matrix, give n with --size")
    } else {
        malformed(line, cause)
    }
}
