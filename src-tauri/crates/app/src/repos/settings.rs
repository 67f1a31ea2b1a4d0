//! Trusted hosts, host keys and limits.

use std::sync::Arc;

use lectern_git::{Host, check_fingerprint};
use lectern_types::{Code, Error, Limits, RepoId, Result};

use super::{HostGrant, LimitsEdit, Repos};

impl Repos {
    pub fn edit_limits(&self, edit: LimitsEdit) -> Result<()> {
        let LimitsEdit { received_mib, files, depth, file_mib, stall_seconds, unused_days } = edit;
        if [received_mib, files, depth, file_mib, stall_seconds].contains(&Some(0)) {
            return Err(Error::invalid("A limit of 0 would refuse every pull.").hint("Give 1 or more."));
        }
        let limits = self.base.change(|tx| {
            let was = tx.limits()?;
            let limits = Limits {
                received_mib: received_mib.unwrap_or(was.received_mib),
                files: files.unwrap_or(was.files),
                depth: depth.unwrap_or(was.depth),
                file_mib: file_mib.unwrap_or(was.file_mib),
                stall_seconds: stall_seconds.unwrap_or(was.stall_seconds),
            };
            tx.set_limits(limits)?;
            unused_days.map_or(Ok(()), |days| tx.set_unused_days(days))?;
            Ok(limits)
        })?;
        self.base.library.limit_folders(limits);
        Ok(())
    }

    /// Allows a private or plain-HTTP host and, with a fingerprint, pins its SSH key. It connects to nothing.
    pub fn trust_host(&self, host: String, fingerprint: Option<String>) -> Result<()> {
        let host = host.parse::<Host>()?.to_string();
        let fingerprint = fingerprint.as_deref().map(check_fingerprint).transpose()?;
        self.base.change(|tx| {
            tx.set_trusted(&host, true)?;
            fingerprint.map_or(Ok(()), |fingerprint| tx.set_host_key(&host, Some(&fingerprint)))
        })
    }

    /// Grants what a failed pull asked for, and pulls again.
    pub fn grant_and_pull(self: &Arc<Self>, repo: RepoId, grant: HostGrant) -> Result<bool> {
        self.base.read(|tx| tx.repo(repo))?;
        match grant {
            HostGrant::Trust { host } => self.trust_host(host, None)?,
            HostGrant::Key { host, fingerprint } => self.confirm_host_key(host, fingerprint)?,
        }
        self.pull_succeeds(repo)
    }

    pub fn distrust_host(&self, host: String) -> Result<()> {
        let host = host.parse::<Host>()?.to_string();
        self.base.change(|tx| tx.set_trusted(&host, false))
    }

    /// Ends the trust in a host, and forgets its SSH key. It fails if the host has neither.
    pub fn remove_host(&self, host: String) -> Result<()> {
        let host = host.parse::<Host>()?.to_string();
        self.base.change(|tx| {
            if !tx.trusted_hosts()?.contains(&host) && tx.host_keys()?.iter().all(|(pinned, _)| *pinned != host) {
                return Err(Error::new(Code::NotFound, format!("{host} is not among the trusted hosts."))
                    .hint("Give the host as it is listed, with its port if it has one."));
            }
            tx.set_trusted(&host, false)?;
            tx.set_host_key(&host, None)
        })
    }

    /// From now on this SSH host must show this key. It connects to nothing.
    pub fn confirm_host_key(&self, host: String, fingerprint: String) -> Result<()> {
        let host = host.parse::<Host>()?.to_string();
        let fingerprint = check_fingerprint(&fingerprint)?;
        self.base.change(|tx| tx.set_host_key(&host, Some(&fingerprint)))
    }

    pub fn forget_host_key(&self, host: String) -> Result<()> {
        let host = host.parse::<Host>()?.to_string();
        self.base.change(|tx| tx.set_host_key(&host, None))
    }
}
