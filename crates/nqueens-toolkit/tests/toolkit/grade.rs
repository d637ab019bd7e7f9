//! Grading texts of answers.

use std::cell::Cell;
use std::io::{self, Read};

use nqueens_toolkit::grade::{Event, Grader, Puzzles, Text};
use nqueens_toolkit::{Error, Unobserved};

/// The initial of each verdict, with P for unpaired and D for undecided, a `-` for each puzzle left over, and last a
/// `!` for an error.
pub(crate) fn verdicts(grader: &Grader, text: &str, puzzles: Option<&dyn Text>) -> String {
    let mut verdicts = String::new();
    let puzzles = puzzles.map_or(Ok(Puzzles::none()), |puzzles| Puzzles::read(puzzles, grader));
    let graded = puzzles.and_then(|puzzles| {
        grader.grade(&text, &puzzles, &Unobserved, |event| {
            match event {
                Event::Grade(grade) => {
                    verdicts += &grade.status.name().replace("unpaired", "p").replace("undecided", "d")[..1]
                        .to_uppercase()
                }
                Event::Unanswered(..) => verdicts.push('-'),
                _ => {}
            }
            Ok::<(), Error>(())
        })
    });
    verdicts + if graded.is_err() { "!" } else { "" }
}

/// Options as the command has them.
pub(crate) fn grader(options: &str) -> Grader {
    let mut grader = Grader::default();
    for option in options.split("--").skip(1) {
        match option.trim().split_once(' ').unwrap_or((option.trim(), "")) {
            ("size", n) => grader.size = Some(n.parse::<u32>().unwrap().into()),
            ("column", name) => grader.column = Some(name.to_owned()),
            ("field", field) => grader.field.push(field.to_owned()),
            ("ignore", name) => grader.ignore.push(name.to_owned()),
            ("last", _) => grader.last = true,
            ("any-size", _) => grader.any_size = true,
            ("one-based", _) => grader.one_based = true,
            other => panic!("{other:?}"),
        }
    }
    grader
}

/// Each row has the verdicts, the options, the text as a JSON string, and any puzzles as another.
#[test]
fn logs_tables_and_replies_get_their_verdicts() {
    let mut wrong = String::new();
    for row in include_str!("answers.tsv").lines().skip(1) {
        let cells: Vec<&str> = row.split('\t').collect();
        let texts: Vec<String> = cells[2..].iter().map(|text| serde_json::from_str(text).unwrap()).collect();
        let found = verdicts(&grader(cells[1]), &texts[0], texts.get(1).map(|puzzles| puzzles as &dyn Text));
        wrong.extend((found != cells[0]).then(|| format!("{found}, not {row}\n")));
    }
    assert!(wrong.is_empty(), "{wrong}");
}

struct Counted<'a>(&'a str, Cell<u32>);

impl Text for Counted<'_> {
    fn open(&self) -> io::Result<Box<dyn Read + '_>> {
        self.1.set(self.1.get() + 1);
        self.0.open()
    }
}

#[test]
fn answers_meet_their_puzzles_and_only_another_order_has_them_held() {
    let puzzles =
        "{\"id\": \"a\", \"n\": 4, \"placed\": [[0, 1]]}\n{\"id\": 2, \"n\": 4, \"placed\": [[0, 2]]}";
    // The first reading shows that there are many.
    for (answers, expected, reads) in [
        ("id,answer\na,1 3 0 2\n2,2 0 3 1", "VV", 2),
        ("id,answer\na,1 3 0 2\na,2 0 3 1\n2,", "VIE", 2),
        ("id,answer\n2,2 0 3 1\na,2 0 3 1\n2,2 0 3 1", "VIV", 3),
        ("task_id,answer\n2,2 0 3 1\na,1 3 0 2", "VV", 3),
        ("id,puzzle,answer\n2,a,1 3 0 2", "V-", 2),
        ("id,answer\nz,1 3 0 2\n2,2 0 3 1", "PV-", 3),
        ("1 3 0 2\n2 0 3 1\n2 0 3 1", "!", 3),
        ("no solution\n2 0 3 1", "IV", 3),
        ("1 3 0 9\n2 0 3 1", "UV", 3),
    ] {
        let puzzles = Counted(puzzles, Cell::new(0));
        let found = verdicts(&Grader::default(), answers, Some(&puzzles));
        assert_eq!((&*found, puzzles.1.get()), (expected, reads), "{answers}");
    }
}
