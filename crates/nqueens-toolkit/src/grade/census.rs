//! Whether a text holds every solution once.

use std::collections::HashMap;

use nqueens_board::{Board, Puzzle, Size};

use super::verdict::{Grade, Status};
use crate::error::Error;
use crate::list::solutions;
use crate::problem::Problem;

/// How a text's boards compare with all the solutions, which are listed afresh for it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Census {
    /// The size that was asked for, or else that of the first board.
    pub size: Size,
    /// How many solutions there are.
    pub solutions: u64,
    /// How many of them the text lacks.
    pub missing: u64,
    /// How many times it gives one again.
    pub repeated: u64,
    /// How many of its boards are none of them.
    pub others: u64,
    /// The first few that it lacks.
    pub first_missing: Vec<Board>,
    /// The first few repeats, each with its own line and that of the first copy.
    pub first_repeated: Vec<(Board, u64, u64)>,
}

impl Census {
    /// The largest n without a puzzle.
    pub const MAX_SIZE: Size = Size::new(15);
    /// The largest n with one.
    pub const MAX_PUZZLE_SIZE: Size = Size::new(32);
    /// The most solutions that a puzzle may have.
    pub const MAX_SOLUTIONS: u64 = 3_000_000;

    /// Whether the text holds every solution once, and no other board.
    pub fn is_complete(&self) -> bool {
        self.missing + self.repeated + self.others == 0
    }
}

/// The solutions that a text has given so far.
pub(super) struct Tally<'a> {
    puzzle: Option<&'a Puzzle>,
    /// Each one's columns, and its line.
    seen: HashMap<[u8; Census::MAX_PUZZLE_SIZE.as_usize()], u64>,
    census: Option<Census>,
}

impl<'a> Tally<'a> {
    pub(super) fn new(size: Option<Size>, puzzle: Option<&'a Puzzle>) -> Result<Self, Error> {
        let mut tally = Self { puzzle, seen: HashMap::new(), census: None };
        tally.census = puzzle.map(Puzzle::size).or(size).map(|size| tally.start(size)).transpose()?;
        Ok(tally)
    }

    fn start(&self, size: Size) -> Result<Census, Error> {
        if size > if self.puzzle.is_some() { Census::MAX_PUZZLE_SIZE } else { Census::MAX_SIZE } {
            return Err(too_many(size));
        }
        let (first_missing, first_repeated) = (Vec::new(), Vec::new());
        Ok(Census { size, solutions: 0, missing: 0, repeated: 0, others: 0, first_missing, first_repeated })
    }

    fn problem(&self, size: Size) -> Problem<'a> {
        self.puzzle.map_or(size.into(), Problem::from)
    }

    /// Whether it is known that there is no solution.
    pub(super) fn expects_none(&self) -> bool {
        let all = self.census.as_ref().and_then(|census| solutions(self.problem(census.size)).ok());
        all.is_some_and(|mut all| all.next().is_none())
    }

    pub(super) fn add(&mut self, grade: &Grade) -> Result<(), Error> {
        let Some((found, _)) = &grade.board else { return Ok(()) };
        let census = self.census.take().map_or_else(|| self.start(found.item.size()), Ok)?;
        let census = self.census.insert(census);
        match found
            .item
            .as_board()
            .filter(|board| grade.status == Status::Valid && board.size() == census.size)
        {
            None => census.others += 1,
            Some(board) => match self.seen.get(&key(board)) {
                Some(&first) => {
                    census.repeated += 1;
                    census.first_repeated.extend(
                        (census.first_repeated.len() < Grade::NAMED)
                            .then(|| (board.clone(), grade.line, first)),
                    );
                }
                None => drop(self.seen.insert(key(board), grade.line)),
            },
        }
        if self.seen.len() as u64 > Census::MAX_SOLUTIONS { Err(too_many(census.size)) } else { Ok(()) }
    }

    pub(super) fn finish(mut self) -> Result<Option<Census>, Error> {
        let Some(mut census) = self.census.take() else { return Ok(None) };
        for board in solutions(self.problem(census.size))? {
            let board = board?;
            census.solutions += 1;
            if census.solutions > Census::MAX_SOLUTIONS {
                return Err(too_many(census.size));
            }
            if !self.seen.contains_key(&key(&board)) {
                census.missing += 1;
                census.first_missing.extend((census.first_missing.len() < Grade::NAMED).then_some(board));
            }
        }
        Ok(Some(census))
    }
}

fn key<const N: usize>(board: &Board) -> [u8; N] {
    std::array::from_fn(|row| board.columns().get(row).map_or(0, |&column| column as u8))
}

fn too_many(size: Size) -> Error {
    Error::refused(format_args!(
        "a list of all solutions is checked up to n = 15, or with a puzzle up to n = 32 and 3,000,000 solutions. This one, for n = {size}, is past that"
    ))
}
