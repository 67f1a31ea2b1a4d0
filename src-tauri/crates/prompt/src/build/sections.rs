//! Text that goes into a prompt beside the files, such as a note or the course overview, and how it shrinks.

use std::cmp::Reverse;

use itertools::Itertools;
use lectern_types::{FileStatus, ManifestSection, Notice, NoticeKind, PromptPart, counted};

use crate::tokens::{count, start_within};

const CUT_NOTE: &str = "\n[The rest is cut.]";
/// A section is left out rather than shrunk to less than this.
const LEAST: usize = 24;

pub struct Section {
    name: String,
    place: PromptPart,
    cap: usize,
    priority: u8,
    render: Box<dyn Fn(usize) -> String>,
}

impl Section {
    /// It takes `cap` tokens at most, and loses its end where it must. A higher priority is served first. With no text
    /// there is no section.
    pub fn new(name: impl Into<String>, place: PromptPart, cap: usize, priority: u8, text: impl Into<String>) -> Self {
        let text = text.into();
        Self::shrinking(name, place, cap, priority, move |tokens| cut_to(&text, tokens))
    }

    /// `render` writes it in a given number of tokens, and whole for `usize::MAX`.
    pub fn shrinking(
        name: impl Into<String>,
        place: PromptPart,
        cap: usize,
        priority: u8,
        render: impl Fn(usize) -> String + 'static,
    ) -> Self {
        Self { name: name.into(), place, cap, priority, render: Box::new(render) }
    }

    /// The text, padded so that its count adds up exactly with its neighbours' (see `layout`).
    fn piece(&self, text: &str) -> Piece {
        let text = match text.trim() {
            "" => String::new(),
            text if text.starts_with('/') => format!("[{}]\n{text}\n\n", self.name),
            text => format!("{text}\n\n"),
        };
        Piece { tokens: count(&text), text }
    }

    /// Never longer than `allowance`, whatever `render` does.
    fn within(&self, allowance: usize) -> Piece {
        if allowance < LEAST {
            return Piece::default();
        }
        // The line breaks after it may take a token.
        let mut room = allowance - 1;
        let text = (self.render)(room);
        loop {
            let piece = self.piece(&cut_to(&text, room));
            match piece.tokens.saturating_sub(allowance) {
                0 => return piece,
                over => room = room.saturating_sub(over),
            }
        }
    }
}

/// The start of a text in `tokens` at most, with a note where it was cut. The cut falls between two lines, unless that
/// would lose half of what fits.
pub fn cut_to(text: &str, tokens: usize) -> String {
    if tokens >= text.len() || (start_within(text, tokens).0.len() == text.len() && count(text) <= tokens) {
        return text.to_owned();
    }
    let mut room = tokens.saturating_sub(count(CUT_NOTE));
    while room > 0 {
        let start = start_within(text, room).0;
        let end = start.rfind('\n').filter(|&end| end > start.len() / 2).unwrap_or(start.len());
        let cut = format!("{}{CUT_NOTE}", &start[..end]);
        match count(&cut).saturating_sub(tokens) {
            0 => return cut,
            over => room = room.saturating_sub(over),
        }
    }
    String::new()
}

#[derive(Default)]
struct Piece {
    text: String,
    tokens: usize,
}

struct SizedSection<'a> {
    section: &'a Section,
    piece: Piece,
    /// Why it is not whole.
    reason: Option<String>,
}

/// The sections that have text, each cut to its own cap. [`Self::fit`] then cuts them to the budget.
pub(super) struct CappedSections<'a>(Vec<SizedSection<'a>>);

impl<'a> CappedSections<'a> {
    pub fn new(sections: &'a [Section]) -> Self {
        let sized = |section: &'a Section| match section.piece(&(section.render)(usize::MAX)) {
            Piece { tokens: 0, .. } => None,
            piece if piece.tokens <= section.cap => Some(SizedSection { section, piece, reason: None }),
            _ => {
                let reason = format!("it may take {}", counted(section.cap, "token"));
                Some(SizedSection { section, piece: section.within(section.cap), reason: Some(reason) })
            }
        };
        Self(sections.iter().filter_map(sized).collect())
    }

    pub fn any(&self, place: PromptPart) -> bool {
        self.pieces(place).next().is_some()
    }

    pub fn all_tokens(&self) -> usize {
        self.0.iter().map(|sized| sized.piece.tokens).sum()
    }

    /// Higher priorities first. Among equals the smaller go in whole, and the rest share what is left.
    pub fn fit(mut self, mut room: usize) -> Self {
        let mut order: Vec<_> = self.0.iter_mut().collect();
        order.sort_by_key(|sized| (Reverse(sized.section.priority), sized.piece.tokens));
        for equals in order.chunk_by_mut(|a, b| a.section.priority == b.section.priority) {
            for (waiting, sized) in (1..=equals.len()).rev().zip(equals) {
                let share = room / waiting;
                if sized.piece.tokens > share {
                    sized.piece = sized.section.within(share);
                    sized.reason = Some("the budget has no more room".to_owned());
                }
                room -= sized.piece.tokens;
            }
        }
        self
    }

    fn pieces(&self, place: PromptPart) -> impl Iterator<Item = &Piece> {
        let there = self.0.iter().filter(move |sized| sized.section.place == place);
        there.map(|sized| &sized.piece).filter(|piece| piece.tokens > 0)
    }

    pub fn tokens(&self, place: PromptPart) -> usize {
        self.pieces(place).map(|piece| piece.tokens).sum()
    }

    pub fn texts(&self, place: PromptPart) -> impl Iterator<Item = &str> {
        self.pieces(place).map(|piece| piece.text.as_str())
    }

    pub fn listed(&self) -> Vec<ManifestSection> {
        let listed = |SizedSection { section, piece, reason }: &SizedSection<'_>| {
            let (status, fate) = match (reason, piece.tokens) {
                (None, _) => (FileStatus::Whole, ""),
                (Some(_), 0) => (FileStatus::Omitted, "Left out"),
                (Some(_), _) => (FileStatus::Partial, "Shortened"),
            };
            let reason = reason.as_ref().map(|reason| format!("{fate}, since {reason}"));
            ManifestSection { name: section.name.clone(), place: section.place, status, tokens: piece.tokens, reason }
        };
        self.0.iter().map(listed).collect()
    }

    pub fn notice(&self) -> Option<Notice> {
        let told = |it: ManifestSection| Some(format!("{}: {}.", it.name, it.reason?.to_lowercase()));
        let text = self.listed().into_iter().filter_map(told).join(" ");
        (!text.is_empty()).then_some(Notice { kind: NoticeKind::Shortened, text })
    }
}
