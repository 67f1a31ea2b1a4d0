//! What was sent for a turn, kept so that it opens whole long after its repository is gone.

use lectern_types::{Code, Error, Manifest, ManifestFile, Message, Notice, ReportedUsage, Result, Role, TurnId, Usage};
use rusqlite::params;
use sha2::{Digest, Sha256};

use crate::columns::{Encoded, decoded};
use crate::{Tx, gone};

pub struct NewRequest<'a> {
    pub model: &'a str,
    pub messages: &'a [Message],
    /// Where to split the last message, so that a file that is sent again is not stored again.
    pub seams: &'a [usize],
    pub manifest: &'a Manifest,
}

/// A request without its texts.
#[derive(Clone, Debug)]
pub struct RequestRow {
    pub model: String,
    pub usage: Usage,
    pub notices: Vec<Notice>,
    pub reported: Option<ReportedUsage>,
}

/// Names a turn's last request, and its manifest's files. Requests that sent the same files have the same `files`.
#[derive(Clone, Debug)]
pub struct RequestKey {
    pub turn: TurnId,
    pub files: String,
}

type StoredMessage = (Role, Vec<String>);

const LAST_REQUEST: &str = "SELECT * FROM requests WHERE turn_id = ? ORDER BY number DESC";

impl Tx<'_> {
    pub fn add_request(&self, turn: TurnId, request: &NewRequest<'_>) -> Result<()> {
        let mut messages: Vec<StoredMessage> = Vec::new();
        for (at, message) in request.messages.iter().enumerate() {
            let seams = if at + 1 == request.messages.len() { request.seams } else { &[] };
            let cuts = [&[0], seams, &[message.text.len()]].concat();
            let hashes = cuts.windows(2).map(|cut| self.keep_text(&message.text[cut[0]..cut[1]]));
            messages.push((message.role, hashes.collect::<Result<_>>()?));
        }
        let Manifest { usage, files, notices } = request.manifest;
        let files = self.keep_text(&serde_json::to_string(files).map_err(unreadable)?)?;
        self.run(
            "INSERT INTO requests (turn_id, number, model, messages, files, usage, notices)
             VALUES (?1, (SELECT count(*) FROM requests WHERE turn_id = ?1), ?2, ?3, ?4, ?5, ?6)",
            params![Encoded(turn), request.model, Encoded(messages), files, Encoded(usage), Encoded(notices)],
        )
    }

    /// Records the server's own count for a turn's last request.
    pub fn set_reported(&self, turn: TurnId, reported: ReportedUsage) -> Result<()> {
        self.run(
            "UPDATE requests SET reported = ?2
             WHERE turn_id = ?1 AND number = (SELECT max(number) FROM requests WHERE turn_id = ?1)",
            params![Encoded(turn), Encoded(reported)],
        )
    }

    pub fn last_request(&self, turn: TurnId) -> Result<RequestRow> {
        let found = self.first(LAST_REQUEST, [Encoded(turn)], |row| {
            Ok(RequestRow {
                model: row.get("model")?,
                usage: decoded(row, "usage")?,
                notices: decoded(row, "notices")?,
                reported: decoded(row, "reported")?,
            })
        })?;
        found.ok_or_else(|| gone("turn"))
    }

    /// The exact messages and the manifest of a turn's last request.
    pub fn sent(&self, turn: TurnId) -> Result<(Vec<Message>, Manifest)> {
        let RequestRow { usage, notices, .. } = self.last_request(turn)?;
        let (messages, files) = self.stored(turn)?;
        let messages = messages.iter().map(|message| self.message(message)).collect::<Result<_>>()?;
        Ok((messages, Manifest { usage, files: self.sent_files(&RequestKey { turn, files })?, notices }))
    }

    pub fn request_key(&self, turn: TurnId) -> Result<RequestKey> {
        Ok(RequestKey { turn, files: self.stored(turn)?.1 })
    }

    /// The last requests of a turn and of its ancestors, newest first.
    pub fn request_keys(&self, turn: TurnId) -> Result<Vec<RequestKey>> {
        self.all(
            "WITH RECURSIVE line (id, distance) AS (
                 SELECT ?, 0 UNION ALL SELECT parent_id, distance + 1 FROM turns JOIN line USING (id))
             SELECT turn_id, files, max(number) FROM line JOIN requests ON turn_id = id
             GROUP BY distance ORDER BY distance",
            [Encoded(turn)],
            |row| Ok(RequestKey { turn: decoded(row, "turn_id")?, files: row.get("files")? }),
        )
    }

    pub fn sent_files(&self, request: &RequestKey) -> Result<Vec<ManifestFile>> {
        serde_json::from_str(&self.text(&request.files)?).map_err(unreadable)
    }

    /// The last message of a turn's last request: the one that holds its blocks.
    pub fn sent_blocks(&self, turn: TurnId) -> Result<String> {
        let last = self.stored(turn)?.0.pop().ok_or_else(|| unreadable("it has no message"))?;
        Ok(self.message(&last)?.text)
    }

    fn stored(&self, turn: TurnId) -> Result<(Vec<StoredMessage>, String)> {
        self.first(LAST_REQUEST, [Encoded(turn)], |row| Ok((decoded(row, "messages")?, row.get("files")?)))?
            .ok_or_else(|| gone("turn"))
    }

    fn message(&self, (role, hashes): &StoredMessage) -> Result<Message> {
        Ok(Message::new(*role, hashes.iter().map(|hash| self.text(hash)).collect::<Result<String>>()?))
    }

    fn keep_text(&self, text: &str) -> Result<String> {
        let hash = format!("{:x}", Sha256::digest(text));
        if self.first("SELECT 1 FROM texts WHERE hash = ?", [&hash], |_| Ok(()))?.is_none() {
            let packed = zstd::bulk::compress(text.as_bytes(), zstd::DEFAULT_COMPRESSION_LEVEL).map_err(unreadable)?;
            self.run("INSERT INTO texts VALUES (?, ?)", params![hash, packed])?;
        }
        Ok(hash)
    }

    fn text(&self, hash: &str) -> Result<String> {
        let packed: Option<Vec<u8>> = self.first("SELECT zstd FROM texts WHERE hash = ?", [hash], |row| row.get(0))?;
        let bytes =
            zstd::decode_all(&packed.ok_or_else(|| unreadable("a piece is missing"))?[..]).map_err(unreadable)?;
        String::from_utf8(bytes).map_err(unreadable)
    }
}

fn unreadable(cause: impl std::fmt::Display) -> Error {
    Error::new(Code::Storage, format!("Could not use the record of what was sent: {cause}."))
}
