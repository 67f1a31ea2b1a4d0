//! What a file's name and size say of it, and the files beside it.

use lectern_types::{Entry, EntryKind, Format, Unsendable};

use super::Clutter;
use super::content::LARGE_TEXT;
use super::folder::Folder;
use super::secret_files::{is_secret, is_secret_name};
use crate::paths::after_dot;

const LARGE_DATA: u64 = 100_000;
/// No rule brings in a larger file: it is far beyond any window, and would be held in memory.
const LARGEST: u64 = 64_000_000;

/// `lower` is the file's `name` in lower case.
pub(super) fn cause(entry: &Entry, name: &str, lower: &str, folder: &Folder<'_>) -> Option<Clutter> {
    let extension = after_dot(lower);
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    let in_home = || name.starts_with('.') && folder.is_home();
    if is_secret_name(lower, folder.path) || (folder.is_guarded && is_secret(&entry.path)) || in_home() {
        Some(Clutter::Secret)
    } else if is_lock_file(lower, extension, folder) {
        Some(Clutter::Lock)
    } else if is_minified(lower, extension) {
        Some(Clutter::Minified)
    } else if is_a_build_tools(lower) {
        Some(Clutter::BuildTool)
    } else if is_left_by_latex(stem, extension, folder) {
        Some(Clutter::Latex)
    } else if is_an_engines(stem, extension, folder) {
        Some(Clutter::Engine)
    } else if is_backup(lower, stem, extension, folder) {
        Some(Clutter::Backup)
    } else if (entry.size > LARGE_DATA && is_data(extension))
        || (entry.size > LARGE_TEXT && Format::of(lower) == Format::Workbook)
    {
        Some(Clutter::LargeData)
    } else {
        (entry.size > LARGE_TEXT && Format::of(&entry.path) == Format::Plain).then_some(Clutter::LargeText)
    }
}

#[rustfmt::skip]
fn is_lock_file(name: &str, extension: &str, folder: &Folder<'_>) -> bool {
    let is_marked = match extension {
        "lock" | "lockb" | "lockfile" | "locked" => true,
        "json" | "yaml" | "yml" | "hcl" => [".lock.", "-lock."].iter().any(|it| name[..name.len() - extension.len()].ends_with(it)),
        "toml" if name.starts_with("manifest") || name.starts_with("juliamanifest") => {
            folder.has_any(&["Project.toml", "JuliaProject.toml", "gleam.toml"])
        }
        "toml" => name.starts_with("pylock."),
        _ => false,
    };
    // Office and LibreOffice lock an open document.
    is_marked || name.starts_with("~$") || name.starts_with(".~lock.") || matches!(
        name,
        "npm-shrinkwrap.json" | "go.sum" | "go.work.sum" | "package.resolved" | "cartfile.resolved"
            | "cabal.project.freeze" | "lake-manifest.json"
    )
}

fn is_minified(name: &str, extension: &str) -> bool {
    let endings = [".min.js", ".min.mjs", ".min.css", "-min.js", ".js.map", ".mjs.map", ".css.map", ".ts.map"];
    matches!(extension, "js" | "mjs" | "css" | "map") && endings.iter().any(|ending| name.ends_with(ending))
}

#[rustfmt::skip]
fn is_a_build_tools(name: &str) -> bool {
    matches!(
        name,
        "gradlew" | "gradlew.bat" | "mvnw" | "mvnw.cmd" | "project.pbxproj" | "cmakecache.txt" | "cmake_install.cmake"
            | "compile_commands.json" | "config.status" | "aclocal.m4" | "ltmain.sh" | ".pnp.cjs" | "pyvenv.cfg"
    )
}

#[rustfmt::skip]
fn is_left_by_latex(stem: &str, extension: &str, folder: &Folder<'_>) -> bool {
    let beside_its_source = |stem: &str| ["tex", "aux", "fls"].iter().any(|other| folder.has(&format!("{stem}.{other}")));
    match extension {
        "aux" | "fls" | "fdb_latexmk" | "synctex" | "bcf" | "blg" => true,
        // A program's log, or a test's expected output, has these endings too.
        "log" | "out" | "toc" | "lof" | "lot" | "loa" | "lol" | "bbl" | "nav" | "snm" | "vrb" | "idx" | "ind" | "ilg"
        | "glo" | "gls" | "glg" | "acn" | "acr" | "alg" | "ist" | "tdo" | "thm" | "brf" => beside_its_source(stem),
        "xml" => stem.strip_suffix(".run").is_some_and(beside_its_source),
        _ => false,
    }
}

/// Unity's and Godot's notes on each asset, and the scenes and assets that Unity's editor writes.
#[rustfmt::skip]
fn is_an_engines(stem: &str, extension: &str, folder: &Folder<'_>) -> bool {
    let among_assets = || folder.parts().any(|part| part == "Assets");
    match extension {
        "meta" => among_assets() || folder.has(stem) || folder.has(&format!("{stem}/")),
        "import" | "uid" => stem.contains('.'),
        "unity" | "prefab" => true,
        "asset" | "mat" | "anim" | "controller" | "physicmaterial" | "lighting" | "mixer" => {
            among_assets() || folder.has(&format!("{stem}.{extension}.meta"))
        }
        _ => false,
    }
}

fn is_backup(name: &str, stem: &str, extension: &str, folder: &Folder<'_>) -> bool {
    let is_autosave = name.len() > 2 && name.starts_with('#') && name.ends_with('#');
    let is_copy = matches!(extension, "bak" | "orig" | "old" | "save" | "rej") && folder.has(stem);
    is_autosave || is_copy || name.ends_with('~') || matches!(extension, "swp" | "swo" | "asv")
}

#[rustfmt::skip]
fn is_data(extension: &str) -> bool {
    matches!(
        extension,
        "csv" | "tsv" | "json" | "jsonl" | "ndjson" | "geojson" | "xml" | "yaml" | "yml" | "svg" | "log" | "dat" | "data"
            | "arff" | "obj" | "ply" | "stl" | "ppm" | "pgm" | "fasta" | "fa" | "fastq" | "tscn" | "tres"
    )
}

/// Extensions that are taken for binary without reading the file. Any other binary is found when it is read.
#[rustfmt::skip]
fn is_binary(extension: &str) -> bool {
    matches!(
        extension,
        "png" | "jpg" | "jpeg" | "gif" | "webp" | "avif" | "heic" | "bmp" | "ico" | "icns" | "tif" | "tiff" | "psd" | "mp3"
            | "wav" | "ogg" | "flac" | "m4a" | "mp4" | "mov" | "avi" | "mkv" | "webm" | "ttf" | "otf" | "woff" | "woff2"
            | "eot" | "zip" | "gz" | "tgz" | "bz2" | "xz" | "zst" | "7z" | "rar" | "tar" | "jar" | "war" | "class" | "pyc"
            | "exe" | "dll" | "so" | "dylib" | "o" | "a" | "wasm" | "iso" | "dmg" | "sqlite" | "sqlite3" | "parquet"
            | "npy" | "npz" | "pkl" | "h5" | "pt" | "pth" | "onnx" | "safetensors" | "rds" | "rdata" | "doc" | "ppt"
            | "odt" | "odp"
    )
}

/// Why a file can never be sent, where that shows without reading it. `name` is in lower case.
pub(super) fn unsendable(entry: &Entry, name: &str) -> Option<Unsendable> {
    // The bytes are tried first, all of them, which the compiler does many at a time.
    let is_plain = entry.path.bytes().fold(true, |plain, byte| plain & matches!(byte, b' '..=b'~'));
    match entry.kind {
        EntryKind::Symlink => Some(Unsendable::Symlink),
        EntryKind::Submodule => Some(Unsendable::Submodule),
        EntryKind::Withheld(why) => Some(why),
        // A line break in a path would let it forge a marker, and no rule could name it.
        EntryKind::File if !is_plain && entry.path.contains(char::is_control) => Some(Unsendable::ControlCharacter),
        EntryKind::File if is_binary(after_dot(name)) => Some(Unsendable::Binary),
        EntryKind::File => (entry.size > LARGEST).then_some(Unsendable::TooLarge),
    }
}
