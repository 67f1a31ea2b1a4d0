//! The secrets in what the student types, and in the turns before it.

use std::sync::LazyLock;

use lectern_prompt::Exchange;
use lectern_store::TurnRow;
use lectern_text::{masked, secrets_in};
use lectern_types::{Draft, Memo, ModelId, Notice, NoticeKind, counted, memo};
use serde::Serialize;
use ts_rs::TS;

use crate::blocks::as_history;

/// Enough for a history of a million tokens, before and after masking.
const REMEMBERED_BYTES: u64 = 16 << 20;

/// A secret in a message. Offsets count UTF-16 units.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct SecretMark {
    pub from: usize,
    pub to: usize,
    /// Such as `GitHub token`.
    pub kind: String,
}

/// A draft's text as the model gets it.
pub(crate) fn message(draft: &Draft) -> String {
    if draft.as_typed { draft.text.clone() } else { masked(draft.text.clone()) }
}

/// What [`message`] masks.
pub(crate) fn marks(draft: &Draft) -> Vec<SecretMark> {
    let mut done = 0;
    let mut units = 0;
    let mut offset = |byte: usize| {
        units += draft.text[std::mem::replace(&mut done, byte)..byte].encode_utf16().count();
        units
    };
    let secrets = if draft.as_typed { Vec::new() } else { secrets_in(&draft.text) };
    let mark = |secret: lectern_text::Secret| SecretMark {
        from: offset(secret.place.start),
        to: offset(secret.place.end),
        kind: secret.kind.to_owned(),
    };
    secrets.into_iter().map(mark).collect()
}

/// What became of a message's secrets, if it has any.
pub(crate) fn notice(draft: &Draft) -> Option<Notice> {
    let secrets = match secrets_in(&draft.text).len() {
        0 => return None,
        count => counted(count, "secret"),
    };
    let text = match draft.as_typed {
        true => format!("Your message went as typed, with {secrets} unmasked."),
        false => format!("Masked {secrets} in your message."),
    };
    Some(Notice { kind: NoticeKind::Masked, text })
}

/// An earlier turn as `model` gets it. A message that was sent unmasked stays unmasked only for the model that has seen
/// it, and never in a copied prompt.
pub(crate) fn exchange(turn: &TurnRow, model: Option<&ModelId>) -> Exchange {
    let message = turn.draft.text.clone();
    let answer = as_history(&turn.parts);
    if model.is_some() && turn.went_as_typed_to(model) {
        return Exchange { message, answer };
    }
    Exchange { message: remembered(message), answer: remembered(answer) }
}

/// The meter asks for the whole history at every key.
fn remembered(text: String) -> String {
    static MASKED: LazyLock<Memo<String, String>> =
        LazyLock::new(|| memo(REMEMBERED_BYTES, |text, sent| text.len() + sent.len()));
    MASKED.get(&text).unwrap_or_else(|| {
        let sent = masked(text.clone());
        MASKED.insert(text, sent.clone());
        sent
    })
}
