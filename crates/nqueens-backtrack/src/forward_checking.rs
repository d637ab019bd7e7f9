//! Forward checking: each queen strikes out the squares that she attacks in the rows still empty, and the row
//! with the fewest squares left is filled next. A row with none ends the branch at once.
//!
//! A node takes O(n) time, and the search O(n²) memory.

use nqueens_board::{Row, Size, Square, Unfinished};

use crate::start::Start;

/// The squares that each empty row has left, with the steps of forward checking.
///
/// ```
/// use nqueens_backtrack::{ForwardChecking, Size, Square};
///
/// let mut rows = ForwardChecking::new(Size::new(4))?;
/// assert_eq!(rows.place(Square::at(0, 1)), 6);
/// assert!(rows.choices().eq([Square::at(1, 3)]));
/// # Ok::<(), nqueens_backtrack::Unfinished>(())
/// ```
#[derive(Clone, Debug)]
pub struct ForwardChecking {
    /// The rows that were empty at the start.
    n: usize,
    /// The empty rows from the top, each with the mask of its squares: n at the start, then the n − 1 after the
    /// first queen, and so on. Going back drops the last list.
    lists: Vec<(Row, u64)>,
    queens: usize,
}

impl ForwardChecking {
    /// An empty board. Refuses a size past [`MAX_SIZE`](crate::MAX_SIZE).
    pub fn new(size: Size) -> Result<Self, Unfinished> {
        Start::empty(size).map(|start| Self::on(&start))
    }

    /// Without the rows of the givens.
    pub(crate) fn on(start: &Start) -> Self {
        let rows = (0..start.n).filter(|&row| !start.is_given(row));
        let lists: Vec<(Row, u64)> = rows.map(|row| (Row::new(row as u32), start.allowed[row])).collect();
        Self { n: lists.len(), lists, queens: 0 }
    }

    /// The squares of the empty row that has the fewest, from the left. Of equal rows it takes the top one.
    pub fn choices(&self) -> impl Iterator<Item = Square> + use<> {
        let tightest = self.lists[self.start()..].iter().min_by_key(|(_, squares)| squares.count_ones());
        let (row, mut squares) = tightest.copied().unwrap_or((Row::new(0), 0));
        std::iter::from_fn(move || {
            let column = (squares != 0).then(|| squares.trailing_zeros())?;
            squares &= squares - 1;
            Some(Square::at(row.get(), column))
        })
    }

    /// Puts a queen down, and says how many squares of other rows she strikes out.
    ///
    /// # Panics
    ///
    /// If her square is not one of those left.
    pub fn place(&mut self, queen: Square) -> usize {
        let (list, column) = (self.start()..self.lists.len(), 1_u64.unbounded_shl(queen.column.get()));
        let is_left =
            self.lists[list.clone()].iter().any(|&(row, left)| row == queen.row && left & column != 0);
        assert!(is_left, "square {queen} is not free");
        let mut struck = 0;
        for index in list {
            let (row, squares) = self.lists[index];
            let distance = row.get().abs_diff(queen.row.get());
            if distance > 0 {
                let attacked = column | column << distance | column >> distance;
                struck += (squares & attacked).count_ones() as usize;
                self.lists.push((row, squares & !attacked));
            }
        }
        self.queens += 1;
        struck
    }

    /// Takes the last queen off, if there is one, and gives back what she struck out.
    pub fn take_back(&mut self) {
        if self.queens > 0 {
            self.lists.truncate(self.start());
            self.queens -= 1;
        }
    }

    /// Where the last list starts.
    fn start(&self) -> usize {
        self.lists.len() - (self.n - self.queens)
    }
}
