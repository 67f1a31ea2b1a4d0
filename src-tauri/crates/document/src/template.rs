//! What a site generator does to a page before a reader sees it: it fills in placeholders, and drops the rest.

use std::collections::HashMap;

use lectern_types::one_line;
use regex::{Captures, Regex, regex};

use crate::markdown::fences;
use crate::source::Source;
use crate::{Data, Syntax, Variables};

/// In bytes. A longer value is left out, which bounds how much a page can grow.
const LONGEST_VALUE: usize = 200;
/// Stands in a sentence for a value that is not known, so that the words around it do not close up.
const UNKNOWN: &str = "…";

/// `own` is the page's front matter.
pub(crate) fn fill(source: Source, own: Option<&Data>, variables: Variables<'_>) -> Source {
    let placeholder = regex!(
        r#"(?x)
          \{\{[<%]\ *(?<code>meta|param|var|ref|relref)\ +"?(?<argument>[^\s"<>%{}]+)"?\ *[>%]\}\}
        | \{\{-?\ *(?:(?<name>[\w-]*\w(?:\.[\w-]*\w|\[[^\]\n{}]+\])*)|["'](?<literal>[^"'\n{}]*)["'])
          \ *(?:\|[^{}\n]*)?-?\}\}
        | \{%\ *link\ +(?<path>[^\s%{}]+)\ *%\}"#
    );
    let mut values = HashMap::new();
    let mut filled = Source::default();
    let mut kept = 0;
    for found in placeholder.captures_iter(source.text()) {
        let whole = found.get_match();
        let value = values.entry(whole.as_str()).or_insert_with(|| value(&found, own, variables));
        let (before, after) = (&source.text()[..whole.start()], &source.text()[whole.end()..]);
        let follows_word = before.strip_suffix(' ').is_some_and(|it| it.ends_with(char::is_alphanumeric));
        let unknown = (follows_word && !after.starts_with('/')).then_some(UNKNOWN);
        if let Some(value) = value.as_deref().or(unknown) {
            filled.copy(&source, kept..whole.start());
            filled.push(value, source.line(whole.start()));
            kept = whole.end();
        }
    }
    if kept == 0 {
        return source;
    }
    filled.copy(&source, kept..source.text().len());
    filled
}

fn value(found: &Captures<'_>, own: Option<&Data>, variables: Variables<'_>) -> Option<String> {
    let group = |name| found.name(name).map(|group| group.as_str());
    let of_page = |name: &str| own?.get(name)?.as_text().map(str::to_owned);
    let value = match (group("code").zip(group("argument")), group("name")) {
        (Some(("var", name)), _) => variables(name),
        (Some(("meta" | "param", name)), _) => of_page(name).or_else(|| variables(name)),
        (Some((_, path)), _) => Some(path.to_owned()),
        (None, Some(name)) => {
            let name = name.replace('[', ".").replace([']', '"', '\''], "");
            match name.strip_prefix("page.") {
                Some(name) => of_page(name).or_else(|| of_page(name.strip_prefix("meta.")?)),
                None => of_page(&name).or_else(|| variables(&name)),
            }
        }
        (None, None) => group("literal").or(group("path")).map(str::to_owned),
    };
    value.filter(|value| value.len() <= LONGEST_VALUE).map(|value| one_line(&value))
}

/// What closes a hidden stretch, if its opening is not all of it.
fn closing(opening: &str) -> Option<&'static Regex> {
    let name = opening.trim_start_matches(['<', '{', '%', '-', ' ']).trim_end_matches(['>', ' ', '\n']);
    Some(match name.to_ascii_lowercase().as_str() {
        _ if opening.ends_with('}') => return None,
        "!--" => regex!("-->"),
        "/*" => regex!(r"\*/\}"),
        "script" => regex!(r"(?i)</script\s*>"),
        "style" => regex!(r"(?i)</style\s*>"),
        "comment" => regex!(r"endcomment *-?%\}"),
        "highlight" => regex!(r"endhighlight *-?%\}"),
        _ => regex!(r"%\}"),
    })
}

/// Without comments, scripts, template tags and attribute lists. Markdown's code keeps them, and an opening that nothing
/// closes is text.
pub(crate) fn without_hidden(source: &Source, syntax: Syntax) -> Source {
    let opening = regex!(
        r"(?x) `[^`\n]+` | <!-- | \{/\* | (?i:<(?:script|style)[\ \n>]) | \{%-?\ *(?:comment|highlight)\ ? | \{%
        | \{\{[^{}]*\}\} | \{(?::\n|[:.\#]|[a-z-]+=)[^{}\n]*\}"
    );
    let text = source.text();
    let fenced = if syntax == Syntax::Markdown { fences::find(text) } else { Vec::new() };
    let mut shown = Source::default();
    let mut unclosed = Vec::new();
    let (mut kept, mut at) = (0, 0);
    while let Some(found) = opening.find_at(text, at) {
        at = found.end();
        let fence = fenced.get(fenced.partition_point(|fence| fence.end <= found.start()));
        // A fence that opened inside a comment is none.
        if let Some(fence) = fence.filter(|fence| (kept..=found.start()).contains(&fence.start)) {
            at = fence.end.max(at);
            continue;
        }
        if found.as_str().starts_with('`') {
            at = if syntax == Syntax::Markdown { at } else { found.start() + 1 };
            continue;
        }
        if let Some(closing) = closing(found.as_str()) {
            if unclosed.contains(&closing.as_str()) {
                continue;
            }
            let Some(end) = closing.find_at(text, at) else {
                unclosed.push(closing.as_str());
                continue;
            };
            at = end.end();
        }
        // A blank line in place of a hidden row would end its table.
        let before = text[kept..found.start()].trim_end_matches(' ');
        let opens_line = if before.is_empty() { shown.text() } else { before }.ends_with('\n');
        let rest = text[at..].trim_start_matches(' ').strip_prefix('\n').filter(|_| opens_line);
        shown.copy(source, kept..rest.map_or(found.start(), |_| kept + before.len()));
        at = rest.map_or(at, |rest| text.len() - rest.len());
        kept = at;
    }
    shown.copy(source, kept..text.len());
    shown
}
