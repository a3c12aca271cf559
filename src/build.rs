//! Links the release binary statically on Linux, where the toolchain can.
//!
//! A garden of the judge's size is solved in less time than the dynamic loader needs to start the
//! process, so this takes about a quarter off a whole run. Cargo has no setting for it that spares
//! procedural macros and survives `cargo install`. So this script shadows the shared C libraries with
//! linker scripts that name their archives, and keeps those flags only if a test program built with
//! them runs. `BULBS_LINK=dynamic` turns it off.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

const ARCHIVES: &str = "GROUP(-l:libc.a -l:libm.a -l:libgcc_eh.a -l:libgcc.a)";
/// What the standard library asks the linker for.
const SHARED_LIBRARIES: [&str; 7] = ["c", "dl", "gcc_s", "m", "pthread", "rt", "util"];
const PROBE: &str = r#"fn main() {
    assert!(std::thread::spawn(|| std::panic::resume_unwind(Box::new(()))).join().is_err());
    assert!(std::fs::read_to_string("/proc/self/maps").is_ok_and(|maps| !maps.contains("/libc.")));
}"#;

fn main() {
    println!("cargo::rerun-if-changed=src/build.rs");
    println!("cargo::rerun-if-env-changed=BULBS_LINK");
    let var = |name| env::var(name).unwrap_or_default();
    let is_wanted = var("PROFILE") == "release"
        && var("TARGET") == var("HOST")
        && var("TARGET").ends_with("-linux-gnu")
        && var("CARGO_FEATURE_CLI") == "1"
        && var("CARGO_FEATURE_HIGHS").is_empty()
        && var("CARGO_ENCODED_RUSTFLAGS").is_empty()
        && var("RUSTC_LINKER").is_empty()
        && var("BULBS_LINK") != "dynamic";
    if is_wanted && let Ok(Some(flags)) = static_flags(&PathBuf::from(var("OUT_DIR")), &var("RUSTC")) {
        flags.iter().for_each(|flag| println!("cargo::rustc-link-arg-bins={flag}"));
    }
}

fn static_flags(folder: &Path, rustc: &str) -> io::Result<Option<[String; 3]>> {
    for library in SHARED_LIBRARIES {
        fs::write(folder.join(format!("lib{library}.so")), ARCHIVES)?;
    }
    let flags = ["-static".to_owned(), "-no-pie".to_owned(), format!("-L{}", folder.display())];
    let (source, program) = (folder.join("probe.rs"), folder.join("probe"));
    fs::write(&source, PROBE)?;
    let mut build = Command::new(rustc);
    build.arg(&source).arg("-o").arg(&program).args(flags.iter().map(|flag| format!("-Clink-arg={flag}")));
    let works = build.output()?.status.success() && Command::new(program).output()?.status.success();
    Ok(works.then_some(flags))
}
