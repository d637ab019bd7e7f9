//! The checker on boards that span many of its batches.

use nqueens_board::*;

const N: u32 = 140_002;

#[test]
fn one_attack_is_found_in_any_direction_wherever_it_is() {
    let solution = construct(Size::new(N)).solution().unwrap();
    assert_eq!(Direction::ALL.map(|direction| solution.is_safe_along(direction, Unobserved)), [Ok(true); 3]);
    for row in [0, 1, 31, 32, 65_503, 65_504, 65_535, 65_536, 131_072, N - 33, N - 32, N - 1] {
        for (direction, slope) in [(Direction::Column, 0), (Direction::Rising, -1), (Direction::Falling, 1)] {
            // The squares where this row meets another queen's line.
            let mut attacked = solution.queens().filter(|other| other.row.get() != row).filter_map(|other| {
                let column =
                    i64::from(other.column.get()) + slope * (i64::from(row) - i64::from(other.row.get()));
                u32::try_from(column).ok().filter(|&column| column < N)
            });
            let spoiled = solution.with_queen(Row::new(row), Column::new(attacked.next().unwrap())).unwrap();
            assert_eq!(spoiled.is_safe_along(direction, Unobserved), Ok(false), "{row} {direction:?}");
            assert!(!spoiled.is_solution());
        }
    }
}

#[test]
fn a_board_that_fails_in_one_direction_alone_is_no_solution() {
    let lines: [(Vec<u32>, _); 3] = [
        (vec![5; N as usize], [false, true, true]),
        ((0..N).rev().collect(), [true, false, true]),
        ((0..N).collect(), [true, true, false]),
    ];
    for (columns, safe) in lines {
        let board = Board::from_columns(columns).unwrap();
        assert_eq!(Direction::ALL.map(|direction| board.is_safe_along(direction, Unobserved)), safe.map(Ok));
        assert!(!board.is_solution());
    }
}

#[test]
fn a_stopped_check_gives_no_verdict() {
    struct Stop;
    impl Observer for Stop {
        fn should_stop(&self) -> bool {
            true
        }
    }
    let board = construct(Size::new(8)).solution().unwrap();
    assert_eq!(board.is_safe_along(Direction::Rising, Stop), Err(Unfinished::Stopped));
}
