//! What reading a blob showed, and the text of a document, which is slow to extract.

use lectern_types::{BlobId, Facts, Format, TextKind, TextSize, Unsendable};
use rusqlite::{OptionalExtension, Row, TransactionBehavior, params};

use super::{Cache, RowKind};

const TEXTS: RowKind = RowKind { name: "text", version: lectern_text::VERSION };
pub(super) const MEASURES: u32 = TEXTS.version * 1000 + lectern_prompt::MEASURE_VERSION;

type Key = (BlobId, Format);

impl Cache {
    pub fn facts(&self, files: &[Key]) -> Vec<Option<Facts>> {
        let found = self.with(TransactionBehavior::Deferred, |cache| {
            let mut query = cache.prepare_cached(
                "SELECT kind, bytes, lines, tokens, block_tokens FROM measures WHERE (blob, form, version) = (?, ?, ?)",
            )?;
            let one =
                |&(blob, format): &Key| query.query_row(params![blob.0, format as u8, MEASURES], facts).optional();
            files.iter().map(one).collect()
        });
        found.unwrap_or_else(|| vec![None; files.len()])
    }

    pub fn keep_facts(&self, learned: &[(Key, Facts)]) {
        self.with(TransactionBehavior::Immediate, |cache| {
            let mut insert = cache.prepare_cached("INSERT OR REPLACE INTO measures VALUES (?, ?, ?, ?, ?, ?, ?, ?)")?;
            for &((blob, format), facts) in learned {
                let (kind, numbers) = match facts {
                    Facts::Text(size) => {
                        (Some(size.kind.name()), [size.bytes, size.lines, size.tokens, size.block_tokens])
                    }
                    Facts::Unsendable(why) => (why.name(), [0; 4]),
                };
                let [bytes, lines, tokens, block] = numbers.map(|number| number as i64);
                if let Some(kind) = kind {
                    insert.execute(params![blob.0, format as u8, MEASURES, kind, bytes, lines, tokens, block])?;
                }
            }
            Ok(())
        });
    }

    pub fn text(&self, (blob, format): Key) -> Option<String> {
        let packed = self.row(TEXTS, (blob, format as u8))?;
        String::from_utf8(zstd::decode_all(&packed[..]).ok()?).ok()
    }

    pub fn keep_text(&self, (blob, format): Key, text: &str) {
        let packed = zstd::bulk::compress(text.as_bytes(), zstd::DEFAULT_COMPRESSION_LEVEL);
        self.keep_rows(TEXTS, packed.map(|packed| ((blob, format as u8), packed)));
    }
}

fn facts(row: &Row<'_>) -> rusqlite::Result<Facts> {
    let number = |column| row.get::<_, u32>(column).map(|number| number as usize);
    let name = row.get_ref(0)?.as_str()?;
    if let Some(why) = Unsendable::named(name) {
        return Ok(Facts::Unsendable(why));
    }
    let kind = TextKind::named(name).unwrap_or(TextKind::Ordinary);
    Ok(Facts::Text(TextSize {
        bytes: number(1)?,
        lines: number(2)?,
        tokens: number(3)?,
        block_tokens: number(4)?,
        kind,
    }))
}
