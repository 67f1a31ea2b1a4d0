//! Reduces a document's body to the Markdown a reader sees as prose, with every line at its own number.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use crate::pattern;

/// What opens hidden text, without its brackets, and what closes it.
const HIDING: [(&str, &str); 11] = [
    ("!--", "-->"),
    ("/*", "*/}"),
    ("del", "</del>"),
    ("s", "</s>"),
    ("strike", "</strike>"),
    ("span", "</span>"),
    ("script", "</script>"),
    ("style", "</style>"),
    ("pre", "</pre>"),
    ("comment", "endcomment"),
    ("highlight", "endhighlight"),
];

static MARKER: LazyLock<Regex> = LazyLock::new(|| pattern(r"^\[(?:Page [0-9]+|Cell [0-9]+: ([a-z ]+))\]$"));
/// Inline code comes first so that markup quoted in it hides nothing.
static OPENER: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r"`[^`]*`|<!--|\{/\*|\{%-? ?(?:comment|highlight)",
        r"|<(?:del|s|strike|script|style|pre)[ >]|<span [^<>]{0,80}line-through"
    ))
});
static MARKUP: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r"`[^`]*`|<(/?[a-zA-Z][a-zA-Z0-9]*)(?:\s[^<>]*)?/?>",
        r"|\{%[^{}]*%\}|\{\{<[^{}]*>\}\}|\{(?:[:.#]|[a-z-]+=)[^{}]*\}|\[![A-Za-z]+\]"
    ))
});

/// The first `skipped` lines, the front matter, are left blank.
pub fn prose(text: &str, skipped: usize) -> Vec<String> {
    // An opener that nothing closes is most likely text, such as the token `<s>`.
    let lower = text.to_ascii_lowercase();
    let hiding: Vec<_> = HIDING.into_iter().filter(|(_, closes)| lower.contains(closes)).collect();
    let mut fence: Option<&str> = None;
    let mut closer = None;
    let mut in_code_cell = false;
    let mut lines = vec![String::new(); skipped];
    for line in text.lines().skip(skipped) {
        let bare = line.trim_start_matches([' ', '\t', '>']).trim_end();
        let mut shown = String::new();
        if let Some(marker) = MARKER.captures(line) {
            in_code_cell = marker.get(1).is_some_and(|kind| kind.as_str() != "markdown");
            fence = None;
            closer = None;
        } else if let Some(open) = fence {
            if fence_of(bare).is_some_and(|close| close == bare && close.starts_with(open)) {
                fence = None;
            }
        } else if closer.is_none() && fence_of(bare).is_some() {
            fence = fence_of(bare);
        } else if !in_code_cell && (closer.is_some() || !bare.starts_with(":::")) {
            shown = without_tags(&without_hidden(line, &hiding, &mut closer));
        }
        lines.push(shown);
    }
    lines
}

fn fence_of(line: &str) -> Option<&str> {
    let mark = line.chars().next().filter(|mark| matches!(mark, '`' | '~'))?;
    let rest = line.trim_start_matches(mark);
    Some(&line[..line.len() - rest.len()]).filter(|fence| fence.len() >= 3 && !rest.contains(mark))
}

/// `closer` carries an unfinished comment or deletion on to the next line.
fn without_hidden(line: &str, hiding: &[(&str, &'static str)], closer: &mut Option<&'static str>) -> String {
    let lower = line.to_ascii_lowercase();
    let mut shown = String::new();
    let mut at = 0;
    loop {
        if let Some(end) = *closer {
            let Some(found) = lower[at..].find(end) else { return shown };
            at += found + end.len();
            at +=
                ["%}", " %}", " -%}"].iter().find(|rest| lower[at..].starts_with(**rest)).map_or(0, |rest| rest.len());
            *closer = None;
        }
        let Some(opener) = OPENER.find_at(&lower, at) else { return shown + &line[at..] };
        let name = opener.as_str().trim_start_matches(['<', '{', '%', '-', ' ']).split([' ', '>']).next();
        *closer = hiding.iter().find(|(opens, _)| Some(*opens) == name).map(|(_, closes)| *closes);
        shown.push_str(&line[at..if closer.is_some() { opener.start() } else { opener.end() }]);
        at = opener.end();
    }
}

fn without_tags(line: &str) -> String {
    // Without its tags, indented HTML would read as a code block.
    let line = if line.trim_start().starts_with('<') { line.trim_start() } else { line };
    let replace = |found: &Captures<'_>| match found.get(1).map(|tag| tag.as_str().as_bytes()) {
        Some([b'h', level @ b'1'..=b'6']) => "#".repeat(usize::from(level - b'0')) + " ",
        Some(b"li") => "- ".to_owned(),
        Some(b"code" | b"/code") => "`".to_owned(),
        Some(b"br" | b"/td" | b"/th" | b"/p") => " ".to_owned(),
        None if found[0].starts_with('`') => found[0].to_owned(),
        _ => String::new(),
    };
    MARKUP.replace_all(line, replace).into_owned()
}
