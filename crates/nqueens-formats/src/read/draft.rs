//! A board as it was written, to a position: its size, and whether it counts from 0 or 1.

use std::fmt::Display;

use nqueens_board::{Board, BoardError, Position, Puzzle, Size, Square};

use super::error::{Assumption, Result, malformed, past_limit};
use super::record::Record;
use super::{Entry, Found, Reader, Wanted};
use crate::names::column_letters;
use crate::{Format, algebraic_name, pair_name};

pub(super) enum Queens {
    Columns(Vec<u32>),
    /// (row, column).
    Pairs(Vec<(u32, u32)>),
    /// (rank, column), both from 1.
    Names(Vec<(u32, u32)>),
    Drawn {
        size: Size,
        queens: Vec<Square>,
        blocks: Vec<Square>,
    },
}

pub(super) struct Draft {
    pub(super) line: u64,
    pub(super) format: Format,
    pub(super) queens: Queens,
    pub(super) assumptions: Vec<Assumption>,
}

/// Puts a line on an error of the board crate.
pub(super) fn at_line<T>(line: u64, result: std::result::Result<T, BoardError>) -> Result<T> {
    result.or_else(|error| match error {
        BoardError::TooLarge { .. } => past_limit(line, format!("this puzzle is too large: {error}")),
        _ => malformed(line, error),
    })
}

pub(super) fn off_board<T>(line: u64, what: impl Display, n: u32, base: u32) -> Result<T> {
    let last = i64::from(n) + i64::from(base) - 1;
    malformed(
        line,
        format!("{what} is off the {n} x {n} board: here rows and columns run from {base} to {last}"),
    )
}

/// Pairs counted from `base`, as squares of the board.
pub(super) fn squares_of(pairs: Vec<(u32, u32)>, n: u32, base: u32, line: u64) -> Result<Vec<Square>> {
    let is_off = |at: u32| at.wrapping_sub(base) >= n;
    match pairs.iter().find(|&&(row, column)| is_off(row) || is_off(column)) {
        Some((row, column)) => off_board(line, format_args!("square ({row}, {column})"), n, base),
        None => Ok(pairs.into_iter().map(|(row, column)| Square::at(row - base, column - base)).collect()),
    }
}

fn range(numbers: impl Iterator<Item = u32>) -> (u32, u32) {
    numbers.fold((u32::MAX, 0), |(least, most), number| (least.min(number), most.max(number)))
}

impl Draft {
    pub(super) fn new(line: u64, format: Format, queens: Queens) -> Self {
        Self { line, format, queens, assumptions: Vec::new() }
    }

    pub(super) fn finish(self, record: &Record, options: &Reader, wanted: Wanted) -> Result<Found<Entry>> {
        let Self { line, format, queens, mut assumptions } = self;
        let stated = record.size.map(|(size, _)| size);
        let mut one_based = false;
        let mut base_of = |(least, most): (u32, u32), n: u32| match record.one_based {
            Some(one_based) => one_based.into(),
            None if least == 0 || least > most => 0,
            None if most >= n => 1,
            None => {
                assumptions.push(Assumption::CountsFrom(options.one_based.into()));
                u32::from(options.one_based)
            }
        };
        let position = |size, queens, name: &dyn Fn(Square) -> String| match Position::new(size, queens) {
            Err(BoardError::RepeatedSquare(square)) => {
                malformed(line, format!("square {} is given twice, and holds one queen", name(square)))
            }
            result => at_line(line, result),
        };
        let known = stated.or(options.size.map(Size::get));
        let (mut blocked, mut guessed) = (Vec::new(), false);
        let position: Position = match queens {
            Queens::Columns(mut columns) => {
                let (n, (least, most)) = (columns.len() as u32, range(columns.iter().copied()));
                let base = base_of((least, most), n);
                one_based = base == 1;
                if let Some(at) = (most >= n + base || least < base)
                    .then(|| columns.iter().position(|column| column.wrapping_sub(base) >= n))
                    .flatten()
                {
                    return off_board(
                        line,
                        format_args!("column {}, entry {} of a list of {n},", columns[at], at + 1),
                        n,
                        base,
                    );
                }
                columns.iter_mut().for_each(|column| *column -= base);
                at_line(line, Board::from_columns(columns))?.into()
            }
            Queens::Pairs(pairs) => {
                let (least, most) = range(pairs.iter().flat_map(|&(row, column)| [row, column]));
                let is_full = most as usize == pairs.len();
                let base = base_of((least, most), known.unwrap_or(if is_full { most } else { u32::MAX }));
                one_based = base == 1;
                let n = known.unwrap_or(if pairs.is_empty() { 0 } else { (most + 1).saturating_sub(base) });
                guessed = known.is_none();
                position(Size::new(n), squares_of(pairs, n, base, line)?, &|square| {
                    pair_name(square, base == 1)
                })?
            }
            Queens::Names(names) => {
                let n = known.unwrap_or(range(names.iter().flat_map(|&(rank, column)| [rank, column])).1);
                if let Some(&(rank, column)) =
                    names.iter().find(|&&(rank, column)| rank == 0 || rank.max(column) > n)
                {
                    let name = column_letters(column - 1);
                    return malformed(
                        line,
                        format!("square {name}{rank} is off the {n} x {n} board, whose ranks count from 1"),
                    );
                }
                guessed = known.is_none();
                let (size, queens) =
                    (Size::new(n), names.into_iter().map(|(rank, column)| Square::at(n - rank, column - 1)));
                position(size, queens.collect(), &|square| algebraic_name(square, size).unwrap_or_default())?
            }
            Queens::Drawn { size, queens, blocks } => {
                blocked = blocks;
                at_line(line, Position::new(size, queens))?
            }
        };

        let size = position.size();
        if let Some((n, at)) = record.size.filter(|&(n, _)| n != size.get()) {
            return malformed(line, format!("this board has {size} rows, and line {at} says that n is {n}"));
        }
        if guessed && position.as_board().is_none() {
            if wanted == Wanted::Puzzles || position.queens().len() == 1 {
                return malformed(
                    line,
                    "these squares do not show the board's size. Put a line such as n = 8 before them",
                );
            }
            assumptions.push(Assumption::Size(size));
        }
        let item = if wanted == Wanted::Puzzles || !blocked.is_empty() {
            let puzzle = Puzzle::new(size).and_then(|puzzle| puzzle.place(position.queens())?.block(blocked));
            Entry::Puzzle(at_line(line, puzzle)?)
        } else {
            Entry::Position(position)
        };
        Ok(Found {
            item,
            line,
            format: if record.in_object() { Format::Json } else { format },
            one_based,
            assumptions,
        })
    }
}
