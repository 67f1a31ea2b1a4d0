//! The markup within a paragraph.

use regex::regex;

use super::Reader;
use crate::markup::flow::{Flow, Gap};
use crate::markup::limits::MAX_DEPTH;
use crate::markup::lookahead::{Lookahead, char_at, char_before};
use crate::{Style, Text, WRAP};

/// A single mark counts only around whole words.
const MARKS: &[&str] = &["+++", "**", "__", "``", "##", "++", "*", "_", "`", "#", "+", "^"];

/// The attributes that Asciidoctor sets itself, and its replacements.
const REPLACEMENTS: &[(&str, &str)] = &[
    ("{nbsp}", " "),
    ("&nbsp;", " "),
    ("{sp}", " "),
    ("{empty}", ""),
    ("{blank}", ""),
    ("{zwsp}", ""),
    ("{vbar}", "|"),
    ("{plus}", "+"),
    ("{asterisk}", "*"),
    ("{startsb}", "["),
    ("{endsb}", "]"),
    ("{cpp}", "C++"),
    ("{amp}", "&"),
    ("&amp;", "&"),
    ("&ndash;", "–"),
    ("&mdash;", "—"),
    ("\"`", "“"),
    ("`\"", "”"),
    ("--", "—"),
];

impl Reader {
    pub(super) fn inline(&mut self, text: &Text) {
        let source = text.plain.as_str();
        let mut inline =
            Inline { flow: &mut self.flow, text, source, ahead: Lookahead::new(source), open: Vec::new(), written: 0 };
        let mut at = 0;
        while let Some(next) = source[at..].chars().next() {
            at = inline.markup(at, next).unwrap_or(at + next.len_utf8());
        }
        inline.skip(source.len(), source.len());
    }
}

struct Inline<'a> {
    flow: &'a mut Flow,
    text: &'a Text,
    source: &'a str,
    ahead: Lookahead<'a>,
    open: Vec<Open>,
    /// All before this byte is in the flow, or is markup.
    written: usize,
}

/// A span whose closing mark lies ahead.
struct Open {
    end: usize,
    mark_length: usize,
    /// How many styles were open before it.
    styles: usize,
}

impl Inline<'_> {
    /// Writes the words up to `start`, and goes on at `end`.
    fn skip(&mut self, start: usize, end: usize) -> usize {
        self.flow.copy(self.text, self.written..start);
        self.written = end;
        end
    }

    /// Where the innermost open span ends.
    fn limit(&self) -> usize {
        self.open.last().map_or(self.source.len(), |open| open.end)
    }

    fn open(&mut self, end: usize, mark_length: usize, styles: impl IntoIterator<Item = Style>) {
        self.open.push(Open { end, mark_length, styles: self.flow.styles().len() });
        styles.into_iter().for_each(|style| self.flow.open_style(style));
    }

    /// If markup begins at `at`, obeys it and says where to go on.
    fn markup(&mut self, at: usize, next: char) -> Option<usize> {
        if let Some(open) = self.open.pop_if(|open| open.end == at) {
            let end = self.skip(at, at + open.mark_length);
            self.flow.keep_styles(open.styles);
            return Some(end);
        }
        let (source, before) = (self.source, char_before(self.source, at));
        let rest = &source[at..self.limit()];
        if next.is_alphanumeric() {
            return (!before.is_alphanumeric() || rest.starts_with("footnote:"))
                .then(|| self.inline_macro(at, rest))?;
        }
        if !next.is_ascii_punctuation() || self.open.len() >= MAX_DEPTH {
            return None;
        }
        let in_code = self.flow.styles().last() == Some(&Style::Code);
        let is_flag = rest.starts_with("--") && (in_code || before.is_whitespace() != char_at(rest, 2).is_whitespace());
        let opens_code = next == '`' && before.is_whitespace();
        let replacement = REPLACEMENTS.iter().find(|(written, _)| rest.starts_with(written));
        if let Some((written, shown)) = replacement.filter(|_| !is_flag && !opens_code) {
            let end = self.skip(at, at + written.len());
            self.flow.write(shown, self.text.line(at));
            return Some(end);
        }
        match next {
            '\\' if rest[1..].starts_with(|c: char| c.is_ascii_punctuation()) => Some(self.skip(at, at + 1) + 1),
            '+' if before.is_whitespace() && (rest == "+" || rest[1..].starts_with([WRAP, '\n'])) => {
                let end = self.skip(at, at + 1);
                self.flow.gap(Gap::Break);
                Some(end)
            }
            '<' if rest.starts_with("<<") => self.cross_reference(at),
            '[' => {
                if let Some(anchor) = regex!(r"^\[\[[\w:.-]{1,80}\]\]").find(rest) {
                    return Some(self.skip(at, at + anchor.len()));
                }
                let role = regex!(r"^\[[\w .#-]{1,80}\]").find(rest)?.as_str();
                self.quoted(at, at + role.len(), strikes(role))
            }
            _ => self.quoted(at, at, false),
        }
    }

    /// A span between two marks. Its role, if it has one, lies between `start` and `at`.
    fn quoted(&mut self, start: usize, at: usize, is_struck: bool) -> Option<usize> {
        let (source, limit) = (self.source, self.limit());
        let mark = *MARKS.iter().find(|mark| source[at..limit].starts_with(**mark))?;
        let from = at + mark.len();
        let is_in_word = |c: char| c.is_alphanumeric() || c == '_';
        let end = if mark == "^" {
            from + regex!(r"^[^\s^]{1,20}\^").find(&source[from..])?.len() - 1
        } else if char_at(source, from).is_whitespace() || (mark.len() == 1 && is_in_word(char_before(source, start))) {
            return None;
        } else if mark.len() == 1 {
            self.ahead.find_where(mark, from, |before, after| !before.is_whitespace() && !after.is_alphanumeric())?
        } else {
            self.ahead.find(mark, from)?
        };
        // `C++ and C++` is prose.
        if end == from || end + mark.len() > limit || (mark == "++" && is_in_word(char_before(source, start))) {
            return None;
        }
        self.skip(start, from);
        let style = mark.starts_with('*').then_some(Style::Bold).or(mark.starts_with('`').then_some(Style::Code));
        self.open(end, mark.len(), style.into_iter().chain(is_struck.then_some(Style::Struck)));
        Some(if mark.starts_with('+') { end } else { from })
    }

    /// `<<target>>` or `<<target,words>>`.
    fn cross_reference(&mut self, at: usize) -> Option<usize> {
        let limit = self.limit();
        let end = self.ahead.find(">>", at + 2).filter(|&end| end + 2 <= limit)?;
        let target = regex!(r"^[\w#./:-][^,<>]{0,200}").find(&self.source[at + 2..end])?.as_str();
        let has_words = self.source[at + 2 + target.len()..].starts_with(',');
        let from = self.skip(at, at + 2 + if has_words { target.len() + 1 } else { 0 });
        self.open(end, 2, [Style::Link(reference_target(target))]);
        Some(from)
    }

    /// `name:target[words]`, or a bare web address.
    fn inline_macro(&mut self, at: usize, rest: &str) -> Option<usize> {
        let name = rest.bytes().take(10).position(|byte| byte == b':').map(|colon| &rest[..colon])?;
        let is_address = ["http", "https", "ftp", "mailto"].contains(&name);
        if !is_address
            && !["link", "xref", "image", "footnote", "pass", "kbd", "btn", "icon", "anchor", "stem"].contains(&name)
        {
            return None;
        }
        let bracket = at + rest.find(|c: char| c == '[' || c.is_whitespace()).unwrap_or(rest.len());
        let limit = self.limit();
        let end = self.source[bracket..limit].starts_with('[').then(|| self.ahead.find("]", bracket)).flatten();
        let Some(end) = end.filter(|&end| end < limit && self.open.len() < MAX_DEPTH) else { return Some(bracket) };
        let target = &self.source[if is_address { at } else { at + name.len() + 1 }..bracket];
        let (words, line) = (&self.source[bracket + 1..end], self.text.line(at));
        let from = self.skip(at, bracket + 1);
        match name {
            "image" => self.flow.picture(target, description(words), line),
            "pass" if words.trim() == "+" || words.starts_with("<br") => self.flow.gap(Gap::Break),
            "icon" | "anchor" => {}
            "footnote" | "pass" | "kbd" | "btn" | "stem" => {
                self.flow.write(if name == "footnote" { " " } else { "" }, line);
                self.open(end, 1, ["kbd", "stem"].contains(&name).then_some(Style::Code));
                return Some(from);
            }
            _ => {
                let link = Style::Link(if name == "xref" { reference_target(target) } else { target.to_owned() });
                let shown = if words.contains('=') { words.split(',').next().unwrap_or(words) } else { words };
                let shown = shown.trim_end_matches('^');
                if !shown.is_empty() && !shown.contains('=') {
                    self.open(from + shown.len(), end + 1 - from - shown.len(), [link]);
                    return Some(from);
                }
                self.flow.write_styled(target, link, line);
            }
        }
        self.written = end + 1;
        Some(end + 1)
    }
}

fn reference_target(target: &str) -> String {
    if target.contains(['#', '.']) { target.to_owned() } else { format!("#{target}") }
}

/// Of a picture, from what stands in its brackets.
pub fn description(options: &str) -> &str {
    options.split(',').next().filter(|first| !first.contains('=')).unwrap_or("").trim_matches('"')
}

pub fn strikes(role: &str) -> bool {
    role.contains("line-through") || role.contains("strike")
}

pub fn with_hard_breaks(text: Text) -> Text {
    Text { plain: text.plain.replace(WRAP, "\n"), ..text }
}
