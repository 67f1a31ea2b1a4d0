//! What a message asks about, in the light of the questions before it.

use lectern_prompt::mention;
use lectern_search::Query;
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
        let (mut text, mut follows) = (own.text.clone(), own.is_follow_up() && !message.trim().is_empty());
        let mut topic = Self { own, with_earlier: None, mentioned: Vec::new() };
        for turn in context.thread.iter().rev().take(TRACED) {
            if !follows {
                break;
            }
            let earlier = question(&turn.draft.text);
            let mentioned = turn.brought.iter().filter(|brought| brought.edge.is_none() && topic.own.points_back());
            topic.mentioned.extend(mentioned.map(|brought| &brought.content));
            follows = turn.mentions.is_empty() && Query::new(&earlier).is_follow_up();
            text = format!("{text} {earlier}");
            topic.with_earlier = Some(Query::new(&text));
        }
        topic
    }
}

/// A message without its mentions.
fn question(message: &str) -> String {
    let mut text = message.to_owned();
    mention::find(message).iter().rev().for_each(|found| text.replace_range(found.start..found.end(), ""));
    text
}
