//! Boards and constraints among words: each is read or refused, and a title is none of these.

use nqueens_formats::{Assumption, Format, Puzzle, Reader, Size, Square, Writer};

/// Each board as a list from 1, and each error and assumption.
fn read(text: &str) -> String {
    let mut out = Vec::new();
    for found in Reader::new().positions(text.as_bytes()).keep_going() {
        match found {
            Ok(found) => {
                Writer::new(if found.item.as_board().is_some() { Format::List } else { Format::Pairs })
                    .one_based(true)
                    .write_position(&mut out, &found.item)
                    .unwrap();
                found.assumptions.iter().for_each(|note| out.extend(format!("note: {note}\n").bytes()));
            }
            Err(error) => out.extend(format!("error: {error}\n").bytes()),
        }
    }
    String::from_utf8(out).unwrap().trim_end().replace('\n', " ")
}

fn puzzle(text: &str) -> Result<(Puzzle, Vec<Assumption>), String> {
    let all: Result<Vec<_>, _> = Reader::new().puzzles(text.as_bytes()).collect();
    let [found] = all.map_err(|error| error.to_string())?.try_into().unwrap();
    Ok((found.item, found.assumptions))
}

#[track_caller]
fn assert_none(wrong: impl Iterator<Item = String>) {
    let wrong: Vec<String> = wrong.collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_wrong_answer_among_words_is_read_as_a_right_one_is() {
    let (right, wrong) = ("[1, 5, 8, 6, 3, 7, 2, 4]", "[1, 5, 8, 6, 3, 7, 2, 2]");
    let mut faults = Vec::new();
    for (line, separator) in [
        ("@", ""),
        ("Bob: @", ""),
        ("Bob,@", ""),
        ("Bob wrote @", ""),
        ("Bob Ray,@", ""),
        ("Bob: @ sorry", ""),
        ("Bob,Jones,@", ","),
        ("My second answer is @", " "),
        ("My answer for the 8 queens is @.", " "),
        ("@ <- not sure about this one, sorry", " "),
        ("@ -> done", " "),
        ("Bob: my answer is @ I think", " "),
        ("Bob (I think it is @)", " "),
    ] {
        let [good, bad] = [right, wrong]
            .map(|list| line.replace('@', &list.trim_matches(['[', ']']).replace(", ", separator)));
        for (text, expected) in [
            (format!("{good}\n{bad}"), format!("{right} {wrong}")),
            (format!("{bad}\n{good}"), format!("{wrong} {right}")),
        ] {
            faults.extend((read(&text) != expected).then(|| format!("{text:?} gave {}", read(&text))));
        }
    }
    assert_none(faults.into_iter());
    assert_eq!(read("Ann,2413"), "[2, 4, 1, 3]");
}

#[test]
fn a_line_that_could_be_a_board_is_read_or_refused() {
    let cases = [
        ("n/a,1,2,4", "error: line 2: \"n/a\" is not a plain whole number"),
        ("#DIV/0!,1,2,4", "error: line 2: a cell of this row holds a spreadsheet's error"),
        (
            "It is either 3 1 2 4 or else it must be 3 1 4 2 I think",
            "error: line 2: this sentence has several boards",
        ),
        ("Bob drew .Q.. Q... ...Q ..Q. on the back of his sheet", "[2, 1, 4, 3]"),
        ("Bob sent me this one as 1Q2/Q3/3Q/2Q1 by mail", "[2, 1, 4, 3]"),
        ("[1, 3, 0, None]", "error: line 2: "),
        ("Bob did 3-1-2-4 here", "[3, 1, 2, 4]"),
        ("Bob has 3 then 1 then 2 then 4", "error: line 2: these numbers may be a board"),
        ("Bob got 3 1 -2 4 as his one and only answer", "error: line 2: \"-2\" is negative"),
        (r#"{"columns": [1, 3, 0, 2], "bob": [0, 1, 2, 3]}"#, "error: line 2: the answers could be in"),
    ];
    assert_none(cases.into_iter().filter_map(|(line, expected)| {
        let read = read(&format!("2,4,1,3\n{line}"));
        (!read.contains(expected)).then(|| format!("{line:?} gave {read}"))
    }));
}

#[test]
fn titles_and_footers_are_skipped_quietly() {
    let lines = [
        "Solution 17 for 4 queens:",
        "Solution 1234:",
        "4-Queens, homework 3, Spring 2023",
        "Enter the number of queens: 4",
        "Solutions: 14200",
        "Found 14200 solutions in 1203 ms",
        "It looked at 1,234,567,890 nodes in the whole of the search",
        "Time: 0.03 s",
        "Ann Lee, 2026",
        "Written on Dec 25, 2026 at 12:30",
    ];
    let texts = lines.into_iter().flat_map(|line| [format!("{line}\n2 4 1 3"), format!("2 4 1 3\n{line}")]);
    assert_none(
        texts
            .filter(|text| read(text) != "[2, 4, 1, 3]")
            .map(|text| format!("{text:?} gave {}", read(&text))),
    );
}

#[test]
fn a_title_that_names_another_size_is_not_passed_over() {
    for title in ["Enter the number of queens: 8", "8 queens", "8-Queens solution:"] {
        let read = read(&format!("{title}\n2 4 6 1 3 5 7"));
        assert!(
            read.starts_with("error: line 2: this board has 7 rows, and line 1 speaks of a board of 8"),
            "{read}"
        );
    }
    assert_eq!(read("4 queens\n2 4 1 3\n5 queens\n1 3 5 2 4"), "[2, 4, 1, 3] [1, 3, 5, 2, 4]");
}

#[test]
fn a_list_off_its_board_does_not_hide_the_next() {
    let read = read("2 4 1 9\n3 1 4 2");
    assert!(read.starts_with("error: line 1: column 9") && read.ends_with("[3, 1, 4, 2]"), "{read}");
}

#[test]
fn a_comma_after_each_row_of_a_grid_is_no_column() {
    for grid in
        [",Q,,,\n,,,Q,\nQ,,,,\n,,Q,,", ",1,,,\n,,,1,\n1,,,,\n,,1,,", ".,Q,.,.,\n.,.,.,Q,\nQ,.,.,.,\n.,.,Q,.,"]
    {
        assert_eq!(read(grid), "[2, 4, 1, 3]", "{grid}");
        assert_eq!(read(&format!("{grid}\n\n{grid}")), "[2, 4, 1, 3] [2, 4, 1, 3]", "{grid}");
    }
}

#[test]
fn every_constraint_of_a_puzzle_is_kept() {
    let eight = || Puzzle::new(Size::new(8)).unwrap();
    let mixed = eight().place([Square::at(0, 0)]).unwrap().block([Square::at(1, 4)]).unwrap();
    for text in [
        r#"{"n":8,"queens":[[0,0]],"blocked":[[1,4]]}"#,
        r#"{"blocked":[[2,5]],"queens":[[1,1]],"one_based":true,"n":8}"#,
        r#"{"n":8,"solution":[0,5,7,2,6,3,1,4],"queens":["a8"],"blocked":[[1,4]]}"#,
        r#"{"n":8,"placed":[[0,0]],"blocks":[[1,4]],"one_based":false}"#,
    ] {
        assert_eq!(puzzle(text), Ok((mixed.clone(), vec![])), "{text}");
    }
    let given = eight().place([Square::at(6, 0), Square::at(5, 2)]).unwrap();
    for text in ["n = 8\nGiven: a2 c3", "n = 8\na2\nc3: given", "n = 8\nplaced: a2 c3"] {
        assert_eq!(puzzle(text), Ok((given.clone(), vec![])), "{text}");
    }
}

#[test]
fn a_constraint_that_cannot_be_read_is_refused() {
    let cases = [
        (r#"{"n":8,"fixed":[[0,0]],"blocked":[[1,4]]}"#, "holds squares"),
        (r#"{"n":8,"placed":[[0,0]],"obstacles":[[1,4]]}"#, "holds squares"),
        ("n = 8\nBlocked squares: b4 c5 d2", "line 2: plain squares are given queens"),
        ("n = 8\nblocked b4 c6 d2", "line 2: plain squares are given queens"),
        ("n = 8\nBlocked squares\n1 2\n3 5", "line 2: plain squares are given queens"),
        ("n = 8\na2\nc3 (blocked)", "line 3: plain squares are given queens"),
        ("n = 8\n[(1, 2), (3, 5)] are forbidden", "line 2: plain squares are given queens"),
        ("n = 8\na2\nand one more on c3 please", "line 3: plain squares are given queens"),
    ];
    assert_none(cases.into_iter().filter_map(|(text, expected)| {
        let read = puzzle(text);
        (!read.as_ref().is_err_and(|error| error.contains(expected)))
            .then(|| format!("{text:?} gave {read:?}"))
    }));
}

#[test]
fn a_label_or_a_slip_of_the_pen_does_not_hide_a_board() {
    let texts = [
        "Answer: . Q . .\n. . . Q\nQ . . .\n. . Q .",
        "My board: 0,1,0,0\n0,0,0,1\n1,0,0,0\n0,0,1,0",
        "Answer: Row 1: . Q . .\nRow 2: . . . Q\nRow 3: Q . . .\nRow 4: . . Q .",
        "Answer: 1. b4\n2. d3\n3. a2\n4. c1",
        "Answer: [1] 2 4 1 3",
        r#"Bob: ["0100", "0001", "1000", "0010"]"#,
        "board = ['. Q . .', '. . . Q', 'Q . . .', '. . Q .']",
        "a) 2 4 1 3",
        "[NP.INT64(1), NP.INT64(3), NP.INT64(0), NP.INT64(2)]",
        "\t1\n\t\n\t3\n\t0\n\t2",
        "A . Q . .\nB . . . Q\nC Q . . .\nD . . Q .\n  1 2 3 4.",
        "[1, 3,\n 0, 2] is my own work",
        "#[2, 0, 3, 1]\n1 3 0 2",
        "[0, 1, 0, 0]\n[0, 0, 0 1]\n[1, 0, 0, 0]\n[0, 0, 1, 0]",
        "[1/2 2/4, 3/1, 4/3]",
        "Row 1: column 2 (3 tries)\nRow 2: column 4\nRow 3: column 1\nRow 4: column 3",
        "col,row\n1 0\n3 1\n0 2\n2 3",
        "n := 4\n2 4 1 3",
    ];
    let results = texts.iter().map(|text| (text, read(text)));
    assert_none(results.filter(|(_, read)| read != "[2, 4, 1, 3]").map(|pair| format!("{pair:?}")));
    assert_eq!(read("3 6 2 7 1 4 8, 5"), "[3, 6, 2, 7, 1, 4, 8, 5]");
    let (found, _) = puzzle("\tletting blocks be\n\t  [[1, 2]]\n\tletting n be 4").unwrap();
    assert_eq!(found.blocked(), [Square::at(0, 1)]);
}

#[test]
fn no_part_of_an_answer_is_dropped_in_silence() {
    let cases = [
        ("3,2 4 1 5", "[3, 2, 4, 1, 5]"),
        ("[2, 4, 1, 3; 5]", "error: line 1: the rows in these brackets differ in length"),
        ("2 4.1 3\n3 1 4 2", "error: line 1: \"4.1\" is not a plain whole number"),
        ("q1 = 2\nq2 = 4\nq3 = 1\nq4 = 3\nq5 = ?", "\"q5\" has no one plain value"),
        (
            "I put (0,1) (1,3) (2,0) (3,2) and then also (0,0)",
            "n = 4: [(1, 1), (1, 2), (2, 4), (3, 1), (4, 3)]",
        ),
        ("n = 8.5\n2 4 1 3", "error: line 1: the size is \"8.5\""),
    ];
    let results = cases.iter().map(|(text, part)| (text, part, read(text)));
    assert_none(results.filter(|(_, part, read)| !read.contains(**part)).map(|all| format!("{all:?}")));
}

#[test]
fn reading_goes_on_past_a_grid_of_spaces() {
    let text = "1 3 0 2\n\n Q\n Q\n\n2 0 3 1";
    let all = Reader::new().positions(text.as_bytes()).keep_going().take(9);
    assert_eq!(all.map(|found| found.is_ok()).collect::<Vec<_>>(), [true, false, true]);
}

#[test]
fn a_zero_byte_is_no_text() {
    assert!(read("2 4\0 1 3").contains("line 1: this is not text"));
    assert!(read("2 4 1 3\n3 1\0 4 2").contains("error: line 2"));
}
