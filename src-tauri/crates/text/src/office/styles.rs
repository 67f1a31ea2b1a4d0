//! What a Word paragraph or run inherits from its style.

use std::collections::HashMap;
use std::iter::successors;

use super::markdown::is_code_font;
use super::xml::Element;

/// Styles may be based on each other in a circle.
const LONGEST_CHAIN: usize = 16;

/// The styles by id. An id is in the author's language, and a built-in name always in English.
pub struct Styles<'a>(HashMap<&'a str, Element<'a>>);

impl<'a> Styles<'a> {
    pub fn new(root: Element<'a>) -> Self {
        Self(root.all("style").filter_map(|style| Some((style.attribute("styleId")?, style))).collect())
    }

    /// A paragraph or a run, its style, and the styles that it is based on.
    fn chain<'p>(&'p self, paragraph: Element<'p>) -> impl Iterator<Item = Element<'p>> {
        let parent = |of: &Element<'p>| {
            self.0.get(["pPr/pStyle", "rPr/rStyle", "basedOn"].into_iter().find_map(|path| of.value(path))?).copied()
        };
        successors(Some(paragraph), parent).take(LONGEST_CHAIN)
    }

    pub fn heading_level(&self, paragraph: Element<'_>) -> Option<usize> {
        let level = self.chain(paragraph).find_map(|link| {
            let undefined = link.value("pPr/pStyle").filter(|id| !self.0.contains_key(id));
            let name = link.value("name").or(undefined).unwrap_or("").to_lowercase();
            let named = if name == "title" {
                Some(1)
            } else {
                name.strip_prefix("heading").and_then(|n| n.trim().parse().ok())
            };
            named.or_else(|| link.number("pPr/outlineLvl")?.checked_add(1))
        });
        // The tenth outline level is body text.
        level.filter(|&level| level < 10)
    }

    /// The list that a paragraph is in, and its depth there.
    pub fn list<'p>(&'p self, paragraph: Element<'p>) -> Option<(&'p str, usize)> {
        let list = self.chain(paragraph).find_map(|link| link.value("pPr/numPr/numId")).filter(|&id| id != "0")?;
        Some((list, self.chain(paragraph).find_map(|link| link.number("pPr/numPr/ilvl")).unwrap_or(0)))
    }

    /// With one line or two. The nearest setting holds: the run's own, its style's, then the paragraph's style's.
    pub fn is_struck(&self, run: Element<'_>, paragraph: Element<'_>) -> bool {
        ["rPr/strike", "rPr/dstrike"].into_iter().any(|path| {
            let is_set = |link: Element<'_>| link.at(path).map(|_| link.is_on(path));
            self.chain(run).find_map(is_set).or_else(|| self.chain(paragraph).find_map(is_set)).unwrap_or(false)
        })
    }

    pub fn is_code(&self, paragraph: Element<'_>) -> bool {
        let font = |of: Element<'_>| of.attribute_at("rPr/rFonts", "ascii").map(is_code_font);
        let by_name =
            |style: Element<'_>| style.value("name").is_some_and(|name| name.ends_with("Code")).then_some(true);
        let styled = self.chain(paragraph).find_map(|link| by_name(link).or_else(|| font(link))).unwrap_or(false);
        let mut runs = paragraph.all("r").filter(|run| run.at("t").is_some()).peekable();
        match runs.peek() {
            Some(_) => runs.all(|run| font(run).unwrap_or(styled)),
            None => paragraph.at("pPr").and_then(font).unwrap_or(styled),
        }
    }
}
