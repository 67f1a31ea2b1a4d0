//! The folders that are clutter: by a name that only a tool gives, or by a mark that a tool leaves in or beside them.

use lectern_types::file_name;

use super::folder::Folder;
use crate::paths::after_dot;

const BUILT: &str = "dependencies or build output";
const ENVIRONMENT: &str = "an environment's packages";
const HISTORY: &str = "old copies of files";
const ENGINE: &str = "a game engine's own files";
const SETTINGS: &str = "a program's own files, and perhaps a login";

/// A folder called `build`, `dist`, `target` or `vendor` beside one of these is that project's output.
#[rustfmt::skip]
const PROJECT_FILES: &[&str] = &[
    "package.json", "pom.xml", "build.gradle", "build.gradle.kts", "build.xml", "build.sbt", "Cargo.toml", "go.mod",
    "composer.json", "Gemfile", "setup.py", "pyproject.toml", "pubspec.yaml",
];
const SOURCE_ROOTS: &[&str] = &["src", "source", "Sources", "app", "lib", "pkg", "internal", "test", "tests"];
/// The parts of a web application, which a shop divides into `admin`, `customer` and `vendor`.
const LAYERS: &[&str] = &["controllers", "routes", "models", "services", "views", "templates", "pages", "components"];
const ASSET_FOLDERS: &[&str] = &["assets", "static", "public", "resources", "www", "wwwroot", "js", "scripts"];
/// Extensions of source code that no build leaves at the top of its output, and no package manager at the top of
/// `vendor/`.
#[rustfmt::skip]
const WRITTEN: &[&str] = &[
    "java", "kt", "scala", "groovy", "clj", "go", "rs", "cs", "fs", "swift", "dart", "py", "hs", "ml", "ex", "ts", "tsx",
    "jsx", "vue", "svelte",
];
/// Extensions of source code that libraries and bundles are also made of.
const WRITTEN_OR_COPIED: &[&str] = &["js", "mjs", "c", "cc", "cpp", "h", "hpp", "php", "rb"];

/// What a folder holds, if it is clutter.
pub(super) fn holds(folder: &Folder<'_>, parent: &Folder<'_>) -> Option<&'static str> {
    let name = folder.name();
    let is_settings = (name.starts_with('.') || matches!(name, "AppData" | "Library" | "snap")) && parent.is_home();
    by_name(name)
        .or_else(|| by_marks_inside(folder))
        .or_else(|| by_marks_beside(folder, parent))
        .or(is_settings.then_some(SETTINGS))
}

#[rustfmt::skip]
fn by_name(name: &str) -> Option<&'static str> {
    match name {
        "node_modules" | "bower_components" | "jspm_packages" | "Pods" | "site-packages" | ".venv" | "venv" | ".yarn"
        | "_build" | "dist-newstyle" | ".stack-work" | "CMakeFiles" | "DerivedData" | ".gradle" | ".dart_tool" | ".next"
        | ".nuxt" | ".svelte-kit" | ".terraform" | "__pycache__" | ".ipynb_checkpoints" | ".pytest_cache"
        | ".mypy_cache" | ".ruff_cache" | ".tox" | ".nox" | ".cache" | ".parcel-cache" | ".Rproj.user" | ".idea" | ".vs"
        | "__MACOSX" | ".svn" | ".hg" | ".jj" | "__pypackages__" | ".pixi" | ".eggs" | "htmlcov" | "lcov-report"
        | ".angular" | ".expo" | ".turbo" | ".docusaurus" | ".pnpm-store" | ".quarto" | ".jekyll-cache" | "elm-stuff"
        | ".lake" | "_opam" | ".pio" | ".zig-cache" | "zig-cache" | "zig-out" | ".metals" | ".bloop" | "vcpkg_installed"
        | "xcuserdata" | ".metadata" | "third_party" | "third-party" | "thirdparty" | "3rdparty" => Some(BUILT),
        ".history" | ".lh" | "__history" | "__recovery" | ".stversions" | ".trash" | ".Trash" | ".virtual_documents" => {
            Some(HISTORY)
        }
        ".godot" | ".import" => Some(ENGINE),
        _ if name.starts_with("cmake-build-") || name.starts_with("_minted") || name.ends_with(".egg-info") => Some(BUILT),
        _ => None,
    }
}

fn by_marks_inside(folder: &Folder<'_>) -> Option<&'static str> {
    let is_built = folder.has_any(&["CACHEDIR.TAG", "meson-private/", "doxygen.css", "allclasses-index.html"])
        // A build that was run among the sources leaves its cache beside them.
        || (folder.has("CMakeCache.txt") && !folder.has("CMakeLists.txt"));
    if folder.has("conda-meta/") { Some(ENVIRONMENT) } else { is_built.then_some(BUILT) }
}

/// These names are common, so each needs its tool's mark.
fn by_marks_beside(folder: &Folder<'_>, parent: &Folder<'_>) -> Option<&'static str> {
    let name = folder.name();
    // Only the environment's own folders, since `python -m venv .` makes them among the student's files.
    let in_environment =
        matches!(name, "bin" | "lib" | "lib64" | "include" | "share" | "etc" | "Lib" | "Scripts" | "Include");
    if in_environment && parent.has_any(&["pyvenv.cfg", "conda-meta/"]) {
        return Some(ENVIRONMENT);
    }
    let is_dotnet = || parent.has_ending(&[".csproj", ".fsproj", ".vbproj"]);
    let is_unity = || parent.has("ProjectSettings/ProjectVersion.txt");
    let (is_marked, holds) = match name {
        "build" | "dist" | "target" | "vendor" => (!is_source_package(folder, parent), BUILT),
        "bin" => (is_dotnet() || parent.has(".classpath"), BUILT),
        "obj" => (is_dotnet() || is_unity(), BUILT),
        "out" => (folder.has_any(&["production/", "artifacts/", "_next/"]) || parent.has("tsconfig.json"), BUILT),
        "vendors" => {
            (parent.parts().any(|part| ASSET_FOLDERS.contains(&part)) && !is_source_package(folder, parent), BUILT)
        }
        "deps" => (parent.has("mix.exs"), BUILT),
        "_site" | "_freeze" | "_book" => (parent.has_any(&["_config.yml", "_quarto.yml", "_bookdown.yml"]), BUILT),
        "libs" => (parent.name().ends_with("_files"), BUILT),
        "lib" if parent.name() == "wwwroot" => (true, BUILT),
        "lib" | "library" => (matches!(parent.name(), "renv" | "packrat"), ENVIRONMENT),
        "Library" | "Temp" | "Logs" | "ProjectSettings" | "UserSettings" => (is_unity(), ENGINE),
        "Binaries" | "Intermediate" | "Saved" | "DerivedDataCache" => (parent.has_ending(&[".uproject"]), ENGINE),
        _ => return None,
    };
    is_marked.then_some(holds)
}

/// Whether a folder that is named like build output is a part of the student's program.
fn is_source_package(folder: &Folder<'_>, parent: &Folder<'_>) -> bool {
    let is_written =
        |file: &str, kinds: &[&str]| kinds.contains(&after_dot(file_name(file))) && !file.ends_with(".d.ts");
    let is_among_assets = parent.parts().any(|part| ASSET_FOLDERS.contains(&part));
    let mut languages = parent.parts().zip(parent.parts().skip(2));
    if languages.any(|(root, language)| root == "src" && matches!(language, "java" | "kotlin" | "scala" | "groovy"))
        || (LAYERS.contains(&parent.name()) && folder.name() == "vendor" && !is_among_assets)
        || folder.files().any(|file| !file.contains('/') && is_written(file, WRITTEN))
    {
        return true;
    }
    let among_sources =
        parent.parts().any(|part| SOURCE_ROOTS.contains(&part)) && !is_among_assets && !parent.has_any(PROJECT_FILES);
    let may_be_copied = folder.name() == "dist" || (folder.name() == "vendor" && SOURCE_ROOTS.contains(&parent.name()));
    among_sources
        && folder
            .files()
            .any(|file| is_written(file, WRITTEN) || (!may_be_copied && is_written(file, WRITTEN_OR_COPIED)))
}
