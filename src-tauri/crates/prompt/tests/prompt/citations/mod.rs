//! A small course as it was sent, and answers read against it.

mod properties;
mod rows;
mod syntax;
mod verdicts;

use std::sync::Arc;
use std::time::{Duration, Instant};

use lectern_prompt::Prompt;
use lectern_prompt::citation::{Excerpt, Row, Sent, Verdict, diff, scan, verify};
use lectern_types::{ManifestFile, Origin, Result};

use crate::{Asked, asked, build, named_lines, request};

const PAXOS: &str = "\
// An acceptor keeps its promise, even
// across a restart.
func accept(ballot int) bool {
    if ballot >= promised {
        return true
    }
    limit = 10
    return true
}
";

const NOTES: &str = "\
# Quorums

A **majority** is any set of more than half of the _acceptors_, and it’s “enough”.
See [the paper](https://example.org/paxos) for the proof.
";

const SLIDES: &str = "[Page 1]\nIntro\n[Page 2]\nAn efﬁcient algo-\nrithm\nneeds a\n[Page 3]\nleader\nIntro\n";

/// Requests, the newest first.
struct Thread(Vec<Prompt>);

impl Sent for Thread {
    fn files(&mut self, request: usize) -> Result<Option<Arc<[ManifestFile]>>> {
        Ok(self.0.get(request).map(|prompt| prompt.manifest.files.as_slice().into()))
    }

    fn message(&mut self, request: usize) -> Result<Arc<str>> {
        Ok(self.0[request].messages[0].text.as_str().into())
    }
}

fn whole(path: &str, text: &str) -> Asked {
    asked(path, text, Origin::Named)
}

fn part(path: &str, text: &str, ranges: &[(usize, usize)]) -> Asked {
    Asked { claims: ranges.iter().map(|&(first, last)| named_lines(first, last)).collect(), ..whole(path, text) }
}

fn prompt(files: &[Asked]) -> Prompt {
    build(files, request("Why?", None)).unwrap()
}

fn excerpt(file: Asked) -> Excerpt {
    let prompt = prompt(&[file]);
    Excerpt::read(&prompt.messages[0].text, &prompt.manifest.files, 0).unwrap()
}

fn course() -> Thread {
    Thread(vec![prompt(&[
        whole("src/paxos.go", PAXOS),
        whole("week 1/Bob's notes.md", NOTES),
        whole("slides.pdf", SLIDES),
        whole("app/[id]/page.tsx", "const name = row[\"name\"];\nparts.join(\", \");\nlist = [\nf(...rest)\n"),
        whole("Makefile", "all: build\n"),
        whole("a/main.py", "import os\nfirst = 1\n"),
        whole("b/main.py", "import os\nsecond = 2\n"),
    ])])
}

/// The answer with each citation replaced by its verdict.
fn read(thread: &mut Thread, answer: &str) -> String {
    let mut text = answer.to_owned();
    for bracket in scan(answer, false).brackets.iter().rev() {
        let verdicts: Vec<_> = bracket.citations.iter().map(|(_, cited)| verify(cited, thread).unwrap()).collect();
        if bracket.counts(verdicts.iter()) {
            for ((range, _), verdict) in bracket.citations.iter().zip(&verdicts).rev() {
                text.replace_range(range.clone(), &format!("<{}>", describe(verdict)));
            }
        }
    }
    text
}

fn describe(verdict: &Verdict) -> String {
    match verdict {
        Verdict::Verified(source, places) => {
            let places = places.iter().map(|place| match place.pages {
                Some(pages) => format!(" {} p{pages}", place.lines),
                None => format!(" {}", place.lines),
            });
            format!("{}{}{}", "^".repeat(source.request), source.file.path, places.collect::<String>())
        }
        Verdict::WordsNotSent(source) => format!("not in {}", source.file.path),
        Verdict::FileNotSent => "not sent".to_owned(),
        Verdict::Ambiguous => "ambiguous".to_owned(),
    }
}

#[track_caller]
fn check(cases: &[(&str, &str)]) {
    let mut thread = course();
    let results = cases.iter().map(|&(answer, expected)| (answer, read(&mut thread, answer), expected));
    let wrong: Vec<_> = results.filter(|(_, found, expected)| found != expected).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

fn changes(file: Asked, now: &str) -> Vec<Row> {
    diff(&excerpt(file), now, Instant::now() + Duration::from_secs(60))
}
