//! What follows `=` and `:`.

use std::io::Read;

use super::{Piece, Scanner};
use crate::read::error::{Result, loose_blocks, malformed};
use crate::read::key::{COLUMN, Constraint, Key, ROW};
use crate::read::lexer::Token;
use crate::read::row::Cell;
use crate::read::words::Kind;

impl<R: Read> Scanner<R> {
    /// The last cell becomes the key of what follows.
    pub(super) fn assign(&mut self) -> Result<()> {
        let row = self.row.so_far();
        let Some(last) = row.last() else { return Ok(()) };
        // `row: 0, column: 2` and `Row 0: column 2` stay one row.
        let is_axis = |cell: Cell<'_>| cell.is_any_of(ROW) || cell.is_any_of(COLUMN);
        if is_axis(last) || matches!(last, Cell::Number(_)) && row.iter().nth_back(1).is_some_and(is_axis) {
            return Ok(());
        }
        // The last number of a list is no key: `2 4 1 3 -> right`.
        if row.len() >= 4
            && row.iter().rev().take(4).all(|cell| matches!(cell, Cell::Number(_)))
            && self.brackets.is_empty()
        {
            return self.end_row(None, false);
        }
        // Nor is a puzzle's square: `c3: given`.
        if self.in_puzzle
            && self.brackets.is_empty()
            && Kind::of(last) == Kind::Name
            && Key::of(last) == Key::Other
        {
            return self.end_row(None, false);
        }
        let is_solution = last.is_any_of(&["solution", "solutions"]);
        let is_letting = row.cell(0).is_some_and(|first| first.is_any_of(&["letting"]));
        let key = match Key::of(last) {
            Key::Other if is_letting => Key::Misspelt,
            key => key,
        };
        let named = !matches!(last, Cell::Number(_)) && !matches!(key, Key::Index(_));
        self.row.pop();
        if matches!((self.key, key), (Some(Key::Index(_)), Key::Index(_))) && self.row.so_far().len() == 0 {
            return malformed(self.lexer.line, "these numbers are chained by arrows or colons. Use commas");
        }
        self.become_outer(named);
        self.end_row(None, true)?;
        let in_object = self.brackets.last().is_some_and(|bracket| bracket.outer == Some(true));
        match key {
            Key::Other | Key::Index(_) if in_object => return self.skip_value(false),
            Key::Misspelt if in_object && self.in_puzzle => return self.skip_value(true),
            Key::Board if in_object => {
                self.emit(Piece::BoardField { is_solution });
                self.key = Some(key);
            }
            Key::Constraint(list @ (Constraint::Placed | Constraint::Blocked)) if !in_object => {
                let (line, next) = (self.lexer.line, self.token()?);
                if next == Token::Open(b'[') || self.lexer.word.starts_with("array") {
                    return malformed(
                        line,
                        "placed and blocked are read only as fields of a JSON object. MiniZinc data is written but not read",
                    );
                }
                if list == Constraint::Blocked {
                    return loose_blocks(line);
                }
                (self.held, self.key) = (Some(next), Some(Key::Board));
            }
            Key::Constraint(constraint) => {
                self.remarks.blocks.take_if(|line| *line == self.lexer.line);
                self.emit(Piece::Constraint(constraint));
            }
            _ => self.key = Some(key),
        }
        self.line.prose |= named;
        Ok(())
    }

    /// Skips the value of a field that holds no board, unless it is an object, which may.
    /// To skip a list of numbers in a puzzle would be to solve another puzzle.
    fn skip_value(&mut self, is_misspelt: bool) -> Result<()> {
        let (line, mut depth) = (self.lexer.line, 0);
        loop {
            match self.token()? {
                Token::Number(_) if depth > 0 && self.in_puzzle => {
                    return malformed(line, "this is no list of a puzzle: expected placed, blocked or diags");
                }
                Token::Number(_) if depth > 0 => self.remarks.skip(line),
                Token::Quote(quote) => {
                    if self.in_puzzle && (depth > 0 || is_misspelt) {
                        self.remarks.skip(line);
                    }
                    self.lexer.skip_string(quote)?;
                }
                Token::Open(symbol) if depth > 0 || symbol != b'{' => {
                    depth += 1;
                    self.check_depth(depth)?;
                }
                Token::Close(_) if depth > 0 => depth -= 1,
                Token::Separator(b',') if depth == 0 => return Ok(()),
                token @ (Token::Open(_) | Token::Close(_) | Token::End) => {
                    self.held = Some(token);
                    return Ok(());
                }
                _ => {}
            }
        }
    }
}
