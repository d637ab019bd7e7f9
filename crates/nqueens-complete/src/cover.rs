//! A small problem as an exact cover: a list of squares, and the lines that each need exactly one queen.

use nqueens_board::Square;

use crate::random::Random;

/// An open square.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cell {
    pub(crate) square: Square,
    /// Its row, column, rising and falling diagonal, in one dense numbering of all four directions.
    pub(crate) lines: [u16; 4],
}

impl Cell {
    /// Whether the two share a line.
    #[inline]
    pub(crate) fn meets(&self, other: &Self) -> bool {
        self.lines.iter().zip(other.lines).any(|(&line, other)| line == other)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Cover {
    pub(crate) cells: Vec<Cell>,
    /// The queens to place. The cells lie on no more than this many lines of each exact direction.
    pub(crate) queens: usize,
    /// How many of a cell's lines must get a queen: 2, or 4 once the diagonals to use have been chosen.
    pub(crate) exact: usize,
    /// One more than the largest line number.
    pub(crate) lines: usize,
}

impl Cover {
    pub(crate) const MAX_QUEENS: usize = 256;
    /// Enough for every board up to 64 x 64, and for 16 squares in each of 256 rows.
    pub(crate) const MAX_SQUARES: usize = 4096;

    pub(crate) fn new(squares: &[Square], queens: usize) -> Self {
        let mut cells: Vec<Cell> = squares.iter().map(|&square| Cell { square, lines: [0; 4] }).collect();
        let mut lines = 0;
        for direction in 0..4 {
            let key = |square: Square| {
                let (row, column) = (square.row.get(), square.column.get());
                [row, column, row + column, row.wrapping_sub(column)][direction]
            };
            let mut keys: Vec<u64> = squares
                .iter()
                .zip(0..)
                .map(|(&square, index)| u64::from(key(square)) << 32 | index)
                .collect();
            keys.sort_unstable();
            for line in keys.chunk_by(|one, other| one >> 32 == other >> 32) {
                line.iter().for_each(|&key| cells[key as u32 as usize].lines[direction] = lines as u16);
                lines += 1;
            }
        }
        Self { cells, queens, exact: 2, lines }
    }

    /// The same problem, with ties broken another way.
    pub(crate) fn shuffled(mut self, random: &mut Random) -> Self {
        random.shuffle(&mut self.cells);
        self
    }

    pub(crate) fn keeping(&self, keep: impl Fn(&Cell) -> bool) -> Self {
        Self { cells: self.cells.iter().copied().filter(keep).collect(), ..*self }
    }

    /// What remains after a queen on that cell.
    pub(crate) fn after(&self, queen: &Cell) -> Self {
        Self { queens: self.queens - 1, ..self.keeping(|cell| !cell.meets(queen)) }
    }

    /// The number of cells on each exact line, and 0 for other lines. `None` when a line that needs a queen
    /// has no cell.
    pub(crate) fn lengths(&self) -> Option<Vec<u16>> {
        let mut lengths: Vec<u16> = vec![0; self.lines];
        for cell in &self.cells {
            cell.lines[..self.exact].iter().for_each(|&line| lengths[usize::from(line)] += 1);
        }
        (lengths.iter().filter(|&&length| length > 0).count() == self.exact * self.queens).then_some(lengths)
    }

    /// The cells of a shortest exact line. Every solution has exactly one of them.
    pub(crate) fn shortest_line(&self, lengths: &[u16]) -> Vec<Cell> {
        let lines = self.cells.iter().flat_map(|cell| &cell.lines[..self.exact]);
        let Some(shortest) = lines.min_by_key(|&&line| lengths[usize::from(line)]) else { return Vec::new() };
        self.cells.iter().copied().filter(|cell| cell.lines.contains(shortest)).collect()
    }
}
