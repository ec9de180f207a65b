//! Building tables: against independent solvers, under every rule, and when cut short.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};

use super::Store;

fn assert_census(store: &Store, tables: usize) {
    let reference = fs::read_to_string(format!("{}/tests/data/census-{}.tsv", env!("CARGO_MANIFEST_DIR"), store.game));
    let expected: Vec<&str> = reference.as_ref().unwrap().lines().take(1 + tables).collect();
    assert_eq!(store.stdout(&["census"]).lines().take(1 + tables).collect::<Vec<_>>(), expected);
}

#[test]
fn alquerque_matches_an_independent_census() {
    let store = Store::built("alquerque", "-", 7);
    assert_census(&store, 21);
    assert!(store.stdout(&["verify", "--sample", "300"]).contains("follow from their moves"));
}

#[test]
fn surakarta_matches_an_independent_census() {
    let store = Store::built("surakarta", "-", 5);
    assert_census(&store, 10);
    assert!(store.stdout(&["verify", "--sample", "2000"]).contains("follow from their moves"));
}

#[test]
fn tables_for_other_rules_pass_a_full_check() {
    for (game, options, men) in [
        ("alquerque", "LongestCapture=false,Blocked=loss", 5),
        ("alquerque", "Blocked=count", 4),
        ("alquerque", "Stalled=count", 5),
        ("alquerque-alfonso", "NoReturn=no,Blocked=count,Stalled=count", 4),
        ("alquerque", "Huffing=true", 5),
        ("alquerque", "Huffing=true,WalledIn=true,LongestCapture=false,Blocked=loss", 5),
        ("alquerque", "Huffing=true,Blocked=count", 4),
        ("alquerque-alfonso", "-", 4),
        ("alquerque-alfonso", "Huffing=true", 4),
        ("alquerque-alfonso", "Huffing=true,LongestCapture=true,Blocked=loss", 3),
        ("alquerque-alfonso", "LongestCapture=true,Blocked=loss", 3),
        ("surakarta", "Blocked=draw,Stalled=draw", 3),
        ("surakarta", "Blocked=loss", 4),
    ] {
        let report = Store::built(game, options, men).stdout(&["verify", "--full"]);
        assert!(report.contains("every forced result has a falling distance"), "{game} {options}: {report}");
    }
}

#[test]
fn what_cannot_be_built_is_refused_by_name() {
    for (game, options, men, cause) in [
        ("alquerque-alfonso", "Stalled=count", "3", "NoReturn=next-turn and Stalled=count"),
        ("alquerque-bell", "-", "3", "Steps=bell, NoReturn=sideways"),
        ("alquerque-alfonso", "Huffing=true,WalledIn=true", "3", "NoReturn=next-turn and WalledIn=true"),
        ("alquerque", "WalledIn=true", "3", "WalledIn=true and no huffing"),
        ("alquerque", "BackwardCaptures=false", "3", "BackwardCaptures=false"),
        ("surakarta", "-", "24", "5v5 is too large"),
    ] {
        let store = Store::empty(game, options);
        let message = store.stderr(&["build", "--men", men], 1);
        assert!(message.contains(cause), "{message}");
        assert_eq!(store.path().read_dir().unwrap().count(), 0);
    }
    for usage in
        [&["build"][..], &["build", "--men", "1"], &["build", "--men", "25"], &["build", "--men=3", "--memory=NaN"]]
    {
        Store::empty("alquerque", "-").run(usage, 2);
    }
}

#[test]
fn a_dry_run_writes_nothing() {
    let store = Store::empty("alquerque", "-");
    assert!(store.stderr(&["build", "--men", "3", "--dry-run"], 0).contains(": 3 tables"));
    assert_eq!(store.path().read_dir().unwrap().count(), 0);
}

#[test]
fn a_build_states_its_needs_and_makes_only_what_is_lacking() {
    let store = Store::built("alquerque", "-", 3);
    let plan = store.stderr(&["build", "--men", "4", "--dry-run"], 0);
    assert!(plan.contains(": 3 tables") && plan.contains("of disk and") && !store.file("2v2").exists(), "{plan}");
    let log = store.stderr(&["build", "--men", "4"], 0);
    assert!(log.contains("Wrote 2v2") && log.contains("100.0% done") && !log.contains("Wrote 2v1"), "{log}");
    assert_census(&store, 6);
    assert!(store.stderr(&["build", "--men", "4"], 0).contains("already"));
}

/// Starts a build that would take long, and returns when it has written a few tables.
fn build_under_way(store: &Store) -> Child {
    let mut child =
        store.command(&["build", "--men", "8"]).env("RAYON_NUM_THREADS", "1").stderr(Stdio::piped()).spawn().unwrap();
    assert!(BufReader::new(child.stderr.take().unwrap()).lines().any(|line| line.unwrap().starts_with("Wrote 2v2")));
    child
}

#[test]
fn a_killed_build_goes_on_and_two_never_share_a_folder() {
    let store = Store::empty("alquerque", "-");
    let mut child = build_under_way(&store);
    let refusal = store.command(&["build", "--men", "2"]).output().unwrap();
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(String::from_utf8_lossy(&refusal.stderr).contains("another build is writing"));
    let draft = store.file("1v1").with_file_name(".draft-qirkat-abc");
    fs::File::create(&draft).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
    assert!(!store.stderr(&["build", "--men", "6"], 0).contains("Wrote 2v2"));
    assert!(!draft.exists());
    for table in ["4v3", "3v4", "5v2", "2v5", "6v1", "1v6", "4v4", "5v3", "3v5", "6v2", "2v6", "7v1", "1v7"] {
        drop(fs::remove_file(store.file(table)));
    }
    assert_census(&store, 15);
}

#[cfg(unix)]
#[test]
fn ctrl_c_ends_a_build_with_130() {
    use rustix::process::{Pid, Signal, kill_process};
    let store = Store::empty("alquerque", "-");
    let mut child = build_under_way(&store);
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert!(store.stderr(&["build", "--men", "3"], 0).contains("already"));
}

#[cfg(target_os = "linux")]
#[test]
fn the_default_directory_is_the_users_own() {
    use std::process::Command;

    use crate::support::engine::QIRKAT;

    let home = tempfile::tempdir().unwrap();
    let run = |args: &[&str]| Command::new(QIRKAT).args(args).env("XDG_DATA_HOME", home.path()).output().unwrap();
    assert!(String::from_utf8_lossy(&run(&["tables", "census"]).stdout).contains("\n5\t5\t"), "the built-in ones");
    assert!(String::from_utf8_lossy(&run(&["tables", "verify"]).stderr).contains("no tables for these rules"));
    assert!(run(&["tables", "build", "--men", "2"]).status.success());
    assert!(home.path().join("qirkat/tables/alquerque-longest-blocked-draw-stalled-draw/1v1.qtb").is_file());
    assert!(run(&["tables", "census"]).stdout.ends_with(b"1\t1\t520\t0\t520\t0\n"));
}
