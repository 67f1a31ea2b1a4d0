//! Placeholders for the pictures and other data that a notebook carries inside its text.

use std::sync::LazyLock;

use regex::{Captures, Regex, regex};

use crate::parts::placeholder;
use crate::pattern;

static DATA: LazyLock<Regex> = LazyLock::new(|| {
    let base64 = "[A-Za-z0-9+/=%]";
    let wrapped = format!(r"(?:\n{base64}{{60,}})+(?:\n{base64}*=)?");
    pattern(&format!(r"data:([a-z]+/[A-Za-z0-9.+-]+)(?:;[a-z0-9=-]+)*;base64,\s*{base64}{{16,}}(?:{wrapped})?"))
});

pub fn without_images(markdown: &str) -> String {
    let image = regex!(r"!\[([^\]\n]*)\]\(\s*<?(?:attachment|data):[^)]*\)");
    without_data(&image.replace_all(markdown, |image: &Captures<'_>| placeholder("Image", &image[1])))
}

pub fn without_data(text: &str) -> String {
    DATA.replace_all(text, |data: &Captures<'_>| for_media(&data[1])).into_owned()
}

pub fn for_media(media_type: &str) -> String {
    if media_type.starts_with("image/") { placeholder("Image", "") } else { placeholder("Data", media_type) }
}
