//! Every engine, and every hand-over between two, against a naive enumeration of seeded random puzzles.

use std::sync::Arc;

use nqueens_board::{Board, Diagonal, Puzzle, Size, Square, Unobserved};

use crate::cover::Cover;
use crate::engines::diagonal_sets::{DiagonalSetSearch, DiagonalSets, MAX_SUBSETS};
use crate::engines::line_lengths::LineLengthSearch;
use crate::engines::race::Race;
use crate::engines::search::{Fuel, Search, Status, Work};
use crate::engines::square_list::SquareListSearch;
use crate::engines::{bitmask_count, vector_lanes};
use crate::matching;
use crate::random::Random;
use crate::residual::Residual;

/// Tries each square of the row that has the fewest, testing squares pair by pair. Sorted.
fn naive(puzzle: &Puzzle) -> Vec<Board> {
    fn extend(mut rows: Vec<Vec<Square>>, columns: &mut Vec<u32>, found: &mut Vec<Board>) {
        let Some(shortest) = (0..rows.len()).min_by_key(|&row| rows[row].len()) else {
            return found.push(Board::from_columns(columns.clone()).unwrap());
        };
        for queen in rows.swap_remove(shortest) {
            columns[queen.row.as_usize()] = queen.column.get();
            let safe =
                |row: &Vec<Square>| row.iter().copied().filter(|&square| !queen.attacks(square)).collect();
            extend(rows.iter().map(safe).collect(), columns, found);
        }
    }
    let allowed = |square: &Square| {
        puzzle.blocked().binary_search(square).is_err()
            && !square.diagonals().iter().any(|diagonal| puzzle.excluded().contains(diagonal))
            && !puzzle.placed().iter().any(|given| given.attacks(*square))
    };
    let size = puzzle.size();
    let in_row = |row| size.columns().map(|column| Square::new(row, column)).filter(allowed).collect();
    let mut found: Vec<Board> = Vec::new();
    extend(size.rows().map(in_row).collect(), &mut vec![0; size.as_usize()], &mut found);
    found.sort();
    found
}

/// Up to 10 rows, with any mix of the three kinds of constraint.
fn small(random: &mut Random) -> Puzzle {
    let n = random.below(11);
    let square = |random: &mut Random| Square::at(random.below(n) as u32, random.below(n) as u32);
    let [givens, blocks, diagonals] =
        [n.min(3), n * n / 2, n].map(|most| random.below(2) * random.below(most + 1));
    let givens: Vec<Square> = (0..givens).map(|_| square(random)).collect();
    let blocks: Vec<Square> = (0..blocks).map(|_| square(random)).collect();
    let diagonals: Vec<Diagonal> =
        (0..diagonals).map(|_| square(random).diagonals()[random.below(2)]).collect();
    let puzzle = Puzzle::new(Size::new(n as u32)).unwrap();
    puzzle.place(givens).unwrap().block(blocks).unwrap().exclude(diagonals).unwrap()
}

/// A few solutions laid over each other, one of them with some rows and columns left wholly open: those are too
/// long for lanes. The rest is blocked, and now and then so is a square of the first solution.
fn overlaid(n: u32, layers: usize, open_lines: usize, random: &mut Random) -> Puzzle {
    let (size, mut seed) = (Size::new(n), || random.below(1 << 30) as u64);
    let empty = Puzzle::new(size).unwrap();
    let boards: Vec<Board> =
        (0..layers).map(|_| crate::Solver::new().seed(seed()).solve(&empty).solution().unwrap()).collect();
    let lines: Vec<Square> =
        (0..open_lines).map(|_| boards[0].queens().nth(random.below(n as usize)).unwrap()).collect();
    let open = |square: Square| {
        boards.iter().any(|board| board.column(square.row) == Some(square.column))
            || lines.iter().any(|line| line.row == square.row || line.column == square.column)
    };
    let squares = (0..n * n).map(|index| Square::at(index / n, index % n));
    let spoiler = boards[0].queens().nth(random.below(3 * n as usize));
    empty.block(squares.filter(|&square| !open(square)).chain(spoiler)).unwrap()
}

/// 17 to 40 rows, of which 12 are open, and up to two excluded diagonals.
fn nearly_filled(random: &mut Random) -> Puzzle {
    let n = 17 + random.below(24);
    let empty = Puzzle::new(Size::new(n as u32)).unwrap();
    let board = crate::Solver::new().seed(random.below(1 << 30) as u64).solve(&empty).solution().unwrap();
    let mut queens: Vec<Square> = board.queens().collect();
    random.shuffle(&mut queens);
    let excluded: Vec<Diagonal> =
        queens[..random.below(3)].iter().map(|queen| queen.diagonals()[random.below(2)]).collect();
    empty.place(queens.split_off(12)).unwrap().exclude(excluded).unwrap()
}

/// The puzzles that reach an engine, each with its residual and its solutions.
fn cases(seed: u64, small_ones: usize, wide_ones: usize) -> Vec<(Arc<Residual>, Vec<Board>)> {
    let mut random = Random::new(seed);
    let mut puzzles: Vec<Puzzle> = (0..small_ones).map(|_| small(&mut random)).collect();
    puzzles.extend((0..small_ones / 25).map(|_| nearly_filled(&mut random)));
    puzzles.extend((0..wide_ones).map(|index| overlaid(17 + index as u32 % 8, 3, index % 4, &mut random)));
    let case = |puzzle: &Puzzle| {
        let (residual, expected) = (Residual::new(puzzle), naive(puzzle));
        assert!(residual.is_some() || expected.is_empty(), "{puzzle:?} was refused, and has solutions");
        Some((Arc::new(residual?), expected))
    };
    let cases: Vec<_> = puzzles.iter().filter_map(case).collect();
    let solvable = cases.iter().filter(|(_, expected)| !expected.is_empty()).count();
    assert!(solvable > cases.len() / 4 && solvable < cases.len(), "both verdicts must occur");
    cases
}

/// All that a search finds, in its order, when it is paused as often as it can be.
fn boards_in_order(residual: &Residual, search: &mut dyn Search) -> Vec<Board> {
    let mut boards: Vec<Board> = Vec::new();
    loop {
        match search.advance(&mut Work::new(1)) {
            Status::Found => {
                let mut queens: Vec<Square> = Vec::new();
                search.queens(&mut queens);
                boards.push(residual.board(&queens));
            }
            Status::Exhausted => return boards,
            Status::Paused => {}
        }
    }
}

fn boards(residual: &Residual, mut search: impl Search) -> Vec<Board> {
    let mut boards = boards_in_order(residual, &mut search);
    boards.sort();
    boards
}

#[test]
fn splitting_and_lanes_find_each_solution_once() {
    let mut too_long = 0;
    for (residual, expected) in cases(1, 1500, 100) {
        let cover = residual.cover().unwrap();
        too_long += usize::from(
            cover
                .lengths()
                .is_some_and(|all| vector_lanes::start(&cover, &all, &mut Work::default()).is_none()),
        );
        assert_eq!(boards(&residual, SquareListSearch::new(cover)), expected, "{residual:?}");
    }
    assert!(too_long > 20);
}

#[test]
fn the_portable_kernel_finds_the_same_boards_in_the_same_order_at_every_width() {
    let mut random = Random::new(2);
    for (n, layers) in [(9, 9), (20, 5), (32, 5), (33, 5), (64, 4), (65, 4), (128, 3), (129, 3), (256, 3)] {
        let puzzle = overlaid(n, layers, 0, &mut random);
        let residual = Residual::new(&puzzle).unwrap();
        let cover = residual.cover().unwrap();
        let [native, portable] = [vector_lanes::start, vector_lanes::start_portable].map(|start| {
            boards_in_order(
                &residual,
                start(&cover, &cover.lengths().unwrap(), &mut Work::default()).unwrap().as_mut(),
            )
        });
        assert_eq!(native, portable);
        assert!(native.len() >= layers - 1 && native.iter().all(|board| puzzle.is_solved_by(board)));
    }
}

#[test]
fn full_lanes_are_no_solution_while_a_long_row_and_a_long_column_are_empty() {
    // Only the corner could fill both the top row and the left column, once the other queens stand.
    let solution = (0..).map(|seed| {
        let puzzle = Puzzle::new(Size::new(20)).unwrap().place([Square::at(0, 0)]).unwrap();
        crate::Solver::new().seed(seed).solve(&puzzle).solution().unwrap()
    });
    for board in solution.take(5) {
        let edge = (1..20).flat_map(|line| [Square::at(0, line), Square::at(line, 0)]);
        let open: Vec<Square> = board.queens().skip(1).chain(edge).collect();
        let squares = (0..400).map(|index| Square::at(index / 20, index % 20));
        let puzzle =
            Puzzle::new(board.size()).unwrap().block(squares.filter(|at| !open.contains(at))).unwrap();
        let residual = Residual::new(&puzzle).unwrap();
        assert_eq!(boards(&residual, SquareListSearch::new(Cover::new(&open, 20))), naive(&puzzle));
    }
}

#[test]
fn lines_find_each_solution_once_wherever_measuring_starts() {
    let mut random = Random::new(3);
    for (residual, expected) in cases(3, 600, 24) {
        let unmeasured = random.below(residual.queens().min(6) + 1);
        let lines =
            LineLengthSearch::new(Arc::clone(&residual), residual.queens() - unmeasured, random.fork());
        assert_eq!(boards(&residual, lines), expected, "{residual:?}");
    }
}

#[test]
fn lines_branch_on_rows_and_columns_and_take_it_back_above_the_largest_cover() {
    let mut random = Random::new(4);
    for n in [257, 270, 300] {
        let puzzle = overlaid(n, 2, 1, &mut random);
        let residual = Arc::new(Residual::new(&puzzle).unwrap());
        assert!(residual.cover().is_none());
        let expected = naive(&puzzle);
        for measure_from in [n as usize, n as usize - 2] {
            assert_eq!(
                boards(&residual, LineLengthSearch::new(Arc::clone(&residual), measure_from, random.fork())),
                expected
            );
        }
        assert_eq!(crate::count(&puzzle), Ok(expected.len() as u128));
    }
}

#[test]
fn listed_pairs_of_diagonal_sets_partition_the_solutions() {
    let mut listed = 0;
    for (residual, expected) in cases(5, 500, 0) {
        let pairs = DiagonalSets::new(&residual, residual.cover().unwrap(), MAX_SUBSETS).unwrap();
        if pairs.listed().is_some_and(|pairs| pairs < 3000) {
            listed += 1;
            assert_eq!(
                boards(&residual, DiagonalSetSearch::new(pairs, Random::new(0))),
                expected,
                "{residual:?}"
            );
        }
    }
    assert!(listed > 200);
}

#[test]
fn a_race_lists_each_solution_once_whoever_wins() {
    // Turns this short let restarts and pairs win on small boards. With no subsets allowed, pairs are sampled.
    for (turn, max_subsets) in [(1, 0), (1, MAX_SUBSETS), (30, MAX_SUBSETS)] {
        for (residual, expected) in cases(6, 400, 12) {
            let race = Race::tuned(Arc::clone(&residual), 7, turn, max_subsets);
            assert_eq!(boards(&residual, race), expected, "{residual:?}");
        }
    }
}

#[test]
fn masks_count_what_naive_enumeration_finds() {
    for (residual, expected) in cases(8, 600, 16).into_iter().filter(|(residual, _)| residual.n <= 32) {
        let count = bitmask_count::count(residual.n, &residual.cover().unwrap(), &mut 0, &Unobserved);
        assert_eq!(count, Ok(expected.len() as u128), "{residual:?}");
    }
    let puzzle = overlaid(32, 3, 0, &mut Random::new(8));
    let cover = Residual::new(&puzzle).unwrap().cover().unwrap();
    assert_eq!(bitmask_count::count(32, &cover, &mut 0, &Unobserved), Ok(naive(&puzzle).len() as u128));
}

#[test]
fn the_parts_of_a_count_add_up() {
    for quick in [0, Fuel::MAX] {
        for (residual, expected) in cases(9, 600, 24) {
            let count = crate::count::count(Arc::clone(&residual), quick, &Unobserved);
            assert_eq!(count, Ok(expected.len() as u128), "{residual:?}");
        }
    }
}

#[test]
fn rows_are_matched_exactly_when_no_set_of_them_has_too_few_columns() {
    let (mut random, mut short) = (Random::new(10), 0);
    for _ in 0..600 {
        let n = 4 + random.below(6) as u32;
        let squares = (0..n * n).map(|index| Square::at(index / n, index % n));
        let blocks: Vec<Square> = squares.filter(|_| random.below(3) > 0).collect();
        let puzzle = Puzzle::new(Size::new(n)).unwrap().block(blocks).unwrap();
        let open: Vec<Square> = Residual::new(&puzzle).unwrap().open_squares().collect();
        let has_enough = |rows: u32| {
            let within = open.iter().filter(|square| rows >> square.row.get() & 1 == 1);
            within.fold(0_u32, |columns, square| columns | 1 << square.column.get()).count_ones()
                >= rows.count_ones()
        };
        let expected = (0..1 << n).all(has_enough);
        assert_eq!(matching::residual(&puzzle).is_some(), expected, "{puzzle}");
        short += usize::from(!expected);
    }
    assert!((100..500).contains(&short));
}
