//! Reading some texts as a course, with nothing kept.

use lectern_types::{RepoId, Result};
use serde::Serialize;

use crate::crawl::{Crawled, Listed, Texts, crawl};
use crate::dates::{Dates, Reading};
use crate::documents::Document;
use crate::files::FileKind;
use crate::indexing::Known;
use crate::site::Values;
use crate::{CourseFile, Evidence};

/// Each file's dates are listed as that file states them.
#[derive(Clone, Debug, Serialize)]
pub struct Scan {
    pub docs: Vec<Document>,
    #[serde(flatten)]
    pub dates: Dates,
}

impl From<Crawled> for Scan {
    fn from(crawled: Crawled) -> Self {
        Self { docs: crawled.documents.into_iter().map(|it| it.document).collect(), dates: crawled.dates }
    }
}

/// A file's path stands for its blob. Calendar files give no dates here.
pub fn crawl_texts(repo: RepoId, sources: &[CourseFile<'_>], evidence: Evidence<'_>) -> Crawled {
    let is_read =
        |it: &&CourseFile<'_>| FileKind::of(it.path, it.text.len() as u64).is_some_and(|it| it != FileKind::Opaque);
    let sources: Vec<CourseFile<'_>> = sources.iter().filter(is_read).copied().collect();
    let listed: Vec<_> = sources.iter().map(|it| Listed { path: it.path, blob: it.path.to_owned() }).collect();
    crawl(repo, &listed, &&sources[..], evidence, Known::default()).unwrap_or_default()
}

pub fn scan(sources: &[CourseFile<'_>], evidence: Evidence<'_>) -> Scan {
    crawl_texts(RepoId::random(), sources, evidence).into()
}

impl Texts for &[CourseFile<'_>] {
    fn text(&self, file: usize) -> Result<String> {
        Ok(self[file].text.to_owned())
    }

    fn reading(&self, _: usize, _: &Values, make: &mut dyn FnMut() -> Result<Reading>) -> Result<Reading> {
        make()
    }

    fn calendar(&self, _: &str, _: &str) -> Result<Dates> {
        Ok(Dates::default())
    }
}
