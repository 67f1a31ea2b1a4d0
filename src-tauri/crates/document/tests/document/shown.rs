//! A tree in a short notation, for comparing.

use lectern_document::{Block, Cell, Data, Style, Syntax, Text, Tree, Value, WRAP};

/// The site knows the names that begin with `site.` or `var`, and gives them in capitals.
pub fn tree(path: &str, text: &str) -> Tree {
    let variables = |name: &str| (name.starts_with("site.") || name.starts_with("var")).then(|| name.to_uppercase());
    lectern_document::read(Syntax::of(path).expect("a known name"), text, &variables).expect("a valid text")
}

/// The data, and then each block after its line, as in `3 h2 Title`.
pub fn read(path: &str, text: &str) -> Vec<String> {
    let tree = tree(path, text);
    tree.data.iter().map(data).chain(tree.blocks.iter().map(block)).collect()
}

/// Each key has its line after an `@`.
fn data(of: &Data) -> String {
    match &of.value {
        Value::Text(text) => format!("'{text}'"),
        Value::List(items) => format!("[{}]", items.iter().map(data).collect::<Vec<_>>().join(", ")),
        Value::Map(entries) => {
            let entries: Vec<_> = entries.iter().map(|(key, it)| format!("{key}@{} {}", it.line, data(it))).collect();
            format!("{{{}}}", entries.join(", "))
        }
    }
}

fn block(block: &Block) -> String {
    let words = match block {
        Block::Heading(level, own) => format!("h{level} {}", text(own)),
        Block::Paragraph(depth, own) => format!("p{} {}", ">".repeat(*depth), text(own)),
        Block::Item(depth, own) => format!("{} {}", "-".repeat(*depth), text(own)),
        Block::Code(own) => format!("code {}", own.plain.trim_end()),
        Block::Table(rows) => {
            let row = |row: &Vec<Cell>| format!("[{}]", row.iter().map(cell).collect::<Vec<_>>().join("|"));
            rows.iter().map(row).collect()
        }
    };
    format!("{} {words}", block.texts().next().map_or(0, |text| text.line(0)))
}

fn cell(cell: &Cell) -> String {
    text(&cell.text) + &"↓".repeat(cell.more_rows) + &"→".repeat(cell.more_columns)
}

/// With spans as `bold(words)`, and `¬` for a wrap.
pub fn text(text: &Text) -> String {
    let mut marks = Vec::new();
    for span in text.spans.iter().rev() {
        let name = match &span.style {
            Style::Link(target) => format!("link:{target}"),
            Style::Picture(source) => format!("picture:{source}"),
            style => format!("{style:?}").to_lowercase(),
        };
        marks.push((span.bytes.start, 1, name + "("));
        marks.push((span.bytes.end, if span.bytes.is_empty() { 1 } else { 0 }, ")".to_owned()));
    }
    marks.sort_by_key(|&(at, order, _)| (at, order));
    let mut shown = text.plain.clone();
    marks.iter().rev().for_each(|(at, _, mark)| shown.insert_str(*at, mark));
    shown.replace(WRAP, "¬")
}

/// After the file's name, one test for each `name: text => [block, …];`.
macro_rules! cases {
    ($path:literal; $($name:ident: $text:expr => [$($block:expr),* $(,)?];)*) => {$(
        #[test]
        fn $name() {
            let expected: &[&str] = &[$($block),*];
            assert_eq!($crate::shown::read($path, $text), expected);
        }
    )*};
}
pub(crate) use cases;
