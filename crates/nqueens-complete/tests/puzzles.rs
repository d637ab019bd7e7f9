//! The crate as its users see it.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicU32, AtomicU64, Ordering};

use nqueens_complete::{
    Board, Clues, Diagonal, Difficulty, GenerateError, MAX_GRADED, Observer, Outcome, Puzzle, Size, Solver,
    Square, Unfinished, count, difficulty, generate, solutions, solve,
};

fn empty(n: u32) -> Puzzle {
    Puzzle::new(Size::new(n)).unwrap()
}

fn solution(n: u32, seed: u64) -> Board {
    Solver::new().seed(seed).solve(&empty(n)).solution().unwrap()
}

/// Says stop once it has been asked this many times.
struct Patience(AtomicU32);

impl Observer for Patience {
    fn should_stop(&self) -> bool {
        self.0.fetch_update(Ordering::Relaxed, Ordering::Relaxed, |left| left.checked_sub(1)).is_err()
    }
}

/// Adds up the positions that a search visits.
#[derive(Default)]
struct Nodes(AtomicU64);

impl Observer for Nodes {
    fn visited(&self, nodes: u64) {
        self.0.fetch_add(nodes, Ordering::Relaxed);
    }
}

fn with_nodes<T>(search: impl FnOnce(Solver<&Nodes>) -> T) -> (T, u64) {
    let nodes = Nodes::default();
    (search(Solver::new().observer(&nodes)), nodes.0.into_inner())
}

#[test]
fn empty_boards_have_the_published_counts() {
    for (n, published) in (0..).zip([1, 1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200]) {
        assert_eq!(count(&empty(n)), Ok(published));
        assert_eq!(solutions(&empty(n)).unwrap().collect::<BTreeSet<Board>>().len() as u128, published);
        assert_eq!(solve(&empty(n)) == Outcome::Impossible, published == 0);
    }
}

#[test]
fn a_puzzle_that_contradicts_itself_is_impossible() {
    let given = || empty(8).place([Square::at(2, 2)]).unwrap();
    let attacked =
        [(2, 5), (5, 2), (4, 4), (0, 4)].map(|(row, column)| given().place([Square::at(row, column)]));
    let forbidden = [Diagonal::Rising(4), Diagonal::Falling(0)].map(|diagonal| given().exclude([diagonal]));
    for puzzle in attacked.into_iter().chain(forbidden).chain([given().block([Square::at(2, 2)])]) {
        let puzzle = puzzle.unwrap();
        assert_eq!((solve(&puzzle), count(&puzzle)), (Outcome::Impossible, Ok(0)));
    }
}

#[test]
fn large_partial_boards_are_completed() {
    for n in [64, 65, 300, 3000, 50_000] {
        let board = solution(n, 1);
        for kept in [0, 5, 8, 10] {
            let puzzle = empty(n).place(board.queens().filter(|queen| queen.row.get() % 10 < kept)).unwrap();
            assert!(puzzle.is_solved_by(&solve(&puzzle).solution().unwrap()));
        }
    }
}

#[test]
fn the_largest_board_with_few_open_rows_is_counted() {
    let board = nqueens_board::construct(Puzzle::MAX_SIZE).solution().unwrap();
    let puzzle = empty(1_000_000).place(board.queens().skip(5)).unwrap();
    assert_eq!(solutions(&puzzle).unwrap().collect::<Vec<Board>>(), [board]);
    assert_eq!(count(&puzzle), Ok(1));
}

#[test]
fn a_huge_board_with_a_walled_line_or_a_hollow_middle_is_impossible() {
    let n = 100_000;
    let row = empty(n).block((0..n).map(|column| Square::at(777, column))).unwrap();
    let column = empty(n).block((0..n).map(|row| Square::at(row, 777))).unwrap();
    let hollow = empty(n).exclude((-30_000..30_000).map(Diagonal::Falling)).unwrap();
    for puzzle in [row, column, hollow] {
        assert_eq!((solve(&puzzle), count(&puzzle)), (Outcome::Impossible, Ok(0)));
    }
}

#[test]
fn rows_that_share_too_few_columns_are_refuted_without_a_search() {
    for n in [40, 100, 3000] {
        let walls = |columns: u32| (5..22).flat_map(move |row| (columns..n).map(move |column| (row, column)));
        let rows = empty(n).block(walls(16)).unwrap();
        let columns = empty(n).block(walls(16).map(|(row, column)| (column, row))).unwrap();
        for puzzle in [rows, columns] {
            assert_eq!(with_nodes(|solver| solver.solve(&puzzle)), (Outcome::Impossible, 0));
            assert_eq!(count(&puzzle), Ok(0));
        }
    }
}

#[test]
fn a_count_has_a_node_for_each_solution_and_a_solve_has_fewer() {
    for puzzle in [empty(8), empty(12), empty(12).block((0..40).map(|at| (at % 12, at % 11))).unwrap()] {
        let (total, nodes) = with_nodes(|solver| solver.count(&puzzle));
        assert!(u128::from(nodes) >= total.unwrap());
        assert!((1..nodes).contains(&with_nodes(|solver| solver.solve(&puzzle)).1));
    }
}

#[test]
fn counting_by_sets_of_diagonals_agrees_with_blocking_their_squares() {
    let squares = || (0..15 * 15).map(|index| Square::at(index / 15, index % 15));
    let mut total = 0;
    for skipped in 0..4 {
        let excluded =
            [-3, 0, 2, 5].map(Diagonal::Falling).into_iter().chain([12, 14, 17].map(Diagonal::Rising));
        let excluded: Vec<Diagonal> = excluded.skip(skipped / 2).take(7 - skipped).collect();
        let on_one = |square: &Square| square.diagonals().iter().any(|diagonal| excluded.contains(diagonal));
        let by_blocks = count(&empty(15).block(squares().filter(on_one)).unwrap()).unwrap();
        let puzzle = empty(15).exclude(excluded).unwrap();
        assert_eq!(count(&puzzle), Ok(by_blocks));
        assert_eq!(solve(&puzzle) == Outcome::Impossible, by_blocks == 0);
        total += by_blocks;
    }
    assert!(total > 0);
}

#[test]
fn listing_is_lazy_and_starts_with_what_solve_gives() {
    for n in [30, 500] {
        let first: Vec<Board> = solutions(&empty(n)).unwrap().take(50).collect();
        assert_eq!(Outcome::Solved(first[0].clone()), solve(&empty(n)));
        assert_eq!(first.iter().filter(|board| board.is_solution()).collect::<BTreeSet<_>>().len(), 50);
    }
}

#[test]
fn a_stopped_search_is_never_a_verdict() {
    let patience = Patience(AtomicU32::new(0));
    let solver = || {
        patience.0.store(3, Ordering::Relaxed);
        Solver::new().observer(&patience)
    };
    assert_eq!(solver().solve(&empty(1_000_000)), Outcome::Undecided(Unfinished::Stopped));
    for n in [20, 50, 1000] {
        assert_eq!(solver().count(&empty(n)), Err(Unfinished::Stopped));
    }
    let listed: Vec<_> = solver().solutions(&empty(8)).unwrap().collect();
    assert!(matches!(listed[..], [Ok(_), Ok(_), Ok(_), Err(Unfinished::Stopped)]));
    assert_eq!(solver().generate(&solution(8, 0), Clues::Blocks), Err(Unfinished::Stopped.into()));
}

#[test]
fn a_generated_puzzle_has_its_board_as_the_only_solution() {
    for n in [0, 1].into_iter().chain(4..=20).chain([26]) {
        for clues in [Clues::Givens, Clues::Blocks] {
            let board = solution(n, n.into());
            let puzzle = generate(&board, clues, n.into()).unwrap();
            assert_eq!(solutions(&puzzle).unwrap().collect::<Vec<Board>>(), [board]);
            assert!(if clues == Clues::Givens { puzzle.blocked() } else { puzzle.placed() }.is_empty());
        }
    }
}

#[test]
fn a_small_generated_puzzle_needs_every_clue() {
    for seed in 0..5 {
        let board = solution(10, seed);
        let [givens, blocks] =
            [Clues::Givens, Clues::Blocks].map(|clues| generate(&board, clues, seed).unwrap());
        for clue in givens.placed().iter().chain(blocks.blocked()) {
            let others =
                |clues: &[Square]| clues.iter().copied().filter(|other| other != clue).collect::<Vec<_>>();
            let looser = match givens.placed().contains(clue) {
                true => empty(10).place(others(givens.placed())),
                false => empty(10).block(others(blocks.blocked())),
            };
            assert!(count(&looser.unwrap()).unwrap() > 1);
        }
    }
}

#[test]
fn generate_refuses_a_wrong_or_oversized_board() {
    let wrong = Board::from_columns(vec![0, 1, 2, 3]).unwrap();
    assert_eq!(generate(&wrong, Clues::Givens, 0), Err(GenerateError::NotASolution));
    let too_large = Unfinished::TooLarge { limit: Size::new(200) };
    assert_eq!(generate(&solution(201, 0), Clues::Givens, 0), Err(too_large.into()));
}

/// Whether a level's rules, as the docs word them, leave n squares. `None` at a dead end.
fn by_hand(mut open: Vec<Square>, n: u32, level: Difficulty) -> Option<bool> {
    loop {
        let row = |at| open.iter().copied().filter(|square| square.row.get() == at).collect();
        let column = |at| open.iter().copied().filter(|square| square.column.get() == at).collect();
        let lines: Vec<Vec<Square>> = (0..n).map(row).chain((0..n).map(column)).collect();
        if lines.iter().any(Vec::is_empty) {
            return None;
        }
        let is_ruled_out = |&square: &Square| {
            let mut usable = lines.iter().filter(|line| line.len() == 1 || level >= Difficulty::Medium);
            let spared = open.iter().copied().filter(|&other| !square.attacks(other));
            usable.any(|line| line.iter().all(|&other| square.attacks(other)))
                || level == Difficulty::Hard && by_hand(spared.collect(), n, Difficulty::Medium).is_none()
        };
        let Some(out) = open.iter().position(is_ruled_out) else { return Some(open.len() == n as usize) };
        open.remove(out);
    }
}

fn open_squares(puzzle: &Puzzle) -> Vec<Square> {
    let n = puzzle.size().get();
    let is_open = |square: &Square| {
        !puzzle.blocked().contains(square)
            && !puzzle.placed().iter().any(|queen| queen.attacks(*square))
            && !square.diagonals().iter().any(|diagonal| puzzle.excluded().contains(diagonal))
    };
    (0..n * n).map(|index| Square::at(index / n, index % n)).filter(is_open).collect()
}

#[test]
fn a_puzzle_is_graded_by_the_first_level_whose_rules_solve_it() {
    let levels = [Difficulty::Easy, Difficulty::Medium, Difficulty::Hard];
    for clues in [Clues::Givens, Clues::Blocks] {
        let mut seen: BTreeSet<Difficulty> = BTreeSet::new();
        for (seed, limit) in (0..30).zip(levels.into_iter().cycle()) {
            let board = solution(10, seed);
            let puzzle = Solver::new().seed(seed).max_difficulty(limit).generate(&board, clues).unwrap();
            let needed =
                levels.into_iter().find(|&level| by_hand(open_squares(&puzzle), 10, level) == Some(true));
            assert_eq!(difficulty(&puzzle), needed);
            assert!(needed.unwrap() <= limit);
            assert_eq!(solutions(&puzzle).unwrap().collect::<Vec<Board>>(), [board]);
            seen.extend(needed);
        }
        assert_eq!(seen.len(), 3);
    }
}

#[test]
fn a_hard_puzzle_of_the_largest_size_takes_bounded_work() {
    let board = solution(MAX_GRADED.get(), 1);
    let (puzzle, nodes) =
        with_nodes(|solver| solver.max_difficulty(Difficulty::Hard).generate(&board, Clues::Blocks));
    let puzzle = puzzle.unwrap();
    assert!((1..400_000).contains(&nodes), "{nodes}");
    assert_eq!(difficulty(&puzzle), Some(Difficulty::Hard));
    assert_eq!(solutions(&puzzle).unwrap().collect::<Vec<Board>>(), [board]);
}

#[test]
fn only_a_puzzle_with_one_solution_has_a_difficulty() {
    let mut counts: BTreeSet<u128> = BTreeSet::new();
    for seed in 0..100 {
        let puzzle = Solver::new().seed(seed).random_puzzle(Size::new(9), Clues::Blocks, 36).unwrap();
        assert_eq!(difficulty(&puzzle).is_some(), count(&puzzle) == Ok(1));
        counts.extend(count(&puzzle));
    }
    assert!(counts.is_superset(&[0, 1, 2].into()));
}

#[test]
fn random_clues_obey_their_rules_until_there_is_no_room() {
    for (seed, clues) in (0..30).zip([Clues::Givens, Clues::Blocks, Clues::Diagonals].into_iter().cycle()) {
        let draw = |count| Solver::new().seed(seed).random_puzzle(Size::new(12), clues, count);
        let Err(GenerateError::NoRoom { drawn, .. }) = draw(1000) else { panic!("1,000 clues cannot fit") };
        let (full, fewer) = (draw(drawn).unwrap(), draw(3).unwrap());
        let (open, fewer) = (open_squares(&full), open_squares(&fewer));
        assert!(full.contradictions().is_empty() && open.iter().all(|square| fewer.contains(square)));
        let in_row = |at| open.iter().filter(|square| square.row.get() == at).count();
        let in_column = |at| open.iter().filter(|square| square.column.get() == at).count();
        match clues {
            Clues::Givens => assert_eq!(open, full.placed()),
            _ => assert_eq!((0..12).map(in_row).chain((0..12).map(in_column)).min(), Some(4)),
        }
    }
}
