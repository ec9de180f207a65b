//! The flags that describe an SPRT.

use super::values::{numbers, word_parser};
use crate::arena::{Model, Sprt};
use crate::cli::UsageError;

#[derive(clap::Args)]
#[command(next_help_heading = "SPRT")]
pub(super) struct SprtFlags {
    /// Test whether the first engine is ELO1 stronger (H1) or only ELO0 (H0)
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true, value_parser = numbers::<f64, 2>)]
    sprt: Option<[f64; 2]>,
    /// The kind of Elo that --sprt is in
    #[arg(long, default_value = "normalized", ignore_case = true, value_parser = word_parser::<Model>())]
    model: Model,
    /// The chance of accepting H1 when H0 is true
    #[arg(long, requires = "sprt", default_value_t = Sprt::default_error_rate())]
    alpha: f64,
    /// The chance of accepting H0 when H1 is true
    #[arg(long, requires = "sprt", default_value_t = Sprt::default_error_rate())]
    beta: f64,
}

impl SprtFlags {
    pub fn test(&self) -> Result<Option<Sprt>, UsageError> {
        let Self { model, alpha, beta, .. } = *self;
        self.sprt.map(|[elo0, elo1]| Sprt { elo0, elo1, alpha, beta, model }.checked().map_err(UsageError)).transpose()
    }
}
