//! What reading a blob showed, and the text of a document, which is slow to extract.

use lectern_types::{BlobId, Facts, Format};

use super::{Cache, RowKind};

const TEXTS: RowKind = RowKind { name: "text", version: lectern_text::VERSION };
pub(super) const FACTS: RowKind =
    RowKind { name: "facts", version: TEXTS.version * 1000 + lectern_prompt::MEASURE_VERSION };

type Key = (BlobId, Format);

impl Cache {
    pub fn facts(&self, files: &[Key]) -> Vec<Option<Facts>> {
        let keys: Vec<_> = files.iter().map(|&(blob, format)| (blob, format as u8)).collect();
        self.rows(FACTS, &keys, |bytes| postcard::from_bytes(bytes).ok())
    }

    pub fn keep_facts(&self, learned: &[(Key, Facts)]) {
        let row =
            |&((blob, format), facts): &(Key, Facts)| Some(((blob, format as u8), postcard::to_allocvec(&facts).ok()?));
        self.keep_rows(FACTS, learned.iter().filter(|(_, facts)| facts.is_lasting()).filter_map(row));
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
