//! A chat's settings, and what its composer asks while the student types.

use lectern_chat::{Context, Prepared, Preview, Purpose, prepare};
use lectern_prompt::citation::without_citations;
use lectern_prompt::{Completion, DEFAULT_CAP, Prompt};
use lectern_store::{ChatRow, NodeRow, Tx};
use lectern_types::{Code, Content, Draft, Error, NodeId, Result, TurnId, TurnStatus};

use crate::App;
use crate::auto_pull::Occasion;
use crate::models::find_model;
use crate::views::{Budget, Chat, ChatEdit, Inspection, PromptText};

const SMALLEST_CAP: usize = 500;
/// How many characters of its last turn a chat's node shows.
const EXCERPT: usize = 240;

impl App {
    pub fn edit_chat(&self, chat: NodeId, edit: ChatEdit) -> Result<()> {
        self.change(|tx| {
            let mut row = tx.chat(chat)?;
            match edit {
                ChatEdit::Title(title) => row.title = Some(title.trim().to_owned()).filter(|title| !title.is_empty()),
                ChatEdit::Cap(Some(..SMALLEST_CAP)) => {
                    return Err(Error::new(
                        Code::InvalidInput,
                        format!("A cap must be {SMALLEST_CAP} tokens or more."),
                    ));
                }
                ChatEdit::Cap(cap) => row.cap = cap.map(|cap| u32::try_from(cap).unwrap_or(u32::MAX)),
            }
            tx.save_chat(&row)
        })
    }

    pub fn complete(&self, chat: NodeId, text: String, cursor: usize) -> Result<Option<Completion>> {
        let context = self.store.read(|tx| Context::of_chat(tx, chat, None, None))?;
        self.auto_pull(context.mentioned(&text), Occasion::Use);
        Ok(lectern_chat::complete(&context, &self.library, &text, cursor, |row| Some(self.counted(row)?.ok()?.tokens)))
    }

    pub fn preview(&self, chat: NodeId, draft: Draft) -> Result<Preview> {
        let context = self.next_context(chat)?;
        self.auto_pull(context.mentioned(&draft.text), Occasion::Use);
        lectern_chat::preview(&context, &self.library, &draft)
    }

    pub fn inspect_draft(&self, chat: NodeId, draft: Draft) -> Result<Inspection> {
        let Prepared { prompt, .. } = self.prepare(&self.next_context(chat)?, &draft, Purpose::Send)?;
        Ok(Inspection { messages: prompt.messages, manifest: prompt.manifest })
    }

    pub fn prompt_text(&self, chat: NodeId, draft: Draft) -> Result<PromptText> {
        self.prepare(&self.next_context(chat)?, &draft, Purpose::Copy).map(|prepared| prepared.prompt.into())
    }

    pub fn pin(&self, chat: NodeId, contents: Vec<Content>) -> Result<()> {
        self.change(|tx| contents.iter().try_for_each(|content| tx.set_pinned(chat, content, true)))
    }

    pub fn unpin(&self, chat: NodeId, contents: Vec<Content>) -> Result<()> {
        self.change(|tx| contents.iter().try_for_each(|content| tx.set_pinned(chat, content, false)))
    }

    pub(crate) fn prepare(&self, context: &Context, draft: &Draft, purpose: Purpose) -> Result<Prepared> {
        let prepared = prepare(context, &self.library, draft, purpose)?;
        let files = &prepared.prompt.manifest.files;
        self.note_use(
            context.repos.iter().map(|repo| &repo.row).filter(|row| files.iter().any(|file| file.repo == row.id)),
        );
        Ok(prepared)
    }

    /// What the chat's next message would see.
    fn next_context(&self, chat: NodeId) -> Result<Context> {
        self.store.read(|tx| {
            let row = tx.chat(chat)?;
            self.context(tx, &row, row.head)
        })
    }

    /// What a message that follows the turn `parent` sees.
    pub(crate) fn context(&self, tx: &Tx<'_>, chat: &ChatRow, parent: Option<TurnId>) -> Result<Context> {
        let mut context = Context::of_chat(tx, chat.node, parent, Some(budget(tx, chat)?.tokens()))?;
        context.thread.iter_mut().for_each(|turn| turn.status = self.status(turn));
        Ok(context)
    }

    pub(crate) fn chat_view(&self, tx: &Tx<'_>, node: &NodeRow) -> Result<Chat> {
        let row = tx.chat(node.id)?;
        let budget = budget(tx, &row)?;
        let last = row.head.map(|head| tx.turn(head)).transpose()?;
        let excerpt = |text: &str| text.chars().take(EXCERPT).collect::<String>();
        Ok(Chat {
            node: node.into(),
            title: row.title.unwrap_or_else(|| "New chat".to_owned()),
            budget: Budget {
                tokens: budget.tokens(),
                cap: budget.cap,
                default_cap: DEFAULT_CAP,
                raise_to: budget.raised(),
                explanation: budget.explanation(),
            },
            turns: tx.thread_length(row.head)?,
            last_message: last.as_ref().map(|turn| excerpt(&turn.draft.text)),
            last_answer: last
                .as_ref()
                .map(|turn| excerpt(&without_citations(&turn.answer())))
                .filter(|answer| !answer.is_empty()),
            streaming: last.is_some_and(|turn| self.status(&turn) == TurnStatus::Streaming),
        })
    }
}

fn budget(tx: &Tx<'_>, chat: &ChatRow) -> Result<lectern_prompt::Budget> {
    let cap = chat.cap.map_or(DEFAULT_CAP, |cap| cap as usize);
    Ok(lectern_prompt::Budget { cap, model: find_model(tx, None)?.and_then(|model| model.window) })
}

impl From<Prompt> for PromptText {
    fn from(prompt: Prompt) -> Self {
        Self { text: prompt.messages.into_iter().map(|message| message.text).collect(), manifest: prompt.manifest }
    }
}
