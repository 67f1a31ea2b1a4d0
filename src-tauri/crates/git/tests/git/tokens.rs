use lectern_test_servers::{Fault, GitServer};
use lectern_types::Code;

use crate::fixture::{Course, Wanted, files_below, token};

/// The server takes the token named `Course`.
fn private(names: &[&str]) -> Course {
    let mut course = Course::new();
    course.server.require_token(Some("secret-Course"));
    course.vault = Ok(names.iter().map(|name| token(name)).collect());
    course
}

fn tokens_seen(server: &GitServer) -> Vec<String> {
    server.logins().into_iter().map(|(_, token)| token).collect()
}

#[test]
fn a_public_repository_never_opens_the_vault() {
    let mut course = private(&["Course"]);
    course.server.require_token(None);
    course.worked = Some("id-Course".to_owned());

    assert_eq!(course.pull().unwrap().worked, None);

    assert_eq!((course.asked(), course.server.authorizations()), (vec![], vec![]));
}

#[test]
fn the_right_token_works_as_the_third_of_three_and_is_tried_first_from_then_on() {
    let mut course = private(&["Expired", "Other", "Course"]);
    course.server.turn_away("secret-Other", 404);

    course.worked = course.pull().unwrap().worked;

    assert_eq!(course.asked(), [Wanted::Tokens { host: course.server.host().parse().unwrap(), plain_http: true }]);
    let commit = course.commit_many();
    assert_eq!(course.pull().unwrap().commit, commit);
    assert_eq!(tokens_seen(&course.server), ["secret-Expired", "secret-Other", "secret-Course"]);
    assert!(files_below(&course.clone).iter().all(|(_, bytes)| !String::from_utf8_lossy(bytes).contains("secret-")));
}

#[test]
fn a_token_goes_with_its_user() {
    let mut course = private(&["Course"]);
    course.vault.as_mut().unwrap()[0].user = Some("ada".to_owned());

    course.pull().unwrap();

    assert_eq!(course.server.logins(), [("ada".to_owned(), "secret-Course".to_owned())]);
}

#[test]
fn each_token_is_offered_once_and_only_so_many_are() {
    let names: Vec<_> = (1..=11).map(|n| format!("T{n}")).collect();
    let course = private(&names.iter().map(String::as_str).collect::<Vec<_>>());

    let error = course.pull().unwrap_err();

    assert_eq!(course.server.authorizations().len(), 10);
    assert_eq!((error.code, &error.host), (Code::AuthFailed, &Some(course.server.host())));
    assert!(error.message.ends_with("“T10” (not accepted). Not tried: the token “T11” (too many)."), "{error}");
    assert!(!format!("{error:?}").contains("secret-"));
    assert!(error.hint.contains("expire") && error.hint.contains("password"), "{error:?}");
}

#[test]
fn a_token_that_is_forbidden_may_need_single_sign_on() {
    let course = private(&["Personal"]);
    course.server.turn_away("secret-Personal", 403);
    assert!(course.pull().unwrap_err().hint.contains("SAML SSO"));
}

#[test]
fn not_found_asks_for_a_token_only_where_one_could_help() {
    let mut course = private(&["Course"]);
    course.url = course.server.url("course/missing");
    let outcome = || course.pull().map_err(|error| (error.code, error.host)).unwrap_err();

    assert_eq!(outcome(), (Code::RepoNotFound, Some(course.server.host())));
    course.server.require_token(None);
    assert_eq!(outcome(), (Code::RepoNotFound, None));
}

#[test]
fn a_network_failure_ends_the_round() {
    let course = private(&["Course", "Other"]);
    course.commit_many();
    course.server.set_fault(Fault::DropMidPack);

    assert_eq!(course.pull().unwrap_err().code, Code::Network);

    assert_eq!(tokens_seen(&course.server), ["secret-Course"]);
}

#[test]
fn a_token_does_not_follow_a_redirect_to_another_port() {
    let (course, other_port) = (private(&["Course"]), GitServer::start());
    other_port.require_token(Some("another"));
    course.server.set_fault(Fault::RedirectTo(format!("http://{}", other_port.host())));

    // The first server redirects after it has taken the token, and then without asking for one.
    for required in [Some("secret-Course"), None] {
        course.server.require_token(required);
        assert_eq!(course.pull().unwrap_err().code, Code::HostNotAllowed);
    }

    assert_eq!((other_port.requests().len(), other_port.authorizations()), (2, vec![]));
    assert_eq!(course.asked().len(), 1);
}
