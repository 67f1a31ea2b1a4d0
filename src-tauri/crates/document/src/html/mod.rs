//! HTML, as a page or inside Markdown.

mod elements;
pub(crate) mod preformatted;
mod tag;

pub(crate) use self::elements::Elements;
use crate::data::front_matter;
use crate::writer::Writer;
use crate::{Block, Data, Syntax, Tree, Value, Variables, template};

pub(crate) fn read(text: &str, variables: Variables<'_>) -> Tree {
    let (mut data, body) = front_matter::split(text, 1);
    let body = template::fill(body, data.as_ref(), variables);
    let mut writer = Writer::default();
    let mut elements = Elements::of(body.text(), Syntax::Html);
    elements.read(&template::without_hidden(&body, Syntax::Html), &mut writer);
    let blocks = writer.finish();
    // Many sites give all their pages one title, so a page's own first heading says more.
    if let Some(title) = elements.title.filter(|_| !blocks.iter().any(|block| matches!(block, Block::Heading(1, _)))) {
        let data = data.get_or_insert(Data { line: title.line, value: Value::Map(Vec::new()) });
        if data.get("title").is_none()
            && let Value::Map(entries) = &mut data.value
        {
            entries.push(("title".to_owned(), title));
        }
    }
    Tree { data, blocks }
}
