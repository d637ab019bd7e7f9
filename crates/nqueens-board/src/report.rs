//! The checker's full account: how many pairs of queens attack each other, and which.

use std::collections::HashMap;

use crate::{Board, Position, Size, Square};

/// How many attacking pairs a report names.
const NAMED: usize = 64;

/// What the checker found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    size: Size,
    queens: u64,
    attacking_pairs: u64,
    conflicts: Vec<(Square, Square)>,
}

impl Report {
    /// Whether there are n queens and no two attack each other.
    pub fn is_solution(&self) -> bool {
        self.queens == u64::from(self.size.get()) && self.attacking_pairs == 0
    }

    /// The board's size.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The number of queens.
    pub fn queens(&self) -> u64 {
        self.queens
    }

    /// The number of pairs that share a row, a column or a diagonal, with or without queens between them.
    pub fn attacking_pairs(&self) -> u64 {
        self.attacking_pairs
    }

    /// Some of those pairs, in reading order: all of them, if there are no more than 64.
    pub fn conflicts(&self) -> &[(Square, Square)] {
        &self.conflicts
    }
}

impl Board {
    /// Counts and names the attacking pairs, in O(n) time and about 2 bytes a queen.
    ///
    /// ```
    /// use nqueens_board::{Board, Square};
    ///
    /// let report = Board::from_columns(vec![1, 3, 0, 0])?.check();
    /// assert_eq!(report.conflicts(), [(Square::at(2, 0), Square::at(3, 0))]);
    /// # Ok::<(), nqueens_board::BoardError>(())
    /// ```
    pub fn check(&self) -> Report {
        let mut report = blank(self.size(), self.columns().len());
        if !self.is_solution() {
            add_attacks(&mut report, self.queens());
        }
        report
    }
}

impl Position {
    /// Counts the queens, and counts and names the attacking pairs, in time linear in the queens.
    pub fn check(&self) -> Report {
        self.as_board().map(Board::check).unwrap_or_else(|| {
            let mut report = blank(self.size(), self.queens().len());
            add_attacks(&mut report, self.queens());
            report
        })
    }
}

fn blank(size: Size, queens: usize) -> Report {
    Report { size, queens: queens as u64, attacking_pairs: 0, conflicts: Vec::new() }
}

/// Two squares share at most one line, so the four directions add up.
fn add_attacks(report: &mut Report, queens: impl Iterator<Item = Square> + Clone) {
    let n = u64::from(report.size.get());
    for direction in 0..4 {
        let line = |queen: Square| {
            let (row, column) = (u64::from(queen.row.get()), u64::from(queen.column.get()));
            [row, column, row + column, n + row - column][direction]
        };
        let mut census = Census::new(2 * n, report.queens);
        for (index, queen) in queens.clone().enumerate() {
            let earlier = census.add(line(queen));
            report.attacking_pairs += earlier;
            if earlier > 0 && report.conflicts.len() < NAMED {
                let attackers = queens.clone().take(index).filter(|&other| line(other) == line(queen));
                let wanted = (NAMED - report.conflicts.len()).min(earlier as usize);
                report.conflicts.extend(attackers.take(wanted).map(|other| (other, queen)));
            }
        }
    }
    report.conflicts.sort_unstable();
}

/// The queens on each line of one direction: a byte a line, and a map for what the bytes cannot hold.
struct Census {
    bytes: Vec<u8>,
    rest: HashMap<u64, u64>,
}

impl Census {
    fn new(lines: u64, queens: u64) -> Self {
        // A few queens on a vast board go straight to the map.
        let dense = lines <= 64 * queens;
        Self { bytes: vec![0; if dense { lines as usize } else { 0 }], rest: HashMap::new() }
    }

    /// Adds a queen, and returns how many the line had before.
    fn add(&mut self, line: u64) -> u64 {
        let in_byte = match self.bytes.get_mut(line as usize) {
            Some(count) if *count < u8::MAX => {
                *count += 1;
                return u64::from(*count - 1);
            }
            Some(full) => u64::from(*full),
            None => 0,
        };
        let count = self.rest.entry(line).or_default();
        *count += 1;
        in_byte + *count - 1
    }
}
