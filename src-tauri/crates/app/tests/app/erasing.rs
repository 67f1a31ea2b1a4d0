//! What is erased is nowhere in the data folder, and what is not stays whole.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use lectern_app::{ChatEdit, CourseRole, Membership, NoteEdit, Point, Watch};
use lectern_store::Store;
use lectern_test_servers::Reply;
use lectern_types::{Code, NodeId, TurnId};
use rusqlite::Connection;
use serde_json::json;

use crate::formats::opened;
use crate::tutor::{QUORUMS, quiz};
use crate::{DAY, Desk};

fn databases(desk: &Desk) -> Vec<PathBuf> {
    let backups = desk.app.repos.storage().unwrap().backups.into_iter().map(|backup| backup.path.into());
    backups.chain([desk.home.path().join("lectern.db")]).collect()
}

/// Whether the word is in any file's bytes, or in any compressed text of any database.
fn is_stored(desk: &Desk, word: &str) -> bool {
    // In another process, since closing a database's file in this one would drop SQLite's locks.
    let in_bytes = Command::new("grep").args(["-r", "-q", "-a", "-i", "-F", word]).arg(desk.home.path()).status();
    in_bytes.unwrap().success() || databases(desk).iter().any(|database| holds_text(database, word))
}

fn holds_text(database: &Path, word: &str) -> bool {
    let database = Connection::open(database).unwrap();
    let mut texts = database.prepare("SELECT zstd FROM texts").unwrap();
    let texts: Vec<Vec<u8>> = texts.query_map([], |row| row.get(0)).unwrap().map(Result::unwrap).collect();
    texts.iter().any(|text| String::from_utf8(zstd::decode_all(&text[..]).unwrap()).unwrap().contains(word))
}

#[track_caller]
fn assert_stored(desk: &Desk, words: &[&str], expected: bool) {
    let wrong: Vec<_> = words.iter().filter(|word| is_stored(desk, word) != expected).collect();
    assert!(wrong.is_empty(), "{wrong:?} should {}be stored", if expected { "" } else { "not " });
    databases(desk).iter().for_each(|database| assert_sound(database));
}

fn assert_sound(path: &Path) {
    let database = Connection::open(path).unwrap();
    let verdict: String = database.query_row("PRAGMA integrity_check", [], |row| row.get(0)).unwrap();
    let dangling = database.prepare("PRAGMA foreign_key_check").unwrap().exists([]).unwrap();
    assert_eq!((verdict.as_str(), dangling), ("ok", false), "{}", path.display());
}

fn erase(desk: &Desk, node: NodeId) {
    desk.app.canvas.delete_nodes(vec![node]).unwrap();
    desk.app.canvas.erase(desk.workspace().canvas, Some(node)).unwrap();
}

fn talk(desk: &Desk, chat: NodeId, message: &str, answer: &str) -> TurnId {
    desk.model.push(Reply::text(answer));
    desk.ask(chat, message).id
}

#[test]
fn an_erased_chat_leaves_no_word_in_the_database_or_its_backups() {
    let desk = Desk::new();
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("diary.md"), "xfilewords\n").unwrap();
    fs::write(folder.path().join("both.md"), "xsharedfile\n").unwrap();
    let (repo, chat) = desk.start(folder.path().to_str().unwrap());
    desk.edit(repo, lectern_app::RepoEdit::Mode(lectern_types::Mode::MentionsOnly));
    let alias = desk.repo(repo).alias;
    let other = desk.app.canvas.copy_nodes(vec![chat], Point::default()).unwrap()[0];
    let kept = talk(&desk, other, &format!("xothers @git:{alias}:both.md"), "Fine.");

    desk.app.chats.edit_chat(chat, ChatEdit::Title("xtitle".to_owned())).unwrap();
    desk.app.chats.edit_chat(chat, ChatEdit::Instructions("xinstructions".to_owned())).unwrap();
    talk(&desk, chat, &format!("xquestion @git:{alias}:diary.md @git:{alias}:both.md"), &"xanswer ".repeat(2000));
    desk.app.back_up().unwrap().unwrap();
    desk.app.learner.set_tutor(chat, true).unwrap();
    let mut asked = quiz(QUORUMS);
    (asked["question"], asked["correct"]) = (json!("xquizzed?"), json!("xpicked"));
    desk.pick(&desk.quizzed(chat, "Test me", asked), Some("xpicked"));
    desk.app.chats.copy_prompt(chat, "xcopied".into()).unwrap();
    desk.app.chats.save_drafts(chat, vec!["xdraft".into()]).unwrap();
    desk.app.back_up().unwrap().unwrap();
    let words = ["xtitle", "xinstructions", "xquestion", "xanswer", "xquizzed", "xpicked", "xcopied", "xdraft"];
    assert_stored(&desk, &words, true);
    let sent = |word| databases(&desk).iter().filter(|database| holds_text(database, word)).count();
    assert_eq!((sent("xfilewords"), sent("xsharedfile")), (3, 3));

    assert_eq!(desk.app.canvas.erase(desk.workspace().canvas, Some(chat)).unwrap_err().code, Code::InvalidInput);
    assert_stored(&desk, &["xquestion"], true);
    erase(&desk, chat);

    assert_stored(&desk, &words, false);
    // The file is still its repository's, whose words the cache holds.
    assert_eq!((sent("xfilewords"), sent("xsharedfile")), (0, 3));
    assert!(desk.app.canvas.deleted().unwrap().is_empty());
    assert!(json!(crate::last_request(&desk.app, kept).unwrap()).to_string().contains("xsharedfile"));
    assert_eq!(desk.app.chats.search_chats("xothers".to_owned()).unwrap().hits.len(), 1);
    assert_eq!(desk.app.learner.ledger().unwrap().events.len(), 1);
    while !desk.app.canvas.undo().unwrap().touched.is_empty() {}
    while !desk.app.canvas.redo().unwrap().touched.is_empty() {}
    assert_eq!(desk.workspace().chats.len(), 1);

    desk.app.learner.erase_ledger().unwrap();
    assert_stored(&desk, &[QUORUMS], false);
}

#[test]
fn a_chat_that_holds_only_a_discarded_prompt_is_listed_to_be_erased() {
    let (desk, _, chat) = Desk::with_labs();
    desk.app.chats.discard_turn(chat, desk.copy(chat, "xdiscarded")).unwrap();
    desk.app.canvas.delete_nodes(vec![chat]).unwrap();
    assert_stored(&desk, &["xdiscarded"], true);
    let listed = desk.app.canvas.deleted().unwrap().remove(0);
    desk.app.canvas.erase(listed.canvas.id, listed.chat).unwrap();
    assert_stored(&desk, &["xdiscarded"], false);
}

#[test]
fn branches_stay_whole_and_the_last_takes_the_shared_turns_with_it() {
    let (desk, _, chat) = Desk::with_labs();
    let first = talk(&desk, chat, "xfirst @git:labs:src/raft.go", "One.");
    desk.app.learner.set_tutor(chat, true).unwrap();
    let quizzed = desk.quizzed(chat, "xsecond", quiz(QUORUMS));
    let second = desk.app.chats.thread(chat).unwrap()[1].id;
    talk(&desk, chat, "xthird", "Three.");
    let [early, late] = [first, second].map(|turn| desk.app.chats.branch(chat, turn, None).unwrap());
    desk.app.back_up().unwrap();
    let shown = |chat| {
        json!([desk.app.chats.outline(chat).unwrap()]).to_string()
            + &json!(crate::last_request(&desk.app, first).unwrap()).to_string()
    };
    let before = [early, late].map(shown);

    erase(&desk, chat);
    assert_stored(&desk, &["xthird"], false);
    assert_eq!([early, late].map(shown), before);
    assert!(desk.app.canvas.deleted().unwrap().is_empty());
    desk.pick(&quizzed, Some("No"));
    assert_eq!(desk.app.chats.search_chats("xsecond".to_owned()).unwrap().hits.len(), 1);
    talk(&desk, early, "And then?", "Four.");
    assert!(desk.last_sent().contains("xfirst") && !desk.last_sent().contains("xsecond"));

    erase(&desk, late);
    assert_stored(&desk, &["xsecond"], false);
    assert_eq!(desk.app.chats.thread(early).unwrap().len(), 2);
    erase(&desk, early);
    assert_stored(&desk, &["xfirst", "Can two halves"], false);
}

#[test]
fn an_erased_note_is_gone_from_the_undo_steps_and_its_neighbour_comes_back() {
    let desk = Desk::new();
    let [note, neighbour] =
        ["xearlier", "Stays"].map(|text| desk.app.canvas.add_note_node(Point::default(), text.to_owned()).unwrap());
    desk.app.canvas.edit_note(note, NoteEdit::Text("xlater".to_owned())).unwrap();
    desk.app.canvas.delete_nodes(vec![note, neighbour]).unwrap();
    desk.app.back_up().unwrap();
    desk.app.canvas.erase(desk.workspace().canvas, Some(note)).unwrap();
    assert_stored(&desk, &["xearlier", "xlater"], false);
    assert_eq!(desk.app.canvas.undo().unwrap().touched, [neighbour]);
}

#[test]
fn a_note_that_was_emptied_before_it_was_deleted_is_listed_for_erasing() {
    let desk = Desk::new();
    let [emptied, blank] =
        ["xearlier", ""].map(|text| desk.app.canvas.add_note_node(Point::default(), text.to_owned()).unwrap());
    desk.app.canvas.edit_note(emptied, NoteEdit::Text(String::new())).unwrap();
    desk.app.canvas.delete_nodes(vec![emptied, blank]).unwrap();
    assert_eq!(desk.app.canvas.deleted().unwrap().iter().map(|it| it.note).collect::<Vec<_>>(), [Some(emptied)]);
}

#[test]
fn a_chat_is_restored_without_the_note_that_was_erased_meanwhile() {
    let (desk, _, chat) = Desk::with_labs();
    let note = desk.app.canvas.add_note_node(Point::default(), "xnote".to_owned()).unwrap();
    desk.app.canvas.attach(note, chat).unwrap();
    desk.app.canvas.delete_nodes(vec![chat]).unwrap();
    erase(&desk, note);
    desk.app.canvas.restore_nodes(vec![chat]).unwrap();
    assert_eq!(desk.workspace().edges.len(), 1);
    assert_stored(&desk, &["xnote"], false);
}

#[test]
fn an_erased_canvas_leaves_its_duplicate_and_its_course_whole() {
    let (desk, repo, chat) = Desk::with_labs();
    let membership = Membership { code: "DS300".to_owned(), role: CourseRole::Assignments, label: None };
    let course = desk.tie(repo, membership).unwrap();
    talk(&desk, chat, "xshared", "One.");
    let canvas = desk.workspace().canvas;
    let copy = desk.app.canvas.duplicate_canvas(canvas).unwrap();
    desk.app.canvas.open_canvas(canvas).unwrap();
    desk.app.canvas.rename_canvas(canvas, "xcanvas".to_owned()).unwrap();
    talk(&desk, chat, "xown", "Two.");
    desk.app
        .canvas
        .delete_nodes(vec![desk.app.canvas.add_note_node(Point::default(), "xnote".to_owned()).unwrap()])
        .unwrap();
    desk.app.back_up().unwrap();

    desk.app.canvas.delete_canvas(canvas).unwrap();
    desk.app.canvas.erase(canvas, None).unwrap();

    assert_stored(&desk, &["xcanvas", "xown", "xnote"], false);
    assert!(desk.app.canvas.deleted().unwrap().is_empty());
    let now = desk.workspace();
    assert_eq!((now.canvas, desk.app.chats.thread(now.chats[0].node.id).unwrap().len()), (copy, 1));
    let member = desk.app.courses.course_by_id(course).unwrap().repos[0].repo;
    assert!(desk.app.repos.pull(member, Watch::default()).is_ok());
    for database in databases(&desk) {
        assert!(Store::open(&database).unwrap().read(|tx| tx.repo(member)).is_ok());
    }
}

#[test]
fn a_chat_is_erased_from_the_backups_of_older_formats() {
    let desk = opened("6");
    assert!(desk.home.path().join("lectern.format-6.backup.db").exists());
    assert_stored(&desk, &["And then?"], true);
    erase(&desk, desk.workspace().chats[0].node.id);
    assert_stored(&desk, &["And then?"], false);

    let desk = opened("6");
    let canvas = desk.workspace().canvas;
    desk.app.canvas.delete_canvas(canvas).unwrap();
    desk.app.canvas.erase(canvas, None).unwrap();
    assert_stored(&desk, &["Start early.", "Be brief.", "And then?"], false);
}

#[test]
fn a_damaged_backup_goes_since_nothing_can_be_erased_from_it() {
    let desk = Desk::new();
    let note = desk.app.canvas.add_note_node(Point::default(), "xnote".to_owned()).unwrap();
    fs::write(desk.app.back_up().unwrap().unwrap().path, "xnote ".repeat(1000)).unwrap();
    erase(&desk, note);
    assert_stored(&desk, &["xnote"], false);
}

#[test]
fn a_removed_secret_is_erased_from_each_days_backup() {
    let desk = Desk::new();
    desk.app.secrets.unlock_vault("correct horse battery".into()).unwrap();
    let add = |name: &str| {
        desk.app.secrets.add_token(name.to_owned(), "example.org".to_owned(), None, "token".into()).unwrap()
    };
    let (removed, _) = (add("xremoved"), add("xkept"));
    for _ in 0..2 {
        desk.app.back_up_if_due().unwrap();
        desk.pass(DAY);
    }
    desk.app.secrets.remove_credential(removed.id).unwrap();
    assert_stored(&desk, &["xremoved"], false);
    let count = |it: &PathBuf| Store::open(it).unwrap().read(|tx| tx.secrets()).unwrap().len();
    assert_eq!(databases(&desk).iter().map(count).collect::<Vec<_>>(), [1, 1, 1]);
}
