//! The coordinates of a board.

use std::fmt;
use std::str::FromStr;

macro_rules! number {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(u32);

        impl $name {
            /// Wraps a number.
            pub const fn new(value: u32) -> Self {
                Self(value)
            }

            /// The number.
            pub const fn get(self) -> u32 {
                self.0
            }

            /// The number, for indexing and lengths.
            pub const fn as_usize(self) -> usize {
                self.0 as usize
            }
        }

        impl From<u32> for $name {
            fn from(value: u32) -> Self {
                Self(value)
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }
    };
}

number! {
    /// The n of N-Queens: the number of rows, of columns and of queens.
    Size
}
number! {
    /// A row, counted from 0 at the top.
    Row
}
number! {
    /// A column, counted from 0 at the left.
    Column
}

impl Size {
    /// A size from a length, or `None` past `u32::MAX`.
    ///
    /// ```
    /// use nqueens_board::Size;
    ///
    /// assert_eq!(Size::from_usize([1, 3, 0, 2].len()), Some(Size::new(4)));
    /// ```
    pub fn from_usize(n: usize) -> Option<Self> {
        u32::try_from(n).ok().map(Self)
    }

    /// The rows, from the top.
    pub fn rows(self) -> impl DoubleEndedIterator<Item = Row> + ExactSizeIterator + Clone {
        (0..self.0).map(Row)
    }

    /// The columns, from the left.
    pub fn columns(self) -> impl DoubleEndedIterator<Item = Column> + ExactSizeIterator + Clone {
        (0..self.0).map(Column)
    }

    /// The squares, in reading order.
    pub fn squares(self) -> impl Iterator<Item = Square> + Clone {
        self.rows().flat_map(move |row| self.columns().map(move |column| Square::new(row, column)))
    }

    /// Every pair of rows once, the upper row first.
    ///
    /// ```
    /// assert_eq!(nqueens_board::Size::new(8).row_pairs().count(), 28);
    /// ```
    #[inline]
    pub fn row_pairs(self) -> impl Iterator<Item = (Row, Row)> + Clone {
        (0..self.0).flat_map(move |upper| (upper + 1..self.0).map(move |lower| (Row(upper), Row(lower))))
    }

    /// Whether a board of this size has that square.
    pub const fn contains(self, square: Square) -> bool {
        square.row.0 < self.0 && square.column.0 < self.0
    }
}

/// A square. Squares sort in reading order, and print as `(row, column)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square {
    /// Its row.
    pub row: Row,
    /// Its column.
    pub column: Column,
}

impl Square {
    /// The square in a row and a column.
    pub const fn new(row: Row, column: Column) -> Self {
        Self { row, column }
    }

    /// The same from bare numbers, the row first.
    pub const fn at(row: u32, column: u32) -> Self {
        Self::new(Row(row), Column(column))
    }

    /// Whether queens on two different squares share a row, a column or a diagonal.
    ///
    /// ```
    /// use nqueens_board::Square;
    ///
    /// assert!(Square::at(0, 0).attacks(Square::at(7, 7)));
    /// assert!(!Square::at(0, 0).attacks(Square::at(1, 2)));
    /// ```
    #[inline]
    pub const fn attacks(self, other: Self) -> bool {
        let (down, across) = (self.row.0.abs_diff(other.row.0), self.column.0.abs_diff(other.column.0));
        (down != 0 || across != 0) && (down == 0 || across == 0 || down == across)
    }

    /// The rising and the falling diagonal through this square.
    pub const fn diagonals(self) -> [Diagonal; 2] {
        let (row, column) = (self.row.0 as i64, self.column.0 as i64);
        [Diagonal::Rising(row + column), Diagonal::Falling(row - column)]
    }
}

/// From (row, column).
impl From<(u32, u32)> for Square {
    fn from((row, column): (u32, u32)) -> Self {
        Self::at(row, column)
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.row, self.column)
    }
}

/// Text that is not a row and a column.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a square. Write ROW,COLUMN, counted from 0, such as 4,1")]
pub struct ParseSquareError(String);

/// Reads `4,1`, or `(4, 1)` as a square prints. A name such as `b4` depends on the board's size, and is read by
/// `nqueens-formats`.
///
/// ```
/// use nqueens_board::Square;
///
/// assert_eq!("4,1".parse(), Ok(Square::at(4, 1)));
/// assert_eq!("(4, 1)".parse(), Ok(Square::at(4, 1)));
/// assert!("4,1,0".parse::<Square>().is_err());
/// ```
impl FromStr for Square {
    type Err = ParseSquareError;

    fn from_str(text: &str) -> Result<Self, ParseSquareError> {
        let trimmed = text.trim();
        let within = |(open, close): (char, char)| trimmed.strip_prefix(open)?.strip_suffix(close);
        let bare = [('(', ')'), ('[', ']')].into_iter().find_map(within).unwrap_or(trimmed);
        let number = |part: &str| part.trim().parse::<u32>().ok();
        let square =
            bare.split_once(',').and_then(|(row, column)| Some(Self::at(number(row)?, number(column)?)));
        square.ok_or_else(|| ParseSquareError(text.to_owned()))
    }
}

/// A diagonal, named by the number that all its squares share.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Diagonal {
    /// `/`: the squares with this row + column, from 0 to 2n − 2.
    Rising(i64),
    /// `\`: the squares with this row − column, from 1 − n to n − 1.
    Falling(i64),
}

impl Diagonal {
    /// Whether a board of that size has a square on this diagonal.
    pub const fn crosses(self, size: Size) -> bool {
        let last = size.0 as i64 - 1;
        match self {
            Self::Rising(sum) => 0 <= sum && sum <= 2 * last,
            Self::Falling(difference) => -last <= difference && difference <= last,
        }
    }
}

impl fmt::Display for Diagonal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Rising(sum) => write!(f, "row + column = {sum}"),
            Self::Falling(difference) => write!(f, "row - column = {difference}"),
        }
    }
}
