//! How many solutions have a queen on each square.

use std::sync::atomic::{AtomicU64, Ordering};

use nqueens_board::{Instant, Observer, Puzzle, Size, Square, Unfinished};
use nqueens_complete::MAX_GENERATED;
use rayon::prelude::*;
use serde::{Serialize, Serializer};

use crate::entry::Job;
use crate::error::Error;
use crate::options::Options;
use crate::problem::{Problem, Task};
use crate::registry::Algorithm;
use crate::report::{Ending, Status, as_text};
use crate::solver::Solver;
use crate::watcher::Watcher;
use crate::{faster, value};

/// Up to this many solutions, listing them is quicker than a count for each square.
const FEW: u128 = 10_000;

/// A number for each square, row by row.
type Table = Vec<Vec<u128>>;

/// The solutions through each square.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
#[must_use]
pub struct SquareCountReport {
    /// The size.
    #[serde(with = "value")]
    pub n: Size,
    /// The number of solutions, which each row and each column adds up to.
    #[serde(serialize_with = "as_text")]
    pub count: Option<u128>,
    /// For each row from the top and each column, the solutions that have a queen there.
    #[serde(serialize_with = "table_as_text")]
    pub squares: Option<Table>,
    /// Its time.
    pub seconds: f64,
    /// Whether it was finished.
    #[serde(flatten)]
    pub ending: Ending,
}

impl<O: Observer + Clone + Send + Sync> Solver<O> {
    /// How many solutions have a queen on each square, on the caller's rayon pool. It takes an empty board up to
    /// n = 32, and a puzzle up to n = 200. A table whose rows and columns do not add up to the count is withheld.
    ///
    /// ```
    /// let squares = nqueens_toolkit::Solver::new().count_by_square(8)?.squares.unwrap();
    /// assert_eq!(squares[0], [4, 8, 16, 18, 18, 16, 8, 4]);
    /// # Ok::<(), nqueens_toolkit::Error>(())
    /// ```
    pub fn count_by_square<'a>(&self, problem: impl Into<Problem<'a>>) -> Result<SquareCountReport, Error> {
        let (problem, started) = (problem.into(), Instant::now());
        let (n, limit) = (problem.size(), problem.puzzle().map_or(Task::Count.max_size(), |_| MAX_GENERATED));
        self.options.allow_only(&[], "a count by square")?;
        if n > limit {
            return Err(Error::too_large("a count by square", n, limit));
        }
        // It asks seldom, so one compiled copy serves every observer.
        let watcher = self.watcher();
        let counted = checked(problem, &problem.to_puzzle()?, &Watcher::new(&watcher, None));
        let (counted, ending) = Ending::of(counted.map_err(Error::from), Status::Counted)?;
        let (count, squares) = counted.unzip();
        Ok(SquareCountReport { n, count, squares, seconds: started.elapsed().as_secs_f64(), ending })
    }
}

type Watch<'a> = Watcher<&'a (dyn Observer + Sync)>;

fn checked(problem: Problem<'_>, puzzle: &Puzzle, watcher: &Watch<'_>) -> Result<(u128, Table), Unfinished> {
    let first = 1.0 / f64::from(puzzle.size().get() + 2);
    let ((algorithm, total), rest) =
        (count(problem, &watcher.part(0.0, first))?, watcher.part(first, 1.0 - first));
    let table = match total <= FEW || algorithm == Algorithm::Complete {
        true => by_listing(puzzle, total, &rest)?,
        false => by_counting(puzzle, problem.puzzle().is_none(), total, &rest)?,
    };
    let sums = |at: usize| [table[at].iter().sum::<u128>(), table.iter().map(|row| row[at]).sum()];
    let adds_up = (0..table.len()).all(|at| sums(at) == [total; 2]);
    if adds_up { Ok((total, table)) } else { Err(Unfinished::Inconsistent) }
}

fn count(problem: Problem<'_>, watcher: &Watch<'_>) -> Result<(Algorithm, u128), Unfinished> {
    let algorithm = problem.puzzle().map_or(Algorithm::ColorSplit, |puzzle| faster::counter(puzzle, watcher));
    let job = Job { problem, options: &Options::default(), observer: watcher.clone() };
    Ok((algorithm, algorithm.entry().count(job).total?))
}

/// Goes through the solutions, side by side for each square of the first open row.
fn by_listing(puzzle: &Puzzle, total: u128, watcher: &Watch<'_>) -> Result<Table, Unfinished> {
    let (n, open) = (puzzle.size().as_usize(), puzzle.open_squares().collect::<Vec<Square>>());
    let first_row = open.iter().filter(|square| square.row == open[0].row);
    let mut parts: Vec<Puzzle> = first_row.map(|&square| with_queen(puzzle, square)).collect();
    parts.extend(parts.is_empty().then(|| puzzle.clone()));
    let listed = AtomicU64::new(0);
    let list = |part: &Puzzle| {
        let mut table = vec![vec![0; n]; n];
        for board in nqueens_complete::Solver::new().observer(watcher).solutions(part)? {
            board?.queens().for_each(|queen| table[queen.row.as_usize()][queen.column.as_usize()] += 1);
            let listed = listed.fetch_add(1, Ordering::Relaxed);
            if listed.is_multiple_of(1024) {
                watcher.progress(listed as f64 / total as f64);
            }
        }
        Ok(table)
    };
    let add = |mut sum: Table, part: Table| {
        sum.iter_mut().flatten().zip(part.iter().flatten()).for_each(|(sum, part)| *sum += part);
        Ok(sum)
    };
    parts.par_iter().map(list).try_reduce(|| vec![vec![0; n]; n], add)
}

/// Counts the puzzle with a queen on each open square. An empty board needs only one square in eight.
fn by_counting(
    puzzle: &Puzzle,
    is_empty: bool,
    total: u128,
    watcher: &Watch<'_>,
) -> Result<Table, Unfinished> {
    let n = puzzle.size().as_usize();
    let stand_in = |square: Square| {
        let [row, column] = [square.row.get(), square.column.get()].map(|at| at.min(n as u32 - 1 - at));
        if is_empty { Square::at(row.min(column), row.max(column)) } else { square }
    };
    let (mut table, mut done) = (vec![vec![0; n]; n], 0.0);
    let share = 1.0 / puzzle.open_squares().filter(|&square| stand_in(square) == square).count() as f64;
    puzzle.placed().iter().for_each(|queen| table[queen.row.as_usize()][queen.column.as_usize()] = total);
    for square in puzzle.open_squares() {
        // A square's stand-in comes before it in reading order.
        let Square { row, column } = stand_in(square);
        if Square::new(row, column) == square {
            let part = with_queen(puzzle, square);
            table[row.as_usize()][column.as_usize()] = count((&part).into(), &watcher.part(done, share))?.1;
            done += share;
        }
        table[square.row.as_usize()][square.column.as_usize()] = table[row.as_usize()][column.as_usize()];
    }
    Ok(table)
}

fn with_queen(puzzle: &Puzzle, square: Square) -> Puzzle {
    puzzle.clone().place([square]).expect("an open square is on the board")
}

fn table_as_text<S: Serializer>(table: &Option<Table>, serializer: S) -> Result<S::Ok, S::Error> {
    let row = |row: &Vec<u128>| row.iter().map(u128::to_string).collect::<Vec<String>>();
    table.as_ref().map(|table| table.iter().map(row).collect::<Vec<_>>()).serialize(serializer)
}

#[cfg(test)]
mod tests {
    use nqueens_board::Unobserved;

    use super::*;

    /// Which way a puzzle goes depends on timings, so both are called here.
    #[test]
    fn counting_each_square_of_a_puzzle_agrees_with_listing() {
        let puzzle = Puzzle::new(Size::new(10)).unwrap().place([(3, 4)]).unwrap().block([(0, 0)]).unwrap();
        let (total, watcher) = (crate::count(&puzzle).unwrap(), Watch::new(&Unobserved, None));
        assert!(total > 10);
        assert_eq!(by_counting(&puzzle, false, total, &watcher), by_listing(&puzzle, total, &watcher));
    }
}
