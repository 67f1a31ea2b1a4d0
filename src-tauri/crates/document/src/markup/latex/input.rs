//! The tokens that are still to be read, and the arguments at their start.

use super::tokens::{Kind, Token};

/// A bracket that is not closed within so many tokens is only a bracket.
const MAX_OPTION_TOKENS: usize = 120;

/// The next token is the last, so an expansion is put back at no cost to the rest.
pub struct Input<'a>(Vec<Token<'a>>);

impl<'a> Input<'a> {
    pub fn new(mut tokens: Vec<Token<'a>>) -> Self {
        tokens.reverse();
        Self(tokens)
    }

    pub fn take(&mut self) -> Option<Token<'a>> {
        self.0.pop()
    }

    pub fn peek(&self) -> Option<Kind<'a>> {
        self.0.last().map(|token| token.kind)
    }

    pub fn put_back(&mut self, tokens: &[Token<'a>]) {
        self.0.extend(tokens.iter().rev());
    }

    pub fn take_if(&mut self, kind: Kind<'a>) -> bool {
        self.0.pop_if(|token| token.kind == kind).is_some()
    }

    pub fn take_empty_group(&mut self) -> bool {
        let is_empty = matches!(self.0[..], [.., close, open] if open.kind == Kind::Open && close.kind == Kind::Close);
        is_empty && self.take_if(Kind::Open) && self.take_if(Kind::Close)
    }

    pub fn skip_spaces(&mut self) {
        while self.take_if(Kind::Space) || self.take_if(Kind::Wrap) {}
    }

    /// Whether `kind` comes next. If so, the space before it is skipped.
    pub fn reaches(&mut self, kind: Kind<'a>) -> bool {
        let mut next = self.0.iter().rev().take(3).filter(|token| !matches!(token.kind, Kind::Space | Kind::Wrap));
        let found = next.next().is_some_and(|token| token.kind == kind);
        if found {
            self.skip_spaces();
        }
        found
    }

    /// What is between two braces, or else one command or character.
    pub fn argument(&mut self) -> Vec<Token<'a>> {
        self.skip_spaces();
        let Some(first) = self.0.pop_if(|token| !matches!(token.kind, Kind::Close | Kind::Paragraph | Kind::End(_)))
        else {
            return Vec::new();
        };
        match first.kind {
            Kind::Open => {
                let mut open = 1;
                let inside = std::iter::from_fn(|| self.take()).take_while(|token| {
                    open += nesting(token);
                    open > 0
                });
                inside.collect()
            }
            Kind::Word(word) => {
                let (head, tail) = word.split_at(word.chars().next().map_or(0, char::len_utf8));
                self.0.extend((!tail.is_empty()).then(|| first.with(Kind::Word(tail))));
                vec![first.with(Kind::Word(head))]
            }
            _ => vec![first],
        }
    }

    /// What is between two brackets.
    pub fn option(&mut self) -> Option<Vec<Token<'a>>> {
        if !self.reaches(Kind::Word("[")) {
            return None;
        }
        let mut open = 0;
        let length = self.0.iter().rev().take(MAX_OPTION_TOKENS).position(|token| {
            open += nesting(token);
            open == 0 && token.kind == Kind::Word("]")
        })?;
        let whole = self.0.split_off(self.0.len() - length - 1);
        Some(whole[1..length].iter().rev().copied().collect())
    }

    /// Skips `count` arguments, and the options before, between and after them.
    pub fn skip_arguments(&mut self, count: usize) {
        for _ in 0..count {
            while self.option().is_some() {}
            self.argument();
        }
        while self.peek() == Some(Kind::Word("[")) && self.option().is_some() {}
    }

    /// All the arguments and options that follow a command whose shape is unknown.
    pub fn all_arguments(&mut self) -> Vec<Vec<Token<'a>>> {
        std::iter::from_fn(|| if self.reaches(Kind::Open) { Some(self.argument()) } else { self.option() }).collect()
    }

    /// Skips what follows `\vskip` or `\parindent`, such as `=1.5 cm plus 1fil`.
    pub fn skip_length(&mut self) {
        loop {
            self.skip_spaces();
            match self.peek() {
                Some(Kind::Word(word)) if is_length(word.trim_start_matches('=')) => self.take(),
                _ => return,
            };
        }
    }

    pub fn skip_to(&mut self, end: Kind<'a>) {
        while self.take().is_some_and(|token| token.kind != end) {}
    }
}

fn nesting(token: &Token) -> isize {
    isize::from(token.kind == Kind::Open) - isize::from(token.kind == Kind::Close)
}

/// A number, a unit, or both.
pub fn is_length(word: &str) -> bool {
    let unit = word.trim_start_matches(|c: char| c.is_ascii_digit() || "+-.".contains(c));
    ["", "pt", "cm", "mm", "in", "em", "ex", "bp", "pc", "mu", "fil", "fill", "plus", "minus"].contains(&unit)
}

/// The words of an argument that is a name, a number or an address.
pub fn spelled(tokens: &[Token]) -> String {
    let pieces = tokens.iter().map(|token| match token.kind {
        Kind::Word(word) | Kind::Command(word @ ("%" | "#" | "_" | "&" | "~")) => word,
        Kind::Ampersand => "&",
        Kind::Space | Kind::Wrap => " ",
        _ => "",
    });
    pieces.collect::<String>().trim().to_owned()
}

/// Whether an argument is for the typesetter, as `margin=1in` and `1.5` are, and not for the reader.
pub fn is_setting(tokens: &[Token]) -> bool {
    let words = spelled(tokens);
    let is_count = words.bytes().all(|byte| byte.is_ascii_digit());
    let has_date_shape = words.matches(['.', '-']).count() > 1;
    words.contains('=') || (is_length(&words) && !is_count && !has_date_shape)
}
