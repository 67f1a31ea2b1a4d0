//! The keys and values of front matter, and the dates among them.

use lectern_document::{Block, Data, Syntax, Text, Value};

use super::passage::Passage;
use super::sentence::{self, Claim};
use super::tokens::holds;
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
        let tree = lectern_document::read(Syntax::Markdown, &source, &|_| None).ok()?;
        let (Block::Paragraph(_, text) | Block::Item(_, text)) = tree.blocks.last()? else { return None };
        Some(Passage::new(Text::on_line(&super::statements::of(text).plain, self.line)))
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

/// In the order of the file.
pub fn fields(data: &Data) -> Vec<Field<'_>> {
    let mut fields = Vec::new();
    add_fields(data, None, None, false, &mut fields);
    fields
}

fn add_fields<'a>(
    data: &'a Data,
    parent: Option<&'a str>,
    entry: Option<&'a str>,
    is_listed: bool,
    fields: &mut Vec<Field<'a>>,
) {
    if let Value::List(items) = &data.value {
        items.iter().for_each(|item| add_fields(item, parent, None, true, fields));
    }
    let name = ["name", "title"].iter().find_map(|key| data.get(key)?.as_text());
    let entry = name.filter(|_| parent.is_some()).or(entry);
    for (at, (key, value)) in data.entries().iter().enumerate() {
        let opens = is_listed && at == 0;
        fields.push(Field { key, value: value.as_text().unwrap_or_default(), line: value.line, parent, entry, opens });
        add_fields(value, Some(key), entry, false, fields);
    }
}
