//! Syncing a whole course, beside extracting the text of its files.

use lectern_app::Watch;
use lectern_test_servers::{GitServer, Origin};
use serde_json::Value;

use crate::corpus::Bench;
use crate::course_files::files;
use crate::program::Lectern;
use crate::report::{Figure, Report, median};

const SYNC: [&str; 4] = ["course", "sync", "--as-of", "2027-01-04T12:00:00Z"];
const COMMITS: usize = 9;

pub fn run(bench: &Bench, report: &mut Report) {
    let [few, tenfold] = [(1, 7), (10, 3)].map(|(scale, runs)| {
        let server = GitServer::start();
        let (origin, files) = (server.repo("r"), files(&bench.real, scale));
        origin.commit(&files.iter().map(|(path, bytes)| (path.as_str(), bytes)).collect::<Vec<_>>());
        let both = |_| (tracking(&server).run(&SYNC).time, extraction(&server));
        let (ours, theirs): (Vec<_>, Vec<_>) = (0..runs).map(both).unzip();
        let first = median(ours);
        let what = format!("First `course sync`, {} documents", files.len());
        report.ratio(&what, first, ("extracting their text", median(theirs)), 1.3);

        let lectern = tracking(&server);
        lectern.run(&SYNC);
        assert_eq!(documents(&lectern), files.len(), "every file is one of the course's documents");
        [first, after_commits(&lectern, &origin, report)]
    });
    for ((what, few), tenfold) in ["The first sync", "The sync after a commit"].into_iter().zip(few).zip(tenfold) {
        report.ratio(&format!("{what}, ten times the documents"), tenfold, ("itself", few), 12.0);
    }
}

/// With the repository pulled, and none of its files read.
fn tracking(server: &GitServer) -> Lectern {
    let lectern = Lectern::new().cloning(server);
    lectern.run(&["course", "add", "C", "--repo", "r", "--role", "assignments"]);
    lectern
}

/// Of the commands that extract every file's text, this does the least besides: it counts the tokens.
fn extraction(server: &GitServer) -> Figure {
    Lectern::new().cloning(server).run(&["repo", "files", "r"]).time
}

fn documents(lectern: &Lectern) -> usize {
    let listed = lectern.command(&["course", "documents", "C", "--json"]).output().expect("the course's documents");
    serde_json::from_slice::<Vec<Value>>(&listed.stdout).expect("a list").len()
}

/// The median time of a sync after a commit that edits one lab's page.
fn after_commits(lectern: &Lectern, origin: &Origin, report: &mut Report) -> Figure {
    let commit = |lab: usize| {
        let path = format!("labs/lab{lab}/README.md");
        let page = std::fs::read_to_string(origin.path().join(&path)).expect("a lab's page");
        origin.commit(&[(path.as_str(), page + "Your report must also explain how you tested the code.\n")]);
    };
    let timed = |lab| {
        commit(lab);
        lectern.run(&SYNC).time
    };
    let taken = median((1..=COMMITS).map(timed));
    report.figure("… after a one-file commit", taken);
    commit(COMMITS + 1);
    let app = lectern.open();
    let parsed = app.tracking.sync_courses(Watch::default(), |_| false).expect("a sync");
    report.at_most("… parsed for it", Figure::Count(parsed, "file"), Figure::Count(1, "file"));
    report.at_most(
        "… reads of the clone for it",
        Figure::Count(app.repos.files_read(), "read"),
        Figure::Count(1, "read"),
    );
    taken
}
