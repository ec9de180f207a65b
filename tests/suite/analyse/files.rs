//! Many files, their encodings, and `--out`.

use std::fs;
use std::process::Output;

use tempfile::TempDir;

use super::{column, rows_of, run_words};

const GAMES: &str =
    "[White \"Ann\"] 1. c2c3 {One.\n\nTwo.} c4c2 1-0 {End.}\n1. a1a5 *\n[White \"Bob\"] 1. d3c3 b3d3 *\n";

struct Folder(TempDir);

impl Folder {
    fn with(files: &[(&str, &[u8])]) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, bytes)| folder.write(name, bytes));
        folder
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), bytes).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    /// A word that begins with `@` names one of its files.
    fn run(&self, arguments: &str) -> Output {
        let path = |name| self.0.path().join(name).to_str().unwrap().to_owned();
        let words = Vec::from_iter(arguments.split(' ').map(|word| word.strip_prefix('@').map_or(word.into(), path)));
        run_words(words.iter().map(String::as_str), "")
    }

    #[track_caller]
    fn assert_fails(&self, arguments: &str, cause: &str) {
        let output = self.run(arguments);
        assert!(
            output.status.code() == Some(1) && String::from_utf8_lossy(&output.stderr).contains(cause),
            "{output:?}"
        );
    }
}

#[test]
fn each_file_is_read_by_itself_and_named_in_its_rows() {
    let folder = Folder::with(&[("ann.txt", b"E2-D3 E5-D4 "), ("bob.txt", b"D2-C3 ")]);
    for command in ["analyse --depth 1", "review --json --nodes 10"] {
        let found = rows_of(folder.run(&format!("{command} @ann.txt @bob.txt")));
        assert_eq!([column(&found, "game_number"), column(&found, "ply")], ["1 1 1 2 2", "0 1 2 0 1"]);
        assert!(found[3]["file"].as_str().unwrap().ends_with("bob.txt") && found[3]["game"] == "surakarta");
    }
    let told = folder.run("puzzles --nodes 10000 --count 9 @ann.txt @bob.txt").stderr;
    assert!(String::from_utf8(told).unwrap().contains("games looked through: 2"));
    let missing = folder.run("analyse @ann.txt @absent.txt");
    assert_eq!((missing.status.code(), missing.stdout.len()), (Some(1), 0));
}

#[test]
fn a_name_in_another_encoding_is_refused_until_the_encoding_is_named() {
    for (encoding, bytes, name) in [("latin1", &b"Jos\xe9"[..], "José"), ("gbk", b"\xd5\xc5\xce\xb0", "张伟")] {
        let folder = Folder::with(&[("games.pgn", &[b"[Round 1]\n[White \"", bytes, b"\"] 1. c2c3 *"].concat())]);
        for command in ["analyse --depth 1 @games.pgn", "review --json --nodes 10 @games.pgn"] {
            folder.assert_fails(command, "games.pgn', line 2: this is not UTF-8");
            assert_eq!(rows_of(folder.run(&format!("{command} --encoding {encoding}")))[0]["white"], name);
        }
        folder.assert_fails("analyse --encoding iso-2022-jp @games.pgn", "line 2: this is not ISO-2022-JP");
        assert_eq!(folder.run("analyse --encoding klingon @games.pgn").status.code(), Some(2));
    }
}

#[test]
fn a_run_goes_on_from_wherever_its_file_ends() {
    for command in ["analyse --depth 2", "review --nodes 50 --json", "review --nodes 50"] {
        let folder = Folder::with(&[("games.pgn", GAMES.as_bytes())]);
        let whole = String::from_utf8(folder.run(&format!("{command} @games.pgn")).stdout).unwrap();
        let breaks = whole.match_indices("\n\n").map(|(index, _)| index + 2);
        let first_line = whole.find('\n').unwrap() + 1;
        for length in [0, 5, first_line, whole.len() / 2, whole.len() - 1, whole.len()].into_iter().chain(breaks) {
            folder.write("out", &whole[..length]);
            let output = folder.run(&format!("{command} -j 1 @games.pgn --out @out"));
            assert!(output.status.success() && output.stdout.is_empty(), "{length}: {output:?}");
            assert_eq!(folder.read("out"), whole, "{command}, from {length}");
        }
    }
}

#[test]
fn what_is_done_is_not_done_again_and_keeps_its_edits() {
    for (command, written, edited) in [("analyse", "\"pv\":", "\"mine\":1,\"pv\":"), ("review", "One.", "Mine.")] {
        let (folder, command) = (Folder::with(&[]), format!("{command} --nodes 50 @games.pgn --out @out"));
        folder.write("games.pgn", GAMES);
        folder.run(&command);
        let begun = folder.read("out").replace(written, edited);
        folder.write("out", &begun);
        folder.write("games.pgn", format!("{GAMES}1. b2c3 *"));
        assert!(folder.run(&command).status.success() && begun.contains(edited));
        assert!(folder.read("out").strip_prefix(&begun).unwrap().contains("b2c3"));
    }
}

#[test]
fn a_file_of_other_work_is_left_as_it_is() {
    for command in ["analyse", "review"] {
        let folder = Folder::with(&[("games.pgn", GAMES.as_bytes()), ("notes", b"mine")]);
        let to = |out: &str| format!("{command} --nodes 50 @games.pgn --out @{out}");
        folder.assert_fails(&to("notes"), "is there already");
        folder.assert_fails(&to("games.pgn"), "both read and written");
        folder.run(&to("out"));
        let done = folder.read("out");
        folder.assert_fails(&to("out").replace(" 50", " 60"), "begun with --nodes 50, and not 60");
        folder.write("games.pgn", GAMES.replace("d3c3 b3d3", "d2c3"));
        folder.assert_fails(&to("out"), "other input");
        folder.write("games.pgn", GAMES.split("1. a1a5").next().unwrap());
        folder.assert_fails(&to("out"), "holds more");
        assert_eq!((folder.read("out"), folder.read("notes")), (done.clone(), "mine".to_owned()));
        folder.write("games.pgn", format!("{GAMES}1. b2c3 *"));
        folder.write("out", done + "[a note");
        folder.run(&to("out"));
        assert_eq!(folder.read("out.cut"), "[a note");
    }
}
