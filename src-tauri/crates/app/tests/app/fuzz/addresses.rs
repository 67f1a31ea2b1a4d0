use std::path::Path;

use lectern_git::{BaseFolders, Host, Pasted, RepoAddress, without_credentials};
use lectern_prompt::{check_alias, suggest_alias};
use lectern_types::{Code, Result};

use super::assert_readable;
use super::generate::{Language, words};
use super::run::run;
use super::samples::github_token;

const SEEDS: &[&str] = &[
    "https://git.example.edu/ds300/labs.git",
    "https://www.github.com/ds300/labs/tree/feature/x/week%201?tab=readme#top",
    "https://gitlab.example.edu:8443/ds300/2025/labs/-/blob/main/src/main.py",
    "https://raw.githubusercontent.com/ds300/labs/refs/heads/main/a.py",
    "https://git.sr.ht/~ds300/labs/tree/main/item/src",
    "https://student@git.example.edu/org/project/_git/labs",
    "https://student:TOKEN@git.example.edu/ds300/labs",
    "git+https://TOKEN:x-oauth-basic@git.example.edu/ds300/labs",
    "git@git.example.edu:ds300/labs.git",
    "ssh://git@[2001:db8::1]:2222/~/labs",
    "$ git clone --depth 1 -b 'week 1' \\\n  https://TOKEN@git.example.edu/ds300/labs.git && cd labs",
    "gh repo clone ds300/labs -- --branch=main",
    "[the labs](<https://git.example.edu/ds300/labs>)",
    "ds300/labs",
];
const PIECES: &str = "https:// http:// ssh:// git@ git clone -b github.com example.edu xn-- [::1] 0x7f.1 : :22 @ / / . .. \
    .git %2e %2F %27 %00 % ? # - -/ tree/ blob/ _git/ ~ ' \" < > ( ) [ ]( ; , && TOKEN";

fn parse(text: &str) -> Result<Pasted> {
    lectern_git::parse(text, &BaseFolders { current: Path::new("/no/such/folder"), home: None })
}

fn check(text: &str) {
    // Windows would look for such a folder on another computer.
    if cfg!(windows) && (text.replace('\\', "/").contains("//") && !text.contains("://") || text.contains("ile:")) {
        return;
    }
    let (token, text) = (github_token(), &text.replace("TOKEN", &github_token()));
    // A token that is glued to a word, or that stands in a folder's path, is part of a name.
    let is_glued = text.match_indices(&token).any(|(at, _)| !text[..at].ends_with([':', '/', '@', ' ']) && at > 0);
    let is_path = without_credentials(text).starts_with(['/', '\\', '.', '~']);
    let leaks = |shown: &str| !is_glued && !is_path && shown.contains(&token);

    assert!(!leaks(&without_credentials(text)), "{}", without_credentials(text));
    match parse(text) {
        Ok(Pasted { source, name, .. }) => {
            let stored = source.to_string();
            assert_eq!(RepoAddress::from_stored(&stored).as_ref(), Ok(&source), "{stored}");
            assert!(!leaks(&stored), "{stored}");
            assert!(check_alias(&suggest_alias(&name, |_| false)).is_ok(), "{name}");
            if let RepoAddress::Remote(remote) = source {
                assert!(!stored.starts_with('-') && !stored.contains(char::is_control), "{stored}");
                assert_eq!(remote.host().to_string().parse::<Host>().as_ref(), Ok(remote.host()));
            }
        }
        // A folder that is missing is named in full.
        Err(error) if error.code == Code::RepoNotFound => {}
        Err(error) => {
            assert_readable(&error);
            assert!(!error.hint.is_empty() && !error.message.contains(&token), "{error:?}");
        }
    }
    if let Ok(host) = text.parse::<Host>() {
        assert_eq!(host.to_string().parse(), Ok(host));
    }
}

#[test]
fn an_address_is_stored_and_read_back_with_no_token_in_it() {
    let pieces = words(PIECES);
    run(3000, |rng| Language { seeds: SEEDS, pieces: &pieces }.text(rng), check);
}

#[test]
fn a_whole_file_that_is_pasted_is_refused_by_its_length() {
    let text = format!("https://{}", "@".repeat(1_000_000));
    assert_eq!(parse(&text).unwrap_err().message, "That is over the limit of 16,000 bytes for an address.");
    assert_eq!(text.parse::<Host>().unwrap_err().code, Code::InvalidUrl);
}

#[test]
fn a_token_that_is_pasted_after_the_address_does_not_become_its_path() {
    let error = parse(&format!("https://git.example.edu/ds300/labs {}", github_token())).unwrap_err();
    assert_eq!(error.message, "The address holds a token in a place where it cannot be used.");
}
