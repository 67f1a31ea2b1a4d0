//! A real keyring of a test's own.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

use tempfile::TempDir;

use crate::process::{Process, run};

/// It names no folder of services, so the bus can start neither a keyring nor a prompt.
const BUS_CONFIG: &str = r#"<busconfig>
  <type>session</type>
  <listen>unix:path=SOCKET</listen>
  <policy context="default">
    <allow own="*"/>
    <allow send_destination="*"/>
    <allow receive_sender="*"/>
  </policy>
</busconfig>"#;

const SERVICE: &str = "/org/freedesktop/secrets";
const LOGIN: &str = "/org/freedesktop/secrets/collection/login";

/// A session bus of its own, with a real `gnome-keyring-daemon` in a temporary home.
///
/// A process finds its keyring through its environment, so give [`Keyring::env`] to a child.
pub struct Keyring {
    // Dropped in this order.
    daemon: Option<Process>,
    _bus: Process,
    address: String,
    home: TempDir,
}

impl Keyring {
    /// As on a desktop after signing in.
    pub fn unlocked() -> Self {
        let mut keyring = Self::without_service();
        keyring.start();
        keyring
    }

    /// A bus on which no keyring answers.
    pub fn without_service() -> Self {
        let home = TempDir::new().expect("a temporary home");
        let config = home.path().join("bus.conf");
        let socket = home.path().join("bus");
        fs::write(&config, BUS_CONFIG.replace("SOCKET", &socket.to_string_lossy())).expect("the bus's config");

        let mut command = Command::new("dbus-daemon");
        command.args(["--nofork", "--print-address", "--config-file"]).arg(config);
        let mut bus = Process::spawn(command.stdout(Stdio::piped()));
        let mut address = String::new();
        BufReader::new(bus.0.stdout.take().expect("a pipe")).read_line(&mut address).expect("the bus's address");
        assert!(address.starts_with("unix:"), "dbus-daemon did not start");
        Self { daemon: None, _bus: bus, address: address.trim().to_owned(), home }
    }

    /// A service with nowhere to put an entry, as in an account that has never had a desktop session.
    pub fn without_collection() -> Self {
        let mut keyring = Self::without_service();
        keyring.daemon = Some(Process::spawn(&mut keyring.daemon_command()));
        keyring.wait_for_default_collection("/");
        keyring
    }

    /// What points a child process at this bus, and away from the machine's own.
    pub fn env(&self) -> Vec<(String, String)> {
        vec![
            ("DBUS_SESSION_BUS_ADDRESS".into(), self.address.clone()),
            ("XDG_RUNTIME_DIR".into(), self.home.path().to_string_lossy().into_owned()),
        ]
    }

    /// Starts the service, or restarts it, unlocked and with the entries that it had.
    pub fn start(&mut self) {
        self.stop();
        let mut daemon = Process::spawn(self.daemon_command().arg("--unlock").stdin(Stdio::piped()));
        daemon.0.stdin.take().expect("a pipe").write_all(b"login password").expect("the daemon to take a password");
        self.daemon = Some(daemon);
        self.wait_for_default_collection(LOGIN);
    }

    /// Ends the service and leaves the bus.
    pub fn stop(&mut self) {
        self.daemon = None;
    }

    /// Locks the keyring. With no screen to show one on, each prompt is dismissed at once.
    pub fn lock(&self) {
        let reply = self.call("Lock", &format!("array:objpath:{LOGIN}"));
        assert!(reply.contains(LOGIN), "the keyring did not lock: {reply}");
    }

    /// Leaves every call unanswered from now on, as behind a prompt that nobody has seen.
    pub fn hang(&self) {
        let id = self.daemon.as_ref().expect("a running service").0.id();
        run(Command::new("sh").args(["-c", &format!("kill -STOP {id}")]));
    }

    fn daemon_command(&self) -> Command {
        let mut command = self.command("gnome-keyring-daemon");
        command.args(["--foreground", "--components=secrets"]).stdout(Stdio::null());
        command
    }

    fn wait_for_default_collection(&self, path: &str) {
        let deadline = Instant::now() + Duration::from_secs(60);
        while !self.call("ReadAlias", "string:default").contains(&format!("\"{path}\"")) {
            assert!(Instant::now() < deadline, "gnome-keyring-daemon did not start");
            thread::sleep(Duration::from_millis(20));
        }
    }

    fn call(&self, method: &str, argument: &str) -> String {
        let mut command = self.command("dbus-send");
        command.args(["--session", "--print-reply", "--dest=org.freedesktop.secrets", SERVICE]);
        let output = command.arg(format!("org.freedesktop.Secret.Service.{method}")).arg(argument).output();
        String::from_utf8_lossy(&output.expect("dbus-send to be installed").stdout).into_owned()
    }

    /// With no inherited variable that could lead to the machine's own keyring or screen.
    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.env_clear().envs(std::env::var_os("PATH").map(|path| ("PATH", path)));
        command.envs(self.env()).env("HOME", self.home.path());
        command
    }
}
