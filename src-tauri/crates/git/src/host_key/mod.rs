//! Whether an SSH server is the one it claims to be.

mod fingerprint;
mod known_hosts;

use std::fs;
use std::path::PathBuf;

use lectern_types::{Code, Error, Result};

use crate::{Access, Host, Remote};
pub use fingerprint::check_fingerprint;
pub(crate) use fingerprint::fingerprint;

/// The kinds of key, in the order in which `ssh` asks for them.
const KINDS: [&str; 5] =
    ["ssh-ed25519", "ecdsa-sha2-nistp256", "ecdsa-sha2-nistp384", "ecdsa-sha2-nistp521", "ssh-rsa"];

const GITHUB_HOSTS: [&str; 3] = ["github.com:22", "ssh.github.com:22", "ssh.github.com:443"];
const GITHUB_KEYS: [&str; 3] = [
    "SHA256:+DiY3wvvV6TuJJhbpZisF/zLDA0zPMSvHdkr4UvCOqU",
    "SHA256:p2QAMXNIC1TJYWeIOttrVc98/R1BUFWu3/LiyKgUfQM",
    "SHA256:uNiVztksCsDhcc0u9e8BujQXVUpKZIDTMczCvj3tD2s",
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct HostKey {
    pub kind: &'static str,
    fingerprint: String,
}

impl HostKey {
    /// Reads a public key in SSH's wire format, which opens with the length and name of its kind.
    pub fn read(blob: &[u8]) -> Option<Self> {
        let (length, rest) = blob.split_first_chunk()?;
        let name = rest.get(..u32::from_be_bytes(*length) as usize)?;
        Some(Self { kind: KINDS.into_iter().find(|kind| kind.as_bytes() == name)?, fingerprint: fingerprint(blob) })
    }
}

/// Where a server's expected keys come from. The first source that knows the server decides alone, so the student can
/// confirm a changed key, and GitHub's leaked key in an old `known_hosts` is never accepted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum TrustedBy {
    Student,
    BuiltIn,
    KnownHosts,
    Nobody,
}

/// What is known of one server's keys.
#[derive(Clone, Debug)]
pub(crate) struct Expected {
    endpoint: Host,
    trusted_by: TrustedBy,
    fingerprints: Vec<String>,
    revoked: Vec<HostKey>,
    /// A server shows one of its keys: the first of these kinds that it has.
    pub kinds: Vec<&'static str>,
}

impl Expected {
    pub fn of(remote: &Remote, access: &Access) -> Self {
        let files = access.terminal.and_then(|terminal| terminal.user_folder.as_ref()).into_iter();
        let files =
            files.flat_map(|folder| [folder.join(".ssh/known_hosts"), PathBuf::from("/etc/ssh/ssh_known_hosts")]);
        let text = files.filter_map(|file| fs::read(file).ok()).collect::<Vec<_>>().join(&b'\n');
        Self::new(remote, access.host_keys, &String::from_utf8_lossy(&text))
    }

    fn new(remote: &Remote, confirmed: &[(Host, String)], known_hosts: &str) -> Self {
        let endpoint = remote.endpoint();
        let name = endpoint.name().replace(['[', ']'], "");
        let portless = known_hosts::look_up(known_hosts, &name);
        let at_port = remote.host().port().map(|port| known_hosts::look_up(known_hosts, &format!("[{name}]:{port}")));
        let revoked = portless.revoked.iter().chain(at_port.iter().flat_map(|it| &it.revoked)).cloned().collect();

        let confirmed = confirmed.iter().filter(|(host, _)| host.covers(&endpoint));
        let closest = confirmed.clone().map(|(host, _)| host.port()).max();
        let (trusted_by, fingerprints, listed) = if let Some(port) = closest {
            let confirmed = confirmed.filter(|(host, _)| host.port() == port);
            (TrustedBy::Student, confirmed.map(|(_, fingerprint)| fingerprint.clone()).collect(), Vec::new())
        } else if GITHUB_HOSTS.contains(&endpoint.to_string().as_str()) {
            (TrustedBy::BuiltIn, GITHUB_KEYS.map(str::to_owned).into(), Vec::new())
        } else {
            let (trusted_by, keys) = match at_port {
                Some(listed) if !listed.keys.is_empty() => (TrustedBy::KnownHosts, listed.keys),
                None if !portless.keys.is_empty() => (TrustedBy::KnownHosts, portless.keys),
                // As for `ssh`, the key of port 22 will do at another port, where another key is no cause for alarm.
                _ => (TrustedBy::Nobody, portless.keys),
            };
            (trusted_by, keys.iter().map(|key| key.fingerprint.clone()).collect(), keys)
        };
        let mut kinds = KINDS.to_vec();
        kinds.sort_by_key(|&kind| !listed.iter().any(|key| key.kind == kind));
        Self { endpoint, trusted_by, fingerprints, revoked, kinds }
    }

    pub fn prefer(&mut self, kind: &str) {
        self.kinds.sort_by_key(|&other| other != kind);
    }

    /// A fingerprint does not tell its key's kind, so it may be that of a key which the server has not shown yet.
    pub fn may_be_of_any_kind(&self) -> bool {
        self.trusted_by == TrustedBy::Student
    }

    pub fn check(&self, shown: &HostKey) -> Result<()> {
        let Self { endpoint, .. } = self;
        if self.revoked.contains(shown) {
            // The error has no host or fingerprint, so the student is not offered to trust the key.
            let message = format!("{endpoint} showed an SSH host key that your known_hosts file lists as revoked.");
            return Err(Error::new(Code::HostKeyChanged, message).hint("Tell whoever runs the server."));
        }
        if self.fingerprints.contains(&shown.fingerprint) {
            return Ok(());
        }
        let changed = |expected: &str| {
            let message = format!("The SSH host key of {endpoint} is not {expected}. It is now {}.", shown.fingerprint);
            Error::new(Code::HostKeyChanged, message).hint(
                "The server may have been set up anew, or someone may be posing as it. Ask whoever runs it for its \
                 fingerprint, and trust the new key only if that is the same.",
            )
        };
        let error = match self.trusted_by {
            TrustedBy::Student => changed("the one that you confirmed"),
            TrustedBy::BuiltIn => changed("one that GitHub has published"),
            TrustedBy::KnownHosts => changed("the one in your known_hosts file"),
            TrustedBy::Nobody => {
                let message = format!("{endpoint} is new to Lectern. Its SSH host key is {}.", shown.fingerprint);
                Error::new(Code::HostKeyUnknown, message).hint(
                    "Compare this fingerprint with the one that the server's owner gives, and trust it if they match.",
                )
            }
        };
        Err(error.host(endpoint.to_string()).fingerprint(&shown.fingerprint))
    }
}

#[cfg(test)]
mod tests {
    use base64::Engine;
    use base64::engine::general_purpose::STANDARD;

    use super::*;
    use crate::RepoAddress;

    const GITHUBS: &str = "AAAAC3NzaC1lZDI1NTE5AAAAIOMqqnkVzrm0SdG6UOoqKLsabgH5C9okWi0dh2l9GKJl";
    const OTHER: &str = "AAAAC3NzaC1lZDI1NTE5AAAAIAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA";
    const AT_2222: &str = "ssh://git@lab.example:2222/labs";

    fn key(encoded: &str) -> HostKey {
        HostKey::read(&STANDARD.decode(encoded).unwrap()).unwrap()
    }

    /// Each of `confirmed` and `listed` is a host's name with a key.
    fn refusal(url: &str, confirmed: &[(&str, &str)], listed: &[(&str, &str)], shown: &str) -> Option<Code> {
        let Ok(RepoAddress::Remote(remote)) = RepoAddress::from_stored(url) else { panic!("{url} is no remote") };
        let confirmed: Vec<_> =
            confirmed.iter().map(|(host, it)| (host.parse().unwrap(), key(it).fingerprint)).collect();
        let text: String = listed.iter().map(|(names, key)| format!("{names} ssh-ed25519 {key}\n")).collect();
        Expected::new(&remote, &confirmed, &text).check(&key(shown)).err().map(|error| error.code)
    }

    #[test]
    fn githubs_keys_are_built_in_for_its_own_hosts() {
        for url in ["git@github.com:ds300/labs", "ssh://git@ssh.github.com:443/ds300/labs"] {
            assert_eq!(refusal(url, &[], &[], GITHUBS), None);
            assert_eq!(refusal(url, &[], &[("*", OTHER)], OTHER), Some(Code::HostKeyChanged));
        }
        assert_eq!(refusal("git@github.example.edu:labs", &[], &[], GITHUBS), Some(Code::HostKeyUnknown));
    }

    #[test]
    fn a_confirmation_overrules_what_else_is_known() {
        assert_eq!(refusal("git@github.com:ds300/labs", &[("github.com:22", OTHER)], &[], OTHER), None);
        assert_eq!(refusal(AT_2222, &[("lab.example", OTHER)], &[("*", GITHUBS)], GITHUBS), Some(Code::HostKeyChanged));
    }

    #[test]
    fn a_confirmation_for_the_port_overrules_one_for_any() {
        let confirmed = [("lab.example:2222", OTHER), ("lab.example", GITHUBS)];
        assert_eq!(refusal(AT_2222, &confirmed, &[], OTHER), None);
        assert_eq!(refusal(AT_2222, &confirmed, &[], GITHUBS), Some(Code::HostKeyChanged));
        assert_eq!(refusal("git@lab.example:labs", &confirmed, &[], GITHUBS), None);
    }

    #[test]
    fn the_key_of_port_22_will_do_at_another_port_but_does_not_bind_it() {
        assert_eq!(refusal(AT_2222, &[], &[("lab.example", OTHER)], OTHER), None);
        assert_eq!(refusal(AT_2222, &[], &[("lab.example", OTHER)], GITHUBS), Some(Code::HostKeyUnknown));
    }

    #[test]
    fn a_revoked_key_is_refused_even_when_confirmed() {
        let refused = refusal(AT_2222, &[("lab.example", OTHER)], &[("@revoked *", OTHER)], OTHER);
        assert_eq!(refused, Some(Code::HostKeyChanged));
    }

    #[test]
    fn an_ipv6_address_is_listed_without_brackets_of_its_own() {
        assert_eq!(refusal("git@[2001:db8::1]:labs", &[], &[("2001:db8::1", OTHER)], OTHER), None);
        assert_eq!(refusal("ssh://git@[2001:db8::1]:2/labs", &[], &[("[2001:db8::1]:2", OTHER)], OTHER), None);
    }
}
