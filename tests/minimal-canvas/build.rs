//! Builds the page with the project's own Vite, React and React Flow.

use std::error::Error;
use std::process::Command;
use std::{env, io};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=ui");
    if env::var_os("CARGO_FEATURE_APP").is_none() {
        return Ok(());
    }
    println!("cargo::rerun-if-changed=../../package-lock.json");
    let page = format!("{}/ui", env::var("OUT_DIR")?);
    let vite = ["../../node_modules/vite/bin/vite.js", "build", "ui", "--emptyOutDir", "--outDir", &page];
    if !Command::new("node").args(vite).stdout(io::stderr()).status()?.success() {
        return Err("Vite could not build the page.".into());
    }
    println!("cargo::rustc-env=TAURI_CONFIG={}", serde_json::json!({ "build": { "frontendDist": [page] } }));
    tauri_build::build();
    Ok(())
}
