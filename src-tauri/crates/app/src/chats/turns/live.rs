//! Turns that are under way: who may stream, and keeping and showing an answer as it arrives.

use std::sync::Arc;

use jiff::SignedDuration;
use lectern_chat::Arrived;
use lectern_store::TurnRow;
use lectern_types::{Cancel, Code, Error, NodeId, Result, TurnId, TurnStatus, answer_text};

use super::add_request;
use super::views::Waiting;
use crate::changes::Changed;
use crate::chats::Chats;
use crate::chats::answering::{Answering, News, Round};
use crate::chats::branches::choose_an_answer;
use crate::log::OrLog;

pub(crate) struct Live {
    chat: NodeId,
    cancel: Cancel,
    pub(super) waiting: Option<Waiting>,
}

/// The right to stream one turn. A chat is free again once all of its own are dropped.
pub(super) struct Stream {
    app: Arc<Chats>,
    pub turn: TurnId,
    pub cancel: Cancel,
}

impl Drop for Stream {
    fn drop(&mut self) {
        self.app.streams.lock().remove(&self.turn);
    }
}

impl Chats {
    pub fn stop(&self, chat: NodeId) -> Result<()> {
        self.streams.lock().values().filter(|live| live.chat == chat).for_each(|live| live.cancel.cancel());
        Ok(())
    }

    pub(crate) fn is_answering(&self, chat: NodeId) -> bool {
        self.streams.lock().values().any(|live| live.chat == chat)
    }

    /// A turn that is stored as streaming, and that this process is not streaming, was left so by a crash.
    pub(crate) fn status(&self, turn: &TurnRow) -> TurnStatus {
        let live = self.streams.lock().contains_key(&turn.id);
        if turn.status == TurnStatus::Streaming && !live { TurnStatus::Interrupted } else { turn.status }
    }

    pub(super) fn reserve(self: &Arc<Self>, chat: NodeId, turns: usize) -> Result<Vec<Stream>> {
        let mut streams = self.streams.lock();
        if streams.values().any(|live| live.chat == chat) {
            return Err(
                Error::new(Code::Busy, "This chat is still answering.").hint("Wait for the answer, or stop it.")
            );
        }
        let reserve = |_| {
            let (turn, cancel) = (TurnId::random(), Cancel::following(&[&self.background.closing]));
            streams.insert(turn, Live { chat, cancel: cancel.clone(), waiting: None });
            Stream { app: self.clone(), turn, cancel }
        };
        Ok((0..turns).map(reserve).collect())
    }

    /// A failure to store does not end the stream: the student can still read the answer, and is told at its end.
    pub(super) fn stream_answer(&self, stream: Stream, mut turn: TurnRow, answering: Answering, first: Round) {
        let (model, mut recorded) = (answering.model.label.clone(), Ok(()));
        let mut record = |outcome: Result<()>| recorded = outcome.and(recorded.clone());
        let answer = answering.run(first, &mut |news| match news {
            News::Text(Arrived::Show, parts) => {
                _ = self.changes.announce(Changed::Answer { chat: turn.chat, turn: turn.id, text: answer_text(parts) });
            }
            News::Text(Arrived::Keep, parts) | News::Stepped(parts) => {
                turn.parts = parts.to_vec();
                self.store.write(|tx| tx.save_turn(&turn)).or_log("store a partial answer");
            }
            News::Sending(round) => {
                record(self.store.write(|tx| add_request(tx, turn.id, &model, &round.prepared.prompt, &round.tools)));
                self.citations.forget(turn.id);
                self.publish_turn(&turn);
            }
            News::Counted(reported, cost) => record(self.store.write(|tx| tx.set_reported(turn.id, reported, cost))),
            News::Waiting(seconds, error) => {
                let until = (self.environment.now() + SignedDuration::from_secs(seconds.into())).to_string();
                self.set_waiting(&turn, Some(Waiting { until, reason: error.message.clone() }));
            }
            News::Resuming => self.set_waiting(&turn, None),
        });
        (turn.parts, turn.status, turn.error) = (answer.parts, answer.status, answer.error);
        if turn.status == TurnStatus::Stopped && self.background.closing.is_cancelled() {
            turn.status = TurnStatus::Interrupted;
        }
        if let Err(error) = self.store.write(|tx| tx.save_turn(&turn)).and(recorded) {
            (turn.status, turn.error) = (TurnStatus::Failed, Some(error));
        }
        if turn.comparison.is_some() {
            // This fails for a chat that was deleted meanwhile, which has nowhere to go on from.
            self.store.write(|tx| choose_an_answer(tx, turn.chat)).or_log("choose among answers");
        }
        self.end(stream, &turn);
    }

    /// The chat is freed as the news goes out: not later, or a prompt reply would find it busy, and not sooner, or the
    /// next turn's news could come first.
    pub(super) fn end(&self, stream: Stream, turn: &TurnRow) {
        self.changes.announce_after(|| drop(stream), Changed::Turn(turn)).or_log("show a turn");
        self.changes.announce(Changed::Workspace).or_log("show a turn's end");
    }

    pub(super) fn publish_turn(&self, turn: &TurnRow) {
        self.changes.announce(Changed::Turn(turn)).or_log("show a turn");
    }

    fn set_waiting(&self, turn: &TurnRow, waiting: Option<Waiting>) {
        self.streams.lock().entry(turn.id).and_modify(|live| live.waiting = waiting);
        self.publish_turn(turn);
    }
}
