//! Time zones, as they are written after a time. `data/zones.txt` has their names.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::tokens::{self, Token};

const DATA: &str = include_str!("../../data/zones.txt");
/// The line of the phrases that give a whole page its zone.
const PAGE: &str = "page";
/// The line for a zone that has none of its own.
const UNLISTED: &str = "another zone";
/// How many tokens may stand between such a phrase and its zone.
const REACH: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Zone {
    /// Its index in [`lines`].
    Listed(usize),
    /// Minutes east of UTC.
    Offset(i16),
}

/// The longest first, so that "Central European" is not "Central".
static PHRASES: LazyLock<Vec<(Vec<Token>, Zone)>> = LazyLock::new(|| {
    let mut all = Vec::new();
    for (at, (name, phrases)) in lines().enumerate().filter(|(_, (name, _))| *name != PAGE) {
        let city = name.rsplit_once('/').map(|(_, city)| city.replace('_', " "));
        let own = city.into_iter().flat_map(|city| [name.to_owned(), format!("{city} time")]);
        all.extend(own.map(|phrase| tokens::split(&phrase)).chain(split(phrases)).map(|it| (it, Zone::Listed(at))));
    }
    all.sort_by_key(|(phrase, _)| std::cmp::Reverse(phrase.len()));
    all
});
static LEADS: LazyLock<Vec<Vec<Token>>> =
    LazyLock::new(|| lines().filter(|(name, _)| *name == PAGE).flat_map(|(_, phrases)| split(phrases)).collect());

fn lines() -> impl Iterator<Item = (&'static str, &'static str)> {
    DATA.lines().filter(|line| !line.starts_with('#')).filter_map(|line| line.split_once(':'))
}

fn split(phrases: &str) -> impl Iterator<Item = Vec<Token>> {
    phrases.split(',').map(tokens::split).filter(|phrase| !phrase.is_empty())
}

/// French "et" and German "ist" are no zones, so a phrase's capitals must be there.
fn begins_with(tokens: &[Token], phrase: &[Token]) -> bool {
    let fits = |(own, token): (&Token, &Token)| {
        own.text == token.text && (token.capital || !own.capital) && (token.all_capitals || !own.all_capitals)
    };
    phrase.len() <= tokens.len() && phrase.iter().zip(tokens).all(fits)
}

impl Zone {
    /// The zone that the words after a time begin with. In a timestamp, `-05:00` is an offset and not the end of a span.
    pub fn after_time(tokens: &[Token], is_timestamp: bool) -> Option<Self> {
        let tokens = match tokens {
            [dot, fraction, rest @ ..] if is_timestamp && dot.is(".") && fraction.number.is_some() => rest,
            _ => tokens,
        };
        match tokens {
            [zulu, ..] if zulu.is("z") && !zulu.spaced => Some(Self::Offset(0)),
            [sign, hours, rest @ ..] if hours.number.is_some() && !hours.spaced && (is_timestamp || sign.is("+")) => {
                let has_minutes = hours.text.len() == 4 || rest.first().is_some_and(|t| t.is(":"));
                offset(tokens).filter(|_| has_minutes || is_timestamp)
            }
            _ => {
                let is_aside = |t: &&Token| ["(", "[", ".", ","].contains(&t.text.as_str());
                let words = &tokens[tokens.iter().take(2).take_while(is_aside).count()..];
                Self::opening(words).or_else(|| Self::unlisted(words))
            }
        }
    }

    /// The zone of a sentence such as "All times are Eastern".
    pub fn of_page(tokens: &[Token]) -> Option<Self> {
        (0..tokens.len()).find_map(|at| {
            let after = at + LEADS.iter().find(|lead| begins_with(&tokens[at..], lead))?.len();
            let mut sentence = (after..tokens.len()).take(REACH).take_while(|&at| !tokens[at].is("."));
            sentence.find_map(|at| Self::opening(&tokens[at..]))
        })
    }

    fn opening(tokens: &[Token]) -> Option<Self> {
        let (name, rest) = tokens.split_first()?;
        if let Some(offset) = offset(rest).filter(|_| name.is("utc") || name.is("gmt")) {
            return Some(offset);
        }
        let (phrase, zone) = PHRASES.iter().find(|(phrase, _)| begins_with(tokens, phrase))?;
        // "Central Hall" is where the exam is held.
        let is_adjective = phrase.len() == 1 && phrase[0].capital && !phrase[0].all_capitals;
        let is_of_time = |t: &Token| ["time", "timezone", "standard", "daylight"].contains(&t.text.as_str());
        let is_place = rest.first().is_some_and(|t| t.capital && t.is_content() && !is_of_time(t));
        (!(is_adjective && is_place)).then_some(*zone)
    }

    /// An abbreviation that is shaped like a zone's, such as `UZT`. A room has its number after it, and a sentence in
    /// capitals its next word.
    fn unlisted(tokens: &[Token]) -> Option<Self> {
        let (name, rest) = tokens.split_first()?;
        let is_shaped =
            name.word && name.all_capitals && (3..=4).contains(&name.text.len()) && name.text.ends_with('t');
        let goes_on = rest.first().is_some_and(|next| next.number.is_some() || (next.word && next.capital));
        lines().position(|(zone, _)| zone == UNLISTED).filter(|_| is_shaped && !goes_on).map(Self::Listed)
    }

    /// Its name, as [`When::zone`](crate::when::When::zone) stores it.
    pub fn name(self) -> Option<String> {
        match self {
            Self::Listed(at) => lines().nth(at).map(|(name, _)| name.to_owned()),
            Self::Offset(0) => Some("UTC".to_owned()),
            Self::Offset(east) => {
                let sign = if east < 0 { '-' } else { '+' };
                let (hours, minutes) = (east.abs() / 60, east.abs() % 60);
                Some(if minutes == 0 { format!("UTC{sign}{hours}") } else { format!("UTC{sign}{hours}:{minutes:02}") })
            }
        }
    }
}

/// `+2`, `-05`, `+5:30`, `+0530` or `+5.5`.
fn offset(tokens: &[Token]) -> Option<Zone> {
    let [sign, number, rest @ ..] = tokens else { return None };
    // "UTC - 5 points" has a dash, and no sign.
    let is_minus = (sign.is("-") || sign.is("\u{2212}")) && !(sign.spaced && number.spaced);
    let value = number.number.filter(|_| is_minus || sign.is("+"))?;
    let (hours, minutes) = match rest {
        _ if number.text.len() > 2 => (value / 100, value % 100),
        [mark, part, ..] if (mark.is(":") || mark.is(".")) && !part.spaced => match part.text.as_str() {
            "5" | "50" if mark.is(".") => (value, 30),
            "75" => (value, 45),
            _ => (value, part.number.unwrap_or(0)),
        },
        _ => (value, 0),
    };
    let east = (hours <= 14 && [0, 30, 45].contains(&minutes)).then(|| hours * 60 + minutes)?;
    Some(Zone::Offset(if is_minus { -east } else { east }))
}
