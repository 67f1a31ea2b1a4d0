//! What the words around a date call the work or the exam.

use std::ops::Range;

use itertools::Itertools;

use super::clause::{Clause, bracket};
use super::passage::Passage;
use super::title::{self, numbered_work};
use super::tokens::{content, holds};
use super::words::Cue::*;

/// In content words. A longer link is a sentence.
const LONGEST_LINK: usize = 10;

impl Clause<'_> {
    /// The "part 1" of "March 3 (part 1)".
    pub fn bracketed_label(&self, passage: &Passage) -> Option<String> {
        title::in_words(passage, bracket(self.after)).filter(|_| holds(bracket(self.after), &[Task, Part]))
    }

    /// Staff link the name of the work, so a link has the whole of a name that the words alone would cut short or miss.
    pub fn label(&self, passage: &Passage) -> Option<String> {
        match self.label_in_words(passage) {
            Some(label) => self.link_with(passage, &label).or(Some(label)),
            None => self.linked_subject(passage),
        }
    }

    /// The links before the date that may be names. Those after it lead to templates and tips.
    fn links<'p>(&self, passage: &'p Passage) -> impl Iterator<Item = &'p Range<usize>> + use<'p> {
        let end = self.date.tokens.start;
        let is_name =
            |words| (1..=LONGEST_LINK).contains(&content(words)) && !holds(words, &[Due, Platform, Undecided]);
        passage.links_in(end - self.before.len()..end).filter(move |&link| is_name(&passage.tokens[link.clone()]))
    }

    /// The link that the label is taken from. In "Essay ([Essay tips])" it is taken from no link.
    fn link_with(&self, passage: &Passage, label: &str) -> Option<String> {
        let mut names = self.links(passage).map(|link| passage.quote(&passage.tokens[link.clone()]));
        let name = names.find(|name| name.contains(label))?;
        let is_only_there = passage.quote(self.before).matches(label).count() == 1;
        (is_only_there && !title::is_numbered_work(label)).then(|| title::shorten(&name))
    }

    /// The link of "The [survey] is due March 3".
    fn linked_subject(&self, passage: &Passage) -> Option<String> {
        let link = self.links(passage).exactly_one().ok()?;
        let next = passage.tokens[link.end..self.date.tokens.start].iter().find(|t| t.is_content())?;
        next.has(Due).then(|| title::shorten(&passage.quote(&passage.tokens[link.clone()])))
    }

    fn label_in_words(&self, passage: &Passage) -> Option<String> {
        let head = self.opening.split(|t| t.is("(")).find(|head| holds(head, &[Task, Exam]));
        let opening = || title::in_words(passage, head.filter(|_| !self.first)?);
        let may_follow = self.last && (content(self.before) == 0 || holds(self.after, &[Task]));
        let follows = may_follow && (holds(self.after, &[Task, Exam, Due, Submit]) || self.opening.is_empty());
        let after = || title::in_words(passage, self.after).filter(|_| follows);
        // The week of "Deadline: week 10, March 3" is part of the date.
        let stated = self.before.iter().rposition(|t| t.has(Due)).map_or(&[][..], |at| &self.before[at + 1..]);
        let in_week = content(stated) == 1 && holds(stated, &[Week]);
        let before = &self.before[..self.before.len() - if in_week { stated.len() } else { 0 }];
        // In "The draft is due tomorrow, and the essay on March 3", the words of the first deadline are not this one's.
        let earlier = before.iter().position(|t| t.has(Due)).filter(|&at| holds(&before[at..], &[Today, Tomorrow]));
        let before = &before[earlier.and_then(|at| (at..before.len()).find(|&at| before[at].has(And))).unwrap_or(0)..];
        let work = numbered_work(self.opening).map(|work| &self.opening[work]);
        let is_same_work = |name: &str| work.is_some_and(|work| name.to_lowercase().ends_with(&work[0].text));
        match title::in_words(passage, before) {
            // "The full project", after "Project 2's checkpoint".
            Some(name) if is_same_work(&name) => work.map(|work| passage.quote(work)),
            Some(part) if !title::is_numbered_work(&part) && holds(self.before, &[Part]) => {
                Some(work.map_or_else(|| part.clone(), |work| title::within(&passage.quote(work), &part)))
            }
            own => own.or_else(opening).or_else(|| self.bracketed_label(passage)).or_else(after),
        }
    }
}
