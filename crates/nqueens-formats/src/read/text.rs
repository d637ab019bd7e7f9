//! Bytes to lines of text, as they were written.

use std::collections::VecDeque;
use std::io::{self, ErrorKind, Read};

use super::error::{MAX_BYTES, MAX_QUEENS, ReadError, Result, not_text, past_limit};
use super::runs::{Gap, Runs};

pub(super) const BUFFER: usize = 1 << 16;
/// A line is searched for runs of numbers once it is this long.
const LONG: usize = 1 << 18;
const MAX_WORD: usize = 1 << 24;

/// A line's number and its text.
pub(super) type RawLine = (u64, String);

pub(super) struct Text<R: ?Sized> {
    buffer: Box<[u8]>,
    at: usize,
    filled: usize,
    total: u64,
    has_ended: bool,
    next_line: u64,
    /// Lines that were looked at, and are still to be taken.
    ahead: VecDeque<RawLine>,
    runs: Runs,
    /// Why the text ended early. What was cut short by it must not be judged.
    pub(super) failure: Option<ReadError>,
    input: R,
}

impl<R> Text<R> {
    pub(super) fn new(input: R, buffer: usize, first_line: u64, runs: Runs) -> Self {
        let (buffer, ahead) = (vec![0; buffer].into(), VecDeque::new());
        let (next_line, failure) = (first_line, None);
        Self { buffer, at: 0, filled: 0, total: 0, has_ended: false, next_line, ahead, runs, failure, input }
    }
}

impl<R: Read + ?Sized> Text<R> {
    pub(super) fn peek(&mut self, index: usize) -> Option<&RawLine> {
        while self.ahead.len() <= index {
            let line = self.read()?;
            self.ahead.push_back(line);
        }
        self.ahead.get(index)
    }

    pub(super) fn take(&mut self) -> Option<RawLine> {
        self.ahead.pop_front().or_else(|| self.read())
    }

    /// Takes a line that is no row of a table. A zero byte in it ends the text.
    pub(super) fn take_text(&mut self) -> Option<RawLine> {
        let (number, text) = self.take()?;
        if text.contains('\0') {
            self.ahead.clear();
            return self.end_on_error(Err(not_text(number)));
        }
        Some((number, text))
    }

    /// Takes lines of one plain number in bulk, unless a line has been looked at.
    pub(super) fn take_numbers(&mut self, numbers: &mut Vec<u32>) {
        for gap in [&b"\n"[..], b"\r\n"].into_iter().filter_map(Gap::new) {
            if self.ahead.is_empty() {
                let before = numbers.len();
                let result = self.run([gap; 2], numbers);
                self.next_line += (numbers.len() - before) as u64;
                self.end_on_error(result);
            }
        }
    }

    fn read(&mut self) -> Option<RawLine> {
        let bytes = self.read_bytes();
        let bytes = self.end_on_error(bytes)??;
        let text =
            String::from_utf8(bytes).unwrap_or_else(|bad| String::from_utf8_lossy(bad.as_bytes()).into());
        self.next_line += 1;
        Some((self.next_line - 1, text))
    }

    fn end_on_error<T>(&mut self, result: Result<T>) -> Option<T> {
        result
            .map_err(|error| (self.failure, self.has_ended, self.at) = (Some(error), true, self.filled))
            .ok()
    }

    /// The unread bytes: at least `wanted` of them, where the input and the buffer have as many.
    fn window(&mut self, wanted: usize) -> Result<&[u8]> {
        while self.filled - self.at < wanted.min(self.buffer.len()) && !self.has_ended {
            self.buffer.copy_within(self.at..self.filled, 0);
            (self.at, self.filled) = (0, self.filled - self.at);
            let count = match self.input.read(&mut self.buffer[self.filled..]) {
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                result => result?,
            };
            (self.filled, self.total, self.has_ended) =
                (self.filled + count, self.total + count as u64, count == 0);
            if self.total > MAX_BYTES {
                return Err(past_limit(self.next_line, "the input is past the limit of 32 GiB"));
            }
        }
        Ok(&self.buffer[self.at..self.filled])
    }

    fn read_bytes(&mut self) -> Result<Option<Vec<u8>>> {
        let (mut line, mut word, number) = (Vec::new(), 0, self.next_line);
        loop {
            let window = self.window(1)?;
            let end = memchr::memchr3(b'\n', b'\r', 0, window);
            let (part, last) = (&window[..end.unwrap_or(window.len())], end.map(|end| window[end]));
            line.try_reserve(part.len()).map_err(|_| past_limit(number, "memory ran out in this line"))?;
            line.extend_from_slice(part);
            let length = part.len();
            self.at += length + usize::from(end.is_some());
            match last {
                // One in a table spoils only its cell.
                Some(0) if number > 1 && line.len() < LONG => {
                    line.push(0);
                    continue;
                }
                Some(0) => return Err(not_text(number)),
                Some(b'\r') => self.at += usize::from(self.window(1)?.first() == Some(&b'\n')),
                None if length == 0 && line.is_empty() => return Ok(None),
                None if length > 0 => {
                    let has_break = line[line.len() - length..].iter().any(|byte| b" ,;/|\t".contains(byte));
                    word = if has_break { 0 } else { word + length };
                    if word > MAX_WORD {
                        return Err(past_limit(number, "a word is past the limit of 16 MiB"));
                    }
                    if line.len() >= LONG && has_break {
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
        let window = self.window(BUFFER)?;
        // The first part may be the end of a number, so the run starts after a whole gap.
        let parts: Vec<&[u8]> =
            window.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()).take(7).collect();
        let skip = 1 + usize::from(window.first().is_some_and(u8::is_ascii_digit));
        let Some(&[_, first, _, second, ..]) = parts.get(skip..) else { return Ok(()) };
        let is_plain = |gap: &[u8]| gap.iter().all(|byte| b" ,;|\t()[]".contains(byte));
        let gap = |text: &[u8]| Gap::new(text).filter(|_| is_plain(text) && is_plain(parts[skip - 1]));
        let (Some(a), Some(b)) = (gap(first), gap(second)) else { return Ok(()) };
        let (lead, mut sample) = (parts[..skip].concat(), Vec::new());
        // A row of a matrix stays text.
        if pairs(&window[lead.len()..], [a, b], &mut sample) < BUFFER - 128
            || sample.iter().all(|&at| at <= 1)
        {
            return Ok(());
        }
        let (first, second) = (first.to_vec(), second.to_vec());
        self.at += lead.len();
        sample.clear();
        self.run([a, b], &mut sample)?;
        let stand_in = self.runs.keep(sample).to_string().into_bytes();
        line.extend([lead, stand_in.clone(), first, stand_in, second].concat());
        Ok(())
    }

    fn run(&mut self, gaps: [Gap; 2], numbers: &mut Vec<u32>) -> Result<()> {
        loop {
            if numbers.len() > MAX_QUEENS as usize * 2 {
                return Err(past_limit(
                    self.next_line,
                    format!("this board is past the limit of {MAX_QUEENS} queens"),
                ));
            }
            numbers
                .try_reserve(BUFFER)
                .map_err(|_| past_limit(self.next_line, io::Error::from(ErrorKind::OutOfMemory)))?;
            match pairs(self.window(64)?, gaps, numbers) {
                0 => return Ok(()),
                length => self.at += length,
            }
        }
    }
}

/// Takes numbers two at a time, each with its gap, and says how many bytes they were. A huge list spends its time here.
fn pairs(text: &[u8], [first, second]: [Gap; 2], numbers: &mut Vec<u32>) -> usize {
    let mut rest = text;
    while let Some((a, middle)) = first.after_number(rest)
        && let Some((b, after)) = second.after_number(middle)
    {
        numbers.extend([a, b]);
        rest = after;
    }
    text.len() - rest.len()
}
