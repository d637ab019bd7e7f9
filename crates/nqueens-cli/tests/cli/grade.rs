//! `check` on gradebooks and benchmarks.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::run::{run, run_in, run_with_input};

fn reports(arguments: &str) -> crate::run::Ran {
    run_in(Path::new("tests/reports"), arguments)
}

#[test]
fn a_gradebook_gets_a_verdict_for_each_name() {
    let ran = reports("check class.csv --size 6").fails(2, "6 records: 2 valid, 3 not, 1 empty");
    for line in ["line 2 (Ada): valid", "line 4 (Cai): empty", "line 5 (Dee): invalid for n = 4: n must be 6"]
    {
        assert!(ran.stdout.contains(line), "{ran:?}");
    }
    run_with_input("check", "id,key,mine\n1,2 4 1 3,1 2 3 4").fails(2, "--column");
}

#[test]
fn a_table_is_written_back_with_its_text_still_text() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("class"), "name;bonus;answer\n=1+1;-2;2,4,1,3\n\"B;o\";;\n").unwrap();
    run_in(folder.path(), "check class --csv --output graded.csv").fails(2, "1 empty");
    let expected = "\
name;bonus;answer;verdict;reason
'=1+1;-2;2,4,1,3;valid;a solution for n = 4
\"B;o\";;;empty;the answer is empty
";
    assert_eq!(fs::read_to_string(folder.path().join("graded.csv")).unwrap(), expected);
}

#[test]
fn a_puzzle_without_an_answer_is_reported_and_results_carry_ids() {
    let puzzles = fs::read_to_string("tests/reports/puzzles.jsonl").unwrap() + r#"{"id": "d", "n": 6}"#;
    let ran = run_with_input("check tests/reports/answers.jsonl --puzzle -", &puzzles);
    assert_eq!(ran.fails(2, r#"line 4: the puzzle "d" has no answer"#).stdout.matches(": valid").count(), 2);
    for command in ["solve", "count"] {
        let ran =
            run_with_input(&format!("{command} --puzzle - --json"), puzzles.replace("[0, 0]", "[0, 9]"));
        let results = ran.fails(2, "off the 6 x 6 board").stdout;
        let ids: Vec<_> =
            results.lines().map(|line| line.parse::<serde_json::Value>().unwrap()["id"].take()).collect();
        assert_eq!(ids, ["a", "b", "c", "d"]);
    }
}

#[test]
fn a_list_of_all_solutions_has_its_gaps_and_repeats_named() {
    let ran = reports("check all-six.txt all-six-repeated.txt --all-solutions")
        .fails(1, "all-six.txt: 4 boards: 4 valid");
    for line in [
        "all-six.txt: complete",
        "missing: [2, 5, 1, 4, 0, 3]",
        "repeated: [1, 3, 5, 0, 2, 4] on line 2, first on line 1",
    ] {
        assert!(ran.stdout.contains(line), "{ran:?}");
    }
    run_with_input("check --all-solutions --size 3", "").ok();
    run_with_input("check --all-solutions --size 16", "").fails(2, "up to n = 15");
}

#[test]
fn a_gradebook_comes_back_whole() {
    let rows = ["Week 3;", "", "name;answer", "Müller;2 4 1 3", ";", "Bo;", "", "Average;"];
    let ran = run_with_input("check --csv", format!("\u{feff}{}\r\n", rows.join("\r\n")));
    let graded: Vec<&str> = ran.stdout.strip_prefix('\u{feff}').unwrap().split_terminator("\r\n").collect();
    assert_eq!(graded.len(), rows.len(), "{ran:?}");
    assert!(graded.iter().zip(rows).all(|(graded, row)| graded.starts_with(row)), "{ran:?}");
    assert_eq!(graded[3], "Müller;2 4 1 3;valid;a solution for n = 4");

    let ran = run_with_input("check --csv", "Ada,\nBo,2 4 1 3\nCy,3 1 4 2\n");
    assert!(ran.stdout.starts_with("Ada,,empty,"), "{ran:?}");
}

#[test]
fn nothing_passes_while_a_letter_or_a_clue_would_be_lost() {
    for (text, cause) in [
        (&b"name,answer\nM\xfcller,2 4 1 3\n"[..], "not UTF-8"),
        (
            br#"{"input": {"n": 4, "placed": [[0, 2]]}, "answer": [1, 3, 0, 2]}"#,
            "--field placed=input.placed",
        ),
        (br#"{"n": 4, "givens": [[0, 2]], "answer": [1, 3, 0, 2]}"#, "--ignore givens"),
    ] {
        assert_eq!(run_with_input("check --csv", text).fails(2, cause).stdout, "");
    }
}

#[test]
fn an_answer_with_its_axes_swapped_is_told_so() {
    let record = r#"{"n": 6, "placed": [[0, 1]], "answer": [3, 0, 4, 1, 5, 2]}"#;
    assert!(run_with_input("check", record).fails(1, "").stdout.contains("Its transpose would obey"));
}

#[test]
fn no_solution_is_undecided_when_its_search_runs_out_of_time() {
    // So many blocks leave about one solution, which is where a search is hardest.
    let mut record = run("generate 150 --by blocks --random 21400 --seed 1 --json").json();
    record["answer"] = "no solution".into();
    let ran = run_with_input("check --timeout 0.5", record.to_string());
    assert_eq!(ran.code, Some(3), "{ran:?}");
}

#[test]
fn a_benchmark_runs_from_its_prompts_to_the_accuracy_of_each_model() {
    let folder = tempfile::tempdir().unwrap();
    run_in(folder.path(), "generate 8 --count 10 --seed 1 --format prompt --output puzzles.jsonl").ok();
    let mut replies = String::new();
    for line in fs::read_to_string(folder.path().join("puzzles.jsonl")).unwrap().lines() {
        let puzzle: Value = line.parse().unwrap();
        let right = format!("<answer>{}</answer>", puzzle["solution"]);
        for (model, reply) in [("wise", &*right), ("parrot", puzzle["prompt"].as_str().unwrap())] {
            replies += &format!("{}\n", json!({"id": puzzle["id"], "model": model, "reply": reply}));
        }
    }
    fs::write(folder.path().join("replies.jsonl"), replies).unwrap();
    let check =
        |more: &str| run_in(folder.path(), &format!("check replies.jsonl --puzzle puzzles.jsonl {more}"));
    let expected = "\
wise: 10 of 10 valid, 100.0% (95% interval: 72.2% to 100.0%)
parrot: 0 of 10 valid, 0.0% (95% interval: 0.0% to 27.8%)
";
    assert_eq!(check("--group-by model").stdout, expected);
    let by_size = json!({
        "group": 8, "records": 20, "valid": 10, "invalid": 0, "empty": 0, "unreadable": 10, "unpaired": 0, "undecided": 0
    });
    assert_eq!(check("--group-by n --json").json(), by_size);
    check("--group-by colour").fails(2, "colour");
}

#[test]
fn only_the_prompt_of_a_random_puzzle_allows_no_solution() {
    let allows = |more: &str| run(&format!("generate 8 --format prompt {more}")).ok().contains("no solution");
    assert_eq!((allows(""), allows("--random 3")), (false, true));
}

#[test]
fn stored_puzzles_stay_right_beside_answers_that_count_from_1() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("answer"), "2 4 6 1 3 5").unwrap();
    for (puzzle, code) in [
        (r#"{"n": 6, "placed": [[1, 3]], "blocked": [], "solution": [1, 3, 5, 0, 2, 4], "seed": 7}"#, 0),
        (r#"{"n": 6, "placed": [[1, 3]], "blocked": [], "one_based": false}"#, 0),
        (r#"{"n": 6, "placed": [[2, 4]]}"#, 0),
        (r#"{"n": 6, "placed": [[1, 3]], "blocked": []}"#, 2),
    ] {
        fs::write(folder.path().join("puzzle"), puzzle).unwrap();
        run_in(folder.path(), "check answer --puzzle puzzle --one-based").fails(code, "");
    }
}
