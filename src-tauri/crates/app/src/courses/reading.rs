//! Bringing a course's index up to date with the snapshots that are there. Nothing is pulled here.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

use lectern_chat::{snapshot, version};
use lectern_course::Evidence;
use lectern_course::indexing::Known;
use lectern_course::news::{Comparison, CourseVersion};
use lectern_course::paths::is_markdown;
use lectern_course::recognition::course_name;
use lectern_course::schedule::{Indexed, Schedule};
use lectern_library::{Freshness, Version};
use lectern_prompt::PathRules;
use lectern_store::{FeedRow, MemberRow, RepoRow, Stamp, Tx};
use lectern_types::{Cancel, Code, CourseId, Entry, Error, RepoId, Result, folders_of};

use super::choosing::partition;
use super::crawl::{Crawled, READING_VERSION, crawl, evidence, name_of};
use super::editing::reads_alike;
use super::listing::{course_folders, document_files, is_by_product, unread};
use super::locations::page_starts;
use super::standing::work_repo;
use super::tracked::Tracked;
use super::{Courses, SyncPhase, inbox};
use crate::log::OrLog;

/// A reading starts over if the course is changed meanwhile, by the student or by another process.
const TRIES: usize = 5;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Formats {
    /// Of a repository that was never read, only the Markdown.
    MarkdownFirst,
    #[default]
    All,
}

/// A course as it has just been read.
#[derive(Default)]
struct Read {
    formats: Formats,
    members: Vec<MemberRow>,
    documents: Vec<Indexed>,
    aside: Vec<Indexed>,
    /// A document for each calendar that the course follows. The index does not hold them.
    feeds: Vec<Indexed>,
    texts: HashMap<String, String>,
    /// The repositories that had been read before, and whose documents differ.
    changed: Vec<RepoId>,
    /// Those that were last read by other rules, or from another first week.
    reread: Vec<RepoId>,
    files_read: usize,
    /// Absent if no document has changed.
    schedule: Option<Schedule>,
}

impl Read {
    fn with_feeds<'a>(&self, documents: &'a [Indexed]) -> Cow<'a, [Indexed]> {
        if self.feeds.is_empty() { documents.into() } else { [documents, &self.feeds].concat().into() }
    }
}

impl Courses {
    /// Returns how many files had to be read. A repository that fails keeps what was read before, beside its error.
    pub(crate) fn read_course(&self, course: CourseId) -> Result<usize> {
        self.readings.start_after(course, (), &Cancel::default()).run(|job| {
            // The Markdown's deadlines must not wait for a term's slides to be extracted.
            let is_new = self.base.read(|tx| tx.members(course))?.iter().any(|member| member.stamp.is_none());
            let first = if is_new { self.read_and_store(course, Formats::MarkdownFirst, job.cancel())? } else { 0 };
            Ok(first + self.read_and_store(course, Formats::All, job.cancel())?)
        })
    }

    /// Reads the courses that a repository belongs to, unless a sync is about to. The next sync reports any failure.
    pub(crate) fn read_courses_with(&self, repo: RepoId) {
        for course in self.base.read(|tx| tx.courses_with(repo)).unwrap_or_default() {
            if self.syncs.progress(course) != Some(SyncPhase::Pulling) {
                self.read_course(course).and_then(|_| self.deliver_nudges()).or_log("read a course");
            }
        }
    }

    fn read_and_store(&self, id: CourseId, formats: Formats, cancel: &Cancel) -> Result<usize> {
        for _ in 0..TRIES {
            let (course, before, aside) = self
                .base
                .read(|tx| Ok((Tracked::load(tx, id)?, tx.course_documents(id)?, tx.excluded_course_documents(id)?)))?;
            let changed = course.feeds.iter().filter(|feed| feed.is_news).map(|feed| feed.id).collect();
            let mut read = Read { formats, feeds: course.feed_documents(), changed, ..Read::default() };
            for member in &course.members {
                cancel.check()?;
                let known: Vec<&Indexed> = before.iter().chain(&aside).filter(|it| it.repo == member.0.repo).collect();
                self.read_member(&course, member, &known, &mut read);
            }
            read.documents.sort_by(|a, b| (&a.document.path, a.repo).cmp(&(&b.document.path, b.repo)));
            let hints =
                PathRules::new(&course.row.choices.deadline_hints, read.documents.iter().map(|it| &it.document.path));
            (read.documents, read.aside) = partition(read.documents, &read.members, &hints);
            let members = read.members.iter().zip(&course.members);
            let work: Vec<_> = members.filter_map(|(member, (_, row))| work_repo(member, row)).collect();
            let gives_deadlines = |it: &Indexed| course.feed(it.repo).is_some() || hints.allow(&it.document.path);
            let today = course.zone.to_datetime(self.base.now()).date();
            let schedule = course.row.schedule.next(&read.with_feeds(&read.documents), &work, today, gives_deadlines);
            let is_same = (&read.documents, &read.aside, &schedule) == (&before, &aside, &course.row.schedule);
            read.schedule = Some(schedule).filter(|_| !is_same);
            if self.change(|tx| self.store_reading(tx, &course, &before, &read))? {
                return Ok(read.files_read);
            }
        }
        Err(Error::new(Code::Busy, "The course kept changing while it was read.").hint("Sync it again."))
    }

    fn read_member(&self, course: &Tracked, (member, row): &(MemberRow, RepoRow), known: &[&Indexed], read: &mut Read) {
        let mut member = MemberRow { error: None, ..member.clone() };
        let folders = course_folders(row);
        let last = member.stamp.clone().filter(|stamp| (&stamp.url, &stamp.folders) == (&row.url, &folders));
        let was_read = last.as_ref().is_some_and(|stamp| stamp.whole);
        let commit = if let Some(Version::Commit(commit)) = version(row) { Some(commit) } else { None };
        let committed = last.as_ref().and_then(|last| last.committed);
        let stamp = Stamp {
            url: row.url.clone(),
            commit,
            version: READING_VERSION,
            whole: was_read || read.formats == Formats::All,
            committed,
            folders,
            unread: last.iter().flat_map(|last| last.unread.clone()).collect(),
            first_week: course.row.choices.first_week,
            page_starts: last.as_ref().map(|last| last.page_starts.clone()).unwrap_or_default(),
        };
        // Beside the staff's repositories, a work repository's PDFs are the student's own reports.
        let is_beside_staff = member.role.is_work() && course.members.iter().any(|(other, _)| !other.role.is_work());
        let crawled = if stamp.commit.is_some() && last.as_ref() == Some(&stamp) {
            let documents = known.iter().copied().cloned().collect();
            Ok((Crawled { documents, ..Crawled::default() }, stamp))
        } else {
            let all_formats = stamp.whole && !is_beside_staff;
            self.crawl_anew(row, stamp, last.as_ref(), known, all_formats)
        };
        let first = read.documents.len();
        match crawled {
            Ok((mut crawled, mut stamp)) => {
                let by_path: HashMap<&String, &Indexed> = known.iter().map(|&it| (&it.document.path, it)).collect();
                let earlier =
                    |new: &Indexed| by_path.get(&new.document.path).copied().filter(|old| old.blob == new.blob);
                // A page's dates may move with another file, as when its site fills them in.
                let by_same_rules =
                    last.is_some_and(|it| (it.version, it.first_week) == (stamp.version, stamp.first_week));
                let is_kept = |new: &Indexed| earlier(new).is_some_and(|old| !by_same_rules || old.dates == new.dates);
                let is_same = crawled.documents.len() == known.len() && crawled.documents.iter().all(is_kept);
                read.changed.extend((was_read && !is_same).then_some(row.id));
                read.reread.extend((!by_same_rules).then_some(row.id));
                for new in &mut crawled.documents {
                    let is_edit = was_read && (by_same_rules || by_path.contains_key(&new.document.path));
                    new.changed_at = earlier(new).map_or(is_edit.then(|| self.base.now()), |old| old.changed_at);
                }
                read.documents.extend(crawled.documents);
                read.texts.extend(crawled.texts);
                read.files_read += crawled.files_read;
                // Beside the staff's repositories, a work repository's new pages are the student's own too.
                stamp.unread.retain(|unread| unread.kept || !is_beside_staff);
                member.stamp = Some(stamp);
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

    /// `known` is what the `last` reading found. Of that, what cannot be read just now is kept.
    fn crawl_anew(
        &self,
        row: &RepoRow,
        stamp: Stamp,
        last: Option<&Stamp>,
        known: &[&Indexed],
        all_formats: bool,
    ) -> Result<(Crawled, Stamp)> {
        let course_folders = &stamp.folders;
        let known = if last.is_some() { known } else { &[] };
        let reusable = if last.is_some_and(|last| last.version == READING_VERSION) { known } else { &[] };
        let reusable = Known { documents: reusable, committed: last.and_then(|last| last.committed) };
        let is_inside = |entry: &Entry| {
            course_folders.is_empty() || folders_of(&entry.path).any(|it| course_folders.iter().any(|own| own == it))
        };
        let wanted = |entry: &Entry| is_inside(entry) && (all_formats || is_markdown(&entry.path));
        Freshness::Now.until_unchanged(|freshness| {
            let snapshot = snapshot(row, &self.base.library, freshness)?;
            // As the folder of a drive that is not mounted is.
            if !known.is_empty() && !snapshot.entries().iter().any(|it| is_inside(it) && !is_by_product(&it.path)) {
                let what = course_folders.first().unwrap_or(&row.alias);
                let message = format!("{what} has no files now, so its last reading is kept.");
                let hint = "If it is on a drive, connect that. If it is gone for good, take it out of the course.";
                return Err(Error::new(Code::EmptyRepo, message).hint(hint));
            }
            let files = document_files(&snapshot, wanted)?;
            let name = name_of(&row.url);
            let evidence =
                Evidence { first_week: stamp.first_week, ..evidence(&snapshot, &files, &name, self.base.now()) };
            let mut crawled = crawl(row.id, &snapshot, &files, evidence, reusable)?;
            let unread = unread(&snapshot, &files, wanted, known, &crawled.malformed);
            let kept: HashSet<&String> = unread.iter().map(|unread| &unread.path).collect();
            crawled.documents.extend(known.iter().filter(|it| kept.contains(&it.document.path)).map(|&it| it.clone()));
            let page_starts = page_starts(&snapshot, &crawled.documents, &kept, last, known)?;
            let stamp = Stamp { committed: crawled.committed, unread, page_starts, ..stamp.clone() };
            Ok((crawled, stamp))
        })
    }

    /// The index and its news go in together, so that no event is lost or raised twice. False if the course is no
    /// longer the one that was read.
    fn store_reading(&self, tx: &Tx<'_>, course: &Tracked, before: &[Indexed], read: &Read) -> Result<bool> {
        let mut row = tx.course(course.row.id)?;
        let members = tx.members(course.row.id)?;
        let is_as_read = row.revision == course.row.revision && reads_alike(&row.choices, &course.row.choices);
        if !is_as_read
            || tx.feeds(row.id)? != course.feeds
            || !members.iter().eq(course.members.iter().map(|(member, _)| member))
        {
            return Ok(false);
        }
        for member in read.members.iter().filter(|member| !members.contains(member)) {
            tx.save_member(row.id, member)?;
        }
        for feed in course.feeds.iter().filter(|feed| feed.is_news) {
            tx.save_feed(row.id, &FeedRow { is_news: false, ..feed.clone() })?;
        }
        let Some(schedule) = read.schedule.clone() else { return Ok(true) };
        read.texts.iter().try_for_each(|(blob, text)| tx.keep_course_text(blob, text))?;
        let own: Vec<RepoId> = members.iter().filter(|it| it.role.is_work()).map(|member| member.repo).collect();
        let comparison = Comparison {
            before: CourseVersion { schedule: &row.schedule, documents: &read.with_feeds(before) },
            after: CourseVersion { schedule: &schedule, documents: &read.with_feeds(&read.documents) },
            changed: &read.changed,
            reread: &read.reread,
            own: &own,
            told: &tx.told(row.id)?,
            text: &|blob| tx.course_text(blob).ok().flatten(),
            now: self.base.now(),
            zone: &course.zone,
        };
        inbox::add_news(tx, &row, comparison.news(), self.base.now())?;
        tx.set_course_documents(row.id, &read.documents, &read.aside)?;
        (row.schedule, row.name, row.revision) = (schedule, course_name(&read.documents), row.revision + 1);
        tx.save_course(&row).map(|()| true)
    }
}
