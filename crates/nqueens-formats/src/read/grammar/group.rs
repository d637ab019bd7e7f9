//! What a pair of brackets holds: a row, a board, several boards, an object, or only more words.

use super::arrays::{self, Row};
use super::brackets::{Depth, object_quote};
use super::item::{Item, Numbers, Words};
use super::named::axis;
use super::phrase::{Parser, Sequence};
use super::piece::{Piece, PieceKind};
use super::squares::{Form, Squares};
use super::token::{Kind, Token};
use super::{grid, marks};
use crate::read::draft::Draft;
use crate::read::error::{MAX_DEPTH, past_limit};

impl<'a> Parser<'a, '_> {
    /// Reads from just after an opening bracket. `is_argument` says that a name stands before it.
    pub(super) fn group(&mut self, open: Token<'a>, is_argument: bool, all: &mut Sequence<'a>) {
        if self.pair(all) {
            return;
        }
        let (line, rest) = (self.line(), &self.tokens.text[open.start..]);
        if let Some(quote) = object_quote(rest) {
            let end = Depth::in_object(quote).find(rest, |byte, open| byte != b',' && open == 0);
            let text = &rest[..end.map_or(rest.len(), |end| end + 1)];
            if !is_named_values(text) {
                self.tokens.at = open.start + text.len();
                return all.items.push(Item::Piece(Piece::new(line, PieceKind::Object(text.to_owned()))));
            }
        }
        let inside = rest[1..]
            .find(['[', '(', '{', ']', ')', '}'])
            .filter(|&at| rest[1 + at..].starts_with([']', ')', '}']));
        if let Some(length) = inside
            && let Some(rows) = marks::rows_inside(&rest[1..1 + length]).filter(|rows| !rows.is_empty())
        {
            self.tokens.at = open.start + length + 2;
            return match rows.len() {
                1 => all.items.push(Item::Marks(rows)),
                _ => all.items.extend(
                    grid::boards(rows.into_iter().map(|row| (line, row)).collect(), true, self.known.wanted)
                        .into_iter()
                        .map(Item::Piece),
                ),
            };
        }
        if all.depth == MAX_DEPTH {
            self.tokens.at = self.tokens.text.len();
            let error = past_limit(line, format!("brackets are nested past the limit of {MAX_DEPTH}"));
            return all.items.push(Item::Piece(Piece::new(line, PieceKind::Fault(error))));
        }
        let (inner, close) = self.sequence(all.depth + 1);
        if inner.items.is_empty() {
            // The indices of an array, as in `int(1..4)`, or of a logic program, as in `num(1..8)`.
            match inner.ranges[..] {
                [(first, last)] if all.depth == 0 && self.tokens.text[..open.start].ends_with("num") => {
                    all.squares().add("", Form::Index, [first, last])
                }
                [] if (open.text, close.text) == ("[", "]") => {
                    all.items.push(Item::Piece(Piece::of(line, Ok(Draft::list(line, Vec::new())))))
                }
                _ => all.ranges.extend(inner.ranges),
            }
            return;
        }
        let is_matched = matches!((open.text, close.text), ("[", "]") | ("(", ")") | ("{", "}") | ("<", ">"));
        let items = self
            .close(inner, if is_argument && open.text == "(" { "call" } else { open.text }, line)
            .unwrap_or_else(|cause| vec![Item::Piece(Piece::fault(line, cause))]);
        let is_data = |item: &Item<'_>| match item {
            Item::Words(_) => false,
            Item::Numbers(numbers) => numbers.len() > 2,
            Item::Piece(piece) => !matches!(piece.kind, PieceKind::Fault(_)),
            _ => true,
        };
        if !is_matched && items.iter().all(is_data) && !items.is_empty() {
            let cause = if close.kind == Kind::End {
                "is never closed. Is the text cut short?"
            } else {
                "is closed by another kind of bracket"
            };
            return all.items.push(Item::Piece(Piece::fault(line, format!("this {} {cause}", open.text))));
        }
        for item in items {
            match item {
                Item::Words(words) => all.add_words(words),
                Item::Squares(squares, false) => all.squares().absorb(squares),
                Item::Numbers(run) if run.is_bracketed && run.odd.is_none() && run.values.len() == 2 => {
                    all.squares().add("", Form::Pair, [run.values[0], run.values[1]])
                }
                Item::Numbers(run) => all
                    .items
                    .push(Item::Numbers(Numbers { is_argument: is_argument || run.is_argument, ..run })),
                item => all.items.push(item),
            }
        }
    }

    /// Takes `0, 1)`, which is most groups, or `col, row)`, which says how pairs are ordered.
    fn pair(&mut self, all: &mut Sequence<'a>) -> bool {
        let mut ahead = self.tokens;
        let first = ahead.next();
        ahead.eat(Kind::Comma);
        let second = ahead.next();
        if !ahead.eat(Kind::Close) {
            return false;
        }
        match (first.number().zip(second.number()), axis(first.text).zip(axis(second.text))) {
            (Some((a, b)), _) => all.squares().add("", Form::Pair, [a, b]),
            (_, Some((is_row, other))) if is_row != other => self.hints.column_first = Some(!is_row),
            _ => return false,
        }
        self.tokens = ahead;
        true
    }

    /// The items that a group stands for.
    fn close(&mut self, inner: Sequence<'a>, open: &str, line: u64) -> Result<Vec<Item<'a>>, String> {
        let Sequence { mut items, ranges, labels, commas, .. } = inner;
        let count = |items: &[Item<'_>], test: fn(&Item<'_>) -> usize| items.iter().map(test).sum::<usize>();
        let words = count(&items, |item| if let Item::Words(words) = item { words.count } else { 0 });
        let bare = count(&items, |item| {
            if let Item::Numbers(run) = item
                && !run.is_bracketed
            {
                run.len()
            } else {
                0
            }
        });
        if words > 0 {
            let is_list =
                bare > 0 && words + bare <= commas + 1 && words + bare >= if open == "[" { 3 } else { 4 };
            // A remark's own numbers are no part of the board beside it.
            items.retain(|item| !matches!(item, Item::Numbers(run) if run.len() < 3));
            return if is_list { Err("an entry of this list is no number".to_owned()) } else { Ok(items) };
        }
        items.retain(|item| !matches!(item, Item::Words(_)));
        if !labels.is_sorted_by(|a, b| *b <= 1 || a.wrapping_add(1) == *b) {
            return Err("the indices of this array are not in order".to_owned());
        }
        let length = match &items[..] {
            [Item::Numbers(run)] => run.len(),
            [Item::Marks(rows)] => rows[0].width,
            [Item::Squares(squares, _)] => {
                squares.count() * if ranges.len() == 1 && squares.count() == 1 { 2 } else { 1 }
            }
            _ => items.len(),
        };
        let spans: Vec<usize> =
            ranges.iter().map(|&(first, last)| (last.saturating_sub(first) as usize) + 1).collect();
        let indexed = spans.iter().fold(1, |all: usize, &span| all.saturating_mul(span));
        if !spans.is_empty()
            && (indexed != length && indexed != items.len() || ranges.iter().any(|range| range.0 > 1))
        {
            return Err(
                "the indices of this array must start at 0 or 1, and be as many as its entries".to_owned()
            );
        }

        if items.iter().all(|item| matches!(item, Item::Numbers(_))) {
            let runs = items
                .into_iter()
                .filter_map(|item| if let Item::Numbers(run) = item { Some(run) } else { None });
            return self.numbers(runs.collect(), &spans, open);
        }
        if items
            .iter()
            .all(|item| matches!(item, Item::Marks(_) | Item::Numbers(Numbers { is_bracketed: true, .. })))
            && items.len() > 1
        {
            let rows = items.into_iter().flat_map(|item| match item {
                Item::Marks(rows) => rows,
                Item::Numbers(run) => vec![Row::new(line, run.values).cells().1],
                _ => Vec::new(),
            });
            return Ok(grid::boards(rows.map(|row| (line, row)).collect(), true, self.known.wanted)
                .into_iter()
                .map(Item::Piece)
                .collect());
        }
        let has_squares = items.iter().any(|item| matches!(item, Item::Squares(_, false)));
        if has_squares && items.iter().any(|item| matches!(item, Item::Numbers(_))) {
            return Err("these brackets hold pairs, and numbers that are no pair".to_owned());
        }
        if let [Item::Squares(squares, is_closed)] = &mut items[..] {
            *is_closed |= squares.count() > 1;
        }
        Ok(items)
    }

    /// A group of numbers alone. `spans` are the lengths of its axes, if it states them.
    fn numbers(
        &mut self,
        mut runs: Vec<Numbers<'a>>,
        spans: &[usize],
        open: &str,
    ) -> Result<Vec<Item<'a>>, String> {
        let pairs = |numbers: Vec<[u32; 2]>, form| {
            let mut squares = Squares::default();
            numbers.into_iter().for_each(|pair| squares.add("", form, pair));
            Ok(vec![Item::Squares(squares, true)])
        };
        if runs.len() > 1 && runs.iter().any(|run| run.len() > 2) {
            // A count or a time beside a board: `([1, 3, 0, 2], 0.5)`.
            runs.retain(|run| run.is_bracketed || run.len() > 1 || open != "(");
        }
        match (&runs[..], spans) {
            ([run], &[rows, columns]) if run.odd.is_none() && rows == columns => {
                let board = grid::flat(
                    run.line,
                    &Row::new(run.line, run.values.clone()).cells().1,
                    self.known.wanted,
                );
                return Ok(vec![Item::Piece(Piece::of(run.line, board))]);
            }
            ([run], [_, 2]) if run.odd.is_none() => {
                return pairs(run.values.as_chunks().0.to_vec(), Form::Pair);
            }
            ([run], [_, _, ..]) => {
                return Err(run.fault().unwrap_or("the axes of this array do not make a square".to_owned()));
            }
            // What numpy's `where` gives: the rows, then the columns.
            ([rows, columns], _)
                if open == "("
                    && rows.is_argument
                    && columns.is_argument
                    && rows.values.len() == columns.len()
                    && rows.odd.is_none()
                    && columns.odd.is_none() =>
            {
                return pairs(
                    rows.values.iter().zip(&columns.values).map(|(&row, &column)| [row, column]).collect(),
                    Form::Square,
                );
            }
            ([run], _)
                if run.is_bracketed
                    || run.odd.is_some()
                    || (run.breaks.is_empty() && run.is_unpaired)
                    || run.len() < 3 =>
            {
                return Ok(runs
                    .into_iter()
                    .map(|run| {
                        Item::Numbers(Numbers {
                            is_bracketed: true,
                            breaks: Vec::new(),
                            is_unpaired: true,
                            ..run
                        })
                    })
                    .collect());
            }
            _ => {}
        }
        if let Some(run) = runs.iter().find(|run| run.odd.is_some()) {
            let is_measured = runs.iter().all(|run| run.odd.is_some_and(|odd| odd.1.contains('.')));
            return if is_measured {
                Ok(vec![Item::Words(Words { count: 2, has_link: false })])
            } else {
                Err(run.fault().unwrap_or_default())
            };
        }
        let (line, is_one_run) = (runs.first().map_or(0, |run| run.line), runs.len() == 1);
        let rows: Vec<Row> = runs.into_iter().flat_map(Numbers::rows).collect();
        let width = rows.first().map_or(0, |row| row.values.len());
        let is_even = rows.iter().all(|row| row.values.len() == width);
        if !is_even
            && (is_one_run || rows.iter().all(Row::is_binary) || rows.iter().any(|row| row.values.len() < 3))
        {
            return Err("the rows in these brackets differ in length, and do not make a square".to_owned());
        }
        match width {
            _ if width == 1 || rows.len() == 1 => {
                let values = rows.into_iter().flat_map(|row| row.values).collect();
                Ok(vec![Item::Numbers(Numbers {
                    values,
                    line,
                    is_bracketed: true,
                    is_unpaired: true,
                    ..Numbers::default()
                })])
            }
            2 => pairs(rows.iter().map(|row| [row.values[0], row.values[1]]).collect(), Form::Pair),
            _ => Ok(arrays::boards(rows, self.size, self.known).into_iter().map(Item::Piece).collect()),
        }
    }
}

/// Whether an object is only squares under their names: `{"0": 1}`, `{"q1": 2}` or `{"row": 0, "col": 1}`.
pub(in crate::read) fn is_named_values(object: &str) -> bool {
    let mut tokens = super::token::Tokens::new(&object[1..]);
    let (mut axes, mut numbered, mut others) = (0, 0, 0);
    loop {
        let key = tokens.next();
        let value = tokens.eat(Kind::Link).then(|| tokens.next());
        match value {
            Some(value) if value.number().is_some() || marks::truth(value.text).is_some() => {}
            Some(value)
                if value.text.starts_with("np.")
                    && tokens.eat(Kind::Open)
                    && tokens.number().is_some()
                    && tokens.eat(Kind::Close) => {}
            _ => return false,
        }
        match key.text {
            key if axis(key).is_some() => axes += 1,
            key if key.ends_with(|c: char| c.is_ascii_digit()) => numbered += 1,
            key => others += usize::from(key != "n"),
        }
        if !tokens.eat(Kind::Comma) || tokens.peek().kind == Kind::Close {
            return tokens.eat(Kind::Close)
                && (axes == 2 && numbered == 0 && others < 2 || numbered > 0 && axes + others == 0);
        }
    }
}
