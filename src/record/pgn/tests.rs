//! PGN as people write it, and as we do.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{Note, PgnGame};
use crate::game::RuleOptions;
use crate::record::{Cursor, GameResult, Kept, read_game, read_games};

pub(in crate::record) fn read(text: &str) -> Vec<PgnGame> {
    read_games(text, RuleOptions::default()).map(|read| read.unwrap().pgn).collect()
}

/// Each game as `variant: moves result`, or its error, with bars between.
pub(in crate::record) fn outline(text: &str) -> String {
    let outline = |PgnGame { game, result, .. }: PgnGame| {
        let (start, result) = (game.start(), result.map_or("*".to_owned(), |result| result.to_string()));
        [vec![format!("{}:", start.rules().variant())], start.write_line(game.moves()), vec![result]].concat().join(" ")
    };
    let games = read_games(text, RuleOptions::default());
    games
        .map(|read| read.map_or_else(|error| error.to_string(), |read| outline(read.pgn)))
        .collect::<Vec<_>>()
        .join(" | ")
}

#[test]
fn pgn_as_people_type_it_is_read() {
    let text = "\u{feff}% note\r\n[ White  \"A\" ]\r\n[Result \"0-1\"]\r\n\r\n{intro} 1.C2-C3!? $1 (1. b2c3 (x) 1-0) \
                1...c4xc2 ; forced\r\n{and\r\n good}\r\n[Variant \"Surakarta\"]\n1. a2a3 ½-½ {after}";
    let games = read(text);
    assert_eq!(games[0].game.start().write_line(games[0].game.moves()), ["c2c3", "c4c2"]);
    assert_eq!((games[0].tag("white"), games[0].result), (Some("A"), Some(GameResult::BlackWins)));
    assert_eq!(games[0].notes[1], ["forced", "and good"].map(|text| Note::Comment(text.to_owned())));
    assert_eq!((games.len(), games[1].game.moves().len(), games[1].result), (2, 1, Some(GameResult::Draw)));
    let again = read(&games[0].to_pgn()).remove(0);
    assert_eq!((&again.game, &again.notes), (&games[0].game, &games[0].notes));
}

#[test]
fn a_bad_game_is_named_with_its_line_and_spoils_no_other() {
    let text = "1. c2c3\nc4c3 1-0\n[Variant \"chess\"]\n*\n[Rules \"Huffing\"] *\n[White \"A]\n*\n1. c2c3 *\n{";
    let lines: Vec<_> =
        read_games(text, RuleOptions::default()).map(|game| game.err().map(|error| error.line)).collect();
    assert_eq!(lines, [Some(2), Some(3), Some(5), Some(6), None, Some(9)]);
}

#[test]
fn one_game_stays_one() {
    for tags in [
        "[Variant \"alquerque-bell\"] {note}\n[White \"A\"]",
        "[Variant \"alquerque-bell\"] ; note\n% escaped\n{two\n\nparagraphs}\n[White \"A\"]",
        "[Variant \"alquerque-bell\"][Annotator \"A\"][Annotator \"B\"]",
        "[Event \"double spaced\"]\n\n[Variant \"alquerque-bell\"]\n\n[White \"A\"]",
        "[Variant\n  \"alquerque-bell\"\n]",
        "[Variant “alquerque-bell”]\r[FEN \"\"]",
    ] {
        assert_eq!(outline(&format!("{tags}\n\n1. c2c3 *")), "alquerque-bell: c2c3 *", "{tags}");
    }
}

#[test]
fn a_game_of_tags_alone_ends_at_an_empty_line() {
    let fen = "[FEN \"b4/5/5/5/4w w\"]";
    for text in [format!("{fen}\n\n[White \"A\"]"), format!("[Event \"a\"]\n{fen}\n\n[Event\n\"b\"]")] {
        let games = read(&format!("{text}\n\n1. c2c3 *"));
        assert_eq!(games.iter().map(|pgn| pgn.game.moves().len()).collect::<Vec<_>>(), [0, 1], "{text}");
        assert_eq!(games[0].game.start().to_string(), "b4/5/5/5/4w w 0 1");
    }
    assert_eq!(read(&[fen; 3].join("\n")).len(), 3);
}

#[test]
fn a_game_ends_where_the_numbers_start_again() {
    for (text, expected) in [
        ("1. c2c3 c4c2\n1. d3c3 b3d3", "alquerque: c2c3 c4c2 * | alquerque: d3c3 b3d3 *"),
        ("1. c2c3 c4c2 2. c1c3 1) d3c3", "alquerque: c2c3 c4c2 c1c3 * | alquerque: d3c3 *"),
        ("1. c2c3\n1. d3c3", "alquerque: c2c3 * | alquerque: d3c3 *"),
        ("1. c2c3 {so}\n1... c4c2 (1. d3c3) 2. c1c3", "alquerque: c2c3 c4c2 c1c3 *"),
        ("1. c2c3\n1. ... c4c2", "alquerque: c2c3 c4c2 *"),
        ("1. c2c3 1. c4c2", "alquerque: c2c3 c4c2 *"),
    ] {
        assert_eq!(outline(text), expected, "{text}");
    }
}

#[test]
fn movetext_is_read_in_the_spellings_that_people_use() {
    for text in [
        "1) c2c3, c4c2 1–0",
        "1. c2c3± c4c2 +- 1 - 0",
        "1. c2c3-+ (1) d3c3 =) c4c2 +/− ⩲ $14 1:0",
        "1.c2–c3 c4×c2. 1—0",
        "1\u{a0}c2 - c3 1… c4:c2# 1-0\u{1a}",
        "# a note\n1. c2c3 {see\n[the \"old\" book]\n[Event \"quoted\"]\n55%} c4c2\n% c1c3\n1-0",
        "[Result \"1–0\"] c2c3 c4c2",
        "[Round 1] [White 'Ann Lee']\n1. c2c3 N c4 x c2 → 1-0",
        "1c2 -c3N c4 xc2 TN ↑ 1-0",
        "c2- c3 c4x c2 =/∞ 1-0",
    ] {
        assert_eq!(outline(text), "alquerque: c2c3 c4c2 1-0", "{text}");
    }
    assert_eq!(outline("½–½ 1/2 - 1/2 0.5-0.5"), ["alquerque: 1/2-1/2"; 3].join(" | "));
}

#[test]
fn a_tag_keeps_its_value() {
    for (written, value) in [
        (r#""3rd "Spring" Open""#, r#"3rd "Spring" Open"#),
        (r#""the "Open"""#, r#"the "Open""#),
        ("\"Spring\r\n   Open\"", "Spring Open"),
        (r#""C:\games\""#, r"C:\games\"),
        (r#""[a \"b\"] \\""#, r#"[a "b"] \"#),
    ] {
        let games = read(&format!("[Event {written}]\n[Site \"x\"]\n1. c2c3 *"));
        assert_eq!((games.len(), games[0].tag("Event"), games[0].tag("Site")), (1, Some(value), Some("x")));
        assert_eq!(read(&games[0].to_pgn())[0].tag("Event"), Some(value));
    }
}

#[test]
fn nothing_is_dropped_without_a_word() {
    for (text, cause) in [
        ("1. c2c3 55% c4c2 *", "line 1: '55%' is no move"),
        ("1. c2c3\n % c4c2\n*", "line 2: '%' is no move"),
        ("1. c2c3 -- 2. c1c3 *", "line 1: illegal move '--'"),
        ("1. c2c3 [%clk 1] c4c2 *", "line 1: a tag is"),
        ("1. c2c3 [See below] c4c2 *", "line 1: a tag is"),
        ("[White \"A] [Variant \"surakarta\"] *", "line 1: a tag is"),
        ("[White \"A\"\n[Black \"B\"]\n1. c2c3 *", "line 1: a tag is"),
        ("1. c2c3\n(1. d3c3\nb3d3", "line 2: a variation is never closed"),
        ("1. c2c3 {open\n[Round \"2\"]\n1. c2c3 {shut} *", "line 1: a comment is never closed"),
        ("1. c2\u{fffd}c3 *", "line 1: this is not UTF-8"),
    ] {
        let found = outline(&format!("{text}\n[Round \"9\"]\n1. d3c3 *"));
        assert!(found.starts_with(cause) && found.ends_with("| alquerque: d3c3 *"), "{text}: {found}");
    }
}

#[test]
fn options_hold_where_the_game_is_silent() {
    let mut options = RuleOptions::default();
    options.set("Huffing", "true").unwrap();
    let is_read = |tags: &str| read_games(&format!("{tags} 1. d3c3 d4d3"), options).all(|read| read.is_ok());
    assert!(is_read("[Variant \"alquerque\"]") && is_read("[Variant \"alquerque\"] [Rules \"QuietLimit = 9\"]"));
    assert!(!is_read("[Variant \"alquerque\"] [Rules \"Huffing=false\"]"));
}

#[test]
fn a_game_that_we_wrote_is_silent_on_no_rule() {
    let mut walled_in = RuleOptions::default();
    walled_in.set("WalledIn", "true").unwrap();
    let read_under = |text: &str, options| read_games(text, options).next().unwrap().unwrap().pgn;
    for written_under in [RuleOptions::default(), walled_in] {
        let text = read_under("1. c2c3 *", written_under).to_pgn();
        assert_eq!(*read_under(&text, walled_in).game.start().rules(), written_under.rules());
    }
}

#[test]
fn games_are_written_in_the_export_format() {
    let long = "a long note of 55 % [sic] ".repeat(12);
    let pgn =
        read(&format!("[Opening \"x\"] [Annotator \"y\"] [Black \"B\"] 1. c2c3 {{{long}}} c4c2 2. c1c3 *")).remove(0);
    let text = pgn.to_pgn();
    let (tags, movetext) = text.split_once("\n\n").unwrap();
    let names: Vec<&str> = tags.lines().filter_map(|line| line[1..].split(' ').next()).collect();
    assert_eq!(
        names.join(" "),
        "Event Site Date Round White Black Result Annotator FEN FormatVersion Opening Rules SetUp Variant"
    );
    assert!(movetext.lines().all(|line| line.len() < 80 && !line.starts_with(['%', '[', ' '])), "{text}");
    assert!(movetext.replace('\n', " ").ends_with("[sic]} 1... c4c2 2. c1c3 *  "), "{text}");
    assert_eq!(read(&text)[0].notes, pgn.notes);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn any_text_is_read_to_its_end(
        text in r#"([\[\]{}();%#"“\\*.$ \n\r½é–+1-]|c2c3|\[FEN "|"\]|1-0|E2-D3|S#|game=Surakarta\n|Move=){0,40}"#
    ) {
        prop_assert!(read_games(&text, RuleOptions::default()).count() <= text.len());
    }

    #[test]
    fn any_name_and_comment_read_back(name in r#"[\[\]"“\\ é%a]{0,12}"#, comment in r#"a([\[\]"%#;é1.]{1,30}( |\n\n)){0,9}z"#) {
        let mut pgn = read("1. c2c3 c4c2 *").remove(0);
        (pgn.tags, pgn.notes) = (vec![("White".to_owned(), name.clone())], vec![vec![Note::Comment(comment.clone())]]);
        pgn.afterword = vec![comment; 2];
        let games = read(&pgn.to_pgn());
        prop_assert_eq!((games.len(), games[0].tag("White"), &games[0].game), (1, Some(name.as_str()), &pgn.game));
        prop_assert_eq!((&games[0].notes, &games[0].afterword), (&pgn.notes, &pgn.afterword));
    }
}

fn movetext(pgn: &PgnGame) -> String {
    pgn.to_pgn().split_once("\n\n").unwrap().1.replace("\n)", ")").split_whitespace().collect::<Vec<_>>().join(" ")
}

fn warnings(text: &str) -> String {
    read_games(text, RuleOptions::default()).next().unwrap().unwrap().warnings.join("; ")
}

#[test]
fn a_study_is_written_as_it_was_read() {
    for text in [
        "{opening} 1. c2c3 $1 (1. b2c3 {also draws}) 1... c4c2 *",
        "1. c2c3 $3 $18 {good} ({or} 1. d3c3 $4 b3d3 2. e3c3 (2. e3c3 {again}) 2... b4b3) (1. d2c3) 1... c4c2 2. c1c3 *",
        "{only words} *",
        "1. c2c3 {Quick.} (1. d3c3) {Black must take:} 1... c4c2 *",
        "{one} {two} 1. c2c3 {before} $1 {after} 1-0 {Black} {resigns}",
    ] {
        assert_eq!((movetext(&read(text)[0]).as_str(), warnings(text).as_str()), (text, ""));
    }
    let typed = "1. C2-C3!? (1. b2-c3?? d4xb2 −+) c4c2 ± 0-1 {White resigns}";
    assert_eq!(movetext(&read(typed)[0]), "1. c2c3 $5 (1. b2c3 $4 d4b2 $19) 1... c4c2 $16 0-1 {White resigns}");
}

#[test]
fn variations_may_be_nested_to_any_depth() {
    let text = format!("1. c2c3 {}{} *", "(1. b2c3 ".repeat(20_000), ")".repeat(20_000));
    let first = read(&text).remove(0);
    assert_eq!((first.notes[0].len(), &read(&first.to_pgn())[0].notes), (60_000, &first.notes));
    assert!(first.to_pgn().lines().all(|line| line.len() < 80 || line.starts_with('[')));
}

#[test]
fn an_illegal_variation_is_kept_as_a_comment() {
    let text = "1. c2c3 (1. b2c3 a5a4 {why} 2. a1b2 (2. a2a3)) c4c2 *";
    assert_eq!(movetext(&read(text)[0]), "1. c2c3 (1. b2c3 {a5a4 why a1b2 ( a2a3 )}) 1... c4c2 *");
    assert_eq!(warnings(text), "line 1: a variation is kept as a comment: illegal move 'a5a4': a4 is occupied");
}

#[test]
fn a_game_that_names_no_variant_is_read_on_the_board_that_it_fits() {
    assert_eq!(outline("1. a2a3 f5f4 *"), "surakarta: a2a3 f5f4 *");
    assert!(warnings("1. a2a3 f5f4 *").contains("read as surakarta"));
    assert_eq!(outline("[FEN \"b5/6/6/6/6/w5 w\"] 1. a1a2 *"), "surakarta: a1a2 *");
    assert_eq!(outline("1. a2a3 f5f4 2. b2b4 *").split(':').nth(1), Some(" illegal move 'b2b4'"));
    assert!(outline("[Variant \"alquerque\"] 1. a2a3 f5f4 *").contains("illegal move 'a2a3'"));
    assert!(outline("[FEN \"b4/5/5/5/5/w4 w\"] *").contains("has 6 ranks, but the board of alquerque has 5"));
}

#[test]
fn the_board_overrules_a_false_result() {
    let text = "[FEN \"5/5/5/1b3/w4 w\"] 1. a1c3 0-1";
    assert_eq!(outline(text), "alquerque: a1c3 1-0");
    assert!(warnings(text).ends_with("given as 0-1, but the board says 1-0: White wins by taking every man"));
    assert!(warnings("[Result \"1-0\"] 1. c2c3 0-1").ends_with("tag says 1-0, but the moves end with 0-1"));
}

#[test]
fn signs_in_letters_and_arrows_are_glyphs_and_a_huff_is_no_part_of_the_move_before() {
    assert_eq!(movetext(&read("1. c2c3 N c4c2→")[0]), "1. c2c3 $146 c4c2 $40 *");
    let huffed = "[Rules \"Huffing=true\"] [FEN \"b4/5/5/1b3/w3w w\"] e1e2 ×a1a5a4";
    assert_eq!(outline(huffed), "alquerque: e1e2 xa1a5a4 *");
    assert_eq!(outline("[FEN \"5/3b1/5/1b3/w4 w\"] a1 x c3 × e5"), "alquerque: a1c3e5 *");
    assert_eq!(read("[Round 1] [Date ????.05.12] *")[0].tag("Date"), Some("????.05.12"));
}

#[test]
fn a_comment_keeps_its_paragraphs() {
    let text = read("1. c2c3 {One,\r\n two.\r\n \r\n\r\n[Three.]} *")[0].to_pgn();
    assert!(text.ends_with("1. c2c3 {One, two.\n\n [Three.]} *\n\n"), "{text}");
}

#[test]
fn a_comment_between_games_goes_with_the_one_that_it_is_about() {
    for (between, is_afterword) in [
        (" {A\nnote}\n[Round \"2\"]", true),
        (" ; A note\n", true),
        ("\n{A note}\n[Round \"2\"]", true),
        ("\n\n{A\nnote}\n\n[Round \"2\"]", true),
        ("\n\n{A note}\n[Round \"2\"]", false),
        ("\n{A note}", false),
    ] {
        let games = read(&format!("1. c2c3 1-0{between} 1. d3c3 *\n\n{{The end}}"));
        let (place, other) = (&games[0].afterword, &games[1].introduction);
        assert_eq!((games.len(), place.len() + other.len(), &games[1].afterword[0][..]), (2, 1, "The end"));
        assert_eq!(if is_afterword { place } else { other }, &["A note"], "{between}");
    }
}

#[test]
fn a_line_that_is_too_long_spoils_only_its_own_game() {
    let (long, spoilt) = ("x ".repeat(1 << 20), "line 2: the line is longer than 1 MiB");
    for game in [format!("1. c2c3 {{{long}}}"), format!("1. c2c3 {{{long}}} *"), format!("[Site \"{long}\"]\n1. c2c3")]
    {
        for next in ["[Round \"3\"] d3c3 *", "1. d3c3 *"] {
            let found = outline(&format!("1. b2c3\n{game}\n{next}"));
            assert_eq!(found, format!("alquerque: b2c3 * | {spoilt} | alquerque: d3c3 *"));
        }
    }
}

#[test]
fn bytes_that_are_not_text_are_an_error_only_in_what_is_kept() {
    let error_line = |bytes: &[u8], kept| {
        let read = read_game(&mut Cursor::new(bytes), RuleOptions::default(), kept).unwrap();
        read.map(|read| assert!(!read.pgn.to_pgn().contains('\u{ffff}'))).err().map(|error| error.line)
    };
    let lines = |bytes: &[u8]| [Kept::Moves, Kept::Tags, Kept::Everything].map(|kept| error_line(bytes, kept));
    assert_eq!(lines(b"[White \"Jos\xe9\"] *"), [None, Some(1), Some(1)]);
    assert_eq!(lines(b"1. c2c3 {by\nJos\xe9} *"), [None, None, Some(2)]);
    assert_eq!(lines(b"[Variant \"\xe9\"] *"), [Some(1); 3]);
    assert_eq!(lines("[White \"Jos\u{fffd}\"] *".as_bytes()), [None; 3], "an earlier release wrote such names");
}
