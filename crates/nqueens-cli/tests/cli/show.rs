use std::fs;

use nqueens_board::Board;
use nqueens_toolkit::Algorithm;
use serde_json::{Value, json};

use crate::run::*;

/// The result, and the steps. Every line of standard error must be one.
fn traced(arguments: &str) -> (Value, Vec<Value>) {
    let ran = run(&format!("solve {arguments} --trace --json"));
    (ran.json(), ran.stderr.lines().map(|line| serde_json::from_str(line).expect(line)).collect())
}

fn board(columns: &Value) -> Board {
    Board::from_columns(serde_json::from_value(columns.clone()).unwrap()).unwrap()
}

#[test]
fn every_trace_ends_on_the_solution_and_counts_attacks_as_the_checker_does() {
    for algorithm in Algorithm::ALL.iter().filter(|algorithm| algorithm.shows_steps()) {
        let (result, steps) = traced(&format!("4 -a {algorithm}"));
        assert_eq!(steps.last().unwrap()["columns"], result["columns"], "{algorithm}");
        for step in steps.iter().filter(|step| !step["columns"].as_array().unwrap().contains(&Value::Null)) {
            assert_eq!(
                step["attacking_pairs"],
                board(&step["columns"]).check().attacking_pairs(),
                "{algorithm}"
            );
        }
    }
}

#[test]
fn forward_checking_shows_what_each_queen_strikes_out() {
    let (_, steps) = traced("4 -a forward-checking");
    assert_eq!(steps[0]["struck"], json!([[1, 0], [1, 1], [2, 0], [2, 2], [3, 0], [3, 3]]));
    assert_eq!((&steps[1]["to"], &steps[1]["struck"]), (&json!([1, 2]), &json!([[2, 1], [2, 3], [3, 2]])));
}

#[test]
fn hill_climbing_takes_the_best_move_shown_and_is_stuck_where_none_is_better() {
    let (result, steps) = traced("12 -a hill-climbing --restarts 0 --seed 1");
    let best = |step: &Value| {
        let rows = step["attacks_after"].as_array().unwrap().iter();
        rows.flat_map(|row| row.as_array().unwrap()).filter_map(Value::as_u64).min()
    };
    assert!(steps.windows(2).all(|pair| best(&pair[0]) == pair[1]["attacking_pairs"].as_u64()));
    let last = steps.last().unwrap();
    assert!(result["status"] == "undecided" && best(last) >= result["attacking_pairs"].as_u64());
    assert_eq!((&result["best"], &result["steps"]), (&last["columns"], &last["step"]));
    let text = run("solve 12 -a hill-climbing --restarts 0 --seed 1").fails(3, "--restarts");
    assert!(text.stdout.is_empty() && text.stderr.contains(&board(&result["best"]).to_string()));
}

#[test]
fn a_plot_has_the_steps_and_restarts_of_the_run() {
    let folder = tempfile::tempdir().unwrap();
    for algorithm in ["min-conflicts", "hill-climbing", "annealing", "genetic"] {
        let run =
            run_in(folder.path(), &format!("solve 12 -a {algorithm} --seed 2 --json --plot p.svg")).json();
        let plot = fs::read_to_string(folder.path().join("p.svg")).unwrap();
        assert!(
            plot.contains(&format!("Steps: {}. Restarts: {}", run["steps"], run["restarts"])),
            "{algorithm}"
        );
    }
}

#[test]
fn a_tree_is_whole_or_is_not_written() {
    let folder = tempfile::tempdir().unwrap();
    for (arguments, mention) in [
        ("list 8 --tree t.svg", "600 nodes"),
        ("solve 17 --tree t.svg", "up to 16"),
        ("solve 4 --tree t.png", ".svg"),
        ("solve 4 --tree t.svg -a genetic", "backtrack, forward-checking, dancing-links"),
        ("solve 4 --plot t.svg -a backtrack", "hill-climbing"),
    ] {
        run_in(folder.path(), arguments).fails(2, mention);
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
    for (command, title) in [("solve", "placed: 8, solutions: 1"), ("list", "placed: 16, solutions: 2")] {
        run_in(folder.path(), &format!("{command} 4 --tree t.svg")).ok();
        assert!(fs::read_to_string(folder.path().join("t.svg")).unwrap().contains(title), "{command}");
    }
}

/// `script` lends the command a terminal. A test run in the background would hand down an ignored SIGINT.
#[cfg(target_os = "linux")]
#[test]
fn the_keys_steer_the_animation_and_the_terminal_is_restored() {
    use std::io::{Read, Write};

    const ARROWS: [&str; 4] = ["\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"];
    let ([up, down, right, left], folder) = (ARROWS, tempfile::tempdir().unwrap());
    for (last_key, ending) in [("q", "[1, 3, 0, 2]\r\nexit 0"), ("\x03", "interrupted\r\nexit 130")] {
        let script = r#"NQUEENS=$0 SHELL=/bin/sh script -qc 'stty cols 80 rows 24
            env --default-signal=INT "$NQUEENS" solve 4 -a forward-checking -f list --animate --delay 40 --timeout 600
            echo exit $?; stty -a' /dev/null"#;
        let mut child = start_in_shell(folder.path(), script);
        let (mut keys, mut screen) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
        // Each key draws one frame, which ends by clearing what is below it.
        for (key, step, space, speed) in [
            ("", 1, "pauses", "40.0 s"),
            (" ", 1, "plays", "40.0 s"),
            (left, 1, "plays", "40.0 s"),
            (right, 2, "plays", "40.0 s"),
            (right, 3, "plays", "40.0 s"),
            (left, 2, "plays", "40.0 s"),
            (up, 2, "plays", "20.0 s"),
            (down, 2, "plays", "40.0 s"),
            (" ", 2, "pauses", "40.0 s"),
            (right, 3, "plays", "40.0 s"),
        ] {
            keys.write_all(key.as_bytes()).unwrap();
            let (mut frame, mut byte) = (Vec::new(), [0]);
            while !frame.ends_with(b"\x1b[J") && screen.read_exact(&mut byte).is_ok() {
                frame.extend(byte);
            }
            let frame = String::from_utf8(frame).unwrap();
            let wanted = [format!("step {step}:"), format!("space {space}"), format!("({speed})")];
            assert!(wanted.iter().all(|words| frame.contains(words)), "after {key:?}: {frame:?}");
        }
        keys.write_all(last_key.as_bytes()).unwrap();
        let mut rest = String::new();
        screen.read_to_string(&mut rest).unwrap();
        child.wait().unwrap();
        let (_, after) = rest.split_once("\x1b[?1049l").expect(&rest);
        assert!(after.contains(ending) && after.contains(" icanon"), "{after:?}");
    }
}
