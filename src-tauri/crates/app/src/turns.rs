//! Sending a chat's message, and keeping its answer as it streams.

use std::collections::hash_map::Entry;
use std::time::{Duration, Instant};

use lectern_chat::{Prepared, Purpose};
use lectern_llm::Endpoint;
use lectern_store::{NewRequest, RequestRow, TurnRow, Tx};
use lectern_types::{Cancel, Code, Draft, Error, Message, NodeId, Part, Result, TurnId, TurnStatus};

use crate::App;
use crate::models::require_model;
use crate::views::{Event, Inspection, Turn};

/// How often a growing answer is stored.
const SAVE_INTERVAL: Duration = Duration::from_millis(500);
const LONGEST_TITLE: usize = 48;

/// The right to stream in one chat. Dropping it frees the chat.
struct Stream {
    app: App,
    chat: NodeId,
    turn: TurnId,
    cancel: Cancel,
}

impl Drop for Stream {
    fn drop(&mut self) {
        self.app.streams.lock().remove(&self.chat);
    }
}

impl App {
    pub fn thread(&self, chat: NodeId) -> Result<Vec<Turn>> {
        self.store.read(|tx| tx.thread(tx.chat(chat)?.head)?.iter().map(|turn| self.turn_view(tx, turn)).collect())
    }

    pub fn inspect_turn(&self, turn: TurnId) -> Result<Inspection> {
        self.store.read(|tx| tx.sent(turn)).map(|(messages, manifest)| Inspection { messages, manifest })
    }

    pub fn send(&self, chat: NodeId, draft: Draft) -> Result<TurnId> {
        let stream = self.reserve(chat)?;
        self.send_after(stream, self.store.read(|tx| tx.chat(chat))?.head, draft)
    }

    /// The new turn is a sibling of the old one, which stays stored.
    pub fn retry(&self, chat: NodeId) -> Result<TurnId> {
        let stream = self.reserve(chat)?;
        let last = self.store.read(|tx| match tx.chat(chat)?.head {
            Some(head) => tx.turn(head),
            None => Err(Error::new(Code::NotFound, "This chat has no message to send again.")),
        })?;
        self.send_after(stream, last.parent, last.draft)
    }

    pub fn stop(&self, chat: NodeId) -> Result<()> {
        self.streams.lock().get(&chat).inspect(|(_, cancel)| cancel.cancel());
        Ok(())
    }

    fn reserve(&self, chat: NodeId) -> Result<Stream> {
        match self.streams.lock().entry(chat) {
            Entry::Vacant(free) => {
                let (turn, cancel) = free.insert((TurnId::random(), Cancel::default())).clone();
                Ok(Stream { app: self.clone(), chat, turn, cancel })
            }
            Entry::Occupied(_) => {
                Err(Error::new(Code::Busy, "This chat is still answering.").hint("Wait for the answer, or stop it."))
            }
        }
    }

    fn send_after(&self, stream: Stream, parent: Option<TurnId>, draft: Draft) -> Result<TurnId> {
        ensure_not_empty(&draft.text)?;
        let chat = stream.chat;
        let (context, model) =
            self.store.read(|tx| Ok((self.context(tx, &tx.chat(chat)?, parent)?, require_model(tx, None)?)))?;
        let Prepared { prompt, mentions, brought } = self.prepare(&context, &draft, Purpose::Send)?;
        let endpoint = self.endpoint(&model, &stream.cancel)?;
        let turn = TurnRow {
            id: stream.turn,
            chat,
            parent,
            draft,
            mentions,
            brought,
            parts: Vec::new(),
            status: TurnStatus::Streaming,
            error: None,
            created_at: self.now(),
        };
        self.change(|tx| {
            tx.save_turn(&turn)?;
            let (messages, seams, manifest) = (&prompt.messages, &prompt.seams, &prompt.manifest);
            tx.add_request(turn.id, &NewRequest { model: &model.name, messages, seams, manifest })?;
            let mut row = tx.chat(chat)?;
            row.head = Some(turn.id);
            row.title.get_or_insert_with(|| title(&turn));
            tx.save_chat(&row)
        })?;
        self.publish_turn(&turn)?;
        let id = turn.id;
        self.in_background(move |app| app.stream_answer(stream, turn, &endpoint, &prompt.messages));
        Ok(id)
    }

    /// A failure to store does not end the stream: the student can still read the answer, and is told at its end.
    fn stream_answer(&self, stream: Stream, mut turn: TurnRow, endpoint: &Endpoint, messages: &[Message]) {
        let mut saved: Option<Instant> = None;
        let answer = lectern_chat::answer(endpoint, messages, &stream.cancel, &mut |text| {
            if saved.is_none_or(|at| at.elapsed() >= SAVE_INTERVAL) {
                turn.parts = vec![Part::Text { text: text.to_owned() }];
                saved = Some(Instant::now());
                _ = self.store.write(|tx| tx.save_turn(&turn));
            }
            self.tell(Event::Answer { chat: turn.chat, turn: turn.id, text: text.to_owned() });
        });
        (turn.parts, turn.status, turn.error) = (vec![Part::Text { text: answer.text }], answer.status, answer.error);
        let stored = self.store.write(|tx| {
            tx.save_turn(&turn)?;
            answer.reported.map_or(Ok(()), |reported| tx.set_reported(turn.id, reported))
        });
        if let Err(error) = stored {
            (turn.status, turn.error) = (TurnStatus::Failed, Some(error));
        }
        // The chat is freed as the news goes out: not later, or a prompt reply would find it busy, and not sooner, or
        // the next turn's news could come first.
        let mut stream = Some(stream);
        _ = self.publish(|tx| {
            stream.take();
            Ok(Event::Turn { turn: self.turn_view(tx, &turn)? })
        });
        drop(stream);
        _ = self.publish_workspace();
    }

    fn publish_turn(&self, turn: &TurnRow) -> Result<()> {
        self.publish(|tx| Ok(Event::Turn { turn: self.turn_view(tx, turn)? }))
    }

    /// A turn that is stored as streaming, and that this process is not streaming, was left so by a crash.
    pub(crate) fn status(&self, turn: &TurnRow) -> TurnStatus {
        let live = self.streams.lock().get(&turn.chat).is_some_and(|(streaming, _)| *streaming == turn.id);
        if turn.status == TurnStatus::Streaming && !live { TurnStatus::Interrupted } else { turn.status }
    }

    fn turn_view(&self, tx: &Tx<'_>, turn: &TurnRow) -> Result<Turn> {
        let RequestRow { model, usage, notices, reported } = tx.last_request(turn.id)?;
        Ok(Turn {
            id: turn.id,
            chat: turn.chat,
            parent: turn.parent,
            message: turn.draft.text.clone(),
            mentions: turn.mentions.clone(),
            answer: turn.answer(),
            status: self.status(turn),
            error: turn.error.clone(),
            model,
            usage,
            reported,
            notices,
            created_at: format!("{:.0}", turn.created_at),
        })
    }
}

pub(crate) fn ensure_not_empty(message: &str) -> Result<()> {
    if message.trim().is_empty() { Err(Error::new(Code::InvalidInput, "The message is empty.")) } else { Ok(()) }
}

/// The first words of a message, with each mention shortened to the name that it ends in.
fn title(turn: &TurnRow) -> String {
    let mut units: Vec<u16> = turn.draft.text.encode_utf16().collect();
    for &(from, to) in turn.mentions.iter().rev() {
        let mention = String::from_utf16_lossy(&units[from..to]);
        let name = mention.rsplit([':', '/', '"']).find(|part| !part.is_empty() && !part.starts_with('#'));
        units.splice(from..to, name.unwrap_or_default().encode_utf16());
    }
    let words = String::from_utf16_lossy(&units).split_whitespace().collect::<Vec<_>>().join(" ");
    match words.char_indices().nth(LONGEST_TITLE) {
        None => words,
        Some((end, _)) => format!("{}…", words[..end].rsplit_once(' ').map_or(&words[..end], |(start, _)| start)),
    }
}
