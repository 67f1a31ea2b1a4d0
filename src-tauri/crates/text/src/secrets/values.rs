//! What a value is, judged by itself: randomly generated, chosen by a person, or no secret at all.

use std::sync::LazyLock;

use regex::Regex;

use super::{any_of, is_among};
use crate::pattern;

/// In bytes.
const SHORTEST_PASSWORD: usize = 3;

/// A value that holds one of these, in small letters, capitals or with one capital, says that it is not the real one.
const PLACEHOLDER_MARKS: &str = "example your_ your- placeholder redacted changeme change_me change-me changethis \
    replace_ replace- _here -here goeshere dummy";

/// A value that is made of these words alone is a stand-in, a well-known default, a type or a label.
const STAND_INS: &str = "my your the a new old some any other another wrong right correct incorrect invalid valid bad \
    good weak strong secure insecure super very top not no yes on off true false null nil none undefined empty unset \
    default test testing demo dev development prod production sample fake mock temp temporary todo tbd change changed \
    changeit me this it here enter insert set foo bar baz qux abc xyz x-oauth-basic root admin sa guest user username \
    name email mail login host localhost port db database postgres postgresql mysql mongo redis app api jwt auth oauth \
    client session access key token secret pass passwd password pwd pw phrase word str string text char varchar bytes \
    int number bool boolean object type value field input hidden masked hash hashed encrypted plain bcrypt sha256 \
    sha512 sha1 md5 utf8 utf-8 base64 hex required optional nullable missing confirm confirmation current repeat show \
    hide forgot reset error ok fail failed passed success message id code role config";

/// Words for a password, which a label or a field's name holds.
const LABELS: &str = "pass pwd secret token senha contrase kennwort wachtwoord lösenord salasana adgangskode kodeord \
    hasło heslo jelszó parol пароль şifre sandi lozinka geslo";

/// Words of a message about a password, or of its description.
const MESSAGE_WORDS: &str = "must should cannot can't can please enter type choose required optional invalid incorrect \
    wrong empty blank missing least minimum min maximum max characters chars letters digits length short weak match \
    field user user's account login your used if not none or";

/// What is written where a secret could stand, and is none.
const NOT_SECRETS: &[&str] = &[
    // Digests that name their algorithm, and ASP.NET's.
    r"^(?:\$(?:2[abxy]?|[156y]|apr1|argon2[a-z]*|scrypt|pbkdf2[^$]*)\$|(?i-u:pbkdf2|scrypt|argon2|bcrypt|sha-?[0-9]+|md5)[_:$-]|AQAAAA)",
    // Bytes that count up, as in a cipher's test.
    "^(?:0x)?(?:0001020304|0011223344)",
    // Public keys.
    r"^(?:AAAA[BCE][23]|MII[BC]IjAN|MIGfMA0|MFkwEwYH|pk_(?:test|live)_)",
];

/// Like [`NOT_SECRETS`], for passwords, which are short and hold any character.
const NOT_PASSWORDS: &[&str] = &[
    // Templates, variables, patterns and lists of rules.
    r"\{.*\}|^\{|[$#{]\{|[a-z]\|[a-z]{3}|\\[A-Za-z0.]|…|\[.*\]|^\[|<.*>|\$\(|^%[a-z(].*%$|^%[A-Z_]+%$|^%(?:\([a-z_]+\))?[a-z](?:$|[^A-Za-z0-9])|^\^|^\(|^(?:min|max|regex):",
    r"^\$(?:[0-9]|[A-Z_][A-Z0-9_]*|[a-z_][A-Za-z_]*[0-9]?)(?:$|->|[.:])|^\$\$[A-Z_]+$|^[@:&*!#.][A-Za-z_][A-Za-z_.-]*[0-9]?$",
    // The names of constants and of settings.
    r"^[A-Z][A-Z0-9]*(?:_[A-Z0-9]+)+$|^[A-Za-z_]+(?:(?:\.|::?|/)[A-Za-z_-]+)+[0-9]?$|^--?[a-z-]+$",
    // Paths, addresses, files, versions, lengths, colours and ports.
    r"^(?:~|\.*/|[A-Z]:/)|://|[a-z]\.[A-Za-z]+/|^[^@]+@[A-Za-z0-9.-]+\.[a-z]{2,}$|\.(?:txt|json|ya?ml|html?|php|jsp|pem|key|png|svg|[jt]sx?)$",
    r"^[>=<v]*[0-9]+\.[0-9x*]+(?:\.|$)|^[0-9]+(?:px|r?em|%)$|^#[0-9a-fA-F]{6}$|^[0-9]+:[0-9]+$",
    // What follows a string's closing quote, where that was taken for an opening one.
    r"^[,;:?)\]<>}]|^[-+.&%=].*[-+.,:(\[<&=? ]$",
];

/// The letters that commonly follow each letter from `a` to `z`, in English words and in names in code.
const FOLLOWERS: &str = "bcdgilmnprstuvy aeilouy aehiklortu aeiosu acdeflmnprstvxy aefiloru aehinr aeiot \
    acdefglmnoprstvz eos ei adeilostuy abeimopu acdefgiostu bcdfklmnoprstuvw aeiloprtu u acdeimnorstuy acehiopstu \
    aehiorstuy abceilmnprst aei aehio pt ps e";

static PLACEHOLDER: LazyLock<Regex> = LazyLock::new(|| pattern(&format!("(?i-u:{})", any_of(PLACEHOLDER_MARKS))));
static STAND_IN: LazyLock<Regex> = LazyLock::new(|| pattern(&format!("^(?:{}|[-_. ])+[0-9]?$", any_of(STAND_INS))));
static NOT_SECRET: LazyLock<Regex> = LazyLock::new(|| pattern(&NOT_SECRETS.join("|")));
static NOT_PASSWORD: LazyLock<Regex> = LazyLock::new(|| pattern(&NOT_PASSWORDS.join("|")));

/// How sure a value's surroundings make it that a password stands there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Evidence {
    /// Labels and names stand there too, so a password must have a digit or a sign.
    Weak,
    /// One plain word is a password too.
    Fair,
    /// A phrase of several words is a password too.
    Strong,
}

impl Evidence {
    pub fn raised(self) -> Self {
        if self == Self::Weak { Self::Fair } else { Self::Strong }
    }
}

pub fn is_placeholder(value: &str) -> bool {
    // The tokens that hold encoded data have runs of `A` where it has zeros.
    let is_filler = |run: &[u8]| run.len() >= if run[0] == b'A' { 20 } else { 8 };
    PLACEHOLDER.is_match(value) || value.as_bytes().chunk_by(u8::eq).any(is_filler)
}

/// A placeholder, an alphabet, a digest that says what it is, or a public key.
fn is_never_secret(value: &str) -> bool {
    let follows = |pair: &[u8]| pair[1].wrapping_sub(pair[0]) == 1;
    let in_order = value.as_bytes().windows(2).filter(|pair| follows(pair)).count();
    let is_alphabet = (value.len() >= 16 && in_order * 2 >= value.len())
        || (value.len() >= 26 && value.to_ascii_lowercase().contains("qwertyuiop"))
        || value == "0123456789";
    is_alphabet || is_placeholder(value) || NOT_SECRET.is_match(value)
}

/// Whether a value is written as MD5 or a SHA is. So are many keys, and only its name can tell which it is.
pub fn is_like_digest(value: &str) -> bool {
    [32, 40, 56, 64, 96, 128].contains(&value.len()) && value.bytes().all(|byte| byte.is_ascii_hexdigit())
}

pub fn is_in_key(c: char) -> bool {
    c.is_ascii_alphanumeric() || "_+/.-".contains(c)
}

/// Whether a value is like `Summer2024`, as many passwords and few names are. A name's number is a size: `base64`.
pub fn is_word_with_number(value: &str) -> bool {
    let mut numbers = value.split(|c: char| !c.is_ascii_digit());
    value.starts_with(|c: char| c.is_ascii_alphabetic())
        && value.chars().all(|c| c.is_ascii_alphanumeric() || "!@#*".contains(c))
        && numbers.any(|number| number.len() >= 2 && !number.parse().is_ok_and(u32::is_power_of_two))
}

pub fn is_uuid(value: &str) -> bool {
    value.split('-').map(str::len).eq([8, 4, 4, 4, 12])
}

/// Whether a value of letters, digits and `_+/.-` looks randomly generated, and is not a name or a path.
pub fn is_random(value: &str) -> bool {
    let longest = value.split(['_', '-', '.', '/']).max_by_key(|part| part.len()).unwrap_or("");
    (alternates(value) || (longest.len() >= 16 && is_unreadable(longest))) && !is_code(value) && !is_never_secret(value)
}

/// Whether digits and the two cases take turns more often than they do in a name.
fn alternates(value: &str) -> bool {
    let class = |byte: &u8| (byte.is_ascii_digit(), byte.is_ascii_uppercase());
    let value: Vec<u8> = value.bytes().filter(u8::is_ascii_alphanumeric).collect();
    let runs = || value.chunk_by(|a, b| class(a) == class(b));
    let numbers = runs().filter(|run| run[0].is_ascii_digit()).count();
    (numbers >= 3 && runs().count() * 10 >= value.len() * 3) || (numbers >= 1 && runs().count() * 2 >= value.len())
}

/// Whether fewer than half of the neighbouring characters could stand together in a word. Pairs of digits do not count.
pub fn is_unreadable(value: &str) -> bool {
    static AFTER: LazyLock<Vec<&str>> = LazyLock::new(|| FOLLOWERS.split(' ').collect());
    let is_common = |pair: &&[u8]| {
        let (first, second) = (pair[0].to_ascii_lowercase(), pair[1].to_ascii_lowercase());
        let begins_word = pair[0].is_ascii_lowercase() && pair[1].is_ascii_uppercase();
        first.is_ascii_lowercase() && !begins_word && AFTER[usize::from(first - b'a')].as_bytes().contains(&second)
    };
    let pairs = || value.as_bytes().windows(2).filter(|pair| !pair.iter().all(u8::is_ascii_digit));
    pairs().count() * 3 > value.len() && pairs().filter(is_common).count() * 2 < pairs().count()
}

/// What only looks random: a name such as `t5_v1_1_base_l12_h768`, a Go module's version, an Ethereum address or a
/// file.
fn is_code(value: &str) -> bool {
    let is_one_case =
        !value.contains(char::is_uppercase) || (value.contains('_') && !value.contains(char::is_lowercase));
    let is_name = is_one_case && value.split(['_', '-', '.', '/']).all(|part| part.len() < 12);
    let is_version = value
        .strip_prefix('v')
        .and_then(|rest| rest.split_once('.'))
        .is_some_and(|(major, rest)| major.parse::<u8>().is_ok() && rest.starts_with(|c: char| c.is_ascii_digit()));
    let is_file = value
        .rsplit_once('.')
        .is_some_and(|(_, end)| (2..=4).contains(&end.len()) && end.bytes().all(|byte| byte.is_ascii_lowercase()));
    is_name || is_version || is_file || (value.starts_with("0x") && value.len() == 42)
}

/// Whether a value looks random and holds punctuation too, as Django's `SECRET_KEY` does.
pub fn is_random_with_signs(value: &str) -> bool {
    let count = |test: fn(&u8) -> bool| value.bytes().filter(test).count();
    value.len() >= 32
        && value.bytes().all(|byte| byte.is_ascii_graphic() && !br#""'`\/<>[]{}|"#.contains(&byte))
        && count(|byte| b"!@#$%^&*".contains(byte)) >= 2
        && count(u8::is_ascii_digit) >= 3
        && is_unreadable(value)
        && !is_never_secret(value)
}

/// Whether a value that stands in a password's place is one.
pub fn is_password(value: &str, evidence: Evidence) -> bool {
    // A label may end in a sign, which must not pass for a password's.
    let bare = value.trim_end_matches([':', '*', '?', '!', '.', ',']);
    let lower = bare.to_lowercase();
    let is_filler = lower.trim_matches(['*', 'x', '.', '•']).len() < SHORTEST_PASSWORD;
    let is_caseless_script = bare.contains(|c: char| c.is_alphabetic() && !c.is_lowercase() && !c.is_uppercase());
    if is_filler || is_caseless_script || !bare.contains(char::is_alphanumeric) {
        return false;
    }
    if is_app_password(value) {
        return true;
    }
    let has_label = LABELS.split(' ').any(|label| lower.contains(label));
    let is_mixed = bare.contains(|c: char| c.is_ascii_digit() || (c.is_ascii_punctuation() && !"_-./'".contains(c)));
    let is_word = bare.chars().all(char::is_lowercase)
        || (bare.is_ascii() && bare.bytes().skip(1).all(|byte| byte.is_ascii_lowercase()));
    let needs = if bare.contains(char::is_whitespace) {
        let words = || lower.split([' ', ',', '.']).filter(|word| !word.is_empty());
        let is_message = has_label || !bare.is_ascii() || words().any(|word| is_among(word, MESSAGE_WORDS));
        // A label is short, or begins with a capital.
        let is_phrase = bare == lower && words().count() >= 3;
        let may_be_label = !is_mixed && bare != lower && words().count() < 3;
        (!is_message && !may_be_label).then_some(if is_phrase { Evidence::Fair } else { Evidence::Strong })
    } else if is_mixed {
        Some(if bare.len() > SHORTEST_PASSWORD { Evidence::Weak } else { Evidence::Strong })
    } else if has_label {
        (bare.is_ascii() && !bare.contains(['_', '-', '.'])).then_some(Evidence::Strong)
    } else {
        Some(if is_word && bare.len() > SHORTEST_PASSWORD { Evidence::Fair } else { Evidence::Strong })
    };
    needs.is_some_and(|needs| needs <= evidence)
        && !(STAND_IN.is_match(&lower) || NOT_PASSWORD.is_match(value) || is_never_secret(value))
}

/// Google's passwords for apps, which students' projects send their mail with: 16 small letters, often in fours.
pub fn is_app_password(value: &str) -> bool {
    let letters = value.replace(' ', "");
    let is_grouped = value.split(' ').map(str::len).eq([4; 4]) || value.len() == 16;
    let are_letters = letters.len() == 16 && letters.bytes().all(|byte| byte.is_ascii_lowercase());
    is_grouped && are_letters && is_unreadable(&letters) && !is_never_secret(&letters)
}
