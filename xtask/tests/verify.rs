//! `cargo xtask verify`, in the build that the other tests use.

use std::process::Command;

#[test]
fn all_algorithms_agree_and_every_crate_keeps_the_dependency_rule() {
    let ran = Command::new(env!("CARGO_BIN_EXE_xtask")).arg("verify").output().unwrap();
    let [table, faults] = [&ran.stdout, &ran.stderr].map(|text| String::from_utf8_lossy(text));
    assert!(ran.status.success() && table.contains("All algorithms agree"), "{table}{faults}");
}
