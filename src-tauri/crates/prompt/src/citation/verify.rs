//! Checking a citation against what was sent.

use std::collections::HashSet;
use std::sync::Arc;

use lectern_types::{FileStatus, ManifestFile, Result};

use super::excerpt::Excerpt;
use super::hint::Hint;
use super::name::{Fit, Name};
use super::parse::Cited;
use super::quote::{QuoteLocation, locations};

/// The requests that an answer can draw on: 0 is its own, 1 that of the turn before, and so on.
pub trait Sent {
    /// `None` past the first turn.
    fn files(&mut self, request: usize) -> Result<Option<Arc<[ManifestFile]>>>;
    /// The message that holds a request's blocks.
    fn message(&mut self, request: usize) -> Result<Arc<str>>;
}

/// One file of one request.
#[derive(Clone, Debug, PartialEq)]
pub struct CitedFile {
    pub request: usize,
    pub file: ManifestFile,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Verdict {
    /// The likeliest location is first. There is none for a citation of a file as a whole.
    Verified(CitedFile, Vec<QuoteLocation>),
    /// The file was sent, but not the words or pages.
    WordsNotSent(CitedFile),
    FileNotSent,
    /// Several files fit the path, and the quote does not tell them apart.
    Ambiguous,
}

impl Verdict {
    pub fn source(&self) -> Option<&CitedFile> {
        match self {
            Self::Verified(source, _) | Self::WordsNotSent(source) => Some(source),
            Self::FileNotSent | Self::Ambiguous => None,
        }
    }
}

/// The newest request that confirms the citation decides. Only the files whose paths match are read.
pub fn verify(cited: &Cited, sent: &mut impl Sent) -> Result<Verdict> {
    let name = Name::new(&cited.path);
    let mut closest: Option<(Fit, CitedFile)> = None;
    let mut tried = HashSet::new();
    for request in 0.. {
        let Some(files) = sent.files(request)? else { break };
        let went_in = files.iter().enumerate().filter(|(_, file)| file.status != FileStatus::Omitted);
        let mut fitting: Vec<_> = went_in.filter_map(|(at, file)| Some((name.fit(file)?, at))).collect();
        fitting.sort_unstable();
        for equals in fitting.chunk_by(|a, b| a.0 == b.0) {
            // A path that spells out one file is no shorthand for another.
            if equals[0].0 > Fit::Folded && closest.as_ref().is_some_and(|(fit, _)| *fit <= Fit::Folded) {
                break;
            }
            let mut holding = Vec::new();
            for &(fit, at) in equals {
                let file = &files[at];
                if !tried.insert((file.repo, file.path.clone(), file.blob.clone(), file.lines.clone(), file.tokens)) {
                    continue;
                }
                let Some(excerpt) = Excerpt::read(&sent.message(request)?, &files, at) else { continue };
                let source = CitedFile { request, file: file.clone() };
                let is_same = |other: &ManifestFile| other.repo == file.repo && other.path == file.path;
                match locate(cited, &excerpt) {
                    // A tool may have shown a file again.
                    Some(_) if holding.iter().filter_map(Verdict::source).any(|known| is_same(&known.file)) => {}
                    Some(locations) => holding.push(Verdict::Verified(source, locations)),
                    None if closest.as_ref().is_none_or(|(known, _)| fit < *known) => closest = Some((fit, source)),
                    None => {}
                }
            }
            match holding.len() {
                0 => {}
                2.. if equals[0].0 != Fit::Exact => return Ok(Verdict::Ambiguous),
                _ => return Ok(holding.swap_remove(0)),
            }
        }
    }
    Ok(closest.map_or(Verdict::FileNotSent, |(_, source)| Verdict::WordsNotSent(source)))
}

/// With no quote, pages are believed, since the model sees their headings. Lines are not, since it has to count them.
fn locate(cited: &Cited, excerpt: &Excerpt) -> Option<Vec<QuoteLocation>> {
    match (&cited.quote, cited.hint) {
        (Some(quote), hint) => Some(locations(excerpt, quote, hint)).filter(|locations| !locations.is_empty()),
        (None, Some(Hint::Pages(pages))) if excerpt.division.is_some() => {
            excerpt.lines_of(pages).map(|lines| vec![QuoteLocation { lines, pages: excerpt.pages(lines) }])
        }
        (None, _) => Some(Vec::new()),
    }
}
