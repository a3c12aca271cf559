//! Runs wasm-bindgen from the lock file, so that nobody has to install the command in the binding's
//! exact version.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let mut bindgen = Bindgen::new();
    bindgen
        .input_path("target/wasm32-unknown-unknown/release/binding.wasm")
        .web(true)?;
    Ok(bindgen
        .typescript(true)
        .omit_default_module_path(true)
        .remove_name_section(true)
        .generate("generated")?)
}
