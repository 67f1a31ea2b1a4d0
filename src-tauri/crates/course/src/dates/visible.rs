//! Removes what a reader does not see, or sees struck out, and keeps the line numbers.

use std::sync::LazyLock;

use regex::Regex;

const HIDDEN: &str = concat!(
    r"(?is)<!--.*?-->|\{/\*.*?\*/\}|\{%-?\s*comment\s*-?%\}.*?\{%-?\s*endcomment\s*-?%\}",
    r"|<(?:s|del|strike)(?:\s[^<>]*)?>.*?</(?:s|del|strike)>|<span[^<>]*line-through[^<>]*>.*?</span>",
    r"|<pre\b.*?</pre>|<script\b.*?</script>|<style\b.*?</style>|<code\b.*?</code>",
    r"|\{%-?\s*highlight.*?endhighlight\s*-?%\}",
    // Attribute lists and template tags.
    r"|\{[:#.][^{}]*\}|\{%[^{}]*%\}|\{\{[^{}]*\}\}",
);

pub struct Visible {
    pub text: String,
    /// Where in `text` each line of the source, or what is left of it, begins.
    starts: Vec<usize>,
}

impl Visible {
    pub fn of(source: &str) -> Self {
        static PATTERN: LazyLock<Option<Regex>> = LazyLock::new(|| Regex::new(HIDDEN).ok());
        let mut visible = Visible { text: String::new(), starts: vec![0] };
        let (mut kept, mut in_admonition) = (0, false);
        for hidden in PATTERN.iter().flat_map(|pattern| pattern.find_iter(source)) {
            visible.keep(&source[kept..hidden.start()], &mut in_admonition);
            // A blank line in place of a hidden row would end its table.
            let whole_lines = visible.text.ends_with('\n') && source[hidden.end()..].starts_with('\n');
            kept = hidden.end() + usize::from(whole_lines);
            let breaks = source[hidden.start()..kept].matches('\n').count();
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
