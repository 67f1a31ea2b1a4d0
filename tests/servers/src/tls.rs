//! A real TLS server whose certificate nobody vouches for.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use tempfile::TempDir;

use crate::process::{Process, run};

const CERTIFY: &str = "req -x509 -newkey rsa:2048 -nodes -subj /CN=127.0.0.1 -keyout key -out certificate";
const SERVE: &str = "s_server -www -accept 127.0.0.1:0 -key key -cert certificate";

pub struct SelfSigned {
    _process: Process,
    host: String,
    _folder: TempDir,
}

impl SelfSigned {
    pub fn start() -> Self {
        let folder = TempDir::with_prefix("lectern-tls-server-").expect("a temporary folder");
        let openssl = |arguments: &str| {
            let mut command = Command::new("openssl");
            command.args(arguments.split(' ')).current_dir(&folder).stdout(Stdio::piped());
            command
        };
        run(&mut openssl(CERTIFY));
        let mut process = Process::spawn(&mut openssl(SERVE));
        // It prints its address once it listens.
        let lines = BufReader::new(process.0.stdout.as_mut().expect("a piped output")).lines();
        let host = lines.map_while(Result::ok).find_map(|line| Some(line.strip_prefix("ACCEPT ")?.to_owned()));
        Self { _process: process, host: host.expect("the server's address"), _folder: folder }
    }

    /// `127.0.0.1:port`
    pub fn host(&self) -> String {
        self.host.clone()
    }
}
