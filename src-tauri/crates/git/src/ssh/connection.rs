//! From a socket to a running `git-upload-pack`.

use std::io::{self, BufRead, BufReader, ErrorKind, Read};
use std::net::{IpAddr, Shutdown, SocketAddr, TcpStream};
use std::sync::Arc;
use std::time::{Duration, Instant};

use lectern_types::{Limits, Result};
use libssh2_sys as codes;
use percent_encoding::percent_decode_str;
use ssh2::{ErrorCode, MethodType, Session};

use super::Channel;
use crate::Remote;
use crate::address::Scheme;
use crate::candidates::Key;
use crate::failure::{AttemptError, Refusal, broken, unreachable};
use crate::host_key::{Expected, HostKey};

/// How much of a server's error output is read.
const COMPLAINT_BYTES: u64 = 2048;

#[derive(Clone)]
pub(crate) struct Server {
    pub remote: Remote,
    /// The IP addresses that the host policy has approved.
    pub addresses: Vec<IpAddr>,
    pub expected: Expected,
    pub limits: Limits,
}

/// A connection to a server whose host key has been verified.
pub(crate) struct Connection {
    session: Session,
    socket: Arc<TcpStream>,
    remote: Remote,
    pub key_kind: &'static str,
    pub opened: Instant,
}

/// Ends the connection when dropped, which wakes a thread that waits on it.
pub(crate) struct HangUp(Arc<TcpStream>);

impl Drop for HangUp {
    fn drop(&mut self) {
        let _ = self.0.shutdown(Shutdown::Both);
    }
}

impl Server {
    pub fn connect(&self) -> Result<Connection> {
        let mut kinds = self.expected.kinds.clone();
        let mut first_refusal = None;
        loop {
            let socket = self.dial().map_err(|cause| unreachable(&self.remote, cause))?;
            let (session, key) = match self.shake_hands(&socket, &kinds) {
                Ok(shaken) => shaken,
                // After a refusal, this is how a server says that it has no other key.
                Err(cause) => return Err(first_refusal.unwrap_or_else(|| broken(&self.remote, cause))),
            };
            let Err(refusal) = self.expected.check(&key) else {
                let socket = Arc::new(socket);
                let remote = self.remote.clone();
                return Ok(Connection { session, socket, remote, key_kind: key.kind, opened: Instant::now() });
            };
            let refusal = first_refusal.unwrap_or(refusal);
            kinds.retain(|&kind| kind != key.kind);
            if kinds.is_empty() || !self.expected.may_be_of_any_kind() {
                return Err(refusal);
            }
            first_refusal = Some(refusal);
        }
    }

    fn dial(&self) -> io::Result<TcpStream> {
        // An address that swallows packets, as IPv6 does on some networks, must leave time for the next.
        let timeout = Duration::from_secs(self.limits.stall_seconds.max(1).into()) / self.addresses.len().max(1) as u32;
        let mut outcome = Err(ErrorKind::AddrNotAvailable.into());
        for &address in &self.addresses {
            outcome =
                outcome.or_else(|_| TcpStream::connect_timeout(&SocketAddr::new(address, self.remote.port()), timeout));
        }
        outcome.and_then(|socket| socket.set_nodelay(true).map(|()| socket))
    }

    fn shake_hands(&self, socket: &TcpStream, kinds: &[&str]) -> io::Result<(Session, HostKey)> {
        let mut session = Session::new()?;
        // The fetch has its own timeout. This one only ends a thread that the fetch has abandoned.
        session.set_timeout(self.limits.stall_seconds.saturating_add(5).saturating_mul(1000));
        let algorithms = kinds.join(",").replace("ssh-rsa", "rsa-sha2-512,rsa-sha2-256,ssh-rsa");
        session.method_pref(MethodType::HostKey, &algorithms)?;
        session.set_tcp_stream(socket.try_clone()?);
        session.handshake()?;
        let key = session.host_key().and_then(|(blob, _)| HostKey::read(blob)).filter(|key| kinds.contains(&key.kind));
        Ok((session, key.ok_or_else(|| io::Error::other("its host key cannot be read"))?))
    }
}

impl Connection {
    pub fn hang_up_on_drop(&self) -> HangUp {
        HangUp(self.socket.clone())
    }

    /// Logs in with this key alone, and asks for the repository.
    pub fn open(&self, key: &Key) -> std::result::Result<Channel, AttemptError> {
        self.log_in(key).map_err(|cause| match cause.code() {
            ErrorCode::Session(
                codes::LIBSSH2_ERROR_AUTHENTICATION_FAILED | codes::LIBSSH2_ERROR_PUBLICKEY_UNVERIFIED,
            ) => AttemptError::Refused(Refusal::NotAccepted),
            ErrorCode::Session(
                codes::LIBSSH2_ERROR_SOCKET_SEND
                | codes::LIBSSH2_ERROR_SOCKET_RECV
                | codes::LIBSSH2_ERROR_SOCKET_DISCONNECT
                | codes::LIBSSH2_ERROR_SOCKET_TIMEOUT
                | codes::LIBSSH2_ERROR_TIMEOUT,
            ) => broken(&self.remote, io::Error::from(cause)).into(),
            _ => AttemptError::Refused(Refusal::Unusable),
        })?;
        self.start_upload().map_err(|cause| broken(&self.remote, cause))?.map_err(AttemptError::Refused)
    }

    fn log_in(&self, key: &Key) -> std::result::Result<(), ssh2::Error> {
        let user = self.remote.scheme().ssh_user().unwrap_or_default();
        match key {
            Key::Private(text) => self.session.userauth_pubkey_memory(user, None, text.expose().trim(), Some("")),
            Key::InAgent(identity) => {
                let mut agent = self.session.agent()?;
                agent.connect()?;
                agent.list_identities()?;
                agent.userauth(user, identity)
            }
        }
    }

    /// A server that will not serve the repository says why on its standard error, and nothing on its output.
    fn start_upload(&self) -> io::Result<std::result::Result<Channel, Refusal>> {
        let mut channel = BufReader::new(self.session.channel_session()?);
        channel.get_mut().exec(&upload_command(&self.remote))?;
        if !channel.fill_buf()?.is_empty() {
            return Ok(Ok(Channel(channel)));
        }
        let mut complaint = Vec::new();
        channel.get_ref().stderr().take(COMPLAINT_BYTES).read_to_end(&mut complaint)?;
        if complaint.is_empty() {
            return Err(io::Error::other("it hung up without a word"));
        }
        Ok(Err(Refusal::from_complaint(&String::from_utf8_lossy(&complaint))))
    }
}

fn upload_command(remote: &Remote) -> String {
    let path = match remote.scheme() {
        Scheme::Scp { .. } => remote.path().to_owned(),
        _ => {
            let path = percent_decode_str(remote.path()).decode_utf8_lossy();
            if path.starts_with('~') { path.into_owned() } else { format!("/{path}") }
        }
    };
    // Code hosts read this with a pattern, not a shell, and expect the quotes exactly as git writes them.
    format!("git-upload-pack '{}'", path.replace('\'', r"'\''"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::RepoAddress;

    #[test]
    fn the_path_is_sent_as_git_would_send_it() {
        for (url, path) in [
            ("git@example.edu:ds300/labs.git", "ds300/labs.git"),
            ("git@example.edu:/srv/labs", "/srv/labs"),
            ("ssh://git@example.edu/ds300/Lab%201", "/ds300/Lab 1"),
            ("ssh://git@example.edu/~/labs", "~/labs"),
        ] {
            let Ok(RepoAddress::Remote(remote)) = RepoAddress::from_stored(url) else { panic!("{url} is no remote") };
            assert_eq!(upload_command(&remote), format!("git-upload-pack '{path}'"));
        }
    }
}
