//! Tokens and passwords, known by their own shape or by what stands before them.

use std::sync::LazyLock;

use regex::Regex;

use super::Secret;
use crate::pattern;

/// Tokens that name their issuer. `~` stands for a letter or digit, and `%` for one of those, `_` or `-`.
const SHAPES: &[(&str, &str)] = &[
    ("GitHub token", "gh[pousr]_~{36,}|github_pat_[A-Za-z0-9_]{50,}"),
    ("GitLab token", r"gl(?:pat|ptt|dt|rt|cbt|oas|agent|soat)-%{20,}(?:\.~{2}\.~{9}|\.~{9})?"),
    ("AWS key id", "(?:AKIA|ASIA|ABIA|ACCA)[A-Z0-9]{16}"),
    ("Google API key", "AIza%{35,}"),
    ("Google OAuth secret", r"GOCSPX-%{24,}|ya29\.(?:~\.)?%{30,}|1//0%{40,}"),
    ("Anthropic key", "sk-ant-[a-z]+[0-9]*-%{32,}"),
    ("OpenRouter key", "sk-or-v1-~{48,}"),
    ("OpenAI key", "sk-(?:proj|svcacct|admin|None)-%{32,}|sk-~{32,}"),
    ("Hugging Face token", "hf_~{34,}|api_org_~{34}"),
    ("Groq key", "gsk_~{48,}"),
    ("xAI key", "xai-~{60,}"),
    ("Perplexity key", "pplx-~{48,}"),
    ("Replicate token", "r8_~{37}"),
    ("LangSmith key", "lsv2_(?:pt|sk)_~{32}_~{10}"),
    ("Slack token", "(?:xox[abeoprs]|xapp)-[0-9]+-[A-Za-z0-9-]{16,}"),
    ("Slack webhook", r"hooks\.slack\.com/services/T~+/B~+/(~{20,})"),
    ("Discord webhook", r"discord(?:app)?\.com/api/webhooks/[0-9]+/(%{60,})"),
    ("Telegram token", ":(AA%{33})"),
    ("Stripe key", "[sr]k_(?:live|test)_~{20,}|whsec_~{32,}"),
    ("npm token", "npm_~{36,}"),
    ("PyPI token", "pypi-Ag%{50,}"),
    ("Docker token", "dckr_pat_%{27,}"),
    ("DigitalOcean token", "do[opr]_v1_~{64}"),
    ("SendGrid key", r"SG\.%{22}\.%{43}"),
    ("Supabase key", "sb_secret_%{30,}|sbp_~{40}"),
    ("Azure key", "(?:AccountKey|SharedAccessKey)=([A-Za-z0-9+/]{40,}=*)"),
    ("Azure secret", r"[A-Za-z0-9][A-Za-z0-9_.\x7e-]{2}[78]Q\x7e[A-Za-z0-9_.\x7e-]{31,}"),
    ("Kaggle key", r#"KGAT_~{32}|"username": ?"[^"]+",\s*"key": ?"([0-9a-f]{32})""#),
    // A PEM block in base64, as Kubernetes stores it. The three spellings are those of `PRIVATE` at each offset.
    ("private key", "LS0tLS1CRUdJTi~{0,16}(?:UFJJVkFURS|BSSVZBVEUg|QUklWQVRFI)[A-Za-z0-9+/]{40,}=*"),
    ("age key", "AGE-SECRET-KEY-1[A-Z0-9]{58}"),
    ("JSON web token", r"eyJ%{10,}\.eyJ%{6,}\.%{20,}"),
];

/// Where the pattern has a group, only that is the secret.
struct Rule {
    kind: &'static str,
    pattern: Regex,
    is_secret: fn(text: &str, found: regex::Match<'_>) -> bool,
}

static RULES: LazyLock<Vec<Rule>> = LazyLock::new(|| {
    let rule = |kind, source: &str, is_secret| Rule { kind, pattern: pattern(source), is_secret };
    let shape = |&(kind, shape): &(_, &str)| {
        rule(kind, &shape.replace('~', "[A-Za-z0-9]").replace('%', "[A-Za-z0-9_-]"), is_token as _)
    };
    let is_given = r#"\\?["']?\]?(?: ?: ?&?[A-Za-z]+)?[ \t]*(?:[:=,>]|:=|=>|[ \t])[ \t]*\\?["'`]?"#;
    let aws = "([A-Za-z0-9+/]{40})(?:[^A-Za-z0-9+/=]|$)";
    let aws_name = "(?i-u:secret[_. -]?access[_. -]?key|aws[_.-]?secret(?:[_.-]?key)?)";
    let after_aws_id = r#"(?:AKIA|ASIA)[A-Z0-9]{16}(?s:.){0,80}?[\s,;:="']"#;
    let key = r"(?:api|access|private|openai|subscription|signing|encryption|login\()[_-]?key";
    let name = format!("(?i-u:{key}|secret(?:[_-]?key(?:_base)?)?|token|passw(?:or)?d|[?&]appid)");
    let value = r"([A-Za-z0-9_+/.-]{20,}=*)";
    let by_context = [
        rule("AWS secret key", &format!("{aws_name}{is_given}{aws}"), is_aws_secret as _),
        rule("AWS secret key", &format!("{after_aws_id}{aws}"), is_aws_secret as _),
        rule("password", r#"://[^\s:/"'`<>]*:([^\s/"'`<>\\]+)@[A-Za-z0-9\[]"#, is_url_password as _),
        rule("secret", &format!("{name}{is_given}{value}"), is_random as _),
        rule("secret", &format!("(?:Bearer|Authorization{is_given}Basic) {value}"), is_random as _),
        rule("secret", &format!(r#"{name}{is_given}["']([^\s"'`\\/<>\[\]{{}}|]{{32,}})["']"#), has_signs as _),
    ];
    SHAPES.iter().map(shape).chain(by_context).collect()
});

pub fn find(text: &str) -> Vec<Secret> {
    let mut secrets = Vec::new();
    for rule in RULES.iter().filter(|rule| rule.pattern.is_match(text)) {
        let matches = rule.pattern.captures_iter(text).map(|groups| groups.get(1).unwrap_or(groups.get_match()));
        let real = matches.filter(|&found| !is_placeholder(found.as_str()) && (rule.is_secret)(text, found));
        secrets.extend(real.map(|found| Secret { place: found.range(), kind: rule.kind }));
    }
    secrets
}

fn is_placeholder(value: &str) -> bool {
    let says_so = ["EXAMPLE", "example", "your_", "your-", "YOUR_", "YOUR-", "placeholder", "REDACTED"];
    // The tokens that hold encoded data have runs of `A` where it has zeros.
    let is_filler = |run: &[u8]| run.len() >= if run[0] == b'A' { 20 } else { 8 };
    says_so.iter().any(|word| value.contains(word)) || value.as_bytes().chunk_by(u8::eq).any(is_filler)
}

/// Whether a shape stands by itself, and is not the middle of a name or of encoded data.
fn is_token(text: &str, found: regex::Match<'_>) -> bool {
    let starts = match text.as_bytes()[..found.start()] {
        [.., b'\\', b'n' | b'r' | b't'] | [.., b'%', _, _] => true,
        [.., last] => !last.is_ascii_alphanumeric(),
        [] => true,
    };
    let ends = !text[found.end()..].starts_with(|c: char| c.is_ascii_alphanumeric());
    starts && ends && found.as_str().contains(|c: char| c.is_ascii_uppercase() || c.is_ascii_digit())
}

/// A commit id is as long, but has no capitals.
fn is_aws_secret(_: &str, found: regex::Match<'_>) -> bool {
    let has = |test: fn(&u8) -> bool| found.as_str().as_bytes().iter().any(test);
    has(u8::is_ascii_uppercase) && has(u8::is_ascii_lowercase)
}

fn is_url_password(text: &str, found: regex::Match<'_>) -> bool {
    let password = found.as_str();
    let user = text[..found.start() - 1].rsplit('/').next().unwrap_or("");
    let is_variable = password.starts_with(['$', '[', '(', ':'])
        || password.contains(['{', '…'])
        || (password.starts_with('%') && (password.len() < 3 || password.ends_with(['%', 's'])))
        || (password.contains('_') && !password.contains(|c: char| c.is_lowercase() || c.is_ascii_digit()));
    let after_digits = password.trim_start_matches(|c: char| c.is_ascii_digit());
    let is_port = after_digits.len() < password.len() && after_digits.starts_with(['?', ',', ';']);
    let word = password.to_ascii_lowercase();
    let is_stand_in = ["pass", "passwd", "password", "secret", "token", "pwd"].iter().any(|name| word.ends_with(name))
        || ["bar", "baz", "test", "x-oauth-basic", &user.to_ascii_lowercase()].contains(&word.as_str())
        || word.trim_matches(['*', 'x', '.']).len() < 3;
    !(is_variable || is_port || is_stand_in)
}

/// Whether digits and the two cases alternate as they do in a drawn value, and not as in a name or a path.
fn is_random(text: &str, found: regex::Match<'_>) -> bool {
    let class = |byte: &u8| (byte.is_ascii_digit(), byte.is_ascii_uppercase());
    let value: Vec<u8> = found.as_str().bytes().filter(u8::is_ascii_alphanumeric).collect();
    let runs = || value.chunk_by(|a, b| class(a) == class(b));
    let numbers = runs().filter(|run| run[0].is_ascii_digit()).count();
    let is_mixed =
        (numbers >= 3 && runs().count() * 10 >= value.len() * 3) || (numbers >= 1 && runs().count() * 2 >= value.len());
    is_mixed && !is_code(found.as_str()) && !text[found.end()..].starts_with('(')
}

/// What only looks drawn: a name such as `t5_v1_1_base_l12_h768`, a Go module's version, or an Ethereum address.
fn is_code(value: &str) -> bool {
    let is_name = !value.contains(char::is_uppercase) && value.split(['_', '-', '.', '/']).all(|part| part.len() < 12);
    let is_version = value
        .strip_prefix('v')
        .and_then(|rest| rest.split_once('.'))
        .is_some_and(|(major, rest)| major.parse::<u8>().is_ok() && rest.starts_with(|c: char| c.is_ascii_digit()));
    is_name || is_version || (value.starts_with("0x") && value.len() == 42)
}

/// Whether a value was drawn from punctuation too, as Django's `SECRET_KEY` is.
fn has_signs(_: &str, found: regex::Match<'_>) -> bool {
    let count = |test: fn(&u8) -> bool| found.as_str().bytes().filter(test).count();
    found.as_str().is_ascii() && count(|byte| b"!@#$%^&*".contains(byte)) >= 2 && count(u8::is_ascii_digit) >= 3
}
