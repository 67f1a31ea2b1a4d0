use lectern_document::Syntax;

use crate::shown::cases;

cases! { "plan.yml";
    yaml_keeps_its_order_lines_and_spelling:
        "b: 2025-03-03\na:\n  - {c: 010}\n  - d: ~\n    e: |\n      x" => ["{b@1 '2025-03-03', a@2 [{c@3 '010'}, {d@4 '', e@5 'x\n'}]}"];
    aliases_and_merges_are_resolved:
        "a: &a {x: 1, y: 2}\nb:\n  <<: *a\n  y: 3" => ["{a@1 {x@1 '1', y@1 '2'}, b@2 {y@4 '3', x@1 '1'}}"];
    brackets_and_quotes_may_go_on_at_the_margin:
        "- a: [\n  it's,\n]\n  b: \"c\nd\"" => ["[{a@1 ['it's'], b@4 'c d'}]"];
    an_empty_document_is_none: "---\na: b\n---\n" => ["{a@2 'b'}"];
    comments_alone_are_no_data: "# a: b" => [];
}

cases! { "plan.toml";
    toml_keeps_its_order_and_lines:
        "z = 2025-03-03 17:00:00\n[[a]]\nb = [1, 'c']" => ["{z@1 '2025-03-03 17:00:00', a@2 [{b@3 ['1', 'c']}]}"];
}

cases! { "plan.json";
    json_may_have_tabs_and_escapes:
        "{\n\t\"b\":[1,null],\n\t\"a\":\t\"\\ud83e\\udd89\\/\"\n}" => ["{b@2 ['1', ''], a@3 '🦉/'}"];
}

cases! { "page.md";
    front_matter_may_be_toml: "+++\na = 'b'\nc = \n+++\nd" => ["{a@2 'b', c@3 ''}", "5 p d"];
    front_matter_may_be_fenced: "```yaml\na: b\n```\nc" => ["{a@2 'b'}", "4 p c"];
    invalid_front_matter_keeps_its_keys_and_the_body:
        "---\ntitle: Lab 1: Owls\ntags: [a]\n}oops\nplan:\n\tdue: *soon*\n---\nb"
        => ["{title@2 'Lab 1: Owls', tags@3 '[a]', plan@5 {due@6 '*soon*'}}", "8 p b"];
    prose_between_rules_is_no_front_matter: "---\nWelcome\n\n---\na" => ["2 p Welcome", "5 p a"];
}

#[test]
fn a_malformed_file_names_its_cause_and_line() {
    let doubling: String = (1..40).map(|n| format!("a{n}: &a{n} [*a{0}, *a{0}]\n", n - 1)).collect();
    for (syntax, text, problem) in [
        (Syntax::Yaml, "a: b\nc: d: e", "it is not valid YAML (line 2)"),
        (Syntax::Json, "{\"a\":\n[1}", "it is not valid JSON (line 2)"),
        (Syntax::Toml, "a = 1\n\nb = ", "it is not valid TOML (line 3)"),
        (Syntax::Yaml, "&a [*a]", "a value in it holds itself (line 1)"),
        (Syntax::Yaml, &"- ".repeat(100), "its values are nested too deeply (line 1)"),
        (Syntax::Yaml, &format!("a0: &a0 x\n{doubling}"), "its aliases repeat too much"),
    ] {
        let found = lectern_document::read(syntax, text, &|_| None).unwrap_err().to_string();
        assert!(found.starts_with(problem), "{found}");
    }
}
