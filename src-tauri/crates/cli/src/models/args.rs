//! The arguments of `lectern provider` and `lectern model`.

use clap::{Args, Subcommand};
use lectern_types::{ModelId, ProviderKind};

use crate::values::{one_of, tokens};

const KINDS: [&str; 7] = ["gemini", "openai", "anthropic", "openrouter", "ollama", "lmstudio", "compatible"];

#[derive(Subcommand)]
pub enum ProviderCommand {
    /// Test a provider's address and key, and add it
    Add {
        /// compatible is any server that speaks OpenAI's chat completions
        #[arg(value_parser = one_of::<ProviderKind>(KINDS))]
        kind: ProviderKind,
        #[command(flatten)]
        draft: Draft,
    },
    /// Give a provider another address or key
    Edit {
        provider: String,
        #[command(flatten)]
        draft: Draft,
    },
    /// List the providers that were added
    List,
    /// Look for Ollama and LM Studio on this computer
    Find,
    /// Ask a provider for its models, which also tests its address and key
    #[command(visible_alias = "test")]
    Models { provider: String },
    /// Remove a provider, with its models and its key
    Remove { provider: String },
}

#[derive(Args)]
pub struct Draft {
    /// The server's address, where it is not the usual one
    #[arg(long, value_name = "URL")]
    pub base_url: Option<String>,
    /// Read a key from the terminal or standard input, and store it
    #[arg(long)]
    pub key: bool,
    /// Do not connect
    #[arg(long)]
    pub no_test: bool,
}

#[derive(Subcommand)]
pub enum ModelCommand {
    /// Add a model from a provider's list; the first becomes the default
    Add {
        /// PROVIDER/MODEL, as `provider models` prints it
        model: ModelId,
    },
    /// List the models that were added
    List,
    /// Make a model the default
    Use { model: ModelId },
    /// Overrule what a model's provider says of it
    Edit {
        model: ModelId,
        /// Its context window, in tokens
        #[arg(long, value_name = "N", value_parser = tokens)]
        window: Option<usize>,
        /// Go by the provider's figure again
        #[arg(long, conflicts_with = "window")]
        listed_window: bool,
        /// Whether it is offered tools
        #[arg(long, value_name = "BOOL")]
        tools: Option<bool>,
    },
    /// Send a model a short message
    Test {
        /// [default: the default model]
        model: Option<ModelId>,
    },
    /// Remove a model
    Remove { model: ModelId },
    /// Add a model on an OpenAI-compatible server, without connecting, and make it the default
    Set {
        /// Such as http://localhost:8080/v1; its key, if it needs one, is stored with `model key` or given in LECTERN_API_KEY
        #[arg(long, value_name = "URL")]
        base_url: String,
        /// The model's name on that server
        #[arg(long)]
        model: String,
        /// The model's context window, in tokens
        #[arg(long, value_name = "N", value_parser = tokens)]
        window: usize,
    },
    /// Store the key of a model server, read from the terminal or standard input
    Key {
        /// [default: the default model's]
        #[arg(long, value_name = "URL")]
        base_url: Option<String>,
    },
    /// Print the default model
    Show,
    /// Remove the default model, and have no default
    Clear,
}
