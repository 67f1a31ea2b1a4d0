//! What a chat's composer asks while the student types, and the drafts that it keeps.

use lectern_chat::{Context, Preview, Purpose, SearchResults, Steps};
use lectern_library::IndexWait;
use lectern_prompt::{Completion, Prompt};
use lectern_types::{Draft, NodeId, Result};

use super::Chats;
use super::editing::parent_for;
use super::turns::Inspection;
use crate::models::find_model;
use crate::repos::Occasion;

const PANEL_HITS: usize = 30;

impl Chats {
    pub fn complete(&self, chat: NodeId, text: String, cursor: usize) -> Result<Option<Completion>> {
        let context = self.store.read(|tx| Context::of_chat(tx, chat, None, None))?;
        self.repos.auto_pull(context.mentioned(&text), Occasion::Use);
        Ok(lectern_chat::complete(&context, &self.library, &text, cursor, |row| {
            Some(self.repos.counted(row)?.ok()?.tokens)
        }))
    }

    pub fn preview(&self, chat: NodeId, draft: Draft) -> Result<Preview> {
        let (context, tools) = self.next_context(chat, &draft)?;
        self.repos.auto_pull(context.mentioned(&draft.text), Occasion::Use);
        lectern_chat::preview(&context, &self.library, &draft, &self.briefed(&context, &draft, tools)?)
    }

    pub fn inspect_draft(&self, chat: NodeId, draft: Draft) -> Result<Inspection> {
        let (context, tools) = self.next_context(chat, &draft)?;
        let briefing = self.briefed(&context, &draft, tools)?;
        let Prompt { messages, manifest, .. } =
            self.prepare(&context, &draft, &briefing, &Steps::default(), Purpose::Send)?.prompt;
        let tools = briefing.declared().iter().map(|tool| tool.definition()).collect();
        Ok(Inspection { messages, tools, manifest })
    }

    pub fn search(&self, chat: NodeId, query: String) -> Result<SearchResults> {
        let context = self.store.read(|tx| Context::of_chat(tx, chat, None, None))?;
        lectern_chat::search(&context, &self.library, &query, IndexWait::Sending, PANEL_HITS)
    }

    pub fn drafts(&self, chat: NodeId) -> Result<Vec<Draft>> {
        self.store.read(|tx| tx.drafts(chat))
    }

    /// The window knows what is typed in it, so it is told nothing.
    pub fn save_drafts(&self, chat: NodeId, drafts: Vec<Draft>) -> Result<()> {
        self.store.write(|tx| tx.set_drafts(chat, &drafts))
    }

    /// What a draft would see, and whether the chat's model takes tools.
    fn next_context(&self, chat: NodeId, draft: &Draft) -> Result<(Context, bool)> {
        self.store.read(|tx| {
            let row = tx.chat(chat)?;
            let tools = find_model(tx, row.model.as_ref())?.is_some_and(|model| model.takes_tools);
            Ok((self.context(tx, &row, parent_for(tx, &row, draft)?)?, tools))
        })
    }
}
