//! Joins the lines that a pair of brackets spans.

use super::token::{Kind, Tokens};

/// Whether a JSON object or a Python dictionary with named fields starts here, and if so its kind of quote.
pub(in crate::read) fn object_quote(text: &str) -> Option<u8> {
    let first = text.strip_prefix('{')?.trim_start().bytes().next()?;
    matches!(first, b'"' | b'\'').then_some(first)
}

/// Follows brackets through a text in which strings may hold any.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::read) struct Depth {
    pub(in crate::read) open: usize,
    /// Whether `'` starts a string too.
    is_python: bool,
}

impl Depth {
    pub(in crate::read) fn in_object(quote: u8) -> Self {
        Self { open: 0, is_python: quote == b'\'' }
    }

    /// Reads on to the first bracket or comma outside strings at which `stop` holds, given the depth after it.
    /// No string goes past the end of its line.
    pub(in crate::read) fn find(&mut self, text: &str, stop: impl Fn(u8, usize) -> bool) -> Option<usize> {
        let (mut bytes, mut string) = (text.bytes().enumerate(), None);
        while let Some((at, byte)) = bytes.next() {
            match (string, byte) {
                (Some(_), b'\\') => _ = bytes.next(),
                (Some(quote), _) if byte == quote || byte == b'\n' => string = None,
                (None, b'"') => string = Some(byte),
                (None, b'\'') if self.is_python => string = Some(byte),
                (None, b'[' | b'(' | b'{') => self.open += 1,
                (None, b']' | b')' | b'}' | b',') => {
                    self.open = self.open.saturating_sub((byte != b',').into());
                    if stop(byte, self.open) {
                        return Some(at);
                    }
                }
                _ => {}
            }
        }
        None
    }
}

/// The lines so far of a group that is still open. Words end it, unless they stand in an object.
#[derive(Debug, Default)]
pub(super) struct Joiner {
    text: String,
    line: u64,
    depth: Depth,
    is_object: bool,
}

impl Joiner {
    pub(super) fn is_idle(&self) -> bool {
        self.text.is_empty()
    }

    pub(super) fn is_in_object(&self) -> bool {
        self.is_object
    }

    /// Whether the line has the first key of an object whose `{` ended the line before.
    pub(super) fn awaits_key(&self, line: &str) -> bool {
        self.text.ends_with('{') && line.trim_start().starts_with(['"', '\'']) && line.contains(':')
    }

    /// Whether the line has to go through [`Self::push`].
    pub(super) fn wants(&self, line: &str) -> bool {
        let balance = line.bytes().fold(0, |open, byte| match byte {
            b'[' | b'(' | b'{' => open + 1,
            b']' | b')' | b'}' => i64::max(open - 1, 0),
            _ => open,
        });
        balance > 0 || !self.is_idle()
    }

    /// What is held, with its first line.
    pub(super) fn take(&mut self) -> Option<(u64, String)> {
        let Self { text, line, .. } = std::mem::take(self);
        (!text.is_empty()).then_some((line, text))
    }

    /// Gives the texts that this line completes: one that it does not go on with, and one that it ends.
    pub(super) fn push(&mut self, number: u64, line: &str) -> [Option<(u64, String)>; 2] {
        let goes_on = match self.is_object {
            // In JSON Lines, a broken object must not swallow the next.
            true => !(line.starts_with('{') && self.text.starts_with('{') || line.starts_with("```")),
            false => self.is_idle() || self.starts_object(line).is_some() || is_data(line, self.depth.open),
        };
        let left = if goes_on { None } else { self.take() };
        let mut from = 0;
        if !self.is_object
            && let Some((at, quote)) = self.starts_object(line)
        {
            self.depth.open = depth_after(&line[..at], self.depth.open).0;
            (self.depth.is_python, self.is_object, from) = (quote == b'\'', true, at);
        }
        let is_open = if self.is_object {
            self.depth.find(&line[from..], |_, _| false);
            self.depth.open > 0
        } else {
            let (open, has_words) = depth_after(line, self.depth.open);
            self.depth.open = open;
            open > 0 && !has_words
        };
        if self.is_idle() {
            self.line = number;
        } else {
            self.text.push('\n');
        }
        self.text.push_str(line.trim_end());
        [left, if is_open { None } else { self.take() }]
    }

    /// Where in this line an object starts, or goes on after a `{` that ended the line before.
    fn starts_object(&self, line: &str) -> Option<(usize, u8)> {
        let here = || line.match_indices('{').find_map(|(at, _)| Some((at, object_quote(&line[at..])?)));
        line.trim_start()
            .bytes()
            .next()
            .filter(|_| self.awaits_key(line))
            .map(|quote| (0, quote))
            .or_else(here)
    }
}

/// Whether the line has no words before the brackets that are open have closed.
fn is_data(line: &str, mut open: usize) -> bool {
    let mut tokens = Tokens::new(line);
    while open > 0 {
        match tokens.next() {
            token if token.kind == Kind::End => break,
            token if is_prose(token.text, token.kind, tokens) => return false,
            token => {
                open = open + usize::from(token.kind == Kind::Open) - usize::from(token.kind == Kind::Close)
            }
        }
    }
    !line.starts_with("```")
}

/// How many brackets are open after the line, and whether there are words inside them.
fn depth_after(line: &str, mut open: usize) -> (usize, bool) {
    let (mut tokens, mut has_words) = (Tokens::new(line), false);
    loop {
        let token = tokens.next();
        match token.kind {
            Kind::End => return (open, has_words),
            Kind::Open if token.text != "<" => open += 1,
            Kind::Close if token.text != ">" => open = open.saturating_sub(1),
            _ => has_words |= is_prose(token.text, token.kind, tokens),
        }
        has_words &= open > 0;
    }
}

/// Whether a token is a word that no array has: no mark, name of a square or variable, call or key.
fn is_prose(word: &str, kind: Kind, after: Tokens<'_>) -> bool {
    kind == Kind::Word
        && word.len() > 1
        && !word.ends_with(|c: char| c.is_ascii_digit())
        && !word.chars().all(|c| super::marks::is_mark(c) || c == '/')
        && super::marks::truth(word).is_none()
        && !matches!(after.peek(), next if next.kind == Kind::Link && next.text != ":" || next.kind == Kind::Open && next.is_glued)
}
