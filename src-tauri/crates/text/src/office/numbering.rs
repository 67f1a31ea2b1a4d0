//! The labels of numbered paragraphs. A file stores only how to count, and students ask about "task 2 b".

use std::collections::{HashMap, HashSet};

use super::xml::Element;

pub const LEVELS: usize = 9;
pub const BULLET: &str = "-";

/// The counters of Word's numbered lists, at the paragraph being read.
pub struct Numbering<'a> {
    root: Element<'a>,
    /// The last number at each level. Lists that share a definition count on from one another.
    counters: HashMap<&'a str, [Option<usize>; LEVELS]>,
    begun: HashSet<(&'a str, usize)>,
}

impl<'a> Numbering<'a> {
    pub fn new(root: Element<'a>) -> Self {
        Self { root, counters: HashMap::new(), begun: HashSet::new() }
    }

    pub fn next_label(&mut self, list: &str, depth: usize) -> String {
        self.count(list, depth.min(LEVELS - 1)).unwrap_or_else(|| BULLET.to_owned())
    }

    fn count(&mut self, list: &str, depth: usize) -> Option<String> {
        let list = self.root.all("num").find(|other| other.attribute("numId") == Some(list))?;
        let definition = self.definition(list)?;
        let at = |parent: Element<'a>, name: &'static str, depth: usize| {
            parent.all(name).find(|level| level.attribute("ilvl").and_then(|n| n.parse().ok()) == Some(depth))
        };
        let level =
            |depth| at(list, "lvlOverride", depth).and_then(|own| own.at("lvl")).or(at(definition, "lvl", depth));
        let start = |depth| level(depth).and_then(|level| level.number("start")).unwrap_or(1);

        let is_first = self.begun.insert((list.attribute("numId")?, depth));
        let restart = at(list, "lvlOverride", depth).and_then(|own| own.number("startOverride")).filter(|_| is_first);
        let counters = self.counters.entry(definition.attribute("abstractNumId")?).or_default();
        counters[depth] = restart.or(counters[depth].map(|last| last.saturating_add(1))).or(Some(start(depth)));
        counters[depth + 1..].fill(None);

        let own = level(depth).filter(|level| level.value("numFmt") != Some("bullet"))?;
        let mut label = own.value("lvlText")?.to_owned();
        for (outer, counter) in counters.iter().enumerate().take(depth + 1) {
            let format = level(outer).and_then(|level| level.value("numFmt")).filter(|_| !own.is_on("isLgl"));
            let number = spelled(counter.unwrap_or_else(|| start(outer)), format.unwrap_or(""));
            label = label.replace(&format!("%{}", outer + 1), &number);
        }
        Some(label.trim().to_owned())
    }

    fn definition(&self, list: Element<'_>) -> Option<Element<'a>> {
        let all = || self.root.all("abstractNum");
        let own = all().find(|definition| definition.attribute("abstractNumId") == list.value("abstractNumId"))?;
        match own.value("numStyleLink") {
            Some(style) => all().find(|definition| definition.value("styleLink") == Some(style)),
            None => Some(own),
        }
    }
}

/// A label in one of PowerPoint's schemes, such as `alphaLcParenR`.
pub fn slide_label(number: usize, scheme: &str) -> String {
    let number = spelled(number, scheme.get(..7).unwrap_or(""));
    match scheme {
        _ if scheme.ends_with("ParenBoth") => format!("({number})"),
        _ if scheme.ends_with("ParenR") => format!("{number})"),
        _ => format!("{number}."),
    }
}

fn spelled(number: usize, format: &str) -> String {
    match format {
        "none" => String::new(),
        _ if !(1..400).contains(&number) => number.to_string(),
        "lowerLetter" | "alphaLc" => letters(number),
        "upperLetter" | "alphaUc" => letters(number).to_uppercase(),
        "lowerRoman" | "romanLc" => roman(number),
        "upperRoman" | "romanUc" => roman(number).to_uppercase(),
        "decimalZero" => format!("{number:02}"),
        _ => number.to_string(),
    }
}

/// After `z` come `aa` and `bb`.
fn letters(number: usize) -> String {
    char::from(b'a' + ((number - 1) % 26) as u8).to_string().repeat(number.div_ceil(26))
}

fn roman(number: usize) -> String {
    const TENS: [&str; 10] = ["", "x", "xx", "xxx", "xl", "l", "lx", "lxx", "lxxx", "xc"];
    const ONES: [&str; 10] = ["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"];
    "c".repeat(number / 100) + TENS[number / 10 % 10] + ONES[number % 10]
}
