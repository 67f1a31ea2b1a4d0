//! Secrets that are known by their own shape, or by their place in an address, a call or a command.
//!
//! Each rule lists its marks: literals of which every match holds one. A single pass finds the marks, so most rules are
//! neither run nor compiled for most texts. Where a pattern has groups, the one that took part is the secret.

use std::sync::{LazyLock, OnceLock};

use aho_corasick::{AhoCorasick, AhoCorasickKind};
use regex::{Match, Regex};

use super::values::{self, Evidence};
use super::{Secret, filled};
use crate::pattern;

/// Tokens that name their issuer: kind, marks and pattern. `~` stands for a letter or digit, and `%` for one of those,
/// `_` or `-`.
const TOKENS: &[(&str, &str, &str)] = &[
    ("GitHub token", "ghp_ gho_ ghu_ ghs_ ghr_ github_pat_", "gh[pousr]_~{36,}|github_pat_[A-Za-z0-9_]{50,}"),
    (
        "GitLab token",
        "glpat- glptt- gldt- glrt- glcbt- gloas- glagent- glsoat-",
        r"gl(?:pat|ptt|dt|rt|cbt|oas|agent|soat)-%{20,}(?:\.~{2}\.~{9}|\.~{9})?",
    ),
    ("AWS key id", "AKIA ASIA ABIA ACCA", "(?:AKIA|ASIA|ABIA|ACCA)[A-Z0-9]{16}"),
    ("Google API key", "AIza AQ.", r"AIza%{35,}|AQ\.A%{40,}"),
    ("Google OAuth secret", "GOCSPX- ya29. 1//0", r"GOCSPX-%{24,}|ya29\.(?:~\.)?%{30,}|1//0%{40,}"),
    ("Anthropic key", "sk-ant-", "sk-ant-[a-z]+[0-9]*-%{32,}"),
    ("OpenRouter key", "sk-or-", "sk-or-v1-~{48,}"),
    ("OpenAI key", "sk-", "sk-(?:proj|svcacct|admin|None)-%{32,}|sk-~{32,}"),
    ("Hugging Face token", "hf_ api_org_", "hf_~{34,}|api_org_~{34}"),
    ("Groq key", "gsk_", "gsk_~{48,}"),
    ("xAI key", "xai-", "xai-~{60,}"),
    ("Perplexity key", "pplx-", "pplx-~{48,}"),
    ("Replicate token", "r8_", "r8_~{37}"),
    ("LangSmith key", "lsv2_", "lsv2_(?:pt|sk)_~{32}_~{10}"),
    ("Slack token", "xox xapp-", "(?:xox[abeoprs]|xapp)-[0-9]+-[A-Za-z0-9-]{16,}"),
    ("Slack webhook", "hooks.slack", r"hooks\.slack\.com/services/T~+/B~+/(~{20,})"),
    ("Discord webhook", "/webhooks/", r"discord(?:app)?\.com/api/webhooks/[0-9]+/(%{60,})"),
    // It begins with the bot's number in base64.
    (
        "Discord token",
        "MT Mj Mz ND NT Nj Nz OD OT",
        r"(?:M[Tjz]|N[DTjz]|O[DT])[AEIMQUYcgk][w-z0-5][MNO]~{18,22}\.%{6}\.%{27,}",
    ),
    ("Telegram token", ":AA", ":(AA%{33})"),
    ("Stripe key", "k_live_ k_test_ whsec_", "[sr]k_(?:live|test)_~{20,}|whsec_~{32,}"),
    ("npm token", "npm_", "npm_~{36,}"),
    ("PyPI token", "pypi-Ag", "pypi-Ag%{50,}"),
    ("Docker token", "dckr_pat_", "dckr_pat_%{27,}"),
    ("DigitalOcean token", "_v1_", "do[opr]_v1_~{64}"),
    ("SendGrid key", "SG.", r"SG\.%{22}\.%{43}"),
    ("Supabase key", "sb_secret_ sbp_", "sb_secret_%{30,}|sbp_~{40}"),
    ("Azure key", "AccountKey= SharedAccessKey=", "(?:AccountKey|SharedAccessKey)=([A-Za-z0-9+/]{40,}=*)"),
    ("Azure secret", "7Q~ 8Q~", r"[A-Za-z0-9][A-Za-z0-9_.\x7e-]{2}[78]Q\x7e[A-Za-z0-9_.\x7e-]{31,}"),
    ("Kaggle key", r#"KGAT_ "username":"#, r#"KGAT_~{32}|"username": ?"[^"]+",\s*"key": ?"([0-9a-f]{32})""#),
    // A PEM block in base64, as Kubernetes stores it. The three spellings are those of `PRIVATE` at each offset.
    ("private key", "LS0tLS1CRUdJTi", "LS0tLS1CRUdJTi~{0,16}(?:UFJJVkFURS|BSSVZBVEUg|QUklWQVRFI)[A-Za-z0-9+/]{40,}=*"),
    ("age key", "AGE-SECRET", "AGE-SECRET-KEY-1[A-Z0-9]{58}"),
    ("JSON web token", ".eyJ", r"eyJ%{10,}\.eyJ%{6,}\.%{20,}"),
];

type Check = fn(text: &str, found: Match<'_>) -> bool;

/// Secrets that stand in a known place: kind, marks, pattern, and what a match must pass. [`PARTS`] are filled in.
const PLACES: &[(&str, &str, &str, Check)] = &[
    (
        "AWS secret key",
        "aws Aws AWS ccessKey ccess_key CCESS_KEY ccess-key ccess.key",
        r#"(?i-u:secret[_. -]?access[_. -]?key|aws[_.-]?secret(?:[_.-]?key)?)[\s\\"'\]:=>,]+{aws secret}"#,
        is_aws_secret,
    ),
    ("AWS secret key", "AKIA ASIA", r#"(?:AKIA|ASIA)[A-Z0-9]{16}(?s:.){0,80}?[\s,;:="']{aws secret}"#, is_aws_secret),
    (
        "secret",
        "Bearer uthorization",
        r#"(?:Bearer|[Aa]uthorization[ \\"'`\]:=>,]+(?:Basic|Bot|Token)) ([A-Za-z0-9_+/.-]{20,}=*)"#,
        is_random,
    ),
    ("password", "://", r#"://[^\s:/"'`<>]*:([^\s/"'`<>\\]+)@[A-Za-z0-9\[]"#, is_password_after_user),
    ("password", "curl", r#"curl [^\n]*?(?:-u|--user) ["']?[^\s:"']+:({word})"#, is_password_after_user),
    (
        "password",
        "getConnection( PDO( mysqli mysql_connect(",
        r"(?:getConnection|PDO|mysqli|mysqli?_connect)\({argument}{argument}{literal}",
        is_password,
    ),
    (
        "password",
        "WiFi. Credential( Authentication( Auth( auth= .login( .Authenticate",
        r"(?:WiFi\.(?:begin|softAP)|NetworkCredential|PasswordAuthentication|(?:Basic|Digest)Auth|auth=|\.login|\.Authenticate(?:Async)?)\({argument}{literal}\s*\)",
        is_password,
    ),
    (
        "secret",
        "jwt.",
        r"jwt\.(?:sign|verify|encode|decode)\((?:\s*\{[^{}]*\}\s*,\s*|{argument}){literal}",
        is_password,
    ),
    ("password", "PASSWORD", r"ENV [A-Z_]*PASSWORD +({word})", is_password),
    ("password", "assword", r"assword is:? ([A-Za-z0-9!@#*_-]+)", is_password_in_sentence),
    ("password", "IDENTIFIED identified", r"(?i-u:identified (?:with \w+ )?by) {literal}", is_password),
    (
        "password",
        "PASSWORD password",
        r"(?i-u:(?:create|alter) (?:user|role) (?:[\w\x22]+ )+password) {literal}",
        is_password,
    ),
    ("password", "mysql mariadb", r"(?:mysql|mysqldump|mysqladmin|mariadb) {options}-p{operand}", is_password),
    ("password", "sqlcmd SQLCMD", r#"(?i-u:sqlcmd)[^\n|&]*?[ "]-P(?:", *| *){operand}"#, is_password),
    ("password", "mongo", r"mongo(?:sh|dump|restore|import|export)? {options}-p {operand}", is_password),
    ("password", "login", r"(?:docker|podman|az) login {options}-p {operand}", is_password),
    ("password", "redis-cli", r"redis-cli {options}-a {operand}", is_password),
    ("password", "sshpass", r"sshpass -p ?{operand}", is_password),
    ("password", "requirepass", r"(?:--|(?m:^))requirepass {operand}", is_password),
    (
        "password",
        "--password storepass -keypass",
        r"(?:--password|-storepass|-keypass) {operand}",
        is_password_after_flag,
    ),
];

const PARTS: &[(&str, &str)] = &[
    ("{aws secret}", "([A-Za-z0-9+/]{40})(?:[^A-Za-z0-9+/=]|$)"),
    ("{options}", r"(?:--?[A-Za-z][A-Za-z0-9_.=-]* (?:[A-Za-z0-9_$][A-Za-z0-9_.:@$-]* )?)*"),
    ("{operand}", r#"(?:{literal}|([^\s"'`-][^\s"'`;]+))"#),
    ("{argument}", r#"\s*(?:"[^"\n]*"|'[^'\n]*'|[A-Za-z0-9_$.]+)\s*,\s*"#),
    ("{literal}", r#"(?:"([^"\n]+)"|'([^'\n]+)')"#),
    ("{word}", r#"[^\s"'`]+"#),
];

struct Rule {
    kind: &'static str,
    marks: &'static str,
    source: String,
    compiled: OnceLock<Regex>,
    is_secret: Check,
}

static RULES: LazyLock<Vec<Rule>> = LazyLock::new(|| {
    let rule = |kind, marks, source, is_secret| Rule { kind, marks, source, compiled: OnceLock::new(), is_secret };
    let tokens = TOKENS.iter().map(|&(kind, marks, shape)| {
        rule(kind, marks, shape.replace('~', "[A-Za-z0-9]").replace('%', "[A-Za-z0-9_-]"), is_token as Check)
    });
    let places = PLACES.iter().map(|&(kind, marks, place, check)| rule(kind, marks, filled(place, PARTS), check));
    tokens.chain(places).collect()
});

/// The search for all marks, and the rule of each.
static MARKS: LazyLock<(AhoCorasick, Vec<usize>)> = LazyLock::new(|| {
    let marks = RULES.iter().enumerate().flat_map(|(at, rule)| rule.marks.split(' ').map(move |mark| (mark, at)));
    let (marks, rules): (Vec<_>, Vec<_>) = marks.unzip();
    let search = AhoCorasick::builder().kind(Some(AhoCorasickKind::DFA)).build(marks);
    (search.expect("the marks are few"), rules)
});

pub fn find(text: &str) -> Vec<Secret> {
    let (search, rule_of_mark) = &*MARKS;
    let mut is_marked = vec![false; RULES.len()];
    search.find_overlapping_iter(text).for_each(|mark| is_marked[rule_of_mark[mark.pattern().as_usize()]] = true);
    let mut secrets = Vec::new();
    for (rule, _) in RULES.iter().zip(is_marked).filter(|(_, is_marked)| *is_marked) {
        let matches = rule.compiled.get_or_init(|| pattern(&rule.source)).captures_iter(text);
        let matches = matches.filter_map(|groups| groups.iter().flatten().last());
        let real = matches.filter(|&found| !values::is_placeholder(found.as_str()) && (rule.is_secret)(text, found));
        secrets.extend(real.map(|found| Secret { place: found.range(), kind: rule.kind }));
    }
    secrets
}

/// Whether a shape stands by itself, and is not the middle of a name or of encoded data.
fn is_token(text: &str, found: Match<'_>) -> bool {
    let starts = match text.as_bytes()[..found.start()] {
        [.., b'\\', b'n' | b'r' | b't'] | [.., b'%', _, _] => true,
        [.., last] => !last.is_ascii_alphanumeric(),
        [] => true,
    };
    let ends = !text[found.end()..].starts_with(|c: char| c.is_ascii_alphanumeric());
    starts && ends && found.as_str().contains(|c: char| c.is_ascii_uppercase() || c.is_ascii_digit())
}

/// A commit id is as long, but has no capitals.
fn is_aws_secret(_: &str, found: Match<'_>) -> bool {
    let has = |test: fn(&u8) -> bool| found.as_str().as_bytes().iter().any(test);
    has(u8::is_ascii_uppercase) && has(u8::is_ascii_lowercase)
}

fn is_random(_: &str, found: Match<'_>) -> bool {
    values::is_random(found.as_str())
}

fn is_password(_: &str, found: Match<'_>) -> bool {
    values::is_password(found.as_str(), Evidence::Strong)
}

fn is_password_in_sentence(text: &str, found: Match<'_>) -> bool {
    values::is_word_with_number(found.as_str()) && is_password(text, found)
}

/// A flag is often only spoken of: "use --password instead".
fn is_password_after_flag(text: &str, found: Match<'_>) -> bool {
    let evidence = if text[..found.start()].ends_with(' ') { Evidence::Weak } else { Evidence::Strong };
    values::is_password(found.as_str(), evidence)
}

fn is_password_after_user(text: &str, found: Match<'_>) -> bool {
    let password = found.as_str();
    let user = text[..found.start() - 1].rsplit(['/', ' ', '"', '\'']).next().unwrap_or("");
    let after_digits = password.trim_start_matches(|c: char| c.is_ascii_digit());
    let is_port = after_digits.len() < password.len() && after_digits.starts_with(['?', ',', ';']);
    !is_port && !password.eq_ignore_ascii_case(user) && is_password(text, found)
}
