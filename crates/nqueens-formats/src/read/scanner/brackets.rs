//! What a pair of brackets holds: a row, a list of rows, an object, one boxed square, or a remark.

use std::io::Read;

use super::{Piece, Scanner};
use crate::read::error::{Result, malformed, past_limit};
use crate::read::gather::Gatherer;
use crate::read::key::Key;
use crate::read::lexer::Token;
use crate::read::row::Cell;

const MAX_DEPTH: usize = 8;

#[derive(Clone, Copy)]
pub(super) struct Bracket {
    pub(super) symbol: u8,
    pub(super) line: u64,
    key: Option<Key>,
    /// `Some(is_object)` once it is known to hold more than one row.
    pub(super) outer: Option<bool>,
    /// Whether prose stands before it on its line.
    after_prose: bool,
}

impl<R: Read> Scanner<R> {
    pub(super) fn check_depth(&self, more: usize) -> Result<()> {
        if self.brackets.len() + more > MAX_DEPTH {
            return past_limit(
                self.lexer.line,
                format!("brackets are nested past the limit of {MAX_DEPTH} deep"),
            );
        }
        Ok(())
    }

    /// The innermost bracket turns out to hold more than one row.
    pub(super) fn become_outer(&mut self, named: bool) {
        if let Some(bracket @ Bracket { outer: None, .. }) = self.brackets.last_mut() {
            let is_object = named && bracket.symbol == b'{';
            bracket.outer = Some(is_object);
            self.pieces.push_back((bracket.line, if is_object { Piece::OpenObject } else { Piece::Open }));
        }
    }

    pub(super) fn open(&mut self, symbol: u8) -> Result<()> {
        self.check_depth(1)?;
        if self.brackets.last().is_some_and(|outer| outer.key == Some(Key::Misspelt)) {
            let known = "init, blocks or diags, or in JSON placed, blocked or diags";
            return malformed(
                self.brackets[self.brackets.len() - 1].line,
                format!("this is no list of a puzzle: expected {known}"),
            );
        }
        let key = self.key;
        let row = self.row.so_far();
        if row.len() > 1 && row.cell(0).is_some_and(|first| first.is_any_of(&["letting"])) {
            return malformed(self.lexer.line, "expected = between the name and its list");
        }
        if self.line.boxed {
            self.row.open_box();
        } else if row.len() == 1 && row.last() == Some(Cell::Char('#')) && self.brackets.is_empty() {
            self.row.pop();
            return self.comment();
        } else {
            self.become_outer(false);
            self.end_row(None, true)?;
        }
        let (line, after_prose) = (self.lexer.line, self.line.prose);
        self.brackets.push(Bracket { symbol, line, key, outer: None, after_prose });
        Ok(())
    }

    pub(super) fn close(&mut self, symbol: u8) -> Result<()> {
        let line = self.lexer.line;
        let Some(&bracket) = self.brackets.last() else {
            // `1)` and `a)` number what follows.
            if symbol == b'(' && self.row.so_far().len() <= 2 && !self.line.data {
                return self.assign();
            }
            return malformed(line, "a bracket on this line closes, and none is open");
        };
        if bracket.symbol != symbol {
            let (open, since) = (char::from(bracket.symbol), bracket.line);
            return malformed(
                line,
                format!("the {open} of line {since} is closed by another kind of bracket"),
            );
        }
        if let Some(is_object) = bracket.outer {
            self.end_row(None, false)?;
            self.brackets.pop();
            self.emit(if is_object { Piece::CloseObject } else { Piece::Close });
            return Ok(());
        }
        self.brackets.pop();
        if self.line.boxed {
            return self.row.close_box(line);
        }
        // Brackets around one cell, with more on the line, box a square or hold a label: `[Q][ ]`, `[1] 2 4 1 3`.
        if self.row.so_far().len() <= 1 && self.brackets.is_empty() {
            let next = self.token()?;
            self.held = Some(next);
            match next {
                Token::Open(next) if next == symbol && symbol != b'{' => {
                    self.line.boxed = true;
                    return self.row.first_box(line);
                }
                Token::Assign | Token::Number(_) | Token::Word => return self.assign(),
                _ if bracket.after_prose
                    && (symbol == b'(' || bracket.key.is_none() && self.row.so_far().len() == 1) =>
                {
                    self.row = Gatherer::default();
                    return Ok(());
                }
                _ => {}
            }
        }
        self.end_row(Some(bracket), false)
    }
}
