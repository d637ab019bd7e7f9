//! `--output`, with files that are not plain and names that mislead.

use std::fs;

use crate::run::*;

#[test]
fn a_name_that_suggests_another_format_gets_a_note_and_the_same_text() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str| run_in(folder.path(), arguments);
    let grid = run("generate 8 --seed 1").ok();
    for (name, advice) in [("p.json", "--json"), ("p.PNG", "SVG"), ("p.pdf", "SVG"), ("p.fen", "--help")] {
        run(&format!("generate 8 --seed 1 -o {name}")).fails(0, "written as grid").fails(0, advice);
        assert_eq!(fs::read_to_string(folder.path().join(name)).unwrap(), grid);
    }
    for command in ["solve 8 --seed 1", "list 4", "count 4", "compare --sizes 4 -a backtrack"] {
        run(&format!("{command} -o a.json")).fails(0, "--json");
        for fitting in ["-o a.json --json", "-o a.txt", "-o a.json -q"] {
            assert_eq!(run(&format!("{command} {fitting}")).stderr, "");
        }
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
    run_in(folder.path(), &format!("count 30 --timeout 5 -o {}", "x".repeat(300))).fails(2, "cannot write");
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
