use serde_json::{Value, json};

use super::scratch::Scratch;
use crate::support::data::{Row, rows};

fn stats(flags: &str) -> Value {
    Scratch::new().arena(&format!("stats --json {flags}")).json()
}

fn agrees(row: &Row, flags: &str, keys: &[&str]) {
    let counts = if row["wdl"] == "-" { "pairs" } else { "wdl" };
    let found = stats(&format!("--{counts} {} {flags}", row[counts]));
    for &key in keys {
        let (found, expected) = (found[key].as_f64().unwrap(), row[key].parse::<f64>().unwrap());
        assert!((found - expected).abs() <= (0.005 * expected.abs()).max(0.01), "{key} is {found} in {row:?}");
    }
}

#[test]
fn elo_agrees_with_the_reference() {
    rows("elo.tsv").iter().for_each(|row| agrees(row, "", &["elo", "elo_error", "nelo", "nelo_error", "los"]));
}

#[test]
fn llr_agrees_with_the_reference() {
    for row in rows("sprt.tsv") {
        agrees(&row, &format!("--sprt {},{} --model {}", row["elo0"], row["elo1"], row["model"]), &["llr"]);
    }
}

#[test]
fn counts_with_no_spread_are_sensible() {
    let nothing = json!({ "version": 1, "elo": null, "elo_error": null, "nelo": null, "nelo_error": null, "los": null, "llr": 0.0 });
    assert_eq!(stats("--wdl 0,0,0 --sprt -3,1"), nothing);
    let (draws, wins) = (stats("--pairs 0,0,50,0,0"), stats("--wdl 20,0,0"));
    assert_eq!((&draws["elo"], &draws["los"], &draws["llr"]), (&json!(0.0), &json!(0.5), &Value::Null));
    assert!(wins["elo"].is_null() && wins["los"].as_f64().unwrap() > 0.999);
    for counts in ["0,0,0", "0,9,0", "9,0,0", "0,0,9", "1,1,0"] {
        let text = Scratch::new().arena(&format!("stats --wdl {counts} --sprt 0,5")).succeeds().stdout;
        assert!(text.contains("LLR") && !text.contains("NaN") && !text.contains("inf"), "{text}");
    }
}

#[test]
fn nonsense_is_wrong_usage() {
    let sprts = ["5,0", "0,nan", "0,1e9", "0,5 --alpha 0", "0,5 --model other"]
        .map(|sprt| format!("--wdl 1,2,3 --sprt {sprt}"));
    for flags in ["", "--wdl 1,2", "--wdl 1,2,-3", "--wdl 1,2,3 --pairs 1,2,3,4,5"]
        .into_iter()
        .chain(sprts.iter().map(String::as_str))
    {
        Scratch::new().arena(&format!("stats {flags}")).fails(2, "error");
    }
}
