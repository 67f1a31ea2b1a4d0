//! A real `ssh-agent` of a test's own.

use std::io::{BufRead, BufReader, Read, Write};
use std::os::unix::net::UnixStream;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use tempfile::TempDir;

use crate::TestKey;
use crate::process::{Process, run};

pub struct SshAgent {
    _process: Process,
    folder: TempDir,
}

impl SshAgent {
    pub fn start() -> Self {
        let folder = TempDir::with_prefix("lectern-agent-").expect("a temporary folder");
        let mut command = Command::new("ssh-agent");
        command.args(["-D", "-a"]).arg(folder.path().join("socket")).stdout(Stdio::piped());
        let mut process = Process::spawn(&mut command);
        // It prints its address once it listens.
        let output = process.0.stdout.as_mut().expect("a piped output");
        BufReader::new(output).read_line(&mut String::new()).expect("the agent's address");
        Self { _process: process, folder }
    }

    /// The value for `SSH_AUTH_SOCK`.
    pub fn socket(&self) -> PathBuf {
        self.folder.path().join("socket")
    }

    pub fn add(&self, key: &TestKey) {
        run(Command::new("ssh-add").arg(key.path()).env("SSH_AUTH_SOCK", self.socket()));
    }

    /// Adds a security key that is not plugged in. `ssh-keygen` cannot make one, so this speaks the agent's protocol.
    pub fn add_security_key(&self, comment: &str) {
        const ADD_WITH_CONSTRAINTS: u8 = 25;
        const EXTENSION: u8 = 255;
        const NEEDS_TOUCH: u8 = 1;
        const SUCCESS: [u8; 5] = [0, 0, 0, 1, 6];
        let sized = |fields: &[&[u8]]| -> Vec<u8> {
            fields.iter().flat_map(|field| [&(field.len() as u32).to_be_bytes(), *field].concat()).collect()
        };
        let request = [
            vec![ADD_WITH_CONSTRAINTS],
            sized(&[b"sk-ssh-ed25519@openssh.com", &[7; 32], b"ssh:"]),
            vec![NEEDS_TOUCH],
            sized(&[b"handle", b"", comment.as_bytes()]),
            vec![EXTENSION],
            sized(&[b"sk-provider@openssh.com", b"internal"]),
        ];
        let (mut agent, mut reply) = (UnixStream::connect(self.socket()).expect("a listening agent"), [0; 5]);
        agent.write_all(&sized(&[&request.concat()])).and_then(|()| agent.read_exact(&mut reply)).expect("a reply");
        assert_eq!(reply, SUCCESS);
    }
}
