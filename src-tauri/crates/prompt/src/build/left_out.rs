//! Telling the model, in a bounded list, which files it did not get.

use std::collections::HashMap;

use lectern_types::{Origin, counted};

use super::Candidate;
use crate::names::folders_of;
use crate::tokens::count;

/// Names the files where they fit in `room` tokens, else their folders, ever shallower, else the first of those.
pub(super) fn summary(files: &[&Candidate], room: usize) -> String {
    let write = |lines: &[(String, usize)]| {
        let list: String = lines.iter().map(|(line, _)| format!("\n{line}")).collect();
        let more = match files.len() - lines.iter().map(|(_, files)| files).sum::<usize>() {
            more if more == 0 || lines.is_empty() => String::new(),
            more => format!("\nand {}", counted(more, "other file")),
        };
        format!("[Left out to fit the budget: {}.{list}{more}]\n\n", counted(files.len(), "file"))
    };
    if files.is_empty() {
        return String::new();
    }
    // No line takes fewer than three tokens, which spares counting lists that are far too long.
    let most_lines = room / 3;
    let mut lines = Vec::new();
    for depth in [usize::MAX, 3, 2, 1] {
        lines = grouped(files, depth);
        if lines.len() <= most_lines && count(&write(&lines)) <= room {
            return write(&lines);
        }
    }
    let lengths: Vec<usize> = (0..=lines.len().min(most_lines)).collect();
    let fitting = lengths.partition_point(|&length| count(&write(&lines[..length])) <= room);
    let longest = fitting.checked_sub(1).map(|length| write(&lines[..length]));
    longest.filter(|text| count(text) <= room).unwrap_or_default()
}

/// A line for each file, or for each folder `depth` deep that holds several, with the files that it stands for.
fn grouped(files: &[&Candidate], depth: usize) -> Vec<(String, usize)> {
    let mut groups: Vec<(&Candidate, &str, usize)> = Vec::new();
    let mut places = HashMap::new();
    for &file in files {
        let folder = folders_of(&file.path).take(depth).last().filter(|_| depth < usize::MAX);
        let group = folder.filter(|_| file.origin() != Origin::Named).unwrap_or(&file.path);
        let place = *places.entry((file.repo, group)).or_insert(groups.len());
        match groups.get_mut(place) {
            Some(known) => known.2 += 1,
            None => groups.push((file, group, 1)),
        }
    }
    groups.sort_by_key(|&(first, group, size)| (first.origin() != Origin::Named, size == 1, &first.alias, group));
    let line = |(first, group, size): (&Candidate, &str, usize)| match size {
        1 => (first.label(), 1),
        _ => (format!("{}/{group}/ ({})", first.alias, counted(size, "file")), size),
    };
    groups.into_iter().map(line).collect()
}
