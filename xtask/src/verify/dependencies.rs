//! The dependency rule: a library depends on `nqueens-board` and on no other crate of the workspace, except
//! that brute force is built on domains, ledgers on the counter, and the toolkit on the other libraries. No library
//! builds clap, and only the formats and the toolkit build serde.

use std::process::Command;

use anyhow::{Context, ensure};
use serde_json::Value;

const FRONT_ENDS: [&str; 4] = ["nqueens-cli", "nqueens-python", "nqueens-web", "xtask"];

/// Returns the breaches.
pub(super) fn check() -> anyhow::Result<Vec<String>> {
    let metadata: Value = serde_json::from_str(&cargo(&["metadata", "--format-version=1", "--no-deps"])?)?;
    let packages = metadata["packages"].as_array().context("cargo metadata lists no packages")?;
    let mut breaches: Vec<String> = Vec::new();
    for package in packages {
        let name = package["name"].as_str().context("a package has no name")?;
        if FRONT_ENDS.contains(&name) {
            continue;
        }
        // What it declares, for its tests too, and all that its users build.
        let declared = package["dependencies"].as_array().into_iter().flatten();
        let tree = cargo(&["tree", "--package", name, "--edges=normal,build", "--prefix=none"])?;
        let built = tree.lines().filter_map(|line| line.split(' ').next());
        let in_workspace = declared.filter(|entry| entry["path"].is_string());
        breaches
            .extend(breaches_of(name, in_workspace.filter_map(|entry| entry["name"].as_str()).chain(built)));
    }
    breaches.sort();
    breaches.dedup();
    Ok(breaches)
}

fn breaches_of<'a>(library: &str, dependencies: impl Iterator<Item = &'a str>) -> Vec<String> {
    let allowed = |other: &&str| match (library, *other) {
        (_, "nqueens-board") | ("nqueens-bruteforce", "nqueens-domain") => true,
        ("nqueens-toolkit", other) if other.starts_with("nqueens-") => !FRONT_ENDS.contains(&other),
        ("nqueens-formats" | "nqueens-toolkit", other) if other.starts_with("serde") => true,
        ("nqueens-ledger", "nqueens-colorsplit" | "nqueens-montecarlo") => true,
        (_, other) => {
            other == library
                || !["nqueens-", "xtask", "clap", "serde"].iter().any(|name| other.starts_with(name))
        }
    };
    dependencies
        .filter(|other| !allowed(other))
        .map(|other| format!("{library} may not depend on {other}"))
        .collect()
}

fn cargo(arguments: &[&str]) -> anyhow::Result<String> {
    let output =
        Command::new(env!("CARGO")).args(arguments).current_dir(env!("CARGO_MANIFEST_DIR")).output()?;
    ensure!(output.status.success(), "cargo {}: {}", arguments[0], String::from_utf8_lossy(&output.stderr));
    Ok(String::from_utf8(output.stdout)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn another_algorithm_clap_and_serde_are_breaches() {
        let dependencies = ["nqueens-board", "nqueens-domain", "rand", "clap_builder", "serde"];
        assert_eq!(breaches_of("nqueens-backtrack", dependencies.into_iter()).len(), 3);
        assert_eq!(breaches_of("nqueens-bruteforce", dependencies[..3].iter().copied()).len(), 0);
        assert_eq!(breaches_of("nqueens-toolkit", dependencies.into_iter()).len(), 1);
        assert_eq!(breaches_of("nqueens-complete", ["nqueens-toolkit"].into_iter()).len(), 1);
    }
}
