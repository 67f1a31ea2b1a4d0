//! What a program printed, as it stood on the screen in the end.

use regex::regex;

pub fn settled(printed: &str) -> String {
    let escape = regex!(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\n]*(?:\x07|\x1b\\)?|[ -/]*[0-~]?)");
    // The bars of tqdm, Keras and pip.
    let progress = regex!(r"[0-9]%\||[0-9]it \[[0-9]|[0-9] \[[=>.]{10,}\]|[0-9] +━{10}|━{10} +[0-9]");
    let mut lines: Vec<String> = Vec::new();
    // Where the last bar stands, while only blank lines follow it.
    let mut bar = None;
    for line in escape.replace_all(printed, "").split('\n').map(last_drawn) {
        if progress.is_match(&line) {
            lines.truncate(*bar.get_or_insert(lines.len()));
        } else if !line.is_empty() {
            bar = None;
        }
        lines.push(line);
    }
    lines.join("\n").trim_matches('\n').to_owned()
}

fn last_drawn(line: &str) -> String {
    let drawn = |stretch: &str| {
        let mut shown = String::new();
        for c in stretch.chars() {
            if c == '\x08' {
                shown.pop();
            } else {
                shown.push(c);
            }
        }
        shown.trim_end().to_owned()
    };
    line.rsplit('\r').map(drawn).find(|shown| !shown.is_empty()).unwrap_or_default()
}
