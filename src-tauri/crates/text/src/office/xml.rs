//! Queries on an XML part. Elements go by their local names, which Office's strict and transitional formats share.

use itertools::Either;
use lectern_types::Unsendable;
use roxmltree::{Document, Node};

/// The readers walk the tree by recursion. Real documents stay under a tenth of this depth.
const DEEPEST: usize = 400;

pub fn parse(xml: &str) -> Result<Document<'_>, Unsendable> {
    let is_too_deep = |node: Node<'_, '_>| node.ancestors().nth(DEEPEST).is_some();
    Document::parse(xml).ok().filter(|tree| !tree.descendants().any(is_too_deep)).ok_or(Unsendable::Broken)
}

#[derive(Clone, Copy)]
pub struct Element<'a>(pub Node<'a, 'a>);

impl<'a> Element<'a> {
    pub fn name(self) -> &'a str {
        self.0.tag_name().name()
    }

    /// The text that is directly inside.
    pub fn text(self) -> &'a str {
        self.0.text().unwrap_or("")
    }

    pub fn attribute(self, name: &str) -> Option<&'a str> {
        self.0.attribute(name)
    }

    /// An attribute that names a relationship. It has a namespace, unlike an element's own `id`.
    pub fn relationship(self, name: &str) -> Option<&'a str> {
        self.0.attributes().find(|it| it.namespace().is_some() && it.name() == name).map(|it| it.value())
    }

    /// Text boxes and formulas are stored twice, for new programs and for old. Only one form's elements are given.
    pub fn children(self) -> impl Iterator<Item = Self> {
        self.0.children().filter(Node::is_element).map(Self).flat_map(|child| match child.name() {
            "AlternateContent" => Either::Left(child.preferred_form().into_iter()),
            _ => Either::Right(std::iter::once(child)),
        })
    }

    fn preferred_form(self) -> Vec<Self> {
        let with_text = self.0.children().find(|form| form.descendants().any(|node| node.has_tag_name("t")));
        with_text.or(self.0.first_element_child()).map(|form| Self(form).children().collect()).unwrap_or_default()
    }

    pub fn all(self, name: &str) -> impl Iterator<Item = Self> {
        self.children().filter(move |child| child.name() == name)
    }

    /// The element at a path such as `pPr/numPr`.
    pub fn at(self, path: &str) -> Option<Self> {
        path.split('/').try_fold(self, |element, name| element.all(name).next())
    }

    pub fn attribute_at(self, path: &str, name: &str) -> Option<&'a str> {
        self.at(path)?.attribute(name)
    }

    /// The `val` attribute of the element at a path.
    pub fn value(self, path: &str) -> Option<&'a str> {
        self.attribute_at(path, "val")
    }

    pub fn number(self, path: &str) -> Option<usize> {
        self.value(path)?.parse().ok()
    }

    /// Whether the switch at a path is there, and not turned off.
    pub fn is_on(self, path: &str) -> bool {
        self.at(path).is_some_and(|switch| !matches!(switch.attribute("val"), Some("0" | "false" | "off")))
    }

    /// The first element of a name, at any depth.
    pub fn find(self, name: &str) -> Option<Self> {
        self.children().find_map(|child| if child.name() == name { Some(child) } else { child.find(name) })
    }

    /// The elements of a name, at any depth but not inside one another.
    pub fn outermost(self, name: &str) -> Vec<Self> {
        self.children().flat_map(|it| if it.name() == name { vec![it] } else { it.outermost(name) }).collect()
    }

    /// All the text inside, with no formatting.
    pub fn words(self) -> String {
        let paragraph = |paragraph: Self| paragraph.outermost("t").into_iter().map(Self::text).collect();
        self.outermost("p").into_iter().map(paragraph).collect::<Vec<String>>().join(" ")
    }
}
