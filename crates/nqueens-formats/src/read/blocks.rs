//! Tries the forms on each block in turn, and carries what titles and sizes say from one block to the next.

use std::collections::VecDeque;
use std::io::Read;

use super::draft::{Draft, Queens};
use super::error::{
    Assumption, MAX_DEPTH, ReadError, ReadErrorKind, Result, malformed, past_limit, unlike_the_others,
};
use super::form::Piece;
use super::forms::FORMS;
use super::known::Known;
use super::lines::Lines;
use super::record::Record;
use super::text::{BUFFER, Text};
use super::vocabulary::Title;

/// How many skipped lines are remembered.
const KEPT: usize = 16;

/// One answer or puzzle, before it is settled.
#[derive(Debug)]
pub(super) enum Unit {
    Board(Draft),
    Record(Record),
}

impl Unit {
    pub(super) fn record(&self) -> Option<&Record> {
        if let Self::Record(record) = self { Some(record) } else { None }
    }
}

/// The lines that might hold an answer, and were not read.
#[derive(Debug, Default)]
pub(super) struct Skipped {
    pub(super) first: Vec<u64>,
    pub(super) count: u64,
    last: u64,
}

impl Skipped {
    pub(super) fn add(&mut self, line: u64) {
        if std::mem::replace(&mut self.last, line) != line {
            self.count += 1;
            self.first.extend((self.first.len() < KEPT).then_some(line));
        }
    }
}

pub(super) struct Blocks<R> {
    pub(super) lines: Lines<R>,
    pub(super) known: Known,
    pub(super) skipped: Skipped,
    pieces: VecDeque<Piece>,
    count: u64,
    first_line: Option<u64>,
    titled: Option<(u32, u64)>,
    /// The first line that speaks of blocked squares, until it is refused or a grid shows what it meant.
    blocks_line: Option<u64>,
    /// Whether the last words left open what a puzzle's squares are.
    are_squares_unnamed: bool,
    has_loose_givens: bool,
    /// Lines such as `Bob: no idea`. They are reported if other such lines hold boards.
    names_without_boards: Vec<u64>,
    has_named_boards: bool,
    /// Whether the last thing read was somebody's record, so that a line of text may be a broken one.
    is_among_records: bool,
    /// The last line that was not read, and might hold a square.
    scrap: Option<u64>,
    /// The line that announced an answer, until one comes.
    announced: Option<u64>,
}

impl<'a> Blocks<&'a [u8]> {
    /// The blocks of one field, which starts on this line.
    pub(super) fn of_text(text: &'a str, line: u64, known: Known) -> Self {
        Self::new(Text::new(text.as_bytes(), BUFFER.min(text.len() + 1), line, known.runs.clone()), known)
    }
}

impl<R> Blocks<R> {
    pub(super) fn new(text: Text<R>, known: Known) -> Self {
        Self {
            lines: Lines::new(text, known.wants_last),
            known,
            skipped: Skipped::default(),
            pieces: VecDeque::new(),
            count: 0,
            first_line: None,
            titled: None,
            blocks_line: None,
            are_squares_unnamed: false,
            has_loose_givens: false,
            names_without_boards: Vec::new(),
            has_named_boards: false,
            is_among_records: false,
            scrap: None,
            announced: None,
        }
    }
}

impl<R: Read> Blocks<R> {
    /// Whether the block just read was the whole input.
    pub(super) fn was_one_block(&mut self) -> bool {
        self.count == 1 && self.lines.start_block().is_none()
    }

    /// The error for a text in which nothing was found.
    pub(super) fn nothing_found(&self) -> ReadError {
        let what = if self.known.wants_puzzles() { "puzzle" } else { "board" };
        let cause = match self.first_line {
            Some(_) => format!(
                "this is text, and no {what} follows it. Expected a list such as [1, 3, 0, 2], a grid, pairs, names such as b4, FEN or JSON"
            ),
            None => format!("there is no {what}: the input is empty"),
        };
        ReadError::new(ReadErrorKind::Empty, self.first_line, cause)
    }

    fn read_block(&mut self) -> Option<()> {
        let first = self.lines.start_block()?;
        self.count += 1;
        self.first_line.get_or_insert(first.number);
        // A label and a pair of brackets each take a step.
        if first.depth > 2 * MAX_DEPTH {
            self.lines.take();
            self.pieces.push_back(Piece::Error(past_limit(
                first.number,
                "brackets and labels are nested too deeply",
            )));
            return Some(());
        }
        drop(first);
        // A form that took no line has declined, or the same block would be read for ever.
        let (lines, known) = (&mut self.lines, &self.known);
        self.pieces.extend(FORMS.iter().find_map(|form| form(lines, known).filter(|_| lines.has_taken()))?);
        Some(())
    }

    fn title(&mut self, title: Title, line: u64) {
        self.titled = title.size.map(|size| (size, line)).or(self.titled);
        self.announced = (title.announces && self.known.wants_last).then_some(line).or(self.announced);
        self.blocks_line = self.blocks_line.or(title.speaks_of_blocks.then_some(line));
        self.are_squares_unnamed = title.speaks_of_givens.map_or(self.are_squares_unnamed, |named| !named);
        if self.is_among_records {
            self.skipped.add(line);
        } else if title.is_named && self.names_without_boards.len() < 1000 {
            self.names_without_boards.push(line);
        }
    }

    /// A line that was not read, and touches the board just read. It may hold the queens that the board lacks.
    fn scrap_beside(&mut self, first: u64) -> Option<u64> {
        let near = first.saturating_sub(1)..=self.lines.last + 1;
        if self.pieces.is_empty() {
            self.read_block();
        }
        let ahead = self.pieces.iter().filter_map(|piece| match piece {
            Piece::Scrap(line) | Piece::Skipped(line) => Some(*line),
            _ => None,
        });
        self.scrap.into_iter().chain(ahead).find(|line| near.contains(line))
    }

    fn board(&mut self, mut draft: Draft) -> Unit {
        (draft.stated, draft.titled) =
            (self.known.stated.take(), self.titled.filter(|_| !self.known.wants_puzzles()));
        (self.known.seen, self.is_among_records) = (Some(draft.rows() as u32), false);
        self.has_named_boards |= self.names_without_boards.pop_if(|line| *line == draft.line).is_some();
        if self.known.wants_puzzles() {
            self.has_loose_givens = matches!(draft.queens, Queens::Pairs(_) | Queens::Names(_));
            self.blocks_line.take_if(|_| !self.has_loose_givens);
            draft
                .assumptions
                .extend((self.has_loose_givens && self.are_squares_unnamed).then_some(Assumption::Givens));
        }
        Unit::Board(draft)
    }
}

impl<R: Read> Iterator for Blocks<R> {
    type Item = Result<Unit>;

    fn next(&mut self) -> Option<Result<Unit>> {
        loop {
            let has_ended = self.pieces.is_empty() && self.read_block().is_none();
            if let Some(failure) = self.lines.text.failure.take() {
                self.pieces.clear();
                return Some(Err(failure));
            }
            let mut unit = None;
            if matches!(self.pieces.front(), Some(Piece::Board(_) | Piece::Record(_) | Piece::Error(_))) {
                self.announced = None;
            }
            match self.pieces.pop_front() {
                None if has_ended => {
                    self.names_without_boards
                        .drain(..)
                        .filter(|_| self.has_named_boards)
                        .for_each(|line| self.skipped.add(line));
                    let cause = "the answer that is announced here is no board. Write it as a list, such as [1, 3, 0, 2]";
                    return self.announced.take().map(|line| Err(malformed(line, cause)));
                }
                None => {}
                Some(Piece::Board(draft)) => {
                    let is_short = !self.known.wants_puzzles() && draft.lacks_queens(self.known.size());
                    let first = draft.line;
                    unit = Some(self.board(draft));
                    if is_short && let Some(line) = self.scrap_beside(first) {
                        return Some(Err(unlike_the_others(line)));
                    }
                }
                Some(Piece::Scrap(line)) => self.scrap = Some(line),
                Some(Piece::Record(record)) => {
                    (self.known.stated, self.is_among_records) = (None, record.label().is_some());
                    unit = Some(Unit::Record(record));
                }
                Some(Piece::Size(size, line)) => self.known.stated = Some((size, line)),
                Some(Piece::Skipped(line)) => {
                    self.names_without_boards.pop_if(|named| *named == line);
                    self.skipped.add(line);
                    self.scrap = Some(line);
                }
                Some(Piece::Title(title, line)) => self.title(title, line),
                Some(Piece::Error(error)) => {
                    self.names_without_boards.pop_if(|line| Some(*line) == error.line());
                    self.known.stated = None;
                    return Some(Err(error));
                }
            }
            if let Some(line) = self.blocks_line.take_if(|_| self.has_loose_givens) {
                let cause = r#"this line speaks of blocked squares, and a plain list of squares holds only queens. Draw a grid with # for each block, or write {"n": 8, "blocked": [[row, column], ...]}"#;
                return Some(Err(malformed(line, cause)));
            }
            if let Some(unit) = unit {
                return Some(Ok(unit));
            }
        }
    }
}
