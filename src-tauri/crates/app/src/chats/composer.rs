//! What a chat's composer asks while the student types, and the drafts that it keeps.

use lectern_chat::{Context, Prepared, Preview, Question, ReadFor, Recipient, SearchResults, TurnInput};
use lectern_prompt::Completion;
use lectern_store::Inspection;
use lectern_types::{Draft, NodeId, Result, Tool};

use super::Chats;
use super::editing::{own_recipient, parent_for};

use crate::repos::Occasion;

const PANEL_HITS: usize = 30;

impl Chats {
    /// Absent when the cursor (in UTF-16 units) is not in a mention.
    pub fn complete(&self, chat: NodeId, text: String, cursor: usize) -> Result<Option<Completion>> {
        let context = self.base.read(|tx| Context::of_chat(tx, chat, None))?;
        let readable = self.readable(&context, ReadFor::Typing);
        let question = Question::new(context, Draft { text, ..Draft::default() });
        self.repos.auto_pull(question.mentioned(), Occasion::Use);
        Ok(lectern_chat::complete(&question, readable, cursor, |row| Some(self.repos.counted(row)?.ok()?.tokens)))
    }

    pub fn preview(&self, chat: NodeId, draft: Draft) -> Result<Preview> {
        let (input, recipient) = self.draft_input(chat, draft, ReadFor::Typing)?;
        self.repos.auto_pull(input.question.mentioned(), Occasion::Use);
        input.preview(&recipient)
    }

    pub fn inspect_draft(&self, chat: NodeId, draft: Draft) -> Result<Inspection> {
        let (mut input, recipient) = self.draft_input(chat, draft, ReadFor::Sending)?;
        let Prepared { prompt, tools, .. } = input.prepare(&recipient)?;
        let tools = tools.iter().map(Tool::definition).collect();
        Ok(Inspection { messages: prompt.messages, tools, manifest: prompt.manifest })
    }

    /// In the repositories that the chat can mention, with as much of their index as there is.
    pub fn search(&self, chat: NodeId, query: String) -> Result<SearchResults> {
        let context = self.base.read(|tx| Context::of_chat(tx, chat, None))?;
        lectern_chat::search(&context, self.readable(&context, ReadFor::Browsing), &query, PANEL_HITS)
    }

    /// What is in the composer comes last. Before an edit of an earlier message stands the draft that it set aside.
    pub fn drafts(&self, chat: NodeId) -> Result<Vec<Draft>> {
        self.base.read(|tx| tx.drafts(chat))
    }

    /// Announces no change, since the window knows what was typed in it.
    pub fn save_drafts(&self, chat: NodeId, drafts: Vec<Draft>) -> Result<()> {
        self.base.write(|tx| tx.set_drafts(chat, &drafts))
    }

    fn draft_input(&self, chat: NodeId, draft: Draft, purpose: ReadFor) -> Result<(TurnInput, Recipient)> {
        let (context, recipient) = self.base.read(|tx| {
            let row = tx.chat(chat)?;
            Ok((self.context(tx, &row, parent_for(tx, &row, &draft)?)?, own_recipient(tx, &row)?))
        })?;
        Ok((self.turn_input(context, draft, purpose)?, recipient))
    }
}
