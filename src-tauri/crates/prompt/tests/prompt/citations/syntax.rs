//! What counts as a citation in an answer, finished or streaming.

use lectern_prompt::citation::{scan, without_citations};

use super::{NOTES, Thread, check, prompt, read, whole};

#[test]
fn a_path_is_understood_however_it_is_dressed() {
    let paths = [
        "labs/src/paxos.go",
        "`labs/src/paxos.go`",
        "**labs/src/paxos.go**",
        "@git:labs:src/paxos.go",
        "@git:labs/src/paxos.go",
        "`@git:labs:src/paxos.go`",
        "labs:src/paxos.go",
        "labs: src/paxos.go",
        "src/paxos.go",
        "./src/paxos.go",
        "paxos.go",
        "labs/paxos.go",
        "alias/src/paxos.go",
        "LABS/src/Paxos.go",
        "labs\\src\\paxos.go",
        "see `paxos.go`",
        "Source: labs/src/paxos.go",
        "paxos.go:41",
        "paxos.go:41-43",
        "paxos.go#L41-L43",
        "paxos.go, line 41",
        "paxos.go (lines 4–6)",
    ];
    for path in paths {
        check(&[(&format!("So [{path}: \"ballot >= promised\"]."), "So <src/paxos.go 4>.")]);
    }
}

#[test]
fn a_file_may_have_colons_and_stars_in_its_name() {
    for path in [
        "Lecture 1: Intro.md",
        "week 2: raft/notes.md",
        "logs/12:30.txt",
        "A* search.md",
        "week 3: search/Part 1: A*.md",
        "my%20notes.md",
        "Lab #4 (2).md",
        "Week 1, part 2.md",
    ] {
        let mut thread = Thread(vec![prompt(&[whole(path, NOTES)])]);
        for alias in ["labs/", "@git:labs:", ""] {
            assert_eq!(read(&mut thread, &format!("[{alias}{path}: \"Quorums\"]")), format!("<{path} 1>"));
        }
    }
}

#[test]
fn a_path_may_hold_spaces_apostrophes_and_brackets() {
    check(&[
        (r#"[labs/week 1/Bob's notes.md: "Quorums"]"#, "<week 1/Bob's notes.md 1>"),
        (r#"[@git:labs:"week 1/Bob's notes.md": "Quorums"]"#, "<week 1/Bob's notes.md 1>"),
        (r#"["week 1/Bob's notes.md": "Quorums"]"#, "<week 1/Bob's notes.md 1>"),
        (r#"[labs/week%201/Bob's%20notes.md: 'Quorums']"#, "<week 1/Bob's notes.md 1>"),
        (r#"[labs/app/[id]/page.tsx: "const name"]"#, "<app/[id]/page.tsx 1>"),
        (r#"[Makefile: "all: build"]"#, "<Makefile 1>"),
    ]);
}

#[test]
fn any_marks_may_enclose_a_quote_or_a_citation() {
    let answers = [
        "[paxos.go: “limit = 10”]",
        "[paxos.go: “limit = 10\"]",
        "[paxos.go: 'limit = 10']",
        "[paxos.go: `limit = 10`]",
        "[paxos.go: \"`limit = 10`\"]",
        "[paxos.go: «limit = 10»]",
        "[paxos.go: limit = 10]",
        "[paxos.go \"limit = 10\"]",
        "[paxos.go, \"limit = 10\".]",
        "[ paxos.go — \"limit = 10\" ]",
        "[paxos.go:\n\"limit =\n10\"]",
        "[paxos.go: \"limit = 10\" (line 3)]",
        "【paxos.go：「limit = 10」】",
        "\\[paxos.go: \"limit = 10\"\\]",
        "`[paxos.go: \"limit = 10\"]`",
        "[paxos.go: \"limit = 10\"](src/paxos.go)",
    ];
    check(&answers.map(|answer| (answer, "<src/paxos.go 7>")));
}

#[test]
fn a_quote_may_hold_quotes_and_brackets() {
    check(&[
        (r#"[page.tsx: "name = row["name"]"] ok"#, "<app/[id]/page.tsx 1> ok"),
        (r#"[page.tsx: "row[\"name\"];"] ok"#, "<app/[id]/page.tsx 1> ok"),
        (r#"[page.tsx: "row['name']"] ok"#, "<app/[id]/page.tsx 1> ok"),
        (r#"[page.tsx: "parts.join(", ")"] ok"#, "<app/[id]/page.tsx 2> ok"),
        (r#"[page.tsx: "list = ["] or [paxos.go: "limit"]"#, "<app/[id]/page.tsx 3> or <src/paxos.go 7>"),
        (r#"[page.tsx: "row["na"] ok"#, "<app/[id]/page.tsx 1> ok"),
    ]);
}

#[test]
fn one_bracket_may_hold_several() {
    check(&[
        (r#"([paxos.go: "limit"; labs/x.go: "y"])"#, "(<src/paxos.go 7><not sent>)"),
        (r#"[paxos.go: "func accept(", slides.pdf: "leader"]"#, "<src/paxos.go 3><slides.pdf 8 p3>"),
        (r#"[paxos.go: "limit", "restart" and "func"]"#, "<src/paxos.go 7><src/paxos.go 2><src/paxos.go 3>"),
        (r#"[paxos.go: "limit"][slides.pdf: "leader"]"#, "<src/paxos.go 7><slides.pdf 8 p3>"),
        ("[paxos.go, slides.pdf; a/main.py]", "<src/paxos.go><slides.pdf><a/main.py>"),
    ]);
}

#[test]
fn links_arrays_and_code_are_no_citations() {
    let answers = [
        "[paxos.go](https://example.org/paxos.go)",
        "[labs/src/paxos.go](src/paxos.go)",
        "[paxos.go: \"limit\"](https://example.org)",
        "![paxos.go: \"limit\"](a.png)",
        "[paxos.go]\n\n[paxos.go]: https://example.org",
        "[https://example.org/a.html]",
        "[1, 2], [\"a.py\", \"b.py\"], [name: \"Ann\"], [\"a.py\": \"x\"], [0, 1), [x], [], [3.5], [and/or]",
        "[user.name], rows[row.key: \"x\"], [a/b, c.d]",
        "x[i:self.n], x[n/self.k], [i:self.n], [Note: src/a.py]",
        "- [ ] read paxos.go: \"limit\"",
        "```\n[paxos.go: \"limit\"]\n```",
        "- a\n\n  ~~~\n  [paxos.go: \"limit\"]",
        "Code:\n\n    [paxos.go: \"limit\"]",
        "`cite([paxos.go: \"limit\"])` and `[paxos.go]`",
        "[paxos.go: \"limit\n\n\"]",
    ];
    check(&answers.map(|answer| (answer, answer)));
}

#[test]
fn a_streaming_citation_is_held_back_until_it_is_whole() {
    let answer = r#"Så [labs/week 1/a.md: "x = d["k"] + 1"; `b.py`, line 4: “y”], `[c.py: "z"]` and [d.py]. So on."#;
    let all = scan(answer, false).brackets;
    assert_eq!(all.len(), 3);
    let mut shown = 0;
    for end in (0..=answer.len()).filter(|&end| answer.is_char_boundary(end)) {
        let so_far = scan(&answer[..end], true);
        assert_eq!(so_far.brackets, all[..so_far.brackets.len()], "{}", &answer[..end]);
        let after = so_far.brackets.last().map_or(0, |last| last.citations.last().unwrap().0.end);
        assert!(!answer[after..so_far.settled].contains('['), "{}", &answer[..end]);
        assert!(so_far.settled >= shown || answer[..shown].ends_with('`'), "{}", &answer[..end]);
        shown = so_far.settled;
    }
    assert_eq!(shown, answer.len());
}

#[test]
fn other_brackets_do_not_hold_a_stream_up() {
    for answer in
        ["It lies in [0, 1) and so it is", "```\nx = [a.py: \"", "A list [\nof", "See [this](https://a.org/x) "]
    {
        assert_eq!(scan(answer, true).settled, answer.len(), "{answer}");
    }
}

#[test]
fn an_answer_reads_on_without_its_citations() {
    assert_eq!(without_citations(r#"It holds [a.py: "x"; b.py: "y"], as [1, 2] does."#), "It holds, as [1, 2] does.");
}
