//! What a code cell gave when it ran, in short.

use itertools::Itertools;
use lectern_types::one_line;
use regex::regex;
use serde_json::Value;

use super::{embedded, joined, list, terminal};
use crate::parts::placeholder;
use crate::secrets;

/// How many lines are kept from the start and from the end. A traceback has its cause at the end.
const OUTPUT_LINES: (usize, usize) = (25, 10);
const ERROR_LINES: (usize, usize) = (12, 18);
const LINE_CHARACTERS: usize = 300;

pub fn text(outputs: &[Value]) -> String {
    let (errors, results): (Vec<_>, Vec<_>) =
        outputs.iter().partition(|output| matches!(output["output_type"].as_str(), Some("error" | "pyerr")));
    // A stream is stored in the pieces in which it was flushed, and a redraw may span them.
    let is_stream = |output: &Value| output["output_type"] == "stream";
    let results = results.chunk_by(|a, b| is_stream(a) && is_stream(b) && a["name"] == b["name"]).map(|same| {
        if is_stream(same[0]) { same.iter().map(|piece| joined(&piece["text"])).collect() } else { shown(same[0]) }
    });
    let results: Vec<String> = results.map(|result| result.trim_end_matches('\n').to_owned()).collect();
    let errors: Vec<String> = errors.into_iter().map(error).collect();
    section("Output", &results, OUTPUT_LINES) + &section("Error", &errors, ERROR_LINES)
}

fn section(title: &str, outputs: &[String], (head, tail): (usize, usize)) -> String {
    // Masked before the cut, since half a secret would no longer be recognised.
    let text = secrets::masked_source(embedded::without_data(&terminal::settled(&outputs.join("\n"))));
    if text.is_empty() {
        return text;
    }
    let mut lines: Vec<String> = text.lines().map(shortened).collect();
    if lines.len() > head + tail + 1 {
        let notice = format!("[… {} lines left out]", lines.len() - head - tail);
        lines.splice(head..lines.len() - tail, [notice]);
    }
    format!("[{title}]\n{}\n", lines.join("\n"))
}

fn shortened(line: &str) -> String {
    match line.char_indices().nth(LINE_CHARACTERS) {
        Some((cut, _)) => format!("{} [… {} characters left out]", &line[..cut], line[cut..].chars().count()),
        None => line.to_owned(),
    }
}

fn error(output: &Value) -> String {
    let name = joined(&output["ename"]);
    let message = terminal::settled(&joined(&output["evalue"]));
    let traceback = terminal::settled(&list(&output["traceback"]).iter().map(joined).join("\n"));
    let mut lines: Vec<_> = traceback.lines().filter(|line| !line.trim_matches('-').is_empty()).collect();
    let summary = format!("{name}: {message}");
    if !(traceback.contains(&name) && traceback.contains(message.lines().next().unwrap_or(""))) {
        lines.push(&summary);
    }
    lines.join("\n")
}

/// The most useful of the forms that a result is stored in. Format 3 keeps them in the output, under short names.
fn shown(output: &Value) -> String {
    // What Python prints for an object that is meant to be shown some other way.
    let stand_in = regex!(r"^<[^<>\n]*(?:object|at 0x[0-9a-fA-F]+)>$");
    let Some(forms) = output.get("data").unwrap_or(output).as_object() else { return String::new() };
    let form = |long: &str, short: &str| forms.get(long).or_else(|| forms.get(short)).map(joined);
    let has = |test: fn(&str) -> bool| forms.keys().any(|name| test(name));
    if has(|name| name.contains("plotly") || name.contains("vega") || name.contains("bokehjs_exec")) {
        return placeholder("Chart", "");
    }
    if has(|name| name.contains("jupyter.widget")) {
        return placeholder("Widget", "");
    }
    if has(|name| name.starts_with("image/") || matches!(name, "png" | "jpeg" | "svg")) {
        return placeholder("Image", "");
    }
    let plain = form("text/plain", "text");
    let readable = plain.clone().filter(|text| !stand_in.is_match(text.trim()));
    readable
        .or_else(|| form("text/markdown", "markdown").map(|markdown| embedded::without_images(&markdown)))
        .or_else(|| form("text/latex", "latex"))
        .or_else(|| form("text/html", "html").map(|html| html_text(&html)).filter(|text| !text.is_empty()))
        .or_else(|| forms.get("application/json").map(Value::to_string))
        .or(plain)
        .or_else(|| forms.keys().find(|name| name.contains('/')).map(|name| embedded::for_media(name)))
        .unwrap_or_default()
}

fn html_text(html: &str) -> String {
    let tag = regex!(r"</?[A-Za-z!][^>]*>");
    let line_break = regex!(r"</(?:tr|p|div|li|h[1-6])>|<br ?/?>");
    let unseen = regex!(r"(?s)<script.*?(?:</script>|$)|<style.*?(?:</style>|$)|<svg.*?(?:</svg>|$)|<!--.*?(?:-->|$)");
    let seen = unseen.replace_all(html, "");
    let line = |html: &str| {
        let text = tag.replace_all(html, " ").replace("&nbsp;", " ");
        one_line(&quick_xml::escape::unescape(&text).unwrap_or(text.as_str().into()))
    };
    line_break.split(&seen).map(line).filter(|line| !line.is_empty()).join("\n")
}
