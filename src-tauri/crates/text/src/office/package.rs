//! The archive of an Office file, and the relationships that lead from one part of it to another.

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeMap;
use std::io::{Cursor, Read};

use lectern_types::{Unsendable, resolve_link};
use roxmltree::Document;
use zip::ZipArchive;

use super::xml::{self, Element};

/// The most that one part may unpack to. A book of a thousand pages has about 20 MB of XML.
const LARGEST_PART: u64 = 64 << 20;
pub const OLE_SIGNATURE: &[u8] = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1";

pub struct Package<'a> {
    archive: RefCell<ZipArchive<Cursor<&'a [u8]>>>,
    /// By name in lower case: each part's index in the archive, and its XML once unpacked, which its tree borrows.
    parts: BTreeMap<String, (usize, OnceCell<Result<String, Unsendable>>)>,
}

pub struct Part<'a> {
    tree: Document<'a>,
    /// By id.
    relationships: BTreeMap<String, Relationship>,
}

struct Relationship {
    /// The last word of its type, such as `styles`.
    kind: String,
    /// A part's full name, or a URL.
    target: String,
    is_external: bool,
}

impl<'a> Package<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self, Unsendable> {
        if bytes.starts_with(OLE_SIGNATURE) {
            return Err(if is_office_97(bytes) { Unsendable::Binary } else { Unsendable::Encrypted });
        }
        let archive = ZipArchive::new(Cursor::new(bytes)).map_err(|_| Unsendable::Broken)?;
        let names =
            archive.file_names_raw().map(|name| String::from_utf8_lossy(name).replace('\\', "/").to_lowercase());
        let parts = names.enumerate().map(|(index, name)| (name, (index, OnceCell::new()))).collect();
        Ok(Self { parts, archive: archive.into() })
    }

    /// The document or presentation itself.
    pub fn main_part(&self, usual_name: &str) -> Result<Part<'_>, Unsendable> {
        let top = Part { relationships: self.relationships("", ""), ..Part::default() };
        self.part(top.targets("officeDocument").next().unwrap_or(usual_name))
    }

    pub fn part(&self, name: &str) -> Result<Part<'_>, Unsendable> {
        let (folder, file) = name.rsplit_once('/').unwrap_or(("", name));
        Ok(Part { tree: self.tree(name)?, relationships: self.relationships(folder, file) })
    }

    /// The part of some kind that another refers to. A document is of use without it, so a damaged one is empty.
    pub fn related(&self, from: &Part<'_>, kind: &str) -> Part<'_> {
        from.targets(kind).next().and_then(|name| self.part(name).ok()).unwrap_or_default()
    }

    fn relationships(&self, folder: &str, file: &str) -> BTreeMap<String, Relationship> {
        let Ok(list) = self.tree(&resolve_link(folder, &format!("_rels/{file}.rels"))) else { return BTreeMap::new() };
        let read = |entry: Element<'_>| {
            let target = entry.attribute("Target")?;
            let is_external = entry.attribute("TargetMode") == Some("External");
            let kind = entry.attribute("Type")?.rsplit('/').next()?.to_owned();
            let target = if is_external { target.to_owned() } else { resolve_link(folder, target) };
            Some((entry.attribute("Id")?.to_owned(), Relationship { kind, target, is_external }))
        };
        Element(list.root_element()).children().filter_map(read).collect()
    }

    fn tree(&self, name: &str) -> Result<Document<'_>, Unsendable> {
        let (index, text) = self.parts.get(&name.to_lowercase()).ok_or(Unsendable::Broken)?;
        xml::parse(text.get_or_init(|| self.unpack(*index)).as_ref().map_err(|&why| why)?)
    }

    fn unpack(&self, index: usize) -> Result<String, Unsendable> {
        let mut archive = self.archive.borrow_mut();
        if archive.by_index_raw(index).is_ok_and(|file| file.encrypted()) {
            return Err(Unsendable::Encrypted);
        }
        let file = archive.by_index(index).map_err(|_| Unsendable::Broken)?;
        let mut bytes = Vec::new();
        if file.take(LARGEST_PART).read_to_end(&mut bytes).map_err(|_| Unsendable::Broken)? as u64 == LARGEST_PART {
            return Err(Unsendable::TooDemanding);
        }
        // A byte-order mark, where there is one, overrides the encoding.
        Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
    }
}

impl Default for Part<'_> {
    fn default() -> Self {
        Self { tree: Document::parse("<empty/>").expect("this is well formed"), relationships: BTreeMap::new() }
    }
}

impl Part<'_> {
    pub fn root(&self) -> Element<'_> {
        Element(self.tree.root_element())
    }

    pub fn targets(&self, kind: &str) -> impl Iterator<Item = &str> {
        self.relationships.values().filter(move |related| related.kind == kind).map(|related| related.target.as_str())
    }

    /// The part that one of an element's attributes refers to.
    pub fn target(&self, element: Element<'_>, attribute: &str) -> Option<&str> {
        Some(&self.relationships.get(element.relationship(attribute)?)?.target)
    }

    /// Where a hyperlink leads, if that is outside the document.
    pub fn url(&self, link: Element<'_>) -> Option<&str> {
        let related = self.relationships.get(link.relationship("id")?)?;
        related.is_external.then_some(&related.target)
    }
}

/// An encrypted file is in the same container as a `.doc` or `.ppt` that was only renamed, but has other streams.
fn is_office_97(bytes: &[u8]) -> bool {
    ["WordDocument", "PowerPoint Document"].iter().any(|stream| {
        let name: Vec<u8> = stream.encode_utf16().flat_map(u16::to_le_bytes).collect();
        bytes.windows(name.len()).any(|window| window == name)
    })
}
