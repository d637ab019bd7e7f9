//! A row: the cells of one line, or of one innermost pair of brackets.

use std::fmt;

use super::marks::{BLANK, Mark};

/// A cell is packed in 32 bits, so that a row of numbers is already a board's columns. Numbers stay below this.
const CHAR: u32 = 0x8000_0000;
/// Above every character. The rest is an index into [`Row::word_ends`].
const WORD: u32 = CHAR + 0x20_0000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cell<'a> {
    Number(u32),
    Char(char),
    Word(&'a str),
}

impl Cell<'_> {
    /// The cell as one square of a grid. A queen may be padded, as in `_Q_`.
    pub(super) fn mark(self) -> Option<char> {
        match self {
            Self::Number(digit @ 0..=1) => char::from_digit(digit, 10),
            Self::Number(_) => None,
            Self::Char(c) => Mark::of(c).map(|_| c),
            Self::Word(_) if !self.is_marks() => None,
            Self::Word(word) => {
                let first = word.chars().next()?;
                let mut others = word.chars().filter(|&c| c != first);
                let is_padding = |c| Mark::of(c) != Some(Mark::Queen);
                match (others.next(), others.next()) {
                    (None, _) => is_padding(first).then_some(first),
                    (Some(odd), None) if Mark::of(odd) != Some(Mark::Empty) && is_padding(first) => Some(odd),
                    _ => None,
                }
            }
        }
    }

    /// Whether the cell is a run of marks, such as `..Q.` or `0010`.
    pub(super) fn is_marks(self) -> bool {
        match self {
            Self::Number(value) => value >= 10 && value.to_string().bytes().all(|digit| digit <= b'1'),
            Self::Char(_) => false,
            Self::Word(word) => word.chars().all(|c| Mark::of(c).is_some()),
        }
    }

    pub(super) fn is_any_of(self, names: &[&str]) -> bool {
        let mut letter = [0; 4];
        let text = match self {
            Self::Number(_) => return false,
            Self::Char(c) if !c.is_ascii_alphabetic() => return false,
            Self::Char(c) => &*c.encode_utf8(&mut letter),
            Self::Word(word) => word,
        };
        names.iter().any(|name| name.eq_ignore_ascii_case(text))
    }

    /// The cell's place in a sequence of labels: its number, or its letter's.
    pub(super) fn ordinal(self) -> Option<i64> {
        match self {
            Self::Number(value) => Some(value.into()),
            Self::Char(c) if c.is_ascii_alphabetic() => Some(-1000 + i64::from(c.to_ascii_lowercase() as u8)),
            _ => None,
        }
    }
}

impl fmt::Display for Cell<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(value) => value.fmt(f),
            Self::Char(c) => c.fmt(f),
            Self::Word(word) => word.fmt(f),
        }
    }
}

/// What a row holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Shape {
    /// Numbers alone: a list, a pair, one entry of a list, or a row of a matrix.
    #[default]
    Numbers,
    /// One word of digits that is not a plain number: `04752613`.
    Digits,
    /// A row of a grid, perhaps with labels.
    Marks,
    /// One mark over and over: a row of a grid, or a rule.
    Plain(char),
    /// Algebraic names.
    Names,
    /// This many ranks of a FEN.
    Fen(usize),
}

/// Where the separators change along a row: `0,1; 1,3` falls into groups of two.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Groups {
    /// What stands between the first two cells, as a set of bits.
    pub(super) inner: u8,
    /// The cells before the first gap that differs from it.
    pub(super) length: usize,
    /// The gaps that differ from it.
    pub(super) breaks: usize,
    pub(super) irregular: bool,
}

#[derive(Debug, Default)]
pub(super) struct Row {
    pub(super) line: u64,
    pub(super) shape: Shape,
    /// Packed cells. Blank cells at either end are only counted.
    pub(super) cells: Vec<u32>,
    words: String,
    word_ends: Vec<usize>,
    pub(super) blanks_before: usize,
    pub(super) blanks_after: usize,
    pub(super) groups: Groups,
    /// The row's first separator, or 0 if it has only spaces.
    pub(super) separator: u8,
    /// The bracket that holds this row and nothing else.
    pub(super) bracket: Option<u8>,
    /// Whether other brackets hold it.
    pub(super) nested: bool,
    /// Whether an empty line or a rule comes before it.
    pub(super) after_gap: bool,
    /// Whether a comma ends the line before it.
    pub(super) continues: bool,
}

impl Row {
    pub(super) fn len(&self) -> usize {
        self.cells.len()
    }

    pub(super) fn cell(&self, index: usize) -> Option<Cell<'_>> {
        self.cells.get(index).map(|&packed| self.unpack(packed))
    }

    pub(super) fn last(&self) -> Option<Cell<'_>> {
        self.cells.last().map(|&packed| self.unpack(packed))
    }

    pub(super) fn iter(&self) -> impl DoubleEndedIterator<Item = Cell<'_>> + ExactSizeIterator + Clone {
        self.cells.iter().map(|&packed| self.unpack(packed))
    }

    #[inline]
    fn unpack(&self, packed: u32) -> Cell<'_> {
        match packed {
            ..CHAR => Cell::Number(packed),
            CHAR..WORD => Cell::Char(char::from_u32(packed - CHAR).unwrap_or(BLANK)),
            WORD.. => {
                let index = (packed - WORD) as usize;
                let start = index.checked_sub(1).map_or(0, |before| self.word_ends[before]);
                Cell::Word(&self.words[start..self.word_ends[index]])
            }
        }
    }

    pub(super) fn push(&mut self, cell: Cell<'_>) {
        self.cells.push(match cell {
            Cell::Number(value) => value,
            Cell::Char(c) => CHAR + u32::from(c),
            Cell::Word(word) => {
                self.words.push_str(word);
                self.word_ends.push(self.words.len());
                WORD + (self.word_ends.len() - 1) as u32
            }
        });
    }

    /// Whether every cell is a number.
    pub(super) fn is_numbers(&self) -> bool {
        self.cells.iter().fold(0, |all, cell| all | cell) < CHAR
    }

    /// The numbers, if the row has the shape of a list.
    pub(super) fn numbers(&self) -> Option<&[u32]> {
        (self.shape == Shape::Numbers).then_some(&self.cells)
    }

    /// A row in the same place, with other cells.
    pub(super) fn with_cells<'a>(&self, cells: impl IntoIterator<Item = Cell<'a>>) -> Self {
        let Self { line, bracket, nested, after_gap, continues, separator, .. } = *self;
        let mut row = Self { line, bracket, nested, after_gap, continues, separator, ..Self::default() };
        cells.into_iter().for_each(|cell| row.push(cell));
        row
    }

    /// Drops a label of that many cells.
    pub(super) fn drop_label(&mut self, cells: usize) {
        self.cells.drain(..cells);
        (self.blanks_before, self.groups) = (0, Groups::default());
    }
}

/// Whether the numbers are 0 to n − 1, or 1 to n, in some order.
pub(super) fn is_permutation(numbers: &[u32]) -> bool {
    let base = usize::from(!numbers.contains(&0));
    let mut seen = vec![0u8; numbers.len().div_ceil(8)];
    numbers.iter().map(|&number| number as usize - base).all(|at| {
        at < numbers.len() && {
            seen[at / 8] ^= 1 << (at % 8);
            seen[at / 8] & 1 << (at % 8) != 0
        }
    })
}

pub(super) fn is_binary(numbers: &[u32]) -> bool {
    numbers.iter().all(|&number| number <= 1)
}

/// Whether the numbers could label columns: 0, 1, 2, ... or 1, 2, 3, ...
pub(super) fn is_ruler(numbers: &[u32]) -> bool {
    numbers.len() >= 3 && numbers[0] <= 1 && numbers.windows(2).all(|pair| pair[0] + 1 == pair[1])
}
