//! The `console` examples of the README and of the lecture print what they show. `...` stands for any output.

#![cfg(unix)]

use std::process::Command;

#[test]
fn the_readme_examples_run_as_shown() {
    run_examples(include_str!("../../../README.md"), "");
}

#[test]
fn the_lecture_runs_as_shown() {
    run_examples(include_str!("../../../docs/teaching.md"), "exec 2>&1;");
}

fn run_examples(page: &str, preamble: &str) {
    let folder = tempfile::tempdir().unwrap();
    let blocks = page.split("```console\n").skip(1);
    let examples: Vec<_> =
        blocks.flat_map(|block| block.split("```").next().unwrap().split("$ ").skip(1)).collect();
    assert!(examples.len() >= 10);
    for (command, shown) in examples.into_iter().map(|example| example.split_once('\n').unwrap()) {
        let script = format!("nqueens() {{ \"$0\" \"$@\"; }}; {preamble} {command}");
        let mut shell = Command::new("bash");
        let ran =
            shell.args(["-c", &script, env!("CARGO_BIN_EXE_nqueens")]).current_dir(&folder).output().unwrap();
        let code = if shown.contains("undecided:") { 3 } else { shown.contains("invalid").into() };
        assert_eq!(ran.status.code(), Some(code), "{command}: {ran:?}");
        assert!(matches(shown, &String::from_utf8_lossy(&ran.stdout)), "{command}: {ran:?}");
    }
}

/// Where something is left out, the widths of columns may vary too.
fn matches(shown: &str, printed: &str) -> bool {
    let words = |text: &str| format!(" {} ", text.split_whitespace().collect::<Vec<_>>().join(" "));
    let (parts, text): (Vec<String>, String) = (shown.split("...").map(words).collect(), words(printed));
    let [first, between @ .., last] = &parts[..] else { return shown == printed };
    let rest = text.strip_prefix(first.trim_end());
    let rest = between.iter().fold(rest, |rest, part| Some(rest?.split_once(part.trim_end())?.1));
    !printed.is_empty() && rest.is_some_and(|rest| rest.ends_with(last.trim_start()))
}
