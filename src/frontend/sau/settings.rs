//! The clock and the options, which the platform cannot give, from a file beside the program.

use std::num::NonZeroU32;
use std::path::Path;
use std::time::Duration;
use std::{env, io};

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::Deserialize;

use crate::engine::EngineState;
use crate::game::Side;
use crate::search::Limits;
use crate::system::{Quoted, check_decoded, read_text};

pub(super) const FILE_NAME: &str = "qirkat-sau.toml";
const VERSION: u32 = 1;
/// Where the file names neither limit.
const DEFAULT_MINUTES: f64 = 15.0;
const DEFAULT_MOVE_TIME_MS: u32 = 5000;
const MOST_MINUTES: f64 = 100_000.0;
const DEFAULT_HASH_MEGABYTES: &str = "128";
/// Nothing here ends a game on time, so a clock that has run down still leaves a moment for each move.
const LEAST_TIME_LEFT: Duration = Duration::from_secs(1);

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::frontend) struct SauSettings {
    version: Option<u32>,
    /// For the whole game.
    minutes: Option<f64>,
    /// In milliseconds.
    movetime: Option<NonZeroU32>,
    #[serde(default)]
    options: toml::Table,
}

impl SauSettings {
    /// Makes the program's folder the working directory, so that paths in the file start from there.
    pub fn beside_program() -> Result<Self> {
        env::set_current_dir(env::current_exe()?.parent().context("the program is in no folder")?)?;
        match read_text(Path::new(FILE_NAME), 1) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Self::read(""),
            text => Self::read(&text?),
        }
    }

    fn read(text: &str) -> Result<Self> {
        let mut settings: Self = toml::from_str(text).map_err(|error| {
            let before = error.span().and_then(|span| text.get(..span.start)).unwrap_or_default();
            anyhow!("line {}: {}", 1 + before.matches('\n').count(), error.message())
        })?;
        ensure!(settings.version.is_none_or(|version| version == VERSION), "only version {VERSION} can be read");
        let is_in_range = |minutes| minutes > 0.0 && minutes <= MOST_MINUTES;
        ensure!(settings.minutes.is_none_or(is_in_range), "minutes is a number above 0, and at most {MOST_MINUTES}");
        if (settings.minutes, settings.movetime) == (None, None) {
            (settings.minutes, settings.movetime) = (Some(DEFAULT_MINUTES), NonZeroU32::new(DEFAULT_MOVE_TIME_MS));
        }
        Ok(settings)
    }

    pub(super) fn apply_to(&self, engine: &mut EngineState) -> Result<()> {
        if !self.options.keys().any(|name| name.eq_ignore_ascii_case("Hash")) {
            engine.set_option("Hash", DEFAULT_HASH_MEGABYTES)?;
        }
        for (name, value) in &self.options {
            let text = match value {
                toml::Value::String(text) => text.clone(),
                toml::Value::Integer(_) | toml::Value::Boolean(_) => value.to_string(),
                _ => bail!("the option {} needs a whole number, true, false or text in quotes", Quoted(name)),
            };
            check_decoded(&text).map_err(|_| anyhow!("the option {} is not UTF-8 text", Quoted(name)))?;
            engine.set_option(name, &text)?;
        }
        Ok(())
    }

    /// For a side that has used `spent` of its time in this game.
    pub(super) fn limits(&self, side: Side, spent: Duration) -> Limits {
        let left = |minutes| Duration::from_secs_f64(minutes * 60.0).saturating_sub(spent).max(LEAST_TIME_LEFT);
        let by_clock = self.minutes.map(|minutes| Limits::default().clock(side, left(minutes), Duration::ZERO));
        let move_time = self.movetime.map(|millis| Duration::from_millis(millis.get().into()));
        Limits { move_time, ..by_clock.unwrap_or_default() }
    }
}
