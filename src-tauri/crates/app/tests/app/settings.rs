//! A form or a command with several fields saves all of them or none.

use lectern_app::{CourseSettingsEdit, HostGrant, LimitsEdit, ModelEdit, Point, QuietHours, RepoEdit};
use lectern_types::{Code, RepoId};
use serde_json::json;

use crate::{Desk, LABS};

const FINGERPRINT: &str = "SHA256:47DEQpj8HBSa+/TImW+5JCeuQeRkm5NMpJWZG3hSuFU";

#[test]
fn a_bad_field_saves_nothing() {
    let desk = Desk::new();
    let app = &desk.app;
    let saved = || json!([app.settings().unwrap(), app.courses.courses().unwrap().settings]);
    let before = saved();
    let model = app.settings().unwrap().default_model.unwrap();
    let bad_hours = Some(QuietHours { from: "22:00".to_owned(), to: "dawn".to_owned() });

    let refusals = [
        app.models.edit_model(model, vec![ModelEdit::Tools(false), ModelEdit::Window(Some(128))]),
        app.repos.edit_limits(LimitsEdit {
            files: Some(12),
            depth: Some(0),
            unused_days: Some(7),
            ..LimitsEdit::default()
        }),
        app.tracking
            .edit_course_settings(vec![CourseSettingsEdit::Muted(true), CourseSettingsEdit::QuietHours(bad_hours)]),
        app.repos.trust_host("git.example.org".to_owned(), Some("not a fingerprint".to_owned())),
        app.repos.grant_and_pull(RepoId::random(), HostGrant::Trust { host: "git.example.org".to_owned() }).map(drop),
    ];

    assert_eq!(refusals.map(|refusal| refusal.is_err()), [true; 5]);
    assert_eq!(saved(), before);
}

#[test]
fn removing_a_host_takes_its_trust_and_its_key_and_fails_only_if_it_has_neither() {
    let desk = Desk::new();
    let (app, host) = (&desk.app, || "git.example.org".to_owned());
    let before = json!(app.settings().unwrap());
    app.repos.trust_host(host(), Some(FINGERPRINT.to_owned())).unwrap();
    let trusted = app.settings().unwrap();
    assert!(trusted.trusted_hosts.contains(&host()) && trusted.host_keys[0].fingerprint == FINGERPRINT);
    app.repos.remove_host(host()).unwrap();
    assert_eq!(json!(app.settings().unwrap()), before);

    app.repos.confirm_host_key(host(), FINGERPRINT.to_owned()).unwrap();
    app.repos.remove_host(host()).unwrap();
    assert_eq!(app.repos.remove_host(host()).unwrap_err().code, Code::NotFound);
}

#[test]
fn a_pull_that_was_refused_goes_through_with_its_grant() {
    let desk = Desk::new();
    desk.origin().commit(LABS);
    desk.app.repos.distrust_host(desk.git.host()).unwrap();
    let repo = desk.app.canvas.add_repo_node(Point::default()).unwrap();
    assert_eq!(desk.app.repos.edit_and_pull(repo, RepoEdit::Url(desk.git.url("course/labs"))), Ok(false));
    let host = desk.repo(repo).error.unwrap().host.unwrap();
    assert_eq!(desk.app.repos.grant_and_pull(repo, HostGrant::Trust { host }), Ok(true));
}
