//! What a message asks about, in the light of the questions before it.

use lectern_prompt::mention;
use lectern_search::Query;
use lectern_store::TurnRow;
use lectern_types::Content;

use crate::Context;

/// How many follow-ups in a row are traced back to the question that began them.
const TRACED: usize = 4;

pub(crate) struct Topic<'a> {
    pub own: Query,
    /// For a follow-up: it and the questions that it follows, as one.
    pub with_earlier: Option<Query>,
    /// What those questions mentioned, if it points back at them.
    pub mentioned: Vec<&'a Content>,
}

impl<'a> Topic<'a> {
    pub fn of(context: &'a Context, message: &str) -> Self {
        let own = Query::new(&question(message));
        let (mut text, followed) = (own.text.clone(), followed(context, message, &own));
        let mut topic = Self { own, with_earlier: None, mentioned: Vec::new() };
        for turn in followed {
            let mentioned = turn.brought.iter().filter(|brought| brought.edge.is_none() && topic.own.points_back());
            topic.mentioned.extend(mentioned.map(|brought| &brought.content));
            text = format!("{text} {}", question(&turn.draft.text));
            topic.with_earlier = Some(Query::new(&text));
        }
        topic
    }
}

/// A message and, if it is a follow-up, the messages that it follows, the latest first.
pub fn with_followed<'a>(context: &'a Context, message: &'a str) -> Vec<&'a str> {
    if context.thread.is_empty() {
        return vec![message];
    }
    let followed = followed(context, message, &Query::new(&question(message)));
    [message].into_iter().chain(followed.iter().map(|turn| turn.draft.text.as_str())).collect()
}

/// The turns from the last one back to the question that began a run of follow-ups. `own` is the message's query.
fn followed<'a>(context: &'a Context, message: &str, own: &Query) -> Vec<&'a TurnRow> {
    let (mut turns, mut follows) = (Vec::new(), own.is_follow_up() && !message.trim().is_empty());
    for turn in context.thread.iter().rev().take(TRACED) {
        if !follows {
            break;
        }
        turns.push(turn);
        follows = turn.mentions.is_empty() && Query::new(&question(&turn.draft.text)).is_follow_up();
    }
    turns
}

/// A message without its mentions.
pub fn question(message: &str) -> String {
    let mut text = message.to_owned();
    mention::find(message).iter().rev().for_each(|found| text.replace_range(found.start..found.end(), ""));
    text
}
