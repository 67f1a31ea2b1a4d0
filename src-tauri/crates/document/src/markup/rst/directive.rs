//! What begins with two dots: directives, footnotes and comments.

use super::{Reader, inline, markers, skip_marker};
use crate::Style;
use crate::markup::lines::{self, Line, count_while};

const ADMONITIONS: &str = "attention caution danger error hint important note seealso tip warning centered epigraph \
    highlights pull-quote parsed-literal compound";
/// Their argument is a title.
const TITLED: &str = "admonition topic sidebar dropdown collapse card grid-item-card tab tab-item group-tab table";
/// Their argument is a setting.
const WRAPPERS: &str = "container class rst-class cssclass only ifconfig grid grid-item tabs tab-set hlist glossary";
const CODE: &str = "code code-block sourcecode math ipython doctest testcode testoutput jupyter-execute graphviz \
    mermaid uml plot tikz";
const UNSEEN: &str = "contents index meta include literalinclude highlight role default-role sectnum tabularcolumns \
    todo title raw bibliography currentmodule module automodule autoclass autofunction autosummary";

pub struct Directive<'a, 'b> {
    pub argument: Line<'a>,
    options: Vec<(&'a str, Line<'a>)>,
    pub body: &'b mut [Line<'a>],
}

impl<'a, 'b> Directive<'a, 'b> {
    fn new(lines: &'b mut [Line<'a>], marker: usize) -> Self {
        let argument = lines[0].after(marker);
        let has_options = lines.get(1).is_some_and(|line| markers::field(line.text).is_some());
        let head = if has_options { count_while(lines, |line| !line.is_blank()) } else { 1 };
        let option = |line: &Line<'a>| markers::field(line.text).map(|(name, marker)| (name, line.after(marker)));
        let options = lines[1..head].iter().filter_map(option).collect();
        Self { argument, options, body: &mut lines[head..] }
    }

    pub fn option(&self, name: &str) -> Option<Line<'a>> {
        self.options.iter().find(|(key, _)| *key == name).map(|&(_, value)| value)
    }
}

impl Reader {
    pub(super) fn explicit(&mut self, lines: &mut [Line]) {
        let first = lines[0];
        if let Some((name, marker)) = markers::directive(first.text) {
            self.directive(&name.to_lowercase(), lines, marker);
        } else if let Some((label, _)) = first.text.split_once("] ")
            && label.strip_prefix(".. [").is_some_and(|label| !label.contains(' '))
        {
            self.flow.end_paragraph();
            self.body(lines, label.len() + 1);
        }
    }

    fn directive(&mut self, name: &str, lines: &mut [Line], marker: usize) {
        let among = |names: &str| names.split(' ').any(|known| known == name);
        let mut directive = Directive::new(lines, marker);
        let argument = directive.argument;
        self.flow.end_paragraph();
        match name {
            "list-table" => self.list_table(&mut directive),
            "csv-table" => self.csv_table(&directive),
            "image" | "figure" => {
                let description = directive.option("alt").map_or("", |alt| alt.text);
                self.flow.picture(argument.text, description, argument.number);
                self.flow.end_paragraph();
                self.blocks(directive.body);
            }
            "rubric" => {
                self.inline(&lines::join(&[argument]));
                self.flow.end_heading(self.adornments.len() + 1);
            }
            "raw" if argument.text == "html" => self.flow.embed(lines::as_html(directive.body)),
            "toctree" => self.contents(directive.body),
            _ if among(UNSEEN) => {}
            _ if among(CODE) => self.flow.code_lines(directive.body),
            _ if among(WRAPPERS) => self.blocks(directive.body),
            _ if among(TITLED) => {
                self.label(argument);
                self.blocks(directive.body);
            }
            _ => {
                // An extension's directive, such as `.. deadline:: March 3`, says by its name what its words are.
                if !among(ADMONITIONS) && !argument.is_blank() {
                    self.label(Line { text: name, ..argument });
                }
                if directive.options.is_empty() {
                    skip_marker(lines, marker);
                    self.blocks(lines);
                } else {
                    self.paragraph(&[argument]);
                    self.blocks(directive.body);
                }
            }
        }
        self.flow.end_paragraph();
    }

    fn contents(&mut self, entries: &[Line]) {
        let depth = self.flow.depth();
        self.flow.set_depth(depth + 1);
        for entry in entries.iter().filter(|entry| !entry.is_blank()) {
            let (words, target) = inline::split_target(entry.text);
            self.flow.begin_item();
            self.flow.write_styled(words, Style::Link(inline::page_path(target.unwrap_or(words))), entry.number);
        }
        self.flow.set_depth(depth);
    }
}
