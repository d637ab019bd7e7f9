//! Canonical boards: the first of their class in lexicographic order.

use std::cmp::Ordering;

use crate::masks::{ROWS, leftmost};

/// The squares of each row that a canonical board may use, given the column of its first queen.
///
/// A symmetry can take the queen of any edge to the top row, so none may be nearer to a corner than she is.
pub(crate) fn canonical_squares(n: usize, first: usize) -> [u64; ROWS] {
    let between = |margin: usize| leftmost(n - margin) & !leftmost(margin);
    let mut allowed = [between(0); ROWS];
    allowed[..first].fill(between(1));
    allowed[n - first..n].fill(between(1));
    allowed[n - 1] &= between(first);
    allowed
}

/// How many boards a solution's class has, or `None` if the solution is not canonical.
pub(crate) fn class_size(columns: &[u8]) -> Option<u8> {
    let (n, mut rows) = (columns.len(), [0u8; ROWS]);
    for (row, &column) in (0..).zip(columns) {
        rows[usize::from(column)] = row;
    }
    // Each symmetry is a choice to transpose, to flip top and bottom, and to flip left and right.
    let mut fixing: u8 = 1;
    for choice in 1..8 {
        let source = if choice & 1 == 0 { columns } else { &rows[..n] };
        let image = (0..n).map(|row| {
            let column = source[if choice & 2 == 0 { row } else { n - 1 - row }];
            if choice & 4 == 0 { column } else { n as u8 - 1 - column }
        });
        match image.cmp(columns.iter().copied()) {
            Ordering::Less => return None,
            Ordering::Equal => fixing += 1,
            Ordering::Greater => {}
        }
    }
    Some(8 / fixing)
}
