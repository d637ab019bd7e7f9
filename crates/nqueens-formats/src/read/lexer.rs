//! Bytes to tokens, through a buffer of fixed size.

use std::io::{ErrorKind, Read};

use super::error::{Result, malformed, past_limit};
use super::{MAX_BYTES, MAX_QUEENS};

/// Room for a row of the widest grid, in marks of four bytes.
const MAX_WORD: usize = 1 << 16;
/// The bytes that one step may look ahead.
const WINDOW: usize = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token {
    /// Plain digits, with no leading zero, up to [`MAX_QUEENS`].
    Number(u32),
    /// Any other run of characters, left in [`Lexer::word`].
    Word,
    /// One of `,` `;` `|` `/` and tab.
    Separator(u8),
    Open(u8),
    /// Holds the bracket that it closes.
    Close(u8),
    /// `=`, `:` or an arrow, after a name or a number.
    Assign,
    Quote(u8),
    Newline,
    End,
}

pub(super) struct Lexer<R> {
    input: R,
    buffer: Box<[u8]>,
    at: usize,
    filled: usize,
    exhausted: bool,
    total: u64,
    /// Whether the last token could be a key, so that `:` and `=` are not part of a border.
    after_key: bool,
    pub(super) line: u64,
    pub(super) word: String,
}

/// Maps look-alikes to the ASCII that they stand for.
fn plain(c: char) -> char {
    match c {
        '！'..='～' => char::from((c as u32 - 0xFEE0) as u8),
        '│' | '┃' | '║' | '¦' | '┆' | '┊' => '|',
        '−' | '–' | '—' => '-',
        '“' | '”' => '"',
        '‘' | '’' => '\'',
        '、' => ',',
        '⟨' | '〈' => '(',
        '⟩' | '〉' => ')',
        '\u{85}' | '\u{2028}' | '\u{2029}' => '\n',
        c if c.is_whitespace() => ' ',
        c => c,
    }
}

/// The number at the start of `window`, and its length, if an ASCII delimiter ends it.
#[inline(always)]
fn leading_number(window: &[u8; 16]) -> Option<(u32, usize)> {
    // Eight bytes at once: a byte is a digit if subtracting '0' leaves less than 10.
    let values = u64::from_le_bytes(*window.first_chunk()?) ^ 0x3030_3030_3030_3030;
    let others = (values | values.wrapping_add(0x0606_0606_0606_0606)) & 0xF0F0_F0F0_F0F0_F0F0;
    let mut length = others.trailing_zeros() as usize / 8;
    if length == 0 || (window[0] == b'0' && length > 1) {
        return None;
    }
    let ones = values << (64 - 8 * length);
    let tens = (ones.wrapping_mul(10 << 8 | 1) >> 8) & 0x00FF_00FF_00FF_00FF;
    let hundreds = (tens.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_FFFF_0000_FFFF;
    let mut value = hundreds.wrapping_mul(10_000 << 32 | 1) >> 32;
    while length < 11 && window[length].is_ascii_digit() {
        value = value * 10 + u64::from(window[length] - b'0');
        length += 1;
    }
    let ended = matches!(window[length], b',' | b' ' | b'\n' | b'\r' | b'\t' | b';' | b']' | b')');
    (ended && value <= u64::from(MAX_QUEENS)).then_some((value as u32, length))
}

impl<R: Read> Lexer<R> {
    pub(super) fn new(input: R) -> Self {
        let (buffer, word) = (vec![0; 1 << 16].into(), String::new());
        Self { input, buffer, at: 0, filled: 0, exhausted: false, total: 0, after_key: false, line: 1, word }
    }

    #[cold]
    fn refill(&mut self) -> Result<()> {
        self.buffer.copy_within(self.at..self.filled, 0);
        (self.at, self.filled) = (0, self.filled - self.at);
        while self.filled < WINDOW && !self.exhausted {
            match self.input.read(&mut self.buffer[self.filled..]) {
                Ok(count) => {
                    self.exhausted = count == 0;
                    self.filled += count;
                    self.total += count as u64;
                }
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(error.into()),
            }
        }
        if self.total > MAX_BYTES {
            return past_limit(self.line, "the input is past the limit of 32 GiB");
        }
        Ok(())
    }

    /// The next character and its length in bytes. Bytes that are not UTF-8 give U+FFFD.
    #[inline]
    fn peek(&mut self) -> Result<Option<(char, usize)>> {
        if self.filled - self.at < WINDOW && !self.exhausted {
            self.refill()?;
        }
        let rest = &self.buffer[self.at..self.filled];
        Ok(match rest.first() {
            None => None,
            Some(0) => return malformed(self.line, "this is not text: it has a zero byte"),
            Some(b'\r') => Some(('\n', if rest.get(1) == Some(&b'\n') { 2 } else { 1 })),
            Some(&byte) if byte.is_ascii() => Some((char::from(byte), 1)),
            Some(_) => {
                let first =
                    rest[..rest.len().min(4)].utf8_chunks().next().map(|chunk| chunk.valid().chars().next());
                Some(first.flatten().map_or(('\u{FFFD}', 1), |c| (plain(c), c.len_utf8())))
            }
        })
    }

    fn byte_after(&self, offset: usize) -> u8 {
        self.buffer[self.at..self.filled].get(offset).copied().unwrap_or(b'\n')
    }

    /// `open` is the innermost bracket that is open.
    pub(super) fn token(&mut self, open: Option<u8>) -> Result<Token> {
        self.word.clear();
        while let Some((c, mut length)) = self.peek()? {
            let in_word = !self.word.is_empty();
            if !in_word
                && let Some(window) = self.buffer[self.at..self.filled].first_chunk()
                && let Some((value, length)) = leading_number(window)
            {
                self.at += length;
                self.after_key = true;
                return Ok(Token::Number(value));
            }
            let next = self.byte_after(length);
            let token = match c {
                '\n' => Some(Token::Newline),
                '/' if next == b'/' && !in_word => return self.rest_of_line(),
                '%' | '$' if !in_word => return self.rest_of_line(),
                ',' | ';' | '|' | '/' | '\t' => Some(Token::Separator(c as u8)),
                '(' | '[' | '{' => Some(Token::Open(c as u8)),
                '<' if next.is_ascii_digit() && !self.after_key => Some(Token::Open(b'<')),
                '>' if open == Some(b'<') => Some(Token::Close(b'<')),
                ')' => Some(Token::Close(b'(')),
                ']' | '}' => Some(Token::Close(c as u8 - 2)),
                '"' | '\'' => Some(Token::Quote(c as u8)),
                '-' | '=' if next == b'>' && self.after_key => {
                    length += 1;
                    Some(Token::Assign)
                }
                // A time of day is one word.
                ':' if open.is_none()
                    && next.is_ascii_digit()
                    && self.word.ends_with(|c: char| c.is_ascii_digit()) =>
                {
                    None
                }
                ':' | '=' | '→' if self.after_key && next != b'=' && next != b':' => Some(Token::Assign),
                _ => None,
            };
            if in_word && (token.is_some() || c == ' ') {
                break;
            }
            self.at += length;
            match (token, c) {
                (Some(token), _) => {
                    self.line += u64::from(token == Token::Newline);
                    self.after_key = matches!(token, Token::Close(_))
                        || matches!(token, Token::Quote(_)) && self.after_key;
                    return Ok(token);
                }
                // Spaces, byte-order marks, zero-width spaces and emoji selectors say nothing.
                (_, ' ' | '\u{c}' | '\u{1a}' | '\u{FEFF}' | '\u{200B}' | '\u{FE0E}' | '\u{FE0F}') => {}
                (_, '\u{1b}') if next == b'[' => self.skip_colour()?,
                _ if self.word.len() >= MAX_WORD => {
                    return past_limit(self.line, format!("a word is past the limit of {MAX_WORD} bytes"));
                }
                _ => {
                    self.word.push(c);
                    self.after_key = c.is_alphanumeric();
                }
            }
        }
        let digits = self.word.starts_with(|c| matches!(c, '1'..='9')) || self.word == "0";
        Ok(match digits.then(|| self.word.parse()) {
            Some(Ok(value @ 0..=MAX_QUEENS)) => Token::Number(value),
            _ if self.word.is_empty() => Token::End,
            _ => Token::Word,
        })
    }

    /// Takes the numbers that follow, each after `separator` and at most one space. This is where a long list
    /// spends its time. It stops at anything else, and at the end of the buffer.
    pub(super) fn more_numbers(&mut self, separator: u8, numbers: &mut Vec<u32>) {
        let mut rest = &self.buffer[self.at..self.filled];
        while let Some(window) = rest.first_chunk::<18>().filter(|window| window[0] == separator) {
            let gap = if window[1] == b' ' { 2 } else { 1 };
            let Some((value, length)) = window[gap..].first_chunk().and_then(leading_number) else { break };
            numbers.push(value);
            rest = &rest[gap + length..];
        }
        self.at = self.filled - rest.len();
    }

    /// Takes the lines that follow, as long as each is one number. It stops at the end of the buffer.
    pub(super) fn more_lines(&mut self, numbers: &mut Vec<u32>) {
        let mut rest = &self.buffer[self.at..self.filled];
        while let Some((value, length)) = rest.first_chunk().and_then(leading_number) {
            let ([b'\n', later @ ..] | [b'\r', b'\n', later @ ..]) = &rest[length..] else { break };
            numbers.push(value);
            self.line += 1;
            rest = later;
        }
        self.at = self.filled - rest.len();
    }

    /// Takes the repeats of a mark that follow, each between two separators, and says how many there were.
    pub(super) fn more_marks(&mut self, separator: u8, mark: u8) -> usize {
        let steps = self.buffer[self.at..self.filled].windows(3).step_by(2);
        let count = steps.take_while(|step| *step == [separator, mark, separator]).count();
        self.at += 2 * count;
        count
    }

    /// Skips a comment, and gives the token that ends it.
    pub(super) fn rest_of_line(&mut self) -> Result<Token> {
        self.skip_to(|c| c == '\n')?;
        self.token(None)
    }

    /// Skips the rest of a quoted string.
    pub(super) fn skip_string(&mut self, quote: u8) -> Result<()> {
        let mut escaped = false;
        let end = self.skip_to(|c| {
            let closes = c == '\n' || (c == char::from(quote) && !escaped);
            escaped = c == '\\' && !escaped;
            closes
        })?;
        match end {
            Some((c, length)) if c != '\n' => self.at += length,
            _ => return malformed(self.line, "a quote on this line is never closed"),
        }
        Ok(())
    }

    /// Skips a terminal's escape sequence, from its `[` to its letter.
    fn skip_colour(&mut self) -> Result<()> {
        self.at += 1;
        if let Some((c, length)) = self.skip_to(|c| !c.is_ascii_digit() && c != ';')? {
            self.at += if c.is_ascii_alphabetic() { length } else { 0 };
        }
        Ok(())
    }

    fn skip_to(&mut self, mut stop: impl FnMut(char) -> bool) -> Result<Option<(char, usize)>> {
        loop {
            match self.peek()? {
                Some((c, length)) if !stop(c) => self.at += length,
                end => return Ok(end),
            }
        }
    }
}
