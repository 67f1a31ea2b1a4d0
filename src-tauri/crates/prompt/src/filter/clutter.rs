//! What is out by default, told from a file's path and size alone.

use std::fmt;

use lectern_types::{Entry, EntryKind, Format, Unsendable};

use crate::names::{extension, file_name};

const LARGE_DATA: u64 = 100_000;
/// A document is measured by its text, once that is known.
pub(crate) const LARGE_TEXT: u64 = 1_000_000;
/// No rule brings in a larger file: it is far beyond any window, and would be held in memory.
const LARGEST: u64 = 64_000_000;

#[rustfmt::skip]
const FOLDERS: &[&str] = &[
    "node_modules", "bower_components", "jspm_packages", "vendor", "Pods", "site-packages", ".venv", "venv", ".yarn",
    "dist", "build", "target", "_build", "dist-newstyle", ".stack-work", "CMakeFiles", "cmake-build-debug",
    "cmake-build-release", "DerivedData", ".gradle", ".dart_tool", ".next", ".nuxt", ".svelte-kit", ".terraform",
    "__pycache__", ".ipynb_checkpoints", ".pytest_cache", ".mypy_cache", ".ruff_cache", ".tox", ".cache",
    ".parcel-cache", ".Rproj.user", ".idea", ".vs", "__MACOSX", ".svn", ".hg",
];

#[rustfmt::skip]
const LOCK_FILES: &[&str] = &[
    "package-lock.json", "npm-shrinkwrap.json", "pnpm-lock.yaml", "packages.lock.json", "go.sum", "go.work.sum",
    "package.resolved", ".terraform.lock.hcl",
];

#[rustfmt::skip]
const DATA: &[&str] = &[
    "csv", "tsv", "json", "jsonl", "ndjson", "geojson", "xml", "yaml", "yml", "svg", "log", "dat", "data", "arff",
    "obj", "ply", "stl", "ppm", "pgm", "fasta", "fa", "fastq",
];

#[rustfmt::skip]
const SECRET_FILES: &[&str] = &[
    ".netrc", "_netrc", ".npmrc", ".pypirc", ".pgpass", ".htpasswd",
    ".git-credentials", ".envrc", ".renviron", "credentials.json", "secrets.json", "secrets.toml", "secrets.yaml",
    "secrets.yml",
];

/// Spares reading these. Any other binary is found when it is read.
#[rustfmt::skip]
const BINARY: &[&str] = &[
    "png", "jpg", "jpeg", "gif", "webp", "avif", "heic", "bmp", "ico", "icns", "tif", "tiff", "psd", "mp3", "wav",
    "ogg", "flac", "m4a", "mp4", "mov", "avi", "mkv", "webm", "ttf", "otf", "woff", "woff2", "eot", "zip", "gz", "tgz",
    "bz2", "xz", "zst", "7z", "rar", "tar", "jar", "war", "class", "pyc", "exe", "dll", "so", "dylib", "o", "a", "wasm",
    "iso", "dmg", "sqlite", "sqlite3", "parquet", "npy", "npz", "pkl", "h5", "pt", "pth", "onnx", "safetensors", "rds",
    "rdata", "doc", "ppt", "xls", "xlsx", "odt", "odp", "ods",
];

/// Why a file is out until a rule names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clutter {
    Folder(&'static str),
    Secret,
    Lock,
    Minified,
    LargeData,
    LargeText,
}

impl fmt::Display for Clutter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Folder(name) => write!(f, "{name}/ holds dependencies or build output"),
            Self::Secret => f.write_str("may hold secrets"),
            Self::Lock => f.write_str("a lock file"),
            Self::Minified => f.write_str("a minified or map file"),
            Self::LargeData => f.write_str("a data file over 100 KB"),
            Self::LargeText => f.write_str("over 1 MB"),
        }
    }
}

/// Each thing that makes a file clutter, with the name that a rule must spell out to lift it.
pub(crate) fn causes(entry: &Entry) -> impl Iterator<Item = (Clutter, &str)> {
    let own = own_cause(entry).map(|cause| (cause, file_name(&entry.path)));
    clutter_folders(&entry.path).map(|name| (Clutter::Folder(name), name)).chain(own)
}

pub fn in_clutter_folder(path: &str) -> bool {
    clutter_folders(path).next().is_some()
}

fn clutter_folders(path: &str) -> impl Iterator<Item = &'static str> {
    let folders = path.rsplit_once('/').map_or("", |(folders, _)| folders);
    folders.split('/').filter_map(|folder| FOLDERS.iter().copied().find(|&name| name == folder))
}

fn own_cause(entry: &Entry) -> Option<Clutter> {
    let (name, extension) = (file_name(&entry.path).to_ascii_lowercase(), extension(&entry.path));
    let ends_with = |endings: &[&str]| endings.iter().any(|ending| name.ends_with(ending));
    let office_lock = name.starts_with("~$");
    if is_secret(&entry.path) {
        Some(Clutter::Secret)
    } else if ends_with(&[".lock", ".lockb", ".lockfile"]) || LOCK_FILES.contains(&name.as_str()) || office_lock {
        Some(Clutter::Lock)
    } else if ends_with(&[".min.js", ".min.mjs", ".min.css", "-min.js", ".js.map", ".mjs.map", ".css.map", ".ts.map"]) {
        Some(Clutter::Minified)
    } else if entry.size > LARGE_DATA && DATA.contains(&extension.as_str()) {
        Some(Clutter::LargeData)
    } else {
        (entry.size > LARGE_TEXT && Format::of(&entry.path) == Format::Plain).then_some(Clutter::LargeText)
    }
}

pub(crate) fn is_secret(path: &str) -> bool {
    let (name, extension) = (file_name(path).to_ascii_lowercase(), extension(path));
    let template = name.split(['.', '-', '_']).any(|part| matches!(part, "example" | "sample" | "template" | "dist"));
    let environment =
        ([".env.", ".env-", ".env_"].iter().any(|start| name.starts_with(start)) || extension == "env") && !template;
    let key = matches!(extension.as_str(), "pem" | "key" | "ppk" | "p8" | "p12" | "pfx" | "jks" | "keystore");
    let ssh_key = ["id_rsa", "id_dsa", "id_ecdsa", "id_ed25519"].iter().any(|start| name.starts_with(start))
        && extension != "pub";
    let in_folder = |folder: &str| path.split('/').any(|part| part == folder);
    let in_key_folder = (in_folder(".ssh") && extension != "pub") || in_folder(".aws") || in_folder(".gnupg");
    environment || key || ssh_key || in_key_folder || SECRET_FILES.contains(&name.as_str())
}

/// Why a file can never be sent, where that shows without reading it.
pub(crate) fn unsendable(entry: &Entry) -> Option<Unsendable> {
    match entry.kind {
        EntryKind::Symlink => Some(Unsendable::Symlink),
        EntryKind::Submodule => Some(Unsendable::Submodule),
        // A line break in a path would let it forge a marker, and no rule could name it.
        EntryKind::File if entry.path.contains(char::is_control) => Some(Unsendable::ControlCharacter),
        EntryKind::File if BINARY.contains(&extension(&entry.path).as_str()) => Some(Unsendable::Binary),
        EntryKind::File => (entry.size > LARGEST).then_some(Unsendable::TooLarge),
    }
}
