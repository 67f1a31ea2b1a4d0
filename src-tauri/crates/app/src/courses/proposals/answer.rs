//! From a model's answer to proposals. Each counts only with a quote that is found in what was sent.

use std::sync::Arc;

use lectern_course::dates::spells_out;
use lectern_course::gaps::Gap;
use lectern_course::names::Wording;
use lectern_course::schedule::{RepoPath, Statement};
use lectern_prompt::citation::{Cited, Sent, Verdict, verify};
use lectern_store::Proposal;
use lectern_types::{Code, Error, ManifestFile, Result, one_line};
use serde_json::Value;

use super::RejectedDate;
use super::prompt::Question;
use crate::courses::marks::fresh_id;
use crate::courses::{DateKind, typed};

/// In bytes.
pub(super) const LONGEST: usize = 200_000;
const MOST_DATES: usize = 200;
/// How many brackets are tried as the start of the list.
const MOST_TRIES: usize = 50;
/// In characters.
const LONGEST_TITLE: usize = 120;
const LONGEST_QUOTE: usize = 600;
/// In letters and digits. Less is found in any text.
const SHORTEST_QUOTE: usize = 4;

/// `model` is absent for a pasted answer.
pub(super) fn check(
    question: &Question,
    answer: &str,
    model: Option<&str>,
) -> Result<(Vec<Proposal>, Vec<RejectedDate>)> {
    let mut sent = OneRequest { files: question.prompt.manifest.files.clone().into(), message: question.text().into() };
    let dates = question.course.dates();
    let mut known: Vec<_> = dates.iter().map(|due| (due.kind(), due.when.date, Wording::of(due.title))).collect();
    let (mut proposals, mut rejected) = (Vec::new(), Vec::new());
    for entry in entries(answer)? {
        let gap = question.gaps.iter().find(|gap| gap.id == text(&entry, "gap"));
        let title = [text(&entry, "title"), gap.and_then(|gap| gap.title.clone()).unwrap_or_default()];
        let title = title.iter().find(|title| !title.is_empty()).map(|title| shortened(title, LONGEST_TITLE));
        let read = gap.ok_or_else(|| Error::invalid("It is for no gap that was asked about.")).and_then(|gap| {
            let read = statement(&entry, gap, title.clone(), &mut sent)?;
            let key = (read.kind, read.when.date, Wording::of(&read.title));
            if known.contains(&key) {
                return Err(Error::invalid("That date is known already."));
            }
            known.push(key);
            Ok(Proposal {
                id: fresh_id("proposal"),
                gap: gap.id.clone(),
                statement: read,
                model: model.map(Into::into),
            })
        });
        match read {
            Ok(proposal) => proposals.push(proposal),
            Err(why) => {
                rejected.push(RejectedDate { title: title.unwrap_or_else(|| "Untitled".to_owned()), why: why.message })
            }
        }
    }
    Ok((proposals, rejected))
}

fn statement(entry: &Value, gap: &Gap, title: Option<String>, sent: &mut OneRequest) -> Result<Statement> {
    let title = title.ok_or_else(|| Error::invalid("It does not say what is due."))?;
    let time = Some(text(entry, "time")).filter(|time| !time.eq_ignore_ascii_case("null"));
    let when = typed::when(
        &shortened(&text(entry, "date"), LONGEST_TITLE),
        time.map(|it| shortened(&it, LONGEST_TITLE)).as_deref(),
    )?;
    let quote = text(entry, "quote");
    if quote.chars().filter(|letter| letter.is_alphanumeric()).count() < SHORTEST_QUOTE {
        return Err(Error::invalid("It has no quote to speak of."));
    }
    if quote.chars().count() > LONGEST_QUOTE {
        return Err(Error::invalid("Its quote is too long to show where the date stands."));
    }
    let cited = Cited { path: shortened(&text(entry, "file"), LONGEST_QUOTE), quote: Some(quote.clone()), hint: None };
    let (file, locations) = match verify(&cited, sent)? {
        Verdict::Verified(cited, locations) => (cited.file, locations),
        Verdict::WordsNotSent(_) => return Err(Error::invalid("Its quote is not in what was sent of that file.")),
        Verdict::FileNotSent => return Err(Error::invalid("It quotes a file that was not sent.")),
        Verdict::Ambiguous => return Err(Error::invalid("It does not say which of several files it quotes.")),
    };
    let place = RepoPath { repo: file.repo, path: file.path };
    let near = gap.line.filter(|_| gap.place.as_ref() == Some(&place)).unwrap_or(1);
    let line = locations.iter().map(|it| it.lines.first).min_by_key(|line| line.abs_diff(near)).unwrap_or(1);
    let kind = match text(entry, "kind").to_lowercase().as_str() {
        "deadline" => DateKind::Deadline,
        "exam" => DateKind::Exam,
        _ => gap.date_kind,
    };
    let derived = !spells_out(&quote, when.date);
    Ok(Statement {
        kind,
        place,
        line,
        quote,
        title,
        when,
        moved: false,
        inferred: derived,
        derived,
        said: None,
        unnamed: false,
        link: None,
        entry: None,
    })
}

/// Models put words, fences and their reasoning around the JSON, and may leave out the object around the list. The last
/// list is the answer.
fn entries(answer: &str) -> Result<Vec<Value>> {
    if answer.len() > LONGEST {
        return Err(Error::new(Code::TooLarge, format!("The answer is over the limit of {} kB.", LONGEST / 1000)));
    }
    let opens_list = |&(at, _): &(usize, &str)| {
        let (before, after) = (answer[..at].trim_end(), answer[at + 1..].trim_start());
        let is_named = before.strip_suffix(':').is_some_and(|key| key.trim_end().ends_with("\"dates\""));
        is_named || (after.starts_with('{') && !before.ends_with("\":")) || answer.trim() == "[]"
    };
    let mut starts = answer.rmatch_indices('[').filter(opens_list).take(MOST_TRIES);
    let list = starts.find_map(|(at, _)| serde_json::Deserializer::from_str(&answer[at..]).into_iter().next()?.ok());
    let list: Vec<Value> = list.ok_or_else(|| {
        let message = match shortened(&one_line(answer), LONGEST_TITLE) {
            start if start.is_empty() => "The answer is empty.".to_owned(),
            start => format!("The answer is not the list of dates that was asked for. It begins: “{start}”"),
        };
        Error::invalid(message).hint("Paste the model's whole answer, with its JSON.")
    })?;
    if list.len() > MOST_DATES {
        return Err(Error::invalid(format!("The answer has over {MOST_DATES} dates, which is the limit.")));
    }
    Ok(list)
}

/// On one line. Empty if it is missing.
fn text(entry: &Value, key: &str) -> String {
    match &entry[key] {
        Value::String(text) => one_line(text),
        Value::Number(number) => number.to_string(),
        _ => String::new(),
    }
}

fn shortened(text: &str, characters: usize) -> String {
    text.chars().take(characters).collect()
}

struct OneRequest {
    files: Arc<[ManifestFile]>,
    message: Arc<str>,
}

impl Sent for OneRequest {
    fn files(&mut self, request: usize) -> Result<Option<Arc<[ManifestFile]>>> {
        Ok((request == 0).then(|| self.files.clone()))
    }

    fn message(&mut self, _: usize) -> Result<Arc<str>> {
        Ok(self.message.clone())
    }
}
