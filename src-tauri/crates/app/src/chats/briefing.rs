//! What each feature adds to a request: its sections, the documents that it looks up first, and its tools.

use lectern_chat::{Asking, Briefing, Context, Section};
use lectern_prompt::count;
use lectern_store::NodeKind;
use lectern_types::{Draft, Notice, NoticeKind, PromptPart, Result, counted, masks_in};

use super::Chats;
use crate::nodes::edges::leading_to;
use crate::nodes::note_title;

/// In tokens.
pub(crate) const LONGEST_INSTRUCTIONS: usize = 2000;
/// The tokens that one note may take, and its turn among the other sections.
const NOTE_CAP: usize = 16_000;
const NOTE_PRIORITY: u8 = 60;

impl Chats {
    /// Asked for every request and at every keystroke, with no lock held, so each line must be quick and change nothing.
    fn briefing(&self, asking: &Asking<'_>) -> Result<Briefing> {
        let mut briefing = Briefing { now: self.environment.now(), ..Briefing::default() };
        self.brief_instructions(asking, &mut briefing)?;
        self.courses.brief_courses(asking, &mut briefing)?;
        self.brief_notes(asking, &mut briefing)?;
        self.learner.brief_learner(asking, &mut briefing)?;
        Ok(briefing)
    }

    /// Tools that would take over a third of the budget are done without, as for a model that has none.
    pub(crate) fn briefed(&self, context: &Context, draft: &Draft, tools: bool) -> Result<Briefing> {
        let mut briefing = self.briefing(&Asking { context, message: &draft.text, tools })?;
        if !tools {
            briefing.tools.clear();
        }
        let tokens: usize = briefing.declared().iter().map(|tool| count(&tool.definition())).sum();
        if context.budget.is_some_and(|budget| tokens > budget / 3) {
            briefing = self.briefed(context, draft, false)?;
            let text = "The budget is too small for tools, so the model is asked without them.".to_owned();
            briefing.asides.push(Notice { kind: NoticeKind::Shortened, text });
        }
        Ok(briefing)
    }

    /// The notes that are attached to the chat, each after the notes that lead into it.
    fn brief_notes(&self, asking: &Asking<'_>, briefing: &mut Briefing) -> Result<()> {
        let Some(chat) = asking.context.chat else { return Ok(()) };
        self.store.read(|tx| {
            for node in leading_to(&tx.edges(tx.node(chat)?.canvas)?, &[chat]) {
                if tx.node(node)?.kind != NodeKind::Note {
                    continue;
                }
                let text = masked_and_told(tx.note(node)?.text, "an attached note", briefing);
                if !text.trim().is_empty() {
                    let name = format!("Note: {}", note_title(&text));
                    let section = format!("The student attached this note:\n{}\n(End of the note.)\n", text.trim_end());
                    briefing.sections.push(Section::new(name, PromptPart::Content, NOTE_CAP, NOTE_PRIORITY, section));
                }
            }
            Ok(())
        })
    }

    fn brief_instructions(&self, asking: &Asking<'_>, briefing: &mut Briefing) -> Result<()> {
        let Some(chat) = asking.context.chat else { return Ok(()) };
        let own = self.store.read(|tx| tx.chat(chat))?.instructions;
        let own = masked_and_told(own, "this chat's instructions", briefing);
        if !own.is_empty() {
            let text = format!("The student's instructions for this chat:\n{own}");
            let cap = count(&text) + 1;
            briefing.sections.push(Section::new("Chat instructions", PromptPart::Instructions, cap, 100, text));
        }
        Ok(())
    }
}

/// A text of the student's own as a model gets it. They are told of any secret that was masked in it.
pub(crate) fn masked_and_told(text: String, place: &str, briefing: &mut Briefing) -> String {
    let text = lectern_text::masked(text);
    if let masks @ 1.. = masks_in(&text) {
        let text = format!("Masked {} in {place}.", counted(masks, "secret"));
        briefing.asides.push(Notice { kind: NoticeKind::Masked, text });
    }
    text
}
