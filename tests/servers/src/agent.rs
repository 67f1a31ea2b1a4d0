//! A real `ssh-agent` of a test's own.

use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

use tempfile::TempDir;

use crate::TestKey;

pub struct SshAgent {
    process: Child,
    folder: TempDir,
}

impl SshAgent {
    pub fn start() -> Self {
        let folder = TempDir::with_prefix("lectern-agent-").expect("a temporary folder");
        let mut command = Command::new("ssh-agent");
        command.args(["-D", "-a"]).arg(folder.path().join("socket")).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut agent = Self { process: command.spawn().expect("ssh-agent is installed"), folder };
        // It prints its address once it listens.
        let output = agent.process.stdout.as_mut().expect("a piped output");
        BufReader::new(output).read_line(&mut String::new()).expect("the agent's address");
        agent
    }

    /// The value for `SSH_AUTH_SOCK`.
    pub fn socket(&self) -> PathBuf {
        self.folder.path().join("socket")
    }

    pub fn add(&self, key: &TestKey) {
        let output = Command::new("ssh-add").arg(key.path()).env("SSH_AUTH_SOCK", self.socket()).output();
        let output = output.expect("ssh-add is installed");
        assert!(output.status.success(), "ssh-add failed: {}", String::from_utf8_lossy(&output.stderr));
    }
}

impl Drop for SshAgent {
    fn drop(&mut self) {
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}
