//! The verdict on one answer, and its reasons in words.

use std::fmt::{self, Write};
use std::sync::Arc;

use nqueens_board::{Position, Puzzle, Size, Square, Symmetry, Violation};
use nqueens_formats::{Field, Found, ReadError, ReadErrorKind, Record};

use super::json::pair;
use crate::check::{Verdict, check};
use crate::message::Message;
use crate::problem::Problem;

/// How an answer fared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Status {
    /// A solution, of the right size, that obeys its puzzle. Or "no solution", where there is none.
    Valid,
    /// Any other board. Or "no solution", where there is one.
    Invalid,
    /// There is nothing in the answer.
    Empty,
    /// The answer is no one board, or its record or its own puzzle is broken.
    Unreadable,
    /// A text of many puzzles has none for it.
    Unpaired,
    /// It is "no solution", and the search for one ran out of time.
    Undecided,
}

impl Status {
    pub(super) const ALL: [Self; 6] =
        [Self::Valid, Self::Invalid, Self::Empty, Self::Unreadable, Self::Unpaired, Self::Undecided];

    /// Its name in lower case.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Valid => "valid",
            Self::Invalid => "invalid",
            Self::Empty => "empty",
            Self::Unreadable => "unreadable",
            Self::Unpaired => "unpaired",
            Self::Undecided => "undecided",
        }
    }
}

/// The verdict on an answer. It serializes as a line of `check --json`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Grade {
    /// How it fared.
    pub status: Status,
    /// The line on which it starts, counted from 1.
    pub line: u64,
    /// Its record, if it is one.
    pub record: Option<Arc<Record>>,
    /// The board and what its check found, if it is one.
    pub board: Option<(Found<Position>, Verdict)>,
    /// The puzzle that it was checked against.
    pub puzzle: Option<Arc<Puzzle>>,
    pub(super) group: Option<Box<Field>>,
    pub(super) one_based: bool,
    has_puzzle: bool,
    /// The size that was asked for, if the board has another.
    wanted: Option<Size>,
    /// The reason, if there is no board. For a board, the image of it that would be valid.
    remark: Option<Box<Message>>,
}

impl Grade {
    /// How many attacks, and how many broken rules, are named for one board.
    pub const NAMED: usize = 10;

    /// The verdict on queens that are already in hand.
    ///
    /// ```
    /// use nqueens_toolkit::grade::Grade;
    /// use nqueens_toolkit::{Board, Position};
    ///
    /// let queens = Position::from(Board::from_columns(vec![0, 1])?);
    /// assert_eq!(Grade::of(queens.into(), None, None).reason().text, "1 attacking pair");
    /// # Ok::<(), nqueens_toolkit::Error>(())
    /// ```
    pub fn of(found: Found<Position>, puzzle: Option<&Puzzle>, size: Option<Size>) -> Self {
        let (own, line) = (found.item.size(), found.line);
        let wanted = puzzle.map(Puzzle::size).into_iter().chain(size).find(|&wanted| wanted != own);
        let mut verdict = check(&found.item, puzzle.map_or(Problem::Empty(own), Problem::Puzzle));
        if wanted.is_some() && !verdict.violations.contains(&Violation::WrongSize(own)) {
            verdict.violations.push(Violation::WrongSize(own));
        }
        let status = if verdict.is_valid() { Status::Valid } else { Status::Invalid };
        let may_be_flipped = status == Status::Invalid && wanted.is_none() && verdict.report.is_solution();
        let remark = puzzle
            .filter(|_| may_be_flipped)
            .and_then(|puzzle| valid_image(&found.item, puzzle))
            .map(|hint| Box::new(Message::new(hint)));
        let (board, has_puzzle) = (Some((found, verdict)), puzzle.is_some());
        Self {
            status,
            line,
            record: None,
            board,
            puzzle: None,
            group: None,
            one_based: false,
            has_puzzle,
            wanted,
            remark,
        }
    }

    pub(super) fn without_board(status: Status, line: u64, reason: Message) -> Self {
        let remark = Some(Box::new(reason));
        Self {
            status,
            line,
            record: None,
            board: None,
            puzzle: None,
            group: None,
            one_based: false,
            has_puzzle: false,
            wanted: None,
            remark,
        }
    }

    pub(super) fn unread(error: &ReadError, line: u64, about: &str) -> Self {
        let status = if error.kind() == ReadErrorKind::Empty { Status::Empty } else { Status::Unreadable };
        let mut reason = Message::of_read_error(error);
        reason.text.insert_str(0, about);
        Self::without_board(status, error.line().unwrap_or(line), reason)
    }

    /// Whose answer it is, in one short line, if its record says.
    pub fn label(&self) -> Option<String> {
        let label = self.record.as_ref()?.label()?.text();
        Some(label.trim().chars().map(|c| if c.is_control() { ' ' } else { c }).take(60).collect())
    }

    /// The reason for its status, in a few words: `2 attacking pairs`.
    pub fn reason(&self) -> Message {
        let Some((_, Verdict { report, violations })) = &self.board else {
            return self.remark.as_deref().cloned().unwrap_or_else(|| Message::new(""));
        };
        let (n, queens, pairs) = (report.size(), report.queens(), report.attacking_pairs());
        if self.status == Status::Valid {
            return Message::new(format_args!(
                "a solution{} for n = {n}",
                if self.has_puzzle { " of the puzzle" } else { "" }
            ));
        }
        let faults = [
            (queens != u64::from(n.get())).then(|| format!("{} instead of {n}", counted(queens, "queen"))),
            (pairs > 0).then(|| counted(pairs, "attacking pair")),
            match self.wanted {
                Some(wanted) if !self.has_puzzle => Some(format!("n must be {wanted}")),
                _ => (!violations.is_empty())
                    .then(|| counted(violations.len() as u64, "broken rule") + " of the puzzle"),
            },
        ];
        let hint = self.remark.as_ref().map_or_else(String::new, |hint| format!(". {}", hint.text));
        Message::new(faults.into_iter().flatten().collect::<Vec<_>>().join(", ") + &hint)
    }

    /// The first few attacks, each in a sentence.
    pub fn attacks(&self) -> Vec<String> {
        let conflicts = self.board.iter().flat_map(|(_, verdict)| verdict.report.conflicts());
        let describe = |&(one, other): &(Square, Square)| {
            let along = match (one.row == other.row, one.column == other.column) {
                (true, _) => "row",
                (_, true) => "column",
                _ => "diagonal",
            };
            // A class of wrong boards has millions of these, so none is left to grow.
            let mut sentence = String::with_capacity(80);
            _ = write!(
                sentence,
                "{} and {} attack each other along a {along}",
                self.name(one),
                self.name(other)
            );
            sentence
        };
        conflicts.take(Self::NAMED).map(describe).collect()
    }

    /// The first few broken rules, each in a sentence.
    pub fn broken_rules(&self) -> Vec<String> {
        let name = |square| self.name(square);
        let describe = |violation: &Violation| match *violation {
            Violation::WrongSize(size) => {
                let asked = if self.has_puzzle { "the puzzle has" } else { "the task has" };
                let rows = counted(size.get().into(), "row");
                format!("the board has {rows}, and {asked} {}", self.wanted.unwrap_or(size))
            }
            Violation::Missing(square) => format!("the given queen on {} is missing", name(square)),
            Violation::Blocked(square) => format!("the queen on {} is on a blocked square", name(square)),
            Violation::Excluded(square, _) => {
                format!("the queen on {} is on an excluded diagonal", name(square))
            }
            _ => "a rule of the puzzle is broken".to_owned(),
        };
        self.board
            .iter()
            .flat_map(|(_, verdict)| &verdict.violations)
            .take(Self::NAMED)
            .map(describe)
            .collect()
    }

    /// `c8 (0, 2)`, or the pair alone where a name would need two letters.
    fn name(&self, square: Square) -> impl fmt::Display {
        let n = self.board.as_ref().map(|(found, _)| found.item.size().get());
        let [row, column] = pair(square, self.one_based);
        fmt::from_fn(move |f| match n.filter(|&n| n <= 26 && square.row.get().max(square.column.get()) < n) {
            Some(n) => {
                let (file, rank) = (char::from(b'a' + square.column.get() as u8), n - square.row.get());
                write!(f, "{file}{rank} ({row}, {column})")
            }
            None => write!(f, "({row}, {column})"),
        })
    }
}

/// Says so if a solution would obey the puzzle, were its axes read in another way.
fn valid_image(queens: &Position, puzzle: &Puzzle) -> Option<&'static str> {
    let hints = [
        (Symmetry::Transpose, "Its transpose would obey the puzzle: are rows and columns swapped?"),
        (
            Symmetry::MirrorTopBottom,
            "Its mirror image would obey the puzzle: do its rows count from the bottom?",
        ),
        (
            Symmetry::MirrorLeftRight,
            "Its mirror image would obey the puzzle: do its columns count from the right?",
        ),
    ];
    let board = queens.as_board()?;
    let obeys = |symmetry| board.transformed(symmetry).is_some_and(|image| puzzle.is_solved_by(&image));
    hints.into_iter().find_map(|(symmetry, hint)| obeys(symmetry).then_some(hint))
}

/// `1,234`.
pub(super) fn grouped(count: u64) -> String {
    if count < 1000 { count.to_string() } else { format!("{},{:03}", grouped(count / 1000), count % 1000) }
}

/// `1 queen`, `1,234 queens`.
pub(super) fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}
