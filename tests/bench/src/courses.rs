//! How a course's cost grows with its assignments.

use std::path::Path;
use std::{array, fs};

use jiff::ToSpan;
use jiff::civil::date;

use crate::program::{Lectern, scratch};
use crate::report::{Figure, Report, median};

const LABS: usize = 100;
const RUNS: usize = 5;
const STEPS: [&str; 3] = ["first reading", "every date moved", "every page renamed, retitled and edited"];

pub fn run(report: &mut Report) {
    let [few, tenfold] = [LABS, 10 * LABS].map(medians);
    for ((step, few), tenfold) in STEPS.iter().zip(few).zip(tenfold) {
        for ((command, few), tenfold) in ["sync", "show"].iter().zip(few).zip(tenfold) {
            report.ratio(&format!("`course {command}`, {step}, ten times the labs"), tenfold, ("itself", few), 12.0);
        }
    }
}

fn medians(labs: usize) -> [[Figure; 2]; 3] {
    let runs = [labs; RUNS].map(play);
    array::from_fn(|step| array::from_fn(|command| median(runs.map(|run| run[step][command]))))
}

/// The times of `sync` and `show` after each step.
fn play(labs: usize) -> [[Figure; 2]; 3] {
    let (lectern, folder) = (Lectern::new(), scratch());
    let root = folder.path().join("course");
    write(&root, labs, 0, "Topic");
    lectern.run(&["repo", "add", &root.to_string_lossy(), "--alias", "r"]);
    lectern.run(&["course", "add", "C", "--repo", "r", "--role", "assignments"]);
    [(0, "Topic"), (1, "Topic"), (1, "Subject")].map(|(later, edition)| {
        write(&root, labs, later, edition);
        [&["course", "sync"][..], &["course", "show", "C"]]
            .map(|command| lectern.run(&[command, &["--as-of", "2027-01-01T12:00:00Z"]].concat()).time)
    })
}

/// A page for each lab, and a plan that lists them all.
fn write(root: &Path, labs: usize, days_later: i64, edition: &str) {
    _ = fs::remove_dir_all(root);
    fs::create_dir_all(root.join("labs")).expect("a folder for the course");
    let mut plan = "# Plan\n\n".to_owned();
    for lab in 1..=labs {
        let due = format!("Lab {lab} is due {}.\n", date(2027, 1, 11) + (lab as i64 % 150 + days_later).days());
        let words: Vec<String> = (0..25).map(|at| word(7 * lab + at)).collect();
        let page = format!("# Lab {lab}: {edition}{}\n\n{due}\n{} {edition}.\n", word(lab), words.join(" "));
        fs::write(root.join(format!("labs/lab{lab}-{edition}.md")), page).expect("room for a page");
        plan += &format!("- {due}");
    }
    fs::write(root.join("plan.md"), plan).expect("room for the plan");
}

/// Letters alone, and another for each number.
fn word(number: usize) -> String {
    format!("{number:05}")
        .bytes()
        .flat_map(|digit| [char::from(b"bcdfgklmnp"[usize::from(digit - b'0')]), 'a'])
        .collect()
}
