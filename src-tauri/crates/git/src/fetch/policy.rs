//! Which servers a fetch may connect to.
//!
//! A pasted address must not be a way to reach services on the student's own computer or network. SSH connects to
//! the very addresses that were approved. For HTTPS libgit2 resolves the name again; should the answer have changed by
//! then, the certificate will not fit.

use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, ToSocketAddrs};

use lectern_types::{Code, Error, Result};
use url::Url;

use crate::address::Scheme;
use crate::{Host, Remote, failure};

/// The kind of network that an address is in, from the least to the most restricted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Reach {
    Public,
    Private,
    /// Where cloud machines serve their own credentials, and no git server lives.
    LinkLocal,
}

/// Allows a public server over HTTPS or SSH, and a private one or plain HTTP if the host is trusted. Returns the
/// server's addresses.
pub(super) fn check(
    remote: &Remote,
    trusted: &[Host],
    resolve: impl FnOnce(&str) -> io::Result<Vec<IpAddr>>,
) -> Result<Vec<IpAddr>> {
    let host = remote.host();
    let is_trusted = trusted.iter().any(|entry| entry.covers(&remote.endpoint()));
    let needs_encryption = *remote.scheme() == Scheme::Http && !is_trusted;
    let addresses = match host.ip() {
        Some(address) => vec![address],
        None if needs_encryption => return Err(unencrypted(host)),
        None => resolve(&host.name()).unwrap_or_default(),
    };
    match addresses.iter().copied().map(reach).max() {
        None => Err(failure::unknown_host(remote)),
        Some(Reach::LinkLocal) => Err(link_local(host)),
        Some(Reach::Private) if !is_trusted => Err(private(host)),
        Some(_) if needs_encryption => Err(unencrypted(host)),
        Some(_) => Ok(addresses),
    }
}

/// The same policy for an HTTP or HTTPS address that is no repository's. Errors name only its host.
pub fn allowed_addresses_of(url: &Url, trusted: &[Host]) -> Result<Vec<IpAddr>> {
    check(&Remote::server_of(url)?, trusted, look_up)
}

pub(super) fn look_up(name: &str) -> io::Result<Vec<IpAddr>> {
    Ok((name, 0).to_socket_addrs()?.map(|found| found.ip()).collect())
}

fn reach(address: IpAddr) -> Reach {
    match address {
        IpAddr::V4(address) => reach_v4(address),
        IpAddr::V6(address) => reach_v6(address),
    }
}

fn reach_v4(address: Ipv4Addr) -> Reach {
    match address.octets() {
        [169, 254, ..] => Reach::LinkLocal,
        // This computer, and the private ranges.
        [0 | 127 | 10, ..] | [172, 16..=31, ..] | [192, 168, ..] => Reach::Private,
        // Carriers and VPNs, protocol assignments, benchmarks, multicast and all above it.
        [100, 64..=127, ..] | [192, 0, 0, _] | [198, 18 | 19, ..] | [224..=255, ..] => Reach::Private,
        _ => Reach::Public,
    }
}

fn reach_v6(address: Ipv6Addr) -> Reach {
    match address.segments() {
        // An IPv4 address inside an IPv6 one: compatible (which takes in `::` and `::1`), mapped, NAT64 and 6to4.
        [0, 0, 0, 0, 0, 0 | 0xffff, high, low] | [0x64, 0xff9b, 0, 0, 0, 0, high, low] | [0x2002, high, low, ..] => {
            reach_v4(Ipv4Addr::from(u32::from(high) << 16 | u32::from(low)))
        }
        [0xfe80..=0xfebf, ..] => Reach::LinkLocal,
        [0x2000..=0x3fff, ..] => Reach::Public,
        _ => Reach::Private,
    }
}

fn unencrypted(host: &Host) -> Error {
    Error::new(Code::HostNotAllowed, format!("This address reaches {host} over plain HTTP, which is not encrypted."))
        .hint(format!("Use its https:// address if it has one. If you know this server, trust {host} and try again."))
        .host(host.to_string())
}

fn private(host: &Host) -> Error {
    Error::new(Code::HostNotAllowed, format!("{host} is on this computer or on a private network."))
        .hint(format!("If you know this server, trust {host} and try again."))
        .host(host.to_string())
}

fn link_local(host: &Host) -> Error {
    Error::new(Code::HostNotAllowed, format!("{host} has a link-local address, which Lectern never connects to."))
        .hint("Use another address of the server.")
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;
    use crate::{BaseFolders, RepoAddress, parse};

    /// Decides with a resolver of its own; nothing here opens a socket.
    fn decide(url: &str, resolves_to: &[&str], trusted: &[&str]) -> Result<()> {
        let pasted = parse(url, &BaseFolders { current: Path::new("/no/such/folder"), home: None }).unwrap();
        let RepoAddress::Remote(remote) = pasted.source else { panic!("{url} is a folder") };
        let trusted: Vec<Host> = trusted.iter().map(|host| host.parse().unwrap()).collect();
        check(&remote, &trusted, |_| Ok(resolves_to.iter().map(|address| address.parse().unwrap()).collect())).map(drop)
    }

    #[track_caller]
    fn needs_trust(url: &str, resolves_to: &[&str], host: &str) {
        let error = decide(url, resolves_to, &[]).unwrap_err();
        assert_eq!((error.code, error.host.as_deref()), (Code::HostNotAllowed, Some(host)), "{url} {resolves_to:?}");
        assert_eq!(decide(url, resolves_to, &[host]), Ok(()));
    }

    #[test]
    fn a_public_server_needs_no_trust_over_https_or_ssh() {
        for address in ["203.0.113.7", "172.32.0.1", "100.128.0.1", "2001:db8::1", "64:ff9b::203.0.113.7"] {
            assert_eq!(decide("https://git.example.edu/labs", &[address], &[]), Ok(()), "{address}");
            assert_eq!(decide("git@git.example.edu:labs", &[address], &[]), Ok(()), "{address}");
        }
    }

    #[test]
    fn plain_http_needs_trust() {
        needs_trust("http://git.example.edu/labs", &["203.0.113.7"], "git.example.edu");
        needs_trust("http://203.0.113.7:8080/labs", &[], "203.0.113.7:8080");
    }

    #[test]
    fn loopback_needs_trust_in_any_spelling() {
        for spelling in ["127.0.0.1", "127.1", "2130706433", "0x7f000001", "0177.0.0.1", "127.0.0.1.", "%31%32%37.1"] {
            needs_trust(&format!("https://{spelling}/labs"), &[], "127.0.0.1");
            needs_trust(&format!("git@{spelling}:labs"), &[], "127.0.0.1");
        }
        needs_trust("https://１２７。０。０。１/labs", &[], "127.0.0.1");
        needs_trust("https://github.com:x@127.0.0.1/labs", &[], "127.0.0.1");
        needs_trust("https://LocalHost./labs", &["::1"], "localhost");
        needs_trust("https://0/labs", &[], "0.0.0.0");
        needs_trust("https://[0::1]/labs", &[], "[::1]");
        needs_trust("ssh://[::ffff:127.0.0.1]/labs", &[], "[::ffff:7f00:1]");
    }

    #[test]
    fn a_name_with_any_private_address_needs_trust() {
        for address in ["10.1.2.3", "172.16.0.1", "192.168.1.1", "100.64.0.1", "fd00::1", "::", "2002:c0a8:101::"] {
            needs_trust("https://git.example.edu/labs", &["203.0.113.7", address], "git.example.edu");
        }
    }

    #[test]
    fn link_local_is_refused_even_when_trusted() {
        for address in ["169.254.1.1", "fe80::1", "::ffff:169.254.1.1", "64:ff9b::169.254.1.1"] {
            let error = decide("https://git.example.edu/labs", &[address], &["git.example.edu"]).unwrap_err();
            assert_eq!((error.code, error.host), (Code::HostNotAllowed, None), "{address}");
        }
        for spelling in ["169.254.1.1", "169.254.257", "0xa9fe0101", "0251.0376.1.1", "[::ffff:a9fe:101]", "[FE80::1]"]
        {
            for url in [format!("http://{spelling}/labs"), format!("git@{spelling}:labs")] {
                let error = decide(&url, &[], &[spelling]).unwrap_err();
                assert_eq!((error.code, error.host), (Code::HostNotAllowed, None), "{url}");
            }
        }
    }

    #[test]
    fn trust_covers_one_name_and_the_port_it_gives() {
        for (url, trusted, is_allowed) in [
            ("http://lab.example:3000/labs", "lab.example", true),
            ("http://lab.example:3000/labs", "lab.example:3001", false),
            ("https://lab.example/labs", "lab.example:443", true),
            ("git@lab.example:labs", "lab.example:443", false),
            ("https://git.lab.example/labs", "lab.example", false),
            ("https://lab.example/labs", "10.0.0.1", false),
        ] {
            assert_eq!(decide(url, &["10.0.0.1"], &[trusted]).is_ok(), is_allowed, "{url} with {trusted}");
        }
    }

    #[test]
    fn a_name_that_does_not_resolve_is_a_network_failure() {
        assert_eq!(decide("https://git.example.edu/labs", &[], &[]).unwrap_err().code, Code::Network);
        assert!(decide("git@github-uni:ds300/labs", &[], &[]).unwrap_err().hint.contains("~/.ssh/config"));
    }
}
