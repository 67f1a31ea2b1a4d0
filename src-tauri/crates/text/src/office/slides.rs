//! A PowerPoint presentation, slide by slide.

use itertools::Itertools;
use lectern_types::{Division, Unsendable};

use super::markdown::{self, OfficeBlock, Span};
use super::numbering::{BULLET, LEVELS, slide_label};
use super::package::{Package, Part};
use super::xml::Element;
use super::{graphics, maths};
use crate::parts::numbered;
use crate::symbols;

pub fn text(bytes: &[u8]) -> Result<String, Unsendable> {
    let package = Package::open(bytes)?;
    let presentation = package.main_part("ppt/presentation.xml")?;
    if presentation.root().name() != "presentation" {
        return Err(Unsendable::Broken);
    }
    let mut parts = Vec::new();
    let mut has_words = false;
    let mut obstacle = None;
    for entry in presentation.root().at("sldIdLst").into_iter().flat_map(|list| list.all("sldId")) {
        match presentation.target(entry, "id").ok_or(Unsendable::Broken).and_then(|name| package.part(name)) {
            Ok(slide) => {
                let body = slide_text(&package, &slide);
                has_words |= body.lines().any(|line| !line.is_empty() && !line.starts_with("[Image"));
                obstacle = obstacle.or((!body.is_empty()).then_some(Unsendable::Scanned));
                let is_hidden = matches!(slide.root().attribute("show"), Some("0" | "false"));
                parts.push((is_hidden.then(|| "hidden".to_owned()), body));
            }
            Err(Unsendable::Broken) => {
                obstacle = Some(Unsendable::Broken);
                parts.push((None, "[This slide could not be read]".to_owned()));
            }
            Err(why) => return Err(why),
        }
    }
    obstacle.filter(|_| !has_words).map_or_else(|| Ok(numbered(Division::Slide, parts)), Err)
}

/// The title, the other shapes in the order in which PowerPoint reads them aloud, and the speaker's notes.
fn slide_text(package: &Package<'_>, slide: &Part<'_>) -> String {
    let mut blocks = slide.root().at("cSld/spTree").map(|tree| shapes(package, slide, tree)).unwrap_or_default();
    blocks.sort_by_key(|block| !matches!(block, OfficeBlock::Heading(..)));
    blocks.dedup_by(
        |a, b| matches!((a, b), (OfficeBlock::Paragraph(a), OfficeBlock::Paragraph(b)) if a == b && a == "[Image]"),
    );
    let notes = package.related(slide, "notesSlide");
    let bodies = notes.root().outermost("sp").into_iter().filter(|shape| matches!(role(*shape), Some("body") | None));
    let spoken: Vec<_> = bodies.flat_map(|shape| paragraphs(&notes, shape, false)).collect();
    match (markdown::written(&blocks), markdown::written(&spoken)) {
        (shown, spoken) if spoken.is_empty() => shown,
        (shown, spoken) => format!("{shown}\n\n[Speaker notes]\n{spoken}"),
    }
}

fn shapes(package: &Package<'_>, slide: &Part<'_>, group: Element<'_>) -> Vec<OfficeBlock> {
    let shape = |shape: Element<'_>| match (shape.name(), role(shape)) {
        ("grpSp", _) => shapes(package, slide, shape),
        (_, Some("sldNum" | "dt" | "ftr" | "hdr")) => Vec::new(),
        ("sp", Some("title" | "ctrTitle")) => {
            let title = shape.outermost("p").into_iter().map(|line| inline(slide, line)).join(" ");
            if title.trim().is_empty() { Vec::new() } else { vec![OfficeBlock::Heading(1, title)] }
        }
        ("sp", role) => paragraphs(slide, shape, matches!(role, Some("body" | "obj"))),
        ("pic" | "graphicFrame", _) => match shape.find("tbl") {
            Some(grid) => vec![table(slide, grid)],
            None => graphics::described(package, slide, shape).map(OfficeBlock::Paragraph).into_iter().collect(),
        },
        _ => Vec::new(),
    };
    group.children().flat_map(shape).collect()
}

/// Which of the layout's placeholders a shape fills.
fn role(shape: Element<'_>) -> Option<&str> {
    Some(shape.at("nvSpPr/nvPr/ph")?.attribute("type").unwrap_or("obj"))
}

fn table(slide: &Part<'_>, table: Element<'_>) -> OfficeBlock {
    // The cells that a merged one covers are still there, and may keep the text that they had.
    let is_covered =
        |cell: Element<'_>| ["hMerge", "vMerge"].iter().any(|it| matches!(cell.attribute(it), Some("1" | "true")));
    let cell =
        |cell| if is_covered(cell) { String::new() } else { markdown::in_one_line(&paragraphs(slide, cell, false)) };
    OfficeBlock::Table(table.all("tr").map(|row| row.all("tc").map(cell).collect()).collect())
}

fn paragraphs(part: &Part<'_>, shape: Element<'_>, has_bullets: bool) -> Vec<OfficeBlock> {
    let mut blocks = Vec::new();
    let mut counters = [0_usize; LEVELS];
    for paragraph in shape.at("txBody").into_iter().flat_map(|body| body.all("p")) {
        let text = inline(part, paragraph);
        if text.is_empty() {
            continue;
        }
        let attribute = |path, name| paragraph.attribute_at(path, name)?.parse::<usize>().ok();
        let has = |path| paragraph.at(path).is_some();
        let depth = attribute("pPr", "lvl").unwrap_or(0).min(LEVELS - 1);
        let scheme = paragraph.attribute_at("pPr/buAutoNum", "type");
        let number = attribute("pPr/buAutoNum", "startAt").unwrap_or(1).saturating_add(counters[depth]);
        counters[depth] = if scheme.is_some() { counters[depth] + 1 } else { 0 };
        counters[depth + 1..].fill(0);
        let is_bulleted = has("pPr/buChar") || has("pPr/buBlip") || (has_bullets && !has("pPr/buNone"));
        match (scheme, blocks.last_mut()) {
            (Some(scheme), _) => blocks.push(OfficeBlock::Item { depth, label: slide_label(number, scheme), text }),
            _ if is_bulleted => blocks.push(OfficeBlock::Item { depth, label: BULLET.to_owned(), text }),
            _ if is_code(paragraph) => blocks.push(OfficeBlock::Code("    ".repeat(depth) + &text)),
            (_, Some(OfficeBlock::Paragraph(above))) => *above += &format!("\n{text}"),
            _ => blocks.push(OfficeBlock::Paragraph(text)),
        }
    }
    blocks
}

fn is_code(paragraph: Element<'_>) -> bool {
    let is_typed = |run: Element<'_>| run.attribute_at("rPr/latin", "typeface").is_some_and(markdown::is_code_font);
    paragraph.at("r").is_some() && paragraph.all("r").all(is_typed)
}

fn inline(part: &Part<'_>, paragraph: Element<'_>) -> String {
    let span = |element: Element<'_>| match element.name() {
        "r" | "fld" => {
            let rise = element.attribute_at("rPr", "baseline").unwrap_or("0");
            let font = element.attribute_at("rPr/sym", "typeface").unwrap_or("");
            Some(Span {
                text: symbols::plain(element.at("t")?.text(), font),
                script: if rise.starts_with('-') { Some('_') } else { (!rise.starts_with('0')).then_some('^') },
                url: element.at("rPr/hlinkClick").and_then(|link| part.url(link)).map(str::to_owned),
                is_struck: matches!(element.attribute_at("rPr", "strike"), Some("sngStrike" | "dblStrike")),
            })
        }
        "br" => Some("\n".to_owned().into()),
        "m" => Some(element.children().map(maths::formula).collect::<String>().into()),
        _ => None,
    };
    markdown::inline(&paragraph.children().filter_map(span).collect::<Vec<_>>())
}
