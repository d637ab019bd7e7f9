//! Tokens to pieces: rows, the brackets around them, titles and settings.

mod brackets;
mod keys;
mod remarks;

use std::collections::VecDeque;
use std::io::Read;
use std::mem::take;

use self::brackets::Bracket;
use self::remarks::Remarks;
use super::classify::{Class, Context, classify};
use super::error::{Result, malformed};
use super::gather::Gatherer;
use super::key::{Constraint, Key};
use super::lexer::{Lexer, Token};
use super::marks::NULL;
use super::row::{Cell, Row};
use super::table::Table;
use super::words::{is_prose_word, stray, whole_number};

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
    /// What follows is the value of an object's field that holds boards.
    BoardField {
        is_solution: bool,
    },
    Size(u32),
    OneBased(bool),
    DiagonalCount(u32),
    /// What follows is a list of these.
    Constraint(Constraint),
    End,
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
    in_puzzle: bool,
    list_length: usize,
    pub(super) remarks: Remarks,
}

impl<R: Read> Scanner<R> {
    pub(super) fn new(input: R, in_puzzle: bool) -> Self {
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
            in_puzzle,
            list_length: 0,
            remarks: Remarks::default(),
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
            _ if word.eq_ignore_ascii_case("false") => Cell::Char('F'),
            _ if Cell::Word(word).is_any_of(&["null", "none", "nil"]) => Cell::Char(NULL),
            _ => Cell::Word(word),
        };
        let row = self.row.so_far();
        if matches!(cell, Cell::Word(_)) && self.brackets.iter().all(|bracket| bracket.symbol != b'{') {
            self.remarks.word(word, row.last(), self.lexer.line);
        }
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
        let setting = match (key, &row.cells[..]) {
            (Some(Key::Board), &[value]) if row.is_numbers() => Some(value),
            _ => None,
        };
        let context = Context {
            key,
            is_prefix,
            beside_data,
            in_puzzle: self.in_puzzle,
            is_measure: self.remarks.is_measure(line),
            list_length: self.list_length,
        };
        let piece = match classify(row, context)? {
            Class::Nothing => return Ok(()),
            Class::Prose => {
                setting.into_iter().for_each(|value| self.remarks.setting(value, line));
                self.line.prose = true;
                return Ok(());
            }
            Class::Doubt => {
                self.remarks.skip(line);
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
        if let Piece::Row(row) = &piece {
            self.list_length = row.numbers().map_or(0, <[u32]>::len);
        }
        (self.line.data, self.after_gap, self.continues) = (true, false, false);
        self.pieces.push_back((line, piece));
        Ok(())
    }
}
