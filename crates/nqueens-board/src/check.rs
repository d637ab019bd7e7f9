//! The checker's yes or no. It shares no code with any solver.

use crate::Board;

impl Board {
    /// Whether no two queens attack each other. Takes O(n) time and 5 bits a queen.
    pub fn is_solution(&self) -> bool {
        let n = self.columns().len();
        // One bit for each column, then each rising diagonal, then each falling one.
        let mut lines: Vec<u64> = vec![0; (5 * n).div_ceil(64)];
        for (row, &column) in self.columns().iter().enumerate() {
            let column = column as usize;
            for line in [column, n + row + column, 4 * n + row - column] {
                lines[line / 64] |= 1 << (line % 64);
            }
        }
        lines.iter().map(|word| word.count_ones() as usize).sum::<usize>() == 3 * n
    }
}
