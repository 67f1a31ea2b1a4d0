//! BERT's forward pass, for one text at a time. Each row of a matrix is one token.

use std::collections::HashMap;

use half::{bf16, f16};
use ndarray::{Array, Array1, Array2, Axis, Dimension, IntoDimension, s};
use safetensors::tensor::TensorView;
use safetensors::{Dtype, SafeTensors};
use serde::Deserialize;

pub(crate) type Fallible<T> = Result<T, Box<dyn std::error::Error + Send + Sync>>;

/// A model's `config.json`.
#[derive(Deserialize)]
pub(crate) struct Config {
    model_type: Option<String>,
    position_embedding_type: Option<String>,
    pub max_position_embeddings: usize,
    vocab_size: usize,
    type_vocab_size: usize,
    hidden_size: usize,
    intermediate_size: usize,
    num_hidden_layers: usize,
    num_attention_heads: usize,
    hidden_act: Activation,
    layer_norm_eps: f32,
}

impl Config {
    pub fn parse(json: &[u8]) -> Fallible<Self> {
        let config: Self = serde_json::from_slice(json)?;
        let fault = match (config.model_type.as_deref(), config.position_embedding_type.as_deref()) {
            (Some(kind), _) if kind != "bert" => format!("this is a model of the kind {kind}"),
            (_, Some(kind)) if kind != "absolute" => format!("its position embeddings are {kind}"),
            _ if config.hidden_size == 0 || !config.hidden_size.is_multiple_of(config.num_attention_heads) => {
                "its attention heads do not divide its hidden size".to_owned()
            }
            _ => return Ok(config),
        };
        Err(fault.into())
    }
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Activation {
    Gelu,
    GeluApproximate,
    Relu,
}

impl Activation {
    fn apply(self, x: f32) -> f32 {
        match self {
            Self::Gelu => x / 2.0 * (1.0 + libm::erff(x * std::f32::consts::FRAC_1_SQRT_2)),
            Self::GeluApproximate => x / 2.0 * (1.0 + (0.797_884_6 * (x + 0.044_715 * x.powi(3))).tanh()),
            Self::Relu => x.max(0.0),
        }
    }
}

/// The tensors of a safetensors file, by name.
struct Weights<'a>(HashMap<String, TensorView<'a>>);

impl<'a> Weights<'a> {
    fn parse(file: &'a [u8]) -> Fallible<Self> {
        // Models that were saved with a task's head have the prefix, and older ones the Greek names.
        let usual =
            |name: &str| name.trim_start_matches("bert.").replace(".gamma", ".weight").replace(".beta", ".bias");
        Ok(Self(SafeTensors::deserialize(file)?.iter().map(|(name, tensor)| (usual(name), tensor)).collect()))
    }

    fn get<D: Dimension>(&self, name: &str, shape: impl IntoDimension<Dim = D>) -> Fallible<Array<f32, D>> {
        let shape = shape.into_dimension();
        let tensor = self.0.get(name).filter(|tensor| tensor.shape() == shape.slice());
        let tensor = tensor.ok_or_else(|| format!("it has no {name} of the shape {shape:?}"))?;
        let bytes = tensor.data();
        let values = match tensor.dtype() {
            Dtype::F64 => bytes.as_chunks().0.iter().map(|&it| f64::from_le_bytes(it) as f32).collect(),
            Dtype::F32 => bytes.as_chunks().0.iter().map(|&it| f32::from_le_bytes(it)).collect(),
            Dtype::F16 => bytes.as_chunks().0.iter().map(|&it| f16::from_le_bytes(it).to_f32()).collect(),
            Dtype::BF16 => bytes.as_chunks().0.iter().map(|&it| bf16::from_le_bytes(it).to_f32()).collect(),
            other => return Err(format!("its {name} is of the type {other}").into()),
        };
        Ok(Array::from_shape_vec(shape, values)?)
    }

    fn linear(&self, name: &str, inputs: usize, outputs: usize) -> Fallible<Linear> {
        let weight = self.get(&format!("{name}.weight"), (outputs, inputs))?;
        let weight = weight.t().as_standard_layout().into_owned();
        Ok(Linear { weight, bias: self.get(&format!("{name}.bias"), outputs)? })
    }

    fn norm(&self, parent: &str, config: &Config) -> Fallible<LayerNorm> {
        let part = |name| self.get(&format!("{parent}.LayerNorm.{name}"), config.hidden_size);
        Ok(LayerNorm { weight: part("weight")?, bias: part("bias")?, epsilon: config.layer_norm_eps })
    }
}

struct Linear {
    /// A row for each input. That is the file's matrix transposed, which is quicker to multiply by.
    weight: Array2<f32>,
    bias: Array1<f32>,
}

impl Linear {
    fn apply(&self, tokens: &Array2<f32>) -> Array2<f32> {
        tokens.dot(&self.weight) + &self.bias
    }
}

struct LayerNorm {
    weight: Array1<f32>,
    bias: Array1<f32>,
    epsilon: f32,
}

impl LayerNorm {
    fn apply(&self, mut tokens: Array2<f32>) -> Array2<f32> {
        let width = tokens.ncols() as f32;
        for mut token in tokens.rows_mut() {
            token -= token.sum() / width;
            token /= (token.dot(&token) / width + self.epsilon).sqrt();
        }
        tokens * &self.weight + &self.bias
    }
}

struct Layer {
    query: Linear,
    key: Linear,
    value: Linear,
    attention_output: Linear,
    attention_norm: LayerNorm,
    intermediate: Linear,
    output: Linear,
    output_norm: LayerNorm,
}

impl Layer {
    fn load(weights: &Weights<'_>, config: &Config, number: usize) -> Fallible<Self> {
        let name = |part| format!("encoder.layer.{number}.{part}");
        let hidden = config.hidden_size;
        let intermediate = config.intermediate_size;
        Ok(Self {
            query: weights.linear(&name("attention.self.query"), hidden, hidden)?,
            key: weights.linear(&name("attention.self.key"), hidden, hidden)?,
            value: weights.linear(&name("attention.self.value"), hidden, hidden)?,
            attention_output: weights.linear(&name("attention.output.dense"), hidden, hidden)?,
            attention_norm: weights.norm(&name("attention.output"), config)?,
            intermediate: weights.linear(&name("intermediate.dense"), hidden, intermediate)?,
            output: weights.linear(&name("output.dense"), intermediate, hidden)?,
            output_norm: weights.norm(&name("output"), config)?,
        })
    }

    fn apply(&self, tokens: Array2<f32>, config: &Config) -> Array2<f32> {
        let attended = self.attend(&tokens, config.hidden_size / config.num_attention_heads);
        let tokens = self.attention_norm.apply(self.attention_output.apply(&attended) + tokens);
        let activated = self.intermediate.apply(&tokens).mapv_into(|x| config.hidden_act.apply(x));
        self.output_norm.apply(self.output.apply(&activated) + tokens)
    }

    /// Self-attention, with `head_size` columns for each head.
    fn attend(&self, tokens: &Array2<f32>, head_size: usize) -> Array2<f32> {
        let queries = self.query.apply(tokens) / (head_size as f32).sqrt();
        let keys = self.key.apply(tokens);
        let mut values = self.value.apply(tokens);
        for start in (0..tokens.ncols()).step_by(head_size) {
            let head = s![.., start..start + head_size];
            let mut scores = queries.slice(head).dot(&keys.slice(head).t());
            for mut row in scores.rows_mut() {
                let highest = row.fold(f32::MIN, |highest, &score| highest.max(score));
                row.mapv_inplace(|score| (score - highest).exp());
                row /= row.sum();
            }
            scores.dot(&values.slice(head)).assign_to(values.slice_mut(head));
        }
        values
    }
}

pub(crate) struct Bert {
    config: Config,
    words: Array2<f32>,
    /// Each position's embedding, plus that of the first token type.
    positions: Array2<f32>,
    norm: LayerNorm,
    layers: Vec<Layer>,
}

impl Bert {
    pub fn load(config: Config, safetensors: &[u8]) -> Fallible<Self> {
        let weights = Weights::parse(safetensors)?;
        let table =
            |name, rows| weights.get(&format!("embeddings.{name}_embeddings.weight"), (rows, config.hidden_size));
        let types = table("token_type", config.type_vocab_size)?;
        let first_type = types.outer_iter().next().ok_or("it has no token type")?;
        Ok(Self {
            words: table("word", config.vocab_size)?,
            positions: table("position", config.max_position_embeddings)? + first_type,
            norm: weights.norm("embeddings", &config)?,
            layers: (0..config.num_hidden_layers)
                .map(|at| Layer::load(&weights, &config, at))
                .collect::<Fallible<_>>()?,
            config,
        })
    }

    /// The last layer's output for these tokens.
    pub fn forward(&self, ids: &[u32]) -> Fallible<Array2<f32>> {
        let ids: Vec<usize> = ids.iter().map(|&id| id as usize).collect();
        if ids.len() > self.positions.nrows() || ids.iter().any(|&id| id >= self.words.nrows()) {
            return Err("its tokenizer does not fit its weights".into());
        }
        let tokens = self.norm.apply(self.words.select(Axis(0), &ids) + self.positions.slice(s![..ids.len(), ..]));
        Ok(self.layers.iter().fold(tokens, |tokens, layer| layer.apply(tokens, &self.config)))
    }
}
