//! A run of text with its dates, times and sentences found.

use std::ops::Range;

use lectern_document::Text;
use lectern_types::one_line;

use super::clock::{self, Clock};
use super::tokens::{self, Token, content, holds};
use super::words::Cue;
use super::written::{self, Form, Mention};

/// In tokens. Cutting longer sentences bounds the work for each date.
const LONGEST_SENTENCE: usize = 150;

pub struct Passage {
    pub text: Text,
    /// For a merged cell, how many rows it covers besides its own.
    pub more_rows: usize,
    pub tokens: Vec<Token>,
    pub dates: Vec<Mention>,
    pub clocks: Vec<Clock>,
    pub sentences: Vec<Range<usize>>,
    /// The tokens of each link, in order.
    pub links: Vec<Range<usize>>,
}

impl Passage {
    /// From a text as it stands in a document's tree.
    pub fn of(text: &Text) -> Self {
        Self::new(super::statements::of(text))
    }

    pub fn on_line(plain: &str, line: usize) -> Self {
        Self::new(Text::on_line(plain, line))
    }

    /// From plain words, in which `\n` ends a statement.
    pub fn new(text: Text) -> Self {
        let tokens = tokens::split(&text.plain);
        let mut dates = Vec::<Mention>::new();
        let mut clocks = Vec::new();
        let mut sentences = Vec::new();
        let mut at = 0;
        let mut sentence = 0;
        while at < tokens.len() {
            let mut is_end = false;
            if let Some((mut first, second)) = written::at(&tokens, at) {
                let taken = dates.last().map_or(0, |date| date.tokens.end).max(sentence);
                first.tokens.start = first.tokens.start.max(taken);
                at = second.as_ref().unwrap_or(&first).tokens.end;
                dates.push(first);
                dates.extend(second);
            } else if let Some(clock) = clock_at(&tokens, at, dates.last()) {
                at = clock.tokens.end;
                clocks.push(clock);
            } else {
                is_end = ends_sentence(&tokens, at);
                at += 1;
            }
            if is_end || at - sentence >= LONGEST_SENTENCE {
                sentences.push(sentence..at);
                sentence = at;
            }
        }
        sentences.extend((sentence < tokens.len()).then_some(sentence..tokens.len()));
        let token_at = |byte: usize| tokens.partition_point(|token| token.bytes.start < byte);
        let mut links: Vec<_> =
            text.link_spans().map(|(bytes, _)| token_at(bytes.start)..token_at(bytes.end)).collect();
        links.sort_by_key(|link| link.start);
        Passage { text, more_rows: 0, tokens, dates, clocks, sentences, links }
    }

    /// The links that lie wholly within some tokens.
    pub fn links_in(&self, range: Range<usize>) -> impl Iterator<Item = &Range<usize>> {
        let first = self.links.partition_point(|link| link.start < range.start);
        self.links[first..].iter().take_while(move |link| link.end <= range.end)
    }

    pub fn dates_in(&self, range: &Range<usize>) -> &[Mention] {
        let from = |token: usize| self.dates.partition_point(|date| date.tokens.start < token);
        &self.dates[from(range.start)..from(range.end)]
    }

    pub fn clocks_in(&self, range: &Range<usize>) -> &[Clock] {
        let from = |token: usize| self.clocks.partition_point(|clock| clock.tokens.start < token);
        &self.clocks[from(range.start)..from(range.end.max(range.start))]
    }

    /// The time that goes with a date, among the tokens `around` it that no other date stands in.
    pub fn clock_of(&self, date: &Mention, around: &Range<usize>, last: bool) -> Option<&Clock> {
        let before = self.clocks_in(&(around.start..date.tokens.start)).last();
        let before = before.and_then(|clock| Some((clock, self.tokens.get(clock.tokens.end..date.tokens.start)?)));
        let after = self.clocks_in(&(date.tokens.end..around.end)).first().filter(|clock| {
            let gap = &self.tokens[date.tokens.end..clock.tokens.start];
            let next_dates = !last && content(&self.tokens[clock.tokens.end.min(around.end)..around.end]) == 0;
            content(gap) <= if next_dates { 0 } else { 3 } && !holds(gap, &[Cue::Release, Cue::Veto])
        });
        let touches = |clock: &&Clock| content(&self.tokens[date.tokens.end..clock.tokens.start]) == 0;
        let within = |most| before.filter(|(_, gap)| content(gap) <= most).map(|(clock, _)| clock);
        let first = self.sentences.binary_search_by_key(&around.start, |sentence| sentence.start).is_ok();
        after.filter(touches).or(within(0)).or(after).or(within(2).filter(|_| first))
    }

    pub fn line(&self, token: usize) -> usize {
        self.text.line(self.tokens.get(token).map_or(0, |token| token.bytes.start))
    }

    /// The text of some tokens, as written.
    pub fn quote(&self, tokens: &[Token]) -> String {
        let (Some(first), Some(last)) = (tokens.first(), tokens.last()) else { return String::new() };
        one_line(&self.text.plain[first.bytes.start..last.bytes.end])
    }
}

fn clock_at(tokens: &[Token], at: usize, date: Option<&Mention>) -> Option<Clock> {
    let gap = date.filter(|date| !date.doubtful || date.written.form == Form::Slashed);
    let gap = gap.and_then(|date| tokens.get(date.tokens.end..at));
    let is_joint = |t: &Token| t.is(",") || t.is(".") || t.has(Cue::Until);
    let follows_date = tokens[at].spaced && gap.is_some_and(|gap| gap.len() <= 2 && gap.iter().all(is_joint));
    let clock = if follows_date { clock::after_date(tokens, at) } else { clock::at(tokens, at) };
    // The "12:00 - 14" of "12:00 - 14 March" is no span of time.
    clock.filter(|clock| clock.start == clock.end || written::at(tokens, clock.tokens.end - 1).is_none())
}

fn ends_sentence(tokens: &[Token], at: usize) -> bool {
    let token = &tokens[at];
    if ["\n", ";", "!", "?", "•"].contains(&token.text.as_str()) {
        return true;
    }
    let shortened = at > 0 && {
        let last = &tokens[at - 1];
        let initial = last.word && last.text.len() == 1 && !last.any(&[Cue::Am, Cue::Pm, Cue::AfterHour]);
        initial
            || (last.has(Cue::Number) && last.has(Cue::Filler))
            || (last.meaning.weekday.is_some() && last.text.len() <= 5)
    };
    // "2. Klausur" and "des 3. Blattes" count.
    let article = at == 1 || (at > 1 && tokens[at - 2].has(Cue::Filler));
    let ordinal = article
        && tokens[at - 1].number.is_some()
        && holds(&tokens[at..tokens.len().min(at + 2)], &[Cue::Task, Cue::Exam]);
    token.is(".") && !shortened && !ordinal && tokens.get(at + 1).is_some_and(|next| next.capital && next.spaced)
}
