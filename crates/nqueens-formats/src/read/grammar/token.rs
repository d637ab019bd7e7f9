//! The tokenizer.

/// What a token is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// A whole number, however it is written: `3`, `03`, `3.0`, `-0.`, `3E+00`.
    Number(u32),
    /// Any other number: negative, with a fraction, or too large.
    Odd,
    /// Numbers glued by one sign, as in `1-4`, `2/4/1/3` and `12:30:45`, and how many they are.
    Chain(u8, usize),
    /// `1..8`.
    Range(u32, u32),
    Word,
    Open,
    Close,
    /// `,`, `;`, `|` or `&`.
    Comma,
    /// `:`, `=`, an arrow, or the `() Int` of an SMT model.
    Link,
    Symbol,
    End,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token<'a> {
    pub(super) kind: Kind,
    pub(super) text: &'a str,
    pub(super) start: usize,
    /// Whether no space stands before it.
    pub(super) is_glued: bool,
}

impl Token<'_> {
    pub(super) fn end(&self) -> usize {
        self.start + self.text.len()
    }

    pub(super) fn number(&self) -> Option<u32> {
        if let Kind::Number(value) = self.kind { Some(value) } else { None }
    }
}

/// The tokens of a text. A copy looks ahead. Quotes, Markdown's stars and a chess name's crown are no tokens.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tokens<'a> {
    pub(super) text: &'a str,
    pub(super) at: usize,
}

impl<'a> Tokens<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { text, at: 0 }
    }

    pub(super) fn peek(mut self) -> Token<'a> {
        self.next()
    }

    /// Takes the next token if it is of this kind.
    pub(super) fn eat(&mut self, kind: Kind) -> bool {
        let mut ahead = *self;
        let is_next = ahead.next().kind == kind;
        if is_next {
            *self = ahead;
        }
        is_next
    }

    /// Takes the next token if it is a whole number.
    pub(super) fn number(&mut self) -> Option<u32> {
        let mut ahead = *self;
        ahead.next().number().inspect(|_| *self = ahead)
    }

    pub(super) fn next(&mut self) -> Token<'a> {
        let (bytes, before) = (self.text.as_bytes(), self.at);
        loop {
            self.at += match bytes[self.at..] {
                [b' ' | b'\t' | b'\n' | b'\r' | b'"' | b'\'' | b'`' | b'$', ..] => 1,
                [b'*', b'*', ..] => 2,
                // ♕ or ♛.
                [0xE2, 0x99, 0x95 | 0x9B, b'a'..=b'z', ..] => 3,
                [b'd', ..] if bytes[self.at..].starts_with(b"define-fun ") => 11,
                _ => break,
            };
        }
        let (start, rest) = (self.at, &self.text[self.at..]);
        let follows = |test: fn(&u8) -> bool| start > 0 && test(&bytes[start - 1]);
        let (kind, length) = match *rest.as_bytes() {
            [] => (Kind::End, 0),
            [b'0'..=b'9', ..] => number(rest),
            [b',' | b';' | b'|' | b'&', ..] => (Kind::Comma, 1),
            [b'(', b')', b' ', b'I' | b'B' | b'R', ..] => (Kind::Link, 3 + word(&rest[3..])),
            // A bit vector of an SMT model, and its value.
            [b'(', b')', b' ', b'(', b'_', ..] => (
                Kind::Link,
                rest.bytes().take(24).skip(4).position(|byte| byte == b')').map_or(2, |end| end + 5),
            ),
            [b'#', radix @ (b'x' | b'b'), b'0'..=b'9' | b'a'..=b'f', ..] => {
                let length = 1 + word(&rest[1..]);
                let value = u32::from_str_radix(&rest[2..length], if radix == b'x' { 16 } else { 2 });
                (value.map_or(Kind::Word, Kind::Number), length)
            }
            [b'[' | b'(' | b'{', ..] | [b'<', b'0'..=b'9', ..] => (Kind::Open, 1),
            [b']' | b')' | b'}', ..] => (Kind::Close, 1),
            [b'>', ..] if follows(u8::is_ascii_digit) => (Kind::Close, 1),
            [b'-', b'-', b'>', ..] => (Kind::Link, 3),
            [b'-' | b'=', b'>', ..] | [b':' | b'=', b'=', ..] => (Kind::Link, 2),
            [b':' | b'=', ..] => (Kind::Link, 1),
            [b'-', b'0'..=b'9', ..] if !follows(u8::is_ascii_alphanumeric) => match number(&rest[1..]) {
                (Kind::Number(0), length) => (Kind::Number(0), length + 1),
                (_, length) => (Kind::Odd, length + 1),
            },
            _ => match rest.chars().next().unwrap_or_default() {
                first if first.is_alphabetic() => (Kind::Word, word(rest)),
                first => (Kind::Symbol, first.len_utf8()),
            },
        };
        self.at += length;
        Token { kind, text: &rest[..length], start, is_glued: start == before }
    }
}

fn digits(bytes: &[u8]) -> usize {
    bytes.iter().position(|byte| !byte.is_ascii_digit()).unwrap_or(bytes.len())
}

/// The length of a word, which may be `x_0_1`, `np.int64`, `n/a` or `x#1#2`.
fn word(text: &str) -> usize {
    let bytes = text.as_bytes();
    let is_joint = |at: usize, c: char| match c {
        '.' | '\'' | '/' | '-' => {
            bytes.get(at + 1).is_some_and(u8::is_ascii_alphabetic) && !bytes[at - 1].is_ascii_digit()
        }
        '#' => bytes.get(at + 1).is_some_and(u8::is_ascii_digit),
        _ => c == '_',
    };
    text.char_indices()
        .find(|&(at, c)| !c.is_alphanumeric() && !is_joint(at, c))
        .map_or(text.len(), |(at, _)| at)
}

fn number(text: &str) -> (Kind, usize) {
    let bytes = text.as_bytes();
    let whole = digits(bytes);
    let is_digit_at = |at: usize| bytes.get(at).is_some_and(u8::is_ascii_digit);
    match bytes[whole..] {
        [b'.', b'.', b'0'..=b'9', ..] => {
            let end = whole + 2 + digits(&bytes[whole + 2..]);
            let ends = text[..whole].parse().ok().zip(text[whole + 2..end].parse().ok());
            (ends.map_or(Kind::Odd, |(first, last)| Kind::Range(first, last)), end)
        }
        [sign @ (b'-' | b'/' | b':'), b'0'..=b'9', ..] => {
            let (mut end, mut parts) = (whole, 1);
            while bytes.get(end) == Some(&sign) && is_digit_at(end + 1) {
                (end, parts) = (end + 1 + digits(&bytes[end + 1..]), parts + 1);
            }
            (Kind::Chain(sign, parts), end)
        }
        [b'.' | b'e' | b'E', ..] => {
            let mut end = whole + if bytes[whole] == b'.' { 1 + digits(&bytes[whole + 1..]) } else { 0 };
            let sign = usize::from(matches!(bytes.get(end + 1), Some(b'+' | b'-')));
            if matches!(bytes.get(end), Some(b'e' | b'E')) && is_digit_at(end + 1 + sign) {
                end += 1 + sign + digits(&bytes[end + 1 + sign..]);
            }
            if end == whole {
                return (Kind::Word, word(text));
            }
            // Solvers that work in floating point print 0.9999999999 for 1.
            let value = text[..end].parse::<f64>().unwrap_or(f64::NAN);
            let is_whole = (value - value.round()).abs() < 1e-8 && value <= u32::MAX.into();
            (if is_whole { Kind::Number(value.round() as u32) } else { Kind::Odd }, end)
        }
        // R's integers.
        [b'L'] | [b'L', b',' | b')' | b']' | b' ', ..] => {
            (text[..whole].parse().map_or(Kind::Odd, Kind::Number), whole + 1)
        }
        [b'a'..=b'z' | b'A'..=b'Z' | b'_', ..] => (Kind::Word, word(text)),
        _ => (text[..whole].parse().map_or(Kind::Odd, Kind::Number), whole),
    }
}
