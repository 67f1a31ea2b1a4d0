//! Data folders as each released format wrote them. They are never edited, and must always open whole.

use std::fs;
use std::path::Path;

use lectern_app::{RepoState, VaultState, Viewport};
use lectern_test_servers::SshServer;
use lectern_types::{Code, Mode, Origin, SearchModel, SecretPurpose, TurnStatus};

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

#[test]
fn format_2_opens_whole() {
    let desk = opened("2");
    let workspace = desk.workspace();
    let (settings, labs, chat) = (workspace.settings, &workspace.repos[0], workspace.chats[0].node.id);
    assert_eq!((settings.limits.files, settings.unused_days, settings.host_keys.len()), (5000, 30, 1));
    assert_eq!((settings.search.model, settings.vault), (Some(SearchModel::English), VaultState::Locked));
    assert_eq!((labs.state, labs.mode), (RepoState::Unpulled, Mode::RelevantPassages));
    assert_eq!(desk.app.preview(chat, "".into()).unwrap().pinned[0].label, "labs/hw.ipynb#p2");

    let turn = desk.app.thread(chat).unwrap().remove(0);
    let file = desk.app.inspect_turn(turn.id).unwrap().manifest.files.remove(0);
    assert_eq!((file.origin, file.masked, file.chosen.is_some()), (Origin::Retrieved, 1, true));
    assert!(turn.answer.contains("[labs/deploy.py: "));

    let names: Vec<_> = settings.credentials.iter().map(|it| it.name.as_str()).collect();
    assert_eq!(names[..2], ["laptop", "course"]);
    let SecretPurpose::SshKey { public, .. } = &settings.credentials[0].purpose else { panic!("not a key") };
    let ssh = SshServer::serving(desk.git.root());
    ssh.authorize(public);
    desk.origin().commit(crate::LABS);
    desk.app.trust_host(ssh.host()).unwrap();
    desk.app.confirm_host_key(ssh.host(), ssh.fingerprint()).unwrap();
    desk.app.unlock_vault("format two".into()).unwrap();
    desk.start(&ssh.url("course/labs"));
}

#[test]
fn turns_of_earlier_formats_are_found_by_their_words() {
    let desk = opened("1");
    let hits = desk.app.search_chats("names package".to_owned()).unwrap().hits;
    assert_eq!((hits.len(), hits[0].answer.text.as_str()), (1, "It names the package."));
    assert_eq!(opened("2").app.search_chats("deploy".to_owned()).unwrap().hits.len(), 1);
}
