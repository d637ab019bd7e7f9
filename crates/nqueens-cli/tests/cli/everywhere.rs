//! The rules that every command keeps.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;

use crate::run::*;

#[test]
fn help_ends_with_examples_and_the_manual_has_every_command() {
    let (help, manual) = (run("--help").ok(), run("man").ok());
    let commands =
        help.lines().skip_while(|&line| line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let commands: Vec<_> = commands.filter_map(|line| line.strip_prefix("  ")?.split(' ').next()).collect();
    assert!(commands.contains(&"count"));
    for command in commands.into_iter().filter(|name| !["", "help"].contains(name)) {
        let help = run(&format!("{command} --help")).ok();
        assert!(
            help.rsplit_once("Examples:").unwrap().1.contains(&format!("nqueens {command}")),
            "{command}"
        );
        assert!(manual.contains(&format!(".SH {}", command.to_uppercase())), "{command}");
    }
    assert!(run("completions bash").ok().contains("--algorithm"));
}

#[test]
fn the_minizinc_model_declares_all_that_the_data_sets() {
    let (model, data) = (run("model").ok(), run("generate 8 --seed 1 --format dzn").ok());
    let names: Vec<_> = data.lines().filter_map(|line| Some(line.split_once(" = ")?.0)).collect();
    assert_eq!(names.len(), 5);
    assert!(names.iter().all(|name| model.contains(&format!(": {name};"))), "{model}");
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let mut child = start(Path::new("."), "list 20");
    BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let ran = wait(child);
    assert_eq!((ran.code, ran.stderr.as_str()), (Some(0), ""));
}

#[test]
fn an_output_file_appears_whole_or_not_at_all() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(run_in(folder.path(), "list 4 --output boards").ok(), "");
    run_in(folder.path(), "list 20 --output boards --timeout 0.1").fails(3, "--timeout");
    assert_eq!(fs::read_to_string(folder.path().join("boards")).unwrap(), "[1, 3, 0, 2]\n[2, 0, 3, 1]\n");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    run_in(folder.path(), "count 30 --output missing/count").fails(2, "no folder");
}

#[cfg(unix)]
#[test]
fn signals_give_their_exit_codes_and_leave_no_file() {
    for (name, code) in [("INT", 130), ("TERM", 143)] {
        let folder = tempfile::tempdir().unwrap();
        // A shell's background job ignores SIGINT, and on Linux the command keeps to that.
        let reset = if cfg!(target_os = "linux") { "env --default-signal=INT,TERM" } else { "" };
        let child = start_in_shell(folder.path(), &format!("exec {reset} \"$0\" list 30 --output boards"));
        while fs::read_dir(folder.path()).unwrap().count() == 0 {
            std::thread::yield_now();
        }
        signal(&child, name);
        assert_eq!(wait(child).code, Some(code));
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
    }
}

#[test]
fn logs_go_to_standard_error_only_when_asked_for() {
    assert_eq!(run("solve 8 --seed 1").stderr, "");
    assert!(run("solve 8 --seed 1 -v").stderr.contains("INFO"));
}

#[test]
fn an_output_named_svg_gets_a_picture() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("board"), "2 4 1 3").unwrap();
    for command in ["solve 8", "generate 8", "check board", "convert board"] {
        run_in(folder.path(), &format!("{command} --output a.SVG")).ok();
        assert!(fs::read_to_string(folder.path().join("a.SVG")).unwrap().contains("<svg"), "{command}");
    }
    run_in(folder.path(), "count board").fails(2, "--puzzle");
}

#[cfg(target_os = "linux")]
#[test]
fn output_to_a_redirected_stream_keeps_what_its_file_had() {
    let (folder, script) =
        (tempfile::tempdir().unwrap(), "echo first >f; \"$0\" count 8 --output /dev/stdout >>f; cat f");
    let mut shell = std::process::Command::new("sh");
    let output =
        shell.args(["-c", script, env!("CARGO_BIN_EXE_nqueens")]).current_dir(&folder).output().unwrap();
    assert_eq!(output.stdout, b"first\n92\n");
}
