//! Reading the values of arguments.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde::de::DeserializeOwned;

/// One of the words that stand for a value in JSON too.
pub fn one_of<T>(words: impl Into<PossibleValuesParser>) -> impl TypedValueParser<Value = T>
where
    T: DeserializeOwned + Clone + Send + Sync + 'static,
{
    words.into().try_map(|word| serde_json::from_value::<T>(word.into()))
}

pub fn tokens(typed: &str) -> Result<usize, String> {
    let digits = typed.replace([',', '_'], "");
    let (digits, scale) = digits.strip_suffix(['k', 'K']).map_or((digits.as_str(), 1), |digits| (digits, 1000));
    let number = digits.parse::<usize>().ok().and_then(|number| number.checked_mul(scale));
    number.filter(|&number| number > 0).ok_or_else(|| "expected a number of tokens, such as 8000 or 128k".to_owned())
}
