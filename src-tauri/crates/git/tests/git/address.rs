use lectern_git::{Host, Login, RepoAddress, check_fingerprint, without_credentials};
use lectern_types::Code;
use serde::Deserialize;
use serde::de::value::{Error as ValueError, StrDeserializer};

use crate::fixture::parse;

const LABS: &str = "https://github.com/ds300/labs";

#[track_caller]
fn check_page(pasted: &str, url: &str, tail: Option<&str>) {
    let parsed = parse(pasted).unwrap_or_else(|error| panic!("{pasted}: {error}"));
    let page = tail.map(|tail| Deserialize::deserialize(StrDeserializer::<ValueError>::new(tail)).unwrap());
    assert_eq!((parsed.source.to_string().as_str(), parsed.page), (url, page), "{pasted}");
    assert_eq!(parse(url).unwrap().source, parsed.source);
    assert_eq!(RepoAddress::from_stored(url).unwrap(), parsed.source);
}

#[track_caller]
fn check(pasted: &str, url: &str) {
    check_page(pasted, url, None);
}

#[track_caller]
fn check_refused(pasted: &str, says: &str) {
    let error = parse(pasted).unwrap_err();
    assert_eq!(error.code, Code::InvalidUrl, "{pasted}");
    assert!(error.message.contains(says) && !error.hint.is_empty(), "{pasted}: {error:?}");
}

#[test]
fn the_path_is_kept_as_typed() {
    for url in [
        LABS,
        "https://github.com/ds300/Labs.git",
        "https://dev.azure.com/uni/DS%20300/_git/labs",
        "https://git.sr.ht/~staff/labs",
        "https://gitlab.com/uni/ds300/2026/labs",
        "https://git.example.edu:8443/cgi-bin/git/labs",
        "https://git.example.edu/a/b/tree/labs.git",
        "http://127.0.0.1:4000/labs.git",
        "http://[::1]:4000/labs.git",
        "git@github.com:ds300/labs.git",
        "staff@login.example.edu:/srv/git/labs",
        "git@[2001:db8::1]:labs.git",
        "ssh://git@ssh.github.com:443/ds300/labs.git",
        "ssh://staff@login.example.edu/~/labs",
    ] {
        check(url, url);
    }
}

#[test]
fn what_surrounds_an_address_is_dropped() {
    for pasted in [
        "  https://github.com/ds300/labs/ \n",
        "\"https://github.com/ds300/labs\"",
        "<https://github.com/ds300/labs>",
        "`https://github.com/ds300/labs`",
        "“https://github.com/ds300/labs”",
        "[the labs](https://github.com/ds300/labs)",
        "https://github.com/ds300/labs.",
        "https://github.com/ds300/\u{200b}labs",
        "https://github.com/ds300/labs?tab=readme-ov-file#setup",
    ] {
        check(pasted, LABS);
    }
}

#[test]
fn a_host_has_one_spelling() {
    check("HTTPS://GitHub.com:443/ds300/labs", LABS);
    check("http://www.github.com/ds300/labs", LABS);
    check("https://www.example.edu/labs", "https://www.example.edu/labs");
    check("https://0x7f.1/labs", "https://127.0.0.1/labs");
    check("git@2130706433:labs", "git@127.0.0.1:labs");
    check("https://blåbær.example/labs", "https://xn--blbr-roah.example/labs");
}

#[test]
fn a_missing_scheme_is_filled_in() {
    for pasted in ["ds300/labs", "ds300/labs/", "github.com/ds300/labs", "www.github.com/ds300/labs"] {
        check(pasted, LABS);
    }
    check("git.example.edu:8443/ds300/labs", "https://git.example.edu:8443/ds300/labs");
    check("localhost:3000/labs", "https://localhost:3000/labs");
    check_page("ds300/labs/tree/main/src", LABS, Some("main/src"));
}

#[test]
fn near_misses_mean_what_they_must() {
    check("github.com:ds300/labs.git", "git@github.com:ds300/labs.git");
    check("ssh://git@github.com:ds300/labs.git", "git@github.com:ds300/labs.git");
    check("ssh://github.com:22/ds300/labs", "ssh://git@github.com/ds300/labs");
    check("git@github.com/ds300/labs", LABS);
    check("git+https://github.com/ds300/labs", LABS);
}

#[test]
fn a_clone_command_gives_its_address_and_branch() {
    for (pasted, branch) in [
        ("git clone https://github.com/ds300/labs", None),
        ("$ git clone --depth 1 --recurse-submodules 'https://github.com/ds300/labs' my/labs", None),
        ("ada@laptop:~/uni$ git -c http.sslVerify=true clone https://github.com/ds300/labs", None),
        ("cd uni && git clone https://github.com/ds300/labs; cd labs", None),
        ("mkdir uni\r\ngit clone \\\r\n  https://github.com/ds300/labs # the labs\r\ncd labs", None),
        ("!git clone https://github.com/ds300/labs", None),
        ("git clone -b lab/2 https://github.com/ds300/labs", Some("lab/2")),
        ("git clone https://github.com/ds300/labs --branch=2026", Some("2026")),
        ("gh repo clone ds300/labs", None),
        ("gh repo clone ds300/labs here -- --branch solutions", Some("solutions")),
    ] {
        check(pasted, LABS);
        assert_eq!(parse(pasted).unwrap().branch.as_deref(), branch, "{pasted}");
    }
}

#[test]
fn a_folder_or_file_page_keeps_its_tail() {
    check_page("https://github.com/ds300/labs/tree/lab/2/week%201/", LABS, Some("lab/2/week 1"));
    check_page("https://github.com/ds300/labs/blob/main/bl%C3%A5.py?plain=1#L10", LABS, Some("main/blå.py"));
    check_page("https://github.com/ds300/labs/blob/main/@types/icon@2x.png", LABS, Some("main/@types/icon@2x.png"));
    check_page("https://raw.githubusercontent.com/ds300/labs/refs/heads/main/a.py", LABS, Some("main/a.py"));
    for (url, view) in [
        ("https://gitlab.com/uni/ds300/labs", "/-/tree/main/src?ref_type=heads"),
        ("https://gitlab.example.edu/uni/ds300/labs", "/-/blob/main/src"),
        ("https://github.example.edu/ds300/labs", "/tree/main/src"),
        ("https://codeberg.org/ds300/labs", "/src/branch/main/src"),
        ("https://gitea.example.edu:3000/ds300/labs", "/src/branch/main/src"),
        ("https://bitbucket.org/ds300/labs", "/src/main/src/"),
        ("https://git.sr.ht/~staff/labs", "/tree/main/item/src"),
        ("http://127.0.0.1:4000/labs.git", "/tree/main/src"),
    ] {
        check_page(&format!("{url}{view}"), url, Some("main/src"));
    }
}

#[test]
fn any_other_page_means_its_repository() {
    for (url, view) in [
        (LABS, "/issues/3"),
        (LABS, "/pulls"),
        (LABS, "/actions/runs/12"),
        ("https://github.example.edu/ds300/labs", "/wiki"),
        ("https://gitlab.com/uni/ds300/labs", "/-/merge_requests/4/diffs"),
        ("https://gitea.example.edu/ds300/labs", "/issues/3"),
        ("https://dev.azure.com/uni/ds300/_git/labs", "/pullrequests"),
    ] {
        check(&format!("{url}{view}"), url);
    }
}

#[test]
fn a_commit_or_a_branch_is_kept_wherever_the_site_writes_it() {
    let (azure, commit) = ("https://dev.azure.com/uni/ds300/_git/labs", "3f9c2ab0".repeat(5));
    for (url, view, tail) in [
        (LABS, format!("/pull/7/commits/{commit}"), &*commit),
        (azure, format!("/commit/{commit}"), &commit),
        (azure, format!("?path=/src&version=GC{commit}"), &commit),
        (azure, "?version=GBlab%2F2".to_owned(), "lab/2"),
        ("https://bitbucket.org/ds300/labs", "/src?at=refs%2Fheads%2Fdev".to_owned(), "dev"),
    ] {
        check_page(&format!("{url}{view}"), url, Some(tail));
    }
}

#[test]
fn a_repository_may_be_named_like_a_page() {
    check("https://github.com/tree/blob", "https://github.com/tree/blob");
    check("https://gitlab.com/uni/ds300/issues", "https://gitlab.com/uni/ds300/issues");
}

#[test]
fn the_name_is_the_repositorys() {
    for (pasted, name) in [
        ("git@github.com:ds300/labs.git", "labs"),
        ("https://github.com/ds300/labs/tree/main/src", "labs"),
        ("https://github.com/mrdoob/three.js", "three.js"),
        ("https://dev.azure.com/uni/ds300/_git/Lab%201", "Lab 1"),
        ("staff@login.example.edu:labs/.git", "labs"),
    ] {
        assert_eq!(parse(pasted).unwrap().name, name);
    }
}

#[test]
fn a_password_or_token_is_dropped() {
    check("https://ghp_secret@github.com/ds300/labs", LABS);
    check("https://ada:se/cr@et#1@github.com/ds300/labs", LABS);
    check("https://ada@example.edu:secret@github.com/ds300/labs", LABS);
    check("ada:secret@github.com/ds300/labs", LABS);
    check("https://github.com/ds300/labs?access_token=secret", LABS);
    check("ssh://ada:secret@example.edu/labs", "ssh://ada@example.edu/labs");
}

#[test]
fn a_password_or_token_is_handed_back_apart() {
    for (before_host, user, token) in [
        ("ghp_secret", None, "ghp_secret"),
        ("0123456789abcdef0123456789abcdef01234567", None, "0123456789abcdef0123456789abcdef01234567"),
        ("secret:x-oauth-basic", None, "secret"),
        ("ghp_secret:anything", None, "ghp_secret"),
        (":secret", None, "secret"),
        ("oauth2:glpat-secret", Some("oauth2"), "glpat-secret"),
        ("ada%40example.edu:se/cr%40et", Some("ada@example.edu"), "se/cr@et"),
    ] {
        let pasted = parse(&format!("git clone https://{before_host}@github.com/ds300/labs")).unwrap();
        assert_eq!(pasted.login, Some(Login { user: user.map(str::to_owned), token: token.into() }), "{before_host}");
        assert!(!format!("{pasted:?}").contains(token));
    }
}

#[test]
fn a_token_in_the_wrong_place_is_refused_and_not_kept() {
    for (prefix, secret) in [("ghp_", "ab3de5fg7hi9jk1lm3no5pq7rs9tu1vw3xy5"), ("glpat-", "zq7w-jxk9mb2_n5cab3d")] {
        for shape in [
            "TOKEN@github.com:ds300/labs.git",
            "git clone ssh://TOKEN@github.com/ds300/labs",
            "https://TOKENgithub.com/ds300/labs",
            "https://github.com/TOKEN@ds300/labs",
            "TOKEN",
        ] {
            let pasted = shape.replace("TOKEN", &format!("{prefix}{secret}"));
            check_refused(&pasted, if shape == "TOKEN" { "neither" } else { "holds a token" });
            assert!(!without_credentials(&pasted).contains(secret), "{pasted}");
        }
    }
    for url in
        ["git@github.com:ds300/ghs_2026_spring_homework", "https://github.com/ds300/highs_SolverForLinearPrograms"]
    {
        check(url, url);
    }
}

#[test]
fn a_users_name_alone_is_no_login() {
    for pasted in [
        "https://ada@bitbucket.org/ds300/labs",
        "https://ada.lovelace.2026%40student.example.edu@git.example.edu/labs",
        "git@github.com/ds300/labs",
        "ssh://ada:secret@example.edu/labs",
        "https://github.com/ds300/labs/tree/main/@types",
    ] {
        assert_eq!(parse(pasted).unwrap().login, None, "{pasted}");
    }
}

#[test]
fn a_known_host_has_a_page_for_the_credential_that_the_address_needs() {
    for (pasted, page) in [
        ("ssh://git@ssh.github.com:443/ds300/labs", Some("https://github.com/settings/ssh/new")),
        ("ds300/labs", Some("https://github.com/settings/tokens/new?scopes=repo&description=Lectern")),
        ("ssh://git@gitlab.example.edu:2222/labs", Some("https://gitlab.example.edu/-/user_settings/ssh_keys")),
        ("https://gitea.example.edu:3000/a/labs", Some("https://gitea.example.edu:3000/user/settings/applications")),
        ("git@login.example.edu:labs", None),
    ] {
        let RepoAddress::Remote(remote) = parse(pasted).unwrap().source else { panic!("{pasted} is a folder") };
        assert_eq!(remote.credential_page().as_deref(), page);
    }
}

#[test]
fn a_fingerprint_has_one_spelling() {
    let hash = "+DiY3wvvV6TuJJhbpZisF/zLDA0zPMSvHdkr4UvCOqU";
    for typed in [hash.to_owned(), format!(" sha256:{hash}=\n"), format!("256 SHA256:{hash} github.com (ED25519)")] {
        assert_eq!(check_fingerprint(&typed), Ok(format!("SHA256:{hash}")));
    }
    for typed in ["", "SHA256:", &hash[1..], "MD5:16:27:ac:a5:76:28:2d:36:63:1b:56:4d:eb:df:a6:48"] {
        assert_eq!(check_fingerprint(typed).unwrap_err().code, Code::InvalidInput, "{typed}");
    }
}

#[test]
fn text_that_did_not_parse_is_shown_without_its_credentials() {
    for (pasted, shown) in [
        ("ftp://ada:secret@example.edu/labs", "ftp://example.edu/labs"),
        ("htps://secret@github.com/ds300/labs?token=secret", "htps://github.com/ds300/labs"),
        ("https://ada:secret@", "https://"),
        ("git clone -c 'http.extraHeader=Authorization: Bearer secret' https://", "https://"),
        ("git clone 'https://secret@github.com", "git clone"),
        ("git@github.com:", "git@github.com:"),
        ("-----BEGIN OPENSSH PRIVATE KEY----- secret", "-----BEGIN OPENSSH PRIVATE KEY"),
        (" ~/C#/ada@uni ", "~/C#/ada@uni"),
    ] {
        assert_eq!(without_credentials(pasted), shown);
    }
}

#[test]
fn other_schemes_are_refused() {
    check_refused("git://github.com/ds300/labs", "HTTPS and SSH");
    check_refused("ftp://example.edu/labs", "HTTPS and SSH");
    check_refused("ext::helper labs", "neither");
    check_refused("javascript:labs", "neither");
}

#[test]
fn nothing_can_pass_for_an_option_or_leave_its_quotes() {
    check_refused("ssh://-oOption/labs", "host");
    check_refused("git@-oOption:labs", "host");
    check_refused("-oOption@example.edu:labs", "characters");
    check_refused("git@example.edu:--help", "characters");
    check_refused("git@example.edu:la'bs", "characters");
}

#[test]
fn an_incomplete_address_says_what_is_missing() {
    check_refused("  ", "empty");
    check_refused("labs", "neither");
    check_refused("src/main/java", "neither");
    check_refused("https://", "host");
    check_refused("https://example.edu:99999/labs", "port");
    check_refused("https://github.com/", "no repository");
    check_refused("https://github.com/ds300", "does not belong to a repository");
    check_refused("https://github.com/orgs/ds300/repositories", "does not belong to a repository");
    check_refused("https://classroom.github.com/a/Xy12", "Classroom");
    check_refused("git clone --depth 1", "incomplete");
    check_refused("ds300/labs\nds300/info", "several lines");
}

#[test]
fn a_host_to_trust_is_normalised() {
    for (typed, host) in [
        (" Git.Example.EDU. ", "git.example.edu"),
        ("git.example.edu:8443", "git.example.edu:8443"),
        ("0177.0.0.1:80", "127.0.0.1:80"),
        ("0:0::1", "[::1]"),
        ("[::1]:4000", "[::1]:4000"),
        ("http://ada:secret@localhost:3000/ds300/labs.git", "localhost:3000"),
        ("git@git.example.edu:ds300/labs.git", "git.example.edu"),
    ] {
        assert_eq!(typed.parse::<Host>().unwrap().to_string(), host);
    }
    for typed in ["", "-v", "two words", "example.edu:http", "example.edu:0", "*.example.edu"] {
        assert_eq!(typed.parse::<Host>().unwrap_err().code, Code::InvalidUrl, "{typed}");
    }
}
