//! The one function that builds every prompt.

mod layout;
mod left_out;
mod manifest;
mod packing;
mod plan;
mod relevance;

use std::cell::OnceCell;

use lectern_types::{
    BlobId, Code, Error, LineRange, Manifest, Message, Notice, NoticeKind, Origin, RepoId, Result, TextSize, Usage,
    counted, grouped,
};

pub use self::layout::Layout;
pub use self::packing::Match;
use self::plan::Planner;
use crate::tokens::count;

/// A file that something asks for. Each file is one candidate, however many ask.
#[derive(Clone, Debug)]
pub struct Candidate {
    pub repo: RepoId,
    pub alias: String,
    pub path: String,
    pub blob: BlobId,
    pub size: TextSize,
    /// At least one.
    pub claims: Vec<Claim>,
    /// Why it was retrieved, if it was.
    pub why: Option<String>,
}

#[derive(Clone, Copy, Debug)]
pub struct Claim {
    pub origin: Origin,
    /// Absent for the whole file. The first line is within the file.
    pub lines: Option<LineRange>,
}

impl Candidate {
    fn label(&self) -> String {
        format!("{}/{}", self.alias, self.path)
    }

    /// Its strongest claim.
    fn origin(&self) -> Origin {
        self.claims.iter().map(|claim| claim.origin).min().unwrap_or(Origin::Resent)
    }
}

/// An earlier turn.
#[derive(Clone, Debug)]
pub struct Exchange {
    pub message: String,
    pub answer: String,
}

#[derive(Clone, Copy, Debug)]
pub struct Request<'a> {
    /// May be empty.
    pub instructions: &'a str,
    /// Oldest first.
    pub history: &'a [Exchange],
    pub candidates: &'a [Candidate],
    /// What gathering the files showed. The model is told as well as the student.
    pub notices: &'a [Notice],
    pub message: &'a str,
    pub budget: Option<usize>,
    pub layout: Layout,
}

#[derive(Clone, Debug)]
pub struct Prompt {
    /// In [`Layout::Text`], one message that holds everything.
    pub messages: Vec<Message>,
    /// The byte offsets at which the last message's blocks end, so that a block can be stored once.
    pub seams: Vec<usize>,
    pub manifest: Manifest,
}

/// Gives the text of the candidate at an index: the very text that its `size` was measured from.
type Load<'a> = &'a dyn Fn(usize) -> Result<String>;

/// The same, with each text loaded once.
type Texts<'a> = &'a dyn Fn(usize) -> Result<&'a str>;

/// Gives the passages of the candidates that match the question, best first.
type Rank<'a> = &'a dyn Fn() -> Result<Vec<Match>>;

/// Fits a request into its budget. Only the candidates that go in are loaded, and they are ranked only if they do not
/// all fit.
pub fn build(request: &Request<'_>, load: Load<'_>, rank: Rank<'_>) -> Result<Prompt> {
    let texts = vec![OnceCell::<String>::new(); request.candidates.len()];
    let text = |at: usize| match texts[at].get() {
        Some(text) => Ok(text.as_str()),
        None => load(at).map(|text| texts[at].get_or_init(|| text).as_str()),
    };
    let load: Texts<'_> = &text;
    let (layout, budget) = (request.layout, request.budget.unwrap_or(usize::MAX));
    let instructions = layout.instructions_tokens(request.instructions);
    let message = layout.message_tokens(request);
    let Some(room) = budget.checked_sub(instructions + message.alone) else {
        return Err(too_long(message.alone, instructions, budget));
    };
    let label = message.after_content.saturating_sub(message.alone);

    // Repository content gives way first, but keeps a third of the room; then the oldest turns go.
    let mut planner = Planner::new(request.candidates, load, budget);
    let mut remarks: Vec<String> = request.notices.iter().map(|notice| remark(&notice.text)).collect();
    let turns: Vec<usize> = request.history.iter().map(|turn| layout.exchange_tokens(turn)).collect();
    let all_history: usize = turns.iter().sum();
    let mut notices = request.notices.to_vec();
    let wanted = match planner.wanted(room)? + remarks.iter().map(|remark| count(remark)).sum::<usize>() {
        0 => 0,
        tokens => tokens + label,
    };
    let for_history = room - wanted.min(room.saturating_sub(all_history).max(room / 3));
    let (mut history, mut dropped) = (all_history, 0);
    while history > for_history {
        history -= turns[dropped];
        dropped += 1;
    }
    let mut left = (room - history).saturating_sub(label);
    if dropped > 0 {
        let text = format!("Left out to fit the budget: the first {} of this chat.", counted(dropped, "turn"));
        // This remark is not worth a cut in files that would otherwise be whole.
        if wanted > room - history || room - history - wanted >= count(&remark(&text)) + label {
            remarks.push(remark(&text));
        }
        notices.push(Notice { kind: NoticeKind::History, text });
    }
    remarks.retain(|remark| left.checked_sub(count(remark)).map(|rest| left = rest).is_some());

    let plan = planner.plan(left, rank)?;
    let content = plan.tokens() + remarks.iter().map(|remark| count(remark)).sum::<usize>();
    let blocks = plan.blocks(request.candidates, load)?;
    let files = manifest::files(request.candidates, &plan, &blocks, load)?;
    notices.extend(manifest::cut_notice(request.candidates, &plan, budget));
    notices.extend(manifest::masked_notice(&files));
    let sent = blocks.len();
    let summary = Some(plan.summary).filter(|summary| !summary.is_empty());
    let pieces: Vec<String> = blocks.into_iter().map(|(_, block)| block).chain(summary).chain(remarks).collect();

    let message = if pieces.is_empty() { message.alone } else { message.after_content };
    let total = instructions + history + content + message;
    let usage = Usage { instructions, history, content, message, total, budget: request.budget, files: sent };
    let (messages, seams) = layout.write(request, &request.history[dropped..], &pieces);
    Ok(Prompt { messages, seams, manifest: Manifest { usage, files, notices } })
}

fn remark(text: &str) -> String {
    format!("[{text}]\n\n")
}

fn too_long(message: usize, instructions: usize, budget: usize) -> Error {
    let (message, instructions, budget) = (counted(message, "token"), grouped(instructions), grouped(budget));
    let text = format!("The message takes {message} and the instructions {instructions}, but the budget is {budget}.");
    Error::new(Code::MessageTooLong, text)
        .hint("A message is never cut, so nothing was sent. Shorten it, or raise the budget.")
}
