//! Times Lectern beside its peers, and fails if a goal is missed. `make bench` runs it; docs/performance.md has the method.
//!
//!     lectern-bench FOLDER [PART]...
//!
//! The folder holds `source`, a checkout of a real repository, and `peers/bin`. `BENCH_BEFORE` may name an earlier
//! build of `lectern`, to compare indexing with.

mod canvas;
mod corpus;
mod course_files;
mod courses;
mod learner;
mod packers;
mod pdf;
mod program;
mod pulls;
mod report;
mod syncs;
mod tools;
mod turns;
mod typing;

use std::path::PathBuf;
use std::process::ExitCode;

use crate::corpus::Bench;
use crate::report::Report;

type Part = fn(&Bench, &mut Report);

/// Packing is first, while this process is small: Linux counts its peak as a child's own.
const PARTS: [(&str, Part); 11] = [
    ("pack", packers::pack),
    ("prompt", packers::prompt),
    ("follow-up", turns::follow_up),
    ("indexing", turns::indexing),
    ("tools", tools::run),
    ("first-pull", pulls::first),
    ("next-pull", pulls::next),
    ("typing", typing::run),
    ("courses", |bench, report| {
        syncs::run(bench, report);
        courses::run(report);
    }),
    ("learner", |_, report| learner::run(report)),
    ("canvas", |_, report| canvas::run(report)),
];

fn main() -> ExitCode {
    if let Some(done) = lectern_app::serve_extraction() {
        return done;
    }
    let mut arguments = std::env::args().skip(1);
    let (folder, chosen) = (arguments.next().map(PathBuf::from), arguments.collect::<Vec<_>>());
    let Some(folder) = folder.filter(|_| chosen.iter().all(|name| PARTS.iter().any(|part| part.0 == name))) else {
        eprintln!("Usage: lectern-bench FOLDER [{}]...", PARTS.map(|part| part.0).join("|"));
        return ExitCode::from(2);
    };
    let (bench, mut report) = (Bench::prepare(&folder), Report::start());
    for (name, part) in PARTS {
        if chosen.is_empty() || chosen.iter().any(|it| it == name) {
            part(&bench, &mut report);
        }
    }
    report.finish()
}
