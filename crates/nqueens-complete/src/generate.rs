//! Making a puzzle: start with every clue, and drop each one that the solution stays unique without.
//!
//! While the solution is the only one, a second could only come through the clue just dropped. So each test
//! is a search for any solution at all that breaks that clue. Under a limit on difficulty, the rules of that
//! level must then solve the puzzle too, on as much fuel again.

use nqueens_board::{Board, Observer, Puzzle, Size, Square, Unfinished};

use crate::clues::{Clues, GenerateError, MAX_GENERATED, MAX_GRADED, check_size};
use crate::cover::Cover;
use crate::difficulty::{Difficulty, reason, reason_within};
use crate::engines::search::{Fuel, Status, Work};
use crate::engines::square_list::SquareListSearch;
use crate::engines::vector_lanes;
use crate::random::Random;
use crate::residual::Residual;

/// The fuel that all the tests of one puzzle may share. A test that runs out keeps its clue.
const FUEL: Fuel = 10_000_000;

pub(crate) fn generate(
    solution: &Board,
    clues: Clues,
    at_most: Option<Difficulty>,
    seed: u64,
    observer: &impl Observer,
) -> Result<Puzzle, GenerateError> {
    check_size(solution.size(), if at_most.is_some() { MAX_GRADED } else { MAX_GENERATED })?;
    if !solution.is_solution() {
        return Err(GenerateError::NotASolution);
    }
    let (size, queens): (Size, Vec<Square>) = (solution.size(), solution.queens().collect());
    let mut random = Random::new(seed);
    let within_reach = |open: &[Square], queens: usize, fuel: Fuel| {
        at_most.is_none_or(|level| {
            let mut work = Work::new(fuel);
            let rest = reason_within(Cover::new(open, queens), level, &mut work);
            observer.visited(work.nodes);
            rest.is_some_and(|rest| rest.queens == 0)
        })
    };
    Ok(match clues {
        Clues::Diagonals => return Err(GenerateError::DiagonalsCannotFix),
        Clues::Givens => {
            let needless = |given: Square, kept: &[Square], untested: &[Square], fuel: Fuel| {
                let others = [kept, untested].concat();
                let solvable = |rest: Residual| {
                    within_reach(&rest.open_squares().collect::<Vec<_>>(), rest.queens(), fuel)
                };
                Residual::new(&puzzle(size, others.clone(), [given]))
                    .is_none_or(|rest| rest.cover().is_some_and(|cover| refuted(cover, fuel, observer)))
                    && (at_most.is_none() || Residual::new(&puzzle(size, others, [])).is_some_and(solvable))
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
                open.push(block);
                let rest = Cover::new(&rest, size.as_usize() - 1);
                // If one look ahead crosses the square out, the puzzle is as it was, and that one was within reach.
                let is_seen_through =
                    at_most == Some(Difficulty::Hard) && reason(rest.clone(), Difficulty::Medium).is_none();
                let needless = is_seen_through
                    || refuted(rest, fuel, observer) && within_reach(&open, size.as_usize(), fuel);
                open.pop_if(|_| !needless);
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
fn refuted(cover: Cover, fuel: Fuel, observer: &impl Observer) -> bool {
    let Some(lengths) = cover.lengths() else { return true };
    let mut search = vector_lanes::start(&cover, &lengths, &mut Work::default())
        .unwrap_or_else(|| Box::new(SquareListSearch::new(cover)));
    let mut work = Work::new(fuel);
    let status = search.advance(&mut work);
    observer.visited(work.nodes);
    status == Status::Exhausted
}

fn puzzle(
    size: Size,
    givens: impl IntoIterator<Item = Square>,
    blocks: impl IntoIterator<Item = Square>,
) -> Puzzle {
    let puzzle = Puzzle::new(size).and_then(|puzzle| puzzle.place(givens)?.block(blocks));
    puzzle.expect("the squares come from a board of this size")
}
