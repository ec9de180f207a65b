//! Making, showing and exporting books.

use proptest::prelude::*;

use super::{Desk, GAMES};
use crate::support::random::{games, seeded};

const RESULTS: &str = "move mirror games wins draws losses mark";

#[test]
fn games_are_counted_for_the_mover_with_mirror_images_merged() {
    let desk = Desk::with_book(GAMES);
    let first_moves = ["b2b3 e2e3 2 1 1 0 plain", "a2a3 f2f3 1 0 0 1 plain", "c2c3 d2d3 0 0 0 0 bad"];
    assert_eq!(desk.show("my.book", RESULTS), first_moves);
    assert_eq!(desk.show("my.book --moves b2b3", RESULTS), ["e5e4 null 2 0 1 1 plain", "b5b4 null 0 0 0 0 bad"]);
    assert_eq!(desk.show("my.book --moves e2e3", "move"), ["b5b4", "e5e4"]);
    assert_eq!(desk.show("my.book bbbbbb/b1bbbb/1b4/1w4/w1wwww/wwwwww_w", "move"), ["a2a3"]);
    let text = desk.succeed("book show my.book");
    assert_eq!(
        Vec::from_iter(text.lines().nth(1).unwrap().split_whitespace()).join(" "),
        "b2b3=e2e3 2 1 1 0 - - plain"
    );
}

#[test]
fn building_again_counts_only_new_games_and_like_games_of_one_file_each_count() {
    let desk = Desk::with_book(GAMES);
    desk.write("more.pgn", format!("{GAMES}\n1. a2a3! 1-0\n\n1. a2a3 1-0\n"));
    desk.succeed("book build games.pgn more.pgn --out my.book");
    assert_eq!(desk.show("my.book", "move games mark")[..2], ["a2a3 3 good", "b2b3 2 plain"]);
    desk.succeed("book build my.book my.book --out copy.book");
    assert_eq!(desk.read("copy.book"), desk.read("my.book"));
    desk.succeed("book build games.pgn --out part.book");
    assert!(desk.fail("book build my.book --out part.book").contains("would count twice"));
}

#[test]
fn a_results_directory_and_its_pgn_are_the_same_games() {
    let desk = Desk::new();
    desk.succeed("arena run --engine name=a --engine name=b --depth 1 --rounds 3 --out results");
    desk.succeed("book build results results/games.pgn --out my.book");
    assert_eq!(desk.show("my.book", "games").iter().map(|games| games.parse::<u32>().unwrap()).sum::<u32>(), 6);
}

#[test]
fn a_game_that_cannot_be_used_is_named_and_spoils_no_other() {
    let desk = Desk::new();
    desk.write("games.pgn", format!("1. c2c3 c4c2 *\n\n1. a1a5 *\n\n{GAMES}"));
    let said = desk.fail("book build games.pgn --game alquerque --out my.book");
    assert!(said.contains("line 3") && said.contains("a game of surakarta") && said.contains("left out: 4"), "{said}");
    assert_eq!(desk.show("my.book", "move games"), ["c2c3 1"]);
}

#[test]
fn searches_score_the_books_moves_and_the_deeper_result_is_kept() {
    let desk = Desk::with_book(GAMES);
    desk.succeed("book build --nodes 20000 --plies 2 --lines 2 --out my.book");
    let (deep, bytes) = (desk.show("my.book", "move score depth mark"), desk.read("my.book"));
    assert!(deep.len() > 3 && deep.iter().all(|row| !row.contains("null")), "{deep:?}");
    assert!(deep.last().unwrap().starts_with("c2c3") && deep.last().unwrap().ends_with("bad"), "{deep:?}");
    desk.succeed("book build --nodes 200 --plies 2 --lines 2 --out my.book");
    assert_eq!(desk.read("my.book"), bytes);
    desk.succeed("book build --nodes 200 --plies 1 --game surakarta --out shallow.book");
    desk.succeed("book build my.book --out shallow.book");
    assert!(deep.iter().all(|row| desk.show("shallow.book", "move score depth mark").contains(row)));
}

#[test]
fn an_export_keeps_every_line_and_gives_the_arena_its_openings() {
    let desk = Desk::with_book(GAMES);
    let pgn = desk.succeed("book export my.book");
    desk.write("export.pgn", &pgn);
    desk.succeed("book build export.pgn --out again.book");
    for moves in ["", "--moves b2b3", "--moves b2b3 b5b4", "--moves b2b3 e5e4", "--moves c2c3", "--moves a2a3"] {
        let [before, after] = ["my", "again"].map(|name| desk.show(&format!("{name}.book {moves}"), "move mark"));
        assert!(!before.is_empty() && before == after, "{moves}: {pgn}");
    }
    let openings = desk.succeed("book export my.book --format openings --plies 2");
    assert_eq!(openings, "b2b3 e5e4\na2a3 a5a4\n");
    desk.write("openings.txt", openings);
    desk.succeed("arena run --game surakarta --engine name=a --engine name=b --depth 1 --rounds 2 --openings openings.txt --out results");
}

#[test]
fn a_damaged_book_or_one_for_other_rules_is_refused_and_left_alone() {
    let desk = Desk::with_book(GAMES);
    let mut bytes = desk.read("my.book");
    assert!(desk.fail("book show my.book --game alquerque").contains("it is a book for surakarta"));
    let said = desk.fail("book build games.pgn --game surakarta --rule QuietLimit=50 --out my.book");
    assert!(said.contains("surakarta with QuietLimit=100"), "{said}");
    assert!(desk.fail("book build games.pgn --out games.pgn").contains("it is not a Qirkat book"));
    assert!(desk.fail("book solve --out my.book").contains("something other than a strategy"));
    assert_eq!(desk.read("my.book"), bytes);
    bytes[40] ^= 1;
    desk.write("my.book", bytes);
    assert!(desk.fail("book show my.book").contains("it is damaged"));
    assert!(desk.engine("surakarta", "isready")[0].contains("error: BookFile cannot be"));
}

#[test]
fn a_proofs_book_of_version_1_opens() {
    let desk = Desk::new();
    desk.write("my.book", include_bytes!("../../release/61fb565/stored/bell-start.book"));
    desk.write("ending.book", include_bytes!("../../release/61fb565/stored/bell-ending.book"));
    assert_eq!(desk.show("my.book --game alquerque-bell", "move mark"), ["c2c3 good"]);
    let answer = desk.engine("alquerque-bell", "setoption name BuiltInKnowledge value false\nquery book");
    assert_eq!(answer, ["response c2c3"]);
    assert!(desk.fail("book show ending.book --game alquerque-bell").contains("--fen FEN"));
    desk.succeed("book build ending.book --game alquerque-bell --fen b4/5/5/5/w1w1w_w --out new.book");
    assert_eq!(desk.show("new.book", "mark"), ["good"]);
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn any_game_comes_back_from_its_book((settings, game) in games()) {
        let (desk, start) = (Desk::new(), game.start());
        let names = start.write_line(game.moves());
        prop_assume!(!names.is_empty());
        let flag = |&(name, value): &(&str, &str)| match name {
            "Game" => format!("--game {value} "),
            _ => format!("--rule {name}={value} "),
        };
        desk.write("game.pgn", format!("[FEN \"{start}\"]\n{} *", names.join(" ")));
        desk.succeed(&format!("book build game.pgn --plies 9999 --out my.book {}", String::from_iter(settings.iter().map(flag))));
        let (last, earlier) = names.split_last().unwrap();
        let moves = if earlier.is_empty() { String::new() } else { format!("--moves {}", earlier.join(" ")) };
        let listed = desk.show(&format!("my.book {start} {moves}"), "move mirror");
        prop_assert!(listed.iter().any(|row| row.split(' ').any(|name| name == last)), "{last} in {listed:?}");
    }
}
