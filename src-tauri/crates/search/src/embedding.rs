//! A sentence model of the BERT family, run in this process, from a folder as sentence-transformers saves it.

use std::fs;
use std::path::Path;

use lectern_types::{Code, Error, Result};
use ndarray::{Array1, Axis};
use serde_json::Value;
use tokenizers::{Tokenizer, TruncationParams};

use crate::bert::{Bert, Config, Fallible};

/// What a model's folder must hold. The last is by far the largest.
pub const MODEL_FILES: [&str; 3] = ["config.json", "tokenizer.json", "model.safetensors"];

/// Longer input takes more time than it gains in ranking.
const MOST_TOKENS: usize = 192;

/// A text's embedding, quantised to a signed byte for each dimension.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Vector(pub Vec<u8>);

impl Vector {
    fn of(values: &Array1<f32>) -> Self {
        let largest = values.iter().fold(f32::MIN_POSITIVE, |largest, value| largest.max(value.abs()));
        Self(values.iter().map(|value| ((value / largest * 127.0).round() as i8).cast_unsigned()).collect())
    }

    pub fn cosine(&self, other: &Self) -> f32 {
        let dot = |a: &Self, b: &Self| {
            a.0.iter().zip(&b.0).map(|(a, b)| i32::from(a.cast_signed()) * i32::from(b.cast_signed())).sum::<i32>()
                as f32
        };
        dot(self, other) / (dot(self, self) * dot(other, other)).sqrt().max(1.0)
    }
}

pub struct Embedder {
    model: Bert,
    tokenizer: Tokenizer,
    /// Whether a text's vector is its first token's, and not the mean of all its tokens'.
    pools_by_first_token: bool,
    /// Some models are trained with a prefix before each question, and another before each passage.
    question_prefix: String,
    passage_prefix: String,
}

impl Embedder {
    pub fn load(folder: &Path) -> Result<Self> {
        let [config_file, tokenizer_file, weights_file] = MODEL_FILES.map(|name| folder.join(name));
        let config = read(&config_file, Config::parse)?;
        let max_length = MOST_TOKENS.min(config.max_position_embeddings);
        let tokenizer = read(&tokenizer_file, |json| {
            // Unlike `from_bytes`, this is not generic, so the parser is not compiled here a second time.
            let mut tokenizer: Tokenizer = str::from_utf8(json)?.parse()?;
            tokenizer
                .with_padding(None)
                .with_truncation(Some(TruncationParams { max_length, ..Default::default() }))?;
            Ok(tokenizer)
        })?;
        let optional =
            |name| read::<Value>(&folder.join(name), |json| Ok(serde_json::from_slice(json)?)).unwrap_or_default();
        let prompts = &optional("config_sentence_transformers.json")["prompts"];
        let prefix = |names: &[&str]| names.iter().find_map(|name| prompts[name].as_str()).unwrap_or("").to_owned();
        Ok(Self {
            model: read(&weights_file, |weights| Bert::load(config, weights))?,
            tokenizer,
            pools_by_first_token: optional("1_Pooling/config.json")["pooling_mode_cls_token"] == true,
            question_prefix: prefix(&["query"]),
            passage_prefix: prefix(&["document", "passage"]),
        })
    }

    pub fn question(&self, text: &str) -> Result<Vector> {
        self.embed(&self.question_prefix, text)
    }

    pub fn passage(&self, text: &str) -> Result<Vector> {
        self.embed(&self.passage_prefix, text)
    }

    fn embed(&self, prefix: &str, text: &str) -> Result<Vector> {
        let text = format!("{prefix}{}", &text[..text.floor_char_boundary(MOST_TOKENS * 10)]);
        let tokens = (self.tokenizer.encode_fast(text, true))
            .and_then(|encoding| self.model.forward(encoding.get_ids()))
            .map_err(|cause| Error::new(Code::InvalidSearchModel, format!("The sentence model failed: {cause}.")))?;
        let pooled = match self.pools_by_first_token {
            true => tokens.outer_iter().next().map(|first| first.to_owned()),
            false => tokens.mean_axis(Axis(0)),
        };
        Ok(Vector::of(&pooled.unwrap_or_else(|| Array1::zeros(tokens.ncols()))))
    }
}

fn read<T>(file: &Path, parse: impl FnOnce(&[u8]) -> Fallible<T>) -> Result<T> {
    fs::read(file).map_err(Into::into).and_then(|bytes| parse(&bytes)).map_err(|cause| {
        Error::new(Code::InvalidSearchModel, format!("Could not use {}: {cause}.", file.display()))
            .hint(format!("The folder must hold a BERT sentence model: {}.", MODEL_FILES.join(", ")))
    })
}
