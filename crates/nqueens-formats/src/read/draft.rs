//! A board as it was written, to a position: its size, and whether it counts from 0 or 1.

use std::fmt::Display;

use nqueens_board::{Board, BoardError, Position, Puzzle, Size, Square};

use super::error::{Assumption, MAX_QUEENS, ReadError, Result, malformed, no_answer, past_limit};
use super::found::{Entry, Found};
use super::known::Known;
use crate::names::column_letters;
use crate::{Format, algebraic_name, pair_name};

#[derive(Debug)]
pub(super) enum Queens {
    Columns(Vec<u32>),
    /// Row, column, row, column and so on.
    Pairs(Vec<u32>),
    /// The same with ranks for rows, all from 1.
    Names(Vec<u32>),
    /// The values of variables that are numbered from `first`, one for each row.
    Values {
        first: u32,
        columns: Vec<u32>,
    },
    Drawn {
        size: Size,
        queens: Vec<Square>,
        blocks: Vec<Square>,
    },
    /// The value of each variable of a puzzle's DIMACS formula.
    Model(Vec<bool>),
    /// `[]`.
    None,
}

#[derive(Debug)]
pub(super) struct Draft {
    pub(super) line: u64,
    pub(super) format: Format,
    pub(super) queens: Queens,
    pub(super) assumptions: Vec<Assumption>,
    /// The size that the text states, and the line that states it.
    pub(super) stated: Option<(u32, u64)>,
    /// The same for a title, which binds less.
    pub(super) titled: Option<(u32, u64)>,
}

/// Puts a line on an error of the board crate.
pub(super) fn at_line(line: u64) -> impl Fn(BoardError) -> ReadError {
    move |error| match error {
        BoardError::TooLarge { .. } => past_limit(line, format!("this puzzle is too large: {error}")),
        _ => malformed(line, error),
    }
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

/// The least and the most.
pub(super) fn range(numbers: &[u32]) -> (u32, u32) {
    numbers.iter().fold((u32::MAX, 0), |(least, most), &number| (least.min(number), most.max(number)))
}

/// The base that numbers show on a board of n: a 0 shows it, and so does n.
pub(super) fn shown_base((least, most): (u32, u32), n: u32) -> Option<u32> {
    if least == 0 || least > most { Some(0) } else { (most >= n).then_some(1) }
}

impl Draft {
    pub(super) fn new(line: u64, format: Format, queens: Queens) -> Self {
        Self { line, format, queens, assumptions: Vec::new(), stated: None, titled: None }
    }

    pub(super) fn list(line: u64, columns: Vec<u32>) -> Self {
        Self::new(line, Format::List, Queens::Columns(columns))
    }

    /// The size, if it is a full board.
    pub(super) fn rows(&self) -> usize {
        match &self.queens {
            Queens::Columns(columns) | Queens::Values { columns, .. } => columns.len(),
            Queens::Pairs(pairs) | Queens::Names(pairs) => pairs.len() / 2,
            Queens::Drawn { size, .. } => size.as_usize(),
            Queens::Model(_) | Queens::None => 0,
        }
    }

    /// Whether it is given square by square, and has fewer queens than rows.
    pub(super) fn lacks_queens(&self, size: Option<usize>) -> bool {
        let (Queens::Pairs(all) | Queens::Names(all)) = &self.queens else { return false };
        let (least, most) = range(all);
        most <= MAX_QUEENS && self.rows() < size.unwrap_or(most as usize + usize::from(least == 0))
    }

    /// Makes the board, or the puzzle that is wanted. `under` is the puzzle that it answers.
    pub(super) fn settle(mut self, known: &Known, under: Option<&Puzzle>) -> Result<Found<Entry>> {
        let (line, mut blocked) = (self.line, Vec::new());
        let size = self.stated.map(|(n, _)| n).or(under.map(|puzzle| puzzle.size().get())).or(known.expected);
        let (position, base) = match std::mem::replace(&mut self.queens, Queens::None) {
            Queens::Columns(columns) => self.columns(known.runs.expand(columns, line)?, None, known)?,
            Queens::Values { first, columns } => {
                self.columns(known.runs.expand(columns, line)?, Some(first), known)?
            }
            Queens::Pairs(pairs) => self.pairs(&known.runs.expand(pairs, line)?, size, known)?,
            Queens::Names(names) => (self.names(&known.runs.expand(names, line)?, size, known)?, 0),
            Queens::Model(values) => (model(&values, under, size, line)?, 0),
            Queens::Drawn { size, queens, blocks } => {
                blocked = blocks;
                (Position::new(size, queens).map_err(at_line(line))?, 0)
            }
            Queens::None if self.stated.is_some() => self.pairs(&[], size, known)?,
            Queens::None => return Err(no_answer(line, "[] is no answer: it has no queens, and no size")),
        };

        let (size, queens) = (position.size(), position.queens().len());
        if let Some((n, at)) = self.stated.filter(|&(n, _)| n != size.get()) {
            return Err(malformed(
                line,
                format!("this board has {size} rows, and line {at} says that n is {n}"),
            ));
        }
        if let Some((n, line)) = self.titled.filter(|&(n, _)| n != size.get() && n as usize != queens) {
            self.assumptions.push(Assumption::NotAsTitled { line, size: Size::new(n) });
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
        let item = if known.wants_puzzles() || !blocked.is_empty() {
            let puzzle = Puzzle::new(size).and_then(|puzzle| puzzle.place(position.queens())?.block(blocked));
            Entry::Puzzle(puzzle.map_err(at_line(line))?)
        } else {
            Entry::Position(position)
        };
        Ok(Found { item, line, format: self.format, one_based: base == 1, assumptions: self.assumptions })
    }

    fn base(&mut self, range: (u32, u32), n: u32, known: &Known) -> u32 {
        known.base.or(shown_base(range, n)).unwrap_or_else(|| {
            self.assumptions.push(Assumption::CountsFrom(known.one_based.into()));
            known.one_based.into()
        })
    }

    fn columns(
        &mut self,
        mut columns: Vec<u32>,
        first: Option<u32>,
        known: &Known,
    ) -> Result<(Position, u32)> {
        if columns.len() > MAX_QUEENS as usize {
            return Err(past_limit(
                self.line,
                format!("this board is past the limit of {MAX_QUEENS} queens"),
            ));
        }
        let (n, (least, most)) = (columns.len() as u32, range(&columns));
        if known.wants_puzzles() && columns.iter().filter(|&&column| column == 0).count() > 1 {
            self.assumptions.push(Assumption::OpenRows);
            let givens = (1..).zip(columns).filter(|&(_, column)| column > 0).flat_map(<[u32; 2]>::from);
            return self.pairs(
                &givens.collect::<Vec<_>>(),
                Some(n),
                &Known { base: Some(1), ..known.clone() },
            );
        }
        let base = match (first, known.base.or(shown_base((least, most), n))) {
            (Some(first), shown) if shown != Some(first) => {
                let base = shown.unwrap_or(first.max(known.one_based.into()));
                self.assumptions.push(Assumption::ValuesFrom(base));
                base
            }
            _ => self.base((least, most), n, known),
        };
        if (least < base || most >= n + base)
            && let Some(at) = columns.iter().position(|column| column.wrapping_sub(base) >= n)
        {
            let cause = off_board(
                format_args!("column {}, entry {} of a list of {n},", columns[at], at + 1),
                n,
                base,
            );
            let may_be_wrapped = known.size().is_none() && columns.iter().filter(|&&at| at > n).count() > 1;
            let hint =
                if may_be_wrapped { ". If the list takes several lines, give n with --size" } else { "" };
            return Err(malformed(self.line, cause + hint));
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
            if known.wants_puzzles() || position.queens().len() == 1 {
                let cause =
                    "these squares do not show the board's size. Put a line such as n = 8 before them";
                return Err(malformed(self.line, cause));
            }
            self.assumptions.push(Assumption::Size(position.size()));
        }
        Ok(position)
    }
}

/// The queens of a SAT solver's model. The formula has a variable for each open square, in reading order.
fn model(values: &[bool], under: Option<&Puzzle>, size: Option<u32>, line: u64) -> Result<Position> {
    let (Some(size), count) =
        (size.map(Size::new).filter(|&size| Format::Dimacs.check_size(size).is_ok()), values.len())
    else {
        return Err(malformed(
            line,
            "this is a SAT solver's model. To read it, name its formula's puzzle with --puzzle",
        ));
    };
    let is_open = |square: &Square| {
        under.is_none_or(|puzzle| {
            puzzle.placed().iter().all(|given| given.row != square.row || given == square)
                && puzzle.blocked().binary_search(square).is_err()
                && !square.diagonals().iter().any(|diagonal| puzzle.excluded().contains(diagonal))
        })
    };
    let all = size.rows().flat_map(|row| size.columns().map(move |column| Square::new(row, column)));
    let open: Vec<Square> = all.filter(is_open).collect();
    if open.len() != count {
        let cause = format!("this model has {count} variables, and the puzzle's formula has {}", open.len());
        return Err(malformed(line, cause));
    }
    let queens = open.into_iter().zip(values).filter_map(|(square, &is_queen)| is_queen.then_some(square));
    Position::new(size, queens).map_err(at_line(line))
}
