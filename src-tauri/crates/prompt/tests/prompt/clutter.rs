//! Each case is a small repository, in which a path that begins with `-` must be out and any other in.

use std::sync::Arc;

use lectern_prompt::{AttributeFile, Files, Filtered, Rules, in_clutter_folder, measure, mention};
use lectern_types::{Facts, Target};

use crate::{entry, included};

fn repository(marked: &str, attributes: &[(&str, &str)], rules: &str) -> Filtered {
    let entries = marked.split_whitespace().map(|path| entry(path.trim_start_matches('-'), 100)).collect();
    let attributes = attributes.iter().map(|&(path, text)| AttributeFile { path: path.into(), bytes: text.into() });
    Filtered::new(Arc::new(Files::with_attributes(entries, attributes.collect())), Rules::parse(rules))
}

#[track_caller]
fn holds_with(marked: &str, attributes: &[(&str, &str)], rules: &str) {
    let mut expected: Vec<&str> = marked.split_whitespace().filter(|path| !path.starts_with('-')).collect();
    expected.sort_unstable();
    assert_eq!(included(&repository(marked, attributes, rules)), expected);
}

#[track_caller]
fn holds(marked: &str) {
    holds_with(marked, &[], "");
}

fn reason_for_text(path: &str, text: &str, rules: &str) -> String {
    let filtered = repository(path, &[], rules);
    filtered.files().learn(0, Facts::Text(measure(text)));
    filtered.reason(filtered.verdict(0))
}

#[test]
fn an_environment_is_known_by_its_mark_whatever_its_name() {
    holds("-ml/conda-meta/history -ml/lib/python3.12/os.py -ml/ssl/openssl.cnf env/maze.py lib/a.py");
    holds("-e/pyvenv.cfg -e/bin/activate -e/Scripts/Activate.ps1 bin/run.sh");
    holds("-lab1/pyvenv.cfg -lab1/bin/activate lab1/sort.py lab1/tests/t.py");
    holds("-renv/library/R-4.4/dplyr/NAMESPACE renv/settings.json library/book.R");
    holds_with("-ml/bin/x ml/lib/os.py -ml/conda-meta/history", &[], "ml/lib/");
}

#[test]
fn build_output_is_known_by_the_marks_in_it_or_beside_it() {
    holds("CMakeLists.txt -debug/CMakeCache.txt -debug/Makefile -cmake-build-asan/x.make debug.c");
    holds("lab/CMakeLists.txt -lab/CMakeCache.txt -lab/CMakeFiles/a.txt lab/main.c");
    holds("App/App.csproj -App/obj/project.assets.json -App/bin/App.deps.json App/Program.cs bin/run obj/cube.obj");
    holds("mix.exs -deps/plug/mix.exs lib/deps/graph.ex -api/doxygen.css -api/index.html -mvnw -gradlew");
    holds("_config.yml -_site/index.html index.md -report_files/libs/quarto.js out/result.txt");
}

#[test]
fn a_source_package_may_be_named_like_build_output() {
    holds("pom.xml -target/classes/a.properties src/main/java/shop/vendor/model/Shop.java src/test/kotlin/target/T.kt");
    holds("manage.py vendor/models.py vendor/templates/list.html -build/lib/shop/models.py");
    holds("go.mod -vendor/modules.txt -vendor/github.com/x/y.go internal/build/build.go");
    holds("src/target/x86.c -src/vendor/stb_image.h src/pages/vendor/List.js src/app/build/[id]/page.tsx");
    holds(
        "app/build.gradle -app/build/generated/R.java -app/static/vendor/chart.js -dist/index.d.ts -vendor/autoload.php",
    );
    holds("api/controllers/vendor/orders.js templates/vendor/list.html -static/components/vendor/chart.js");
    holds("src/web/package.json -src/web/build/static/main.js -src/build/CMakeCache.txt -src/build/parser.c");
    assert!(in_clutter_folder("target/classes/A.txt") && !in_clutter_folder("src/main/java/target/A.java"));
}

#[test]
fn latex_leftovers_are_told_from_a_programs_output() {
    holds("report.tex refs.bib -report.aux -report.log -report.out -report.toc -report.run.xml -report.fdb_latexmk");
    holds("-o/thesis.aux -o/thesis.bbl -_minted-thesis/a.pygtex tests/1.in tests/1.out train.log");
}

#[test]
fn lock_files_of_any_language_are_out() {
    holds("Project.toml -Manifest.toml -Manifest-v1.11.toml plugin/manifest.toml");
    holds(
        "-package-lock.json -pnpm-lock.yaml -packages.lock.json -.terraform.lock.hcl -pylock.toml block.json lock.yaml",
    );
}

#[test]
fn a_game_engines_files_are_out_and_the_scripts_are_in() {
    holds(
        "Assets/Enemy.cs -Assets/Enemy.cs.meta -Assets/Art.meta -Assets/Main.unity -Assets/Red.mat Packages/manifest.json",
    );
    holds("-ProjectSettings/ProjectVersion.txt -Library/PackageCache/a/A.cs Assets/Library/Book.cs");
    holds("Enemy.cs -Enemy.cs.meta index.meta matrix.mat Library/Book.cs");
    holds("project.godot player.gd -player.gd.uid -icon.svg.import -.godot/editor/a.cfg main.tscn");
    holds("Game.uproject -Intermediate/a.generated.h Source/Saved/Slot.cpp");
}

#[test]
fn old_copies_are_out() {
    holds(
        "plan.md -.history/plan_20260914.md -plan.md~ -plan.md.orig -#plan.md# -.trash/plan.md history/war.md only.bak",
    );
}

#[test]
fn shell_history_and_logins_are_out() {
    holds("-.python_history -a/.Rhistory -fish/fish_history order_history history.md");
    holds("-.kube/config -.config/gh/hosts.yml -.docker/config.json -.cargo/credentials.toml -kaggle.json");
    holds(".cargo/config.toml .docker/Dockerfile config.json ansible/hosts.yml .github/ci.yml");
    holds("-me/.zsh_history -me/.zshrc -me/.newtool/session -me/Library/Cookies/a me/uni/.github/ci.yml me/notes.md");
}

#[test]
fn gitattributes_marks_are_read_as_git_reads_them() {
    let top = "gen/** linguist-generated=true\ngen/Own.java -linguist-generated\n*.pb.go text linguist-generated\n\
               # a.py linguist-generated\n\"third/*\" linguist-vendored\n{a,b}.py linguist-generated\nb.py linguist-vendored=false\n";
    let attributes = [(".gitattributes", top), ("gen/mine/.gitattributes", "* !linguist-generated\n")];
    holds_with(
        "-gen/a/Node.java gen/Own.java gen/mine/A.java -x/y.pb.go -third/z.c third/d/z.c a.py b.py",
        &attributes,
        "",
    );
    holds_with("gen/a/Node.java -x/y.pb.go", &attributes, "*\ngen/\nx/");
}

#[test]
fn a_mark_that_only_corrects_githubs_languages_hides_nothing() {
    let attributes = [
        (".gitattributes", "* linguist-vendored\n*.ipynb linguist-generated\n"),
        ("v/.gitattributes", "* linguist-vendored"),
    ];
    holds_with("lab.ipynb a.py -v/a.py", &attributes, "");
}

#[test]
fn a_whole_repository_names_the_code_that_is_marked_as_not_the_students() {
    let filtered = repository("a.c gen/b.c Cargo.lock", &[(".gitattributes", "gen/* linguist-generated")], "");
    let note = mention::skipped("lab", &Target::Repository, &filtered).clutter;
    assert_eq!(note.unwrap(), "Out by default, so not sent from lab: b.c (a generated file).");
}

#[test]
fn minified_code_is_told_from_long_lines_of_data_and_prose() {
    let bundle = format!("/*!\n * A licence\n */\n{}\n", "function a(e,t){return e&&t?b(e,1):void 0}".repeat(100));
    assert_eq!(reason_for_text("index-Bq3x.js", &bundle, "*.js"), "Out by default: a minified or map file");
    assert_eq!(reason_for_text("index-Bq3x.js", &bundle, "index-Bq3x.js"), "In by line 1: index-Bq3x.js");
    assert_eq!(
        reason_for_text("site.css", &".a{margin:0;top:1px}".repeat(200), ""),
        "Out by default: a minified or map file"
    );
    let words = format!("const words = [{}];\nplay(words);\n", "\"apple\",".repeat(2000));
    let picture = format!("draw(\"data:image/png;base64,{}\");\n", "iVBORw0KGgo".repeat(2000));
    for (path, text) in [("game.js", words), ("logo.js", picture), ("notes.md", bundle)] {
        assert_eq!(reason_for_text(path, &text, ""), "In by default", "{path}");
    }
}

#[test]
fn a_generators_signature_is_told_from_a_teachers_warning() {
    for header in [
        "// Code generated by protoc-gen-go. DO NOT EDIT.",
        "# -*- coding: utf-8 -*-\n# Generated by the protocol buffer compiler.  DO NOT EDIT!",
        "/* A Bison parser, made by GNU Bison 3.8.2.  */",
        "// Generated from Calc.g4 by ANTLR 4.13.1",
        "//------\n// <auto-generated>",
        "// This file is @generated by prost-build.",
    ] {
        assert_eq!(
            reason_for_text("a.x", &format!("{header}\nx\n"), ""),
            "Out by default: a generated file",
            "{header}"
        );
        assert_eq!(reason_for_text("plan.md", &format!("{header}\nx\n"), ""), "In by default");
    }
    for header in [
        "// DO NOT EDIT this file: the autograder replaces it.",
        "// TODO Auto-generated method stub",
        "# Generated by Django 5.1 on 2026-01-01",
        "print('// Code generated by me. DO NOT EDIT.')",
    ] {
        assert_eq!(reason_for_text("a.x", &format!("{header}\nx\n"), ""), "In by default", "{header}");
    }
}

#[test]
fn a_copied_library_is_known_by_its_banner() {
    let with = |banner: &str| format!("{banner}\n{}", "function step() {\n  return 1;\n}\n".repeat(1000));
    for banner in ["/*!\n * jQuery JavaScript Library v3.7.1\n */", "/** @license React v16.14.0 */"] {
        assert_eq!(reason_for_text("static/a.js", &with(banner), ""), "Out by default: a copy of a library");
    }
    for banner in ["/*! My game, lab 3.2 */", "// Version 1.0.2"] {
        assert_eq!(reason_for_text("static/a.js", &with(banner), ""), "In by default");
    }
    holds("-third_party/gtest/a.cc -static/vendors/chart/a.js shop/vendors/list.js");
}
