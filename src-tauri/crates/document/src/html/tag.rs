//! What a start tag says, by its name and attributes.

use std::collections::HashSet;

use html5gum::StartTag;
use regex::regex;

use crate::Style;

/// What common themes hide, or add around a page's own words.
const UNSEEN_CLASSES: [&str; 9] = [
    "hidden",
    "sr-only",
    "visually-hidden",
    "skip-link",
    "headerlink",
    "anchor-link",
    "input_prompt",
    "jp-InputPrompt",
    "jp-OutputPrompt",
];

/// What an element does to the blocks around it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Inline,
    /// Bold, struck and the like, which last until their own end tag, through paragraphs and items.
    Format,
    /// It has no content.
    Void,
    /// Any other element that stands on lines of its own.
    Division,
    Paragraph,
    Heading(usize),
    Pre,
    List,
    Item,
    Definitions,
    Term,
    Definition,
    Table,
    RowGroup,
    Row,
    Cell,
}

impl Role {
    pub fn of(name: &str) -> Self {
        match name {
            "a" | "b" | "strong" | "s" | "del" | "strike" | "code" | "tt" | "kbd" | "samp" => Self::Format,
            "area" | "base" | "br" | "col" | "embed" | "hr" | "img" | "input" | "link" | "meta" | "param"
            | "source" | "track" | "wbr" | "frame" => Self::Void,
            "address" | "article" | "aside" | "blockquote" | "body" | "caption" | "center" | "details" | "div"
            | "fieldset" | "figcaption" | "figure" | "footer" | "form" | "header" | "legend" | "main" | "nav"
            | "section" | "summary" => Self::Division,
            "p" => Self::Paragraph,
            "h1" | "h2" | "h3" | "h4" | "h5" | "h6" => Self::Heading(name[1..].parse().unwrap_or(1)),
            "pre" | "xmp" => Self::Pre,
            "ul" | "ol" | "menu" | "dir" => Self::List,
            "li" => Self::Item,
            "dl" => Self::Definitions,
            "dt" => Self::Term,
            "dd" => Self::Definition,
            "table" => Self::Table,
            "thead" | "tbody" | "tfoot" => Self::RowGroup,
            "tr" => Self::Row,
            "td" | "th" => Self::Cell,
            _ => Self::Inline,
        }
    }

    pub fn is_inline(self) -> bool {
        matches!(self, Self::Inline | Self::Format | Self::Void)
    }

    pub fn is_of_table(self) -> bool {
        matches!(self, Self::Table | Self::RowGroup | Self::Row | Self::Cell)
    }

    /// Whether HTML lets its end tag be left out.
    pub fn closes_itself(self) -> bool {
        matches!(self, Self::Paragraph | Self::Item | Self::Term | Self::Definition) || self.is_of_table()
    }
}

pub(super) struct Tag<'a> {
    pub name: &'a str,
    pub token: &'a StartTag<usize>,
}

impl Tag<'_> {
    pub fn attribute(&self, name: &str) -> Option<&str> {
        self.token.attributes.get(name.as_bytes()).and_then(|value| str::from_utf8(&value.value).ok())
    }

    fn classes(&self) -> impl Iterator<Item = &str> {
        self.attribute("class").unwrap_or_default().split_whitespace()
    }

    /// How many rows or columns it covers besides its own.
    pub fn more(&self, span: &str) -> usize {
        let count = self.attribute(span).and_then(|count| count.trim().parse::<u16>().ok());
        count.map_or(0, |count| usize::from(count).saturating_sub(1))
    }

    pub fn is_hidden(&self) -> bool {
        let unseen = ["nav", "noscript", "script", "select", "style", "svg", "template", "textarea", "title", "iframe"];
        let by_style = regex!(r"(?i)display\s*:\s*none|visibility\s*:\s*hidden");
        // `hidden md:block` shows on all but the smallest screens.
        let always = || !self.classes().any(|class| class.contains(':'));
        unseen.contains(&self.name)
            || self.attribute("hidden").is_some()
            || self.attribute("role") == Some("navigation")
            || self.attribute("id").is_some_and(|id| id.eq_ignore_ascii_case("toc"))
            || self.attribute("style").is_some_and(|style| by_style.is_match(style))
            || (self.classes().any(|class| UNSEEN_CLASSES.contains(&class)) && always())
    }

    pub fn is_marked_as_code(&self) -> bool {
        self.classes().any(|class| regex!("(?i)code|highlight|lang|source|listing|print|output|src").is_match(class))
    }

    /// `struck` are the classes that the page's own style sheets strike out.
    pub fn styles(&self, struck: &HashSet<String>) -> Vec<Style> {
        let own = match self.name {
            "a" => self.attribute("href").map(|target| Style::Link(target.trim().to_owned())),
            "b" | "strong" => Some(Style::Bold),
            "s" | "del" | "strike" => Some(Style::Struck),
            "code" | "tt" | "kbd" | "samp" => Some(Style::Code),
            _ => None,
        };
        let says_struck = |text: &str| text.contains("line-through") || matches!(text, "strike" | "strikethrough");
        let is_struck = self.attribute("style").is_some_and(says_struck)
            || self.classes().any(|class| says_struck(class) || struck.contains(class));
        own.into_iter().chain(is_struck.then_some(Style::Struck)).collect()
    }

    /// Its source and description, if it is a picture or shows another document.
    pub fn picture(&self) -> Option<(&str, &str)> {
        let source = match self.name {
            "img" | "iframe" | "embed" | "frame" => self.attribute("src"),
            "object" => self.attribute("data"),
            _ => None,
        };
        Some((source?, self.attribute("alt").or(self.attribute("title")).unwrap_or_default()))
    }
}
