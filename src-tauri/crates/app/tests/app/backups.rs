//! When the window backs up. The command's tests have the ways on from damage.

use lectern_app::{CourseSettingsEdit, Event, LimitsEdit, Point};
use lectern_types::Code;

use crate::{DAY, Desk, HOUR};

fn backups(desk: &Desk) -> Vec<String> {
    desk.app.repos.storage().unwrap().backups.into_iter().map(|backup| backup.made_at).collect()
}

fn with_a_note() -> Desk {
    let desk = Desk::new();
    desk.app.housekeeper.do_due_chores().unwrap();
    assert!(backups(&desk).is_empty(), "there was no work to back up");
    desk.app.canvas.add_note_node(Point::default(), "Start early.".to_owned()).unwrap();
    desk
}

#[test]
fn there_is_one_for_each_of_the_last_three_days_of_use() {
    let desk = with_a_note();
    for days in [1, 30, 1, 1] {
        desk.app.housekeeper.do_due_chores().unwrap();
        desk.pass(HOUR);
        desk.another_process().housekeeper.do_due_chores().unwrap();
        desk.pass(days * DAY - HOUR);
    }
    assert_eq!(backups(&desk), ["2027-02-16T08:00:00Z", "2027-02-15T08:00:00Z", "2027-01-16T08:00:00Z"]);

    desk.pass(-100 * DAY);
    desk.app.housekeeper.do_due_chores().unwrap();
    assert_eq!(backups(&desk), ["2026-11-09T08:00:00Z", "2027-02-16T08:00:00Z", "2027-02-15T08:00:00Z"]);
}

#[test]
fn a_damaged_database_is_told_of_and_pushes_no_backup_out() {
    let desk = with_a_note();
    desk.app.housekeeper.do_due_chores().unwrap();
    let before = backups(&desk);
    let database = rusqlite::Connection::open(desk.home.path().join("lectern.db")).unwrap();
    // The index no longer matches its table.
    let sql = "PRAGMA writable_schema = ON;
               UPDATE sqlite_schema SET sql = 'CREATE INDEX nodes_by_canvas ON nodes (kind)' WHERE name = 'nodes_by_canvas'";
    database.execute_batch(sql).unwrap();
    for _ in 0..4 {
        desk.pass(DAY);
        assert_eq!(desk.app.back_up_if_due().unwrap_err().code, Code::DataDamaged);
    }
    assert_eq!(backups(&desk), before);
    desk.pass(DAY);
    desk.app.housekeeper.do_due_chores().unwrap_err();
    let told = desk.wait(|event| if let Event::BackupFailed { error } = event { Some(error) } else { None });
    assert_eq!(told.code, Code::DataDamaged);
}

#[test]
fn an_edit_of_one_setting_keeps_what_another_process_set() {
    let desk = Desk::new();
    let other = desk.another_process();
    other.repos.edit_limits(LimitsEdit { files: Some(12), ..LimitsEdit::default() }).unwrap();
    other.tracking.edit_course_settings(vec![CourseSettingsEdit::Muted(true)]).unwrap();
    desk.app.repos.edit_limits(LimitsEdit { depth: Some(34), ..LimitsEdit::default() }).unwrap();
    desk.app.tracking.edit_course_settings(vec![CourseSettingsEdit::ModelSummaries(true)]).unwrap();
    let (limits, courses) = (other.settings().unwrap().limits, other.courses.courses().unwrap().settings);
    assert_eq!((limits.files, limits.depth, courses.muted, courses.model_summaries), (12, 34, true, true));
}
