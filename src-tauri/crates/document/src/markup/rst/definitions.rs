//! The names that a document defines anywhere, and may use before that.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use super::markers;
use crate::markup::lines::{Line, count_while};

#[derive(Default)]
pub struct Definitions {
    pub substitutions: HashMap<String, Rc<Substitution>>,
    pub addresses: HashMap<String, String>,
    /// The titles of the sections that have a label.
    pub titles: HashMap<String, String>,
    struck_roles: HashSet<String>,
}

pub enum Substitution {
    Words(String),
    Picture(String),
}

impl Definitions {
    pub fn of(lines: &[Line]) -> Self {
        let mut definitions = Self::default();
        for (at, line) in lines.iter().enumerate() {
            let Some(rest) = line.text.strip_prefix(".. ").map(str::trim_start) else { continue };
            let below = &lines[at + 1..];
            let goes_on = |next: &Line| !next.is_blank() && next.indent > line.indent && !next.text.starts_with("..");
            let (more, after) = below.split_at(count_while(below, goes_on));
            let whole = |first: &str| more.iter().fold(first.trim().to_owned(), |all, next| all + " " + next.text);
            if let Some((name, definition)) = rest.strip_prefix('|').and_then(|rest| rest.split_once('|')) {
                let substitution = match definition.trim_start().split_once("::") {
                    Some(("replace", words)) => Substitution::Words(whole(words).trim().to_owned()),
                    Some(("image", source)) => Substitution::Picture(source.trim().to_owned()),
                    Some(("unicode", codes)) => Substitution::Words(characters(codes)),
                    // Raw HTML here is mostly `<br>`, and parts two words.
                    _ => Substitution::Words(" ".to_owned()),
                };
                definitions.substitutions.insert(key(name), Rc::new(substitution));
            } else if let Some((name, address)) = rest.strip_prefix('_').and_then(|rest| rest.split_once(':')) {
                let address = whole(address).replace(' ', "");
                if !address.is_empty() {
                    definitions.addresses.insert(key(name), address);
                } else if let Some((_, title, _)) = markers::section(&after[count_while(after, Line::is_blank)..]) {
                    definitions.titles.insert(key(name), title.text.to_owned());
                }
            } else if let Some(role) = rest.strip_prefix("role::")
                && whole(role).split([' ', '(', ')']).any(names_striking)
            {
                definitions.struck_roles.extend(role.split('(').next().map(key));
            }
        }
        definitions
    }

    pub fn strikes(&self, role: &str) -> bool {
        names_striking(role) || self.struck_roles.contains(role)
    }
}

/// reST has no markup for it, so authors define a role or a class, and name it for what it does.
fn names_striking(name: &str) -> bool {
    name.contains("strike") || ["s", "del", "deleted", "struck", "sout", "line-through"].contains(&name)
}

/// Names ignore case and spacing.
pub fn key(name: &str) -> String {
    name.trim_matches('`').split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase()
}

fn characters(codes: &str) -> String {
    let character = |code: &str| {
        let digits = ["U+", "0x", "\\u", "\\x", "x", "u"].iter().find_map(|prefix| code.strip_prefix(prefix));
        char::from_u32(digits.map_or_else(|| code.parse(), |digits| u32::from_str_radix(digits, 16)).ok()?)
    };
    codes.split_whitespace().map_while(character).collect()
}
