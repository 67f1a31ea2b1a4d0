//! Bringing a course's index up to date with the snapshots that are there. Nothing is pulled here.

use std::collections::HashMap;
use std::sync::Arc;

use lectern_chat::{snapshot, version};
use lectern_course::dates::is_markdown;
use lectern_course::documents::DocumentType;
use lectern_course::news::{Comparison, Edition};
use lectern_course::schedule::{Indexed, Schedule};
use lectern_course::terms::Role;
use lectern_library::{Freshness, Version};
use lectern_prompt::{Files, Filtered, Rules};
use lectern_store::{MemberRow, RepoRow, Stamp, Tx};
use lectern_types::{BlobId, Code, CourseId, Entry, EntryKind, Error, RepoId, Result};

use super::crawl::{Crawled, crawl, document_files, evidence, name_of};
use super::{Tracked, inbox};
use crate::App;

const VERSION: u32 = lectern_text::VERSION * 1000 + lectern_course::VERSION;
/// A reading starts over if the course is changed meanwhile, by the student or by another process.
const TRIES: usize = 5;

/// A course as it has just been read.
#[derive(Default)]
struct Read {
    members: Vec<MemberRow>,
    documents: Vec<Indexed>,
    texts: HashMap<String, String>,
    /// The repositories that had been read before, and whose documents differ.
    changed: Vec<RepoId>,
    files_read: usize,
}

impl App {
    /// Returns how many files had to be read. A repository that fails keeps what was read before, beside its error.
    pub fn read_course(&self, course: CourseId) -> Result<usize> {
        let _alone = self.course_jobs.reading.lock();
        // Deadlines are in the Markdown, and must not wait for a term's slides to be extracted.
        let is_new = self.store.read(|tx| tx.members(course))?.iter().any(|member| member.stamp.is_none());
        let first = if is_new { self.read_and_store(course, true)? } else { 0 };
        Ok(first + self.read_and_store(course, false)?)
    }

    fn read_and_store(&self, id: CourseId, in_haste: bool) -> Result<usize> {
        for _ in 0..TRIES {
            let (course, before) = self.store.read(|tx| Ok((Tracked::load(tx, id)?, tx.course_documents(id)?)))?;
            let read = self.read_members(&course, &before, in_haste);
            let hints = Hints::new(&course.row.choices.deadline_hints, &read.documents);
            let schedule = course.row.schedule.next(&read.documents, |indexed| hints.allow(indexed));
            if self.change_courses(|tx| self.store_reading(tx, &course, &before, &read, schedule))? {
                return Ok(read.files_read);
            }
        }
        Err(Error::new(Code::Busy, "The course kept changing while it was read.").hint("Sync it again."))
    }

    fn read_members(&self, course: &Tracked, before: &[Indexed], in_haste: bool) -> Read {
        let (mut read, mut members) = (Read::default(), course.members.iter().collect::<Vec<_>>());
        members.sort_by_key(|(member, _)| member.role.is_work());
        let mut has_assignments = members.iter().any(|(member, _)| member.role == Role::Assignments);
        for (member, row) in members {
            let known: Vec<&Indexed> = before.iter().filter(|indexed| indexed.repo == row.id).collect();
            let mut member = MemberRow { error: None, ..member.clone() };
            let was_read = member.stamp.as_ref().is_some_and(|stamp| stamp.whole && stamp.url == row.url);
            let commit = if let Some(Version::Commit(commit)) = version(row) { Some(commit) } else { None };
            // A work repository holds old copies of the assignments, which count only where the staff have none.
            let counts = !(member.role.is_work() && has_assignments);
            let stamp =
                Stamp { url: row.url.clone(), commit, version: VERSION, whole: counts && (was_read || !in_haste) };
            let crawled = match counts {
                true => self.read_member(row, member.stamp.as_ref(), &stamp, &known),
                false => Ok(Crawled::default()),
            };
            match crawled {
                Ok(mut crawled) => {
                    let is_known =
                        |new: &Indexed| known.iter().find(|old| old.is_at(&new.place()) && old.blob == new.blob);
                    let is_changed = crawled.documents.iter().any(|new| is_known(new).is_none());
                    read.changed.extend((was_read && is_changed).then_some(row.id));
                    for new in &mut crawled.documents {
                        new.changed_at = is_known(new).map_or(was_read.then(|| self.now()), |old| old.changed_at);
                    }
                    read.documents.extend(crawled.documents);
                    read.texts.extend(crawled.texts);
                    read.files_read += crawled.files_read;
                    member.stamp = Some(stamp).filter(|_| row.pulled.is_some());
                }
                Err(error) => {
                    read.documents.extend(known.into_iter().cloned());
                    // One that is still to be pulled says so itself.
                    member.error = Some(error).filter(|_| row.pulled.is_some());
                }
            }
            if member.role.is_work() && row.pulled.is_some() && member.error.is_none() {
                match self.read_work(course, row) {
                    Ok(work) => member.work = Some(work),
                    Err(error) => member.error = Some(error),
                }
            }
            let is_handout = |it: &Indexed| it.repo == row.id && it.document.r#type == DocumentType::Assignment;
            has_assignments |= !member.role.is_work() && read.documents.iter().any(is_handout);
            read.members.push(member);
        }
        read.documents.sort_by(|a, b| (&a.document.path, a.repo).cmp(&(&b.document.path, b.repo)));
        read
    }

    fn read_member(&self, row: &RepoRow, last: Option<&Stamp>, stamp: &Stamp, known: &[&Indexed]) -> Result<Crawled> {
        if stamp.commit.is_some() && last == Some(stamp) {
            return Ok(Crawled { documents: known.iter().copied().cloned().collect(), ..Crawled::default() });
        }
        let known = if last.is_some_and(|last| last.version == VERSION) { known } else { &[] };
        Freshness::Now.until_unchanged(|freshness| {
            let snapshot = snapshot(row, &self.library, freshness)?;
            let files = document_files(&snapshot, |entry| stamp.whole || is_markdown(&entry.path))?;
            crawl(row.id, &snapshot, &files, evidence(&snapshot, &name_of(&row.url)), known)
        })
    }

    /// The index and its news go in together, so that no event is lost or raised twice. False if the course is no
    /// longer the one that was read.
    fn store_reading(
        &self,
        tx: &Tx<'_>,
        course: &Tracked,
        before: &[Indexed],
        read: &Read,
        schedule: Schedule,
    ) -> Result<bool> {
        let (mut row, members) = (tx.course(course.row.id)?, tx.members(course.row.id)?);
        let is_as_read =
            (row.revision, &row.choices.deadline_hints) == (course.row.revision, &course.row.choices.deadline_hints);
        if !is_as_read || !members.iter().eq(course.members.iter().map(|(member, _)| member)) {
            return Ok(false);
        }
        for member in read.members.iter().filter(|member| !members.contains(member)) {
            tx.save_member(row.id, member)?;
        }
        if read.documents == before && schedule == row.schedule {
            return Ok(true);
        }
        read.texts.iter().try_for_each(|(blob, text)| tx.keep_course_text(blob, text))?;
        let own: Vec<RepoId> = members.iter().filter(|it| it.role.is_work()).map(|member| member.repo).collect();
        let comparison = Comparison {
            before: Edition { schedule: &row.schedule, documents: before },
            after: Edition { schedule: &schedule, documents: &read.documents },
            changed: &read.changed,
            own: &own,
            text: &|blob| tx.course_text(blob).ok().flatten(),
            now: self.now(),
            zone: &course.zone,
        };
        inbox::add_news(tx, &row, comparison.news(), self.now())?;
        tx.set_course_documents(row.id, &read.documents)?;
        (row.schedule, row.name, row.revision) = (schedule, course_name(&read.documents), row.revision + 1);
        tx.save_course(&row).map(|()| true)
    }
}

fn course_name(documents: &[Indexed]) -> Option<String> {
    let syllabi = documents.iter().filter(|indexed| indexed.document.r#type == DocumentType::Syllabus);
    let named = syllabi.filter_map(|indexed| {
        let name = indexed.document.fields.get("course_name")?.all().first()?.value.as_text()?;
        Some((indexed.document.path.matches('/').count(), name))
    });
    named.min_by_key(|(depth, _)| *depth).map(|(_, name)| name.to_owned())
}

/// Which files deadlines are taken from.
struct Hints(Option<Filtered>);

impl Hints {
    fn new(rules: &str, documents: &[Indexed]) -> Self {
        let entry = |path: &String| Entry { path: path.clone(), kind: EntryKind::File, blob: BlobId([0; 20]), size: 0 };
        let mut entries: Vec<Entry> = documents.iter().map(|indexed| entry(&indexed.document.path)).collect();
        entries.dedup();
        Self((!rules.trim().is_empty()).then(|| Filtered::new(Arc::new(Files::new(entries)), Rules::parse(rules))))
    }

    fn allow(&self, indexed: &Indexed) -> bool {
        let is_in =
            |filtered: &Filtered| Some(filtered.verdict(filtered.files().find(&indexed.document.path)?).is_in());
        self.0.as_ref().and_then(is_in).unwrap_or(true)
    }
}
