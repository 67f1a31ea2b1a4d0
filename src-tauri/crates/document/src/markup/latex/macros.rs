//! The document's own macros and switches.

use std::collections::HashMap;

use super::input::{Input, spelled};
use super::meanings::meaning;
use super::tokens::{Kind, Token};
use crate::markup::limits::{Allowance, MAX_DEPTH};

#[derive(Clone, Default)]
pub struct Macro<'a> {
    pub parameters: usize,
    /// Of the first parameter, which is then optional.
    default: Option<Vec<Token<'a>>>,
    pub body: Vec<Token<'a>>,
}

pub struct Macros<'a> {
    /// By the command, or by the beginning or the end of the environment.
    defined: HashMap<Name<'a>, Macro<'a>>,
    /// What `\newif` made, without the `if`.
    switches: HashMap<&'a str, bool>,
    allowance: Allowance,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Name<'a> {
    Command(&'a str),
    Begin(&'a str),
    End(&'a str),
}

impl<'a> Macros<'a> {
    pub fn new(source: &str) -> Self {
        let switches = HashMap::from([("true", true), ("false", false)]);
        Self { defined: HashMap::new(), switches, allowance: Allowance::of(source) }
    }

    pub fn get(&self, name: &'a str) -> Option<&Macro<'a>> {
        self.defined.get(&Name::Command(name))
    }

    /// If the document defines `token`, puts what it stands for in its place. Past the limits, that is nothing.
    pub fn expand(&mut self, token: Token<'a>, input: &mut Input<'a>) -> bool {
        let name = match token.kind {
            Kind::Command(name) => Name::Command(name),
            Kind::Begin(name) => Name::Begin(name),
            Kind::End(name) => Name::End(name),
            _ => return false,
        };
        let Some(defined) = self.defined.get(&name) else { return false };
        if let Name::End(name) = name {
            input.put_back(&[token.with(Kind::Ended(name))]);
        }
        if token.depth >= MAX_DEPTH || self.allowance.is_spent() {
            return true;
        }
        let placed = |inner: &Token<'a>| Token { kind: inner.kind, line: token.line, depth: token.depth + 1 };
        let argument = |index| match &defined.default {
            Some(default) if index == 0 => input.option().unwrap_or_else(|| default.iter().map(placed).collect()),
            _ => input.argument(),
        };
        let arguments: Vec<_> = (0..defined.parameters).map(argument).collect();
        self.allowance.spend(arguments.iter().map(Vec::len).sum());
        let mut expansion = Vec::new();
        for inner in &defined.body {
            let start = expansion.len();
            match inner.kind {
                Kind::Parameter(index) if index < arguments.len() => expansion.extend(&arguments[index]),
                _ => expansion.push(placed(inner)),
            }
            if !self.allowance.spend(1 + expansion[start..].iter().map(weight).sum::<usize>()) {
                break;
            }
        }
        input.put_back(&expansion);
        true
    }

    /// Reads what follows `\newcommand` or the like, and gives the name of the command.
    pub fn define(&mut self, definer: &str, input: &mut Input<'a>) -> Option<&'a str> {
        let name = input.argument().into_iter().find(|token| token.kind != Kind::Space)?.kind;
        let mut defined = Macro::default();
        if definer.ends_with("def") {
            while input.peek().is_some_and(|next| next != Kind::Open && next != Kind::Paragraph) {
                defined.parameters += usize::from(matches!(input.take()?.kind, Kind::Parameter(_)));
            }
        } else if definer.ends_with("DocumentCommand") {
            let shape = spelled(&input.argument());
            defined.default = shape.starts_with(['o', 'O']).then(Vec::new);
            defined.parameters = shape.matches('m').count() + usize::from(defined.default.is_some());
        } else if definer == "let" {
            let _ = input.reaches(Kind::Word("=")) && input.take_if(Kind::Word("="));
        } else {
            defined.parameters = input.option().and_then(|count| spelled(&count).parse().ok()).unwrap_or(0);
            defined.default = input.option();
        }
        defined.parameters = defined.parameters.min(9);
        defined.body = input.argument();
        match name {
            Kind::Word(name) if definer.ends_with("environment") => {
                let end = Macro { body: input.argument(), ..Macro::default() };
                if definer == "newenvironment" {
                    self.defined.extend([(Name::Begin(name), defined), (Name::End(name), end)]);
                }
                None
            }
            Kind::Command(name) => {
                // A known command is defined anew to change its looks, and keeps its meaning.
                let is_known = self.get(name).is_none() && meaning(name).is_some_and(|known| known.is_structure());
                let is_ignored =
                    (is_known && definer != "newcommand") || (definer == "providecommand" && self.get(name).is_some());
                (!is_ignored).then(|| {
                    self.defined.insert(Name::Command(name), defined);
                    name
                })
            }
            _ => None,
        }
    }

    /// Obeys `name` if it is a conditional or sets a switch. A test that only TeX could decide counts as true.
    pub fn branch(&mut self, name: &'a str, input: &mut Input<'a>) -> bool {
        if name == "newif" {
            self.switches.extend(command(input).and_then(|name| name.strip_prefix("if")).map(|name| (name, false)));
        } else if name == "else" {
            self.skip_branch(input);
        } else if self.is_conditional(name, input) {
            if !self.holds(&name[2..], input) {
                self.skip_branch(input);
            }
        } else {
            let switch = name.strip_suffix("true").or(name.strip_suffix("false"));
            let Some(value) = switch.and_then(|switch| self.switches.get_mut(switch)) else { return name == "fi" };
            *value = name.ends_with("true");
        }
        true
    }

    /// Packages' tests, such as `\ifthenelse`, take arguments and have no `\fi`.
    fn is_conditional(&self, name: &str, input: &Input) -> bool {
        let test = name.strip_prefix("if").filter(|&test| test != "f");
        test.is_some_and(|test| self.switches.contains_key(test) || input.peek() != Some(Kind::Open))
    }

    fn holds(&mut self, test: &str, input: &mut Input<'a>) -> bool {
        match test {
            "defined" => command(input).is_some_and(|name| self.get(name).is_some()),
            "x" => self.operand(input) == self.operand(input),
            "" => spelled(&input.argument()) != "0",
            "num" | "dim" => {
                let mut comparison = self.operand(input).unwrap_or_default();
                input.skip_spaces();
                while let Some(Kind::Word(word)) = input.peek() {
                    comparison.push_str(word);
                    input.take();
                    if word.ends_with(['=', '<', '>']) {
                        input.skip_spaces();
                    }
                }
                comparison.split_once('=').is_none_or(|(left, right)| left.is_empty() || left == right)
            }
            _ => self.switches.get(test).copied().unwrap_or(true),
        }
    }

    /// The words of the next token, or of the macro that it is.
    fn operand(&mut self, input: &mut Input<'a>) -> Option<String> {
        let operand = input.argument();
        let Kind::Command(name) = operand.first()?.kind else { return Some(spelled(&operand)) };
        let body = &self.defined.get(&Name::Command(name)).filter(|_| !self.allowance.is_spent())?.body;
        self.allowance.spend(body.iter().map(weight).sum()).then(|| spelled(body))
    }

    /// The words of an address, which may begin with a macro.
    pub fn address(&mut self, input: &mut Input<'a>) -> String {
        let mut inside = Input::new(input.argument());
        let mut expanded = Vec::new();
        while let Some(token) = inside.take() {
            if !self.expand(token, &mut inside) {
                expanded.push(token);
            }
        }
        spelled(&expanded)
    }

    fn skip_branch(&self, input: &mut Input<'a>) {
        let mut inner = 0;
        while let Some(token) = input.take() {
            match token.kind {
                Kind::Command("else" | "fi") if inner == 0 => return,
                Kind::Command("fi") => inner -= 1,
                Kind::Command(name) if self.is_conditional(name, input) => inner += 1,
                _ => {}
            }
        }
    }
}

fn command<'a>(input: &mut Input<'a>) -> Option<&'a str> {
    match input.argument().first()?.kind {
        Kind::Command(name) => Some(name),
        _ => None,
    }
}

/// What a copy of the token adds to the document.
fn weight(token: &Token) -> usize {
    match token.kind {
        Kind::Word(text) | Kind::InlineCode(text) | Kind::Listing(text) | Kind::Command(text) => text.len(),
        _ => 1,
    }
}
