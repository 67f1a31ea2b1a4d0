//! Language models behind one streaming interface.
//!
//! [`stream`] speaks OpenAI's chat-completions protocol, which local servers and most providers also offer. It blocks,
//! so callers need no async runtime, and no type of `genai`'s leaves this crate.

mod ending;
mod endpoint;
mod failure;
mod request;
mod stream;
mod tokens;

pub use ending::Finish;
pub use endpoint::{Endpoint, base_url, is_openai};
pub use stream::stream;
pub use tokens::token_factor;
