//! A board as it was written, to a position: its size, and whether it counts from 0 or 1.

use std::fmt::Display;

use nqueens_board::{Board, BoardError, Position, Puzzle, Size, Square};

use super::error::{
    Assumption, MAX_QUEENS, ReadAdvice, Result, ambiguous, at_line, malformed, no_answer, past_limit,
};
use super::found::{Entry, Found};
use super::known::{Known, Wanted};
use crate::names::column_letters;
use crate::{Format, algebraic_name, pair_name};

#[derive(Clone, Debug)]
pub(super) enum Queens {
    /// The column of each row. None at all is `[]`.
    Columns(Vec<u32>),
    /// Row, column, row, column and so on.
    Pairs(Vec<u32>),
    /// The same with ranks for rows, all from 1.
    Names(Vec<u32>),
    /// Pairs as a logic program has them, with those of the blocked squares.
    Facts {
        queens: Vec<u32>,
        blocks: Vec<u32>,
    },
    Drawn {
        size: u32,
        queens: Vec<Square>,
        blocks: Vec<Square>,
    },
    /// The value of each variable of a puzzle's DIMACS formula.
    Model(Vec<bool>),
}

/// A size that the text gives.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stated {
    pub(super) n: u32,
    pub(super) line: u64,
    /// Whether it is only a title, such as `8 queens`, which may count the queens and not the rows.
    pub(super) is_title: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Draft {
    pub(super) line: u64,
    pub(super) format: Format,
    pub(super) queens: Queens,
    pub(super) stated: Option<Stated>,
    /// What its indices count from, if the text says.
    pub(super) base: Option<u32>,
    pub(super) assumptions: Vec<Assumption>,
}

/// The least and the most.
pub(super) fn range(numbers: &[u32]) -> (u32, u32) {
    numbers.iter().fold((u32::MAX, 0), |(least, most), &number| (least.min(number), most.max(number)))
}

/// The base that numbers show on a board of n: a 0 shows it, and so does n.
pub(super) fn shown_base((least, most): (u32, u32), n: u32) -> Option<u32> {
    if least == 0 || least > most { Some(0) } else { (most >= n).then_some(1) }
}

fn off_board(what: impl Display, n: u32, base: u32) -> String {
    let last = i64::from(n) + i64::from(base) - 1;
    format!("{what} is off the {n} x {n} board: here rows and columns run from {base} to {last}")
}

/// Pairs counted from `base`, as squares of the board.
pub(super) fn squares_of(
    pairs: &[u32],
    n: u32,
    base: u32,
    line: u64,
) -> Result<impl Iterator<Item = Square>> {
    let pairs = pairs.as_chunks().0;
    match pairs.iter().find(|pair| pair.iter().any(|at| at.wrapping_sub(base) >= n)) {
        Some([row, column]) => {
            Err(malformed(line, off_board(format_args!("square ({row}, {column})"), n, base)))
        }
        None => Ok(pairs.iter().map(move |[row, column]| Square::at(row - base, column - base))),
    }
}

impl Draft {
    pub(super) fn new(line: u64, format: Format, queens: Queens) -> Self {
        Self { line, format, queens, stated: None, base: None, assumptions: Vec::new() }
    }

    pub(super) fn list(line: u64, columns: Vec<u32>) -> Self {
        Self::new(line, Format::List, Queens::Columns(columns))
    }

    /// The size, if it is a full board.
    pub(super) fn rows(&self) -> usize {
        match &self.queens {
            Queens::Columns(columns) => columns.len(),
            Queens::Pairs(pairs) | Queens::Names(pairs) | Queens::Facts { queens: pairs, .. } => {
                pairs.len() / 2
            }
            Queens::Drawn { size, .. } => *size as usize,
            Queens::Model(_) => 0,
        }
    }

    /// Makes the board, or the puzzle that is wanted. `under` is the puzzle that it answers.
    pub(super) fn settle(mut self, known: &Known, under: Option<&Puzzle>) -> Result<Found<Entry>> {
        let (line, mut blocked) = (self.line, Vec::new());
        let size = self.stated.filter(|stated| !stated.is_title).map(|stated| stated.n).or(known.size);
        let expand = |numbers| known.runs.expand(numbers, line);
        let (position, base) = match std::mem::replace(&mut self.queens, Queens::Model(Vec::new())) {
            Queens::Columns(columns) if !columns.is_empty() => self.columns(expand(columns)?, known)?,
            Queens::Columns(_) if self.stated.is_none() && size.is_some_and(|n| n > 0) => {
                return Err(no_answer(line, "[] is no answer: it has no queens"));
            }
            Queens::Columns(_) => self.pairs(&[], size.or(Some(0)), known)?,
            Queens::Pairs(pairs) => self.pairs(&expand(pairs)?, size, known)?,
            Queens::Names(names) => (self.names(&expand(names)?, size, known)?, 0),
            Queens::Facts { queens, blocks } => {
                let n = size.ok_or_else(|| hidden_size(line))?;
                let shown = self.base.or(shown_base(range(&[&queens[..], &blocks].concat()), n));
                let cause =
                    "these facts do not show whether they count from 0 or 1. Add one such as num(0..7)";
                let base = shown.or(known.one_based.then_some(1));
                self.base = Some(base.ok_or_else(|| ambiguous(line, cause).advising(ReadAdvice::OneBased))?);
                blocked = squares_of(&blocks, n, base.unwrap_or(0), line)?.collect();
                self.pairs(&queens, size, known)?
            }
            Queens::Model(values) => (model(&values, under, size, line)?, 0),
            Queens::Drawn { size, queens, blocks } => {
                blocked = blocks;
                (Position::new(Size::new(size), queens).map_err(at_line(line))?, 0)
            }
        };

        let (size, queens) = (position.size(), position.queens().len());
        match self.stated.filter(|stated| stated.n != size.get()) {
            Some(Stated { n, line: at, is_title: false }) => {
                return Err(malformed(
                    line,
                    format!("this board has {size} rows, and line {at} says that n is {n}"),
                ));
            }
            Some(Stated { n, line: at, .. }) if n as usize != queens => {
                let cause = format!("this board has {size} rows, and line {at} speaks of a board of {n}");
                return Err(ambiguous(line, cause).advising(ReadAdvice::Size));
            }
            _ => {}
        }
        // `[]` and `Q` belong to several formats.
        if let Some(asked) =
            known.format.filter(|_| !known.allows(self.format) && queens > 0 && size.get() > 1)
        {
            return Err(malformed(
                line,
                format!("this is in the {} format, and {asked} was asked for", self.format),
            ));
        }
        let item = if known.wanted == Wanted::Puzzles || !blocked.is_empty() {
            let puzzle = Puzzle::new(size).and_then(|puzzle| puzzle.place(position.queens())?.block(blocked));
            Entry::Puzzle(puzzle.map_err(at_line(line))?)
        } else {
            Entry::Position(position)
        };
        let states_size = self.stated.is_some_and(|stated| stated.n == size.get());
        Ok(Found {
            item,
            line,
            format: self.format,
            one_based: base == 1,
            states_size,
            assumptions: self.assumptions,
        })
    }

    fn base(&mut self, range: (u32, u32), n: u32, known: &Known) -> u32 {
        self.base.or(known.base).or(shown_base(range, n)).unwrap_or_else(|| {
            self.assumptions.push(Assumption::CountsFrom(known.one_based.into()));
            known.one_based.into()
        })
    }

    fn columns(&mut self, mut columns: Vec<u32>, known: &Known) -> Result<(Position, u32)> {
        if columns.len() > MAX_QUEENS as usize {
            return Err(past_limit(
                self.line,
                format!("this board is past the limit of {MAX_QUEENS} queens"),
            ));
        }
        let (n, (least, most)) = (columns.len() as u32, range(&columns));
        if known.wanted == Wanted::Puzzles && columns.iter().filter(|&&column| column == 0).count() > 1 {
            self.assumptions.push(Assumption::OpenRows);
            self.base = Some(1);
            let givens = (1..).zip(columns).filter(|&(_, column)| column > 0).flat_map(<[u32; 2]>::from);
            return self.pairs(&givens.collect::<Vec<_>>(), Some(n), known);
        }
        let base = self.base((least, most), n, known);
        if (least < base || most >= n + base)
            && let Some(at) = columns.iter().position(|column| column.wrapping_sub(base) >= n)
        {
            let what = format_args!("column {}, entry {} of a list of {n},", columns[at], at + 1);
            let error = malformed(self.line, off_board(what, n, base));
            let may_be_wrapped = known.size.is_none() && columns.iter().filter(|&&at| at > n).count() > 1;
            return Err(if may_be_wrapped { error.advising(ReadAdvice::Size) } else { error });
        }
        if base == 1 {
            columns.iter_mut().for_each(|column| *column -= 1);
        }
        Ok((Board::from_columns(columns).map_err(at_line(self.line))?.into(), base))
    }

    fn pairs(&mut self, pairs: &[u32], size: Option<u32>, known: &Known) -> Result<(Position, u32)> {
        let (least, most) = range(pairs);
        let is_full = most as usize == pairs.len() / 2;
        let base = self.base((least, most), size.unwrap_or(if is_full { most } else { u32::MAX }), known);
        let n = size.unwrap_or((most + 1).saturating_sub(base));
        let position = Position::new(Size::new(n), squares_of(pairs, n, base, self.line)?);
        Ok((self.squares(position, size, known, |square| pair_name(square, base == 1))?, base))
    }

    fn names(&mut self, names: &[u32], size: Option<u32>, known: &Known) -> Result<Position> {
        let (n, names) = (size.unwrap_or(range(names).1), names.as_chunks().0);
        if let Some([rank, column]) = names.iter().find(|&&[rank, column]| rank == 0 || rank.max(column) > n)
        {
            let name = column_letters(column - 1);
            let cause = format!("square {name}{rank} is off the {n} x {n} board, whose ranks count from 1");
            return Err(malformed(self.line, cause));
        }
        let position =
            Position::new(Size::new(n), names.iter().map(|[rank, column]| Square::at(n - rank, column - 1)));
        self.squares(position, size, known, |square| algebraic_name(square, Size::new(n)).unwrap_or_default())
    }

    /// Judges a position that was given square by square, on the least board that holds it if `size` is unknown.
    fn squares(
        &mut self,
        position: std::result::Result<Position, BoardError>,
        size: Option<u32>,
        known: &Known,
        name: impl Fn(Square) -> String,
    ) -> Result<Position> {
        let position = position.map_err(|error| match error {
            BoardError::RepeatedSquare(square) => {
                malformed(self.line, format!("square {} is given twice, and holds one queen", name(square)))
            }
            _ => at_line(self.line)(error),
        })?;
        if size.is_none() && position.as_board().is_none() {
            // Squares that leave most of the rows empty may as well be a table of counts.
            if known.wanted == Wanted::Puzzles || position.queens().len() * 2 < position.size().as_usize() {
                return Err(hidden_size(self.line));
            }
            self.assumptions.push(Assumption::Size(position.size()));
        }
        Ok(position)
    }
}

fn hidden_size(line: u64) -> super::ReadError {
    malformed(line, "these squares do not show the board's size. Put a line such as n = 8 before them")
}

/// The queens of a SAT solver's model. The formula has a variable for each open square, in reading order.
fn model(values: &[bool], under: Option<&Puzzle>, size: Option<u32>, line: u64) -> Result<Position> {
    let Some(size) = size.map(Size::new).filter(|&size| Format::Dimacs.check_size(size).is_ok()) else {
        let cause = "this is a SAT solver's model, which can only be read beside its formula's puzzle";
        return Err(malformed(line, cause).advising(ReadAdvice::Puzzle));
    };
    let is_open = |square: &Square| {
        under.is_none_or(|puzzle| {
            puzzle.placed().iter().all(|given| given.row != square.row || given == square)
                && puzzle.blocked().binary_search(square).is_err()
                && !square.diagonals().iter().any(|diagonal| puzzle.excluded().contains(diagonal))
        })
    };
    let all = size.rows().flat_map(|row| size.columns().map(move |column| Square::new(row, column)));
    let open: Vec<Square> = all.filter(is_open).take(values.len() + 1).collect();
    if open.len() != values.len() {
        return Err(malformed(
            line,
            format!("this model's {} variables are not those of the puzzle", values.len()),
        ));
    }
    let queens = open.into_iter().zip(values).filter_map(|(square, &is_queen)| is_queen.then_some(square));
    Position::new(size, queens).map_err(at_line(line))
}
