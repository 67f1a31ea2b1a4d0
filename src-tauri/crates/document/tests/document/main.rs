//! Each format's reader, as small texts and the trees that they give.

mod data;
mod extracted;
mod html;
mod markdown;
mod markup;
mod properties;
mod shown;
