//! A program that uses every public item of version 0.1.0. It needs only `qirkat` and `serde_json`.

use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::time::Duration;

use qirkat::{
    Engine, FenError, Game, Limits, Move, MoveError, OptionError, Outcome, Point, Position, Reason, Report,
    RuleOptions, Rules, Score, Search, SearchError, Side, Variant, Verdict,
};
use serde_json::json;

type Fallible = Result<(), Box<dyn Error>>;

const BELL: Rules = Rules::new(Variant::Bell);
const CHAIN: &str = "5/3b1/5/1b3/w4 w 3 7";

pub fn main() -> Fallible {
    traits();
    constants();
    points_and_words()?;
    rules()?;
    positions()?;
    games()?;
    searching()?;
    streaming()
}

fn traits() {
    fn value<T: Clone + Debug + Eq + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static>() {}
    fn copied<T: Copy>() {}
    fn hashed<T: Hash>() {}
    fn ordered<T: Ord>() {}
    fn displayed<T: Display>() {}
    fn error<T: Error>() {}
    fn shared<T: Debug + Send + Sync + Unpin + 'static>() {}
    macro_rules! each {
        ($bound:ident: $($kind:ty),+) => { $($bound::<$kind>();)+ };
    }
    each!(value: FenError, Game, Limits, Move, MoveError, OptionError, Outcome, Point, Position, Reason, Report);
    each!(value: RuleOptions, Rules, Score, SearchError, Side, Variant, Verdict);
    each!(copied: Move, Outcome, Point, Position, Reason, RuleOptions, Rules, Score, SearchError, Side, Variant);
    each!(hashed: Move, Point, Position, Reason, Rules, Side, Variant);
    each!(ordered: Point);
    each!(displayed: Point, Position, Reason, Side, Variant);
    each!(error: FenError, MoveError, OptionError, SearchError);
    each!(shared: Engine, Search);
}

fn constants() {
    const VARIANT: Variant = BELL.variant();
    const SIZE: u8 = Variant::Surakarta.size();
    const OPTIONS: RuleOptions = RuleOptions::new(VARIANT);
    const B3: Point = Point::new(1, 2).unwrap();
    const PLACE: (u8, u8) = (B3.file(), B3.rank());
    assert_eq!((VARIANT, SIZE, OPTIONS.rules(), PLACE), (Variant::Bell, 6, BELL, (1, 2)));
}

fn points_and_words() -> Fallible {
    let [a2, b1] = [Point::new(0, 1), Point::new(1, 0)].map(Option::unwrap);
    assert!(a2 < b1 && Point::new(6, 0).is_none());
    assert_eq!((a2.to_string(), json!(a2)), ("a2".to_owned(), json!("a2")));
    for side in [Side::White, Side::Black] {
        let (word, other) = match side {
            Side::White => ("white", Side::Black),
            Side::Black => ("black", Side::White),
        };
        assert_eq!((json!(side), !side), (json!(word), other));
        assert!(side.to_string().eq_ignore_ascii_case(word));
    }
    for (variant, word) in [
        (Variant::Alquerque, "alquerque"),
        (Variant::Alfonso, "alquerque-alfonso"),
        (Variant::Bell, "alquerque-bell"),
        (Variant::Surakarta, "surakarta"),
    ] {
        let parsed: Result<Variant, OptionError> = word.parse();
        assert_eq!((parsed?, variant.to_string(), json!(variant)), (variant, word.to_owned(), json!(word)));
    }
    for (reason, word) in [
        (Reason::Captured, "captured"),
        (Reason::Blocked, "blocked"),
        (Reason::Repetition, "repetition"),
        (Reason::QuietLimit, "quiet-limit"),
    ] {
        assert_eq!((reason.to_string(), json!(reason)), (word.to_owned(), json!(word)));
    }
    Ok(())
}

fn rules() -> Fallible {
    let mut options = RuleOptions::default();
    assert_eq!(options.rules(), Rules::new(Variant::Alquerque));
    options.set("Game", "surakarta")?;
    options.set("QuietLimit", "30")?;
    let written = json!(options.rules());
    assert_eq!((&written["QuietLimit"], &written["Blocked"]), (&json!(30), &json!("count")));
    assert_eq!(options.set("Colour", "red"), Err(OptionError::Unknown("Colour".to_owned())));
    let Err(OptionError::Value { name, value, reason }) = options.set("QuietLimit", "many") else {
        return Err("a word was taken for a number".into());
    };
    let (name, value, reason): (&'static str, String, String) = (name, value, reason);
    assert!(name == "QuietLimit" && value == "many" && !reason.is_empty());
    Ok(())
}

fn chain() -> Result<Position, FenError> {
    Position::from_fen(Rules::new(Variant::Alquerque), CHAIN)
}

fn positions() -> Fallible {
    let position = chain()?;
    let (rules, quiet_plies, move_number): (&Rules, u32, u32) =
        (position.rules(), position.quiet_plies(), position.move_number());
    assert_eq!((rules.variant(), position.turn(), quiet_plies, move_number), (Variant::Alquerque, Side::White, 3, 7));
    assert_eq!(position.to_string(), CHAIN);
    assert!(Position::from_fen(*rules, "5/5 w").is_err());

    let (moves, read): (Vec<Move>, Result<Move, MoveError>) = (position.legal_moves(), position.read_move("a1xe5"));
    let jump = read?;
    assert_eq!(moves, [jump]);
    let (name, names): (String, Vec<String>) = (position.write_move(jump), position.write_line(&moves));
    assert!(name == "a1c3e5" && names == [name]);
    let (from, to): (Point, Point) = jump.ends().ok_or("a chain has ends")?;
    assert_eq!((position.man_on(from), position.man_on(to), jump.huff()), (Some(Side::White), None, None::<Point>));
    assert_eq!(jump.captures().map(|point: Point| point.to_string()).collect::<Vec<_>>(), ["b2", "d4"]);
    Ok(())
}

fn games() -> Fallible {
    assert_eq!(Game::new(BELL).position(), &Position::start(BELL));
    let mut game = Game::from_position(chain()?);
    let refused: MoveError = game.play_text("a1a2").err().ok_or("the capture is compulsory")?;
    assert!(refused.to_string().contains("a1a2"));
    let jump: Move = game.play_text("a1c3e5")?;
    let (start, moves): (&Position, &[Move]) = (game.start(), game.moves());
    assert_eq!((start, moves), (&chain()?, &[jump][..]));
    let Outcome { winner, reason, .. } = game.outcome().ok_or("Black has no men")?;
    assert_eq!((winner, reason), (Some(Side::White), Reason::Captured));
    assert_eq!((game.undo(), game.outcome()), (Some(jump), None));
    let played: Result<(), MoveError> = game.play(jump);
    Ok(played?)
}

fn searching() -> Fallible {
    let started: std::io::Result<Engine> = Engine::new();
    let (mut engine, game) = (started?, Game::from_position(chain()?));
    let set: Result<(), OptionError> = engine.set_option("Threads", "2");
    set?;
    engine.new_game();
    let minute = Duration::from_secs(60);
    let limits = Limits::default().depth(2_u32).nodes(1000_u64).move_time(minute).clock(Side::White, minute, minute);
    let verdict: Verdict = engine.search(&game, limits)?;
    assert_eq!(verdict.best_move(), Some(game.position().read_move("a1c3e5")?));
    assert_eq!(verdict.reports().collect::<Vec<&Report>>(), [verdict.best()]);

    let Report { depth, selective_depth, rank, score, line, nodes, time, .. } = verdict.best().clone();
    let _: (u32, u32, u64, Duration) = (depth, selective_depth, nodes, time);
    assert_eq!((rank, score, line.first().copied()), (1_usize, Score::WinIn(1_u32), verdict.best_move()));
    assert_ne!(Score::Centimen(1_i32), Score::LossIn(1_u32));
    assert_eq!(engine.search(&game, Limits::default()), Err(SearchError::Unlimited));
    assert_ne!(SearchError::ThreadDied.to_string(), "");
    Ok(())
}

fn streaming() -> Fallible {
    let mut engine = Engine::new()?;
    let mut search: Search = engine.start(&Game::new(BELL), Limits::default());
    let report: Report = search.next_report().ok_or("a search reports")?;
    assert!(!report.line.is_empty());
    Search::stop(&search);
    let finished: Result<Verdict, SearchError> = search.finish();
    assert!(finished?.best_move().is_some());
    Ok(())
}
