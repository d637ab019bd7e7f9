//! A puzzle in a request or a report, as in a puzzle file of the format `json`.

use nqueens_board::{Diagonal, Puzzle, Size, Square};
use serde::{Deserialize, Serialize};

use crate::error::Error;

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct PuzzleJson {
    n: u32,
    #[serde(default)]
    placed: Vec<[u32; 2]>,
    #[serde(default)]
    blocked: Vec<[u32; 2]>,
    /// As in CSPLib: `[k, 1]` is row + column = k, and `[k, 0]` is row − column + n − 1 = k.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    diags: Vec<[i64; 2]>,
    #[serde(default)]
    one_based: bool,
}

impl PuzzleJson {
    pub(crate) fn new(puzzle: &Puzzle, one_based: bool) -> Self {
        let (n, first) = (puzzle.size().get(), u32::from(one_based));
        let pairs = |squares: &[Square]| {
            squares.iter().map(|square| [square.row.get() + first, square.column.get() + first]).collect()
        };
        let diags = puzzle.excluded().iter().map(|&diagonal| match diagonal {
            Diagonal::Rising(sum) => [sum, 1],
            Diagonal::Falling(difference) => [difference + i64::from(n) - 1, 0],
        });
        Self {
            n,
            placed: pairs(puzzle.placed()),
            blocked: pairs(puzzle.blocked()),
            diags: diags.collect(),
            one_based,
        }
    }

    pub(crate) fn to_puzzle(&self) -> Result<Puzzle, Error> {
        let square = |pair: &[u32; 2]| match pair.map(|line| line.checked_sub(self.one_based.into())) {
            [Some(row), Some(column)] => Ok(Square::at(row, column)),
            _ => Err(Error::refused(format_args!("square {pair:?} has a 0, and this puzzle counts from 1"))),
        };
        let diagonal = |pair: &[i64; 2]| match *pair {
            [sum, 1] => Ok(Diagonal::Rising(sum)),
            [number, 0] if number >= 0 => Ok(Diagonal::Falling(number - i64::from(self.n.saturating_sub(1)))),
            _ => Err(Error::refused(format_args!("{pair:?} is no diagonal. Write [k, 0] or [k, 1]"))),
        };
        let squares = |pairs: &[[u32; 2]]| pairs.iter().map(square).collect::<Result<Vec<Square>, Error>>();
        let puzzle =
            Puzzle::new(Size::new(self.n))?.place(squares(&self.placed)?)?.block(squares(&self.blocked)?)?;
        Ok(puzzle.exclude(self.diags.iter().map(diagonal).collect::<Result<Vec<Diagonal>, Error>>()?)?)
    }
}
