//! What the words around the data say about it: a size, a measurement, or what a puzzle's squares are.

use std::collections::VecDeque;

use crate::read::prose::MEASURES;
use crate::read::row::Cell;

/// The most skipped lines that are remembered, and more titles than the scanner ever looks ahead.
const KEPT: usize = 16;

const BLOCKS: &[&str] = &["block", "forbid", "exclu", "obstacle", "wall", "hole", "banned", "closed"];
const GIVENS: &[&str] = &["given", "queen", "place", "fixed", "init"];
/// Words that are part of the notation.
const NOTATION: &[&str] = &["size", "row", "col", "column", "letting"];

#[derive(Default)]
pub(in crate::read) struct Remarks {
    /// Lines that might hold a board or a constraint, and were not read.
    pub(in crate::read) skipped: Vec<u64>,
    /// The first line whose words speak of blocked squares.
    pub(in crate::read) blocks: Option<u64>,
    /// (line, n) of each title that names a size, from the one in force.
    sizes: VecDeque<(u64, u32)>,
    /// The last line with each kind of word.
    measure: u64,
    queens: u64,
    givens: u64,
    text: u64,
}

impl Remarks {
    /// Takes note of a word outside an object. `before` is the cell before it.
    pub(super) fn word(&mut self, word: &str, before: Option<Cell<'_>>, line: u64) {
        if word.ends_with(|c: char| c.is_ascii_digit()) {
            return;
        }
        let word = word.trim_matches(|c: char| !c.is_alphanumeric());
        let (number, word) = match (word.split_once('-').map(|(n, rest)| (n.parse(), rest)), before) {
            (Some((Ok(n), rest)), _) => (Some(n), rest),
            (_, Some(Cell::Number(n))) => (Some(n), word),
            _ => (None, word),
        };
        if word.len() < 2 || Cell::Word(word).is_any_of(NOTATION) {
            return;
        }
        let starts = |stems: &[&str]| {
            stems
                .iter()
                .any(|stem| word.get(..stem.len()).is_some_and(|start| start.eq_ignore_ascii_case(stem)))
        };
        self.text = line;
        if Cell::Word(word).is_any_of(MEASURES) {
            self.measure = line;
        } else if starts(BLOCKS) {
            self.blocks.get_or_insert(line);
        } else if starts(GIVENS) {
            self.givens = line;
        }
        if word.eq_ignore_ascii_case("queens") {
            self.queens = line;
            number.into_iter().for_each(|n| self.size(n, line));
        }
    }

    /// Takes note of a number that stands alone after a label, as in `Number of queens: 8`.
    pub(super) fn setting(&mut self, value: u32, line: u64) {
        if self.queens == line {
            self.size(value, line);
        }
    }

    fn size(&mut self, n: u32, line: u64) {
        if self.sizes.len() == KEPT {
            self.sizes.pop_front();
        }
        self.sizes.push_back((line, n));
    }

    pub(super) fn skip(&mut self, line: u64) {
        if self.skipped.len() < KEPT && self.skipped.last() != Some(&line) {
            self.skipped.push(line);
        }
    }

    pub(super) fn is_measure(&self, line: u64) -> bool {
        self.measure == line
    }

    /// The line and the size of the last title that names one, at or above this line.
    pub(in crate::read) fn size_above(&self, line: u64) -> Option<(u64, u32)> {
        self.sizes.iter().copied().rfind(|&(at, _)| at <= line)
    }

    /// Whether there are words, and the last line of them does not say that squares hold queens.
    pub(in crate::read) fn leave_squares_open(&self) -> bool {
        self.text > self.givens
    }
}
