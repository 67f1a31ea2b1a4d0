//! The rules for deadlines and exam dates, as small courses and what is found in them.

mod data;
mod formats;
mod implied;
mod languages;
mod not_deadlines;
mod prose;
mod robustness;
mod settling;
mod tables;
mod times;
mod titles;

use lectern_course::dates::{Dated, Dates};
use lectern_course::{CourseFile, Evidence};

/// A course last committed to on 20 February 2025, a Thursday.
fn course(name: &str, files: &[(&str, &str)]) -> Dates {
    let sources: Vec<_> = files.iter().map(|&(path, text)| CourseFile { path, text }).collect();
    crate::find(
        &sources,
        Evidence { name, committed: Some(jiff::civil::date(2025, 2, 20)), written: None, first_week: None },
    )
}

fn page(text: &str) -> Dates {
    course("algorithms", &[("page.md", text)])
}

/// Such as `2025-03-03 17:00, exam 2025-05-20`.
fn summary(dates: &Dates) -> String {
    let when = |dated: &Dated| format!("{} {}", dated.date, dated.time.as_deref().unwrap_or("")).trim().to_owned();
    let exams = dates.exams.iter().map(|exam| format!("exam {}", when(exam)));
    dates.deadlines.iter().map(when).chain(exams).collect::<Vec<_>>().join(", ")
}

/// One test for each `name: page => summary`.
macro_rules! cases {
    ($($name:ident: $text:expr => $expected:expr,)*) => {
        $(#[test]
        fn $name() {
            assert_eq!($crate::dates::summary(&$crate::dates::page($text)), $expected);
        })*
    };
}
use cases;
