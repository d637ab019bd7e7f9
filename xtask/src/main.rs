//! `cargo xtask`: the work that spans crates.

#![forbid(unsafe_code)]

mod bench;
mod verify;
mod web;

use std::process::ExitCode;

use clap::Parser;

/// Checks and benchmarks across the nqueens crates
#[derive(Debug, Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    Verify(verify::Args),
    Bench(bench::Args),
    Web(web::Args),
}

fn main() -> ExitCode {
    let faults = match Task::parse() {
        Task::Verify(args) => verify::run(&args),
        Task::Bench(args) => bench::run(&args).map(|()| Vec::new()),
        Task::Web(args) => web::run(&args).map(|()| Vec::new()),
    };
    ExitCode::from(conclude(faults))
}

/// 1 if a check found a fault, and 2 if it could not be run.
fn conclude(faults: anyhow::Result<Vec<String>>) -> u8 {
    match faults {
        Ok(faults) => {
            faults.iter().for_each(|fault| eprintln!("FAILED: {fault}"));
            u8::from(!faults.is_empty())
        }
        Err(error) => {
            eprintln!("error: {error:#}");
            2
        }
    }
}
