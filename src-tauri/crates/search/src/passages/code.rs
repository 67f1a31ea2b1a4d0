//! Definitions in any language, recognised by indentation and a few words that most languages share.

use super::Line;

#[rustfmt::skip]
const DEFINING: &[&str] = &[
    "class", "def", "defn", "defun", "enum", "fn", "fun", "func", "function", "impl", "interface", "macro_rules",
    "mod", "module", "namespace", "object", "procedure", "record", "struct", "sub", "trait", "type", "typedef",
];
#[rustfmt::skip]
const STATEMENTS: &[&str] = &[
    "if", "else", "elif", "for", "foreach", "while", "switch", "match", "case", "catch", "return", "try", "with", "do",
    "await", "new", "throw", "let", "assert", "import", "from", "use",
];
const DEEPEST: usize = 40;

pub(super) fn lines(texts: &[&str]) -> Vec<Line> {
    let line = |(at, text): (usize, &&str)| {
        let code = text.trim();
        let before = texts[..at].last().map_or("", |line| line.trim());
        if code.is_empty() || code.starts_with(['}', ')', ']', '{']) || code == "end" {
            return Line::default();
        }
        let indent = text.chars().take_while(|c| c.is_whitespace()).map(|c| if c == '\t' { 4 } else { 1 });
        let indent = indent.sum::<usize>().min(DEEPEST);
        let title = (!is_comment(code) && defines(code, texts.get(at + 1).unwrap_or(&""))).then_some(indent);
        // A comment or a decorator stays with what it describes.
        let gap = match before.is_empty() || (title.is_some() && !is_comment(before)) {
            true => 2 * DEEPEST + 2 - indent,
            false if is_comment(before) => 1,
            false => DEEPEST + 1 - indent,
        };
        Line { gap: gap as u8, title, closes: (!is_comment(code) || before.is_empty()).then_some(indent) }
    };
    texts.iter().enumerate().map(line).collect()
}

fn is_comment(code: &str) -> bool {
    code.starts_with(['#', '@', '*', ';', '%']) || ["//", "/*", "--"].iter().any(|start| code.starts_with(start))
}

fn defines(code: &str, next: &str) -> bool {
    let head = code.split(['=', '"', '\'', ':', '.']).next().unwrap_or(code);
    let names: Vec<&str> =
        head.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|name| !name.is_empty()).take(5).collect();
    if names.first().is_none_or(|first| STATEMENTS.contains(first)) {
        return false;
    }
    let by_keyword = names[..names.len() - 1].iter().any(|name| DEFINING.contains(name)) && !code.ends_with(['.', ';']);
    let opens_body = code.ends_with('{') || next.trim() == "{";
    by_keyword || (opens_body && (head.contains('(') || (code.contains("=>") && code.contains(" = "))))
}
