//! Lines that give several people's answers, each after a name.

use super::Blocks;
use crate::read::grammar::line::{self, Part, Shape};
use crate::read::grammar::named;
use crate::read::grammar::piece::{Piece, PieceKind};
use crate::read::keywords::{CAPTION, has_word};
use crate::read::known::Wanted;

/// A paragraph in which lines such as `Ann: 2 4 1 3` give several people's answers. There `Bob: no idea` is one too.
#[derive(Debug, Default)]
pub(super) struct Roster {
    first_line: u64,
    pub(super) is_known: bool,
    /// A line that is only a label, until the next shows whether it is a title.
    pub(super) open_label: Option<u64>,
}

pub(super) const NO_BOARD: &str = "this line stands among other people's answers, and holds no board";

impl Roster {
    pub(super) fn end_paragraph(&mut self) {
        *self = Self { open_label: self.open_label, ..Self::default() };
    }
}

impl Blocks {
    /// Follows the labels of a paragraph, and says whether this line is a label with no board after it.
    pub(super) fn call_roll(&mut self, number: u64, text: &str, shape: &Shape) -> bool {
        let label = line::label(text).filter(|_| !self.known.is_reply && self.known.wanted == Wanted::Boards);
        if let Some(line) = self.roster.open_label.take().filter(|_| label.is_some()) {
            self.flush();
            self.pieces.push(Piece::fault(line, NO_BOARD));
        }
        let Some((label, rest)) = label else { return false };
        if self.roster.first_line == 0 {
            self.roster.first_line = number;
        }
        let is_board = match shape {
            Shape::Numbers(row, _) => {
                !row.is_packed || row.values.iter().all(|&digit| digit as usize <= row.values.len())
            }
            Shape::Squares(line) => line.squares.count() > 3,
            Shape::Parts(parts) => parts.iter().any(|part| {
                !matches!(
                    part,
                    Part::Piece(Piece {
                        kind: PieceKind::Mention(_) | PieceKind::Unsure(..) | PieceKind::Object(_),
                        ..
                    })
                )
            }),
            _ => false,
        };
        if is_board
            && !self.roster.is_known
            && !has_word(label, CAPTION)
            && !label.contains(|c: char| c.is_ascii_digit())
            && named::axis(label).is_none()
        {
            self.roster.is_known = true;
            let first_line = self.roster.first_line;
            for piece in self
                .pieces
                .iter_mut()
                .rev()
                .take_while(|piece| piece.line >= first_line)
                .filter(|piece| matches!(piece.kind, PieceKind::Remark))
            {
                *piece = Piece::fault(piece.line, NO_BOARD);
            }
        }
        if rest.is_empty() && self.roster.is_known {
            self.roster.open_label = Some(number);
        }
        !rest.is_empty()
            && !rest.contains(|c: char| c.is_ascii_digit())
            && !is_board
            && !matches!(shape, Shape::Marks(row) if row.width > 3)
    }
}
