mod asciidoc;
mod csv;
mod latex;
mod odd_input;
mod plain;
mod rst;

use lectern_document::{Block, Cell, Syntax, Text, Tree};

fn tree(syntax: Syntax, source: &str) -> Tree {
    lectern_document::read(syntax, source, &|_| None).expect("a page is never malformed")
}

/// With `⏎` for a break and a space for a wrap.
fn marked(text: &Text) -> String {
    crate::shown::text(text).replace('¬', " ").replace('\n', "⏎")
}

/// A line for each block or row. `>` and `v` stand for each further column and row of a cell.
fn shown(syntax: Syntax, source: &str) -> Vec<String> {
    let cell = |cell: &Cell| marked(&cell.text) + &">".repeat(cell.more_columns) + &"v".repeat(cell.more_rows);
    let row = |row: &Vec<Cell>| format!("|{}|", row.iter().map(cell).collect::<Vec<_>>().join("|"));
    let lines = |block: &Block| match block {
        Block::Heading(level, text) => vec![format!("{} {}", "#".repeat(*level), marked(text))],
        Block::Paragraph(depth, text) => vec![format!("{}{}", "  ".repeat(*depth), marked(text))],
        Block::Item(depth, text) => vec![format!("{}- {}", "  ".repeat(depth - 1), marked(text))],
        Block::Code(text) => vec![format!("code {}", marked(text))],
        Block::Table(rows) => rows.iter().map(row).collect(),
    };
    tree(syntax, source).blocks.iter().flat_map(lines).collect()
}

/// Each word that begins with `L` and a number must be found on the line of that number.
#[track_caller]
fn assert_lines(syntax: Syntax, source: &str) {
    let numbered = |text: &str| -> Vec<(usize, usize)> {
        let number = |at: usize| text[at + 1..].split(|c: char| !c.is_ascii_digit()).next()?.parse().ok();
        text.match_indices('L').filter_map(|(at, _)| Some((at, number(at)?))).collect()
    };
    let mut found = 0;
    for text in tree(syntax, source).blocks.iter().flat_map(Block::texts) {
        for (at, line) in numbered(&text.plain) {
            assert_eq!(text.line(at), line, "in {:?}", text.plain);
            found += 1;
        }
    }
    assert_eq!(found, numbered(source).len());
}

#[test]
fn a_name_says_which_reader_a_file_needs() {
    let names = ["a.rst", "a.ADOC", "a.asciidoc", "hw/1.tex", "a.txt", "v1.0/README", "a.tsv", "v1.0/Makefile"];
    let expected = [Syntax::Rst, Syntax::AsciiDoc, Syntax::AsciiDoc, Syntax::Latex, Syntax::Plain, Syntax::Plain];
    assert_eq!(names.map(Syntax::of)[..6], expected.map(Some));
    assert_eq!(names.map(Syntax::of)[6..], [Some(Syntax::Csv), None]);
}
