//! Timeouts and signals, where no search is there to see them.

use std::fs;
use std::path::Path;

use crate::run::*;

#[test]
fn a_timeout_ends_the_wait_on_a_pipe_that_is_never_written_or_never_read() {
    let reading =
        ["check", "convert", "merge -", "solve --puzzle -", "count --puzzle -", "list --puzzle -", "solve"];
    let writing = ["list 16", "solve 1e5 --algorithm construct"];
    let folder = tempfile::tempdir().unwrap();
    let start = |command| {
        start(
            folder.path(),
            &format!("{command} --timeout 1 {}", if reading.contains(&command) { "-o out" } else { "" }),
        )
    };
    for mut child in reading.into_iter().chain(writing).map(start).collect::<Vec<_>>() {
        // Waiting would close the input.
        let _input = child.stdin.take();
        child.wait().unwrap();
        wait(child).fails(3, "--timeout");
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

#[cfg(target_os = "linux")]
fn await_a_file(folder: &Path) {
    while fs::read_dir(folder).unwrap().count() == 0 {
        std::thread::yield_now();
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_hangup_cleans_up_and_a_signal_that_the_parent_ignores_stays_ignored() {
    let folder = tempfile::tempdir().unwrap();
    let child = start_in_shell(folder.path(), "exec env --default-signal=HUP \"$0\" list 30 -o boards");
    await_a_file(folder.path());
    signal(&child, "HUP");
    assert_eq!((wait(child).code, fs::read_dir(&folder).unwrap().count()), (Some(129), 0));

    let mut child = start_in_shell(folder.path(), "trap '' HUP INT TERM; exec \"$0\" merge - -o total");
    await_a_file(folder.path());
    ["HUP", "INT", "TERM"].iter().for_each(|name| signal(&child, name));
    std::thread::sleep(std::time::Duration::from_millis(200));
    assert!(child.try_wait().unwrap().is_none());
    wait(child).fails(2, "empty");
}
