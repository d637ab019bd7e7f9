//! The lines that the forms see: tidied, without comments, and joined while a bracket is open.

use std::collections::VecDeque;
use std::io::Read;
use std::sync::Arc;

use super::marks::is_border;
use super::text::Text;
use super::words::{CLOSERS, Numbers, OPENERS, depths, is_prose, offset, tokens, words};

/// What stands between a line and the one above it.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Gap {
    #[default]
    None,
    Blank,
    /// The start or the end of brackets. No form looks past it.
    Wall,
}

pub(super) struct Line {
    pub(super) number: u64,
    pub(super) text: String,
    /// Its numbers, if it holds nothing else.
    pub(super) numbers: Option<Numbers>,
    pub(super) gap: Gap,
    /// How often it has been taken out of brackets or a sentence.
    pub(super) depth: usize,
}

impl Line {
    fn new(number: u64, text: String, gap: Gap, depth: usize) -> Arc<Self> {
        Arc::new(Self { number, numbers: Numbers::of(&text), text, gap, depth })
    }

    /// The number of the line on which a part of the text starts.
    pub(super) fn number_of(&self, part: &str) -> u64 {
        self.number + self.text[..offset(&self.text, part)].matches('\n').count() as u64
    }

    /// Whether it is a ruled line, or a spreadsheet's empty row.
    pub(super) fn is_rule(&self) -> bool {
        words(&self.text).all(|word| word.chars().all(is_border)) && !self.text.contains(OPENERS)
    }
}

pub(super) struct Lines<R: ?Sized> {
    ahead: VecDeque<Arc<Line>>,
    /// Whether a line has been taken since [`Self::start_block`].
    is_in_block: bool,
    pub(super) text: Text<R>,
}

/// The lines of any input.
pub(super) type Input<'a> = Lines<dyn Read + 'a>;

impl<R> Lines<R> {
    pub(super) fn new(text: Text<R>) -> Self {
        Self { ahead: VecDeque::new(), is_in_block: false, text }
    }
}

impl<R: Read + ?Sized> Lines<R> {
    /// Steps over a wall, and gives the line after it.
    pub(super) fn start_block(&mut self) -> Option<Arc<Line>> {
        loop {
            self.is_in_block = false;
            let line = self.peek(0)?;
            if !line.text.is_empty() {
                return Some(line);
            }
            self.take();
        }
    }

    /// A line that is still to be taken. Ask for them in order.
    pub(super) fn peek(&mut self, index: usize) -> Option<Arc<Line>> {
        while self.ahead.len() <= index {
            let line = self.read()?;
            self.ahead.push_back(line);
        }
        self.ahead.get(index).filter(|line| line.gap != Gap::Wall || index == 0 && !self.is_in_block).cloned()
    }

    pub(super) fn take(&mut self) -> Option<Arc<Line>> {
        self.take_with(|line| Some(line.clone()))
    }

    /// Takes the next line if `read` makes something of it.
    pub(super) fn take_with<T>(&mut self, read: impl FnOnce(&Arc<Line>) -> Option<T>) -> Option<T> {
        let value = read(&self.peek(0)?)?;
        self.ahead.pop_front();
        self.is_in_block = true;
        Some(value)
    }

    pub(super) fn skip(&mut self, count: usize) {
        (0..count).for_each(|_| drop(self.take()));
    }

    /// Takes lines of one plain number in bulk, where it can.
    pub(super) fn take_numbers(&mut self, numbers: &mut Vec<u32>) {
        if self.ahead.is_empty() {
            self.text.take_numbers(numbers);
        }
    }

    /// Has the forms try what is left of a line, together with the lines below it.
    pub(super) fn retry(&mut self, line: &Line, text: &str) {
        self.ahead.push_front(Line::new(line.number, tidy(text.to_owned()), line.gap, line.depth + 1));
    }

    /// Has the forms try these lines next, apart from what follows them.
    pub(super) fn retry_apart(&mut self, from: &Line, parts: impl DoubleEndedIterator<Item = (u64, String)>) {
        let wall = Line::new(from.number, String::new(), Gap::Wall, from.depth);
        self.ahead.push_front(wall.clone());
        for (number, text) in parts.rev() {
            self.ahead.push_front(Line::new(number, tidy(text), Gap::None, from.depth + 1));
        }
        self.ahead.push_front(wall);
    }

    fn read(&mut self) -> Option<Arc<Line>> {
        let mut gap = Gap::None;
        loop {
            let (number, text) = self.text.take()?;
            let mut text = tidy(text);
            if text.bytes().all(|byte| byte == b' ') {
                gap = Gap::Blank;
                continue;
            }
            // A parameter's value may start on the next line.
            if (text.trim_end().ends_with(" be")
                || text.trim_end().ends_with('=') && text.starts_with(char::is_alphabetic))
                && self.text.peek(0).is_some_and(|(_, next)| next.trim_start().starts_with('['))
            {
                text.extend(["\n", &tidy(self.text.take()?.1)]);
            }
            let mut open = unclosed(&text);
            if open > 0
                && depths(&text)
                    .filter(|&(.., depth)| depth == 0)
                    .last()
                    .is_some_and(|(at, ..)| is_data(&text[at..]))
            {
                while open > 0
                    && let Some(next) = self.text.peek(0).map(|(_, next)| tidy(next.clone()))
                    && is_data(&next)
                    && !starts_anew(&text, &next)
                {
                    open += unclosed(&next);
                    text.extend(["\n", &next]);
                    self.text.take();
                }
            }
            return Some(Line::new(number, text, gap, 0));
        }
    }
}

pub(super) fn unclosed(text: &str) -> isize {
    if !text.bytes().any(|byte| matches!(byte, b'[' | b'(' | b'{' | b']' | b')' | b'}')) {
        return 0;
    }
    depths(text)
        .map(|(_, byte, _)| isize::from(b"[({".contains(&byte)) - isize::from(b"])}".contains(&byte)))
        .sum()
}

/// Whether it could stand inside brackets of data: its only words are quoted, keys or the names of functions.
fn is_data(text: &str) -> bool {
    let (mut tokens, mut in_quotes) = (tokens(text).peekable(), None);
    while let Some(token) = tokens.next() {
        match token {
            "\"" | "'" if in_quotes.is_none() => in_quotes = Some(token),
            _ if in_quotes == Some(token) => in_quotes = None,
            _ if in_quotes.is_some() && token.ends_with('\\') && !token.ends_with("\\\\") => {
                drop(tokens.next_if_eq(&"\""))
            }
            _ if in_quotes.is_none()
                && is_prose(token)
                && !matches!(tokens.peek(), Some(&(":" | "=" | "("))) =>
            {
                return false;
            }
            _ => {}
        }
    }
    true
}

/// Whether `next` is the next record or list, after one that was cut short.
fn starts_anew(text: &str, next: &str) -> bool {
    let is_cut_list =
        text.starts_with('[') && next.starts_with('[') && text.ends_with(|c: char| c.is_ascii_digit());
    is_cut_list
        || text.starts_with("{\"")
            && next.starts_with("{\"")
            && !text.ends_with("},")
            && !text.ends_with(OPENERS)
        || text.ends_with(":(") && !next.contains(CLOSERS)
}

/// Drops colors and comments, and maps look-alikes to the ASCII that they stand for. Quoted text stays as it is.
fn tidy(text: String) -> String {
    if !text.bytes().fold(false, |found, byte| {
        found | matches!(byte, 0..=8 | 11..=31 | b'#'..=b'%' | b'/' | b'>' | 128..)
    }) {
        return text;
    }
    let (mut tidied, mut chars, mut in_quotes) = (String::with_capacity(text.len()), text.chars(), false);
    let is_maths = text.matches('$').count() > 1 && !text.trim_start().starts_with("$ ");
    while let Some(c) = chars.next() {
        let rest = chars.as_str();
        let starts_word = !tidied.ends_with(|c: char| c.is_alphanumeric() || "#.:".contains(c));
        in_quotes ^= c == '"';
        let plain = match c {
            '\\' if in_quotes => {
                tidied.push(c);
                chars.next().unwrap_or(' ')
            }
            _ if in_quotes && c != '\u{1b}' => c,
            '$' if is_maths => ' ',
            '%' | '$' if starts_word => break,
            '/' if starts_word && rest.starts_with('/') => break,
            // `#` is also a mark, and `#REF!` is a spreadsheet's broken cell.
            '#' if starts_word && is_comment(rest) => break,
            '\u{1b}' if rest.starts_with('[') => {
                chars.by_ref().skip(1).find(char::is_ascii_alphabetic);
                continue;
            }
            '-' | '=' if rest.starts_with('>') => chars.next().map_or(c, |_| ':'),
            '\u{c}' | '\u{1a}' | '\u{FEFF}' | '\u{200B}' | '\u{FE0E}' | '\u{FE0F}' => continue,
            '！'..='～' => char::from((c as u32 - 0xFEE0) as u8),
            '│' | '┃' | '║' | '¦' | '┆' | '┊' => '|',
            '−' | '–' | '—' => '-',
            '→' | '↦' => ':',
            '“' | '”' => '"',
            '‘' | '’' => '\'',
            '、' => ',',
            '⟨' | '〈' => '(',
            '⟩' | '〉' => ')',
            _ if c.is_whitespace() && c != '\t' && c != '\n' => ' ',
            _ => c,
        };
        tidied.push(plain);
    }
    tidied
}

fn is_comment(after_hash: &str) -> bool {
    let first = tokens(after_hash).next().unwrap_or("");
    let is_spaced = after_hash.starts_with(' ');
    is_prose(first) && (is_spaced || first.contains(char::is_lowercase)) || is_spaced && first == "["
}
