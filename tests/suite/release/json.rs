//! Compares today's JSON with the release's. Keys may be added, but none may go or change its value.

use serde_json::Value;

/// Keys whose values come from a search, so that only their form is promised.
const SEARCHED: [&str; 5] = ["move", "score", "depth", "pv", "nodes"];

pub fn json_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// Both texts have one JSON value on each line.
#[track_caller]
pub fn assert_keeps(today: &str, released: &str) {
    compare(&json_lines(today).into(), &json_lines(released).into(), "lines", &[]);
}

/// The same for the rows of `analyse`, whose errors may also be reworded.
#[track_caller]
pub fn assert_keeps_rows(today: &str, released: &str) {
    let free = [&SEARCHED[..], &["error"]].concat();
    compare(&json_lines(today).into(), &json_lines(released).into(), "rows", &free);
}

#[track_caller]
fn compare(today: &Value, released: &Value, place: &str, free_keys: &[&str]) {
    match (today, released) {
        (Value::Object(today), Value::Object(released)) => {
            for (key, was) in released {
                let (is, place) = (today.get(key), format!("{place}.{key}"));
                let is = is.unwrap_or_else(|| panic!("{place} is gone"));
                if free_keys.contains(&key.as_str()) {
                    assert_eq!(std::mem::discriminant(is), std::mem::discriminant(was), "{place} was {was}, is {is}");
                } else {
                    compare(is, was, &place, free_keys);
                }
            }
        }
        (Value::Array(today), Value::Array(released)) => {
            assert_eq!(today.len(), released.len(), "the length of {place}");
            for (index, (is, was)) in today.iter().zip(released).enumerate() {
                compare(is, was, &format!("{place}[{index}]"), free_keys);
            }
        }
        (Value::Number(is), Value::Number(was)) if was.is_f64() => {
            assert!((is.as_f64().unwrap() - was.as_f64().unwrap()).abs() < 1e-6, "{place} was {was}, is {is}");
        }
        _ => assert_eq!(today, released, "{place}"),
    }
}
