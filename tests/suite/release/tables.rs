//! Tables of exact values, for both boards.

use super::stored::{FIRST, SECOND};

/// A position of each game that the tables give as won.
const WON: [(&str, &str); 2] = [("alquerque", "1w1w1/2b2/5/5/5 w"), ("surakarta", "6/6/6/6/6/bw3b w")];

#[test]
fn tables_give_the_same_values() {
    let stored = FIRST.copy();
    for (game, fen) in WON {
        let tables = |command: &str| stored.run(&format!("tables {command} --game {game} --dir tables"));
        // This derives every entry from the rules, so none can be misread.
        tables("verify --full");
        assert_eq!(tables("census"), FIRST.stored(&format!("census-{game}.tsv")));
        let probed = tables(&format!("probe '{fen}'"));
        assert!(probed.starts_with(&FIRST.stored(&format!("probe-{game}.tsv"))), "{probed}");
        let options = format!("setoption name Game value {game}\nsetoption name TablePath value tables");
        assert_eq!(stored.ask_engine(&format!("{options}\nposition fen {fen}\nquery value\n")), "response win\n");
    }
}

#[test]
fn a_set_of_tables_grows_by_a_man() {
    let stored = FIRST.copy();
    let table = stored.path("tables/surakarta-blocked-count-stalled-count/1v2.qtb");
    let written = || table.metadata().unwrap().modified().unwrap();
    let before = written();
    stored.run("tables build --game surakarta --men 4 --dir tables");
    assert_eq!(written(), before, "a released table was built again");
    assert!(table.with_file_name("2v2.qtb").exists());
    stored.run("tables verify --game surakarta --sample 1000 --dir tables");
}

#[test]
fn tables_with_bars_give_the_same_values() {
    let stored = SECOND.copy();
    let tables = |command: &str| stored.run(&format!("tables {command} --game alquerque-alfonso --dir tables"));
    tables("verify --full");
    assert_eq!(tables("census"), SECOND.stored("census.tsv"));
    let probed = tables("probe '1w1w1/2b2/5/5/5 w' --moves b5a5 c4c3");
    assert!(probed.starts_with(&SECOND.stored("probe.tsv")), "{probed}");
}

#[test]
fn a_proof_goes_on_from_its_checkpoint() {
    let stored = SECOND.copy();
    let prove = |rest: &str| stored.run(&format!("tables prove --game alquerque-bell --checkpoint bell.proof {rest}"));
    // From nothing it takes 80 positions.
    assert_eq!(prove("--memory 0.01 --positions 1 '5/1b1b1/5/5/2w2 w'"), SECOND.stored("proved.tsv"));
    assert!(prove("--memory 0.01 --check '5/1b1b1/5/5/1w3 w'").contains("value\tloss"));
}
