//! The algorithms against each other, and against the published counts.

use nqueens_board::{Board, Outcome, Size};

use super::entrants::{Answer, Entrant};

/// OEIS A000170, from n = 0.
const PUBLISHED: [usize; 11] = [1, 1, 0, 0, 2, 10, 4, 40, 92, 352, 724];

/// Prints the table, and returns the mismatches.
pub(super) fn check(entrants: &[Entrant]) -> Vec<String> {
    let row = |name: &str, cells: Vec<String>| {
        println!("{name:<31}{}", cells.iter().map(|cell| format!("{cell:>8}")).collect::<String>());
    };
    row("n", (0..PUBLISHED.len()).map(|n| n.to_string()).collect());
    row("published", PUBLISHED.map(|count| count.to_string()).to_vec());
    let mut agreed: Vec<Option<Vec<Board>>> = vec![None; PUBLISHED.len()];
    let (mut faults, mut notes): (Vec<String>, Vec<String>) = Default::default();
    for Entrant { name, answer } in entrants {
        let mut skipped = false;
        let cells = agreed.iter_mut().enumerate().map(|(n, agreed)| {
            let answer = answer(Size::new(n as u32)).map_err(|reason| reason.to_string());
            if let Ok(Answer::Skipped(reason)) = &answer
                && !std::mem::replace(&mut skipped, true)
            {
                notes.push(format!("{name} is skipped from n = {n}: {reason}."));
            }
            answer.and_then(|answer| judge(answer, n, agreed)).unwrap_or_else(|fault| {
                faults.push(format!("{name} at n = {n}: {fault}"));
                "WRONG".to_owned()
            })
        });
        row(name, cells.collect());
    }
    println!("\nmember: every board found is in the set that the exhaustive algorithms agree on.");
    notes.iter().for_each(|note| println!("{note}"));
    faults
}

/// The table's cell, or what is wrong. The first sound list of a size becomes the agreed set.
fn judge(answer: Answer, n: usize, agreed: &mut Option<Vec<Board>>) -> Result<String, String> {
    let published = PUBLISHED[n];
    match answer {
        Answer::Skipped(_) => Ok("skipped".to_owned()),
        Answer::Count(count) if count == published as u128 => Ok(count.to_string()),
        Answer::Count(count) => Err(format!("{count} solutions, and {published} are published")),
        Answer::Boards(mut boards) => {
            boards.sort();
            let cell = judge(Answer::Count(boards.len() as u128), n, agreed)?;
            if let Some(board) =
                boards.iter().find(|board| board.size().as_usize() != n || !board.is_solution())
            {
                return Err(format!("{:?} is not a solution", board.columns()));
            }
            if let Some(pair) = boards.windows(2).find(|pair| pair[0] == pair[1]) {
                return Err(format!("{:?} is listed twice", pair[0].columns()));
            }
            if *agreed.get_or_insert_with(|| boards.clone()) != boards {
                return Err("its set of boards differs from the other algorithms'".to_owned());
            }
            Ok(cell)
        }
        Answer::Outcomes(outcomes) => {
            let agreed = agreed.as_ref().ok_or("no exhaustive algorithm gave a set to compare with")?;
            let fits = |outcome: &&Outcome| match outcome {
                Outcome::Solved(board) => agreed.contains(board),
                Outcome::Impossible => agreed.is_empty(),
                Outcome::Undecided(_) => false,
            };
            match outcomes.iter().find(|outcome| !fits(outcome)) {
                Some(outcome) => Err(format!("{outcome:?} does not fit the agreed set")),
                None => Ok(if agreed.is_empty() { "none" } else { "member" }.to_owned()),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Checks a solver that is right but for n = 6, where it says `spoil(the solutions)`.
    fn exit_code(spoil: fn(Vec<Board>) -> Answer) -> u8 {
        let boards = |size| nqueens_backtrack::solutions(size).unwrap().collect();
        let honest = Entrant::new("honest", move |size| Ok(Answer::Boards(boards(size))));
        let suspect = Entrant::new("suspect", move |size: Size| {
            Ok(if size.get() == 6 { spoil(boards(size)) } else { Answer::Boards(boards(size)) })
        });
        crate::conclude(Ok(check(&[honest, suspect])))
    }

    fn attacked() -> Board {
        Board::from_columns(vec![0, 1, 2, 3, 4, 5]).unwrap()
    }

    #[test]
    fn a_wrong_solver_fails_the_check() {
        assert_eq!(exit_code(Answer::Boards), 0);
        assert_eq!(exit_code(|boards| Answer::Boards(boards[1..].to_vec())), 1);
        assert_eq!(exit_code(|boards| Answer::Boards([&boards[1..], &[attacked()]].concat())), 1);
        assert_eq!(exit_code(|boards| Answer::Boards([&boards[1..], &boards[1..2]].concat())), 1);
        assert_eq!(exit_code(|_| Answer::Count(5)), 1);
        assert_eq!(exit_code(|_| Answer::Outcomes(vec![Outcome::Solved(attacked())])), 1);
        assert_eq!(exit_code(|_| Answer::Outcomes(vec![Outcome::Impossible])), 1);
    }
}
