//! How fast answers are graded against their own puzzles, and a huge board is read and checked.

use anyhow::ensure;
use nqueens_board::{Board, Size};
use nqueens_formats::{Format, Writer};
use nqueens_toolkit::grade::{Grader, Puzzles};
use nqueens_toolkit::{Error, Unobserved};

use super::best_of;

const ANSWERS: usize = 100_000;
const HUGE: u32 = 100_000_000;

pub(super) fn run() -> anyhow::Result<()> {
    let boards: Vec<Board> = nqueens_backtrack::solutions(Size::new(10))?.collect();
    let each = |line: fn(usize, &[u32]) -> String| -> Vec<String> {
        boards
            .iter()
            .cycle()
            .take(ANSWERS)
            .enumerate()
            .map(|(id, board)| line(id, board.columns()) + "\n")
            .collect()
    };
    let puzzles = each(|id, at| {
        format!(r#"{{"id": {id}, "n": 10, "placed": [[0, {}], [4, {}], [7, {}]]}}"#, at[0], at[4], at[7])
    })
    .concat();
    let mut lists = each(|id, at| format!(r#"{{"id": {id}, "answer": {at:?}}}"#));
    let prose = each(|id, at| format!(r#"{id},"I placed them row by row. My answer is {at:?}, I hope.""#));
    let in_order = lists.concat();
    lists.reverse();

    println!("| graded | time |\n| --- | --- |");
    for (name, answers) in [
        ("JSON Lines, in the puzzles' order", in_order),
        ("JSON Lines, in reverse", lists.concat()),
        ("sentences in CSV", "id,answer\n".to_owned() + &prose.concat()),
    ] {
        let (valid, seconds) = best_of(3, || count_valid(answers.as_bytes(), Some(&puzzles)));
        ensure!(valid? == ANSWERS as u64, "some right answers were not found valid");
        println!("| 100,000 answers, n = 10: {name} | {seconds:.2} s |");
    }
    let mut text = Vec::new();
    for board in nqueens_board::construct(Size::new(HUGE)).solution().iter() {
        Writer::new(Format::List).write_board(&mut text, board)?;
    }
    let (valid, seconds) = best_of(2, || count_valid(&text, None));
    ensure!(valid? == 1, "the huge board was not found valid");
    println!("| a list of 10⁸ queens, from the closed form | {seconds:.2} s |");
    Ok(())
}

fn count_valid(text: &[u8], puzzles: Option<&String>) -> Result<u64, Error> {
    let grader = Grader::default();
    let puzzles = puzzles.map_or(Ok(Puzzles::none()), |text| Puzzles::read(text, &grader))?;
    grader.grade(&text, &puzzles, &Unobserved, |_| Ok(())).map(|summary| summary.counts.valid)
}
