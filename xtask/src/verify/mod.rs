//! `cargo xtask verify`.

mod agreement;
mod csplib;
mod dependencies;
mod entrants;
mod montecarlo;

use std::path::PathBuf;

/// Run the algorithms against each other, and enforce the dependency rule
#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// Also decide the CSPLib instances that DIR/answers.tsv lists
    #[arg(long, value_name = "DIR")]
    csplib: Option<PathBuf>,
}

/// Returns the faults that it found.
pub(crate) fn run(args: &Args) -> anyhow::Result<Vec<String>> {
    let mut faults = agreement::check(&entrants::all());
    faults.extend(montecarlo::check()?);
    faults.extend(dependencies::check()?);
    if let Some(folder) = &args.csplib {
        faults.extend(csplib::check(folder)?);
    }
    if faults.is_empty() {
        println!("\nAll algorithms agree, and every crate keeps the dependency rule.");
    }
    Ok(faults)
}
