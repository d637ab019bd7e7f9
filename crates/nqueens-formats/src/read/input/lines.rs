//! The lines of an input, as they were written.

use std::io::{self, BufRead, BufReader, ErrorKind, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::runs::{Gap, Runs, take_pairs};
use crate::read::error::{
    MAX_BYTES, MAX_QUEENS, ReadError, ReadErrorKind, Result, out_of_memory, past_limit,
};
use crate::read::keywords::is_among;

const BUFFER: usize = 1 << 16;
/// A line is searched for runs of numbers once it is this long.
const LONG: usize = 1 << 18;
const MAX_WORD: usize = 1 << 24;

/// A line's number, from 1, and its text.
pub(in crate::read) type Line = (u64, String);

/// Fails unless there is memory for what a text of this length becomes, and for the small things around it.
/// Most allocations cannot report a failure, so they are asked for beforehand, all at once.
pub(in crate::read) fn ensure_room(length: usize, line: u64) -> Result<()> {
    let bytes = (16 << 20) + length.saturating_mul(2) + length.min(8 << 20) * 32;
    let mut room = Vec::<u8>::new();
    room.try_reserve_exact(bytes).map_err(|_| out_of_memory(line))?;
    std::hint::black_box(&room);
    Ok(())
}

pub(in crate::read) struct Lines<R> {
    input: DecodeReaderBytes<BufReader<R>, Vec<u8>>,
    buffer: Vec<u8>,
    at: usize,
    filled: usize,
    total: u64,
    has_ended: bool,
    next_line: u64,
    /// Where the bulk of a huge list goes, unless all text must be kept.
    pub(in crate::read) runs: Option<Runs>,
    pub(in crate::read) has_byte_order_mark: bool,
}

impl<R: Read> Lines<R> {
    pub(in crate::read) fn open(input: R, runs: Runs) -> Result<Self> {
        let mut input = BufReader::with_capacity(512, input);
        let first = loop {
            match input.fill_buf() {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                bytes => break bytes?.first().copied(),
            }
        };
        let input = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input);
        let (has_byte_order_mark, runs) = (matches!(first, Some(0xEF | 0xFE | 0xFF)), Some(runs));
        let buffer = Vec::new();
        Ok(Self {
            input,
            buffer,
            at: 0,
            filled: 0,
            total: 0,
            has_ended: false,
            next_line: 1,
            runs,
            has_byte_order_mark,
        })
    }

    /// The unread bytes: at least `wanted` of them, unless the input ends first.
    pub(in crate::read) fn peek(&mut self, wanted: usize) -> Result<&[u8]> {
        while self.filled - self.at < wanted && !self.has_ended {
            self.buffer.copy_within(self.at..self.filled, 0);
            (self.at, self.filled) = (0, self.filled - self.at);
            if self.filled == self.buffer.len() || self.total > BUFFER as u64 && self.buffer.len() < BUFFER {
                self.buffer.resize((4 * self.buffer.len()).max(1 << 10), 0);
            }
            let count = match self.input.read(&mut self.buffer[self.filled..]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                result => result?,
            };
            let before = self.total;
            (self.filled, self.total, self.has_ended) =
                (self.filled + count, before + count as u64, count == 0);
            if self.total > MAX_BYTES {
                return Err(past_limit(self.next_line, "the input is past the limit of 32 GiB"));
            }
            if before / BUFFER as u64 != self.total / BUFFER as u64 {
                ensure_room(0, self.next_line)?;
            }
        }
        Ok(&self.buffer[self.at..self.filled])
    }

    pub(in crate::read) fn next(&mut self) -> Result<Option<Line>> {
        let number = self.next_line;
        let Some(bytes) = self.bytes()? else { return Ok(None) };
        if bytes.len() > BUFFER {
            ensure_room(bytes.len(), number)?;
        }
        let cause = "this is not UTF-8 text. Save the file as UTF-8";
        let text = String::from_utf8(bytes).map_err(|_| ReadError::new(ReadErrorKind::Io, number, cause))?;
        self.next_line += 1;
        Ok(Some((number, text)))
    }

    /// Takes lines of one plain number in bulk.
    pub(in crate::read) fn take_numbers(&mut self, numbers: &mut Vec<u32>) -> Result<()> {
        let before = numbers.len();
        for gap in [&b"\n"[..], b"\r\n"].into_iter().filter_map(Gap::new) {
            self.run([gap; 2], numbers)?;
        }
        self.next_line += (numbers.len() - before) as u64;
        Ok(())
    }

    fn bytes(&mut self) -> Result<Option<Vec<u8>>> {
        let (mut line, mut word, number) = (Vec::new(), 0, self.next_line);
        // Whether the line so far is no JSON, or ends in the field of a board.
        let mut is_board = true;
        loop {
            let window = self.peek(1)?;
            let end = memchr::memchr2(b'\n', b'\r', window);
            let (part, last) = (&window[..end.unwrap_or(window.len())], end.map(|end| window[end]));
            if number == 1 && part.contains(&0) {
                return Err(ReadError::new(
                    ReadErrorKind::Io,
                    number,
                    "this is not text: it has a zero byte",
                ));
            }
            line.try_reserve(part.len()).map_err(|_| out_of_memory(number))?;
            line.extend_from_slice(part);
            let length = part.len();
            self.at += length + usize::from(end.is_some());
            match last {
                Some(b'\r') => self.at += usize::from(self.peek(1)?.first() == Some(&b'\n')),
                None if length == 0 && line.is_empty() => return Ok(None),
                None if length > 0 => {
                    let part = &line[line.len() - length..];
                    let has_break = part.iter().any(|byte| b" ,;/|\t".contains(byte));
                    word = if has_break { 0 } else { word + length };
                    if word > MAX_WORD {
                        return Err(past_limit(number, "a word is past the limit of 16 MiB"));
                    }
                    if part.contains(&b'"') {
                        let key =
                            line.rsplit(|&byte| byte == b'"').nth(1).and_then(|key| str::from_utf8(key).ok());
                        is_board = is_among(
                            key.unwrap_or(""),
                            &["columns", "queens", "board", "answer", "solution"],
                        );
                    }
                    if line.len() >= LONG && has_break && is_board {
                        self.squeeze(&mut line)?;
                    }
                    continue;
                }
                _ => {}
            }
            return Ok(Some(line));
        }
    }

    /// If a long run of numbers comes next, takes it, and adds its stand-ins to the line.
    fn squeeze(&mut self, line: &mut Vec<u8>) -> Result<()> {
        let Some(runs) = self.runs.clone() else { return Ok(()) };
        let window = self.peek(BUFFER)?;
        let window = &window[..window.len().min(BUFFER)];
        // The first part may be the end of a number, so the run starts after a whole gap.
        let parts: Vec<&[u8]> =
            window.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()).take(7).collect();
        let skip = 1 + usize::from(window.first().is_some_and(u8::is_ascii_digit));
        let Some(&[_, first, _, second, ..]) = parts.get(skip..) else { return Ok(()) };
        let is_plain = |gap: &[u8]| gap.iter().all(|byte| b" ,;|\t()[]".contains(byte));
        let gap = |text: &[u8]| Gap::new(text).filter(|_| is_plain(text) && is_plain(parts[skip - 1]));
        let (Some(a), Some(b)) = (gap(first), gap(second)) else { return Ok(()) };
        let (lead, mut run) = (parts[..skip].concat(), Vec::new());
        // A row of a matrix stays text, and so do many small boards.
        if take_pairs(&window[lead.len()..], [a, b], &mut run) < BUFFER - 128
            || run.iter().all(|&at| at < 1000)
        {
            return Ok(());
        }
        let (first, second) = (first.to_vec(), second.to_vec());
        self.at += lead.len();
        run.clear();
        self.run([a, b], &mut run)?;
        let stand_in = runs.keep(run).to_string().into_bytes();
        line.extend([lead, stand_in.clone(), first, stand_in, second].concat());
        Ok(())
    }

    fn run(&mut self, gaps: [Gap; 2], numbers: &mut Vec<u32>) -> Result<()> {
        loop {
            if numbers.len() > MAX_QUEENS as usize * 2 {
                let cause = format!("this board is past the limit of {MAX_QUEENS} queens");
                return Err(past_limit(self.next_line, cause));
            }
            numbers.try_reserve(self.buffer.len()).map_err(|_| out_of_memory(self.next_line))?;
            match take_pairs(self.peek(64)?, gaps, numbers) {
                0 => return Ok(()),
                length => self.at += length,
            }
        }
    }
}
