//! What is out by default, told from a file's path and size alone.

use std::fmt;

use lectern_types::{Entry, EntryKind, Format, Unsendable};

use crate::paths::{after_dot, by_folder, file_name, lowered};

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

const KEY_FOLDERS: &[&str] = &[".ssh", ".aws", ".gnupg"];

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

/// What a file is, whatever the rules.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Nature {
    Ordinary,
    Clutter,
    Never(Unsendable),
}

pub(crate) fn natures(entries: &[Entry]) -> Vec<Nature> {
    let judge = |folder: &str| (in_clutter_folder(folder), is_key_folder(folder));
    let folders = by_folder(entries.iter().map(|entry| entry.path.as_str()), judge);
    let nature = |(entry, ((in_clutter, among_keys), name)): (&Entry, ((bool, bool), &str))| {
        let name = lowered(name);
        match unsendable(entry, after_dot(&name)) {
            Some(why) => Nature::Never(why),
            None if in_clutter || own_cause(entry, &name, among_keys).is_some() => Nature::Clutter,
            None => Nature::Ordinary,
        }
    };
    entries.iter().zip(folders).map(nature).collect()
}

/// Each thing that makes a file clutter, with the name that a rule must spell out to lift it.
pub(crate) fn causes(entry: &Entry) -> impl Iterator<Item = (Clutter, &str)> {
    let name = file_name(&entry.path);
    let own = std::iter::once_with(move || own_cause(entry, &lowered(name), is_key_folder(&entry.path)));
    let own = own.flatten().map(move |cause| (cause, name));
    clutter_folders(&entry.path).map(|name| (Clutter::Folder(name), name)).chain(own)
}

pub fn in_clutter_folder(path: &str) -> bool {
    clutter_folders(path).next().is_some()
}

fn clutter_folders(path: &str) -> impl Iterator<Item = &'static str> {
    let folders = path.rsplit_once('/').map_or("", |(folders, _)| folders);
    folders.split('/').filter_map(|folder| FOLDERS.iter().copied().find(|&name| name == folder))
}

/// `name` is the file's, in lower case.
fn own_cause(entry: &Entry, name: &str, among_keys: bool) -> Option<Clutter> {
    let (extension, ends_with) = (after_dot(name), |endings: &[&str]| endings.iter().any(|end| name.ends_with(end)));
    let office_lock = name.starts_with("~$");
    if is_secret_name(name) || (among_keys && is_secret(&entry.path)) {
        Some(Clutter::Secret)
    } else if matches!(extension, "lock" | "lockb" | "lockfile") || LOCK_FILES.contains(&name) || office_lock {
        Some(Clutter::Lock)
    } else if ends_with(&[".min.js", ".min.mjs", ".min.css", "-min.js", ".js.map", ".mjs.map", ".css.map", ".ts.map"]) {
        Some(Clutter::Minified)
    } else if entry.size > LARGE_DATA && DATA.contains(&extension) {
        Some(Clutter::LargeData)
    } else {
        (entry.size > LARGE_TEXT && Format::of(&entry.path) == Format::Plain).then_some(Clutter::LargeText)
    }
}

pub(crate) fn is_secret(path: &str) -> bool {
    let name = lowered(file_name(path));
    let guarded = |part: &str| KEY_FOLDERS.contains(&part) && (part != ".ssh" || after_dot(&name) != "pub");
    is_secret_name(&name) || path.split('/').any(guarded)
}

fn is_key_folder(path: &str) -> bool {
    path.split('/').any(|part| KEY_FOLDERS.contains(&part))
}

fn is_secret_name(name: &str) -> bool {
    let (extension, starts_with) = (after_dot(name), |starts: &[&str]| starts.iter().any(|it| name.starts_with(it)));
    let template = |part: &str| matches!(part, "example" | "sample" | "template" | "dist");
    let environment =
        (starts_with(&[".env.", ".env-", ".env_"]) || extension == "env") && !name.split(['.', '-', '_']).any(template);
    let key = matches!(extension, "pem" | "key" | "ppk" | "p8" | "p12" | "pfx" | "jks" | "keystore");
    let ssh_key = starts_with(&["id_rsa", "id_dsa", "id_ecdsa", "id_ed25519"]) && extension != "pub";
    environment || key || ssh_key || SECRET_FILES.contains(&name) || KEY_FOLDERS.contains(&name)
}

/// Why a file can never be sent, where that shows without reading it.
fn unsendable(entry: &Entry, extension: &str) -> Option<Unsendable> {
    // The bytes are tried first, all of them, which the compiler does many at a time.
    let is_plain = entry.path.bytes().fold(true, |plain, byte| plain & matches!(byte, b' '..=b'~'));
    match entry.kind {
        EntryKind::Symlink => Some(Unsendable::Symlink),
        EntryKind::Submodule => Some(Unsendable::Submodule),
        // A line break in a path would let it forge a marker, and no rule could name it.
        EntryKind::File if !is_plain && entry.path.contains(char::is_control) => Some(Unsendable::ControlCharacter),
        EntryKind::File if BINARY.contains(&extension) => Some(Unsendable::Binary),
        EntryKind::File => (entry.size > LARGEST).then_some(Unsendable::TooLarge),
    }
}
