//! The ways in which code and configuration give a value to a name.
//!
//! A text's language is not known here, so the forms of all languages are tried. The search matches a name, a form and
//! the start of a value. The rest is read by hand, and never further than [`REACH`] unless it is a key's own
//! characters, which no form is made of. So the time stays linear.

use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;

use super::names::{ENDINGS, KEY_WORDS, Name, PASSWORD_WORDS};
use super::{any_of, filled};
use crate::pattern;

/// In bytes: the longest password, and how far from a name its surroundings are read.
const REACH: usize = 256;
pub const QUOTES: [char; 7] = ['"', '\'', '`', '“', '”', '‘', '’'];

/// How a value is joined to its name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// It is assigned, compared, or used if the name has no value.
    Given,
    /// It follows in a list or after a space, as the next name could too.
    Beside,
    Argument,
    /// A sentence gives it: "set `NAME` to `…`".
    Said,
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
    // env.SECRET || "…", config("SECRET", default="…") and ENV.fetch("SECRET") { "…" }
    (Form::Given, r#"(?:["'][\])])?{gap}{or}|{close}(?:,| \{){gap}{default}|["']\) \{ "#),
    // secret = "…" and secret == "…"
    (Form::Given, r"{is}(?:\*\*| *\(| *Field\((?:{default})?)?|\{|{close} *(?:[=!]==?|\.equals\()"),
    // key="Secret" value="…"
    (Form::Given, r#"["']?,?\s*["']?(?:android:)?[vV]alue["']? *[=:]"#),
    (Form::Argument, r"\("),
    (Form::Said, r"` (?:to|is)"),
    (Form::Beside, r"{close} *,|[ \t]"),
];

/// What may stand between a name and a value with no quotes.
const BEFORE_BARE: &[(Form, &str)] = &[
    (Form::Given, r#"["']?\n\s*value: +|: +[|>]-?\n\s*"#),
    (Form::Element, r#"</key>\s*<string>|["']?>(?:\s*<value>)?"#),
    (Form::Unquoted, r"(?:{close}|{markup})[ \t]*(?::-|:=|:\*\*|\?=|[=:])[ \t]*"),
    (Form::Beside, r"{close}(?: is:? |,[ \t]*|[ \t]+)"),
];

const PARTS: &[(&str, &str)] = &[
    ("{is}", r"(?:{close}|{markup})(?:{type})?[ \t]*(?:=>|:=|<-|\?=|=|:)"),
    (
        "{type}",
        r"\[[{w}]*\](?: PROGMEM)?| ?: ?&?(?:'static )?[A-Za-z]+(?:\[[{w}]+\]| \| [{w}]+|\?)?| +(?:As )?[sS]tring| \{ get; [{w}]+; \}",
    ),
    ("{default}", "(?:default(?:_value|Value)?|unset) *[=:]"),
    ("{or}", r"(?:\|\||\?\?|\?:|or|\.unwrap_or\(|\.orElse\()"),
    ("{close}", r#"(?:\\?["'”’]\]?)?"#),
    ("{markup}", r"`(?:\*\*)?|\*\*"),
    ("{open}", r#"(?:(?:new )?(?:{wrapper})\()?[bfruLN@]?(?:"""|"\\"|\\?["'`“”‘’])"#),
    ("{wrapper}", r"String|String::from|SecretStr|Some|F|\[\]byte|Buffer\.from|Encoding\.[A-Z0-9]+\.GetBytes"),
    ("{gap}", r"[ \t]*(?:\\?\n[ \t]*)?"),
    ("{w}", "A-Za-z0-9_"),
];

pub static KEYS: LazyLock<Search> =
    LazyLock::new(|| Search::new(KEY_WORDS, "[!#-&(-_a-~]{16}", "[{w}+/.-]{16}", BEFORE_BARE));
pub static PASSWORDS: LazyLock<Search> = LazyLock::new(|| {
    // Any word of a sentence stands beside the one before it.
    let bare: Vec<_> = BEFORE_BARE.iter().copied().filter(|(form, _)| *form != Form::Beside).collect();
    Search::new(PASSWORD_WORDS, r#"[^ \t\n"'`]"#, r#"[^ \t\n"'`]"#, &bare)
});

pub struct Search {
    /// Its groups are the name's last word, each form before quotes, their value, each bare form, and their value.
    regex: Regex,
    /// By group.
    forms: Vec<Option<Form>>,
}

/// A name, and where its value begins.
pub struct Found<'a> {
    text: &'a str,
    pub name: Name<'a>,
    pub form: Form,
    /// What stands between the name and the value.
    pub joint: &'a str,
    pub is_quoted: bool,
    pub start: usize,
}

impl Search {
    /// `quoted` and `bare` are how a value of each sort begins.
    fn new(words: &str, quoted: &str, bare: &str, before_bare: &[(Form, &str)]) -> Self {
        let groups = |forms: &[(Form, &str)]| forms.iter().map(|(_, it)| format!("({it})")).join("|");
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
    pub fn all<'a>(&'a self, text: &'a str) -> impl Iterator<Item = Found<'a>> {
        let mut from = 0;
        std::iter::from_fn(move || {
            let groups = self.regex.captures_at(text, from)?;
            let (form, joint) = groups.iter().zip(&self.forms).find_map(|(group, form)| form.zip(group))?;
            let quoted = groups.get(BEFORE_QUOTES.len() + 2);
            from = quoted.or(groups.get(groups.len() - 1))?.start();
            let name = Name::around(text, groups.get(1)?.range());
            let joint = &text[joint.start()..from];
            Some(Found { text, name, form, joint, is_quoted: quoted.is_some(), start: from })
        })
    }
}

impl<'a> Found<'a> {
    /// All the text from the value on.
    pub fn rest(&self) -> &'a str {
        &self.text[self.start..]
    }

    /// The value up to its closing quote, which must be on the same line.
    pub fn quoted(&self) -> Option<&'a str> {
        let opening = self.joint.chars().next_back().filter(|_| self.is_quoted)?;
        let closes = |c: char| if opening.is_ascii() { c == opening } else { "”’".contains(c) };
        let (value, after) = self.ahead().lines().next()?.split_once(closes)?;
        // Where a word follows, that quote opened a string, and the one before had closed one.
        (!after.starts_with(char::is_alphanumeric)).then(|| value.strip_suffix('\\').unwrap_or(value))
    }

    pub fn word(&self) -> &'a str {
        let word = self.ahead().split(|c: char| c.is_whitespace() || QUOTES.contains(&c)).next().unwrap_or("");
        // In a string, a line break is an escape.
        word.split('\\').next().unwrap_or(word)
    }

    pub fn ahead(&self) -> &'a str {
        &self.text[self.start..self.text.floor_char_boundary(self.start + REACH)]
    }

    pub fn behind(&self) -> &'a str {
        &self.text[self.text.floor_char_boundary(self.name.start.saturating_sub(REACH))..self.name.start]
    }

    /// What stands before the name on its line.
    pub fn line_before(&self) -> &'a str {
        self.behind().rsplit('\n').next().unwrap_or("")
    }

    /// Up to three lines on each side of the name's.
    pub fn neighbours(&self) -> impl Iterator<Item = &'a str> {
        self.behind().rsplit('\n').skip(1).take(3).chain(self.ahead().lines().skip(1).take(3))
    }
}
