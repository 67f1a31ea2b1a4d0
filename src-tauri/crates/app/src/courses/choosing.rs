//! Which of a course's documents count, which give deadlines, and which a model may hear of.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use lectern_course::documents::DocumentType;
use lectern_course::names::Wording;
use lectern_course::schedule::{Indexed, RepoPath};
use lectern_prompt::{Files, Filtered, Rules, Verdict};
use lectern_store::{MemberRow, RepoRow};
use lectern_types::{BlobId, Entry, EntryKind, RepoId};

use super::tracked::Tracked;

/// Filter rules, applied to paths alone.
pub(super) struct PathRules(Filtered);

impl PathRules {
    pub fn new<'a>(rules: &str, paths: impl Iterator<Item = &'a String>) -> Self {
        let mut paths: Vec<&String> = paths.collect();
        paths.sort();
        paths.dedup();
        let entry = |path: &String| Entry { path: path.clone(), kind: EntryKind::File, blob: BlobId([0; 20]), size: 0 };
        Self(Filtered::new(Arc::new(Files::new(paths.into_iter().map(entry).collect())), Rules::parse(rules)))
    }

    pub fn allow(&self, path: &str) -> bool {
        self.verdict(path).is_none_or(Verdict::is_in)
    }

    /// Whether a rule names it as out, which is more than no rule naming it as in.
    pub fn exclude(&self, path: &str) -> bool {
        matches!(self.verdict(path), Some(Verdict::Out(Some(_))))
    }

    fn verdict(&self, path: &str) -> Option<Verdict> {
        self.0.files().find(path).map(|file| self.0.verdict(file))
    }
}

/// The documents that count, and those that are set aside: what the hints exclude and, beside the staff's own
/// repositories, all of a work repository but the handouts that only it has.
pub(super) fn partition(all: Vec<Indexed>, members: &[MemberRow], hints: &PathRules) -> (Vec<Indexed>, Vec<Indexed>) {
    let work_of = |indexed: &Indexed| members.iter().find(|it| it.repo == indexed.repo && it.role.is_work());
    let name = |indexed: &Indexed| {
        Wording::of(&indexed.document.title).name().or_else(|| Wording::of_path(&indexed.document.path).name())
    };
    let is_handout = |it: &Indexed| matches!(it.document.r#type, DocumentType::Assignment | DocumentType::ProjectSpec);
    let staff = all.iter().filter(|indexed| work_of(indexed).is_none() && is_handout(indexed));
    let blobs: HashSet<String> = staff.clone().map(|indexed| indexed.blob.clone()).collect();
    let titles: HashSet<String> = staff.clone().map(|indexed| indexed.document.title.clone()).collect();
    let names: HashSet<_> = staff.filter_map(name).collect();
    let has_staff = members.iter().any(|member| !member.role.is_work());
    all.into_iter().partition(|indexed| {
        let is_only_here = |member: &MemberRow| {
            let is_copy = blobs.contains(&indexed.blob)
                || titles.contains(&indexed.document.title)
                || name(indexed).is_some_and(|own| names.contains(&own));
            let is_own = member.work.as_ref().is_none_or(|work| work.made.contains(&indexed.document.path));
            is_handout(indexed) && !is_copy && !is_own
        };
        !hints.exclude(&indexed.document.path) && work_of(indexed).filter(|_| has_staff).is_none_or(is_only_here)
    })
}

impl Tracked {
    /// Forgets all that rests on files which their repository's filter, or that of one of `twins` with its address, keeps
    /// from being sent.
    pub(super) fn keep_to_filters(&mut self, documents: &[(RepoPath, DocumentType)], twins: &[RepoRow]) {
        let mut hidden: HashMap<(RepoId, &str), DocumentType> = HashMap::new();
        for (_, row) in &self.members {
            let own = || documents.iter().filter(|(place, _)| place.repo == row.id);
            let filters = twins.iter().filter(|twin| twin.url == row.url).chain([row]);
            for filter in filters.filter(|filter| !filter.rules.is_empty()) {
                let rules = PathRules::new(&filter.rules, own().map(|(place, _)| &place.path));
                let out = own().filter(|(place, _)| !rules.allow(&place.path));
                hidden.extend(out.map(|(place, r#type)| ((place.repo, place.path.as_str()), *r#type)));
            }
        }
        let (schedule, is_hidden) =
            (&mut self.row.schedule, |place: &RepoPath| hidden.contains_key(&(place.repo, place.path.as_str())));
        for date in schedule.dates.iter_mut().filter(|date| date.sources.iter().any(|it| is_hidden(&it.place))) {
            date.sources.retain(|source| !is_hidden(&source.place));
            date.title = date.sources.first().map(|source| source.title.clone()).unwrap_or_default();
        }
        schedule.dates.retain(|date| !date.sources.is_empty());
        let dated: HashSet<&String> = schedule.dates.iter().filter_map(|date| date.assignment.as_ref()).collect();
        schedule.assignments.retain(|assignment| match assignment.documents.first() {
            Some(main) => !is_hidden(main),
            None => dated.contains(&assignment.id),
        });
        if hidden.values().any(|r#type| *r#type == DocumentType::Syllabus) {
            self.row.name = None;
        }
    }
}
