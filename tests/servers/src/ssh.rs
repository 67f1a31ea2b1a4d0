//! Serves repositories with the real `sshd`, the way a code host does.
//!
//! Each connection gets an `sshd -i` of its own. So there is no daemon to outlive a killed test, no race for the port,
//! and a change of keys holds from the next connection on.

use std::env;
use std::fs::{self, OpenOptions};
use std::io::Write;
use std::net::TcpStream;
use std::os::fd::OwnedFd;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Arc, Mutex};

use tempfile::TempDir;

use crate::listener::Listener;
use crate::packets::error_packet;
use crate::process::{Process, run};
use crate::{KeyKind, Origin, TestKey, lock};

/// Takes `git-upload-pack '/course/labs.git'` to the repository `course/labs` below the folder in `$1`.
const SERVE: &str = r#"
name=${SSH_ORIGINAL_COMMAND#"git-upload-pack '"}
name=${name%"'"}
repository=$1/${name%.git}
[ -d "$repository/.git" ] || { echo "ERROR: Repository not found." >&2; exit 1; }
GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1 PATH=$2 exec git upload-pack "$repository"
"#;

pub struct SshServer {
    listener: Listener,
    sessions: Arc<Mutex<Vec<Process>>>,
    host_keys: Mutex<Vec<TestKey>>,
    user: String,
    root: PathBuf,
    folder: TempDir,
}

impl SshServer {
    pub fn start() -> Self {
        Self::start_in(None)
    }

    /// Serves the repositories in this folder, such as a [`GitServer::root`](crate::GitServer::root).
    pub fn serving(root: &Path) -> Self {
        Self::start_in(Some(root))
    }

    fn start_in(root: Option<&Path>) -> Self {
        // Only root's sshd needs this folder, and only root may make it.
        let _ = fs::create_dir_all("/run/sshd");
        let folder = TempDir::with_prefix("lectern-ssh-server-").expect("a temporary folder");
        fs::write(folder.path().join("serve"), SERVE).expect("a writable folder");
        let root = root.map_or_else(|| folder.path().join("repositories"), Path::to_owned);

        let sessions = Arc::new(Mutex::new(Vec::new()));
        let (sshd, path, shared) = (find_sshd(), folder.path().to_owned(), sessions.clone());
        let listener = Listener::start(move |stream, _| {
            let mut sessions = lock(&shared);
            sessions.push(session(&sshd, &path, stream));
        });
        let server = Self { listener, sessions, host_keys: Mutex::default(), user: user_name(), root, folder };
        server.change_host_key();
        server
    }

    /// `127.0.0.1:port`
    pub fn host(&self) -> String {
        self.listener.address().to_string()
    }

    /// What comes before a repository's name in its address.
    pub fn url_prefix(&self) -> String {
        format!("ssh://{}@{}/", self.user, self.host())
    }

    pub fn url(&self, name: &str) -> String {
        format!("{}{name}.git", self.url_prefix())
    }

    /// The repository behind `url(name)`, which is made on first use.
    pub fn repo(&self, name: &str) -> Origin {
        Origin::at(self.root.join(name))
    }

    /// Of the Ed25519 host key, which a client that knows none of them is shown.
    pub fn fingerprint(&self) -> String {
        lock(&self.host_keys)[0].fingerprint()
    }

    /// For the Ed25519 host key.
    pub fn known_hosts_line(&self) -> String {
        self.line_for(&lock(&self.host_keys)[0])
    }

    /// Gives the server one more host key. Returns its fingerprint and its line for `known_hosts`.
    pub fn add_host_key(&self, kind: KeyKind) -> (String, String) {
        let key = TestKey::generate(kind);
        let shown = (key.fingerprint(), self.line_for(&key));
        lock(&self.host_keys).push(key);
        self.write_config();
        shown
    }

    /// Replaces all the host keys with a new Ed25519 one.
    pub fn change_host_key(&self) {
        *lock(&self.host_keys) = vec![TestKey::generate(KeyKind::Ed25519)];
        self.write_config();
    }

    /// Lets the key read every repository.
    pub fn authorize(&self, public_key: &str) {
        let (script, path) = (self.folder.path().join("serve"), env::var("PATH").unwrap_or_default());
        self.admit(public_key, &format!("sh '{}' '{}' '{path}'", script.display(), self.root.display()));
    }

    /// Lets the key log in and find nothing, as GitHub does with another repository's deploy key.
    pub fn authorize_for_another_repository(&self, public_key: &str) {
        self.turn_away(public_key, "ERROR: Repository not found.");
    }

    /// Lets the key log in, only to be told this. The words must hold no quotes.
    pub fn turn_away(&self, public_key: &str, words: &str) {
        self.admit(public_key, &format!("echo '{words}' >&2; exit 1"));
    }

    /// As [`turn_away`](Self::turn_away), but in git's own packet for errors, as Bitbucket Data Center does.
    pub fn turn_away_in_a_packet(&self, public_key: &str, words: &str) {
        self.admit(public_key, &format!("printf %s '{}'", error_packet(words)));
    }

    pub fn connections(&self) -> usize {
        lock(&self.sessions).len()
    }

    /// How many keys clients have offered so far, accepted or not.
    pub fn keys_offered(&self) -> usize {
        let log = fs::read_to_string(self.folder.path().join("log")).unwrap_or_default();
        log.matches("Failed publickey").count() + log.matches("Accepted publickey").count()
    }

    fn admit(&self, public_key: &str, command: &str) {
        let file = OpenOptions::new().create(true).append(true).open(self.folder.path().join("authorized_keys"));
        let line = format!("restrict,command=\"{command}\" {}\n", public_key.trim());
        file.and_then(|mut file| file.write_all(line.as_bytes())).expect("a writable folder");
    }

    fn line_for(&self, key: &TestKey) -> String {
        let address = self.listener.address();
        format!("[{}]:{} {}", address.ip(), address.port(), key.public())
    }

    fn write_config(&self) {
        let host_key = |key: &TestKey| format!("HostKey \"{}\"\n", key.path().display());
        let host_keys: String = lock(&self.host_keys).iter().map(host_key).collect();
        let config = format!(
            "{host_keys}AuthorizedKeysFile \"{}\"\nAuthenticationMethods publickey\nStrictModes no\nLogLevel VERBOSE\n",
            self.folder.path().join("authorized_keys").display()
        );
        fs::write(self.folder.path().join("config"), config).expect("a writable folder");
    }
}

/// The processes that sshd starts in turn end when the client hangs up.
fn session(sshd: &Path, folder: &Path, stream: TcpStream) -> Process {
    stream.set_nodelay(true).expect("an open socket");
    let end = || OwnedFd::from(stream.try_clone().expect("a spare file descriptor"));
    let mut command = Command::new(sshd);
    command.args(["-i", "-f"]).arg(folder.join("config")).arg("-E").arg(folder.join("log"));
    Process::spawn(command.stdin(end()).stdout(end()))
}

/// sshd must be started by its absolute path, and an ordinary user's `PATH` seldom holds it.
fn find_sshd() -> PathBuf {
    let path = env::var_os("PATH").unwrap_or_default();
    let folders = env::split_paths(&path).chain(["/usr/sbin".into()]);
    folders.map(|folder| folder.join("sshd")).find(|sshd| sshd.is_file()).expect("sshd is installed")
}

/// An ordinary user's sshd can log in nobody else.
fn user_name() -> String {
    run(Command::new("id").arg("-un"))
}
