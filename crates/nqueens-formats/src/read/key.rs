//! The names before `=` and `:` that mean something.

use super::row::Cell;

/// The fields of a JSON object that hold boards. Outside an object, any name will do.
pub(super) const BOARD_FIELDS: &[&str] = &[
    "columns",
    "queens",
    "board",
    "boards",
    "solution",
    "solutions",
    "q",
    "cols",
    "rows",
    "grid",
    "matrix",
    "position",
    "positions",
    "pairs",
    "squares",
    "fen",
    "algebraic",
];
const STEMS: &[&str] = &["block", "place", "given", "init", "diag", "exclu", "forbid"];
pub(super) const ROW: &[&str] = &["row", "r"];
pub(super) const COLUMN: &[&str] = &["column", "col", "c"];

/// A list of a puzzle's constraints.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Constraint {
    /// CSPLib's given queens, from 0.
    Init,
    /// CSPLib's blocked squares, from 1.
    Blocks,
    Diags,
    /// Our JSON fields, from 0 unless the object says otherwise.
    Placed,
    Blocked,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Key {
    Size,
    OneBased,
    DiagonalCount,
    Constraint(Constraint),
    /// Nearly the name of a constraint. To skip its list would be to solve another puzzle.
    Misspelt,
    Board,
    /// A number, alone or at the end of a name: the `3` of `3: 5` and of `q3 = 5`.
    Index(u32),
    Other,
}

impl Key {
    pub(super) fn of(cell: Cell<'_>) -> Self {
        let known: [(&[&str], Self); 9] = [
            (&["n", "size"], Self::Size),
            (&["one_based"], Self::OneBased),
            (&["numdiags"], Self::DiagonalCount),
            (&["init"], Self::Constraint(Constraint::Init)),
            (&["blocks"], Self::Constraint(Constraint::Blocks)),
            (&["diags"], Self::Constraint(Constraint::Diags)),
            (&["placed"], Self::Constraint(Constraint::Placed)),
            (&["blocked"], Self::Constraint(Constraint::Blocked)),
            (BOARD_FIELDS, Self::Board),
        ];
        match (cell, known.iter().find(|(names, _)| cell.is_any_of(names))) {
            (_, Some(&(_, key))) => key,
            (Cell::Number(index), _) => Self::Index(index),
            (Cell::Word(word), _) if STEMS.iter().any(|stem| word.to_lowercase().starts_with(stem)) => {
                Self::Misspelt
            }
            (Cell::Word(word), _) => {
                let index = word.strip_prefix(['q', 'Q', 'x']).unwrap_or(word).trim_start_matches('_');
                index
                    .parse()
                    .ok()
                    .filter(|&index| index <= super::MAX_QUEENS)
                    .map_or(Self::Other, Self::Index)
            }
            (Cell::Char(_), _) => Self::Other,
        }
    }
}
