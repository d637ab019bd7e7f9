//! Lines, quarters and diagonals.
//!
//! The rows fall into two families by parity, and so do the columns. A *quarter* is the squares where one
//! family of rows crosses one family of columns. White is two quarters that share no line, and black the
//! other two.

use std::collections::HashSet;

use nqueens_board::{Diagonal, Puzzle, Square};

/// Some lines of one family: bit i stands for its line i.
pub(crate) type Set = u16;

/// The bit of a mask of diagonals that no diagonal has. A color has 2n − 1 diagonals, so at most 63.
pub(crate) const SPARE_BIT: usize = 63;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Family {
    /// The family of the sets a and b: the even lines of an even board, and the odd lines of an odd one.
    Lead,
    /// The family of the sets c and d. On an even board it is numbered from the far edge, so that a flip only
    /// exchanges the families.
    Other,
}

impl Family {
    pub(crate) fn len(self, n: usize) -> usize {
        match self {
            Self::Lead => n / 2,
            Self::Other => n.div_ceil(2),
        }
    }

    pub(crate) fn all(self, n: usize) -> Set {
        ((1u32 << self.len(n)) - 1) as Set
    }

    /// Its sets of one size, ascending.
    pub(crate) fn sets(self, n: usize, size: usize) -> impl Iterator<Item = Set> {
        (0..=self.all(n)).filter(move |set| set.count_ones() as usize == size)
    }

    /// Where a set lies on the board.
    pub(crate) fn lines(self, n: usize, set: Set) -> Lines {
        match self {
            Self::Lead => Lines { parity: n % 2, set },
            Self::Other if n % 2 == 1 => Lines { parity: 0, set },
            Self::Other => Lines { parity: 1, set: reversed(set, n / 2) },
        }
    }
}

/// Some rows, or some columns, of one parity: bit i of `set` stands for line 2i + `parity` of the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Lines {
    pub(crate) parity: usize,
    pub(crate) set: Set,
}

impl Lines {
    pub(crate) fn iter(self) -> impl Iterator<Item = usize> {
        members(self.set).map(move |i| 2 * i + self.parity)
    }

    /// The other lines of its parity.
    pub(crate) fn rest(self, n: usize) -> Self {
        Self { set: self.set ^ ((1u32 << ((n + 1 - self.parity) / 2)) - 1) as Set, ..self }
    }

    /// Its image when line i and line n − 1 − i change places.
    pub(crate) fn reflected(self, n: usize) -> Self {
        Self { parity: (n + 1 + self.parity) % 2, set: reversed(self.set, (n + 1 - self.parity) / 2) }
    }

    /// The sum of the squares of twice each line's distance from the center: small for central lines.
    pub(crate) fn spread(self, n: usize) -> usize {
        self.iter().map(|line| (2 * line).abs_diff(n - 1).pow(2)).sum()
    }
}

/// A set of a family with `length` lines, flipped.
pub(crate) fn reversed(set: Set, length: usize) -> Set {
    (u32::from(set.reverse_bits()) >> (16 - length)) as Set
}

pub(crate) fn members(set: Set) -> impl Iterator<Item = usize> {
    let without_lowest = |&rest: &Set| Some(rest & rest.wrapping_sub(1));
    let rests = std::iter::successors(Some(set), without_lowest).take_while(|&rest| rest != 0);
    rests.map(|rest| rest.trailing_zeros() as usize)
}

/// The least [spread](Lines::spread) of the rows and columns on which that many queens of one color can stand.
///
/// With rows r and columns c measured from any point, Σ(r + c)² + Σ(r − c)² = 2Σr² + 2Σc². The diagonals of
/// one color lie 2 apart and are all different, so each sum on the left is at least q(q² − 1)/3.
pub(crate) fn least_spread(queens: usize) -> usize {
    4 * (queens.pow(3) - queens) / 3
}

/// A board, and where no queen may stand.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Grid {
    pub(crate) n: usize,
    /// For each row, a bit for each closed column.
    pub(crate) closed: [u32; 32],
}

impl Grid {
    pub(crate) fn empty(n: usize) -> Self {
        Self { n, closed: [0; 32] }
    }

    /// A given closes all that she attacks, which leaves her own square the only one in her row.
    pub(crate) fn of_puzzle(puzzle: &Puzzle) -> Self {
        let (mut grid, n) = (Self::empty(puzzle.size().as_usize()), puzzle.size().get());
        let excluded: HashSet<Diagonal> = puzzle.excluded().iter().copied().collect();
        for square in (0..n).flat_map(|row| (0..n).map(move |column| Square::at(row, column))) {
            let is_closed = puzzle.blocked().binary_search(&square).is_ok()
                || square.diagonals().iter().any(|diagonal| excluded.contains(diagonal))
                || puzzle.placed().iter().any(|&given| given != square && given.attacks(square));
            grid.closed[square.row.as_usize()] |= u32::from(is_closed) << square.column.get();
        }
        grid
    }

    /// The two diagonals of a square, as a mask among those of its color. Each direction has 32 bits, with the
    /// longest diagonals in the middle. A direction that could need all 32 takes the low half, which keeps
    /// [`SPARE_BIT`] free.
    pub(crate) fn diagonals(&self, row: usize, column: usize) -> u64 {
        let (rising, falling) = ((row + column + 32 - self.n) / 2, (row + 31 - column) / 2);
        let (low, high) =
            if (row + column).is_multiple_of(2) { (rising, falling) } else { (falling, rising) };
        1 << low | 1 << (32 + high)
    }
}
