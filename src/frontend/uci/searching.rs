//! Begins what `go` asks for, and puts the search thread's events into words.

use anyhow::{Context, Result, ensure};

use super::Uci;
use super::order::Limited;
use crate::engine::Event;
use crate::eval::chances;
use crate::frontend::Output;
use crate::game::{DEEPEST_PERFT, Move, Position};
use crate::protocol::{Go, Info, Reply};
use crate::search::Report;
use crate::system::Quoted;

impl Uci {
    pub(super) fn go(&mut self, go: &Go, out: &mut Output) -> Result<()> {
        let game = self.game()?.recent_part();
        let position = *game.position();
        let only: Result<Vec<Move>, _> = go.search_moves.iter().map(|text| position.read_move(text)).collect();
        let only = only.context("searchmoves")?;
        ensure!(go.perft.is_none_or(|depth| depth <= DEEPEST_PERFT), "perft goes no deeper than {DEEPEST_PERFT}");
        if !go.unknown_words.is_empty() {
            self.say(&Reply::Note(format!("warning: go skips {}", Quoted(&go.unknown_words.join(" ")))), out);
        }
        if self.debug {
            self.say(&Reply::Note(format!("searching {} {position}", position.rules().variant())), out);
        }
        let search = match go.perft {
            Some(depth) => self.setup.engine.start_perft(position, depth),
            None => self.setup.engine.start_among(&game, go.limits.clone(), only),
        };
        self.running = Some((search, position));
        self.order.search_begins(match go {
            Go { perft: Some(_), .. } => Limited::Yes,
            _ if go.limits.is_unlimited(position.turn()) => Limited::No,
            _ if go.limits.ponder => Limited::AfterPonderHit,
            _ => Limited::Yes,
        });
        Ok(())
    }

    pub(super) fn pass_on(&self, event: &Event, out: &mut Output) {
        let Some((_, position)) = &self.running else { return };
        match event {
            Event::Report(report) => self.say(&self.info(position, report), out),
            Event::Verdict(verdict) => {
                verdict.reports().for_each(|report| self.say(&self.info(position, report), out));
                let line = &verdict.best().line;
                let mut names = position.write_line(&line[..line.len().min(2)]).into_iter();
                let (best, ponder) = (names.next(), names.next().filter(|_| self.setup.engine.ponders));
                self.say(&Reply::BestMove { best, ponder }, out);
            }
            Event::PerftMove(name, lines) => self.say(&Reply::Text(format!("{name}: {lines}")), out),
            Event::PerftTotal(lines) => self.say(&Reply::PerftTotal(*lines), out),
        }
    }

    fn info(&self, position: &Position, report: &Report) -> Reply {
        Reply::Info(Info {
            depth: report.depth,
            selective_depth: report.selective_depth,
            multi_pv: report.rank,
            score: report.score,
            chances: self.setup.engine.shows_chances.then(|| chances(position.rules().variant(), report.score)),
            nodes: report.nodes,
            hash_permille: report.hash_permille,
            table_hits: report.table_hits,
            time: report.time,
            pv: position.write_line(&report.line),
        })
    }
}
