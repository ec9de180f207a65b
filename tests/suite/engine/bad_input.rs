//! A bad command changes nothing, names its cause, and leaves no client waiting.

use crate::support::engine::{answers, replies};

/// The error for one command, and the replies after it.
fn refusal(input: impl AsRef<[u8]>) -> (String, Vec<String>) {
    let mut lines = answers(input);
    let error = lines.remove(0);
    (error.strip_prefix("info string error: ").unwrap_or_else(|| panic!("{error}")).to_owned(), lines)
}

#[test]
fn each_refusal_names_the_offending_word() {
    for (command, word, closing) in [
        ("frobnicate now", "'frobnicate'", None),
        ("setoption name Colour value red", "'Colour'", None),
        ("setoption name Hash value lots", "'lots'", None),
        ("setoption name Threads value 0", "'0'", None),
        ("setoption name Game value chess", "'chess'", None),
        ("setoption name EvalFile value no such file", "'no such file'", None),
        ("position startpos moves c2c3 a4a3", "'a4a3'", None),
        ("position somewhere", "'somewhere'", None),
        ("position fen wwwww/wwwww/www2/5/b4 w", "13", None),
        ("position fen bbbbb/bbbb/bb1ww/wwwww/wwwww w", "'bbbb'", None),
        ("position fen bbbbbb/bbbbbb/6/6/wwwwww/wwwwww w", "6", None),
        ("debug maybe", "'maybe'", None),
        ("go depth deep", "'deep'", Some("bestmove 0000")),
        ("go movetime", "movetime", Some("bestmove 0000")),
        ("go searchmoves a1a2", "'a1a2'", Some("bestmove 0000")),
        ("go perft -1", "'-1'", Some("Nodes searched: none")),
        ("go perft 99999999999999999999", "100", Some("Nodes searched: none")),
        ("query weather", "'weather'", Some("response error")),
        ("query option Colour", "'Colour'", Some("response error")),
    ] {
        let (error, rest) = refusal(command);
        assert!(error.contains(word), "{command}: {error}");
        assert_eq!(rest, Vec::from_iter(closing), "{command}");
    }
}

#[test]
fn after_a_refused_position_nothing_is_said_of_any_until_a_new_one() {
    let kept = |input: String| -> Vec<String> {
        answers(input).into_iter().filter(|line| !line.starts_with("info string error")).collect()
    };
    for cure in ["position startpos", "ucinewgame", "setoption name Huffing value true"] {
        let lines = kept(format!(
            "moves a1a5\nmoves c2c3\ngo depth 1\nquery gameover\nquery option Hash\n{cure}\nquery p1turn"
        ));
        assert_eq!(lines, ["bestmove 0000", "response error", "response 16", "response true"]);
    }
    let lines = kept("ugi\nposition fen x\nquery gameover\nquery result\nquery p1turn".to_owned());
    assert_eq!(lines[lines.len() - 3..], ["response true", "response none", "response error"]);
}

#[test]
fn lines_as_people_save_them_are_ordinary() {
    let messy =
        "\u{feff}SetOption  name\tgame value SURAKARTA \r\n\r\n \t\r\nposition\tstartpos  moves B2-B3\r\nquery fen";
    assert_eq!(replies(messy), ["response bbbbbb/bbbbbb/6/1w4/w1wwww/wwwwww b 1 1"]);
    assert_eq!(replies("position fen 5/5/b4/5/w4 b moves\nquery fen"), ["response 5/5/b4/5/w4 b 0 1"]);
}

#[test]
fn an_unreadable_line_is_refused_as_its_first_word_and_the_next_works() {
    let endless = [&b"go depth 1 "[..], &vec![b'x'; 5 << 20], b"\nisready\n"].concat();
    for (input, cause) in [(&endless[..], "1 MiB"), (b"go depth \xff\nisready\n", "UTF-8")] {
        let (error, rest) = refusal(input);
        assert!(error.contains(cause), "{error}");
        assert_eq!(rest, ["bestmove 0000", "readyok"]);
    }
    assert_eq!(refusal(b"position startpos \xff\nquery fen\n").1.last().unwrap(), "response error");
}

#[test]
fn an_unknown_word_in_go_is_only_a_warning() {
    let lines = answers("moves c2c3\ngo quickly depth 2");
    assert_eq!(lines, ["info string warning: go skips 'quickly'", "bestmove c4c2"]);
}

#[test]
fn a_hash_beyond_the_machine_is_refused() {
    let (error, rest) = refusal("setoption name Hash value 1048576\nquery option Hash");
    assert!(error.contains("memory"), "{error}");
    assert_eq!(rest, ["response 16"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_hash_that_cannot_be_allocated_leaves_the_old_table() {
    use crate::support::engine::{Process, QIRKAT, after};

    let mut limited = std::process::Command::new("sh");
    let mut engine = Process::start(limited.args(["-c", "ulimit -v 500000; exec \"$0\"", QIRKAT]));
    let nodes = |lines: &[String]| after(&lines[lines.len() - 2], "nodes")[0].parse::<u64>().unwrap();
    let cold = engine.ask("go depth 10", "bestmove");
    let warm = engine.ask("setoption name Hash value 600\ngo depth 10", "bestmove");
    assert_eq!(warm[0], "info string error: Hash cannot be '600': that much memory cannot be allocated");
    assert!(nodes(&warm) < nodes(&cold));
}

#[test]
fn unknown_words_before_a_command_are_skipped() {
    let warning = "info string warning: skipping 'joho' before the command";
    assert_eq!(answers("joho isready"), [warning, "readyok"]);
    assert_eq!(answers("moves c2c3\njoho go movetime 600000\njoho stop"), [warning, warning, "bestmove c4c2"]);
    assert_eq!(answers("joho quit\njoho isready"), [warning]);
    let (error, rest) = refusal("positon startpos moves c2c3\nquery p1turn");
    assert_eq!((error.as_str(), rest), ("unknown command 'positon'; try help", vec!["response true".to_owned()]));
}

#[test]
fn a_file_that_does_not_serve_the_game_gets_one_warning_before_anything_else() {
    let (empty, network) = (tempfile::tempdir().unwrap(), "src/eval/networks/alquerque.nn");
    for (option, cause) in [
        (format!("EvalFile value {network}"), "is a network for the 5 by 5 board, so surakarta is played without it"),
        (format!("TablePath value {}", empty.path().display()), "no tables for these rules"),
    ] {
        for first in ["isready", "go depth 1"] {
            let lines =
                replies(format!("setoption name {option}\nsetoption name Game value surakarta\n{first}\ngo depth 1"));
            assert!(lines[0].starts_with("info string warning: ") && lines[0].contains(cause), "{lines:?}");
            assert!(!lines[1..].iter().any(|line| line.contains("warning")), "{lines:?}");
        }
    }
    assert_eq!(answers(format!("setoption name EvalFile value {network}\nisready")), ["readyok"]);
}
