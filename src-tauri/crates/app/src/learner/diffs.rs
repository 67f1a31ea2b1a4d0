//! Finding the starter code that a `#diff` mention compares the student's work with.

use lectern_chat::{Starter, is_folder};
use lectern_store::RepoRow;
use lectern_types::{Code, Error, Result};

use super::origins::course_of;
use crate::courses::{CourseRole, Tracked, first_changes};

pub(crate) fn starter_of(row: &RepoRow, courses: &[Tracked]) -> Result<Starter> {
    let member = course_of(courses, row).and_then(|(course, own)| Some((course, &course.member(own.id)?.0)));
    let (course, member) = member.filter(|(_, member)| member.role.is_work()).ok_or_else(|| {
        let message = format!("{} is no course's work repository, so its starter code is not known.", row.alias);
        Error::new(Code::InvalidMention, message).hint("Add it to its course as student work or group work.")
    })?;
    let handed_out = course.members.iter().filter(|(member, _)| member.role == CourseRole::Assignments);
    let first_commits = member.work.iter().flat_map(first_changes);
    Ok(Starter {
        handed_out: handed_out.map(|(member, _)| member.repo).collect(),
        work: member.repo,
        first_commits: first_commits.map(|(path, commit)| (path.to_owned(), commit.to_owned())).collect(),
        only_committed: member.work.is_some() && row.id == member.repo && !is_folder(row),
    })
}
