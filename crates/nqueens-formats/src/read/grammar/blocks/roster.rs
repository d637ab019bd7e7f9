//! Lines that give several people's answers, each after a name.

use super::Blocks;
use crate::read::grammar::line::{self, Part, Shape};
use crate::read::grammar::named;
use crate::read::grammar::piece::{Piece, PieceKind};
use crate::read::keywords::{CAPTION, has_word};
use crate::read::known::Wanted;

/// Lines such as `Ann: 2 4 1 3`, which give several people's answers. Among them `Bob: no idea` is one too.
#[derive(Debug, Default)]
pub(super) struct Roster {
    /// From this line on, labels without a board become answers once a label has one.
    first_line: u64,
    /// Whether this paragraph has a label with a board, and whether the last such board was in digits.
    pub(super) is_known: bool,
    has_digits: bool,
    /// Whether only gaps and labelled lines have come since a label with a board.
    is_unbroken: bool,
    /// A line that is only a label, until the next shows whether it is a title.
    pub(super) open_label: Option<u64>,
}

pub(super) const NO_BOARD: &str = "this line stands among other people's answers, and holds no board";

impl Roster {
    pub(super) fn end_paragraph(&mut self) {
        self.is_known = false;
        if !self.is_unbroken {
            self.first_line = 0;
        }
    }
}

/// What stands before and after the colon of `Ann: ...`, the dash of `Ann - ...`, or the stop of `1. ...`.
fn name_and_answer(text: &str) -> Option<(&str, &str)> {
    let dashed = || {
        let (name, rest) = text[..text.floor_char_boundary(60)].split_once(" - ")?;
        let is_name = name.starts_with(char::is_alphabetic) && name.len() > 1 && !name.contains(['[', '(']);
        is_name.then(|| (name, text[name.len() + 3..].trim())).filter(|_| !rest.is_empty())
    };
    let numbered = || {
        let (number, rest) = text.split_at(text.find(|c: char| !c.is_ascii_digit()).filter(|&at| at > 0)?);
        Some((number, rest.strip_prefix(". ").or(rest.strip_prefix(") "))?.trim()))
    };
    line::label(text).or_else(numbered).or_else(dashed)
}

fn holds_board(shape: &Shape) -> bool {
    match shape {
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
    }
}

/// Whether a label says whose a board is, and not what it is.
fn is_name(label: &str) -> bool {
    !has_word(label, CAPTION) && named::axis(label.split(' ').next().unwrap_or(label)).is_none()
}

impl Blocks {
    /// Whether the first line of a text, which has a mark, is one of several people's.
    pub(in crate::read) fn is_among_named_answers(&self, text: &str) -> bool {
        let mut named =
            text.lines().map(|line| line::label(line).filter(|(label, _)| is_name(label)).map(|_| line));
        let has_board = |line: &str| holds_board(&line::shape(line, 1, &self.known, [self.size(), None]).0);
        !self.known.is_reply
            && named.next().flatten().is_some()
            && (self.roster.is_known || named.next().flatten().is_some_and(has_board))
    }

    /// Follows the labels of a paragraph, and says whether this line is a label with no board after it.
    pub(super) fn call_roll(&mut self, number: u64, text: &str, shape: &Shape) -> bool {
        let label = (!self.known.is_reply && self.known.wanted == Wanted::Boards)
            .then(|| name_and_answer(text))
            .flatten();
        if let Some(line) = self.roster.open_label.take().filter(|_| label.is_some()) {
            self.flush();
            self.pieces.push(Piece::fault(line, NO_BOARD));
        }
        let roster = &mut self.roster;
        let Some((label, rest)) = label else {
            if std::mem::take(&mut roster.is_unbroken) && !roster.is_known {
                roster.first_line = 0;
            }
            return false;
        };
        if roster.first_line == 0 {
            roster.first_line = number;
        }
        let is_board = holds_board(shape);
        if is_board && is_name(label) {
            let earlier = self.pieces.iter_mut().rev().take_while(|piece| piece.line >= roster.first_line);
            for piece in earlier.filter(|piece| matches!(piece.kind, PieceKind::Remark)) {
                *piece = Piece::fault(piece.line, NO_BOARD);
            }
            let has_digits = matches!(shape, Shape::Numbers(row, _) if row.is_packed);
            *roster = Roster {
                first_line: number,
                is_known: true,
                has_digits,
                is_unbroken: true,
                open_label: None,
            };
        }
        if rest.is_empty() && roster.is_known {
            roster.open_label = Some(number);
        }
        // One number with a label is a count or a time, unless the boards are one number each.
        let mut numbers =
            rest.split([' ', ',']).filter(|word| word.starts_with(|c: char| c.is_ascii_digit()));
        let is_attempt = matches!(shape, Shape::Words)
            && roster.is_known
            && (roster.has_digits && !rest.contains(['.', ' '])
                || numbers.nth(1).is_some() && !rest.contains(char::is_alphabetic));
        let is_remark = !rest.is_empty() && !rest.contains(|c: char| c.is_ascii_digit());
        is_attempt || is_remark && !is_board && !matches!(shape, Shape::Marks(row) if row.width > 3)
    }
}
