//! `--output`, with files that are not plain and names that mislead.

use std::fs;

use crate::run::*;

#[test]
fn an_ending_chooses_the_format_unless_an_option_does() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("board"), "2 4 1 3").unwrap();
    let written = |command: &str, name: &str| {
        run_in(folder.path(), &format!("{command} -o {name}")).ok();
        fs::read_to_string(folder.path().join(name)).unwrap()
    };
    let endings = ["json", "jsonl", "csv", "dzn", "param", "cnf", "SVG", "txt", "png"];
    for (ending, format) in
        endings.into_iter().zip(["json", "json", "csv", "dzn", "param", "dimacs", "svg", "grid", "grid"])
    {
        let asked = run(&format!("generate 8 --seed 1 --format {format}")).ok();
        assert_eq!(written("generate 8 --seed 1", &format!("p.{ending}")), asked, "{ending}");
    }
    for command in [
        "solve 4",
        "list 4 --limit 1",
        "sample 4",
        "count 4",
        "check board",
        "convert board",
        "slurm 4 --shards 1 --dir d",
    ] {
        assert_eq!(
            serde_json::from_str::<serde_json::Value>(&written(command, "a.json")).unwrap()["n"],
            4,
            "{command}"
        );
    }
    assert_eq!(written("list 4", "a.csv"), "n,columns\n4,\"[1,3,0,2]\"\n4,\"[2,0,3,1]\"\n");
    assert_eq!(run_in(folder.path(), "check a.csv").ok().lines().count(), 2);
    assert!(written("count 8", "a.csv").starts_with("n,count,unique,"));
    assert!(written("compare --sizes 4 -a backtrack", "a.csv").starts_with("algorithm,n,"));
    assert_eq!(written("list 4 --limit 1 --format list", "a.json"), "[1, 3, 0, 2]\n");
    run_in(folder.path(), "solve 8 -o a.png").fails(0, "writes no png");
    for arguments in ["count 30 -o b.svg", "solve 8 -o b.cnf", "convert board -o b.csv"] {
        run_in(folder.path(), arguments).fails(2, "another ending");
    }
}

#[test]
fn no_command_writes_over_a_file_that_it_reads_under_any_name() {
    let (folder, puzzle) = (tempfile::tempdir().unwrap(), "_ Q _ _\n_ _ _ _\n_ _ _ _\n_ _ _ _\n");
    let path = folder.path().join("p");
    fs::write(&path, puzzle).unwrap();
    fs::hard_link(&path, folder.path().join("twin")).unwrap();
    let readers =
        ["solve --puzzle", "list --puzzle", "count --puzzle", "sample --puzzle", "check", "check --puzzle"];
    for reader in readers.into_iter().chain(["convert", "convert --puzzle", "merge", "count 8 --ledger"]) {
        for output in ["p", "./p", "twin"] {
            run_in(folder.path(), &format!("{reader} p -o {output}")).fails(2, "would replace");
        }
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_nqueens"));
        command.args(reader.split(' ')).args(["-", "-o", "p"]).current_dir(&folder);
        let ran = command.stdin(fs::File::open(&path).unwrap()).output().unwrap();
        assert!(
            String::from_utf8_lossy(&ran.stderr).contains("which is standard input"),
            "{reader}: {ran:?}"
        );
    }
    assert_eq!(fs::read_to_string(&path).unwrap(), puzzle);
}

#[cfg(target_os = "linux")]
#[test]
fn puzzles_and_their_answers_are_both_written_or_neither() {
    let folder = tempfile::tempdir().unwrap();
    let (kept, full) = (folder.path().join("kept"), folder.path().join("full.svg"));
    std::os::unix::fs::symlink("/dev/full", full).unwrap();
    fs::write(&kept, "old").unwrap();
    for files in ["-o kept --answers full.svg", "-o full.svg --answers kept"] {
        run_in(folder.path(), &format!("generate 8 --count 2 {files}")).fails(2, "cannot write full.svg");
        assert_eq!(
            (fs::read_to_string(&kept).unwrap().as_str(), fs::read_dir(&folder).unwrap().count()),
            ("old", 2)
        );
    }
}

#[test]
fn a_read_only_file_is_refused_before_the_work() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("kept");
    fs::write(&path, "old").unwrap();
    let mut permissions = fs::metadata(&path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    run_in(folder.path(), "count 30 -o kept").fails(2, "read-only");
    run_in(folder.path(), "count 30 -o new/").fails(2, "cannot write new/");
    assert_eq!(fs::read_to_string(&path).unwrap(), "old");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_name_that_is_too_long_is_refused_before_the_work() {
    let folder = tempfile::tempdir().unwrap();
    run_in(folder.path(), &format!("count 30 -o {}", "x".repeat(300))).fails(2, "cannot write");
}

#[cfg(unix)]
#[test]
fn a_folder_that_takes_no_draft_is_named_as_the_cause() {
    use std::os::unix::fs::PermissionsExt;

    let folder = tempfile::tempdir().unwrap();
    let set_mode = |mode| fs::set_permissions(&folder, fs::Permissions::from_mode(mode)).unwrap();
    fs::write(folder.path().join("old"), "old").unwrap();
    set_mode(0o555);
    // Permissions do not bind root.
    if fs::write(folder.path().join("probe"), "").is_err() {
        run_in(folder.path(), "count 30 -o new").fails(2, "no file may be made in");
        run_in(folder.path(), "count 30 -o old").fails(2, "> FILE");
    }
    set_mode(0o755);
}

#[cfg(unix)]
#[test]
fn a_link_is_written_through_though_it_leads_nowhere_yet() {
    let folder = tempfile::tempdir().unwrap();
    for (link, target) in [("first", "second"), ("second", "count"), ("circle", "circle")] {
        std::os::unix::fs::symlink(target, folder.path().join(link)).unwrap();
    }
    run_in(folder.path(), "count 8 -o first").ok();
    assert_eq!(fs::read_to_string(folder.path().join("count")).unwrap(), "92\n");
    run_in(folder.path(), "count 8 -o circle").fails(2, "circle");
    assert!(["first", "second", "circle"].iter().all(|link| folder.path().join(link).is_symlink()));
}

#[cfg(target_os = "linux")]
#[test]
fn text_through_a_standard_stream_stays_between_what_others_write_to_it() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["/dev/stdout", "/dev/fd/1", "/dev/stderr", "link"] {
        let script =
            format!("ln -sf /dev/stdout link; (echo a; \"$0\" count 8 -o {name}; echo b) >f 2>&1; cat f");
        let mut shell = std::process::Command::new("sh");
        let ran = shell.args(["-c", &script, env!("CARGO_BIN_EXE_nqueens")]).current_dir(&folder).output();
        assert_eq!(ran.unwrap().stdout, b"a\n92\nb\n", "{name}");
    }
}
