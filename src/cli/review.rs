//! `qirkat review`.

use std::collections::BTreeSet;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use serde_json::{Value, json};

use super::judging_flags::JudgingFlags;
use super::other_engine_flags::{self, OtherEngineFlags};
use super::rule_flags::{RuleFlags, name_and_value};
use crate::analysis::{
    Files, FoundGame, Judges, OtherEngine, OtherJudges, Output, ReviewProgress, Row, Subject, json_line,
};
use crate::engine::Pool;
use crate::game::Side;
use crate::record::{Kept, PgnGame};
use crate::review::FIRST_LOOK_NODES;
use crate::system::{Quoted, catch_interrupts, check_interrupt, say, warn};

const MOST_NAMES_LISTED: usize = 10;

#[derive(clap::Args)]
pub(super) struct Args {
    /// Games, as PGN or in another program's notation; - is stdin
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Write to this file, and go on where an earlier run of the same command stopped [default: stdout]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Review only this player's games and moves; white and black name the sides
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// Write the rows of `qirkat analyse` with a judgement of each move, and no PGN
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    rules: RuleFlags,
    /// Search this many positions for each move, and four times as many for a doubtful one
    #[arg(long, default_value_t = FIRST_LOOK_NODES, value_parser = clap::value_parser!(u64).range(1..))]
    nodes: u64,
    #[command(flatten)]
    judging: JudgingFlags,
    #[command(flatten)]
    other: OtherEngineFlags,
    /// Give that engine this many milliseconds for each move, in place of the nodes
    #[arg(long, value_name = "MS", requires = other_engine_flags::GROUP, conflicts_with = "nodes")]
    movetime: Option<u32>,
    /// Set an option of that engine, as in Hash=64; may be repeated
    #[arg(long = "option", value_name = "NAME=VALUE", requires = other_engine_flags::GROUP, value_parser = name_and_value)]
    options: Vec<(String, String)>,
}

pub(super) fn run(args: Args) -> Result<ExitCode> {
    let (options, files, mut others) = (args.rules.options()?, Files::new(&args.files)?, args.other_judges()?);
    // Beside other engines, ours only opens the tables.
    let mut judges = args.judging.judges(if others.is_some() { 1 } else { args.judging.jobs() })?;
    let mut out = Output::open(args.out.as_deref(), &files, args.settings())?;
    catch_interrupts()?;
    let (mut reviewed, mut bad, mut other_players) = (0_u64, 0_u64, BTreeSet::new());
    for found in files.games(options, if args.json { Kept::Tags } else { Kept::Everything }) {
        let found = found?;
        check_interrupt()?;
        match found.searchable() {
            Ok(game) if args.sides(&game.pgn).is_empty() => {
                let names =
                    ["White", "Black"].into_iter().filter_map(|tag| game.pgn.tag(tag)).filter(|&name| name != "?");
                let room = MOST_NAMES_LISTED.saturating_sub(other_players.len());
                other_players.extend(names.take(room).map(|name| Quoted(name).to_string()));
                other_players.insert("white".to_owned());
            }
            Ok(game) => {
                let subjects = Subject::of_each(&game.pgn, &found.origin, found.number);
                if !if args.json { out.holds_rows(subjects) } else { out.holds_game(&game.pgn.game) }? {
                    game.warnings.iter().for_each(warn);
                    out.write(&args.review(&game.pgn, &found, &mut judges, others.as_mut())?)?;
                }
                reviewed += 1;
            }
            Err(cause) => {
                warn(format_args!("game {} is left out: {}", found.number, found.origin.blame(cause)));
                let subject = Subject::refused(found.origin.clone(), cause.to_owned());
                if args.json && !out.holds_rows([&subject])? {
                    out.write(&json_line(&Row::without_search(&subject))?)?;
                }
                bad += 1;
            }
        }
        out.flush()?;
    }
    out.finish()?;
    if let (0, Some(player), false) = (reviewed, &args.player, other_players.is_empty()) {
        let names = Vec::from_iter(other_players).join(", ");
        bail!("no game has the player {}; --player may be {names} or black", Quoted(player));
    }
    ensure!(reviewed > 0, if bad > 0 { "no game could be reviewed" } else { "the input holds no game" });
    Ok(ExitCode::SUCCESS)
}

impl Args {
    /// All that decides the output, apart from the input.
    fn settings(&self) -> Value {
        json!({
            "command": "review", "--json": self.json, "--player": self.player, "--game": self.rules.game,
            "--rule": self.rules.rules, "--nodes": self.nodes, "--movetime": self.movetime, "--option": self.options,
            "--engine": self.other.command(), "--tables": self.judging.tables.as_deref().map(Path::to_string_lossy),
        })
    }

    fn other_judges(&self) -> Result<Option<OtherJudges>> {
        let Some(launch) = self.other.launch()? else { return Ok(None) };
        let engines = (0..self.judging.jobs()).map(|_| OtherEngine::start(&launch, self.options.clone(), 1));
        let move_time = self.movetime.map(|millis| Duration::from_millis(millis.into()));
        Ok(Some(OtherJudges { pool: Pool::new(engines.collect::<Result<_>>()?)?, move_time }))
    }

    /// Those whose moves are judged. A player's name comes before that of a side.
    fn sides(&self, pgn: &PgnGame) -> Vec<Side> {
        let both = [Side::White, Side::Black];
        let Some(player) = &self.player else { return both.to_vec() };
        let is_player = |name: &str| name.trim().to_lowercase() == player.trim().to_lowercase();
        let named = Vec::from_iter(both.into_iter().filter(|side| pgn.tag(&side.to_string()).is_some_and(is_player)));
        if named.is_empty() { both.into_iter().filter(|side| is_player(&side.to_string())).collect() } else { named }
    }

    /// The game's rows or its PGN.
    fn review(
        &self,
        pgn: &PgnGame,
        FoundGame { origin, number, .. }: &FoundGame,
        judges: &mut Judges,
        others: Option<&mut OtherJudges>,
    ) -> Result<String> {
        let (progress, sides) = (ReviewProgress::new(&format!("Game {number}"))?, self.sides(pgn));
        let (reviewed, engine) = match others {
            None => (judges.review(&pgn.game, pgn.result, &sides, self.nodes, progress)?, None),
            Some(others) => {
                let reviewed = judges.review_by(others, pgn, &sides, self.nodes, progress);
                others.take_warnings().into_iter().for_each(warn);
                let engine = others.pool.engines().next().map(|engine| engine.name());
                (reviewed.with_context(|| format!("game {number}"))?, engine)
            }
        };
        judges.take_warnings().into_iter().for_each(warn);
        if io::stderr().is_terminal() {
            reviewed.review.standings().for_each(|standing| say(format_args!("Game {number}, {standing}")));
        }
        if self.json {
            return reviewed.rows(&pgn.game, Subject::of_each(pgn, origin, *number));
        }
        let mut annotated = pgn.clone();
        reviewed.review.annotate_as(&mut annotated, engine);
        Ok(annotated.to_pgn())
    }
}
