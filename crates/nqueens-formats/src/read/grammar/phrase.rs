//! The tokens of one line, to items. This takes the numbers, `named` the words, and `group` the brackets.

use super::item::{Item, Numbers, Words, refuse_gaps};
use super::squares::{Form, Squares};
use super::token::{Kind, Token, Tokens};
use crate::read::draft::Stated;
use crate::read::keywords::{LIKE_MISSING, is_among};
use crate::read::known::Known;

/// What the words of a line say about the boards near it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Hints {
    pub(super) stated: Option<Stated>,
    pub(super) column_first: Option<bool>,
    /// Whether it says, among other things, that there is no solution.
    pub(super) denies: bool,
    pub(super) speaks_of_blocks: bool,
    /// Whether it has any word but those that call squares givens.
    pub(super) has_other_words: bool,
}

pub(super) struct Parser<'a, 'k> {
    pub(super) tokens: Tokens<'a>,
    pub(super) known: &'k Known,
    /// The size that the boards should have, and a guess at it where that is unknown.
    pub(super) size: Option<usize>,
    pub(super) likely_size: Option<usize>,
    pub(super) hints: Hints,
    /// An offset in the text, and its line.
    place: (usize, u64),
}

/// The items so far of a line, or inside one pair of brackets.
#[derive(Debug, Default)]
pub(super) struct Sequence<'a> {
    pub(super) items: Vec<Item<'a>>,
    pub(super) depth: usize,
    pub(super) ranges: Vec<(u32, u32)>,
    /// The numbers that label its rows, as in `0: 0, 1, 0`.
    pub(super) labels: Vec<u32>,
    pub(super) commas: usize,
    /// Whether it is a row, and its number, until the other axis comes.
    pub(super) axis: Option<(bool, u32)>,
    /// The separator since the last item.
    comma: Option<&'a str>,
}

impl<'a> Sequence<'a> {
    pub(super) fn add_words(&mut self, more: Words) {
        match self.items.last_mut() {
            Some(Item::Words(words)) => {
                *words = Words { count: words.count + more.count, has_link: words.has_link || more.has_link }
            }
            _ => self.items.push(Item::Words(more)),
        }
    }

    pub(super) fn add_word(&mut self) {
        self.add_words(Words { count: 1, has_link: false });
    }

    pub(super) fn add_link(&mut self) {
        self.add_words(Words { count: 0, has_link: true });
    }

    /// The squares that the next one joins.
    pub(super) fn squares(&mut self) -> &mut Squares {
        if !matches!(self.items.last(), Some(Item::Squares(_, false))) {
            self.items.push(Item::Squares(Squares::default(), false));
        }
        let Some(Item::Squares(squares, _)) = self.items.last_mut() else {
            unreachable!("they were just added")
        };
        squares
    }

    /// The run of numbers that the next one would join.
    pub(super) fn run(&mut self) -> Option<&mut Numbers<'a>> {
        match self.items.last_mut() {
            Some(Item::Numbers(numbers)) if !numbers.is_bracketed => Some(numbers),
            _ => None,
        }
    }

    pub(super) fn add_number(&mut self, token: Token<'a>, line: u64) {
        // A full stop ends a run, unless every number has one.
        if self.run().is_none_or(|run| run.last.ends_with('.') && !token.text.contains('.')) {
            let values = Vec::with_capacity(if self.depth > 0 { 16 } else { 0 });
            self.items.push(Item::Numbers(Numbers { first: token.text, line, values, ..Numbers::default() }));
        }
        let comma = self.comma.take();
        let Some(run) = self.run() else { return };
        let at = run.values.len();
        if at > 0 && matches!(comma, Some(";" | "|")) {
            run.breaks.push(at);
        }
        if at > 0 && comma == Some("") {
            run.add_odd("");
        }
        run.is_unpaired |= at > 0 && (at % 2 == 1) != (comma == Some(",") && token.is_glued)
            || at > 0 && at % 2 == 0 && comma.is_some();
        run.last = token.text;
        match token.number() {
            Some(value) => run.values.push(value),
            None => run.add_odd(token.text),
        }
    }
}

impl<'a, 'k> Parser<'a, 'k> {
    pub(super) fn new(
        text: &'a str,
        line: u64,
        known: &'k Known,
        [size, likely_size]: [Option<usize>; 2],
    ) -> Self {
        Self {
            tokens: Tokens::new(text),
            known,
            size,
            likely_size,
            hints: Hints::default(),
            place: (0, line),
        }
    }

    /// The line that the next token is on.
    pub(super) fn line(&mut self) -> u64 {
        let (at, line) = self.place;
        let passed = self.tokens.text.as_bytes().get(at..self.tokens.at).unwrap_or_default();
        self.place = (at + passed.len(), line + memchr::memchr_iter(b'\n', passed).count() as u64);
        self.place.1
    }

    /// Reads to the end of the text, or to a closing bracket if one is open. Gives that too.
    pub(super) fn sequence(&mut self, depth: usize) -> (Sequence<'a>, Token<'a>) {
        let mut all = Sequence { depth, ..Sequence::default() };
        loop {
            let token = self.tokens.next();
            match token.kind {
                Kind::End | Kind::Close if depth > 0 || token.kind == Kind::End => {
                    all.items = refuse_gaps(all.items);
                    return (all, token);
                }
                Kind::Comma => {
                    // Two alike in a row have an empty cell between them.
                    all.comma =
                        Some(if all.comma.is_some_and(|last| last == token.text || last.is_empty()) {
                            ""
                        } else {
                            token.text
                        });
                    all.commas += 1;
                    continue;
                }
                Kind::Number(index)
                    if self.is_before_link() && (depth > 0 || all.run().is_none_or(|run| run.len() < 3)) =>
                {
                    self.indexed(index, &mut all)
                }
                Kind::Number(_) | Kind::Odd => self.number(token, &mut all),
                Kind::Word if token.text.eq_ignore_ascii_case("and") && self.joins(&all) => continue,
                Kind::Word
                    if is_among(token.text, LIKE_MISSING)
                        && (all.comma.is_some() && all.run().is_some() || self.is_before_cell()) =>
                {
                    self.number(token, &mut all)
                }
                Kind::Word => self.word(token, &mut all),
                Kind::Chain(sign, parts) => self.chain(token, sign, parts, &mut all),
                Kind::Range(first, last) => all.ranges.push((first, last)),
                Kind::Open => self.group(token, false, &mut all),
                Kind::Close | Kind::End => match all.run().filter(|run| token.text == "]" && run.len() > 2) {
                    Some(run) => run.add_odd(token.text),
                    None => all.add_words(Words::default()),
                },
                Kind::Link => all.add_link(),
                Kind::Symbol if matches!(token.text, "." | "!" | "-" | "*" | "•" | "#") && depth == 0 => {
                    all.add_words(Words::default())
                }
                Kind::Symbol => all.add_word(),
            }
            all.comma = None;
        }
    }

    pub(super) fn number(&mut self, token: Token<'a>, all: &mut Sequence<'a>) {
        let line = if all.run().is_some_and(|run| !run.last.ends_with('.')) { 0 } else { self.line() };
        all.add_number(token, line);
    }

    fn is_before_link(&self) -> bool {
        // Most numbers have a comma after them, and that is quickly seen.
        !self.tokens.text[self.tokens.at..].starts_with([',', ']', ')'])
            && self.tokens.peek().kind == Kind::Link
    }

    fn is_before_cell(&self) -> bool {
        let mut ahead = self.tokens;
        ahead.eat(Kind::Comma) && ahead.number().is_some()
    }

    /// Whether this `and` stands before the last of a run.
    fn joins(&self, all: &Sequence<'a>) -> bool {
        let mut ahead = self.tokens;
        match all.items.last() {
            Some(Item::Numbers(run)) if !run.is_bracketed && all.commas > 0 => {
                ahead.number().is_some() && ahead.number().is_none()
            }
            last => matches!(last, Some(Item::Squares(_, false))),
        }
    }

    /// After a link: takes the value, if one number stands there by itself, and not a list or a board in digits.
    pub(super) fn value(&mut self, may_be_long: bool) -> Option<u32> {
        let mut ahead = self.tokens;
        let token = ahead.next();
        let value =
            token.number().filter(|_| may_be_long || token.text.len() < 4 || token.text.contains('.'))?;
        let end = ahead;
        ahead.eat(Kind::Comma);
        let is_list = ahead.number().is_some() && !ahead.eat(Kind::Link);
        (!is_list && end.peek().kind != Kind::Link).then(|| self.tokens = end).map(|()| value)
    }

    /// `0: 1` is a square. Before anything else, `0:` is a label.
    fn indexed(&mut self, index: u32, all: &mut Sequence<'a>) {
        let is_colon = self.tokens.next().text == ":";
        let is_in_words =
            matches!(all.items.last(), Some(Item::Words(words)) if words.count > 0 && !words.has_link);
        let before = self.tokens;
        match self
            .value(all.depth > 0 || !is_colon)
            .filter(|_| !is_in_words && self.tokens.peek().kind != Kind::Word)
        {
            Some(value) => all.squares().add("", Form::LoosePair, [index, value]),
            None => {
                self.tokens = before;
                all.labels.push(index);
                all.add_link();
            }
        }
    }

    /// `1-4` beside others is a pair, and `2-4-1-3` a list. A date or a time is neither.
    fn chain(&mut self, token: Token<'a>, sign: u8, parts: usize, all: &mut Sequence<'a>) {
        let values =
            || token.text.split(char::from(sign)).map(str::parse).collect::<Result<Vec<u32>, _>>().ok();
        let mut ahead = self.tokens;
        ahead.eat(Kind::Comma);
        let has_company =
            matches!(all.items.last(), Some(Item::Squares(_, false))) || ahead.next().kind == token.kind;
        match values() {
            Some(pair) if parts == 2 && has_company => {
                all.squares().add("", Form::LoosePair, [pair[0], pair[1]])
            }
            Some(values) if parts > 3 && sign != b':' => {
                all.items.push(Item::Numbers(Numbers {
                    values,
                    is_unpaired: true,
                    line: self.line(),
                    ..Numbers::default()
                }));
                all.add_words(Words::default());
            }
            _ => all.add_words(Words { count: 2, has_link: false }),
        }
    }
}
