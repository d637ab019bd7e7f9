//! What starts with a word: a named value, a chess name, an axis, or a statement of the size.

use super::item::Item;
use super::marks::truth;
use super::phrase::{Parser, Sequence};
use super::piece::Piece;
use super::squares::Form;
use super::token::{Kind, Token, Tokens};
use crate::names::column_and_rank;
use crate::read::draft::Stated;
use crate::read::error::{MAX_QUEENS, quoted};
use crate::read::keywords::{COLUMN, GIVEN, LIKE_BLOCK, QUEEN, ROW, is_among};
use crate::read::known::Wanted;

/// Whether a word names the rows or the columns, and if so whether the rows.
pub(super) fn axis(word: &str) -> Option<bool> {
    match word.as_bytes() {
        [b'r' | b'R' | b'y' | b'Y'] => Some(true),
        [b'c' | b'C' | b'x' | b'X'] => Some(false),
        _ => is_among(word, ROW).then_some(true).or(is_among(word, COLUMN).then_some(false)),
    }
}

/// Up to two indices.
#[derive(Clone, Copy, Default)]
struct Indices {
    values: [u32; 2],
    count: usize,
}

impl Indices {
    fn push(&mut self, value: u32) -> Option<()> {
        *self.values.get_mut(self.count)? = value;
        self.count += 1;
        Some(())
    }
}

/// The name and the indices of `q1`, `x_0_1`, `x[0][1]` or `at(0, 1)`, and whether brackets hold them.
fn variable<'a>(word: &'a str, tokens: &mut Tokens<'a>) -> Option<(&'a str, Indices, bool)> {
    let (mut indices, mut ahead) = (Indices::default(), *tokens);
    while matches!(ahead.peek(), Token { text: "[" | "(", is_glued: true, .. }) {
        ahead.next();
        // Pyomo writes x[(0, 1)], and PuLP x_(0,_1).
        let inner = ahead.eat(Kind::Open);
        // For an LP file, Pyomo writes x(0_1).
        ahead.next().text.split('_').try_for_each(|index| {
            indices.push(Tokens::new(index).number().filter(|_| !index.contains(char::is_alphabetic))?)
        })?;
        if ahead.eat(Kind::Comma) {
            ahead.at += usize::from(ahead.text[ahead.at..].starts_with('_'));
            indices.push(ahead.number()?)?;
        }
        (ahead.eat(Kind::Close) && (!inner || ahead.eat(Kind::Close))).then_some(())?;
    }
    if indices.count > 0 {
        *tokens = ahead;
        return Some((word.trim_end_matches('_'), indices, true));
    }
    let name = word.trim_end_matches(|c: char| c.is_ascii_digit() || matches!(c, '_' | '#'));
    for part in word[name.len()..].split(['_', '#']).filter(|part| !part.is_empty()) {
        indices.push(part.parse().ok()?)?;
    }
    (indices.count > 0 && !name.is_empty()).then_some((name, indices, false))
}

impl<'a> Parser<'a, '_> {
    pub(super) fn word(&mut self, token: Token<'a>, all: &mut Sequence<'a>) {
        let word = token.text;
        if self.size_statement(token, all) || self.named_value(token, all) || self.chess_name(word, all) {
            return;
        }
        if let Some(is_row) = axis(word).or(is_among(word, QUEEN).then_some(true))
            && self.on_axis(word, is_row, all)
        {
            return;
        }
        let next = self.tokens.peek();
        if next.kind == Kind::Open && next.is_glued {
            self.tokens.next();
            self.hints.speaks_of_blocks |= is_among(word, LIKE_BLOCK);
            self.hints.has_other_words |= !is_among(word, GIVEN) && word != "int";
            return self.group(next, true, all);
        }
        if all.depth > 0 && word == "dtype" {
            self.tokens.eat(Kind::Link);
            self.tokens.eat(Kind::Word);
            return;
        }
        self.hints.denies |= is_among(word, &["no"])
            && is_among(next.text, &["solution", "solutions", "valid"])
            || is_among(word, &["unsolvable"]);
        if self.known.wanted != Wanted::Boards {
            self.hints.speaks_of_blocks |= is_among(word, LIKE_BLOCK);
            self.hints.has_other_words |= !is_among(word, GIVEN);
        }
        all.add_word();
    }

    /// `n = 8` binds. `8 queens`, `8 x 8` and `board size: 8` are titles.
    fn size_statement(&mut self, token: Token<'a>, all: &mut Sequence<'a>) -> bool {
        let (word, before) = (token.text, self.tokens);
        let mut lone = all
            .items
            .iter()
            .rev()
            .take(2)
            .filter(|item| !matches!(item, Item::Words(words) if words.count == 0 && !words.has_link));
        let lone = match lone.next() {
            Some(Item::Numbers(run)) if run.len() == 1 && !run.is_bracketed && all.axis.is_none() => {
                run.values.first().copied()
            }
            _ => None,
        };
        let linked = |this: &mut Self| {
            let link = this.tokens.next();
            (link.kind == Kind::Link || link.text == "be").then(|| this.value(link.text != ":"))?
        };
        let (n, is_title) = match word.as_bytes() {
            [b'n' | b'N'] => {
                let (link, value) = (self.tokens.next(), self.tokens.next());
                if link.text == "=" && value.kind == Kind::Odd && !self.known.is_reply {
                    let cause = format!(
                        "the size is {}, and must be a whole number from 0 to {MAX_QUEENS}",
                        quoted(value.text)
                    );
                    all.items.push(Item::Piece(Piece::fault(self.line(), cause)));
                    return true;
                }
                let is_alone =
                    link.text != ":" || value.text.len() < 4 && self.tokens.peek().number().is_none();
                (value.number().filter(|_| (link.kind == Kind::Link || link.text == "be") && is_alone), false)
            }
            [b'x' | b'X'] | [0xC3, 0x97] => (self.tokens.number().filter(|&n| Some(n) == lone), true),
            [b'0'..=b'9', ..] => {
                (word.split_once(['x', 'X']).filter(|(a, b)| a == b).and_then(|(n, _)| n.parse().ok()), true)
            }
            _ if is_among(word, &["queens"]) => (lone.or_else(|| linked(self)), true),
            _ if is_among(word, &["board_size"]) || is_among(word, &["size"]) && all.items.is_empty() => {
                (linked(self), true)
            }
            _ if is_among(word, &["board"]) && is_among(self.tokens.next().text, &["size"]) => {
                (linked(self), true)
            }
            _ => (None, true),
        };
        let Some(n) = n else {
            self.tokens = before;
            return false;
        };
        // In `put 3 queens on an 8 x 8 board`, either may come first.
        if self.hints.stated.is_none_or(|last| !is_title || last.is_title && last.n < n) {
            self.hints.stated = Some(Stated { n, line: self.line(), is_title });
        }
        if is_title {
            all.add_words(super::item::Words { count: 2, has_link: false });
        } else {
            self.size = self.size.filter(|_| self.known.is_reply).or(Some(n as usize));
        }
        true
    }

    /// `row 1, column 2` in either order, and `row 1: 2` or `queen 1: 2`.
    fn on_axis(&mut self, word: &str, is_row: bool, all: &mut Sequence<'a>) -> bool {
        let before = self.tokens;
        let is_queen = axis(word).is_none();
        let has_link = self.tokens.eat(Kind::Link);
        let (token, mut after) = (self.tokens.next(), self.tokens);
        after.eat(Kind::Comma);
        let is_alone = (has_link || word.len() > 1) && !(is_queen && has_link) && after.number().is_none();
        let Some(index) = token.number().filter(|_| {
            is_alone && (token.text.len() < 4 || !has_link || all.axis.is_some() || all.depth > 0)
        }) else {
            self.tokens = before;
            return false;
        };
        let ordered = |value| if is_row { [index, value] } else { [value, index] };
        let end = self.tokens;
        match all.axis.take().filter(|&(other, _)| other != is_row && !is_queen) {
            Some((_, other)) => all.squares().add("", Form::Square, ordered(other)),
            None => match self.tokens.eat(Kind::Link).then(|| self.value(false)).flatten() {
                Some(value) => {
                    all.squares().add("", if is_row { Form::Value } else { Form::Square }, ordered(value))
                }
                None => (self.tokens, all.axis) = (end, (!is_queen).then_some((is_row, index))),
            },
        }
        if all.axis.is_some() || is_queen {
            self.tokens.eat(Kind::Link);
        }
        true
    }

    /// `name[indices] = value`, where an atom such as `at(1, 2)` needs no value, and a solver's file no `=`.
    fn named_value(&mut self, token: Token<'a>, all: &mut Sequence<'a>) -> bool {
        let before = self.tokens;
        let Some((name, Indices { values: pair, count }, is_call)) = variable(token.text, &mut self.tokens)
        else {
            return false;
        };
        let end = self.tokens;
        let link = Some(self.tokens.peek())
            .filter(|link| link.kind == Kind::Link)
            .inspect(|_| _ = self.tokens.next());
        let may_be_bare = count == 2 || all.depth > 0 || all.items.is_empty();
        if link.is_none() && all.depth > 0 && !is_call {
            self.tokens.eat(Kind::Comma);
        }
        let next = self.tokens.peek();
        let value = match truth(next.text).filter(|_| count == 2) {
            Some(value) => Some(u32::from(value)).inspect(|_| _ = self.tokens.next()),
            None if link.is_some() || may_be_bare => {
                self.value(link.is_some_and(|link| link.text != ":") || all.depth > 0)
            }
            None => None,
        };
        // In a puzzle, `c3: given` names a square, and is no label.
        let is_clue = || {
            self.known.wanted == Wanted::Puzzles
                && next.kind == Kind::Word
                && column_and_rank(token.text.as_bytes()).is_some()
                && column_and_rank(next.text.as_bytes()).is_none()
        };
        match (count, value) {
            (1, Some(value)) if link.is_some() || self.tokens.peek().kind != Kind::Word => {
                all.squares().add(name, Form::Value, [pair[0], value])
            }
            (2, Some(value)) => all.squares().add_truth(name, pair, value),
            _ if link.is_some_and(|link| link.text == "=")
                && !matches!(next.kind, Kind::Open | Kind::Number(_))
                && column_and_rank(next.text.as_bytes()).is_none()
                || count == 2
                    && is_call
                    && (matches!(next.kind, Kind::Number(_) | Kind::Odd) || next.text == "*")
                    && !next.is_glued =>
            {
                all.squares().fault =
                    Some(format!("{} has no one plain value", quoted(&before.text[token.start..end.at])));
            }
            _ if link.is_some() && !is_clue() => {
                all.add_words(super::item::Words { count: 1, has_link: true })
            }
            (2, _) if is_call => all.squares().add(name, Form::Square, pair),
            (1, _) if is_call && all.depth == 0 && name == "num" => {
                all.squares().add("", Form::Index, [pair[0]; 2])
            }
            // A number with its type: `np.int64(3)`.
            (1, _) if is_call && all.depth > 0 => {
                self.tokens = end;
                self.number(Token { kind: Kind::Number(pair[0]), text: "", ..token }, all);
            }
            _ => {
                self.tokens = before;
                return false;
            }
        }
        true
    }

    /// `b4`. Many other words look so, such as `v2`, so one that is off the board needs company.
    fn chess_name(&mut self, word: &str, all: &mut Sequence<'a>) -> bool {
        let name = |word: &str| column_and_rank(word.as_bytes()).filter(|&(column, _)| column < u32::MAX);
        let Some((column, rank)) = word.ends_with(|c: char| c.is_ascii_digit()).then(|| name(word)).flatten()
        else {
            return false;
        };
        let mut ahead = self.tokens;
        ahead.eat(Kind::Comma);
        let next = ahead.next();
        let has_company = matches!(all.items.last(), Some(Item::Squares(squares, false)) if squares.only(Form::Name).is_some())
            || next.kind == Kind::Word && name(next.text).is_some()
            || column < 26 && all.items.is_empty() && next.kind == Kind::End;
        let n = self.size.or(self.likely_size).unwrap_or(26);
        let is_name = has_company || (column as usize) < n && (1..=n).contains(&(rank as usize));
        if is_name {
            all.squares().add("", Form::Name, [rank, column + 1]);
        }
        is_name
    }
}
