//! `qirkat review`.

use std::collections::BTreeSet;
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use super::judging_flags::{CrewFlags, open_games};
use super::other_engine_flags::{self, OtherEngineFlags};
use super::rule_flags::{RuleFlags, name_and_value};
use crate::analysis::{Crew, OtherEngine, OtherJudges, ReviewProgress, ReviewedGame};
use crate::game::Side;
use crate::record::{ImportedGame, Kept, PgnGame, read_game};
use crate::review::FIRST_LOOK_NODES;
use crate::system::{Quoted, catch_interrupts, say, warn};

const MOST_NAMES_LISTED: usize = 10;

#[derive(clap::Args)]
pub(super) struct Args {
    /// Games, as PGN or in another program's notation; - is stdin
    file: PathBuf,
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
    crew: CrewFlags,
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
    let (options, mut cursor, mut judges) = (args.rules.options()?, open_games(&args.file)?, args.other_judges()?);
    let mut crew = if judges.is_some() { args.crew.crew_of_one() } else { args.crew.crew() }?;
    catch_interrupts()?;
    let (mut reviewed, mut bad, mut other_players) = (0_u64, 0_u64, BTreeSet::new());
    for (number, read) in (1..).zip(std::iter::from_fn(|| read_game(&mut cursor, options, Kept::Everything))) {
        match read {
            Ok(game) if args.sides(&game.pgn).is_empty() => {
                let names =
                    ["White", "Black"].into_iter().filter_map(|tag| game.pgn.tag(tag)).filter(|&name| name != "?");
                let room = MOST_NAMES_LISTED.saturating_sub(other_players.len());
                other_players.extend(names.take(room).map(|name| Quoted(name).to_string()));
                other_players.insert("white".to_owned());
            }
            Ok(game) => {
                args.review(game, number, &mut crew, judges.as_mut())?;
                reviewed += 1;
            }
            Err(error) => {
                warn(format_args!("game {number} is left out: {error}"));
                if args.json {
                    ReviewedGame::write_error_row(error.line, &error.cause, &mut io::stdout())?;
                }
                bad += 1;
            }
        }
    }
    cursor.finish().context("the input cannot be read")?;
    if let (0, Some(player), false) = (reviewed, &args.player, other_players.is_empty()) {
        let names = Vec::from_iter(other_players).join(", ");
        bail!("no game has the player {}; --player may be {names} or black", Quoted(player));
    }
    ensure!(reviewed > 0, if bad > 0 { "no game could be read" } else { "the input holds no game" });
    Ok(ExitCode::SUCCESS)
}

impl Args {
    fn other_judges(&self) -> Result<Option<OtherJudges>> {
        let Some(launch) = self.other.launch()? else { return Ok(None) };
        let engines = (0..self.crew.size()).map(|_| OtherEngine::start(&launch, self.options.clone(), 1));
        let move_time = self.movetime.map(|millis| Duration::from_millis(millis.into()));
        Ok(Some(OtherJudges { engines: engines.collect::<Result<_>>()?, move_time }))
    }

    /// Those whose moves are judged. A player's name comes before that of a side.
    fn sides(&self, pgn: &PgnGame) -> Vec<Side> {
        let both = [Side::White, Side::Black];
        let Some(player) = &self.player else { return both.to_vec() };
        let is_player = |name: &str| name.trim().to_lowercase() == player.trim().to_lowercase();
        let named = Vec::from_iter(both.into_iter().filter(|side| pgn.tag(&side.to_string()).is_some_and(is_player)));
        if named.is_empty() { both.into_iter().filter(|side| is_player(&side.to_string())).collect() } else { named }
    }

    fn review(
        &self,
        ImportedGame { mut pgn, line, warnings }: ImportedGame,
        number: u64,
        crew: &mut Crew,
        judges: Option<&mut OtherJudges>,
    ) -> Result<()> {
        warnings.into_iter().for_each(warn);
        let progress = ReviewProgress::new(&format!("Game {number}"))?;
        let sides = self.sides(&pgn);
        let engine = judges.as_ref().and_then(|judges| judges.engines.first()).map(|engine| engine.name().to_owned());
        let reviewed = match judges {
            None => crew.review(&pgn.game, pgn.result, &sides, self.nodes, progress)?,
            Some(judges) => {
                let reviewed = crew.review_by(judges, &pgn, &sides, self.nodes, progress);
                judges.take_warnings().into_iter().for_each(warn);
                reviewed.with_context(|| format!("game {number}"))?
            }
        };
        crew.take_warnings().into_iter().for_each(warn);
        let mut out = io::BufWriter::new(io::stdout().lock());
        if self.json {
            reviewed.write_rows(&pgn, line, number, &mut out)?;
        } else {
            reviewed.review.annotate_as(&mut pgn, engine.as_deref());
            out.write_all(pgn.to_pgn().as_bytes())?;
        }
        out.flush()?;
        if io::stderr().is_terminal() {
            reviewed.review.standings().for_each(|standing| say(format_args!("Game {number}, {standing}")));
        }
        Ok(())
    }
}
