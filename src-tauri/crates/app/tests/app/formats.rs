//! Data folders as each released format wrote them. They are never edited, and must always open whole.

use std::fs;
use std::path::Path;

use lectern_app::{RepoState, Viewport};
use lectern_types::{Code, Mode, TurnStatus};

use crate::Desk;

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

fn opened(format: &str) -> Desk {
    let mut desk = Desk { home: tempfile::tempdir().unwrap(), ..Desk::new() };
    copy(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats").join(format), desk.home.path());
    desk.restart();
    desk
}

#[test]
fn format_1_opens_whole() {
    let desk = opened("1");
    let workspace = desk.workspace();
    assert_eq!(workspace.viewport, Some(Viewport { x: 10.0, y: 20.0, zoom: 0.75 }));
    assert_eq!((workspace.settings.model.unwrap().window, workspace.settings.trusted_hosts.len()), (128_000, 1));
    let ([labs, notes], [chat], [edge]) = (&workspace.repos[..], &workspace.chats[..], &workspace.edges[..]) else {
        panic!("not two repositories, a chat and an edge")
    };
    assert_eq!((labs.state, labs.mode, labs.always_resend), (RepoState::Pulled, Mode::AllFiles, true));
    assert_eq!((labs.rules.as_str(), labs.node.unwrap().id, chat.node.id), ("!tests/\n", edge.source, edge.target));
    assert_eq!((notes.alias.as_str(), notes.error.as_ref().unwrap().code), ("notes", Code::RepoNotFound));
    assert_eq!((labs.auto_pull, notes.auto_pull), (false, true));
    assert_eq!((chat.title.as_str(), chat.budget.cap), ("Explain paxos.go#L1", 9000));

    let thread = desk.app.thread(chat.node.id).unwrap();
    let turns: Vec<_> = thread.iter().map(|turn| (turn.answer.as_str(), turn.status)).collect();
    assert_eq!(turns, [("It names the package.", TurnStatus::Done), ("Because", TurnStatus::Failed)]);
    let sent = desk.app.inspect_turn(thread[0].id).unwrap();
    assert!(sent.messages[1].text.contains("package paxos\n") && sent.manifest.files.len() == 3);

    let next = desk.app.preview(chat.node.id, "".into()).unwrap();
    assert_eq!((next.pinned[0].label.as_str(), next.usage.files), ("labs/src/", 3));
    desk.app.restore_node("acb2aa9b-5411-4700-a69d-aa83783d9bdd".parse().unwrap()).unwrap();
    assert_eq!(desk.workspace().chats.len(), 2);
}
