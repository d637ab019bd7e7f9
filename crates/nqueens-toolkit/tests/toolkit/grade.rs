//! Grading texts of answers.

use std::cell::Cell;

use nqueens_formats::Reader;
use nqueens_toolkit::Size;
use nqueens_toolkit::grade::{Against, Event, GradeError, Grader, Puzzles};

/// The initial of each verdict, with P for unpaired, a `-` for each puzzle left over, and last a `!` for any error.
fn grade(grader: &Grader, text: &str, against: Against<'_>) -> String {
    let (mut verdicts, mut has_error) = (String::new(), false);
    let graded = grader.grade(text.as_bytes(), against, |event| {
        match event {
            Event::Grade(grade) => {
                verdicts += &grade.status.name().replace("unpaired", "p")[..1].to_uppercase()
            }
            Event::Unanswered(..) => verdicts.push('-'),
            Event::Unreadable(_) => has_error = true,
            _ => {}
        }
        Ok::<(), GradeError>(())
    });
    verdicts + if has_error || graded.is_err() { "!" } else { "" }
}

#[test]
fn logs_tables_and_prose_get_their_verdicts() {
    let mut wrong = String::new();
    for row in include_str!("answers.tsv").lines().skip(1) {
        let [expected, options, text] = row.split('\t').collect::<Vec<_>>()[..] else { panic!("{row}") };
        let size = options.strip_prefix("--size ").map(|n| Size::new(n.parse().unwrap()));
        let grader =
            Grader::new().size(size).column(options.strip_prefix("--column ")).last(options == "--last");
        let verdicts = grade(&grader, &serde_json::from_str::<String>(text).unwrap(), Against::Nothing);
        wrong.extend((verdicts != expected).then(|| format!("{verdicts}, not {row}\n")));
    }
    assert!(wrong.is_empty(), "{wrong}");
}

#[test]
fn answers_meet_their_puzzles_and_only_another_order_reads_them_twice() {
    let puzzles =
        "{\"id\": \"a\", \"n\": 4, \"placed\": [[0, 1]]}\n{\"id\": 2, \"n\": 4, \"placed\": [[0, 2]]}";
    for (answers, expected, reads) in [
        ("id,answer\na,1 3 0 2\n2,2 0 3 1", "VV", 1),
        ("id,answer\na,1 3 0 2\na,2 0 3 1\n2,", "VIE", 1),
        ("id,answer\n2,2 0 3 1\na,2 0 3 1\n2,2 0 3 1", "VIV", 2),
        ("task_id,answer\n2,2 0 3 1\na,1 3 0 2", "VV", 2),
        ("id,puzzle,answer\n2,a,1 3 0 2", "V-", 1),
        ("id,answer\nz,1 3 0 2\n2,2 0 3 1", "PV-", 2),
        ("1 3 0 2\n2 0 3 1\n2 0 3 1", "VVP", 1),
        ("no solution\n2 0 3 1", "V!", 1),
        ("1 3 0 9\n2 0 3 1", "V!", 1),
    ] {
        let opened = Cell::new(0);
        let open = || {
            opened.set(opened.get() + 1);
            Ok(puzzles.as_bytes())
        };
        let verdicts =
            grade(&Grader::new(), answers, Against::Many(Box::new(Puzzles::new(Reader::new(), open))));
        assert_eq!((&*verdicts, opened.get()), (expected, reads), "{answers}");
    }
}
