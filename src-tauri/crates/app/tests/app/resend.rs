use lectern_app::{RepoEdit, Watch};
use lectern_test_servers::Reply;
use lectern_types::{Code, Content, Mode, NodeId, NoticeKind, Target};

use crate::Desk;

const NOTHING: [&str; 0] = [];
const ALL: [&str; 4] = ["labs/README.md", "labs/src/paxos.go", "labs/src/raft.go", "labs/tests/paxos_test.go"];

fn no_longer_sent(desk: &Desk, chat: NodeId, draft: &str) -> Vec<String> {
    desk.app
        .chats
        .preview(chat, draft.into())
        .unwrap()
        .no_longer_sent
        .into_iter()
        .map(|content| content.label)
        .collect()
}

#[test]
fn content_goes_only_with_the_turn_that_brought_it_and_the_composer_says_so() {
    let (desk, _, chat) = Desk::with_labs();
    assert_eq!(desk.blocks_sent(chat, "@git:labs:src/paxos.go"), ["labs/src/paxos.go"]);
    assert_eq!(desk.blocks_sent(chat, "Why?"), NOTHING);
    assert_eq!(no_longer_sent(&desk, chat, ""), ["labs/src/paxos.go"]);
    assert_eq!(no_longer_sent(&desk, chat, "@git:labs:src/"), NOTHING);
}

#[test]
fn a_pin_sends_it_with_every_turn_of_that_chat() {
    let (mut desk, _, chat) = Desk::with_labs();
    desk.ask(chat, "@git:labs:src/paxos.go");
    let content = desk.app.chats.preview(chat, "".into()).unwrap().no_longer_sent.remove(0).content;
    desk.app.chats.set_pinned(chat, vec![content.clone()], true).unwrap();
    desk.restart();
    assert_eq!(desk.app.chats.preview(chat, "".into()).unwrap().pinned[0].label, "labs/src/paxos.go");
    assert_eq!(no_longer_sent(&desk, chat, ""), NOTHING);
    assert_eq!(desk.blocks_sent(chat, "Why?"), ["labs/src/paxos.go"]);
    desk.app.chats.set_pinned(chat, vec![content], false).unwrap();
    assert_eq!(desk.blocks_sent(chat, "And now?"), NOTHING);
}

#[test]
fn always_resend_sends_it_once_at_the_current_commit_whatever_the_alias_becomes() {
    let (desk, repo, chat) = Desk::with_labs();
    desk.edit(repo, RepoEdit::AlwaysResend(true));
    desk.ask(chat, "@git:labs:src/paxos.go");
    assert_eq!(desk.blocks_sent(chat, "Again @git:labs:src/paxos.go"), ["labs/src/paxos.go"]);
    desk.origin().commit(&[("src/paxos.go", "package newer\n")]);
    desk.app.repos.pull(repo, Watch::default()).unwrap();
    desk.edit(repo, RepoEdit::Alias("ds".to_owned()));
    assert_eq!(desk.blocks_sent(chat, "Why?"), ["ds/src/paxos.go"]);
    assert!(desk.received().pop().unwrap().1.contains("package newer"));
}

#[test]
fn a_resent_file_that_is_now_hidden_is_reported_and_stops_nothing() {
    let (desk, repo, chat) = Desk::with_labs();
    desk.edit(repo, RepoEdit::AlwaysResend(true));
    desk.ask(chat, "@git:labs:src/paxos.go");
    desk.edit(repo, RepoEdit::Rules("!src/".to_owned()));
    let notice = desk.ask(chat, "Why?").notices.remove(0);
    assert!(notice.kind == NoticeKind::Skipped && notice.text.contains("labs/src/paxos.go"), "{notice:?}");
    assert!(!desk.received().pop().unwrap().1.contains("package paxos"));
}

#[test]
fn all_filtered_files_go_with_the_first_message_after_each_attaching() {
    let (desk, repo, chat) = Desk::with_labs();
    desk.edit(repo, RepoEdit::Mode(Mode::AllFiles));
    assert_eq!(desk.blocks_sent(chat, "What is this?"), ALL);
    assert_eq!(desk.blocks_sent(chat, "Why?"), NOTHING);
    assert_eq!(no_longer_sent(&desk, chat, ""), ["labs"]);

    let edge = desk.workspace().edges.remove(0);
    desk.app.canvas.detach(vec![edge.id]).unwrap();
    desk.app.canvas.attach(edge.source, chat).unwrap();
    assert_eq!(desk.blocks_sent(chat, "And now?"), ALL);
}

#[test]
fn a_branch_sends_all_files_only_if_its_source_would() {
    let (desk, repo, chat) = Desk::with_labs();
    let before = desk.ask(chat, "Hello").id;
    desk.edit(repo, RepoEdit::Mode(Mode::AllFiles));
    let after = desk.ask(chat, "What is this?").id;
    let branch = desk.app.chats.branch(chat, after, None).unwrap();
    let twig = desk.app.chats.branch(branch, after, None).unwrap();
    assert_eq!([branch, twig].map(|chat| desk.blocks_sent(chat, "Why?")), [NOTHING, NOTHING]);
    assert_eq!(no_longer_sent(&desk, twig, ""), ["labs"]);
    assert_eq!(desk.blocks_sent(desk.app.chats.branch(chat, before, None).unwrap(), "Why?"), ALL);

    let edge = desk.workspace().edges.into_iter().find(|edge| edge.target == branch).unwrap();
    desk.app.canvas.detach(vec![edge.id]).unwrap();
    desk.app.canvas.attach(edge.source, branch).unwrap();
    assert_eq!(desk.blocks_sent(branch, "And now?"), ALL);
}

#[test]
fn all_filtered_files_are_resent_until_the_mode_changes_or_the_node_is_detached() {
    let (desk, repo, chat) = Desk::with_labs();
    desk.edit(repo, RepoEdit::Mode(Mode::AllFiles));
    desk.edit(repo, RepoEdit::AlwaysResend(true));
    desk.ask(chat, "What is this?");
    assert_eq!(desk.blocks_sent(chat, "Why?"), ALL);
    desk.edit(repo, RepoEdit::Mode(Mode::MentionsOnly));
    assert_eq!(desk.blocks_sent(chat, "And now?"), NOTHING);
    desk.edit(repo, RepoEdit::Mode(Mode::AllFiles));
    desk.app.canvas.detach(vec![desk.workspace().edges[0].id]).unwrap();
    assert_eq!(desk.blocks_sent(chat, "And now?"), NOTHING);
}

#[test]
fn a_turn_that_got_no_answer_does_not_use_up_the_first_message() {
    let (desk, repo, chat) = Desk::with_labs();
    desk.edit(repo, RepoEdit::Mode(Mode::AllFiles));
    desk.model.push(Reply::status(400, "No."));
    desk.ask(chat, "What is this?");
    assert_eq!(desk.blocks_sent(chat, "Hello?"), ALL);
    assert_eq!(desk.received().len(), 2);
}

#[test]
fn an_attachment_that_cannot_send_its_files_stops_the_send() {
    let (desk, repo, chat) = Desk::with_labs();
    desk.edit(repo, RepoEdit::Mode(Mode::AllFiles));
    desk.edit(repo, RepoEdit::Url(desk.git.url("other/labs")));
    assert_eq!(desk.app.chats.preview(chat, "".into()).unwrap().error.unwrap().code, Code::NotPulled);
    assert_eq!(desk.app.chats.send(chat, "Hello".into()).unwrap_err().code, Code::NotPulled);
}

#[test]
fn a_crash_before_the_first_word_does_not_use_up_the_first_message() {
    let (mut desk, repo, chat) = Desk::with_labs();
    desk.edit(repo, RepoEdit::Mode(Mode::AllFiles));
    desk.model.push(Reply::Silent);
    desk.app.chats.send(chat, "What is this?".into()).unwrap();
    desk.model.wait_for_requests(1);
    desk.restart();
    assert_eq!(desk.blocks_sent(chat, "Hello?"), ALL);
}

#[test]
fn a_pin_of_a_detached_repository_is_still_shown_and_says_why_it_is_not_sent() {
    let (desk, repo, chat) = Desk::with_labs();
    desk.app.chats.set_pinned(chat, vec![Content { repo, target: Target::Repository }], true).unwrap();
    desk.app.canvas.detach(vec![desk.workspace().edges[0].id]).unwrap();
    let preview = desk.app.chats.preview(chat, "".into()).unwrap();
    assert_eq!((preview.pinned.len(), preview.usage.files), (1, 0));
    assert_eq!(preview.notices[0].text, "labs is pinned, but not sent while labs is detached.");
}
