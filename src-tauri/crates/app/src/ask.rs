//! Prompts and questions that belong to no chat and store nothing. They see the global repositories.

use lectern_chat::{Answer, Context, Purpose};
use lectern_library::Freshness;
use lectern_prompt::{DEFAULT_CAP, Rules, check_alias, suggest_alias};
use lectern_types::{Cancel, Manifest, Result};

use crate::App;
use crate::models::ModelChoice;
use crate::pulls::{Watch, record};
use crate::repos::{on_branch, set_address};
use crate::turns::ensure_not_empty;
use crate::views::PromptText;

/// One whole repository to make a prompt of.
pub struct Pack<'a> {
    pub url: &'a str,
    pub alias: Option<&'a str>,
    pub branch: Option<&'a str>,
    pub rules: &'a [String],
    pub budget: Option<usize>,
}

pub enum AskEvent<'a> {
    /// The prompt is about to be sent.
    Sending(&'a Manifest),
    /// The answer so far.
    Text(&'a str),
}

pub struct Asked {
    pub manifest: Manifest,
    pub answer: Answer,
}

impl App {
    pub fn prompt(&self, message: &str, budget: Option<usize>) -> Result<PromptText> {
        ensure_not_empty(message)?;
        let context = self.store.read(|tx| Context::global(tx, budget))?;
        self.prepare(&context, &message.into(), Purpose::Copy).map(|prepared| prepared.prompt.into())
    }

    /// A remote repository is pulled into a folder that is removed afterwards.
    pub fn pack(&self, pack: &Pack<'_>, watch: Watch<'_>) -> Result<PromptText> {
        let pasted = on_branch(self.parse(pack.url)?, pack.branch)?;
        let mut row = self.new_repo(None);
        row.alias = pack.alias.map_or_else(|| Ok(suggest_alias(&pasted.name, |_| false)), check_alias)?;
        set_address(&mut row, pasted);
        Rules::check(&pack.rules.join("\n"))?;

        let (library, cancel) = (self.library.scratch()?, watch.cancel);
        let outcome = self.fetch(&library, &row, watch, false, &mut |_| Ok(()))?;
        record(&mut row, &outcome, self.now(), false);
        // A pasted page's folder bounds the pack, and the rules choose within it.
        row.rules = pack.rules.join("\n");

        // Counting a large repository takes seconds, which must be open to a cancel too.
        let snapshot = lectern_chat::snapshot(&row, &library, Freshness::Recent)?;
        for files in snapshot.filtered(&row.rules).included().chunks(1024) {
            cancel.check()?;
            // A file that fails here is read again below, where it is dealt with.
            _ = snapshot.learn(files);
        }
        lectern_chat::pack(row, outcome.folder, &library, pack.budget).map(PromptText::from)
    }

    /// Fails if nothing could be sent. A failure after that is in the answer, with the text that came before it.
    pub fn ask(
        &self,
        message: &str,
        choice: ModelChoice,
        cancel: &Cancel,
        on: &mut dyn FnMut(AskEvent<'_>),
    ) -> Result<Asked> {
        ensure_not_empty(message)?;
        let model = self.chosen_model(&choice)?;
        let budget = model.budget(choice.cap.unwrap_or(DEFAULT_CAP));

        let context = self.store.read(|tx| Context::global(tx, Some(budget.tokens())))?;
        let prompt = self.prepare(&context, &message.into(), Purpose::Send)?.prompt;
        let endpoint = self.endpoint(&model, cancel)?;
        on(AskEvent::Sending(&prompt.manifest));
        let answer = lectern_chat::answer(&endpoint, &prompt.messages, cancel, &mut |text| on(AskEvent::Text(text)));
        answer.reported.inspect(|&reported| self.note_usage(&model, prompt.manifest.usage.total, reported));
        answer.error.as_ref().inspect(|error| _ = self.note_refusal(&model, prompt.manifest.usage.total, error));
        Ok(Asked { manifest: prompt.manifest, answer })
    }
}
