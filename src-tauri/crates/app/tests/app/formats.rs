//! Data folders as each released format wrote them. They are never edited, and must always open whole.

use std::fs;
use std::path::Path;

use lectern_app::{App, Environment, Recovery, VaultState};
use serde_json::json;

use crate::Desk;
use crate::tutor::{QUORUMS, quiz_in};

fn copy(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        let to = to.join(entry.file_name());
        if entry.path().is_dir() {
            copy(&entry.path(), &to)
        } else {
            fs::write(to, fs::read(entry.path()).unwrap()).unwrap()
        }
    }
}

pub fn opened(format: &str) -> Desk {
    let mut desk = unopened(format);
    desk.restart();
    desk
}

fn unopened(format: &str) -> Desk {
    let desk = Desk { home: tempfile::tempdir().unwrap(), ..Desk::new() };
    copy(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats").join(format), desk.home.path());
    desk
}

#[test]
fn the_settings_and_secrets_of_format_6_open_whole() {
    let desk = opened("6-settings");
    let settings = desk.workspace().settings;
    assert_eq!((settings.limits.files, settings.unused_days, settings.host_keys.len()), (5000, 30, 1));
    assert_eq!((settings.models[0].window, settings.default_model), (9000, Some(settings.models[0].id.clone())));
    assert!(settings.providers[0].key.is_some() && settings.vault == VaultState::Locked);
    assert!(desk.app.courses.courses().unwrap().settings.model_summaries);

    let names: Vec<_> = settings.credentials.iter().map(|it| it.name.as_str()).collect();
    assert_eq!(names[..2], ["laptop", "course"]);
    desk.app.secrets.unlock_vault("format six passphrase".into()).unwrap();
    #[cfg(unix)]
    pull_with_the_stored_key(&desk, &settings.credentials[0].purpose);
}

#[cfg(unix)]
fn pull_with_the_stored_key(desk: &Desk, key: &lectern_types::SecretPurpose) {
    let lectern_types::SecretPurpose::SshKey { public, .. } = key else { panic!("not a key") };
    let ssh = lectern_test_servers::SshServer::serving(desk.git.root());
    ssh.authorize(public);
    desk.origin().commit(crate::LABS);
    desk.app.repos.trust_host(ssh.host(), None).unwrap();
    desk.app.repos.confirm_host_key(ssh.host(), ssh.fingerprint()).unwrap();
    desk.start(&ssh.url("course/labs"));
}

#[test]
fn a_secret_that_is_removed_does_not_live_on_in_the_backup_of_an_upgrade() {
    let desk = opened("6-settings");
    let backup = desk.home.path().join("lectern.format-6.backup.db");
    let held = || -> (i64, i64) {
        let sql = "SELECT (SELECT count(*) FROM secrets), (SELECT count(*) FROM settings WHERE key = 'vault')";
        rusqlite::Connection::open(&backup).unwrap().query_row(sql, [], |row| row.try_into()).unwrap()
    };
    let (secrets, _) = held();
    desk.app.secrets.remove_credential(desk.app.secrets.credentials().unwrap()[0].id).unwrap();
    assert_eq!(held(), (secrets - 1, 1));
    desk.app.secrets.reset_vault().unwrap();
    assert_eq!(held(), (0, 0));
}

#[test]
fn format_6_opens_whole() {
    let desk = opened("6");
    let course = desk.app.courses.course_by_id(desk.app.courses.id_of("DS300").unwrap()).unwrap();
    assert_eq!(
        (course.time_zone.as_str(), course.summary.as_str()),
        ("Europe/Oslo", "1/2 finished · working on Raft · active today")
    );
    let dates: Vec<_> =
        course.deadlines.iter().map(|it| (it.date.as_str(), it.corrected, it.dismissed, it.disputed)).collect();
    assert_eq!(
        dates,
        [("2027-01-20", true, false, false), ("2027-01-22", false, true, false), ("2027-02-05", false, false, true)]
    );
    let source = course.deadlines[2].sources[1].clone();
    let text = desk.app.courses.course_text(course.id, source.place.repo, source.place.path).unwrap();
    assert_eq!(text.rows[source.line - 1].text, "Deadline: 2027-02-12 23:59");
    assert_eq!(desk.app.courses.course_documents(course.id).unwrap().len(), 5);
    let nudge = desk.app.courses.courses().unwrap().inbox.remove(0);
    assert!(nudge.text.contains("→ Fri 12 Feb 2027") && !desk.app.courses.nudge_diff(nudge.id).unwrap().is_empty());

    let workspace = desk.workspace();
    assert_eq!((workspace.canvases.len(), workspace.settings.models.len()), (2, 1));
    let ([note], [chat, branch]) = (&workspace.notes[..], &workspace.chats[..]) else {
        panic!("not a note and two chats")
    };
    assert_eq!((note.text.as_str(), chat.instructions.as_str()), ("Start early.", "Be brief."));
    let chat = chat.node.id;
    assert_eq!(
        (branch.branched_from, desk.app.chats.drafts(chat).unwrap()[0].text.as_str()),
        (Some(chat), "And then?")
    );
    let [looked_up, quizzed] = &desk.app.chats.thread(chat).unwrap()[..] else { panic!("not two turns") };
    assert_eq!((looked_up.requests, looked_up.answer.as_str()), (2, "A report."));
    assert!(
        crate::last_request(&desk.app, looked_up.id).unwrap().messages.last().unwrap().text.contains("Push your code")
    );
    assert!(desk.app.learner.quiz(quiz_in(quizzed)).unwrap().unwrap().result.is_some());
    assert!(
        desk.app.chats.inspect_draft(chat, "Hello".into()).unwrap().messages[0]
            .text
            .contains(&format!("[missed] {QUORUMS}"))
    );
    assert!(
        json!(desk.app.chats.search_chats("report".to_owned()).unwrap())
            .to_string()
            .contains(&looked_up.id.to_string())
    );
}

#[test]
fn a_chat_that_was_deleted_in_format_6_comes_back_with_the_note_that_went_with_it() {
    for (note_went, notes) in [("2026-12-25T07:38:17.999999Z", 1), ("2026-12-24T07:38:18Z", 0)] {
        let mut desk = Desk { home: tempfile::tempdir().unwrap(), ..Desk::new() };
        copy(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats/6"), desk.home.path());
        let delete = "UPDATE nodes SET deleted_at = iif(kind = 'note', ?, '2026-12-25T07:38:18.000151335Z')";
        rusqlite::Connection::open(desk.home.path().join("lectern.db")).unwrap().execute(delete, [note_went]).unwrap();
        desk.restart();
        desk.app.canvas.restore_nodes(vec!["0f91557c-605c-4f1b-b7a9-22ce692497b1".parse().unwrap()]).unwrap();
        let workspace = desk.workspace();
        assert_eq!((workspace.chats.len(), workspace.notes.len(), workspace.edges.len()), (1, notes, notes));
    }
}

/// The node `labs` hid `lab3/`, and its course's copy `ds300-labs` let in only `*.md`, but not `lab1/`.
#[test]
fn a_course_and_the_node_that_it_was_forked_from_become_one_repository() {
    let mut desk = opened("6-forked");
    desk.app.canvas.open_canvas(desk.app.canvas.canvas_named("Term").unwrap().id).unwrap();
    for _ in 0..2 {
        let workspace = desk.workspace();
        let ([repo], [chat]) = (&workspace.repos[..], &workspace.chats[..]) else { panic!("not one of each") };
        assert!(repo.global && repo.node.is_some_and(|node| node.id == workspace.edges[0].source));
        assert_eq!(
            desk.app.courses.course_by_id(desk.app.courses.id_of("DS300").unwrap()).unwrap().repos[0].repo,
            repo.id
        );
        for message in ["@git:labs", "@git:ds300-labs"] {
            let files = desk.app.chats.inspect_draft(chat.node.id, message.into()).unwrap().manifest.files;
            assert_eq!(files.iter().map(|file| file.path.as_str()).collect::<Vec<_>>(), ["lab2/README.md"]);
        }
        let text = desk.app.chats.prompt("What is due in DS300?", None).unwrap().text;
        assert!(text.contains("Raft") && !text.contains("Clocks") && !text.contains("Paxos"), "{text}");
        assert_eq!(desk.app.courses.course_by_id(desk.app.courses.id_of("DS300").unwrap()).unwrap().deadlines.len(), 3);
        desk.restart();
    }
}

const OWN: &str = "770486f1-d84b-4417-b4ec-9126ce1e1b45";
const FORK: &str = "ce16490b-bb61-4d99-bad2-06609804a696";

/// A node and its fork, whose filters can only be joined by looking at the files. The fork's row says unpulled.
fn forked_with_two_filters() -> Desk {
    let desk = unopened("6-forked");
    let sql = format!(
        "UPDATE repos SET rules = 'lab2/', pulled = (SELECT pulled FROM repos WHERE id = '{FORK}') WHERE id = '{OWN}';
         UPDATE repos SET pulled = NULL, rules = '*.md' WHERE id = '{FORK}'"
    );
    rusqlite::Connection::open(desk.home.path().join("lectern.db")).unwrap().execute_batch(&sql).unwrap();
    desk
}

#[track_caller]
fn assert_filters_were_joined(app: &App) {
    assert_eq!(app.repos.global_repo("ds300-labs").unwrap().rules, "!*\n/lab2/README.md\n");
}

#[test]
fn processes_that_start_together_merge_a_fork_once() {
    for _ in 0..20 {
        let desk = forked_with_two_filters();
        let (home, clock, hub) = (desk.home.path(), &desk.clock, &desk.hub);
        fs::rename(home.join("repos").join(FORK), home.join("repos").join(OWN)).unwrap();
        // The tables are upgraded first, so that all come to the merge at once.
        lectern_store::Store::open(&home.join("lectern.db")).unwrap();
        std::thread::scope(|scope| {
            for _ in 0..6 {
                scope.spawn(|| assert_filters_were_joined(&crate::open(home, clock, hub, false)));
            }
        });
    }
}

#[test]
fn a_restored_backup_of_format_6_merges_a_fork_by_the_clone_as_it_is_now() {
    let desk = forked_with_two_filters();
    let home = desk.home.path();
    let label = json!({ "url": "http://127.0.0.1:34633/ds300/labs.git", "branch": "trunk" });
    fs::write(home.join("repos").join(FORK).join("label.json"), label.to_string()).unwrap();
    fs::rename(home.join("lectern.db"), home.join("lectern.format-6.backup.db")).unwrap();
    let environment = Environment { home: home.to_owned(), ..Environment::default() };
    assert_filters_were_joined(&App::recover(environment, Recovery::Backup).unwrap().0);
}
