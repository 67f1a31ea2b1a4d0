//! The text that `lectern-text` extracts from notebooks, Word files, slides, workbooks and PDFs.

mod literal;
pub(crate) mod pdf;

use regex::regex;

use self::literal::Kind;
use crate::data::front_matter;
use crate::source::Source;
use crate::{Block, Text, Tree, Variables, markdown};

/// A page, slide, cell or sheet, or what stands before the first.
struct Part<'a> {
    /// The `code` of `[Cell 3: code]`.
    remark: &'a str,
    text: &'a str,
    first_line: usize,
}

impl<'a> Part<'a> {
    fn lines(&self) -> impl Iterator<Item = (&'a str, usize)> + use<'a> {
        self.text.lines().zip(self.first_line..)
    }
}

fn parts(text: &str) -> Vec<Part<'_>> {
    let mut parts = Vec::new();
    let (mut remark, mut start, mut first_line) = ("", 0, 1);
    for found in regex!(r"(?m)^\[(?:Page|Slide|Cell|Sheet) [0-9]+(?:: (.*))?\]$\n?").captures_iter(text) {
        let own = &text[start..found.get_match().start()];
        parts.push(Part { remark, text: own, first_line });
        remark = found.get(1).map_or("", |remark| remark.as_str());
        start = found.get_match().end();
        first_line += own.matches('\n').count() + 1;
    }
    parts.push(Part { remark, text: &text[start..], first_line });
    parts
}

/// Whether the line is the extractor's own remark, such as `[Speaker notes]`.
fn is_remark(line: &str) -> bool {
    line == "[Speaker notes]"
        || ((line.starts_with("[This ") || line.starts_with("[Left out: ")) && line.ends_with(']'))
}

/// A line of extracted Markdown, with `[Image: a plan]` as Markdown's picture.
fn as_markdown(line: &str) -> String {
    let line = if is_remark(line) { "" } else { line };
    regex!(r"\[Image(?:: ([^\[\]]*))?\]([^(]|$)").replace_all(line, "![$1]()$2").into_owned() + "\n"
}

pub(crate) fn notebook(text: &str, variables: Variables<'_>) -> Tree {
    let mut tree = Tree::default();
    for (number, cell) in parts(text).iter().enumerate() {
        let is_prose = cell.remark.is_empty() || cell.remark.starts_with("markdown");
        let text: String = cell.lines().map(|(line, _)| as_markdown(line)).collect();
        // Quarto reads front matter from the first cell.
        let (data, body) = match number {
            1 if !cell.remark.starts_with("code") => front_matter::split(&text, cell.first_line),
            _ => (None, Source::new(&text, cell.first_line)),
        };
        if is_prose || data.is_some() {
            tree.data = tree.data.or(data);
            tree.blocks.extend(markdown::page(body, tree.data.as_ref(), variables));
        } else if !cell.text.trim().is_empty() {
            let mut code = Text::default();
            // What a run has printed is nobody's words.
            let source = cell.lines().take_while(|(line, _)| !["[Output]", "[Error]"].contains(line));
            source.for_each(|(line, number)| code.append(Text::on_line(line, number)));
            tree.blocks.push(Block::Code(code));
        }
    }
    tree
}

/// A Word file or a deck, which come as plain Markdown.
pub(crate) fn office(text: &str) -> Tree {
    let mut source = Source::default();
    for part in parts(text).iter().filter(|part| part.remark != "hidden") {
        let mut in_code = false;
        let mut in_list = false;
        for (line, number) in part.lines() {
            in_code ^= line == "```";
            in_list = !line.is_empty() && (in_list || regex!(r"^(?:-|[0-9]+[.)]) ").is_match(line));
            // An indented paragraph is no code.
            source.push(&as_markdown(if in_code || in_list { line } else { line.trim_start() }), number);
        }
        source.push("\n", source.line(usize::MAX));
    }
    Tree { data: None, blocks: markdown::blocks(&source, '\n') }
}

/// Each sheet that has been given a name is a section.
pub(crate) fn workbook(text: &str) -> Tree {
    let mut lines = Vec::new();
    for sheet in parts(text) {
        let is_named = !regex!(r"^(?:(?:Sheet|Tabelle|Feuil|Hoja|Ark|Blad|Foglio|Planilha|Folha)\w* ?[0-9]+)?$")
            .is_match(sheet.remark);
        let (kind, name) = if is_named { (Kind::Heading(2), sheet.remark) } else { (Kind::Blank, "") };
        lines.push(literal::Line { kind, text: name, number: sheet.first_line - 1 });
        lines.extend(sheet.lines().map(|(text, number)| literal::Line::of(text, number)));
    }
    Tree { data: None, blocks: literal::blocks(&lines) }
}
