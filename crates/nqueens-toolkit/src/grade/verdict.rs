//! The verdict on one answer, and its reasons in words.

use nqueens_board::{Position, Puzzle, Size, Square, Violation};
use nqueens_formats::{Found, Record, algebraic_name, pair_name};

use crate::check::Verdict;

/// How an answer fared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Status {
    /// A solution, of the right size, that obeys its puzzle.
    Valid,
    /// Any other board.
    Invalid,
    /// A record with nothing in its answer.
    Empty,
    /// A record whose answer is no one board, or whose own puzzle cannot be read.
    Unreadable,
    /// An answer for which a file of many puzzles has none.
    Unpaired,
}

impl Status {
    /// Its name in lower case.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Valid => "valid",
            Self::Invalid => "invalid",
            Self::Empty => "empty",
            Self::Unreadable => "unreadable",
            Self::Unpaired => "unpaired",
        }
    }
}

/// The verdict on a board or a record.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Grade<'a> {
    /// How it fared.
    pub status: Status,
    /// The line on which it starts, counted from 1.
    pub line: u64,
    /// Its record, if it is one.
    pub record: Option<&'a Record>,
    /// The board and what its check found, if it is valid or invalid.
    pub board: Option<(&'a Found<Position>, Verdict)>,
    /// Whether it was checked against a puzzle.
    pub has_puzzle: bool,
    /// The size that was asked for, if the board has another.
    wanted: Option<Size>,
    /// Why there is no board.
    cause: String,
}

impl<'a> Grade<'a> {
    /// How many attacks, and how many broken rules, are named for one board.
    pub const NAMED: usize = 10;

    /// The verdict on queens that are already in hand.
    ///
    /// ```
    /// use nqueens_toolkit::grade::Grade;
    /// use nqueens_toolkit::{Board, Position};
    ///
    /// let queens = Position::from(Board::from_columns(vec![0, 1])?).into();
    /// assert_eq!(Grade::new(&queens, None, None).reason(), "1 attacking pair");
    /// # Ok::<(), nqueens_toolkit::Error>(())
    /// ```
    pub fn new(queens: &'a Found<Position>, puzzle: Option<&Puzzle>, size: Option<Size>) -> Self {
        Self::of(queens, None, puzzle.as_slice(), size.into_iter())
    }

    pub(super) fn of(
        found: &'a Found<Position>,
        record: Option<&'a Record>,
        puzzles: &[&Puzzle],
        sizes: impl Iterator<Item = Size>,
    ) -> Self {
        let size = found.item.size();
        let wanted = puzzles.iter().map(|puzzle| puzzle.size()).chain(sizes).find(|&wanted| wanted != size);
        let mut violations = Vec::new();
        for puzzle in puzzles {
            // A record may repeat the puzzle that it is paired with.
            let mut more = puzzle.violations(&found.item);
            more.retain(|violation| !violations.contains(violation));
            violations.extend(more);
        }
        if wanted.is_some() && !violations.contains(&Violation::WrongSize(size)) {
            violations.push(Violation::WrongSize(size));
        }
        let verdict = Verdict { report: found.item.check(), violations };
        let status = if verdict.is_valid() { Status::Valid } else { Status::Invalid };
        let (line, has_puzzle) = (found.line, !puzzles.is_empty());
        Self { status, line, record, board: Some((found, verdict)), has_puzzle, wanted, cause: String::new() }
    }

    pub(super) fn without_board(
        line: u64,
        record: Option<&'a Record>,
        status: Status,
        cause: String,
    ) -> Self {
        Self { status, line, record, board: None, has_puzzle: false, wanted: None, cause }
    }

    /// The reason for its status, in a few words: `2 attacking pairs`.
    pub fn reason(&self) -> String {
        let Some((_, Verdict { report, violations })) = &self.board else { return self.cause.clone() };
        let (n, queens, pairs) = (report.size(), report.queens(), report.attacking_pairs());
        if self.status == Status::Valid {
            return format!("a solution{} for n = {n}", if self.has_puzzle { " of the puzzle" } else { "" });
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
        faults.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }

    /// The first few attacks, each in a sentence.
    pub fn attacks(&self, one_based: bool) -> Vec<String> {
        let conflicts = self.board.iter().flat_map(|(_, verdict)| verdict.report.conflicts());
        let describe = |&(one, other): &(Square, Square)| {
            let along = match (one.row == other.row, one.column == other.column) {
                (true, _) => "row",
                (_, true) => "column",
                _ => "diagonal",
            };
            format!(
                "{} and {} attack each other along a {along}",
                self.name(one, one_based),
                self.name(other, one_based)
            )
        };
        conflicts.take(Self::NAMED).map(describe).collect()
    }

    /// The first few broken rules, each in a sentence.
    pub fn broken_rules(&self, one_based: bool) -> Vec<String> {
        let name = |square| self.name(square, one_based);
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
    fn name(&self, square: Square, one_based: bool) -> String {
        let size = self.board.as_ref().map(|(found, _)| found.item.size()).filter(|size| size.get() <= 26);
        let pair = pair_name(square, one_based);
        size.and_then(|size| algebraic_name(square, size))
            .map_or(pair.clone(), |name| format!("{name} {pair}"))
    }
}

/// `1,234`.
pub(super) fn grouped(count: u64) -> String {
    if count < 1000 { count.to_string() } else { format!("{},{:03}", grouped(count / 1000), count % 1000) }
}

/// `1 queen`, `1,234 queens`.
pub(super) fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}
