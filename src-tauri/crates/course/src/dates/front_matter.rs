//! The keys and values of YAML or TOML front matter, read line by line, and the dates among them.

use super::outline::{self, MarkdownBlock, Text};
use super::passage::Passage;
use super::sentence::{self, Claim};
use super::tokens::holds;
use super::visible::Visible;
use super::wording::Lead;
use super::words::Cue;
use super::written::Mention;
use super::{entries, title};

pub struct Field<'a> {
    pub key: &'a str,
    pub value: &'a str,
    pub line: usize,
    /// The key it is nested in.
    pub parent: Option<&'a str>,
    /// The name of the list entry it belongs to.
    entry: Option<&'a str>,
    /// It is the first of its list entry.
    opens: bool,
}

impl Field<'_> {
    fn is_prose(&self) -> bool {
        matches!(self.key, "title" | "subtitle" | "description" | "desc" | "summary")
    }

    /// As a line of text: "due date: 2025-03-03".
    pub fn passage(&self) -> Passage {
        let labelled = || format!("{}: {}", self.key.replace('_', " "), self.value);
        Passage::new(Text::on_line(&if self.is_prose() { self.value.to_owned() } else { labelled() }, self.line))
    }

    /// The field rendered as Markdown, which a site's calendar may have in its keys.
    fn rendered(&self) -> Option<Passage> {
        let named = self.is_prose() || self.key == "name";
        let source = if named { self.value.to_owned() } else { format!("{}:{}", self.key, self.value) };
        let MarkdownBlock::Paragraph(_, text) = outline::blocks(&Visible::of(&source.replace('"', "")), 0).pop()?
        else {
            return None;
        };
        Some(Passage::new(Text::on_line(&text.plain, self.line)))
    }
}

/// The dates in front matter. A date's kind comes from its key, its parent's key or its entry's name. Fields nested
/// below `- date:` are on that day.
pub fn claims(fields: &[Field<'_>]) -> Vec<Claim> {
    let mut found = Vec::new();
    let mut day: Option<(Option<&str>, Mention)> = None;
    for field in fields {
        let line = field.passage();
        let leads = [field.parent, field.entry].into_iter().flatten().filter(|name| name.len() < 40);
        let mut leads = leads.map(|name| Lead::of(&Passage::new(Text::on_line(name, 0))));
        let lead = leads.find(|lead| lead.kind.is_some()).unwrap_or_default();
        for mut claim in sentence::claims(&line, &lead) {
            if !field.is_prose() {
                claim.label = field.entry.map(|name| title::of_heading(&Passage::new(Text::on_line(name, 0))));
            }
            found.push(claim);
        }
        day = day.filter(|(list, _)| field.parent.is_some() && !(field.opens && field.parent == *list));
        match (&line.dates[..], &day) {
            ([date], None) if field.opens && holds(&line.tokens[..1], &[Cue::Date]) => {
                day = Some((field.parent, date.clone()));
            }
            ([], Some((_, date))) => {
                found.extend(field.rendered().iter().flat_map(|text| entries::on(text, date, &Lead::default())))
            }
            _ => {}
        }
    }
    found
}

/// The fields, and the byte at which the body begins.
pub fn split(visible: &Visible) -> (Vec<Field<'_>>, usize) {
    let mut lines = visible.text.split_inclusive('\n');
    let Some(opening) = lines.next().filter(|line| matches!(line.trim_end(), "---" | "+++")) else {
        return (Vec::new(), 0);
    };
    let separator = if opening.starts_with('-') { ':' } else { '=' };
    let mut fields = Vec::<Field<'_>>::new();
    let mut parents = Vec::<(usize, &str)>::new();
    let mut entry = None;
    let mut end = opening.len();
    // The first field of the list entry that may still lack its name.
    let mut first = 0;
    for text in lines {
        let line = visible.line(end);
        end += text.len();
        if [opening.trim_end(), "..."].contains(&text.trim_end()) {
            return (fields, end);
        }
        let field = text.trim_start_matches([' ', '-']);
        let indent = text.len() - field.len();
        let uncommented = field.split(" # ").next().filter(|field| !field.starts_with('#'));
        let Some((key, value)) = uncommented.and_then(|field| field.split_once(separator)) else { continue };
        let (key, value) = (key.trim(), value.trim().trim_matches(['"', '\'']));
        parents.truncate(parents.partition_point(|&(depth, _)| depth < indent));
        let opens = text.trim_start().starts_with('-');
        if indent == 0 || opens {
            entry = None;
            first = fields.len();
        }
        if indent > 0 && matches!(key, "name" | "title") {
            entry = Some(value);
            let earlier = fields[first..].iter_mut().filter(|field| field.parent.is_some() && field.entry.is_none());
            earlier.for_each(|field| field.entry = entry);
            first = fields.len();
        }
        fields.push(Field { key, value, line, parent: parents.last().map(|&(_, key)| key), entry, opens });
        parents.push((indent, key));
    }
    (Vec::new(), 0)
}
