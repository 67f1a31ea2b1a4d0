//! The values of front matter and data files, laid out as the tables and lines that a site would show of them.

use std::collections::BTreeMap;
use std::fmt::Display;

use itertools::Itertools;
use lectern_document::{Block, Data, Syntax, Value};

use super::passage::Passage;
use super::title::numbered_work;
use super::tokens::{self, Token, content, holds};
use super::wording::{Lead, names_exam};
use super::words::Cue::*;
use super::{statements, weeks};

/// Keys whose values together name a record, in the order in which they are read.
const NAME_KEYS: [&[&str]; 4] = [
    &["type", "kind", "category"],
    &["number", "num", "no", "n"],
    &["name", "title", "label"],
    &["description", "desc"],
];
const MOST_FIELDS: usize = 24;
/// In bytes.
const LONGEST_VALUE: usize = 100;

pub enum Piece {
    /// A header and one row, with what the key above them says.
    Record(Lead, [Vec<Passage>; 2]),
    /// `key: value`.
    Line(Lead, Passage),
}

#[derive(Clone)]
struct Field {
    key: String,
    value: String,
    line: usize,
}

/// The top level of a page's front matter is about the page, and is a record only if it has a `type`.
pub fn pieces(data: &Data) -> Vec<Piece> {
    let mut pieces = Vec::new();
    walk(data, None, &[], &mut pieces);
    pieces
}

/// `above` is the key that holds it, and `when` are the fields of the records around it that give a day or a week.
fn walk(data: &Data, above: Option<&str>, when: &[Field], pieces: &mut Vec<Piece>) {
    match &data.value {
        Value::Text(text) => {
            let field = Field { key: spelled(above.unwrap_or_default()), value: text.clone(), line: data.line };
            record(vec![field], "", when, pieces);
        }
        Value::List(items) => items.iter().for_each(|item| walk(item, above.or(Some("")), when, pieces)),
        Value::Map(entries) => map(entries, above, when, pieces),
    }
}

fn map(entries: &[(String, Data)], above: Option<&str>, when: &[Field], pieces: &mut Vec<Piece>) {
    let heading = spelled(above.unwrap_or_default());
    let lead = Lead::of(&Passage::on_line(&heading, 0));
    let is_typed = || entries.iter().any(|(key, it)| key == "type" && text(it).is_some_and(|it| says(it, names_date)));
    let is_record = above.is_some() || is_typed();
    let mut fields = Vec::new();
    for (key, data) in entries {
        let Some(value) = text(data) else { continue };
        let field = Field { key: spelled(key), value: value.to_owned(), line: data.line };
        let is_own_line = says(&field.key, |key| numbered_work(key).is_some() || names_exam(key)) && has_date(value);
        if !is_record || is_own_line || has_date(&field.key) {
            let is_prose = NAME_KEYS[2..].concat().contains(&key.as_str()) || key == "subtitle" || key == "summary";
            let is_date_of_page = key == "date" && says(value, |words| holds(words, &[Due]));
            let line = if is_prose || is_date_of_page { field.value } else { format!("{}: {value}", field.key) };
            pieces.push(Piece::Line(lead.clone(), rendered(&line, data.line)));
        } else {
            fields.push(field);
        }
    }
    let own: Vec<Field> = fields.iter().filter(|field| gives_time(field)).cloned().collect();
    let has_own_day = own.iter().any(|field| has_date(&field.value));
    let when: Vec<Field> = when.iter().filter(|it| !has_own_day || !has_date(&it.value)).cloned().collect();
    let name = name(&mut fields, &heading);
    fields.splice(..0, name.clone());
    record(fields, &heading, &when, pieces);

    let within: Vec<Field> = own.into_iter().chain(when).take(MOST_FIELDS).collect();
    for (key, data) in entries.iter().filter(|(_, data)| text(data).is_none()) {
        let is_day = has_date(key);
        let keyed =
            Field { key: if is_day { "date" } else { "week" }.to_owned(), value: spelled(key), line: data.line };
        let is_time = is_day || says(&keyed.value, |key| weeks::number(key).is_some());
        let within: Vec<Field> = is_time.then_some(keyed).into_iter().chain(within.iter().cloned()).collect();
        // The `due: {date, time}` of a named record is that record's.
        let owner = name.as_ref().filter(|_| says(&spelled(key), |key| holds(key, &[Due]) && !holds(key, &[Task])));
        let key = owner.filter(|_| own_name(data).is_none()).map_or(key.clone(), |it| format!("{} {key}", it.value));
        walk(data, Some(if is_time { "" } else { &key }), &within, pieces);
    }
}

fn own_name(data: &Data) -> Option<&Data> {
    match &data.value {
        Value::Map(entries) => entries.iter().find(|(key, _)| NAME_KEYS[2].contains(&key.as_str())).map(|it| &it.1),
        _ => Some(data),
    }
}

/// Takes the fields that name a record out of the others, and makes one of them. Its key is the record's heading.
fn name(fields: &mut Vec<Field>, heading: &str) -> Option<Field> {
    let mut take = |keys: &[&str]| {
        let is_name = |it: &Field| !it.value.is_empty() && keys.iter().any(|key| it.key == *key);
        fields.iter().position(is_name).map(|at| fields.remove(at))
    };
    let [kind, number, title] = [0, 1, 2].map(|at| take(NAME_KEYS[at]));
    let title = title.or_else(|| take(NAME_KEYS[3]));
    let line = [&title, &kind, &number].into_iter().flatten().map(|it| it.line).next();
    let [kind, number, title] = [kind, number, title].map(|field| field.map(|it| it.value).unwrap_or_default());
    let is_one =
        says(heading, |words| numbered_work(words).is_some() || (names_exam(words) && !holds(words, &[Plural])));
    let is_numbered = says(&title, |words| numbered_work(words).is_some());
    let series =
        if says(&kind, |words| holds(words, &[Task, Exam, Event])) { spelled(&kind) } else { heading.to_owned() };
    let work = match () {
        () if is_numbered => String::new(),
        () if is_one => heading.to_owned(),
        () if !number.is_empty() => format!("{series} {number}"),
        () if title.is_empty() || says(&kind, |words| holds(words, &[Exam, Event])) => series,
        () => String::new(),
    };
    let state = says(&spelled(&kind), |words| holds(words, &[Due]) && !holds(words, &[Release])).then_some("due");
    let value = [work, title].iter().filter(|it| !it.is_empty()).join(": ");
    let value = [value.as_str()].into_iter().chain(state).join(" ");
    let line = line.or(fields.first().map(|it| it.line)).unwrap_or(0);
    // A list of nothing but work needs no heading to say so.
    let own =
        tokens::split(&value).into_iter().next().filter(|word| heading.is_empty() && is_numbered && word.has(Task));
    (!value.is_empty()).then(|| Field { key: own.map_or(heading.to_owned(), |word| word.text), value, line })
}

fn record(fields: Vec<Field>, heading: &str, when: &[Field], pieces: &mut Vec<Piece>) {
    let mut all: Vec<Field> = when.iter().cloned().chain(fields).filter_map(shown).take(MOST_FIELDS).collect();
    if all.iter().all(|it| !it.value.contains(char::is_numeric)) {
        return;
    }
    // A flag such as `due: true` says something of the record's name.
    if let Some(flag) = all.iter().position(|it| it.value == "true") {
        let said = all.remove(flag).key;
        let is_name = |it: &&mut Field| it.key == heading || it.value.to_lowercase().starts_with(&it.key);
        all.iter_mut().filter(is_name).take(1).for_each(|name| name.value += &format!(" {said}"));
    }
    let header = all.iter().map(|it| Passage::on_line(&it.key, it.line)).collect();
    let row = all.iter().map(|it| rendered(&it.value, it.line)).collect();
    pieces.push(Piece::Record(Lead::of(&Passage::on_line(heading, 0)), [header, row]));
}

/// Without addresses and flags that say nothing of a date. A key that is itself words, as a site's calendar may have,
/// goes with its value.
fn shown(field: Field) -> Option<Field> {
    let Field { key, value, line } = field;
    let is_address = !value.contains(' ') && value.contains(char::is_alphabetic) && value.contains(['/', '.']);
    let is_idle_flag = value == "false" || (value == "true" && !says(&key, |key| holds(key, &[Due, Exam])));
    if key.contains(['*', '[', '<']) {
        return Some(Field { key: String::new(), value: format!("{key}:{value}"), line });
    }
    (!value.is_empty() && !is_idle_flag && (!is_address || has_date(&value))).then_some(Field { key, value, line })
}

/// Whether it gives the day or the week of all that its record holds.
fn gives_time(field: &Field) -> bool {
    let key = tokens::split(&field.key);
    let is_week = holds(&key, &[Week]) || says(&field.value, |words| weeks::number(words).is_some());
    is_week || (content(&key) == 0 && has_date(&field.value))
}

fn names_date(words: &[Token]) -> bool {
    holds(words, &[Due, Exam])
}

fn text(data: &Data) -> Option<&str> {
    data.as_text().map(str::trim)
}

/// `due date` for `due_date` and `dueDate`. A key that is words already stays.
fn spelled(key: &str) -> String {
    if key.contains(' ') || has_date(key) { key.to_owned() } else { crate::paths::spaced(key).replace(['_', '-'], " ") }
}

fn says(text: &str, test: impl Fn(&[Token]) -> bool) -> bool {
    test(&tokens::split(text))
}

fn has_date(text: &str) -> bool {
    text.contains(char::is_numeric) && !Passage::on_line(text, 0).dates.is_empty()
}

/// Sites read their data's values as Markdown.
fn rendered(text: &str, line: usize) -> Passage {
    let has_markup = text.contains(['*', '[', '<', '~', '{']);
    let tree = has_markup.then(|| lectern_document::read(Syntax::Markdown, text, &|_| None).ok()).flatten();
    let Some(tree) = tree else { return Passage::on_line(text, line) };
    Passage::on_line(&tree.blocks.iter().flat_map(Block::texts).map(|it| statements::of(it).plain).join("\n"), line)
}

/// By their dotted names, the short values that give a day or a time. A site's pages may show them.
pub fn times(data: &Data) -> BTreeMap<String, String> {
    let mut times = BTreeMap::new();
    let mut open = vec![(String::new(), data)];
    while let Some((name, data)) = open.pop() {
        let below = |key: &dyn Display| if name.is_empty() { key.to_string() } else { format!("{name}.{key}") };
        match &data.value {
            Value::Text(text) if text.len() <= LONGEST_VALUE && name.len() <= LONGEST_VALUE => {
                let value = Passage::on_line(text, 0);
                let is_time = !value.dates.is_empty() || !value.clocks.is_empty();
                times.extend(is_time.then(|| (name, text.clone())));
            }
            _ if name.len() > LONGEST_VALUE => {}
            Value::List(items) => open.extend(items.iter().enumerate().map(|(at, item)| (below(&at), item))),
            _ => open.extend(data.entries().iter().map(|(key, value)| (below(key), value))),
        }
    }
    times
}
