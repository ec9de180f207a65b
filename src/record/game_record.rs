//! One line of `games.jsonl`.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::pgn::{Movetext, ending_tags, write_game};
use super::{Ending, GameResult, Note, RecordedScore, RuleValues, Version, word};
use crate::game::{FenError, Game, MoveError, Position, Variant};
use crate::option::OptionError;

/// A finished game. `scores`, `depths` and `times_ms` run beside `moves`, and are `None` where nobody searched.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct GameRecord {
    pub version: Version<1>,
    #[serde(deserialize_with = "word")]
    pub game: Variant,
    pub rules: RuleValues,
    pub round: u32,
    pub white: String,
    pub black: String,
    #[serde(deserialize_with = "word")]
    pub result: GameResult,
    #[serde(deserialize_with = "word")]
    pub reason: Ending,
    /// What lies behind a forfeit or an adjudication.
    pub detail: Option<String>,
    /// When the game ended, as in `2026-01-31T12:00:00Z`.
    pub ended: Option<String>,
    pub start_fen: String,
    pub opening_plies: usize,
    pub moves: Vec<String>,
    #[serde(default)]
    pub scores: Vec<Option<RecordedScore>>,
    #[serde(default)]
    pub depths: Vec<Option<u32>>,
    #[serde(default)]
    pub times_ms: Vec<Option<u64>>,
}

/// As much of a [`GameRecord`] as statistics and lists need, which is much quicker to read.
#[derive(Clone, Debug, Deserialize)]
pub(crate) struct GameSummary<'a> {
    #[serde(rename = "version")]
    _version: Version<1>,
    #[serde(deserialize_with = "word")]
    pub game: Variant,
    pub rules: RuleValues,
    pub round: u32,
    #[serde(borrow)]
    pub white: Cow<'a, str>,
    #[serde(borrow)]
    pub black: Cow<'a, str>,
    #[serde(deserialize_with = "word")]
    pub result: GameResult,
    #[serde(deserialize_with = "word")]
    pub reason: Ending,
    #[serde(borrow)]
    pub start_fen: Cow<'a, str>,
    #[serde(borrow)]
    pub moves: Vec<&'a str>,
}

/// Why a record is no game that could have been played.
#[derive(Debug, thiserror::Error)]
pub(crate) enum ReplayError {
    #[error(transparent)]
    Rules(#[from] OptionError),
    #[error(transparent)]
    Start(#[from] FenError),
    #[error(transparent)]
    Move(#[from] MoveError),
}

impl GameRecord {
    pub fn summary(&self) -> GameSummary<'_> {
        GameSummary {
            _version: self.version,
            game: self.game,
            rules: self.rules.clone(),
            round: self.round,
            white: self.white.as_str().into(),
            black: self.black.as_str().into(),
            result: self.result,
            reason: self.reason,
            start_fen: self.start_fen.as_str().into(),
            moves: self.moves.iter().map(String::as_str).collect(),
        }
    }

    fn start(&self) -> Result<Position, ReplayError> {
        Ok(Position::from_fen(self.rules.rules(self.game)?, &self.start_fen)?)
    }

    /// Fails unless every move is legal.
    pub fn replay(&self) -> Result<Game, ReplayError> {
        let mut game = Game::from_position(self.start()?);
        self.moves.iter().try_for_each(|name| game.play_text(name).map(drop))?;
        Ok(game)
    }

    /// `book`, or what the mover thought, as in `+0.25/12 0.031s`.
    pub fn comment(&self, ply: usize) -> String {
        if ply < self.opening_plies {
            return "book".to_owned();
        }
        let mut comment = match self.scores.get(ply).copied().flatten() {
            Some(score) => score.to_string(),
            None => String::new(),
        };
        if let (false, Some(Some(depth))) = (comment.is_empty(), self.depths.get(ply)) {
            comment += &format!("/{depth}");
        }
        if let Some(Some(millis)) = self.times_ms.get(ply) {
            let gap = if comment.is_empty() { "" } else { " " };
            comment += &format!("{gap}{}.{:03}s", millis / 1000, millis % 1000);
        }
        comment
    }

    pub fn to_pgn(&self) -> Result<String, ReplayError> {
        let date = self.ended.as_deref().and_then(|time| time.get(..10)).map(|day| day.replace('-', "."));
        let [termination, reason] = ending_tags(self.reason);
        let tags = [
            ("Event", "Qirkat arena"),
            ("Date", date.as_deref().unwrap_or("????.??.??")),
            ("Round", &self.round.to_string()),
            ("White", &self.white),
            ("Black", &self.black),
            termination,
            reason,
        ];
        let mut notes = Vec::from_iter((0..self.moves.len()).map(|ply| vec![Note::Comment(self.comment(ply))]));
        let mut introduction = self.detail.as_slice();
        if let Some(last) = notes.last_mut() {
            last.extend(std::mem::take(&mut introduction).iter().cloned().map(Note::Comment));
        }
        let (start, result) = (&self.start()?, Some(self.result));
        let movetext = Movetext { start, moves: &self.moves, introduction, notes: &notes, result, afterword: &[] };
        Ok(write_game(&tags, &movetext))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{RuleOptions, Score};
    use crate::record::pgn::tests::read;

    fn sample() -> GameRecord {
        let mut options = RuleOptions::default();
        options.set("Huffing", "true").unwrap();
        GameRecord {
            version: Version,
            game: Variant::Alquerque,
            rules: RuleValues::of(&options.rules()),
            round: 3,
            white: "a \"b\" \\ ] é".into(),
            black: "x\n[Result \"0-1\"]".into(),
            result: GameResult::WhiteWins,
            reason: Ending::IllegalMove,
            detail: Some("x played '} 0-1 {'".into()),
            ended: Some("2026-01-31T12:00:00Z".into()),
            start_fen: "bbbbb/bbbbb/bbwww/ww1ww/wwwww b 1 1".into(),
            opening_plies: 1,
            moves: vec!["c4c2".into(), "c1c3".into(), "b4c4".into()],
            scores: vec![None, Some(RecordedScore(Score::Centimen(-5))), Some(RecordedScore(Score::LossIn(4)))],
            depths: vec![None, Some(7), None],
            times_ms: vec![None, Some(1031), Some(0)],
        }
    }

    #[test]
    fn json_reads_back() {
        let line = serde_json::to_string(&sample()).unwrap();
        assert!(line.contains(r#""scores":[null,-5,"-M4"]"#), "{line}");
        assert_eq!(serde_json::from_str::<GameRecord>(&line).unwrap(), sample());
        assert_eq!(serde_json::from_str::<GameSummary>(&line).unwrap().black, sample().black);
    }

    #[test]
    fn an_ending_under_the_rules_is_a_normal_termination() {
        let mut options = RuleOptions::default();
        options.set("WalledIn", "true").unwrap();
        let record = GameRecord {
            rules: RuleValues::of(&options.rules()),
            reason: Ending::WalledIn,
            moves: Vec::new(),
            ..sample()
        };
        let pgn = read(&record.to_pgn().unwrap()).remove(0);
        assert_eq!((pgn.tag("Termination"), pgn.tag("Reason")), (Some("normal"), Some("walled-in")));
        assert_eq!(*pgn.game.start().rules(), options.rules());
    }

    #[test]
    fn pgn_reads_back_whatever_the_names_hold() {
        let (record, text) = (sample(), sample().to_pgn().unwrap());
        assert!(text.contains("1... c4c2 {book} 2. c1c3 {-0.05/7 1.031s} 2... b4c4 {-M4 0.000s}"), "{text}");
        let games = read(&text.repeat(2));
        assert_eq!(games.len(), 2);
        let (start, moves) = (games[1].game.start(), games[1].game.moves());
        assert_eq!((*start, &start.write_line(moves)), (record.start().unwrap(), &record.moves));
        assert_eq!(games[1].result, Some(record.result));
        assert_eq!(games[1].tag("White"), Some(record.white.as_str()));
        assert_eq!(games[1].tag("Black"), Some("x\\n[Result \"0-1\"]"));
        assert_eq!(games[1].tag("Termination"), Some("rules infraction"));
        assert_eq!(games[1].tag("Reason"), Some("illegal-move"));
        assert_eq!(games[1].tag("Date"), Some("2026.01.31"));
        assert_eq!(games[1].notes[2], ["-M4 0.000s", "x played ') 0-1 ('"].map(|text| Note::Comment(text.to_owned())));
    }
}
