//! Random clues, by the rules of Gent, Jefferson and Nightingale's generators for CSPLib's problems 79 and 80.
//!
//! Each goes through all the clues of its kind in a random order, and skips those that break its rule. So with
//! one seed, more clues are the fewer ones and some more.

use nqueens_board::{Diagonal, Puzzle, Size, Square};

use crate::clues::{Clues, GenerateError, MAX_GENERATED, check_size};
use crate::random::Random;

/// The open squares that blocks and diagonals leave to every row and column. With fewer, many puzzles would
/// fail for a trivial reason.
const LEFT_OPEN: u32 = 4;

pub(crate) fn draw(size: Size, clues: Clues, count: usize, seed: u64) -> Result<Puzzle, GenerateError> {
    check_size(size, MAX_GENERATED)?;
    let (n, mut random) = (size.get(), Random::new(seed));
    let (puzzle, mut open) = (Puzzle::new(size), OpenSquares::new(n));
    let puzzle = puzzle.and_then(|puzzle| match clues {
        Clues::Givens => {
            let mut queens: Vec<Square> = Vec::new();
            for square in shuffled_squares(n, &mut random) {
                if queens.len() < count && !queens.iter().any(|queen| queen.attacks(square)) {
                    queens.push(square);
                }
            }
            puzzle.place(queens)
        }
        Clues::Blocks => {
            puzzle.block(shuffled_squares(n, &mut random).filter(|&square| open.close([square])).take(count))
        }
        Clues::Diagonals => {
            let fits = |&diagonal: &Diagonal| open.close(squares_on(diagonal, n));
            puzzle.exclude(shuffled_diagonals(n, &mut random).filter(fits).take(count))
        }
    });
    let puzzle = puzzle.expect("the clues come from a board of this size");
    let drawn = puzzle.placed().len() + puzzle.blocked().len() + puzzle.excluded().len();
    if drawn == count { Ok(puzzle) } else { Err(GenerateError::NoRoom { drawn }) }
}

fn shuffled_squares(n: u32, random: &mut Random) -> impl Iterator<Item = Square> {
    let mut squares: Vec<Square> = (0..n * n).map(|index| Square::at(index / n, index % n)).collect();
    random.shuffle(&mut squares);
    squares.into_iter()
}

/// A random direction, then a random diagonal of it that has not come yet.
fn shuffled_diagonals(n: u32, random: &mut Random) -> impl Iterator<Item = Diagonal> {
    let offsets = 1 - i64::from(n)..i64::from(n);
    let rising = offsets.clone().zip(0..).map(|(_, sum)| Diagonal::Rising(sum));
    let mut directions: [Vec<Diagonal>; 2] = [rising.collect(), offsets.map(Diagonal::Falling).collect()];
    directions.iter_mut().for_each(|diagonals| random.shuffle(diagonals));
    std::iter::from_fn(move || {
        let direction = random.below(2);
        directions[direction].pop().or_else(|| directions[1 - direction].pop())
    })
}

fn squares_on(diagonal: Diagonal, n: u32) -> impl Iterator<Item = Square> {
    (0..n).filter_map(move |row| {
        let column = match diagonal {
            Diagonal::Rising(sum) => sum - i64::from(row),
            Diagonal::Falling(difference) => i64::from(row) - difference,
        };
        (0..n.into()).contains(&column).then(|| Square::at(row, column as u32))
    })
}

struct OpenSquares {
    /// By row and column.
    is_open: Vec<Vec<bool>>,
    in_row: Vec<u32>,
    in_column: Vec<u32>,
}

impl OpenSquares {
    fn new(n: u32) -> Self {
        let lines = n as usize;
        Self { is_open: vec![vec![true; lines]; lines], in_row: vec![n; lines], in_column: vec![n; lines] }
    }

    /// Closes squares that share no row or column, unless that would leave one with too few.
    fn close(&mut self, squares: impl IntoIterator<Item = Square>) -> bool {
        let indices = squares.into_iter().map(|square| (square.row.as_usize(), square.column.as_usize()));
        let open: Vec<(usize, usize)> = indices.filter(|&(row, column)| self.is_open[row][column]).collect();
        if open.iter().any(|&(row, column)| self.in_row[row].min(self.in_column[column]) <= LEFT_OPEN) {
            return false;
        }
        for (row, column) in open {
            self.is_open[row][column] = false;
            self.in_row[row] -= 1;
            self.in_column[column] -= 1;
        }
        true
    }
}
