//! Which of a course's documents count, and which give deadlines.

use std::collections::HashSet;

use lectern_course::names::Wording;
use lectern_course::schedule::Indexed;
use lectern_prompt::PathRules;
use lectern_store::MemberRow;

/// Splits documents into those that count and those that are set aside. Those that the hints exclude are set aside.
/// If the course has a staff repository, so is all of a work repository, except handouts that no staff repository has.
pub(super) fn partition(all: Vec<Indexed>, members: &[MemberRow], hints: &PathRules) -> (Vec<Indexed>, Vec<Indexed>) {
    let work_of = |indexed: &Indexed| members.iter().find(|it| it.repo == indexed.repo && it.role.is_work());
    let name = |indexed: &Indexed| {
        Wording::of(&indexed.document.title).name().or_else(|| Wording::of_path(&indexed.document.path).name())
    };
    let staff = all.iter().filter(|indexed| work_of(indexed).is_none() && indexed.document.r#type.is_handout());
    let blobs: HashSet<String> = staff.clone().map(|indexed| indexed.blob.clone()).collect();
    let titles: HashSet<String> = staff.clone().map(|indexed| indexed.document.title.clone()).collect();
    let names: HashSet<_> = staff.filter_map(name).collect();
    let has_staff = members.iter().any(|member| !member.role.is_work());
    all.into_iter().partition(|indexed| {
        let is_only_here = |member: &MemberRow| {
            let is_copy = blobs.contains(&indexed.blob)
                || titles.contains(&indexed.document.title)
                || name(indexed).is_some_and(|own| names.contains(&own));
            let is_own = member.work.as_ref().is_none_or(|work| work.made.contains(&indexed.document.path));
            indexed.document.r#type.is_handout() && !is_copy && !is_own
        };
        !hints.exclude(&indexed.document.path) && work_of(indexed).filter(|_| has_staff).is_none_or(is_only_here)
    })
}
