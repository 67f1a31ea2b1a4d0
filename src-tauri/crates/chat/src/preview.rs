//! What the composer shows about a draft.

use lectern_library::{Freshness, IndexWait, Library};
use lectern_types::{Code, Content, Draft, Error, Manifest, ManifestSection, Notice, Result, Usage};
use serde::Serialize;
use ts_rs::TS;

use crate::gather::gather;
use crate::prepare::{Frame, build};
use crate::searcher::Searcher;
use crate::{Briefing, Context, Fix, Purpose, SecretMark, Steps, secrets};

/// What a draft would send, leaving its broken mentions aside.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Preview {
    pub mentions: Vec<MentionMark>,
    /// What will be masked in the message.
    pub secrets: Vec<SecretMark>,
    pub usage: Usage,
    pub sections: Vec<ManifestSection>,
    pub notices: Vec<Notice>,
    /// Content of earlier turns that the model will not get this time.
    pub no_longer_sent: Vec<LabelledContent>,
    pub pinned: Vec<LabelledContent>,
    /// The files that the question retrieves, such as `labs/README.md`, best first.
    pub retrieved: Vec<String>,
    /// Why the draft cannot be sent, other than a broken mention.
    pub error: Option<Error>,
}

/// A mention in a message. Offsets count UTF-16 units.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct MentionMark {
    pub from: usize,
    pub to: usize,
    /// As typed.
    pub text: String,
    /// The files it stands for, and their tokens before any cut.
    pub files: usize,
    pub tokens: usize,
    /// Why it stops the send.
    pub problem: Option<Error>,
    pub fixes: Vec<Fix>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct LabelledContent {
    /// Such as `labs/src/main.py`.
    pub label: String,
    pub content: Content,
}

pub fn preview(context: &Context, library: &Library, draft: &Draft, briefing: &Briefing) -> Result<Preview> {
    Freshness::Recent.until_unchanged(|freshness| {
        let gathered = gather(context, library, draft, briefing, freshness, IndexWait::Typing)?;
        let searcher = Searcher::new(context, library, IndexWait::Typing);
        let retrieved = gathered.candidates.iter().filter(|candidate| candidate.why.is_some());
        let retrieved = retrieved.map(lectern_prompt::Candidate::label).collect();
        let steps = Steps::default();
        let built = build(context, &gathered, draft, Frame::new(briefing, &steps, Purpose::Send), searcher);
        let (Manifest { usage, sections, notices, .. }, error) = match built {
            Ok(prompt) => (prompt.manifest, gathered.error),
            Err(error) if error.code == Code::MessageTooLong => {
                let message = lectern_prompt::count(&secrets::message(draft));
                let usage = Usage { message, total: message, budget: context.budget, ..Usage::default() };
                (Manifest { usage, ..Manifest::default() }, Some(error))
            }
            Err(error) => return Err(error),
        };
        let (mentions, no_longer_sent, pinned) = (gathered.mentions, gathered.no_longer_sent, gathered.pinned);
        let secrets = secrets::marks(draft);
        Ok(Preview { mentions, secrets, usage, sections, notices, no_longer_sent, pinned, retrieved, error })
    })
}
