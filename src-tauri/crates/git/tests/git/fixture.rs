use std::fs;
use std::path::{Path, PathBuf};

use lectern_git::{Access, Fetched, Objects, Pasted, Places, Request, Source};
use lectern_test_servers::{GitServer, Origin};
use lectern_types::{Cancel, Limits, Progress, Result};
use tempfile::TempDir;

/// Parses where no folder can get in the way.
pub fn parse(pasted: &str) -> Result<Pasted> {
    lectern_git::parse(pasted, &Places { current: Path::new("/no/such/folder"), home: None })
}

/// A server with the repository `course/labs`, and a place for its clone. The fields say how the next pull is made.
pub struct Course {
    pub server: GitServer,
    pub origin: Origin,
    pub clone: PathBuf,
    pub url: String,
    pub branch: Option<&'static str>,
    pub trusted: String,
    pub limits: Limits,
    _data: TempDir,
}

impl Course {
    pub fn empty() -> Self {
        let (server, data) = (GitServer::start(), TempDir::new().unwrap());
        Self {
            origin: server.repo("course/labs"),
            clone: data.path().join("repos/clone"),
            url: server.url("course/labs"),
            branch: None,
            trusted: server.host(),
            limits: Limits { stall_seconds: 120, ..Limits::default() },
            server,
            _data: data,
        }
    }

    /// With one commit, which holds `README.md`.
    pub fn new() -> Self {
        let course = Self::empty();
        course.origin.commit(&[("README.md", "# Labs\n")]);
        course
    }

    pub fn pull(&self) -> Result<Fetched> {
        self.pull_with(&Cancel::default(), |_| {})
    }

    pub fn pull_with(&self, cancel: &Cancel, mut progress: impl FnMut(Progress)) -> Result<Fetched> {
        let pasted = parse(&self.url).unwrap();
        let Source::Remote(remote) = &pasted.source else { panic!("{} is a folder", self.url) };
        let request = Request {
            remote,
            branch: self.branch,
            page: pasted.page.as_ref(),
            access: Access { trusted: &[self.trusted.parse().unwrap()], ..Access::default() },
            limits: self.limits,
        };
        lectern_git::fetch(&self.clone, &request, cancel, &mut progress)
    }

    pub fn objects(&self) -> Objects {
        Objects::open(&self.clone).unwrap()
    }

    pub fn read(&self, commit: &str, path: &str) -> Result<String> {
        let objects = Objects::open(&self.clone)?;
        let entry = objects.entries(commit)?.into_iter().find(|entry| entry.path == path).unwrap();
        Ok(String::from_utf8(objects.read(entry.blob)?).unwrap())
    }

    /// Runs the real git in the clone.
    pub fn git_in_clone(&self, args: &[&str]) -> String {
        self.origin.git(&[&["--git-dir", self.clone.to_str().unwrap()], args].concat())
    }

    /// Commits enough files for a pack to have a middle.
    pub fn commit_many(&self) -> String {
        let files: Vec<_> = (0..40).map(|n| (format!("data/{n}.txt"), noise(n))).collect();
        self.origin.commit(&files.iter().map(|(path, text)| (path.as_str(), text)).collect::<Vec<_>>())
    }
}

/// Four kilobytes of text that neither compresses well nor resembles another seed's.
pub fn noise(seed: usize) -> String {
    (0..100).map(|line| format!("{}\n", lectern_git::blob_id(format!("{seed} {line}").as_bytes()))).collect()
}

/// Every file below the folder with its bytes, to show that something did or did not change.
pub fn files_below(folder: &Path) -> Vec<(PathBuf, Vec<u8>)> {
    let mut files = Vec::new();
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            files.extend(files_below(&path));
        } else {
            files.push((path.clone(), fs::read(path).unwrap()));
        }
    }
    files.sort();
    files
}
