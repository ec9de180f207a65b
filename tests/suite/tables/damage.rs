//! A bad file gives one clear message and ordinary search, and a build mends it.

use std::fs;

use super::Store;

const WON_IN_2V1: &str = "1w1w1/2b2/5/5/5 w";

#[test]
fn a_bad_file_is_named_once_and_never_believed() {
    let store = Store::built("alquerque", "-", 4);
    let (path, other_rules) = (store.file("2v1"), Store::built("alquerque", "Blocked=loss", 3));
    let sound = fs::read(&path).unwrap();
    let changed = |place: usize| {
        let mut bytes = sound.clone();
        bytes[place] ^= 8;
        Some(bytes)
    };
    for (bytes, flaw) in [
        (None, "is missing"),
        (Some(Vec::new()), "is truncated"),
        (Some(sound[..sound.len() - 1].to_vec()), "is truncated"),
        (Some([&sound[..], b"\n"].concat()), "is corrupt"),
        (changed(8), "has format version 9"),
        (changed(40), "is corrupt: the header fails its checksum"),
        (changed(sound.len() - 20), "is corrupt: a page fails its checksum"),
        (Some(b"<html>Not found</html>".to_vec()), "is not a Qirkat table"),
        (fs::read(store.file("1v2")).ok(), "belongs elsewhere"),
        (fs::read(other_rules.file("2v1")).ok(), "belongs elsewhere: it holds 'alquerque-longest-blocked-loss"),
    ] {
        bytes.map_or_else(|| fs::remove_file(&path), |bytes| fs::write(&path, bytes)).unwrap();
        let message = format!("2v1.qtb' {flaw}");
        let mut engine = store.engine(100);
        engine.send(&format!("position fen {WON_IN_2V1}\nquery value\ngo depth 4\nisready\ngo depth 4"));
        engine.send("position fen w4/5/5/5/4b w\nquery value");
        let lines = engine.finish();
        let starting = |start: &str| lines.iter().filter(|line| line.starts_with(start)).cloned().collect::<Vec<_>>();
        assert!(matches!(&starting("info string")[..], [only] if only.contains(&message)), "{message}: {lines:?}");
        assert_eq!(starting("response"), ["response unknown", "response draw"]);
        assert_eq!(starting("bestmove b5").len() + starting("bestmove d5").len(), 2, "{lines:?}");
        assert!(store.stderr(&["verify"], 1).contains(&message));
        assert!(store.stdout(&["probe", WON_IN_2V1]).contains("value\twin in 30"), "the built-in table answers");
        store.stdout(&["build", "--men", "4"]);
        assert!(fs::read(&path).unwrap() == sound, "{flaw}");
    }
}

#[test]
fn tables_for_other_rules_are_not_used() {
    let store = Store::built("alquerque", "-", 3);
    for (option, warning) in
        [("Stalled value count", "no tables for these rules"), ("WalledIn value true", "WalledIn=true")]
    {
        let mut engine = store.engine(100);
        let lines = engine.ask(&format!("setoption name {option}\nposition fen {WON_IN_2V1}\nquery value"), "response");
        assert!(
            matches!(&lines[..], [note, answer] if note.contains(warning) && answer == "response unknown"),
            "{lines:?}"
        );
    }
}

#[test]
fn a_build_keeps_a_file_in_its_way_that_may_be_sound_elsewhere() {
    let store = Store::built("alquerque", "-", 3);
    let (path, misplaced) = (store.file("2v1"), fs::read(store.file("1v2")).unwrap());
    let mut newer = fs::read(&path).unwrap();
    newer[8] = 2;
    let files = [("old", newer), ("old.old", misplaced), ("old.old.old", b"my notes".to_vec())];
    for (_, bytes) in &files {
        fs::write(&path, bytes).unwrap();
        store.stdout(&["build", "--men", "3"]);
    }
    for (extension, bytes) in files {
        assert!(fs::read(path.with_added_extension(extension)).unwrap() == bytes, "{extension}");
    }
    store.stdout(&["verify"]);
}

#[test]
fn a_probe_and_a_proof_that_gives_up_name_the_bad_file() {
    let store = Store::built("alquerque", "Blocked=loss", 3);
    fs::write(store.file("2v1"), "").unwrap();
    assert!(store.stderr(&["probe", WON_IN_2V1], 1).contains("2v1.qtb' is truncated"));
    let message = store.stderr(&["prove", "--positions", "1"], 1);
    assert!(message.contains("2v1.qtb' is truncated") && message.contains("no proof within"), "{message}");
}

#[test]
fn a_file_given_as_the_directory_holds_no_tables() {
    let store = Store::built("alquerque", "-", 2);
    let mut census = std::process::Command::new(crate::support::engine::QIRKAT);
    let output = census.args(["tables", "census", "--dir"]).arg(store.file("1v1")).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("no tables for these rules"), "{output:?}");
}
