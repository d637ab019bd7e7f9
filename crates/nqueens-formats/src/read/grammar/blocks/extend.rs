//! A line of marks, numbers or squares either extends the run above it, or starts a new one.

use super::{Blocks, HELD};
use crate::Format;
use crate::read::grammar::arrays::Row;
use crate::read::grammar::line::{self, SquaresLine};
use crate::read::grammar::marks::Cells;
use crate::read::grammar::piece::Piece;
use crate::read::grammar::run::{Column, Run};
use crate::read::grammar::squares::Form;
use crate::read::grammar::token::Tokens;
use crate::read::grammar::{grid, named};

impl Blocks {
    pub(super) fn marks(&mut self, number: u64, row: Cells) {
        match &mut self.run {
            Run::Marks(..) => {}
            _ => {
                let mut above = match std::mem::take(&mut self.run) {
                    Run::Numbers(rows) => rows,
                    Run::Column(column) if column.values.len() == 1 && column.is_packed() => {
                        vec![column.digits(0)]
                    }
                    run => {
                        self.run = run;
                        Vec::new()
                    }
                };
                // Rows of zeros may start a grid of Q and 0.
                let from = above
                    .iter()
                    .rposition(|it| it.values.len() != row.width || it.values.iter().any(|&value| value > 0))
                    .map_or(0, |at| at + 1);
                let rows = above.drain(from..).map(|it| it.cells()).collect();
                above.pop_if(|last| {
                    last.is_ruler()
                        && (last.is_bare || last.is_packed)
                        && (last.values.len()..last.values.len() + 3).contains(&row.width)
                });
                if !above.is_empty() {
                    self.run = Run::Numbers(above);
                }
                self.flush();
                (self.run, self.is_after_gap) = (Run::Marks(rows, false), false);
            }
        }
        if let Run::Marks(rows, has_gap) = &mut self.run {
            *has_gap |= self.is_after_gap;
            rows.push((number, row));
            if rows.len() >= HELD && rows.len().is_multiple_of(rows[0].1.width.max(1)) {
                self.flush();
            }
        }
    }

    pub(super) fn numbers(&mut self, mut row: Row, place: Option<u32>, text: &str, ruler: Option<usize>) {
        let (size, width) = (self.size(), row.values.len());
        let start = text.find(|c: char| c.is_ascii_digit()).unwrap_or(0);
        let axis = line::label(text)
            .and_then(|(label, _)| named::axis(label))
            .or_else(|| named::axis(text.split_once(" = ")?.0))
            .or_else(|| named::axis(text.strip_prefix('|')?.split('|').next()?.trim_matches([' ', '*'])));
        let (place, other_axis) = (place.or(self.next_column), std::mem::replace(&mut self.axis, axis));
        match &mut self.run {
            // The numbers under a grid, or a row of it.
            Run::Marks(rows, _)
                if row.is_ruler()
                    && row.is_bare
                    && rows.last().is_some_and(|last| (width..width + 3).contains(&last.1.width)) =>
            {
                return self.flush();
            }
            Run::Marks(rows, _)
                if rows.last().is_some_and(|last| last.1.width == width && !grid::is_rule(&last.1))
                    && !grid::is_full(rows) =>
            {
                return self.marks(row.line, row.cells().1);
            }
            // A header such as `q1 q2 q3 q4`.
            Run::Squares(_, line)
                if line.squares.only(Form::Name).is_some_and(|names| {
                    names.len() > 4
                        && (names.len() / 2 == width || names.len() / 2 + 1 == width)
                        && names.chunks(2).is_sorted_by(|a, b| a[0].wrapping_add(1) == b[0] && a[1] == b[1])
                }) =>
            {
                self.indexed = Some(line.squares.count());
                self.run = Run::None;
            }
            Run::Numbers(rows) => match rows.last_mut() {
                Some(last)
                    if place.is_some_and(|place| {
                        place as usize == last.values.len() + 1
                            && (self.next_column.is_some() || width <= last.values.len())
                    }) =>
                {
                    return last.values.extend(row.values);
                }
                Some(last)
                    if axis.is_some()
                        && other_axis == axis.map(|is_row| !is_row)
                        && last.values.len() == width =>
                {
                    let mut line = SquaresLine { is_closed: true, ..SquaresLine::default() };
                    let pairs = last
                        .values
                        .iter()
                        .zip(&row.values)
                        .map(|(&a, &b)| if axis == Some(true) { [b, a] } else { [a, b] });
                    pairs.for_each(|pair| line.squares.add("", Form::Square, pair));
                    let number = rows.pop().map_or(row.line, |last| last.line);
                    self.flush();
                    self.run = Run::Squares(number, line);
                    return self.flush();
                }
                Some(last) if ruler.is_some_and(|at| at > start) && last.values.len() + 1 == width => {
                    self.indexed = rows.pop().map(|ruler| ruler.values.len())
                }
                _ => {}
            },
            _ => {}
        }
        if self.indexed.is_some_and(|columns| columns + 1 == width)
            || row.is_bare && is_set_apart(text, width)
        {
            row.values.remove(0);
        }
        let is_wrapped = |rows: &[Row]| {
            size.is_some_and(|n| {
                rows.last().is_some_and(|last| last.values.len() < n && last.values.len() > 2)
            })
        };
        let is_pair = row.values.len() == 2
            && !matches!(self.known.format, Some(Format::List | Format::Matrix | Format::Grid));
        if is_pair && place.is_none() && !matches!(&self.run, Run::Numbers(rows) if is_wrapped(rows)) {
            let mut line = SquaresLine::default();
            line.squares.add("", Form::LoosePair, [row.values[0], row.values[1]]);
            return self.squares(row.line, line, None, false, text);
        }
        self.ruler = (row.is_ruler()
            && start > 0
            && !text[..start].contains(|c: char| c.is_alphanumeric() || "[({".contains(c)))
        .then_some(start);
        let is_drawn = row.values.len() > 256 && row.is_binary();
        if let Run::Numbers(rows) = &mut self.run
            && is_drawn
            && let [first] = &rows[..]
            && first.values.len() == width
            && first.is_binary()
        {
            // A wide matrix is held as marks, which take far less memory.
            self.run = Run::Marks(vec![first.cells()], false);
            return self.marks(row.line, row.cells().1);
        }
        if !matches!(self.run, Run::Numbers(_)) {
            self.flush();
            self.run = Run::Numbers(Vec::new());
        }
        let Run::Numbers(rows) = &mut self.run else { return };
        let is_list =
            !row.is_binary() && size.is_none_or(|n| width >= n) && place.is_none() && self.ruler.is_none();
        rows.push(row);
        if is_list
            && rows.len() * width >= HELD * 16
            && rows.len() != width.saturating_sub(1)
            && width > 0
            && rows[rows.len() - 1].values[1..].iter().any(|&value| value > 1)
        {
            self.flush();
        }
    }

    pub(super) fn lone(&mut self, number: u64, value: Result<(u32, u8), String>) {
        let size = self.size();
        match (&mut self.run, &value) {
            (Run::Numbers(rows), &Ok((value, _)))
                if self.next_column.is_some()
                    || size.is_some_and(|n| rows.last().is_some_and(|last| last.values.len() < n))
                        && !self.is_after_gap =>
            {
                let row = Row { is_bare: true, ..Row::new(number, vec![value]) };
                return match rows
                    .last_mut()
                    .filter(|last| self.next_column == Some(last.values.len() as u32 + 1))
                {
                    Some(last) => last.values.push(value),
                    None => rows.push(row),
                };
            }
            (Run::Marks(rows, _), &Ok(place))
                if place.1 > 1
                    && rows.last().is_some_and(|last| {
                        last.1.width == usize::from(place.1) && !grid::is_rule(&last.1)
                    }) =>
            {
                let row =
                    Column { values: vec![place.0], places: vec![(number, place.1)], ..Column::default() }
                        .digits(0);
                return if row.is_ruler() || grid::is_full(rows) && !row.is_binary() {
                    self.flush()
                } else {
                    self.marks(number, row.cells().1)
                };
            }
            (Run::Column(_), _) => {}
            // The heading `q` over a column.
            (Run::Marks(rows, _), _) if matches!(&rows[..], [(_, row)] if row.width == 1) => {
                self.run = Run::Column(Column { line: number, ..Column::default() })
            }
            _ => {
                self.flush();
                self.run = Run::Column(Column { line: number, ..Column::default() });
            }
        }
        let Run::Column(column) = &mut self.run else { return };
        match value {
            Ok((value, width)) => {
                column.values.push(value);
                column.places.extend((column.values.len() <= HELD).then_some((number, width)));
            }
            Err(cause) => _ = column.fault.get_or_insert_with(|| Piece::fault(number, cause)),
        }
        let is_board = |column: &Column, at| {
            let row = column.digits(at);
            row.values.len() > 3
                && row.values.len() == usize::from(column.places[0].1)
                && row.values.iter().all(|&digit| digit as usize <= row.values.len())
        };
        if column.values.len() == HELD
            && (0..HELD).filter(|&at| is_board(column, at)).count() > HELD - HELD / 16
        {
            self.flush();
        }
    }

    pub(super) fn squares(
        &mut self,
        number: u64,
        mut line: SquaresLine,
        sheet_number: Option<u32>,
        states_size: bool,
        text: &str,
    ) {
        let size = self.size();
        let (is_full, count) = (line.squares.is_full(size), line.squares.count());
        let starts_anew =
            line.is_closed || count > 1 && line::label(text).is_some() || states_size && count > 0;
        if let Run::Squares(_, above) = &mut self.run
            && !starts_anew
        {
            let was_full = above.is_bracketed;
            if !is_full && !was_full {
                above.has_words |= line.has_words;
                return above.squares.absorb(line.squares);
            }
            if is_full != was_full && !line.has_words && !above.has_words {
                above.squares.absorb(line.squares);
                above.squares.fault = Some(
                    "these lines of squares may be one board or two. Put each board in brackets".to_owned(),
                );
                return;
            }
        }
        self.flush();
        self.number = sheet_number.filter(|_| is_full).or(self.number);
        // A line that is a whole board is as good as one in brackets.
        line.is_bracketed = is_full || states_size && !line.has_words;
        let is_closed = line.is_closed;
        self.run = Run::Squares(number, line);
        if is_closed || states_size && text.contains([':', '[']) && !text.trim_end().ends_with(',') {
            self.flush();
        }
    }
}

/// Whether a wide gap sets the first of a line's numbers apart from the others, as an index.
fn is_set_apart(text: &str, count: usize) -> bool {
    let mut tokens = Tokens::new(text);
    let mut gaps = std::iter::from_fn(|| {
        let (before, token) = (tokens.at, tokens.next());
        token.number().map(|_| token.start - before + 4 * text[before..token.start].matches('\t').count())
    });
    (5..64).contains(&count)
        && text.contains(['\t', ' '])
        && gaps.nth(1).is_some_and(|first| first > 3 && gaps.max().is_some_and(|most| first > most + 2))
}
