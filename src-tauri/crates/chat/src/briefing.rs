//! What the app's features add to a request: sections, documents that were looked up first, and tools.

use jiff::Timestamp;
use lectern_library::Snapshot;
use lectern_prompt::{Candidate, Claim, Section, measure};
use lectern_store::RepoRow;
use lectern_types::{
    BlobId, Card, Code, Error, LineRange, ManifestFile, NodeId, Notice, Origin, RepoId, Result, Tool, TurnId,
};
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::Context;

/// The request that a briefing is for.
#[derive(Clone, Copy, Debug)]
pub struct Asking<'a> {
    pub context: &'a Context,
    pub message: &'a str,
    /// Whether the model can call tools. One that gets a copied prompt cannot.
    pub tools: bool,
}

#[derive(Default)]
pub struct Briefing {
    /// When the request is made.
    pub now: Timestamp,
    pub sections: Vec<Section>,
    /// They go in as files that the question found.
    pub documents: Vec<Document>,
    pub tools: Vec<Offer>,
    pub reader: Option<Reader>,
    pub differ: Option<Differ>,
    /// For the student alone.
    pub asides: Vec<Notice>,
}

impl Briefing {
    pub fn declared(&self) -> Vec<Tool> {
        self.tools.iter().map(|offer| offer.tool.clone()).collect()
    }
}

/// Stands in for tools: it is given what each fenced `lectern` block of a finished answer holds.
pub type Reader = Box<dyn Fn(&Call, &str) -> Result<Vec<Outcome>> + Send>;

/// For `#diff`: those of some files of a snapshot that differ from the starter code, each with the difference.
pub type Differ = Box<dyn Fn(&RepoRow, &Snapshot, &[usize]) -> Result<Vec<(usize, String)>> + Send>;

type Run = Box<dyn Fn(&Call, &Value) -> Result<Outcome> + Send>;

/// A tool, and what runs it.
pub struct Offer {
    pub(crate) tool: Tool,
    pub(crate) run: Run,
}

impl Offer {
    /// `parameters` is the JSON Schema of the arguments. Those that do not decode never reach `run`.
    pub fn new<Arguments: DeserializeOwned>(
        name: impl Into<String>,
        description: impl Into<String>,
        parameters: Value,
        run: impl Fn(&Call, Arguments) -> Result<Outcome> + Send + 'static,
    ) -> Self {
        let decoding = move |call: &Call, arguments: &Value| {
            let decoded = match arguments {
                Value::String(raw) => serde_json::from_str(raw),
                arguments => Arguments::deserialize(arguments),
            };
            let wrong = |cause| Error::new(Code::InvalidInput, format!("The arguments are wrong: {cause}."));
            run(call, decoded.map_err(wrong)?)
        };
        Self { tool: Tool { name: name.into(), description: description.into(), parameters }, run: Box::new(decoding) }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Call<'a> {
    /// Outside a chat, an id that names nothing stored.
    pub turn: TurnId,
    pub chat: Option<NodeId>,
    /// What the result may take. One that is longer is cut.
    pub tokens: usize,
    /// The files of the request that the model is answering.
    pub files: &'a [ManifestFile],
}

#[derive(Clone, Debug, Default)]
pub struct Outcome {
    /// For the student: `Looked up “lab 3” in DS300`.
    pub label: String,
    /// For the model.
    pub text: String,
    /// Follows the text as a block, so that it can be cited.
    pub document: Option<Document>,
    pub card: Option<Card>,
    /// The model is not asked again, since it is now the student's move.
    pub ends_turn: bool,
    /// A line for later turns' history, which holds no tool calls.
    pub recap: Option<String>,
}

/// A file of a repository, or some of its lines.
#[derive(Clone, Debug)]
pub struct Document {
    pub repo: RepoId,
    pub alias: String,
    pub path: String,
    pub blob: BlobId,
    /// All of the file, as its snapshot gives it.
    pub text: String,
    /// Empty for all.
    pub lines: Vec<LineRange>,
    pub why: String,
}

impl Document {
    /// With the text that it was measured from.
    pub(crate) fn candidate(&self) -> (Candidate, String) {
        let end = if self.text.is_empty() || self.text.ends_with('\n') { "" } else { "\n" };
        let text = format!("{}{end}", self.text);
        let size = measure(&text);
        let inside = self.lines.iter().filter(|lines| (1..=size.lines.min(lines.last)).contains(&lines.first));
        let mut claims: Vec<_> = inside.map(|&lines| Claim { origin: Origin::Retrieved, lines: Some(lines) }).collect();
        if claims.is_empty() {
            claims.push(Claim { origin: Origin::Retrieved, lines: None });
        }
        let (alias, path, why) = (self.alias.clone(), self.path.clone(), Some(self.why.clone()));
        (Candidate { repo: self.repo, alias, path, blob: self.blob, size, claims, why }, text)
    }
}
