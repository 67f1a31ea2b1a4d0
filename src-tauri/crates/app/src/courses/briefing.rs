//! What a model is told of the student's courses, and its way to their documents.

use std::ops::Range;
use std::sync::Arc;

use jiff::Timestamp;
use lectern_chat::{Asking, Briefing, Call, Context, Offer, Outcome, Section};
use lectern_course::names::is_course_matter;
use lectern_library::Patience;
use lectern_store::{CourseStamp, Tx};
use lectern_types::{Place, Result};
use serde::Deserialize;
use serde_json::json;

use super::standing::{Due, document_counts};
use super::views::{Assignment, DateKind, DocumentCount, WorkState};
use super::{Tracked, bare, require_course};
use crate::App;

const TOOL: &str = "lookup_course_document";
/// In tokens.
const CAP: usize = 900;
const PRIORITY: u8 = 70;
/// How many coming deadlines a course lists, as the room allows.
const DEADLINES: [usize; 4] = [6, 3, 1, 0];
/// In characters. Titles come from repositories, and this is among the instructions.
const LONGEST_TITLE: usize = 80;

#[derive(Deserialize)]
struct Lookup {
    #[serde(rename = "courseCode", alias = "course_code")]
    code: String,
    query: String,
}

/// One course's part of the overview.
struct Entry {
    head: String,
    /// Soonest first.
    coming: Vec<String>,
    exams: Vec<String>,
}

/// The courses as every request is told of them. Each keystroke's preview asks, and few find them changed.
pub(super) struct Overview {
    stamp: CourseStamp,
    /// The time in which the clock changes none of it.
    holds: Range<Timestamp>,
    courses: Vec<Tracked>,
    entries: Vec<Entry>,
}

impl App {
    /// Absent while no course is tracked.
    fn course_overview(&self, tx: &Tx<'_>, now: Timestamp) -> Result<Option<Arc<Overview>>> {
        let Some(stamp) = tx.course_stamp()? else { return Ok(None) };
        let mut kept = self.course_jobs.overview.lock();
        if !kept.as_ref().is_some_and(|kept| kept.stamp == stamp && kept.holds.contains(&now)) {
            let (mut courses, mut entries) = (Tracked::all(tx)?, Vec::new());
            courses.retain(|course| course.row.revision > 0);
            for course in &courses {
                let (documents, mut sendable) = (tx.document_types(course.row.id)?, course.clone());
                sendable.keep_to_filters(&documents);
                entries.push(entry(&sendable, &document_counts(&documents), now));
            }
            let changes = courses.iter().flat_map(|course| course.turning_points(now)).filter(|&time| time > now);
            let holds = now..changes.min().unwrap_or(Timestamp::MAX);
            *kept = Some(Arc::new(Overview { stamp, holds, courses, entries }));
        }
        Ok(kept.clone())
    }

    pub(crate) fn brief_courses(&self, asking: &Asking<'_>, briefing: &mut Briefing) -> Result<()> {
        let now = self.now();
        let Some(all) = self.store.read(|tx| self.course_overview(tx, now))? else { return Ok(()) };
        let courses: Vec<&Tracked> = all.courses.iter().collect();
        let Some(first) = courses.first() else { return Ok(()) };
        let (opening, told) = (opening(first, now, asking.tools), all.clone());
        briefing.sections.push(Section::shrinking("Courses", Place::Instructions, CAP, PRIORITY, move |tokens| {
            let mut versions = DEADLINES.iter().map(|&most| overview(&opening, &told.entries, most));
            versions
                .find(|text| lectern_prompt::count(text) <= tokens)
                .unwrap_or_else(|| overview(&opening, &told.entries, 0))
        }));
        if asking.tools {
            briefing.tools.push(self.lookup_tool());
        } else if let Some(meant) = self.courses_meant(asking, &courses)? {
            // The message can be answered without it, so a course that cannot be read stops nothing.
            let patience = if asking.chat.is_some() { Patience::Typing } else { Patience::Whole };
            briefing.documents.extend(self.look_up(&meant, asking.message, patience).ok().flatten().map(|it| it.1));
        }
        Ok(())
    }

    /// The courses that a message may be about, the likeliest first, if it is about a course at all.
    fn courses_meant<'a>(&self, asking: &Asking<'_>, all: &[&'a Tracked]) -> Result<Option<Vec<&'a Tracked>>> {
        let words: Vec<String> =
            asking.message.split_whitespace().filter(|it| !it.contains("@git:")).map(bare).collect();
        let is_named = |course: &&Tracked| {
            let code = bare(&course.row.code);
            words.contains(&code) || words.windows(2).any(|pair| pair.concat() == code)
        };
        let named: Vec<&Tracked> = all.iter().copied().filter(is_named).collect();
        if !named.is_empty() {
            return Ok(Some(named));
        }
        let names_work = |course: &&Tracked| course.row.schedule.assignment_in(asking.message, false).is_some();
        if !is_course_matter(asking.message) && !all.iter().any(names_work) {
            return Ok(None);
        }
        let context =
            asking.chat.map(|chat| self.store.read(|tx| Context::of_chat(tx, chat, None, None))).transpose()?;
        let attached: Vec<_> = context.iter().flat_map(|it| &it.repos).filter(|repo| repo.edge.is_some()).collect();
        let is_attached =
            |course: &&Tracked| course.members.iter().any(|(_, row)| attached.iter().any(|it| it.row.url == row.url));
        let mut meant: Vec<&Tracked> =
            all.iter().copied().filter(|it| !all.iter().any(is_attached) || is_attached(it)).collect();
        // Last term's course has a lab 3 too.
        meant.sort_by_cached_key(|course| {
            let next = course.dates().iter().map(|due| due.at).find(|&at| at >= self.now());
            (next.is_none(), next)
        });
        Ok(Some(meant))
    }

    fn lookup_tool(&self) -> Offer {
        let description = "Gives the course document that best fits a query, with its path: whole if it is short, and \
            else its relevant part.";
        let text = |description: &str| json!({ "type": "string", "description": description });
        let properties = json!({
            "courseCode": text("A course's code, as in the overview"),
            "query": text("An assignment's name or a few keywords, such as: lab 3 submission"),
        });
        let (app, schema) =
            (self.clone(), json!({ "type": "object", "properties": properties, "required": ["courseCode", "query"] }));
        Offer::new(TOOL, description, schema, move |_: &Call<'_>, Lookup { code, query }| {
            let course = app.store.read(|tx| Tracked::of(tx, require_course(tx, &code)?))?;
            let (code, found) = (&course.row.code, app.look_up(&[&course], &query, Patience::Sending)?);
            let label = format!("Looked up “{}” in {code}", clipped(&query));
            let Some((_, document)) = found else {
                return Ok(Outcome {
                    label,
                    text: format!("No document of {code} fits. Try other words."),
                    ..Outcome::default()
                });
            };
            let is_here = |due: &&Due<'_>| {
                due.stated
                    .iter()
                    .flat_map(|it| &it.sources)
                    .any(|it| it.place.repo == document.repo && it.place.path == document.path)
            };
            let mut sendable = course.clone();
            sendable.keep_to_filters(&app.store.read(|tx| tx.document_types(course.row.id))?);
            let doubts = sendable
                .dates()
                .iter()
                .filter(is_here)
                .filter(|due| due.doubt().is_some())
                .take(10)
                .map(line)
                .collect::<Vec<_>>();
            let doubts = doubts.iter().map(|doubt| format!("\nMind: {doubt}.")).collect::<String>();
            let text = format!("From {code}: {}/{}.{doubts}", document.alias, document.path);
            Ok(Outcome { label, text, document: Some(document), ..Outcome::default() })
        })
    }
}

fn opening(course: &Tracked, now: Timestamp, tools: bool) -> String {
    let way = match tools {
        true => format!(
            "Call {TOOL} before you answer about an assignment, what to hand in, the syllabus, an exam or a lecture."
        ),
        false => "Where the message is about one, the best document stands among the files.".to_owned(),
    };
    let today = course.zone.to_datetime(now).strftime("%a %-d %b %Y");
    format!(
        "Today is {today}. The student's courses follow, as read from their repositories. {way} Never guess a date."
    )
}

fn entry(course: &Tracked, counts: &[DocumentCount], now: Timestamp) -> Entry {
    let dates = course.dates();
    let (progress, summary) = course.with_own_work(now, |own| course.progress(&dates, own, now));
    let counts = counts
        .iter()
        .map(|DocumentCount { r#type, count }| format!("{count} {}", json!(r#type).as_str().unwrap_or_default()));
    let name = course.row.name.iter().map(|name| format!(" ({})", clipped(name))).collect::<String>();
    let (code, zone, counts) = (&course.row.code, &course.row.choices.time_zone, counts.collect::<Vec<_>>().join(", "));
    let coming = |kind| dates.iter().filter(move |due| due.kind() == kind && !due.dismissed && due.at >= now);
    let with_state = |due: &Due<'_>| {
        let state = progress.iter().find(|it| it.known && Some(it.id.as_str()) == due.assignment()).map(state);
        format!("{}{}", line(due), state.unwrap_or_default())
    };
    Entry {
        head: format!(
            "{code}{name}, times in {zone}\n- Documents: {counts}\n- Progress: {}",
            clipped_to(&summary, 2 * LONGEST_TITLE)
        ),
        coming: coming(DateKind::Deadline).map(with_state).collect(),
        exams: coming(DateKind::Exam).take(2).map(line).collect(),
    }
}

fn overview(opening: &str, entries: &[Entry], most: usize) -> String {
    let mut text = opening.to_owned();
    for Entry { head, coming, exams } in entries {
        text += &format!("\n{head}");
        text.extend(coming.iter().take(most).map(|due| format!("\n- Due: {due}")));
        match coming.len().saturating_sub(most) {
            0 if coming.is_empty() => text += "\n- No coming deadline is known",
            0 => {}
            more => text += &format!("\n- Further deadlines not listed: {more}"),
        }
        text.extend(exams.iter().take(most).map(|exam| format!("\n- Exam: {exam}")));
    }
    text
}

fn line(due: &Due<'_>) -> String {
    let doubt = due.doubt().map(|doubt| format!(" ({doubt})")).unwrap_or_default();
    format!("{}, {}{doubt}", clipped(due.title), due.when)
}

fn state(assignment: &Assignment) -> &'static str {
    match assignment.state {
        WorkState::NotStarted => "; not started",
        WorkState::InProgress => "; in progress",
        WorkState::Done => "; done",
    }
}

fn clipped(title: &str) -> String {
    clipped_to(title, LONGEST_TITLE)
}

fn clipped_to(text: &str, characters: usize) -> String {
    lectern_text::one_line(text).chars().take(characters).collect()
}
