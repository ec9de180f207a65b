//! `qirkat book build`.

use std::fs::File;
use std::io::{BufReader, Read};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, anyhow, ensure};
use indicatif::HumanCount;

use super::files::{BookRules, Saver, write};
use crate::arena::{GAMES, GameLines};
use crate::book::{Book, is_book};
use crate::book_tools::{Deepening, GameAdder, Searchers, merge};
use crate::cli::UsageError;
use crate::cli::rule_flags::read_game;
use crate::game::RuleOptions;
use crate::record::{self, Cursor, GameRecord, Kept, PgnGame};
use crate::system::{catch_interrupts, check_interrupt, decode, quoted_path, say, warn};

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
        let outcome = deepening.run(&mut book, root.position(), &Searchers::new()?, advanced);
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
                self.add_game(path, as_pgn(&record).map_err(|error| anyhow!("round {}: {error}", record.round)))?;
            }
            return Ok(());
        }
        let (mut file, mut first_bytes) = (File::open(path).ok(), Vec::new());
        file.iter_mut().try_for_each(|file| file.take(8).read_to_end(&mut first_bytes).map(drop))?;
        if is_book(&first_bytes) || path == Path::new(super::files::BUILT_IN) {
            let other = self.args.rules.read(path, self.args.fen.as_slice())?.into_owned();
            let Some(adder) = self.adder.take() else { return Ok(_ = self.begin(other)) };
            let GameAdder { mut book, known, cut, .. } = adder;
            let other = other.under(&book.rules)?;
            merge(&mut book, &other)?;
            let adder = self.begin(book);
            (adder.known, adder.cut) = (known, cut);
            return Ok(());
        }
        let file = file.map_or_else(|| File::open(path), Ok)?;
        let mut cursor = Cursor::new(BufReader::new(decode(first_bytes.chain(file))));
        while let Some(read) = record::read_game(&mut cursor, self.options, Kept::Moves) {
            let game = read.map_err(anyhow::Error::from).and_then(|read| {
                read.warnings.iter().for_each(|warning| warn(format_args!("{}: {warning}", quoted_path(path))));
                read.pgn.check_rules_are_ours().map_err(|error| anyhow!("line {}: {error}", read.line))?;
                Ok(read.pgn)
            });
            self.add_game(path, game)?;
        }
        Ok(cursor.finish()?)
    }

    /// A game that cannot be used spoils only itself.
    fn add_game(&mut self, path: &Path, game: Result<PgnGame>) -> Result<()> {
        check_interrupt()?;
        let added = game.and_then(|pgn| {
            let rules = *pgn.game.start().rules();
            let adder = match &mut self.adder {
                Some(adder) => adder,
                None => self.begin(Book::new(rules)),
            };
            ensure!(rules == adder.book.rules, "it is a game of {}", rules.as_against(&adder.book.rules));
            adder.add(&pgn);
            Ok(())
        });
        if let Err(error) = added {
            self.left_out += 1;
            if self.left_out <= MOST_WARNINGS {
                warn(format_args!("{}: a game is left out: {error}", quoted_path(path)));
            }
        }
        Ok(())
    }
}
