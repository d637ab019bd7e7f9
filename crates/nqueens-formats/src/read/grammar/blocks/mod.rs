//! Cuts a text into blocks of lines, by their shapes alone, and makes the pieces of each.

mod extend;
mod own_syntax;
mod roster;

use self::roster::{NO_BOARD, Roster};
use super::arrays::Row;
use super::brackets::{Joiner, object_quote};
use super::line::{self, Part, Shape, SquaresLine};
use super::parameters::Header;
use super::phrase::Hints;
use super::piece::{Piece, PieceKind, Usual, decide};
use super::run::{Column, Run, lone_digit};
use super::squares::Form;
use super::{grid, group, markup};
use crate::read::draft::{Queens, Stated};
use crate::read::known::{Known, Wanted};

/// How many rows of a long run are held before its boards are made.
const HELD: usize = 1024;

/// The pieces of a text that is at hand.
pub(in crate::read) fn pieces_of(text: &str, first_line: u64, known: Known) -> Vec<Piece> {
    let (size, mut blocks) = (known.size, Blocks::new(known));
    (first_line..).zip(text.lines()).for_each(|(number, line)| blocks.push(number, line));
    blocks.finish();
    decide(&mut blocks.pieces, size, &mut Usual::default());
    blocks.pieces
}

#[derive(Debug, Default)]
pub(in crate::read) struct Blocks {
    /// What has been made, for the caller to take.
    pub(in crate::read) pieces: Vec<Piece>,
    known: Known,
    joiner: Joiner,
    run: Run,
    /// Whether the line before was a gap.
    is_after_gap: bool,
    /// How many lines were no gaps, and whether any of them was words.
    lines: u64,
    has_words: bool,
    /// The size that a line of its own states for all the boards below it.
    stated: Option<Stated>,
    last_size: Option<usize>,
    /// The number that a title gives the next board.
    number: Option<u32>,
    table: Option<Header>,
    /// The width of a ruler over rows that each start with an index, and where the last ruler began on its line.
    indexed: Option<usize>,
    ruler: Option<usize>,
    /// The axis that labels the last row, as in `Row: 1 2 3 4`.
    axis: Option<bool>,
    /// MATLAB prints a long row in parts, and says at which column the next one starts.
    next_column: Option<u32>,
    /// A solver's log: its comments start with `c`, and so many lines of constraints are still to come.
    is_dimacs: bool,
    constraints_ahead: u32,
    parameters: Vec<(String, String, u64)>,
    /// In a puzzle, the line that makes plain squares doubtful, and whether any have been read since the last size.
    foreign_words: Option<u64>,
    has_plain_squares: bool,
    roster: Roster,
    /// The line that says (column, row) after the last pairs were read the other way.
    late_axes: Option<u64>,
    ends_in_pairs: bool,
}

impl Blocks {
    pub(in crate::read) fn new(known: Known) -> Self {
        Self { known, ..Self::default() }
    }

    pub(in crate::read) fn anew(&self) -> Self {
        Self::new(self.known.clone())
    }

    /// Whether the next line is an object, or a part of one.
    pub(in crate::read) fn is_in_object(&self, line: &str) -> bool {
        self.joiner.is_in_object()
            || self.joiner.awaits_key(line)
            || object_quote(line.trim_start_matches(['[', ',', ' ', '\t'])).is_some()
    }

    pub(in crate::read) fn is_column_first(&self) -> bool {
        self.known.column_first
    }

    /// The size that the text has stated, unless the task has one.
    pub(in crate::read) fn stated_size(&self) -> Option<Stated> {
        self.stated.filter(|_| self.known.size.is_none())
    }

    pub(in crate::read) fn has_words(&self) -> bool {
        self.has_words
    }

    /// The numbers so far of a list that has one a line, once it is long enough to be read in bulk.
    pub(in crate::read) fn long_column(&mut self) -> Option<&mut Vec<u32>> {
        match &mut self.run {
            Run::Column(column) if column.values.len() > HELD => Some(&mut column.values),
            _ => None,
        }
    }

    pub(in crate::read) fn push(&mut self, number: u64, line: &str) {
        let trimmed = line.trim();
        if self.joiner.is_idle()
            && trimmed.ends_with('}')
            && object_quote(trimmed) == Some(b'"')
            && !trimmed.contains("}, {")
            && !trimmed.contains("} {")
            && !trimmed.contains("}{")
            && !group::is_named_values(trimmed)
        {
            self.flush();
            self.lines += 1;
            return self.add(Piece::new(number, PieceKind::Object(trimmed.to_owned())));
        }
        if !self.joiner.is_in_object() && self.is_comment(trimmed) {
            self.has_words = true;
            if self.joiner.is_idle()
                && self.run.is_finished(self.size())
                && !matches!(self.run, Run::Xml(..) | Run::Model(..))
            {
                self.flush();
            }
            if line::states_column_first(trimmed) {
                self.order_axes(true, number);
            }
            return;
        }
        let line = match self.known.wanted {
            Wanted::Puzzles if !trimmed.contains('"') => {
                [" %", " //", " $"].iter().fold(line, |line, sign| line.split(sign).next().unwrap_or(line))
            }
            _ => line,
        };
        let is_object = self.joiner.is_in_object()
            || line.contains('{')
                && line.match_indices('{').any(|(at, _)| object_quote(&line[at..]).is_some())
            || self.joiner.awaits_key(line);
        let plain = if is_object { line.into() } else { markup::plain(line) };
        let is_split = plain.contains('\n');
        for line in plain.split('\n').filter(|line| !is_split || !line.trim().is_empty()) {
            if self.joiner.wants(line) {
                self.joiner
                    .push(number, line)
                    .into_iter()
                    .flatten()
                    .for_each(|(number, text)| self.line(number, &text));
            } else {
                self.line(number, line);
            }
        }
    }

    pub(in crate::read) fn finish(&mut self) {
        if let Some((number, text)) = self.joiner.take() {
            self.line(number, &text);
        }
        if let Run::Column(Column { line, values, .. }) = &self.run
            && let [value @ (0 | 1)] = values[..]
            && self.lines == 1
        {
            self.add(lone_digit(*line, value, &self.known));
            self.run = Run::None;
        }
        self.flush();
        self.end_parameters();
        if let Some(line) = self.late_axes.take() {
            if let Some(at) = self.pieces.iter().rposition(|piece| matches!(piece.kind, PieceKind::Board(_)))
            {
                self.pieces.remove(at);
            }
            self.pieces.push(Piece::fault(
                line,
                "this gives the order of the axes after the squares. Put it before them",
            ));
        }
        self.pieces.extend(self.roster.open_label.take().map(|line| Piece::fault(line, NO_BOARD)));
    }

    fn size(&self) -> Option<usize> {
        self.stated
            .filter(|stated| !stated.is_title)
            .map(|stated| stated.n)
            .or(self.known.size)
            .map(|n| n as usize)
    }

    fn flush(&mut self) {
        let run = std::mem::take(&mut self.run);
        let is_lone_mark =
            matches!(&run, Run::Marks(rows, _) if matches!(&rows[..], [(_, row)] if row.width == 1));
        if !(matches!(run, Run::None) || is_lone_mark && self.has_words) {
            run.pieces(self.size(), &self.known).into_iter().for_each(|piece| self.add(piece));
        }
    }

    fn add(&mut self, mut piece: Piece) {
        if let PieceKind::Board(draft) | PieceKind::Unsure(_, draft) = &mut piece.kind {
            // The task's size counts for more than a title, and in a reply for more than any words.
            let binds =
                |stated: &Stated| self.known.size.is_none() || !stated.is_title && !self.known.is_reply;
            let is_meant = |stated: &Stated| !stated.is_title || self.known.wanted != Wanted::Puzzles;
            draft.stated = self.stated.filter(binds).filter(is_meant).or(draft.stated);
            let is_plain = matches!(draft.queens, Queens::Pairs(_) | Queens::Names(_));
            self.has_plain_squares |= is_plain;
            (self.ends_in_pairs, self.late_axes) = (matches!(draft.queens, Queens::Pairs(_)), None);
            if let Some(line) = self.foreign_words.filter(|_| is_plain) {
                piece = doubtful_givens(line);
            }
        }
        if let PieceKind::Board(draft) = &piece.kind {
            self.last_size = Some(draft.rows());
        }
        if !matches!(piece.kind, PieceKind::Mention(_) | PieceKind::Remark) {
            self.end_parameters();
            piece.number = piece.number.or(self.number.take());
        }
        self.pieces.push(piece);
    }

    fn line(&mut self, number: u64, text: &str) {
        let starts_with_list =
            matches!(text.as_bytes(), [b'[', b'0'..=b'9', ..]) && self.parameters.is_empty();
        if !starts_with_list && self.take_special(number, text) {
            self.lines += 1;
            return;
        }
        let (mut shape, hints) = match self.table.and_then(|header| header.square(text)) {
            Some(square) => {
                let mut line = SquaresLine::default();
                square.map_or_else(|cause| line.squares.fault = Some(cause.to_owned()), drop);
                square.into_iter().for_each(|square| line.squares.add("", Form::Square, square));
                (Shape::Squares(line), Hints::default())
            }
            None => line::shape(text, number, &self.known, [self.size(), self.last_size]),
        };
        // A rule of dashes is a row only in a grid.
        if matches!(&shape, Shape::Marks(row) if grid::is_rule(row))
            && !matches!(self.run, Run::Marks(..))
            && (self.table.is_some()
                || matches!(self.run, Run::Numbers(_) | Run::Column(_)) && !self.run.is_finished(self.size())
                || self.ruler.is_some()
                || self.may_go_on())
        {
            shape = Shape::Gap;
        }
        let before = self.stated;
        self.take_hints(hints, number, &shape, text);
        if matches!(shape, Shape::Gap) {
            if self.run.is_finished(self.size()) && self.ruler.is_none() && !self.may_go_on() {
                self.flush();
            }
            self.is_after_gap = true;
            self.roster.end_paragraph();
            return;
        }
        self.lines += 1;
        let has_data = !matches!(shape, Shape::Words);
        if !matches!(shape, Shape::Squares(_)) {
            self.table = None;
        }
        let sheet_number = if starts_with_list { None } else { line::sheet_number(text) };
        let is_remark = self.call_roll(number, if starts_with_list { "" } else { text }, &shape);
        let ruler = self.ruler.take();
        match shape {
            Shape::Gap => {}
            Shape::Words => {
                self.has_words = true;
                let header = Header::of(text);
                if let Some(header) = header.filter(|header| header.is_only_axes()) {
                    self.order_axes(header.is_column_first(), number);
                }
                // A solver lists other variables among the queens.
                if !matches!(self.run, Run::Squares(..))
                    || self.run.is_finished(self.size())
                    || text.split_whitespace().count() > 5
                    || text.trim_end().ends_with(':')
                {
                    self.flush();
                }
                (self.table, self.indexed) = (header, None);
                self.number = sheet_number.or(self.number);
            }
            Shape::Marks(row) => self.marks(number, row),
            Shape::Numbers(row, place) => {
                self.numbers(Row { number: sheet_number, ..row }, place, text, ruler)
            }
            Shape::Lone(value) => self.lone(number, value),
            Shape::Squares(line) => self.squares(number, line, sheet_number, hints.stated.is_some(), text),
            Shape::Parts(parts) => {
                self.flush();
                self.number = sheet_number.or(self.number);
                for part in parts {
                    match part {
                        Part::Piece(piece) => self.add(piece),
                        Part::Squares(line) => line
                            .pieces(number, self.size(), &self.known)
                            .into_iter()
                            .for_each(|piece| self.add(piece)),
                    }
                }
            }
        }
        if is_remark {
            self.flush();
            self.pieces.push(if self.roster.is_known {
                Piece::fault(number, NO_BOARD)
            } else {
                Piece::new(number, PieceKind::Remark)
            });
        }
        // A size on a board's own line is for that board alone.
        if has_data && hints.stated.is_some() && self.run.is_finished(self.size()) {
            self.flush();
            self.stated = before;
        }
        self.is_after_gap = false;
    }

    /// Whether the last row may have a part still to come, as MATLAB prints it, or a row for the other axis.
    fn may_go_on(&self) -> bool {
        (self.next_column.is_some() || self.axis.is_some()) && matches!(self.run, Run::Numbers(_))
    }

    fn order_axes(&mut self, column_first: bool, number: u64) {
        self.flush();
        if column_first != self.known.column_first && self.ends_in_pairs {
            self.late_axes = Some(number);
        }
        self.known.column_first = column_first;
    }

    fn take_hints(&mut self, hints: Hints, number: u64, shape: &Shape, text: &str) {
        if let Some(stated) =
            hints.stated.filter(|new| !new.is_title || self.stated.is_none_or(|old| old.is_title))
        {
            if !matches!(self.run, Run::Squares(..)) || !text.trim_start().starts_with('(') {
                self.flush();
            }
            if self.stated.is_some_and(|old| !old.is_title) {
                self.end_parameters();
            }
            (self.stated, self.has_plain_squares) = (Some(stated), false);
            if self.known.is_reply && self.known.size.is_some() {
                self.stated = None;
            }
        }
        if let Some(column_first) = hints.column_first {
            self.order_axes(column_first, number);
        }
        if self.known.wanted == Wanted::Puzzles {
            let has_squares = matches!(shape, Shape::Squares(_))
                || matches!(shape, Shape::Parts(parts) if parts.iter().any(|part| matches!(part, Part::Squares(_))));
            let is_heading = text.trim_end().ends_with(':')
                && hints.stated.is_none()
                && hints.column_first.is_none()
                && line::sheet_number(text).is_none();
            if hints.speaks_of_blocks || hints.has_other_words && (has_squares || is_heading) {
                self.foreign_words = Some(number);
                if std::mem::take(&mut self.has_plain_squares) && hints.speaks_of_blocks {
                    self.pieces.push(doubtful_givens(number));
                }
            }
        }
    }
}

fn doubtful_givens(line: u64) -> Piece {
    Piece::fault(
        line,
        "plain squares are given queens, and this line may mean others. Write placed: or blocked: before each list",
    )
}
