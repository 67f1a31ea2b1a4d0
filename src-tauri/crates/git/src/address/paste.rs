//! Parses whatever a student pastes as a repository's address.

use lectern_types::{Result, grouped};
use percent_encoding::percent_decode_str;

use super::host::parse_port;
use super::{BaseFolders, Login, Page, Remote, RepoAddress, Scheme, command, folder, invalid, login, page};

/// All that a pasted text says about a repository.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pasted {
    pub source: RepoAddress,
    /// From `git clone -b`.
    pub branch: Option<String>,
    pub page: Option<Page>,
    /// The name of the repository or folder, without `.git`.
    pub name: String,
    pub login: Option<Login>,
}

/// In bytes. It leaves room for a clone command among a few lines of instructions.
const LONGEST: usize = 16_000;
const WRAPPERS: &[(char, char)] =
    &[('"', '"'), ('\'', '\''), ('`', '`'), ('<', '>'), ('(', ')'), ('“', '”'), ('‘', '’')];

/// Reads an address, a web page's address, `owner/repo`, a clone command or a folder's path. Any password or token is
/// taken out of the address.
pub fn parse(pasted: &str, base: &BaseFolders) -> Result<Pasted> {
    if pasted.len() > LONGEST {
        return Err(invalid(format!("That is over the limit of {} bytes for an address.", grouped(LONGEST))));
    }
    // Web pages and PDFs put these into long addresses, where nobody can see them.
    let visible = pasted.replace(['\u{ad}', '\u{200b}', '\u{feff}'], "");
    let text = unwrap(&visible);
    match command::read(text).transpose()? {
        Some(clone) => Ok(Pasted { branch: clone.branch, ..parse_address(unwrap(&clone.address), base)? }),
        None => parse_address(text, base),
    }
}

/// Takes off spaces, quotes, brackets and the frame of a Markdown link.
fn unwrap(mut text: &str) -> &str {
    loop {
        text = text.trim();
        let link = || text.strip_prefix('[')?.strip_suffix(')')?.split_once("](").map(|(_, target)| target);
        let quoted = WRAPPERS.iter().find_map(|&(open, close)| text.strip_prefix(open)?.strip_suffix(close));
        match quoted.or_else(link) {
            Some(inner) => text = inner,
            None => return text,
        }
    }
}

fn parse_address(text: &str, base: &BaseFolders) -> Result<Pasted> {
    if text.is_empty() {
        return Err(invalid("The address is empty."));
    }
    if text.contains(['\n', '\r']) {
        return Err(invalid("That is several lines, and an address is one."));
    }
    if let Some(path) = folder::find(text, base)? {
        let name = path.file_name().map_or_else(|| "root".into(), |name| name.to_string_lossy());
        return Ok(Pasted {
            name: plain_name(&name),
            source: RepoAddress::Folder(path),
            branch: None,
            page: None,
            login: None,
        });
    }
    let address = match text.split_once("://") {
        Some((scheme, rest)) => with_scheme(scheme, rest)?,
        None => without_scheme(text)?,
    };
    // As an SSH user, in a host's name or in the path, it would be stored, shown, and sent on.
    if login::find_token(&percent_decode_str(&address.to_string()).decode_utf8_lossy()).is_some() {
        return Err(invalid("The address holds a token in a place where it cannot be used.")
            .hint("A token works over HTTPS alone. Write https://TOKEN@host/owner/repo, or leave it out."));
    }
    let (login, _) = login::split(text.split_once("://").map_or(text, |(_, rest)| rest));
    let login = login.filter(|_| !address.is_ssh()).and_then(Login::read);
    let (remote, page) = if address.is_ssh() { (address, None) } else { page::split(&address)? };
    let page = page.or_else(|| Page::in_query(text).filter(|_| !remote.is_ssh()));
    let last = remote.path().trim_end_matches("/.git").rsplit('/').next().unwrap_or_default();
    let name = plain_name(&percent_decode_str(last).decode_utf8_lossy());
    Ok(Pasted { source: RepoAddress::Remote(remote), branch: None, page, name, login })
}

fn plain_name(name: &str) -> String {
    name.strip_suffix(".git").filter(|stem| !stem.is_empty()).unwrap_or(name).to_owned()
}

fn with_scheme(scheme: &str, rest: &str) -> Result<Remote> {
    let (login, rest) = login::split(rest);
    let rest = login::without_query(rest);
    // pip and npm write `git+https://`.
    match scheme.to_ascii_lowercase().trim_start_matches("git+") {
        "https" => at_slash(Scheme::Https, rest),
        "http" => at_slash(Scheme::Http, rest),
        "ssh" => match login::split_scp(rest) {
            // `ssh://git@host:owner/repo` mixes the two SSH forms, and can only mean the short one.
            Some((host, path)) if !starts_with_port(path) => Remote::new(Scheme::Scp { user: user(login) }, host, path),
            _ => at_slash(Scheme::Ssh { user: user(login) }, rest),
        },
        _ => Err(invalid("Lectern pulls over HTTPS and SSH, and this address uses neither.")
            .hint("Paste the repository's https:// address.")),
    }
}

fn without_scheme(text: &str) -> Result<Remote> {
    let (login, rest) = login::split(text);
    let rest = login::without_query(rest);
    let first = login::authority(rest);
    match login::split_scp(rest) {
        Some((_, path)) if login.is_none() && starts_with_port(path) => at_slash(Scheme::Https, rest),
        // Without a user or a dot, `name:rest` is more likely another scheme or a login than a host.
        Some((host, path)) if login.is_some() || login::looks_like_host(host) => {
            Remote::new(Scheme::Scp { user: user(login) }, host, path)
        }
        None if login::looks_like_host(first) => at_slash(Scheme::Https, rest),
        None if login.is_none() && is_github_shorthand(rest) => Remote::new(Scheme::Https, "github.com", rest),
        _ => Err(invalid("That is neither a repository's address nor a folder on this computer.")),
    }
}

fn is_github_shorthand(text: &str) -> bool {
    let is_name = |name: &str| {
        name.starts_with(|c| c != '-') && name.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c))
    };
    match text.trim_end_matches('/').split('/').collect::<Vec<_>>()[..] {
        [owner, repo] | [owner, repo, "tree" | "blob" | "commit", ..] => is_name(owner) && is_name(repo),
        _ => false,
    }
}

fn at_slash(scheme: Scheme, rest: &str) -> Result<Remote> {
    let (host, path) = rest.split_once('/').unwrap_or((rest, ""));
    Remote::new(scheme, host, path)
}

fn starts_with_port(text: &str) -> bool {
    parse_port(login::authority(text)).is_some()
}

/// The user of an SSH login. Git would assume the local user's name, but every code host expects `git`.
fn user(login: Option<&str>) -> String {
    login.and_then(|login| login.split(':').next()).unwrap_or("git").to_owned()
}
