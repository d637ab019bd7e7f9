//! Boards as people and other programs write them.

use nqueens_formats::{Assumption, Format, ReadErrorKind, Reader, Size, Writer};

const FOUR: &str = "1Q2/3Q/Q3/2Q1";
const OTHER: &str = "2Q1/Q3/3Q/1Q2";

/// Each board as FEN, then the error if there is one.
fn read_with(reader: Reader, text: &str) -> String {
    let mut out = Vec::new();
    for found in reader.positions(text.as_bytes()) {
        match found {
            Ok(found) => Writer::new(Format::Fen).write_position(&mut out, &found.item).unwrap(),
            Err(error) => out.extend(format!("error: {error}").bytes()),
        }
    }
    String::from_utf8(out).unwrap().trim_end().replace('\n', " ")
}

#[track_caller]
fn all_read_as(expected: &str, texts: &[&str]) {
    let mut wrong = String::new();
    for text in texts {
        // Long padding moves the text from the lexer's path for the end of the input to its fast one.
        for text in [text.to_string(), text.replace('\n', "\r\n") + &"\r\n".repeat(20)] {
            let read = read_with(Reader::new(), &text);
            if read != expected {
                wrong += &format!("{:?} gave {read}\n", text.trim_end());
                break;
            }
        }
    }
    assert!(wrong.is_empty(), "expected {expected}, but\n{wrong}");
}

#[test]
fn a_list_reads_with_any_brackets_and_separators() {
    all_read_as(
        FOUR,
        &[
            "[1, 3, 0, 2]",
            "(2,4,1,3)",
            "{1;3;0;2}",
            "<1, 3, 0, 2>",
            "⟨2, 4, 1, 3⟩",
            "1 3 0 2",
            "1\t3\t0\t2",
            "|1|3|0|2|",
            "2/4/1/3",
            "2-4-1-3",
            "2413",
            "1302",
            "1,3,0,2,",
            "\"1\",\"3\",\"0\",\"2\"",
            "\"[1, 3, 0, 2]\"",
            "1, 3 0, 2",
            "[1. 3. 0. 2.]",
            "1.0,3.0,0.0,2E+00",
            "01 03 00 02",
            "１，３，０，２",
            "[\n\t1,\n\t3,\n\t0,\n\t2\n]",
            "[1, 3,\n 0, 2,]",
            "1,\t3,\t0,\t2",
            "\u{feff}1\u{a0}3 0 2",
            "[[1, 3, 0, 2]]",
            "[[1], [3], [0], [2]]",
            "(1 3 0 2)",
            "1, 3, 0, 2.",
        ],
    );
}

#[test]
fn a_list_reads_with_one_number_a_line() {
    all_read_as(
        FOUR,
        &[
            "1\n3\n0\n2",
            "2\r4\r1\r3\r",
            "column\n1\n3\n0\n2",
            "q\n2\n4\n1\n3",
            "1\n\n3\n0\n2",
            "1,,\n3,,\n0,,\n2,,\n,,",
            "- 1\n- 3\n- 0\n- 2",
            "01\n03\n00\n02",
            "2.0\n4.0\n1.0\n3.0",
            "1,\n3,\n0,\n2",
        ],
    );
}

#[test]
fn a_list_reads_from_the_output_of_other_programs() {
    all_read_as(
        FOUR,
        &[
            "q = [2, 4, 1, 3];\n----------\n==========",
            "q = array1d(1..4, [2, 4, 1, 3]);\n% time elapsed: 0.05 s\n----------",
            "q = [1: 2, 2: 4, 3: 1, 4: 3];",
            "array([1, 3, 0, 2], dtype=int32)",
            "[np.int64(1), np.int64(3), np.int64(0), np.int64(2)]",
            "[1] 2 4 1 3",
            "c(2, 4, 1, 3)",
            "Qs = [2,4,1,3] .",
            "vec![1, 3, 0, 2]",
            "letting q be [2, 4, 1, 3]",
            "4\n2 4 1 3",
            "Solution 1: [1, 3, 0, 2]",
            "Solution 1 (of 2): 2 4 1 3",
            "Solution 2 4 1 3",
            "1. 2 4 1 3",
            "1) 2 4 1 3",
            "#1: 2 4 1 3",
            "Solution 1: 2413",
            "4 queens: 1 3 0 2",
            "n = 4\n[1, 3, 0, 2]\nTime: 0.03\nSolutions: 2",
            "Found 2 solutions (4 x 4) at 12:30:45\n1 3 0 2",
            "4 x 4\n1 3 0 2",
            "# Exported: 2022-04-11\n# [2, 0, 3, 1]\n1 3 0 2 # the first",
            "```json\n// a note\n[1, 3, 0, 2]\n```",
            "sep=;\n1;3;0;2",
            "Board size: 4 x 4\nDate: 25/12/2026\nDec 25, 2026\nSolution [1]\n1 3 0 2",
            "Row: 1 2 3 4\nCol: 2 4 1 3",
            "q1,q2,q3,q4\n2,4,1,3",
            ",0,1,2,3\n0,1,3,0,2",
            "[INFO] done\n[1, 3, 0, 2] is Ann's answer",
            "board1\n1 3 0 2",
            "\u{1b}[1;32m1 3 0 2\u{1b}[0m",
            "=== Solution 1 ===\n1 3 0 2",
            "Solutions (1)\n1 3 0 2",
        ],
    );
}

#[test]
fn a_grid_reads_with_any_usual_marks() {
    let marks = [
        "Q.", "Q_", "q-", "X.", "x_", "*.", "*-", "#.", "O.", "@.", "10", "1.", "Q0", "XO", "QX", "Q*", "Q#",
        "Q+", "TF", "♕□", "👑⬜", "♛·",
    ];
    for pair in marks {
        let [queen, empty] = [0, 1].map(|at| pair.chars().nth(at).unwrap().to_string());
        for separator in ["", " ", "  ", ",", "; ", "\t", " | "] {
            let row = |at| {
                (0..4)
                    .map(|column| if column == at { &*queen } else { &*empty })
                    .collect::<Vec<_>>()
                    .join(separator)
            };
            all_read_as(FOUR, &[&[1, 3, 0, 2].map(row).join("\n")]);
        }
    }
}

#[test]
fn a_grid_reads_with_borders_labels_and_titles() {
    all_read_as(
        FOUR,
        &[
            "+---+---+---+---+\n|   | Q |   |   |\n+---+---+---+---+\n|   |   |   | Q |\n+---+---+---+---+\n| Q |   |   |   |\n+---+---+---+---+\n|   |   | Q |   |\n+---+---+---+---+",
            "  ┌─┬─┬─┬─┐\n4 │ │♛│ │ │\n  ├─┼─┼─┼─┤\n3 │ │ │ │♛│\n2 │♛│ │ │ │\n1 │ │ │♛│ │\n  └─┴─┴─┴─┘\n   a b c d",
            "-----------------\n| . | Q | . | . |\n-----------------\n| . | . | . | Q |\n-----------------\n| Q | . | . | . |\n-----------------\n| . | . | Q | . |\n-----------------",
            " _ _ _ _\n|_|Q|_|_|\n|_|_|_|Q|\n|Q|_|_|_|\n|_|_|Q|_|",
            "|___|_Q_|___|___|\n|___|___|___|_Q_|\n|_Q_|___|___|___|\n|___|___|_Q_|___|",
            "|   | a | b | c | d |\n|:-:|---|---|---|---|\n| 4 |   | Q |   |   |\n| 3 |   |   |   | Q |\n| 2 | Q |   |   |   |\n| 1 |   |   | Q |   |",
            "| | | | |\n|-|-|-|-|\n| |Q| | |\n| | | |Q|\n|Q| | | |\n| | |Q| |",
            "  A B C D\n4 . Q . . 4\n3 . . . Q 3\n2 Q . . . 2\n1 . . Q . 1\n  A B C D",
            "  0 1 2 3\n0 . Q . .\n1 . . . Q\n2 Q . . .\n3 . . Q .",
            "A . Q . .\nB . . . Q\nC Q . . .\nD . . Q .\n  1 2 3 4",
            " 1234\n1 .Q..\n2 ...Q\n3 Q...\n4 ..Q.",
            "0: . Q . .\n1: . . . Q\n2: Q . . .\n3: . . Q .",
            "Row 1: . Q . .\nRow 2: . . . Q\nRow 3: Q . . .\nRow 4: . . Q .",
            "----\n-Q--\n---Q\nQ---\n--Q-\n----",
            "********\n.Q..\n...Q\nQ...\n..Q.\n********",
            "[ ][Q][ ][ ]\n[ ][ ][ ][Q]\n[Q][ ][ ][ ]\n[ ][ ][Q][ ]",
            ". Q . .\n\n. . . Q\n\nQ . . .\n\n. . Q .",
            "4\n.Q..\n...Q\nQ...\n..Q.",
            "□♛□■\n■□■♛\n♛■□■\n■□♛□",
            "# Q _ #\n_ # _ Q\nQ _ _ _\n_ _ Q #",
            ".Q../...Q/Q.../..Q.",
            "Lösung für 4 Damen:\n.Q..\n...Q\nQ...\n..Q.\nDone.",
        ],
    );
}

#[test]
fn a_matrix_reads_from_programs_and_spreadsheets() {
    all_read_as(
        FOUR,
        &[
            "[0, 1, 0, 0]\n[0, 0, 0, 1]\n[1, 0, 0, 0]\n[0, 0, 1, 0]",
            "[[0. 1. 0. 0.]\n [0. 0. 0. 1.]\n [1. 0. 0. 0.]\n [0. 0. 1. 0.]]",
            "[[False, True, False, False], [False, False, False, True], [True, False, False, False], [False, False, True, False]]",
            "FALSE;TRUE;FALSE;FALSE\nFALSE;FALSE;FALSE;TRUE\nTRUE;FALSE;FALSE;FALSE\nFALSE;FALSE;TRUE;FALSE",
            "0E+00,1E+00,0,0\n0,0,0E+00,1\n1,0,0,0\n0,0,1,0",
            "{{0,1,0,0},{0,0,0,1},{1,0,0,0},{0,0,1,0}}",
            "[0 1 0 0; 0 0 0 1; 1 0 0 0; 0 0 1 0]",
            "q = \n[| 0, 1, 0, 0\n | 0, 0, 0, 1\n | 1, 0, 0, 0\n | 0, 0, 1, 0\n |];\n----------",
            "x = array2d(1..4, 1..4, [0,1,0,0,0,0,0,1,1,0,0,0,0,0,1,0]);",
            "x = array2d(1..4, 1..4, [false,true,false,false,false,false,false,true,true,false,false,false,false,false,true,false]);",
            "     [,1] [,2] [,3] [,4]\n[1,] 0 1 0 0\n[2,] 0 0 0 1\n[3,] 1 0 0 0\n[4,] 0 0 1 0",
            ",0,1,2,3\n0,0,1,0,0\n1,0,0,0,1\n2,1,0,0,0\n3,0,0,1,0",
            "4 0 1 0 0\n3 0 0 0 1\n2 1 0 0 0\n1 0 0 1 0",
            "Report,,,\n,,,\n0,1,0,0,\n,,,\n0,0,0,1,\n1,0,0,0,\n0,0,1,0,\n,,,\n,,,\n,,,\n,,,",
            ",Q,,\n,,,Q\nQ,,,\n,,Q,",
            "Report,,,\n,,,\n,x,,\n,,,x\nx,,,\n,,x,\n,,,",
            "\t1\t\t\n\t\t\t1\n1\t\t\t\n\t\t1\t",
            ",A,B,C,D\n1,,1,,\n2,,,,1\n3,1,,,\n4,,,1,",
            ",*,,\n,,,*\n*,,,\n,,*,",
            "[\".Q..\",\"...Q\",\"Q...\",\"..Q.\"]",
            "['. Q . .', '. . . Q', 'Q . . .', '. . Q .']",
            "[\"0100\", \"0001\", \"1000\", \"0010\"]",
            "['.', 'Q', '.', '.']\n['.', '.', '.', 'Q']\n['Q', '.', '.', '.']\n['.', '.', 'Q', '.']",
            "[[' ', 'Q', ' ', ' '], [' ', ' ', ' ', 'Q'], ['Q', ' ', ' ', ' '], [' ', ' ', 'Q', ' ']]",
        ],
    );
    all_read_as("Q3/2Q1/3Q/1Q2", &["1000\n0010\n0001\n0100", "1,,,\n,,1,\n,,,1\n,1,,"]);
}

#[test]
fn pairs_and_names_read_in_any_order_and_layout() {
    all_read_as(
        FOUR,
        &[
            "[(2, 0), (0, 1), (3, 2), (1, 3)]",
            "[[1,2],[2,4],[3,1],[4,3]]",
            "(0,1) (1,3) (2,0) (3,2)",
            "(0,1), (1,3),\n(2,0), (3,2)",
            "0 1\n1 3\n2 0\n3 2",
            "row,col\n0,1\n\n1,3\n2,0\n3,2",
            "column,row\n1,0\n3,1\n0,2\n2,3",
            "x;y\n2;1\n4;2\n1;3\n3;4",
            "queen,col,row,note\n1,1,0,first try\n2,3,1,\n3,0,2,ok\n4,2,3,ok",
            ",row,col\n0,0,1\n1,1,3\n2,2,0\n3,3,2",
            "| col | row |\n|---|---|\n| 1 | 0 |\n| 3 | 1 |\n| 0 | 2 |\n| 2 | 3 |",
            "0,1 1,3 2,0 3,2",
            "0,1;1,3;2,0;3,2",
            "[1/2, 2/4, 3/1, 4/3]",
            "{0: 1, 1: 3, 2: 0, 3: 2}",
            "{\"0\": 1, \"1\": 3, \"2\": 0, \"3\": 2}",
            "0 -> 1\n1 -> 3\n2 -> 0\n3 -> 2",
            "q[1] = 2\nq[2] = 4\nq[3] = 1\nq[4] = 3",
            "q1 = 2\nq2 = 4\nq3 = 1\nq4 = 3",
            "Queen 1: (0, 1)\nQueen 2: (1, 3)\nQueen 3: (2, 0)\nQueen 4: (3, 2)",
            "Row 1: column 2\nRow 2: column 4\nRow 3: column 1\nRow 4: column 3",
            "Row 0: 1\nRow 1: 3\nRow 2: 0\nRow 3: 2",
            "4\n1 2\n2 4\n3 1\n4 3",
            r#"[{"col": 1, "row": 0}, {"col": 3, "row": 1}, {"col": 0, "row": 2}, {"col": 2, "row": 3}]"#,
            "b4 d3 a2 c1",
            "A2, B4, C1, D3",
            "Qb4\nQd3\nQa2\nQc1",
            "♕b4 ♕d3\n♕a2 ♕c1",
            "['a2', 'b4', 'c1', 'd3']",
            "Queens: a2 b4 c1 d3",
            "1. b4\n2. d3\n3. a2\n4. c1",
            "1Q2/3Q/Q3/2Q1 w - - 0 1",
            "FEN: 1q2/3q/q3/2q1",
            "[FEN \"1Q2/3Q/Q3/2Q1 w - - 0 1\"]",
        ],
    );
}

#[test]
fn an_object_gives_its_board_and_not_its_other_fields() {
    all_read_as(
        FOUR,
        &[
            r#"{"algorithm": "a [1] \" }", "columns": [1, 3, 0, 2], "n": 4, "seconds": 1e-6, "times": [[1, 2], [3]]}"#,
            r#"{"columns": [2, 4, 1, 3], "stats": {"nodes": 8}, "one_based": true}"#,
            r#"{"type": "solution", "output": {"json": {"q": [2, 4, 1, 3]}}}"#,
            r#"{"n": 4, "board": [".Q..", "...Q", "Q...", "..Q."]}"#,
            r#"{"fen": "1Q2/3Q/Q3/2Q1"}"#,
            "{'queens': [(0, 1), (1, 3), (2, 0), (3, 2)]}",
            r#"{"n": 4, "placed": [[0, 1]], "blocked": [], "solution": [1, 3, 0, 2]}"#,
        ],
    );
}

#[test]
fn a_file_may_hold_many_boards() {
    all_read_as(
        &format!("{FOUR} {OTHER}"),
        &[
            "[1, 3, 0, 2]\n[2, 0, 3, 1]",
            "2 4 1 3\n3 1 4 2",
            "[[1, 3, 0, 2], [2, 0, 3, 1]]",
            "[2 4 1 3; 3 1 4 2]",
            "2413\n3142",
            "1\n3\n0\n2\n\n2\n0\n3\n1",
            ".Q..\n...Q\nQ...\n..Q.\n..Q.\nQ...\n...Q\n.Q..",
            "No. 1\n.Q..\n...Q\nQ...\n..Q.\nNo. 2\n0 0 1 0\n1 0 0 0\n0 0 0 1\n0 1 0 0",
            r#"[[".Q..","...Q","Q...","..Q."],["..Q.","Q...","...Q",".Q.."]]"#,
            "b4 d3 a2 c1\nc4 a3 d2 b1",
            "(0,1) (1,3) (2,0) (3,2)\n(0,2) (1,0) (2,3) (3,1)",
            "0 1\n1 3\n2 0\n3 2\n\n0 2\n1 0\n2 3\n3 1",
            r#"{"n": 4, "solutions": [[1, 3, 0, 2], [2, 0, 3, 1]]}"#,
            r#"[{"columns": [1, 3, 0, 2]}, {"columns": [2, 0, 3, 1]}]"#,
            "q = [2, 4, 1, 3];\n----------\nq = [3, 1, 4, 2];\n----------\n==========",
        ],
    );
}

#[test]
fn a_board_with_too_few_or_too_many_queens_is_read_as_it_stands() {
    all_read_as(
        "4/QQ2/4/4",
        &[
            "....\nQQ..\n....\n....",
            "_ _ _ _\nQ Q _ _\n_ _ _ _\n_ _ _ _",
            "----\nQQ--\n----\n----",
            ",,,\nQ,Q,,\n,,,\n,,,",
            "n = 4: a3 b3",
            "n=4\n(1,0) (1,1)",
        ],
    );
    all_read_as(
        "4/4/4/4",
        &["....\n....\n....\n....", "0 0 0 0\n0 0 0 0\n0 0 0 0\n0 0 0 0", "4/4/4/4", "n = 4: []"],
    );
}

#[test]
fn a_mistake_is_refused_with_its_line_and_its_cause() {
    let mut wrong = String::new();
    for (text, expected) in [
        ("", "the input is empty"),
        ("\nDear teacher, I had no time.", "line 2: this is text"),
        ("[1, 3, 0, 4]", "line 1: column 4, entry 4 of a list of 4, is off the 4 x 4 board"),
        ("\n\n1 3 -1 2", "line 3: \"-1\" is negative"),
        ("1\n3\n-1\n2", "line 3: \"-1\" is negative"),
        ("[1, 3, 0.5, 2]", "not a plain whole number"),
        ("1 3 99999999999999999999 2", "past the limit"),
        ("1 3 zero 2", "a word stands among the numbers"),
        ("1 3 O 2", "a word stands among the numbers"),
        ("[1, a, 0, 2]", "a word stands among the numbers"),
        ("1,3,,2", "is empty"),
        ("[1, 3, 0, 2", "line 1: this [ is never closed"),
        ("[(0, 1), (1, 3), (2, 0), (3, 2)", "never closed"),
        ("1, 3, 0, 2]", "none is open"),
        ("[1, 3, 0, 2)", "another kind of bracket"),
        ("[1, [3, 0], 2]", "numbers that are no pair"),
        ("1", "stands alone"),
        ("{}", "holds no board"),
        ("NaN,1,0,2", "\"NaN\" is not a plain whole number"),
        (" Q\n   Q\nQ\n  Q", "line 1: this row has one square"),
        (".Q..\n...Q\nQ..\n..Q.", "line 3: this row has 3 squares, and the rows above it have 4"),
        (".Q..\n...\nQ...\n..Q.", "has 3 rows of 4 squares"),
        (".Q..\n...Q\nQ.?.\n..Q.", "line 3: '?' does not belong"),
        (". Q . .\n. . . Q\nQ . Z .\n. . Q .", "line 3: 'Z' does not belong"),
        (".Q..\n...Q\nQ...", "line 1: the grid that starts here has 3 rows of 4"),
        (".Q..\n...Q\nQ...\n\n..Q.\nQ...\n...Q\n.Q..", "line 1: the grid that starts here has 7 rows of 4"),
        ("[0 1 0 0; 0 0 1; 1 0 0 0; 0 0 1 0]", "do not make a square"),
        ("X.O.\n....\n....\n....", "does not show what X means"),
        (".Q..\n...Q\nQ...\n..Q.\nQ...", "has 5 rows of 4"),
        ("#REF!,1,0,0\n0,0,0,1\n1,0,0,0\n0,0,1,0", "line 1: a cell of this row holds a spreadsheet's error"),
        ("row,col\nNaN,1\n1,3\n2,0\n3,2", "line 2: this row of the table does not have a number"),
        ("row,col\nabout 0,1\n1,3\n2,0\n3,2", "line 2: "),
        ("row,col\n0,\n1,\n2,\n3,", "holds no board"),
        ("0 1\n1 0", "could be a 2 x 2 matrix"),
        ("[(0, 1), (0, 1)]", "(0, 1) is given twice"),
        ("[(0, 1), (1, 3, 2)]", "numbers that are no pair"),
        ("b9 d3", "do not show the board's size"),
        ("b4 d3 a2\nc4 a3 d2 b1", "Put each board in brackets"),
        ("hyiiidd3 a2 c1", "past the limit"),
        ("n = 4: b4 e1", "e1 is off the 4 x 4 board"),
        ("n = 5\n1 3 0 2", "line 2: this board has 4 rows, and line 1 says that n is 5"),
        ("1Q2/3Q/Q2/2Q1", "\"Q2\" has 3 squares"),
        ("1Q2/3K/Q3/2Q1", "not a queen"),
        (r#"{"n": 3, "status": "impossible", "columns": null}"#, "says that there is no solution"),
        ("letting n = 4\nletting init = [[0, 1]]", "this is a puzzle"),
        ("1 3\0", "not text"),
    ] {
        let read = read_with(Reader::new(), text);
        if !(read.starts_with("error") && read.contains(expected)) {
            wrong += &format!("{text:?} gave {read}\n");
        }
    }
    assert!(wrong.is_empty(), "{wrong}");
}

#[test]
fn a_row_too_many_is_refused() {
    for extra in ["Q...\n.Q..", "...."] {
        let read = read_with(Reader::new(), &format!(".Q..\n...Q\nQ...\n..Q.\n{extra}\n"));
        assert!(read.starts_with("error: line 1: the grid that starts here has"), "{read}");
    }
}

#[test]
fn naming_the_format_settles_what_could_be_read_in_two_ways() {
    let as_format = |format: Format, text| read_with(Reader::new().format(format), text);
    assert_eq!(as_format(Format::Matrix, "1 0\n0 1"), "Q1/1Q");
    assert_eq!(as_format(Format::Pairs, "1 0\n0 1"), "1Q/Q1");
    assert_eq!(as_format(Format::List, "1 0\n0 1"), "1Q/Q1 Q1/1Q");
    assert_eq!(as_format(Format::Pairs, "0 1 1 3 2 0 3 2"), FOUR);
    assert_eq!(as_format(Format::List, "0"), "Q");
    let matrix = Reader::new().format(Format::Matrix).positions("0".as_bytes()).next().unwrap().unwrap().item;
    assert_eq!((matrix.size().get(), matrix.queens().len()), (1, 0));
    assert!(as_format(Format::Fen, "1 3 0 2").contains("in the list format, and fen was asked for"));
}

#[test]
fn what_the_text_leaves_open_is_reported() {
    let assumed =
        |reader: Reader, text: &str| reader.positions(text.as_bytes()).next().unwrap().unwrap().assumptions;
    assert_eq!(assumed(Reader::new(), "1 3 0 2"), []);
    assert_eq!(assumed(Reader::new(), "2 4 1 3"), []);
    assert_eq!(assumed(Reader::new(), "2 2 3 3"), [Assumption::CountsFrom(0)]);
    assert_eq!(assumed(Reader::new().one_based(true), "2 2 3 3"), [Assumption::CountsFrom(1)]);
    assert_eq!(assumed(Reader::new(), "b4 d3"), [Assumption::Size(Size::new(4))]);
    assert_eq!(assumed(Reader::new().default_size(Size::new(8)), "b4 d3"), []);
    assert_eq!(assumed(Reader::new(), "Q*.\n...\n..."), [Assumption::Queen('*')]);
    assert_eq!(assumed(Reader::new(), "#..\n..#\n.#."), [Assumption::Queen('#')]);
}

#[test]
fn endless_input_that_is_no_board_is_refused_at_a_limit() {
    for byte in *b"[({x7" {
        let error = Reader::new().positions(std::io::repeat(byte)).next().unwrap().unwrap_err();
        assert_eq!(error.kind(), ReadErrorKind::PastLimit, "{error}");
    }
}
