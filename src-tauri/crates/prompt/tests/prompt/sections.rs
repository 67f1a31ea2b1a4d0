use lectern_prompt::{Layout, Prompt, Request, Section, count, cut_to};
use lectern_types::{FileStatus, Origin, PromptPart};

use crate::{Asked, asked, build, request};

fn lines(count: usize) -> String {
    (1..=count).map(|line| format!("Line {line}\n")).collect()
}

fn with(sections: &[Section], files: &[Asked], budget: Option<usize>) -> Prompt {
    build(files, Request { instructions: "Help.", sections, layout: Layout::Chat, ..request("Why?", budget) }).unwrap()
}

fn statuses(prompt: &Prompt) -> Vec<FileStatus> {
    prompt.manifest.sections.iter().map(|section| section.status).collect()
}

#[test]
fn sections_stand_after_the_instructions_and_before_the_message() {
    let sections = [
        Section::new("Plan", PromptPart::Content, 100, 1, "Read first.\n"),
        Section::new("Courses", PromptPart::Instructions, 100, 2, "DS300"),
    ];
    let messages = with(&sections, &[], None).messages;
    assert_eq!([&messages[0].text, &messages[1].text], ["Help.\n\nDS300\n\n", "Read first.\n\nMessage:\nWhy?"]);
}

#[test]
fn a_section_without_text_changes_nothing() {
    let (empty, none) =
        (with(&[Section::new("Learner", PromptPart::Instructions, 100, 1, "")], &[], None), with(&[], &[], None));
    assert_eq!((empty.messages, empty.manifest), (none.messages, none.manifest));
}

#[test]
fn the_lowest_priority_gives_way_and_files_keep_half_the_room() {
    let section = |name: &str, priority| Section::new(name, PromptPart::Instructions, 2000, priority, lines(80));
    let sections = [section("Learner", 1), section("Tutor", 3), section("Courses", 2)];
    let prompt = with(&sections, &[asked("a.py", lines(900), Origin::Named)], Some(1000));
    assert_eq!(statuses(&prompt), [FileStatus::Omitted, FileStatus::Whole, FileStatus::Partial]);
    assert!(prompt.manifest.usage.content > 470, "{:?}", prompt.manifest.usage);
    let told =
        "Learner: left out, since the budget has no more room. Courses: shortened, since the budget has no more room.";
    assert_eq!(prompt.manifest.notices.last().unwrap().text, told);
}

#[test]
fn a_section_over_its_cap_writes_itself_smaller() {
    let render = |tokens| if tokens == usize::MAX { lines(500) } else { format!("In {tokens} tokens.") };
    let prompt = with(&[Section::shrinking("Learner", PromptPart::Instructions, 100, 1, render)], &[], None);
    assert_eq!(prompt.messages[0].text, "Help.\n\nIn 99 tokens.\n\n");
    assert_eq!(prompt.manifest.notices[0].text, "Learner: shortened, since it may take 100 tokens.");
}

#[test]
fn a_cut_falls_between_lines_and_says_so() {
    assert_eq!(cut_to(&lines(100), 20), "Line 1\nLine 2\nLine 3\n[The rest is cut.]");
    assert!((45..=50).contains(&count(&cut_to(&"word ".repeat(500), 50))));
}
