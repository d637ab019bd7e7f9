//! `cargo xtask web`: the page, as one file.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, ensure};

const TARGET: &str = "wasm32-unknown-unknown";

/// Build the page, target/web/index.html. It needs Rust's wasm32-unknown-unknown target, and Node.js 20 with npm
#[derive(Debug, clap::Args)]
pub(crate) struct Args {}

pub(crate) fn run(Args {}: &Args) -> anyhow::Result<()> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent().context("xtask is in no workspace")?;
    let page = root.join("crates/nqueens-web/page");
    let builds = env::var_os("CARGO_TARGET_DIR").map_or(Ok(root.join("target")), std::path::absolute)?;
    // The one on the path, which may be an older Rust that has the target.
    let cargo = |verb: &str| {
        let mut cargo = Command::new("cargo");
        cargo.current_dir(root).env("CARGO_TARGET_DIR", &builds).env_remove("CARGO_BUILD_TARGET");
        cargo.args([verb, "--locked", "--ignore-rust-version", "--package", "nqueens-web"]);
        cargo
    };
    let npm = |arguments: &[&str]| {
        let mut npm = Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" });
        npm.current_dir(&page).args(arguments);
        npm
    };

    execute(&mut npm(&["ci", "--ignore-scripts", "--no-audit", "--no-fund"]))
        .context("the page needs Node.js 20 or later, with npm")?;
    execute(cargo("build").args(["--lib", "--profile", "page", "--target", TARGET]))
        .with_context(|| format!("the module was not built. Has `rustup target add {TARGET}` been run?"))?;
    let module: PathBuf = builds.join(TARGET).join("page/nqueens_web.wasm");
    execute(cargo("run").args(["--features", "bindgen", "--"]).arg(module).arg(page.join("bindings")))?;
    execute(&mut npm(&["run", "--silent", "build"]))
}

fn execute(command: &mut Command) -> anyhow::Result<()> {
    let program = command.get_program().display().to_string();
    let status = command.status().with_context(|| format!("cannot run {program}"))?;
    ensure!(status.success(), "{program} failed: {status}");
    Ok(())
}
