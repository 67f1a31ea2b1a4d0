//! A sentence model of the BERT family, run in this process, from a folder as sentence-transformers saves it.

use std::fs;
use std::path::Path;

use candle_core::{DType, Device, Tensor};
use candle_nn::VarBuilder;
use candle_transformers::models::bert::{BertModel, Config};
use lectern_types::{Code, Error, Result};
use serde_json::Value;
use tokenizers::{Tokenizer, TruncationParams};

/// What a model's folder must hold. The last is by far the largest.
pub const MODEL_FILES: [&str; 3] = ["config.json", "tokenizer.json", "model.safetensors"];

/// Reading more costs more than it gains.
const MOST_TOKENS: usize = 192;

/// A text's meaning, a byte for each dimension.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Vector(pub Vec<u8>);

impl Vector {
    fn of(values: &[f32]) -> Self {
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
    model: BertModel,
    tokenizer: Tokenizer,
    /// Whether the first token stands for the text, rather than the mean of all.
    first_token: bool,
    /// What some models want before a question, and before a passage.
    prefixes: [String; 2],
}

impl Embedder {
    pub fn load(folder: &Path) -> Result<Self> {
        let unusable = |file: &str, cause: &dyn std::fmt::Display| {
            let cause = cause.to_string();
            let cause = cause.lines().next().unwrap_or("");
            Error::new(Code::InvalidSearchModel, format!("Could not use {}: {cause}.", folder.join(file).display()))
                .hint(format!("The folder must hold a BERT sentence model: {}.", MODEL_FILES.join(", ")))
        };
        let read = |file: &str| fs::read(folder.join(file)).map_err(|cause| unusable(file, &cause));
        let optional =
            |file| read(file).ok().and_then(|json| serde_json::from_slice::<Value>(&json).ok()).unwrap_or_default();
        let [config_file, tokenizer_file, weights_file] = MODEL_FILES;

        let config: Config =
            serde_json::from_slice(&read(config_file)?).map_err(|cause| unusable(config_file, &cause))?;
        if let Some(kind) = config.model_type.as_ref().filter(|kind| *kind != "bert") {
            return Err(unusable(config_file, &format!("this is a model of the kind {kind}")));
        }
        let truncation =
            TruncationParams { max_length: MOST_TOKENS.min(config.max_position_embeddings), ..Default::default() };
        let mut tokenizer =
            Tokenizer::from_bytes(read(tokenizer_file)?).map_err(|cause| unusable(tokenizer_file, &cause))?;
        tokenizer
            .with_padding(None)
            .with_truncation(Some(truncation))
            .map_err(|cause| unusable(tokenizer_file, &cause))?;
        let model = VarBuilder::from_buffered_safetensors(read(weights_file)?, DType::F32, &Device::Cpu)
            .and_then(|weights| BertModel::load(weights, &config))
            .map_err(|cause| unusable(weights_file, &cause))?;
        let prompts = &optional("config_sentence_transformers.json")["prompts"];
        let prefix = |names: &[&str]| names.iter().find_map(|name| prompts[name].as_str()).unwrap_or("").to_owned();
        Ok(Self {
            model,
            tokenizer,
            first_token: optional("1_Pooling/config.json")["pooling_mode_cls_token"] == true,
            prefixes: [prefix(&["query"]), prefix(&["document", "passage"])],
        })
    }

    pub fn question(&self, text: &str) -> Result<Vector> {
        self.embed(&self.prefixes[0], text)
    }

    pub fn passage(&self, gist: &str) -> Result<Vector> {
        self.embed(&self.prefixes[1], gist)
    }

    fn embed(&self, prefix: &str, text: &str) -> Result<Vector> {
        let run = || -> tokenizers::Result<Vec<f32>> {
            let text = format!("{prefix}{}", &text[..text.floor_char_boundary(MOST_TOKENS * 10)]);
            let ids = Tensor::new(self.tokenizer.encode_fast(text, true)?.get_ids(), &Device::Cpu)?.unsqueeze(0)?;
            let tokens = self.model.forward(&ids, &ids.zeros_like()?, None)?.squeeze(0)?;
            Ok(if self.first_token { tokens.get(0) } else { tokens.mean(0) }?.to_vec1()?)
        };
        let failed = |cause| Error::new(Code::InvalidSearchModel, format!("The sentence model failed: {cause}."));
        run().map(|values| Vector::of(&values)).map_err(failed)
    }
}
