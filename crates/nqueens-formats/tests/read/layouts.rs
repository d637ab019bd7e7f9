//! Layout decides how a text is cut, and never the answer.

use nqueens_formats::{Board, Claim, Format, Position, Reader, Size, Writer};
use proptest::collection::{btree_map, vec};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

const SOLUTIONS: [&[u32]; 5] =
    [&[1, 3, 0, 2], &[0, 2, 4, 1, 3], &[1, 3, 5, 0, 2, 4], &[0, 2, 4, 6, 1, 3, 5], &[0, 4, 7, 5, 2, 6, 1, 3]];

fn position(columns: &[u32]) -> Position {
    Board::from_columns(columns.to_vec()).unwrap().into()
}

fn written(format: Format, columns: &[u32]) -> String {
    let mut text = Vec::new();
    Writer::new(format).one_based(true).write_position(&mut text, &position(columns)).unwrap();
    String::from_utf8(text).unwrap()
}

/// The board in every form, counted from 1.
fn forms(columns: &[u32]) -> Vec<String> {
    let each = |spell: fn(u32, u32) -> String, between| {
        (1..).zip(columns).map(|(row, column)| spell(row, column + 1)).collect::<Vec<_>>().join(between)
    };
    let joined = |between| each(|_, column| column.to_string(), between);
    let grid = written(Format::Grid, columns);
    let mut all = Vec::from(
        [
            Format::Grid,
            Format::List,
            Format::Matrix,
            Format::Pairs,
            Format::Algebraic,
            Format::Fen,
            Format::Json,
        ]
        .map(|format| written(format, columns)),
    );
    all.extend([
        joined(" "),
        joined(","),
        joined(""),
        joined("-"),
        joined("\n") + "\n\n",
        format!("Bob: {}", joined(" ")),
        format!("Bob: {}", joined("")),
        format!("I think that it is {} after all.", joined(", ")),
        format!("[1] {}", joined(" ")),
        format!("q = array1d(1..{}, [{}]);\n----------", columns.len(), joined(", ")),
        format!("letting q be [{}; int(1..{})]", joined(", "), columns.len()),
        format!("<instantiation><list>q[]</list><values>{}</values></instantiation>", joined(" ")),
        format!("sat\n(\n{}\n)", each(|row, column| format!("(define-fun q{row} () Int\n  {column})"), "\n")),
        format!("Solution: {}", each(|row, column| format!("Q_{row}={column}"), ", ")),
        format!("{:?}", grid.replace(' ', "").lines().collect::<Vec<_>>()),
        each(|row, column| format!("at({row},{column})"), " "),
        each(|row, column| format!("{row} {column}"), "\n") + "\n\n",
        each(|row, column| format!("Row {row}: column {column}"), "\n") + "\n\n",
        grid.replace(' ', ",").replace('_', ""),
    ]);
    all.into_iter().map(|text| text.strip_suffix('\n').unwrap_or(&text).to_owned() + "\n").collect()
}

fn read(reader: Reader, text: &str) -> Result<Vec<Position>, String> {
    reader
        .positions(text.as_bytes())
        .map(|found| found.map(|found| found.item).map_err(|error| error.to_string()))
        .collect()
}

/// A solution, and any board of its size.
fn right_and_wrong() -> impl Strategy<Value = (&'static [u32], Vec<u32>)> {
    proptest::sample::select(&SOLUTIONS[..])
        .prop_flat_map(|right| (Just(right), vec(0..right.len() as u32, right.len())))
}

fn any_json() -> impl Strategy<Value = Value> {
    let leaf = prop_oneof![
        Just(Value::Null),
        any::<bool>().prop_map(Value::from),
        (-3..12).prop_map(Value::from),
        any::<f32>().prop_map(Value::from),
        "[ -~é→\n]{0,12}".prop_map(Value::from)
    ];
    leaf.prop_recursive(12, 24, 4, |inner| {
        prop_oneof![
            vec(inner.clone(), 0..5).prop_map(Value::from),
            btree_map("n|q|size|[ -~]{0,5}", inner, 0..4).prop_map(|fields| json!(fields))
        ]
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(10), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_wrong_board_is_cut_as_a_right_one_is((right, wrong) in right_and_wrong(), place in 0..3usize) {
        let mut boards = [right; 3];
        boards[place] = &wrong;
        let (texts, expected) = (boards.map(forms), Ok(boards.map(position).to_vec()));
        for form in 0..texts[0].len() {
            let text: String = texts.iter().map(|forms| &*forms[form]).collect();
            prop_assert_eq!(&read(Reader::new().one_based(true), &text), &expected, "{}", text);
        }
    }

    #[test]
    fn a_wrapped_list_is_n_numbers((right, wrong) in right_and_wrong(), width in 3..8usize) {
        let line = |line: &[u32]| line.iter().map(|column| format!("{}, ", column + 1)).collect::<String>() + "\n";
        let text: String = wrong.chunks(width).chain(right.chunks(width)).map(line).collect();
        let reader = Reader::new().one_based(true).default_size(Size::new(right.len() as u32));
        prop_assert_eq!(read(reader, &text), Ok(vec![position(&wrong), position(right)]), "{}", text);
    }

    #[test]
    fn a_table_of_k_records_gives_k_answers(
        records in vec(("[A-Z][a-z ,;\"']{0,8}", right_and_wrong(), 0..40usize, "[ -~\n]{0,20}"), 1..8),
        separator in proptest::sample::select(&b",;\t{"[..]),
    ) {
        let mut table = csv::WriterBuilder::new().delimiter(separator).from_writer(Vec::new());
        table.write_record(["id", "name", "answer"]).unwrap();
        let mut lines = String::new();
        for (id, (name, (_, board), form, noise)) in (1001..).zip(&records) {
            let answer = forms(board).get(*form).unwrap_or(noise).clone();
            table.write_record([&format!("{id}"), name, &answer]).unwrap();
            lines += &format!("{}\n", json!({"id": id, "name": name, "answer": answer}));
        }
        let text = if separator == b'{' { lines } else { String::from_utf8(table.into_inner().unwrap()).unwrap() };
        let answers: Vec<_> = Reader::new().one_based(true).answers(text.as_bytes()).map(|answer| answer.unwrap()).collect();
        prop_assert_eq!(answers.len(), records.len(), "{}", text);
        for (mut answer, (name, (_, board), form, _)) in answers.into_iter().zip(&records) {
            prop_assert_eq!(answer.record().unwrap().label().unwrap().text(), name.as_str());
            if *form < forms(board).len() {
                let boards: Vec<_> = answer.claims(None, None).into_iter().map(|claim| if let Ok(Claim::Board(found)) = claim { Some(found.item) } else { None }).collect();
                prop_assert_eq!(boards, [Some(position(board))], "{}", forms(board)[*form]);
            }
        }
    }

    #[test]
    fn extra_fields_change_nothing((_, board) in right_and_wrong(), extra in btree_map("[$_x][ -~]{1,8}", any_json(), 0..4), is_pretty: bool) {
        let mut object = json!(extra);
        object["columns"] = json!(board);
        let text = if is_pretty { format!("{object:#}") } else { object.to_string() };
        prop_assert_eq!(read(Reader::new(), &text), read(Reader::new(), &json!({"columns": board}).to_string()), "{}", text);
    }
}
