//! A Word document, as it reads with all changes accepted.

use itertools::Itertools;
use lectern_types::Unsendable;

use super::markdown::{self, MOST_COLUMNS, OfficeBlock, Span};
use super::numbering::{BULLET, Numbering};
use super::package::{Package, Part};
use super::styles::Styles;
use super::xml::Element;
use super::{graphics, maths};
use crate::parts::{placeholder, printable};
use crate::symbols;

/// For each kind of note: the element that refers to one, the part that holds them, and what its labels begin with.
const NOTES: [(&str, &str, &str); 3] = [
    ("footnoteReference", "footnotes", ""),
    ("endnoteReference", "endnotes", "end"),
    ("commentReference", "comments", "comment"),
];

pub fn text(bytes: &[u8]) -> Result<String, Unsendable> {
    let package = Package::open(bytes)?;
    let document = package.main_part("word/document.xml")?;
    let styles = package.related(&document, "styles");
    let numbering = package.related(&document, "numbering");
    let mut reader = Reader {
        package: &package,
        styles: Styles::new(styles.root()),
        numbering: Numbering::new(numbering.root()),
        cited: Default::default(),
    };
    let body = document.root().at("body").ok_or(Unsendable::Broken)?;
    let mut blocks = reader.blocks(&document, body);
    if body.find("t").is_none() && body.find("blip").or_else(|| body.find("imagedata")).is_some() {
        return Err(Unsendable::Scanned);
    }
    for (kind, (_, part, prefix)) in NOTES.into_iter().enumerate() {
        let notes = package.related(&document, part);
        for (id, number) in reader.cited[kind].clone().iter().zip(1..) {
            let note = notes.root().children().find(|note| note.attribute("id") == Some(id));
            let text = note.map(|note| markdown::in_one_line(&reader.blocks(&notes, note))).unwrap_or_default();
            blocks.push(OfficeBlock::Paragraph(format!("[^{prefix}{number}]: {text}")));
        }
    }
    blocks.extend(reader.margins(&document).into_iter().unique().map(OfficeBlock::Paragraph));
    Ok(printable(&markdown::written(&blocks)))
}

struct Reader<'a> {
    package: &'a Package<'a>,
    styles: Styles<'a>,
    numbering: Numbering<'a>,
    /// For each of [`NOTES`], the ids that the text has referred to.
    cited: [Vec<String>; 3],
}

/// What a paragraph holds.
#[derive(Default)]
struct Content {
    spans: Vec<Span>,
    /// The text boxes that are anchored in it.
    boxes: Vec<OfficeBlock>,
}

impl Reader<'_> {
    fn blocks(&mut self, part: &Part<'_>, parent: Element<'_>) -> Vec<OfficeBlock> {
        let mut blocks = Vec::new();
        for element in parent.children() {
            match element.name() {
                "p" => blocks.extend(self.paragraph(part, element)),
                "tbl" => blocks.extend(self.table(part, element)),
                "oMathPara" | "oMath" => blocks.push(OfficeBlock::Paragraph(maths::formula(element))),
                "del" | "moveFrom" => {}
                _ => blocks.extend(self.blocks(part, element)),
            }
        }
        blocks
    }

    fn paragraph(&mut self, part: &Part<'_>, paragraph: Element<'_>) -> Vec<OfficeBlock> {
        let mut content = Content::default();
        self.gather(part, paragraph, paragraph, &mut content);
        let text = markdown::inline(&content.spans);
        if text.is_empty() && paragraph.at("pPr/rPr/del").is_some() {
            return content.boxes;
        }
        let item = self.styles.list(paragraph).map(|(list, depth)| (depth, self.numbering.next_label(list, depth)));
        let block = match (self.styles.heading_level(paragraph), item) {
            (None, None) if self.styles.is_code(paragraph) => OfficeBlock::Code(text),
            // A column of weeks may hold nothing but a list's numbers.
            (None, Some((_, label))) if text.is_empty() && label != BULLET && fills_cell(paragraph) => {
                OfficeBlock::Paragraph(label)
            }
            _ if text.is_empty() => return content.boxes,
            (Some(level), Some((_, label))) if label != BULLET => {
                OfficeBlock::Heading(level, format!("{label} {text}"))
            }
            (Some(level), _) => OfficeBlock::Heading(level, text),
            (None, Some((depth, label))) => OfficeBlock::Item { depth, label, text },
            (None, None) => OfficeBlock::Paragraph(text),
        };
        std::iter::once(block).chain(content.boxes).collect()
    }

    fn gather(&mut self, part: &Part<'_>, paragraph: Element<'_>, parent: Element<'_>, content: &mut Content) {
        for element in parent.children() {
            match element.name() {
                "pPr" | "rPr" | "sdtPr" | "del" | "moveFrom" | "rt" => {}
                "r" if element.is_on("rPr/vanish") => {}
                "hyperlink" => {
                    let start = content.spans.len();
                    self.gather(part, paragraph, element, content);
                    content.spans[start..].iter_mut().for_each(|span| span.url = part.url(element).map(str::to_owned));
                }
                "oMathPara" | "oMath" => content.spans.push(maths::formula(element).into()),
                "drawing" | "pict" | "object" => match element.outermost("txbxContent").as_slice() {
                    [] => content.spans.extend(graphics::described(self.package, part, element).map(Span::from)),
                    boxes => content.boxes.extend(boxes.iter().flat_map(|&text_box| self.blocks(part, text_box))),
                },
                _ => match self.note_mark(element).map(Span::from).or_else(|| characters(element, parent)) {
                    Some(span) => {
                        content.spans.push(Span { is_struck: self.styles.is_struck(parent, paragraph), ..span })
                    }
                    None => self.gather(part, paragraph, element, content),
                },
            }
        }
    }

    fn note_mark(&mut self, reference: Element<'_>) -> Option<String> {
        let kind = NOTES.iter().position(|(name, ..)| *name == reference.name())?;
        self.cited[kind].push(reference.attribute("id")?.to_owned());
        Some(format!("[^{}{}]", NOTES[kind].2, self.cited[kind].len()))
    }

    fn table(&mut self, part: &Part<'_>, table: Element<'_>) -> Vec<OfficeBlock> {
        let mut rows: Vec<Vec<Vec<OfficeBlock>>> = Vec::new();
        for row in table.outermost("tr").into_iter().filter(|row| row.at("trPr/del").is_none()) {
            let skipped = |count: usize| (0..count.min(MOST_COLUMNS)).map(|_| Vec::new());
            let mut cells: Vec<_> = skipped(row.number("trPr/gridBefore").unwrap_or(0)).collect();
            for cell in row.outermost("tc") {
                let is_covered = cell.at("tcPr/vMerge").is_some_and(|merge| merge.attribute("val") != Some("restart"));
                cells.push(if is_covered { Vec::new() } else { self.blocks(part, cell) });
                cells.extend(skipped(cell.number("tcPr/gridSpan").unwrap_or(1).saturating_sub(1)));
            }
            rows.push(cells);
        }
        // A table of one column is a frame around ordinary text.
        if rows.iter().all(|row| row.len() == 1) {
            return rows.into_iter().flatten().flatten().collect();
        }
        vec![OfficeBlock::Table(
            rows.iter().map(|row| row.iter().map(|cell| markdown::in_one_line(cell)).collect()).collect(),
        )]
    }

    /// The headers and footers that have words. They often name the course or the deadline.
    fn margins(&mut self, document: &Part<'_>) -> Vec<String> {
        let mut lines = Vec::new();
        for (kind, title) in [("header", "Header"), ("footer", "Footer")] {
            let parts = document.targets(kind).filter_map(|name| self.package.part(name).ok());
            for part in parts.filter(|part| part.root().words().contains(char::is_alphabetic)) {
                lines.push(placeholder(title, &markdown::in_one_line(&self.blocks(&part, part.root()))));
            }
        }
        lines
    }
}

fn fills_cell(paragraph: Element<'_>) -> bool {
    paragraph.0.parent().map(Element).is_some_and(|cell| cell.name() == "tc" && cell.all("p").nth(1).is_none())
}

/// The text of one element of a run. A field's instruction has none: only its result is read.
fn characters(element: Element<'_>, run: Element<'_>) -> Option<Span> {
    let text = match element.name() {
        "t" => symbols::plain(element.text(), run.attribute_at("rPr/rFonts", "ascii").unwrap_or("")),
        "sym" => {
            let code = u32::from_str_radix(element.attribute("char")?, 16).ok()?;
            let symbol = char::from_u32(if code < 0x100 { code + 0xf000 } else { code })?;
            symbols::plain(&symbol.to_string(), element.attribute("font")?)
        }
        "tab" | "ptab" => "\t".into(),
        "br" | "cr" => "\n".into(),
        "noBreakHyphen" => "-".into(),
        _ => return None,
    };
    let script = match run.value("rPr/vertAlign") {
        Some("superscript") => Some('^'),
        Some("subscript") => Some('_'),
        _ => None,
    };
    Some(Span { script, ..text.replace('\u{ad}', "").into() })
}
