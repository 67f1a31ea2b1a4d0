//! `read_file`: a file, or some of its lines or pages.

use lectern_types::{Code, Content, Error, LineRange, Pages, Result, Target, counted, file_name, grouped};

use super::arguments::{PATH, Parameter, range};
use super::paths::{Located, PathKind};
use super::{Call, ReadingTool, start_within};
use crate::readable::File;
use crate::tools::ToolOutput;

const START: Parameter = Parameter::number("start_line", "").or(&["start", "from", "offset", "line_start", "line"]);
const END: Parameter = Parameter::number("end_line", "").or(&["end", "to", "line_end"]);
const LIMIT: Parameter = Parameter::undeclared("limit");
const LINES: Parameter = Parameter::undeclared("lines").or(&["range", "line_range", "view_range"]);
const PAGES: Parameter = Parameter::text("pages", "Pages, slides, sheets or cells, such as 3-5")
    .or(&["page", "slides", "slide", "sheets", "sheet", "cells", "cell"]);

pub(super) const TOOL: ReadingTool = ReadingTool {
    name: "read_file",
    description: "Reads a file, or a part of it. Every path begins with its repository's alias: alias/folder/file.",
    parameters: &[PATH.required(), START, END, PAGES, LINES, LIMIT],
    run,
};

/// The tokens that are kept for saying how to get the rest.
const FOR_THE_REST: usize = 40;

/// The part of a file that is asked for.
enum Part {
    Whole,
    Lines(LineRange),
    Pages(LineRange),
}

fn run(call: &Call<'_>) -> Result<ToolOutput> {
    let (file, in_path) = file_and_part(call)?;
    let text = file.text()?;
    let total = file.size().map_or(0, |size| size.lines);
    let pages = Pages::of(file.path(), &text);
    let part = part_in_arguments(call)?.unwrap_or(in_path);
    let wanted = match part {
        Part::Whole => LineRange { first: 1, last: total },
        Part::Lines(lines) => within(file, lines, total.max(1), "line")?,
        Part::Pages(asked) => {
            let no_pages =
                || Error::invalid(format!("{} has no pages.", file.label())).hint("Give start_line instead.");
            let all = pages.as_ref().ok_or_else(no_pages)?;
            all.lines(within(file, asked, all.count(), &all.division.to_string())?).ok_or_else(no_pages)?
        }
    };

    let all = file.document(&[wanted], Some("The model read it".to_owned()))?;
    let (document, shown) = start_within(&all, wanted, call.room.saturating_sub(FOR_THE_REST))?;

    let is_whole = shown.first == 1 && shown.last >= total;
    let shown_pages = pages.as_ref().map(|all| (all, all.holding(shown)));
    let place = match shown_pages {
        _ if is_whole => String::new(),
        Some((all, held)) if all.lines(held) == Some(shown) => spelled(&all.division.to_string(), held),
        _ => spelled("line", shown),
    };
    let text = match shown.last < wanted.last {
        true => format!("There is no room for more. To go on, read with start_line {}.", shown.last + 1),
        false => String::new(),
    };
    let target = Target::File { path: file.path().to_owned(), lines: (!is_whole).then_some(shown), pages: None };
    Ok(ToolOutput {
        label: format!("Read {}{place}", file_name(file.path())),
        text,
        documents: vec![document],
        read: Some(Content { repo: file.repo().id, target }),
        ..ToolOutput::default()
    })
}

/// A path may end as a mention or a trace does: `#L10-40`, `#p3`, `:79`.
fn file_and_part<'a>(call: &Call<'a>) -> Result<(File<'a>, Part)> {
    let typed = call.arguments.text(PATH)?;
    let (located, part) = match (call.locate(&typed), split_part(&typed)) {
        (Err(error), Some((path, part))) if error.code == Code::FileNotFound => (call.locate(path)?, part),
        (located, _) => (located?, Part::Whole),
    };
    match located {
        Located { kind: PathKind::File, files, .. } => Ok((files[0], part)),
        Located { path, .. } => {
            let name = if path.is_empty() { "The root" } else { &path };
            Err(Error::invalid(format!("{name} is not one file.")).hint("list_files shows its files."))
        }
    }
}

fn split_part(typed: &str) -> Option<(&str, Part)> {
    let (path, fragment) = typed.rsplit_once('#').or_else(|| typed.rsplit_once(':'))?;
    let numbers = |prefixes: &[char]| {
        let is_numbers = fragment.chars().all(|c| c.is_ascii_digit() || c == '-' || prefixes.contains(&c));
        range(fragment).filter(|_| is_numbers)
    };
    Some((path, numbers(&['L', 'l']).map(Part::Lines).or_else(|| numbers(&['p', 'P']).map(Part::Pages))?))
}

fn part_in_arguments(call: &Call<'_>) -> Result<Option<Part>> {
    let arguments = &call.arguments;
    if let Some(pages) = arguments.range(PAGES)? {
        return Ok(Some(Part::Pages(pages)));
    }
    let (start, end, limit) = (arguments.number(START)?, arguments.number(END)?, arguments.number(LIMIT)?);
    let first = start.unwrap_or(1);
    let last = end.or(limit.map(|lines| first + lines - 1));
    let numbered = start.or(last).map(|_| LineRange { first, last: last.unwrap_or(usize::MAX) });
    Ok(arguments.range(LINES)?.or(numbered).map(Part::Lines))
}

/// A range that runs past the end stops there.
fn within(file: File<'_>, asked: LineRange, total: usize, noun: &str) -> Result<LineRange> {
    let LineRange { first, last } = asked;
    if first > last {
        let message = format!("The range {first}-{last} ends before it begins.");
        return Err(Error::new(Code::InvalidRange, message).hint(format!("Did you mean {last}-{first}?")));
    }
    if first > total {
        let message = format!("{} has {}, so it has no {noun} {first}.", file.label(), counted(total, noun));
        return Err(Error::new(Code::InvalidRange, message).hint(format!("Ask for {noun}s within 1-{total}.")));
    }
    Ok(LineRange { first, last: last.min(total) })
}

/// `, line 4` or `, lines 1 to 80`.
fn spelled(noun: &str, LineRange { first, last }: LineRange) -> String {
    match first == last {
        true => format!(", {noun} {}", grouped(first)),
        false => format!(", {noun}s {} to {}", grouped(first), grouped(last)),
    }
}
