//! The lines that the forms see: tidied, without comments, and joined while a bracket is open.

use std::collections::VecDeque;
use std::io::Read;
use std::sync::Arc;

use super::marks::is_border;
use super::markup::answer_heading;
use super::text::Text;
use super::tidy::tidy;
use super::words::{Numbers, OPENERS, depths, is_prose, offset, tokens, unclosed, words};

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
    /// The number of the line that was taken last.
    pub(super) last: u64,
    /// Whether a heading that names the answer is read, and not dropped as a comment.
    pub(super) reads_headings: bool,
    pub(super) text: Text<R>,
}

/// The lines of any input.
pub(super) type Input<'a> = Lines<dyn Read + 'a>;

impl<R> Lines<R> {
    pub(super) fn new(text: Text<R>, reads_headings: bool) -> Self {
        Self { ahead: VecDeque::new(), is_in_block: false, last: 0, reads_headings, text }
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

    pub(super) fn has_taken(&self) -> bool {
        self.is_in_block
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
        self.take_if(|_| true)
    }

    /// Takes the next line if `read` makes something of it.
    pub(super) fn take_with<T>(&mut self, read: impl FnOnce(&Arc<Line>) -> Option<T>) -> Option<T> {
        let value = read(&self.peek(0)?)?;
        (self.last, self.is_in_block) = (self.ahead.pop_front()?.number, true);
        Some(value)
    }

    pub(super) fn take_if(&mut self, test: impl FnOnce(&Line) -> bool) -> Option<Arc<Line>> {
        self.take_with(|line| test(line).then(|| line.clone()))
    }

    /// Says whether it skipped any.
    pub(super) fn skip_while(&mut self, test: impl Fn(&Line) -> bool) -> bool {
        std::iter::from_fn(|| self.take_if(&test)).count() > 0
    }

    /// Skips ruled lines and empty rows, and says whether the next line stands apart from the last.
    pub(super) fn skip_gap(&mut self) -> bool {
        self.skip_while(|line| line.text.contains(['-', ',', ';', '\t']) && line.is_rule())
            || self.peek(0).is_some_and(|line| line.gap == Gap::Blank)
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

    /// The same, apart from the lines below it.
    pub(super) fn retry_alone(&mut self, line: &Line, text: &str) {
        self.retry_apart(line, [(line.number, text.to_owned())].into_iter());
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
            let (number, text) = self.text.take_text()?;
            let heading = self.reads_headings.then(|| answer_heading(&text).map(str::to_owned)).flatten();
            let line = Line::new(number, tidy(heading.unwrap_or(text)), gap, 0);
            if line.text.bytes().any(|byte| byte != b' ') {
                return Some(self.joined(&line).map_or(line, |text| Line::new(number, text, gap, 0)));
            }
            gap = Gap::Blank;
        }
    }

    /// The line and those below it that its brackets hold, or that are the value of its `name =`.
    fn joined(&mut self, line: &Line) -> Option<String> {
        let text = line.numbers.is_none().then(|| line.text.trim_end())?;
        let mut open = if text.contains(OPENERS) { unclosed(text) } else { 0 };
        let mut lacks_value = (text.trim_end_matches(',').ends_with(" be") || text.ends_with('='))
            && text.trim_start().starts_with(char::is_alphabetic);
        let opener = || depths(text).filter(|&(.., depth)| depth == 0).last().map_or(0, |(at, ..)| at);
        (lacks_value || open > 0 && is_data(&text[opener()..]) && !text.ends_with(":(")).then_some(())?;
        let mut text = text.to_owned();
        while let Some(next) = self.text.peek(0).map(|(_, next)| tidy(next.clone()))
            && (open > 0 || lacks_value && matches!(next.trim_start().chars().next(), None | Some('[')))
            && is_data(until_closed(&next, open))
            && !starts_anew(&text, &next)
        {
            (open, lacks_value) = (open + unclosed(&next), lacks_value && next.trim().is_empty());
            text.extend(["\n", &next]);
            self.text.take_text();
        }
        Some(text)
    }
}

/// The text up to where it closes so many open brackets. Words may follow that.
fn until_closed(text: &str, open: isize) -> &str {
    depths(text).find(|&(.., depth)| open > 0 && depth == -open).map_or(text, |(at, ..)| &text[..at])
}

/// Whether it could stand inside brackets of data: its only words are quoted, keys or the names of functions.
fn is_data(text: &str) -> bool {
    let unescaped = text.replace("\\\\", "").replace("\\\"", "");
    unescaped.split('"').step_by(2).flat_map(|part| part.split('\'').step_by(2)).all(|unquoted| {
        let next = tokens(unquoted).skip(1).chain([""]);
        tokens(unquoted).zip(next).all(|(token, next)| !is_prose(token) || matches!(next, ":" | "=" | "("))
    })
}

/// Whether `next` is the next list or record, after one that was cut short.
fn starts_anew(text: &str, next: &str) -> bool {
    let both_start = |start| text.starts_with(start) && next.starts_with(start);
    let is_cut_list = both_start("[") && text.ends_with(|c: char| c.is_ascii_digit());
    is_cut_list || both_start("{\"") && !text.ends_with("},") && !text.ends_with(OPENERS)
}
