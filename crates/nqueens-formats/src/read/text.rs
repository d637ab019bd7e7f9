//! Cuts a text that is no table into answers, a batch at a time.

use std::io::Read;

use super::error::{ReadAdvice, Result, ambiguous, out_of_memory};
use super::grammar::{Blocks, Piece, Usual, decide};
use super::input::{Lines, ensure_room};
use super::known::{Known, Wanted};
use super::reply::{self, Reply};
use super::span;

/// A batch ends at so many pieces or bytes. Words may be a reply whose mark is still to come, so they get more room.
const PLAIN_BATCH: (usize, usize) = (256, 1 << 20);
const WORDY_BATCH: (usize, usize) = (4096, 16 << 20);

#[derive(Debug)]
pub(super) enum Batch {
    Pieces(Vec<Piece>),
    /// The text is one reply, and this is its marked answer.
    Marked(Reply),
}

#[derive(Debug)]
pub(super) struct Text {
    blocks: Blocks,
    usual: Usual,
    /// The last line that is `####` and a board.
    hashes: Option<(u64, String)>,
    /// Whether answers have been given out, which a mark would have to take back.
    pub(super) has_answered: bool,
    pub(super) has_ended: bool,
    /// The first line that is not blank.
    pub(super) first_line: Option<u64>,
    /// Whether a thought was left out.
    pub(super) has_thought: bool,
}

impl Text {
    /// A text whose `last` board counts is read as a reply is, so that a heading or a sentence may hold that board.
    pub(super) fn new(known: &Known, last: bool) -> Self {
        let blocks = Blocks::new(Known { is_reply: last, ..known.clone() });
        Self {
            blocks,
            usual: Usual::default(),
            hashes: None,
            has_answered: false,
            has_ended: false,
            first_line: None,
            has_thought: false,
        }
    }

    pub(super) fn has_words(&self) -> bool {
        self.blocks.has_words()
    }

    pub(super) fn next(&mut self, lines: &mut Lines<impl Read>, known: &Known) -> Result<Batch> {
        let mut bytes = 0;
        loop {
            if let Some(column) = self.blocks.long_column() {
                lines.take_numbers(column)?;
            }
            let Some((number, line)) = lines.next()? else {
                self.has_ended = true;
                if let Some((number, line)) = self.hashes.take()
                    && let Some(reply) = Reply::marked(&line, number, known)
                {
                    return self.marked(reply);
                }
                self.blocks.finish();
                break;
            };
            self.first_line = self.first_line.or((!line.trim().is_empty()).then_some(number));
            if known.wanted != Wanted::Puzzles && !self.blocks.is_in_object(&line) {
                if span::has_mark(&line) {
                    return self.rest_as_reply(number, line, lines, known);
                }
                if line.strip_prefix("#### ").is_some_and(|rest| reply::fills_line(rest, known)) {
                    self.hashes = Some((number, line.clone()));
                }
            }
            self.blocks.push(number, &line);
            bytes += line.len();
            let (pieces, most) = if self.blocks.has_words() { WORDY_BATCH } else { PLAIN_BATCH };
            // A piece may stand for far more numbers than its line has bytes.
            if self.blocks.pieces.len() >= pieces
                || (bytes >= most || line.len() > 1 << 17)
                    && !self.blocks.pieces.is_empty()
                    && !self.blocks.has_words()
                || bytes >= most && self.blocks.pieces.len() > 1
            {
                break;
            }
        }
        Ok(self.batch(known))
    }

    fn batch(&mut self, known: &Known) -> Batch {
        decide(&mut self.blocks.pieces, known.size, &mut self.usual);
        Batch::Pieces(std::mem::take(&mut self.blocks.pieces))
    }

    fn marked(&mut self, mut reply: Reply) -> Result<Batch> {
        reply.column_first |= self.blocks.is_column_first();
        reply::state_size(&mut reply.pieces, self.blocks.stated_size());
        match self.has_answered {
            true => Err(ambiguous(
                reply.line,
                "this marks the answer of a long reply, whose other boards have had verdicts",
            )
            .advising(ReadAdvice::Last)),
            false => Ok(Batch::Marked(reply)),
        }
    }

    fn rest_as_reply(
        &mut self,
        number: u64,
        mut text: String,
        lines: &mut Lines<impl Read>,
        known: &Known,
    ) -> Result<Batch> {
        while let Some((_, line)) = lines.next()? {
            text.try_reserve(line.len() + 1).map_err(|_| out_of_memory(number))?;
            text.extend(["\n", &line]);
        }
        ensure_room(text.len(), number)?;
        self.has_ended = true;
        if self.blocks.is_among_named_answers(&text) {
            let cause = "this line marks an answer, and stands among other people's. Put them in a table, under name,answer";
            return Err(ambiguous(number, cause));
        }
        let spoken = span::spoken(&text);
        self.has_thought = spoken.text.len() != text.len();
        if spoken.began_in_thought {
            (self.blocks, self.hashes) = (self.blocks.anew(), None);
        }
        let hashes = || self.hashes.as_ref().and_then(|(number, line)| Reply::marked(line, *number, known));
        if let Some(reply) = Reply::marked(&spoken.text, number, known).or_else(hashes) {
            return self.marked(reply);
        }
        if spoken.began_in_thought && self.has_answered {
            return Err(ambiguous(number, "this ends a long thought, whose boards have had verdicts")
                .advising(ReadAdvice::Last));
        }
        (number..).zip(spoken.text.lines()).for_each(|(number, line)| self.blocks.push(number, line));
        self.blocks.finish();
        Ok(self.batch(known))
    }
}
