//! Obeys the commands in a document's body.

use unicode_normalization::char::compose;

use super::input::{is_setting, spelled};
use super::meanings::{Meaning, meaning};
use super::tokens::{Kind, Token};
use super::{Reader, Role};
use crate::Style;
use crate::markup::flow::Gap;

impl<'a> Reader<'a> {
    pub(super) fn command(&mut self, name: &'a str, token: Token<'a>) {
        let line = token.line;
        if self.macros.branch(name, &mut self.input) {
            return;
        }
        if [">", "="].contains(&name) && self.environment() == Some("tabbing") {
            return self.end_cell(line);
        }
        self.awaits_title &= name != "maketitle";
        let Some(meaning) = meaning(name) else { return self.unknown(name, token) };
        match *meaning {
            Meaning::Symbol(symbol) => {
                self.flow.write(symbol, line);
                // The space after `Stra\ss e` only ends the name.
                if name.len() <= 2 && symbol.starts_with(char::is_alphabetic) {
                    self.input.take_if(Kind::Space);
                }
            }
            Meaning::Accent(accent) => self.accent(name, accent, line),
            Meaning::Styled(ref style) => _ = self.open_argument(Role::Plain, Some(style.clone())),
            Meaning::Declaration(ref style) => self.flow.open_style(style.clone()),
            Meaning::Heading(level) => self.begin_block(Role::Heading(level), None),
            Meaning::Label => self.begin_block(Role::Label, Some(Style::Bold)),
            Meaning::Margin => self.begin_block(Role::Paragraph, None),
            Meaning::Field => self.field(name, line),
            Meaning::Hides(count) => self.input.skip_arguments(count),
            Meaning::Parts(gap, count) => {
                self.flow.gap(gap);
                if count > 0 {
                    self.input.skip_arguments(count);
                }
            }
            Meaning::Paragraph => self.end_paragraph(),
            Meaning::Length => {
                self.input.skip_length();
                self.flow.gap(if name == "vskip" { Gap::Break } else { Gap::Space });
            }
            Meaning::Definer => _ = self.macros.define(name, &mut self.input),
            Meaning::Item if name == "part" && self.flow.depth() == 0 => self.begin_block(Role::Heading(1), None),
            Meaning::Item => self.item(name, token),
            Meaning::Special => self.special(name, line),
        }
    }

    pub(super) fn begin_block(&mut self, role: Role, style: Option<Style>) {
        self.flow.end_paragraph();
        self.input.option();
        self.open_argument(role, style);
    }

    fn field(&mut self, name: &str, line: usize) {
        self.begin_block(Role::Paragraph, None);
        if !matches!(self.input.peek(), Some(Kind::Close | Kind::Command("today"))) {
            self.flow.write(name, line);
            self.flow.end_label(line);
        }
    }

    fn unknown(&mut self, name: &str, token: Token<'a>) {
        if self.awaits_title && self.groups.is_empty() && self.input.peek() == Some(Kind::Open) {
            return self.field(name, token.line);
        }
        while self.input.take_empty_group() {}
        let option = (self.input.peek() == Some(Kind::Word("["))).then(|| self.input.option()).flatten();
        if let Some(option) = option.filter(|option| !is_setting(option)) {
            self.open_tokens(token, option, Role::Argument(", "), None);
        } else if self.input.peek() == Some(Kind::Open) {
            self.open_argument(Role::Argument(", "), None);
        }
    }

    fn accent(&mut self, name: &str, accent: char, line: usize) {
        if self.input.take_empty_group() {
            return self.flow.write(name, line);
        }
        let argument = self.input.argument();
        let letters = match argument.first().map(|first| first.kind) {
            Some(Kind::Command(dotless @ ("i" | "j"))) => {
                self.input.take_if(Kind::Space);
                dotless.to_owned()
            }
            _ => spelled(&argument),
        };
        let mut rest = letters.chars();
        let accented = rest.next().map(|letter| compose(letter, accent).unwrap_or(letter));
        self.flow.write(&accented.into_iter().chain(rest).collect::<String>(), line);
    }

    fn item(&mut self, name: &str, token: Token<'a>) {
        self.flow.begin_item();
        if name == "bibitem" {
            return self.input.skip_arguments(1);
        }
        // The option of an exam's question is its points, and a short one in another list is a bullet or a counter.
        let is_description = self.environment().is_some_and(|list| list.contains("desc"));
        let is_label =
            |label: &Vec<Token>| name == "item" && (is_description || spelled(label).len() > 3 || label.len() > 3);
        if let Some(label) = self.input.option().filter(is_label) {
            self.open_tokens(token, label, Role::Label, is_description.then_some(Style::Bold));
        }
    }

    fn special(&mut self, name: &str, line: usize) {
        match name {
            "\\" | "tabularnewline" => {
                if self.input.peek() == Some(Kind::Word("[")) {
                    self.input.option();
                }
                if self.is_in(Role::Table) { self.end_row(line) } else { self.flow.gap(Gap::Break) }
            }
            "hbox" | "vbox" => {
                if self.input.reaches(Kind::Word("to")) {
                    self.input.take();
                    self.input.skip_length();
                }
                self.flow.gap(Gap::Wrap);
            }
            "[" => self.begin_formula("displaymath"),
            "]" => self.end("displaymath", line),
            "href" => {
                let target = self.macros.address(&mut self.input);
                self.open_argument(Role::Plain, Some(Style::Link(target.trim_start_matches("run:").to_owned())));
            }
            "url" => {
                let target = self.macros.address(&mut self.input);
                self.flow.write_styled(&target, Style::Link(target.clone()), line);
            }
            "includegraphics" | "includepdf" => {
                self.input.option();
                self.flow.picture(&self.macros.address(&mut self.input), "", line);
            }
            "caption" if self.is_in(Role::Table) => self.begin_block(Role::Caption, None),
            "caption" => self.begin_block(Role::Paragraph, None),
            "footnote" | "thanks" => {
                self.input.option();
                if self.open_argument(Role::Footnote, None) {
                    self.flow.write(" (", line);
                }
            }
            // With a slash, a half would read as a date.
            "frac" => _ = self.open_argument(Role::Argument("⁄"), None),
            "texorpdfstring" => _ = self.open_argument(Role::FirstOfTwo, None),
            "nth" => self.flow.write(&ordinal(&self.macros.address(&mut self.input)), line),
            "xspace" => {
                if matches!(self.input.peek(), Some(Kind::Word(next)) if next.starts_with(char::is_alphanumeric)) {
                    self.flow.gap(Gap::Space);
                }
            }
            "excludecomment" => _ = self.excluded.insert(spelled(&self.input.argument())),
            _ => self.table_command(name, line),
        }
    }
}

fn ordinal(number: &str) -> String {
    let ending = match number.as_bytes() {
        [.., b'1', _] => "th",
        [.., b'1'] => "st",
        [.., b'2'] => "nd",
        [.., b'3'] => "rd",
        _ => "th",
    };
    format!("{number}{ending}")
}
