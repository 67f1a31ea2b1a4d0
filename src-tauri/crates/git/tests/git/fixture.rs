use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;
use std::{env, fs};

use lectern_git::{Access, BaseFolders, Credential, Fetched, Host, Objects, Pasted, RepoAddress, Request, Terminal};
use lectern_test_servers::{GitServer, Origin};
#[cfg(unix)]
use lectern_test_servers::{SshServer, TestKey};
use lectern_types::{Cancel, Limits, Progress, Result};
use tempfile::TempDir;

/// Parses where no folder can get in the way.
pub fn parse(pasted: &str) -> Result<Pasted> {
    lectern_git::parse(pasted, &BaseFolders { current: Path::new("/no/such/folder"), home: None })
}

/// What a pull asked the vault for.
#[derive(Debug, PartialEq)]
pub enum Wanted {
    Keys,
    Tokens { host: Host, plain_http: bool },
}

/// A server with the repository `course/labs`, and a place for its clone. The fields say how the next pull is made.
pub struct Course {
    pub server: GitServer,
    pub origin: Origin,
    pub clone: PathBuf,
    pub url: String,
    pub branch: Option<&'static str>,
    pub depth: u32,
    pub trusted: String,
    pub limits: Limits,
    pub host_keys: Vec<(Host, String)>,
    pub vault: Result<Vec<Credential>>,
    pub worked: Option<String>,
    pub terminal: Option<Terminal>,
    asked: Mutex<Vec<Wanted>>,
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
            depth: 1,
            trusted: server.host(),
            limits: Limits { stall_seconds: 120, ..Limits::default() },
            host_keys: Vec::new(),
            vault: Ok(Vec::new()),
            worked: None,
            terminal: None,
            asked: Mutex::default(),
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

    /// Reached over SSH, with the host key confirmed.
    #[cfg(unix)]
    pub fn over_ssh() -> (Self, SshServer) {
        let mut course = Self::new();
        let ssh = SshServer::serving(course.server.root());
        (course.url, course.trusted) = (ssh.url("course/labs"), ssh.host());
        course.host_keys = vec![(ssh.host().parse().unwrap(), ssh.fingerprint())];
        (course, ssh)
    }

    /// What the vault has been asked for since the last call.
    pub fn asked(&self) -> Vec<Wanted> {
        std::mem::take(&mut self.asked.lock().unwrap())
    }

    pub fn pull(&self) -> Result<Fetched> {
        self.pull_with(&Cancel::default(), |_| {})
    }

    pub fn pull_with(&self, cancel: &Cancel, mut progress: impl FnMut(Progress)) -> Result<Fetched> {
        let pasted = parse(&self.url).unwrap();
        let RepoAddress::Remote(remote) = &pasted.source else { panic!("{} is a folder", self.url) };
        let stored = |wanted| {
            self.asked.lock().unwrap().push(wanted);
            self.vault.clone()
        };
        let request = Request {
            remote,
            branch: self.branch,
            page: pasted.page.as_ref(),
            depth: self.depth,
            access: Access {
                trusted: &[self.trusted.parse().unwrap()],
                host_keys: &self.host_keys,
                keys: &|| stored(Wanted::Keys),
                tokens: &|remote| {
                    stored(Wanted::Tokens { host: remote.host().clone(), plain_http: remote.is_plain_http() })
                },
                worked: self.worked.as_deref(),
                terminal: self.terminal.as_ref(),
            },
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

#[cfg(unix)]
pub fn key(name: &str, key: &TestKey) -> Credential {
    Credential { id: format!("id-{name}"), name: name.to_owned(), user: None, secret: key.private().into() }
}

/// Its secret is `secret-<name>`.
pub fn token(name: &str) -> Credential {
    Credential { id: format!("id-{name}"), name: name.to_owned(), user: None, secret: format!("secret-{name}").into() }
}

/// Runs the named test again in a process of its own, and only there calls `test`, with that process's empty home
/// folder. Its environment holds nothing of the developer's, and `SSH_AUTH_SOCK` names `agent` in that folder.
pub fn in_own_process(name: &str, test: impl FnOnce(&Path)) {
    const HOME: &str = "LECTERN_TEST_HOME";
    if let Some(home) = env::var_os(HOME) {
        return test(Path::new(&home));
    }
    let home = TempDir::new().unwrap();
    let output = Command::new(env::current_exe().unwrap())
        .args(["--exact", name, "--nocapture"])
        .env_clear()
        .envs(env::vars_os().filter(|(name, _)| name == "PATH" || name == "SystemRoot"))
        .envs([(HOME, home.path()), ("HOME", home.path()), ("SSH_AUTH_SOCK", &home.path().join("agent"))])
        .env("GIT_CONFIG_NOSYSTEM", "1")
        .output()
        .unwrap();
    let report = String::from_utf8_lossy(&output.stdout) + String::from_utf8_lossy(&output.stderr);
    assert!(report.contains("ok. 1 passed"), "{report}");
    print!("{report}");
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
