//! Keys and passwords that are known by the name that they are given to.

use regex::regex;

use super::Secret;
use super::forms::{Form, Found, KEYS, PASSWORDS, QUOTES};
use super::values::{self, Evidence, is_in_key};

/// What may stand on a line of configuration before a name.
const LINE_OPENINGS: [&str; 9] = ["", "-", "#", "+", ">", "export", "set", "ENV", "ARG"];
/// One of these stands beside the password in a database's connection string.
const CONNECTION_KEYS: [&str; 7] = ["server", "source", "host", "user", "uid", "database", " id"];
/// How lines of code begin and end, and those of configuration do not.
const CODE_OPENINGS: [&str; 12] =
    ["def ", "class ", "import ", "from ", "return ", "if ", "const ", "let ", "var ", "self.", "this.", "}"];
const CODE_ENDINGS: [&str; 6] = [";", ",", "{", "(", ")", "):"];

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
    /// The value, if it looks randomly generated.
    fn key(&self) -> Option<&'a str> {
        let is_any_key = self.name.is_any_key();
        let is_listed = match self.form {
            Form::Beside => !self.joint.starts_with(" is"),
            Form::Argument => !self.name.is_setter(),
            _ => false,
        };
        if self.name.is_harmless_key() || (is_any_key && is_listed && !self.name.is_constant()) {
            return None;
        }
        if let Some(value) = self.quoted().filter(|value| values::is_random_with_signs(value)) {
            return Some(value);
        }
        let rest = self.rest();
        let drawn = rest.split(|c| !is_in_key(c)).next()?.trim_end_matches('.');
        let after = rest[drawn.len()..].trim_start_matches('=');
        let goes_on = after.starts_with('(') || (is_any_key && after.starts_with([':', '%', '?', '[', '$', '{']));
        // Without quotes it may be a type, such as `MlDsa44Ed25519PublicKey`.
        let is_type = !self.is_quoted && ["Key", "Token", "Secret"].iter().any(|word| drawn.contains(word));
        let shortest = if self.name.ends_in("key") && !is_any_key { 16 } else { 20 };
        let is_key = drawn.len() >= shortest && !goes_on && !is_type && values::is_random(drawn);
        (is_key && !self.is_digest_or_id(drawn)).then(|| &rest[..rest.len() - after.len()])
    }

    /// Hexadecimal is a stored password's digest, and a record's id after a mere `key`.
    fn is_digest_or_id(&self, value: &str) -> bool {
        if !self.name.is_any_key() {
            let is_login = self.name.is_of_account() || self.is_in_connection_string();
            return self.name.is_of_password() && values::is_like_digest(value) && !is_login;
        }
        let is_attribute = self.joint == "=\"" && self.line_before().ends_with(' ');
        let is_set =
            self.name.is_qualified() || (self.joint.contains('=') && !self.joint.contains("=>") && !is_attribute);
        let ends_in_digest = value.rsplit(['-', '/']).next().is_some_and(values::is_like_digest);
        (values::is_uuid(value) && !self.name.is_constant()) || (ends_in_digest && !is_set)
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
            Form::Given if self.is_assigned_outright() => (self.quoted()?, Evidence::Strong),
            Form::Given => (self.quoted()?, Evidence::Fair),
            Form::Argument if name.is_setter() => (self.quoted()?, Evidence::Fair),
            Form::Beside if !self.is_beside_its_name() => return None,
            Form::Argument | Form::Beside | Form::Said => (self.quoted()?, Evidence::Weak),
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

    /// As in `password = "…"`. Labels and messages stand in maps, in objects' fields and under longer names.
    fn is_assigned_outright(&self) -> bool {
        self.name.whole.eq_ignore_ascii_case("password") && self.joint.trim_end_matches(QUOTES).trim() == "="
    }

    /// A value with no quotes, where it cannot be a variable.
    fn unquoted(&self) -> Option<(&'a str, Evidence)> {
        let word = self.word();
        let before = self.line_before();
        let up_to = |ends: &[char]| word.split(ends).next().unwrap_or(word);
        let in_sentence = word.trim_end_matches([',', ';', ')', '.', '?']);
        if self.is_in_connection_string() {
            Some((up_to(&[';']), Evidence::Strong))
        } else if self.joint == "=" && (before.ends_with(['?', '&']) || before.ends_with("&amp;")) {
            Some((up_to(&['&', '#', ')', '<']), Evidence::Fair))
        } else if self.joint.starts_with(':') && before.ends_with("${") {
            // In `${NAME:+word}` the word is no value of the variable.
            (!word.starts_with('+')).then(|| (up_to(&['}']), Evidence::Fair))
        } else if let Some(value) = self.setting().or_else(|| self.is_in_command().then_some(word)) {
            Some((value, Evidence::Fair))
        } else {
            let is_sure = self.name.is_of_password() && !self.name.is_ambiguous();
            (is_sure && values::is_word_with_number(in_sentence)).then_some((in_sentence, Evidence::Fair))
        }
    }

    /// The value, if its line is one of configuration: YAML, INI, properties or a shell's variable.
    fn setting(&self) -> Option<&'a str> {
        let line = self.ahead().lines().next().filter(|_| LINE_OPENINGS.contains(&self.line_before().trim()))?;
        let value = line.split(" #").next()?.trim_end();
        if values::is_app_password(value) || values::is_random_with_signs(value) {
            return Some(value);
        } else if is_expression(value) {
            return None;
        } else if value != self.word() {
            let is_phrase = value.chars().all(|c| c.is_alphanumeric() || " !".contains(c));
            return (is_phrase && (self.is_in_section() || self.is_in_login())).then_some(value);
        } else if !regex!(r"^[@&*]?[A-Za-z_](?:[A-Za-z0-9_.]|::|->|\?\.)*[!?]?$").is_match(value) {
            return Some(value);
        }
        let is_dotted = self.name.whole.matches('.').count() > 1 && !is_code(self.name.whole);
        let is_property = match self.joint {
            "=" => is_dotted || self.name.is_in_capitals(),
            _ => is_dotted && self.name.is_of_account() && !value.contains('.'),
        };
        // An INI file has spaces around `=`, as Python has, but is seldom indented.
        let is_statement = self.joint.starts_with(' ') && self.joint.contains('=') && !self.line_before().is_empty();
        let is_variable = value.contains(['.', '>', ':'])
            || (is_statement && !value.contains(|c: char| c.is_ascii_digit()))
            || (self.joint.starts_with(' ') && self.name.whole.contains('.'))
            || self.neighbours().any(is_code);
        (is_property || !is_variable || self.is_in_section()).then_some(value)
    }

    /// Below the `[heading]` of an INI file.
    fn is_in_section(&self) -> bool {
        let heading = regex!(r#"^\[[A-Za-z][A-Za-z0-9_.:" -]*\]\s*$"#);
        self.behind().rsplit('\n').skip(1).take_while(|line| !is_code(line)).any(|line| heading.is_match(line))
    }

    /// Beside a setting such as `user: ada`, and unlike a parameter that a comment describes.
    fn is_in_login(&self) -> bool {
        let login_setting = regex!(r"(?i-u:user|username|login|host|email|ssid) ?[=:] ?[A-Za-z0-9_.@-]+\s*$");
        self.neighbours().any(|line| login_setting.is_match(line)) && !self.neighbours().any(is_code)
    }

    /// As in `docker run -e DB_PASSWORD=…`, `--password=…` or `user=ada password=…`.
    fn is_in_command(&self) -> bool {
        let word_before = self.line_before().strip_suffix(' ').and_then(|before| before.rsplit(' ').next());
        let follows_setting = word_before.is_some_and(|word| word.contains('=') && !word.ends_with([',', ';', '"']));
        let is_named_so = self.name.is_in_capitals() || self.name.whole.starts_with('-');
        self.joint == "="
            && (is_named_so || follows_setting)
            && !is_expression(self.word())
            && !self.word().contains('.')
    }

    /// As in `put("password", "…")`, `#define PASS "…"` or SQL, and unlike a mere argument or a sentence's word.
    fn is_beside_its_name(&self) -> bool {
        if self.joint.contains(',') {
            return self.behind().ends_with(QUOTES) || self.behind().ends_with("cmp(");
        }
        (self.name.is_in_capitals() || self.name.ends_in("password")) && !self.joint.ends_with('`')
    }

    fn is_in_connection_string(&self) -> bool {
        let others = match self.line_before().trim_end() {
            _ if self.joint.trim() != "=" || self.name.whole.contains('.') => return false,
            before if before.ends_with(';') => before,
            before if before.ends_with(QUOTES) => self.ahead().split(['\n', '"']).next().unwrap_or(""),
            _ => return false,
        };
        let others = others.to_ascii_lowercase();
        let mut keys = others.split(';').filter_map(|setting| Some(setting.rsplit_once('=')?.0.trim_end()));
        keys.any(|key| CONNECTION_KEYS.iter().any(|known| key.ends_with(known)))
    }
}

fn is_expression(word: &str) -> bool {
    word.contains(['(', '[']) || word.ends_with([',', ';', ')'])
}

/// A comment or a database's address may end in anything.
fn is_code(line: &str) -> bool {
    let line = line.trim();
    if line.starts_with("; ") {
        return false;
    }
    CODE_OPENINGS.iter().any(|opening| line.strip_prefix(opening).is_some_and(|rest| !rest.starts_with('=')))
        || (CODE_ENDINGS.iter().any(|ending| line.ends_with(ending)) && !line.contains('#') && !line.contains("://"))
}
