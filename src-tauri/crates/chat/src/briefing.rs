//! What the app's features add to a request: sections, documents that were looked up first, and tools.

use lectern_prompt::{Section, count};
use lectern_store::RepoRow;
use lectern_types::{Notice, NoticeKind, Result, Tool};

use crate::question::Question;
use crate::readable::{Document, Readable, Starter};
use crate::tools::{BlockHandler, ToolHandler};

/// What a turn needs from the rest of the app. One value serves all the requests of one turn.
pub trait Features: Send + Sync {
    /// Called for every request and at every keystroke, so it must be quick and change nothing.
    fn brief(&self, asking: Asking<'_>) -> Result<Briefing>;

    /// What `#diff` compares a repository's files with.
    fn starter(&self, repo: &RepoRow) -> Result<Starter>;

    /// Files of this repository went into a prompt.
    fn note_use(&self, repo: &RepoRow);
}

/// The request that is being built.
#[derive(Clone, Copy)]
pub struct Asking<'a> {
    pub question: &'a Question,
    pub readable: &'a Readable,
    /// False also for a copied prompt.
    pub takes_tools: bool,
    pub(crate) budget: Option<usize>,
}

#[derive(Default)]
pub struct Briefing {
    pub sections: Vec<Section>,
    /// They go in like files that the question retrieved.
    pub documents: Vec<Document>,
    pub tools: Vec<ToolHandler>,
    /// Stands in for the tools where a model has none.
    pub blocks: Option<BlockHandler>,
    /// Notices for the student alone.
    pub asides: Vec<Notice>,
}

impl Briefing {
    /// If the tools would take over a third of the budget, the request is briefed as for a model that has none.
    pub(crate) fn of(features: &dyn Features, asking: Asking<'_>) -> Result<Self> {
        let mut briefing = features.brief(asking)?;
        if !asking.takes_tools {
            briefing.tools.clear();
        }
        let tokens: usize = briefing.tools.iter().map(|handler| count(&handler.tool.definition())).sum();
        if asking.budget.is_some_and(|budget| tokens > budget / 3) {
            briefing = Self::of(features, Asking { takes_tools: false, ..asking })?;
            let text = "The budget is too small for tools, so the model is asked without them.".to_owned();
            briefing.asides.push(Notice { kind: NoticeKind::Shortened, text });
        }
        Ok(briefing)
    }

    pub(crate) fn declared_tools(&self) -> Vec<Tool> {
        self.tools.iter().map(|handler| handler.tool.clone()).collect()
    }
}
