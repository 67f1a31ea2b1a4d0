//! Lab readiness: how the student stands with the ideas that an assignment rests on.

use lectern_course::schedule::{Assignment, RepoPath};
use lectern_learner::readiness::rests_on;
use lectern_learner::{Concept, ConceptSource, Graph, NodeKind, State};
use lectern_prompt::fold;
use lectern_store::Tx;
use lectern_types::{CourseId, Result, counted};

use super::{Learner, Readiness};
use crate::courses::{CourseRole, Tracked, WorkState};

/// The concepts that an assignment rests on.
pub(super) struct Prerequisites<'a>(Vec<&'a Concept>);

impl<'a> Prerequisites<'a> {
    pub fn of(tx: &Tx<'_>, graph: &'a Graph, course: &Tracked, assignment: &Assignment) -> Result<Self> {
        if graph.concepts.is_empty() {
            return Ok(Self(Vec::new()));
        }
        let mut text = assignment.title.clone();
        for place in &assignment.documents {
            text.extend(["\n\n".to_owned(), tx.kept_document_text(course.row.id, place)?.unwrap_or_default()]);
        }
        let places = rests_on(graph, &course.row.code, |source| is_part_of(source, course, assignment), &text);
        Ok(Self(places.into_iter().map(|place| &graph.concepts[place]).collect()))
    }

    fn weak(&self) -> Vec<&'a Concept> {
        self.0.iter().copied().filter(|concept| concept.is_weak()).collect()
    }

    fn untested(&self) -> Vec<&'a Concept> {
        self.0.iter().copied().filter(|it| it.kind == NodeKind::Truth && it.last_answer().is_none()).collect()
    }

    /// What was missed or, if nothing was, what has not been tested. Prerequisites were found last, and come first.
    pub fn to_practise(&self) -> Vec<&'a Concept> {
        let mut concepts = Some(self.weak()).filter(|weak| !weak.is_empty()).unwrap_or_else(|| self.untested());
        concepts.reverse();
        concepts
    }

    fn sentence(&self) -> Option<String> {
        let known = self.0.iter().filter(|concept| concept.state() == State::Known).count();
        Some(match (self.0.len(), self.weak().len(), self.untested().len()) {
            (0, ..) => return None,
            (1, 0, 0) => "You know the one idea that it is known to rest on.".to_owned(),
            (all, 0, 0) => format!("You know all {all} ideas that it rests on."),
            (all, 0, _) if known == 0 => format!("Rests on {}, not tested yet.", counted(all, "idea")),
            (all, 0, untested) => format!("You know {known} of its {all} ideas; {untested} not tested yet."),
            (_, weak, 0) => format!("Rests on {}.", missed(weak)),
            (_, weak, untested) => format!("Rests on {}, and {untested} not tested yet.", missed(weak)),
        })
    }
}

fn missed(count: usize) -> String {
    format!("{} you missed", counted(count, "idea"))
}

fn is_at(source: &ConceptSource, course: &Tracked, place: &RepoPath) -> bool {
    source.path == place.path && member(source, course) == Some(place.repo)
}

/// A ledger from another computer has other ids for the same repositories.
fn member(source: &ConceptSource, course: &Tracked) -> Option<lectern_types::RepoId> {
    let rows = || course.members.iter().map(|(_, row)| row);
    let by_alias = || rows().find(|row| fold(&row.alias) == fold(&source.alias));
    rows().find(|row| Some(row.id) == source.repo).or_else(by_alias).map(|row| row.id)
}

fn is_part_of(source: &ConceptSource, course: &Tracked, assignment: &Assignment) -> bool {
    let in_its_folder = || {
        let (member, _) = course.member(member(source, course)?)?;
        let holder =
            course.row.schedule.assignment_of_file(&source.path, member.label.as_deref().unwrap_or_default())?;
        Some(holder.id == assignment.id && member.role != CourseRole::CourseInfo)
    };
    assignment.documents.iter().any(|place| is_at(source, course, place)) || in_its_folder() == Some(true)
}

impl Learner {
    /// Absent if the course no longer has that assignment.
    pub fn readiness(&self, course: CourseId, assignment: String) -> Result<Option<Readiness>> {
        self.base.read(|tx| {
            let course = Tracked::load(tx, course)?;
            let graph = self.graph(tx)?;
            let now = self.base.now();
            let (progress, _) = course.progress(&course.dates(), course.own_work(now).as_ref(), now);
            let view = progress.into_iter().find(|view| view.id == assignment);
            let Some((view, assignment)) = view.zip(course.row.schedule.assignment(&assignment)) else {
                return Ok(None);
            };
            // A lab is often approved after its deadline, so only Rehearse outlasts it.
            let is_ahead = view.state != WorkState::Done;
            let prerequisites =
                if is_ahead { Prerequisites::of(tx, &graph, &course, assignment)? } else { Prerequisites(Vec::new()) };
            let mut sources = prerequisites.0.iter().flat_map(|concept| &concept.sources);
            let is_mapped = sources.any(|it| assignment.documents.iter().any(|place| is_at(it, &course, place)));
            let is_past = view.due.and_then(|due| due.parse::<jiff::Timestamp>().ok()).is_some_and(|due| due < now);
            Ok(Some(Readiness {
                text: prerequisites.sentence(),
                weak: prerequisites.weak().into_iter().map(Into::into).collect(),
                to_practise: prerequisites.to_practise().len(),
                to_map: view.document.filter(|_| is_ahead && !is_past && !is_mapped),
                can_rehearse: !view.files.is_empty(),
            }))
        })
    }

    /// For a nudge: `rests on 2 ideas you missed`, if it does.
    pub(crate) fn missed_ideas(&self, tx: &Tx<'_>, course: &Tracked, assignment: &str) -> Result<Option<String>> {
        let Some(assignment) = course.row.schedule.assignment(assignment) else { return Ok(None) };
        let graph = self.graph(tx)?;
        let weak = Prerequisites::of(tx, &graph, course, assignment)?.weak().len();
        Ok((weak > 0).then(|| format!("rests on {}", missed(weak))))
    }
}
