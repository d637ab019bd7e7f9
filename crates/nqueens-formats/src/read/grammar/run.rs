//! A run of lines of one shape, and the boards that it makes.

use super::arrays::{self, Row};
use super::grid::{self, GridRow};
use super::line::SquaresLine;
use super::piece::{Piece, PieceKind};
use super::solvers;
use super::squares::Form;
use crate::Format;
use crate::read::draft::{Draft, Queens, range};
use crate::read::error::{ReadAdvice, ReadErrorKind, ambiguous};
use crate::read::known::{Known, Wanted};

#[derive(Debug, Default)]
pub(super) enum Run {
    #[default]
    None,
    /// With whether a gap stands between two of them.
    Marks(Vec<GridRow>, bool),
    Numbers(Vec<Row>),
    Column(Column),
    Squares(u64, SquaresLine),
    Model(u64, Vec<bool>),
    Xml(u64, String),
}

/// One number a line.
#[derive(Debug, Default)]
pub(super) struct Column {
    pub(super) line: u64,
    pub(super) values: Vec<u32>,
    /// The line of each, and how many digits it has. A huge column leaves off.
    pub(super) places: Vec<(u64, u8)>,
    pub(super) fault: Option<Piece>,
}

impl Column {
    pub(super) fn digits(&self, at: usize) -> Row {
        let (line, width) = self.places[at];
        let digits =
            (0..u32::from(width.clamp(1, 10))).rev().map(|place| self.values[at] / 10u32.pow(place) % 10);
        Row { is_packed: true, ..Row::new(line, digits.collect()) }
    }

    /// Whether each line may be a board in digits.
    pub(super) fn is_packed(&self) -> bool {
        let (_, most) = range(&self.values);
        let is_wide = |&(_, width): &(u64, u8)| {
            (4..=9).contains(&width) || usize::from(width) == self.values.len() && most <= 111
        };
        let is_drawn = self.values.len() > 2
            && self.values.len() == self.places.len()
            && self
                .places
                .iter()
                .all(|place| place.1 == self.places[0].1 && usize::from(place.1) == self.values.len());
        self.places.len() == self.values.len()
            && (is_drawn || most as usize > self.values.len() && self.places.iter().any(is_wide))
    }
}

impl Run {
    /// Whether its last board is finished, so that a gap ends it.
    pub(super) fn is_finished(&self, size: Option<usize>) -> bool {
        match self {
            Self::Marks(rows, has_gap) => grid::is_full(rows) || !has_gap && grid::is_full_but_padded(rows),
            Self::Numbers(rows) => rows.last().is_none_or(|last| {
                let width = last.values.len();
                let is_matrix = width > 2
                    && rows.len() < width - 1 + usize::from(last.is_binary())
                    && last.is_bare
                    && last.values[1..].iter().sum::<u32>() == 1;
                !is_matrix
            }),
            Self::Column(column) => {
                column.values.len() >= size.unwrap_or(3)
                    && (size.is_some()
                        || column.values.len() > 256
                        || range(&column.values).1 as usize <= column.values.len())
                    || column.places.last().is_some_and(|place| place.1 > 3)
            }
            Self::Squares(_, line) => line.squares.is_full(size),
            _ => true,
        }
    }

    pub(super) fn pieces(self, size: Option<usize>, known: &Known) -> Vec<Piece> {
        match self {
            Self::None => Vec::new(),
            Self::Marks(rows, has_gap) => grid::boards(rows, !has_gap, known.wanted),
            Self::Numbers(rows) => arrays::boards(rows, size, known),
            Self::Column(Column { fault: Some(fault), values, .. }) => {
                Vec::from_iter((values.len() > 1).then_some(fault))
            }
            Self::Column(column) if column.is_packed() && column.places.iter().any(|place| place.1 > 2) => {
                let rows: Vec<Row> = (0..column.values.len())
                    .map(|at| column.digits(at))
                    .filter(|row| row.values.len() > 2)
                    .collect();
                arrays::boards(rows, size, known)
            }
            Self::Column(Column { line, values, .. })
                if values.len() > 2 || values.len() == 2 && size == Some(2) =>
            {
                vec![Piece::of(line, Ok(Draft::list(line, values)))]
            }
            // A stray number may belong to the board above it.
            Self::Column(Column { line, values, .. }) => {
                let is_near =
                    known.is_reply && size.is_some_and(|n| values.iter().all(|&value| value as usize <= n));
                Vec::from_iter(is_near.then(|| Piece::new(line, PieceKind::Mention(None))))
            }
            Self::Squares(line, squares) => squares.pieces(line, size, known),
            Self::Model(line, _) => {
                vec![Piece::fault(line, "this SAT model does not end with 0. Is the text cut short?")]
            }
            Self::Xml(line, text) => vec![Piece::of(line, solvers::instantiation(&text, line, size, known))],
        }
    }
}

/// The board of a text that is only `0` or `1`.
pub(super) fn lone_digit(line: u64, value: u32, known: &Known) -> Piece {
    let draft = match known.format {
        Some(Format::Matrix | Format::Grid) => {
            grid::flat(line, &Row::new(line, vec![value]).cells().1, known.wanted)
        }
        Some(_) => Ok(Draft::new(line, Format::List, Queens::Columns(vec![value]))),
        None if value == 1 && known.size == Some(1) => Ok(Draft::list(line, vec![value])),
        None => Err(ambiguous(line, "this number stands alone, and could be a list, a matrix or a count")
            .advising(ReadAdvice::Format)),
    };
    Piece::of(line, draft)
}

impl SquaresLine {
    /// A few squares among words are only mentioned. A puzzle has no such slack.
    pub(super) fn pieces(self, line: u64, size: Option<usize>, known: &Known) -> Vec<Piece> {
        let (count, is_sentence) = (self.squares.count(), self.has_words && known.is_reply);
        let is_loose =
            self.squares.only(Form::LoosePair).is_some_and(|pairs| count != 2 || range(pairs).1 > 1)
                || self.squares.only(Form::Value).is_some();
        let needed = match size {
            _ if known.wanted == Wanted::Puzzles || self.is_bracketed && !self.has_words => 0,
            // The board of n = 1.
            _ if !self.has_words
                && (self.squares.only(Form::Name) == Some(&[1, 1])
                    || matches!(self.squares.only(Form::Pair), Some([0, 0] | [1, 1]))) =>
            {
                1
            }
            Some(n) if is_sentence => n.saturating_sub(1).max(2),
            _ if self.has_words || is_loose && known.format.is_none() => 3,
            _ => 2,
        };
        match self.squares.drafts(line, size, known) {
            Ok(drafts) if count >= needed => {
                drafts.into_iter().map(|draft| Piece::of(line, Ok(draft))).collect()
            }
            Err(error) if count >= needed && !(is_sentence && error.kind() == ReadErrorKind::Ambiguous) => {
                vec![Piece::of(line, Err(error))]
            }
            drafts => {
                vec![Piece::new(line, PieceKind::Mention(drafts.ok().and_then(|mut drafts| drafts.pop())))]
            }
        }
    }
}
