//! Tokens to pieces: rows, the brackets around them, titles and settings.

use std::collections::VecDeque;
use std::io::Read;
use std::mem::take;

use super::classify::{Class, Context, classify};
use super::error::{Result, malformed, past_limit};
use super::gather::Gatherer;
use super::key::{COLUMN, Constraint, Key, ROW};
use super::lexer::{Lexer, Token};
use super::row::{Cell, Row};
use super::table::Table;
use super::words::{is_prose_word, stray, whole_number};

const MAX_DEPTH: usize = 8;

#[derive(Debug)]
pub(super) enum Piece {
    Row(Row),
    /// Brackets that hold more than one row.
    Open,
    Close,
    /// Braces with named fields.
    OpenObject,
    CloseObject,
    /// A line of prose.
    Title,
    /// Letters or names over this many columns.
    Header(usize),
    Size(u32),
    OneBased(bool),
    DiagonalCount(u32),
    /// What follows is a list of these.
    Constraint(Constraint),
    End,
}

#[derive(Clone, Copy)]
struct Bracket {
    symbol: u8,
    line: u64,
    key: Option<Key>,
    /// `Some(is_object)` once it is known to hold more than one row.
    outer: Option<bool>,
    /// Whether prose stands before it on its line.
    after_prose: bool,
}

/// What the line so far has held.
#[derive(Default)]
struct Line {
    data: bool,
    prose: bool,
    /// Each square is in brackets of its own: `[ ][Q][ ]`.
    boxed: bool,
}

pub(super) struct Scanner<R> {
    lexer: Lexer<R>,
    held: Option<Token>,
    pieces: VecDeque<(u64, Piece)>,
    brackets: Vec<Bracket>,
    row: Gatherer,
    key: Option<Key>,
    line: Line,
    table: Option<Table>,
    after_gap: bool,
    continues: bool,
}

impl<R: Read> Scanner<R> {
    pub(super) fn new(input: R) -> Self {
        Self {
            lexer: Lexer::new(input),
            held: None,
            pieces: VecDeque::new(),
            brackets: Vec::new(),
            row: Gatherer::default(),
            key: None,
            line: Line::default(),
            table: None,
            after_gap: false,
            continues: false,
        }
    }

    /// Makes sure that [`Self::ahead`] gives at least `count` pieces.
    pub(super) fn look(&mut self, count: usize) -> Result<()> {
        while self.pieces.len() < count {
            self.step()?;
        }
        Ok(())
    }

    pub(super) fn ahead(&self) -> impl Iterator<Item = &Piece> + Clone {
        self.pieces.iter().map(|(_, piece)| piece)
    }

    /// The next piece and its line.
    pub(super) fn next(&mut self) -> Result<(u64, Piece)> {
        self.look(1)?;
        Ok(self.pieces.pop_front().unwrap_or((self.lexer.line, Piece::End)))
    }

    /// The next piece, if it is a row that passes the test.
    pub(super) fn next_row_if(&mut self, test: impl FnOnce(&Row) -> bool) -> Result<Option<Row>> {
        self.look(1)?;
        match self.pieces.pop_front_if(|(_, piece)| matches!(piece, Piece::Row(row) if test(row))) {
            Some((_, Piece::Row(row))) => Ok(Some(row)),
            _ => Ok(None),
        }
    }

    pub(super) fn peek_row(&mut self) -> Result<Option<&Row>> {
        self.look(1)?;
        Ok(if let Some((_, Piece::Row(row))) = self.pieces.front() { Some(row) } else { None })
    }

    /// Takes lines of one plain number in bulk, if the last piece taken was such a line and none is waiting.
    pub(super) fn more_lines(&mut self, numbers: &mut Vec<u32>) {
        let is_between_lines = self.brackets.is_empty() && self.held.is_none() && !self.line.data;
        if is_between_lines && self.pieces.is_empty() && self.table.is_none() {
            self.lexer.more_lines(numbers);
        }
    }

    fn token(&mut self) -> Result<Token> {
        match self.held.take() {
            Some(token) => Ok(token),
            None => self.lexer.token(self.brackets.last().map(|bracket| bracket.symbol)),
        }
    }

    fn emit(&mut self, piece: Piece) {
        self.line.data = true;
        self.pieces.push_back((self.lexer.line, piece));
    }

    fn step(&mut self) -> Result<()> {
        let line = self.lexer.line;
        match self.token()? {
            Token::Number(value) => self.number(value)?,
            Token::Word => self.word()?,
            Token::Separator(symbol) => self.row.separator(symbol),
            Token::Quote(_) => self.row.quote(),
            Token::Assign => self.assign()?,
            Token::Open(symbol) => self.open(symbol)?,
            Token::Close(symbol) => self.close(symbol)?,
            Token::Newline if !self.brackets.is_empty() => self.row.newline(),
            Token::Newline => self.end_line(line)?,
            Token::End => {
                if let Some(&Bracket { symbol, line, .. }) = self.brackets.last() {
                    return malformed(
                        line,
                        format!("this {} is never closed. Is the file cut short?", char::from(symbol)),
                    );
                }
                self.end_line(line)?;
                self.pieces.push_back((line, Piece::End));
            }
        }
        Ok(())
    }

    fn number(&mut self, value: u32) -> Result<()> {
        let setting = match self.key {
            Some(Key::Size) => Piece::Size(value),
            Some(Key::DiagonalCount) => Piece::DiagonalCount(value),
            Some(Key::OneBased) => Piece::OneBased(value != 0),
            _ => {
                self.row.cell(Cell::Number(value), self.lexer.line)?;
                if let Some((separator, cells)) = self.row.run() {
                    self.lexer.more_numbers(separator, cells);
                }
                return Ok(());
            }
        };
        (self.key, self.row) = (None, Gatherer::default());
        self.emit(setting);
        Ok(())
    }

    fn word(&mut self) -> Result<()> {
        let word = self.lexer.word.as_str();
        let mut chars = word.chars();
        let cell = match (chars.next(), chars.next()) {
            (Some(c), None) => Cell::Char(c),
            _ if word.eq_ignore_ascii_case("true") => Cell::Char('T'),
            _ if Cell::Word(word).is_any_of(&["false", "null", "none", "nil"]) => Cell::Char('F'),
            _ => Cell::Word(word),
        };
        let row = self.row.so_far();
        match self.key {
            Some(Key::OneBased) => return self.number((cell == Cell::Char('T')).into()),
            Some(Key::Size | Key::DiagonalCount)
                if word.starts_with(|c: char| c == '-' || c.is_ascii_digit()) =>
            {
                match whole_number(word) {
                    Some(value) => return self.number(value),
                    None if word.contains(['x', '×']) => self.key = Some(Key::Other),
                    None => return stray(self.lexer.line, cell),
                }
            }
            Some(Key::Size | Key::DiagonalCount) => self.key = Some(Key::Other),
            _ => {}
        }
        if matches!(word, "<svg" | "<?xml")
            || word == "cnf" && row.len() == 1 && row.last() == Some(Cell::Char('p'))
        {
            return malformed(self.lexer.line, "this is SVG or DIMACS, which are written but not read");
        }
        if word == "be" && row.cell(0).is_some_and(|first| first.is_any_of(&["letting"])) {
            return self.assign();
        }
        // `#` is also a mark, so it starts a comment only before a word.
        let is_hashes = |cell| {
            cell == Cell::Char('#') || matches!(cell, Cell::Word(word) if word.bytes().all(|b| b == b'#'))
        };
        let after_hash = row.last().is_some_and(is_hashes);
        // A spreadsheet's `#REF!` is a broken cell.
        if (after_hash || word.starts_with('#') && word.contains(char::is_lowercase))
            && is_prose_word(word.trim_start_matches('#'))
        {
            if after_hash {
                self.row.pop();
            }
            return self.comment();
        }
        self.row.cell(cell, self.lexer.line)?;
        // A large grid is nearly all empty squares.
        if let Cell::Char(mark @ ('_' | '.')) = cell
            && let Some((separator, _)) = self.row.run()
        {
            self.row.repeat_last(self.lexer.more_marks(separator, mark as u8));
        }
        Ok(())
    }

    fn comment(&mut self) -> Result<()> {
        self.line.prose = true;
        let line = self.lexer.line;
        match self.lexer.rest_of_line()? {
            Token::Newline if self.brackets.is_empty() => self.end_line(line)?,
            end => self.held = Some(end),
        }
        Ok(())
    }

    /// The last cell becomes the key of what follows.
    fn assign(&mut self) -> Result<()> {
        let row = self.row.so_far();
        let Some(last) = row.last() else { return Ok(()) };
        // `row: 0, column: 2` and `Row 0: column 2` stay one row.
        let is_axis = |cell: Cell<'_>| cell.is_any_of(ROW) || cell.is_any_of(COLUMN);
        if is_axis(last) || matches!(last, Cell::Number(_)) && row.iter().nth_back(1).is_some_and(is_axis) {
            return Ok(());
        }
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
            Key::Other | Key::Index(_) if in_object => return self.skip_value(),
            Key::Constraint(Constraint::Placed | Constraint::Blocked) if !in_object => {
                return malformed(
                    self.lexer.line,
                    "this looks like MiniZinc data, which is written but not read",
                );
            }
            Key::Constraint(constraint) => self.emit(Piece::Constraint(constraint)),
            _ => self.key = Some(key),
        }
        self.line.prose |= named;
        Ok(())
    }

    /// Skips the value of a field that holds no board, unless it is an object, which may.
    fn skip_value(&mut self) -> Result<()> {
        let mut depth = 0;
        loop {
            match self.token()? {
                Token::Quote(quote) => self.lexer.skip_string(quote)?,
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

    fn check_depth(&self, more: usize) -> Result<()> {
        if self.brackets.len() + more > MAX_DEPTH {
            return past_limit(
                self.lexer.line,
                format!("brackets are nested past the limit of {MAX_DEPTH} deep"),
            );
        }
        Ok(())
    }

    /// The innermost bracket turns out to hold more than one row.
    fn become_outer(&mut self, named: bool) {
        if let Some(bracket @ Bracket { outer: None, .. }) = self.brackets.last_mut() {
            let is_object = named && bracket.symbol == b'{';
            bracket.outer = Some(is_object);
            self.pieces.push_back((bracket.line, if is_object { Piece::OpenObject } else { Piece::Open }));
        }
    }

    fn open(&mut self, symbol: u8) -> Result<()> {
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

    fn close(&mut self, symbol: u8) -> Result<()> {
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

    fn end_line(&mut self, line: u64) -> Result<()> {
        let continues = self.row.ends_with_comma();
        self.row.start_at(line);
        self.end_row(None, false)?;
        match take(&mut self.line) {
            Line { data: true, .. } => self.continues = continues,
            Line { prose: true, .. } => self.pieces.push_back((line, Piece::Title)),
            _ => self.after_gap = true,
        }
        Ok(())
    }

    /// `is_prefix` says that a key or a bracket follows, so that one cell alone is a label.
    fn end_row(&mut self, bracket: Option<Bracket>, is_prefix: bool) -> Result<()> {
        let key = self.key.take();
        if bracket.is_none() && self.row.is_idle() {
            return Ok(());
        }
        let mut row = take(&mut self.row).finish(bracket.map_or(self.lexer.line, |bracket| bracket.line));
        (row.bracket, row.nested) = (bracket.map(|bracket| bracket.symbol), !self.brackets.is_empty());
        (row.after_gap, row.continues) = (self.after_gap, self.continues);
        let (line, beside_data) = (row.line, self.line.data);
        if let Some(table) = Table::headed_by(&row) {
            (self.table, self.line.prose) = (Some(table), true);
            return Ok(());
        }
        if let Some(table) = self.table.filter(|_| row.len() > 0 && !is_prefix && key.is_none()) {
            match table.pair(&row)? {
                Some(pair) => row = pair,
                // A rule under the header is no end.
                None => {
                    self.table = self
                        .table
                        .filter(|_| !row.iter().any(|cell| cell.to_string().contains(char::is_alphanumeric)))
                }
            }
        }
        let piece = match classify(row, Context { key, is_prefix, beside_data })? {
            Class::Nothing => return Ok(()),
            Class::Prose => {
                self.line.prose = true;
                return Ok(());
            }
            Class::Piece(piece) => piece,
            Class::Rows(rows) => {
                self.pieces.push_back((line, Piece::Open));
                self.pieces.extend(rows.into_iter().map(|row| (line, Piece::Row(row))));
                Piece::Close
            }
        };
        (self.line.data, self.after_gap, self.continues) = (true, false, false);
        self.pieces.push_back((line, piece));
        Ok(())
    }
}
