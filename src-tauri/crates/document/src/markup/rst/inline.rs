//! The markup within a paragraph. In reST it does not nest.

use std::ops::Range;

use super::Reader;
use super::definitions::{Substitution, key};
use crate::markup::limits::MAX_DEPTH;
use crate::markup::lookahead::{Lookahead, char_at, char_before};
use crate::{Style, Text};

const CODE_ROLES: &[&str] = &["code", "literal", "file", "samp", "command", "kbd", "math", "func", "class", "meth"];

impl Reader {
    pub(super) fn inline(&mut self, text: &Text) {
        let source = text.plain.as_str();
        let mut ahead = Lookahead::new(source);
        // All before `written` is in the flow, and all before `at` holds no more markup.
        let (mut written, mut at) = (0, 0);
        while let Some(start) = source[at..].find(['\\', '*', '`', '|', '_']).map(|offset| at + offset) {
            at = start + 1;
            let Some(mark) = ["``", "**", "`", "*", "|"].into_iter().find(|mark| source[start..].starts_with(mark))
            else {
                if source[start..].starts_with('\\') {
                    self.flow.copy(text, written..start);
                    let escaped = source[at..].chars().next();
                    let end = at + escaped.map_or(0, char::len_utf8);
                    written = if escaped.is_some_and(char::is_whitespace) { end } else { at };
                    at = end;
                } else if !char_at(source, at).is_alphanumeric() && self.bare_reference(text, written..start) {
                    written = at;
                }
                continue;
            };
            let from = start + mark.len();
            at = from;
            if char_before(source, start).is_alphanumeric() || char_at(source, from).is_whitespace() {
                continue;
            }
            let closes = |before: char, after: char| !before.is_whitespace() && !after.is_alphanumeric();
            let Some(end) = ahead.find_where(mark, from, closes).filter(|&end| end > from) else { continue };
            at = end + mark.len();
            let role = role_before(&source[written..start]).filter(|_| mark == "`");
            self.flow.copy(text, written..start - role.map_or(0, |role| role.len() + 2));
            let underscores = source[at..].bytes().take(2).take_while(|&byte| byte == b'_').count();
            match (mark, role) {
                ("``", _) => self.styled(text, from..end, Some(Style::Code)),
                ("**", _) => self.styled(text, from..end, Some(Style::Bold)),
                ("|", _) => self.substitute(text, from..end),
                ("`", Some(role)) => self.role(role, text, from..end),
                ("`", None) if underscores > 0 => self.reference(text, from..end),
                _ => self.styled(text, from..end, None),
            }
            at += underscores;
            written = at;
        }
        self.flow.copy(text, written..source.len());
    }

    fn styled(&mut self, text: &Text, bytes: Range<usize>, style: Option<Style>) {
        let outer = self.flow.styles().len();
        style.into_iter().for_each(|style| self.flow.open_style(style));
        self.flow.copy(text, bytes);
        self.flow.keep_styles(outer);
    }

    fn link_to(&mut self, name: &str) -> Option<Style> {
        let address = self.definitions.addresses.get(&key(name))?;
        self.allowance.spend(address.len()).then(|| Style::Link(address.clone()))
    }

    /// Writes the words before an underscore if they end in a reference: `Canvas_`, or a footnote's `[1]_`.
    fn bare_reference(&mut self, text: &Text, bytes: Range<usize>) -> bool {
        let words = &text.plain[bytes.clone()];
        let before_name =
            |words: &str| words.trim_end_matches(|c: char| c.is_alphanumeric() || "-#*".contains(c)).len();
        if let Some(start) = words.strip_suffix(']').map(before_name).filter(|&start| words[..start].ends_with('[')) {
            // A citation shows its name, and a footnote's number is no part of the sentence.
            let is_citation = words[start..].starts_with(char::is_alphabetic);
            let shown = if is_citation { words } else { words[..start - 1].trim_end() };
            self.flow.copy(text, bytes.start..bytes.start + shown.len());
            return true;
        }
        let name = bytes.start + before_name(words)..bytes.end;
        let Some(link) = self.link_to(&text.plain[name.clone()]).filter(|_| !name.is_empty()) else { return false };
        self.flow.copy(text, bytes.start..name.start);
        self.styled(text, name, Some(link));
        true
    }

    fn reference(&mut self, text: &Text, bytes: Range<usize>) {
        let (words, target) = split_target(&text.plain[bytes.clone()]);
        let link = match target {
            Some(name) if name.ends_with('_') => self.link_to(name.trim_end_matches('_')),
            Some(address) => Some(Style::Link(address.split_whitespace().collect())),
            None => self.link_to(words),
        };
        let start = bytes.start + usize::from(target == Some(words) && text.plain[bytes].starts_with('<'));
        self.styled(text, start..start + words.len(), link);
    }

    fn role(&mut self, role: &str, text: &Text, bytes: Range<usize>) {
        if self.definitions.strikes(role) {
            return self.styled(text, bytes, Some(Style::Struck));
        }
        let (words, target) = split_target(&text.plain[bytes.clone()]);
        let name = target.unwrap_or(words);
        let title = self.definitions.titles.get(&key(name));
        let link = match role {
            "doc" => page_path(name),
            "ref" | "numref" | "any" if title.is_some() => format!("#{name}"),
            // The label of another page is mostly that page's name.
            "ref" | "numref" | "any" | "download" => name.to_owned(),
            "strong" | "bold" => return self.styled(text, bytes, Some(Style::Bold)),
            _ => return self.styled(text, bytes, CODE_ROLES.contains(&role).then_some(Style::Code)),
        };
        let title = title.filter(|title| role == "ref" && target.is_none() && self.allowance.spend(title.len()));
        self.flow.write_styled(title.map_or(words, String::as_str), Style::Link(link), text.line(bytes.start));
    }

    fn substitute(&mut self, text: &Text, name: Range<usize>) {
        let line = text.line(name.start);
        let substitution = self.definitions.substitutions.get(&key(&text.plain[name.clone()])).cloned();
        match substitution.as_deref() {
            Some(Substitution::Words(words)) if self.nesting < MAX_DEPTH && self.allowance.spend(words.len() + 1) => {
                self.nesting += 1;
                self.inline(&Text::on_line(words, line));
                self.nesting -= 1;
            }
            Some(Substitution::Picture(source)) if self.allowance.spend(source.len()) => {
                self.flow.picture(source, "", line);
            }
            _ => self.flow.copy(text, name.start - 1..name.end + 1),
        }
    }
}

/// The name of the `:role:` that `words` end in.
fn role_before(words: &str) -> Option<&str> {
    let words = words.strip_suffix(':')?;
    let start = words.trim_end_matches(|c: char| c.is_alphanumeric() || "-_:".contains(c)).len();
    words[start..].split_once(':').map(|(_, role)| role).filter(|role| !role.is_empty())
}

/// Parts `words <target>`. A target that stands alone is its own words.
pub fn split_target(reference: &str) -> (&str, Option<&str>) {
    match reference.strip_suffix('>').and_then(|rest| rest.rsplit_once('<')) {
        Some(("", target)) => (target, Some(target)),
        Some((words, target)) => (words.trim_end(), Some(target)),
        None => (reference, None),
    }
}

/// Sphinx names a page without its ending.
pub fn page_path(page: &str) -> String {
    let has_ending = page.rsplit('/').next().is_some_and(|name| name.contains('.'));
    if has_ending || page.contains("://") { page.to_owned() } else { format!("{page}.rst") }
}
