//! The word lists in `data/dates/`, one file a language.
//!
//! A line is `key: phrase, phrase`. Case and accents are ignored, and a single word may begin or end with `*`.
//! `months` and `weekdays` list their spellings in calendar order; every other key is a [`Cue`].

use std::sync::LazyLock;

use foldhash::fast::RandomState;
use serde::Deserialize;
use serde::de::value::{self, StrDeserializer};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

const ENGLISH: &str = include_str!("../../data/dates/en.txt");
const DAY_FIRST_LANGUAGES: [&str; 9] = [
    include_str!("../../data/dates/no.txt"),
    include_str!("../../data/dates/sv.txt"),
    include_str!("../../data/dates/da.txt"),
    include_str!("../../data/dates/de.txt"),
    include_str!("../../data/dates/fr.txt"),
    include_str!("../../data/dates/es.txt"),
    include_str!("../../data/dates/pt.txt"),
    include_str!("../../data/dates/nl.txt"),
    include_str!("../../data/dates/it.txt"),
];
/// In bytes. A longer run of letters is no compound word, and is not searched for stems.
const LONGEST_WORD: usize = 40;
/// In bytes, without its `*`.
const SHORTEST_STEM: usize = 3;

type HashMap<K, V> = std::collections::HashMap<K, V, RandomState>;
/// By their outermost bytes, so that a word is looked up once, and not at each of its lengths.
type Stems = HashMap<[u8; SHORTEST_STEM], Vec<(String, Cues)>>;

/// What a word or phrase says about the dates near it.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Cue {
    /// Makes a date a deadline by itself.
    Due,
    /// Makes a deadline when it stands close by, or with `Until`.
    Submit,
    /// A `Submit` word that tells the reader to, whatever follows it.
    Order,
    /// Makes a deadline only with `Until`.
    Finish,
    Until,
    From,
    To,
    And,
    /// Starts a period whose end may be a deadline.
    Opens,
    Release,
    /// A lecture or meeting, which a deadline may still refer to.
    Event,
    /// The date is hypothetical, outdated, for late work or for the registrar.
    Veto,
    /// Directly before a date that no longer holds.
    Replaced,
    /// A veto that also counts after the date.
    CalledOff,
    /// Before a date that replaces an earlier one.
    Moved,
    Task,
    /// One of several things to hand in for a task.
    Part,
    /// Heads several tasks, and so names none.
    Plural,
    /// Work that may be done in a session, so that its date need not be a deadline.
    Sitting,
    /// Heads a list in which the dates of work are its deadlines.
    KeyDates,
    /// Heads the column of deadlines in a table of work.
    Ends,
    Exam,
    /// A small test, which is an exam only in a course that has no other.
    Quiz,
    /// An exam that is open for some days, and so has a last one.
    TakenHome,
    /// An exam for which each student gets a slot on one of several days.
    Oral,
    /// The sum of the marks, which is no exam though it is "final".
    Total,
    /// The "No." of "No. 3".
    Number,
    /// Heads a handout, and names no work.
    Institution,
    /// Where something is held, which may be open while its day is not.
    Venue,
    /// Opens something to read or watch, which is not handed in.
    Preparation,
    /// An exam only where it qualifies no other word.
    ExamAlone,
    /// Something about an exam that is not the exam.
    ExamAside,
    /// Points to another day than the one written nearby.
    Relative,
    Today,
    Tomorrow,
    Next,
    /// Stands in place of a date that is not set yet.
    Undecided,
    /// Makes a sentence a rule for the whole course.
    Every,
    /// Names a course's schedule.
    Plan,
    /// A site on which a course may keep its dates.
    Platform,
    /// The "start of" a class.
    Outset,
    /// The "end of" a week.
    CloseOf,
    /// Its date lies in week 1.
    FirstDay,
    /// A weekly meeting that is not the class.
    SideSession,
    Week,
    Date,
    Month,
    /// Heads the column of a lecture plan.
    Topic,
    /// Ends the subject of a sentence.
    Verb,
    Filler,
    /// Makes a fraction of the `1/2` before it.
    Quantity,
    /// A month's spelling that is also an ordinary word.
    Ordinary,
    /// A month's spelling that is far more often another word, and so counts only as in "5/out" and "5 de out".
    Scarce,
    Ordinal,
    Of,
    Noon,
    Midnight,
    BeforeHour,
    AfterHour,
    Am,
    Pm,
    Spring,
    Summer,
    Autumn,
    /// Marks a year as the course's without saying which part of it.
    Term,
    /// In the path of a file left over from another term.
    Archive,
    /// A frequent word, by which a file's language is told.
    Common,
}

/// A set of cues.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cues(u128);

impl Cues {
    pub fn of(cues: &[Cue]) -> Self {
        Self(cues.iter().fold(0, |all, &cue| all | 1 << cue as u32))
    }
    pub fn has(self, cue: Cue) -> bool {
        self.0 & (1 << cue as u32) != 0
    }

    pub fn add(&mut self, other: Cues) {
        self.0 |= other.0;
    }
}

/// All that the lists say of one word.
#[derive(Clone, Copy, Debug, Default)]
pub struct Meaning {
    pub cues: Cues,
    pub month: Option<i8>,
    /// Monday is 1.
    pub weekday: Option<i8>,
    /// For a `Common` word, whether its language always writes the day first.
    pub day_first: bool,
}

#[derive(Default)]
pub struct Words {
    whole: HashMap<String, Meaning>,
    beginnings: Stems,
    endings: Stems,
    /// The remaining words of each phrase, by its first.
    phrases: HashMap<String, Vec<(Vec<String>, Cues)>>,
}

pub static WORDS: LazyLock<Words> = LazyLock::new(|| {
    let mut words = Words::default();
    words.load(ENGLISH, false);
    DAY_FIRST_LANGUAGES.iter().for_each(|list| words.load(list, true));
    words
});

/// Lower case without accents. The ring stays, or "på" would be the "PA" of an assignment.
pub fn fold(word: &str) -> String {
    if word.is_ascii() {
        return word.to_ascii_lowercase();
    }
    word.nfd().filter(|&c| c == '\u{30a}' || !is_combining_mark(c)).flat_map(char::to_lowercase).collect()
}

impl Words {
    fn load(&mut self, list: &str, day_first: bool) {
        for (key, entries) in list.lines().filter(|line| !line.starts_with('#')).filter_map(|l| l.split_once(':')) {
            let entries = entries.split(',').map(|entry| fold(entry.trim()));
            if let Ok(cue) = Cue::deserialize(StrDeserializer::<value::Error>::new(key)) {
                entries.for_each(|entry| self.learn(entry, cue, day_first));
                continue;
            }
            debug_assert!(matches!(key, "months" | "weekdays"), "unknown key {key}");
            for (spellings, number) in entries.zip(1..) {
                for spelling in spellings.split(' ') {
                    let meaning = self.whole.entry(spelling.to_owned()).or_default();
                    *if key == "months" { &mut meaning.month } else { &mut meaning.weekday } = Some(number);
                }
            }
        }
    }

    fn learn(&mut self, entry: String, cue: Cue, day_first: bool) {
        let cues = Cues::of(&[cue]);
        if let Some((first, rest)) = entry.split_once(' ') {
            let rest = rest.split(' ').map(str::to_owned).collect();
            self.phrases.entry(first.to_owned()).or_default().push((rest, cues));
        } else if let Some(beginning) = entry.strip_suffix('*') {
            let key = beginning.as_bytes().first_chunk().expect("the lists have no shorter stem");
            self.beginnings.entry(*key).or_default().push((beginning.to_owned(), cues));
        } else if let Some(ending) = entry.strip_prefix('*') {
            let key = ending.as_bytes().last_chunk().expect("the lists have no shorter stem");
            self.endings.entry(*key).or_default().push((ending.to_owned(), cues));
        } else {
            let meaning = self.whole.entry(entry).or_default();
            meaning.cues.add(cues);
            meaning.day_first |= day_first && cue == Cue::Common;
        }
    }

    /// The meaning of a word that has passed through [`fold`].
    pub fn meaning(&self, word: &str) -> Meaning {
        let mut meaning = self.whole.get(word).copied().unwrap_or_default();
        if (4..=LONGEST_WORD).contains(&word.len()) {
            let beginnings = word.as_bytes().first_chunk().and_then(|key| self.beginnings.get(key));
            let endings = word.as_bytes().last_chunk().and_then(|key| self.endings.get(key));
            let beginnings = beginnings.into_iter().flatten().filter(|(stem, _)| word.starts_with(stem));
            let endings = endings.into_iter().flatten().filter(|(stem, _)| word.ends_with(stem));
            beginnings.chain(endings).for_each(|&(_, cues)| meaning.cues.add(cues));
        }
        if meaning.cues.has(Cue::CalledOff) {
            meaning.cues.add(Cues::of(&[Cue::Veto]));
        }
        meaning
    }

    pub fn phrases(&self, first: &str) -> &[(Vec<String>, Cues)] {
        self.phrases.get(first).map_or(&[], Vec::as_slice)
    }

    /// Whether the common words of a text's opening are those of a language that writes the day first.
    pub fn writes_day_first<'a>(&self, words: impl Iterator<Item = &'a str>) -> bool {
        let meanings = words.take(600).filter_map(|word| self.whole.get(&fold(word)));
        meanings.filter(|m| m.cues.has(Cue::Common)).map(|m| if m.day_first { 1 } else { -1 }).sum::<i32>() > 0
    }
}
