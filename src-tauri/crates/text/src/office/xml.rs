//! An XML part as a tree. Elements go by their local names, which the strict and the usual dialect share.

use lectern_types::Unsendable;
use quick_xml::Reader;
use quick_xml::escape::{resolve_xml_entity, unescape};
use quick_xml::events::{BytesStart, Event};

/// The tree is walked by recursion. Real documents stay under a tenth of this.
const DEEPEST: usize = 400;

#[derive(Default)]
pub struct Element {
    pub name: String,
    attributes: Vec<(String, String)>,
    pub children: Vec<Element>,
    /// The text that is directly inside.
    pub text: String,
}

impl Element {
    pub fn parse(xml: &str) -> Result<Self, Unsendable> {
        let mut reader = Reader::from_str(xml);
        reader.config_mut().expand_empty_elements = true;
        let mut open: Vec<Self> = Vec::new();
        loop {
            match (reader.read_event().map_err(|_| Unsendable::Broken)?, open.last_mut()) {
                (Event::Start(start), _) => open.push(Self::opened(&start)),
                (Event::End(_), _) => match (open.pop(), open.last_mut()) {
                    (Some(closed), Some(parent)) => parent.adopt(closed),
                    (root, _) => return root.ok_or(Unsendable::Broken),
                },
                (Event::Text(text), Some(element)) => element.text += &text,
                (Event::CData(text), Some(element)) => element.text += &text,
                (Event::GeneralRef(reference), Some(element)) => match reference.resolve_char_ref() {
                    Ok(Some(c)) => element.text.push(c),
                    _ => element.text += resolve_xml_entity(&reference).unwrap_or(""),
                },
                (Event::Eof, _) => return Err(Unsendable::Broken),
                _ => {}
            }
            if open.len() > DEEPEST {
                return Err(Unsendable::Broken);
            }
        }
    }

    fn opened(start: &BytesStart<'_>) -> Self {
        let mut attributes = start.attributes();
        let pairs = attributes.with_checks(false).map_while(Result::ok);
        // Word stamps nearly every element with the editing session that made it.
        let attributes = pairs.filter(|pair| !pair.key.0.starts_with("w:rsid")).map(|pair| {
            (pair.key.0.to_owned(), unescape(&pair.value).map_or_else(|_| pair.value.to_string(), String::from))
        });
        Self { name: start.local_name().into_inner().to_owned(), attributes: attributes.collect(), ..Self::default() }
    }

    /// Text boxes and formulas are stored twice, for new programs and for old. Only one form is kept.
    fn adopt(&mut self, mut child: Self) {
        child.children.shrink_to_fit();
        if child.name != "AlternateContent" {
            return self.children.push(child);
        }
        let with_text = child.children.iter().position(|form| form.find("t").is_some());
        self.children
            .extend(child.children.into_iter().nth(with_text.unwrap_or(0)).into_iter().flat_map(|f| f.children));
    }

    /// By its local name.
    pub fn attribute(&self, name: &str) -> Option<&str> {
        let found = self.attributes.iter().find(|(key, _)| key.rsplit(':').next() == Some(name));
        found.map(|(_, value)| value.as_str())
    }

    /// An attribute that names a relationship. It has a prefix, unlike an element's own `id`.
    pub fn relationship(&self, name: &str) -> Option<&str> {
        let found = self.attributes.iter().find(|(key, _)| key.split_once(':').is_some_and(|(_, local)| local == name));
        found.map(|(_, value)| value.as_str())
    }

    pub fn all(&self, name: &str) -> impl Iterator<Item = &Self> {
        self.children.iter().filter(move |child| child.name == name)
    }

    /// The element at a path such as `pPr/numPr`.
    pub fn at(&self, path: &str) -> Option<&Self> {
        path.split('/').try_fold(self, |element, name| element.all(name).next())
    }

    /// The `val` of the element at a path.
    pub fn value(&self, path: &str) -> Option<&str> {
        self.at(path)?.attribute("val")
    }

    pub fn number(&self, path: &str) -> Option<usize> {
        self.value(path)?.parse().ok()
    }

    /// Whether the switch at a path is there, and not turned off.
    pub fn is_on(&self, path: &str) -> bool {
        self.at(path).is_some_and(|switch| !matches!(switch.attribute("val"), Some("0" | "false" | "off")))
    }

    /// The first element of a name, at any depth.
    pub fn find(&self, name: &str) -> Option<&Self> {
        self.children.iter().find_map(|child| if child.name == name { Some(child) } else { child.find(name) })
    }

    /// The elements of a name, at any depth but not inside one another.
    pub fn outermost(&self, name: &str) -> Vec<&Self> {
        let within =
            self.children.iter().map(|child| if child.name == name { vec![child] } else { child.outermost(name) });
        within.flatten().collect()
    }

    /// All the writing inside, with no formatting.
    pub fn words(&self) -> String {
        let paragraph = |paragraph: &Self| paragraph.outermost("t").iter().map(|run| run.text.as_str()).collect();
        self.outermost("p").into_iter().map(paragraph).collect::<Vec<String>>().join(" ")
    }
}
