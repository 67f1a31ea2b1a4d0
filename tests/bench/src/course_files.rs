//! The files of a course as staff publish them. Their prose is that of the real repository's Markdown pages.

use std::fs;

use jiff::ToSpan;
use jiff::civil::date;
use serde_json::json;

use crate::corpus::Corpus;
use crate::pdf;

/// In bytes. A shorter paragraph is a caption.
const SHORTEST_PARAGRAPH: usize = 120;
const CODE: &str = "def measure(queue, runs=10):\n    times = [timed(queue.drain) for _ in range(runs)]\n    \
                    return sorted(times)[runs // 2]\n";

pub enum Block {
    Heading(usize, String),
    Paragraph(String),
    Table(Vec<[String; 4]>),
    Code(&'static str),
}

type Writer = fn(&[Block]) -> Vec<u8>;

/// Documents of one kind.
struct Series {
    /// The path, before and after a document's number.
    path: (&'static str, &'static str),
    name: &'static str,
    /// How many a course of 200 documents has.
    count: usize,
    sections: usize,
    is_handed_in: bool,
    write: Writer,
}

const SERIES: [Series; 6] = [
    Series::of(("lectures/lecture", ".pdf"), "Lecture", 45, 12, pdf::write),
    Series::of(("homework/hw", ".pdf"), "Homework", 15, 6, pdf::write).handed_in(),
    Series::of(("notebooks/lesson", ".ipynb"), "Lesson", 30, 4, notebook),
    Series::of(("readings/chapter", ".html"), "Chapter", 30, 6, html),
    Series::of(("labs/lab", "/README.md"), "Lab", 20, 5, markdown).handed_in(),
    Series::of(("notes/topic", ".md"), "Topic", 60, 4, markdown),
];

/// 200 files for each step of `scale`, of which the last is the schedule. No two have the same text.
pub fn files(source: &Corpus, scale: usize) -> Vec<(String, Vec<u8>)> {
    let paragraphs = paragraphs(source);
    let mut prose = paragraphs.iter().cycle().cloned();
    let mut schedule = "Date,Topic,Due\n".to_owned();
    let mut files = Vec::new();
    for series in &SERIES {
        for number in 1..=series.count * scale {
            let day = date(2027, 1, 11) + (number as i64 * 100 / (series.count * scale) as i64).days();
            let name = format!("{} {number}", series.name);
            let topic = heading(&prose.next().unwrap_or_default());
            let mut blocks = vec![Block::Heading(1, format!("{name}: {topic}"))];
            if series.is_handed_in {
                schedule += &format!("{day},{topic},{name}\n");
                let due = day.strftime("%A, %B %-d");
                let terms = "Work alone, and submit your report on Gradescope. It is worth 20 points.";
                blocks.push(Block::Paragraph(format!("{name} is due {due} at 11:59 pm. {terms}")));
            }
            blocks.extend((0..series.sections).flat_map(|at| section(at, &mut prose)));
            files.push((format!("{}{number}{}", series.path.0, series.path.1), (series.write)(&blocks)));
        }
    }
    files.pop();
    files.push(("schedule.csv".to_owned(), schedule.into_bytes()));
    files
}

impl Series {
    const fn of(
        path: (&'static str, &'static str),
        name: &'static str,
        count: usize,
        sections: usize,
        write: Writer,
    ) -> Self {
        Self { path, name, count, sections, is_handed_in: false, write }
    }

    const fn handed_in(self) -> Self {
        Self { is_handed_in: true, ..self }
    }
}

/// Those in ASCII, which every PDF font has, and without their markup.
fn paragraphs(source: &Corpus) -> Vec<String> {
    let pages = source.paths.iter().filter(|path| path.ends_with(".md"));
    let text: String = pages.filter_map(|path| fs::read_to_string(source.origin.path().join(path)).ok()).collect();
    let is_prose = |it: &&str| it.starts_with(char::is_uppercase) && it.ends_with('.') && it.is_ascii();
    let prose = text.split("\n\n").filter(is_prose).filter(|it| it.len() >= SHORTEST_PARAGRAPH);
    let plain = |it: &str| it.replace('\n', " ").replace(['`', '*', '[', ']', '<', '>', '&', '\\'], "");
    let paragraphs: Vec<String> = prose.map(plain).collect();
    assert!(!paragraphs.is_empty(), "the repository has no prose in Markdown to make a course of");
    paragraphs
}

fn heading(paragraph: &str) -> String {
    let words = paragraph.split(' ').filter(|word| !word.is_empty() && word.chars().all(char::is_alphabetic));
    words.take(3).collect::<Vec<_>>().join(" ")
}

/// A heading and six paragraphs, and then a table or some code.
fn section(at: usize, prose: &mut impl Iterator<Item = String>) -> Vec<Block> {
    let paragraphs: Vec<String> = prose.take(6).collect();
    let row = |text: &String| {
        let size = text.len();
        [heading(text), size.to_string(), format!("{} ms", size * 7 % 90), format!("{}%", size % 100)]
    };
    let header = ["Case", "Requests", "Median", "Hit rate"].map(str::to_owned);
    let table = Block::Table([header].into_iter().chain(paragraphs.iter().map(row)).collect());
    let last = if at % 3 == 1 { table } else { Block::Code(CODE) };
    let first = Block::Heading(2, heading(&paragraphs[0]));
    [first].into_iter().chain(paragraphs.into_iter().map(Block::Paragraph)).chain([last]).collect()
}

fn in_markdown(block: &Block) -> String {
    match block {
        Block::Heading(level, text) => format!("{} {text}\n\n", "#".repeat(*level)),
        Block::Paragraph(text) => format!("{text}\n\n"),
        Block::Table(rows) => {
            let mut lines: Vec<String> = rows.iter().map(|cells| format!("| {} |\n", cells.join(" | "))).collect();
            lines.insert(1, "|---|---|---|---|\n".to_owned());
            lines.concat() + "\n"
        }
        Block::Code(code) => format!("```python\n{code}```\n\n"),
    }
}

fn markdown(blocks: &[Block]) -> Vec<u8> {
    blocks.iter().map(in_markdown).collect::<String>().into_bytes()
}

fn html(blocks: &[Block]) -> Vec<u8> {
    let row = |cells: &[String; 4]| format!("<tr><td>{}</td></tr>\n", cells.join("</td><td>"));
    let element = |block: &Block| match block {
        Block::Heading(level, text) => format!("<h{level} class=\"anchored\">{text}</h{level}>\n"),
        Block::Paragraph(text) => format!("<p>{text}</p>\n"),
        Block::Table(rows) => format!("<table>\n{}</table>\n", rows.iter().map(row).collect::<String>()),
        Block::Code(code) => format!("<pre><code class=\"python\">{code}</code></pre>\n"),
    };
    let link = |page| format!("<li class=\"nav-item\"><a href=\"chapter{page}.html\">Chapter {page}</a></li>\n");
    let menu: String = (1..=30).map(link).collect();
    let body: String = blocks.iter().map(element).collect();
    let head = "<head><meta charset=\"utf-8\"><link rel=\"stylesheet\" href=\"site.css\"></head>";
    format!("<!DOCTYPE html>\n<html>{head}<body>\n<nav><ul>\n{menu}</ul></nav>\n<main>\n{body}</main></body></html>\n")
        .into_bytes()
}

fn notebook(blocks: &[Block]) -> Vec<u8> {
    let cell = |block: &Block| match block {
        Block::Code(code) => {
            let output = json!({"output_type": "stream", "name": "stdout", "text": ["0.0132\n"]});
            json!({"cell_type": "code", "execution_count": 1, "metadata": {}, "source": code, "outputs": [output]})
        }
        _ => json!({"cell_type": "markdown", "metadata": {}, "source": in_markdown(block)}),
    };
    let cells: Vec<_> = blocks.iter().map(cell).collect();
    let metadata = json!({"language_info": {"name": "python"}});
    format!("{:#}", json!({"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 4})).into_bytes()
}
