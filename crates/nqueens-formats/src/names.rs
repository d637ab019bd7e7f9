//! The names of one square: `b4` and `(row, column)`.

use nqueens_board::{Size, Square};

/// Why some text does not name a square.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SquareError {
    /// The text is neither form of name.
    #[error("{0:?} is not a square. Write a name such as b4, or ROW,COLUMN such as 4,1")]
    Malformed(String),
    /// The square is not on the board.
    #[error("square {text} is off the {size} x {size} board: {range}")]
    #[non_exhaustive]
    OffBoard {
        /// The square, as it was written.
        text: String,
        /// The board's size.
        size: Size,
        /// The names that the board has, in words.
        range: String,
    },
}

/// Reads `b4`, `Qb4` or `ROW,COLUMN`. Only the last depends on `one_based`.
///
/// ```
/// use nqueens_formats::{Size, Square, parse_square};
///
/// assert_eq!(parse_square("Qc8", Size::new(8), false), Ok(Square::at(0, 2)));
/// assert_eq!(parse_square("1,3", Size::new(8), true), Ok(Square::at(0, 2)));
/// assert!(parse_square("8,0", Size::new(8), false).is_err());
/// ```
pub fn parse_square(text: &str, size: Size, one_based: bool) -> Result<Square, SquareError> {
    let text = text.trim();
    let (n, base) = (u64::from(size.get()), u64::from(one_based));
    let off_board = |range: String| {
        let range = if n == 0 { "it has no squares".to_owned() } else { range };
        SquareError::OffBoard { text: text.to_owned(), size, range }
    };
    if let Some((column, rank)) = column_and_rank(text.as_bytes()) {
        return if column < size.get() && (1..=size.get()).contains(&rank) {
            Ok(Square::at(size.get() - rank, column))
        } else {
            let last = column_letters(size.get().saturating_sub(1));
            Err(off_board(format!("columns run from a to {last}, and ranks from 1 to {n}")))
        };
    }
    let bare = text.trim_start_matches(['(', '[']).trim_end_matches([')', ']']);
    let number = |part: &str| part.trim().parse::<i128>().ok().map(|value| value.saturating_sub(base.into()));
    let Some((Some(row), Some(column))) = bare.split_once(',').map(|(a, b)| (number(a), number(b))) else {
        return Err(SquareError::Malformed(text.to_owned()));
    };
    match (u32::try_from(row), u32::try_from(column)) {
        (Ok(row), Ok(column)) if size.contains(Square::at(row, column)) => Ok(Square::at(row, column)),
        _ => Err(off_board(format!("rows and columns run from {base} to {}", (n + base).saturating_sub(1)))),
    }
}

/// A square's name on a chess diagram, or `None` if it is off the board.
///
/// ```
/// use nqueens_formats::{Size, Square, algebraic_name};
///
/// assert_eq!(algebraic_name(Square::at(0, 26), Size::new(30)).unwrap(), "aa30");
/// ```
pub fn algebraic_name(square: Square, size: Size) -> Option<String> {
    let name = || format!("{}{}", column_letters(square.column.get()), size.get() - square.row.get());
    size.contains(square).then(name)
}

/// A square as `(row, column)`.
///
/// ```
/// assert_eq!(nqueens_formats::pair_name(nqueens_formats::Square::at(0, 2), true), "(1, 3)");
/// ```
pub fn pair_name(square: Square, one_based: bool) -> String {
    let [row, column] =
        [square.row.get(), square.column.get()].map(|at| u64::from(at) + u64::from(one_based));
    format!("({row}, {column})")
}

/// a to z, then aa, ab and so on.
pub(crate) fn column_letters(column: u32) -> String {
    spell_column(column, &mut [0; 7]).iter().map(|&letter| char::from(letter)).collect()
}

/// The same without allocating. Seven letters reach past `u32::MAX`.
pub(crate) fn spell_column(mut column: u32, letters: &mut [u8; 7]) -> &[u8] {
    let mut start = letters.len();
    loop {
        start -= 1;
        letters[start] = b'a' + (column % 26) as u8;
        if column < 26 {
            return &letters[start..];
        }
        column = column / 26 - 1;
    }
}

/// The column that letters of one case name.
pub(crate) fn column_of(letters: &[u8]) -> Option<u32> {
    let one_case = letters.iter().all(u8::is_ascii_lowercase) || letters.iter().all(u8::is_ascii_uppercase);
    let digit = |letter: &u8| u32::from(letter.to_ascii_lowercase() - b'a') + 1;
    let push = |sum: u32, letter| sum.checked_mul(26)?.checked_add(digit(letter));
    one_case.then(|| letters.iter().try_fold(0, push)?.checked_sub(1))?
}

/// The column from 0, and the rank as written, of a name such as `b4`, `B4`, `Qb4` or `♛b4`.
pub(crate) fn column_and_rank(name: &[u8]) -> Option<(u32, u32)> {
    let name = match name {
        [b'Q', b'a'..=b'z', ..] => &name[1..],
        _ => ["♕", "♛"].iter().find_map(|piece| name.strip_prefix(piece.as_bytes())).unwrap_or(name),
    };
    let (letters, digits) = name.split_at(name.iter().position(u8::is_ascii_digit)?);
    Some((column_of(letters)?, str::from_utf8(digits).ok()?.parse().ok()?))
}
