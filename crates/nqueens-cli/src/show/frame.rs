//! One picture of the animation: a board with ranks and files, and words under it.

use nqueens_board::{Row, Size, Square};
use nqueens_formats::algebraic_name;
use nqueens_toolkit::steps::{Action, Moment, Replay, View};

use crate::chessboard::{RESET, SHADES};

/// The columns and lines of a square, from the largest down.
const SQUARES: [(usize, usize); 2] = [(7, 3), (3, 1)];
/// The columns beside the board, and the lines under it.
const AROUND: (usize, usize) = (4, 5);
/// Black on yellow, for the squares that a step is about.
const LIT: &str = "\x1b[38;5;16;48;5;226m";

pub(super) struct Frame {
    size: Size,
    /// In reading order.
    marks: Vec<Mark>,
    words: [String; 3],
}

#[derive(Default)]
struct Mark {
    text: String,
    lit: bool,
}

/// The columns and lines of the smallest terminal that shows this board.
pub(super) fn room_needed(size: Size) -> (usize, usize) {
    room(size, SQUARES[1])
}

fn room(size: Size, (width, height): (usize, usize)) -> (usize, usize) {
    (width * size.as_usize() + AROUND.0, height * size.as_usize() + AROUND.1)
}

impl Frame {
    /// What a search that goes row by row sees before it acts. Its board is the one before the action.
    pub(super) fn before(moment: Moment<'_>) -> Self {
        let rank = |row: Row| moment.board.size().get() - row.get();
        let (row, caption) = match moment.action {
            Action::Place(square) => (Some(square.row), format!("rank {} needs a queen", rank(square.row))),
            Action::Move(from, _) => {
                (Some(from.row), format!("the queen on {} may move", name(from, moment.board.size())))
            }
            Action::Remove(square) => {
                let is_next = |&row: &Row| row > square.row && moment.board.queen(row).is_none();
                let below = moment.board.size().rows().find(is_next).unwrap_or(square.row);
                (Some(below), format!("rank {} has no safe square left to try", rank(below)))
            }
            _ => (None, "stalled".to_owned()),
        };
        Self::new(moment, &caption, |square| match Some(square.row) == row {
            true => Mark {
                text: moment.board.conflicts(square).to_string(),
                lit: moment.board.queen(square.row) == Some(square),
            },
            false => Mark { text: queen(moment.board, square).unwrap_or_default(), lit: false },
        })
    }

    pub(super) fn after(moment: Moment<'_>) -> Self {
        let Moment { view, action, board, .. } = moment;
        let ((from, to), in_play) = (action.squares(), action.row_in_play());
        let best = board.squares().filter_map(|square| board.attacks_after(square)).min();
        let weighs_moves = view == View::Moves && board.attacking_pairs() > 0;
        Self::new(moment, &action.describe(|square| name(square, board.size())), |square| {
            let text = queen(board, square).or_else(|| match view {
                View::Conflicts if Some(square.row) == in_play => Some(board.conflicts(square).to_string()),
                View::Strikes if board.is_struck(square) => Some("×".to_owned()),
                _ if weighs_moves => board.attacks_after(square).map(|pairs| pairs.to_string()),
                _ if matches!(action, Action::Reject(..)) && Some(square) == to => Some("×".to_owned()),
                _ => None,
            });
            let lit = match (view, to) {
                _ if weighs_moves => board.attacks_after(square) == best,
                (View::Strikes, Some(queen)) => square == queen || board.is_struck_by(square, queen),
                _ => [from, to].contains(&Some(square)),
            };
            Mark { text: text.unwrap_or_default(), lit }
        })
    }

    fn new(
        Moment { view, number, board, .. }: Moment<'_>,
        caption: &str,
        mark: impl Fn(Square) -> Mark,
    ) -> Self {
        let key = match view {
            View::Conflicts => "digits: conflicts",
            View::Strikes => "× struck out",
            View::Moves => "numbers: the attacking pairs after that move",
            View::Tries => "× a rejected move",
            View::Generations => "the fittest board",
            View::Candidates => "",
        };
        let words = [
            format!("step {number}: {caption}"),
            format!("attacking pairs: {}", board.attacking_pairs()),
            format!("♛ safe   ♕ attacked   {key}"),
        ];
        let mark = |square| match board.is_forbidden(square) {
            true => Mark { text: "#".to_owned(), lit: false },
            false => mark(square),
        };
        Self { size: board.size(), marks: board.squares().map(mark).collect(), words }
    }

    /// Its lines, with the largest squares that fit, and then `footer`. Words are cut so that no line wraps.
    pub(super) fn lines(&self, terminal: (usize, usize), colored: bool, footer: &str) -> Vec<String> {
        let fits = |(columns, lines): (usize, usize)| columns <= terminal.0 && lines <= terminal.1;
        let (width, height) =
            SQUARES.into_iter().find(|&square| fits(room(self.size, square))).unwrap_or(SQUARES[1]);
        let (n, mut lines) = (self.size.as_usize(), Vec::new());
        for (row, line) in (0..n).flat_map(|row| (0..height).map(move |line| (row, line))) {
            let middle = line == height / 2;
            let mut text = if middle { format!("{:>2} ", n - row) } else { "   ".to_owned() };
            for (column, Mark { text: mark, lit }) in self.marks[row * n..][..n].iter().enumerate() {
                // The bottom left square is dark, as in chess.
                let (mark, dark) = (if middle { mark.as_str() } else { "" }, (n - row + column) % 2);
                text += &match (colored, dark) {
                    (true, _) => format!("{}{mark:^width$}{RESET}", if *lit { LIT } else { SHADES[dark] }),
                    (false, 1) => format!("{mark:░^width$}"),
                    (false, _) => format!("{mark:^width$}"),
                };
            }
            lines.push(text);
        }
        let file = |square| name(square, self.size).replace(|c: char| c.is_ascii_digit(), "");
        let files = (0..self.size.get()).map(|column| format!("{:^width$}", file(Square::at(0, column))));
        lines.push(format!("   {}", files.collect::<String>()));
        let words = self.words.iter().map(String::as_str).chain([footer]);
        lines.extend(words.map(|words| words.chars().take(terminal.0.saturating_sub(1)).collect()));
        lines
    }
}

fn queen(board: &Replay, square: Square) -> Option<String> {
    let crown = if board.conflicts(square) == 0 { "♛" } else { "♕" };
    (board.queen(square.row) == Some(square)).then(|| crown.to_owned())
}

fn name(square: Square, size: Size) -> String {
    algebraic_name(square, size).unwrap_or_default()
}
