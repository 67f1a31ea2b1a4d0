use std::sync::mpsc;

use lectern_types::{Code, Error};

use super::Term;
use crate::Desk;

fn state(desk: &Desk) -> (bool, bool) {
    let background = desk.app.courses.courses().unwrap().background;
    (background.on, background.ask)
}

#[test]
fn it_is_off_until_the_student_says_yes_and_they_are_asked_once() {
    assert_eq!(state(&Desk::new()), (false, false));
    let mut term = Term::begin();
    assert_eq!(state(&term.desk), (false, true));

    let (sender, switched) = mpsc::channel();
    term.desk
        .app
        .courses
        .start_at_login_with(move |on| sender.send(on).map_err(|_| Error::invalid("The test has ended.")));
    for on in [false, true, false] {
        term.desk.app.courses.set_background(on).unwrap();
        assert_eq!(state(&term.desk), (on, false));
    }
    assert_eq!(switched.try_iter().collect::<Vec<_>>(), [true, false]);
    term.desk.restart();
    assert_eq!(state(&term.desk), (false, false));
}

#[test]
fn a_desktop_that_refuses_the_login_entry_changes_nothing() {
    let term = Term::begin();
    term.desk.app.courses.start_at_login_with(|_| Err(Error::new(Code::Storage, "Read-only.")));
    assert_eq!(term.desk.app.courses.set_background(true).unwrap_err().code, Code::Storage);
    assert_eq!(state(&term.desk), (false, true));
}
