//! A line as one row of a grid.

use super::marks::{BLANK, Mark, NULL, is_border};
use super::words::{NULLS, QUOTES, inside, is_any_of, is_prose, item, number};

/// A cell that is no mark.
pub(super) const STRAY: char = '?';

pub(super) struct Row {
    /// The mark of each cell, labels included.
    pub(super) marks: Vec<char>,
    /// The place and the text of the first few cells that are no marks.
    pub(super) strays: Vec<(usize, String)>,
    /// What the first and the last cell count, if they could be labels: `4`, `c`.
    pub(super) ends: [Option<u32>; 2],
    /// What separates the cells, or `None` if one word holds all the squares.
    pub(super) separator: Option<char>,
}

impl Row {
    /// The row, if most of the line is marks.
    pub(super) fn of(text: &str) -> Option<Self> {
        let text = if text.contains([':', ')', '[', 'w']) { item(text) } else { text.trim_matches(' ') };
        // `[ ][Q][ ]`
        let boxed = (text.contains("][") || text.contains("] ["))
            .then(|| text.replace("] [", "|").replace("][", "|").replace(['[', ']'], "|"));
        let text = boxed.as_deref().or_else(|| inside(text)).unwrap_or(text);
        (!text.is_empty()).then_some(())?;
        let (separator, cells) = cells(text);
        let mut row = Self {
            marks: Vec::with_capacity(cells.len()),
            strays: Vec::new(),
            ends: [None; 2],
            separator: Some(separator),
        };
        let is_label = |cell: &&str| {
            ordinal(cell).is_some()
                && (cell.len() < 3 || cell.contains(['2', '3', '4', '5', '6', '7', '8', '9']))
        };
        let word = match cells[..] {
            [word] => Some(0).filter(|_| word.chars().nth(1).is_some()),
            [label, word] | [label, word, _] if is_label(&label) && cells[2..].iter().all(is_label) => {
                Some(1).filter(|_| word.chars().nth(2).is_some())
            }
            [word, label] if is_label(&label) => Some(0).filter(|_| word.chars().nth(2).is_some()),
            _ => None,
        };
        for (at, &cell) in cells.iter().enumerate() {
            let is_word = word == Some(at)
                && mark(cell, ' ').is_none_or(|_| {
                    !cell.contains(['.', 'e', 'E']) || cell.len() > 3 && !cell.contains(char::is_alphabetic)
                });
            if is_word {
                row.separator = None;
                cell.chars().for_each(|c| row.push(Mark::of(c).map(|_| c), cell));
            } else {
                // A full stop may end the sentence that the grid is part of.
                let stopped = || mark(cell.strip_suffix('.').filter(|_| at + 1 == cells.len())?, separator);
                row.push(mark(cell, separator).or_else(stopped), cell);
            }
        }
        let label = |at: usize| ordinal(cells[at]).filter(|_| word != Some(at) && cells.len() > 1);
        row.ends = [cells.first().and_then(|_| label(0)), label(cells.len() - 1)];
        let inner = |&&(at, _): &&(usize, String)| {
            !(at == 0 && row.ends[0].is_some() || at + 1 == row.marks.len() && row.ends[1].is_some())
        };
        let strays = row.strays.iter().filter(inner).count();
        let is_title = row.strays.first().is_some_and(|(_, cell)| is_prose(cell))
            && row.marks.iter().all(|&c| {
                c == STRAY || c == BLANK || is_border(c) || row.separator.is_none() && c.is_alphabetic()
            });
        (strays <= 2
            && 4 * strays <= row.marks.len()
            && !is_title
            && !row.strays.iter().any(|(_, cell)| cell.contains(':') && is_prose(cell))
            && (strays == 0 || row.separator.is_some() || word.is_some_and(|at| cells[at].len() > 3))
            && row.strays.len() < row.marks.len())
        .then_some(row)
    }

    fn push(&mut self, mark: Option<char>, cell: &str) {
        if mark.is_none() && self.strays.len() < 5 {
            self.strays.push((self.marks.len(), cell.chars().take(60).collect()));
        }
        self.marks.push(mark.unwrap_or(STRAY));
    }

    /// Its mark, if it has only one, and no queen. Such a row may be a ruled line.
    pub(super) fn plain(&self) -> Option<char> {
        let first = *self.marks.first()?;
        let is_plain =
            first != STRAY && !first.is_ascii_alphanumeric() && Mark::of(first) != Some(Mark::Queen);
        (is_plain && self.marks.iter().all(|&mark| mark == first)).then_some(first)
    }

    /// Whether people also draw ruled lines this way.
    pub(super) fn may_be_rule(&self) -> bool {
        self.plain().is_some_and(|mark| mark == BLANK || self.separator.is_none() && is_border(mark))
    }
}

/// The separator and the cells. A bar at either end is the border.
fn cells(text: &str) -> (char, Vec<&str>) {
    fn trim(cell: &str) -> &str {
        cell.trim().trim_matches(QUOTES).trim()
    }
    if let Some(separator) = ['|', ',', ';', '\t'].into_iter().find(|&separator| text.contains(separator)) {
        let inner = if separator == '|' { text.trim().trim_end_matches(',') } else { text };
        let inner = inner.strip_prefix('|').unwrap_or(inner);
        let cells: Vec<&str> = inner.strip_suffix('|').unwrap_or(inner).split(separator).map(trim).collect();
        let filled = cells.iter().filter(|cell| !cell.is_empty());
        // In `4 | . Q . . |`, the bars only set the labels off.
        let is_framed = filled.clone().count() <= 3
            && filled.clone().any(|cell| {
                cell.chars().nth(if separator == '|' { 3 } else { 2 }).is_some()
                    && mark(cell, separator).is_none_or(|_| cells.len() <= 3 && separator == '|')
            });
        if !is_framed {
            return (separator, cells);
        }
    }
    let cells: Vec<&str> = text
        .split([' ', '|', ',', ';', '\t', '\n'])
        .filter(|cell| !cell.is_empty())
        .map(|cell| cell.trim_matches(QUOTES))
        .collect();
    (' ', if cells.is_empty() { vec![""] } else { cells })
}

fn mark(cell: &str, separator: char) -> Option<char> {
    let mut chars = cell.chars();
    match (chars.next(), chars.next()) {
        (None, _) => Some(BLANK),
        (Some(c), None) => Mark::of(c).map(|_| c),
        _ if is_any_of(cell, &["true"]) => Some('T'),
        _ if is_any_of(cell, &["false"]) => Some('F'),
        _ if is_any_of(cell, NULLS) => Some(NULL),
        _ if cell.contains(['.', 'e', 'E']) && number(cell).is_some() => char::from_digit(number(cell)?, 2),
        // Between bars, a square may be filled out or shaded: `_Q_`, `###`, `:::`.
        (Some(fill), _)
            if separator == '|'
                && (is_border(fill) || Mark::of(fill) != Some(Mark::Queen))
                && !fill.is_alphanumeric() =>
        {
            match cell.trim_matches([fill, ' ']) {
                "" if fill == '#' || fill == '░' => Some('▒'),
                "" => Some(if Mark::of(fill).is_some() { fill } else { BLANK }),
                middle => mark(middle, ' '),
            }
        }
        _ => None,
    }
}

fn ordinal(cell: &str) -> Option<u32> {
    match cell.as_bytes() {
        [letter] if letter.is_ascii_alphabetic() => Some(letter.to_ascii_lowercase().into()),
        _ => cell.strip_suffix('.').unwrap_or(cell).parse().ok(),
    }
}
