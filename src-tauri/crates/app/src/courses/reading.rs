//! Bringing a course's index up to date with the snapshots that are there. Nothing is pulled here.

use std::collections::HashMap;

use lectern_chat::{snapshot, version};
use lectern_course::dates::is_markdown;
use lectern_course::documents::DocumentType;
use lectern_course::news::{Comparison, Edition};
use lectern_course::schedule::{Indexed, Schedule};
use lectern_library::{Freshness, READING_VERSION, Version};
use lectern_store::{MemberRow, RepoRow, Stamp, Tx};
use lectern_types::{Code, CourseId, Error, RepoId, Result};

use super::choosing::{PathRules, partition};
use super::crawl::{Crawled, Known, crawl, document_files, evidence, name_of};
use super::{Tracked, inbox};
use crate::App;

/// A reading starts over if the course is changed meanwhile, by the student or by another process.
const TRIES: usize = 5;

/// A course as it has just been read.
#[derive(Default)]
struct Read {
    members: Vec<MemberRow>,
    documents: Vec<Indexed>,
    aside: Vec<Indexed>,
    texts: HashMap<String, String>,
    /// The repositories that had been read before, and whose documents differ.
    changed: Vec<RepoId>,
    files_read: usize,
}

impl App {
    /// Returns how many files had to be read. A repository that fails keeps what was read before, beside its error.
    pub fn read_course(&self, course: CourseId) -> Result<usize> {
        let turn = self.course_jobs.reading.lock().entry(course).or_default().clone();
        let _alone = turn.lock();
        // Deadlines are in the Markdown, and must not wait for a term's slides to be extracted.
        let is_new = self.store.read(|tx| tx.members(course))?.iter().any(|member| member.stamp.is_none());
        let first = if is_new { self.read_and_store(course, true)? } else { 0 };
        Ok(first + self.read_and_store(course, false)?)
    }

    fn read_and_store(&self, id: CourseId, in_haste: bool) -> Result<usize> {
        for _ in 0..TRIES {
            let (course, before, aside) = self
                .store
                .read(|tx| Ok((Tracked::load(tx, id)?, tx.course_documents(id)?, tx.course_documents_aside(id)?)))?;
            let mut read = Read::default();
            for member in &course.members {
                let known: Vec<&Indexed> = before.iter().chain(&aside).filter(|it| it.repo == member.0.repo).collect();
                self.read_member(&course, member, &known, in_haste, &mut read);
            }
            read.documents.sort_by(|a, b| (&a.document.path, a.repo).cmp(&(&b.document.path, b.repo)));
            let hints =
                PathRules::new(&course.row.choices.deadline_hints, read.documents.iter().map(|it| &it.document.path));
            (read.documents, read.aside) = partition(read.documents, &read.members, &hints);
            let schedule = course.row.schedule.next(&read.documents, |indexed| hints.allow(&indexed.document.path));
            let is_same = (&read.documents, &read.aside, &schedule) == (&before, &aside, &course.row.schedule);
            let schedule = Some(schedule).filter(|_| !is_same);
            if self.change_courses(|tx| self.store_reading(tx, &course, &before, &read, schedule))? {
                return Ok(read.files_read);
            }
        }
        Err(Error::new(Code::Busy, "The course kept changing while it was read.").hint("Sync it again."))
    }

    fn read_member(
        &self,
        course: &Tracked,
        (member, row): &(MemberRow, RepoRow),
        known: &[&Indexed],
        in_haste: bool,
        read: &mut Read,
    ) {
        let mut member = MemberRow { error: None, ..member.clone() };
        let last = member.stamp.clone().filter(|stamp| stamp.url == row.url);
        let was_read = last.as_ref().is_some_and(|stamp| stamp.whole);
        let commit = if let Some(Version::Commit(commit)) = version(row) { Some(commit) } else { None };
        let committed = last.as_ref().and_then(|last| last.committed);
        let stamp =
            Stamp { url: row.url.clone(), commit, version: READING_VERSION, whole: was_read || !in_haste, committed };
        // Beside the staff's repositories, a work repository's PDFs are the student's own reports.
        let is_beside_staff = member.role.is_work() && course.members.iter().any(|(other, _)| !other.role.is_work());
        let crawled = if stamp.commit.is_some() && last.as_ref() == Some(&stamp) {
            Ok(Crawled { documents: known.iter().copied().cloned().collect(), committed, ..Crawled::default() })
        } else {
            let documents = if last.is_some_and(|last| last.version == READING_VERSION) { known } else { &[] };
            self.crawl_anew(row, Known { documents, committed }, stamp.whole && !is_beside_staff)
        };
        let first = read.documents.len();
        match crawled {
            Ok(mut crawled) => {
                let earlier = |new: &Indexed| known.iter().find(|old| old.is_at(&new.place()) && old.blob == new.blob);
                let is_same =
                    crawled.documents.len() == known.len() && crawled.documents.iter().all(|it| earlier(it).is_some());
                read.changed.extend((was_read && !is_same).then_some(row.id));
                for new in &mut crawled.documents {
                    new.changed_at = earlier(new).map_or(was_read.then(|| self.now()), |old| old.changed_at);
                }
                read.documents.extend(crawled.documents);
                read.texts.extend(crawled.texts);
                read.files_read += crawled.files_read;
                member.stamp = Some(Stamp { committed: crawled.committed, ..stamp });
            }
            Err(error) => {
                read.documents.extend(known.iter().copied().cloned());
                // One that is still to be pulled says so itself.
                member.error = Some(error).filter(|_| row.pulled.is_some());
            }
        }
        if member.role.is_work() && row.pulled.is_some() && member.error.is_none() {
            match self.read_work(course, row, member.work.as_ref(), &read.documents[first..]) {
                Ok(work) => member.work = Some(work),
                Err(error) => member.error = Some(error),
            }
        }
        read.members.push(member);
    }

    fn crawl_anew(&self, row: &RepoRow, known: Known<'_>, all_formats: bool) -> Result<Crawled> {
        Freshness::Now.until_unchanged(|freshness| {
            let snapshot = snapshot(row, &self.library, freshness)?;
            let files = document_files(&snapshot, |entry| all_formats || is_markdown(&entry.path))?;
            crawl(row.id, &snapshot, &files, evidence(&snapshot, &name_of(&row.url)), known)
        })
    }

    /// The index and its news go in together, so that no event is lost or raised twice. False if the course is no
    /// longer the one that was read. There is no `schedule` if no document has changed.
    fn store_reading(
        &self,
        tx: &Tx<'_>,
        course: &Tracked,
        before: &[Indexed],
        read: &Read,
        schedule: Option<Schedule>,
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
        let Some(schedule) = schedule else { return Ok(true) };
        read.texts.iter().try_for_each(|(blob, text)| tx.keep_course_text(blob, text))?;
        let own: Vec<RepoId> = members.iter().filter(|it| it.role.is_work()).map(|member| member.repo).collect();
        let comparison = Comparison {
            before: Edition { schedule: &row.schedule, documents: before },
            after: Edition { schedule: &schedule, documents: &read.documents },
            changed: &read.changed,
            own: &own,
            told: &tx.told(row.id)?,
            text: &|blob| tx.course_text(blob).ok().flatten(),
            now: self.now(),
            zone: &course.zone,
        };
        inbox::add_news(tx, &row, comparison.news(), self.now())?;
        tx.set_course_documents(row.id, &read.documents, &read.aside)?;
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
