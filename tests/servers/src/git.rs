//! Serves repositories with the real `git http-backend`, and fails on request.

use std::io::{self, Write};
use std::path::Path;
use std::process::Stdio;
use std::sync::{Arc, Mutex};
use std::thread;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::Deserialize;
use tempfile::TempDir;

use crate::http::{Connection, Request, Server};
use crate::lock;
use crate::origin::{Origin, sealed_git};
use crate::packets::{FLUSH, error_packet, unwrap_pack, wrap_pack};

/// How the server misbehaves, until it is told otherwise.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Fault {
    #[default]
    None,
    /// Asks for a login, and accepts none.
    Unauthorized,
    /// Takes requests and says nothing until the fault is changed.
    Silent,
    /// Sends about half of a pack, then hangs up.
    DropMidPack,
    /// Sends about half of a pack, then waits until the fault is changed.
    HoldMidPack,
    /// Redirects every request to the same path below this address, such as `http://localhost:4000`.
    RedirectTo(String),
    /// Answers every request with this status and a web page.
    Status(u16),
    /// Answers every request with these words, in git's own packet for errors.
    Complains(String),
    /// Answers every request as a web server does that only hands out a repository's files.
    PlainFiles,
}

pub struct GitServer {
    server: Server,
    state: Arc<State>,
    root: TempDir,
}

#[derive(Default)]
struct State {
    fault: Mutex<Fault>,
    requests: Mutex<Vec<String>>,
    logins: Mutex<Logins>,
    pack: Mutex<Option<Vec<u8>>>,
}

#[derive(Default)]
struct Logins {
    required: Option<String>,
    /// The tokens that are answered with a status of their own.
    turned_away: Vec<(String, u16)>,
    seen: Vec<String>,
}

impl Logins {
    /// The status that a request gets in place of an answer, if any.
    fn refusal(&mut self, request: &Request) -> Option<u16> {
        let header = request.header("Authorization");
        self.seen.extend(header.map(str::to_owned));
        let token = header.and_then(basic_login).map(|(_, token)| token);
        let turned_away = self.turned_away.iter().find(|(known, _)| Some(known) == token.as_ref());
        turned_away.map(|&(_, status)| status).or((self.required.is_some() && token != self.required).then_some(401))
    }
}

fn basic_login(header: &str) -> Option<(String, String)> {
    let login = String::from_utf8(STANDARD.decode(header.strip_prefix("Basic ")?).ok()?).ok()?;
    login.split_once(':').map(|(user, token)| (user.to_owned(), token.to_owned()))
}

impl GitServer {
    pub fn start() -> Self {
        let root = TempDir::with_prefix("lectern-git-server-").expect("a temporary folder");
        let state = Arc::new(State::default());
        let (path, shared) = (root.path().to_owned(), state.clone());
        let server = Server::start(move |request, connection| serve(&path, &shared, request, connection));
        Self { server, state, root }
    }

    /// `127.0.0.1:port`
    pub fn host(&self) -> String {
        self.server.address().to_string()
    }

    pub fn url(&self, name: &str) -> String {
        format!("http://{}/{name}.git", self.host())
    }

    /// The folder that holds the repositories.
    pub fn root(&self) -> &Path {
        self.root.path()
    }

    /// The repository behind `url(name)`, which is made on first use.
    pub fn repo(&self, name: &str) -> Origin {
        Origin::at(self.root().join(name))
    }

    pub fn set_fault(&self, fault: Fault) {
        *lock(&self.state.fault) = fault;
    }

    /// Sends these bytes in place of every pack from now on.
    pub fn replace_pack(&self, pack: Vec<u8>) {
        *lock(&self.state.pack) = Some(pack);
    }

    /// Asks for this token as the password of HTTP Basic, with any user name.
    pub fn require_token(&self, token: Option<&str>) {
        lock(&self.state.logins).required = token.map(str::to_owned);
    }

    /// Answers this token with a status: GitHub has 404 for one that may not see the repository.
    pub fn turn_away(&self, token: &str, status: u16) {
        lock(&self.state.logins).turned_away.push((token.to_owned(), status));
    }

    /// Each `Authorization` header so far, as it was sent.
    pub fn authorizations(&self) -> Vec<String> {
        lock(&self.state.logins).seen.clone()
    }

    /// The user and token in those headers. A login that several requests in a row carried is listed once.
    pub fn logins(&self) -> Vec<(String, String)> {
        let mut logins: Vec<_> = self.authorizations().iter().filter_map(|header| basic_login(header)).collect();
        logins.dedup();
        logins
    }

    /// The method and path of each request so far. Listing refs is a `GET`; a download takes `POST`s.
    pub fn requests(&self) -> Vec<String> {
        lock(&self.state.requests).clone()
    }
}

fn serve(root: &Path, state: &State, request: &Request, connection: &mut Connection) -> io::Result<()> {
    lock(&state.requests).push(format!("{} {}", request.method, request.path));
    connection.hold_until(|| *lock(&state.fault) != Fault::Silent)?;
    let refusal = lock(&state.logins).refusal(request);
    let fault = match refusal {
        Some(401) => Fault::Unauthorized,
        Some(status) => Fault::Status(status),
        None => lock(&state.fault).clone(),
    };
    match &fault {
        Fault::Unauthorized => return connection.respond(401, &[("WWW-Authenticate", "Basic realm=\"git\"")], b""),
        Fault::Status(status) => {
            return connection.respond(*status, &[("Content-Type", "text/html")], b"<html></html>");
        }
        Fault::RedirectTo(base) => {
            return connection.respond(302, &[("Location", &format!("{base}{}?{}", request.path, request.query))], b"");
        }
        Fault::Complains(words) => {
            let kind = ("Content-Type", "application/x-git-upload-pack-advertisement");
            return connection.respond(200, &[kind], error_packet(words).as_bytes());
        }
        Fault::PlainFiles => return connection.respond(200, &[("Content-Type", "text/plain")], b""),
        Fault::None | Fault::Silent | Fault::DropMidPack | Fault::HoldMidPack => {}
    }

    let output = run_backend(root, request)?;
    let head_end = output.windows(4).position(|bytes| bytes == b"\r\n\r\n").expect("a CGI response");
    let (head, body) = (String::from_utf8_lossy(&output[..head_end]), &output[head_end + 4..]);
    let (status, headers): (Vec<_>, Vec<_>) =
        head.lines().filter_map(|line| line.split_once(": ")).partition(|&(name, _)| name == "Status");
    let status = status.first().map_or(200, |(_, status)| status[..3].parse().expect("a CGI status"));

    let Some((others, pack)) = unwrap_pack(body) else { return connection.respond(status, &headers, body) };
    let replacement = lock(&state.pack).clone();
    if replacement.is_none() && !matches!(fault, Fault::DropMidPack | Fault::HoldMidPack) {
        return connection.respond(status, &headers, body);
    }
    // The halves are wrapped anew, because a client ignores half a packet and a small pack comes as one.
    let pack = replacement.unwrap_or(pack);
    let (first, second) = pack.split_at(pack.len() / 2);
    connection.begin(status, &headers)?;
    connection.send(&[others, wrap_pack(first)].concat())?;
    if fault == Fault::DropMidPack {
        return Ok(());
    }
    connection.hold_until(|| *lock(&state.fault) != Fault::HoldMidPack)?;
    connection.send(&[&wrap_pack(second), FLUSH].concat())?;
    connection.end()
}

fn run_backend(root: &Path, request: &Request) -> io::Result<Vec<u8>> {
    let header = |name| request.header(name).unwrap_or_default();
    let mut backend = sealed_git()
        .arg("http-backend")
        .env("GIT_PROJECT_ROOT", root)
        .env("GIT_HTTP_EXPORT_ALL", "1")
        .env("PATH_INFO", request.path.replacen(".git/", "/", 1))
        .env("QUERY_STRING", &request.query)
        .env("REQUEST_METHOD", &request.method)
        .env("CONTENT_TYPE", header("Content-Type"))
        .env("HTTP_CONTENT_ENCODING", header("Content-Encoding"))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()?;
    let mut input = backend.stdin.take().expect("a piped input");
    thread::scope(|scope| {
        scope.spawn(move || input.write_all(&request.body));
        Ok(backend.wait_with_output()?.stdout)
    })
}
