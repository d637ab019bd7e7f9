//! `cargo xtask verify`.

mod agreement;
mod dependencies;
mod entrants;

/// Run the algorithms against each other, and enforce the dependency rule
#[derive(Debug, clap::Args)]
pub(crate) struct Args {}

/// Returns the faults that it found.
pub(crate) fn run(_: &Args) -> anyhow::Result<Vec<String>> {
    let mut faults = agreement::check(&entrants::all());
    faults.extend(dependencies::check()?);
    if faults.is_empty() {
        println!("\nAll algorithms agree, and every crate keeps the dependency rule.");
    }
    Ok(faults)
}
