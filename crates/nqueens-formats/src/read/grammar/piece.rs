//! The pieces that a text is cut into.

use crate::read::draft::{Draft, Queens, range};
use crate::read::error::{ReadError, Result, malformed};

#[derive(Debug)]
pub(in crate::read) struct Piece {
    pub(in crate::read) line: u64,
    /// The number before it, as in `3.` or `Puzzle 3:`.
    pub(in crate::read) number: Option<u32>,
    pub(in crate::read) kind: PieceKind,
}

#[derive(Debug)]
pub(in crate::read) enum PieceKind {
    Board(Draft),
    NoSolution,
    /// It is meant for a board, and is none.
    Fault(ReadError),
    /// A JSON object or a Python dictionary, as it was written.
    Object(String),
    /// A puzzle's parameters: each name, value and line.
    Parameters(Vec<(String, String, u64)>),
    /// Numbers that are an answer or a count. The size decides, in [`decide`].
    Unsure(Unsure, Draft),
    /// A few squares in a sentence, or other words that may take an earlier board back.
    Mention(Option<Draft>),
    /// A label and words, which is an answer only among other people's.
    Remark,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::read) enum Unsure {
    /// `2413`, by itself or after a label.
    Digits,
    /// The same in a sentence.
    DigitsInWords,
    /// A few numbers beside words, too large for a board of so few rows.
    Counts,
    /// Numbers with words between them.
    Scattered,
}

impl Piece {
    pub(in crate::read) fn new(line: u64, kind: PieceKind) -> Self {
        Self { line, number: None, kind }
    }

    pub(in crate::read) fn fault(line: u64, cause: impl std::fmt::Display) -> Self {
        Self::new(line, PieceKind::Fault(malformed(line, cause)))
    }

    pub(in crate::read) fn of(line: u64, draft: Result<Draft>) -> Self {
        Self::new(line, draft.map_or_else(PieceKind::Fault, PieceKind::Board))
    }
}

/// What the pieces so far have shown of a text's boards.
#[derive(Debug, Default)]
pub(in crate::read) struct Usual {
    /// The size of the last board that was sure.
    size: Option<usize>,
    /// Whether any answer was written as digits.
    has_digits: bool,
}

/// Turns each unsure piece into a board, a fault or a mention. Only sizes decide, and never the queens.
pub(in crate::read) fn decide(pieces: &mut [Piece], size: Option<u32>, usual: &mut Usual) {
    let sure =
        |piece: &Piece| if let PieceKind::Board(draft) = &piece.kind { Some(draft.rows()) } else { None };
    let extent = |draft: &Draft| match &draft.queens {
        Queens::Columns(columns) => (columns.len(), range(columns).1 as usize),
        _ => (0, 0),
    };
    usual.size = usual.size.or_else(|| pieces.iter().find_map(sure));
    let fits = |draft: &Draft, n: Option<usize>| {
        let (length, most) = extent(draft);
        most <= length && n.is_none_or(|n| n == length)
    };
    let known = |usual: &Usual| size.map(|n| n as usize).or(usual.size);
    usual.has_digits |= pieces.iter().any(
        |piece| matches!(&piece.kind, PieceKind::Unsure(Unsure::Digits, draft) if fits(draft, known(usual))),
    );
    for piece in pieces {
        usual.size = sure(piece).or(usual.size);
        let PieceKind::Unsure(how, draft) = &piece.kind else { continue };
        let n = draft.stated.map(|stated| stated.n as usize).or(known(usual));
        let ((length, most), how) = (extent(draft), *how);
        let is_answer = match how {
            Unsure::Digits => usual.has_digits || usual.size.is_none() && n.is_none_or(|n| n == length),
            Unsure::DigitsInWords => fits(draft, n) && (usual.has_digits || usual.size.is_none()),
            Unsure::Counts => n.is_none_or(|n| n == length || most <= n),
            Unsure::Scattered => n == Some(length) && most <= length,
        };
        // Numbers that no board of this size has can take none back.
        let may_be_board = n.is_none_or(|n| most <= n && length >= n);
        piece.kind = match (std::mem::replace(&mut piece.kind, PieceKind::Remark), is_answer) {
            (_, true) if how == Unsure::Scattered => {
                Piece::fault(piece.line, "these numbers may be a board, and have words between them").kind
            }
            (PieceKind::Unsure(_, draft), true) => PieceKind::Board(draft),
            _ if may_be_board => PieceKind::Mention(None),
            _ => PieceKind::Remark,
        };
    }
}
