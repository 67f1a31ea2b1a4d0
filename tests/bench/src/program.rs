//! Running a program as a user would, with its output going to a file.

use std::fs::{self, File};
use std::process::{Command, Stdio};

use lectern_app::{App, Environment};
use lectern_test_servers::GitServer;
use tempfile::TempDir;
use wait4::Wait4;

use crate::report::{Figure, time};

/// It is in no file.
pub const NO_WORD: &str = "qzxjvkwy";

pub struct Run {
    pub time: Figure,
    pub memory: Figure,
    pub output: Figure,
}

/// Panics unless the program succeeds.
pub fn run(command: &mut Command) -> Run {
    let folder = scratch();
    let [output, errors] = ["output", "errors"].map(|name| folder.path().join(name));
    let file = |path| File::create(path).expect("a file for the output");
    command.stdin(Stdio::null()).stdout(file(&output)).stderr(file(&errors));
    let (time, ended) = time(|| command.spawn().and_then(|mut child| child.wait4()));
    let ended = ended.unwrap_or_else(|cause| panic!("Could not run {command:?}: {cause}"));
    assert!(ended.status.success(), "{command:?} failed: {}", fs::read_to_string(errors).unwrap_or_default());
    let megabytes = |bytes: u64| Figure::Megabytes(bytes as f64 / 1e6);
    let written = output.metadata().expect("the output's size").len();
    Run { time, memory: megabytes(ended.rusage.maxrss), output: megabytes(written) }
}

pub fn scratch() -> TempDir {
    TempDir::with_prefix("lectern-bench-").expect("a temporary folder")
}

/// The `lectern` command that was built beside this one, with a new data folder.
pub struct Lectern {
    home: TempDir,
}

impl Lectern {
    pub fn new() -> Self {
        Self { home: scratch() }
    }

    pub fn trusting(server: &GitServer) -> Self {
        let lectern = Self::new();
        lectern.run(&["host", "trust", &server.host()]);
        lectern
    }

    pub fn run(&self, arguments: &[&str]) -> Run {
        let program = std::env::current_exe().expect("this program's path").with_file_name("lectern");
        run(Command::new(program).env("LECTERN_HOME", self.home.path()).args(arguments))
    }

    /// A search finishes the index first.
    pub fn index(&self, alias: &str) -> Run {
        self.run(&["search", alias, NO_WORD])
    }

    /// The same data folder in this process, as the window would have it.
    pub fn open(&self) -> std::sync::Arc<App> {
        let (home, extractor) = (self.home.path().to_owned(), std::env::current_exe().expect("this program's path"));
        App::open(Environment { home, extractor, ..Environment::default() }).expect("the data folder")
    }
}
