//! `lectern completions`, and what a real bash makes of its script.

use crate::Terminal;

#[test]
fn every_shell_gets_a_script_and_no_data_folder_is_needed() {
    let mut terminal = Terminal::new();
    std::fs::write(terminal.folder.path().join("a-file"), "").unwrap();
    terminal.set("LECTERN_HOME", "a-file/data");
    assert_eq!(terminal.error(&["repo", "list"]), "storage");

    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        let plain = terminal.run(&["completions", shell]);
        assert_eq!((plain.status, plain.err.as_str()), (0, ""));
        assert!(plain.out.contains("search-model") && plain.out.contains("budget"), "{}", plain.out);
        assert_eq!(terminal.json(&["completions", shell]), serde_json::json!({ "shell": shell, "script": plain.out }));
    }
}

#[test]
fn an_unknown_shell_is_wrong_usage_that_lists_the_known_ones() {
    let done = Terminal::new().run(&["completions", "tcsh", "--json"]);
    assert_eq!(done.status, 2);
    assert!(done.out.contains("invalid-input") && done.out.contains("zsh"), "{}", done.out);
}

#[cfg(unix)]
#[test]
fn bash_completes_commands_flags_choices_and_files() {
    /// Calls the function that the script registers, as Tab does, with the line's words as arguments.
    const TAB: &str = r#"
        source lectern.bash
        [[ $(complete -p lectern) =~ -F\ ([^ ]+) ]]
        COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
        "${BASH_REMATCH[1]}" lectern "${COMP_WORDS[COMP_CWORD]}" "${COMP_WORDS[COMP_CWORD - 1]}"
        printf '%s\n' "${COMPREPLY[@]}"
    "#;
    let terminal = Terminal::new();
    let folder = terminal.folder.path();
    std::fs::write(folder.join("lectern.bash"), terminal.run(&["completions", "bash"]).out).unwrap();
    std::fs::write(folder.join("my rules.txt"), "").unwrap();

    for (line, offered) in [
        ("lectern sea", &["search", "search-model"][..]),
        ("lectern search-model in", &["install"]),
        ("lectern prompt why --b", &["--budget"]),
        ("lectern course deadline di", &["dismiss"]),
        ("lectern course add DS300 --role st", &["student-work"]),
        ("lectern completions z", &["zsh"]),
        ("lectern repo filter labs --rules my", &["my rules.txt"]),
        ("lectern repo add . --alias my", &["my"]),
    ] {
        let mut bash = std::process::Command::new("bash");
        let done = crate::finish(bash.args(["-c", TAB, "bash"]).args(line.split(' ')).current_dir(folder));
        assert_eq!(done.out.lines().collect::<Vec<_>>(), offered, "{line}: {}", done.err);
    }
}
