//! Time zones, as they are written after a time.

use serde::{Deserialize, Serialize};

use super::tokens::Token;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Zone {
    /// Its place in [`REGIONS`].
    Region(usize),
    /// Hours east of UTC.
    Offset(i8),
}

/// Staff write "EST" all year round, so each stands for its region's clock. "CST" and "IST" have several meanings.
const REGIONS: [(&str, &[&str]); 9] = [
    ("America/New_York", &["et", "est", "edt", "eastern"]),
    ("America/Chicago", &["ct", "cdt"]),
    ("America/Denver", &["mt", "mdt"]),
    ("America/Los_Angeles", &["pt", "pst", "pdt", "pacific"]),
    ("Europe/London", &["gmt", "bst"]),
    ("Europe/Berlin", &["cet", "cest", "mez", "mesz"]),
    ("Europe/Helsinki", &["eet", "eest"]),
    ("Australia/Sydney", &["aest", "aedt"]),
    ("Australia/Perth", &["awst"]),
];

impl Zone {
    /// The zone that the words after a time begin with.
    pub fn opening(tokens: &[Token]) -> Option<Self> {
        let tokens = &tokens[tokens.iter().take(2).take_while(|t| t.is("(") || t.is(".")).count()..];
        // French "et" and "est" have no capital.
        let (name, rest) = tokens.split_first().filter(|(name, _)| name.capital)?;
        let is_universal = name.is("utc") || name.is("gmt");
        match rest {
            [sign, hours, more @ ..] if is_universal && !sign.spaced && (sign.is("+") || sign.is("-")) => {
                let is_whole = !matches!(more, [colon, minutes, ..] if colon.is(":") && minutes.number > Some(0));
                let hours = hours.small(0..=12).filter(|_| is_whole)?;
                Some(Self::Offset(if sign.is("+") { hours } else { -hours }))
            }
            _ if name.is("utc") => Some(Self::Offset(0)),
            _ if name.is("aoe") || name.is("anywhere") => Some(Self::Offset(-12)),
            [next, ..] if next.is("european") => None,
            _ => REGIONS.iter().position(|(_, words)| words.contains(&name.text.as_str())).map(Self::Region),
        }
    }

    /// In the IANA database, whose offsets count westwards.
    pub fn name(self) -> Option<String> {
        match self {
            Self::Region(at) => REGIONS.get(at).map(|&(name, _)| name.to_owned()),
            Self::Offset(0) => Some("UTC".to_owned()),
            Self::Offset(hours) => Some(format!("Etc/GMT{:+}", -hours)),
        }
    }
}
