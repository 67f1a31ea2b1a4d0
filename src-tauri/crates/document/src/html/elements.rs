//! Keeps the open elements of HTML's tokens, and closes those that a page leaves open.

use std::collections::HashSet;

use html5gum::{DefaultEmitter, Token, Tokenizer};
use lectern_types::one_line;
use regex::regex;

use super::tag::{Role, Tag};
use crate::source::Source;
use crate::writer::{Shape, TableKind, Writer};
use crate::{Data, Style, Syntax, Value, WRAP};

/// Bounds the work for each tag.
const MOST_OPEN: usize = 96;

struct Element {
    name: String,
    role: Role,
    /// It has begun its block, as it does unless it is hidden.
    is_shown: bool,
    hides: bool,
    is_code: bool,
    styles: Vec<Style>,
}

pub(crate) struct Elements {
    syntax: Syntax,
    open: Vec<Element>,
    /// The names that have an end tag somewhere. Any other is most likely text, such as the token `<s>`.
    closed: HashSet<String>,
    struck_classes: HashSet<String>,
    pub title: Option<Data>,
}

impl Elements {
    pub fn of(page: &str, syntax: Syntax) -> Self {
        let closed = regex!(r"</[a-zA-Z0-9]+").find_iter(page).map(|tag| tag.as_str()[2..].to_ascii_lowercase());
        let rules = regex!(r"[>},\n]\s*(?:span|p|td|tr|li|div)?\.([\w-]+)\s*\{[^{}]*line-through").captures_iter(page);
        let struck_classes = rules.map(|rule| rule[1].to_owned()).collect();
        Self { syntax, open: Vec::new(), closed: closed.collect(), struck_classes, title: None }
    }

    pub fn count(&self) -> usize {
        self.open.len()
    }

    pub fn in_pre(&self) -> bool {
        self.open.iter().any(|element| element.role == Role::Pre)
    }

    pub fn read(&mut self, html: &Source, writer: &mut Writer) {
        let name_of = |name: &[u8]| String::from_utf8_lossy(name).into_owned();
        for token in Tokenizer::new_with_emitter(html.text(), DefaultEmitter::<usize>::new_with_span()).flatten() {
            match token {
                Token::StartTag(token) => {
                    self.start(
                        &Tag { name: &name_of(&token.name), token: &token },
                        html.line(token.span.start),
                        writer,
                    );
                }
                Token::EndTag(token) => self.end(&name_of(&token.name), writer),
                Token::String(words) => {
                    let bytes = words.span.start..words.span.end;
                    let mut written = html.text().get(bytes.clone()).unwrap_or_default().split_inclusive('\n');
                    let mut start = bytes.start;
                    for part in String::from_utf8_lossy(&words.value).split_inclusive('\n') {
                        self.write(part, html.line(start), writer);
                        start = (start + written.next().map_or(0, str::len)).min(bytes.end.saturating_sub(1));
                    }
                }
                _ => {}
            }
        }
    }

    fn write(&mut self, words: &str, line: usize, writer: &mut Writer) {
        let in_title = writer.hidden == 1 && self.open.last().is_some_and(|element| element.name == "title");
        if in_title && self.title.is_none() && !words.trim().is_empty() {
            // The site's name follows a bar.
            let title = one_line(words.split(" | ").next().unwrap_or(words));
            self.title = (!title.starts_with("Untitled")).then_some(Data { line, value: Value::Text(title) });
        }
        writer.write(words, line);
    }

    fn start(&mut self, tag: &Tag<'_>, line: usize, writer: &mut Writer) {
        let role = Role::of(tag.name);
        self.close_implied(tag.name, role, writer);
        let is_hidden = tag.is_hidden();
        if let Some((source, description)) = tag.picture().filter(|_| !is_hidden || tag.name == "iframe") {
            writer.add_picture(source, description, line);
        }
        match tag.name {
            "br" => writer.break_line(),
            "hr" => writer.end_block(),
            "code" if writer.shape == Shape::Preformatted => writer.shape = Shape::Code,
            _ => {}
        }
        let ends = role.closes_itself() || self.closed.contains(tag.name);
        let is_empty = role == Role::Void || (role.is_inline() && (tag.token.self_closing || !ends));
        let is_stray = role.is_of_table() && role != Role::Table && !self.open.iter().any(|it| it.role == Role::Table);
        if is_stray {
            writer.add_gap(if role == Role::Cell { ' ' } else { '\n' });
        }
        if is_empty || is_stray || (role == Role::Pre && !ends) || !self.make_room() {
            return;
        }
        let hides = is_hidden && ends;
        writer.hidden += usize::from(hides);
        let is_shown = writer.hidden == 0;
        let is_code = !role.is_inline() && tag.is_marked_as_code();
        let mut styles = Vec::new();
        if is_shown {
            let in_code = is_code || self.open.last().is_some_and(|parent| parent.is_code);
            begin(tag, role, line, in_code || self.syntax == Syntax::Markdown, writer);
            styles.extend(tag.styles(&self.struck_classes).into_iter().filter(|_| ends));
            styles.iter().for_each(|style| writer.open_style(style.clone(), line));
        }
        self.open.push(Element { name: tag.name.to_owned(), role, is_shown, hides, is_code, styles });
    }

    /// Old pages open `<font>` and `<div>` by the hundred, and close few. The oldest that does nothing is forgotten.
    fn make_room(&mut self) -> bool {
        let is_idle =
            |it: &Element| matches!(it.role, Role::Inline | Role::Division) && !it.hides && it.styles.is_empty();
        self.open.len() < MOST_OPEN || self.open.iter().position(is_idle).map(|at| self.open.remove(at)).is_some()
    }

    /// The innermost open element that is wanted, unless a barrier stands in the way.
    fn find(&self, is_wanted: impl Fn(&Element) -> bool, is_barrier: impl Fn(Role) -> bool) -> Option<usize> {
        let at = self.open.iter().rposition(|element| is_wanted(element) || is_barrier(element.role))?;
        is_wanted(&self.open[at]).then_some(at)
    }

    fn close_implied(&mut self, name: &str, role: Role, writer: &mut Writer) {
        use Role::*;
        let in_table =
            |roles: &[Role]| roles.iter().find_map(|&role| self.find(|it| it.role == role, |it| it == Table));
        let in_list = |role: Role| matches!(role, List | Definitions) || role.is_of_table();
        let ended = match role {
            Inline | Void => return,
            Format => self.find(|it| it.name == name, Role::is_of_table),
            Cell => in_table(&[Cell]),
            Row => in_table(&[Row, Cell]),
            RowGroup => in_table(&[RowGroup, Row, Cell]),
            Table => self.find(|it| it.role == Table, |it| it == Cell),
            Item => self.find(|it| it.role == Item, in_list),
            Term | Definition => self.find(|it| matches!(it.role, Term | Definition), in_list),
            _ => None,
        };
        let is_ended = |it: &Element| it.role == Paragraph || (matches!(it.role, Heading(_)) && role != Division);
        let paragraph = || self.find(is_ended, |it| !it.is_inline()).filter(|_| role != Format);
        if let Some(at) = ended.or_else(paragraph) {
            self.close(at, writer);
        }
    }

    fn end(&mut self, name: &str, writer: &mut Writer) {
        let role = Role::of(name);
        let is_its = |it: &Element| it.name == name || matches!((it.role, role), (Role::Heading(_), Role::Heading(_)));
        let is_barrier = |it: Role| if role.is_of_table() { it == Role::Table } else { it.is_of_table() };
        match self.find(is_its, is_barrier) {
            Some(at) => self.close(at, writer),
            None if name == "br" => writer.break_line(),
            None if matches!(role, Role::Paragraph | Role::Division) => writer.end_block(),
            None => {}
        }
    }

    /// A block closes with what it holds, but for formats, which only a table's parts bound.
    fn close(&mut self, at: usize, writer: &mut Writer) {
        let role = self.open[at].role;
        let stays = |it: &Element| role.is_inline() || (it.role == Role::Format && !role.is_of_table());
        self.close_where(at + 1, |it| !stays(it), writer);
        self.open.remove(at).end(writer);
    }

    fn close_where(&mut self, first: usize, closes: impl Fn(&Element) -> bool, writer: &mut Writer) {
        for at in (first..self.open.len()).rev() {
            if closes(&self.open[at]) {
                self.open.remove(at).end(writer);
            }
        }
    }

    /// Closes all but the first `count` elements.
    pub fn close_from(&mut self, count: usize, writer: &mut Writer) {
        self.close_where(count, |_| true, writer);
    }

    /// The same for those that cannot outlast a paragraph.
    pub fn close_spans(&mut self, count: usize, writer: &mut Writer) {
        self.close_where(count, |it| it.role == Role::Inline, writer);
    }
}

fn begin(tag: &Tag<'_>, role: Role, line: usize, is_code: bool, writer: &mut Writer) {
    match role {
        Role::Inline | Role::Format | Role::Void => {}
        Role::Division | Role::Paragraph | Role::Definitions | Role::Term => writer.end_block(),
        Role::Heading(level) => writer.begin(Shape::Heading(level)),
        Role::Pre => writer.begin(if is_code { Shape::Code } else { Shape::Preformatted }),
        Role::List => {
            writer.end_block();
            writer.depth += 1;
        }
        Role::Item => {
            writer.end_block();
            writer.opens_item = true;
        }
        Role::Definition => {
            writer.add_gap(WRAP);
            writer.opens_definition = true;
        }
        Role::Table => writer.open_table(TableKind::Html),
        Role::RowGroup | Role::Row => writer.end_row(),
        Role::Cell => writer.open_cell(line, tag.more("rowspan"), tag.more("colspan")),
    }
}

impl Element {
    fn end(self, writer: &mut Writer) {
        self.styles.iter().for_each(|style| writer.close_style(style));
        writer.hidden -= usize::from(self.hides);
        match self.role {
            _ if !self.is_shown => {}
            Role::Inline | Role::Format | Role::Void | Role::Term => {}
            Role::Division | Role::Paragraph | Role::Definitions => writer.end_block(),
            Role::Heading(_) | Role::Pre => writer.begin(Shape::Paragraph),
            Role::List => {
                writer.end_block();
                writer.depth = writer.depth.saturating_sub(1);
            }
            Role::Item => {
                writer.end_block();
                writer.opens_item = false;
            }
            Role::Definition => writer.opens_definition = false,
            Role::Table => writer.close_table(),
            Role::RowGroup | Role::Row => writer.end_row(),
            Role::Cell => writer.close_cell(),
        }
    }
}
