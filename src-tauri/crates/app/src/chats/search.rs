//! Full-text search over the turns of all chats, on all canvases.

use lectern_store::{Canvas, MATCH_MARK};
use lectern_types::{NodeId, Result, TurnId, one_line};
use serde::Serialize;
use ts_rs::TS;

use super::Chats;
use super::editing::title;

const MOST_HITS: u32 = 50;

#[derive(Clone, Debug, Serialize, TS)]
pub struct ChatHits {
    /// Best first.
    pub hits: Vec<ChatHit>,
    /// Whether further turns match.
    pub more: bool,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct ChatHit {
    pub canvas: Canvas,
    pub chat: NodeId,
    pub title: String,
    pub turn: TurnId,
    pub message: Snippet,
    pub answer: Snippet,
    /// RFC 3339.
    pub created_at: String,
}

#[derive(Clone, Debug, Default, Serialize, TS)]
pub struct Snippet {
    pub text: String,
    /// Where the words that matched stand, in UTF-16 units.
    pub marks: Vec<(usize, usize)>,
}

impl Chats {
    /// A turn must hold every word of the query, and words in quotes in their order.
    pub fn search_chats(&self, query: String) -> Result<ChatHits> {
        self.base.read(|tx| {
            let found = tx.find_turns(&phrases(&query), MOST_HITS + 1)?;
            let more = found.len() > MOST_HITS as usize;
            let hits = found.into_iter().take(MOST_HITS as usize).map(|found| {
                Ok(ChatHit {
                    canvas: tx.canvas(tx.node(found.chat)?.canvas)?,
                    chat: found.chat,
                    title: title(tx, &tx.chat(found.chat)?),
                    turn: found.turn,
                    message: snippet(&found.message),
                    answer: snippet(&found.answer),
                    created_at: format!("{:.0}", found.created_at),
                })
            });
            Ok(ChatHits { hits: hits.collect::<Result<_>>()?, more })
        })
    }
}

fn phrases(query: &str) -> Vec<&str> {
    let pieces = query.split(['"', '“', '”']).enumerate();
    let phrases =
        pieces.flat_map(|(at, piece)| if at % 2 == 1 { vec![piece] } else { piece.split_whitespace().collect() });
    phrases.filter(|phrase| phrase.contains(char::is_alphanumeric)).collect()
}

fn snippet(marked: &str) -> Snippet {
    let line = one_line(&marked.replace("**", "").replace('`', ""));
    let mut snippet = Snippet::default();
    let mut length = 0;
    for (at, piece) in line.split(MATCH_MARK).enumerate() {
        let end = length + piece.encode_utf16().count();
        if at % 2 == 1 {
            snippet.marks.push((length, end));
        }
        snippet.text += piece;
        length = end;
    }
    snippet
}
