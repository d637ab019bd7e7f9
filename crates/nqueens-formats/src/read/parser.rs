//! Pieces to boards and puzzles: hands each row to the reader of its shape, and keeps the settings around it.

use std::io::Read;

use nqueens_board::Size;

use super::draft::{Draft, Queens};
use super::error::{Assumption, ReadError, ReadErrorKind, Result, loose_blocks, malformed};
use super::grid::{Plain, is_grid_row};
use super::record::{Field, Record};
use super::row::{Row, Shape};
use super::scanner::{Piece, Scanner};
use super::squares::{fen, is_numbered_header};
use super::{Entry, Found, Reader, Wanted};
use crate::Format;

pub(super) struct Parser<R> {
    pub(super) scanner: Scanner<R>,
    pub(super) options: Reader,
    pub(super) wanted: Wanted,
    pub(super) record: Record,
    /// Rows of one mark, which are either rules or the top of the next grid.
    pub(super) plain_rows: Vec<Plain>,
    /// The width and the empty mark of the grid just read, whose labels may follow it.
    pub(super) last_grid: Option<(usize, char)>,
    /// The number of columns that a header names.
    pub(super) header: Option<usize>,

    /// Whether the row in hand is the first in a list of rows.
    pub(super) in_list: bool,
    first_title: Option<u64>,
    /// The line of the outermost open object, until it has given a board.
    barren_object: Option<u64>,
    found_any: bool,
    /// Whether the field in hand is `solution`.
    in_solution: bool,
    /// Whether a puzzle's givens were read from a plain list of squares.
    has_loose_givens: bool,
    /// The length of the last list that had no separators.
    pub(super) digit_list_length: usize,
    /// Whether the last error spoils only its own board.
    pub(super) can_go_on: bool,
}

impl<R: Read> Parser<R> {
    pub(super) fn new(input: R, options: Reader, wanted: Wanted) -> Self {
        Self {
            scanner: Scanner::new(input, wanted == Wanted::Puzzles),
            options,
            wanted,
            record: Record::default(),
            plain_rows: Vec::new(),
            last_grid: None,
            header: None,

            in_list: false,
            first_title: None,
            barren_object: None,
            found_any: false,
            in_solution: false,
            has_loose_givens: false,
            digit_list_length: 0,
            can_go_on: false,
        }
    }

    pub(super) fn next(&mut self) -> Result<Option<Found<Entry>>> {
        loop {
            let (line, piece) = self.scanner.next()?;
            if !matches!(piece, Piece::Row(_) | Piece::Header(_)) {
                self.drop_plain_rows()?;
                self.last_grid = None;
            }
            let (opens_list, is_end) = (matches!(piece, Piece::Open), matches!(piece, Piece::End));
            let found = self.take(line, piece);
            self.in_list = opens_list;
            if let Some(line) = self.scanner.remarks.blocks.filter(|_| self.has_loose_givens) {
                return loose_blocks(line);
            }
            match found? {
                Some(found) => return self.accept(found).map(Some),
                None if is_end && self.found_any => return Ok(None),
                None if is_end => return Err(self.nothing_found()),
                None => {}
            }
        }
    }

    fn take(&mut self, line: u64, piece: Piece) -> Result<Option<Found<Entry>>> {
        match piece {
            Piece::Row(row) => return self.board(row)?.map_or(Ok(None), |draft| self.keep(draft)),
            Piece::Open | Piece::Close => {}
            Piece::Title => {
                self.first_title.get_or_insert(line);
                self.header = None;
            }
            Piece::Header(width) => self.header = Some(width),

            Piece::BoardField { is_solution } => self.in_solution = is_solution,
            Piece::OneBased(one_based) => self.record.one_based = Some(one_based),
            Piece::DiagonalCount(count) => self.record.diagonal_count = Some(count),
            // A setting that comes a second time starts the next puzzle.
            Piece::Size(size) => {
                let found = if self.record.size.is_some() { self.end_record()? } else { None };
                self.record.size = Some((size, line));
                return Ok(found);
            }
            Piece::Constraint(constraint) => {
                let pairs = self.pairs_of_field(line)?;
                if self.record.fields.iter().any(|field| field.constraint == constraint) {
                    return malformed(
                        line,
                        "this puzzle gives the same list twice. Start each puzzle with its n",
                    );
                }
                self.record.fields.push(Field { line, constraint, pairs });
            }
            Piece::OpenObject => {
                let found = if self.record.in_object() { None } else { self.end_record()? };
                self.barren_object = self.barren_object.or((self.record.objects == 0).then_some(line));
                self.record.objects += 1;
                return Ok(found);
            }
            Piece::CloseObject => {
                // An inner object with no board of its own, such as statistics, leaves the outer one's fields alone.
                let ends = self.record.objects == 1 || self.record.board_depth == self.record.objects;
                let found = if ends { self.end_record()? } else { None };
                self.record.objects -= 1;
                if let (0, None, Some(line)) = (self.record.objects, &found, self.barren_object) {
                    return malformed(
                        line,
                        "this object has no board: expected a list under columns, queens, board or solution, or a puzzle's placed and blocked",
                    );
                }
                return Ok(found);
            }
            Piece::End => return self.end_record(),
        }
        Ok(None)
    }

    /// Reads the board that starts with this row, if one does.
    fn board(&mut self, row: Row) -> Result<Option<Draft>> {
        if let Some(plain) = Plain::of(&row) {
            return self.plain_row(plain);
        }
        let is_lone_mark = row.shape == Shape::Marks
            && row.len() == 1
            && row.cell(0).is_some_and(|cell| !cell.is_marks())
            && row.blanks_before + row.blanks_after == 0;
        if is_lone_mark && self.scanner.peek_row()?.is_some_and(|next| next.shape == Shape::Marks) {
            return malformed(
                row.line,
                "this row has one square. Spaces are not squares: write . for an empty one",
            );
        }
        if is_lone_mark || row.shape == Shape::Names && is_numbered_header(&row) {
            let heads = |next: &Row| next.shape == Shape::Numbers || !is_lone_mark && is_grid_row(next);
            if self.scanner.peek_row()?.is_some_and(heads) {
                self.header = (!is_lone_mark).then_some(row.len());
                return Ok(None);
            }
        }
        let draft = match row.shape {
            Shape::Numbers | Shape::Digits => self.numbers(row)?,
            Shape::Marks if self.is_flat_grid(&row)? => Some(self.flat_grid(&row)?),
            Shape::Marks | Shape::Plain(_) => Some(self.grid(row)?),
            Shape::Names => Some(self.squares(row)?),
            Shape::Fen(ranks) => Some(fen(&row, ranks)?),
        };
        self.drop_plain_rows()?;
        Ok(draft)
    }

    /// Gives the board now, or holds it until its object ends and gives the one held before it.
    fn keep(&mut self, mut draft: Draft) -> Result<Option<Found<Entry>>> {
        if self.record.in_object() {
            // A puzzle's givens count for more than its solution.
            if self.wanted == Wanted::Puzzles
                && self.in_solution != self.record.board_is_solution
                && self.record.board.is_some()
            {
                if self.in_solution {
                    return Ok(None);
                }
                self.record.board = None;
            }
            (self.record.board_depth, self.record.board_is_solution) =
                (self.record.objects, self.in_solution);
            let earlier = self.record.board.replace(draft);
            return earlier.map(|draft| draft.finish(&self.record, &self.options, self.wanted)).transpose();
        }
        if let Some(field) = self.record.fields.first() {
            return malformed(
                draft.line,
                format!("these numbers or marks are no part of the puzzle of line {}", field.line),
            );
        }
        if self.wanted == Wanted::Puzzles && matches!(draft.queens, Queens::Pairs(_) | Queens::Names(_)) {
            self.has_loose_givens = true;
            draft.assumptions.extend(self.scanner.remarks.leave_squares_open().then_some(Assumption::Givens));
        }
        // A list of one or two may be a fragment of something else, and then so is what follows it.
        let is_list = matches!(&draft.queens, Queens::Columns(columns) if columns.len() > 2);
        let found = draft.finish(&self.record, &self.options, self.wanted);
        self.can_go_on = is_list && found.is_err() && self.record.size.is_none();
        self.found_any = true;
        self.record.clear();
        found.map(Some)
    }

    fn end_record(&mut self) -> Result<Option<Found<Entry>>> {
        let puzzle_line = self.record.fields.first().map(|field| field.line);
        let found = match (self.record.board.take(), puzzle_line, self.wanted) {
            (Some(draft), None, _) | (Some(draft), _, Wanted::Boards) => {
                Some(draft.finish(&self.record, &self.options, self.wanted)?)
            }
            (None, Some(line), Wanted::Boards) => {
                return malformed(line, "this is a puzzle, and a board was expected");
            }
            (board, Some(line), _) => Some(self.record.puzzle(line, board, &self.options)?),
            (None, None, _) => None,
        };
        self.record.clear();
        Ok(found)
    }

    /// The value of a puzzle's field: pairs in brackets.
    fn pairs_of_field(&mut self, line: u64) -> Result<Vec<(u32, u32)>> {
        let mut pairs = Vec::new();
        match self.scanner.next()? {
            (_, Piece::Row(row)) if row.len() == 0 && row.bracket.is_some() => return Ok(pairs),
            (_, Piece::Open) => {}
            _ => return malformed(line, "expected a list of pairs, such as [[1, 2], [3, 4]]"),
        }
        loop {
            match self.scanner.next()? {
                (_, Piece::Close) => return Ok(pairs),
                (_, Piece::Row(row)) if row.numbers().is_some_and(|all| all.len() == 2) => {
                    pairs.push((row.cells[0], row.cells[1]))
                }
                (line, _) => return malformed(line, "expected a pair of whole numbers, such as [1, 2]"),
            }
        }
    }

    fn accept(&mut self, mut found: Found<Entry>) -> Result<Found<Entry>> {
        if let (Entry::Position(position), Some((line, n))) =
            (&found.item, self.scanner.remarks.size_above(found.line))
            && n != position.size().get()
            && n as usize != position.queens().len()
        {
            found.assumptions.push(Assumption::NotAsTitled { line, size: Size::new(n) });
        }
        self.found_any = true;
        if found.format == Format::Json {
            self.barren_object = None;
        }
        // `[]` and `Q` belong to several formats.
        if matches!(&found.item, Entry::Position(position) if position.queens().len() == 0 || position.size().get() == 1)
        {
            return Ok(found);
        }
        match (self.options.format, found.format) {
            (Some(Format::Matrix), Format::Grid)
            | (Some(Format::List | Format::Pairs | Format::Matrix | Format::Grid), Format::Json) => Ok(found),
            (Some(asked), seen) if asked != seen => {
                malformed(found.line, format!("this is in the {seen} format, and {asked} was asked for"))
            }
            _ => Ok(found),
        }
    }

    fn nothing_found(&self) -> ReadError {
        let what = if self.wanted == Wanted::Puzzles { "puzzle" } else { "board" };
        let cause = match self.first_title {
            Some(_) => format!(
                "this is text, and no {what} follows it. Expected a list such as [1, 3, 0, 2], a grid, pairs, names such as b4, FEN or JSON"
            ),
            None => format!("there is no {what}: the input is empty"),
        };
        ReadError::new(ReadErrorKind::Empty, self.first_title, cause)
    }
}
