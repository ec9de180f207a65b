//! Begins what `go` asks for, and puts the job's events into words.

use super::command_queue::Limited;
use super::{Result, Uci};
use crate::engine::Event;
use crate::eval::chances;
use crate::frontend::Output;
use crate::game::{DEEPEST_PERFT, Move, Position};
use crate::protocol::{Go, Info, Reply};
use crate::search::Report;
use crate::system::Quoted;

impl Uci {
    pub(super) fn go(&mut self, go: &Go, out: &mut dyn Output) -> Result<()> {
        let game = self.game()?.recent_part();
        let position = *game.position();
        let read = |text: &String| Ok(position.read_move(text).map_err(|error| format!("searchmoves: {error}"))?);
        let only = go.search_moves.iter().map(read).collect::<Result<Vec<Move>>>()?;
        if go.perft.is_some_and(|depth| depth > DEEPEST_PERFT) {
            return Err(format!("perft goes no deeper than {DEEPEST_PERFT}").into());
        }
        if !go.unknown_words.is_empty() {
            self.warn(format_args!("go skips {}", Quoted(&go.unknown_words.join(" "))), out);
        }
        if self.debug {
            self.say(&Reply::Note(format!("searching {} {position}", position.rules().variant())), out);
        }
        let job = match go.perft {
            Some(depth) => self.setup.engine.perft_job(position, depth),
            None => self.setup.engine.search_job(&game, go.limits.clone(), only),
        };
        self.send_warnings(out);
        self.running = Some((job.handle(), position));
        out.start(job);
        self.queue.search_begins(match go {
            Go { perft: Some(_), .. } => Limited::Yes,
            _ if go.limits.is_unlimited(position.turn()) => Limited::No,
            _ if go.limits.ponder => Limited::AfterPonderHit,
            _ => Limited::Yes,
        });
        Ok(())
    }

    pub(super) fn send_event(&self, event: &Event, out: &mut dyn Output) {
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
