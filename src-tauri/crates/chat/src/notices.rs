//! Collecting the notices of one prompt.

use lectern_types::{Notice, NoticeKind};

/// Adds a notice, unless the list has it already.
pub(crate) fn note(notices: &mut Vec<Notice>, kind: NoticeKind, text: String) {
    let notice = Notice { kind, text };
    if !notices.contains(&notice) {
        notices.push(notice);
    }
}
