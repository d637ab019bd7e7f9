//! Making a puzzle: start with every clue, and drop each one that the solution stays unique without.
//!
//! While the solution is the only one, a second could only come through the clue just dropped. So each test
//! is a search for any solution at all that breaks that clue.

use nqueens_board::{Board, Observer, Puzzle, Size, Square, Unfinished};

use crate::cover::Cover;
use crate::engines::search::{Fuel, Status, Work};
use crate::engines::square_list::SquareListSearch;
use crate::engines::vector_lanes;
use crate::random::Random;
use crate::residual::Residual;

/// What a generated puzzle is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Clues {
    /// Some queens are placed.
    Givens,
    /// Some squares are blocked.
    Blocks,
}

/// Why no puzzle was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GenerateError {
    /// Two queens of the board attack each other.
    #[error("the board is not a solution: two of its queens attack each other")]
    NotASolution,
    /// The board is too large, or the observer asked to stop.
    #[error(transparent)]
    Unfinished(#[from] Unfinished),
}

/// The largest board that a puzzle is made from.
pub const MAX_GENERATED: Size = Size::new(200);
/// The fuel that all the tests of one puzzle may share. A test that runs out keeps its clue.
const FUEL: Fuel = 10_000_000;

pub(crate) fn generate(
    solution: &Board,
    clues: Clues,
    seed: u64,
    observer: &impl Observer,
) -> Result<Puzzle, GenerateError> {
    if solution.size() > MAX_GENERATED {
        return Err(Unfinished::TooLarge { limit: MAX_GENERATED }.into());
    }
    if !solution.is_solution() {
        return Err(GenerateError::NotASolution);
    }
    let (size, queens): (Size, Vec<Square>) = (solution.size(), solution.queens().collect());
    let mut random = Random::new(seed);
    Ok(match clues {
        Clues::Givens => {
            let needless = |given: Square, kept: &[Square], untested: &[Square], fuel: Fuel| {
                let others = puzzle(size, [kept, untested].concat(), [given]);
                Residual::new(&others)
                    .is_none_or(|rest| rest.cover().is_some_and(|cover| refuted(cover, fuel)))
            };
            puzzle(size, thin_out(queens, &mut random, observer, needless)?, [])
        }
        Clues::Blocks => {
            let squares =
                size.rows().flat_map(|row| size.columns().map(move |column| Square::new(row, column)));
            let blocks = squares.filter(|square| queens[square.row.as_usize()] != *square).collect();
            let mut open = queens;
            let needless = |block: Square, _: &[Square], _: &[Square], fuel: Fuel| {
                // A row never outgrows its lane, which bounds the size of every test.
                if open.iter().filter(|square| square.row == block.row).count()
                    == usize::from(vector_lanes::WIDTH)
                {
                    return false;
                }
                let rest: Vec<Square> =
                    open.iter().copied().filter(|&square| !square.attacks(block)).collect();
                let needless = refuted(Cover::new(&rest, size.as_usize() - 1), fuel);
                open.extend(needless.then_some(block));
                needless
            };
            puzzle(size, [], thin_out(blocks, &mut random, observer, needless)?)
        }
    })
}

/// The clues that remain. The test gets a clue, those kept so far, those still to come, and its fuel.
fn thin_out(
    mut clues: Vec<Square>,
    random: &mut Random,
    observer: &impl Observer,
    mut needless: impl FnMut(Square, &[Square], &[Square], Fuel) -> bool,
) -> Result<Vec<Square>, Unfinished> {
    random.shuffle(&mut clues);
    let mut kept: Vec<Square> = Vec::new();
    for (index, &clue) in clues.iter().enumerate() {
        if observer.should_stop() {
            return Err(Unfinished::Stopped);
        }
        observer.progress(index as f64 / clues.len() as f64);
        if !needless(clue, &kept, &clues[index + 1..], FUEL / clues.len() as Fuel) {
            kept.push(clue);
        }
    }
    Ok(kept)
}

/// Whether the cover is proved to have no solution. The fuel pays for the search, and not for its table.
fn refuted(cover: Cover, fuel: Fuel) -> bool {
    let Some(lengths) = cover.lengths() else { return true };
    let mut search = vector_lanes::start(&cover, &lengths, &mut Work::default())
        .unwrap_or_else(|| Box::new(SquareListSearch::new(cover)));
    search.advance(&mut Work::new(fuel)) == Status::Exhausted
}

fn puzzle(
    size: Size,
    givens: impl IntoIterator<Item = Square>,
    blocks: impl IntoIterator<Item = Square>,
) -> Puzzle {
    let puzzle = Puzzle::new(size).and_then(|puzzle| puzzle.place(givens)?.block(blocks));
    puzzle.expect("the squares come from a board of this size")
}
