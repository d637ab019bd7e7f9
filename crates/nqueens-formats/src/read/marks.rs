//! What the marks of a grid mean.

use nqueens_board::{Size, Square};

use super::draft::{Draft, Queens};
use super::error::{Assumption, Result, malformed};
use super::known::Wanted;
use crate::Format;

/// An empty cell of a spreadsheet or of a table with borders.
pub(super) const BLANK: char = ' ';

/// `null`, `None` or `nil`.
pub(super) const NULL: char = 'Ø';

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mark {
    Queen,
    Empty,
    /// A dark square of a chessboard, or a block in a puzzle.
    Shade,
    /// A queen to some, and a block or an empty square to others. The rest of the grid decides.
    Either,
}

impl Mark {
    pub(super) fn of(c: char) -> Option<Self> {
        Some(match c {
            'Q' | 'q' | '1' | 'T' | '♕' | '♛' | '♔' | '♚' | '👑' | '👸' => Self::Queen,
            '.' | '_' | '-' | '0' | 'F' | BLANK | NULL | '·' | '∙' | '⋅' | '・' | '□' | '▢' | '☐' | '◻'
            | '⬜' | '░' | '⭘' => Self::Empty,
            '■' | '◼' | '⬛' | '█' | '▓' | '▒' => Self::Shade,
            '*' | '#' | 'x' | 'X' | '×' | 'o' | 'O' | '@' | '+' | '•' | '●' | '○' => Self::Either,
            _ => return None,
        })
    }
}

/// Whether a character draws borders and rules.
pub(super) fn is_border(c: char) -> bool {
    matches!(c, '-' | '=' | '+' | '~' | ':' | '_' | '*' | '#' | '`' | '\\' | '‾' | '¯' | '─'..='╿')
}

/// The squares of a grid in reading order, as runs of one mark, so that a plain grid takes O(n) memory.
pub(super) struct Marks(Vec<(char, u32)>);

impl Marks {
    pub(super) fn of(squares: &[char]) -> Self {
        Self(squares.chunk_by(char::eq).map(|run| (run[0], run.len() as u32)).collect())
    }

    /// The rows in one, each cut to `width` squares.
    pub(super) fn joined(rows: impl Iterator<Item = Self>, width: usize) -> Self {
        let cut = |row: Self| {
            row.0.into_iter().scan(width as u32, |left, (mark, count)| {
                let count = count.min(*left);
                *left -= count;
                (count > 0).then_some((mark, count))
            })
        };
        Self(rows.flat_map(cut).collect())
    }

    /// The doubtful mark that fills the grid's edge and not the whole of it, if one does.
    fn edge(&self, size: Size) -> Option<char> {
        let (n, &(mark, _)) = (u64::from(size.get()), self.0.first()?);
        let mut start = 0;
        let is_edge = Mark::of(mark) == Some(Mark::Either)
            && self.0.iter().any(|run| run.0 != mark)
            && self.0.iter().all(|&(other, count)| {
                let (row, column) = (start / n, start % n);
                start += u64::from(count);
                other == mark || row > 0 && row + 1 < n && column > 0 && column + u64::from(count) < n
            });
        is_edge.then_some(mark)
    }

    fn squares(&self, size: Size, wanted: impl Fn(char) -> bool) -> Vec<Square> {
        let (n, mut start, mut squares) = (u64::from(size.get()), 0, Vec::new());
        for &(mark, count) in &self.0 {
            let run = start..start + u64::from(count);
            start = run.end;
            if wanted(mark) {
                squares.extend(run.map(|at| Square::at((at / n) as u32, (at % n) as u32)));
            }
        }
        squares
    }

    /// Each mark of a kind that the grid has, with how many squares have it.
    fn census(&self, kind: Mark) -> Vec<(char, u64)> {
        let mut census: Vec<(char, u64)> = Vec::new();
        for &(mark, count) in self.0.iter().filter(|(mark, _)| Mark::of(*mark) == Some(kind)) {
            match census.iter_mut().find(|(known, _)| known.eq_ignore_ascii_case(&mark)) {
                Some((_, total)) => *total += u64::from(count),
                None => census.push((mark, count.into())),
            }
        }
        census
    }

    /// Settles what each mark means, and gives the queens and the blocks.
    pub(super) fn resolve(&self, width: usize, wanted: Wanted, line: u64) -> Result<Draft> {
        let (size, mut notes) = (Size::new(width as u32), Vec::new());
        notes.extend(self.edge(size).map(Assumption::Edge));
        let either = self.census(Mark::Either);
        let has = |kind| self.0.iter().any(|&(mark, _)| Mark::of(mark) == Some(kind));
        let (has_queens, has_empties) = (has(Mark::Queen), has(Mark::Empty));
        let mut queen: Option<char> = None;
        let mut blocks = vec!['#'];
        if wanted == Wanted::Puzzles {
            for (mark, _) in either.into_iter().chain(self.census(Mark::Shade)) {
                match mark {
                    '#' => {}
                    '*' | 'x' | 'X' | '×' => {
                        blocks.push(mark);
                        notes.extend((!has_queens).then_some(Assumption::Block(mark)));
                    }
                    'o' | 'O' | '○' | '+' | '•' if !has_empties => {}
                    _ => return unclear_mark(line, mark),
                }
            }
        } else if has_queens {
            // With no other mark for an empty square, the doubtful ones must be that.
            for &(mark, _) in either.iter().filter(|(mark, _)| has_empties && *mark != '#') {
                queen = queen.or((mark == '*').then_some(mark));
                notes.push(if mark == '*' { Assumption::Queen(mark) } else { Assumption::NoQueen(mark) });
            }
        } else {
            let others: Vec<(char, u64)> = either.iter().copied().filter(|&(mark, _)| mark != '#').collect();
            let n_times: Vec<char> =
                others.iter().filter(|(_, count)| *count == u64::from(size.get())).map(|of| of.0).collect();
            let one_a_row = || self.squares(size, |mark| mark == '#').iter().map(|at| at.row).eq(size.rows());
            queen = match (&others[..], &n_times[..]) {
                ([], _) => (!either.is_empty() && one_a_row()).then_some('#'),
                (&[(mark, _)], _) | (_, &[mark]) => Some(mark),
                ([(mark, _), ..], _) => return unclear_mark(line, *mark),
            };
            if queen == Some('#') {
                blocks.clear();
                notes.push(Assumption::Queen('#'));
            }
        }
        if wanted == Wanted::Boards {
            blocks.clear();
        }
        let among = |marks: &[char], mark: char| marks.iter().any(|known| known.eq_ignore_ascii_case(&mark));
        let queens =
            self.squares(size, |mark| Mark::of(mark) == Some(Mark::Queen) || among(queen.as_slice(), mark));
        let queens = Queens::Drawn { size, queens, blocks: self.squares(size, |mark| among(&blocks, mark)) };
        Ok(Draft { assumptions: notes, ..Draft::new(line, Format::Grid, queens) })
    }
}

fn unclear_mark<T>(line: u64, mark: char) -> Result<T> {
    let cause = format!(
        "this grid does not show what {mark} means. Use Q for a queen, . for an empty square, # for a block"
    );
    Err(malformed(line, cause))
}
