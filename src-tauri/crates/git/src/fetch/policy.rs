//! Which servers a fetch may connect to.
//!
//! A pasted address must not be a way to reach services on the student's own computer or network. libgit2 resolves
//! the name again when it connects; should the answer have changed by then, the certificate or host key will not fit.

use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

use lectern_types::{Code, Error, Result};

use super::failure;
use crate::address::Scheme;
use crate::{Host, Remote};

/// From the most open to the most guarded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Reach {
    Public,
    Private,
    /// Where cloud machines serve their own credentials, and no git server lives.
    LinkLocal,
}

/// Allows a public server over HTTPS or SSH, and a private one or plain HTTP if the host is trusted.
pub(super) fn check(
    remote: &Remote,
    trusted: &[Host],
    resolve: impl FnOnce(&str) -> io::Result<Vec<IpAddr>>,
) -> Result<()> {
    let host = remote.host();
    let is_trusted = trusted.iter().any(|entry| entry.covers(host, remote.port()));
    let needs_encryption = *remote.scheme() == Scheme::Http && !is_trusted;
    let addresses = match host.ip() {
        Some(address) => vec![address],
        None if needs_encryption => return Err(unencrypted(host)),
        None => resolve(&host.name()).unwrap_or_default(),
    };
    match addresses.into_iter().map(reach).max() {
        None => Err(failure::unknown_host(remote)),
        Some(Reach::LinkLocal) => Err(link_local(host)),
        Some(Reach::Private) if !is_trusted => Err(private(host)),
        Some(_) if needs_encryption => Err(unencrypted(host)),
        Some(_) => Ok(()),
    }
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
