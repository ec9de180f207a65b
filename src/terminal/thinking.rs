//! What the engine thinks of its move: on the screen as it searches, and as comments in the saved game.

use std::fmt;
use std::io::{self, Write};
use std::time::Duration;

use nom::bytes::complete::tag;
use nom::character::complete::{char, digit1, one_of};
use nom::combinator::{all_consuming, opt};
use nom::{IResult, Parser};

use crate::engine_process::SearchInfo;
use crate::game::{Move, Position, Score, WrittenMove};
use crate::record::{Note, RecordedScore};

/// So many plies of the line fit on a row of the screen, and are saved.
const LONGEST_LINE: usize = 10;
const LINE_WORD: &str = "line ";
/// The first depths pass too quickly to be read.
const SHOWN_AFTER: Duration = Duration::from_millis(200);

/// The latest report on the best line of one search.
#[derive(Clone, PartialEq)]
pub(super) struct Thinking {
    position: Position,
    depth: Option<u32>,
    /// For the engine's side.
    score: Option<Score>,
    line: Vec<Move>,
    /// On the engine's own clock, so without any pondering.
    pub time: Duration,
}

impl Thinking {
    pub fn new(position: Position) -> Self {
        Self { position, depth: None, score: None, line: Vec::new(), time: Duration::ZERO }
    }

    /// Says whether the report was one on the best line. That is kept as far as it is legal.
    pub fn note(&mut self, info: &SearchInfo) -> bool {
        if info.multi_pv != 1 || info.pv.is_empty() {
            return false;
        }
        let read_and_play = |position: &mut Position, name: &String| {
            let played = position.read_move(name).ok()?;
            *position = position.after(played);
            Some(played)
        };
        self.line = info.pv.iter().take(LONGEST_LINE).scan(self.position, read_and_play).collect();
        (self.depth, self.score) = (info.depth.or(self.depth), info.score.or(self.score));
        true
    }

    /// A report on some other move says nothing of the one that is played.
    pub fn conclude(&mut self, played: Move) {
        if self.line.first() != Some(&played) {
            *self = Self { time: self.time, ..Self::new(self.position) };
        }
    }

    pub fn expected_reply(&self) -> Option<Move> {
        self.line.get(1).copied()
    }

    /// As in `{+0.34/12 3.210s} {line c2c3 c4c2}`. The first is what a tournament's games have too.
    pub fn to_notes(&self) -> Vec<Note> {
        let depth = self.depth.map(|depth| format!("/{depth}")).unwrap_or_default();
        let score = self.score.map(|score| format!("{}{depth} ", RecordedScore(score))).unwrap_or_default();
        let line = (self.line.len() > 1).then(|| format!("{LINE_WORD}{}", self.names()));
        [format!("{score}{:.3}s", self.time.as_secs_f64())].into_iter().chain(line).map(Note::Comment).collect()
    }

    fn names(&self) -> String {
        self.position.write_line(&self.line).join(" ")
    }
}

/// Whether [`Thinking::to_notes`] could have written it, so that it is not a person's.
pub(super) fn is_thinking(note: &Note) -> bool {
    fn figures(text: &str) -> IResult<&str, ()> {
        let size = (opt(char('M')), digit1, opt((char('.'), digit1)));
        let score = (one_of("+-"), size, opt((char('/'), digit1)), char(' '));
        all_consuming((opt(score), digit1, char('.'), digit1, tag("s"))).map(drop).parse(text)
    }
    let Note::Comment(text) = note else { return false };
    let is_line = |names: &str| names.split(' ').all(|name| WrittenMove::parse(name).is_some());
    text.strip_prefix(LINE_WORD).map_or_else(|| figures(text).is_ok(), is_line)
}

impl fmt::Display for Thinking {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let depth = self.depth.map_or("?".to_owned(), |depth| depth.to_string());
        let score = self.score.map_or("?".to_owned(), |score| RecordedScore(score).to_string());
        write!(f, "depth {depth:>2} {score:>7} {:5.1}s  {}", self.time.as_secs_f64(), self.names())
    }
}

/// Shows one search as it goes. It keeps the first error in writing, which must not cut the search short.
pub(super) struct Screen<W> {
    /// `None` if nothing is to be shown.
    out: Option<W>,
    heading: String,
    shown: Option<Thinking>,
    status: io::Result<()>,
}

impl<W: Write> Screen<W> {
    pub fn new(out: W, is_on: bool, engine_name: &str) -> Self {
        let heading = format!("{engine_name} is thinking. Type now to make it move.\n");
        Self { out: is_on.then_some(out), heading, shown: None, status: Ok(()) }
    }

    pub fn show(&mut self, thinking: &Thinking) {
        if thinking.time >= SHOWN_AFTER {
            let heading = std::mem::take(&mut self.heading);
            self.write(&heading, thinking);
        }
    }

    /// The last report is shown however quick the search was.
    pub fn finish(mut self, thinking: &Thinking) -> io::Result<()> {
        self.write("", thinking);
        self.status
    }

    fn write(&mut self, heading: &str, thinking: &Thinking) {
        let Some(out) = self.out.as_mut().filter(|_| self.status.is_ok() && !thinking.line.is_empty()) else { return };
        let timeless = Some(Thinking { time: Duration::ZERO, ..thinking.clone() });
        if self.shown != timeless {
            (self.shown, self.status) = (timeless, writeln!(out, "{heading}{thinking}").and_then(|()| out.flush()));
        }
    }
}
