//! LaTeX, as it would be printed.
//!
//! It is read here, since `mitex-parser` is made for formulas: it must be told the shape of every command, and sets no
//! bound on macros or nesting. This reader never recurses. A command opens a [`Group`], which acts when it closes.

mod commands;
mod environments;
mod input;
mod macros;
mod meanings;
mod preamble;
mod table;
mod tokens;

use std::collections::HashSet;

use self::input::Input;
use self::macros::Macros;
use self::table::Table;
use self::tokens::{Kind, Token};
use super::flow::{Flow, Gap};
use crate::{Style, Tree};

pub fn read(text: &str) -> Tree {
    let mut macros = Macros::new(text);
    let tokens = tokens::tokens(text);
    let awaits_title = tokens.iter().any(|token| token.kind == Kind::Command("maketitle"));
    let input = preamble::read(tokens, &mut macros);
    let mut reader = Reader {
        input,
        macros,
        awaits_title,
        flow: Flow::default(),
        groups: Vec::new(),
        tables: Vec::new(),
        excluded: HashSet::new(),
    };
    let mut line = 1;
    while let Some(token) = reader.input.take().filter(|token| token.kind != Kind::End("document")) {
        line = token.line;
        reader.token(token);
    }
    while !reader.groups.is_empty() {
        reader.close(line);
    }
    reader.flow.finish()
}

struct Reader<'a> {
    input: Input<'a>,
    macros: Macros<'a>,
    /// Until `\maketitle`, an unknown command is a field of the title, as it is in the preamble.
    awaits_title: bool,
    flow: Flow,
    groups: Vec<Group<'a>>,
    tables: Vec<Table>,
    /// The environments that `\excludecomment` hides.
    excluded: HashSet<String>,
}

struct Group<'a> {
    /// None for braces.
    environment: Option<&'a str>,
    role: Role,
    /// How many styles were open before it.
    styles: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Plain,
    Paragraph,
    Heading(usize),
    Label,
    Caption,
    Footnote,
    /// With what parts it from a further argument.
    Argument(&'static str),
    /// Is followed by an argument that is not shown.
    FirstOfTwo,
    List,
    Table,
}

impl<'a> Reader<'a> {
    fn token(&mut self, token: Token<'a>) {
        let line = token.line;
        if self.macros.expand(token, &mut self.input) {
            if let Kind::Begin(name) = token.kind {
                self.open(Some(name), Role::Plain);
            }
            return;
        }
        match token.kind {
            Kind::Word(word) => self.word(word, line),
            Kind::Command(name) => self.command(name, token),
            Kind::Begin(name) => self.begin(name, token),
            Kind::End(name) | Kind::Ended(name) => self.end(name, line),
            Kind::Open => self.open(None, Role::Plain),
            Kind::Close if self.groups.last().is_some_and(|group| group.environment.is_none()) => self.close(line),
            Kind::Ampersand if self.is_in(Role::Table) => self.end_cell(line),
            Kind::Space | Kind::Ampersand => self.flow.gap(Gap::Space),
            Kind::Wrap => self.flow.gap(Gap::Wrap),
            Kind::Paragraph => self.end_paragraph(),
            Kind::Listing(code) if token.depth == 0 => self.flow.code(code, line),
            // All that a macro gives stands on the line of its use.
            Kind::InlineCode(code) | Kind::Listing(code) => self.flow.write_styled(code, Style::Code, line),
            Kind::Close | Kind::Parameter(_) => {}
        }
    }

    fn word(&mut self, word: &str, line: usize) {
        match word {
            "$" => {}
            "$$" if self.environment() == Some("displaymath") => self.close(line),
            "$$" => self.begin_formula("displaymath"),
            // A power keeps its caret, and the ending of `3$^{rd}$` does not.
            "^" => {
                if self.input.take_if(Kind::Open) {
                    self.open(None, Role::Plain);
                }
                if matches!(self.input.peek(), Some(Kind::Word(next)) if !next.starts_with(char::is_alphabetic)) {
                    self.flow.write(word, line);
                }
            }
            _ if word.contains(['-', '`', '\'']) && self.flow.styles().last() != Some(&Style::Code) => {
                let ligatures = [("---", "—"), ("--", "–"), ("``", "“"), ("''", "”"), ("`", "‘")];
                self.flow
                    .write(&ligatures.iter().fold(word.to_owned(), |word, (from, to)| word.replace(from, to)), line);
            }
            _ => self.flow.write(word, line),
        }
    }

    fn is_in(&self, role: Role) -> bool {
        self.groups.last().is_some_and(|group| group.role == role)
    }

    fn environment(&self) -> Option<&'a str> {
        self.groups.last()?.environment
    }

    /// A title of several paragraphs is still one heading.
    fn end_paragraph(&mut self) {
        if self.groups.iter().rev().take(4).any(|group| matches!(group.role, Role::Heading(_))) {
            self.flow.gap(Gap::Break);
        } else {
            self.flow.end_paragraph();
        }
    }

    fn open(&mut self, environment: Option<&'a str>, role: Role) {
        self.groups.push(Group { environment, role, styles: self.flow.styles().len() });
    }

    /// Opens the argument in braces that follows, if one does.
    fn open_argument(&mut self, role: Role, style: Option<Style>) -> bool {
        let is_braced = self.input.reaches(Kind::Open) && self.input.take_if(Kind::Open);
        if is_braced {
            self.open(None, role);
            style.into_iter().for_each(|style| self.flow.open_style(style));
        }
        is_braced
    }

    /// Reads tokens that were taken from the input, such as an option, as a group.
    fn open_tokens(&mut self, place: Token<'a>, tokens: Vec<Token<'a>>, role: Role, style: Option<Style>) {
        self.input.put_back(&preamble::braced(place, tokens));
        self.open_argument(role, style);
    }

    fn close(&mut self, line: usize) {
        if self.is_in(Role::Table) {
            self.end_table(line);
        }
        let Some(group) = self.groups.pop() else { return };
        self.flow.keep_styles(group.styles);
        match group.role {
            Role::Plain | Role::Table => {}
            Role::Paragraph => self.end_paragraph(),
            Role::Heading(level) => self.flow.end_heading(level),
            Role::Label => {
                self.flow.end_label(line);
                self.input.skip_spaces();
            }
            Role::Caption => self.flow.end_caption(),
            Role::Footnote => self.flow.write(")", line),
            Role::Argument(separator) => {
                while self.input.take_empty_group() {}
                if self.input.peek() == Some(Kind::Open) {
                    self.flow.write(separator, line);
                    self.open_argument(group.role, None);
                }
            }
            Role::FirstOfTwo => self.input.skip_arguments(1),
            Role::List => self.flow.set_depth(self.flow.depth().saturating_sub(1)),
        }
    }
}
