//! Grids of colored regions, which belong to another game.

use super::token::{Kind, Tokens};

pub(in crate::read) const OTHER_GAME: &str = "this is a grid of colored regions, which belongs to another game: here queens attack along whole diagonals";

/// Whether n rows of n colors have n different ones, each in one piece.
pub(super) fn are_regions<T: Ord>(rows: &[&[T]]) -> bool {
    let n = rows.len();
    if !(4..=64).contains(&n) || rows.iter().any(|row| row.len() != n) {
        return false;
    }
    let (mut is_seen, mut colors) = (vec![false; n * n], Vec::new());
    for start in 0..n * n {
        let (color, mut open) = (&rows[start / n][start % n], vec![(start / n, start % n)]);
        colors.extend((!is_seen[start]).then_some(color));
        while let Some((row, column)) = open.pop() {
            if row < n
                && column < n
                && rows[row][column] == *color
                && !std::mem::replace(&mut is_seen[row * n + column], true)
            {
                open.extend([
                    (row + 1, column),
                    (row, column + 1),
                    (row.wrapping_sub(1), column),
                    (row, column.wrapping_sub(1)),
                ]);
            }
        }
    }
    colors.sort();
    colors.len() == n && colors.windows(2).all(|pair| pair[0] != pair[1])
}

/// Whether a whole text is a square of letters, numbers, words or symbols, of about as many kinds as it has rows.
pub(in crate::read) fn is_colored(text: &str) -> bool {
    let (mut tokens, mut cells) = (Tokens::new(text), Vec::new());
    while cells.len() <= 64 * 64 {
        match tokens.next() {
            token if token.kind == Kind::End => break,
            token if matches!(token.kind, Kind::Open | Kind::Close | Kind::Comma) => {}
            token => cells.push(token.text),
        }
    }
    if cells.iter().all(|row| row.chars().count() == cells.len()) {
        cells = cells.iter().flat_map(|row| row.split_inclusive(|_| true)).collect();
    }
    let n = cells.len().isqrt();
    n > 0 && n * n == cells.len() && are_regions(&cells.chunks(n).collect::<Vec<_>>())
}
