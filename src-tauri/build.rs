//! Builds the UI for Tauri to embed, so that `cargo build` and `cargo install` alone yield the whole app.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::{env, fs, io};

/// All that the built UI depends on, from the project's root. Not `ui` whole, where Vite and Vitest also write.
const UI_INPUTS: &[&str] = &[
    "ui/src",
    "ui/index.html",
    "ui/tsconfig.json",
    "ui/vite.config.ts",
    "icons/icon.svg",
    "package.json",
    "package-lock.json",
];

const NPM: &str = if cfg!(windows) { "npm.cmd" } else { "npm" };

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> ExitCode {
    match build_ui() {
        Ok(ui) => {
            embed(&ui);
            ExitCode::SUCCESS
        }
        Err(cause) => {
            println!("cargo::error={cause}");
            ExitCode::FAILURE
        }
    }
}

/// Builds into `OUT_DIR`, so that debug, release and clippy builds leave each other's copy alone.
fn build_ui() -> Result<PathBuf> {
    let shell = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?);
    let root = shell.parent().ok_or("The desktop crate must lie inside the project.")?;
    let ui = PathBuf::from(env::var("OUT_DIR")?).join("ui");

    for input in UI_INPUTS {
        println!("cargo::rerun-if-changed=../{input}");
    }
    if !node_modules_are_current(root) {
        npm(root, &["ci", "--include=dev", "--no-audit", "--no-fund"])?;
    }
    npm(root, &["run", "build", "--", "--outDir", &ui.to_string_lossy(), "--emptyOutDir"])?;
    Ok(ui)
}

fn embed(ui: &Path) {
    // A list of one folder, because Tauri would read a lone `C:\…` as a URL and embed nothing.
    let config = serde_json::json!({ "build": { "frontendDist": [ui] } });
    println!("cargo::rustc-env=TAURI_CONFIG={config}");
    tauri_build::build();
}

/// npm ends each install by writing its own record into `node_modules`. The Makefile applies the same test.
fn node_modules_are_current(root: &Path) -> bool {
    let modified = |file| fs::metadata(root.join(file)).and_then(|metadata| metadata.modified());
    match (modified("node_modules/.package-lock.json"), modified("package-lock.json")) {
        (Ok(installed), Ok(locked)) => installed >= locked,
        _ => false,
    }
}

fn npm(root: &Path, arguments: &[&str]) -> Result<()> {
    // Cargo reads this script's standard output as instructions, and shows its standard error on failure.
    let status = Command::new(NPM).args(arguments).current_dir(root).stdout(io::stderr()).status();
    let command = format!("npm {}", arguments.join(" "));
    Err(match status {
        Ok(status) if status.success() => return Ok(()),
        Ok(status) => format!("`{command}` failed ({status}). Its output follows."),
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => {
            "Lectern's window is built with Node.js, and `npm` was not found. \
             Install the LTS release from https://nodejs.org and build again."
                .to_owned()
        }
        Err(cause) => format!("Could not run `{command}`: {cause}."),
    }
    .into())
}
