//! Reads a pasted `git clone` or `gh repo clone` line.

use lectern_types::Result;

use super::invalid;

pub(super) struct CloneCommand {
    pub address: String,
    pub branch: Option<String>,
}

/// The options, other than the branch, whose value may be the next word.
const OPTIONS_WITH_VALUE: &[&str] = &[
    "-c",
    "-j",
    "-o",
    "-u",
    "--bundle-uri",
    "--config",
    "--depth",
    "--filter",
    "--jobs",
    "--origin",
    "--ref-format",
    "--reference",
    "--reference-if-able",
    "--revision",
    "--separate-git-dir",
    "--server-option",
    "--shallow-exclude",
    "--shallow-since",
    "--template",
    "--upload-pack",
    "--upstream-remote-name",
];

/// The first clone command in the text, or `None` if it holds none.
pub(super) fn read(text: &str) -> Option<Result<CloneCommand>> {
    let joined = text.replace("\r\n", "\n").replace("\\\n", " ");
    let arguments = joined.split(['\n', ';']).flat_map(|line| line.split("&&")).find_map(after_clone)?;
    // A backslash separates folders on Windows; elsewhere it is the shell's escape.
    let arguments = if cfg!(windows) { arguments.replace('\\', "/") } else { arguments };
    let command = shlex::split(&arguments).and_then(from_arguments);
    Some(command.ok_or_else(|| invalid("That clone command is incomplete.")))
}

fn after_clone(command: &str) -> Option<String> {
    let mut words = command.split_whitespace();
    // Whatever comes before the program is a prompt, or `sudo`.
    words.find(|word| matches!(word.trim_start_matches(['$', '%', '>', '!']), "git" | "gh" | "glab"))?;
    words.find(|&word| word == "clone")?;
    Some(words.collect::<Vec<_>>().join(" "))
}

fn from_arguments(arguments: Vec<String>) -> Option<CloneCommand> {
    let (mut address, mut branch) = (None, None);
    let mut words = arguments.into_iter();
    while let Some(word) = words.next() {
        if word == "-b" || word == "--branch" {
            branch = words.next();
        } else if let Some(name) = word.strip_prefix("--branch=").or_else(|| word.strip_prefix("-b")) {
            branch = Some(name.to_owned());
        } else if OPTIONS_WITH_VALUE.contains(&word.as_str()) {
            words.next();
        } else if !word.starts_with('-') {
            address.get_or_insert(word);
        }
    }
    Some(CloneCommand { address: address?, branch: branch.filter(|name| !name.is_empty()) })
}
