//! HTML, as a page or inside Markdown.

mod elements;
mod tag;

use regex::regex;

pub(crate) use self::elements::Elements;
use crate::data::front_matter;
use crate::writer::Writer;
use crate::{Block, Data, Syntax, Text, Tree, Value, Variables, template};

pub(crate) fn read(text: &str, variables: Variables<'_>) -> Tree {
    let (mut data, body) = front_matter::split(text, 1);
    let body = template::fill(body, data.as_ref(), variables);
    let mut writer = Writer::default();
    let mut elements = Elements::of(body.text(), Syntax::Html);
    elements.read(&template::without_hidden(&body, Syntax::Html), &mut writer);
    let blocks = writer.finish();
    // Many sites give all their pages one title, so a page's own first heading says more.
    if let Some(title) = elements.title.filter(|_| !blocks.iter().any(|block| matches!(block, Block::Heading(1, _)))) {
        let data = data.get_or_insert(Data { line: title.line, value: Value::Map(Vec::new()) });
        if data.get("title").is_none()
            && let Value::Map(entries) = &mut data.value
        {
            entries.push(("title".to_owned(), title));
        }
    }
    Tree { data, blocks }
}

/// The blocks of a `<pre>` that is not marked as code. Old pages keep their schedules in one.
pub(crate) fn preformatted(text: Text) -> Vec<Block> {
    let program = regex!(r"^\s*(?:[$%>] |>>> |#include|#!|def |import |//)|(?:[{}]|\);|\):)\s*$|\w = \S");
    let lines = || text.plain.lines().filter(|line| !line.trim().is_empty());
    if lines().filter(|line| program.is_match(line)).count() * 5 >= lines().count() || lines().count() < 2 {
        return vec![Block::Code(text)];
    }
    let paragraphs = regex!(r"\S.*(?:\n[^\S\n]*\S.*)*").find_iter(&text.plain);
    let ranges: Vec<_> =
        paragraphs.map(|found| found.start()..found.start() + found.as_str().trim_end().len()).collect();
    text.cut(&ranges).into_iter().map(|text| Block::Paragraph(0, text)).collect()
}
