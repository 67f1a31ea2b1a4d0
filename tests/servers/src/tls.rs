//! A real TLS server whose certificate nobody vouches for.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use tempfile::TempDir;

const CERTIFY: &str = "req -x509 -newkey rsa:2048 -nodes -subj /CN=127.0.0.1 -keyout key -out certificate";
const SERVE: &str = "s_server -www -accept 127.0.0.1:0 -key key -cert certificate";

pub struct SelfSigned {
    process: Child,
    host: String,
    _folder: TempDir,
}

impl SelfSigned {
    pub fn start() -> Self {
        let folder = TempDir::with_prefix("lectern-tls-server-").expect("a temporary folder");
        let openssl = |arguments: &str| {
            let mut command = Command::new("openssl");
            command.args(arguments.split(' ')).current_dir(&folder).stdout(Stdio::piped()).stderr(Stdio::null());
            command
        };
        assert!(openssl(CERTIFY).status().expect("openssl is installed").success());
        let process = openssl(SERVE).spawn().expect("openssl is installed");
        let mut server = Self { process, host: String::new(), _folder: folder };
        // It prints its address once it listens.
        let lines = BufReader::new(server.process.stdout.as_mut().expect("a piped output")).lines();
        let host = lines.map_while(Result::ok).find_map(|line| Some(line.strip_prefix("ACCEPT ")?.to_owned()));
        server.host = host.expect("the server's address");
        server
    }

    /// `127.0.0.1:port`
    pub fn host(&self) -> String {
        self.host.clone()
    }
}

impl Drop for SelfSigned {
    fn drop(&mut self) {
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}
