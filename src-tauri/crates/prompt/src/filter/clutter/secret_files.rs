//! The files that may hold secrets: keys, tools' logins, and what was typed into a shell.

use lectern_types::file_name;

use crate::paths::{after_dot, lowered};

/// Folders whose files are all secret, but for SSH's public keys. Each has a slash on either side.
#[rustfmt::skip]
const FOLDERS: &[&str] = &[
    "/.ssh/", "/.aws/", "/.gnupg/", "/.kube/", "/.password-store/", "/.bash_sessions/", "/.zsh_sessions/", "/.mozilla/",
    "/.thunderbird/", "/.config/gcloud/", "/.config/gh/", "/.config/glab-cli/", "/.config/github-copilot/",
    "/.config/doctl/", "/.config/configstore/", "/.local/share/keyrings/",
];

pub(crate) fn is_secret(path: &str) -> bool {
    let (folder, name) = path.split_at(path.len() - file_name(path).len());
    let name = lowered(name);
    let rooted = format!("/{folder}");
    let guards = |&secret: &&str| rooted.contains(secret) && (secret != "/.ssh/" || after_dot(&name) != "pub");
    is_secret_name(&name, folder) || FOLDERS.iter().any(guards)
}

/// Whether a folder, whose path is empty or ends in a slash, is one of those or lies in one.
pub(super) fn guards_files(folder: &str) -> bool {
    folder.contains('.') && FOLDERS.iter().any(|it| folder.starts_with(&it[1..]) || folder.contains(it))
}

/// `name` is in lower case, and `folder` is empty or ends in a slash.
pub(super) fn is_secret_name(name: &str, folder: &str) -> bool {
    let extension = after_dot(name);
    let starts_with = |starts: &[&str]| starts.iter().any(|it| name.starts_with(it));
    let template = |part: &str| matches!(part, "example" | "sample" | "template" | "dist");
    let environment =
        (starts_with(&[".env.", ".env-", ".env_"]) || extension == "env") && !name.split(['.', '-', '_']).any(template);
    let key = matches!(extension, "pem" | "key" | "ppk" | "p8" | "p12" | "pfx" | "jks" | "keystore" | "kubeconfig");
    let ssh_key = starts_with(&["id_rsa", "id_dsa", "id_ecdsa", "id_ed25519"]) && extension != "pub";
    let google_client = name.starts_with("client_secret") && extension == "json";
    environment || key || ssh_key || google_client || is_history(name) || is_login(name, folder)
}

#[rustfmt::skip]
fn is_history(name: &str) -> bool {
    (name.starts_with('.') && name.contains("history") && !name.ends_with(".md")) || matches!(
        name,
        "fish_history" | "consolehost_history.txt" | "repl_history.jl" | ".histfile" | ".octave_hist" | ".lesshst" | ".viminfo"
    )
}

#[rustfmt::skip]
fn is_login(name: &str, folder: &str) -> bool {
    let lies_in = |folders: &[&str]| folders.contains(&file_name(folder.trim_end_matches('/')));
    match name {
        ".netrc" | "_netrc" | ".npmrc" | ".pypirc" | ".pgpass" | "pgpass.conf" | ".htpasswd" | ".git-credentials" | ".envrc"
        | ".renviron" | "credentials.json" | ".credentials.json" | "secrets.json" | "secrets.toml" | "secrets.yaml"
        | "secrets.yml" | ".my.cnf" | ".mylogin.cnf" | ".s3cfg" | ".boto" | ".dockercfg" | "kubeconfig" | ".vault-token"
        | ".terraformrc" | "credentials.tfrc.json" | "terraform.tfstate" | "terraform.tfstate.backup" | "kaggle.json"
        | "rclone.conf" | ".databrickscfg" | ".wakatime.cfg" | ".httr-oauth" | ".authinfo" | ".msmtprc" | "oauth_creds.json"
        | "msal_token_cache.json" | "application_default_credentials.json" | ".ssh" | ".aws" | ".gnupg" => true,
        "credentials" | "credentials.toml" => lies_in(&[".cargo", ".gem", "git", ".oci"]),
        "config.json" => lies_in(&[".docker"]),
        "auth.json" => lies_in(&["containers", "composer", ".composer", ".codex"]),
        "settings.xml" => lies_in(&[".m2"]),
        "token" | "stored_tokens" => lies_in(&["huggingface", ".huggingface"]),
        "accesstokens.json" => lies_in(&[".azure"]),
        "hosts.yml" => lies_in(&["gh", "GitHub CLI"]),
        "hub" => lies_in(&[".config"]),
        "sftp.json" => lies_in(&[".vscode"]),
        _ => false,
    }
}
