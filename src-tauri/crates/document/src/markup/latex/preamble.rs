//! What a preamble says to the reader: the title, the date, the page's header and the fields of a course's own class.

use std::collections::HashMap;

use super::input::{Input, is_setting, spelled};
use super::macros::Macros;
use super::meanings::{Meaning, meaning};
use super::tokens::{Kind, Token};

/// How packages' commands that set things up begin and end.
const SETUP_PREFIXES: &[&str] =
    &["use", "new", "renew", "declare", "define", "provide", "require", "pass", "lst", "@", "if", "make", "setkeys"];
const SETUP_SUFFIXES: &[&str] = &["style", "theme", "setup", "format", "spacing", "font", "color", "language", "true"];
const STANDARD_CLASSES: &[&str] = &["article", "report", "book", "beamer", "amsart", "scrartcl", "exam"];

/// Takes the preamble off the input and puts back what it says. That is read last, since a header may use a macro that
/// is defined below it.
pub fn read<'a>(tokens: Vec<Token<'a>>, macros: &mut Macros<'a>) -> Input<'a> {
    if tokens.iter().all(|token| token.kind != Kind::Begin("document")) {
        return Input::new(tokens);
    }
    let mut mentions = HashMap::<&str, usize>::new();
    for token in &tokens {
        if let Kind::Command(name) = token.kind {
            *mentions.entry(name).or_default() += 1;
        }
    }
    let mut has_other_files = mentions.contains_key("input") || mentions.contains_key("include");
    let mut input = Input::new(tokens);
    let (mut title, mut shown) = (Vec::new(), Vec::new());
    while let Some(token) = input.take().filter(|token| token.kind != Kind::Begin("document")) {
        let Kind::Command(name) = token.kind else { continue };
        if macros.expand(token, &mut input) || macros.branch(name, &mut input) {
            continue;
        }
        match meaning(name) {
            _ if name == "documentclass" => {
                input.option();
                has_other_files |= !STANDARD_CLASSES.contains(&spelled(&input.argument()).as_str());
            }
            _ if name == "excludecomment" => {
                shown.push(vec![token].into_iter().chain(braced(token, input.argument())).collect())
            }
            Some(Meaning::Definer) => {
                // A value that this file never uses is for a header in a file that it loads.
                if let Some(defined) = macros.define(name, &mut input)
                    && has_other_files
                    && mentions.remove(defined) == Some(1)
                    && let Some(value) = macros.get(defined).filter(|value| is_value(&value.body))
                {
                    shown.push(field(token.with(Kind::Command(defined)), vec![value.body.clone()]));
                }
            }
            Some(Meaning::Heading(1)) => {
                input.option();
                title = vec![token];
                title.extend(braced(token, input.argument()));
            }
            Some(Meaning::Margin) => shown.push(margin(token, &mut input)),
            Some(Meaning::Field) => {
                input.option();
                shown.push(field(token, vec![input.argument()]));
            }
            Some(&Meaning::Hides(count)) => input.skip_arguments(count),
            Some(_) => {}
            // Such as `\patchcmd\section{…}{…}`.
            None if name.ends_with("cmd") => {
                input.argument();
                input.all_arguments();
            }
            None => shown.push(field(token, input.all_arguments())),
        }
    }
    input.put_back(&shown.concat());
    input.put_back(&title);
    input
}

fn is_value(body: &[Token]) -> bool {
    let is_words = body.iter().all(|token| !matches!(token.kind, Kind::Parameter(_) | Kind::Begin(_)));
    let begins_with_word = matches!(body.first().map(|first| first.kind), Some(Kind::Word(word)) if word.starts_with(char::is_alphanumeric));
    is_words && begins_with_word && spelled(body).contains(|c: char| c.is_ascii_digit())
}

pub fn braced<'a>(place: Token<'a>, mut tokens: Vec<Token<'a>>) -> Vec<Token<'a>> {
    tokens.insert(0, place.with(Kind::Open));
    tokens.push(place.with(Kind::Close));
    tokens
}

/// The paragraph `name: first, second`, unless the command only sets something up.
pub fn field<'a>(command: Token<'a>, mut arguments: Vec<Vec<Token<'a>>>) -> Vec<Token<'a>> {
    let Kind::Command(name) = command.kind else { return Vec::new() };
    let lower = name.to_lowercase();
    let sets_up = SETUP_PREFIXES.iter().any(|prefix| lower.starts_with(prefix))
        || SETUP_SUFFIXES.iter().any(|suffix| lower.ends_with(suffix));
    let is_blank = |token: &Token| matches!(token.kind, Kind::Space | Kind::Wrap | Kind::Command("today"));
    let is_date = lower.contains("date");
    arguments.retain(|argument| !argument.iter().all(is_blank) && (is_date || !is_setting(argument)));
    if sets_up || arguments.is_empty() {
        return Vec::new();
    }
    let mut tokens = [Kind::Paragraph, Kind::Word(name)].map(|kind| command.with(kind)).to_vec();
    for (index, argument) in arguments.into_iter().enumerate() {
        tokens.extend([Kind::Word(if index == 0 { ":" } else { "," }), Kind::Space].map(|kind| command.with(kind)));
        tokens.extend(braced(command, argument));
    }
    tokens.push(command.with(Kind::Paragraph));
    tokens
}

/// Each argument that follows, as a paragraph.
fn margin<'a>(command: Token<'a>, input: &mut Input<'a>) -> Vec<Token<'a>> {
    input.option();
    let paragraph = |argument| braced(command, argument).into_iter().chain([command.with(Kind::Paragraph)]);
    input.all_arguments().into_iter().flat_map(paragraph).collect()
}
