//! Removes what a reader does not see, or sees struck out, and keeps the line numbers.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use crate::pattern;

/// How a hidden span opens, as a pattern, and how it closes.
const HIDDEN: [(&str, &str); 15] = [
    (r"<!--", "-->"),
    (r"\{/\*", "*/}"),
    (r"\{%-? *comment\b", "endcomment %}"),
    (r"\{%-? *highlight\b", "endhighlight %}"),
    (r"<s[ >]", "</s>"),
    (r"<del[ >]", "</del>"),
    (r"<strike[ >]", "</strike>"),
    (r"<span[^<>]{0,80}line-through", "</span>"),
    (r"<pre[ >]", "</pre>"),
    (r"<code[ >]", "</code>"),
    (r"<script[ >]", "</script>"),
    (r"<style[ >]", "</style>"),
    // Template tags and attribute lists.
    (r"\{%", "%}"),
    (r"\{\{", "}}"),
    (r"\{[:#.]", "}"),
];

fn hidden_spans(source: &str) -> Vec<Range<usize>> {
    static OPENING: LazyLock<Regex> =
        LazyLock::new(|| pattern(&HIDDEN.map(|(opening, _)| format!("({opening})")).join("|")));
    // This keeps every byte in its place.
    let source = source.to_ascii_lowercase().replace("endcomment -%}", " endcomment %}");
    let mut spans = Vec::new();
    let mut at = 0;
    let mut unclosed = [false; HIDDEN.len()];
    while let Some(groups) = OPENING.captures_at(&source, at) {
        let Some((kind, opening)) = (0..HIDDEN.len()).find_map(|kind| Some((kind, groups.get(kind + 1)?))) else {
            break;
        };
        at = opening.end();
        if unclosed[kind] || source[..opening.start()].ends_with('`') {
            continue;
        }
        let closing = HIDDEN[kind].1;
        match source[at..].find(closing) {
            Some(length) => {
                at += length + closing.len();
                spans.push(opening.start()..at);
            }
            None => unclosed[kind] = true,
        }
    }
    spans
}

pub struct Visible {
    pub text: String,
    /// Where in `text` each line of the source, or what is left of it, begins.
    starts: Vec<usize>,
}

impl Visible {
    pub fn of(source: &str) -> Self {
        let mut visible = Visible { text: String::new(), starts: vec![0] };
        let mut kept = 0;
        let mut in_admonition = false;
        for hidden in hidden_spans(source) {
            visible.keep(&source[kept..hidden.start], &mut in_admonition);
            // A blank line in place of a hidden row would end its table.
            let whole_lines = visible.text.ends_with('\n') && source[hidden.end..].starts_with('\n');
            kept = hidden.end + usize::from(whole_lines);
            let breaks = source[hidden.start..kept].matches('\n').count();
            visible.starts.extend(std::iter::repeat_n(visible.text.len(), breaks));
        }
        visible.keep(&source[kept..], &mut in_admonition);
        visible
    }

    /// The body of a MkDocs admonition is indented like code, so it loses its indent.
    fn keep(&mut self, text: &str, in_admonition: &mut bool) {
        for mut line in text.split_inclusive('\n') {
            if self.text.ends_with('\n') || self.text.is_empty() {
                match line.strip_prefix("    ").filter(|_| *in_admonition) {
                    Some(body) => line = body,
                    None if line.trim().is_empty() => {}
                    None => *in_admonition = line.starts_with("!!!") || line.starts_with("???"),
                }
            }
            // Indented after a blank line, the rest of an HTML table would be code.
            if self.text.ends_with('\n')
                && ["<tr", "<td", "<th", "</t"].iter().any(|tag| line.trim_start().starts_with(tag))
            {
                line = line.trim_start();
            }
            self.text.push_str(line);
            if line.ends_with('\n') {
                self.starts.push(self.text.len());
            }
        }
    }

    /// The source line, from 1, of a byte of `text`.
    pub fn line(&self, byte: usize) -> usize {
        self.starts.partition_point(|&start| start <= byte)
    }
}
