//! What a line or a pair of brackets is made of.

use super::arrays::Row;
use super::marks::Cells;
use super::piece::Piece;
use super::squares::Squares;
use crate::read::error::{MAX_QUEENS, quoted};

#[derive(Debug)]
pub(super) enum Item<'a> {
    Words(Words),
    Numbers(Numbers<'a>),
    Marks(Vec<Cells>),
    /// With whether brackets close them off from any that follow.
    Squares(Squares, bool),
    Piece(Piece),
}

/// Anything between data.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Words {
    pub(super) count: usize,
    /// Whether a `:`, `=` or arrow is among them.
    pub(super) has_link: bool,
}

/// A run of numbers.
#[derive(Debug, Default)]
pub(super) struct Numbers<'a> {
    pub(super) values: Vec<u32>,
    /// The first and the last, as they were written.
    pub(super) first: &'a str,
    pub(super) last: &'a str,
    /// The places of the values that a `;` or a `|` stands before.
    pub(super) breaks: Vec<usize>,
    /// Whether any two are not joined as in `0,1 1,3`.
    pub(super) is_unpaired: bool,
    /// The entries that are no whole numbers: how many, and the first. An empty cell is one.
    pub(super) odd: Option<(usize, &'a str)>,
    pub(super) is_bracketed: bool,
    /// Whether a name stands before its brackets: `array([1, 2])`.
    pub(super) is_argument: bool,
    pub(super) line: u64,
}

impl<'a> Numbers<'a> {
    pub(super) fn add_odd(&mut self, text: &'a str) {
        self.odd.get_or_insert((0, text)).0 += 1;
    }

    pub(super) fn len(&self) -> usize {
        self.values.len() + self.odd.map_or(0, |odd| odd.0)
    }

    /// The digits of a lone number, if there are enough for a board.
    pub(super) fn digits(&self) -> Option<Vec<u32>> {
        let text = self.first.strip_suffix('.').unwrap_or(self.first);
        let is_packed = self.len() == 1 && !self.is_bracketed && (4..=9).contains(&text.len());
        is_packed.then(|| text.chars().map(|digit| digit.to_digit(10)).collect())?
    }

    /// What is wrong with its entries, if anything.
    pub(super) fn fault(&self) -> Option<String> {
        let (_, text) = self.odd?;
        Some(match text.bytes().next() {
            None => "an entry of this list is empty".to_owned(),
            Some(b']') => "this ] closes a bracket, and none is open".to_owned(),
            Some(b'-') => format!("{} is negative", quoted(text)),
            _ if text.bytes().all(|byte| byte.is_ascii_digit()) => {
                format!("{text:.20} is past the limit of {MAX_QUEENS}")
            }
            _ => format!("{} is not a plain whole number", quoted(text)),
        })
    }

    /// Its rows, which are several if separators of two kinds set them apart.
    pub(super) fn rows(mut self) -> Vec<Row> {
        let (line, count) = (self.line, self.values.len());
        if !self.is_unpaired && count >= 6 && count.is_multiple_of(2) {
            self.breaks = (2..count).step_by(2).collect();
        }
        if self.breaks == [1] && count > 4 {
            // An index: `1 | 2 4 1 3`.
            self.values.remove(0);
        } else if !self.breaks.is_empty() && self.breaks.len() + 1 < count {
            let ends = self.breaks.into_iter().chain([count]);
            let cut = |start: &mut usize, end| {
                Some(Row::new(line, self.values[std::mem::replace(start, end)..end].to_vec()))
            };
            return ends.scan(0, cut).collect();
        }
        vec![Row::new(line, self.values)]
    }
}

/// Turns each list with words in place of some numbers, such as `1 3 zero 2`, into a fault.
pub(super) fn refuse_gaps<'a>(items: Vec<Item<'a>>) -> Vec<Item<'a>> {
    let is_part = |item: &Item<'_>| match item {
        Item::Numbers(numbers) => !numbers.is_bracketed && numbers.odd.is_none(),
        Item::Words(words) => words.count == 1 && !words.has_link,
        _ => false,
    };
    if items.len() < 3 {
        return items;
    }
    let (mut all, mut rest) = (Vec::with_capacity(items.len()), items.into_iter().peekable());
    while let Some(first) = rest.next() {
        let (start, may_go_on) = (all.len(), is_part(&first));
        all.push(first);
        all.extend(std::iter::from_fn(|| rest.next_if(|next| may_go_on && is_part(next))));
        let runs = || {
            all[start..]
                .iter()
                .filter_map(|item| if let Item::Numbers(run) = item { Some(run) } else { None })
        };
        let (count, total) = (runs().count(), runs().map(Numbers::len).sum::<usize>());
        let [lone, whole] =
            [1..2, 4..usize::MAX].map(|lengths| runs().filter(|run| lengths.contains(&run.len())).count());
        let is_small = runs().flat_map(|run| &run.values).all(|&value| value as usize <= 2 * (total + count));
        if let Some(line) = runs()
            .next()
            .map(|run| run.line)
            .filter(|_| count > 1 && total > 2 && lone + whole < count && is_small)
        {
            all.truncate(start);
            all.push(Item::Piece(Piece::fault(line, "a word stands among the numbers of this list")));
        }
    }
    all
}
