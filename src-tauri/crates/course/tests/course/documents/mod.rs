//! A document's type, fields and summary, as the JSON that `course scan` prints.

mod assignment;
mod fields;
mod formats;
mod hidden;
mod languages;
mod properties;
mod summary;
mod types;

use lectern_course::CourseFile;
use lectern_course::dates::{Dated, Dates};
use lectern_course::documents::{Document, describe};
use serde_json::{Value, json};

/// A line, title, date and time.
type Stamp<'a> = (usize, &'a str, &'a str, Option<&'a str>);

/// The dates are given as both deadlines and exams.
fn read(path: &str, text: &str, stamps: &[Stamp<'_>]) -> Value {
    let dated = |&(line, title, date, time): &Stamp<'_>| Dated {
        path: path.to_owned(),
        line,
        title: title.to_owned(),
        date: date.parse().expect("an ISO date"),
        time: time.map(str::to_owned),
        zone: None,
        moved: false,
        inferred: false,
        derived: false,
        said: None,
        unnamed: false,
    };
    let all: Vec<_> = stamps.iter().map(dated).collect();
    json!(describe(
        path,
        &CourseFile { path, text }.tree(),
        &Dates { deadlines: all.clone(), exams: all, doubts: Vec::new() }
    ))
}

/// Each value of a field as `line: value`.
fn stated(document: &Value, key: &str) -> Vec<String> {
    let all = match &document["fields"][key] {
        Value::Null => &[][..],
        Value::Array(all) => all,
        one => std::slice::from_ref(one),
    };
    let shown = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    all.iter().map(|stated| format!("{}: {}", stated["line"], shown(&stated["value"]))).collect()
}

/// `name: path, text, key => [line: value, …];` is one test.
macro_rules! field_cases {
    ($($name:ident: $path:expr, $text:expr, $key:expr => [$($value:expr),*];)*) => {$(
        #[test]
        fn $name() {
            let expected: &[&str] = &[$($value),*];
            assert_eq!(crate::documents::stated(&crate::documents::read($path, $text, &[]), $key), expected);
        }
    )*};
}
use field_cases;

#[test]
fn one_value_is_an_object_and_several_are_a_list() {
    let text = "# Lab 1\n\nWeight: 5%\n\n## Requirements\n\n- Parse\n- Print\n";
    let fields = json!({
        "title": {"value": "Lab 1", "line": 1},
        "weight": {"value": "5%", "line": 3},
        "requirements": [{"value": "Parse", "line": 7}, {"value": "Print", "line": 8}],
    });
    let expected = json!({
        "path": "lab1.md", "title": "Lab 1", "type": "assignment", "fields": fields, "summary": "Weight: 5%.",
    });
    assert_eq!(read("lab1.md", text, &[]), expected);
    assert_eq!(json!(serde_json::from_value::<Document>(expected.clone()).unwrap()), expected);
}

#[test]
fn every_document_has_a_title() {
    for (path, text, title) in [
        ("a.md", "---\ntitle: Owls\n---\n# Mice", "Owls"),
        ("a.md", "# Lab 2: `malloc`", "Lab 2: malloc"),
        ("owl_count/README.md", "## Introduction", "owl count"),
        ("lab-2.md", "---\ntitle: \"{{ page.name }}\"\n---", "lab 2"),
        ("_.md", "", "Untitled"),
    ] {
        assert_eq!(read(path, text, &[])["title"], title);
    }
}
