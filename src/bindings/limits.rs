//! A search's limits and scores, in terms that any language has.

use crate::game::Score;
use crate::protocol::{Dialect, Go};
use crate::search::Limits;
use crate::system::Quoted;

/// The limits that these words of UGI's `go` give, as in `[("movetime", 100)]`. So `mate` counts plies.
pub fn limits(amounts: &[(impl AsRef<str>, u64)]) -> Result<Limits, String> {
    let words: String = amounts.iter().map(|(word, amount)| format!("{} {amount} ", word.as_ref())).collect();
    let go = Go::parse(&words, Dialect::Ugi).map_err(|error| error.to_string())?;
    go.unknown_words.first().map_or(Ok(go.limits), |word| Err(format!("unknown limit {}", Quoted(word))))
}

/// `cp` with hundredths of a man, or `win` or `loss` with plies.
pub fn score_parts(score: Score) -> (&'static str, i64) {
    match score {
        Score::Centimen(estimate) => ("cp", estimate.into()),
        Score::WinIn(plies) => ("win", plies.into()),
        Score::LossIn(plies) => ("loss", plies.into()),
    }
}
