//! `bindgen MODULE FOLDER` writes the module with its JavaScript bindings. It is the one call that the page needs of
//! the `wasm-bindgen` command, at the version in `Cargo.lock` and with a fraction of that command's dependencies.

#![forbid(unsafe_code)]

use anyhow::bail;
use wasm_bindgen_cli_support::Bindgen;

fn main() -> anyhow::Result<()> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [module, folder] = &arguments[..] else { bail!("usage: bindgen MODULE FOLDER") };
    Bindgen::new()
        .input_path(module)
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_name_section(true)
        .generate(folder)
}
