//! Notebooks that are not valid JSON: merged, edited by hand or cut short.

use regex::regex;
use serde_json::{Map, Value};

const DEEPEST: usize = 64;

/// The two versions in a file that has git's conflict markers.
pub fn conflict_sides(json: &str) -> Option<[String; 2]> {
    if !json.starts_with("<<<<<<<") && !json.contains("\n<<<<<<<") {
        return None;
    }
    let mut sides = [String::new(), String::new()];
    let mut belongs = [true, true];
    for line in json.split_inclusive('\n') {
        match line.get(..7) {
            Some("<<<<<<<") => belongs = [true, false],
            Some("|||||||") => belongs = [false, false],
            Some("=======") => belongs = [false, true],
            Some(">>>>>>>") => belongs = [true, true],
            _ => sides.iter_mut().zip(belongs).filter(|(_, belongs)| *belongs).for_each(|(side, _)| *side += line),
        }
    }
    Some(sides)
}

/// Reads JSON by its strings and brackets alone, and closes whatever is open at the end.
pub fn salvage(json: &str) -> Value {
    // A string, a bracket or a bare word. Commas and colons, which edits get wrong, are passed over.
    let token = regex!(r#""(?:[^"\\\n]|\\.)*"?|[\[\]{}]|[A-Za-z0-9.+-]+"#);
    let mut tokens = token.find_iter(json).map(|token| token.as_str()).skip_while(|&token| token != "{");
    value(&mut tokens, 0).unwrap_or_default()
}

/// Reads one JSON value. `None` at a closing bracket.
fn value(tokens: &mut dyn Iterator<Item = &str>, depth: usize) -> Option<Value> {
    match tokens.next().filter(|_| depth < DEEPEST)? {
        "]" | "}" => None,
        "[" => Some(std::iter::from_fn(|| value(tokens, depth + 1)).collect()),
        "{" => {
            let member = || Some((value(tokens, depth + 1)?.as_str()?.to_owned(), value(tokens, depth + 1)?));
            Some(std::iter::from_fn(member).collect::<Map<_, _>>().into())
        }
        token => {
            let mended = || regex!(r"\\u[dD][89a-fA-F][0-9a-fA-F]{2}|[\x00-\x1f]").replace_all(token, " ");
            let parsed = serde_json::from_str(token).or_else(|_| serde_json::from_str(&mended()));
            Some(parsed.or_else(|_| serde_json::from_str(&format!("{}\"", mended()))).unwrap_or_default())
        }
    }
}
