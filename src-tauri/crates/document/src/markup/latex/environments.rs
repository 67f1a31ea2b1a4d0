//! Opens and closes environments.

use super::input::{is_setting, spelled};
use super::table::Table;
use super::tokens::{Kind, Token};
use super::{Reader, Role};
use crate::Style;
use crate::markup::limits::MAX_DEPTH;

const LISTS: &str = "itemize enumerate description compactitem compactenum compactdesc inparaenum questions parts \
    subparts list labeling thebibliography";
const TABLES: &str = "tabular tabularx tabulary tabu longtable longtabu xltabular supertabular xtabular tblr longtblr \
    NiceTabular tabbing";
const FORMULAS: &str = "equation align alignat eqnarray gather multline displaymath flalign";
const DRAWINGS: &str = "tikzpicture picture pspicture circuitikz";

/// How many arguments of an environment are for the typesetter.
fn settings(name: &str) -> Option<usize> {
    match name {
        "table" | "figure" | "center" | "columns" | "tabbing" | "landscape" => Some(0),
        "minipage" | "multicols" | "spacing" | "adjustbox" | "column" | "subfigure" | "array" => Some(1),
        "otherlanguage" | "labeling" | "thebibliography" => Some(1),
        "wrapfigure" | "wraptable" | "adjustwidth" | "list" => Some(2),
        _ => None,
    }
}

impl<'a> Reader<'a> {
    pub(super) fn begin(&mut self, name: &'a str, token: Token<'a>) {
        let among = |names: &str| names.split(' ').any(|known| known == name);
        if among(DRAWINGS) || self.excluded.contains(name) {
            return self.input.skip_to(Kind::End(name));
        }
        if among(FORMULAS) {
            return self.begin_formula(name);
        }
        self.end_paragraph();
        let option = self.input.option();
        if let Some(count) = settings(name) {
            self.input.skip_arguments(count);
        }
        if among(LISTS) {
            self.flow.set_depth(self.flow.depth() + 1);
            self.open(Some(name), Role::List);
        } else if among(TABLES) {
            if name != "tabbing" {
                self.skip_columns();
            }
            self.flow.begin_table();
            self.tables.push(Table::default());
            self.open(Some(name), Role::Table);
        } else {
            self.open(Some(name), Role::Paragraph);
            let title = option.filter(|option| !is_setting(option) && spelled(option).len() > 2);
            if name == "frame" {
                self.open_argument(Role::Heading(4), None);
            } else if let Some(title) = title.filter(|_| settings(name).is_none()) {
                self.open_tokens(token, title, Role::Label, Some(Style::Bold));
            } else if settings(name).is_none() && self.input.peek() == Some(Kind::Open) {
                self.open_argument(if name.ends_with("block") { Role::Label } else { Role::Argument(", ") }, None);
            }
        }
    }

    /// Skips a table's columns, and the width that some tables have before them.
    fn skip_columns(&mut self) {
        while self.input.peek().is_some_and(|next| !matches!(next, Kind::Open | Kind::Wrap)) {
            self.input.take();
        }
        let first = self.input.argument();
        let words = spelled(&first);
        let is_width = words.is_empty() || words.starts_with(|c: char| c.is_ascii_digit() || c == '.');
        if is_width && (self.input.reaches(Kind::Open) || self.input.reaches(Kind::Word("["))) {
            self.input.skip_arguments(1);
        }
    }

    /// A formula is styled as code, since its numbers are no dates.
    pub(super) fn begin_formula(&mut self, name: &'a str) {
        self.end_paragraph();
        self.open(Some(name), Role::Paragraph);
        self.flow.open_style(Style::Code);
    }

    /// Also closes what was left open within the environment.
    pub(super) fn end(&mut self, name: &str, line: usize) {
        let inner = self.groups.iter().rev().take(MAX_DEPTH).position(|group| group.environment == Some(name));
        let outer = inner.map_or(self.groups.len(), |inner| self.groups.len() - inner - 1);
        while self.groups.len() > outer {
            self.close(line);
        }
    }
}
