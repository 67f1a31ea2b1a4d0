//! The first pass: leaves out comments and false conditions, and fills in the document's attributes.

use std::borrow::Cow;
use std::collections::HashMap;

use regex::{Captures, regex};

use super::fence;
use crate::markup::limits::Allowance;
use crate::{Data, Value};

/// The lines that remain, with their numbers, and the attributes above the first section as front matter.
pub fn resolve(text: &str) -> (Vec<(Cow<'_, str>, usize)>, Option<Data>) {
    let mut attributes = Attributes { values: HashMap::new(), allowance: Allowance::of(text) };
    let (mut kept, mut header) = (Vec::new(), Vec::new());
    let mut in_header = true;
    // The delimiter of the open block that holds no markup, and how many conditions lie within a false one.
    let (mut verbatim, mut hidden) = (None, 0_usize);
    let mut lines = text.lines().map(str::trim_end).zip(1..);
    while let Some((mut line, number)) = lines.next() {
        if let Some(found) = regex!(r"^(ifdef|ifndef|ifeval|endif)::([^\[]*)\[(.*)\]$").captures(line) {
            let (_, [keyword, names, content]) = found.extract();
            let holds = hidden == 0 && attributes.holds(keyword, names, content);
            if keyword == "endif" {
                hidden = hidden.saturating_sub(1);
                continue;
            } else if keyword == "ifeval" || content.is_empty() {
                hidden += usize::from(!holds);
                continue;
            }
            line = if holds { content } else { continue };
        }
        if hidden > 0 {
            continue;
        }
        if let Some(open) =
            verbatim.or_else(|| fence(line).filter(|fence| fence.starts_with(['-', '.', '/', '`']) && *fence != "--"))
        {
            verbatim = (verbatim.is_none() || line != open).then_some(open);
            kept.extend((!open.starts_with('/')).then_some((line.into(), number)));
        } else if let Some(found) = regex!(r"^:(!?)(\w[\w -]*)(!?):(?:\s+|$)").captures(line) {
            let mut value = line[found[0].len()..].to_owned();
            while value.ends_with(" \\") {
                value.pop();
                value.push_str(lines.next().map_or("", |(next, _)| next.trim_start()));
            }
            let (name, value) = (found[2].to_lowercase(), attributes.fill(&value).into_owned());
            if found[1].len() + found[3].len() > 0 {
                attributes.values.remove(&name);
                continue;
            }
            if in_header && !value.is_empty() {
                header.push((name.clone(), Data { line: number, value: Value::Text(value.clone()) }));
            }
            attributes.values.insert(name, value);
        } else if !line.starts_with("//") {
            in_header &= !line.starts_with("== ");
            kept.push((attributes.fill(line), number));
        }
    }
    (kept, header.first().map(|(_, first)| first.line).map(|line| Data { line, value: Value::Map(header) }))
}

struct Attributes {
    values: HashMap<String, String>,
    allowance: Allowance,
}

impl Attributes {
    /// An attribute that is not set stays as it is written, as it does on the page.
    fn fill<'a>(&mut self, line: &'a str) -> Cow<'a, str> {
        regex!(r"\\?\{(\w[\w-]*)\}").replace_all(line, |found: &Captures| {
            let value = self.values.get(&found[1].to_lowercase()).filter(|_| !found[0].starts_with('\\'));
            value.filter(|value| self.allowance.spend(value.len())).map_or(&found[0], String::as_str).to_owned()
        })
    }

    /// A comparison other than `==` and `!=` counts as true.
    fn holds(&mut self, keyword: &str, names: &str, expression: &str) -> bool {
        let is_set = |name: &str| self.values.contains_key(&name.to_lowercase());
        if keyword != "ifeval" {
            return names.split(',').any(|all| all.split('+').all(is_set)) == (keyword == "ifdef");
        }
        let expression = self.fill(expression).replace(['"', '\'', ' '], "");
        let are_equal = |operator| expression.split_once(operator).map(|(left, right)| left == right);
        are_equal("==").or(are_equal("!=").map(|equal| !equal)).unwrap_or(true)
    }
}
