//! Lines, quarters and diagonals.
//!
//! The rows fall into two families by parity, and so do the columns. A *quarter* is the squares where one
//! family of rows crosses one family of columns. White is two quarters that share no line, and black the
//! other two.

/// Some lines of one family: bit i stands for its line i.
pub(crate) type Set = u16;

/// The bit of a mask of diagonals that no diagonal has. A color has 2n − 1 diagonals, so at most 63.
pub(crate) const SPARE_BIT: usize = 63;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Family {
    /// The family of the sets a and b: the even lines of an even board, and the odd lines of an odd one.
    Lead,
    /// The family of the sets c and d.
    Other,
}

impl Family {
    pub(crate) fn lines(self, n: usize) -> usize {
        match self {
            Self::Lead => n / 2,
            Self::Other => n.div_ceil(2),
        }
    }

    pub(crate) fn all(self, n: usize) -> Set {
        ((1u32 << self.lines(n)) - 1) as Set
    }

    /// Where line i lies. On an even board the families are numbered from opposite edges, so that a flip
    /// only exchanges them.
    pub(crate) fn line(self, n: usize, i: usize) -> usize {
        match self {
            Self::Lead => 2 * i + n % 2,
            Self::Other if n % 2 == 1 => 2 * i,
            Self::Other => n - 1 - 2 * i,
        }
    }

    /// Twice the distance of line i from the center.
    pub(crate) fn offset(self, n: usize, i: usize) -> usize {
        (2 * self.line(n, i)).abs_diff(n - 1)
    }

    /// The sum of the squared offsets: small for central lines.
    pub(crate) fn spread(self, n: usize, set: Set) -> usize {
        members(set).map(|i| self.offset(n, i).pow(2)).sum()
    }
}

pub(crate) fn members(set: Set) -> impl Iterator<Item = usize> {
    let without_lowest = |&rest: &Set| Some(rest & rest.wrapping_sub(1));
    let rests = std::iter::successors(Some(set), without_lowest).take_while(|&rest| rest != 0);
    rests.map(|rest| rest.trailing_zeros() as usize)
}

/// The least spread of the rows and columns on which that many queens of one color can stand.
///
/// With rows r and columns c measured from the center, Σ(r + c)² + Σ(r − c)² = 2Σr² + 2Σc². The diagonals of
/// one color lie 2 apart and are all different, so each sum on the left is at least q(q² − 1)/3.
pub(crate) fn least_spread(queens: usize) -> usize {
    4 * (queens.pow(3) - queens) / 3
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Quarter {
    pub(crate) n: usize,
    pub(crate) rows: Family,
    pub(crate) columns: Family,
}

impl Quarter {
    /// The two diagonals of a square, as a mask. Each direction has 32 bits, with the longest diagonals in the
    /// middle. A direction that could need all 32 takes the low half, which keeps [`SPARE_BIT`] free.
    pub(crate) fn diagonals(self, row: usize, column: usize) -> u64 {
        let (row, column) = (self.rows.line(self.n, row), self.columns.line(self.n, column));
        let (rising, falling) = ((row + column + 32 - self.n) / 2, (row + 31 - column) / 2);
        let (low, high) = if (row + column) % 2 == 0 { (rising, falling) } else { (falling, rising) };
        1 << low | 1 << (32 + high)
    }
}
