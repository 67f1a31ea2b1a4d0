//! What starts work in the background, and what stops it.

use std::thread;
use std::time::Duration;

use lectern_app::{CourseRole, Event, Membership, Point, RepoEdit, Watch};
use lectern_test_servers::{Fault, HubFault};
use lectern_types::{Code, SearchModel};

use crate::{Desk, LABS, listen, open};

const PATIENCE: Duration = Duration::from_secs(120);

#[test]
fn a_pull_is_followed_by_its_count_though_nobody_listens() {
    let desk = Desk::new();
    desk.origin().commit(LABS);
    let app = open(desk.home.path(), &desk.clock, &desk.hub, true);

    app.repos.add_global_repo(desk.git.url("course/labs"), None).unwrap();

    assert!(app.wait_until_idle(PATIENCE));
    assert!(app.repos.global_repo("labs").unwrap().totals.is_some());
}

#[test]
fn building_a_view_reads_no_file() {
    let desk = Desk::new();
    desk.origin().commit(LABS);
    let app = desk.another_process();
    let _events = listen(&app);

    app.canvas.start(desk.git.url("course/labs"), Point::default()).unwrap();

    assert!(app.wait_until_idle(PATIENCE));
    assert_eq!(app.repos.files_read(), 0);
}

#[test]
fn a_repository_is_counted_after_a_refused_change_and_again_when_it_is_restored() {
    let desk = Desk::new();
    desk.origin().commit(LABS);
    let url = desk.git.url("course/labs");
    desk.app.repos.add_pulled_repo(&url, Some("global"), None, Watch::default()).unwrap();
    let (repo, _) = desk.start(&url);
    let counted_files = || {
        desk.settle();
        desk.repo(repo).totals.unwrap().files
    };

    desk.edit(repo, RepoEdit::Rules("src/".to_owned()));
    let membership = Membership { code: "!!!".to_owned(), role: CourseRole::Assignments, label: None };
    assert_eq!(desk.app.tracking.track_repo(repo, membership, Vec::new()).unwrap_err().code, Code::InvalidInput);
    desk.settle();
    let node = desk.repo(repo).node.unwrap().id;
    assert_eq!(counted_files(), 2);

    desk.app.canvas.delete_nodes(vec![node]).unwrap();
    desk.app.canvas.undo().unwrap();
    assert_eq!(counted_files(), 2);
}

#[test]
fn closing_stops_a_download_and_a_sync_that_would_never_end() {
    let desk = Desk::new();
    desk.origin().commit(LABS);
    desk.git.set_fault(Fault::Silent);
    desk.hub.set_fault(HubFault::Hold);
    let membership = Membership { code: "DS300".to_owned(), role: CourseRole::Assignments, label: None };
    desk.app.tracking.track_url(desk.git.url("course/labs"), membership).unwrap();
    let app = desk.app.clone();
    let install = thread::spawn(move || app.repos.install_search_model(SearchModel::English, Watch::default()));
    desk.wait(|event| match event {
        Event::Workspace { workspace } => workspace.settings.search.installing.filter(|it| it.done > 0),
        _ => None,
    });

    desk.app.shut_down();

    assert_eq!(install.join().unwrap().unwrap_err().code, Code::Cancelled);
    desk.settle();
    let course = &desk.app.courses.courses().unwrap().courses[0];
    assert_eq!((course.syncing, &course.synced_at, &course.repos[0].error), (false, &None, &None));
}
