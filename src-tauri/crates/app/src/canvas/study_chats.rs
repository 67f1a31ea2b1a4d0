//! The chats that are opened from a course or the learner graph, and not on the canvas itself.

use lectern_store::TutoringRow;
use lectern_types::{CourseId, NodeId, Result};

use super::Canvases;
use crate::learner::{LessonPlan, LessonStart};
use crate::nodes::{Point, add_chat};

impl Canvases {
    /// Makes a chat in tutor mode, and sends its first message. If that cannot be sent, it stays as the chat's draft.
    pub fn start_lesson(&self, plan: LessonPlan, at: Point) -> Result<LessonStart> {
        let (chat, draft) = self.learner.add_lesson_chat(plan, at)?;
        Ok(LessonStart { chat, unsent: self.chats.send(chat, draft).err() })
    }

    /// A chat that belongs to a course: the `open` one if nothing has been asked in it, or else a new one.
    pub fn course_chat(&self, course: CourseId, open: Option<NodeId>, at: Point) -> Result<NodeId> {
        self.repos.change(|tx| {
            let course = Some(tx.course(course)?.code);
            let chat = match open.filter(|&open| tx.chat(open).is_ok_and(|row| row.head.is_none())) {
                Some(empty) => empty,
                None => add_chat(tx, at, self.base.now())?,
            };
            tx.save_tutoring(chat, &TutoringRow { course, ..tx.tutoring(chat)? })?;
            Ok(chat)
        })
    }
}
