//! What an engine says to its client.

use std::fmt::{self, Formatter};
use std::time::Duration;

use super::Dialect;
use crate::game::Score;
use crate::option::{EMPTY_TEXT, OptionKind};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Reply {
    Id {
        key: &'static str,
        value: String,
    },
    Option {
        name: String,
        kind: OptionKind,
        default: String,
    },
    HandshakeOk,
    ReadyOk,
    Info(Info),
    /// An `info string` line.
    Note(String),
    /// `None` is written `0000`.
    BestMove {
        best: Option<String>,
        ponder: Option<String>,
    },
    Response(String),
    /// `None` when the count was stopped or refused.
    PerftTotal(Option<u64>),
    /// A line for people, or of `go perft`.
    Text(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Info {
    pub depth: u32,
    pub selective_depth: u32,
    pub multi_pv: usize,
    pub score: Score,
    /// Wins, draws and losses in a thousand.
    pub chances: Option<[u32; 3]>,
    pub nodes: u64,
    pub hash_permille: u32,
    pub table_hits: u64,
    pub time: Duration,
    pub pv: Vec<String>,
}

impl Reply {
    /// The line, without a newline.
    pub fn to_line(&self, dialect: Dialect) -> String {
        fmt::from_fn(|out| self.write(dialect, out)).to_string()
    }

    fn write(&self, dialect: Dialect, out: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Id { key, value } => write!(out, "id {key} {value}"),
            Self::Option { name, kind, default } => write_option(name, kind, default, out),
            Self::HandshakeOk => write!(out, "{dialect}ok"),
            Self::ReadyOk => write!(out, "readyok"),
            Self::Info(info) => info.write(dialect, out),
            Self::Note(text) => write!(out, "info string {text}"),
            Self::BestMove { best: Some(best), ponder: Some(ponder) } => write!(out, "bestmove {best} ponder {ponder}"),
            Self::BestMove { best, .. } => write!(out, "bestmove {}", best.as_deref().unwrap_or("0000")),
            Self::Response(text) if text.is_empty() => write!(out, "response"),
            Self::Response(text) => write!(out, "response {text}"),
            Self::PerftTotal(Some(lines)) => write!(out, "Nodes searched: {lines}"),
            Self::PerftTotal(None) => write!(out, "Nodes searched: none"),
            Self::Text(text) => write!(out, "{text}"),
        }
    }
}

fn write_option(name: &str, kind: &OptionKind, default: &str, out: &mut Formatter<'_>) -> fmt::Result {
    write!(out, "option name {name} type ")?;
    match kind {
        OptionKind::Check => write!(out, "check default {default}"),
        OptionKind::Spin(range) => write!(out, "spin default {default} min {} max {}", range.start(), range.end()),
        OptionKind::Combo(words) => write!(out, "combo default {default} var {}", words.join(" var ")),
        OptionKind::Button => write!(out, "button"),
        OptionKind::Text => write!(out, "string default {}", if default.is_empty() { EMPTY_TEXT } else { default }),
    }
}

/// The nodes a second, for a time that may be zero.
pub(crate) fn nodes_per_second(nodes: u64, time: Duration) -> u64 {
    (u128::from(nodes) * 1_000_000 / time.as_micros().max(1)) as u64
}

/// `cp` or `mate`, and the number that follows it in an `info` line.
pub fn score_words(score: Score, dialect: Dialect) -> (&'static str, i64) {
    let distance = |plies: u32| i64::from(if dialect == Dialect::Uci { plies.div_ceil(2) } else { plies });
    match score {
        Score::Centimen(estimate) => ("cp", estimate.into()),
        Score::WinIn(plies) => ("mate", distance(plies)),
        Score::LossIn(plies) => ("mate", -distance(plies)),
    }
}

impl Info {
    fn write(&self, dialect: Dialect, out: &mut Formatter<'_>) -> fmt::Result {
        let Self { depth, selective_depth, multi_pv, score, chances, nodes, hash_permille, table_hits, time, pv } =
            self;
        let (unit, amount) = score_words(*score, dialect);
        write!(out, "info depth {depth} seldepth {selective_depth} multipv {multi_pv} score {unit} {amount}")?;
        if let Some([wins, draws, losses]) = chances {
            write!(out, " wdl {wins} {draws} {losses}")?;
        }
        let (speed, millis) = (nodes_per_second(*nodes, *time), time.as_millis());
        write!(out, " nodes {nodes} nps {speed} hashfull {hash_permille} tbhits {table_hits} time {millis}")?;
        if pv.is_empty() { Ok(()) } else { write!(out, " pv {}", pv.join(" ")) }
    }
}
