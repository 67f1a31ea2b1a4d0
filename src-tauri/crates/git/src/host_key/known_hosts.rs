//! Reads OpenSSH's `known_hosts`.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use ring::hmac;
use wildmatch::WildMatch;

use super::HostKey;

#[derive(Debug, Default)]
pub(super) struct Listed {
    pub keys: Vec<HostKey>,
    pub revoked: Vec<HostKey>,
}

/// The keys on the lines that match `name`, which is `host` or `[host]:port`. Like `ssh`, this passes over a line
/// that it cannot read. Certificate authorities are passed over too, so their hosts count as unknown.
pub(super) fn look_up(text: &str, name: &str) -> Listed {
    let mut listed = Listed::default();
    for line in text.lines() {
        let (list, names, key) = match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["@revoked", names, _, key, ..] => (&mut listed.revoked, names, key),
            [names, _, key, ..] if !names.starts_with(['#', '@']) => (&mut listed.keys, names, key),
            _ => continue,
        };
        if matches(names, name) {
            list.extend(STANDARD.decode(key).ok().and_then(|blob| HostKey::read(&blob)));
        }
    }
    listed
}

fn matches(names: &str, name: &str) -> bool {
    if let Some(hashed) = names.strip_prefix("|1|") {
        return matches_hashed(hashed, name).is_some();
    }
    let fits = |pattern: &str| WildMatch::new(&pattern.to_ascii_lowercase()).matches(name);
    names.split(',').any(fits) && !names.split(',').filter_map(|pattern| pattern.strip_prefix('!')).any(fits)
}

fn matches_hashed(hashed: &str, name: &str) -> Option<()> {
    let (salt, hash) = hashed.split_once('|')?;
    let key = hmac::Key::new(hmac::HMAC_SHA1_FOR_LEGACY_USE_ONLY, &STANDARD.decode(salt).ok()?);
    hmac::verify(&key, name.as_bytes(), &STANDARD.decode(hash).ok()?).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    const KEY: &str = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIOMqqnkVzrm0SdG6UOoqKLsabgH5C9okWi0dh2l9GKJl";

    #[test]
    fn names_match_as_they_do_for_ssh() {
        for (names, name, is_match) in [
            ("git.example.edu", "git.example.edu", true),
            ("Git.Example.EDU,203.0.113.7", "git.example.edu", true),
            ("git.example.edu", "[git.example.edu]:2222", false),
            ("[git.example.edu]:2222", "[git.example.edu]:2222", true),
            ("[git.example.edu]:2222", "git.example.edu", false),
            ("*.example.edu", "git.example.edu", true),
            ("*.example.edu", "example.edu", false),
            ("lab?.example.edu", "lab3.example.edu", true),
            ("*.example.edu,!git.*", "git.example.edu", false),
            ("!lab.example.edu", "git.example.edu", false),
            ("#git.example.edu,*", "git.example.edu", false),
            ("@cert-authority *", "git.example.edu", false),
        ] {
            assert_eq!(
                look_up(&format!("{names} {KEY} a comment\r\n"), name).keys.len(),
                usize::from(is_match),
                "{names}"
            );
        }
    }

    #[test]
    fn a_line_that_cannot_be_read_hides_no_other() {
        let text = format!("host\nhost ssh-rsa %%%\nhost ssh-rsa AAAA\n|1|x {KEY}\n@revoked\n\n\thost  {KEY}");
        assert_eq!(look_up(&text, "host").keys.len(), 1);
    }
}
