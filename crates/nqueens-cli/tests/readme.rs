//! The `console` examples of the project's README print what it shows. `...` stands for any output.

#![cfg(unix)]

use std::process::Command;

#[test]
fn the_readme_examples_run_as_shown() {
    let folder = tempfile::tempdir().unwrap();
    let blocks = include_str!("../../../README.md").split("```console\n").skip(1);
    let examples: Vec<_> =
        blocks.flat_map(|block| block.split("```").next().unwrap().split("$ ").skip(1)).collect();
    assert!(examples.len() >= 10);
    for (command, shown) in examples.into_iter().map(|example| example.split_once('\n').unwrap()) {
        let script = format!("nqueens() {{ \"$0\" \"$@\"; }}; {command}");
        let mut shell = Command::new("bash");
        let ran =
            shell.args(["-c", &script, env!("CARGO_BIN_EXE_nqueens")]).current_dir(&folder).output().unwrap();
        assert_eq!(ran.status.code(), Some(shown.contains("invalid").into()), "{command}: {ran:?}");
        assert!(
            shown == "...\n" && !ran.stdout.is_empty() || ran.stdout == shown.as_bytes(),
            "{command}: {ran:?}"
        );
    }
}
