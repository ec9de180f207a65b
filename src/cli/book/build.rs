//! `qirkat book build`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use indicatif::HumanCount;

use super::files::{BUILT_IN, BookRules, Jobs, Saver, write};
use crate::analysis::Files;
use crate::arena::{GAMES, GameLines};
use crate::book::{Book, is_book};
use crate::book_tools::{Deepening, GameAdder};
use crate::cli::UsageError;
use crate::cli::rule_flags::read_game;
use crate::game::RuleOptions;
use crate::record::{GameRecord, Kept, PgnGame};
use crate::system::{catch_interrupts, check_interrupt, quoted_path, say, warn};

const GAME_PLIES: usize = 60;
const SEARCHED_PLIES: usize = 6;
/// No more games than this get a warning each.
const MOST_WARNINGS: u64 = 10;

#[derive(clap::Args)]
pub(super) struct Args {
    /// PGN or other records of games, results directories, and other books
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    rules: BookRules,
    /// The book to write. If it is there, it is extended
    #[arg(long, value_name = "BOOK")]
    out: PathBuf,
    /// Go no further than this [default: 60 in games, and 6 for searches]
    #[arg(long, value_name = "N")]
    plies: Option<usize>,
    /// Search each position for this many nodes, to score its moves and add the best
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// The most moves that a search adds to a position
    #[arg(long, value_name = "N", default_value_t = 3, requires = "nodes", value_parser = clap::value_parser!(u8).range(1..))]
    lines: u8,
    /// How much less than the best those moves may score, in hundredths of a man
    #[arg(long, value_name = "SCORE", default_value_t = 50, requires = "nodes", value_parser = clap::value_parser!(i16).range(0..))]
    margin: i16,
    /// Where the searches begin, and where a book of format version 1 does [default: the start]
    #[arg(long)]
    fen: Option<String>,
    #[command(flatten)]
    jobs: Jobs,
}

struct Build<'a> {
    args: &'a Args,
    /// For games that do not name their rules.
    options: RuleOptions,
    /// `None` until the rules are known.
    adder: Option<GameAdder>,
    left_out: u64,
}

pub(super) fn run(args: &Args) -> Result<ExitCode> {
    ensure!(!args.files.is_empty() || args.nodes.is_some(), UsageError("give files to read, or --nodes".to_owned()));
    catch_interrupts()?;
    let mut build = Build { args, options: args.rules.options()?, adder: None, left_out: 0 };
    if args.out.exists() {
        build.begin(args.rules.read(&args.out, args.fen.as_slice())?.into_owned());
    } else if args.rules.are_given() || args.files.is_empty() {
        build.begin(Book::new(build.options.rules()));
    }
    for path in &args.files {
        build.add_file(path).with_context(|| format!("cannot add {}", quoted_path(path)))?;
    }
    let GameAdder { mut book, known, cut, .. } = build.adder.context("the files hold no game")?;
    if let Some(nodes) = args.nodes {
        let (root, saver) = (read_game(book.rules, args.fen.as_slice(), &[])?, Saver::new(&book, &args.out)?);
        let plies = args.plies.unwrap_or(SEARCHED_PLIES);
        let advanced = |book: &Book, ply, left| {
            saver.advance(book, || format!("Ply {ply} of {plies} has {left} positions left to search"))
        };
        let deepening = Deepening { nodes, plies, lines: args.lines.into(), margin: args.margin };
        let outcome = deepening.run(&mut book, root.position(), &args.jobs.searchers()?, advanced);
        outcome.or_else(|error| write(&book, &args.out).and(Err(error)))?;
    }
    write(&book, &args.out)?;
    let [moves, positions, games] =
        [book.move_count(), book.position_count(), book.games.len()].map(|count| HumanCount(count as u64));
    say(format_args!(
        "The book of {} has {moves} moves in {positions} positions. Games: {games}",
        book.rules.variant()
    ));
    for (count, what) in [(known, "in the book already"), (cut, "longer than --plies"), (build.left_out, "left out")] {
        if count > 0 {
            say(format_args!("Games {what}: {}", HumanCount(count)));
        }
    }
    Ok(if build.left_out == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// With the tags that `games.pgn` gives it, so that it counts once. A forfeit says nothing of the moves.
fn as_pgn(record: &GameRecord) -> Result<PgnGame> {
    let tags = [("White", record.white.clone()), ("Black", record.black.clone()), ("Round", record.round.to_string())];
    let result = Some(record.result).filter(|_| !record.reason.is_forfeit());
    Ok(PgnGame::new(tags.map(|(name, value)| (name.to_owned(), value)).into(), record.replay()?, result))
}

impl Build<'_> {
    fn begin(&mut self, book: Book) -> &mut GameAdder {
        self.options = RuleOptions::of(&book.rules);
        self.adder.insert(GameAdder::new(book, self.args.plies.unwrap_or(GAME_PLIES)))
    }

    fn add_file(&mut self, path: &Path) -> Result<()> {
        self.adder.iter_mut().for_each(GameAdder::begin_file);
        if path.is_dir() {
            let mut lines = GameLines::open(&path.join(GAMES))?;
            while let Some(record) = lines.next_game::<GameRecord>()? {
                let blame = |cause| format!("{}, round {}: {cause}", quoted_path(path), record.round);
                self.add_game(as_pgn(&record).as_ref().map_err(ToString::to_string), blame)?;
            }
            return Ok(());
        }
        if path == Path::new(BUILT_IN) || is_book(path) {
            let other = self.args.rules.read(path, self.args.fen.as_slice())?.into_owned();
            match &mut self.adder {
                Some(adder) => adder.merge(&other.under(&adder.book.rules)?)?,
                None => drop(self.begin(other)),
            }
            return Ok(());
        }
        for found in Files::new(&[path.to_owned()])?.games(self.options, Kept::Moves) {
            let found = found?;
            found.read.iter().flat_map(|game| &game.warnings).for_each(warn);
            let game = found.searchable().map(|game| &game.pgn).map_err(str::to_owned);
            self.add_game(game, |cause| found.origin.blame(cause))?;
        }
        Ok(())
    }

    /// A game that cannot be used spoils only itself.
    fn add_game(&mut self, game: Result<&PgnGame, String>, blame: impl Fn(String) -> String) -> Result<()> {
        check_interrupt()?;
        let added = game.and_then(|pgn| {
            let rules = *pgn.game.start().rules();
            let adder = match &mut self.adder {
                Some(adder) => adder,
                None => self.begin(Book::new(rules)),
            };
            if rules != adder.book.rules {
                return Err(format!("it is a game of {}", rules.as_against(&adder.book.rules)));
            }
            adder.add(pgn);
            Ok(())
        });
        if let Err(cause) = added {
            self.left_out += 1;
            if self.left_out <= MOST_WARNINGS {
                warn(format_args!("a game is left out: {}", blame(cause)));
            }
        }
        Ok(())
    }
}
