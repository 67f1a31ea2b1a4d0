//! A `<pre>` that is not marked as code. Old pages keep their schedules in one.

use regex::regex;

use crate::{Block, Style, Text, markup};

pub(crate) fn blocks(text: Text) -> Vec<Block> {
    let program = regex!(r"^\s*(?:[$%>] |>>> |#include|#!|def |import |//)|(?:[{}]|\);|\):)\s*$|\w = \S");
    let lines = || text.plain.lines().filter(|line| !line.trim().is_empty());
    if lines().filter(|line| program.is_match(line)).count() * 5 >= lines().count() || lines().count() < 2 {
        return vec![Block::Code(text)];
    }
    if let Some(blocks) = with_tables(&text) {
        return blocks;
    }
    let paragraphs = regex!(r"\S.*(?:\n[^\S\n]*\S.*)*").find_iter(&text.plain);
    let ranges: Vec<_> =
        paragraphs.map(|found| found.start()..found.start() + found.as_str().trim_end().len()).collect();
    text.cut(&ranges).into_iter().map(|text| Block::Paragraph(0, text)).collect()
}

/// Read as plain text, if that finds a table. Plain text has no styles, so nothing may be struck out.
fn with_tables(text: &Text) -> Option<Vec<Block>> {
    let mut blocks = markup::plain::read(&text.plain).blocks;
    let starts = std::iter::once(0).chain(text.plain.match_indices('\n').map(|(at, _)| at + 1));
    let lines: Vec<usize> = starts.map(|start| text.line(start)).collect();
    let place =
        |own: &mut Text| own.lines.iter_mut().for_each(|(_, line)| *line = lines[(*line).clamp(1, lines.len()) - 1]);
    for block in &mut blocks {
        match block {
            Block::Heading(_, own) | Block::Paragraph(_, own) | Block::Item(_, own) | Block::Code(own) => place(own),
            Block::Table(rows) => rows.iter_mut().flatten().for_each(|cell| place(&mut cell.text)),
        }
    }
    let has_table = blocks.iter().any(|block| matches!(block, Block::Table(_)));
    (has_table && text.spans.iter().all(|span| span.style != Style::Struck)).then_some(blocks)
}
