//! From a repository's files to its documents. Only what has changed is read, on every core.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};

use jiff::civil::Date;
use lectern_document::{Malformed, Syntax, Tree};
use lectern_types::{RepoId, Result};
use rayon::prelude::*;

use crate::dates::{self, Dates, Reading};
use crate::files::{FileKind, is_data};
use crate::indexing::Known;
use crate::news::WATCHED;
use crate::schedule::Indexed;
use crate::site::{Site, Values};
use crate::{CourseFile, Evidence, copies};

/// A web page or a text with fewer words is a program's, unless it gives a date.
const FEWEST_WORDS: usize = 40;

pub struct Listed<'a> {
    pub path: &'a str,
    pub blob: String,
}

/// Where the listed files' texts come from, each by its place in the list.
pub trait Texts: Sync {
    fn text(&self, file: usize) -> Result<String>;
    /// A reading that was kept for this text with these values filled in, or else the one that `make` gives.
    fn reading(&self, file: usize, values: &Values, make: &mut dyn FnMut() -> Result<Reading>) -> Result<Reading>;
    /// The dates of an `.ics` file.
    fn calendar(&self, path: &str, text: &str) -> Result<Dates>;
}

#[derive(Default)]
pub struct Crawled {
    pub documents: Vec<Indexed>,
    /// Each file's, as that file states them.
    pub dates: Dates,
    /// By blob: those of the documents that were read now, and must be kept.
    pub texts: HashMap<String, String>,
    pub files_read: usize,
    /// The paths of the files that are not what their names say, each with why.
    pub malformed: Vec<(String, String)>,
    /// The day of the commit that missing years were taken from.
    pub committed: Option<Date>,
}

/// A file on its way to being a document.
struct Open<'a> {
    at: usize,
    listed: &'a Listed<'a>,
    values: Values,
    reading: Reading,
    /// Present once it has been read.
    parsed: Option<(String, Tree)>,
}

pub fn crawl(
    repo: RepoId,
    files: &[Listed<'_>],
    texts: &impl Texts,
    evidence: Evidence<'_>,
    known: Known<'_>,
) -> Result<Crawled> {
    let each = files.par_iter().enumerate().with_max_len(1);
    let open = each.map(|(at, listed)| Open::read(at, listed, Values::new(), texts));
    let mut open: Vec<Open<'_>> = open.collect::<Result<_>>()?;
    let site = Site::of(open.iter().map(|file| (file.listed.path, &file.reading)));
    let values: Vec<Values> = open.iter().map(|file| site.values_for(&file.reading)).collect();
    let templates = open.par_iter_mut().zip(values).filter(|(_, values)| !values.is_empty());
    templates.try_for_each(|(file, values)| Open::read(file.at, file.listed, values, texts).map(|it| *file = it))?;

    let readings: Vec<_> = open.iter().map(|file| (file.listed.path, &file.reading)).collect();
    let (dates, committed) = known.settle(&readings, evidence);
    let by_path = dates.by_path();
    let none = Dates::default();
    let copies = copies::sources(files.iter().map(|file| file.path));
    let known: HashMap<&str, &Indexed> = known.documents.iter().map(|&it| (it.document.path.as_str(), it)).collect();
    let index = |file: &mut Open<'_>| -> Result<Option<(Indexed, Option<String>)>> {
        let Listed { path, blob } = file.listed;
        let dates = by_path.get(*path).unwrap_or(&none);
        if !file.is_document(dates, copies.contains_key(path)) {
            return Ok(None);
        }
        // Another file can settle this one's year differently, and its fields and summary name its dates.
        if let Some(&old) = known.get(path).filter(|old| old.blob == *blob && old.has_dates(dates)) {
            return Ok(Some((old.clone(), None)));
        }
        let (text, tree) = file.parse(texts)?;
        let indexed = Indexed::read(repo, blob.clone(), CourseFile { path, text }, tree, dates);
        let is_kept = *dates != none || WATCHED.contains(&indexed.document.r#type);
        Ok(Some((indexed, is_kept.then(|| text.clone()))))
    };
    let malformed = open.iter().filter_map(|file| Some((file.listed.path.to_owned(), file.reading.problem.clone()?)));
    let malformed = malformed.collect();
    // Each tree is freed on the thread that is done with it.
    let done = open.into_par_iter().with_max_len(1).map(|mut file| Ok((index(&mut file)?, file.parsed.is_some())));
    let done: Vec<_> = done.collect::<Result<_>>()?;

    let files_read = done.iter().filter(|(_, was_read)| *was_read).count();
    let mut crawled = Crawled { dates, files_read, malformed, committed, ..Crawled::default() };
    for (document, text) in done.into_iter().filter_map(|(indexed, _)| indexed) {
        crawled.texts.extend(text.map(|text| (document.blob.clone(), text)));
        crawled.documents.push(document);
    }
    Ok(crawled)
}

impl<'a> Open<'a> {
    fn read(at: usize, listed: &'a Listed<'a>, values: Values, texts: &impl Texts) -> Result<Self> {
        let mut parsed = None;
        let reading = texts.reading(at, &values, &mut || {
            let text = texts.text(at)?;
            let (tree, asks) = parse(listed.path, &text, &values);
            let mut reading = match &tree {
                _ if FileKind::of(listed.path, 0) == Some(FileKind::Calendar) => {
                    of_calendar(texts.calendar(listed.path, &text))
                }
                Ok(tree) => dates::read(tree),
                Err(malformed) => Reading::unreadable(format!("damaged: {malformed}")),
            };
            reading.asks = asks;
            parsed = Some((text, tree.unwrap_or_default()));
            Ok(reading)
        })?;
        Ok(Self { at, listed, values, reading, parsed })
    }

    fn parse(&mut self, texts: &impl Texts) -> Result<&(String, Tree)> {
        let parsed = match self.parsed.take() {
            Some(parsed) => parsed,
            None => {
                let text = texts.text(self.at)?;
                let tree = parse(self.listed.path, &text, &self.values).0.unwrap_or_default();
                (text, tree)
            }
        };
        Ok(self.parsed.insert(parsed))
    }

    fn is_document(&self, dates: &Dates, is_copy: bool) -> bool {
        let path = self.listed.path;
        match Syntax::of(path) {
            _ if *dates != Dates::default() => true,
            _ if is_copy => false,
            Some(Syntax::Html | Syntax::Plain | Syntax::Latex) => self.reading.words >= FEWEST_WORDS,
            syntax => syntax.is_some() && !is_data(path),
        }
    }
}

/// A file's tree, and the names of the site's variables that it uses.
fn parse(path: &str, text: &str, values: &Values) -> (std::result::Result<Tree, Malformed>, BTreeSet<String>) {
    let asked = RefCell::new(BTreeSet::new());
    let value = |name: &str| {
        asked.borrow_mut().insert(name.to_owned());
        values.get(name).cloned()
    };
    let tree = Syntax::of(path).map_or(Ok(Tree::default()), |syntax| lectern_document::read(syntax, text, &value));
    (tree, asked.into_inner())
}

fn of_calendar(dates: Result<Dates>) -> Reading {
    dates.map_or_else(|_| Reading::unreadable("not a calendar that can be read".to_owned()), Reading::of_calendar)
}
