//! Read with the model: it proposes dates for a course's gaps, each quote is checked, and the student confirms.

mod answer;
mod prompt;
mod views;

use std::collections::HashSet;

use lectern_store::{Added, Correction, Proposal};
use lectern_types::{Cancel, Code, CourseId, Error, Result};

use self::prompt::Question;
pub use self::views::*;
use super::Courses;
use super::dates::proposer;
use super::marks::{add_own, unknown};
use super::tracked::Tracked;
use crate::jobs::Start;
use crate::models::{Model, require_model};

impl Courses {
    /// Reads the course, and gives what would be sent to the default model. Nothing is sent.
    pub fn gap_prompt(&self, course: CourseId) -> Result<GapPrompt> {
        self.read_course(course)?;
        self.question(course).map(|question| question.view())
    }

    /// Sends the prompt with this id, and keeps the proposals that pass the check.
    pub fn ask_about_gaps(&self, course: CourseId, prompt: String, cancel: &Cancel) -> Result<GapAnswer> {
        let Start::New(job) = self.gap_readings.start(course, (), cancel) else {
            return Err(Error::new(Code::Busy, "The model is reading this course already."));
        };
        job.run(|job| {
            job.report_now(());
            self.base.read(|tx| require_model(tx, None))?;
            let question = self.question_as_shown(course, &prompt)?;
            let model = question.model.as_ref().ok_or_else(no_longer_shown)?;
            let (answer, is_cut_off) = self.send_question(model, &question, job.cancel())?;
            self.keep_proposals(course, &question, &answer, Some(&model.label)).map_err(|error| match error.code {
                Code::InvalidInput if is_cut_off => {
                    Error::new(Code::ModelFailed, "The model ran out of room before it finished its answer.")
                        .hint("Date or dismiss some of the gaps, or make a model with a larger window the default.")
                }
                Code::InvalidInput => {
                    Error { code: Code::ModelFailed, ..error }.hint("Try again, or use another model.")
                }
                _ => error,
            })
        })
    }

    pub fn cancel_gap_reading(&self, course: CourseId) -> Result<()> {
        self.gap_readings.cancel(course);
        Ok(())
    }

    /// For a prompt that was copied into another chat. The answer gets the same check.
    pub fn paste_gap_answer(&self, course: CourseId, prompt: String, answer: String) -> Result<GapAnswer> {
        self.keep_proposals(course, &self.question_as_shown(course, &prompt)?, &answer, None)
    }

    /// Makes it a date of the student's own, and replies with that date's id. Deleting the date brings the proposal back.
    pub fn confirm_proposal(&self, course: CourseId, proposal: String) -> Result<String> {
        self.change_course(course, |tx, row| {
            let course = Tracked::of(tx, row.clone())?;
            let found = course.proposals().into_iter().find(|it| it.id == proposal);
            let found = found.ok_or_else(|| unknown(row, "proposal", &proposal))?;
            let read = &found.statement;
            let own = Correction { title: read.title.clone(), when: read.when.clone(), stated: Vec::new() };
            let added = course.added_for(&course.gap(&found.gap)?, read.kind, &own);
            Ok(add_own(row, own, Added { proposal: Some(found.clone()), ..added }))
        })
    }

    pub fn decline_proposal(&self, course: CourseId, proposal: String) -> Result<()> {
        self.change_course(course, |_, row| {
            let at = row.marks.proposals.iter().position(|it| it.id == proposal);
            row.marks.proposals.remove(at.ok_or_else(|| unknown(row, "proposal", &proposal))?);
            Ok(())
        })
    }

    /// The prompt is built again, so a filter that has changed since it was shown holds.
    fn question_as_shown(&self, course: CourseId, id: &str) -> Result<Question> {
        Some(self.question(course)?).filter(|question| question.id() == id).ok_or_else(no_longer_shown)
    }

    /// The answer, and whether the model had to stop short.
    fn send_question(&self, model: &Model, question: &Question, cancel: &Cancel) -> Result<(String, bool)> {
        let counted = question.prompt.manifest.usage.total;
        let endpoint = self.models.endpoint(model, counted, cancel)?;
        let (stop, mut answer) = (Cancel::following(&[cancel]), String::new());
        let request = lectern_llm::Request::new(&question.prompt.messages);
        let finish = lectern_llm::send(&endpoint, &request, &stop, &mut |piece| {
            answer += piece;
            // A small model may repeat itself for ever.
            if answer.len() > answer::LONGEST {
                stop.cancel();
            }
        });
        cancel.check()?;
        if answer.len() > answer::LONGEST {
            return Err(Error::new(Code::ModelFailed, "The model did not stop writing.").hint("Use another model."));
        }
        // A refusal of its length makes the next prompt smaller. That one has to be shown first.
        let finish = finish.inspect_err(|error| _ = self.models.note_refusal(model, counted, error))?;
        finish.usage.into_iter().for_each(|usage| self.models.note_usage(model, counted, usage));
        Ok((answer, finish.cut_off))
    }

    /// They take the place of earlier proposals for the same gaps.
    fn keep_proposals(
        &self,
        course: CourseId,
        question: &Question,
        answer: &str,
        by: Option<&str>,
    ) -> Result<GapAnswer> {
        let (proposals, rejected) = answer::check(question, answer, by)?;
        let proposed = proposals.len();
        self.change_course(course, |tx, row| {
            let answered: HashSet<&String> = proposals.iter().map(|it| &it.gap).collect();
            let gaps: HashSet<String> = Tracked::of(tx, row.clone())?.all_gaps().into_iter().map(|it| it.id).collect();
            row.marks.proposals.retain(|earlier| gaps.contains(&earlier.gap) && !answered.contains(&earlier.gap));
            row.marks.proposals.extend(proposals);
            Ok(GapAnswer { proposed, rejected })
        })
    }
}

impl Tracked {
    /// Those that wait for the student. One gap, such as a whole schedule, may have several, and the rest of them stay
    /// when the first is confirmed.
    fn proposals(&self) -> Vec<&Proposal> {
        let marks = &self.row.marks;
        if marks.proposals.is_empty() {
            return Vec::new();
        }
        let confirmed: Vec<&Proposal> = marks.added.values().filter_map(|added| added.proposal.as_ref()).collect();
        let begun = self.all_gaps().into_iter().filter(|gap| confirmed.iter().any(|it| it.gap == gap.id));
        let begun = begun.filter(|gap| !marks.dismissed_gaps.contains(&gap.id));
        let gaps: HashSet<String> = self.open_gaps().into_iter().chain(begun).map(|gap| gap.id).collect();
        marks.proposals.iter().filter(|it| gaps.contains(&it.gap) && !confirmed.contains(it)).collect()
    }

    pub(super) fn proposal_views(&self) -> Vec<DateProposal> {
        let view = |proposal: &Proposal| {
            let read = &proposal.statement;
            Some(DateProposal {
                id: proposal.id.clone(),
                gap: proposal.gap.clone(),
                kind: read.kind,
                title: read.title.clone(),
                date: read.when.date.to_string(),
                time: read.when.time.clone(),
                derived: read.derived,
                source: self.source_view(read)?,
                proposed_by: proposer(proposal),
            })
        };
        self.proposals().into_iter().filter_map(view).collect()
    }
}

fn no_longer_shown() -> Error {
    Error::new(Code::FileChanged, "The course or the default model has changed since that prompt was shown.")
        .hint("Look at the new prompt first.")
}
