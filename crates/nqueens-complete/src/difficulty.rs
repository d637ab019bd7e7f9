//! How hard a puzzle is for a person: a solver that reasons as one does, and never searches.

use std::fmt;

use nqueens_board::Puzzle;

use crate::clues::MAX_GENERATED;
use crate::cover::{Cell, Cover};
use crate::engines::race::Race;
use crate::engines::search::{Fuel, Search, Status, Work};
use crate::matching;

/// The fuel for finding out whether a puzzle that the simple rules leave open has one solution.
const FUEL: Fuel = 2_000_000;

/// The reasoning that a puzzle with one solution needs. Each level has the rules of those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Difficulty {
    /// Forced squares alone: a row or a column with one open square gets its queen.
    Easy,
    /// Crossing out: a square that attacks every open square of another row or column takes no queen.
    Medium,
    /// Looking ahead: suppose a queen, follow the other rules to a dead end, and cross her square out.
    Hard,
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
        })
    }
}

/// The difficulty of a puzzle that has exactly one solution.
///
/// `None` for any other, past [`MAX_GENERATED`], and when a search of a fixed length, a fraction of a second,
/// cannot tell. The answer is the same on every platform.
///
/// ```
/// use nqueens_complete::{Difficulty, Puzzle, difficulty};
///
/// assert_eq!(difficulty(&Puzzle::new(4.into())?.place([(0, 1)])?), Some(Difficulty::Easy));
/// assert_eq!(difficulty(&Puzzle::new(4.into())?), None);
/// # Ok::<(), nqueens_complete::BoardError>(())
/// ```
pub fn difficulty(puzzle: &Puzzle) -> Option<Difficulty> {
    let residual = (puzzle.size() <= MAX_GENERATED).then(|| matching::residual(puzzle))??;
    let cover = Cover::new(&residual.open_squares().collect::<Vec<_>>(), residual.queens());
    for level in [Difficulty::Easy, Difficulty::Medium] {
        if reason(cover.clone(), level)?.queens == 0 {
            return Some(level);
        }
    }
    let (mut race, mut work) = (Race::new(residual.into(), 0), Work::new(FUEL));
    let is_unique = race.advance(&mut work) == Status::Found && race.advance(&mut work) == Status::Exhausted;
    is_unique.then_some(Difficulty::Hard)
}

/// What is left once the rules of a level have nothing more to say, or `None` at a dead end. No rule stops
/// another from applying, so their order does not matter.
pub(crate) fn reason(cover: Cover, level: Difficulty) -> Option<Cover> {
    reason_within(cover, level, &mut Work::new(Fuel::MAX))
}

/// The same, but it looks ahead only while the fuel lasts, and so may leave more. Each supposition is a node.
pub(crate) fn reason_within(mut cover: Cover, level: Difficulty, work: &mut Work) -> Option<Cover> {
    loop {
        let lengths = cover.lengths()?;
        let length = |line: &u16| lengths[usize::from(*line)];
        if let Some(forced) = cover.cells.iter().find(|cell| cell.lines.iter().any(|line| length(line) == 1))
        {
            cover = cover.after(forced);
            continue;
        }
        let open = cover.cells.len();
        if level >= Difficulty::Medium {
            cover = cross_out(cover, &lengths);
        }
        if level >= Difficulty::Hard && cover.cells.len() == open {
            // Each supposition goes through all the cells.
            work.fuel -= (open * open) as Fuel;
            if work.fuel >= 0 {
                work.nodes += open as u64;
                cover = cover.keeping(|cell| reason(cover.after(cell), Difficulty::Medium).is_some());
            }
        }
        if cover.cells.len() == open {
            return Some(cover);
        }
    }
}

/// Without the cells that attack all of a row or a column that they are not on.
fn cross_out(cover: Cover, lengths: &[u16]) -> Cover {
    // From outside, a queen attacks at most three squares of a line.
    let short = (0..).zip(lengths).filter(|(_, length)| (2..=3).contains(*length));
    let on = |line: u16| cover.cells.iter().filter(|cell| cell.lines.contains(&line)).collect();
    let lines: Vec<(u16, Vec<&Cell>)> = short.map(|(line, _)| (line, on(line))).collect();
    cover.keeping(|cell| {
        !lines
            .iter()
            .any(|(line, all)| !cell.lines.contains(line) && all.iter().all(|other| other.meets(cell)))
    })
}
