//! The web site that goes with a remote, and where the code hosts keep their settings.

use super::Remote;

impl Remote {
    /// An SSH port says nothing about the web site's, and these names serve SSH alone.
    fn site(&self) -> String {
        match self.is_ssh() {
            true => self.host().name().trim_start_matches("ssh.").trim_start_matches("altssh.").to_owned(),
            false => self.host().to_string(),
        }
    }

    pub(crate) fn https_address(&self) -> String {
        format!("https://{}/{}", self.site(), self.path().trim_start_matches('/'))
    }

    /// The page where the host takes a new SSH key or makes a token, whichever this address needs, if its layout is known.
    pub fn credential_page(&self) -> Option<String> {
        let site = self.site();
        // Universities run these at `github.<their domain>` and the like.
        let (keys, tokens) = match site.split_once('.')? {
            ("github", _) => ("settings/ssh/new", "settings/tokens/new?scopes=repo&description=Lectern"),
            ("gitlab", _) => (
                "-/user_settings/ssh_keys",
                "-/user_settings/personal_access_tokens?name=Lectern&scopes=read_repository",
            ),
            ("codeberg", "org") | ("gitea" | "forgejo", _) => ("user/settings/keys", "user/settings/applications"),
            ("bitbucket", "org") if self.is_ssh() => {
                return Some("https://bitbucket.org/account/settings/ssh-keys/".into());
            }
            _ => return None,
        };
        Some(format!("https://{site}/{}", if self.is_ssh() { keys } else { tokens }))
    }
}
