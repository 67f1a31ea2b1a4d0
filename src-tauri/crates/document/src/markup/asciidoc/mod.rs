//! AsciiDoc, as Asciidoctor shows it.
//!
//! It is read here, since `asciidoc-parser` and `acdc-parser` are each many times the size of this whole crate, which
//! every first build would pay for a format that few courses use.

mod attributes;
mod inline;
mod table;

use regex::regex;

use super::flow::Flow;
use super::limits::{Allowance, MAX_DEPTH};
use super::lines::{self, Line, count_while};
use crate::{Style, Tree};

pub fn read(text: &str) -> Tree {
    let (source, data) = attributes::resolve(text);
    let lines: Vec<_> = source.iter().map(|(line, number)| Line::new(line, *number)).collect();
    let mut reader = Reader { flow: Flow::default(), allowance: Allowance::of(text), nesting: 0 };
    reader.blocks(&lines);
    Tree { data, ..reader.flow.finish() }
}

struct Reader {
    flow: Flow,
    allowance: Allowance,
    nesting: usize,
}

/// What the blocks so far say about the next one.
#[derive(Default)]
struct Context<'a> {
    /// What stood in brackets above it.
    options: Vec<&'a str>,
    /// The markers of the open lists.
    lists: Vec<&'a str>,
    /// It belongs to the last item.
    is_attached: bool,
    /// The depth of the list around all these blocks.
    depth: usize,
}

impl Context<'_> {
    fn has_style(&self, styles: &[&str]) -> bool {
        self.options
            .iter()
            .any(|options| options.split([',', '%', '#', '.']).next().is_some_and(|style| styles.contains(&style)))
    }
}

impl Reader {
    fn blocks(&mut self, lines: &[Line]) {
        if self.nesting >= MAX_DEPTH {
            return self.paragraph(lines);
        }
        self.nesting += 1;
        let mut context = Context { depth: self.flow.depth(), ..Context::default() };
        let mut at = 0;
        while let Some(line) = lines.get(at) {
            at += if line.is_blank() {
                1
            } else if line.text == "+" {
                context.is_attached = true;
                1
            } else if let Some(options) = block_options(line.text) {
                context.options.push(options);
                1
            } else if regex!(r"^\.[^\s.]").is_match(line.text) && line.indent == 0 {
                self.leave_lists(&mut context);
                self.flow.open_style(Style::Bold);
                self.paragraph(&[line.after(1)]);
                self.flow.close_style();
                1
            } else {
                let styles = self.flow.styles().len();
                if context.options.iter().any(|options| inline::strikes(options)) {
                    self.flow.open_style(Style::Struck);
                }
                let taken = self.block(&lines[at..], &mut context);
                self.flow.keep_styles(styles);
                context.options.clear();
                context.is_attached = false;
                taken
            };
        }
        self.flow.set_depth(context.depth);
        self.nesting -= 1;
    }

    fn leave_lists(&mut self, context: &mut Context) {
        if !context.is_attached {
            context.lists.clear();
            self.flow.set_depth(context.depth);
        }
    }

    /// Reads the block that `lines` begin with, and says how many it took.
    fn block<'a>(&mut self, lines: &[Line<'a>], context: &mut Context<'a>) -> usize {
        let first = lines[0];
        if let Some(item) = Item::of(first).filter(|_| !context.has_style(&["source", "literal", "comment"])) {
            return self.item(&item, lines, context);
        }
        self.leave_lists(context);
        if let Some(fence) = fence(first.text) {
            let length = count_while(&lines[1..], |line| line.text != fence);
            self.delimited(fence, &lines[1..=length], context);
            return length + 2;
        }
        if let Some(marks) = regex!(r"^(?:={1,6}|#{1,6})\s").find(first.text) {
            let title = first.after(marks.len());
            self.inline(&lines::join(&[Line { text: title.text.trim_end_matches([' ', '=']), ..title }]));
            self.flow.end_heading(marks.as_str().trim_end().len());
            return 1;
        }
        if let Some(found) = regex!(r"^(\w+)::(\S[^\[]*)?\[(.*)\]$|^(?:'{3,}|<<<|---|\*\*\*)$").captures(first.text) {
            if let (Some("image" | "video"), Some(source)) = (found.get(1).map(|name| name.as_str()), found.get(2)) {
                self.flow.picture(source.as_str(), inline::description(&found[3]), first.number);
                self.flow.end_paragraph();
            }
            return 1;
        }
        let in_list = !context.lists.is_empty();
        let ends = |line: &Line| ends_text(line) || (in_list && Item::of(*line).is_some());
        let length = 1 + count_while(&lines[1..], |line| !ends(line));
        if first.indent > 0 || context.has_style(&["source", "listing", "literal"]) {
            self.flow.code_lines(&lines[..length]);
        } else if !context.has_style(&["comment"]) {
            let label = regex!(r"^(?:NOTE|TIP|IMPORTANT|WARNING|CAUTION): |^> ").find(first.text);
            let first = first.after(label.map_or(0, |label| label.len()));
            let text = lines::join(&[&[first], &lines[1..length]].concat());
            let keeps_lines = context.options.iter().any(|options| options.contains("hardbreaks"));
            self.inline(&if keeps_lines { inline::with_hard_breaks(text) } else { text });
            self.flow.end_paragraph();
        }
        length
    }

    fn item<'a>(&mut self, item: &Item<'a>, lines: &[Line<'a>], context: &mut Context<'a>) -> usize {
        let level = context.lists.iter().position(|marker| *marker == item.marker).unwrap_or(context.lists.len());
        context.lists.truncate(level);
        context.lists.push(item.marker);
        self.flow.set_depth(context.depth + level + 1);
        self.flow.begin_item();
        let mut start = 1;
        if let Some(label) = item.label {
            self.flow.open_style(Style::Bold);
            self.inline(&lines::join(&[label]));
            self.flow.close_style();
            self.flow.end_label(label.number);
            start += if item.words.is_blank() { count_while(&lines[1..], Line::is_blank) } else { 0 };
        }
        let goes_on = |line: &Line| !ends_text(line) && !line.text.starts_with("==") && Item::of(*line).is_none();
        let end = start + count_while(&lines[start..], goes_on);
        self.inline(&lines::join(&[&[item.words], &lines[start..end]].concat()));
        self.flow.end_paragraph();
        end
    }

    fn delimited(&mut self, fence: &str, lines: &[Line], context: &Context) {
        match fence.as_bytes() {
            _ if context.has_style(&["comment"]) => {}
            [separator @ (b'|' | b'!' | b',' | b':'), ..] => {
                self.table(char::from(*separator), lines, &context.options)
            }
            [b'+', ..] if !context.has_style(&["stem", "latexmath", "asciimath"]) => {
                self.flow.embed(lines::as_html(lines))
            }
            [b'-', b'-', b'-', ..] | [b'.' | b'`' | b'+', ..] => self.flow.code_lines(lines),
            _ => self.blocks(lines),
        }
    }

    fn paragraph(&mut self, lines: &[Line]) {
        self.inline(&lines::join(lines));
        self.flow.end_paragraph();
    }
}

struct Item<'a> {
    /// The items of one list share it.
    marker: &'a str,
    label: Option<Line<'a>>,
    words: Line<'a>,
}

impl<'a> Item<'a> {
    fn of(line: Line<'a>) -> Option<Self> {
        if let Some(found) =
            regex!(r"^(\*{1,5}|\.{1,5}|-|•|[0-9]{1,3}\.|<[0-9]+>)\s+(?:\[[ x*]\]\s)?").captures(line.text)
        {
            let marker = found.get(1)?.as_str();
            let marker = if marker.contains(|c: char| c.is_ascii_digit()) { "1." } else { marker };
            return Some(Self { marker, label: None, words: line.after(found[0].len()) });
        }
        let marker = regex!(r"[^\s:](:{2,4}|;;)(?:\s|$)").captures(line.text)?.get(1)?;
        let label = Line { text: &line.text[..marker.start()], ..line };
        (!line.text.starts_with('=')).then(|| Self {
            marker: marker.as_str(),
            label: Some(label),
            words: line.after(marker.end()),
        })
    }
}

/// If the line opens a delimited block, the line that closes it.
fn fence(line: &str) -> Option<&str> {
    let fence = regex!(r"^(?:--|-{4,}|\.{4,}|={4,}|\*{4,}|_{4,}|\+{4,}|/{4,}|[|!,:]={3,})$|^```").find(line)?;
    Some(fence.as_str())
}

fn block_options(line: &str) -> Option<&str> {
    let options = line.strip_prefix('[')?.strip_suffix(']')?;
    (options.starts_with('[') || !options.contains(']')).then_some(options)
}

fn ends_text(line: &Line) -> bool {
    line.is_blank()
        || (line.text == "+" && line.indent == 0)
        || fence(line.text).is_some()
        || block_options(line.text).is_some()
}
