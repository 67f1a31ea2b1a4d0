//! `lectern course`.

use lectern_app::App;
use lectern_types::{Result, counted};

use crate::args::CourseCommand;
use crate::output::{Output, table};

pub fn run(app: &App, command: CourseCommand, output: Output) -> Result<()> {
    let CourseCommand::Scan { folder } = command;
    let scan = app.scan_course(&folder)?;
    output.result(&scan, || {
        let (deadlines, exams) = (&scan.dates.deadlines, &scan.dates.exams);
        let all = deadlines.iter().map(|dated| ("due", dated)).chain(exams.iter().map(|dated| ("exam", dated)));
        let rows = all.map(|(kind, dated)| {
            let when = format!("{} {}", dated.date, dated.time.as_deref().unwrap_or(""));
            let source =
                format!("{}:{}{}", dated.path, dated.line, if dated.inferred { " (date inferred)" } else { "" });
            [when, kind.to_owned(), dated.title.clone(), source]
        });
        let mut rows: Vec<_> = rows.collect();
        rows.sort();
        let found = [(deadlines.len(), "deadline"), (exams.len(), "exam date"), (scan.docs.len(), "document")];
        let [deadlines, exams, documents] = found.map(|(number, noun)| counted(number, noun));
        format!("{}{deadlines} and {exams} in {documents}.", table(&rows))
    })
}
