//! What Canvas, Moodle and Blackboard write: which course an entry is of, and whether it is work to hand in.

use lectern_course::names::Wording;
use lectern_types::{clipped, one_line};
use regex::regex;
use serde::{Deserialize, Serialize};

use crate::content::{Component, Content};

const MOODLE_PHRASES: &str = include_str!("../data/moodle.txt");
/// In characters.
const LONGEST_TEXT: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Lms {
    Canvas,
    Moodle,
    Blackboard,
}

impl Lms {
    pub(crate) fn of(content: &Content) -> Option<Self> {
        let maker = content.own.text("PRODID").to_lowercase();
        let any_uid = |fits: fn(&str) -> bool| content.events.iter().any(|event| fits(event.text("UID")));
        // Canvas's PRODID is that of its library.
        let is_canvas = maker.contains("instructure")
            || content.own.text("X-WR-CALNAME").ends_with("(Canvas)")
            || any_uid(|uid| is_canvas_work(uid) || uid.starts_with("event-calendar-event-"));
        match () {
            () if maker.contains("moodle") => Some(Self::Moodle),
            () if maker.contains("blackboard") || any_uid(|uid| uid.contains("_blackboard.")) => Some(Self::Blackboard),
            () => is_canvas.then_some(Self::Canvas),
        }
    }

    /// What its calendar is called in a source or a nudge. An LMS's own name for it holds the student's.
    pub fn calendar_name(lms: Option<Self>) -> &'static str {
        match lms {
            Some(Self::Canvas) => "Canvas calendar",
            Some(Self::Moodle) => "Moodle calendar",
            Some(Self::Blackboard) => "Blackboard calendar",
            None => "Calendar",
        }
    }
}

/// What an LMS says of an entry, beside its title.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Due,
    Opens,
    /// It is for the staff.
    Other,
    Unsaid,
}

pub struct Described {
    pub uid: String,
    pub title: String,
    pub part: Option<String>,
    pub role: Role,
}

impl Described {
    pub fn of(event: &Component, lms: Option<Lms>) -> Self {
        let summary = one_line(event.text("SUMMARY"));
        let uid = event.text("UID");
        let (uid, title, part, role) = match lms {
            Some(Lms::Canvas) => {
                let (title, part) = ending_in(&summary, '[', ']').unzip();
                let title = title.unwrap_or(&summary);
                // A date for one section or one student is titled with that, and has the assignment's id in its link.
                let (uid, title) = match uid.starts_with("event-assignment-override-") {
                    true => (assignment_uid(event), ending_in(title, '(', ')').map_or(title, |(title, _)| title)),
                    false => (uid.to_owned(), title),
                };
                let role = if is_canvas_work(&uid) { Role::Due } else { Role::Unsaid };
                (uid, title, part.map(str::to_owned), role)
            }
            Some(Lms::Moodle) => {
                let (role, title) = moodle_phrase(&summary).unwrap_or((Role::Unsaid, &summary));
                (uid.to_owned(), title, event.categories().next(), role)
            }
            Some(Lms::Blackboard) => {
                // Some servers put the time of the fetch before it, and their own name after it.
                let uid = regex!(r"_blackboard\.[^@]*").find(uid).map_or(uid, |found| found.as_str());
                let (title, part) = with_code(event, &summary);
                (uid.to_owned(), title, part, if uid.contains(".GradableItem-") { Role::Due } else { Role::Unsaid })
            }
            None => {
                let (title, part) = with_code(event, &summary);
                (uid.to_owned(), title, part, Role::Unsaid)
            }
        };
        let title = if title.is_empty() { "Untitled".to_owned() } else { tidy(title) };
        let part = part.map(|part| tidy(&part)).filter(|part| !part.is_empty());
        Self { uid: if uid.is_empty() { title.clone() } else { tidy(&uid) }, title, part, role }
    }
}

pub fn tidy(text: &str) -> String {
    clipped(&one_line(text), LONGEST_TEXT)
}

fn is_canvas_work(uid: &str) -> bool {
    uid.starts_with("event-assignment-") || uid.starts_with("event-sub-assignment-")
}

fn assignment_uid(event: &Component) -> String {
    let id = regex!(r"[#=]assignment_([0-9]+)").captures(event.text("URL"));
    id.map_or_else(|| event.text("UID").to_owned(), |id| format!("event-assignment-{}", &id[1]))
}

/// What stands before a text's closing brackets, and what stands in them. They may hold brackets themselves.
fn ending_in(text: &str, open: char, close: char) -> Option<(&str, &str)> {
    let inner = text.strip_suffix(close)?;
    let mut depth = 1;
    let at = inner.rfind(|letter| {
        depth += i32::from(letter == close) - i32::from(letter == open);
        depth == 0
    })?;
    Some((inner[..at].trim_end(), &inner[at + 1..]))
}

fn moodle_phrase(summary: &str) -> Option<(Role, &str)> {
    let summary = summary.strip_suffix('.').unwrap_or(summary);
    MOODLE_PHRASES.lines().filter_map(|line| line.split_once(": ")).find_map(|(role, phrase)| {
        let (before, after) = phrase.split_once('*')?;
        let name = summary.strip_prefix(before)?.strip_suffix(after)?;
        match role {
            "due" => Some((Role::Due, name)),
            "opens" => Some((Role::Opens, name)),
            "other" => Some((Role::Other, name)),
            _ => None,
        }
    })
}

/// Elsewhere brackets and categories hold all sorts of things, so they name a course only if they hold a code.
fn with_code<'a>(event: &Component, summary: &'a str) -> (&'a str, Option<String>) {
    let holds_code = |text: &str| {
        regex!(r"[A-ZÆØÅÄÖÜ]{2}[ _-]?[0-9]{2}").is_match(text) && Wording::of(&tidy(text)).name().is_none()
    };
    match ending_in(summary, '[', ']').filter(|(_, part)| holds_code(part)) {
        Some((title, part)) => (title, Some(part.to_owned())),
        None => (summary, event.categories().find(|category| holds_code(category))),
    }
}
