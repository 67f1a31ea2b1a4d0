//! Keys and passwords that are known by the name that they are given to.
//!
//! A text's language is not known here, so the forms of all languages are tried. The search matches a name, a form and
//! the start of a value. The rest is read by hand, and never further than [`REACH`] unless it is a key's own
//! characters, which no form is made of. So the time stays linear.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use super::Secret;
use super::names::{ENDINGS, KEY_WORDS, Name, PASSWORD_WORDS};
use super::shapes::filled;
use super::values::{self, Evidence, any_of};
use crate::pattern;

/// In bytes: the longest password, and how far from a name its surroundings are read.
const REACH: usize = 256;
const QUOTES: [char; 7] = ['"', '\'', '`', '“', '”', '‘', '’'];

/// How a value is joined to its name.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    /// It is assigned, compared, or used if the name has no value.
    Given,
    /// It follows in a list or after a space, as the next name could too.
    Beside,
    Argument,
    /// It is the text of an XML element.
    Element,
    /// It follows `=` or `:` with no quotes, as a variable could too.
    Unquoted,
}

/// What may stand between a name and the quote that opens its value. The first that fits counts.
const BEFORE_QUOTES: &[(Form, &str)] = &[
    // secret = env.X || "…" and secret = getenv("X", "…")
    (
        Form::Given,
        r#"{is} *[{w}.$]+(?:(?:[\[(]["'][{w}.]+["'][\])])?{gap}{or}|(?:get|env|Env|Property)\(["'][{w}.]+["'],)"#,
    ),
    // env.SECRET || "…" and config("SECRET", default="…")
    (Form::Given, r"{close}\)?{gap}(?:{or}|, *default(?:_value|Value)? *[=:])"),
    // secret = "…" and secret == "…"
    (Form::Given, r"{is}(?: *\()?|{close} *(?:[=!]==?|\.equals\()"),
    // key="Secret" value="…"
    (Form::Given, r#"["']?,?\s*["']?[vV]alue["']? *[=:]"#),
    (Form::Argument, r"\("),
    (Form::Beside, r"{close} *,|[ \t]"),
];

/// The same for a value with no quotes.
const BEFORE_BARE: &[(Form, &str)] = &[
    (Form::Given, r#"["']?\n\s*value: +|: +[|>]-?\n\s*"#),
    (Form::Element, r#"</key>\s*<string>|["']?>(?:\s*<value>)?"#),
    (Form::Unquoted, r"{close}[ \t]*(?::-|:=|\?=|[=:])[ \t]*"),
    (Form::Beside, r"{close}(?:,[ \t]*|[ \t]+)"),
];

const PARTS: &[(&str, &str)] = &[
    ("{is}", r"{close}(?:{type})?[ \t]*(?:=>|:=|<-|\?=|=|:)"),
    (
        "{type}",
        r"\[[{w}]*\](?: PROGMEM)?| ?: ?&?(?:'static )?[A-Za-z]+(?:\[[{w}]+\]| \| [{w}]+|\?)?| +(?:As )?[sS]tring| \{ get; [{w}]+; \}",
    ),
    ("{or}", r"(?:\|\||\?\?|\?:|or|\.unwrap_or\(|\.orElse\()"),
    ("{close}", r#"(?:\\?["'`”’]\]?)?"#),
    ("{open}", r#"(?:(?:new )?(?:{wrapper})\()?[bfruLN@]?(?:"""|\\?["'`“”‘’])"#),
    ("{wrapper}", r"String|String::from|SecretStr|Some|F|\[\]byte|Buffer\.from|Encoding\.[A-Z0-9]+\.GetBytes"),
    ("{gap}", r"[ \t]*(?:\\?\n[ \t]*)?"),
    ("{w}", "A-Za-z0-9_"),
];

/// What may stand on a line of configuration before a name.
const LINE_OPENINGS: [&str; 9] = ["", "-", "#", "+", ">", "export", "set", "ENV", "ARG"];
/// One of these stands before the password in a database's connection string.
const CONNECTION_KEYS: [&str; 7] = ["server", "source", "host", "user", "uid", "database", "dsn"];

/// A line that configuration does not have.
static CODE_LINE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?m)^[^#\n]*(?:[;,{(]|\):?) *$|^\s*(?:(?:def|class|import|from|return|if|const|let|var|val|end)(?: |$)|self\.|this\.|\})",
    )
});
static IDENTIFIER: LazyLock<Regex> = LazyLock::new(|| pattern(r"^[@&*]?[A-Za-z_](?:[A-Za-z0-9_.]|::|->|\?\.)*[!?]?$"));

static KEYS: LazyLock<Search> =
    LazyLock::new(|| Search::new(KEY_WORDS, "[!#-&(-_a-~]{16}", "[{w}+/.-]{16}", BEFORE_BARE));
static PASSWORDS: LazyLock<Search> = LazyLock::new(|| {
    // Any word of a sentence stands beside the one before it.
    let bare: Vec<_> = BEFORE_BARE.iter().copied().filter(|(form, _)| *form != Form::Beside).collect();
    Search::new(PASSWORD_WORDS, r#"[^ \t\n"'`]"#, r#"[^ \t\n"'`]"#, &bare)
});

struct Search {
    /// Its groups are the name's last word, each form before quotes, their value, each bare form, and their value.
    regex: Regex,
    /// By group.
    forms: Vec<Option<Form>>,
}

/// A name, and where its value begins.
struct Found<'a> {
    text: &'a str,
    name: Name<'a>,
    form: Form,
    /// What stands between the name and the value.
    joint: &'a str,
    is_quoted: bool,
    start: usize,
}

impl Search {
    /// `quoted` and `bare` are how a value of each sort begins.
    fn new(words: &str, quoted: &str, bare: &str, before_bare: &[(Form, &str)]) -> Self {
        let groups =
            |forms: &[(Form, &str)]| forms.iter().map(|(_, it)| format!("({it})")).collect::<Vec<_>>().join("|");
        let name = format!("(?i-u:({})(?:[_.-]?(?:{}))?)", any_of(words), any_of(ENDINGS));
        let (with_quotes, without) = (groups(BEFORE_QUOTES), groups(before_bare));
        let source = format!("{name}(?:(?:{with_quotes}){{gap}}{{open}}({quoted})|(?:{without})({bare}))");
        let mut forms = vec![None, None];
        for table in [BEFORE_QUOTES, before_bare] {
            forms.extend(table.iter().map(|(form, _)| Some(*form)).chain([None]));
        }
        Self { regex: pattern(&filled(&source, PARTS)), forms }
    }

    /// The next name may be inside a value: `secret = env.SECRET || "…"`.
    fn all<'a>(&'a self, text: &'a str) -> impl Iterator<Item = Found<'a>> {
        let mut from = 0;
        std::iter::from_fn(move || {
            let groups = self.regex.captures_at(text, from)?;
            let (form, joint) = groups.iter().zip(&self.forms).find_map(|(group, form)| form.zip(group))?;
            let quoted = groups.get(BEFORE_QUOTES.len() + 2);
            from = quoted.or(groups.get(groups.len() - 1))?.start();
            let (name, joint) = (Name::around(text, groups.get(1)?.range()), &text[joint.start()..from]);
            Some(Found { text, name, form, joint, is_quoted: quoted.is_some(), start: from })
        })
    }
}

pub fn find(text: &str) -> Vec<Secret> {
    let secret = |found: &Found<'_>, length: usize| {
        let kind = if found.name.is_of_password() { "password" } else { "secret" };
        Secret { place: found.start..found.start + length, kind }
    };
    let keys = KEYS.all(text).filter_map(|found| Some(secret(&found, found.key()?.len())));
    let passwords = PASSWORDS.all(text).filter_map(|found| Some(secret(&found, found.password()?.len())));
    keys.chain(passwords).collect()
}

impl<'a> Found<'a> {
    /// The value, if it was drawn at random.
    fn key(&self) -> Option<&'a str> {
        if self.name.is_harmless_key() {
            return None;
        }
        let is_any_key = self.name.is_any_key();
        let is_listed = self.form == Form::Beside || (self.form == Form::Argument && !self.name.is_setter());
        if is_any_key && is_listed {
            return None;
        }
        if let Some(value) = self.quoted().filter(|value| values::is_random_with_signs(value)) {
            return Some(value);
        }
        let rest = &self.text[self.start..];
        let after = rest.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || "_+/.-".contains(c));
        let (drawn, after) = (rest[..rest.len() - after.len()].trim_end_matches('.'), after.trim_start_matches('='));
        let is_sure = self.name.ends_in("key") && !is_any_key;
        let is_whole = !after.starts_with('(')
            && (!is_any_key
                || after.is_empty()
                || after.starts_with(|c: char| c.is_whitespace() || QUOTES.contains(&c) || "\\&;<".contains(c)));
        let is_key = drawn.len() >= if is_sure { 16 } else { 20 }
            && is_whole
            && values::is_random(drawn)
            && !self.is_digest_or_id(drawn);
        let padding = rest[drawn.len()..].bytes().take_while(|&byte| byte == b'=').count();
        is_key.then(|| &rest[..drawn.len() + padding])
    }

    /// Hexadecimal is a stored password's digest, and a record's id after a mere `key`.
    fn is_digest_or_id(&self, value: &str) -> bool {
        if !self.name.is_any_key() {
            let is_login = self.name.is_of_account() || self.is_in_connection_string();
            return self.name.is_of_password() && values::is_like_digest(value) && !is_login;
        }
        let is_constant = self.name.is_qualified() && self.name.is_in_capitals();
        let is_attribute = self.joint == "=\"" && self.line_before().ends_with(' ');
        let is_set =
            self.name.is_qualified() || (self.joint.contains('=') && !self.joint.contains("=>") && !is_attribute);
        (values::is_uuid(value) && !is_constant) || (values::is_like_digest(value) && !is_set)
    }

    /// The value, if a person chose it.
    fn password(&self) -> Option<&'a str> {
        let name = &self.name;
        if name.is_no_password() {
            return None;
        }
        let (value, evidence) = match self.form {
            Form::Unquoted => self.unquoted()?,
            Form::Element => {
                let value = self.ahead().split_once("</").filter(|(value, _)| !value.contains(['<', '\n']))?.0;
                // After an attribute, as in `<label for="password">`, it is most often a label.
                (value, if self.joint.starts_with(QUOTES) { Evidence::Weak } else { Evidence::Fair })
            }
            Form::Given if !self.is_quoted => (self.word(), Evidence::Fair),
            Form::Given => (self.quoted()?, Evidence::Fair),
            Form::Argument if name.is_setter() => (self.quoted()?, Evidence::Fair),
            Form::Argument | Form::Beside => (self.quoted()?, Evidence::Weak),
        };
        let evidence = if name.is_unsure() {
            Evidence::Weak
        } else if name.is_of_account() || name.ends_in("passphrase") {
            evidence.raised()
        } else {
            evidence
        };
        let is_number = value.bytes().all(|byte| byte.is_ascii_digit());
        let is_count =
            is_number && !name.is_of_account() && (name.ends_in("secret") || (name.ends_in("pass") && !self.is_quoted));
        let is_password = values::is_random_with_signs(value) || values::is_password(value, evidence);
        (is_password && !is_count && !name.is_echoed_by(value) && !self.is_digest_or_id(value)).then_some(value)
    }

    /// A value with no quotes, where it cannot be a variable: in an address, a connection string, a command or a line
    /// of configuration.
    fn unquoted(&self) -> Option<(&'a str, Evidence)> {
        let (word, before) = (self.word(), self.line_before());
        let up_to = |ends: &[char]| word.split(ends).next().unwrap_or(word);
        if self.is_in_connection_string() {
            return Some((up_to(&[';']), Evidence::Strong));
        } else if self.joint == "=" && (before.ends_with(['?', '&']) || before.ends_with("&amp;")) {
            return Some((up_to(&['&', '#', ')', '<']), Evidence::Fair));
        } else if self.joint.starts_with(':') && before.ends_with("${") {
            return Some((up_to(&['}']), Evidence::Fair));
        } else if values::is_random_with_signs(word) {
            return Some((word, Evidence::Strong));
        } else if word.contains(['(', '[']) || word.ends_with([',', ';', ')']) {
            return None;
        }
        let after = self.ahead()[word.len()..].lines().next().unwrap_or("");
        let is_line = LINE_OPENINGS.contains(&before.trim());
        let follows_setting = before
            .strip_suffix(' ')
            .and_then(|it| it.rsplit(' ').next())
            .is_some_and(|it| it.contains('=') && !it.ends_with([',', ';', '"']));
        if self.joint == "="
            && (self.name.is_in_capitals() || self.name.whole.starts_with('-') || follows_setting)
            && !word.contains('.')
        {
            return Some((word, Evidence::Fair));
        }
        // Such a line may hold an app password's four groups.
        let line = self.ahead().lines().next().unwrap_or("").trim_end();
        if is_line && line.len() > word.len() && values::is_app_password(line) {
            return Some((line, Evidence::Fair));
        } else if !is_line || !(after.trim().is_empty() || after.trim_start().starts_with('#')) {
            return None;
        } else if !IDENTIFIER.is_match(word) {
            return Some((word, Evidence::Fair));
        }
        let is_member = word.contains(['.', '>', ':']) && !(self.joint == "=" && self.name.is_in_capitals());
        let is_in_code = is_member || CODE_LINE.is_match(&self.text[self.lines_around()]);
        // In an INI file as in Python, `password = word` has spaces.
        let is_spaced = self.joint.starts_with(' ') && self.joint.contains('=');
        let is_variable = is_spaced && !word.contains(|c: char| c.is_ascii_digit());
        (!is_in_code && !is_variable).then_some((word, Evidence::Fair))
    }

    fn is_in_connection_string(&self) -> bool {
        let before = self.line_before();
        self.joint.trim() == "=" && !self.name.whole.contains('.') && before.trim_end().ends_with(';') && {
            let before = before.to_ascii_lowercase();
            let mut keys = before.split(';').filter_map(|setting| Some(setting.rsplit_once('=')?.0.trim_end()));
            keys.any(|key| CONNECTION_KEYS.iter().any(|known| key.ends_with(known)) || key.ends_with(" id"))
        }
    }

    /// The value up to its closing quote, which must be on the same line.
    fn quoted(&self) -> Option<&'a str> {
        let opening = self.joint.chars().next_back().filter(|_| self.is_quoted)?;
        let closes = |c: char| if opening.is_ascii() { c == opening } else { "”’".contains(c) };
        let (value, after) = self.ahead().lines().next()?.split_once(closes)?;
        // Where a word follows, that quote opened a string, and the one before had closed one.
        (!after.starts_with(char::is_alphanumeric)).then(|| value.strip_suffix('\\').unwrap_or(value))
    }

    fn word(&self) -> &'a str {
        let word = self.ahead().split(|c: char| c.is_whitespace() || QUOTES.contains(&c)).next().unwrap_or("");
        // In a string, a line break is an escape.
        word.split('\\').next().unwrap_or(word)
    }

    fn ahead(&self) -> &'a str {
        &self.text[self.start..self.text.floor_char_boundary(self.start + REACH)]
    }

    fn behind(&self) -> &'a str {
        &self.text[self.text.floor_char_boundary(self.name.start.saturating_sub(REACH))..self.name.start]
    }

    /// What stands before the name on its line.
    fn line_before(&self) -> &'a str {
        self.behind().rsplit('\n').next().unwrap_or("")
    }

    /// The name's line and up to three whole lines on each side.
    fn lines_around(&self) -> Range<usize> {
        let (behind, ahead) = (self.behind(), self.ahead());
        let start = behind.rmatch_indices('\n').nth(3).map_or(0, |(at, _)| at + 1);
        let end = ahead.match_indices('\n').take(4).last().map_or(ahead.len(), |(at, _)| at);
        self.name.start - behind.len() + start..self.start + end
    }
}
