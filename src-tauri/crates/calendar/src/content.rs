//! A calendar's text as components with properties.
//!
//! The library parses each line. Its parser of whole files is not used: that recurses without a bound, takes quadratic
//! time where lines end in LF, gives no line numbers, and refuses a file for one stray line.

use icalendar::parser::{self, ParseString};
use lectern_types::{Code, Error, Result};

/// The properties that are read. Descriptions are most of a feed, and are passed over.
const WANTED: [&str; 19] = [
    "CATEGORIES",
    "DTEND",
    "DTSTART",
    "DUE",
    "DURATION",
    "EXDATE",
    "PRODID",
    "RDATE",
    "RECURRENCE-ID",
    "RRULE",
    "SEQUENCE",
    "STATUS",
    "SUMMARY",
    "TZID",
    "TZOFFSETTO",
    "UID",
    "URL",
    "X-WR-CALNAME",
    "X-WR-TIMEZONE",
];

pub struct Property {
    name: &'static str,
    pub value: String,
    /// Its TZID.
    pub zone: Option<String>,
    pub line: usize,
}

#[derive(Default)]
pub struct Component {
    pub is_todo: bool,
    properties: Vec<Property>,
}

impl Component {
    pub fn all<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a Property> {
        self.properties.iter().filter(move |property| property.name == name)
    }

    pub fn get<'a>(&'a self, name: &'a str) -> Option<&'a Property> {
        self.all(name).next()
    }

    /// Empty if it is absent.
    pub fn text<'a>(&'a self, name: &'a str) -> &'a str {
        self.get(name).map_or("", |property| &property.value)
    }

    pub fn categories(&self) -> impl Iterator<Item = String> {
        self.all("CATEGORIES").flat_map(|property| {
            let mut is_escaped = false;
            let pieces = property.value.split(move |letter| {
                let separates = letter == ',' && !is_escaped;
                is_escaped = letter == '\\' && !is_escaped;
                separates
            });
            pieces.map(|piece| ParseString::from(piece).unescape_text().as_str().to_owned())
        })
    }
}

/// A VTIMEZONE, and its STANDARD and DAYLIGHT components.
#[derive(Default)]
pub struct ZoneComponent {
    pub own: Component,
    pub observances: Vec<Component>,
}

#[derive(Default)]
pub struct Content {
    pub own: Component,
    /// Its VEVENT and VTODO components.
    pub events: Vec<Component>,
    pub zones: Vec<ZoneComponent>,
}

/// The component that a line lies in.
#[derive(Clone, Copy, PartialEq)]
enum Inside {
    Calendar,
    Event,
    Zone,
    Observance,
    Other,
}

impl Content {
    /// Calendars that follow one another in a file are read as one.
    pub fn of(text: &str) -> Result<Self> {
        let mut content = Self::default();
        let mut open = Vec::new();
        let mut has_begun = false;
        for (number, line) in unfolded(text) {
            let line = line.trim_start_matches('\u{feff}').trim();
            let (name, rest) = line.split_at(line.find([':', ';']).unwrap_or(line.len()));
            let name = name.to_ascii_uppercase();
            match (name.as_str(), open.last().copied()) {
                ("BEGIN", outer) => open.extend(content.begin(&rest.to_ascii_uppercase(), outer)),
                ("END", _) if rest.eq_ignore_ascii_case(":VCALENDAR") => open.clear(),
                ("END", Some(inside)) if inside != Inside::Calendar => drop(open.pop()),
                (name, Some(inside)) => {
                    if let Some(component) = content.current(inside) {
                        component.properties.extend(property(name, rest, number));
                    }
                }
                (_, None) => {}
            }
            // An entry that lacks its END must not swallow those after it.
            if let [.., Inside::Event, Inside::Event] = open[..] {
                open.pop();
            }
            has_begun |= !open.is_empty();
        }
        match (has_begun, open.is_empty()) {
            (true, true) => Ok(content),
            (true, false) => Err(invalid("The calendar is cut off before its end.").hint("Get it again.")),
            (false, _) => Err(no_calendar(text)),
        }
    }

    fn begin(&mut self, name: &str, outer: Option<Inside>) -> Option<Inside> {
        Some(match (name.trim_start_matches([':', ' ']), outer) {
            ("VCALENDAR", None) => Inside::Calendar,
            (_, None) => return None,
            (name @ ("VEVENT" | "VTODO"), Some(Inside::Calendar | Inside::Event)) => {
                self.events.push(Component { is_todo: name == "VTODO", ..Component::default() });
                Inside::Event
            }
            ("VTIMEZONE", Some(Inside::Calendar)) => {
                self.zones.push(ZoneComponent::default());
                Inside::Zone
            }
            ("STANDARD" | "DAYLIGHT", Some(Inside::Zone)) => {
                self.zones.last_mut()?.observances.push(Component::default());
                Inside::Observance
            }
            _ => Inside::Other,
        })
    }

    fn current(&mut self, inside: Inside) -> Option<&mut Component> {
        match inside {
            Inside::Calendar => Some(&mut self.own),
            Inside::Event => self.events.last_mut(),
            Inside::Zone => Some(&mut self.zones.last_mut()?.own),
            Inside::Observance => self.zones.last_mut()?.observances.last_mut(),
            Inside::Other => None,
        }
    }
}

/// `rest` is what follows the name.
fn property(name: &str, rest: &str, line: usize) -> Option<Property> {
    let name = WANTED.into_iter().find(|&wanted| wanted == name)?;
    let text = format!("{name}{rest}");
    let parsed = parser::Property::try_from(text.as_str()).ok()?;
    let zone = parsed.params.iter().find(|it| it.key.as_str().eq_ignore_ascii_case("TZID"));
    let zone = zone.and_then(|it| Some(it.val.as_ref()?.as_str().to_owned()));
    Some(Property { name, value: parsed.val.as_str().trim().to_owned(), zone, line })
}

/// Each line with its continuations, and the number of its first.
fn unfolded(text: &str) -> impl Iterator<Item = (usize, String)> {
    let lines = text.split('\n').map(|line| line.trim_end_matches('\r'));
    let mut lines = (1..).zip(lines).filter(|(_, line)| !line.is_empty()).peekable();
    std::iter::from_fn(move || {
        let (number, first) = lines.next()?;
        let mut whole = first.to_owned();
        while let Some((_, more)) = lines.next_if(|(_, line)| line.starts_with([' ', '\t'])) {
            whole.push_str(&more[1..]);
        }
        Some((number, whole))
    })
}

/// A file without the folds that fall inside a UTF-8 character. RFC 5545 allows them, and they would spoil its decoding.
pub fn with_whole_characters(bytes: &[u8]) -> Vec<u8> {
    regex::bytes::regex!(r"(?-u)\r?\n[ \t]([\x80-\xBF])").replace_all(bytes, &b"$1"[..]).into_owned()
}

fn no_calendar(text: &str) -> Error {
    let message = match text.trim_start_matches('\u{feff}').trim_start().chars().next() {
        None => "That is empty, and so is no calendar.",
        Some('<') => "That is a web page, such as a login page, and not a calendar.",
        Some(_) => "That is not a calendar in iCalendar's format.",
    };
    invalid(message).hint("Copy the feed's address from your LMS's calendar page, or export an .ics file there.")
}

fn invalid(message: &str) -> Error {
    Error::new(Code::InvalidCalendar, message)
}
