//! Cuts a source into tokens, without its comments.

use crate::markup::lookahead::Lookahead;

/// The environments whose content is no LaTeX, with their ends.
const VERBATIM: &[(&str, &str)] = &[
    ("verbatim", "\\end{verbatim"),
    ("Verbatim", "\\end{Verbatim"),
    ("lstlisting", "\\end{lstlisting"),
    ("minted", "\\end{minted"),
    ("comment", "\\end{comment"),
    ("filecontents", "\\end{filecontents"),
];
const MAX_NAME_BYTES: usize = 40;
const MAX_INLINE_CODE_BYTES: usize = 200;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind<'a> {
    /// A bracket, a caret or a dollar sign is a word of its own.
    Word(&'a str),
    /// Without its star, as an environment is.
    Command(&'a str),
    Begin(&'a str),
    End(&'a str),
    /// Follows the closing code of an environment that the document defines.
    Ended(&'a str),
    Open,
    Close,
    Space,
    Wrap,
    Paragraph,
    Ampersand,
    Parameter(usize),
    InlineCode(&'a str),
    Listing(&'a str),
}

#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub kind: Kind<'a>,
    pub line: usize,
    /// How many expansions led to it.
    pub depth: usize,
}

impl<'a> Token<'a> {
    /// Another token in the same place.
    pub fn with(self, kind: Kind<'a>) -> Self {
        Self { kind, ..self }
    }
}

pub fn tokens(source: &str) -> Vec<Token<'_>> {
    let mut lexer = Lexer { source, at: 0, line: 1, ahead: Lookahead::new(source), tokens: Vec::new() };
    while let Some(next) = lexer.rest().chars().next() {
        lexer.token(next);
    }
    lexer.tokens
}

struct Lexer<'a> {
    source: &'a str,
    at: usize,
    line: usize,
    ahead: Lookahead<'a>,
    tokens: Vec<Token<'a>>,
}

impl<'a> Lexer<'a> {
    fn rest(&self) -> &'a str {
        &self.source[self.at..]
    }

    fn length_while(&self, wanted: impl Fn(char) -> bool) -> usize {
        self.rest().find(|next| !wanted(next)).unwrap_or(self.rest().len())
    }

    fn skip(&mut self, bytes: usize) {
        self.line += self.rest()[..bytes].matches('\n').count();
        self.at += bytes;
    }

    fn push(&mut self, kind: Kind<'a>, bytes: usize) {
        self.tokens.push(Token { kind, line: self.line, depth: 0 });
        self.skip(bytes);
    }

    fn token(&mut self, next: char) {
        let rest = self.rest();
        match next {
            '\\' => self.command(),
            '{' => self.push(Kind::Open, 1),
            '}' => self.push(Kind::Close, 1),
            '&' => self.push(Kind::Ampersand, 1),
            '~' => self.push(Kind::Space, 1),
            '$' if rest.starts_with("$$") => self.push(Kind::Word("$$"), 2),
            '[' | ']' | '^' | '$' => self.push(Kind::Word(&rest[..1]), 1),
            '#' => match rest.as_bytes().get(1) {
                Some(digit @ b'1'..=b'9') => self.push(Kind::Parameter(usize::from(digit - b'1')), 2),
                _ => self.push(Kind::Word("#"), 1),
            },
            '%' => {
                self.skip(self.length_while(|next| next != '\n'));
                self.space(None);
            }
            _ if next.is_whitespace() => self.space(Some(Kind::Wrap)),
            _ => {
                let length = self.length_while(|next| !next.is_whitespace() && !"\\{}&~$[]^#%".contains(next));
                self.push(Kind::Word(&rest[..length]), length);
            }
        }
    }

    /// `line_end` is what a single one stands for. A comment takes its own with it.
    fn space(&mut self, line_end: Option<Kind<'a>>) {
        let length = self.length_while(char::is_whitespace);
        let kind = match self.rest()[..length].matches('\n').count() {
            0 => Some(Kind::Space),
            1 => line_end,
            _ => Some(Kind::Paragraph),
        };
        match kind {
            Some(kind) => self.push(kind, length),
            None => self.skip(length),
        }
    }

    fn command(&mut self) {
        self.skip(1);
        let rest = self.rest();
        let letters = self.length_while(|next| next.is_ascii_alphabetic() || next == '@');
        let name = &rest[..rest.chars().next().map_or(0, |first| letters.max(first.len_utf8()))];
        if name.trim().is_empty() {
            return self.push(Kind::Command(" "), 0);
        }
        self.skip(name.len());
        if (letters > 0 || name == "\\") && self.rest().starts_with('*') {
            self.skip(1);
        }
        let is_read = match name {
            "begin" | "end" => self.environment(name == "begin"),
            "verb" | "lstinline" => self.inline_code(),
            _ => None,
        };
        if is_read.is_none() {
            self.push(Kind::Command(name), 0);
        }
        if ["url", "href"].contains(&name) {
            self.address();
        }
        // Beamer's `<2->` says on which slides a thing shows.
        if let Some(overlay) = self.rest().strip_prefix('<')
            && let Some(after) =
                overlay.trim_start_matches(|c: char| c.is_ascii_digit() || "+-,.".contains(c)).strip_prefix('>')
        {
            self.skip(self.rest().len() - after.len());
        }
    }

    fn environment(&mut self, begins: bool) -> Option<()> {
        let inside = self.rest().trim_start_matches(' ').strip_prefix('{')?;
        let end = inside.bytes().take(MAX_NAME_BYTES).position(|byte| byte == b'}')?;
        let name = inside[..end].trim().trim_end_matches('*');
        self.skip(self.rest().len() - inside.len() + end + 1);
        let verbatim = VERBATIM.iter().find(|(known, _)| begins && *known == name);
        let Some(end) = verbatim.and_then(|(_, end)| self.ahead.find(end, self.at)) else {
            self.push(if begins { Kind::Begin(name) } else { Kind::End(name) }, 0);
            return Some(());
        };
        let content = &self.source[self.at..end];
        // The rest of the first line holds the options.
        let options = content.find('\n').filter(|_| content.starts_with(['[', '{'])).unwrap_or(0);
        self.skip(options);
        match name {
            "comment" | "filecontents" => self.skip(end - self.at),
            _ => self.push(Kind::Listing(&content[options..]), end - self.at),
        }
        Some(())
    }

    fn inline_code(&mut self) -> Option<()> {
        let opening = self.rest().bytes().next().filter(|byte| byte.is_ascii_punctuation() && *byte != b'[')?;
        let closing = if opening == b'{' { b'}' } else { opening };
        let code = &self.rest()[1..];
        let end = code.bytes().take(MAX_INLINE_CODE_BYTES).position(|byte| byte == closing)?;
        self.push(Kind::InlineCode(&code[..end]), end + 2);
        Some(())
    }

    /// In an address, `%`, `~`, `&` and `#` are themselves.
    fn address(&mut self) {
        let Some(inside) = self.rest().strip_prefix('{') else { return };
        let address = &inside[..inside.find(['{', '}', '\\', '\n']).unwrap_or(0)];
        let has_parameter = address
            .rsplit_once('#')
            .is_some_and(|(_, after)| matches!(after.as_bytes(), [b'1'..=b'9'] | [b'1'..=b'9', b'.' | b'/', ..]));
        if !address.is_empty() && !has_parameter {
            self.push(Kind::Open, 1);
            self.push(Kind::Word(address), address.len());
        }
    }
}
