//! What a name says of its value.

use std::ops::Range;

use super::is_among;

/// In bytes. No more of a name is read.
const LONGEST: usize = 80;

/// What the name of a generated key ends in.
pub const KEY_WORDS: &str = "key token secret password passwd pwd appid auth";
/// What the name of a chosen password ends in.
pub const PASSWORD_WORDS: &str = "password passwd passphrase passwort passord pass pwd psk pw senha contrasena mdp \
    secret[_.-]?key secret";
/// What may follow either: `API_KEY_2`, `secret_key_base`.
pub const ENDINGS: &str = "[0-9][0-9]? base prod dev test str string value confirmation confirm";

/// The words that often mean something else: a compiler's pass, the working directory.
const AMBIGUOUS: &str = "pass pwd pw psk mdp";

// The rest are qualifiers: the word before the last, such as the `db` of `dbPassword`.

/// A key or token of these is an identifier, or is meant to be seen.
const HARMLESS: &str = "cache public pub publishable site primary foreign sort partition row idempotency storage \
    object file asset hash digest sha md checksum fingerprint commit next page continuation sync key host unique group \
    item id node data message translation project";
/// A key of these is a credential, where any other may be a table's or a cache's.
const CREDENTIAL: &str = "api access private secret subscription signing sign encryption app application auth client \
    master license service openai jwt account consumer developer server";
/// A password or secret of these opens an account or signs a session, so it is rarely a label.
const ACCOUNTS: &str = "db database datasource jdbc connection sql mysql mariadb postgres postgresql pg mongo mongodb \
    redis rabbitmq mqtt root sa admin superuser smtp mail email gmail host ftp ssh wifi ssid sta ap ldap proxy \
    keystore store jwt session cookie client app api auth token";
/// With these too, an ambiguous word means a password.
const OWNERS: &str = "user new old my set";
/// With these the name is that of an action, a state or a message.
const ACTIONS: &str = "show hide toggle forgot forget forgotten has is use require requires need needs enter invalid \
    incorrect missing empty no error errors err label lbl txt btn input icon type min max get find by and read ask \
    prompt generate";
/// With these the value may be a label, or the name of a user or a field.
const UNSURE: &str = "reset change update confirm repeat retype check verify validate wrong id";

/// A name that ends in one of the words above.
pub struct Name<'a> {
    /// All of it, with any dots and dashes: `spring.datasource.password`.
    pub whole: &'a str,
    pub start: usize,
    /// The word that was found, as it is written.
    pub word: &'a str,
    qualifier: &'a str,
    /// Whether the qualifier is an object's name, as in `this.pass`.
    is_member: bool,
}

impl<'a> Name<'a> {
    pub fn around(text: &'a str, word: Range<usize>) -> Self {
        let is_in_name = |byte: &u8| byte.is_ascii_alphanumeric() || b"_.-".contains(byte);
        let start = word.start - text[..word.start].bytes().rev().take(LONGEST).take_while(is_in_name).count();
        let head = &text[start..word.start];
        let before = head.trim_end_matches(|c: char| !c.is_ascii_alphabetic());
        let rest = match before.trim_end_matches(|c: char| c.is_ascii_lowercase()) {
            rest if rest.len() < before.len() => rest.strip_suffix(|c: char| c.is_ascii_uppercase()).unwrap_or(rest),
            rest => rest.trim_end_matches(|c: char| c.is_ascii_uppercase()),
        };
        let qualifier = &before[rest.len()..];
        Self { whole: &text[start..word.end], start, word: &text[word], qualifier, is_member: head.ends_with('.') }
    }

    pub fn ends_in(&self, words: &str) -> bool {
        is_among(self.word, words)
    }

    /// Whether it names a password, as opposed to a key, a token or a secret.
    pub fn is_of_password(&self) -> bool {
        !self.ends_in("key token appid auth") && !self.word.to_ascii_lowercase().starts_with("secret")
    }

    pub fn is_qualified(&self) -> bool {
        !self.qualifier.is_empty() && !self.is_member
    }

    /// Whether it is in capitals, as the names of environment variables and constants are.
    pub fn is_in_capitals(&self) -> bool {
        !self.whole.rsplit('.').next().unwrap_or("").contains(char::is_lowercase)
    }

    pub fn is_setter(&self) -> bool {
        self.whole.rsplit('.').next().is_some_and(|last| last.starts_with("set") || last.starts_with("with"))
    }

    pub fn is_harmless_key(&self) -> bool {
        self.ends_in("key token") && !self.is_member && is_among(self.qualifier, HARMLESS)
    }

    /// Such as `TMDB_KEY`.
    pub fn is_constant(&self) -> bool {
        self.is_qualified() && self.is_in_capitals()
    }

    /// Whether it could as well name a table's key.
    pub fn is_any_key(&self) -> bool {
        self.ends_in("key") && !is_among(self.qualifier, CREDENTIAL)
    }

    pub fn is_of_account(&self) -> bool {
        is_among(self.qualifier, ACCOUNTS)
    }

    pub fn is_ambiguous(&self) -> bool {
        self.ends_in(AMBIGUOUS) && !self.is_of_account()
    }

    /// Whether it ends like a password's name and is none: `bypass`, `showPassword`.
    pub fn is_no_password(&self) -> bool {
        let is_other_word = self.is_ambiguous() && self.is_qualified() && !is_among(self.qualifier, OWNERS);
        is_other_word || is_among(self.qualifier, ACTIONS)
    }

    /// Whether a plain word may well stand after it: a game's `secret`, a test's `PASS`, a form's `confirmPassword`.
    pub fn is_unsure(&self) -> bool {
        let is_alone = !self.is_of_account() && (self.ends_in("secret") || self.whole == "PASS");
        is_alone || is_among(self.qualifier, UNSURE)
    }

    /// Whether a value only repeats the name, as that of a setting or a form's field does.
    pub fn is_echoed_by(&self, value: &str) -> bool {
        let letters = |text: &str| text.to_ascii_lowercase().replace(['_', '-', '.', ' '], "");
        let value = letters(value);
        !value.contains(|c: char| !c.is_alphabetic())
            && value.contains(&letters(&[self.qualifier, self.word].concat()))
            && !self.qualifier.is_empty()
    }
}
