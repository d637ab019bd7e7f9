//! No output of a command may take the place of one of its inputs, or of another output.

use std::path::{Path, PathBuf};

use anyhow::ensure;
use clap::ArgMatches;
use same_file::Handle;

use super::file::resolve;

/// The options that name a file to write. Any other path among the arguments is an input, so a new one is safe.
const OUTPUTS: [&str; 5] = ["output", "answers", "chart", "tree", "plot"];

pub(crate) fn refuse_overwrites(arguments: &ArgMatches) -> anyhow::Result<()> {
    let mut paths: Vec<(&str, &PathBuf)> = Vec::new();
    for id in arguments.ids().map(clap::Id::as_str) {
        let values = arguments.try_get_many::<PathBuf>(id).ok().flatten().into_iter().flatten();
        paths.extend(values.filter(|&path| path != "-").map(|path| (id, path)));
    }
    for &(option, output) in paths.iter().filter(|(id, _)| OUTPUTS.contains(id)) {
        let (name, target) = (output.display(), plain_file(output));
        ensure!(
            target.is_none() || target != Handle::stdin().ok(),
            "--{option} would replace {name}, which is standard input. Name another file."
        );
        for &(other, path) in paths.iter().filter(|&&(id, _)| id != option) {
            let is_same = match &target {
                Some(_) => target == plain_file(path),
                // A file that is still to be made, such as a new ledger, has only its name.
                None => !output.exists() && resolve(output).is_ok_and(|it| resolve(path).ok() == Some(it)),
            };
            let is_output = OUTPUTS.contains(&other);
            ensure!(
                !(is_same && is_output),
                "--{option} and --{other} name the same file. Give each its own."
            );
            ensure!(
                !is_same,
                "--{option} would replace {name}, which this command reads. Name another file."
            );
        }
    }
    Ok(())
}

/// A device or a pipe loses nothing by a write, and opening one may block.
fn plain_file(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok())?
}
