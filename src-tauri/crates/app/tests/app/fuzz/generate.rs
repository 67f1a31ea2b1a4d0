//! Makes texts that are nearly right, since random characters never get past a parser's first check.

use fastrand::Rng;
use serde_json::{Value, json};

/// Several bytes long, of another length in the other case, unseen, or a space, a digit or a quote by some rules only.
const ODD: &[&str] = &[
    "é",
    "e\u{301}",
    "\u{301}",
    "İ",
    "ı",
    "ß",
    "ẞ",
    "ŉ",
    "ǅ",
    "Ⱥ",
    "\u{212a}",
    "ﬁ",
    "Σ",
    "語",
    "𝒳",
    "👩‍🎓",
    "٣",
    "²",
    "Ⅷ",
    "\0",
    "\x1b",
    "\x7f",
    "\u{85}",
    "\u{a0}",
    "\u{ad}",
    "\u{200b}",
    "\u{2028}",
    "\u{202e}",
    "\u{3000}",
    "\u{feff}",
    "\u{fffd}",
    "\r",
    "\r\n",
    "\n",
    "\n\n",
    "\t",
    " ",
    "\\",
    "“",
    "”",
    "’",
    "—",
    "…",
    "。",
    "／",
];
/// At the edges of the calendar and of each integer type.
const NUMBERS: &[&str] = &[
    "0",
    "00",
    "1",
    "12",
    "13",
    "24",
    "29",
    "31",
    "32",
    "60",
    "127",
    "128",
    "256",
    "9999",
    "32767",
    "32768",
    "65536",
    "4294967295",
    "4294967296",
    "9223372036854775807",
    "18446744073709551615",
    "18446744073709551616",
    "-1",
    "1e308",
];
/// Enough for work that grows with the square of the length to stand out.
const INFLATED: usize = 30_000;

pub fn pick<'a, T>(rng: &mut Rng, among: &'a [T]) -> &'a T {
    &among[rng.usize(..among.len())]
}

/// What one parser reads.
#[derive(Clone, Copy)]
pub struct Language<'a> {
    /// Whole inputs, as they really occur.
    pub seeds: &'a [&'a str],
    /// Its words and marks.
    pub pieces: &'a [&'a str],
}

impl Language<'_> {
    /// A run of pieces, or a seed with a few changes.
    pub fn text(self, rng: &mut Rng) -> String {
        if self.seeds.is_empty() || rng.usize(..4) == 0 {
            let (count, gap) = (rng.usize(1..30), if rng.bool() { "" } else { " " });
            return (0..count).flat_map(|_| [self.piece(rng), if rng.bool() { gap } else { "" }]).collect();
        }
        let seed = *pick(rng, self.seeds);
        (0..rng.usize(1..6)).fold(seed.to_owned(), |text, _| self.changed(rng, &text))
    }

    fn piece(&self, rng: &mut Rng) -> &str {
        match rng.usize(..10) {
            0 => pick::<&str>(rng, ODD),
            1 => pick::<&str>(rng, NUMBERS),
            _ => pick::<&str>(rng, self.pieces),
        }
    }

    fn changed(self, rng: &mut Rng, text: &str) -> String {
        let (before, stretch, after) = cut(rng, text);
        let middle = match rng.usize(..12) {
            0 => String::new(),
            1 => return before.to_owned(),
            2 => stretch.repeat(rng.usize(2..5)),
            3 => stretch.to_uppercase(),
            4 => (*pick(rng, ODD)).to_owned() + stretch,
            5 | 6 => {
                let other = *pick(rng, self.seeds);
                cut(rng, other).1.to_owned() + stretch
            }
            7 => {
                let number = before.len() + text[before.len()..].find(|c: char| c.is_ascii_digit()).unwrap_or(0);
                let rest = text[number..].trim_start_matches(|c: char| c.is_ascii_digit());
                return [&text[..number], *pick(rng, NUMBERS), rest].concat();
            }
            8 if rng.usize(..25) == 0 && text.len() < INFLATED => {
                let (open, close) = (if rng.bool() { stretch } else { self.piece(rng) }, self.piece(rng));
                let close = if rng.bool() { close } else { "" };
                let times = INFLATED / (open.len() + close.len()).max(1);
                open.repeat(times) + &close.repeat(times)
            }
            8 | 9 => self.piece(rng).to_owned(),
            _ => self.piece(rng).to_owned() + stretch,
        };
        [before, &middle, after].concat()
    }

    /// One of the documents with a few values changed, so that it is still JSON. Now and then it is damaged too.
    pub fn json(self, rng: &mut Rng, documents: &[Value]) -> String {
        let mut document = pick(rng, documents).clone();
        for _ in 0..rng.usize(1..4) {
            let donor = somewhere(rng, &mut document).clone();
            self.change_value(rng, &mut document, donor);
        }
        let text = document.to_string();
        if rng.usize(..6) == 0 { self.changed(rng, &text) } else { text }
    }

    fn change_value(self, rng: &mut Rng, document: &mut Value, donor: Value) {
        let value = somewhere(rng, document);
        match (rng.usize(..8), &mut *value) {
            (0, _) => *value = donor,
            (1, _) => {
                *value = pick(rng, &[json!(null), json!([]), json!({}), json!(""), json!(true), json!([[0]])]).clone()
            }
            (2..=4, Value::String(text)) => *text = self.changed(rng, text),
            (_, Value::String(text)) => *text = self.text(rng),
            (2..=5, Value::Array(items)) if !items.is_empty() => {
                let item = pick(rng, items).clone();
                items.insert(rng.usize(..=items.len()), item);
            }
            (_, Value::Array(items)) => rng.shuffle(items),
            (_, Value::Object(fields)) => fields.retain(|_, _| rng.usize(..5) > 0),
            (_, Value::Bool(flag)) => *flag = !*flag,
            _ => *value = serde_json::from_str(pick::<&str>(rng, NUMBERS)).unwrap_or(json!(-0.5)),
        }
    }
}

/// The text in three, with a short stretch in the middle.
fn cut<'a>(rng: &mut Rng, text: &'a str) -> (&'a str, &'a str, &'a str) {
    let (before, rest) = text.split_at(text.floor_char_boundary(rng.usize(..=text.len())));
    let longest = *pick(rng, &[2, 8, 60]);
    let (stretch, after) = rest.split_at(rest.ceil_char_boundary(rng.usize(..=longest)));
    (before, stretch, after)
}

/// A value within another, most often one that holds no further ones.
fn somewhere<'a>(rng: &mut Rng, value: &'a mut Value) -> &'a mut Value {
    let count = value.as_array().map(Vec::len).or(value.as_object().map(|fields| fields.len())).unwrap_or(0);
    if count == 0 || rng.usize(..10) == 0 {
        return value;
    }
    let at = rng.usize(..count);
    let inner = match value {
        Value::Array(items) => items.get_mut(at),
        other => other.as_object_mut().and_then(|fields| fields.values_mut().nth(at)),
    };
    somewhere(rng, inner.unwrap())
}

/// The words of a list that is written with a space between them.
pub fn words(list: &str) -> Vec<&str> {
    list.split(' ').collect()
}
