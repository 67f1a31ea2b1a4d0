//! The web site that goes with a remote, and where the code hosts keep their settings.

use super::Remote;

/// An SSH port says nothing about the web site's, and these names serve SSH alone.
fn site(remote: &Remote) -> String {
    match remote.is_ssh() {
        true => remote.host().name().trim_start_matches("ssh.").trim_start_matches("altssh.").to_owned(),
        false => remote.host().to_string(),
    }
}

pub(crate) fn https_address(remote: &Remote) -> String {
    format!("https://{}/{}", site(remote), remote.path().trim_start_matches('/'))
}

pub(super) fn credential_page(remote: &Remote) -> Option<String> {
    let site = site(remote);
    // Universities run these at `github.<their domain>` and the like.
    let (keys, tokens) = match site.split_once('.')? {
        ("github", _) => ("settings/ssh/new", "settings/tokens/new?scopes=repo&description=Lectern"),
        ("gitlab", _) => {
            ("-/user_settings/ssh_keys", "-/user_settings/personal_access_tokens?name=Lectern&scopes=read_repository")
        }
        ("codeberg", "org") | ("gitea" | "forgejo", _) => ("user/settings/keys", "user/settings/applications"),
        ("bitbucket", "org") if remote.is_ssh() => {
            return Some("https://bitbucket.org/account/settings/ssh-keys/".into());
        }
        _ => return None,
    };
    Some(format!("https://{site}/{}", if remote.is_ssh() { keys } else { tokens }))
}
