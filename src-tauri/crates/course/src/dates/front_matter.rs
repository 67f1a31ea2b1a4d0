//! The keys and values of YAML or TOML front matter, read line by line.

use super::visible::Visible;

pub struct Field<'a> {
    pub key: &'a str,
    pub value: &'a str,
    pub line: usize,
    /// The key it is nested in.
    pub parent: Option<&'a str>,
    /// The name of the list entry it belongs to.
    pub entry: Option<&'a str>,
}

/// The fields, and the byte at which the body begins.
pub fn split(visible: &Visible) -> (Vec<Field<'_>>, usize) {
    let mut lines = visible.text.split_inclusive('\n');
    let Some(opening) = lines.next().filter(|line| matches!(line.trim_end(), "---" | "+++")) else {
        return (Vec::new(), 0);
    };
    let separator = if opening.starts_with('-') { ':' } else { '=' };
    let (mut fields, mut parents, mut entry) = (Vec::new(), Vec::<(usize, &str)>::new(), None);
    let mut end = opening.len();
    for text in lines {
        let line = visible.line(end);
        end += text.len();
        if text.trim_end() == opening.trim_end() {
            return (fields, end);
        }
        let field = text.trim_start_matches([' ', '-']);
        let indent = text.len() - field.len();
        let uncommented = field.split(" # ").next().filter(|field| !field.starts_with('#'));
        let Some((key, value)) = uncommented.and_then(|field| field.split_once(separator)) else { continue };
        let (key, value) = (key.trim(), value.trim().trim_matches(['"', '\'']));
        parents.truncate(parents.partition_point(|&(depth, _)| depth < indent));
        if indent == 0 || text.trim_start().starts_with('-') {
            entry = None;
        }
        if indent > 0 && matches!(key, "name" | "title") {
            entry = Some(value);
        }
        fields.push(Field { key, value, line, parent: parents.last().map(|&(_, key)| key), entry });
        parents.push((indent, key));
    }
    (Vec::new(), 0)
}
