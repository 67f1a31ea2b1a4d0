//! Decides a document's type: by its path, then its first headings, then its content, then where it lies.

use lectern_types::file_name;
use regex::regex;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use self::DocumentType::{Assignment, ExamInfo, GeneralInfo, LectureNotes, Other, ProjectSpec, Syllabus};
use super::lists::{
    ADVICE, AIDS, ASSETS, ASSIGNMENT, CALLS_ITSELF_WORK, COURSE_PART, CREDITS, DELIVERABLES, DUE, DURATION, EXAM,
    EXAMPLES, FOREIGN, FORMAT, FRONT_PAGE, GENERAL, GRADING, HAND_IN, HELP, HOUSEKEEPING, INFORMATION, LECTURE,
    LECTURER, MATERIAL, MILESTONES, NEWS, PART, PREREQUISITES, PROJECT, READINGS, SHORT_ASSIGNMENT, SLIDES, SOLUTION,
    SYLLABUS, TASK, TEAM_SIZE, UNIT,
};
use super::outline::{Outline, Shape, TextBlock};
use super::words::{Folded, Words};
use crate::dates::Dated;
use crate::paths;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum DocumentType {
    Assignment,
    Syllabus,
    LectureNotes,
    ProjectSpec,
    ExamInfo,
    GeneralInfo,
    Other,
}

impl DocumentType {
    /// Whether it describes work that is to be handed in.
    pub fn is_handout(self) -> bool {
        matches!(self, Assignment | ProjectSpec)
    }
}

/// The words that name each type. Of two types that match the same words, the earlier wins.
static NAMES: [(DocumentType, &Words); 6] = [
    (Syllabus, &SYLLABUS),
    (ProjectSpec, &PROJECT),
    (ExamInfo, &EXAM),
    (Assignment, &ASSIGNMENT),
    (LectureNotes, &LECTURE),
    (GeneralInfo, &GENERAL),
];
static SYLLABUS_PARTS: [&Words; 6] = [&GRADING, &LECTURER, &READINGS, &CREDITS, &PREREQUISITES, &COURSE_PART];
static EXAM_PARTS: [&Words; 3] = [&AIDS, &DURATION, &FORMAT];
static PROJECT_PARTS: [&Words; 3] = [&DELIVERABLES, &MILESTONES, &TEAM_SIZE];

/// What a file name, folder name or title says.
#[derive(Clone, Copy)]
struct Named {
    r#type: DocumentType,
    /// The name is the type's word alone or with a number (`labs`, `lab3-raft`), not a mere mention (`project-risks`).
    is_firm: bool,
}

pub fn classify(path: &str, outline: &Outline, deadlines: &[Dated]) -> DocumentType {
    let stem = paths::stem(path);
    let mut names: Vec<Folded> = stem.rsplit('/').map(|name| Folded::of(&paths::spaced(name))).collect();
    // Deeper in the tree, a lower-case `summary.md` or `agents.md` may well be a lecture.
    let is_housekeeping = HOUSEKEEPING.make_up(&names[0])
        && (names.len() == 1 || !stem.ends_with(char::is_lowercase) || outline.blocks.len() < 3);
    if is_housekeeping || names[1..].iter().any(|folder| FOREIGN.make_up(folder)) || is_material(&names) {
        return Other;
    }
    // The notes of a day may well speak of its work.
    if regex!(r"^[0-9]{4}[-_.]?[0-9]{2}[-_.]?[0-9]{2}$").is_match(file_name(stem))
        && !names[1..].iter().any(|it| NEWS.make_up(it) || ASSIGNMENT.make_up(it))
    {
        return LectureNotes;
    }
    let is_front_page = FRONT_PAGE.make_up(&names[0]);
    if is_front_page {
        names.remove(0);
    }
    if is_front_page && names.first().is_some_and(|folder| ASSETS.make_up(folder)) {
        return Other;
    }
    let titles = titles(outline);
    let is_course_page = names.is_empty() && !titles.iter().any(is_numbered_work);
    if is_course_page && is_syllabus(outline) {
        return Syllabus;
    }
    match by_cascade(&names, &titles, is_front_page, outline) {
        Assignment if names.iter().any(|name| matches!(SOLUTION.around(name), Some(("", _) | (_, "")))) => Other,
        Assignment | LectureNotes if is_course_page && deadlines.len() >= 3 => Syllabus,
        LectureNotes if is_course_page => GeneralInfo,
        Assignment if is_front_page && deadlines.is_empty() && is_contents(&names, &titles, outline) => GeneralInfo,
        found => found,
    }
}

/// In the `data/` or `figures/` of one lecture or lab. `lectures/data/` is a lecture about data.
fn is_material(names: &[Folded]) -> bool {
    let [_, folder, owner, above @ ..] = names else { return false };
    let is_series = |name: &Folded| name.has_any(&[&LECTURE, &ASSIGNMENT]);
    MATERIAL.make_up(folder) && ((is_series(owner) && has_number(owner)) || above.iter().any(is_series))
}

/// The front page of `labs/`, which only leads to the labs.
fn is_contents(names: &[Folded], titles: &[Folded], outline: &Outline) -> bool {
    let prose: usize = outline.sentences.iter().map(|sentence| sentence.text.len()).sum();
    let is_series = names.first().is_some_and(|folder| ASSIGNMENT.make_up(folder)) && !names.iter().any(has_number);
    is_series && prose < 600 && !titles.iter().any(has_number)
}

fn has_number(name: &Folded) -> bool {
    name.words().any(|word| word.starts_with(char::is_numeric))
}

/// `names` are those of the file and its folders, from the inside out. A front page has none of its own.
fn by_cascade(names: &[Folded], titles: &[Folded], is_front_page: bool, outline: &Outline) -> DocumentType {
    let by_title = titles.iter().filter_map(named).find(|found| found.is_firm).map(|found| found.r#type);
    let fits_place = |found: &DocumentType| matches!(found, Assignment | ExamInfo) || !is_unit(names);
    let mention = |name: &Folded| named(name).map(|found| found.r#type);
    by_path(names, is_front_page)
        .or(by_title)
        // A post that mentions the coursework is not the coursework.
        .or_else(|| names.get(1).filter(|folder| NEWS.make_up(folder)).map(|_| GeneralInfo))
        .or_else(|| names.first().and_then(mention))
        .or_else(|| titles.iter().find_map(mention).filter(fits_place))
        .or_else(|| names.iter().filter_map(mention).find(|&found| found != GeneralInfo))
        .or_else(|| by_content(outline, is_unit(names)))
        .unwrap_or_else(|| by_place(names, is_front_page, outline))
}

/// `names` run from the file outwards, and the nearest firm one decides.
fn by_path(names: &[Folded], is_front_page: bool) -> Option<DocumentType> {
    let mut is_advice = false;
    for (depth, name) in names.iter().enumerate() {
        let is_folder = depth > 0 || is_front_page;
        if is_folder && EXAMPLES.occur_in(name) && !EXAM.occur_in(name) {
            return Some(Other);
        }
        let Some(Named { r#type, is_firm }) = named(name) else { continue };
        match r#type {
            // A lecture may well be called "setup", and a folder called "info" holds documents of any type.
            GeneralInfo => is_advice |= depth == 0 && ADVICE.occur_in(name),
            _ if !is_firm => {}
            Assignment if is_advice => return Some(GeneralInfo),
            ProjectSpec if names[..depth].iter().any(|name| HELP.occur_in(name)) => return Some(GeneralInfo),
            Assignment if depth > 0 && ends_as_project(&names[0]) => return Some(ProjectSpec),
            LectureNotes if depth > 0 && is_numbered_work(&names[0]) => return Some(Assignment),
            _ => return Some(r#type),
        }
    }
    None
}

fn ends_as_project(name: &Folded) -> bool {
    PROJECT.around(name).is_some_and(|(before, after)| after.is_empty() && !before.contains(char::is_numeric))
}

fn is_numbered_work(name: &Folded) -> bool {
    ASSIGNMENT.around(name).is_some_and(|(_, after)| after.starts_with(char::is_numeric))
}

fn named(name: &Folded) -> Option<Named> {
    let found = NAMES.iter().filter_map(|(r#type, words)| Some((*r#type, words.around(name)?)));
    let Some((r#type, (before, after))) =
        found.min_by_key(|(r#type, (before, after))| (*r#type == GeneralInfo, before.len(), after.len()))
    else {
        return SHORT_ASSIGNMENT.make_up(name).then_some(Named { r#type: Assignment, is_firm: false });
    };
    let is_numbered = after.starts_with(char::is_numeric);
    let is_advice = (r#type == Assignment && ADVICE.occur_in(name)) || (r#type == ProjectSpec && HELP.occur_in(name));
    if is_advice && !is_numbered {
        return Some(Named { r#type: GeneralInfo, is_firm: false });
    }
    let is_firm = !before.contains(char::is_alphabetic) && (is_numbered || after.len() <= 2);
    Some(Named { r#type, is_firm })
}

fn titles(outline: &Outline) -> Vec<Folded> {
    let settings = ["title", "type", "layout", "subtitle"].into_iter().filter_map(|key| outline.setting(key));
    let heading = outline.opening_heading().filter(|_| outline.setting("title").is_none());
    let texts = heading.map(|block| block.text.as_str()).into_iter().chain(settings.map(TextBlock::value));
    texts.map(Folded::of).collect()
}

/// How many of the lists have a heading or a label.
fn parts_present(outline: &Outline, parts: &[&Words]) -> usize {
    let captions =
        || outline.blocks.iter().filter_map(|block| block.level().map_or(block.label(), |_| Some(&block.folded)));
    parts.iter().filter(|part| captions().any(|caption| part.occur_in(caption))).count()
}

fn is_syllabus(outline: &Outline) -> bool {
    parts_present(outline, &SYLLABUS_PARTS) >= 3
}

/// A week's page points to deadlines without being an assignment, so `is_unit` asks for more than those.
fn by_content(outline: &Outline, is_unit: bool) -> Option<DocumentType> {
    let mentions = |words: &Words| outline.blocks.iter().filter(|block| words.occur_in(&block.folded)).count();
    let has_caption = |words: &Words| parts_present(outline, &[words]) == 1;
    let is_task = |heading: &&TextBlock| TASK.begin(&heading.folded) && !PART.occur_in(&heading.folded);
    let tasks = outline.headings().filter(is_task).count();
    // A lecture may end in a few exercises.
    let is_mostly_tasks = tasks >= 2 && (!is_unit || tasks * 3 >= outline.headings().count());
    if outline.blocks.iter().any(|block| block.shape == Shape::Setting && SLIDES.occur_in(&block.folded)) {
        Some(LectureNotes)
    } else if parts_present(outline, &PROJECT_PARTS) >= 2 {
        Some(ProjectSpec)
    } else if parts_present(outline, &EXAM_PARTS) >= 2 && mentions(&EXAM) > 0 {
        Some(ExamInfo)
    } else if is_syllabus(outline) && has_caption(&GRADING) {
        Some(Syllabus)
    } else if is_mostly_tasks
        || outline.sentences.iter().take(12).any(|sentence| CALLS_ITSELF_WORK.occur_in(&sentence.folded))
        || !is_unit && mentions(&HAND_IN) > 0 && (has_caption(&DUE) || has_caption(&HAND_IN) && mentions(&DUE) > 0)
    {
        Some(Assignment)
    } else {
        None
    }
}

/// `week3`, `03-sorting`: one of a series.
fn is_unit(names: &[Folded]) -> bool {
    let is_numbered =
        |name: &Folded| name.words().next().is_some_and(|word| word.len() <= 2 && word.parse::<u8>().is_ok());
    names.iter().any(|name| UNIT.occur_in(name) || is_numbered(name))
}

fn by_place(names: &[Folded], is_front_page: bool, outline: &Outline) -> DocumentType {
    let length: usize = outline.blocks.iter().map(|block| block.text.len()).sum();
    let is_chapter = length > 3000 && outline.headings().count() >= 4 && !is_front_page;
    // A whole site may lie in `docs/`.
    let near = if is_chapter { 2 } else { names.len() };
    let is_information = names.iter().take(near).any(|name| INFORMATION.make_up(name));
    if outline.blocks.iter().all(|block| block.shape == Shape::Setting) {
        Other
    } else if is_unit(names) && (length > 1000 || !is_front_page || names.len() <= 2) {
        LectureNotes
    } else if names.len() <= 1 || is_information || names.iter().any(|name| GENERAL.occur_in(name)) {
        GeneralInfo
    } else if is_chapter {
        LectureNotes
    } else {
        Other
    }
}
