//! `qirkat train` from self-play to a network that the engine loads.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::support::engine::{QIRKAT, after, answers, replies};

fn qirkat(folder: &Path, words: &str) -> Result<String, String> {
    let output = Command::new(QIRKAT).args(words.split(' ')).current_dir(folder).output().unwrap();
    let [said, complained] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    if output.status.success() { Ok(said) } else { Err(complained) }
}

const PLAY: &str = "train play --game surakarta --samples 300 --nodes 50";
const FIT: &str = "train fit --game surakarta data --epochs 3";

#[test]
fn a_seed_gives_the_same_file_whatever_is_played_beside_it() {
    let scratch = tempfile::tempdir().unwrap();
    let run = |words: &str| qirkat(scratch.path(), &format!("{PLAY} {words}")).unwrap();
    run("--seeds 2 --out alone");
    run("--seeds 1-2 --out together");
    assert_eq!(run("--seeds 1-3 --out together"), "1 files written, 2 there already\n");
    let read = |name: &str| fs::read(scratch.path().join(name)).unwrap();
    assert_eq!(read("alone/surakarta-2.samples"), read("together/surakarta-2.samples"));
    assert_ne!(read("together/surakarta-1.samples"), read("together/surakarta-2.samples"));
    assert_eq!(read("alone/surakarta-2.samples").len(), 20 + 300 * 24);
}

#[cfg(unix)]
#[test]
fn a_fitting_that_is_cut_short_goes_on_to_the_same_network() {
    let scratch = tempfile::tempdir().unwrap();
    let run = |words: &str| qirkat(scratch.path(), words);
    run(&format!("{PLAY} --seeds 1 --out data")).unwrap();
    assert_eq!(run(&format!("{FIT} --checkpoint whole")).unwrap().lines().count(), 3);
    // With nobody to hear of its first epoch, it ends there.
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let cut = format!("{FIT} --checkpoint cut");
    Command::new(QIRKAT).args(cut.split(' ')).current_dir(&scratch).stdout(writer).status().unwrap();
    assert!(run(&cut).unwrap().starts_with("epoch 2 of 3"));
    assert_eq!(fs::read(scratch.path().join("cut")).unwrap(), fs::read(scratch.path().join("whole")).unwrap());
    assert!(run(&format!("{cut} --seed 5")).unwrap_err().contains("other samples or settings"));
    assert!(run("train fit --game alquerque data --checkpoint other").unwrap_err().contains("not of alquerque"));
}

#[test]
fn a_network_learns_from_tables_and_the_engine_loads_only_a_sound_one() {
    let scratch = tempfile::tempdir().unwrap();
    let run = |words: &str| qirkat(scratch.path(), words).unwrap();
    run("tables build --game alquerque --men 4 --dir tables");
    run("train label --game alquerque --tables tables --seeds 1 --samples 4000 --out data");
    fs::write(scratch.path().join("kept.txt"), "\u{feff}# kept for measuring\r\n\r\n5/5/b4/5/w3w w\r\n").unwrap();
    let epochs = run("train fit --game alquerque data --epochs 8 --rate 0.01 --leave-out kept.txt --checkpoint fitted");
    let errors: Vec<f64> = epochs.lines().map(|line| line.split([' ', ',']).nth(5).unwrap().parse().unwrap()).collect();
    assert!(errors[7] < errors[0] / 2.0, "{epochs}");
    for (text, cause) in [("# kept\r5/5/b4/5/w3w w\rnonsense\r", "line 3"), ("# nothing\n", "holds no positions")] {
        fs::write(scratch.path().join("bad.txt"), text).unwrap();
        let refusal = qirkat(scratch.path(), "train fit --game alquerque data --leave-out bad.txt --checkpoint other");
        assert!(refusal.unwrap_err().contains(cause));
    }
    run("train export fitted net");
    let more = run("train fit --game alquerque data --epochs 1 --rate 0.001 --from net --checkpoint more");
    assert!(more.split([' ', ',']).nth(5).unwrap().parse::<f64>().unwrap() < errors[0] / 2.0, "{more}");
    let foreign = qirkat(scratch.path(), "train fit --game surakarta data --from net --checkpoint other");
    assert!(foreign.unwrap_err().contains("'net' is not a network for surakarta"));

    let sound = fs::read(scratch.path().join("net")).unwrap();
    let with = |bytes: &[u8]| {
        let path = scratch.path().join("my network");
        fs::write(&path, bytes).unwrap();
        answers(format!("eval\nsetoption name EvalFile value {}\neval", path.display()))
    };
    let loaded = with(&sound);
    assert!(loaded.len() == 2 && loaded[0] != loaded[1], "{loaded:?}");
    let load = format!("setoption name EvalFile value {}", scratch.path().join("net").display());
    let score_after = |before: &str| {
        let lines = replies(format!("{before}\n{load}\ngo depth 5"));
        after(&lines[lines.len() - 2], "score")[..4].join(" ")
    };
    assert_eq!(score_after("go depth 5"), score_after(""), "the last network's values must be forgotten");
    let changed = |at: usize| sound.iter().enumerate().map(|(index, byte)| byte ^ u8::from(index == at) << 2).collect();
    let checkpoint = fs::read(scratch.path().join("fitted")).unwrap();
    for (bytes, cause) in [
        (changed(5000), "checksum"),
        (changed(8), "format version 5"),
        (sound[..sound.len() / 2].to_vec(), "checksum"),
        (checkpoint, "not a Qirkat network"),
        (Vec::new(), "not a Qirkat network"),
    ] {
        let lines = with(&bytes);
        assert!(lines[1].starts_with("info string error: EvalFile") && lines[1].contains(cause), "{lines:?}");
        assert_eq!(lines[0], lines[2]);
    }
}

/// What a command that succeeds says on stderr.
fn warnings(folder: &Path, words: &str) -> String {
    let output = Command::new(QIRKAT).args(words.split(' ')).current_dir(folder).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn a_file_counts_as_done_only_if_it_is_whole_and_was_made_the_same_way() {
    let scratch = tempfile::tempdir().unwrap();
    let (play, file) = (format!("{PLAY} --seeds 1 --out data"), scratch.path().join("data/surakarta-1.samples"));
    assert_eq!(warnings(scratch.path(), &play), "");
    let whole = fs::read(&file).unwrap();
    for length in [0, whole.len() / 2] {
        fs::write(&file, &whole[..length]).unwrap();
        assert!(warnings(scratch.path(), &play).contains("is damaged, and is made again"));
        assert_eq!(fs::read(&file).unwrap(), whole);
    }
    for (other, cause) in [
        (play.replace("--nodes 50", "--nodes 60"), "was made with other settings"),
        (play.replace("--samples 300", "--samples 301"), "has 300 samples, not 301"),
        (format!("{play} --even 20"), "was made with other settings"),
        (format!("{play} --thin 2"), "was made with other settings"),
        (format!("{play} --branches 1"), "was made with other settings"),
    ] {
        assert!(qirkat(scratch.path(), &other).unwrap_err().contains(cause), "{other}");
    }
    fs::copy(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/release/stored/self-play/surakarta-1.samples"), file).unwrap();
    assert!(warnings(scratch.path(), &play.replace("300", "400")).contains("do not say what settings made them: 1"));
}

#[test]
fn a_file_that_is_named_is_used_or_named_back_and_none_is_destroyed() {
    let scratch = tempfile::tempdir().unwrap();
    let run = |words: &str| qirkat(scratch.path(), words);
    run(&format!("{PLAY} --seeds 1 --out data")).unwrap();
    run(&format!("{FIT} --checkpoint fitted")).unwrap();
    for work in ["fitted", "./fitted", "data/surakarta-1.samples"] {
        let before = fs::read(scratch.path().join(work)).unwrap();
        assert!(run(&format!("train export fitted {work}")).unwrap_err().contains("of another kind"));
        assert_eq!(fs::read(scratch.path().join(work)).unwrap(), before);
    }
    (0..2).for_each(|_| drop(run("train export fitted net").unwrap()));
    assert!(warnings(scratch.path(), &format!("{FIT} --checkpoint fitted --from net")).contains("--from is not used"));

    run("tables build --game surakarta --men 3 --dir tables").unwrap();
    assert!(run(&format!("{FIT} tables --checkpoint other")).unwrap_err().contains("'tables' has no files of samples"));
    let family = scratch.path().join("tables").read_dir().unwrap().next().unwrap().unwrap().path();
    fs::write(family.join("1v1.qtb"), "not a table").unwrap();
    assert!(run(&format!("{PLAY} --seeds 2 --out data --tables tables")).unwrap_err().contains("1v1.qtb"));
    assert!(!scratch.path().join("data/surakarta-2.samples").exists());
}

#[test]
fn surakarta_gets_a_circuit_network_that_the_engine_loads_and_a_fit_starts_from() {
    let scratch = tempfile::tempdir().unwrap();
    let run = |words: &str| qirkat(scratch.path(), words).unwrap();
    run(&format!("{PLAY} --seeds 1 --out data"));
    run(&format!("{FIT} --checkpoint fitted"));
    run("train export fitted net");
    run("train fit --game surakarta data --epochs 1 --rate 0 --from net --checkpoint unchanged");
    run("train export unchanged same");
    let [net, same] = ["net", "same"].map(|name| fs::read(scratch.path().join(name)).unwrap());
    assert!(net.starts_with(b"QIRKATNN\x04\0\0\0\x06") && net == same);
    let error = |flags: &str| -> f64 {
        let said = run(&format!("train fit --game surakarta data --epochs 1 --rate 0 --from net {flags}"));
        said.split([' ', ',']).nth(5).unwrap().parse().unwrap()
    };
    let [plain, half, whole] = ["0", "0.5", "1"].map(|share| error(&format!("--keep {share} --checkpoint {share}")));
    assert!(whole < 0.001 && (3.5..4.5).contains(&(plain / half)), "{plain} {half} {whole}");
    let load = format!("setoption name EvalFile value {}", scratch.path().join("net").display());
    let lines = answers(format!("setoption name Game value surakarta\neval\n{load}\neval"));
    assert!(lines.len() == 2 && lines[0] != lines[1], "{lines:?}");
}

#[test]
fn thinned_games_begin_with_fewer_men_and_seldom_come_twice() {
    let scratch = tempfile::tempdir().unwrap();
    let [whole, thinned] = [0, 9].map(|thin| {
        let play = PLAY.replace("--samples 300", "--samples 2000");
        qirkat(scratch.path(), &format!("{play} --seeds 1 --thin {thin} --out {thin}")).unwrap();
        let file = fs::read(scratch.path().join(format!("{thin}/surakarta-1.samples"))).unwrap();
        let positions = file[16..].as_chunks::<24>().0.iter().map(|record| *record.first_chunk().unwrap());
        positions.map(u128::from_le_bytes).collect::<std::collections::HashSet<_>>()
    });
    assert!(whole.len() > 1800, "{}", whole.len());
    let [whole, thinned] =
        [whole, thinned].map(|all| all.iter().map(|men| men.count_ones()).sum::<u32>() / all.len() as u32);
    assert!(thinned + 4 <= whole, "{thinned} {whole}");
}

#[test]
fn branches_add_samples_that_their_own_search_labels() {
    let scratch = tempfile::tempdir().unwrap();
    let labelled_by_score_alone = |branches: u32| {
        qirkat(scratch.path(), &format!("{PLAY} --seeds 1 --branches {branches} --out {branches}")).unwrap();
        let file = fs::read(scratch.path().join(format!("{branches}/surakarta-1.samples"))).unwrap();
        let is_so = |sample: &&[u8]| {
            let [score, outlook] = [16, 18].map(|at| f64::from(i16::from_le_bytes([sample[at], sample[at + 1]])));
            score != 0.0 && ((score / 140.0).tanh() * 10_000.0 - outlook).abs() <= 1.0
        };
        file[16..].chunks_exact(24).filter(is_so).count()
    };
    let [without, with] = [0, 2].map(labelled_by_score_alone);
    assert!(without < 50 && with > 150, "{without} and {with} of 300");
}
